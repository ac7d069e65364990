//! What the end of a game is worth to each seat.

use std::array;

use teban_game::Seat;

use super::Guided;
use crate::MAX_SEATS;

/// The share of a reward that depends on the score margin. It keeps a bot playing well once the
/// ranks are decided.
const MARGIN_SHARE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reward {
    /// The share of the other seats that were beaten. A tie counts half.
    pub(super) rank: f32,
    /// What the search maximises: mostly `rank`, and partly the lead over the best rival.
    pub(super) total: f32,
}

pub(super) fn rewards<G: Guided>(end: &G) -> [Reward; MAX_SEATS] {
    let seats = end.seats();
    let scores: [_; MAX_SEATS] =
        array::from_fn(|seat| (seat < seats).then(|| end.final_score(Seat(seat as u8))).flatten());
    array::from_fn(|seat| {
        let Some(own) = scores[seat] else { return Reward::default() };
        let rivals = (0..seats).filter(|&rival| rival != seat).map(|rival| scores[rival]);
        let beaten = rivals.clone().map(|rival| match rival {
            Some(score) if score > own => 0.0,
            Some(score) if score == own => 0.5,
            _ => 1.0,
        });
        let rank = beaten.sum::<f32>() / (seats - 1) as f32;
        let lead = rivals.flatten().reduce(f32::max).map_or(0.0, |best| own - best);
        let margin = 0.5 + 0.5 * lead / (lead.abs() + G::CLEAR_LEAD);
        Reward { rank, total: rank + MARGIN_SHARE * (margin - rank) }
    })
}
