//! The cryptography of the HTTP client, which both object storage and webhooks use.

/// reqwest panics unless the process has a provider. It is no error if it has one already.
#[allow(deprecated, reason = "ring is far quicker to build than aws-lc")]
pub fn choose_provider() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}
