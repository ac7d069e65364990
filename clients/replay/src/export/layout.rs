//! The empty file whose name says how an export is laid out.

use super::part::Format;
use crate::{Error, Job, Location};

const PREFIX: &str = ".layout-";

/// Partitions may share a folder. Exports that would overlap may not, as rows would double.
pub async fn claim(root: &Location, job: &Job<'_>, format: Format) -> Result<(), Error> {
    let game: String = job.game.chars().filter(|c| c.is_alphanumeric()).take(60).collect();
    let own =
        format!("{PREFIX}{}-{}-{}", format.extension(), job.partition.count, game.to_lowercase());
    let names = root.list().await?;
    if let Some(other) = names.iter().find(|name| name.starts_with(PREFIX) && **name != own) {
        let problem =
            "the folder holds an export with another format, game or number of partitions";
        return Err(Error::checkpoint(&root.join(other), problem));
    }
    if !names.contains(&own) {
        root.create_folder()?;
        root.join(&own).create_empty().await?;
    }
    Ok(())
}

/// The format and the number of partitions, if the files of a folder have exactly one layout.
pub fn find(names: &[String]) -> Option<(Format, u16)> {
    let mut layouts = names.iter().filter_map(|name| name.strip_prefix(PREFIX));
    let mut fields = layouts.next().filter(|_| layouts.next().is_none())?.split('-');
    let extension = fields.next()?;
    let formats = [Format::Parquet, Format::JsonLines];
    let format = formats.into_iter().find(|format| format.extension() == extension)?;
    Some((format, fields.next()?.parse().ok().filter(|&count| count > 0)?))
}
