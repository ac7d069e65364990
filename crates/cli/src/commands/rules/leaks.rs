//! Looks for leaks with twins: two histories that differ in one draw or action, and then go on alike.

use fastrand::Rng;
use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Note, Position, Step, Traits, Violation};
use teban_proto::rules::v1::{Ruling, Standing};

use super::history::{History, act, chance, describe};
use super::service::{Checked, Fault, Service, require_accepted};

const TWINS_PER_GAME: usize = 10;
/// How far a twin is followed past the step that differs.
const MAX_TWIN_STEPS: usize = 60;
/// How many of a game's later actions a seat tries out of place, to read the refusals.
const PROBES: usize = 8;

/// A seat, or `None` for a spectator.
type Viewer = Option<i32>;

pub struct LeakSearch<'a> {
    pub service: &'a Service,
    pub seats: usize,
    pub traits: Traits,
    pub rng: &'a mut Rng,
    /// Something that looks like a leak, but may be meant.
    pub doubt: &'a mut Option<String>,
}

/// What a viewer can ask about a position.
#[derive(Default)]
struct Sight {
    position: Option<Position>,
    scores: Vec<f64>,
    legal: Vec<String>,
    refusals: Vec<Option<Violation>>,
}

impl LeakSearch<'_> {
    /// Returns how many twins of a game it compared.
    pub async fn run(&mut self, history: &History) -> Checked<usize> {
        let mut compared = 0;
        for twin in 0..TWINS_PER_GAME {
            // Draws and actions take turns, or the rarer kind would seldom be tried.
            let is_wanted = |&index: &usize| match history.steps()[index].kind {
                Some(Kind::Chance(_)) => twin % 2 == 0,
                Some(Kind::Action(_)) => twin % 2 == 1 || !self.traits.chance,
                _ => false,
            };
            let wanted: Vec<_> = (0..history.steps().len()).filter(is_wanted).collect();
            let Some(index) = self.rng.choice(wanted) else { continue };
            if let Some(other) = self.alternative(history, index).await? {
                self.compare(history, index, other).await?;
                compared += 1;
            }
        }
        Ok(compared)
    }

    /// Another step that could have been taken in place of this one.
    async fn alternative(&mut self, history: &History, index: usize) -> Checked<Option<Step>> {
        let step = &history.steps()[index];
        let other = if let Some(Kind::Chance(drawn)) = &step.kind {
            let (mut values, bounds) = (drawn.values.clone(), &history.standing_at(index).chance);
            let open = (0..values.len()).filter(|&at| bounds[at] > 1).collect::<Vec<_>>();
            let Some(at) = self.rng.choice(open) else { return Ok(None) };
            let shifted = u64::from(values[at]) + u64::from(self.rng.u32(1..bounds[at]));
            values[at] = (shifted % u64::from(bounds[at])) as u32;
            Some(chance(values))
        } else {
            let legal = self.service.legal(&history.point_at(index), Some(step.seat)).await?;
            let others = legal.actions.iter().map(|action| act(step.seat, &action.text));
            self.rng.choice(others.filter(|other| other != step).collect::<Vec<_>>())
        };
        Ok(other)
    }

    async fn compare(&mut self, history: &History, first: usize, other: Step) -> Checked {
        let change =
            format!("{} in place of {}", describe(&other), describe(&history.steps()[first]));
        let leak = |viewer: Viewer, what: String| {
            let viewer = viewer.map_or("a spectator".to_owned(), |seat| format!("seat {seat}"));
            let message = format!("with {change} at step {}, {viewer} {what}", first + 1);
            Fault { reason: "LEAK", message }
        };
        let mut twin = history.up_to(first);
        let mut untold: Vec<Viewer> = (0..).take(self.seats).map(Some).chain([None]).collect();
        let later = history.steps()[first + 1..].iter().take(MAX_TWIN_STEPS).cloned();
        for (step, index) in [other].into_iter().chain(later).zip(first..) {
            if untold.is_empty() || !twin.try_step(self.service, step).await? {
                break;
            }
            let pair = [history, &twin];
            let [ours, theirs] = pair.map(|side| side.ruling(index));
            let [own_ours, own_theirs] = pair.map(|side| &side.steps()[index]);
            let is_revealed = self.traits.reveal_at_end && twin.standing().outcome.is_some();
            untold.retain(|&viewer| {
                let is_own =
                    viewer == Some(own_ours.seat) && matches!(own_ours.kind, Some(Kind::Action(_)));
                !is_revealed && turn(ours) == turn(theirs) && (!is_own || own_ours == own_theirs)
            });
            let hears_the_same = |viewer: &Viewer| told(ours, *viewer) == told(theirs, *viewer);
            // A note for some seats may well say more than their views, as after a peek at a card.
            let is_told_to_all = !(0..).take(self.seats).any(|seat| hears_the_same(&Some(seat)));
            for &viewer in
                untold.iter().filter(|viewer| viewer.is_some() && !hears_the_same(viewer))
            {
                if let Some(is_certain) = self.is_meant_to_be_secret(pair, first, index)
                    && self.difference(pair, index, viewer).await?.is_none()
                {
                    let [ours, theirs] = [ours, theirs].map(|ruling| told(ruling, viewer));
                    let what =
                        format!("is told {theirs} and not {ours}, although its view hides that");
                    let found = leak(viewer, what);
                    if is_certain && is_told_to_all {
                        return Err(found);
                    }
                    self.doubt.get_or_insert(found.message);
                }
            }
            untold.retain(hears_the_same);
            if untold.contains(&Some(own_ours.seat)) && can_take_back(ours) != can_take_back(theirs)
            {
                let what = "could tell by asking for a takeback that another seat got a note";
                return Err(leak(Some(own_ours.seat), what.to_owned()));
            }
            let is_last = index + 1 == history.steps().len();
            if index == first || is_last || self.rng.u8(..4) == 0 {
                for &viewer in &untold {
                    if let Some(what) = self.difference(pair, index, viewer).await? {
                        return Err(leak(
                            viewer,
                            format!("is told nothing new, but after step {} {what}", index + 1),
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether what a step tells everyone is certainly, or only perhaps, too much if a view hides it.
    /// It is `None` if the game has no more use for the secret, as after a showdown.
    fn is_meant_to_be_secret(
        &self,
        pair: [&History; 2],
        first: usize,
        index: usize,
    ) -> Option<bool> {
        let ([ours, theirs], step) =
            (pair.map(|side| side.standing_at(index + 1)), &pair[0].steps()[first]);
        let is_draw = matches!(step.kind, Some(Kind::Chance(_)));
        if ours.position == theirs.position || ours.outcome.is_some() {
            return None;
        }
        if index > first {
            return (is_draw && ours.chance.is_empty()).then_some(true);
        }
        // A view may also forget an open move, such as the last card of a trick.
        Some(is_draw || pair[0].standing_at(index).seats_to_move.len() > 1)
    }

    /// How a viewer can tell the two apart after a step.
    async fn difference(
        &self,
        pair: [&History; 2],
        index: usize,
        viewer: Viewer,
    ) -> Checked<Option<String>> {
        let later = pair[0].steps()[index + 1..].iter().filter_map(|step| match &step.kind {
            Some(Kind::Action(action)) => Some(action.text.as_str()),
            _ => None,
        });
        let probes: Vec<_> = later.take(PROBES).chain(["?"]).collect();
        let ours = self.sight(pair[0], index + 1, viewer, &probes).await?;
        let theirs = self.sight(pair[1], index + 1, viewer, &probes).await?;
        Ok(if ours.position != theirs.position {
            let [ours, theirs] = [ours, theirs].map(|sight| sight.position.unwrap_or_default());
            Some(match ours.text == theirs.text {
                true => "sees another board, diagram or detail".to_owned(),
                false => format!("sees {:?} and not {:?}", theirs.text, ours.text),
            })
        } else if ours.scores != theirs.scores {
            Some(format!("sees the scores {:?} and not {:?}", theirs.scores, ours.scores))
        } else if ours.legal != theirs.legal {
            Some("has other legal actions".to_owned())
        } else {
            let mut answers = probes.iter().zip(ours.refusals.iter().zip(&theirs.refusals));
            let differing = answers.find(|(_, (ours, theirs))| ours != theirs);
            differing.map(|(probe, _)| format!("gets another answer to the action {probe:?}"))
        })
    }

    async fn sight(
        &self,
        history: &History,
        steps: usize,
        viewer: Viewer,
        probes: &[&str],
    ) -> Checked<Sight> {
        let (point, to_move) = (history.point_at(steps), &history.standing_at(steps).seats_to_move);
        let view = self.service.view(&point, viewer).await?;
        require_accepted("View", view.violation.as_ref())?;
        let scores = view.standing.unwrap_or_default().scores;
        let mut sight = Sight { position: view.position, scores, ..Sight::default() };
        if let Some(seat) = viewer.filter(|seat| to_move.contains(seat)) {
            let legal = self.service.legal(&point, Some(seat)).await?.actions;
            sight.legal = legal.into_iter().map(|action| action.text).collect();
            let runs = probes.iter().map(|text| vec![act(seat, text)]).collect();
            let verdicts = self.service.judge(&point, runs).await?;
            sight.refusals = verdicts.into_iter().map(|verdict| verdict.violation).collect();
        }
        Ok(sight)
    }
}

/// The public part of the standing after a step.
fn turn(ruling: &Ruling) -> Option<Standing> {
    let Standing { seats_to_move, scores, outcome, .. } = ruling.standing.clone()?;
    let scores = if outcome.is_some() { scores } else { Vec::new() };
    Some(Standing { seats_to_move, scores, outcome, ..Standing::default() })
}

fn can_take_back(ruling: &Ruling) -> bool {
    let is_open = !ruling.text.is_empty() && ruling.public_text == ruling.text;
    is_open
        && ruling.notes.is_empty()
        && ruling.effects.as_ref().is_none_or(|effects| effects.is_empty())
}

/// Everything that a step tells a viewer.
fn told(ruling: &Ruling, viewer: Viewer) -> String {
    let mut text = format!("{:?}", ruling.public_text);
    if let Some(effects) = ruling.effects.as_ref().filter(|effects| !effects.is_empty()) {
        text += &format!(" with the effects {effects:?}");
    }
    let is_for_viewer = |note: &&Note| viewer.is_some_and(|seat| note.seats.contains(&seat));
    for note in ruling.notes.iter().filter(is_for_viewer) {
        text += &format!(" with the note {:?}", note.detail.clone().unwrap_or_default());
    }
    text
}
