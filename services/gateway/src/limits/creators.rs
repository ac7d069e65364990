//! Who may create matches.

use teban_referee::Caller;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Creators {
    /// Any player
    Anyone,
    /// Only hosts, but players may use FindMatch
    Matchmaking,
    /// Only hosts
    Hosts,
}

impl Creators {
    /// Checks that a caller may create, fork or import a match, or propose a rematch.
    pub fn require_creation(self, caller: &Caller) -> Result<()> {
        match self {
            Self::Matchmaking if !caller.is_host => {
                Err(Error::CreationRestricted("look for opponents with FindMatch"))
            }
            _ => self.require_matchmaking(caller),
        }
    }

    pub fn require_matchmaking(self, caller: &Caller) -> Result<()> {
        if self == Self::Hosts && !caller.is_host {
            return Err(Error::CreationRestricted("join one, or wait to be seated"));
        }
        Ok(())
    }
}
