use std::path::Path;
use std::time::Duration;

use crate::Fault;

/// How to start an engine.
#[derive(Clone, Debug)]
pub struct Program {
    /// The program and its arguments, which no shell sees.
    pub argv: Vec<String>,
    /// Names and values: USI options, or GTP commands and their arguments.
    pub options: Vec<(String, String)>,
    /// How long it may take to start, or to answer anything but a request for a move.
    pub timeout: Duration,
}

impl Program {
    /// Splits a command at spaces outside quotes. The path of an existing file is not split.
    pub fn split(command: &str) -> Result<Vec<String>, Fault> {
        if Path::new(command).is_file() {
            return Ok(vec![command.to_owned()]);
        }
        let (mut argv, mut word, mut quote) = (Vec::new(), None::<String>, None);
        for character in command.chars() {
            match (quote, character) {
                (None, '"' | '\'') => {
                    quote = Some(character);
                    word.get_or_insert_default();
                }
                (None, _) if character.is_whitespace() => argv.extend(word.take()),
                _ if quote == Some(character) => quote = None,
                _ => word.get_or_insert_default().push(character),
            }
        }
        if quote.is_some() {
            return Err(Fault::Unusable("its command has a quote that is not closed".into()));
        }
        argv.extend(word);
        Ok(argv)
    }
}
