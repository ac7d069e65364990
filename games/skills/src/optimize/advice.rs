//! What a person can take away from a search.

use std::sync::Arc;

use super::SearchBudget;
use super::climb::{Candidate, spread};
use super::player::Step;
use super::tactic::{Line, Tactic};
use crate::playable::Terms;
use crate::{ComponentId, Diagnostic, Kit, KitFile, Plan, Rotation, Simulation};

const LONGEST_OPENER: usize = 24;
/// A line or a condition that gains less than this share is not worth remembering.
const WORTH_REMEMBERING: f64 = 0.002;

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

/// The best list and an opener, less all that is not worth remembering, and their fight.
pub fn routine(
    terms: &Terms,
    list: &Candidate,
    best: &Candidate,
    budget: SearchBudget,
) -> Result<(Routine, Candidate), Diagnostic> {
    let play = |opener: &[ComponentId], lines: &[Line]| {
        let steps: Vec<_> = opener.iter().map(|&skill| Step::of(skill)).collect();
        let tactic = Tactic { lines: lines.to_vec(), exceptions: Vec::new() };
        (!(budget.abandoned)()).then(|| Candidate::play(terms, &steps, tactic).ok())?
    };
    let as_good = |than: &Candidate, opener: &[ComponentId], lines: &[Line]| {
        play(opener, lines).filter(|it| it.damage >= than.damage * (1.0 - WORTH_REMEMBERING))
    };
    let openers = [list, best].map(|it| opener(&terms.kit, &it.steps));
    let played = openers.into_iter().filter_map(|it| Some((play(&it, &list.tactic.lines)?, it)));
    let (mut fight, mut opener) = (played.max_by(|a, b| a.0.damage.total_cmp(&b.0.damage)))
        .unwrap_or((list.clone(), Vec::new()));

    for index in (0..fight.tactic.lines.len()).rev() {
        let lines = &fight.tactic.lines;
        let (mut without, mut plain) = (lines.clone(), lines.clone());
        plain[index] = Line::of(without.remove(index).skill);
        let mut simpler = [without, plain].into_iter().filter(|it| it != lines);
        fight = simpler.find_map(|it| as_good(&fight, &opener, &it)).unwrap_or(fight);
    }
    // The list itself may cast the end of the opener well enough.
    let cut = |length| Some((as_good(&fight, &opener[..length], &fight.tactic.lines)?, length));
    if let Some((shorter, length)) = (1..opener.len()).find_map(cut) {
        fight = shorter;
        opener.truncate(length);
    }
    budget.require_wanted()?;
    let lines = fight.tactic.lines.iter();
    let priority = lines.map(|line| (line.skill, line.note(&terms.kit))).collect();
    Ok((Routine { opener, priority, total_damage: fight.damage }, fight))
}

/// The casts before the first repeat, idle or channel.
fn opener(kit: &Kit, steps: &[Step]) -> Vec<ComponentId> {
    let mut opener = Vec::new();
    for (skill, _) in steps.iter().map_while(|step| step.cast()).take(LONGEST_OPENER) {
        if opener.contains(&skill) || kit[skill].has_view(crate::View::Keydown) {
            break;
        }
        opener.push(skill);
    }
    opener
}

/// What a line of one point of each stat adds to a plan's damage, largest first. It stacks by the
/// stat's own rule. A stat with which the kit or the plan fails is left out.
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
    let weights = spread(budget, names.len(), |index| weigh(names[index]));
    budget.require_wanted()?;
    let mut weights: Vec<_> = weights.into_iter().flatten().collect();
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(weights)
}
