//! No engine helps in a match between people.

use teban_proto::game::v1::Budget;
use teban_runtime::reason_of;

use super::*;

/// The reason with which each way of getting help is refused, or "" if it is not.
async fn refusals(caller: &Caller, id: &str) -> [String; 7] {
    let subject = || Subject { match_id: id.to_owned(), ..Default::default() };
    let first = Subject { version: Some(1), actions: vec!["7g7f".to_owned()], ..subject() };
    let budget = Budget { nodes: 1, ..Default::default() };
    let answers = [
        ask!(caller, simulation.analyze, AnalyzeRequest { subject: subject(), budget: budget })
            .err(),
        ask!(caller, simulation.analyze, AnalyzeRequest { subject: first, budget: budget }).err(),
        ask!(caller, simulation.review, ReviewRequest { subject: subject(), budget: budget }).err(),
        ask!(
            caller,
            simulation.solve_mate,
            SolveMateRequest { subject: subject(), budget: budget }
        )
        .err(),
        ask!(
            caller,
            simulation.run_playouts,
            RunPlayoutsRequest { subject: subject(), playouts: 1 }
        )
        .err(),
        ask!(caller, fork_match, ForkMatchRequest { match_id: id, version: 1 }).err(),
        ask!(caller, view_line, ViewLineRequest { match_id: id, version: 1 }).err(),
    ];
    assert_eq!(caller.get(id).await.can_study, answers.iter().all(Option::is_none));
    answers.map(|status| status.as_ref().and_then(reason_of).unwrap_or_default())
}

#[tokio::test]
async fn neither_a_player_nor_a_spectator_gets_help_until_the_match_is_over() {
    let stack = Stack::start().await;
    let (player, host) = (stack.player(0, "p0"), stack.host(1));
    let id = &player.begin(timed(HOUR_MS, shogi())).await;
    host.play_all(id, "7g7f 3c3d").await;
    for caller in [&player, &stack.player(1, "friend"), &stack.with_scopes("job", &[Scope::Feed])] {
        assert_eq!(refusals(caller, id).await, ["ASSISTANCE_NOT_ALLOWED"; 7]);
    }
    let bot = ask!(player, seat_bot, SeatBotRequest { match_id: id, bot_level: 5 });
    assert_refused(bot, Code::PermissionDenied, "ASSISTANCE_NOT_ALLOWED");
    assert_eq!(refusals(&host, id).await, [""; 7]);

    // The other gateway ends it, so this one's cache still has it as live.
    ask!(host, resign, ResignRequest { match_id: id, seat: 0 }).unwrap();
    assert_eq!(refusals(&player, id).await, [""; 7]);
}

#[tokio::test]
async fn help_is_allowed_by_the_terms_and_to_a_lone_player_but_is_never_rated() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let mut against_a_bot = shogi();
    against_a_bot.seats[1] = Seat { bot_level: 1, ..Seat::default() };
    for request in [CreateMatchRequest { allow_assistance: true, ..shogi() }, against_a_bot] {
        let id = &player.begin(request).await;
        assert_eq!(refusals(&player, id).await, [""; 7]);
        assert_eq!(player.get(id).await.rating_status(), RatingStatus::Assisted);
        ask!(player, seat_bot, SeatBotRequest { match_id: id, bot_level: 1 }).unwrap();
        ask!(player, resign, ResignRequest { match_id: id }).unwrap();
    }
}

#[tokio::test]
async fn a_match_cannot_begin_with_a_bot_in_a_players_seat() {
    let stack = Stack::start().await;
    let mut request = with_open_seat(shogi());
    request.seats[0].bot_level = 5;
    let created = stack.player(0, "p0").create(request).await;
    assert_refused(created, Code::PermissionDenied, "ASSISTANCE_NOT_ALLOWED");
}
