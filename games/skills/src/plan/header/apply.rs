//! From a header's fields to changes of a kit.

use std::collections::HashSet;

use teban_game::Violation;

use super::scan::{CHANGES, Field};
use super::write::code_lines;
use crate::character::{UNUSED_SETTING, is_name};
use crate::compile::setting_names;
use crate::diagnostic::unknown;
use crate::stats::OwnStats;
use crate::{Diagnostic, Kit, KitFile, Plan};

/// Other names that simaple's versions have for a field.
const ALIASES: [(&str, &str); 3] =
    [("job", "jobtype"), ("character_level", "level"), ("target_armor", "armor")];
/// The keys under which simaple keeps what a run depends on.
const SECTIONS: [&str; 4] = ["data", "simulation_setting", "environment", "action_stat"];
/// The keys whose fields are all of the character's stats.
const STATS: [&str; 2] = ["stat", "character_stat"];
/// The key whose fields change only the stats that they name, as in a kit.
const SOME_STATS: &str = "stats";
/// These affect only the stats, so they do not matter once the user gives their own stats.
const GEAR: [&str; 6] =
    ["tier", "artifact_level", "union_block_count", "link_count", "propensity_level", "use_doping"];
/// These change no total, or are read elsewhere.
const HARMLESS: [&str; 7] =
    ["jobtype", "fight_ms", "author", "name", "job_category", "cache_root_dir", UNUSED_SETTING];
const MAX_WARNINGS: usize = 20;

impl Plan {
    /// Loads the kit to run this plan with: as [`Kit::load`], with what the header states, such
    /// as skill levels. The header applies after the first file, and before the files of changes.
    ///
    /// ```
    /// use teban_skills::{KitFile, Plan};
    ///
    /// let kit = "setting armor = 0; stat power; kind idle {}; skill \"a\": idle {}
    ///     fn hit_damage(damage, hit, stats) = damage - armor";
    /// let plan = Plan::parse("my.plan", "/* armor: 380 */ ELAPSE 1")?;
    /// let kit = plan.load_kit(&[KitFile::new("my.kit", kit)])?;
    /// assert!(kit.settings().eq([("armor", 380.0)]));
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `UNSUPPORTED_HEADER` for a field that would change the total and cannot be honoured, and
    /// `INVALID_PLAN` or `INVALID_KIT` for a bad value.
    pub fn load_kit(&self, files: &[KitFile]) -> Result<Kit, Diagnostic> {
        let Some((base, others)) = files.split_at_checked(1).filter(|_| !self.header.is_empty())
        else {
            return Kit::load(files);
        };
        let stated = Vec::from_iter(self.stated_changes(&setting_names(files)?)?);
        let (saved, others) = without_repeats(self.saved_changes(), others);
        let mut changed = Kit::load(&[base, &saved, &stated, &others].concat())?;
        let mut warnings = Vec::new();
        for field in self.header.iter().filter(|field| !field.key.is_empty()) {
            if let Some(problem) = self.check(field, &changed)?
                && warnings.len() < MAX_WARNINGS
            {
                warnings.push(Diagnostic::new("IGNORED_FIELD", &self.name, field.line, problem));
            }
        }
        changed.warnings.append(&mut warnings);
        Ok(changed)
    }

    /// The files of changes that the plan was saved with.
    fn saved_changes(&self) -> Vec<KitFile> {
        let lines: Vec<_> = self.header.iter().filter(|field| field.key.is_empty()).collect();
        let files = lines.chunk_by(|a, b| a.parent == b.parent);
        // One more file would be refused anyway, since the kit itself counts towards the limit.
        let files = files.filter(|file| file[0].parent.starts_with(CHANGES)).take(Kit::MAX_FILES);
        let code = |field: &&Field| (field.line, field.value.clone());
        files.map(|file| self.file(file.iter().map(code))).collect()
    }

    /// The stats and the settings that its fields give.
    fn stated_changes(&self, settings: &HashSet<String>) -> Result<Option<KitFile>, Diagnostic> {
        let (mut code, mut has_cleared_stats) = (Vec::new(), false);
        for field in &self.header {
            let (name, line) = (name_of(field), field.line);
            if is_stat(field) {
                if field.parent != SOME_STATS && !has_cleared_stats {
                    has_cleared_stats = true;
                    code.push((line, "stats = {}".to_owned()));
                }
                code.push((line, format!("stats {{ {name} = {} }}", self.number(field)?)));
            } else if settings.contains(name) {
                code.push((line, format!("settings {{ {name} = {} }}", self.number(field)?)));
            }
        }
        Ok((!code.is_empty()).then(|| self.file(code.into_iter())))
    }

    /// A file with each piece of code on the line that it has in the plan, where errors point.
    fn file(&self, code: impl Iterator<Item = (u32, String)>) -> KitFile {
        let (mut text, mut at) = (String::new(), 1);
        for (line, code) in code {
            let gap = if line > at { "\n".repeat((line - at) as usize) } else { "; ".to_owned() };
            text.extend([gap, code]);
            at = line;
        }
        KitFile::new(if self.name.is_empty() { "header" } else { &self.name }, text)
    }

    fn number(&self, field: &Field) -> Result<f64, Diagnostic> {
        let number =
            field.value.replace('_', "").parse().ok().filter(|value: &f64| value.is_finite());
        number.filter(|_| is_name(&field.key)).ok_or_else(|| {
            let (key, value) = (Violation::quote(&field.key), Violation::quote(&field.value));
            let message = format!("{key} needs a plain number, not {value}");
            Diagnostic::new("INVALID_PLAN", &self.name, field.line, message)
        })
    }

    /// Refuses a field that would make the total wrong, or says why it is ignored.
    fn check(&self, field: &Field, kit: &Kit) -> Result<Option<String>, Diagnostic> {
        let refuse = |why| Err(Diagnostic::new("UNSUPPORTED_HEADER", &self.name, field.line, why));
        let (name, parent) = (name_of(field), &*field.parent);
        if parent.ends_with("_levels") || parent == "active_buffs" {
            return refuse(format!(
                "{} cannot be honoured; state one level for each group of skills, such as \
                 hexa_skill_level, or change a single skill in a file of changes",
                Violation::quote(parent)
            ));
        }
        if field.value.is_empty() {
            return Ok(None);
        }
        let setting = kit.settings().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let setting = setting.map(|(_, value)| value);
        let is_honoured = is_stat(field) || setting.is_some();
        let Some((_, assumed)) = kit.assumptions.iter().find(|(key, _)| key == name) else {
            if let Some(value) = setting.filter(|&value| self.number(field) != Ok(value)) {
                return Ok(Some(format!(
                    "a later change makes {name} {value}, not {}",
                    field.value
                )));
            }
            let is_known = is_honoured || GEAR.contains(&name) || HARMLESS.contains(&name);
            return Ok(unknown_field_warning(field, kit).filter(|_| !is_known));
        };
        let number = |text: &str| text.parse::<f64>().ok();
        let is_same = assumed.eq_ignore_ascii_case(&field.value)
            || number(assumed).is_some_and(|value| number(&field.value) == Some(value));
        let conflict = format!(
            "the header's {} is {}, but the kit's figures are for {}",
            field.key,
            Violation::quote(&field.value),
            Violation::quote(assumed)
        );
        match kit.own_stats {
            _ if is_same => Ok(None),
            // `job` may be a mere note, such as the job's name in Korean.
            _ if field.key == "job" && KitFile::built_in(&field.value).is_err() => {
                Ok(Some(conflict))
            }
            _ if name == "jobtype" => refuse(format!("{conflict}; use that job's kit")),
            OwnStats::All if is_honoured || GEAR.contains(&name) => Ok(None),
            OwnStats::All => Ok(Some(format!("{conflict}; the skills stay as they are"))),
            OwnStats::Some => Ok(Some(format!("{conflict}; only the stats that you gave differ"))),
            OwnStats::None => refuse(format!(
                "{conflict}; give your own stats in a file of changes or as simaple's character \
                 JSON (--with FILE), or take the field out"
            )),
        }
    }
}

/// The warning for an unknown field, unless the field could be just a note.
fn unknown_field_warning(field: &Field, kit: &Kit) -> Option<String> {
    let settings = || kit.settings().map(|(name, _)| name);
    let key: String = field.key.chars().take(64).collect();
    let is_near =
        || settings().any(|name| strsim::normalized_damerau_levenshtein(name, &key) > 0.75);
    if kit.stats().any(|(name, _)| name.eq_ignore_ascii_case(&key)) {
        return Some(format!("the stat {key} is ignored; put it under {SOME_STATS}:"));
    }
    (SECTIONS.contains(&&*field.parent) || key.ends_with("_level") || is_near())
        .then(|| format!("this field is ignored: {}", unknown("setting", &field.key, settings())))
}

/// The saved files and the given ones, less any that only repeats lines of the other side.
fn without_repeats(mut saved: Vec<KitFile>, given: &[KitFile]) -> (Vec<KitFile>, Vec<KitFile>) {
    let lines = |files: &[KitFile]| -> HashSet<String> {
        files.iter().flat_map(|file| code_lines(&file.text)).map(str::to_owned).collect()
    };
    let is_new = |file: &KitFile, known: &HashSet<String>| {
        file.is_library() || code_lines(&file.text).any(|line| !known.contains(line))
    };
    let known = lines(&saved);
    let given: Vec<_> = given.iter().filter(|file| is_new(file, &known)).cloned().collect();
    let known = lines(&given);
    saved.retain(|file| is_new(file, &known));
    (saved, given)
}

fn is_stat(field: &Field) -> bool {
    STATS.contains(&&*field.parent) || field.parent == SOME_STATS
}

fn name_of(field: &Field) -> &str {
    ALIASES.iter().find(|alias| alias.0 == field.key).map_or(&field.key, |alias| alias.1)
}
