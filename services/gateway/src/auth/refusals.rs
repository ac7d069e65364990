//! Why a token is refused. No message quotes any part of one, since messages reach logs.

use jsonwebtoken::errors::{Error, ErrorKind};
use teban_runtime::failure;
use tonic::{Code, Status};

pub fn missing() -> Status {
    failure(Code::Unauthenticated, "TOKEN_MISSING", "send the header `authorization: Bearer JWT`")
}

pub fn expired() -> Status {
    failure(Code::Unauthenticated, "TOKEN_EXPIRED", "the token has expired; get a new one")
}

pub fn banned() -> Status {
    failure(Code::PermissionDenied, "PLAYER_BANNED", "a host has banned this player")
}

pub fn invalid(problem: &str) -> Status {
    failure(Code::Unauthenticated, "TOKEN_INVALID", format!("the token is refused: {problem}"))
}

pub fn unknown_key() -> Status {
    invalid("this server has no key for its kid and alg")
}

pub fn keys_unavailable() -> Status {
    let message = "the token's key cannot be fetched from the identity provider now; try again";
    failure(Code::Unavailable, "KEYS_UNAVAILABLE", message)
}

pub fn rejection(error: Error) -> Status {
    match error.kind() {
        ErrorKind::ExpiredSignature => expired(),
        ErrorKind::ImmatureSignature => invalid("it is not valid yet"),
        ErrorKind::InvalidSignature | ErrorKind::InvalidEcdsaKey | ErrorKind::InvalidEddsaKey => {
            invalid("it was not signed with this server's key")
        }
        ErrorKind::InvalidIssuer => invalid("its iss is not this server's issuer"),
        ErrorKind::MissingRequiredClaim(claim) => invalid(&format!("it has no {claim} claim")),
        _ => invalid("it is not a well-formed JWT"),
    }
}
