//! The calls of `FeedService`.

use futures_util::StreamExt;
use teban_proto::gateway::v1::*;
use teban_referee::Caller;

use super::{Answer, Answers, Api};
use crate::error::{Error, Result};
use crate::input;

const MAX_VERIFIED: usize = 100;

impl Api {
    pub async fn read_feed(
        &self,
        caller: Caller,
        request: ReadFeedRequest,
    ) -> Answers<ReadFeedResponse> {
        require_feed_scope(&caller)?;
        Ok(self.matches.log.feed(caller, request).await?.boxed())
    }

    pub async fn verify_matches(
        &self,
        caller: &Caller,
        request: VerifyMatchesRequest,
    ) -> Answer<VerifyMatchesResponse> {
        require_feed_scope(caller)?;
        if request.match_ids.len() > MAX_VERIFIED {
            let message = format!("one call verifies at most {MAX_VERIFIED} matches");
            return Err(Error::Invalid("TOO_MANY_MATCHES", message));
        }
        let ids = request.match_ids.iter().map(|id| input::match_id(id)).collect::<Result<_>>()?;
        Ok(VerifyMatchesResponse { matches: self.matches.auditor.verify(ids).await? }.into())
    }
}

fn require_feed_scope(caller: &Caller) -> Result<()> {
    if caller.sees_all { Ok(()) } else { Err(Error::FeedScopeRequired) }
}
