//! Validates a token's claims, and turns them into the caller's identity.

use std::time::Duration;

use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use teban_referee::{Caller, PlayerId};
use tonic::Status;

use super::claims::Claims;
use super::{Expiry, Identity, Scope, TokenConfig, refusals};

/// How far the issuer's clock may be from ours.
const LEEWAY: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Policy {
    validation: Validation,
    /// If this is empty, any audience is accepted.
    audiences: Vec<String>,
    resource_server: String,
}

impl Policy {
    /// Requires the issuers and the audiences that are set.
    pub fn new(config: &TokenConfig) -> Self {
        let mut policy = Self::for_any_issuer_and_audience(config);
        let issuers = config.issuers();
        if !issuers.is_empty() {
            policy.validation.set_issuer(&issuers);
            // The library passes a token that leaves a claim out, unless it is also required.
            policy.validation.required_spec_claims.insert("iss".to_owned());
        }
        policy.audiences = config.audiences().into_iter().map(str::to_owned).collect();
        policy
    }

    pub fn for_any_issuer_and_audience(config: &TokenConfig) -> Self {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.leeway = LEEWAY.as_secs();
        validation.validate_nbf = true;
        // The library looks for the audience in `aud` alone.
        validation.validate_aud = false;
        let resource_server = config.resource_server().to_owned();
        Self { validation, audiences: Vec::new(), resource_server }
    }

    pub fn identify(
        &self,
        token: &str,
        key: &DecodingKey,
        algorithm: Algorithm,
    ) -> Result<Identity, Status> {
        let mut validation = self.validation.clone();
        validation.algorithms = vec![algorithm];
        let decoded = jsonwebtoken::decode::<Claims>(token, key, &validation);
        let claims = decoded.map_err(refusals::rejection)?.claims;
        self.require_audience(&claims)?;

        let is_guest = claims.teban_guest;
        let has = |scope| !is_guest && claims.grants(scope, &self.resource_server);
        let is_host = has(Scope::Host);
        let (sees_all, sees_secrets) = (is_host || has(Scope::Feed), has(Scope::Secrets));
        let expiry = Expiry(Duration::from_secs(claims.exp as u64).saturating_add(LEEWAY));
        // The library counts whole seconds, and would admit a stream that has just been ended.
        if expiry.has_passed() {
            return Err(refusals::expired());
        }
        let player = PlayerId::new(claims.sub)
            .map_err(|error| refusals::invalid(&format!("sub: {error}")))?;
        Ok(Identity {
            caller: Caller { player, is_host, sees_all, sees_secrets },
            expiry,
            is_guest,
        })
    }

    fn require_audience(&self, claims: &Claims) -> Result<(), Status> {
        let (claim, named) = claims.audience();
        let is_named = |audience: &String| named.iter().any(|name| name == audience);
        if self.audiences.is_empty() || self.audiences.iter().any(is_named) {
            Ok(())
        } else if named.is_empty() {
            Err(refusals::invalid(&format!("it has no {claim} claim")))
        } else {
            Err(refusals::invalid(&format!("its {claim} is not this server's audience")))
        }
    }
}
