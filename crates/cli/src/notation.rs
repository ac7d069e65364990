//! Shows actions in another of their game's notations.

use teban_game::{Detail, Violation};

use crate::failure::{Failure, Result};

#[derive(clap::Args)]
pub struct NotationArgs {
    /// Show actions in another notation: a key of their detail, such as `japanese` or `western` in
    /// shogi
    #[arg(long, value_name = "KEY")]
    notation: Option<String>,
}

impl NotationArgs {
    pub const CANONICAL: Self = Self { notation: None };

    pub fn is_asked(&self) -> bool {
        self.notation.is_some()
    }

    /// An action's text, from its effects or its structured form.
    pub fn show(&self, canonical: &str, detail: Option<&Detail>) -> Result<String> {
        let Some(asked) = &self.notation else { return Ok(canonical.to_owned()) };
        let texts = detail.into_iter().flatten();
        let texts = texts.filter_map(|(key, value)| Some((key.as_str(), value.as_str()?)));
        if let Some((_, text)) = texts.clone().find(|(key, _)| key.eq_ignore_ascii_case(asked)) {
            return Ok(text.to_owned());
        }
        let keys: Vec<_> = texts.map(|(key, _)| key).collect();
        // An action with no other text, such as a declaration, is written the same in every
        // notation.
        if keys.is_empty() {
            return Ok(canonical.to_owned());
        }
        let (asked, keys) = (Violation::quote(asked), keys.join(", "));
        let message = format!(
            "{canonical} has no text under {asked}; it has {keys}. Leave --notation out for the canonical text"
        );
        Err(Failure::new("UNKNOWN_NOTATION", message))
    }
}
