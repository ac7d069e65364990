use std::time::Instant;

use futures_util::future::{join_all, select_all};
use serde_json::json;

use crate::gateway::Verdict::*;
use crate::gateway::{Gateway, SECRET};
use crate::issuer::Key;
use crate::provider::Provider;

fn keys() -> [Key; 2] {
    ["old", "new"].map(|id| Key::new("ES256", id))
}

#[tokio::test]
async fn a_new_key_works_on_first_use_even_just_after_a_fetch() {
    let [old, new] = keys();
    let provider = Provider::of(&[&old.jwk]);
    let gateway = Gateway::trusting(&provider, &[]).await;
    assert_eq!(gateway.judge(&old.token()).await, Player);
    assert_eq!(gateway.judge(&new.token()).await, Invalid);
    provider.publish(&[&old.jwk, &new.jwk]);
    assert_eq!(gateway.judge(&new.token()).await, Player);
    assert_eq!(gateway.judge(&old.token()).await, Player);
}

#[tokio::test]
async fn unknown_keys_cause_at_most_one_fetch_a_second() {
    let (provider, began) = (Provider::of(&[]), Instant::now());
    let gateway = Gateway::trusting(&provider, &[]).await;
    let tokens: Vec<_> = (0..30).map(|id| Key::new("EdDSA", &id.to_string()).token()).collect();
    assert_eq!(join_all(tokens.iter().map(|token| gateway.judge(token))).await, [Invalid; 30]);
    assert!(provider.fetches() as u64 <= 1 + began.elapsed().as_secs());
}

#[tokio::test]
async fn calls_that_wait_for_a_key_leave_room_for_others() {
    let ([key, _], provider) = (keys(), Provider::of(&[]));
    provider.hang();
    // This class of call has two permits, and one of them may wait for a key.
    let settings = [("TEBAN_MAX_CALLS", "16"), ("TEBAN_JWT_SECRET", SECRET)];
    let (gateway, token) = (Gateway::trusting(&provider, &settings).await, key.token());
    let (first, _, waiting) = select_all([(); 2].map(|()| Box::pin(gateway.judge(&token)))).await;
    assert_eq!(first, Unavailable);
    assert_eq!(gateway.judge(&Key::shared(SECRET.as_bytes(), "a").token()).await, Player);
    provider.publish(&[&key.jwk]);
    assert_eq!(join_all(waiting).await, [Player]);
}

#[tokio::test]
async fn a_withdrawn_key_stops_working_though_its_token_was_accepted_before() {
    let [old, new] = keys();
    let provider = Provider::of(&[&old.jwk, &new.jwk]);
    let gateway = Gateway::trusting(&provider, &[("TEBAN_JWKS_REFRESH_SECONDS", "1")]).await;
    let [old_token, new_token] = [old.token(), new.token()];
    assert_eq!(gateway.judge(&old_token).await, Player);
    provider.publish(&[&new.jwk]);
    gateway.wait_for(Invalid, &old_token).await;
    assert_eq!(gateway.judge(&new_token).await, Player);
    provider.publish(&[]);
    gateway.wait_for(Invalid, &new_token).await;
}

#[tokio::test]
async fn the_last_good_keys_outlast_an_outage() {
    let [old, new] = keys();
    let only_new = json!({"keys": [new.jwk]}).to_string();
    let outages: [&dyn Fn(&Provider); 5] = [
        &|provider| provider.answer("503 Service Unavailable", &only_new),
        &|provider| provider.answer("302 Found\r\nlocation: /keys", &only_new),
        &|provider| provider.answer("200 OK", "<html>"),
        &|provider| provider.answer("200 OK", &(" ".repeat(256 << 10) + &only_new)),
        &Provider::hang,
    ];
    let trials = outages.map(async |fail| {
        let provider = Provider::of(&[&old.jwk]);
        let gateway = Gateway::trusting(&provider, &[]).await;
        gateway.wait_for(Player, &old.token()).await;
        fail(&provider);
        assert_eq!(gateway.judge(&new.token()).await, Unavailable);
        assert_eq!(gateway.judge(&old.token_with(json!({"sub": "bo"}))).await, Player);
        provider.publish(&[&new.jwk]);
        gateway.wait_for(Player, &new.token()).await;
    });
    join_all(trials).await;
}

#[tokio::test]
async fn it_starts_while_the_provider_is_down_and_recovers() {
    let ([key, _], provider) = (keys(), Provider::of(&[]));
    provider.answer("502 Bad Gateway", "");
    let gateway = Gateway::trusting(&provider, &[("TEBAN_JWT_SECRET", SECRET)]).await;
    assert_eq!(gateway.judge(&key.token()).await, Unavailable);
    assert_eq!(gateway.judge(&Key::shared(SECRET.as_bytes(), "a").token()).await, Player);
    provider.publish(&[&key.jwk]);
    gateway.wait_for(Player, &key.token()).await;
}

#[tokio::test]
async fn keys_come_over_https_only_from_a_trusted_certificate() {
    let ([key, _], folders) = (keys(), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let [provider, _] = folders.each_ref().map(|dir| Provider::over_tls(&[&key.jwk], dir.path()));
    for (folder, verdict) in folders.iter().zip([Player, Unavailable]) {
        let roots = folder.path().join("cert.pem");
        let roots = [("SSL_CERT_FILE", roots.to_str().unwrap())];
        assert_eq!(Gateway::trusting(&provider, &roots).await.judge(&key.token()).await, verdict);
    }
}
