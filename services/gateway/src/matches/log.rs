//! Lists and streams, which come from history as they are, and are only projected.

use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};
use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Caller, MatchId, Version};
use tokio::sync::SetOnce;

use super::{Hub, Store, watch};
use crate::error::{Error, Result};
use crate::projection::{Clearance, Listing, PlayerPage, Visible, WatchPage, project};
use crate::timing::Timing;
use crate::upstream::{Games, History};

pub struct Log {
    pub(super) history: Arc<History>,
    pub(super) games: Arc<Games>,
    pub(super) store: Arc<Store>,
    pub(super) hub: Arc<Hub>,
    pub(super) timing: Arc<Timing>,
}

impl Log {
    pub async fn list(
        &self,
        viewer: &Caller,
        request: ListMatchesRequest,
    ) -> Result<Visible<ListMatchesResponse>> {
        let game = self.games.canonical_game_id(request.game).await;
        let page = self.history.list(history::ListMatchesRequest {
            variant: self.games.canonical_variant_id(&game, request.variant).await,
            game,
            labels: request.labels,
            creator: request.creator,
            mover: if request.my_turn { viewer.player.to_string() } else { String::new() },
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
        let (store, timing, clearance) = (self.store.clone(), self.timing.clone(), SetOnce::new());
        let watcher = Arc::new(Watcher { viewer, id, member_at, store, timing, clearance });
        let pages = watch::open(self.hub.clone(), id, after_version, cursor).await?;
        Ok(pages.and_then(move |page| watcher.clone().show(page)).try_flatten())
    }

    pub async fn watch_player(
        &self,
        viewer: Caller,
        player_id: String,
        cursor: String,
    ) -> Result<impl Stream<Item = Result<Visible<WatchPlayerResponse>>> + use<>> {
        let request = history::WatchPlayerRequest { player_id: player_id.clone(), cursor };
        let (pages, timing) = (self.history.watch_player(request).await?, self.timing.clone());
        Ok(pages
            .map_ok(move |page| project(&viewer, PlayerPage(page, &player_id, timing.clock.now()))))
    }

    pub async fn feed(
        &self,
        viewer: Caller,
        request: ReadFeedRequest,
    ) -> Result<impl Stream<Item = Result<Visible<ReadFeedResponse>>> + use<>> {
        let request = history::ReadFeedRequest {
            game: self.games.canonical_game_id(request.game).await,
            cursor: request.cursor,
            follow: request.follow,
            partition: request.partition,
            partition_count: request.partition_count,
            kinds: request.kinds,
            max_format: request.max_format,
            from_now: request.from_now,
            notices_only: request.notices_only,
        };
        Ok(self.history.feed(request).await?.map_ok(move |page| project(&viewer, page)))
    }
}

/// One viewer's watch of one match.
struct Watcher {
    viewer: Caller,
    id: MatchId,
    member_at: Option<Version>,
    store: Arc<Store>,
    timing: Arc<Timing>,
    /// It is set once the seats can no longer change hands.
    clearance: SetOnce<Clearance>,
}

impl Watcher {
    async fn show(
        self: Arc<Self>,
        mut page: history::WatchMatchResponse,
    ) -> Result<impl Stream<Item = Result<Visible<WatchMatchResponse>>> + use<>> {
        let last =
            page.events.iter().position(|event| shuts_out(event, &self.viewer, self.member_at));
        if let Some(last) = last {
            page.events.truncate(last + 1);
            page.cursor.clear();
        }
        let clearance = match self.clearance.get() {
            Some(known) => known.clone(),
            None if Clearance::matters_for(&page.events) => Box::pin(self.read_clearance()).await?,
            None => Clearance::default(),
        };
        let page = project(&self.viewer, WatchPage(page, &clearance, self.timing.clock.now()));
        Ok(stream::iter([Ok(page)].into_iter().chain(last.map(|_| Err(Error::Hidden(self.id))))))
    }

    /// The match is read after the events. Before them, the viewer may have held a seat and left it.
    async fn read_clearance(&self) -> Result<Clearance> {
        let loaded = self.store.newest(self.id).await?;
        let clearance = Clearance::with_reveal(&loaded.state, &self.viewer);
        if loaded.state.is_under_way() {
            _ = self.clearance.set(clearance.clone());
        }
        Ok(clearance)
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
