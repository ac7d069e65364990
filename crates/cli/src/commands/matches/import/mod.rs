mod parts;

use std::path::{Path, PathBuf};

use futures_util::{StreamExt, stream};
use serde_json::json;
use teban_catalog::Catalog;
use teban_client::{Client, Code};
use teban_proto::gateway::v1::{ImportMatchRequest, ImportedMatch};
use teban_proto::log::v1::Visibility;

use self::parts::Parts;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::record_files::{self, Batch, FileFault};
use crate::render::text::{STRONG, Text};

const CONCURRENT_FILES: usize = 4;
const TOO_LARGE: &str = "IMPORT_TOO_LARGE";

#[derive(clap::Args)]
pub struct Args {
    /// Record files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The game's id [default: detected from each file]
    #[arg(long)]
    game: Option<String>,

    /// Hide the matches from other players [default, unless the caller is a host]
    #[arg(long)]
    private: bool,

    /// Let other players see the matches, and the names in them
    #[arg(long, conflicts_with = "private")]
    public: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let catalog = Catalog::standard();
    let mut files = record_files::find(&catalog, &args.paths)?;
    let visibility = match (args.private, args.public) {
        (true, _) => Visibility::Private,
        (_, true) => Visibility::Public,
        _ => Visibility::Unspecified,
    };
    let settings = ImportMatchRequest {
        content: Vec::new(),
        game: args.game.unwrap_or_default(),
        visibility: visibility.into(),
    };
    let mut batch = Batch::new(output, files.len(), "matches");
    // A file with an unknown extension may be a record of a game that only the server has.
    if files.iter().any(|file| !file.is_expected) {
        let formats: Vec<_> = match client.list_games().await {
            Ok(listed) => listed.games.into_iter().flat_map(|game| game.record_formats).collect(),
            Err(error) => return Err(batch.abandon(error.into())),
        };
        files.iter_mut().for_each(|file| file.expect_formats(&formats));
    }
    let imports = files.iter().map(|found| import(&client, &catalog, &settings, &found.path));
    let mut answers = stream::iter(imports).buffered(CONCURRENT_FILES).zip(stream::iter(&files));
    while let Some(((matches, stop), found)) = answers.next().await {
        matches.iter().try_for_each(|imported| report(&mut batch, &found.path, imported))?;
        match stop {
            None => {}
            Some(Stop::File(fault)) => batch.refuse(found, fault),
            Some(Stop::EveryFile(failure)) => return Err(batch.abandon(failure)),
        }
        batch.next_file();
    }
    batch.finish()
}

enum Stop {
    File(FileFault),
    EveryFile(Failure),
}

impl From<teban_client::Error> for Stop {
    fn from(error: teban_client::Error) -> Self {
        use Code::{PermissionDenied, Unauthenticated, Unavailable, Unimplemented};
        match error.code {
            Unavailable | Unauthenticated | PermissionDenied | Unimplemented => {
                Self::EveryFile(error.into())
            }
            _ => Self::File(fault_of(&error)),
        }
    }
}

/// Returns the stored matches, and the error that stopped the import. Only a file that is sent in
/// parts can have both.
async fn import(
    client: &Client,
    catalog: &Catalog,
    settings: &ImportMatchRequest,
    path: &Path,
) -> (Vec<ImportedMatch>, Option<Stop>) {
    let content = match record_files::read(path) {
        Ok(content) => content,
        Err(fault) => return (Vec::new(), Some(Stop::File(fault))),
    };
    let request = ImportMatchRequest { content: content.clone(), ..settings.clone() };
    let error = match client.import_match(request).await {
        Ok(answer) => return (answer.matches, None),
        Err(error) => error,
    };
    if error.reason == TOO_LARGE
        && let Ok((game, file)) = catalog.read_records(&content)
        && file.records.len() > 1
    {
        let (game, visibility) = (game.info().id, settings.visibility);
        let parts = Parts { client, catalog, game, visibility, records: &file.records };
        let (matches, error) = parts.import().await;
        return (matches, error.map(Stop::from));
    }
    (Vec::new(), Some(error.into()))
}

fn report(batch: &mut Batch, path: &Path, imported: &ImportedMatch) -> Result {
    let ImportedMatch { match_id, game, already_imported, warnings, removed } = imported;
    let json = json!({"match_id": match_id, "game": game, "already_imported": already_imported, "removed": removed});
    let again = match (already_imported, removed) {
        (_, true) => " (imported before, and since removed)",
        (true, _) => " (imported before)",
        _ => "",
    };
    let text = Text::new().styled(STRONG, match_id).line(format!("  {}{again}", path.display()));
    batch.add(path, json, &text, warnings)
}

fn fault_of(error: &teban_client::Error) -> FileFault {
    let line = error.metadata.get("line").and_then(|line| line.parse::<u32>().ok());
    // The line goes beside the file's name instead.
    let message = line.and_then(|line| error.message.strip_prefix(&format!("line {line}: ")));
    FileFault { line, failure: Failure::new(&error.reason, message.unwrap_or(&error.message)) }
}
