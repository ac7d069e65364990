//! An identity provider's key endpoint, on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

use crate::issuer::openssl;

#[derive(Default)]
struct State {
    /// With none, a caller waits until there is one.
    answer: Option<String>,
    fetches: usize,
}

pub struct Provider {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Provider {
    pub fn of(keys: &[&Value]) -> Self {
        Self::start(keys, None)
    }

    /// Its self-signed certificate is `cert.pem` in `folder`.
    pub fn over_tls(keys: &[&Value], folder: &Path) -> Self {
        let cert = folder.join("cert.pem");
        let both = openssl(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=provider \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout -",
        );
        std::fs::write(&cert, &both).unwrap();
        let chain = vec![CertificateDer::from_pem_slice(&both).unwrap()];
        #[allow(deprecated, reason = "ring is far quicker to build than aws-lc")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ServerConfig::builder_with_provider(ring).with_safe_default_protocol_versions();
        let tls = tls.unwrap().with_no_client_auth();
        let tls = tls.with_single_cert(chain, PrivateKeyDer::from_pem_slice(&both).unwrap());
        Self::start(keys, Some(Arc::new(tls.unwrap())))
    }

    fn start(keys: &[&Value], tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let url = format!("{scheme}://{}/keys", listener.local_addr().unwrap());
        let provider = Self { url, state: Arc::default() };
        provider.publish(keys);
        let state = provider.state.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                match tls.clone().map(|tls| ServerConnection::new(tls).unwrap()) {
                    Some(session) => serve(StreamOwned::new(session, socket), &state),
                    None => serve(socket, &state),
                }
            }
        });
        provider
    }

    pub fn publish(&self, keys: &[&Value]) {
        self.answer("200 OK", &json!({"keys": keys}).to_string());
    }

    pub fn answer(&self, status: &str, body: &str) {
        let answer = format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        self.state.lock().unwrap().answer = Some(answer);
    }

    pub fn hang(&self) {
        self.state.lock().unwrap().answer = None;
    }

    pub fn fetches(&self) -> usize {
        self.state.lock().unwrap().fetches
    }
}

fn serve(mut socket: impl Read + Write, state: &Mutex<State>) {
    let head = BufReader::new(&mut socket).lines().map_while(Result::ok);
    head.take_while(|line| !line.is_empty()).for_each(drop);
    state.lock().unwrap().fetches += 1;
    let answer = loop {
        if let Some(answer) = state.lock().unwrap().answer.clone() {
            break answer;
        }
        std::thread::sleep(Duration::from_millis(10));
    };
    // The gateway hangs up on an answer that is too long or too slow.
    let _ = socket.write_all(answer.as_bytes()).and_then(|()| socket.flush());
}
