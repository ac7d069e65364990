use super::dice::{dice, shown};
use super::*;

async fn export(host: &Caller, player: &str) -> Vec<ExportPlayerResponse> {
    let (mut pages, mut token) = (Vec::new(), String::new());
    while pages.is_empty() || !token.is_empty() {
        let page = ask!(
            host,
            players.export_player,
            ExportPlayerRequest { player_id: player, page_token: token }
        );
        token = pages.push_mut(page.unwrap()).next_page_token.clone();
    }
    pages
}

async fn matches_of(host: &Caller, player: &str) -> Vec<PlayerMatch> {
    export(host, player).await.into_iter().flat_map(|page| page.matches).collect()
}

#[tokio::test]
async fn an_export_has_all_of_a_players_own_data_and_nothing_that_they_may_not_see() {
    let stack = Stack::start().await;
    let (host, ann) = (stack.host(0), stack.player(0, "ann"));
    let removed = stack.beat("ann", "bo").await;
    host.expire(Default::default()).await.unwrap();
    stack.beat("anna", "bo").await;
    let rated = stack.beat("bo", "ann").await;
    let file = "(;GM[Blokus Duo]PB[Ann];B[e10])";
    let imported = ann.import(file).await.unwrap().remove(0).match_id;
    let private =
        CreateMatchRequest { visibility: Visibility::Private.into(), ..with_open_seat(shogi()) };
    let table = stack.player(0, "p0").create(private).await.unwrap();
    let (left, code) = (table.match_id, table.invitation_code);
    ask!(ann, join_match, JoinMatchRequest { match_id: &left, invitation_code: code }).unwrap();
    ask!(ann, leave_match, LeaveMatchRequest { match_id: &left }).unwrap();
    ask!(host, join_match, JoinMatchRequest { match_id: &left, player_id: "cy" }).unwrap();
    ask!(ann, players.set_display_name, SetDisplayNameRequest { display_name: "Ann" }).unwrap();

    let pages = export(&host, "ann").await;
    assert_eq!(
        (&*pages[0].player.as_ref().unwrap().display_name, pages[0].ratings[0].matches),
        ("Ann", 2)
    );
    assert_eq!(
        Vec::from_iter(pages.iter().flat_map(|page| &page.kept_results).map(|kept| &kept.match_id)),
        [&removed]
    );
    let matches = matches_of(&host, "ann").await;
    assert_eq!(Vec::from_iter(matches.iter().map(|one| &one.match_id)), [&rated, &imported, &left]);
    assert_eq!(matches[0].events, host.await_end(&rated).await);
    assert_eq!(matches[0].rating_change.as_ref().unwrap().player_id, "ann");
    assert!(matches[1].imported_file.contains("PB[Ann]"));
    assert_eq!(Vec::from_iter(matches[2].events.iter().map(|event| event.version)), [2, 3]);
}

#[tokio::test]
async fn an_export_has_only_the_players_own_secrets_and_those_only_with_the_scope() {
    let stack = Stack::start().await;
    stack.host(0).begin(dice()).await;
    for (scopes, seats) in [(&[Scope::Host][..], vec![]), (&[Scope::Host, Scope::Secrets], vec![1])]
    {
        let found = matches_of(&stack.with_scopes("operator", scopes), "p1").await.remove(0);
        assert_eq!(
            (found.secrets_withheld, shown(&found.events)),
            (seats.is_empty(), (seats, false))
        );
    }
}

#[tokio::test]
async fn a_long_export_comes_in_pages_with_each_match_once() {
    let stack = Stack::start().await;
    let game = format!("(;GM[Blokus Duo]C[{}];B[e10];W[j5])", "x".repeat(10_000));
    let imported = stack.player(0, "ann").import(game.repeat(150)).await.unwrap();
    assert!(export(&stack.host(0), "ann").await.len() > 1);
    let found = matches_of(&stack.host(0), "ann").await.into_iter().map(|one| one.match_id);
    assert_eq!(Vec::from_iter(found), Vec::from_iter(imported.into_iter().map(|one| one.match_id)));
}
