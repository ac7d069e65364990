mod postgres_dies;

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::sandbox::{Sandbox, string};

#[test]
fn up_starts_again_after_a_kill_with_its_data_and_honours_older_tokens() {
    let sandbox = Sandbox::new();
    let token = string(&sandbox.json(0, &["token", "ann"])["token"]);
    let (mut first, _) = sandbox.up();
    let id =
        string(&sandbox.json(0, &["match", "create", "blokus", "--token", &token])["match_id"]);
    sandbox.json(0, &["match", "act", &id, "a20"]);
    first.signal(Signal::KILL);
    first.wait();
    assert_eq!(sandbox.refusal(&["match", "list"]), "NOT_RUNNING");

    let (mut second, announcement) = sandbox.up();
    let url = string(&announcement["url"]);
    let shown = sandbox.json(0, &["match", "show", &id, "--url", &url, "--token", &token]);
    assert_eq!((&shown["version"], &shown["seats"][3]["player_id"]), (&2.into(), &"ann".into()));
    assert_eq!(sandbox.refusal(&["up", "--listen", "127.0.0.1:0"]), "ALREADY_RUNNING");
    sandbox.json(0, &["match", "list"]);

    assert!(sandbox.has_a_cluster_running());
    second.signal(Signal::INT);
    assert_eq!(second.wait(), Some(0));
    assert!(!sandbox.has_a_cluster_running());
}

#[test]
fn up_uses_a_given_database_in_place_of_its_own() {
    let (owner, guest) = (Sandbox::new(), Sandbox::new());
    let (_owner, announcement) = owner.up();
    let database = string(&announcement["database_url"]);
    let mut second =
        guest.spawn(&["up", "--listen", "localhost:0", "--database-url", &database, "--json"]);
    assert_eq!(second.next_json()["database_url"], database);
    let id = string(&guest.json(0, &["match", "create", "blokus"])["match_id"]);
    assert_eq!(owner.json(0, &["match", "show", &id])["version"], 1);
    assert!(!guest.path("data/postgres").exists());
}

#[test]
fn up_reads_the_databases_variables_in_historys_order() {
    let (owner, guest) = (Sandbox::new(), Sandbox::new());
    let (_owner, announcement) = owner.up();
    let database = string(&announcement["database_url"]);
    for (first, second) in [(&*database, "not a URL"), ("", &*database)] {
        let (_up, used) = guest.up_with(&[("TEBAN_DATABASE_URL", first), ("DATABASE_URL", second)]);
        assert_eq!(used["database_url"], database);
    }
}

#[test]
fn the_private_cluster_is_not_migrated_through_another_databases_direct_url() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up_with(&[("TEBAN_DIRECT_DATABASE_URL", "not a URL")]);
    sandbox.json(0, &["match", "create", "blokus"]);
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["replay", "verify"]);
    command.envs(["TEBAN_DATA_DIR", "TEBAN_PARTITION", "TEBAN_CHECKPOINT"].map(|name| (name, "")));
    let output = command.env("XDG_DATA_HOME", sandbox.path("home")).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("home/teban") && error.contains("NOT_RUNNING"), "{error}");
}

#[test]
fn a_taken_port_is_named_and_leaves_nothing_running() {
    let sandbox = Sandbox::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let failed = sandbox.json(1, &["up", "--listen", &address]);
    assert!(string(&failed["error"]["message"]).contains(&address), "{failed}");
    assert!(!sandbox.has_a_cluster_running());
}

#[test]
fn up_does_not_wait_for_a_database_that_is_out_of_reach() {
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = closed.local_addr().unwrap();
    let url = format!("postgres://teban:hunter2@{address}/teban");
    let failed = Sandbox::new().json(1, &["up", "--listen", "127.0.0.1:0", "--database-url", &url]);
    let message = string(&failed["error"]["message"]);
    assert!(message.contains(&format!("cannot connect to Postgres at {address}")), "{message}");
    assert!(!message.contains("hunter2"), "{message}");
}

#[test]
fn the_secret_is_private_to_its_owner() {
    let sandbox = Sandbox::new();
    sandbox.json(0, &["token", "ann", "--scope", "feed"]);
    let mode = sandbox.path("data/jwt-secret").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn a_token_minted_here_is_never_sent_to_another_address() {
    let sandbox = Sandbox::new();
    let (_up, announcement) = sandbox.up();
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    other.set_nonblocking(true).unwrap();
    let url = format!("http://{}", other.local_addr().unwrap());
    assert_eq!(sandbox.refusal(&["games", "--url", &url]), "TOKEN_REQUIRED");
    assert_eq!(sandbox.refusal(&["games", "--url", &url, "--as", "ann"]), "TOKEN_REQUIRED");
    assert!(other.accept().is_err());
    let games = sandbox.json(0, &["games", "--url", &string(&announcement["url"])]);
    assert_eq!(games["games"][0]["id"], "blokus");
}

#[test]
fn a_token_is_signed_with_the_secret_in_the_environment() {
    let (sandbox, secret) = (Sandbox::new(), "an-operators-own-secret");
    let made = sandbox.command(&["token", "ann"]).env("TEBAN_JWT_SECRET", secret).output().unwrap();
    let token = String::from_utf8(made.stdout).unwrap();
    let (signed, signature) = token.trim().rsplit_once('.').unwrap();
    let key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, secret.as_bytes());
    assert_eq!(signature, URL_SAFE_NO_PAD.encode(ring::hmac::sign(&key, signed.as_bytes())));
}

#[tokio::test]
async fn up_takes_guests() {
    let sandbox = Sandbox::new();
    let (_up, announcement) = sandbox.up();
    let client = teban_client::Client::anonymous(&string(&announcement["url"])).unwrap();
    let guest = client.create_guest(Default::default()).await.unwrap().guest.unwrap();
    sandbox.json(0, &["match", "list", "--token", &guest.token]);
}
