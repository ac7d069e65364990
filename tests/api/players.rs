//! Guests and display names.

mod cost;
mod watching;

use jsonwebtoken::{EncodingKey, Header};
use serde_json::json;
use teban_client::Client;
use teban_proto::gateway::v1::*;
use teban_runtime::Running;
use tonic::{Code, Status};

use crate::stack::*;

fn signed(claims: serde_json::Value) -> String {
    let key = EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap();
    jsonwebtoken::encode(&Header::default(), &claims, &key).unwrap()
}

async fn another_gateway(stack: &Stack, flags: &[&str]) -> Running {
    let (rules, simulation) = (stack.rules.url(), stack.simulation.url());
    gateway_with(&rules, &stack.histories[0].url(), &simulation, flags).await
}

async fn create_guest(gateway: &Running) -> Result<Guest, Status> {
    let answer =
        Caller::new(&gateway.url(), "").players().create_guest(CreateGuestRequest {}).await;
    Ok(answer?.into_inner().guest.unwrap())
}

async fn renew(gateway: &Running, token: &str) -> Result<Guest, Status> {
    let answer =
        Caller::new(&gateway.url(), token).players().renew_guest(RenewGuestRequest {}).await;
    Ok(answer?.into_inner().guest.unwrap())
}

async fn set_name(caller: &Caller, player: &str, name: &str) -> Result<String, Status> {
    let request = SetDisplayNameRequest { player_id: player.into(), display_name: name.into() };
    Ok(caller.players().set_display_name(request).await?.into_inner().player.unwrap().display_name)
}

async fn names(caller: &Caller, ids: &[&str]) -> Result<Vec<String>, Status> {
    let request = GetPlayersRequest { player_ids: ids.iter().map(|&id| id.into()).collect() };
    let found = caller.players().get_players(request).await?.into_inner().players;
    Ok(found.into_iter().map(|player| player.display_name).collect())
}

#[tokio::test]
async fn guests_are_off_by_default() {
    let stack = Stack::start().await;
    let token = create_guest(&stack.gateways[0]).await.unwrap().token;
    let plain = another_gateway(&stack, &[]).await;
    for answer in [create_guest(&plain).await, renew(&plain, &token).await] {
        assert_refused(answer, Code::FailedPrecondition, "GUESTS_DISABLED");
    }
}

#[tokio::test]
async fn a_guest_keeps_its_id_for_30_days_more_whatever_the_issuer_and_audience() {
    let stack = Stack::start().await;
    let flags = ["--guests", "--jwt-issuer=https://id.example/", "--jwt-audience=teban"];
    let gateway = another_gateway(&stack, &flags).await;
    let anonymous = Client::anonymous(&gateway.url()).unwrap();
    let guest = anonymous.create_guest(CreateGuestRequest {}).await.unwrap().guest.unwrap();
    assert!(guest.player_id.starts_with("guest-"));
    assert_ne!(create_guest(&gateway).await.unwrap().player_id, guest.player_id);

    let before = jsonwebtoken::get_current_timestamp();
    let renewed = renew(&gateway, &guest.token).await.unwrap();
    let issued = renewed.expire_time.unwrap().seconds as u64 - 30 * 24 * 3600;
    assert!((before..=jsonwebtoken::get_current_timestamp()).contains(&issued));
    let client = anonymous.with_token(&renewed.token).unwrap();
    let found = client.get_players(GetPlayersRequest::default()).await.unwrap().players;
    assert_eq!(found[0].player_id, guest.player_id);
    let unnamed = renew(&gateway, &token("p0", &[])).await;
    assert_refused(unnamed, Code::Unauthenticated, "TOKEN_INVALID");
}

#[tokio::test]
async fn only_a_live_guest_is_renewed_and_a_guest_has_no_scope() {
    let stack = Stack::start().await;
    let gateway = &stack.gateways[0];
    let lookalike = renew(gateway, &token("guest-1", &[])).await;
    assert_refused(lookalike, Code::PermissionDenied, "NOT_A_GUEST");
    let guest = |exp: u64| {
        signed(json!({"sub": "g", "exp": exp, "teban_guest": true, "scope": "host feed"}))
    };
    assert_refused(renew(gateway, &guest(1)).await, Code::Unauthenticated, "TOKEN_EXPIRED");
    let scoped = guest(4_000_000_000);
    for token in [renew(gateway, &scoped).await.unwrap().token, scoped] {
        let feed = Caller::new(&gateway.url(), &token).events_after("").await;
        assert_refused(feed, Code::PermissionDenied, "SCOPE_REQUIRED");
    }
}

#[tokio::test]
async fn making_guests_has_a_rate_of_its_own_which_spares_renewals() {
    let stack = Stack::start().await;
    let gateway = another_gateway(&stack, &["--guests", "--max-guest-rate=1"]).await;
    let token = create_guest(&gateway).await.unwrap().token;
    let answers = futures_util::future::join_all((0..100).map(|_| create_guest(&gateway))).await;
    let mut refusals = answers.into_iter().filter_map(Result::err);
    assert!(
        refusals.any(|status| teban_runtime::reason_of(&status).unwrap() == "GUEST_RATE_LIMITED")
    );
    renew(&gateway, &token).await.unwrap();
}

#[tokio::test]
async fn a_name_is_trimmed_replaced_and_erased_and_is_never_in_the_log() {
    let stack = Stack::start().await;
    let (ann, other, host) = (stack.player(0, "p0"), stack.player(1, "p1"), stack.host(1));
    assert_eq!(set_name(&ann, "", " Ann\n").await.unwrap(), "Ann");
    assert_eq!(names(&ann, &[]).await.unwrap(), ["Ann"]);
    let at_max = "羽".repeat(50);
    set_name(&host, "p0", &at_max).await.unwrap();
    assert_eq!(names(&other, &["p1", "p0", "", "p0"]).await.unwrap(), ["", &at_max, "", &at_max]);
    set_name(&ann, "p0", " ").await.unwrap();
    assert_eq!(names(&other, &["p0"]).await.unwrap(), [""]);
    assert_eq!(stack.log().await, []);
}

#[tokio::test]
async fn bad_names_and_look_ups_are_refused_by_name() {
    let stack = Stack::start().await;
    let ann = stack.player(0, "p0");
    for name in
        ["a\0b", "a\nb", "\x1b[2J", "a\u{202e}b", "a\u{2067}b", "a\u{2028}b", &"x".repeat(51)]
    {
        assert_refused(
            set_name(&ann, "", name).await,
            Code::InvalidArgument,
            "INVALID_DISPLAY_NAME",
        );
    }
    assert_refused(names(&ann, &["a\0"]).await, Code::InvalidArgument, "INVALID_PLAYER_ID");
    let id = "x".repeat(128);
    assert_eq!(names(&ann, &[&*id; 500]).await.unwrap().len(), 500);
    assert_refused(names(&ann, &["p0"; 501]).await, Code::InvalidArgument, "TOO_MANY_PLAYERS");
}
