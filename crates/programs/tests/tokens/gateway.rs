//! The gateway program, with no service behind it.

use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use teban_proto::gateway::v1::VerifyMatchesRequest;
use teban_proto::gateway::v1::feed_service_client::FeedServiceClient;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Request};

use crate::issuer::{AUDIENCE, ISSUER};
use crate::provider::Provider;

pub const SECRET: &str = "the-secret-that-signs-tokens";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Player,
    Reader,
    Invalid,
    Expired,
    Unavailable,
}

pub struct Gateway {
    channel: Channel,
    _program: Child,
    _upstream: TcpListener,
}

impl Gateway {
    pub async fn trusting(provider: &Provider, more: &[(&str, &str)]) -> Self {
        let named = [
            ("TEBAN_JWKS_URL", &*provider.url),
            ("TEBAN_JWT_ISSUER", ISSUER),
            ("TEBAN_JWT_AUDIENCE", AUDIENCE),
        ];
        Self::start(&[&named, more].concat()).await.unwrap()
    }

    /// The error is what it logged before giving up.
    pub async fn start(variables: &[(&str, &str)]) -> Result<Self, String> {
        let upstream = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", upstream.local_addr().unwrap());
        let mut program = (Command::new(env!("CARGO_BIN_EXE_teban-gateway")).env_clear())
            .args(["--listen=127.0.0.1:0", "--service-secret=the-services-own-secret"])
            .args(["rules", "history", "simulation"].map(|name| format!("--{name}-url={url}")))
            .envs(variables.iter().copied())
            .env("TEBAN_MAX_PLAYER_RATE", "0")
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let mut log = BufReader::new(program.stderr.take().unwrap()).lines();
        let mut said = String::new();
        while let Some(line) = log.next_line().await.unwrap() {
            if let Some((_, rest)) =
                line.split_once("127.0.0.1:").filter(|_| line.contains("serving"))
            {
                let port: String = rest.chars().take_while(char::is_ascii_digit).collect();
                let endpoint = Endpoint::from_shared(format!("http://127.0.0.1:{port}")).unwrap();
                tokio::spawn(async move { while let Ok(Some(_)) = log.next_line().await {} });
                let channel = endpoint.connect_lazy();
                return Ok(Self { channel, _program: program, _upstream: upstream });
            }
            said += &line;
        }
        assert!(!program.wait().await.unwrap().success());
        Err(said)
    }

    /// Makes a call that the gateway always refuses by itself. The reason shows how far the token
    /// got.
    pub async fn judge(&self, token: &str) -> Verdict {
        let mut request = Request::new(VerifyMatchesRequest { match_ids: vec!["?".to_owned()] });
        request.metadata_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
        let mut client = FeedServiceClient::new(self.channel.clone());
        let status = client.verify_matches(request).await.unwrap_err();
        match (status.code(), teban_runtime::reason_of(&status).as_deref()) {
            (Code::PermissionDenied, Some("SCOPE_REQUIRED")) => Verdict::Player,
            (Code::InvalidArgument, Some("INVALID_MATCH_ID")) => Verdict::Reader,
            (Code::Unauthenticated, Some("TOKEN_INVALID")) => Verdict::Invalid,
            (Code::Unauthenticated, Some("TOKEN_EXPIRED")) => Verdict::Expired,
            (Code::Unavailable, Some("KEYS_UNAVAILABLE")) => Verdict::Unavailable,
            _ => panic!("{status}"),
        }
    }

    pub async fn wait_for(&self, verdict: Verdict, token: &str) {
        let asking = async {
            while self.judge(token).await != verdict {
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        let waited = tokio::time::timeout(Duration::from_secs(60), asking).await;
        assert!(waited.is_ok(), "the verdict never became {verdict:?}");
    }
}
