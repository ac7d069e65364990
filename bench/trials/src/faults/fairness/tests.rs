//! Hand-made histories of one turn. Times are milliseconds from the start of the turn.

use teban_proto::log::v1::{Clocks, SeatClock};

use super::*;
use crate::ledger::Attempt;

const MINUTE: u64 = 60_000;

fn at(milliseconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds)
}

fn event(kind: Kind, time: u64, credited: u64, main: u64) -> Event {
    let stored = |milliseconds| Duration::from_millis(milliseconds).try_into().ok();
    let seats = vec![SeatClock { main: stored(main), periods: 1, ..SeatClock::default() }];
    Event {
        time: Some(at(time).into()),
        seats_to_move: vec![0],
        clocks: Some(Clocks { seats, credited: stored(credited), ..Clocks::default() }),
        kind: Some(kind),
        ..Event::default()
    }
}

fn moved(time: u64, credited: u64, main: u64) -> Event {
    event(Kind::ActionAccepted(Default::default()), time, credited, main)
}

fn flag(time: u64) -> Event {
    event(Kind::SeatWithdrew(Default::default()), time, 0, 0)
}

fn credit(time: u64, credited: u64, due: u64) -> Event {
    let event = event(Kind::OutageCredited(Default::default()), time, credited, 0);
    Event { due_time: Some(at(due).into()), ..event }
}

/// One turn, of a seat with 2 s of byoyomi after its main time.
#[derive(Clone, Default)]
struct History {
    main: u64,
    learnt: u64,
    /// To the two gateways in turn.
    sent: Vec<u64>,
    events: Vec<Event>,
    faults: Vec<(u64, u64)>,
    first_gateway_down: Option<(u64, u64)>,
}

impl History {
    fn findings(&self) -> Findings {
        let due_time = Some(at(self.main + 2000).into());
        let mut log = vec![Event { due_time, ..moved(0, 0, self.main) }];
        log.extend(self.events.clone());
        log.iter_mut().zip(1..).for_each(|(event, version)| event.version = version);
        let attempt = |(number, &time)| Attempt { gateway: number % 2, time: at(time) };
        let attempts = self.sent.iter().enumerate().map(attempt).collect();
        let span = |&(start, end): &(u64, u64)| at(start)..at(end);
        let (match_id, learnt) = (Uuid::max(), at(self.learnt));
        let records = Records {
            turns: vec![Turn { match_id, version: 1, learnt, attempts }],
            faults: self.faults.iter().map(|fault| ("fault".to_owned(), span(fault))).collect(),
            gateway_downtimes: self.first_gateway_down.iter().map(|down| (0, span(down))).collect(),
            ..Records::default()
        };
        let (margin, per_fault) = (Duration::from_millis(250), Duration::from_secs(1));
        check(&records, &[(match_id, log)].into(), Tolerance { margin, per_fault })
    }

    fn kinds(&self) -> Vec<String> {
        let kind = |problem: &String| problem.split(':').next().unwrap().to_owned();
        self.findings().problems.iter().map(kind).collect()
    }

    fn is_fair(&self) -> bool {
        self.kinds().is_empty()
    }
}

#[test]
fn a_move_sent_in_time_is_never_flagged() {
    let flagged = |sent| History { sent, events: vec![flag(2100)], ..History::default() };
    assert_eq!(flagged(vec![1700]).kinds(), ["flagged"]);
    assert!(flagged(vec![1800]).is_fair(), "it is within the margin");
    assert!(flagged(Vec::new()).is_fair(), "the player let it fall");
}

#[test]
fn a_move_reaches_no_gateway_that_is_down() {
    let first_gateway_down = Some((1600, 2100));
    let lost = History { events: vec![flag(2100)], first_gateway_down, ..History::default() };
    assert!(History { sent: vec![1500], ..lost.clone() }.is_fair());
    assert_eq!(History { sent: vec![1500, 1700], ..lost }.kinds(), ["flagged"]);
}

#[test]
fn a_credited_outage_moves_the_time_that_counts() {
    let events = vec![credit(4000, 3000, 5000), flag(5100)];
    assert_eq!(History { sent: vec![4500], events, ..History::default() }.kinds(), ["flagged"]);
}

#[test]
fn a_flag_before_the_turn_could_be_seen_is_charged_whole() {
    let (sent, events, faults) = (vec![4500], vec![flag(3000)], vec![(0, 3000)]);
    let unseen = History { learnt: 3000, sent, events, faults, ..History::default() };
    assert_eq!(unseen.kinds(), ["charged"]);
    assert_eq!(unseen.findings().largest_excess, BYOYOMI);
}

#[test]
fn a_flag_that_falls_late_costs_no_more() {
    let (sent, events, faults) = (vec![2200], vec![flag(9000)], vec![(2100, 9000)]);
    assert!(History { learnt: 400, sent, events, faults, ..History::default() }.is_fair());
}

#[test]
fn at_most_a_second_of_a_fault_is_charged() {
    let waited = |credited, spent| History {
        main: MINUTE,
        sent: vec![500],
        events: vec![moved(5500, credited, MINUTE - spent)],
        faults: vec![(400, 5500)],
        ..History::default()
    };
    assert!(waited(4100, 1400).is_fair());
    assert_eq!(waited(4100, 1400).findings().largest_excess_in_faults.as_millis(), 900);
    assert_eq!(waited(3900, 1600).kinds(), ["charged"]);
    assert_eq!(waited(5000, 1600).kinds(), ["charged"], "the main time tells");
    assert_eq!(waited(3900, 500).kinds(), ["charged"], "the events' times tell");
}

#[test]
fn each_fault_has_its_own_second_and_a_slow_machine_is_no_fault() {
    let late = |faults| History {
        main: MINUTE,
        learnt: 1800,
        sent: vec![2000],
        events: vec![moved(2000, 0, MINUTE - 2000)],
        faults,
        ..History::default()
    };
    assert!(late(Vec::new()).is_fair());
    assert_eq!(late(Vec::new()).findings().largest_excess.as_millis(), 1800);
    assert!(late(vec![(0, 900), (900, 1800)]).is_fair());
    assert_eq!(late(vec![(0, 1500), (1500, 1800)]).kinds(), ["charged"]);
}

#[test]
fn a_gateway_whose_clock_is_ahead_charges_too_much() {
    let (events, faults) = (vec![moved(3000, 0, MINUTE - 3000)], vec![(0, 5000)]);
    let skewed = History { main: MINUTE, sent: vec![500], events, faults, ..History::default() };
    assert_eq!(skewed.kinds(), ["charged"]);
}

#[test]
fn every_turn_ends_in_a_move_or_a_flag() {
    assert_eq!(History { sent: vec![500], ..History::default() }.kinds(), ["unended"]);
}
