//! The gRPC handlers.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use teban_proto::history::v1::history_service_server::HistoryService;
use teban_proto::history::v1::{
    AppendRequest, AppendResponse, AttendRequest, AttendResponse, CountOpenMatchesRequest,
    CountOpenMatchesResponse, GetNamesRequest, GetNamesResponse, ListMatchesRequest,
    ListMatchesResponse, PollRequest, PollResponse, ReadFeedRequest, ReadFeedResponse,
    ReadMatchRequest, ReadMatchResponse, ReadMissedRequest, ReadMissedResponse, SetNameRequest,
    SetNameResponse, TunnelRequest, TunnelResponse, WatchMatchRequest, WatchMatchResponse,
    WatchPlayerRequest, WatchPlayerResponse,
};
use teban_runtime::{Replies, Reply, Shutdown, Tunnels};
use tonic::{Request, Response, Streaming};

use crate::append::Writer;
use crate::database::Database;
use crate::live::{self, Feed, PlayerWatch, Tail, Watch};
use crate::names;
use crate::poll::{Poll, Polls};
use crate::read::list::{ListQuery, count_open};
use crate::read::missed;
use crate::read::one_match::MatchQuery;
use crate::standbys;
use crate::urls::Connectors;

/// Reads of one match are on the move path, so lists, feeds and watches have other connections.
const MATCH_CONNECTIONS: usize = 6;
const SCAN_CONNECTIONS: usize = 4;
const WATCH_CONNECTIONS: usize = 2;

pub struct History {
    writer: Writer,
    matches: Database,
    scans: Arc<Database>,
    watches: Arc<Database>,
    polls: Arc<Polls>,
    tail: Arc<Tail>,
    tunnels: Tunnels,
    shutdown: Shutdown,
}

impl History {
    pub fn new(connectors: Connectors, tunnels: Tunnels, shutdown: Shutdown) -> Self {
        let Connectors { queries, direct } = connectors;
        let matches = Database::new(queries.clone(), MATCH_CONNECTIONS);
        let scans = Arc::new(Database::new(queries.clone(), SCAN_CONNECTIONS));
        let (database, stop) = (scans.clone(), shutdown.clone());
        tokio::spawn(async move {
            tokio::select! {
                () = standbys::monitor(&database) => {}
                () = stop.begun() => {}
            }
        });
        Self {
            writer: Writer::spawn(queries.clone()),
            scans,
            watches: Arc::new(matches.sharing_idle(WATCH_CONNECTIONS)),
            matches,
            polls: Arc::new(Polls::new(queries.clone())),
            tail: Tail::new(queries, direct),
            tunnels,
            shutdown,
        }
    }
}

#[tonic::async_trait]
impl HistoryService for History {
    type WatchMatchStream = Replies<WatchMatchResponse>;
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

    async fn list_matches(
        &self,
        request: Request<ListMatchesRequest>,
    ) -> Reply<ListMatchesResponse> {
        let query = ListQuery::try_from(request.into_inner())?;
        Ok(Response::new(query.run(&self.scans).await?))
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

    async fn watch_match(
        &self,
        request: Request<WatchMatchRequest>,
    ) -> Reply<Self::WatchMatchStream> {
        let watch = Watch::new(self.watches.clone(), self.tail.clone(), request.into_inner())?;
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

    async fn read_feed(&self, request: Request<ReadFeedRequest>) -> Reply<Self::ReadFeedStream> {
        let feed = Feed::new(self.scans.clone(), self.tail.clone(), request.into_inner()).await?;
        Ok(Response::new(self.shutdown.interrupt(live::open(feed).await?)))
    }
}
