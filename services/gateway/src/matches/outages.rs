//! When each game could not be played, as the last poll told.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use teban_proto::history::v1::PollResponse;
use teban_proto::log::v1::MatchStatus;
use teban_referee::{Match, Time};
use teban_runtime::failure;
use tokio::sync::watch;
use tonic::{Code, Status};

use crate::upstream::Games;

/// An outage is a gap of over 3 s, so none can have ended this soon after a poll of our own.
const FRESH: Duration = Duration::from_secs(2);

/// How long a call waits for the next poll, after a start or an outage.
const PATIENCE: Duration = Duration::from_secs(1);

type Spans = Arc<[Range<Time>]>;

#[derive(Default)]
pub struct Outages(watch::Sender<Known>);

#[derive(Default)]
struct Known {
    digest: i64,
    spans: HashMap<String, Spans>,
    polled: HashMap<String, Time>,
}

impl Outages {
    /// Every outage up to `time`, if the match has a clock running.
    pub async fn bearing_on(
        &self,
        game: &Match,
        time: Time,
        games: &Games,
    ) -> Result<Option<Spans>, Status> {
        let is_timed = game.created().time_control.is_some() || game.created().takeover.is_some();
        if game.status() != MatchStatus::Active || !is_timed {
            return Ok(None);
        }
        let is_fresh =
            |it: &Known| it.polled.get(game.game()).is_some_and(|&at| time.since(at) <= FRESH);
        let mut known = self.0.subscribe();
        // A dead service's callers must not wait in the places that other games need.
        let is_hopeless = !is_fresh(&known.borrow()) && games.is_away(game.game());
        let patience = if is_hopeless { Duration::ZERO } else { PATIENCE };
        match tokio::time::timeout(patience, known.wait_for(is_fresh)).await {
            Ok(Ok(known)) => Ok(known.spans.get(game.game()).cloned()),
            _ => {
                let message = "clocks stand still while the rules or the log cannot be reached";
                Err(failure(Code::Unavailable, "CLOCKS_STOPPED", message))
            }
        }
    }

    pub fn digest(&self) -> i64 {
        self.0.borrow().digest
    }

    /// Takes in the answer to a poll that was made at `time`, with `digest`.
    pub fn learn(&self, games: &[String], time: Time, digest: i64, response: &PollResponse) {
        self.0.send_modify(|known| {
            if response.outages_digest != digest {
                known.spans = by_game(response);
                known.digest = response.outages_digest;
            }
            known.polled.extend(games.iter().map(|game| (game.clone(), time)));
        });
    }
}

fn by_game(response: &PollResponse) -> HashMap<String, Spans> {
    let mut spans = HashMap::<_, Vec<_>>::new();
    for outage in &response.outages {
        let [start, end] = [outage.start_time, outage.end_time].map(Option::unwrap_or_default);
        spans.entry(outage.game.clone()).or_default().push(start.into()..end.into());
    }
    spans.into_iter().map(|(game, spans)| (game, spans.into())).collect()
}
