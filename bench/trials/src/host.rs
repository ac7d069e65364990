//! Erasures and expiries, each run to its end.

use std::time::Duration;

use teban_client::{Client, Error};
use teban_proto::gateway::v1::expire_matches_request::Cutoff;
use teban_proto::gateway::v1::{ErasePlayerRequest, ExpireMatchesRequest};

/// The pseudonym is kept in `request`, so that a call that failed can be repeated.
pub async fn erase(host: &Client, request: &mut ErasePlayerRequest) -> Result<(), Error> {
    loop {
        let progress = host.erase_player(request.clone()).await?;
        request.pseudonym = progress.pseudonym;
        if progress.done {
            return Ok(());
        }
    }
}

/// Gives the number of events removed.
pub async fn expire(
    host: &Client,
    age: Duration,
    mut request: ExpireMatchesRequest,
) -> Result<i64, Error> {
    request.cutoff = age.try_into().ok().map(Cutoff::Age);
    let mut events = 0;
    loop {
        let page = host.expire_matches(request.clone()).await?;
        (events, request.page_token) = (events + page.events, page.next_page_token);
        if request.page_token.is_empty() {
            return Ok(events);
        }
    }
}
