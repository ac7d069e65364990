use std::fmt;

use serde_json::Value;

use crate::{Detail, GameInfo, OptionInfo, Violation};

/// A player's position in the game, counted from 0.
///
/// ```
/// use teban_game::Seat;
///
/// assert_eq!(["black", "white"][Seat(1).index()], "white");
/// assert_eq!(Seat::try_from(-1).unwrap_err().reason, "INVALID_SEAT");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat's index in a per-seat list.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl From<Seat> for i32 {
    fn from(seat: Seat) -> Self {
        seat.0.into()
    }
}

impl TryFrom<i32> for Seat {
    type Error = Violation;

    fn try_from(number: i32) -> Result<Self, Violation> {
        u8::try_from(number)
            .map(Self)
            .map_err(|_| Violation::malformed("INVALID_SEAT", format!("there is no seat {number}")))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The variant's id; empty asks for the default.
    pub variant: String,
    /// Values for [`GameInfo::options`].
    pub options: Detail,
    /// A position in the game's text form; empty asks for the variant's own.
    pub start_position: String,
    /// Whatever else a replay needs, such as the text of a skill kit. Only `resolve` sets it.
    pub content: String,
}

impl Setup {
    /// A variant with its default options and start position.
    pub fn of_variant(variant: &str) -> Self {
        Self { variant: variant.to_owned(), ..Self::default() }
    }

    /// An option's value as text, so that `30` and `"30"` mean the same.
    pub fn option(&self, name: &str) -> Option<String> {
        match self.options.get(name)? {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }

    /// Checks the variant, the options' names and their choices against `info`, in any letter
    /// case, and fills in their defaults. It is the game-independent part of
    /// [`Game::resolve`](crate::Game::resolve).
    ///
    /// ```
    /// use teban_game::{GameInfo, OptionInfo, Setup, Variant};
    ///
    /// let mut info = GameInfo::new("go", "Go", "1", vec![Variant::new("small", "9x9", &["b", "w"])]);
    /// info.options.push(OptionInfo::new("scoring", "What is counted.", &["area", "territory"]));
    ///
    /// let setup = Setup::default().with_defaults(&info)?;
    /// assert_eq!(setup.variant, "small");
    /// assert_eq!(setup.option("scoring").unwrap(), "area");
    ///
    /// let refusal = Setup::of_variant("huge").with_defaults(&info).unwrap_err();
    /// assert_eq!(refusal.message, r#"go has no variant "huge"; it has small"#);
    /// # Ok::<(), teban_game::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `UNKNOWN_VARIANT`, or `INVALID_OPTION` for an unknown option or choice.
    pub fn with_defaults(&self, info: &GameInfo) -> Result<Self, Violation> {
        let variants: Vec<&str> = info.variants.iter().map(|variant| &*variant.id).collect();
        let variant = choose(&variants, &self.variant).ok_or_else(|| {
            let (asked, known) = (Violation::quote(&self.variant), variants.join(", "));
            let message = format!("{} has no variant {asked}; it has {known}", info.id);
            Violation::malformed("UNKNOWN_VARIANT", message)
        })?;
        self.require_known_options(info)?;
        let mut resolved = Self { variant: variant.to_owned(), ..self.clone() };
        for option in info.options.iter().filter(|option| !option.choices.is_empty()) {
            resolved.options.insert(option.name.clone(), self.choice(option)?.into());
        }
        Ok(resolved)
    }

    fn require_known_options(&self, info: &GameInfo) -> Result<(), Violation> {
        let known: Vec<&str> = info.options.iter().map(|option| &*option.name).collect();
        let Some(unknown) = self.options.keys().find(|name| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        let unknown = Violation::quote(unknown);
        let message = format!("{} has no option {unknown}; it has {known}", info.id);
        Err(Violation::malformed("INVALID_OPTION", message))
    }

    fn choice<'a>(&self, option: &'a OptionInfo) -> Result<&'a str, Violation> {
        let choices: Vec<&str> = option.choices.iter().map(String::as_str).collect();
        let asked = self.option(&option.name).unwrap_or_default();
        choose(&choices, &asked).ok_or_else(|| {
            let (asked, choices) = (Violation::quote(&asked), choices.join(", "));
            let message = format!("option {} cannot be {asked}; it takes {choices}", option.name);
            Violation::malformed("INVALID_OPTION", message)
        })
    }
}

fn choose<'a>(choices: &[&'a str], asked: &str) -> Option<&'a str> {
    let asked = asked.trim();
    choices.iter().copied().find(|choice| asked.is_empty() || choice.eq_ignore_ascii_case(asked))
}

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A seat acted.
    Action {
        /// Who acted.
        seat: Seat,
        /// The action's canonical text.
        text: String,
    },
    /// A seat resigned or ran out of time.
    Withdrawal {
        /// Who left.
        seat: Seat,
    },
    /// An imported record replaced the position.
    SetPosition {
        /// The new position's text.
        position: String,
    },
    /// The numbers that [`Standing::chance`](crate::Standing::chance) asked for were drawn.
    Chance {
        /// One for each bound, from 0 and below it.
        values: Vec<u32>,
    },
}

/// A setup and the steps taken from it: all that the rules know of a match.
///
/// [`Game::rebuild`](crate::Game::rebuild) turns it into a state.
///
/// ```
/// use teban_game::{Line, Seat, Setup, Step};
///
/// let opening = Step::Action { seat: Seat(0), text: "7g7f".into() };
/// let resignation = Step::Withdrawal { seat: Seat(1) };
/// let line = Line { setup: Setup::of_variant("even"), steps: vec![opening, resignation] };
/// assert!(matches!(line.steps.last(), Some(Step::Withdrawal { seat: Seat(1) })));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// A resolved setup.
    pub setup: Setup,
    /// The steps, oldest first.
    pub steps: Vec<Step>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    fn info() -> GameInfo {
        let variants = vec![Variant::new("big", "Big", &["a"]), Variant::new("small", "S", &["a"])];
        let mut info = GameInfo::new("toy", "Toy", "1", variants);
        info.options = vec![OptionInfo::new("points", "", &["27", "24"])];
        info
    }

    fn with_option(name: &str, value: impl Into<Value>) -> Result<Setup, Violation> {
        let mut setup = Setup::default();
        setup.options.insert(name.to_owned(), value.into());
        setup.with_defaults(&info())
    }

    #[test]
    fn an_empty_setup_gets_the_first_variant_and_choices() {
        let setup = Setup::default().with_defaults(&info()).unwrap();
        assert_eq!((&*setup.variant, setup.option("points")), ("big", Some("27".to_owned())));
    }

    #[test]
    fn letter_case_and_the_type_of_a_number_do_not_matter() {
        assert_eq!(Setup::of_variant("SMALL").with_defaults(&info()).unwrap().variant, "small");
        assert_eq!(with_option("points", 24), with_option("points", "24"));
    }

    #[test]
    fn an_unknown_variant_option_or_choice_is_refused_with_the_known_ones() {
        let variant = Setup::of_variant("huge").with_defaults(&info()).unwrap_err();
        assert_eq!(variant.message, "toy has no variant \"huge\"; it has big, small");
        let option = with_option("point", 24).unwrap_err();
        assert_eq!(option.message, "toy has no option \"point\"; it has points");
        let choice = with_option("points", 25).unwrap_err();
        assert_eq!(choice.message, "option points cannot be \"25\"; it takes 27, 24");
    }
}
