use serde_json::json;
use teban_proto::log::v1::PlayerRating;
use teban_replay::{Job, Partition};

use super::*;

impl Stack {
    /// Reads three entries at a time, from each gateway in turn.
    pub async fn leaderboard(&self) -> Vec<PlayerRating> {
        let (mut entries, mut token) = (Vec::new(), String::new());
        for gateway in [0, 1].into_iter().cycle() {
            let request =
                GetLeaderboardRequest { game: "Shogi".into(), page_size: 3, page_token: token };
            let page = self.player(gateway, "fan").players().get_leaderboard(request.clone()).await;
            let page = page.unwrap().into_inner();
            // Only a slow machine sees a backlog.
            if page.backlog > 0 {
                token = request.page_token;
                continue;
            }
            entries.extend(page.entries);
            token = page.next_page_token;
            if token.is_empty() {
                break;
            }
        }
        entries
    }

    pub async fn assert_stats_agree(&self) -> Vec<PlayerRating> {
        let token = token("job", &[Scope::Feed]);
        let client = &teban_client::Client::new(&self.gateways[1].url(), &token).unwrap();
        let job =
            Job { client, game: String::new(), partition: Partition::WHOLE, progress: &|_| {} };
        let mut stats = teban_replay::stats(&job, None, 2).await.unwrap();
        let live = self.leaderboard().await;
        let rating = |entry: &PlayerRating| {
            let PlayerRating { rating, deviation, volatility, matches, .. } = *entry;
            let rated =
                teban_replay::Rating { rating, deviation, volatility, matches: matches as u64 };
            (entry.player_id.clone(), rated)
        };
        assert_eq!(stats.games.remove("shogi").unwrap().ratings, live.iter().map(rating).collect());
        live
    }
}

#[tokio::test]
async fn the_leaderboard_is_what_stats_gives_and_can_be_rebuilt() {
    let stack = Stack::start().await;
    for pair in 0..4 {
        stack.beat(&format!("winner{pair}"), &format!("loser{pair}")).await;
    }
    for _ in 0..8 {
        stack.beat("ann", "bo").await;
        stack.beat("bo", "ann").await;
    }
    let last = stack.beat("ann", "bo").await;
    let board = stack.assert_stats_agree().await;
    let places =
        Vec::from_iter(board.iter().map(|one| (one.rank, &*one.player_id, one.provisional)));
    #[rustfmt::skip]
    assert_eq!(places, [
        (1, "winner0", true), (1, "winner1", true), (1, "winner2", true), (1, "winner3", true),
        (5, "ann", false), (6, "bo", false),
        (7, "loser0", true), (7, "loser1", true), (7, "loser2", true), (7, "loser3", true),
    ]);

    let (bo, fan) = (stack.player(1, "bo"), stack.player(0, "fan"));
    assert_eq!(ask!(bo, players.get_ratings, GetRatingsRequest {}).unwrap().ratings, board[5..6]);
    let anns = async |game: &str| {
        ask!(fan, players.get_ratings, GetRatingsRequest { player_id: "ann", game: game }).unwrap()
    };
    assert_eq!([anns("shogi").await.ratings, anns("blokus").await.ratings], [&board[4..5], &[]]);
    let changes = fan.get(&last).await.rating_changes;
    let after = Vec::from_iter(changes.iter().map(|one| (one.after, one.after > one.before)));
    assert_eq!(after, [(board[4].rating, true), (board[5].rating, false)]);
    let listed = ask!(fan, list_matches, ListMatchesRequest {}).unwrap().matches.remove(0);
    assert_eq!((listed.rated, listed.rating_changes), (true, changes.clone()));

    let damage =
        "UPDATE ratings SET rating = 1; DELETE FROM rating_counts; DELETE FROM rating_changes";
    stack.connect().await.execute(damage).await.unwrap();
    stack.rebuild_tables().await;
    assert_eq!((stack.leaderboard().await, fan.get(&last).await.rating_changes), (board, changes));
}

#[tokio::test]
async fn no_trick_earns_or_saves_points() {
    let stack = Stack::start().await;
    let (host, cheat, other) = (stack.host(0), stack.player(0, "p0"), stack.player(1, "p1"));
    let is_rated = async |id: &str| host.get(id).await.rated;

    let rigged =
        CreateMatchRequest { start_position: "8k/9/7G1/9/9/9/9/9/K8 b G 1".into(), ..shogi() };
    let id = &cheat.begin(with_open_seat(rigged)).await;
    ask!(other, join_match, JoinMatchRequest { match_id: id }).unwrap();
    cheat.play_all(id, "G*1b").await;
    assert!(!is_rated(id).await);

    for (options, expected) in
        [(json!({"max_moves": 1}), false), (json!({"repetition": "fourfold"}), true)]
    {
        let request = CreateMatchRequest { options: object(options), ..with_open_seat(shogi()) };
        let id = &cheat.begin(request).await;
        ask!(other, join_match, JoinMatchRequest { match_id: id }).unwrap();
        assert_eq!(is_rated(id).await, expected);
    }

    let guest = ask!(cheat, players.create_guest, CreateGuestRequest {}).unwrap().guest.unwrap();
    let puppet = Caller::new(&stack.gateways[1].url(), &guest.token);
    let id = &cheat.begin(with_open_seat(shogi())).await;
    ask!(puppet, join_match, JoinMatchRequest { match_id: id }).unwrap();
    cheat.play_all(id, "7g7f").await;
    ask!(puppet, resign, ResignRequest { match_id: id }).unwrap();
    assert_eq!(host.get(id).await.rating_status(), RatingStatus::Guest);

    let id = &cheat.begin(timed(2000, between(&["p1", "p0"], shogi()))).await;
    host.await_end(id).await;
    assert_eq!(host.get(id).await.outcome, outcome("ABORTED", &[]));
    assert_eq!(stack.leaderboard().await, []);

    let id = &host.begin(between(&["p1", "p0"], shogi())).await;
    ask!(host, seat_bot, SeatBotRequest { match_id: id, seat: 1, bot_level: 1 }).unwrap();
    ask!(cheat, resign, ResignRequest { match_id: id }).unwrap();
    assert!(is_rated(id).await);
    let board = stack.assert_stats_agree().await;
    assert_eq!(Vec::from_iter(board.iter().map(|entry| &entry.player_id)), ["p1", "p0"]);
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_bad_request_for_a_leaderboard_is_refused() {
    let stack = Stack::start().await;
    for (game, page_size, page_token, reason) in [
        ("chess", 0, "", "UNKNOWN_GAME"),
        ("", 0, "", "UNKNOWN_GAME"),
        ("a\0", 0, "", "INVALID_FILTER"),
        ("shogi", -1, "", "INVALID_PAGE_SIZE"),
        ("shogi", 0, "0123456789abcde歩", "INVALID_PAGE_TOKEN"),
        ("shogi", 0, "7ff8000000000000ann", "INVALID_PAGE_TOKEN"),
    ] {
        let request =
            GetLeaderboardRequest { game: game.into(), page_size, page_token: page_token.into() };
        let answer = stack.player(0, "fan").players().get_leaderboard(request).await;
        assert_refused(answer, Code::InvalidArgument, reason);
    }
}
