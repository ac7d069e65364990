use std::fmt;
use std::sync::Arc;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;

const MIN_BYTES: usize = 16;

/// A shared secret. It never shows in logs or in usage errors.
#[derive(Clone)]
pub struct Secret(Arc<str>);

impl Secret {
    /// Validates a secret, after trimming the white space that a file or a paste leaves around it.
    pub fn new(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        if text.len() < MIN_BYTES || !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("a secret is 16 or more printable ASCII characters, with no space");
        }
        Ok(Self(text.into()))
    }

    /// The secret itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Clap's own parsers repeat a refused value in their message.
#[derive(Clone)]
pub struct QuietParser;

impl TypedValueParser for QuietParser {
    type Value = Secret;

    fn parse_ref(
        &self,
        _command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<Secret, clap::Error> {
        Secret::new(&value.to_string_lossy()).map_err(|problem| {
            let flag = arg.and_then(clap::Arg::get_long).unwrap_or_default();
            clap::Error::raw(ErrorKind::InvalidValue, format!("--{flag}: {problem}\n"))
        })
    }
}

impl clap::builder::ValueParserFactory for Secret {
    type Parser = QuietParser;

    fn value_parser() -> QuietParser {
        QuietParser
    }
}
