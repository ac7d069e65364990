//! A match's setup, position and line, and the rules' answers about them.

use teban_proto::game::v1::{RecordInfo, Setup};
use teban_proto::gateway::v1::{
    CheckActionResponse, GetRecordResponse, ListLegalActionsResponse, ListMatchesResponse, Match,
    ViewLineResponse,
};
use teban_proto::history::v1 as history;
use teban_proto::log::v1::{MatchStatus, RatingChange, RatingStatus};
use teban_proto::rules::v1::{Point, ViewResponse, WriteRecordRequest};
use teban_referee::{Caller, Inheritance, Moment, Seat, Time};

use super::{Stored, WholeLine};

/// A match at one version, with its clocks run on to a moment.
pub struct Snapshot<'a> {
    pub state: &'a teban_referee::Match,
    pub record: Option<RecordInfo>,
    /// The rules' view of the position, for the viewer's seat.
    pub view: ViewResponse,
    /// The match's status now, if the viewer named no seat and so wants all that they may see.
    pub status_now: Option<MatchStatus>,
    pub moment: Moment<'a>,
    /// Present while a private match has seats to fill.
    pub invitation_code: Option<String>,
    pub rating_changes: Vec<RatingChange>,
}

/// The judgement of an action that is not stored.
pub struct Preview<'a>(pub &'a teban_referee::Match, pub CheckActionResponse);

/// A page of a list of matches, and the time at which it is sent.
pub struct Listing(pub history::ListMatchesResponse, pub Time);

impl Stored for Snapshot<'_> {
    type Shown = Match;

    fn shown_to(self, viewer: &Caller) -> Match {
        let Self { state, record, mut view, status_now, moment, invitation_code, .. } = self;
        let is_uncovered = |status| viewer.sees_secrets || state.is_revealed(status);
        if let (Some(position), Some(standing)) = (&mut view.position, &view.standing)
            && state.traits().secrets
            && !standing.position.is_empty()
            && status_now.is_some_and(is_uncovered)
        {
            position.text.clone_from(&standing.position);
        }
        let (clocks, due_time) = state.clocks_at(moment);
        let created = state.created().clone();
        let setup = created.setup.unwrap_or_default();
        let running_scores = || view.standing.unwrap_or_default().scores;
        Match {
            match_id: state.id().to_string(),
            version: state.version().0,
            game: state.game().to_owned(),
            variant: setup.variant,
            seats: state.seats().to_vec(),
            status: state.status().into(),
            origin: created.origin,
            create_time: Some(state.create_time().into()),
            outcome: state.ending().and_then(|ending| ending.outcome.clone()),
            scores: state.ending().map_or_else(running_scores, |ending| ending.scores.clone()),
            record,
            options: setup.options,
            start_position: setup.start_position,
            position: view.position,
            seats_to_move: numbers(state.to_move()),
            visibility: created.visibility,
            time_control: created.time_control,
            allow_draws: created.allow_draws,
            clocks,
            due_time: due_time.map(Time::into),
            server_time: due_time.map(|_| moment.time.max(state.time()).into()),
            offer: state.offer().cloned(),
            withdrawn_seats: numbers(state.withdrawn()),
            invitation_code: invitation_code.filter(|_| state.admits(viewer)).unwrap_or_default(),
            takeover: created.takeover,
            traits: created.traits,
            fork: created.fork,
            rematch_of: created.rematch_of,
            rated: state.rating_status() == RatingStatus::Rated,
            rating_status: state.rating_status().into(),
            rating_changes: self.rating_changes,
            creator: state.creator().to_owned(),
            by_host: created.by_host,
            allow_assistance: created.allow_assistance,
            allow_takebacks: created.allow_takebacks != Some(false),
            allow_abort: state.allows_abort(),
            labels: created.labels,
            unconfirmed_seats: numbers(state.unconfirmed_seats()),
            can_study: state.require_assistance(viewer).is_ok() && is_uncovered(state.status()),
        }
    }
}

impl Stored for Listing {
    type Shown = ListMatchesResponse;

    fn shown_to(self, _: &Caller) -> Self::Shown {
        let Self(history::ListMatchesResponse { matches, next_page_token }, now) = self;
        let matches = matches.into_iter().map(|summary| listed(summary, now)).collect();
        ListMatchesResponse { matches, next_page_token }
    }
}

impl Stored for Preview<'_> {
    type Shown = CheckActionResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self(state, mut response) = self;
        // They could show the other seats' sealed bids, or the next card.
        response.effects.take_if(|_| state.traits().secrets && !viewer.sees_secrets);
        response
    }
}

/// The rules are asked only about a seat whose knowledge the viewer may have.
impl Stored for ListLegalActionsResponse {
    type Shown = Self;

    fn shown_to(self, _: &Caller) -> Self {
        self
    }
}

/// For a simulation or a bot.
impl WholeLine for Point {}

impl WholeLine for WriteRecordRequest {}

impl WholeLine for GetRecordResponse {}

impl WholeLine for ViewLineResponse {}

/// For a fork or a rematch.
impl WholeLine for (Setup, Inheritance) {
    fn is_only_a_setup(&self) -> bool {
        self.1.is_plain_rematch()
    }
}

fn listed(summary: history::MatchSummary, now: Time) -> Match {
    let rated = summary.rating_status() == RatingStatus::Rated;
    let ending = summary.ending.unwrap_or_default();
    Match {
        match_id: summary.match_id,
        version: summary.version,
        game: summary.game,
        variant: summary.variant,
        seats: summary.seats,
        status: summary.status,
        origin: summary.origin,
        visibility: summary.visibility,
        create_time: summary.create_time,
        outcome: ending.outcome,
        scores: ending.scores,
        record: summary.record,
        time_control: summary.time_control,
        allow_draws: summary.allow_draws,
        fork: summary.fork,
        rematch_of: summary.rematch_of,
        seats_to_move: summary.seats_to_move,
        due_time: summary.due_time,
        server_time: summary.due_time.map(|_| now.into()),
        rated,
        rating_status: summary.rating_status,
        rating_changes: summary.rating_changes,
        creator: summary.creator,
        by_host: summary.by_host,
        allow_assistance: summary.allow_assistance,
        allow_takebacks: summary.allow_takebacks != Some(false),
        allow_abort: !summary.by_host || summary.allow_abort,
        labels: summary.labels,
        unconfirmed_seats: ending.unconfirmed_seats,
        ..Default::default()
    }
}

fn numbers(seats: &[Seat]) -> Vec<i32> {
    seats.iter().map(|seat| seat.0).collect()
}
