//! A match as it is really played: it has clocks, and each player watches it on their own gateway.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, try_join};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt, TryStreamExt};
use prost::Message;
use teban_proto::gateway::v1::WatchMatchRequest;
use teban_proto::log::v1::TimeControl;
use tokio::time::timeout;

use crate::connection::{Messages, TIMEOUT};
use crate::{Answer, Call, Caller, Connection, Result};

const WATCH: &str = "/teban.gateway.v1.MatchService/WatchMatch";

pub fn time_control() -> TimeControl {
    let [main, increment] = [600, 5].map(|seconds| Duration::from_secs(seconds).try_into().ok());
    TimeControl { main, increment, ..TimeControl::default() }
}

/// A `WatchMatchResponse`, with no more than the generator needs, so that it decodes little.
#[derive(Message)]
struct Page {
    #[prost(message, repeated, tag = "1")]
    events: Vec<Numbered>,
}

#[derive(Message)]
struct Numbered {
    #[prost(int32, tag = "2")]
    version: i32,
}

struct Player {
    caller: Caller,
    gateway: usize,
    watch: Messages,
    /// The version of the last event that the watch has given.
    seen: i32,
}

pub struct LiveMatch {
    players: [Player; 2],
    gateways: Arc<[Connection]>,
    /// Each has the version that its move makes. An opponent does not wait for the mover's answer.
    answers: FuturesUnordered<BoxFuture<'static, Result<(i32, Answer)>>>,
}

impl LiveMatch {
    /// Opens both players' watches of a new match.
    pub async fn watch(
        id: &str,
        callers: [&Caller; 2],
        gateways: &Arc<[Connection]>,
    ) -> Result<Self> {
        let request = WatchMatchRequest { match_id: id.to_owned(), ..Default::default() };
        let call = Call::new(WATCH, &request);
        // The first two gateways are not the only ones used, if there are more.
        let first = id.bytes().map(usize::from).sum::<usize>();
        let open = async |seat: usize| -> Result<Player> {
            let (caller, gateway) = (callers[seat].clone(), (first + seat) % gateways.len());
            let watch = gateways[gateway].stream(&caller, &call).await?;
            Ok(Player { caller, gateway, watch, seen: 0 })
        };
        let players = try_join(open(0), open(1)).await?.into();
        Ok(Self { players, gateways: gateways.clone(), answers: FuturesUnordered::new() })
    }

    /// Sends the move that makes `version`, and waits until the opponent sees it. It gives false if
    /// the move was refused for overload.
    pub async fn play(&mut self, seat: usize, call: &Call, version: i32) -> Result<bool> {
        let Player { caller, gateway, .. } = &self.players[seat];
        let (caller, gateway) = (caller.clone(), *gateway);
        let (gateways, call) = (self.gateways.clone(), call.clone());
        let answer = async move { Ok((version, gateways[gateway].call(&caller, &call).await?)) };
        self.answers.push(answer.boxed());
        let opponent = &mut self.players[1 - seat];
        let seen = async {
            while opponent.seen < version {
                tokio::select! {
                    biased;
                    Some(answer) = self.answers.next() => match answer? {
                        (_, Answer::Done(_)) => {}
                        (refused, Answer::Refused) if refused == version => return Ok(false),
                        (_, Answer::Refused) => return Err(REFUSED_BUT_SEEN.into()),
                    },
                    read = opponent.read() => read?,
                }
            }
            Ok(true)
        };
        let late = |_| format!("a move did not reach the opponent in {} s", TIMEOUT.as_secs());
        timeout(TIMEOUT, seen).await.map_err(late)?
    }

    /// Waits for the answers to the moves that have been seen.
    pub async fn settle(&mut self) -> Result {
        while let Some((_, answer)) = self.answers.try_next().await? {
            if let Answer::Refused = answer {
                return Err(REFUSED_BUT_SEEN.into());
            }
        }
        Ok(())
    }
}

const REFUSED_BUT_SEEN: &str = "a move was refused, although the opponent has seen it";

impl Player {
    async fn read(&mut self) -> Result {
        let message = self.watch.next().await.map_err(|error| format!("a watch ended: {error}"))?;
        for Numbered { version } in Page::decode(message)?.events {
            self.seen += 1;
            if version != self.seen {
                return Err(format!("a watch gave version {version}, not {}", self.seen).into());
            }
        }
        Ok(())
    }
}
