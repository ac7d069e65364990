use super::*;

async fn await_ban<T>(mut stream: Streaming<T>) {
    let ending = async {
        while stream.message().await?.is_some() {}
        Ok(())
    };
    let ending = tokio::time::timeout(Duration::from_secs(60), ending).await.unwrap();
    assert_refused(ending, Code::PermissionDenied, "PLAYER_BANNED");
}

#[tokio::test]
async fn a_ban_ends_a_players_streams_and_calls_on_every_gateway_until_it_is_lifted() {
    let stack = Stack::start().await;
    let (host, cheat, other) = (stack.host(0), stack.player(1, "p0"), stack.player(1, "p1"));
    let id = &host.begin(shogi()).await;
    let (watch, mut others_watch) = (cheat.watch(id).await, other.watch(id).await);
    let own = ask!(cheat, players.watch_player, WatchPlayerRequest {}).unwrap();
    let seek = ask!(cheat, find_match, FindMatchRequest { game: "shogi" }).unwrap();
    let is_banned = async |caller: &Caller| {
        assert_refused(caller.play(id, "7g7f").await, Code::PermissionDenied, "PLAYER_BANNED");
    };

    ask!(host, players.ban_player, BanPlayerRequest { player_id: "p0" }).unwrap();
    is_banned(&stack.player(0, "p0")).await;
    tokio::join!(await_ban(watch), await_ban(own), await_ban(seek));
    is_banned(&cheat).await;
    let started =
        gateway(&stack.rules.url(), &stack.histories[1].url(), &stack.simulation.url()).await;
    is_banned(&Caller::new(&started.url(), &token("p0", &[]))).await;

    ask!(host, players.unban_player, UnbanPlayerRequest { player_id: "p0" }).unwrap();
    retry_while(Code::PermissionDenied, async || cheat.play(id, "7g7f").await).await;
    while moves(&others_watch.message().await.unwrap().unwrap().events).is_empty() {}
}

#[tokio::test]
async fn bans_are_listed_in_pages_and_a_host_cannot_ban_itself() {
    let stack = Stack::start().await;
    let ban = async |id: &str| {
        ask!(stack.host(0), players.ban_player, BanPlayerRequest { player_id: id })
    };
    for id in ["cy", "ann", "bo", "ann"] {
        ban(id).await.unwrap();
    }
    for id in ["host", "", "a\0"] {
        assert_refused(ban(id).await, Code::InvalidArgument, "INVALID_PLAYER_ID");
    }
    let page = async |token: &str| {
        ask!(stack.host(1), players.list_bans, ListBansRequest { page_size: 2, page_token: token })
    };
    let first = page("").await.unwrap();
    let last = page(&first.next_page_token).await.unwrap();
    assert_eq!([first.player_ids, last.player_ids], [vec!["ann", "bo"], vec!["cy"]]);
    assert_eq!(last.next_page_token, "");
}
