//! Invitation codes. A code is a signature of its match's id, so none is stored.

use ring::hmac;
use subtle::ConstantTimeEq;
use teban_referee::MatchId;
use teban_runtime::Secret;

const CODE_BYTES: usize = 10;

#[derive(Clone)]
pub struct Invitations(hmac::Key);

impl Invitations {
    pub fn new(secret: &Secret) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, secret.expose().as_bytes()))
    }

    pub fn code(&self, id: MatchId) -> String {
        let signature = hmac::sign(&self.0, format!("invitation {id}").as_bytes());
        signature.as_ref()[..CODE_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The code may be typed in any letter case.
    pub fn is_valid(&self, id: MatchId, code: &str) -> bool {
        code.trim().to_ascii_lowercase().as_bytes().ct_eq(self.code(id).as_bytes()).into()
    }
}
