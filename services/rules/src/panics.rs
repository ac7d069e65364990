//! Keeps a bug in a game from failing other matches, and from writing a secret to the log.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use teban_game::Violation;

thread_local! {
    static HAS_SECRETS: Cell<bool> = const { Cell::new(false) };
}

/// Turns a panic into the violation `RULES_FAILED`. Its text goes only to the caller if the game
/// `has_secrets`, and to standard error too if not.
pub fn contain<T>(
    has_secrets: bool,
    work: impl FnOnce() -> Result<T, Violation>,
) -> Result<T, Violation> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(location) if HAS_SECRETS.get() => tracing::error!("a game panicked at {location}"),
            _ => print(panic),
        }));
    });
    HAS_SECRETS.set(has_secrets);
    let done = panic::catch_unwind(AssertUnwindSafe(work));
    HAS_SECRETS.set(false);
    done.unwrap_or_else(|panic| Err(failed(&*panic)))
}

fn failed(panic: &(dyn Any + Send)) -> Violation {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let text = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked");
    let text: String = text.chars().take(500).collect();
    Violation::new("RULES_FAILED", format!("the game failed while judging this: {text}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported_with_its_text() {
        let heap = 7;
        let message =
            |game: &dyn Fn() -> Result<(), Violation>| contain(false, game).unwrap_err().message;
        assert!(message(&|| panic!("no heap")).ends_with(": no heap"));
        assert!(message(&|| panic!("no heap {heap}")).ends_with(": no heap 7"));
    }
}
