//! One receiver of Standard Webhooks: <https://www.standardwebhooks.com>.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::{Response, StatusCode, Url, redirect};
use ring::hmac;

use super::message::Message;
use crate::error::with_root_cause;
use crate::{Error, tls};

const SECRET_PREFIX: &str = "whsec_";
const SECRET_BYTES: std::ops::RangeInclusive<usize> = 24..=64;

/// A wrong `Retry-After` must not stop delivery for days.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(3600);

/// An answer's body is read only so that its connection can be used again.
const MAX_ANSWER_BYTES: usize = 64 << 10;

/// Where webhooks go, and the keys that sign them.
///
/// ```
/// use std::time::Duration;
///
/// let (url, secret) = ("https://user:word@example.com/hooks", format!("whsec_{}", "A".repeat(32)));
/// let endpoint = teban_replay::Endpoint::new(url, &secret, Duration::from_secs(15))?;
/// assert_eq!(endpoint.origin(), "https://example.com");
/// # Ok::<_, teban_replay::Error>(())
/// ```
pub struct Endpoint {
    url: Url,
    keys: Vec<hmac::Key>,
    client: reqwest::Client,
}

pub(super) enum Attempt {
    Delivered,
    Gone,
    Failed { cause: String, retry_after: Duration },
}

impl Endpoint {
    /// `secrets` has one `whsec_` secret, or several between spaces, each of which signs.
    ///
    /// # Errors
    ///
    /// `INVALID_WEBHOOK`, with a message that quotes neither the URL nor a secret.
    pub fn new(url: &str, secrets: &str, timeout: Duration) -> Result<Self, Error> {
        let url = Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let url =
            url.ok_or(Error::Webhook("the webhook needs an http:// or https:// URL".into()))?;
        let keys: Option<Vec<_>> = secrets.split_whitespace().map(key).collect();
        let keys = keys.filter(|keys| !keys.is_empty()).ok_or_else(|| {
            Error::Webhook(format!(
                "a webhook's secret is {SECRET_PREFIX} and then 24 to 64 random bytes in base64; \
                make one with: echo {SECRET_PREFIX}$(openssl rand -base64 32)"
            ))
        })?;
        tls::choose_provider();
        let client = reqwest::Client::builder()
            .user_agent(concat!("teban/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none())
            .timeout(timeout)
            .build()
            .map_err(|error| {
                Error::Webhook(format!("cannot send webhooks: {}", cause_of(error)))
            })?;
        Ok(Self { url, keys, client })
    }

    /// The URL's scheme, host and port. Any other part of it may be a credential.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub(super) async fn send(&self, message: &Message) -> Attempt {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let request = (self.client.post(self.url.clone()))
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", &message.id)
            .header("webhook-timestamp", now)
            .header("webhook-signature", self.signatures(message, now))
            .body(message.body.clone());
        let answer = match request.send().await {
            Ok(answer) => answer,
            Err(error) => {
                return Attempt::Failed { cause: cause_of(error), retry_after: Duration::ZERO };
            }
        };
        let status = answer.status();
        let retry_after =
            answer.headers().get(RETRY_AFTER).and_then(|value| delay(value.to_str().ok()?));
        drain(answer).await;
        let cause = match status {
            _ if status.is_success() => return Attempt::Delivered,
            StatusCode::GONE => return Attempt::Gone,
            _ if status.is_redirection() => format!("it answered {status}, which is not followed"),
            _ => format!("it answered {status}"),
        };
        Attempt::Failed { cause, retry_after: retry_after.unwrap_or_default() }
    }

    fn signatures(&self, message: &Message, timestamp: u64) -> String {
        let content = format!("{}.{timestamp}.{}", message.id, message.body);
        let sign =
            |key| format!("v1,{}", BASE64_STANDARD.encode(hmac::sign(key, content.as_bytes())));
        self.keys.iter().map(sign).collect::<Vec<_>>().join(" ")
    }
}

fn key(secret: &str) -> Option<hmac::Key> {
    let bytes = BASE64_STANDARD.decode(secret.strip_prefix(SECRET_PREFIX)?).ok()?;
    SECRET_BYTES.contains(&bytes.len()).then(|| hmac::Key::new(hmac::HMAC_SHA256, &bytes))
}

/// Reads a `Retry-After`, which is a number of seconds or a date.
fn delay(text: &str) -> Option<Duration> {
    let until = || httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    let delay = text.parse().ok().map(Duration::from_secs).or_else(until)?;
    Some(delay.min(MAX_RETRY_AFTER))
}

async fn drain(mut answer: Response) {
    let mut bytes = 0;
    while bytes < MAX_ANSWER_BYTES
        && let Ok(Some(chunk)) = answer.chunk().await
    {
        bytes += chunk.len();
    }
}

fn cause_of(error: reqwest::Error) -> String {
    with_root_cause(&error.without_url())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_and_at_most_an_hour() {
        let soon = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(600));
        assert!((500..=600).contains(&delay(&soon).unwrap().as_secs()));
        assert_eq!(delay("7"), Some(Duration::from_secs(7)));
        assert_eq!(delay(&u64::MAX.to_string()), Some(MAX_RETRY_AFTER));
        assert_eq!(["-1", "soon", "Sun, 06 Nov 1994 08:49:37 GMT"].map(delay), [None; 3]);
    }
}
