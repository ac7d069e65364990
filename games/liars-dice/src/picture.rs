//! The table as text, with only the chosen cups lifted.

use serde_json::{Value, json};

use crate::SEATS;
use crate::table::{Showdown, Table};

/// The cups, the seat to move and the bid, such as `14/?? 1 2x4`.
pub fn text(table: &Table, is_lifted: impl Fn(usize) -> bool) -> String {
    let cups: Vec<_> =
        (0..table.dice.len()).map(|seat| cup(table, seat, is_lifted(seat))).collect();
    let bid = table.last_bid().map_or("-".to_owned(), |bid| bid.to_string());
    format!("{} {} {bid}", cups.join("/"), table.mover)
}

pub fn diagram(table: &Table, is_lifted: impl Fn(usize) -> bool) -> String {
    let mut lines = Vec::new();
    if let Some(Showdown { cups, bid, found, loser }) = &table.showdown {
        let cups: Vec<_> =
            cups.iter().filter(|cup| !cup.is_empty()).map(|cup| faces(cup)).collect();
        lines.push(format!(
            "last round: {bid} was called, and there were {found} in {}",
            cups.join(" ")
        ));
        lines.push(format!("{} lost a die\n", SEATS[*loser]));
    }
    for (seat, name) in SEATS.iter().enumerate().take(table.dice.len()) {
        let dice: Vec<_> = cup(table, seat, is_lifted(seat)).chars().map(String::from).collect();
        let bid =
            table.bid.filter(|&(_, bidder)| bidder == seat).map(|(bid, _)| format!("bids {bid}"));
        let line = format!("{name:<7} {:<11} {}", dice.join(" "), bid.unwrap_or_default());
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}

pub fn detail(table: &Table, viewer: Option<usize>) -> Value {
    json!({
        "dice": table.dice,
        "cup": viewer.and_then(|seat| table.cups.get(seat)),
        "bid": table.last_bid(),
        "bidder": table.bid.map(|(_, bidder)| bidder),
        "showdown": table.showdown,
    })
}

fn cup(table: &Table, seat: usize, is_lifted: bool) -> String {
    let lifted = table.cups.get(seat).filter(|_| is_lifted);
    lifted.map_or_else(|| "?".repeat(table.dice[seat].into()), |cup| faces(cup))
}

fn faces(cup: &[u8]) -> String {
    cup.iter().map(u8::to_string).collect()
}
