//! The Universal Shogi Interface.

use crate::fault::{Fault, excerpt};
use crate::process::Process;
use crate::{Clock, Limits, Reply, Turn, Verdict};

const EVEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

/// Sets the options, and returns the engine's name.
pub async fn handshake(
    process: &mut Process,
    options: &[(String, String)],
) -> Result<String, Fault> {
    process.send("usi").await?;
    let (mut name, mut known) = (String::new(), Vec::new());
    loop {
        let line = process.receive().await?;
        if line == "usiok" {
            break;
        } else if let Some(given) = line.strip_prefix("id name ") {
            name = excerpt(given);
        } else if let Some(option) = line.strip_prefix("option name ") {
            known.push(excerpt(option.split(" type ").next().unwrap_or_default()));
        }
    }
    for (option, value) in options {
        // Engines ignore a misspelt option, which would silently spoil a whole run.
        let canonical = known.iter().find(|name| name.eq_ignore_ascii_case(option));
        let Some(option) = canonical.or(option.starts_with("USI_").then_some(option)) else {
            let known = known[..known.len().min(100)].join(", ");
            return Err(Fault::Unusable(format!("it has no option \"{option}\"; it has: {known}")));
        };
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        process.send(&format!("setoption name {option}{value}")).await?;
    }
    Ok(name)
}

pub async fn begin(process: &mut Process) -> Result<(), Fault> {
    process.send("isready").await?;
    while process.receive().await? != "readyok" {}
    process.send("usinewgame").await
}

pub async fn think(process: &mut Process, name: &str, turn: &Turn) -> Result<Reply, Fault> {
    let mut position = match turn.start.as_str() {
        EVEN => "position startpos".to_owned(),
        start => format!("position sfen {start}"),
    };
    if !turn.moves.is_empty() {
        position += " moves";
        position.extend(turn.moves.iter().flat_map(|played| [" ", &played.text]));
    }
    let mut clock = turn.clock;
    // This version, which Debian has, takes the other side's time for its own.
    if name.starts_with("Fairy-Stockfish 11.1 ") {
        clock.main = [clock.main[usize::from(turn.mover() == "w")]; 2];
    }
    process.send(&format!("{position}\n{}", go(clock, turn.limits))).await?;
    match best_move(process).await? {
        text if text.is_empty() => Err(Fault::Protocol("its bestmove names no move".into())),
        text if text == "resign" => Ok(Reply::Resign),
        text => Ok(Reply::Play(text)),
    }
}

pub async fn stop(process: &mut Process) -> Result<(), Fault> {
    process.send("stop").await?;
    best_move(process).await.map(drop)
}

pub async fn end(process: &mut Process, verdict: Verdict) -> Result<(), Fault> {
    let line = match verdict {
        Verdict::Win => "gameover win",
        Verdict::Draw => "gameover draw",
        Verdict::Loss => "gameover lose",
    };
    process.send(line).await
}

/// A search with limits and an empty clock is not timed.
fn go(clock: Clock, limits: Limits) -> String {
    let is_timed = clock != Clock::default() || limits == Limits::default();
    let words = is_timed.then(|| times(clock)).into_iter().chain(limits.words());
    words.fold("go".to_owned(), |line, words| format!("{line} {words}"))
}

/// USI has byoyomi or an increment, never both.
fn times(clock: Clock) -> String {
    let [black, white] = clock.main.map(|main| main.as_millis());
    let (increment, byoyomi) = (clock.increment.as_millis(), clock.byoyomi.as_millis());
    if increment == 0 || byoyomi > 0 {
        return format!("btime {black} wtime {white} byoyomi {byoyomi}");
    }
    // An engine assumes that it can spend the increment on this move, but teban adds it afterwards.
    let (binc, winc) = (increment.min(black), increment.min(white));
    format!("btime {} wtime {} binc {binc} winc {winc}", black - binc, white - winc)
}

async fn best_move(process: &mut Process) -> Result<String, Fault> {
    loop {
        let line = process.receive().await?;
        let mut words = line.split_whitespace();
        if words.next() == Some("bestmove") {
            return Ok(excerpt(words.next().unwrap_or_default()));
        }
    }
}
