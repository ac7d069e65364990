use std::ops::Range;

use super::*;

const A: u64 = 1;
const B: u64 = 2;

/// One game, on a clock in milliseconds.
#[derive(Default)]
struct Cluster {
    state: PollState,
    outages: Vec<Range<i64>>,
}

impl Cluster {
    fn change(&mut self, change: Change, now: i64) {
        let gaps = apply(&mut self.state, &[change], now * 1000);
        self.outages.extend(gaps.iter().map(|gap| gap.start / 1000..gap.end / 1000));
    }

    fn report(&mut self, gateway_id: u64, healthy: i64, now: i64, arrivals: Vec<Arrival>) {
        let time = healthy * 1000;
        let healthy_times = [("shogi".to_owned(), time)].into();
        self.change(Change::Report(Report { gateway_id, time, healthy_times, arrivals }), now);
    }

    /// These gateways are healthy, and poll four times a second.
    fn run(&mut self, gateways: &[u64], times: Range<i64>) -> &mut Self {
        for now in times.step_by(250) {
            gateways.iter().for_each(|&id| self.report(id, now, now, Vec::new()));
        }
        self
    }

    fn pulse(&self) -> i64 {
        self.state.pulses["shogi"] / 1000
    }

    fn spans(&self) -> Vec<(i64, i64)> {
        self.outages.iter().map(|outage| (outage.start, outage.end)).collect()
    }
}

#[test]
fn a_gap_of_over_three_quarters_of_a_second_is_an_outage() {
    let mut cluster = Cluster::default();
    cluster.run(&[A], 0..1001).run(&[A], 1750..2001).run(&[A], 2751..3000);
    assert_eq!(cluster.spans(), [(2000, 2751)]);
}

#[test]
fn polls_that_go_on_while_no_move_can_be_taken_hide_no_outage() {
    let mut cluster = Cluster::default();
    cluster.run(&[A, B], 0..1001);
    for now in (1250..60_000).step_by(250) {
        [A, B].into_iter().for_each(|id| cluster.report(id, 1000, now, Vec::new()));
        assert_eq!(cluster.pulse(), 1000);
    }
    assert_eq!(cluster.run(&[A, B], 60_000..61_000).spans(), [(1000, 60_000)]);
}

#[test]
fn one_stalled_gateway_stops_the_clocks_but_for_at_most_15_seconds() {
    let mut cluster = Cluster::default();
    assert_eq!(cluster.run(&[A, B], 0..1001).run(&[B], 1250..6000).pulse(), 1000);
    assert_eq!(cluster.run(&[B, A], 6000..7001).spans(), [(1000, 6000)]);
    assert_eq!(cluster.run(&[B], 7250..40_000).spans()[1..], [(7000, 22_250)]);
    assert_eq!(cluster.run(&[A, B], 40_000..41_000).spans().len(), 2);
}

#[test]
fn a_gateway_that_stalls_before_its_first_report_stops_the_clocks_too() {
    let mut cluster = Cluster::default();
    cluster.run(&[B], 0..1001).change(Change::Registration { gateway_id: A }, 1100);
    assert_eq!(cluster.run(&[B], 1250..4000).pulse(), 1100);
    assert_eq!(cluster.run(&[B, A], 4000..5000).spans(), [(1100, 4000)]);
}

#[test]
fn a_gateway_that_can_never_take_a_move_stops_the_clocks_only_once() {
    let mut cluster = Cluster::default();
    for now in (0..40_000).step_by(250) {
        cluster.run(&[B], now..now + 1).change(Change::Registration { gateway_id: A }, now);
    }
    assert_eq!(cluster.spans(), [(0, 15_250)]);
}

#[test]
fn a_dead_gateway_stops_the_clocks_for_a_second_and_its_arrivals_outlive_it() {
    let mut cluster = Cluster::default();
    cluster.run(&[A, B], 0..1001).report(A, 1000, 1000, vec![Arrival::default()]);
    cluster.change(Change::Departure { gateway_id: A }, 1100);
    assert_eq!(cluster.run(&[B], 1250..16_001).spans(), [(1000, 2250)]);
    assert_eq!(cluster.state.gateways[&A].arrivals.len(), 1);
    assert_eq!(cluster.run(&[B], 16_250..16_251).state.gateways.len(), 1);
}

#[test]
fn a_report_that_was_held_up_replaces_no_later_one() {
    let mut cluster = Cluster::default();
    cluster.report(A, 500, 500, vec![Arrival::default()]);
    cluster.report(A, 250, 600, Vec::new());
    assert_eq!((cluster.pulse(), cluster.state.gateways[&A].arrivals.len()), (500, 1));
}

#[test]
fn no_clock_that_runs_ahead_or_is_set_back_hides_an_outage() {
    let mut cluster = Cluster::default();
    cluster.report(A, 9_000_000, 50_000, Vec::new());
    assert_eq!(cluster.pulse(), 50_000);
    cluster.run(&[A], 1000..2001).run(&[A], 5000..5001);
    assert_eq!(cluster.spans(), [(2000, 5000)]);
}
