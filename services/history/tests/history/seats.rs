use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    Fork, MatchStatus, Offer, OfferAnswered, TakenBack, TimeAdded, TimeControl, Visibility,
};

use crate::list::{list, numbers};
use crate::log::Log;
use crate::script::{Match, action, at, created, ended, seats};
use crate::streams::from;

async fn players(log: &Log) -> Vec<String> {
    let all = "SELECT player_id || seats::text FROM match_players ORDER BY 1";
    sqlx::query_scalar(all).fetch_all(&mut log.connect().await).await.unwrap()
}

#[tokio::test]
async fn each_kind_of_event_is_read_back_and_can_be_picked_from_the_feed() {
    let replica = Log::new().await.replica().await;
    let (names, kinds): (Vec<_>, Vec<_>) = [
        ("seat_left", Kind::SeatLeft(seats(&["", "bob"]))),
        ("seat_taken", Kind::SeatTaken(seats(&["cy", "bob"]))),
        ("offer_made", Kind::OfferMade(Offer { seat: 1, ..Default::default() })),
        ("offer_answered", Kind::OfferAnswered(OfferAnswered { seat: 1, ..Default::default() })),
        ("taken_back", Kind::TakenBack(TakenBack { to_version: 1, ..Default::default() })),
        ("match_paused", Kind::MatchPaused(Default::default())),
        ("match_resumed", Kind::MatchResumed(Default::default())),
        ("time_added", Kind::TimeAdded(TimeAdded { seat: 1, amount: None })),
        ("outage_credited", Kind::OutageCredited(Default::default())),
    ]
    .into_iter()
    .unzip();
    let mut match_ = Match::started(&replica, 1).await;
    match_.play(&replica, kinds).await;
    assert_eq!(replica.read(&match_.id, None).await.unwrap().events, match_.events);
    for (name, event) in names.into_iter().zip(match_.events.drain(1..)) {
        let mut request = from("");
        request.kinds.push(name.into());
        assert_eq!(replica.whole_feed(request).await.0, [event]);
    }
}

#[tokio::test]
async fn lists_follow_the_seats_and_the_creator_still_sees_a_private_match() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut kind = created(&["ann", "", ""]);
    if let Kind::MatchCreated(created) = &mut kind {
        created.set_visibility(Visibility::Private);
    }
    let taken = |players| Kind::SeatTaken(seats(players));
    let mut match_ = Match::numbered(1);
    match_.play(&replica, [kind, taken(&["ann", "bob", ""]), taken(&["ann", "bob", "bob"])]).await;
    assert_eq!(players(&log).await, ["ann{0}", "bob{1,2}"]);
    assert_eq!(numbers(&replica, |query| query.viewer = "bob".into()).await, [1]);

    let refused = match_.next([taken(&["dee", "dee", "dee"])]);
    match_.play(&replica, [Kind::SeatLeft(seats(&["", "", ""])), taken(&["", "", "cy"])]).await;
    replica.append(vec![refused]).await;
    match_.play(&replica, [action("a1")]).await;
    assert_eq!(players(&log).await, ["ann{}", "cy{2}"]);
    assert_eq!(numbers(&replica, |query| query.viewer = "bob".into()).await, [0; 0]);
    assert_eq!(numbers(&replica, |query| query.player_id = "ann".into()).await, [0; 0]);
    let page = list(&replica, |query| query.viewer = "ann".into()).await.unwrap();
    assert_eq!(page.matches[0].seats, seats(&["", "", "cy"]).seats);
}

#[tokio::test]
async fn a_match_is_listed_under_its_present_status_alone() {
    use MatchStatus::{Active, Finished, Open, Paused};
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    for (kind, now) in [
        (Kind::SeatLeft(seats(&["", "bob"])), Open),
        (Kind::SeatTaken(seats(&["cy", "bob"])), Active),
        (Kind::MatchPaused(Default::default()), Paused),
        (Kind::MatchResumed(Default::default()), Active),
        (ended(), Finished),
    ] {
        match_.play(&replica, [kind]).await;
        for asked in [Active, Finished, Open, Paused] {
            let page = list(&replica, |query| query.set_status(asked)).await.unwrap();
            let listed = page.matches.first().map(|summary| summary.status());
            assert_eq!(listed, (asked == now).then_some(now));
        }
    }
}

#[tokio::test]
async fn a_summary_has_the_terms_and_the_turn_even_after_a_large_event() {
    let replica = Log::new().await.replica().await;
    let clock = Some(TimeControl { days_per_move: 3, ..Default::default() });
    let fork = Some(Fork { match_id: "trunk".into(), version: 4, steps: 3 });
    let mut kind = created(&["ann", "bob"]);
    if let Kind::MatchCreated(created) = &mut kind {
        (created.time_control, created.fork, created.allow_draws) = (clock, fork.clone(), true);
        (created.rematch_of, created.rules_version) = ("first".into(), "1".repeat(1 << 20));
    }
    let mut append = Match::numbered(1).next_due(kind, 500);
    append.events[0].seats_to_move = vec![1];
    replica.append(vec![append]).await;
    let summary = list(&replica, |_| {}).await.unwrap().matches.remove(0);
    assert_eq!((summary.time_control, summary.fork, summary.allow_draws), (clock, fork, true));
    assert_eq!(
        (&*summary.rematch_of, summary.seats_to_move, summary.due_time),
        ("first", vec![1], at(500))
    );
}
