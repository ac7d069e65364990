//! TLS on every hop, with certificates that `openssl` makes for each test.

use std::time::Duration;

use teban_client::{Client, Error};
use teban_postgres::TestDatabase;
use teban_runtime::Running;

use crate::authority::Authority;
use crate::stack::{JWT_SECRET, config, token};

impl Authority {
    fn serving<C: clap::Parser>(&self, flags: &[&str]) -> C {
        config(&[&["--tls-cert", &self.cert, "--tls-key", &self.key], flags].concat())
    }

    async fn gateway(&self, ca: &str, flags: &[&str]) -> Running {
        let flags = [&["--jwt-secret", JWT_SECRET, "--tls-ca", ca], flags].concat();
        teban_gateway::start(self.serving(&flags)).await.unwrap()
    }

    async fn list_games(&self, url: &str) -> Result<(), Error> {
        let client = Client::trusting(url, &token("p0", &[]), &std::fs::read(&self.ca).unwrap())?;
        client.with_patience(Duration::ZERO).list_games().await.map(drop)
    }
}

fn by_name(service: &Running) -> String {
    service.url().replace("127.0.0.1", "localhost")
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_plays_with_tls_on_every_hop() {
    let (authority, database) = (Authority::new(), TestDatabase::create().await.unwrap());
    let history = teban_history::start(authority.serving(&["--database-url", &database.url()]));
    let history = history.await.unwrap();
    let rules = teban_rules::start(authority.serving(&[])).await.unwrap();
    let flags = ["--history-url", &by_name(&history), "--rules-url", &by_name(&rules)];
    let gateway = authority.gateway(&authority.ca, &flags).await;

    // The variable names the system's roots.
    for trust in ["TEBAN_TLS_CA", "SSL_CERT_FILE"] {
        let mut teban = tokio::process::Command::new(crate::stack::teban_program());
        teban.env_clear().env(trust, &authority.ca).args(["match", "create", "blokus"]);
        teban.env("TEBAN_URL", by_name(&gateway)).env("TEBAN_TOKEN", token("p0", &[]));
        let output = teban.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[tokio::test]
async fn a_peer_must_prove_the_urls_name_to_a_trusted_authority() {
    let (ours, theirs) = (Authority::new(), Authority::new());
    let rules = teban_rules::start(ours.serving(&[])).await.unwrap();
    for (ca, url, cause) in [
        (&theirs.ca, by_name(&rules), "invalid peer certificate"),
        (&ours.ca, rules.url(), "not valid for name"),
    ] {
        let gateway = ours.gateway(ca, &["--rules-url", &url]).await;
        let error = ours.list_games(&by_name(&gateway)).await.unwrap_err();
        assert!(error.reason == "RULES_UNAVAILABLE" && error.message.contains(cause), "{error}");
    }
    let gateway = ours.gateway(&ours.ca, &["--rules-url", &by_name(&rules)]).await;
    ours.list_games(&by_name(&gateway)).await.unwrap();
    for refused in
        [theirs.list_games(&by_name(&gateway)).await, ours.list_games(&gateway.url()).await]
    {
        assert!(refused.unwrap_err().message.contains("invalid peer certificate"));
    }
    assert_eq!(Client::trusting(&gateway.url(), "t", b"junk").unwrap_err().reason, "INVALID_CA");
}

#[tokio::test]
async fn a_renewed_certificate_is_served_with_no_restart() {
    let (old, new) = (Authority::new(), Authority::new());
    let rules = teban_rules::start(config(&[])).await.unwrap();
    let gateway = old.gateway(&old.ca, &["--rules-url", &rules.url()]).await;
    old.list_games(&by_name(&gateway)).await.unwrap();
    std::fs::rename(&new.cert, &old.cert).unwrap();
    std::fs::rename(&new.key, &old.key).unwrap();
    let renewed = async {
        while new.list_games(&by_name(&gateway)).await.is_err() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), renewed).await.unwrap();
}

#[tokio::test]
async fn a_bad_file_is_named_at_the_start() {
    let (ours, theirs) = (Authority::new(), Authority::new());
    let missing = format!("{}.missing", ours.cert);
    for (cert, key, expected) in [
        (&missing, &ours.key, format!("cannot read {missing}")),
        (&ours.key, &ours.key, format!("{} is not a file of PEM certificates", ours.key)),
        (&ours.cert, &ours.ca, format!("{} holds no unencrypted PEM private key", ours.ca)),
        (&ours.cert, &theirs.key, format!("{} is not the key of {}", theirs.key, ours.cert)),
    ] {
        let refusal = teban_rules::start(config(&["--tls-cert", cert, "--tls-key", key])).await;
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.starts_with(&expected), "{refusal}");
    }
}
