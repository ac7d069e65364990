//! The history service.

use futures_util::{Stream, TryStreamExt};
use prost::Message;
use teban_proto::history::v1::history_service_client::HistoryServiceClient;
use teban_proto::history::v1::*;
use teban_proto::log::v1::{PlayerRating, RatingChange};
use teban_referee::{MatchId, PlayerId};
use teban_runtime::{BatchLimits, Batcher, INTERNAL_MESSAGE_BYTES, Upstream, relay};
use tonic::Status;

use super::{BATCH, answer};
use crate::error::{Error, Result};

const SERVICE: &str = "history";
const MAX_COMMIT_BYTES: usize = 96 << 20;
const MAX_BATCHED_EVENTS: usize = 100;
/// The most that history gives in one call.
pub const MAX_SHORT_MATCHES: usize = 32;
/// So that a batch that waits for the disk does not hold up all the others.
const MAX_READ_BATCHES: usize = 4;

type Client = HistoryServiceClient<Upstream>;

/// What the log did with an append.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Appended {
    /// It holds the mark of the match's new last event.
    Stored(Mark),
    /// The same request has been stored before.
    Duplicate,
    /// Another request has been stored with this request id.
    IdReused,
    /// The match has moved on since the append was judged.
    Conflict,
    /// The match was created before, and has been removed.
    Removed,
}

pub struct History {
    client: Client,
    /// For the gateway's own two streams. The end of `Attend` must tell history that it has gone.
    own_streams: Client,
    /// For its callers' streams, which go through tunnels.
    streams: Client,
    /// `None` is a probe.
    appends: Batcher<Option<Append>, AppendResult>,
    missed: Batcher<KnownMatch, Missed>,
    short_matches: Batcher<MatchId, ShortMatch>,
}

impl History {
    pub fn new(upstream: Upstream) -> Self {
        let tunnelled = upstream.tunnelled(history_service_server::SERVICE_NAME);
        let [own_streams, streams, client] = [upstream.for_streams(), tunnelled, upstream]
            .map(|channel| Client::new(channel).max_decoding_message_size(INTERNAL_MESSAGE_BYTES));
        let (writer, reader) = (client.clone(), client.clone());
        let appends = Batcher::spawn("append", BATCH, move |all| append_batch(writer.clone(), all));
        let missed = Batcher::spawn("missed", BATCH, move |all| read_missed(reader.clone(), all));
        let (reader, limits) = (client.clone(), BatchLimits { items: MAX_SHORT_MATCHES, ..BATCH });
        let short_matches = Batcher::overlapping("read", limits, MAX_READ_BATCHES, move |ids| {
            read_short_matches(reader.clone(), ids)
        });
        Self { client, own_streams, streams, appends, missed, short_matches }
    }

    /// Appends in a batch with other matches' events.
    pub async fn append(&self, append: Append) -> Result<Appended> {
        let bytes = append.encoded_len();
        if bytes > BATCH.bytes || append.events.len() > MAX_BATCHED_EVENTS {
            require_commit_size(bytes)?;
            // A long fork goes alone, so that its failure and its wait are its own.
            return Ok(Box::pin(self.append_together(vec![append], unstorable))
                .await?
                .pop()
                .unwrap_or(Appended::Conflict));
        }
        appended(self.appends.call(Some(append), bytes).await?).map_err(unstorable)
    }

    /// Succeeds if an append could have been committed.
    pub async fn probe(&self) -> Result<()> {
        Ok(self.appends.call(None, 0).await.map(drop)?)
    }

    /// Appends to different matches. If the log cannot hold one, none is stored, and
    /// `invalid` makes the error. The caller must check [`require_commit_size`].
    pub async fn append_together(
        &self,
        appends: Vec<Append>,
        invalid: fn(String) -> Error,
    ) -> Result<Vec<Appended>> {
        let results = append(self.client.clone(), appends, true).await?;
        results.into_iter().map(|result| appended(result).map_err(invalid)).collect()
    }

    pub async fn read(&self, request: ReadMatchRequest) -> Result<ReadMatchResponse> {
        answer(SERVICE, self.client.clone().read_match(request).await)
    }

    /// Reads in a batch with other matches. It may give less than has been missed.
    pub async fn missed(&self, known: KnownMatch) -> Result<Missed> {
        let bytes = known.encoded_len();
        Ok(self.missed.call(known, bytes).await?)
    }

    /// Reads a whole match in a batch with others. It is empty unless the match is short and sound.
    pub async fn short_match(&self, id: MatchId) -> Result<ShortMatch> {
        Ok(self.short_matches.call(id, 0).await?)
    }

    /// The same for many matches, apart from the queue that moves wait in.
    pub async fn short_matches(&self, ids: &[MatchId]) -> Result<Vec<ShortMatch>> {
        Ok(read_short_matches(self.client.clone(), ids.to_vec()).await?)
    }

    pub async fn list(&self, request: ListMatchesRequest) -> Result<ListMatchesResponse> {
        answer(SERVICE, self.client.clone().list_matches(request).await)
    }

    /// The key of a player's match ids, and which of some matches they have created before.
    pub async fn creator(&self, player: &PlayerId, ids: &[MatchId]) -> Result<GetCreatorResponse> {
        let match_ids = ids.iter().map(MatchId::to_string).collect();
        let request = GetCreatorRequest { player_id: player.to_string(), match_ids };
        answer(SERVICE, self.client.clone().get_creator(request).await)
    }

    pub async fn expire(&self, request: ExpireMatchesRequest) -> Result<ExpireMatchesResponse> {
        answer(SERVICE, self.client.clone().expire_matches(request).await)
    }

    /// Whether a player could see a private match that has been removed.
    pub async fn was_member(&self, id: MatchId, player: &PlayerId) -> Result<bool> {
        let request = WasMemberRequest { match_id: id.to_string(), player_id: player.to_string() };
        Ok(answer(SERVICE, self.client.clone().was_member(request).await)?.was_member)
    }

    pub async fn erase(&self, request: ErasePlayerRequest) -> Result<ErasePlayerResponse> {
        answer(SERVICE, self.client.clone().erase_player(request).await)
    }

    pub async fn find_player(
        &self,
        player: &PlayerId,
        after_position: i64,
    ) -> Result<FindPlayerResponse> {
        let request = FindPlayerRequest { player_id: player.to_string(), after_position };
        answer(SERVICE, self.client.clone().find_player(request).await)
    }

    /// How many unfinished matches a player has created.
    pub async fn count_open(&self, player: &PlayerId) -> Result<usize> {
        let request = CountOpenMatchesRequest { player_id: player.to_string() };
        let counted = answer(SERVICE, self.client.clone().count_open_matches(request).await)?;
        Ok(counted.count.try_into().unwrap_or_default())
    }

    pub async fn poll(&self, request: PollRequest) -> Result<PollResponse> {
        answer(SERVICE, self.client.clone().poll(request).await)
    }

    pub async fn attend(
        &self,
        gateway_id: u64,
    ) -> Result<impl Stream<Item = Result<AttendResponse>> + use<>> {
        Ok(self
            .own_streams
            .clone()
            .attend(AttendRequest { gateway_id })
            .await?
            .into_inner()
            .err_into())
    }

    /// A display name for each player, empty where there is none.
    pub async fn names(&self, player_ids: Vec<String>) -> Result<Vec<String>> {
        let request = GetNamesRequest { player_ids };
        Ok(answer(SERVICE, self.client.clone().get_names(request).await)?.names)
    }

    pub async fn set_name(&self, player_id: String, name: String) -> Result<()> {
        let request = SetNameRequest { player_id, name };
        answer(SERVICE, self.client.clone().set_name(request).await).map(drop)
    }

    pub async fn leaderboard(
        &self,
        request: GetLeaderboardRequest,
    ) -> Result<GetLeaderboardResponse> {
        answer(SERVICE, self.client.clone().get_leaderboard(request).await)
    }

    pub async fn ratings(&self, player: &PlayerId) -> Result<Vec<PlayerRating>> {
        let request = GetRatingsRequest { player_id: player.to_string() };
        Ok(answer(SERVICE, self.client.clone().get_ratings(request).await)?.ratings)
    }

    pub async fn rating_changes(&self, id: MatchId) -> Result<Vec<RatingChange>> {
        let request = GetRatingChangesRequest { match_id: id.to_string() };
        Ok(answer(SERVICE, self.client.clone().get_rating_changes(request).await)?.changes)
    }

    pub async fn bans(&self, digest: i64) -> Result<GetBansResponse> {
        answer(SERVICE, self.client.clone().get_bans(GetBansRequest { digest }).await)
    }

    pub async fn set_ban(&self, player: &PlayerId, banned: bool) -> Result<()> {
        let request = SetBanRequest { player_id: player.to_string(), banned };
        answer(SERVICE, self.client.clone().set_ban(request).await).map(drop)
    }

    pub async fn poll_seeks(&self, request: PollSeeksRequest) -> Result<Vec<SeekResult>> {
        Ok(answer(SERVICE, self.client.clone().poll_seeks(request).await)?.results)
    }

    pub async fn watch_player(
        &self,
        request: WatchPlayerRequest,
    ) -> Result<impl Stream<Item = Result<WatchPlayerResponse>> + use<>> {
        Ok(answer(SERVICE, self.streams.clone().watch_player(request).await)?.map_err(failed))
    }

    pub async fn read_watch(&self, watch: WatchMatchRequest) -> Result<ReadWatchResponse> {
        answer(
            SERVICE,
            self.streams.clone().read_watch(ReadWatchRequest { watch: Some(watch) }).await,
        )
    }

    pub async fn watch_matches<R>(
        &self,
        requests: R,
    ) -> Result<impl Stream<Item = Result<WatchMatchesResponse>> + use<R>>
    where
        R: Stream<Item = WatchMatchesRequest> + Send + 'static,
    {
        Ok(answer(SERVICE, self.own_streams.clone().watch_matches(requests).await)?.map_err(failed))
    }

    pub async fn feed(
        &self,
        request: ReadFeedRequest,
    ) -> Result<impl Stream<Item = Result<ReadFeedResponse>> + use<>> {
        Ok(answer(SERVICE, self.streams.clone().read_feed(request).await)?.map_err(failed))
    }
}

/// Refuses a commit of so many bytes if it would keep every other writer waiting too long.
pub fn require_commit_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_COMMIT_BYTES {
        return Ok(());
    }
    let message = format!("one import or fork stores at most {} MiB", MAX_COMMIT_BYTES >> 20);
    Err(Error::ImportTooLarge(message))
}

async fn append_batch(
    client: Client,
    batch: Vec<Option<Append>>,
) -> Result<Vec<AppendResult>, Status> {
    let are_real: Vec<_> = batch.iter().map(Option::is_some).collect();
    let mut results =
        append(client, batch.into_iter().flatten().collect(), false).await?.into_iter();
    let result = |is_real| if is_real { results.next() } else { Some(AppendResult::default()) };
    Ok(are_real.into_iter().map_while(result).collect())
}

async fn append(
    mut client: Client,
    appends: Vec<Append>,
    together: bool,
) -> Result<Vec<AppendResult>> {
    Ok(answer(SERVICE, client.append(AppendRequest { appends, together }).await)?.results)
}

async fn read_missed(mut client: Client, matches: Vec<KnownMatch>) -> Result<Vec<Missed>, Status> {
    Ok(answer(SERVICE, client.read_missed(ReadMissedRequest { matches }).await)?.results)
}

async fn read_short_matches(
    mut client: Client,
    ids: Vec<MatchId>,
) -> Result<Vec<ShortMatch>, Status> {
    let request =
        ReadShortMatchesRequest { match_ids: ids.iter().map(MatchId::to_string).collect() };
    Ok(answer(SERVICE, client.read_short_matches(request).await)?.matches)
}

fn appended(result: AppendResult) -> Result<Appended, String> {
    match result.status() {
        AppendStatus::Stored => Ok(result.mark.map_or(Appended::Conflict, Appended::Stored)),
        AppendStatus::Duplicate => Ok(Appended::Duplicate),
        AppendStatus::IdReused => Ok(Appended::IdReused),
        AppendStatus::Conflict => Ok(Appended::Conflict),
        AppendStatus::Removed => Ok(Appended::Removed),
        AppendStatus::Invalid | AppendStatus::Unspecified => Err(result.problem),
    }
}

fn unstorable(problem: String) -> Error {
    Error::Internal(format!("the log cannot hold this event: {problem}"))
}

fn failed(status: Status) -> Error {
    relay(SERVICE, status).into()
}
