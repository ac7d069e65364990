//! Tells history, four times a second, up to when this gateway could take moves.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::StreamExt;
use teban_proto::history::v1::PollRequest;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::arrivals::Report;
use super::probes::Probes;
use super::{PERIOD, Timing, ticks};
use crate::upstream::{Games, with_timeout};

/// A report follows the probes by this long, so that it has their answers. It leaves out the moves
/// of this last stretch, nearly all of which are about to be answered.
const LAG: Duration = Duration::from_millis(100);

const POLL_TIMEOUT: Duration = Duration::from_secs(2);

impl Timing {
    /// Reports for ever.
    pub async fn report(&self, games: &Games) {
        let (start, writable) = (Instant::now(), watch::Sender::new(None));
        tokio::join!(
            games.probe(|| ticks(start)),
            self.probe_appends(start, &writable),
            self.send_reports(start, games, &writable),
            self.attend(),
        );
    }

    /// A probe waits in the same queues, and for the same locks, as a move.
    async fn probe_appends(&self, start: Instant, writable: &watch::Sender<Option<Instant>>) {
        let (mut ticks, mut probes) = (ticks(start), Probes::default());
        loop {
            ticks.tick().await;
            let asked = Instant::now();
            let probed = self.history.probe().await;
            if self.was_overloaded.swap(false, Relaxed) {
                probes.note_overload(Instant::now());
            }
            if probed.is_ok() && probes.counts(asked) {
                writable.send_replace(Some(asked));
            }
        }
    }

    async fn send_reports(
        &self,
        start: Instant,
        games: &Games,
        writable: &watch::Sender<Option<Instant>>,
    ) {
        let registration = || PollRequest { gateway_id: self.gateway_id, ..PollRequest::default() };
        let (mut ticks, mut request) = (ticks(start + LAG), registration());
        loop {
            // The failure is logged where it happened, and the gap is an outage.
            let polled = with_timeout(POLL_TIMEOUT, self.poll(request)).await;
            if polled.is_ok() {
                self.reported.notify_one();
            }
            ticks.tick().await;
            // Until the first answer has set the clock, no time can be stated.
            let writable = writable.borrow().filter(|_| self.known.borrow().asked.is_some());
            request = writable.map_or_else(registration, |time| self.request(games, time));
        }
    }

    fn request(&self, games: &Games, writable: Instant) -> PollRequest {
        let (settled, mut judged) = (Instant::now() - LAG, games.last_judged());
        let Report { arrivals, left_out } = self.arrivals.report(settled, &self.clock);
        judged.retain(|(game, _)| {
            left_out.iter().all(|left| left.as_ref().is_some_and(|left| left != game))
        });
        let time = writable.min(settled);
        let lagging = judged.iter().filter(|&&(_, judged)| judged < time);
        PollRequest {
            time: Some(self.clock.at(time).into()),
            gateway_id: self.gateway_id,
            judged_times: lagging
                .map(|(game, at)| (game.clone(), self.clock.at(*at).into()))
                .collect(),
            games: judged.iter().map(|(game, _)| game.clone()).collect(),
            arrivals,
            ..PollRequest::default()
        }
    }

    async fn attend(&self) {
        loop {
            if let Ok(heartbeats) = self.history.attend(self.gateway_id).await {
                heartbeats.take_while(|beat| std::future::ready(beat.is_ok())).count().await;
            }
            sleep(PERIOD).await;
        }
    }
}
