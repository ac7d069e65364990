use std::collections::HashMap;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::Diagnostic;
use crate::diagnostic::unknown;
use crate::library::LIBRARY;
use crate::program::{ComponentId, Entry, Program, Routes, View};
use crate::stats::{OwnStats, Stat};

/// The text of a kit, of a library, or of changes to a kit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct KitFile {
    /// What errors call it.
    pub name: String,
    /// The text.
    pub text: String,
}

impl KitFile {
    /// A file with a name and a text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub(crate) fn is_library(&self) -> bool {
        self.name.starts_with(LIBRARY)
    }
}

/// A skill, or another part of a character that has state or reducers.
#[derive(Clone, Debug)]
pub struct Component {
    pub(crate) id: ComponentId,
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) kind: String,
    pub(crate) params: Vec<(String, String)>,
    pub(crate) reducers: Vec<String>,
    pub(crate) views: [Option<Entry>; View::ALL.len()],
    pub(crate) gives_buff: bool,
}

impl Component {
    /// Its id.
    pub fn id(&self) -> ComponentId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The other names that plans may call it.
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// The name of its kind.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its parameters, each with its value as a kit would write it.
    pub fn params(&self) -> impl Iterator<Item = (&str, &str)> {
        self.params.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Whether it has a reducer of this name, such as `use`.
    pub fn has_reducer(&self, name: &str) -> bool {
        self.reducers.iter().any(|reducer| reducer == name)
    }

    /// Whether its kind defines a view.
    pub fn has_view(&self, view: View) -> bool {
        self.views[view as usize].is_some()
    }

    /// Whether it can ever add to the buff view.
    pub fn gives_buff(&self) -> bool {
        self.gives_buff
    }
}

/// One line of a priority list.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(crate) skill: ComponentId,
    pub(crate) condition: Option<Entry>,
    pub(crate) file: String,
    pub(crate) line: u32,
}

impl Rule {
    /// The skill to cast.
    pub fn skill(&self) -> ComponentId {
        self.skill
    }

    /// Whether it has an `if`.
    pub fn is_conditional(&self) -> bool {
        self.condition.is_some()
    }

    /// The file and the line where it stands.
    pub fn place(&self) -> (&str, u32) {
        (&self.file, self.line)
    }
}

/// What a kit declares that a fight may not do.
#[derive(Debug, Default)]
pub(crate) struct Restrictions {
    /// A fight uses at most one skill of each group.
    pub exclusive: Vec<Vec<ComponentId>>,
    pub barred: Vec<ComponentId>,
    /// Cast only when the priority list casts them.
    pub pinned: Vec<ComponentId>,
    /// They come with gear that a player may not own.
    pub items: Vec<ComponentId>,
}

/// A character's skills, stats and damage formula, checked and compiled.
#[derive(Debug, Default)]
pub struct Kit {
    pub(crate) name: String,
    pub(crate) source: String,
    pub(crate) assumes: String,
    /// Fields of a plan's header, in lower case, and the values that its figures hold for.
    pub(crate) assumptions: Vec<(String, String)>,
    pub(crate) own_stats: OwnStats,
    pub(crate) files: Vec<KitFile>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The first name or alias that a new match refuses. Stored matches may have such names.
    pub(crate) invalid_name: Option<Diagnostic>,
    pub(crate) stats: Vec<Stat>,
    pub(crate) settings: Vec<(String, f64)>,
    /// By the setting's name in lower case.
    pub(crate) ranges: HashMap<String, RangeInclusive<f64>>,
    pub(crate) components: Vec<Component>,
    pub(crate) by_name: HashMap<String, ComponentId>,
    pub(crate) priority: Vec<Rule>,
    pub(crate) restrictions: Restrictions,
    pub(crate) methods: Vec<String>,
    pub(crate) program: Program,
    pub(crate) routes: Routes,
}

impl Kit {
    /// The most bytes that a kit and its changes may have together.
    pub const MAX_BYTES: usize = 250_000;
    pub(crate) const MAX_FILES: usize = 32;

    /// Its files with the libraries that it uses. Loading these gives the same kit in every release.
    pub fn files(&self) -> &[KitFile] {
        &self.files
    }

    /// What loaded but is probably a mistake.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where its figures come from.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The levels and equipment that its figures assume.
    pub fn assumes(&self) -> &str {
        &self.assumes
    }

    /// The character's stats.
    pub fn stats(&self) -> impl Iterator<Item = (&str, f64)> {
        self.stats.iter().map(|stat| (&*stat.name, stat.character))
    }

    /// Its settings.
    pub fn settings(&self) -> impl Iterator<Item = (&str, f64)> {
        self.settings.iter().map(|(name, value)| (&**name, *value))
    }

    /// The range of a setting that must be a whole number in one.
    pub fn range_of(&self, setting: &str) -> Option<RangeInclusive<f64>> {
        self.ranges.get(&setting.to_ascii_lowercase()).cloned()
    }

    /// The skills that come from gear.
    pub fn items(&self) -> &[ComponentId] {
        &self.restrictions.items
    }

    /// Its components, in the order of dispatch.
    pub fn components(&self) -> &[Component] {
        &self.components
    }

    /// Its priority list.
    pub fn priority(&self) -> &[Rule] {
        &self.priority
    }

    /// The component with a name or an alias, in any letter case and spacing.
    ///
    /// ```
    /// use teban_skills::Kit;
    ///
    /// let kit = Kit::from_request(include_str!("example.kit"), "")?;
    /// assert_eq!(kit[kit.find("hook")?].name(), "Hook");
    /// assert!(kit.find("Hok").unwrap_err().message.ends_with(r#"did you mean "Hook"?"#));
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `UNKNOWN_SKILL` if there is none. The message suggests the nearest name.
    pub fn find(&self, name: &str) -> Result<ComponentId, Diagnostic> {
        self.get(name).ok_or_else(|| {
            let skills = self.components.iter();
            let names = skills.flat_map(|skill| [&skill.name].into_iter().chain(&skill.aliases));
            let message = unknown("skill", name, names.map(String::as_str));
            Diagnostic::new("UNKNOWN_SKILL", "", 0, message)
        })
    }

    /// As [`find`](Self::find), without the cost of a suggestion.
    pub fn get(&self, name: &str) -> Option<ComponentId> {
        let keys: [fn(&str) -> String; 2] = [folded, spaceless];
        let loosely = || keys.iter().find_map(|key| self.by_name.get(&key(name)));
        self.by_name.get(name).or_else(loosely).copied()
    }
}

impl std::ops::Index<ComponentId> for Kit {
    type Output = Component;

    fn index(&self, id: ComponentId) -> &Component {
        &self.components[id.index()]
    }
}

/// A name as it is looked up. Some systems save Korean with its letters decomposed.
pub(crate) fn folded(name: &str) -> String {
    name.trim().nfc().collect::<String>().to_lowercase()
}

/// The key that finds a name whatever its spacing. It starts with a line end, so it never collides
/// with a real name, and a kit may still hold names that differ only in spaces.
pub(crate) fn spaceless(name: &str) -> String {
    ["\n"].into_iter().chain(folded(name).split_whitespace()).collect()
}
