//! Lists and streams, which come from history as they are, and are only projected.

use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};
use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Caller, MatchId, Version};

use super::Store;
use crate::error::{Error, Result};
use crate::projection::{Listing, PlayerPage, Visible, WatchPage, project};
use crate::timing::Timing;
use crate::upstream::{Games, History};

pub struct Log {
    pub(super) history: Arc<History>,
    pub(super) games: Arc<Games>,
    pub(super) store: Arc<Store>,
    pub(super) timing: Arc<Timing>,
}

impl Log {
    pub async fn list(
        &self,
        viewer: &Caller,
        request: ListMatchesRequest,
    ) -> Result<Visible<ListMatchesResponse>> {
        let page = self.history.list(history::ListMatchesRequest {
            game: self.games.canonical_game_id(request.game).await,
            player_id: request.player_id,
            status: request.status,
            player_name: request.player_name,
            from_date: request.from_date,
            to_date: request.to_date,
            page_size: request.page_size,
            page_token: request.page_token,
            viewer: if viewer.sees_all { String::new() } else { viewer.player.to_string() },
        });
        Ok(project(viewer, Listing(page.await?, self.timing.clock.now())))
    }

    /// A member of a private match who gives up their last seat sees that, and then no more.
    pub async fn watch(
        &self,
        viewer: Caller,
        id: MatchId,
        after_version: i32,
        cursor: String,
    ) -> Result<impl Stream<Item = Result<Visible<WatchMatchResponse>>> + use<>> {
        let member_at = self.store.membership(&viewer, id).await?;
        let request =
            history::WatchMatchRequest { match_id: id.to_string(), after_version, cursor };
        let timing = self.timing.clone();
        let pages = self.history.watch(request).await?.map_ok(move |mut page| {
            let last = page.events.iter().position(|event| shuts_out(event, &viewer, member_at));
            if let Some(last) = last {
                page.events.truncate(last + 1);
                page.cursor.clear();
            }
            let page = project(&viewer, WatchPage(page, timing.clock.now()));
            stream::iter([Ok(page)].into_iter().chain(last.map(|_| Err(Error::Hidden(id)))))
        });
        Ok(pages.try_flatten())
    }

    pub async fn watch_player(
        &self,
        viewer: Caller,
        player_id: String,
        cursor: String,
    ) -> Result<impl Stream<Item = Result<Visible<WatchPlayerResponse>>> + use<>> {
        let pages =
            self.history.watch_player(history::WatchPlayerRequest { player_id, cursor }).await?;
        let timing = self.timing.clone();
        Ok(pages.map_ok(move |page| project(&viewer, PlayerPage(page, timing.clock.now()))))
    }

    pub async fn feed(
        &self,
        viewer: Caller,
        request: ReadFeedRequest,
    ) -> Result<impl Stream<Item = Result<Visible<ReadFeedResponse>>> + use<>> {
        let ReadFeedRequest { cursor, follow, game, partition, partition_count, kinds } = request;
        let game = self.games.canonical_game_id(game).await;
        let request =
            history::ReadFeedRequest { cursor, follow, game, partition, partition_count, kinds };
        Ok(self.history.feed(request).await?.map_ok(move |page| project(&viewer, page)))
    }
}

fn shuts_out(event: &Event, viewer: &Caller, member_at: Option<Version>) -> bool {
    match (&event.kind, member_at) {
        (Some(Kind::SeatLeft(left)), Some(version)) if event.version > version.0 => {
            left.seats.iter().all(|seat| seat.player_id != viewer.player.as_str())
        }
        _ => false,
    }
}
