//! Analyses and reviews, as text and as JSON.

use serde_json::{Value, json};
use teban_proto::Object;
use teban_proto::game::v1::{Analysis, Candidate, ReviewedMove};

use crate::failure::Result;
use crate::notation::NotationArgs;
use crate::render::seats::Seats;
use crate::render::summary::percent;
use crate::render::text::{STRONG, Text};

/// Main lines in Blokus are long, so the text cuts all but mates at this width. The JSON has them
/// whole.
const LINE_WIDTH: usize = 60;

pub struct Report<'a> {
    pub notation: &'a NotationArgs,
    pub seats: Seats<'a>,
}

impl Report<'_> {
    pub fn analysis(&self, analysis: &Analysis) -> Result<(Value, Text)> {
        let Analysis { candidates, seat, nodes, depth } = analysis;
        let shown = candidates.iter().map(|candidate| self.show(candidate));
        let shown = shown.collect::<Result<Vec<_>>>()?;
        let rows: Vec<_> = shown.iter().map(|row| [row.value.clone(), row.main_line()]).collect();
        let candidates: Value = shown.into_iter().map(|row| row.json).collect();
        let json = json!({"seat": seat, "candidates": candidates, "nodes": nodes, "depth": depth});
        let Some(seat) = *seat else { return Ok((json, Text::new().line("the game is over"))) };
        let summary =
            format!("{} to move; {nodes} nodes, depth {depth}", self.seats.names(&[seat]));
        Ok((json, Text::table(["value", "line"], &rows).line(summary)))
    }

    pub fn review(&self, moves: &[ReviewedMove]) -> Result<(Value, Text)> {
        let (mut objects, mut rows, mut costliest) = (Vec::new(), Vec::new(), Vec::new());
        for entry in moves {
            let played = self.show(&entry.played.clone().unwrap_or_default())?;
            let best = self.show(&entry.best.clone().unwrap_or_default())?;
            let (seat, loss) = (self.seats.names(&[entry.seat]), percent(entry.loss));
            let rank = (entry.cost_rank > 0).then_some(entry.cost_rank);
            if let Some(rank) = rank {
                let (number, action, better) = (entry.number, played.action(), best.main_line());
                let sentence = format!("move {number}, {action} by {seat}, lost {loss}");
                costliest.push((rank, number, format!("{rank}. {sentence}; better: {better}")));
            }
            let if_lost = |text: String| if entry.loss > 0.0 { text } else { String::new() };
            rows.push([
                entry.number.to_string(),
                seat,
                played.action(),
                played.value,
                if_lost(loss + if rank.is_some() { " ??" } else { "" }),
                if_lost(best.action()),
            ]);
            objects.push(json!({
                "number": entry.number,
                "seat": entry.seat,
                "played": played.json,
                "best": best.json,
                "loss": entry.loss,
                "cost_rank": rank,
            }));
        }
        costliest.sort();
        let numbers: Vec<_> = costliest.iter().map(|(_, number, _)| number).collect();
        let heading = if numbers.is_empty() { "no move cost much" } else { "the costliest moves" };
        let text = Text::table(["move", "seat", "played", "value", "lost", "better"], &rows);
        let text = text.end_line().styled(STRONG, heading).end_line();
        let text = costliest.iter().fold(text, |text, (_, _, sentence)| text.line(sentence));
        Ok((json!({"moves": objects, "costliest": numbers}), text))
    }

    fn show(&self, candidate: &Candidate) -> Result<Shown> {
        let Candidate { line, value, score, ends_in, effects, is_mate } = candidate;
        let mut json = json!({
            "action": line.first(),
            "value": value,
            "score": score,
            "ends_in": ends_in,
            "is_mate": is_mate,
            "line": line,
        });
        let line = in_notation(self.notation, line, effects)?;
        if self.notation.is_asked() {
            json["notation"] = json!(line);
        }
        let detail = match (*ends_in, score) {
            (Some(plies @ 1..), _) if *is_mate => format!(" (mate in {plies})"),
            (Some(plies), _) if *is_mate => format!(" (mated in {})", plies.unsigned_abs()),
            (Some(plies @ 1..), _) => format!(" (wins in {plies})"),
            (Some(plies), _) => format!(" (loses in {})", plies.unsigned_abs()),
            (None, Some(score)) => format!(" ({score:+})"),
            (None, None) => String::new(),
        };
        Ok(Shown { json, value: percent(*value) + &detail, line, is_mate: *is_mate })
    }
}

struct Shown {
    json: Value,
    value: String,
    line: Vec<String>,
    is_mate: bool,
}

impl Shown {
    fn action(&self) -> String {
        self.line.first().cloned().unwrap_or_default()
    }

    fn main_line(&self) -> String {
        let mut text = self.action();
        for action in self.line.iter().skip(1) {
            if !self.is_mate && text.chars().count() + action.chars().count() > LINE_WIDTH {
                return text + " …";
            }
            text = format!("{text} {action}");
        }
        text
    }
}

/// A line in the notation that was asked for.
pub fn in_notation(
    notation: &NotationArgs,
    line: &[String],
    effects: &[Object],
) -> Result<Vec<String>> {
    let show = |(ply, action): (usize, &String)| {
        notation.show(action, effects.get(ply).map(Object::to_json).as_ref())
    };
    line.iter().enumerate().map(show).collect()
}
