//! A match as the public API gives it.

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, Visibility};
use teban_proto::rules::v1::{ViewRequest, ViewResponse};
use teban_referee::{Caller, Moment, Seat, Time};
use tonic::Status;

use super::{Loaded, Matches};
use crate::errors::violated;

impl Matches {
    /// The match as its last event left it.
    pub(super) async fn show(&self, caller: &Caller, loaded: &Loaded) -> Result<Match, Status> {
        let view = self.view(caller, loaded).await?;
        Ok(self.describe(caller, loaded, view, Moment::at(loaded.game.time(), &[])))
    }

    pub(super) async fn view(
        &self,
        caller: &Caller,
        loaded: &Loaded,
    ) -> Result<ViewResponse, Status> {
        let rules = self.games.rules(loaded.game.game()).await?;
        let viewer = loaded.game.seat_of(&caller.player).map(|seat| seat.0);
        let look = |point| rules.view(ViewRequest { point: Some(point), viewer });
        self.ask(loaded, look).await?.map_err(violated)
    }

    /// The clocks are run on to the moment.
    pub(super) fn describe(
        &self,
        caller: &Caller,
        loaded: &Loaded,
        view: ViewResponse,
        moment: Moment,
    ) -> Match {
        let game = &loaded.game;
        let (clocks, due_time) = game.clocks_at(moment);
        let created = game.created().clone();
        let invites = created.visibility() == Visibility::Private
            && game.status() == MatchStatus::Open
            && game.admits(caller);
        let setup = created.setup.unwrap_or_default();
        let running_scores = || view.standing.unwrap_or_default().scores;
        Match {
            match_id: game.id().to_string(),
            version: game.version().0,
            game: game.game().to_owned(),
            variant: setup.variant,
            seats: game.seats().to_vec(),
            status: game.status().into(),
            origin: created.origin,
            create_time: Some(game.create_time().into()),
            outcome: game.ending().and_then(|ending| ending.outcome.clone()),
            scores: game.ending().map_or_else(running_scores, |ending| ending.scores.clone()),
            record: loaded.record.clone(),
            options: setup.options,
            start_position: setup.start_position,
            position: view.position,
            seats_to_move: numbers(game.to_move()),
            visibility: created.visibility,
            time_control: created.time_control,
            allow_draws: created.allow_draws,
            clocks,
            due_time: due_time.map(Time::into),
            server_time: due_time.map(|_| moment.time.max(game.time()).into()),
            offer: game.offer().cloned(),
            withdrawn_seats: numbers(game.withdrawn()),
            invitation_code: if invites { self.invitations.code(game.id()) } else { String::new() },
            takeover: created.takeover,
            fork: created.fork,
            rematch_of: created.rematch_of,
        }
    }
}

fn numbers(seats: &[Seat]) -> Vec<i32> {
    seats.iter().map(|seat| seat.0).collect()
}
