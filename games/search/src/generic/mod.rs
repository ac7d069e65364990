//! A bot for any game, which needs only the [`State`] contract.
//!
//! It is information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012). The tree
//! holds actions and no positions, so one tree serves every roll of the dice and every deal.

#[cfg(test)]
mod tests;
mod tree;

use teban_game::{Query, Seat, Standing, State, Violation};

use self::tree::Tree;
use crate::{MAX_LEVEL, Rng, SearchLimits};

/// The simulations of each level.
const SIMULATIONS: [u64; MAX_LEVEL as usize] = [4, 32, 256, 2048, 16384];
/// A longer simulation is judged by the scores.
const MAX_STEPS: usize = 400;
/// The share of a reward that depends on the scores. It keeps a bot playing well once the winner
/// is decided.
const SCORE_SHARE: f64 = 0.2;

/// The action of `seat` at a level from 1 to [`MAX_LEVEL`], or `None` if the search was stopped
/// before it tried one. `start` gives the state of each simulation: a copy of the true one, or a
/// sample of those that the seat cannot tell apart.
pub fn choose_by_search(
    mut start: impl FnMut(&mut Rng) -> Result<Box<dyn State>, Violation>,
    seat: Seat,
    level: u8,
    limits: SearchLimits,
) -> Result<Option<String>, Violation> {
    let simulations = SIMULATIONS[usize::from(level.clamp(1, MAX_LEVEL)) - 1].min(limits.nodes);
    let (mut tree, mut rng) = (Tree::new(), Rng::with_seed(limits.seed));
    for _ in (0..simulations).take_while(|_| !(limits.stop)()) {
        let mut state = start(&mut rng)?;
        let mut walk = tree.walk();
        let mut standing = state.standing();
        for _ in (0..MAX_STEPS).take_while(|_| !(limits.stop)()) {
            if !standing.chance.is_empty() {
                let values = standing.chance.iter().map(|&bound| rng.u32(..bound.max(1)));
                state.apply_chance(&values.collect::<Vec<_>>())?;
            } else if let Some((mover, legal)) = next_choice(&*state, &standing, seat)? {
                state.apply(mover, &walk.step(mover, &standing.seats_to_move, legal, &mut rng))?;
            } else {
                break;
            }
            standing = state.standing();
        }
        walk.finish(|seat| reward(&standing, seat));
    }
    Ok(tree.best(seat))
}

/// Who acts next, and their actions. Among several seats to move, the bot's own goes first.
fn next_choice(
    state: &dyn State,
    standing: &Standing,
    own: Seat,
) -> Result<Option<(Seat, Vec<String>)>, Violation> {
    let movers = &standing.seats_to_move;
    let Some(&mover) = movers.iter().find(|&&seat| seat == own).or(movers.first()) else {
        return Ok(None);
    };
    let mut query = Query::default();
    query.seat = Some(mover);
    let legal: Vec<_> = state.legal(&query)?.into_iter().map(|action| action.text).collect();
    Ok((!legal.is_empty()).then_some((mover, legal)))
}

fn reward(standing: &Standing, seat: Seat) -> f64 {
    let winners = standing.outcome.as_ref().map_or(&[][..], |outcome| &outcome.winners);
    let score = standing.scores.get(seat.index()).copied();
    if let [alone] = standing.scores[..] {
        return alone;
    }
    let share = match winners {
        [] => 1.0 / standing.scores.len().max(2) as f64,
        _ => f64::from(winners.contains(&seat)) / winners.len() as f64,
    };
    let scores = standing.scores.iter().copied();
    let (low, high) = (scores.clone().fold(f64::MAX, f64::min), scores.fold(f64::MIN, f64::max));
    let Some(lead) = score.filter(|_| low < high).map(|score| (score - low) / (high - low)) else {
        return share;
    };
    if standing.outcome.is_some() { share + SCORE_SHARE * (lead - share) } else { lead }
}
