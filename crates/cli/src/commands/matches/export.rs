use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use teban_proto::gateway::v1::ExportMatchRequest;

use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The record format [default: the extension of --out, else the format that the match was
    /// imported in, else the game's first]
    #[arg(long, visible_alias = "to")]
    format: Option<String>,

    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let extension = || Some(args.out.as_ref()?.extension()?.to_string_lossy().to_lowercase());
    let format = match (args.format.clone(), extension()) {
        (Some(format), _) => format,
        (None, Some(extension)) => {
            let mut formats =
                client.list_games().await?.games.into_iter().flat_map(|game| game.record_formats);
            formats.find(|format| *format == extension).unwrap_or_default()
        }
        (None, None) => String::new(),
    };
    let request = ExportMatchRequest { match_id: args.match_id, format };
    let record = client.export_match(request).await?;
    record.warnings.iter().for_each(|warning| output.warn(warning));

    let mut json = json!({"format": record.format, "warnings": record.warnings});
    let mut text = Text::new();
    if let Some(path) = &args.out {
        std::fs::write(path, &record.content).map_err(Failure::cannot("write", path))?;
        json["file"] = path.to_string_lossy().into();
        text = text.line(format!("wrote {} as {}", path.display(), record.format));
    } else if !output.is_json() {
        return output.file(&record.content);
    } else if let Ok(content) = str::from_utf8(&record.content) {
        json["content"] = content.into();
    } else {
        json["content_base64"] = BASE64_STANDARD.encode(&record.content).into();
    }
    output.result(&json, &text)
}
