//! The gRPC handlers.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use teban_proto::history::v1::history_service_server::HistoryService;
use teban_proto::history::v1::*;
use teban_runtime::{Replies, Reply, Shutdown, Tunnels};
use tonic::{Request, Response, Streaming};

use crate::append::Writer;
use crate::database::Database;
use crate::expire::Expiry;
use crate::live::{self, Feed, MatchesWatch, PlayerWatch, Tail, Watch};
use crate::poll::{Poll, Polls};
use crate::ratings::{self, Ratings};
use crate::read::list::{ListQuery, count_open};
use crate::read::one_match::MatchQuery;
use crate::read::{match_id, missed, removed, short, watch};
use crate::urls::Connectors;
use crate::{bans, creators, erase, names, seeks, standbys};

/// Reads of one match are on the move path, so lists, feeds and watches have other connections.
const MATCH_CONNECTIONS: usize = 6;
const SCAN_CONNECTIONS: usize = 4;
const WATCH_CONNECTIONS: usize = 2;
const LOBBY_CONNECTIONS: usize = 2;
const MAINTENANCE_CONNECTIONS: usize = 2;

pub struct History {
    writer: Writer,
    matches: Database,
    scans: Arc<Database>,
    watches: Arc<Database>,
    /// For seeks and bans, which gateways poll for and no list may hold up.
    lobby: Database,
    /// For erasures, expiries and the export of a player.
    maintenance: Arc<Database>,
    expiry: Expiry,
    polls: Arc<Polls>,
    ratings: Arc<Ratings>,
    tail: Arc<Tail>,
    tunnels: Tunnels,
    shutdown: Shutdown,
}

impl History {
    pub fn new(connectors: Connectors, tunnels: Tunnels, shutdown: Shutdown) -> Self {
        let Connectors { queries, direct } = connectors;
        let matches = Database::new(queries.clone(), MATCH_CONNECTIONS);
        let scans = Arc::new(Database::new(queries.clone(), SCAN_CONNECTIONS));
        let ratings = Arc::new(Ratings::new(scans.clone()));
        let (database, followed, stop) = (scans.clone(), ratings.clone(), shutdown.clone());
        tokio::spawn(async move {
            tokio::select! {
                () = standbys::monitor(&database) => {}
                () = followed.follow() => {}
                () = stop.begun() => {}
            }
        });
        let maintenance = Arc::new(scans.sharing_idle(MAINTENANCE_CONNECTIONS));
        let tail = Tail::new(queries.clone(), direct.clone());
        Self {
            expiry: Expiry::new(maintenance.clone(), direct),
            maintenance,
            writer: Writer::spawn(queries.clone(), tail.clone()),
            scans,
            watches: Arc::new(matches.sharing_idle(WATCH_CONNECTIONS)),
            lobby: matches.sharing_idle(LOBBY_CONNECTIONS),
            matches,
            ratings,
            polls: Arc::new(Polls::new(queries)),
            tail,
            tunnels,
            shutdown,
        }
    }
}

#[tonic::async_trait]
impl HistoryService for History {
    type WatchMatchStream = Replies<WatchMatchResponse>;
    type WatchMatchesStream = Replies<WatchMatchesResponse>;
    type WatchPlayerStream = Replies<WatchPlayerResponse>;
    type ReadFeedStream = Replies<ReadFeedResponse>;
    type AttendStream = Replies<AttendResponse>;
    type TunnelStream = Replies<TunnelResponse>;

    async fn append(&self, request: Request<AppendRequest>) -> Reply<AppendResponse> {
        let results = self.writer.append(request.into_inner()).await?;
        Ok(Response::new(AppendResponse { results }))
    }

    async fn read_match(&self, request: Request<ReadMatchRequest>) -> Reply<ReadMatchResponse> {
        let query = MatchQuery::try_from(request.into_inner())?;
        Ok(Response::new(query.run(&self.matches).await?.into()))
    }

    async fn read_missed(&self, request: Request<ReadMissedRequest>) -> Reply<ReadMissedResponse> {
        let results = missed::read(&self.matches, request.into_inner().matches).await?;
        Ok(Response::new(ReadMissedResponse { results }))
    }

    async fn read_short_matches(
        &self,
        request: Request<ReadShortMatchesRequest>,
    ) -> Reply<ReadShortMatchesResponse> {
        let matches = short::read(&self.matches, &request.get_ref().match_ids).await?;
        Ok(Response::new(ReadShortMatchesResponse { matches }))
    }

    async fn list_matches(
        &self,
        request: Request<ListMatchesRequest>,
    ) -> Reply<ListMatchesResponse> {
        let query = ListQuery::try_from(request.into_inner())?;
        Ok(Response::new(query.run(&self.scans).await?))
    }

    async fn get_creator(&self, request: Request<GetCreatorRequest>) -> Reply<GetCreatorResponse> {
        Ok(Response::new(creators::get(&self.matches, request.into_inner()).await?))
    }

    async fn count_open_matches(
        &self,
        request: Request<CountOpenMatchesRequest>,
    ) -> Reply<CountOpenMatchesResponse> {
        let count = count_open(&self.matches, request.into_inner().player_id).await?;
        Ok(Response::new(CountOpenMatchesResponse { count }))
    }

    async fn poll(&self, request: Request<PollRequest>) -> Reply<PollResponse> {
        Ok(Response::new(self.polls.answer(Poll::try_from(request.into_inner())?).await?))
    }

    async fn attend(&self, request: Request<AttendRequest>) -> Reply<Self::AttendStream> {
        let heartbeats =
            self.polls.clone().attend(request.get_ref().gateway_id, self.shutdown.clone());
        Ok(Response::new(self.shutdown.interrupt(heartbeats)))
    }

    /// A shutdown ends the streams inside the tunnel, and then closes it like any other connection.
    async fn tunnel(
        &self,
        request: Request<Streaming<TunnelRequest>>,
    ) -> Reply<Self::TunnelStream> {
        let outgoing = self.tunnels.accept(request.into_inner().map_ok(|message| message.data));
        Ok(Response::new(outgoing.map(|data| Ok(TunnelResponse { data })).boxed()))
    }

    async fn read_watch(&self, request: Request<ReadWatchRequest>) -> Reply<ReadWatchResponse> {
        let request = request.into_inner().watch.unwrap_or_default();
        Ok(Response::new(watch::page(&self.watches, &request).await?))
    }

    async fn watch_matches(
        &self,
        request: Request<Streaming<WatchMatchesRequest>>,
    ) -> Reply<Self::WatchMatchesStream> {
        let watch = MatchesWatch::new(&self.tail, request.into_inner()).await?;
        Ok(Response::new(self.shutdown.interrupt(live::open(watch).await?)))
    }

    async fn watch_match(
        &self,
        request: Request<WatchMatchRequest>,
    ) -> Reply<Self::WatchMatchStream> {
        let watch = Watch::new(self.watches.clone(), self.tail.clone(), request.into_inner());
        Ok(Response::new(self.shutdown.interrupt(live::open(watch).await?)))
    }

    async fn watch_player(
        &self,
        request: Request<WatchPlayerRequest>,
    ) -> Reply<Self::WatchPlayerStream> {
        let request = request.into_inner();
        let watch = PlayerWatch::new(self.scans.clone(), self.tail.clone(), request).await?;
        Ok(Response::new(self.shutdown.interrupt(live::open(watch).await?)))
    }

    async fn set_name(&self, request: Request<SetNameRequest>) -> Reply<SetNameResponse> {
        let SetNameRequest { player_id, name } = request.into_inner();
        names::set(&self.scans, &player_id, &name).await?;
        Ok(Response::new(SetNameResponse {}))
    }

    async fn get_names(&self, request: Request<GetNamesRequest>) -> Reply<GetNamesResponse> {
        let names = names::get(&self.scans, &request.into_inner().player_ids).await?;
        Ok(Response::new(GetNamesResponse { names }))
    }

    async fn get_leaderboard(
        &self,
        request: Request<GetLeaderboardRequest>,
    ) -> Reply<GetLeaderboardResponse> {
        self.ratings.settle().await;
        Ok(Response::new(ratings::read::leaderboard(&self.scans, request.into_inner()).await?))
    }

    async fn get_ratings(&self, request: Request<GetRatingsRequest>) -> Reply<GetRatingsResponse> {
        self.ratings.settle().await;
        let ratings = ratings::read::of_player(&self.scans, request.into_inner().player_id).await?;
        Ok(Response::new(GetRatingsResponse { ratings }))
    }

    async fn get_rating_changes(
        &self,
        request: Request<GetRatingChangesRequest>,
    ) -> Reply<GetRatingChangesResponse> {
        let ids = [match_id(&request.get_ref().match_id)?];
        let mut changes = ratings::read::changes(&self.matches, &ids).await?;
        if changes.is_empty() {
            self.ratings.settle().await;
            changes = ratings::read::changes(&self.matches, &ids).await?;
        }
        let changes = changes.into_values().flatten().collect();
        Ok(Response::new(GetRatingChangesResponse { changes }))
    }

    async fn set_ban(&self, request: Request<SetBanRequest>) -> Reply<SetBanResponse> {
        let SetBanRequest { player_id, banned } = request.into_inner();
        bans::set(&self.lobby, &player_id, banned).await?;
        Ok(Response::new(SetBanResponse {}))
    }

    async fn get_bans(&self, request: Request<GetBansRequest>) -> Reply<GetBansResponse> {
        Ok(Response::new(bans::get(&self.lobby, request.get_ref().digest).await?))
    }

    async fn poll_seeks(&self, request: Request<PollSeeksRequest>) -> Reply<PollSeeksResponse> {
        let results = seeks::poll(&self.lobby, request.into_inner()).await?;
        Ok(Response::new(PollSeeksResponse { results }))
    }

    async fn expire_matches(
        &self,
        request: Request<ExpireMatchesRequest>,
    ) -> Reply<ExpireMatchesResponse> {
        Ok(Response::new(self.expiry.page(request.into_inner()).await?))
    }

    async fn was_member(&self, request: Request<WasMemberRequest>) -> Reply<WasMemberResponse> {
        let request = request.into_inner();
        let id = match_id(&request.match_id)?;
        let was_member = removed::was_member(&self.matches, id, request.player_id).await?;
        Ok(Response::new(WasMemberResponse { was_member }))
    }

    async fn erase_player(
        &self,
        request: Request<ErasePlayerRequest>,
    ) -> Reply<ErasePlayerResponse> {
        Ok(Response::new(erase::advance(&self.maintenance, request.into_inner()).await?))
    }

    async fn find_player(&self, request: Request<FindPlayerRequest>) -> Reply<FindPlayerResponse> {
        Ok(Response::new(
            erase::search::find_player(&self.maintenance, request.into_inner()).await?,
        ))
    }

    async fn read_feed(&self, request: Request<ReadFeedRequest>) -> Reply<Self::ReadFeedStream> {
        let feed = Feed::new(self.scans.clone(), self.tail.clone(), request.into_inner()).await?;
        Ok(Response::new(self.shutdown.interrupt(live::open(feed).await?)))
    }
}
