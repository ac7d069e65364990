//! Tokens in the shapes that Amazon Cognito and Microsoft Entra document.

use serde_json::{Value, json};

use crate::gateway::Gateway;
use crate::gateway::Verdict::{self, *};
use crate::issuer::Key;
use crate::provider::Provider;

const WEB_CLIENT: &str = "1example23456789";
const JOB_CLIENT: &str = "2example34567890";
const API: &str = "00001111-aaaa-2222-bbbb-3333cccc4444";
const SERVICE_PRINCIPAL: &str = "aaaaaaaa-0000-1111-2222-bbbbbbbbbbbb";

/// Each case is a token's differences from `claims`.
async fn check(variables: &[(&str, &str)], claims: Value, cases: &[(Value, Verdict)]) {
    let key = Key::new("RS256", "a");
    let gateway = Gateway::trusting(&Provider::of(&[&key.jwk]), variables).await;
    for (changes, verdict) in cases {
        let mut claims = claims.as_object().unwrap().clone();
        claims.extend(changes.as_object().unwrap().clone());
        let token = key.token_with(claims.into());
        assert_eq!(gateway.judge(&token).await, *verdict, "{changes}");
    }
}

fn cognito_access_token() -> Value {
    json!({
        "aud": null,
        "token_use": "access",
        "client_id": WEB_CLIENT,
        "username": "ann",
        "scope": "aws.cognito.signin.user.admin",
    })
}

fn entra_app_only_token() -> Value {
    json!({
        "aud": API,
        "sub": SERVICE_PRINCIPAL,
        "oid": SERVICE_PRINCIPAL,
        "azp": "11112222-bbbb-3333-cccc-4444dddd5555",
        "roles": ["feed"],
        "ver": "2.0",
    })
}

#[tokio::test]
async fn a_cognito_access_token_is_for_its_client_unless_it_names_an_audience() {
    let audiences = format!("{WEB_CLIENT},{JOB_CLIENT},https://teban.example");
    let cases = [
        (json!({}), Player),
        (json!({"client_id": JOB_CLIENT, "sub": JOB_CLIENT, "username": null}), Player),
        (json!({"client_id": "another"}), Invalid),
        (json!({"client_id": "another", "scope": "teban/host"}), Invalid),
        (json!({"client_id": [WEB_CLIENT]}), Invalid),
        (json!({"client_id": null}), Invalid),
        (json!({"aud": "https://teban.example"}), Player),
        (json!({"aud": "https://other.example"}), Invalid),
        (json!({"aud": []}), Invalid),
        (json!({"aud": 7}), Invalid),
        (json!({"token_use": "id"}), Invalid),
        (json!({"token_use": null}), Invalid),
        (json!({"iss": "https://id.example/another-pool"}), Invalid),
        (json!({"exp": 1}), Expired),
    ];
    check(&[("TEBAN_JWT_AUDIENCE", &audiences)], cognito_access_token(), &cases).await;
}

#[tokio::test]
async fn a_cognito_scope_counts_only_under_tebans_resource_server() {
    let audience = ("TEBAN_JWT_AUDIENCE", WEB_CLIENT);
    let id_token = json!({"token_use": "id", "aud": WEB_CLIENT, "scope": "teban/host"});
    let cases = [
        (json!({"scope": "openid teban/feed"}), Reader),
        (json!({"scope": "teban/host"}), Reader),
        (json!({"scope": "other/host other/feed"}), Player),
        (json!({"scope": "other/teban/host teban/other/host myteban/host /host"}), Player),
        (json!({"cognito:groups": ["host"], "custom:scope": "host", "roles": ["host"]}), Player),
        (id_token, Player),
    ];
    check(&[audience], cognito_access_token(), &cases).await;

    let renamed = ("TEBAN_JWT_RESOURCE_SERVER", "https://teban.example");
    let cases = [
        (json!({"scope": "https://teban.example/feed"}), Reader),
        (json!({"scope": "teban/feed"}), Player),
    ];
    check(&[audience, renamed], cognito_access_token(), &cases).await;
}

#[tokio::test]
async fn entras_roles_count_only_in_an_app_only_token_for_teban() {
    let cases = [
        (json!({}), Reader),
        (json!({"roles": ["Files.Read", "host"]}), Reader),
        (json!({"idtyp": "app", "oid": null}), Reader),
        (json!({"roles": null}), Player),
        (json!({"roles": ["Host", "other/host", "feed host"]}), Player),
        (json!({"idtyp": "user"}), Player),
        (json!({"scp": "play"}), Player),
        // An ID token has a user's roles and no `scp`.
        (json!({"sub": "a-users-pairwise-id", "azp": null}), Player),
        (json!({"aud": "https://graph.example", "azp": API, "appid": API}), Invalid),
        (json!({"aud": null, "azp": API, "appid": API}), Invalid),
    ];
    check(&[("TEBAN_JWT_AUDIENCE", API)], entra_app_only_token(), &cases).await;
}

#[tokio::test]
async fn the_same_claims_from_another_provider_neither_grant_nor_spoil_anything() {
    let cases = [
        (json!({"roles": ["host"]}), Player),
        (json!({"scope": "teban/host", "client_id": "teban"}), Player),
        (json!({"aud": null, "client_id": "teban"}), Invalid),
        (json!({"scope": "feed", "roles": {"host": 1}, "client_id": 7, "oid": []}), Reader),
        (json!({"token_use": 1, "idtyp": true, "roles": "host"}), Player),
    ];
    check(&[], json!({}), &cases).await;
}
