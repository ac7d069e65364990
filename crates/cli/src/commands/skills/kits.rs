//! `skills kits`, `skills kit` and `skills check`.

use serde_json::{Value, json};
use teban_skills::{Kit, KitFile};

use super::loading::{KitArgs, WarningArgs};
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::{FAINT, GOOD, STRONG, Text};

#[derive(clap::Args)]
pub struct PrintArgs {
    /// A name from `teban skills kits`, or a library that one of them uses
    name: String,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    kit: KitArgs,

    #[command(flatten)]
    warnings: WarningArgs,
}

pub fn list(output: &Output) -> Result {
    let (mut kits, mut text) = (Vec::new(), Text::new());
    for name in Kit::built_in_names() {
        let kit = Kit::load(&[KitFile::built_in(name)?])?;
        kits.push(describe(&kit));
        text = text.styled(STRONG, name).line(format!(": {} skills", kit.components().len()));
        text = text.styled(FAINT, "  source   ").line(kit.source());
        text = text.styled(FAINT, "  assumes  ").line(kit.assumes());
    }
    output.result(&json!({"kits": kits}), &text)
}

pub fn print(args: &PrintArgs, output: &Output) -> Result {
    let file = KitFile::library(&args.name).map_or_else(|| KitFile::built_in(&args.name), Ok)?;
    print_content(&file.text, output)
}

pub fn print_content(content: &str, output: &Output) -> Result {
    if output.is_json() {
        return output.result(&json!({"content": content}), &Text::new());
    }
    output.file(content.as_bytes())
}

pub fn check(args: &CheckArgs, output: &Output) -> Result {
    let kit = args.kit.load()?;
    let mut json = describe(&kit);
    json["warnings"] = args.warnings.report(kit.warnings().to_vec(), output)?;
    let (skills, warnings) = (kit.components().len(), kit.warnings().len());
    let verdict = format!("{} (skills: {skills}, warnings: {warnings})", kit.name());
    output.result(&json, &Text::new().styled(GOOD, "ok: ").line(verdict))
}

fn describe(kit: &Kit) -> Value {
    let skills: Vec<_> = kit.components().iter().map(|skill| skill.name()).collect();
    json!({"name": kit.name(), "source": kit.source(), "assumes": kit.assumes(), "skills": skills})
}
