//! Why a command ends with status 1.

use std::path::Path;
use std::{fmt, io};

use serde_json::{Value, json};
use teban_game::Violation;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub reason: String,
    pub message: String,
    /// The server was unavailable or busy, so the same call may succeed later.
    pub is_transient: bool,
    /// What the command's JSON holds beside `error`.
    fields: Value,
}

impl Failure {
    /// The one reason that ends a command with status 2.
    pub const WRONG_USAGE: &str = "WRONG_USAGE";

    pub fn new(reason: &str, message: impl Into<String>) -> Self {
        Self {
            reason: reason.to_owned(),
            message: message.into(),
            is_transient: false,
            fields: json!({}),
        }
    }

    /// For `map_err`: names the action and the path of a failed system call.
    pub fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::new("IO_ERROR", format!("cannot {action} {}: {cause}", path.display()))
    }

    /// Adds the fields of an object to the JSON.
    pub fn with(self, fields: Value) -> Self {
        Self { fields, ..self }
    }

    /// Prefixes the message with where it happened.
    pub fn at(self, location: impl fmt::Display) -> Self {
        Self { message: format!("{location}: {}", self.message), ..self }
    }

    pub fn to_json(&self) -> Value {
        let mut object = self.fields.clone();
        object["error"] = json!({"reason": self.reason, "message": self.message});
        object
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.message, self.reason)
    }
}

impl From<Violation> for Failure {
    fn from(violation: Violation) -> Self {
        Self::new(&violation.reason, violation.message)
    }
}

impl From<teban_client::Error> for Failure {
    fn from(error: teban_client::Error) -> Self {
        Self { is_transient: error.is_transient(), ..Self::new(&error.reason, error.message) }
    }
}

impl From<teban_postgres::Error> for Failure {
    fn from(error: teban_postgres::Error) -> Self {
        Self::new("POSTGRES_FAILED", error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::new("IO_ERROR", error.to_string())
    }
}
