//! Scripted engines, well and badly behaved.

#![cfg(test)]

use std::fs;
use std::time::Duration;

use teban_engines::{
    Clock, Engine, Fault, Limits, Move, Program, Protocol, Reply, Score, Turn, Verdict,
};
use tempfile::TempDir;

const EVEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const LANCE: &str = "lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1";
const TIMEOUT: Duration = Duration::from_secs(60);
/// Each script logs its input to the file `$0`, and runs `$1` when asked for a move.
const USI: &str = r#"while read -r line; do echo "$line" >>"$0"; case $line in
  usi) printf 'hello\r\nid name Fake\r\noption name Skill Level type spin\r\nusiok\r\n';;
  isready) echo readyok;; go*) eval "$1";; stop) echo bestmove stale;; quit) exit;; esac; done"#;
const GTP: &str = r#"while read -r line; do echo "$line" >>"$0"; case $line in
  genmove*) eval "$1";; bad*) printf '? unknown\n\n';; quit) exit;;
  loadsgf*) cat "${line#* }" >>"$0"; echo >>"$0"; printf '=\n\n';; *) printf '= \r\n\r\n';; esac; done"#;

struct Fake(TempDir);

impl Fake {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    async fn start(&self, variant: &str, act: &str, option: &[&str]) -> Result<Engine, Fault> {
        let (protocol, script) =
            if variant == "even" { (Protocol::Usi, USI) } else { (Protocol::Gtp, GTP) };
        let log = self.0.path().join("log");
        let argv = ["sh", "-c", script, log.to_str().unwrap(), act].map(String::from).into();
        let options = option.iter().map(|&name| (name.into(), "3".into())).collect();
        let mut engine =
            Engine::start(&Program { argv, options, timeout: TIMEOUT }, protocol).await?;
        engine.begin(variant).await.map(|()| engine)
    }

    /// The engine's input since the last call.
    fn input(&self) -> String {
        let log = self.0.path().join("log");
        let input = fs::read_to_string(&log).unwrap();
        fs::write(log, "").unwrap();
        input.trim_end().replace('\n', "|")
    }
}

fn turn(start: &str, moves: &[(u8, &str)], position: &str) -> Turn {
    let moves = moves.iter().map(|&(colour, text)| Move { colour, text: text.into() }).collect();
    Turn {
        start: start.into(),
        moves,
        position: position.into(),
        limit: TIMEOUT,
        ..Turn::default()
    }
}

async fn answer(variant: &str, act: &str) -> Result<Reply, Fault> {
    Fake::new().start(variant, act, &[]).await?.think(&turn("-/- 1", &[], "-/- 1")).await
}

#[tokio::test]
async fn usi_tells_options_positions_clocks_and_the_result() {
    let fake = Fake::new();
    let act = "echo info string bestmove no; echo bestmove 3c3d ponder 2g2f";
    let mut engine = fake.start("even", act, &["skill level", "USI_Hash"]).await.unwrap();
    assert_eq!(engine.name(), "Fake");
    let [zero, one, five, nine] = [0, 1, 5, 9].map(Duration::from_secs);
    let clock = Clock { main: [five, nine], increment: one, byoyomi: zero };
    let reply = engine.think(&Turn { clock, ..turn(EVEN, &[(0, "7g7f")], "") }).await;
    assert_eq!(reply, Ok(Reply::Play("3c3d".into())));
    assert_eq!(
        fake.input(),
        "usi|setoption name Skill Level value 3|setoption name USI_Hash value 3|isready|usinewgame|\
         position startpos moves 7g7f|go btime 4000 wtime 8000 binc 1000 winc 1000"
    );
    let clock = Clock { byoyomi: five, ..clock };
    let limits = Limits { nodes: None, depth: Some(3) };
    engine.think(&Turn { clock, limits, ..turn(LANCE, &[], "") }).await.unwrap();
    assert_eq!(
        fake.input(),
        format!("position sfen {LANCE}|go btime 5000 wtime 9000 byoyomi 5000 depth 3")
    );
    engine.end(Verdict::Loss).await.unwrap();
    engine.begin("even").await.unwrap();
    assert!(fake.input().starts_with("gameover lose|isready"));
}

#[tokio::test]
async fn the_move_of_a_cancelled_search_is_not_taken_for_the_next() {
    let (fake, turn) = (Fake::new(), turn(EVEN, &[], ""));
    let act = r#"[ "$again" ] && echo bestmove win; again=1"#;
    let mut engine = fake.start("even", act, &[]).await.unwrap();
    assert!(tokio::time::timeout(Duration::from_millis(50), engine.think(&turn)).await.is_err());
    assert_eq!(engine.think(&turn).await, Ok(Reply::Play("win".into())));
}

#[tokio::test]
async fn gtp_sends_only_new_moves_and_no_pass_and_begins_again_after_a_takeback() {
    let (fake, start) = (Fake::new(), "-/-/-/- 1");
    let mut engine = fake.start("classic_3", r"printf '= T20,S20\n\n'", &["seed"]).await.unwrap();
    assert_eq!(fake.input(), "name|version|seed 3|set_game Blokus Three-Player");
    let moves = [(1, "a20"), (2, "s20,t20"), (4, "a1")];
    for (count, input) in [
        (1, "clear_board|play 1 a20|genmove 2"),
        (3, "play 4 a1|genmove 2"),
        (1, "clear_board|play 1 a20|genmove 2"),
    ] {
        engine.think(&turn(start, &moves[..count], "… 2")).await.unwrap();
        assert_eq!(fake.input(), input);
    }
}

#[tokio::test]
async fn gtp_loads_a_set_position_and_names_the_colours_of_duo_by_letter() {
    let fake = Fake::new();
    let mut engine = fake.start("duo", r"printf '= j5\n\n'", &[]).await.unwrap();
    engine.think(&turn("e10+f11,g11/- 1", &[(1, "a1")], "… 2")).await.unwrap();
    let input = fake.input();
    assert!(input.ends_with("|(;GM[Blokus Duo]AB[e10][f11,g11])|play b a1|genmove w"), "{input}");
}

#[tokio::test]
async fn each_fault_has_its_own_reason() {
    for (variant, act, reason) in [
        ("even", "kill -9 $$", "ENGINE_CRASHED"),
        ("even", "exec >&-", "ENGINE_CRASHED"),
        ("even", "cat /dev/zero", "ENGINE_FLOODED"),
        ("even", "yes info $(seq 500)", "ENGINE_FLOODED"),
        ("even", "echo bestmove", "ENGINE_PROTOCOL"),
        ("duo", "exit", "ENGINE_CRASHED"),
        ("duo", "yes = $(seq 500)", "ENGINE_FLOODED"),
        ("duo", r"printf '? no\n\n'", "ENGINE_PROTOCOL"),
        ("duo", r"printf '= PASS\n\n'", "ILLEGAL_MOVE"),
    ] {
        assert_eq!(answer(variant, act).await.unwrap_err().reason(), reason, "{act}");
    }
    let crash = answer("even", "echo no eval file >&2; exit 3").await.unwrap_err();
    assert_eq!(crash.to_string(), "it ended: exit status: 3, after \"no eval file\"");
}

#[tokio::test]
async fn an_engine_may_resign_and_may_say_anything_on_standard_error() {
    let act = "head -c 1000000 /dev/zero >&2; echo bestmove resign";
    assert_eq!(answer("even", act).await, Ok(Reply::Resign));
    assert_eq!(answer("duo", r"printf '= resign\n\n'").await, Ok(Reply::Resign));
}

#[tokio::test]
async fn silence_and_endless_chatter_are_both_hangs() {
    let limit = Duration::from_millis(50);
    for (variant, act) in [("even", "sleep 60"), ("even", "yes ''"), ("duo", "echo = e10")] {
        let fake = Fake::new();
        let mut engine = fake.start(variant, act, &[]).await.unwrap();
        let turn = Turn { limit, ..turn("-/- 1", &[], "-/- 1") };
        assert_eq!(engine.think(&turn).await, Err(Fault::Hung(limit)), "{act}");
    }
}

#[tokio::test]
async fn a_wrong_option_is_refused_at_the_start() {
    for (variant, option) in [("even", "Skil"), ("even", "USI_Hash\nquit"), ("duo", "bad")] {
        let fault = Fake::new().start(variant, "", &[option]).await.err().unwrap();
        assert_eq!(fault.reason(), "ENGINE_UNUSABLE", "{option}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn dropping_an_engine_kills_its_children_too() {
    let Ok(Reply::Play(child)) = answer("even", "sleep 600 & echo bestmove $!").await else {
        panic!("no process id");
    };
    // A zombie has no command line.
    let lives =
        || fs::read(format!("/proc/{child}/cmdline")).is_ok_and(|cmdline| !cmdline.is_empty());
    let gone = async {
        while lives() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, gone).await.unwrap();
}

#[test]
fn a_command_is_split_at_spaces_and_nothing_in_it_is_expanded() {
    let words = Program::split(r#" 'my engine' --a="b c" '' $HOME;* "#).unwrap();
    assert_eq!(words, ["my engine", "--a=b c", "", "$HOME;*"]);
    assert!(Program::split("engine 'a").is_err());
}

#[test]
fn elo_has_wilsons_interval_even_for_a_clean_sweep() {
    let elo = |wins, draws, losses| {
        let elo = Score { wins, draws, losses }.elo()?;
        Some([elo.low, elo.estimate, elo.high].map(f64::round))
    };
    // Wilson's intervals are 53.13 to 88.81 % for 15 of 20, and from 83.89 % for all 20.
    assert_eq!(elo(14, 2, 4), Some([22.0, 191.0, 360.0]));
    assert_eq!(elo(20, 0, 0), Some([287.0, f64::INFINITY, f64::INFINITY]));
    assert_eq!(elo(0, 0, 20), Some([-f64::INFINITY, -f64::INFINITY, -287.0]));
    assert_eq!(elo(0, 20, 0), Some([-148.0, 0.0, 148.0]));
    assert_eq!(elo(0, 0, 0), None);
}
