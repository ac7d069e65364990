//! What the polls have told of outages and unanswered moves, and what that means for one match.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use teban_proto::history::v1::{Arrival, PollResponse};
use teban_referee::{Caller, Match, MatchId, Moment, PlayerId, Time};
use tokio::time::Instant;

use super::MAX_GAP;

/// How long an unanswered move stops its clock, outages aside. Or a move that always makes the rules
/// fail would keep a flag up for ever.
const MAX_WAIT: Duration = Duration::from_secs(30);

type Spans = Arc<[Range<Time>]>;

#[derive(Default)]
pub struct Known {
    /// When the newest poll that has been answered was sent.
    pub asked: Option<Instant>,
    /// The database's time in that answer.
    pub time: Time,
    pub digest: i64,
    outages: HashMap<String, Spans>,
    /// Each game's, and whether an outage has begun then.
    pulses: HashMap<String, (Time, bool)>,
    arrivals: HashMap<MatchId, Vec<Unanswered>>,
}

#[derive(Clone)]
struct Unanswered {
    caller: Caller,
    fingerprint: u64,
    time: Time,
}

/// All that affects one match's clocks.
#[derive(Default)]
pub struct Timeline {
    pub outages: Spans,
    /// Up to this time, every outage and every move that arrived is known.
    settled: Time,
    unanswered: Vec<Unanswered>,
}

impl Known {
    pub fn learn(&mut self, response: PollResponse, asked: Instant) {
        let time = |time: Option<_>| time.map(Time::from).unwrap_or_default();
        let mut news = HashMap::<_, Vec<_>>::new();
        for outage in response.outages {
            news.entry(outage.game)
                .or_default()
                .push(time(outage.start_time)..time(outage.end_time));
        }
        for (game, spans) in news {
            let known = self.outages.entry(game).or_default();
            *known = union([&known[..], &spans].concat());
        }
        // An answer that was held up has outages to add, but is otherwise out of date.
        if self.asked > Some(asked) {
            return;
        }
        (self.asked, self.time) = (Some(asked), time(response.time));
        self.digest = response.outages_digest;
        let pulses = response.pulses.into_iter();
        self.pulses = pulses.map(|sent| (sent.game, (time(sent.time), sent.is_stopped))).collect();
        self.arrivals.clear();
        for (match_id, unanswered) in response.arrivals.into_iter().filter_map(Unanswered::read) {
            self.arrivals.entry(match_id).or_default().push(unanswered);
        }
    }

    pub fn timeline(&self, state: &Match) -> Timeline {
        let mut outages = self.outages.get(state.game()).cloned().unwrap_or_default();
        let pulse = self.pulses.get(state.game()).copied();
        let is_unheard = self.asked.is_none_or(|asked| asked.elapsed() > MAX_GAP);
        if let Some((start, _)) = pulse.filter(|&(_, is_stopped)| is_stopped || is_unheard) {
            outages = union(outages.iter().cloned().chain([start..Time::MAX]).collect());
        }
        let unanswered = self.arrivals.get(&state.id()).cloned().unwrap_or_default();
        Timeline { outages, settled: pulse.unwrap_or_default().0, unanswered }
    }
}

impl Unanswered {
    fn read(arrival: Arrival) -> Option<(MatchId, Self)> {
        let Arrival { match_id, player_id, is_host, fingerprint, time } = arrival;
        let caller = Caller { is_host, ..Caller::player(PlayerId::new(player_id).ok()?) };
        Some((MatchId::parse(&match_id).ok()?, Self { caller, fingerprint, time: time?.into() }))
    }
}

impl Timeline {
    /// Adds a move that this gateway may not have reported yet.
    pub fn add(&mut self, caller: &Caller, fingerprint: u64, time: Time) {
        self.unanswered.push(Unanswered { caller: caller.clone(), fingerprint, time });
    }

    /// Leaves out a player's other moves, which they give up by sending this one, and any arrival
    /// of this one that they had given up for those.
    pub fn keep_only(&mut self, player: &PlayerId, fingerprint: u64) {
        let own = self.unanswered.iter().filter(|sent| sent.caller.player == *player);
        let given_up =
            own.filter(|sent| sent.fingerprint != fingerprint).map(|sent| sent.time).max();
        self.unanswered.retain(|sent| {
            sent.caller.player != *player
                || sent.fingerprint == fingerprint && Some(sent.time) > given_up
        });
    }

    /// When a move first reached any gateway, if that still counts.
    pub fn first_arrival(&self, state: &Match, fingerprint: u64, now: Time) -> Option<Time> {
        self.counting(state, now)
            .filter(|sent| sent.fingerprint == fingerprint)
            .map(|sent| sent.time)
            .min()
    }

    /// The time up to which no move can still turn up, so that a flag due by then has fallen.
    pub fn decided_until(&self, state: &Match, now: Time) -> Time {
        self.counting(state, now).map(|sent| sent.time).fold(self.settled.min(now), Time::min)
    }

    fn counting(&self, state: &Match, now: Time) -> impl Iterator<Item = &Unanswered> {
        self.unanswered.iter().filter(move |sent| {
            state.awaits_move(&sent.caller, sent.time)
                && Moment::at(now, &self.outages).uptime_since(sent.time) < MAX_WAIT
        })
    }
}

/// In order, and with no overlap.
fn union(mut spans: Vec<Range<Time>>) -> Spans {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let overlaps = next.start <= last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    spans.into()
}

#[cfg(test)]
mod tests;
