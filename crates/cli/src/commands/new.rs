//! Writes the project of a new game, from a template.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::json;
use teban_catalog::Catalog;
use teban_gateway::is_game_id;

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::{FAINT, Text};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The clone that this program was built in. `cargo install --git` keeps one too.
const BUILT_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.');

#[derive(clap::Args)]
pub struct Args {
    /// The folder to create. Its name, such as `sea_battle`, is the game's id
    name: PathBuf,

    /// The language to write the rules in
    #[arg(long, ignore_case = true)]
    lang: Language,

    /// A clone of teban, whose SDK the game depends on [default: the one that built this program]
    #[arg(long, value_name = "DIR")]
    sdk_from: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Python,
    Typescript,
    Rust,
}

impl Language {
    fn folder(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::Typescript => "typescript",
            Self::Rust => "rust",
        }
    }

    /// The commands that install and test the game, and last the one that serves it.
    fn commands(self) -> &'static [&'static str] {
        match self {
            Self::Python => &[
                "python3 -m venv .venv && . .venv/bin/activate && pip install -r requirements.txt",
                "pytest",
                "python rules.py",
            ],
            Self::Typescript => &["npm install", "npm test", "npm start"],
            Self::Rust => &["cargo test", "cargo run"],
        }
    }

    /// Where the SDK is, as the language's manifest spells it.
    fn sdk(self, clone: &Path) -> String {
        // A TOML string has the same escapes as one of JSON.
        let in_string = |path: &Path| {
            let quoted = json!(path.to_string_lossy()).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        };
        match self {
            Self::Python => {
                let path = percent_encode(clone.as_os_str().as_encoded_bytes(), ESCAPED_IN_PATH);
                format!("teban @ file://{path}/sdk/python")
            }
            Self::Typescript => in_string(&clone.join("sdk/typescript")),
            Self::Rust => in_string(clone),
        }
    }
}

pub fn run(args: &Args, output: &Output) -> Result {
    let (folder, id) = (&args.name, game_id(&args.name)?);
    let sdk = args.lang.sdk(&find_clone(args.sdk_from.as_deref())?);
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        let message = format!("{} has files in it; choose another name", folder.display());
        return Err(Failure::new("FOLDER_NOT_EMPTY", message));
    }
    let templates: Vec<_> = (TEMPLATES.get_dir(args.lang.folder()).into_iter())
        .flat_map(Dir::files)
        .filter_map(|file| Some((destination(file.path())?, file.contents_utf8()?)))
        .collect();
    let title = id.split(['_', '-']).filter(|word| !word.is_empty());
    let title = title.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>();
    let class = class_name(title.concat(), templates.iter().map(|&(_, text)| text));
    for (name, text) in &templates {
        let text = text.replace("my_game", &id).replace("MyGame", &class);
        let text = text.replace("My Game", &title.join(" ")).replace("TEBAN_SDK", &sdk);
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(Failure::cannot("create", parent))?;
        fs::write(&path, text).map_err(Failure::cannot("write", &path))?;
    }

    let (files, commands): (Vec<_>, _) =
        (templates.iter().map(|(name, _)| name).collect(), args.lang.commands());
    let text = Text::new()
        .line(format!("Created the game {id}. To test it and serve its rules:"))
        .line(format!("  cd {}", shlex::try_quote(&folder.to_string_lossy()).unwrap_or_default()));
    let text = (commands.iter().fold(text, |text, command| text.line(format!("  {command}"))))
        .line("Then, in another terminal:")
        .plain("  teban up --rules 127.0.0.1:7801")
        .styled(FAINT, format!("   # open its address, or run: teban play {id} --bot 1"))
        .end_line();
    output.result(&json!({"game": id, "files": files, "commands": commands}), &text)
}

fn game_id(folder: &Path) -> Result<String> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let id = name.trim().to_ascii_lowercase().replace(' ', "_");
    let problem = if !id.is_empty() && !is_game_id(&id) {
        "may have at most 64 of the characters a-z, 0-9, _ and -"
    } else if !id.starts_with(char::is_alphabetic) {
        "must begin with a letter"
    } else if Catalog::standard().game(&id).is_ok() {
        "must differ from those of the built-in games"
    } else {
        return Ok(id);
    };
    Err(Failure::new("INVALID_NAME", format!("{name:?} cannot be used: a game's name {problem}")))
}

/// The SDKs are in no registry, where a package of that name would be someone else's.
fn find_clone(given: Option<&Path>) -> Result<PathBuf> {
    let path = given.unwrap_or(Path::new(BUILT_IN));
    let clone = path.canonicalize().ok().filter(|clone| clone.join("sdk").is_dir());
    clone.ok_or_else(|| {
        let problem = match given {
            Some(path) => format!("{} is not a clone of teban", path.display()),
            None => "the clone that built this program is gone".to_owned(),
        };
        Failure::new("SDK_NOT_FOUND", format!("{problem}; name one with --sdk-from"))
    })
}

/// Some files have other names here, so that Git and Cargo take them for plain data.
fn destination(template: &Path) -> Option<String> {
    Some(match template.file_name()?.to_str()? {
        name @ ("gitignore" | "npmrc") => format!(".{name}"),
        "main.rs" => "src/main.rs".to_owned(),
        name => name.trim_end_matches(".in").to_owned(),
    })
}

/// A name that the language or the template does not use for something else.
fn class_name<'a>(name: String, templates: impl Iterator<Item = &'a str>) -> String {
    let words = templates.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
    let is_taken =
        words.chain(["Self", "None", "True", "False", "Object"]).any(|word| word == name);
    if is_taken && name != "MyGame" { name + "Rules" } else { name }
}
