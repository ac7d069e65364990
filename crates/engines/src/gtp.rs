//! The Go Text Protocol, in Pentobi's dialect for Blokus.

use std::io::Write;

use crate::fault::{Fault, excerpt};
use crate::process::Process;
use crate::{Move, Reply, Turn};

const DUO: &str = "Blokus Duo";
const GAMES: [(&str, &str); 4] = [
    ("classic", "Blokus"),
    ("classic_2", "Blokus Two-Player"),
    ("classic_3", "Blokus Three-Player"),
    ("duo", DUO),
];

/// What the engine has on its own board.
#[derive(Default)]
pub struct Board {
    game: &'static str,
    start: Option<String>,
    moves: Vec<Move>,
}

/// Sets the options, and returns the engine's name.
pub async fn handshake(
    process: &mut Process,
    options: &[(String, String)],
) -> Result<String, Fault> {
    let name = ask(process, "name").await?.unwrap_or_default();
    let version = ask(process, "version").await?.unwrap_or_default();
    for (command, arguments) in options {
        let answer = ask(process, format!("{command} {arguments}").trim_end()).await?;
        answer.map_err(|why| Fault::Unusable(format!("it refuses \"{command}\": {why}")))?;
    }
    Ok(excerpt(&format!("{name} {version}")))
}

impl Board {
    pub async fn begin(process: &mut Process, variant: &str) -> Result<Self, Fault> {
        let unknown = || Fault::Unusable(format!("GTP has no name for the variant {variant}"));
        let (_, game) = GAMES.into_iter().find(|&(id, _)| id == variant).ok_or_else(unknown)?;
        let answer = ask(process, &format!("set_game {game}")).await?;
        answer.map_err(|why| Fault::Unusable(format!("it does not play {game}: {why}")))?;
        Ok(Self { game, ..Self::default() })
    }

    /// A blocked colour's pass is never sent. Pentobi refuses it, and accepts moves in any order of
    /// colours.
    pub async fn think(&mut self, process: &mut Process, turn: &Turn) -> Result<Reply, Fault> {
        if self.start.as_ref() != Some(&turn.start) || !self.leads_to(&turn.moves) {
            self.set_up(process, &turn.start).await?;
        }
        for played in &turn.moves[self.moves.len()..] {
            run(process, &format!("play {} {}", self.name(played.colour), played.text)).await?;
            self.moves.push(played.clone());
        }
        let colour = turn.mover().parse().unwrap_or(1);
        let text = run(process, &format!("genmove {}", self.name(colour))).await?.to_lowercase();
        match text.as_str() {
            "" => Err(Fault::Protocol("its answer to genmove is empty".into())),
            "pass" => Err(Fault::Illegal("it passed, though it has a legal move".into())),
            "resign" => Ok(Reply::Resign),
            _ => {
                self.moves.push(Move { colour, text: text.clone() });
                Ok(Reply::Play(text))
            }
        }
    }

    fn leads_to(&self, moves: &[Move]) -> bool {
        // The engine lists its own moves' cells in any order.
        fn cells(played: &Move) -> (u8, Vec<&str>) {
            let mut cells: Vec<_> = played.text.split(',').map(str::trim).collect();
            cells.sort_unstable();
            (played.colour, cells)
        }
        self.moves.iter().map(cells).eq(moves.iter().take(self.moves.len()).map(cells))
    }

    /// The pieces of a set position need not be legal as moves, so they go in a file.
    async fn set_up(&mut self, process: &mut Process, start: &str) -> Result<(), Fault> {
        run(process, "clear_board").await?;
        let colours = start.split_whitespace().next().unwrap_or_default().split('/');
        let placed = (1..).zip(colours).filter(|(_, pieces)| !matches!(*pieces, "-" | ""));
        let property = |(colour, pieces): (u8, &str)| {
            let pieces = pieces.trim_end_matches('*').replace('+', "][");
            format!("A{}[{pieces}]", self.name(colour).to_uppercase())
        };
        let setup: String = placed.map(property).collect();
        if !setup.is_empty() {
            let failed = |cause| Fault::Unusable(format!("cannot write its position: {cause}"));
            let mut file = tempfile::NamedTempFile::with_suffix(".blksgf").map_err(failed)?;
            write!(file, "(;GM[{}]{setup})", self.game).map_err(failed)?;
            run(process, &format!("loadsgf {}", file.path().display())).await?;
        }
        (self.start, self.moves) = (Some(start.to_owned()), Vec::new());
        Ok(())
    }

    fn name(&self, colour: u8) -> String {
        match (self.game, colour) {
            (DUO, 1) => "b".to_owned(),
            (DUO, _) => "w".to_owned(),
            _ => colour.to_string(),
        }
    }
}

async fn run(process: &mut Process, command: &str) -> Result<String, Fault> {
    let answer = ask(process, command).await?;
    answer.map_err(|why| Fault::Protocol(format!("it refused \"{command}\": {why}")))
}

/// Sends a command, and returns the first line of its success or failure. Output before the answer
/// is skipped.
async fn ask(process: &mut Process, command: &str) -> Result<Result<String, String>, Fault> {
    process.send(command).await?;
    let answer = loop {
        match process.receive().await?.split_at_checked(1) {
            Some(("=", text)) => break Ok(excerpt(text)),
            Some(("?", text)) => break Err(excerpt(text)),
            _ => {}
        }
    };
    while !process.receive().await?.is_empty() {}
    Ok(answer)
}
