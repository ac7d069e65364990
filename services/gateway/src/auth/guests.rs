//! Anonymous players. Nothing is stored about a guest, who exists only as a token.

use std::time::{Duration, UNIX_EPOCH};

use teban_proto::gateway::v1::Guest;
use teban_referee::PlayerId;
use teban_runtime::{Secret, StartError, failure};
use tonic::{Code, Status};
use uuid::Uuid;

use super::token::{Issued, sign};
use super::{Identity, TokenConfig};
use crate::limits::GuestRate;

const LIFETIME: Duration = Duration::from_secs(30 * 24 * 3600);

pub struct Guests {
    /// `None` while guests are off.
    secret: Option<Secret>,
    rate: GuestRate,
}

impl Guests {
    pub fn new(config: &TokenConfig, rate: GuestRate) -> Result<Self, StartError> {
        Ok(Self { secret: config.guest_secret()?, rate })
    }

    pub fn create(&self) -> Result<Guest, Status> {
        let secret = self.secret()?;
        self.rate.count()?;
        issue(secret, PlayerId::guest(Uuid::new_v4()).to_string())
    }

    pub fn renew(&self, identity: &Identity) -> Result<Guest, Status> {
        let secret = self.secret()?;
        if !identity.is_guest {
            let message = "only a token from CreateGuest or RenewGuest can be renewed here";
            return Err(failure(Code::PermissionDenied, "NOT_A_GUEST", message));
        }
        issue(secret, identity.caller.player.to_string())
    }

    fn secret(&self) -> Result<&Secret, Status> {
        self.secret.as_ref().ok_or_else(|| {
            let message = "this server takes no guests; ask its operator for a token";
            failure(Code::FailedPrecondition, "GUESTS_DISABLED", message)
        })
    }
}

fn issue(secret: &Secret, player_id: String) -> Result<Guest, Status> {
    let exp = jsonwebtoken::get_current_timestamp() + LIFETIME.as_secs();
    let claims = Issued { sub: &player_id, exp, scope: String::new(), teban_guest: true };
    let token = sign(secret, &claims)
        .map_err(|error| failure(Code::Internal, "SIGNING_FAILED", error.to_string()))?;
    let expire_time = Some((UNIX_EPOCH + Duration::from_secs(exp)).into());
    Ok(Guest { player_id, token, expire_time })
}
