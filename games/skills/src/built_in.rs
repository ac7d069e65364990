//! The kits that come with the crate.

use crate::diagnostic::unknown;
use crate::library::LIBRARIES;
use crate::{Diagnostic, Kit, KitFile};

macro_rules! kits {
    ($($name:literal: $title:literal,)*) => {
        const KITS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../kits/", $name, ".kit")))),*];
        /// Each kit's name, and the class as its players call it.
        pub(crate) const TITLES: &[(&str, &str)] = &[$(($name, $title)),*];
    };
}

kits! {
    "ember": "Ember Knight",
    "adele": "Adele",
    "archmagefb": "Arch Mage (Fire, Poison)",
    "archmagetc": "Arch Mage (Ice, Lightning)",
    "bishop": "Bishop",
    "dualblade": "Dual Blade",
    "mechanic": "Mechanic",
    "soulmaster": "Dawn Warrior",
    "windbreaker": "Wind Archer",
}

impl Kit {
    /// The names of the built-in kits, the tutorial's first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        KITS.iter().map(|&(name, _)| name)
    }
}

impl KitFile {
    /// A built-in kit, by its name in any letter case.
    ///
    /// ```
    /// use teban_skills::{Kit, KitFile};
    ///
    /// let kit = Kit::load(&[KitFile::built_in("Ember")?])?;
    /// assert_eq!(kit.name(), "ember");
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `UNKNOWN_KIT` if there is none. The message suggests the nearest name.
    pub fn built_in(name: &str) -> Result<Self, Diagnostic> {
        find(KITS, name).ok_or_else(|| {
            let message = unknown("built-in kit", name, Kit::built_in_names());
            Diagnostic::new("UNKNOWN_KIT", "", 0, message)
        })
    }

    /// A library that kits can `use`.
    pub fn library(name: &str) -> Option<Self> {
        find(&LIBRARIES, name)
    }
}

fn find(files: &[(&str, &str)], wanted: &str) -> Option<KitFile> {
    let (name, text) = files.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim()))?;
    Some(KitFile::new(format!("{name}.kit"), *text))
}
