use teban_proto::log::v1::Takeover;

use super::*;

pub fn with_bots(
    level: i32,
    seats: &[usize],
    mut request: CreateMatchRequest,
) -> CreateMatchRequest {
    for &seat in seats {
        request.seats[seat] = Seat { bot_level: level, ..Seat::default() };
    }
    request
}

async fn until_moves(caller: &Caller, id: &str, count: usize) -> Vec<Event> {
    let (mut pages, mut events) = (caller.watch(id).await, Vec::new());
    let read = async {
        while moves(&events).len() < count {
            events.extend(pages.message().await.unwrap().unwrap().events);
        }
    };
    tokio::time::timeout(Duration::from_secs(120), read).await.expect("the bot to move");
    events
}

#[tokio::test]
async fn bots_play_a_whole_game_by_the_ordinary_path() {
    let stack = Stack::start().await;
    let id =
        stack.player(0, "p0").begin(with_bots(1, &[0, 1], new_match("blokus", "duo", 2))).await;
    let events = stack.host(1).await_end(&id).await;
    assert!(events[1..].iter().all(|event| event.actor == "teban:bot"));
    assert_eq!(stack.host(1).get(&id).await.outcome.unwrap().reason, "ALL_BLOCKED");
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_built_in_game_that_cannot_be_searched_is_played_at_random() {
    let stack = Stack::start().await;
    let id = stack.player(0, "p0").begin(with_bots(1, &[0], new_match("skills", "ember", 1))).await;
    assert!(moves(&until_moves(&stack.host(1), &id, 5).await).len() >= 5);
}

#[tokio::test]
async fn a_bot_carries_on_after_the_services_restart() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let id = player.begin(with_bots(1, &[1], timed(HOUR_MS, shogi()))).await;
    let Stack { database, simulation, gateways, histories, .. } = stack;
    simulation.stop().await;
    player.play_all(&id, "7g7f").await;
    for service in gateways.into_iter().chain(histories) {
        service.stop().await;
    }
    let stack = Stack::on(database).await;
    assert_eq!(until_moves(&stack.host(1), &id, 2).await.last().unwrap().seats_to_move, [0]);
}

#[tokio::test]
async fn a_bot_takes_over_a_seat_that_does_not_move() {
    let stack = Stack::start().await;
    let takeover = Some(Takeover { after: Some(span(1000)), bot_level: 1 });
    let id = stack.host(0).begin(CreateMatchRequest { takeover, ..shogi() }).await;
    let events = until_moves(&stack.host(1), &id, 1).await;
    let Some(Kind::BotChanged(changed)) = &events[1].kind else { panic!("{events:?}") };
    assert_eq!((&*changed.seats[0].player_id, changed.seats[0].bot_level), ("p0", 1));
}

#[tokio::test]
async fn every_game_has_bots_of_the_levels_that_it_lists() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let games = ask!(player, list_games, ListGamesRequest {}).unwrap().games;
    let abilities = games.iter().map(|info| (&*info.id, info.abilities.unwrap()));
    let abilities: Vec<_> = abilities.map(|(id, can)| (id, can.bot_levels, can.mates)).collect();
    assert_eq!(
        abilities,
        [
            ("blokus", 10, false),
            ("liars_dice", 5, false),
            ("shogi", 14, true),
            ("skills", 1, false)
        ]
    );
    for (request, reason) in [
        (with_bots(2, &[0], new_match("skills", "", 1)), "INVALID_BOT_LEVEL"),
        (with_bots(15, &[1], shogi()), "INVALID_BOT_LEVEL"),
        (with_bots(-1, &[1], shogi()), "INVALID_BOT_LEVEL"),
    ] {
        assert_refused(player.create(request).await, Code::InvalidArgument, reason);
    }
    let id = player.begin(shogi()).await;
    let asked = ask!(player, seat_bot, SeatBotRequest { match_id: &id, bot_level: 15 });
    assert_refused(asked, Code::InvalidArgument, "INVALID_BOT_LEVEL");
}
