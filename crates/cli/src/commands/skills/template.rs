//! A file of changes that changes nothing, for a user to fill in.

use teban_skills::{Component, Kit};

use super::kits::print_content;
use super::loading::KitArgs;
use crate::failure::Result;
use crate::output::Output;

pub fn run(args: &KitArgs, output: &Output) -> Result {
    print_content(&template(&*args.load()?), output)
}

fn template(kit: &Kit) -> String {
    let mut text = format!(
        "# Your own character for the kit \"{}\". Edit it, then: teban skills run KIT --with FILE\n\
         # The figures below assume: {}\n\
         # What you delete keeps the kit's value. +=, -=, *= and /= change that value.\n",
        kit.name(),
        kit.assumes(),
    );
    text += &block("stats", kit.stats());
    text += &block("settings", kit.settings());
    text += "\n# To change a parameter, remove its #. Times are milliseconds.\n";
    text.extend(kit.components().iter().filter(|skill| skill.params().next().is_some()).map(skill));
    text
}

fn block<'a>(keyword: &str, values: impl Iterator<Item = (&'a str, f64)>) -> String {
    let lines: String = values.map(|(name, value)| format!("  {name} = {value}\n")).collect();
    if lines.is_empty() { lines } else { format!("\n{keyword} {{\n{lines}}}\n") }
}

fn skill(skill: &Component) -> String {
    let lines: String =
        skill.params().map(|(name, value)| format!("  # {name} = {value}\n")).collect();
    format!("\nskill \"{}\" {{  # {}\n{lines}}}\n", skill.name(), skill.kind())
}
