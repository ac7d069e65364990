use futures_util::TryStreamExt;
use teban_proto::gateway::v1::feed_service_server::FeedService;
use teban_proto::gateway::v1::{
    ReadFeedRequest, ReadFeedResponse, VerifyMatchesRequest, VerifyMatchesResponse,
};
use teban_proto::history::v1 as history;
use teban_runtime::{Replies, Reply};
use tonic::{Request, Response};

use super::Api;
use crate::auth::Identity;
use crate::errors::invalid;
use crate::input;

const MOST_VERIFIED: usize = 100;

#[tonic::async_trait]
impl FeedService for Api {
    type ReadFeedStream = Replies<ReadFeedResponse>;

    async fn read_feed(&self, request: Request<ReadFeedRequest>) -> Reply<Self::ReadFeedStream> {
        let (identity, request) = Identity::of(request)?;
        identity.require_feed()?;
        let ReadFeedRequest { cursor, follow, game, partition, partition_count, kinds } = request;
        let game = self.matches.games.spelling(game).await;
        let request =
            history::ReadFeedRequest { cursor, follow, game, partition, partition_count, kinds };
        let pages = self.history.feed(request).await?;
        let pages = pages.map_ok(|page| ReadFeedResponse {
            events: page.events,
            cursor: page.cursor,
            backlog: page.backlog,
            missing: page.missing,
        });
        self.stream(identity.expiry, pages)
    }

    async fn verify_matches(
        &self,
        request: Request<VerifyMatchesRequest>,
    ) -> Reply<VerifyMatchesResponse> {
        let (identity, request) = Identity::of(request)?;
        identity.require_feed()?;
        if request.match_ids.len() > MOST_VERIFIED {
            return Err(invalid(
                "TOO_MANY_MATCHES",
                format!("one call verifies at most {MOST_VERIFIED} matches"),
            ));
        }
        let ids =
            request.match_ids.iter().map(|id| input::match_id(id)).collect::<Result<_, _>>()?;
        Ok(Response::new(VerifyMatchesResponse { matches: self.matches.verify(ids).await? }))
    }
}
