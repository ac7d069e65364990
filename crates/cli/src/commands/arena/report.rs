//! The results of an arena's games, from the first side's point of view.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use teban_engines::{Score, Verdict};

use crate::engines::Foul;
use crate::render::text::{STRONG, Text};

const SIDES: [&str; 2] = ["first", "second"];

pub struct Played {
    pub number: usize,
    pub match_id: String,
    pub opening: Option<usize>,
    pub verdict: Verdict,
    pub reason: String,
    pub moves: usize,
    pub names: [String; 2],
    pub seats: [Vec<i32>; 2],
    pub fouls: [Option<Foul>; 2],
}

#[derive(Default)]
pub struct Report {
    pub names: [String; 2],
    pub unfinished: Vec<String>,
    score: Score,
    games: BTreeMap<usize, Played>,
}

impl Played {
    fn winner(&self) -> Option<&str> {
        match self.verdict {
            Verdict::Win => Some(SIDES[0]),
            Verdict::Loss => Some(SIDES[1]),
            Verdict::Draw => None,
        }
    }

    fn fouls(&self) -> impl Iterator<Item = (&str, &Foul)> {
        SIDES.into_iter().zip(&self.fouls).filter_map(|(side, foul)| Some((side, foul.as_ref()?)))
    }

    pub fn text(&self) -> Text {
        let Self { number, match_id, reason, moves, .. } = self;
        let result = self.winner().map_or("drawn".to_owned(), |side| format!("{side} wins"));
        let head = Text::new()
            .line(format!("game {number}  {match_id}  {result} after {moves} moves ({reason})"));
        self.fouls().fold(head, |text, (side, foul)| {
            text.line(format!("  foul by {side}: {}", foul.message))
        })
    }

    fn json(&self) -> Value {
        let foul = |(side, foul): (_, &Foul)| json!({"side": side, "reason": foul.reason, "message": foul.message});
        json!({
            "number": self.number,
            "match_id": self.match_id,
            "opening_line": self.opening,
            "first_seats": self.seats[0],
            "winner": self.winner(),
            "reason": self.reason,
            "moves": self.moves,
            "fouls": Value::from_iter(self.fouls().map(foul)),
        })
    }
}

impl Report {
    pub fn add(&mut self, played: Played) {
        self.names.clone_from(&played.names);
        self.score.add(played.verdict);
        self.games.insert(played.number, played);
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty() && self.unfinished.is_empty()
    }

    pub fn standing(&self) -> String {
        let Score { wins, draws, losses } = self.score;
        format!("+{wins} ={draws} -{losses}")
    }

    pub fn json(&self) -> Value {
        let side = |side: usize| json!({"name": self.names[side], "fouls": self.fouls(side)});
        // An infinity becomes null.
        let elo = self
            .score
            .elo()
            .map(|elo| json!({"estimate": elo.estimate, "low": elo.low, "high": elo.high}));
        json!({
            "first": side(0),
            "second": side(1),
            "wins": self.score.wins,
            "draws": self.score.draws,
            "losses": self.score.losses,
            "score": self.score.share(),
            "elo": elo,
            "endings": self.endings(),
            "games": Value::from_iter(self.games.values().map(Played::json)),
            "unfinished": self.unfinished,
        })
    }

    pub fn text(&self) -> Text {
        let Score { wins, draws, losses } = self.score;
        let row = |side: usize, wins, losses| {
            let [wins, draws, losses] = [wins, draws, losses].map(|count: u32| count.to_string());
            [
                SIDES[side].into(),
                self.names[side].clone(),
                wins,
                draws,
                losses,
                list(&self.fouls(side)),
            ]
        };
        let heading = ["side", "name", "won", "drawn", "lost", "fouls"];
        let mut text = Text::table(heading, &[row(0, wins, losses), row(1, losses, wins)])
            .line(format!("Endings: {}", list(&self.endings())));
        if let (Some(share), Some(elo)) = (self.score.share(), self.score.elo()) {
            // Adding zero turns -0 into 0.
            let [estimate, low, high] =
                [elo.estimate, elo.low, elo.high].map(|elo| elo.round() + 0.0);
            let score = format!("First scores {:.1} %: Elo {estimate:+}", share * 100.0);
            text = text.styled(STRONG, score).line(format!(", 95 % interval {low:+} to {high:+}"));
        }
        self.unfinished.iter().fold(text, |text, id| text.line(format!("Cut short: {id}")))
    }

    fn endings(&self) -> BTreeMap<&str, u32> {
        count(self.games.values().map(|game| &game.reason))
    }

    fn fouls(&self, side: usize) -> BTreeMap<&str, u32> {
        count(self.games.values().filter_map(|game| Some(&game.fouls[side].as_ref()?.reason)))
    }
}

fn count<'a>(reasons: impl Iterator<Item = &'a String>) -> BTreeMap<&'a str, u32> {
    let mut counts = BTreeMap::new();
    reasons.for_each(|reason| *counts.entry(reason.as_str()).or_default() += 1);
    counts
}

fn list(counts: &BTreeMap<&str, u32>) -> String {
    let each: Vec<_> = counts.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    if each.is_empty() { "none".to_owned() } else { each.join(", ") }
}
