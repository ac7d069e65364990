//! Asking before something that cannot be undone.

use std::io::{self, IsTerminal};

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Confirmation {
    /// Do not ask first. Nothing is asked unless standard input is a terminal
    #[arg(long, short)]
    yes: bool,
}

impl Confirmation {
    pub fn is_needed(&self) -> bool {
        !self.yes && io::stdin().is_terminal()
    }

    /// Fails unless the answer is yes.
    pub fn ask(&self, question: &str, output: &Output) -> Result {
        if !self.is_needed() {
            return Ok(());
        }
        output.note(&Text::new().plain(format!("{question} This cannot be undone. [y/N] ")));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        match &*answer.trim().to_lowercase() {
            "y" | "yes" => Ok(()),
            _ => Err(Failure::new("CANCELLED", "nothing was changed")),
        }
    }
}
