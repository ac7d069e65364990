//! A poll, checked.

use std::collections::HashMap;

use teban_proto::history::v1::PollRequest;

use super::state::{Change, Report};
use crate::error::{Error, Result};
use crate::micros;

const MAX_GAMES: usize = 4096;
const MAX_GAME_BYTES: usize = 128;
const MAX_MATCHES: i32 = 1000;

pub struct Poll {
    pub change: Option<Change>,
    pub games: Vec<String>,
    pub max_matches: i32,
    pub known_digest: i64,
    pub known_time: i64,
}

impl TryFrom<PollRequest> for Poll {
    type Error = Error;

    fn try_from(request: PollRequest) -> Result<Self> {
        let PollRequest { mut games, judged_times, arrivals, gateway_id, .. } = request;
        if games.len() > MAX_GAMES {
            return Err(Error::InvalidPoll("it names over 4,096 games"));
        }
        if games.iter().any(|id| id.is_empty() || id.len() > MAX_GAME_BYTES || id.contains('\0')) {
            return Err(Error::InvalidPoll("a game's id has 1 to 128 bytes, and no NUL"));
        }
        if request.most_matches < 0 {
            return Err(Error::InvalidPoll("most_matches is negative"));
        }
        games.sort();
        games.dedup();
        let read = |time| {
            micros::of(time).ok_or(Error::InvalidPoll("a time is not in the years 1970 to 9999"))
        };
        let report = request.time.map(|time| {
            let (time, mut healthy_times) = (read(time)?, HashMap::new());
            for game in &games {
                let judged = judged_times.get(game).map_or(Ok(time), |&time| read(time))?;
                healthy_times.insert(game.clone(), judged.min(time));
            }
            Ok::<_, Error>(Report { gateway_id, time, healthy_times, arrivals })
        });
        let registration = (gateway_id != 0).then_some(Change::Registration { gateway_id });
        Ok(Self {
            change: report.transpose()?.map(Change::Report).or(registration),
            games,
            max_matches: request.most_matches.min(MAX_MATCHES),
            known_digest: request.outages_digest,
            known_time: request.known_time.map_or(Ok(0), read)?,
        })
    }
}
