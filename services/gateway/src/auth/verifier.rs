//! Authenticates callers by their tokens.

use std::sync::{Arc, Weak};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use http::{Extensions, HeaderMap};
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey};
use quick_cache::sync::Cache;
use ring::digest;
use teban_runtime::{Authenticator, Shutdown, StartError, bearer_token};
use tonic::Status;

use super::fetch::Fetcher;
use super::keys::KeySet;
use super::policy::Policy;
use super::provider::Provider;
use super::{Bans, Identity, TokenConfig, refusals};

const MAX_CACHED_TOKENS: usize = 20_000;

pub struct Verifier {
    secret: Option<(DecodingKey, Policy)>,
    provider: Option<(Provider, Policy)>,
    /// A guest's token is the gateway's own, and names no issuer or audience.
    guests: Policy,
    /// Keyed by the token's SHA-256, so that an entry is small and cannot be used as a credential.
    verified: Cache<[u8; 32], Verified>,
    bans: Arc<Bans>,
}

#[derive(Clone)]
struct Verified {
    identity: Identity,
    /// The provider's key set that verified the token. It is dropped when the keys change.
    keys: Option<Weak<KeySet>>,
}

impl Verified {
    fn is_valid(&self) -> bool {
        !self.identity.expiry.has_passed()
            && self.keys.as_ref().is_none_or(|keys| keys.strong_count() > 0)
    }
}

impl Verifier {
    /// At most `max_waiting` calls wait at once for a key to be fetched.
    pub fn start(
        config: &TokenConfig,
        max_waiting: usize,
        bans: Arc<Bans>,
        shutdown: Shutdown,
    ) -> Result<Self, StartError> {
        let (secret, url) = (config.secret()?, config.jwks_url()?);
        if secret.is_none() && url.is_none() {
            return Err("no token could be checked: set --jwt-secret (TEBAN_JWT_SECRET), \
                --jwks-url (TEBAN_JWKS_URL) or both"
                .into());
        }
        let strict = Policy::new(config);
        let lenient = Policy::for_any_issuer_and_audience(config);
        // If there is a provider, the configured issuer and audience apply only to its tokens.
        let own = if url.is_some() { lenient.clone() } else { strict.clone() };
        let secret = secret.map(|secret| DecodingKey::from_secret(secret.expose().as_bytes()));
        let provider = url
            .map(|url| Provider::start(Fetcher::new(url), config.refresh(), max_waiting, shutdown));
        Ok(Self {
            secret: secret.transpose()?.map(|key| (key, own)),
            provider: provider.map(|provider| (provider, strict)),
            guests: lenient,
            verified: Cache::new(MAX_CACHED_TOKENS),
            bans,
        })
    }

    fn identify(&self, token: &str) -> Result<Identity, Status> {
        let mut hash = [0; 32];
        hash.copy_from_slice(digest::digest(&digest::SHA256, token.as_bytes()).as_ref());
        if let Some(verified) = self.verified.get(&hash).filter(Verified::is_valid) {
            return Ok(verified.identity);
        }
        let verified = self.verify(token)?;
        self.verified.insert(hash, verified.clone());
        Ok(verified.identity)
    }

    fn verify(&self, token: &str) -> Result<Verified, Status> {
        let header = jsonwebtoken::decode_header(token).map_err(refusals::rejection)?;
        if header.alg == Algorithm::HS256 {
            let (key, policy) = self.secret.as_ref().ok_or_else(refusals::unknown_key)?;
            let identity = policy.identify(token, key, header.alg).or_else(|refusal| {
                let guest = self.guests.identify(token, key, header.alg).ok();
                guest.filter(|identity| identity.is_guest).ok_or(refusal)
            })?;
            return Ok(Verified { identity, keys: None });
        }
        let (provider, policy) = self.provider.as_ref().ok_or_else(refusals::unknown_key)?;
        let keys = provider.keys().ok_or_else(refusals::unknown_key)?;
        let key = keys.find(&header).ok_or_else(refusals::unknown_key)?;
        // Otherwise `RenewGuest` could trade a provider's token for one that outlives it.
        let identity = Identity { is_guest: false, ..policy.identify(token, key, header.alg)? };
        Ok(Verified { identity, keys: Some(Arc::downgrade(&keys)) })
    }
}

impl Authenticator for Verifier {
    fn is_public(&self, path: &str) -> bool {
        path == "/teban.gateway.v1.PlayerService/CreateGuest"
    }

    fn authenticate(&self, headers: &HeaderMap, extensions: &mut Extensions) -> Result<(), Status> {
        let identity = self.identify(bearer_token(headers).ok_or_else(refusals::missing)?)?;
        self.bans.require_unbanned(&identity.caller.player)?;
        extensions.insert(identity);
        Ok(())
    }

    fn refresh_keys(&self, headers: &HeaderMap) -> Option<BoxFuture<'static, Result<(), Status>>> {
        let (provider, _) = self.provider.as_ref()?;
        let header = jsonwebtoken::decode_header(bearer_token(headers)?).ok()?;
        let is_asymmetric = header.alg.family() != AlgorithmFamily::Hmac;
        is_asymmetric.then(|| provider.clone().wait_for_key(header).boxed())
    }
}
