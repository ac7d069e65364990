use serde_json::json;

use crate::gateway::Verdict::*;
use crate::gateway::{Gateway, SECRET};
use crate::issuer::{AUDIENCE, ISSUER, Key, encode, with};
use crate::provider::Provider;

#[tokio::test]
async fn each_algorithm_accepts_its_own_signature_and_no_other() {
    let algorithms = ["RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "EdDSA"];
    let keys = algorithms.map(|algorithm| Key::new(algorithm, algorithm));
    let gateway = Gateway::trusting(&Provider::of(&keys.each_ref().map(|key| &key.jwk)), &[]).await;
    for key in keys {
        let (token, hosts) = (key.token(), key.token_with(json!({"scope": "host"})));
        assert_eq!(gateway.judge(&token).await, Player, "{}", key.header);
        let (message, tag) = (hosts.rsplit_once('.').unwrap().0, token.rsplit_once('.').unwrap().1);
        assert_eq!(gateway.judge(&format!("{message}.{tag}")).await, Invalid, "{}", key.header);
    }
}

#[tokio::test]
async fn the_claims_decide_what_a_token_is_worth() {
    let key = Key::new("ES256", "a");
    let audiences = [("TEBAN_JWT_AUDIENCE", "teban,api://teban")];
    let gateway = Gateway::trusting(&Provider::of(&[&key.jwk]), &audiences).await;
    for (changes, verdict) in [
        (json!({"aud": ["account", AUDIENCE]}), Player),
        (json!({"aud": "api://teban"}), Player),
        (json!({"aud": "account"}), Invalid),
        (json!({"aud": ["account"]}), Invalid),
        (json!({"aud": []}), Invalid),
        (json!({"aud": null}), Invalid),
        (json!({"iss": "https://id.example"}), Invalid),
        (json!({"iss": null}), Invalid),
        (json!({"sub": "auth0|5f7c8ec7"}), Player),
        (json!({"sub": null}), Invalid),
        (json!({"exp": null}), Invalid),
        (json!({"exp": 1}), Expired),
        (json!({"exp": u64::MAX}), Player),
        (json!({"nbf": 3_999_999_999u64}), Invalid),
        (json!({"scope": "openid feed"}), Reader),
        (json!({"scp": "User.Read host"}), Reader),
        (json!({"scope": "openid", "scp": ["feed"]}), Reader),
        (json!({"scp": "feeds ghost"}), Player),
    ] {
        assert_eq!(gateway.judge(&key.token_with(changes.clone())).await, verdict, "{changes}");
    }
}

#[tokio::test]
async fn a_key_checks_only_what_it_was_published_for() {
    let good = Key::new("EdDSA", "good");
    let limited = [
        ("RS256", json!({"use": "enc"})),
        ("RS256", json!({"key_ops": ["encrypt"]})),
        ("RS256", json!({"alg": "RSA-OAEP"})),
        ("RS256", json!({"alg": "PS256"})),
        ("RS256", json!({"n": encode([255; 128])})),
        ("ES256", json!({"crv": "secp256k1"})),
        ("ES256", json!({"x": "?"})),
        ("EdDSA", json!({"crv": "X25519"})),
    ];
    let limited = limited.into_iter().enumerate().map(|(id, (algorithm, limit))| {
        let mut key = Key::new(algorithm, &id.to_string());
        key.jwk = with(key.jwk, limit);
        key
    });
    let mut keys: Vec<_> = limited.collect();
    keys.push(Key::shared(b"a-secret-that-was-published", "oct"));
    let strays = [json!(7), json!({"kty": "AKP"})];
    let all: Vec<_> = keys.iter().map(|key| &key.jwk).chain(&strays).chain([&good.jwk]).collect();
    let gateway = Gateway::trusting(&Provider::of(&all), &[]).await;
    let verdicts = keys.iter().map(async |key| gateway.judge(&key.token()).await);
    assert_eq!(futures_util::future::join_all(verdicts).await, [Invalid; 9]);
    assert_eq!(gateway.judge(&good.token()).await, Player);
}

#[tokio::test]
async fn a_token_cannot_choose_how_it_is_checked() {
    let key = Key::new("EdDSA", "a");
    let provider = Provider::of(&[&key.jwk]);
    let public = base64::Engine::decode(
        &base64::prelude::BASE64_URL_SAFE_NO_PAD,
        key.jwk["x"].as_str().unwrap(),
    );
    let public_as_secret = Key::shared(&public.unwrap(), "a").token();
    let claims = key.token().split('.').nth(1).unwrap().to_owned();
    let unsigned = format!("{}.{claims}.", encode(r#"{"alg":"none","kid":"a"}"#));
    let mut own = Key::new("EdDSA", "a");
    own.header["jwk"] = own.jwk.clone();
    for secret in ["", SECRET] {
        let gateway = Gateway::trusting(&provider, &[("TEBAN_JWT_SECRET", secret)]).await;
        for token in [&public_as_secret, &unsigned, &own.token()] {
            assert_eq!(gateway.judge(token).await, Invalid);
        }
    }
}

#[tokio::test]
async fn a_token_needs_a_kid_only_among_several_keys() {
    let mut keys = ["ES256", "ES256", "EdDSA"].map(|algorithm| Key::new(algorithm, "a"));
    for key in &mut keys {
        key.header = with(key.header.take(), json!({"kid": null}));
    }
    let gateway = Gateway::trusting(&Provider::of(&keys.each_ref().map(|key| &key.jwk)), &[]).await;
    assert_eq!(gateway.judge(&keys[0].token()).await, Invalid);
    assert_eq!(gateway.judge(&keys[2].token()).await, Player);
}

#[tokio::test]
async fn the_secrets_tokens_need_the_issuer_only_where_there_is_no_provider() {
    let (key, shared) = (Key::new("ES256", "a"), Key::shared(SECRET.as_bytes(), "a"));
    let bare = shared.token_with(json!({"iss": null, "aud": null}));
    let secret = ("TEBAN_JWT_SECRET", SECRET);
    let beside = Gateway::trusting(&Provider::of(&[&key.jwk]), &[secret]).await;
    assert_eq!([beside.judge(&bare).await, beside.judge(&key.token()).await], [Player; 2]);
    let alone = Gateway::start(&[secret, ("TEBAN_JWT_ISSUER", ISSUER)]).await.unwrap();
    assert_eq!(alone.judge(&shared.token()).await, Player);
    assert_eq!([alone.judge(&bare).await, alone.judge(&key.token()).await], [Invalid; 2]);
}

#[tokio::test]
async fn it_does_not_start_unless_it_can_check_tokens_and_says_why() {
    let provider = Provider::of(&[]);
    let url = ("TEBAN_JWKS_URL", &*provider.url);
    for (variables, advice) in [
        (&[][..], "set --jwt-secret"),
        (&[("TEBAN_JWT_SECRET", ""), ("TEBAN_JWKS_URL", "")], "set --jwt-secret"),
        (&[("TEBAN_JWT_SECRET", "hunter2")], "16 or more"),
        (&[("TEBAN_JWKS_URL", "hunter2")], "must be an https://"),
        (&[url, ("TEBAN_JWT_ISSUER", ISSUER), ("TEBAN_JWT_AUDIENCE", "")], "needs --jwt-issuer"),
        (&[url, ("TEBAN_JWT_AUDIENCE", AUDIENCE)], "needs --jwt-issuer"),
        (
            &[
                url,
                ("TEBAN_JWT_ISSUER", ISSUER),
                ("TEBAN_JWT_AUDIENCE", AUDIENCE),
                ("TEBAN_GUESTS", "true"),
            ],
            "--guests needs --jwt-secret",
        ),
    ] {
        let said = Gateway::start(variables).await.err().expect("a refusal");
        assert!(said.contains(advice) && !said.contains("hunter2"), "{said}");
    }
}
