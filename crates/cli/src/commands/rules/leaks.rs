//! Looks for leaks with twins: two histories that differ in one draw or action, and then go on alike.

use fastrand::Rng;
use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Note, Position, Step, Traits};
use teban_proto::rules::v1::{Ruling, Standing};

use super::history::{History, act, chance, describe};
use super::service::{Checked, Fault, Service, require_accepted};

const TWINS_PER_GAME: usize = 10;
/// How far a twin is followed past the step that differs.
const MAX_TWIN_STEPS: usize = 60;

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
#[derive(Debug, PartialEq)]
struct Sight {
    position: Option<Position>,
    scores: Vec<f64>,
    legal: Vec<String>,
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
                !is_revealed
                    && turn(ours) == turn(theirs)
                    && notes(ours, viewer).eq(notes(theirs, viewer))
                    && (!is_own || own_ours == own_theirs)
            });
            if (&ours.public_text, &ours.effects) != (&theirs.public_text, &theirs.effects) {
                for seat in untold.into_iter().flatten() {
                    let what = || {
                        format!(
                            "is told {} and not {}, although its view hides that",
                            told(theirs),
                            told(ours)
                        )
                    };
                    match self.is_meant_to_be_secret(pair, first, index) {
                        Some(is_certain)
                            if self.difference(pair, index, Some(seat)).await?.is_none() =>
                        {
                            let found = leak(Some(seat), what());
                            if is_certain {
                                return Err(found);
                            }
                            self.doubt.get_or_insert(found.message);
                        }
                        _ => {}
                    }
                }
                return Ok(());
            }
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
        let ours = self.sight(pair[0], index + 1, viewer).await?;
        let theirs = self.sight(pair[1], index + 1, viewer).await?;
        Ok(if ours.position != theirs.position {
            let [ours, theirs] = [ours, theirs].map(|sight| sight.position.unwrap_or_default());
            Some(match ours.text == theirs.text {
                true => "sees another diagram or detail".to_owned(),
                false => format!("sees {:?} and not {:?}", theirs.text, ours.text),
            })
        } else if ours.scores != theirs.scores {
            Some(format!("sees the scores {:?} and not {:?}", theirs.scores, ours.scores))
        } else {
            (ours.legal != theirs.legal).then(|| "has other legal actions".to_owned())
        })
    }

    async fn sight(&self, history: &History, steps: usize, viewer: Viewer) -> Checked<Sight> {
        let (point, to_move) = (history.point_at(steps), &history.standing_at(steps).seats_to_move);
        let view = self.service.view(&point, viewer).await?;
        require_accepted("View", view.violation.as_ref())?;
        let legal = match viewer.filter(|_| !to_move.is_empty()) {
            Some(seat) => self.service.preview(&point, seat, !to_move.contains(&seat)).await?,
            None => Vec::new(),
        };
        Ok(Sight {
            position: view.position,
            scores: view.standing.unwrap_or_default().scores,
            legal,
        })
    }
}

/// The public part of the standing after a step.
fn turn(ruling: &Ruling) -> Option<Standing> {
    let Standing { seats_to_move, scores, outcome, .. } = ruling.standing.clone()?;
    let scores = if outcome.is_some() { scores } else { Vec::new() };
    Some(Standing { seats_to_move, scores, outcome, ..Standing::default() })
}

fn notes(ruling: &Ruling, viewer: Viewer) -> impl Iterator<Item = &Note> {
    ruling.notes.iter().filter(move |note| viewer.is_some_and(|seat| note.seats.contains(&seat)))
}

fn can_take_back(ruling: &Ruling) -> bool {
    let is_open = !ruling.text.is_empty() && ruling.public_text == ruling.text;
    is_open
        && ruling.notes.is_empty()
        && ruling.effects.as_ref().is_none_or(|effects| effects.is_empty())
}

fn told(ruling: &Ruling) -> String {
    match ruling.effects.as_ref().filter(|effects| !effects.is_empty()) {
        Some(effects) => format!("{:?} with the effects {effects:?}", ruling.public_text),
        None => format!("{:?}", ruling.public_text),
    }
}
