//! A clock charges only its player's own time.

use futures_util::future::join_all;
use teban_catalog::Catalog;
use tokio::time::sleep;

use super::race::{Faults, Race};
use super::*;

const CLOCK_MS: u64 = 1500;
/// It outlasts the clock, and the time that a flag then takes to fall.
const FAULT: Duration = Duration::from_millis(2500);

fn race(millis: u64, variant: &str) -> CreateMatchRequest {
    timed(millis, new_match("race", variant, 2))
}

fn charged(answer: &SubmitActionResponse, millis: u64) -> Duration {
    let left = length(answer.events[0].clocks.as_ref().unwrap().seats[0].main);
    Duration::from_millis(millis) - left
}

/// Moves in a match that sat through a fault, of which at most a second may be charged.
async fn assert_credited(stack: &Stack, id: &str, text: &str) {
    let moved = stack.host(1).deliver(&submission(id, "m", text)).await.unwrap();
    let credited = length(moved.events[0].clocks.as_ref().unwrap().credited);
    assert!(credited > FAULT - Duration::from_secs(1), "{credited:?}");
}

#[tokio::test]
async fn blocked_appends_are_not_charged_though_polls_go_on() {
    const FULL_DISK: &str = "
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER full_disk BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fail()";
    let stack = Stack::start().await;
    stack.await_clocks("shogi").await;
    let (host, mut blocker) = (stack.host(0), stack.connect().await);
    for (begin, end) in [
        (FULL_DISK, "DROP TRIGGER full_disk ON events"),
        ("BEGIN; REINDEX TABLE events", "ROLLBACK"),
        ("BEGIN; LOCK events", "ROLLBACK"),
        ("BEGIN; SELECT FROM log_head FOR UPDATE", "ROLLBACK"),
        ("BEGIN; ALTER TABLE events DISABLE TRIGGER append_only", "ROLLBACK"),
    ] {
        let idle = host.begin(timed(HOUR_MS, shogi())).await;
        let id = host.begin(timed(CLOCK_MS, shogi())).await;
        let request =
            SubmitActionRequest { expected_version: Some(1), ..submission(&id, "m", "7g7f") };
        blocker.execute(begin).await.unwrap();
        let unblock = async {
            sleep(FAULT).await;
            blocker.execute(end).await.unwrap();
        };
        tokio::join!(host.deliver(&request), unblock).0.expect(begin);
        assert_credited(&stack, &idle, "7g7f").await;
    }
}

#[tokio::test]
async fn rules_that_list_their_games_but_cannot_judge_are_an_outage() {
    let rules = Race::to(9);
    let stack = rules.stack().await;
    for _ in 0..2 {
        stack.await_clocks("race").await;
    }
    let id = stack.host(0).begin(race(HOUR_MS, "")).await;
    rules.inject(Faults { is_broken: true, ..Faults::default() });
    sleep(FAULT).await;
    rules.inject(Faults::default());
    assert_credited(&stack, &id, "step").await;
}

#[tokio::test]
async fn rules_that_fail_only_on_moves_are_an_outage_of_their_game_whichever_it_is() {
    let (rules, mut stack) = (Race::to(9), Stack::start().await);
    stack.serve(Catalog::standard().with(rules.clone())).await;
    stack.await_clocks("race").await;
    let id = stack.host(0).begin(race(HOUR_MS, "")).await;
    let other = stack.host(0).begin(race(HOUR_MS, "")).await;
    rules.inject(Faults { failing_action: "step", ..Faults::default() });
    let failed = stack.host(0).deliver(&submission(&other, "m", "step")).await;
    assert_refused(failed, Code::Internal, "RULES_FAILED");
    sleep(FAULT).await;
    rules.inject(Faults::default());
    assert_credited(&stack, &id, "step").await;
}

#[tokio::test]
async fn a_move_that_an_opponents_offer_overtakes_keeps_its_arrival() {
    let rules = Race::to(9);
    let stack = rules.stack().await;
    let id =
        stack.host(0).begin(CreateMatchRequest { allow_draws: true, ..race(CLOCK_MS, "") }).await;
    rules.inject(Faults { delay: FAULT, ..Faults::default() });
    let at = |version| SubmitActionRequest {
        expected_version: Some(version),
        ..submission(&id, "m", "step")
    };
    let (mover, opponent, first) = (stack.player(0, "p0"), stack.player(1, "p1"), at(1));
    let offer = async {
        sleep(Duration::from_millis(300)).await;
        ask!(opponent, offer_draw, OfferDrawRequest { match_id: &*id }).unwrap();
        rules.inject(Faults::default());
    };
    assert_refused(tokio::join!(mover.deliver(&first), offer).0, Code::Aborted, "VERSION_MISMATCH");
    // Time enough for the flag to fall, if nothing held it.
    sleep(FAULT).await;
    mover.deliver(&at(2)).await.unwrap();
}

#[tokio::test]
async fn a_move_that_failed_in_time_keeps_its_arrival_on_any_gateway_and_no_other_move_does() {
    let rules = Race::to(9);
    let stack = &rules.stack().await;
    stack.await_clocks("race").await;
    let fail = async |text| {
        let began = SystemTime::now();
        let id = stack.host(0).begin(race(CLOCK_MS, "")).await;
        let failed = stack.player(0, "p0").submit(submission(&id, "m", text)).await;
        assert_refused(failed, Code::Internal, "RULES_FAILED");
        (id, began.elapsed().unwrap())
    };
    rules.inject(Faults { failing_action: "hop", ..Faults::default() });
    let ((same, took), (other_id, _), (other_move, _)) =
        tokio::join!(fail("hop"), fail("hop"), fail("poison"));
    rules.inject(Faults::default());
    // The failures stopped no other match's clock, and these flags were due before this one's.
    stack.host(0).await_end(&stack.host(0).begin(race(CLOCK_MS + 500, "")).await).await;

    let player = stack.player(1, "p0");
    assert!(
        charged(&player.deliver(&submission(&same, "m", "hop")).await.unwrap(), CLOCK_MS) <= took
    );
    for late in [submission(&other_id, "n", "hop"), submission(&other_move, "m", "step")] {
        assert_refused(player.deliver(&late).await, Code::FailedPrecondition, "GAME_OVER");
        assert_eq!(player.get(&late.match_id).await.outcome, outcome("TIME_UP", &[1]));
    }
}

#[tokio::test]
async fn slow_judging_is_charged_to_neither_seat() {
    let rules = Race::to(9);
    let stack = rules.stack().await;
    let id = stack.host(0).begin(race(CLOCK_MS, "")).await;
    rules.inject(Faults { delay: FAULT, ..Faults::default() });
    let sent = SystemTime::now();
    let moved = stack.player(0, "p0").deliver(&submission(&id, "m", "step")).await.unwrap();
    let turn_began = instant(moved.events[0].due_time) - Duration::from_millis(CLOCK_MS);
    assert!(turn_began + Duration::from_millis(100) > sent + FAULT, "{moved:?}");
}

#[tokio::test]
async fn a_gateway_takes_its_time_from_the_database() {
    let stack = Stack::start().await;
    let (rules, history) = (stack.rules.url(), stack.histories[0].url());
    for skew in ["--clock-skew-ms=3600000", "--clock-skew-ms=-3600000"] {
        let skewed = gateway_with(&rules, &history, &stack.simulation.url(), &[skew]).await;
        let id = stack.host(0).begin(timed(HOUR_MS, shogi())).await;
        let player = Caller::new(&skewed.url(), &token("p0", &[]));
        let moved = player.deliver(&submission(&id, "m", "7g7f")).await.unwrap();
        let (time, minute) = (instant(moved.server_time), Duration::from_secs(60));
        assert!(charged(&moved, HOUR_MS) < minute);
        assert!((time - minute..time + minute).contains(&SystemTime::now()));
        skewed.stop().await;
    }
}

#[tokio::test]
async fn two_days_of_outage_fell_no_flag_and_expire_no_match() {
    const LATER: &str = "CREATE OR REPLACE FUNCTION log_time() RETURNS timestamptz
        RETURN clock_timestamp() + interval '48 hours'";
    let stack = Stack::start().await;
    stack.await_clocks("shogi").await;
    let host = stack.host(0);
    for request in [with_open_seat(shogi()), timed(HOUR_MS, shogi())] {
        host.begin(request).await;
    }
    let (_, cursor) = host.events_after("").await.unwrap();
    stack.connect().await.execute(LATER).await.unwrap();
    let both = async || {
        let (events, _) = host.events_after(&cursor).await?;
        if events.len() < 2 { Err(Status::not_found("not yet")) } else { Ok(events) }
    };
    for event in retry_while(Code::NotFound, both).await {
        assert!(matches!(event.kind, Some(Kind::OutageCredited(_))), "{event:?}");
        assert!(instant(event.due_time) > instant(event.time) + Duration::from_secs(3000));
    }
}

#[tokio::test]
async fn a_bot_does_not_lose_on_time_while_simulation_is_down() {
    let mut stack = Stack::start().await;
    let host = stack.host(0);
    ask!(host, list_games, ListGamesRequest {}).unwrap();
    let address = stack.simulation.address().to_string();
    stack.simulation.stop().await;
    let mut request = timed(200, shogi());
    request.seats[0] = Seat { bot_level: 1, ..Seat::default() };
    let id = host.begin(request).await;
    host.await_end(&host.begin(timed(1000, shogi())).await).await;
    stack.simulation = teban_simulation::start(config(&["--listen", &address])).await.unwrap();
    assert_eq!(moves(&host.await_end(&id).await).len(), 1);
    assert_eq!(host.get(&id).await.outcome, outcome("TIME_UP", &[0]));
}

#[tokio::test]
async fn every_seat_to_move_is_timed() {
    let stack = Race::to(9).stack().await;
    let host = stack.host(0);
    let play = async |(movers, winners): (&[&str], &[i32])| {
        let id = host.begin(race(CLOCK_MS, "together")).await;
        for mover in movers {
            stack.player(1, mover).play_all(&id, "step").await;
        }
        host.await_end(&id).await;
        let current = host.get(&id).await;
        assert_eq!(current.outcome, outcome("TIME_UP", winners));
        assert_eq!(current.withdrawn_seats.len() + winners.len(), 2);
    };
    join_all([(&[][..], &[][..]), (&["p0"], &[0]), (&["p1"], &[1])].map(play)).await;
    stack.assert_verifies().await;
}
