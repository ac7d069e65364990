//! Advice for a player from the result of a search: a simple routine, and stat weights.

use std::sync::Arc;

use super::budget::SearchBudget;
use super::climb::{Candidate, parallel_map};
use super::player::Step;
use super::tactic::{Line, Tactic};
use crate::playable::FightSetup;
use crate::{ComponentId, Diagnostic, Kit, KitFile, Plan, Rotation, Simulation};

const MAX_OPENER_CASTS: usize = 24;
/// A line or a condition that gains less than this share of the damage is left out of the routine.
const MIN_GAIN: f64 = 0.002;

/// A rotation that a person can remember.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Routine {
    /// The first casts, in order.
    pub opener: Vec<ComponentId>,
    /// After them, cast the first of these that is ready and not running. Each has its further
    /// conditions in words, or an empty text.
    pub priority: Vec<(ComponentId, String)>,
    /// What it deals in the whole fight.
    pub total_damage: f64,
}

/// Simplifies the best list and an opener into a routine, and returns it with its fight.
pub fn routine(
    setup: &FightSetup,
    list: &Candidate,
    best: &Candidate,
    budget: SearchBudget,
) -> Result<(Routine, Candidate), Diagnostic> {
    let play = |opener: &[ComponentId], lines: &[Line]| {
        let steps: Vec<_> = opener.iter().map(|&skill| Step::of(skill)).collect();
        let tactic = Tactic { lines: lines.to_vec(), overrides: Vec::new() };
        (!(budget.abandoned)()).then(|| Candidate::play(setup, &steps, tactic).ok())?
    };
    let as_good = |than: &Candidate, opener: &[ComponentId], lines: &[Line]| {
        play(opener, lines).filter(|new| new.damage >= than.damage * (1.0 - MIN_GAIN))
    };
    let openers = [list, best].map(|fight| opener(&setup.kit, &fight.steps));
    let played =
        openers.into_iter().filter_map(|casts| Some((play(&casts, &list.tactic.lines)?, casts)));
    let (mut fight, mut opener) = (played.max_by(|a, b| a.0.damage.total_cmp(&b.0.damage)))
        .unwrap_or((list.clone(), Vec::new()));

    for index in (0..fight.tactic.lines.len()).rev() {
        let lines = &fight.tactic.lines;
        let (mut without, mut plain) = (lines.clone(), lines.clone());
        plain[index] = Line::of(without.remove(index).skill);
        let mut simpler = [without, plain].into_iter().filter(|simpler| simpler != lines);
        fight = simpler.find_map(|lines| as_good(&fight, &opener, &lines)).unwrap_or(fight);
    }
    // The list itself may cast the end of the opener well enough.
    let cut = |length| Some((as_good(&fight, &opener[..length], &fight.tactic.lines)?, length));
    if let Some((shorter, length)) = (1..opener.len()).find_map(cut) {
        fight = shorter;
        opener.truncate(length);
    }
    budget.require_not_abandoned()?;
    let lines = fight.tactic.lines.iter();
    let priority = lines.map(|line| (line.skill, line.note(&setup.kit))).collect();
    Ok((Routine { opener, priority, total_damage: fight.damage }, fight))
}

/// The casts before the first repeat, idle or channel.
fn opener(kit: &Kit, steps: &[Step]) -> Vec<ComponentId> {
    let mut opener = Vec::new();
    for (skill, _) in steps.iter().map_while(|step| step.cast()).take(MAX_OPENER_CASTS) {
        if opener.contains(&skill) || kit[skill].has_view(crate::View::Keydown) {
            break;
        }
        opener.push(skill);
    }
    opener
}

/// The damage that one more point of each stat adds to a plan, largest first. The point stacks by
/// the stat's own rule. A stat that makes the kit or the plan fail is left out.
pub fn stat_weights(
    kit: &Kit,
    plan: &Plan,
    damage: f64,
    budget: SearchBudget,
) -> Result<Vec<(String, f64)>, Diagnostic> {
    let names: Vec<_> = kit.stats().map(|(name, _)| name).collect();
    let weigh = |name: &str| {
        let change = KitFile::new("stat weights", format!("stats = character + {{{name}: 1}}"));
        let kit = Kit::load(&[kit.files(), &[change]].concat()).ok()?;
        let report = Simulation::new(Arc::new(kit)).run(Rotation::Plan(plan)).ok()?;
        Some((name.to_owned(), report.total_damage - damage))
    };
    let weights = parallel_map(budget, names.len(), |index| weigh(names[index]));
    budget.require_not_abandoned()?;
    let mut weights: Vec<_> = weights.into_iter().flatten().collect();
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(weights)
}
