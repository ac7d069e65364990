use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use teban_catalog::Catalog;
use teban_game::{Export, Game, Record, Written};

use crate::failure::{Failure, Result};
use crate::output::{Output, as_text};
use crate::record_files;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// A record file
    file: PathBuf,

    /// The record format to write [default: the extension of --out, or the file's own format]
    #[arg(long, visible_alias = "to")]
    format: Option<String>,

    /// The file to write; several games go to NAME-1.EXT, NAME-2.EXT and so on [default: standard
    /// output]
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let (game, file) =
        record_files::judge(&catalog, &args.file).map_err(|fault| fault.in_file(&args.file))?;
    let extension = || Some(args.out.as_ref()?.extension()?.to_string_lossy().into_owned());
    let format = args.format.clone().or_else(extension).unwrap_or(file.format);
    let format = format.trim_start_matches('.').to_lowercase();
    let written = file.records.into_iter().map(|record| write(game, record, &format));
    let written = written.collect::<Result<Vec<_>>>()?;
    for (one, number) in written.iter().zip(1..) {
        let prefix = if written.len() > 1 { format!("game {number}: ") } else { String::new() };
        one.warnings.iter().for_each(|warning| output.warn(&format!("{prefix}{warning}")));
    }

    let describe = |one: &Written, key: &str, value: &str| json!({"format": one.format, "warnings": one.warnings, key: value});
    match &args.out {
        Some(out) => {
            let (mut games, mut text) = (Vec::new(), Text::new());
            for (one, path) in written.iter().zip(targets(&args.file, out, written.len())?) {
                fs::write(&path, &one.content).map_err(Failure::cannot("write", &path))?;
                games.push(describe(one, "file", &path.to_string_lossy()));
                text = text.line(format!("wrote {} as {}", path.display(), one.format));
            }
            output.result(&json!({"games": games}), &text)
        }
        None if output.is_json() => {
            let games = written.iter().map(|one| describe(one, "content", &as_text(&one.content)));
            output.result(&json!({"games": games.collect::<Value>()}), &Text::new())
        }
        None => output.file(&as_one_file(&catalog, &written)?),
    }
}

fn write(game: &dyn Game, record: Record, format: &str) -> Result<Written> {
    let mut export = Export::default();
    export.format = format.to_owned();
    export.line = record.line;
    export.source = Some(record.source);
    let mut written = game.write_record(&export)?;
    let mut warnings = record.warnings;
    written.warnings.retain(|warning| !warnings.contains(warning));
    warnings.append(&mut written.warnings);
    Ok(Written::new(&written.format, written.content, warnings))
}

/// Returns a path for each game. It fails if one of them is the input file under any name.
fn targets(input: &Path, out: &Path, games: usize) -> Result<Vec<PathBuf>> {
    let numbered = |number| {
        let mut name = out.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        out.with_file_name(name).with_added_extension(out.extension().unwrap_or_default())
    };
    let paths = if games == 1 { vec![out.to_owned()] } else { (1..=games).map(numbered).collect() };
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    let input = identity(input);
    match paths.iter().find(|path| input.is_some() && identity(path) == input) {
        Some(path) => {
            let message = format!("{} is the file being read; give another --out", path.display());
            Err(Failure::new("WOULD_OVERWRITE_INPUT", message))
        }
        None => Ok(paths),
    }
}

fn as_one_file(catalog: &Catalog, written: &[Written]) -> Result<Vec<u8>> {
    if let [only] = written {
        return Ok(only.content.clone());
    }
    let games: Vec<&[u8]> = written.iter().map(|one| &*one.content).collect();
    record_files::join(catalog, &games).ok_or_else(|| {
        let message =
            format!("one file of this format cannot hold these {} games; give --out", games.len());
        Failure::new("SEVERAL_GAMES", message)
    })
}
