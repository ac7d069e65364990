//! The rule for which matches are rated, and for whom.

use std::collections::BTreeMap;

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, RatingStatus, SeatChanged, Takeover, Visibility};
use teban_referee::{Command, Match, PlayerId, Seat, Terms};

use crate::harness::*;
use crate::toy::Toy;

const RESIGN: Command = Command::Resign { seat: None };

fn duel() -> Terms {
    terms(&["ann", "bob"], None)
}

fn against_a_bot() -> Terms {
    let mut terms = terms(&["ann", ""], None);
    terms.seats[1].bot_level = 2;
    terms
}

/// The status that the last event states, which must be what the events add up to.
fn status(harness: &Harness) -> RatingStatus {
    assert_eq!(harness.last().rating_status(), Match::of(&harness.events).unwrap().rating_status());
    harness.last().rating_status()
}

/// Such as `ann- bob+`.
fn changes(state: &Match) -> String {
    let changes = state.rated_result().map(|result| result.apply(&mut BTreeMap::new()));
    let signed = changes.into_iter().flatten().map(|change| {
        format!("{}{}", change.player_id, if change.after > change.before { '+' } else { '-' })
    });
    Vec::from_iter(signed).join(" ")
}

#[test]
fn a_seat_agrees_by_creating_joining_or_moving_or_when_a_host_seats_it() {
    assert_eq!(status(&Harness::by(HOST, duel())), RatingStatus::Rated);

    let mut open = Harness::by("ann", terms(&["ann", "", ""], None));
    assert_eq!(status(open.does("bob", Command::join(None))), RatingStatus::Pending);
    let cy = Some(caller("cy").player);
    open.does(HOST, Command::Join { seat: None, player: cy, entropy: String::new() });
    assert_eq!(status(&open), RatingStatus::Rated);

    let mut named = Harness::by("ann", duel());
    assert_eq!(status(named.does("ann", act("move"))), RatingStatus::Pending);
    assert_eq!(status(named.does("bob", act("move"))), RatingStatus::Rated);
    assert_eq!(changes(&named.does("bob", RESIGN).state), "ann+ bob-");
}

#[test]
fn a_match_that_ends_before_all_have_agreed_or_is_called_off_rates_nobody() {
    let endings =
        [("ann", "ann", act("mate")), ("ann", "bob", RESIGN), (HOST, HOST, Command::Abort)];
    for (maker, player, ending) in endings {
        let mut harness = Harness::by(maker, duel());
        assert_eq!(status(harness.does(player, ending)), RatingStatus::NoResult);
        assert_eq!(changes(&harness.state), "");
    }
}

#[test]
fn each_unfair_term_makes_a_match_unrated() {
    use RatingStatus::*;
    let takeover = Some(Takeover { after: seconds(60.0), bot_level: 5 });
    let bot = |bot_level| log::Seat { bot_level, ..Default::default() };
    let guest = PlayerId::guest(uuid::Uuid::nil());
    for (maker, terms, expected) in [
        (HOST, Terms { rated: Some(true), ..duel() }, Rated),
        (HOST, Terms { rated: Some(false), ..duel() }, Casual),
        (HOST, Terms { allow_assistance: true, ..duel() }, Assisted),
        ("ann", Terms { takeover, ..duel() }, Assisted),
        (HOST, Terms { takeover, ..duel() }, Rated),
        ("ann", against_a_bot(), Assisted),
        ("ann", Terms { rated: Some(true), ..against_a_bot() }, Assisted),
        (HOST, against_a_bot(), Assisted),
        (HOST, Terms { rated: Some(true), ..against_a_bot() }, Rated),
        ("ann", Terms { seats: vec![bot(1), bot(2)], ..duel() }, Rated),
        (
            HOST,
            Terms { seats: vec![terms(&[HOST], None).seats.remove(0), bot(2)], ..duel() },
            Rated,
        ),
        (HOST, terms(&["ann", "ann"], None), NoOpponent),
        (HOST, terms(&["ann", guest.as_str()], None), Guest),
        (HOST, terms(&["ann", "guest-star"], None), Rated),
    ] {
        let mut harness = Harness::by(maker, terms);
        assert_eq!(status(harness.play().play().does(HOST, act("mate"))), expected);
        assert_eq!(changes(&harness.state).is_empty(), expected != Rated);
    }
}

#[test]
fn a_start_of_ones_own_and_a_fork_are_unrated() {
    let mut harness = Harness::by(HOST, duel());
    let fork = harness.replay().fork(Visibility::Public).unwrap();
    let fork = Harness::made_by(HOST, Toy::default(), duel(), &fork);
    assert_eq!(status(&fork), RatingStatus::CustomStart);

    let Some(Kind::MatchCreated(created)) = &mut harness.events[0].kind else { panic!() };
    created.setup.as_mut().unwrap().start_position = "mate in one".to_owned();
    assert_eq!(Match::of(&harness.events).unwrap().rating_status(), RatingStatus::CustomStart);
}

#[test]
fn a_result_stays_with_whoever_began_in_the_seat() {
    let bot = |seat, level| Command::SeatBot { seat: Some(Seat(seat)), level };
    let mut harness = Harness::by(HOST, Terms { rated: Some(true), ..against_a_bot() });
    harness.play().does(HOST, bot(0, 1)).does(HOST, bot(1, 5)).does("ann", RESIGN);
    assert_eq!(changes(&harness.state), "ann- teban:bot-2+");
}

#[test]
fn in_a_rated_match_no_bot_helps_a_player_or_grants_a_takeback() {
    let takeback = Command::RequestTakeback { seat: None, to_version: None };
    let bot = |seat| Command::SeatBot { seat: Some(Seat(seat)), level: 5 };
    let mut alone = Harness::by(HOST, Terms { rated: Some(true), ..against_a_bot() });
    assert_eq!(alone.play().ask("ann", bot(0)), Err("ASSISTANCE_NOT_ALLOWED"));
    assert_eq!(alone.ask("ann", takeback.clone()), Err("TAKEBACKS_NOT_ALLOWED"));

    let mut taken_over = Harness::by(HOST, duel());
    taken_over.play().does(HOST, bot(1)).does("ann", takeback);
    assert_eq!(taken_over.state.offer().unwrap().awaited_seats, [1]);
}

#[test]
fn a_player_who_fills_a_hosts_table_with_a_bot_is_not_rated() {
    let bot = Command::SeatBot { seat: Some(Seat(1)), level: 1 };
    let mut harness = Harness::by(HOST, terms(&["ann", ""], None));
    assert_eq!(status(harness.does("ann", bot.clone())), RatingStatus::Assisted);
    let mut strict = Harness::by(HOST, Terms { rated: Some(true), ..terms(&["ann", ""], None) });
    assert_eq!(strict.ask("ann", bot), Err("SCOPE_REQUIRED"));
}

/// Release 1 let a player seat a bot in any match, and recorded no status.
#[test]
fn an_old_match_with_a_players_own_bot_is_rated_only_if_all_had_agreed_by_then() {
    let with_bot_after = |moves| {
        let mut harness = Harness::by("ann", duel());
        (0..moves).for_each(|_| _ = harness.play());
        harness.does(HOST, Command::SeatBot { seat: Some(Seat(0)), level: 5 });
        harness.play().play().does("ann", RESIGN);
        for event in &mut harness.events {
            event.set_rating_status(RatingStatus::Unspecified);
            if let Some(Kind::BotChanged(SeatChanged { .. })) = event.kind {
                event.actor = "ann".to_owned();
            }
        }
        changes(&Match::of(&harness.events).unwrap())
    };
    assert_eq!([1, 2].map(with_bot_after), ["", "ann- bob+"]);
}
