//! What a token says, in the dialects of the providers.

use serde::Deserialize;
use serde_json::Value;

use super::Scope;

/// Provider-specific claims are `Value`s, since another provider may use the name for any type.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Claims {
    pub sub: String,
    pub exp: f64,
    pub teban_guest: bool,
    aud: Value,
    scope: Option<Scopes>,
    scp: Option<Scopes>,
    // Amazon Cognito
    token_use: Value,
    client_id: Value,
    // Microsoft Entra
    idtyp: Value,
    oid: Value,
    roles: Value,
}

/// OAuth puts spaces between scopes, but some issuers write a list.
#[derive(Deserialize)]
#[serde(untagged)]
enum Scopes {
    Spaced(String),
    Listed(Vec<String>),
}

impl Claims {
    /// The name and the values of the claim that says whom the token is for.
    pub fn audience(&self) -> (&'static str, &[Value]) {
        match &self.aud {
            Value::Null if self.is_cognito_access_token() => {
                ("client_id", std::slice::from_ref(&self.client_id))
            }
            Value::Null => ("aud", &[]),
            Value::Array(audiences) => ("aud", audiences),
            audience => ("aud", std::slice::from_ref(audience)),
        }
    }

    /// `resource_server` is teban's identifier at Cognito, which writes it before each scope.
    pub fn grants(&self, scope: Scope, resource_server: &str) -> bool {
        let name = scope.name();
        self.has_scope(name)
            || self.is_cognito_access_token()
                && self.has_scope(&format!("{resource_server}/{name}"))
            || self.is_entra_app_only_token() && self.has_role(name)
    }

    fn has_scope(&self, wanted: &str) -> bool {
        self.scope.iter().chain(&self.scp).any(|scopes| match scopes {
            Scopes::Spaced(names) => names.split(' ').any(|name| name == wanted),
            Scopes::Listed(names) => names.iter().any(|name| name == wanted),
        })
    }

    fn has_role(&self, wanted: &str) -> bool {
        self.roles.as_array().is_some_and(|roles| roles.iter().any(|role| role == wanted))
    }

    fn is_cognito_access_token(&self) -> bool {
        self.token_use == "access"
    }

    /// A user's roles do not count: they go to every client that the user signs in to.
    fn is_entra_app_only_token(&self) -> bool {
        // `idtyp` is optional. Without it, only an application is its own subject.
        let is_app = if self.idtyp.is_null() { self.oid == *self.sub } else { self.idtyp == "app" };
        is_app && self.scp.is_none()
    }
}
