//! The first events of a match: played, forked or imported.

use teban_proto::game::v1::{Outcome, Step, Traits, step};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    Event, Fork, MatchCreated, MatchEnded, MatchStatus, Origin, PositionSet,
};
use teban_proto::rules::v1::{Ruling, Standing, StartResponse};

use crate::clock::Clocks;
use crate::draft::Draft;
use crate::seats::are_filled;
use crate::time::duration;
use crate::{Caller, Fault, MatchId, Seat, Seed, Terms, Time, reason, seed_hash};

/// A match about to begin.
#[derive(Clone, Debug)]
pub struct Creation {
    /// Its id.
    pub id: MatchId,
    /// Its game's id.
    pub game: String,
    /// Who makes it. Nobody does if it comes from matchmaking.
    pub creator: Option<Caller>,
    /// When.
    pub time: Time,
    /// Its resolved terms.
    pub terms: Terms,
    /// What the rules made of its setup.
    pub start: StartResponse,
    /// A player chose options other than the defaults.
    pub custom_options: bool,
    /// The traits of its variant.
    pub traits: Traits,
    /// Fresh random bytes. They are kept only if the match is to be played, and has chance.
    pub seed: Seed,
}

/// What a new match takes from an older one.
#[derive(Clone, Debug, Default)]
pub struct Inheritance {
    pub(crate) fork: Option<Fork>,
    /// The events of the steps that a fork copies.
    pub(crate) copies: Vec<Event>,
    /// The version of the rules under which those steps were taken.
    pub(crate) rules_version: String,
    /// The traits under which they were taken.
    pub(crate) traits: Traits,
    /// The bounds of the draw that is due after them, if one is.
    pub(crate) next_chance: Vec<u32>,
    pub(crate) rematch_of: Option<MatchId>,
}

impl Inheritance {
    /// Whether the new match begins with steps of the older one.
    pub fn has_copies(&self) -> bool {
        !self.copies.is_empty()
    }

    /// Whether it is for a rematch that begins from the setup alone.
    pub fn is_plain_rematch(&self) -> bool {
        self.rematch_of.is_some() && !self.has_copies()
    }
}

impl Creation {
    /// The first events of a match to be played. Its start position may be a finished game's.
    /// If it begins with a draw, [`Match::deal`](crate::Match::deal) must follow in the same append.
    pub fn play(self, inheritance: &Inheritance) -> Result<Vec<Event>, Fault> {
        let origin = if inheritance.fork.is_some() { Origin::Forked } else { Origin::Played };
        let (mut draft, standing) = self.begin(origin, inheritance)?;
        for copy in &inheritance.copies {
            draft.to_move.clone_from(&copy.seats_to_move);
            draft.push(crate::kind_of(copy)?.clone());
        }
        if inheritance.copies.is_empty() {
            draft.end_if_over(standing);
        }
        Ok(draft.events)
    }

    /// All the events of a match that is called off before it begins.
    pub fn abort(self) -> Result<Vec<Event>, Fault> {
        let (mut draft, _) = self.begin(Origin::Played, &Inheritance::default())?;
        draft.end(reason::ABORTED, Vec::new(), Vec::new());
        Ok(draft.events)
    }

    /// All the events of an imported game, which is closed whether or not it was played out.
    pub fn import(
        self,
        judged: impl IntoIterator<Item = (Step, Ruling)>,
        stated_outcome: Option<Outcome>,
    ) -> Result<Vec<Event>, Fault> {
        let (mut draft, mut standing) = self.begin(Origin::Imported, &Inheritance::default())?;
        let mut winners = stated_outcome.iter().flat_map(|outcome| &outcome.winners);
        if winners.any(|&seat| Seat(seat).index() >= draft.seats.len()) {
            return Err(Fault::Rules("a record's winner is a seat that the match does not have"));
        }
        for (step, ruling) in judged {
            standing = match step.kind {
                Some(step::Kind::Action(_)) => draft.accept(Seat(step.seat), ruling, false)?,
                Some(step::Kind::Chance(chance)) => draft.accept_draw(chance.values, ruling)?,
                Some(step::Kind::SetPosition(position)) => {
                    // A position says for itself who is still in the game.
                    draft.withdrawn.clear();
                    let standing = draft.follow(ruling.standing)?;
                    draft.push(Kind::PositionSet(PositionSet { position }));
                    standing
                }
                Some(step::Kind::Withdrawal(_)) => {
                    draft.withdraw(Seat(step.seat), reason::RESIGN, ruling)?
                }
                None => return Err(Fault::Rules("a record has a step of no known kind")),
            };
        }
        draft.close(MatchEnded {
            outcome: Some(imported_outcome(&standing.outcome, &stated_outcome)),
            scores: standing.scores,
            board_outcome: standing.outcome,
            stated_outcome,
            ..MatchEnded::default()
        });
        Ok(draft.events)
    }

    fn begin(self, origin: Origin, inheritance: &Inheritance) -> Result<(Draft, Standing), Fault> {
        let Terms { mut seats, time_control, expire_after, takeover, .. } = self.terms;
        let actor = self.creator.as_ref().map_or("", |creator| creator.player.as_str()).to_owned();
        let by_host = self.creator.as_ref().is_some_and(|creator| creator.is_host);
        let (rules_version, mut traits) = match inheritance.has_copies() {
            true => (inheritance.rules_version.clone(), inheritance.traits),
            false => (self.start.rules_version, self.traits),
        };
        traits.reveal_at_end &= traits.secrets;
        // A named player could otherwise look at their hand, and then abort.
        if (traits.chance || traits.secrets) && self.creator.is_some() && !by_host {
            let others = seats.iter_mut().filter(|seat| !["", &actor].contains(&&*seat.player_id));
            others.for_each(|seat| seat.invited = true);
        }
        let (match_id, game) = (self.id.to_string(), self.game);
        let header = Event { match_id, game, actor, ..Event::default() };
        let mut draft = Draft::new(header, seats.as_slice().into(), self.time, traits);
        draft.takeover_after = takeover.map(|takeover| duration(takeover.after));
        let standing = draft.follow(self.start.standing)?;
        draft.clocks = time_control.map(|control| Clocks::new(&control, seats.len()));
        if origin != Origin::Imported && !are_filled(&seats) {
            draft.status = MatchStatus::Open;
            draft.expire_time = Some(self.time.plus(duration(expire_after)));
        }
        let mut created = MatchCreated::default();
        if traits.chance && origin != Origin::Imported {
            draft.seed = self.seed.to_vec();
            (created.seed, created.seed_hash) = (self.seed.to_vec(), seed_hash(&self.seed));
            created.first_chance.clone_from(match inheritance.has_copies() {
                true => &inheritance.next_chance,
                false => &standing.chance,
            });
        }
        draft.push(Kind::MatchCreated(MatchCreated {
            setup: Some(self.start.setup.ok_or(Fault::Rules("Start gave no setup"))?),
            rules_version,
            traits: Some(traits).filter(|&traits| traits != Traits::default()),
            seats,
            origin: origin.into(),
            visibility: self.terms.visibility.into(),
            time_control,
            allow_draws: self.terms.allow_draws,
            expire_after,
            takeover,
            by_host,
            rated: self.terms.rated,
            allow_assistance: self.terms.allow_assistance,
            allow_takebacks: self.terms.allow_takebacks,
            allow_abort: self.terms.allow_abort,
            labels: self.terms.labels,
            custom_options: self.custom_options,
            fork: inheritance.fork.clone(),
            rematch_of: inheritance.rematch_of.map(|id| id.to_string()).unwrap_or_default(),
            ..created
        }));
        Ok((draft, standing))
    }
}

/// The result that counts for an import.
pub(crate) fn imported_outcome(board: &Option<Outcome>, stated: &Option<Outcome>) -> Outcome {
    let unfinished = || Outcome { reason: reason::UNFINISHED.to_owned(), winners: Vec::new() };
    board.as_ref().or(stated.as_ref()).cloned().unwrap_or_else(unfinished)
}
