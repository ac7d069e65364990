//! How every program reads its flags and variables.

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

/// Reads this program's arguments, or exits with a usage error.
pub fn read_flags(command: Command) -> clap::ArgMatches {
    without_empty_variables(command).try_get_matches().unwrap_or_else(|mut error| {
        // A stray argument may be a secret that lost its flag.
        if matches!(
            error.kind(),
            ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand | ErrorKind::ArgumentConflict
        ) {
            for kind in [ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
                if error.get(kind).is_some_and(|stray| !stray.to_string().starts_with('-')) {
                    error.insert(kind, ContextValue::String("(not shown)".into()));
                    error.remove(ContextKind::Suggested);
                }
            }
        }
        error.exit()
    })
}

/// Makes an empty variable count as unset, since deployment templates often write empty ones.
pub fn without_empty_variables(command: Command) -> Command {
    command.mut_subcommands(without_empty_variables).mut_args(|flag| {
        let value = flag.get_env().and_then(std::env::var_os);
        if value.is_some_and(|value| value.is_empty()) { flag.env(None) } else { flag }
    })
}
