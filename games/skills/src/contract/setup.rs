//! The game's options, and how they become a setup that holds its whole kit.

use serde_json::{Value, json};
use teban_game::{Detail, GameInfo, OptionInfo, Setup, Variant, Violation};

use super::fight::position;
use crate::built_in::TITLES;
use crate::{Diagnostic, Kit, KitFile};

/// The variant whose kit is given as text.
const CUSTOM: &str = "custom";
pub const RECORD_FORMAT: &str = "simaple";

impl Kit {
    /// Loads a kit as a request gives it: a built-in kit's name or a kit's text, and the text of
    /// changes, which may be empty. Errors call the texts `kit` and `changes`.
    ///
    /// # Errors
    ///
    /// `UNKNOWN_KIT` for an unknown name, and `INVALID_KIT` for a mistake in either text.
    pub fn from_request(kit: &str, changes: &str) -> Result<Self, Diagnostic> {
        Self::load(&KitFile::of_request(kit, changes)?)
    }
}

impl KitFile {
    /// The files that [`Kit::from_request`] loads.
    ///
    /// # Errors
    ///
    /// `UNKNOWN_KIT` for an unknown name, and `INVALID_KIT` if the changes are JSON but not a
    /// character.
    pub fn of_request(kit: &str, changes: &str) -> Result<Vec<Self>, Diagnostic> {
        let kit = if is_name(kit) { Self::built_in(kit) } else { Ok(Self::new("kit", kit)) };
        let changes = (!changes.trim().is_empty()).then(|| Self::changes("changes", changes));
        [kit].into_iter().chain(changes).collect()
    }
}

/// No kit can be written as one word.
fn is_name(kit: &str) -> bool {
    !kit.trim().contains(char::is_whitespace)
}

pub fn info() -> GameInfo {
    let kits = TITLES.iter().chain(&[(CUSTOM, "Your own kit")]);
    let variants = kits.map(|(name, title)| Variant::new(name, title, &["player"])).collect();
    let mut info = GameInfo::new("skills", "Skill simulation", "1", variants);
    info.options = [
        ("changes", "The text of a file of changes to the kit."),
        ("fight_ms", "The match ends once its clock reaches this many milliseconds."),
        ("kit", "A built-in kit's name, or a kit's text."),
    ]
    .map(|(name, description)| OptionInfo::new(name, description, &[]))
    .to_vec();
    info.accepts_unlisted = true;
    info.judge_separately = true;
    info.record_formats = vec![RECORD_FORMAT.to_owned()];
    info
}

pub fn resolve(asked: &Setup) -> Result<Setup, Violation> {
    let given = |name| asked.option(name).filter(|text| !text.trim().is_empty());
    let (kit, changes) = (given("kit"), given("changes"));
    let mut setup = asked.with_defaults(&info())?;
    if !["", &position(0.0, 0.0)].contains(&asked.start_position.trim()) {
        return Err(Violation::malformed("INVALID_POSITION", "a fight always begins at time 0"));
    }
    setup.start_position.clear();
    let fight_ms = fight_ms(asked)?.map(|time| ("fight_ms".to_owned(), number(time)));
    setup.options = Detail::from_iter(fight_ms);
    if kit.is_none() && changes.is_none() && !asked.content.is_empty() {
        return pinned_kit(&setup).map(|_| setup);
    }

    if let Some(kit) = &kit {
        let variant = variant_of(kit)?;
        if variant != setup.variant && !asked.variant.trim().is_empty() {
            let asked = setup.variant;
            let problem = format!("this kit is the variant {variant}, not {asked}; leave one out");
            return Err(invalid_option(problem));
        }
        setup.variant = variant;
    } else if setup.variant == CUSTOM {
        return Err(invalid_option("the variant custom needs a kit's text in the option kit"));
    }
    let kit = kit.as_ref().unwrap_or(&setup.variant);
    let kit = Kit::from_request(kit, &changes.unwrap_or_default())?;
    setup.content = content(&kit)?;
    Ok(setup)
}

fn variant_of(kit: &str) -> Result<String, Diagnostic> {
    if !is_name(kit) {
        return Ok(CUSTOM.to_owned());
    }
    KitFile::built_in(kit).map(|_| kit.trim().to_ascii_lowercase())
}

pub fn fight_ms(setup: &Setup) -> Result<Option<f64>, Violation> {
    let Some(text) = setup.option("fight_ms").filter(|text| !text.trim().is_empty()) else {
        return Ok(None);
    };
    let time = text.trim().parse().ok().filter(|&time: &f64| time > 0.0 && time.is_finite());
    time.map(Some).ok_or_else(|| {
        let text = Violation::quote(&text);
        invalid_option(format!("fight_ms is a number of milliseconds above 0, not {text}"))
    })
}

/// A whole number is written without a fraction.
fn number(value: f64) -> Value {
    let whole = value as u32;
    if f64::from(whole) == value { whole.into() } else { value.into() }
}

/// The kit's files as a JSON list of names and texts. The log keeps this form.
///
/// A bare list is version 1. A later form must be told apart from it, as an object with a version.
pub fn content(kit: &Kit) -> Result<String, Diagnostic> {
    kit.invalid_name.clone().map_or(Ok(()), Err)?;
    Ok(Value::from_iter(kit.files().iter().map(|file| json!([file.name, file.text]))).to_string())
}

pub fn pinned_kit(setup: &Setup) -> Result<Kit, Violation> {
    let files: Vec<(String, String)> = serde_json::from_str(&setup.content)
        .map_err(|_| Violation::malformed("INVALID_KIT", "the setup holds no readable kit"))?;
    let files = files.into_iter().map(|(name, text)| KitFile::new(name, text));
    Ok(Kit::load(&files.collect::<Vec<_>>())?)
}

fn invalid_option(message: impl Into<String>) -> Violation {
    Violation::malformed("INVALID_OPTION", message)
}
