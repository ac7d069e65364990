//! Imports a file that has more games than one call stores.
//!
//! A match's id is derived from its game's text, and from which copy of that text it is within the
//! call. Copies of a game are therefore sent together, so that each gets the id that the whole file
//! would give it.

use std::collections::HashMap;

use teban_catalog::Catalog;
use teban_client::Client;
use teban_game::Record;
use teban_proto::gateway::v1::{ImportMatchRequest, ImportedMatch};

use crate::record_files;

/// Well under the gateway's limit, since live moves wait while a part is stored.
const EVENTS_PER_PART: usize = 10_000;

/// The indices in the file of one game's copies.
type Copies = Vec<usize>;

pub struct Parts<'a> {
    pub client: &'a Client,
    pub catalog: &'a Catalog,
    pub game: String,
    pub visibility: i32,
    pub records: &'a [Record],
}

impl Parts<'_> {
    /// The matches stored, in the file's order, and the error that stopped the rest, if any.
    pub async fn import(&self) -> (Vec<ImportedMatch>, Option<teban_client::Error>) {
        let mut stored = Vec::new();
        let mut error = None;
        for part in divide(self.records) {
            if let Err(cause) = self.import_part(&part, &mut stored).await {
                error = Some(cause);
                break;
            }
        }
        stored.sort_by_key(|&(index, _)| index);
        (stored.into_iter().map(|(_, imported)| imported).collect(), error)
    }

    async fn import_part(
        &self,
        part: &[Copies],
        stored: &mut Vec<(usize, ImportedMatch)>,
    ) -> Result<(), teban_client::Error> {
        let indices = part.concat();
        let sources: Vec<_> =
            indices.iter().map(|&index| self.records[index].source.as_bytes()).collect();
        if let Some(content) = record_files::join(self.catalog, &sources) {
            match self.send(content).await {
                Err(error) if error.reason == super::TOO_LARGE => {}
                answer => {
                    let matches = indices.iter().zip(answer?);
                    stored.extend(matches.map(|(&index, imported)| self.indexed(index, imported)));
                    return Ok(());
                }
            }
        }
        for copies in part {
            let first = copies[0];
            for imported in self.send(self.records[first].source.clone().into_bytes()).await? {
                stored.push(self.indexed(first, imported.clone()));
                for &index in &copies[1..] {
                    let (_, mut copy) = self.indexed(index, imported.clone());
                    copy.already_imported = true;
                    let (this, that) = (index + 1, first + 1);
                    copy.warnings
                        .push(format!("game {this} equals game {that} and is stored once"));
                    stored.push((index, copy));
                }
            }
        }
        Ok(())
    }

    async fn send(&self, content: Vec<u8>) -> Result<Vec<ImportedMatch>, teban_client::Error> {
        let request =
            ImportMatchRequest { content, game: self.game.clone(), visibility: self.visibility };
        Ok(self.client.import_match(request).await?.matches)
    }

    /// Uses the local warnings, because the gateway's name lines of the part and not of the file.
    fn indexed(&self, index: usize, imported: ImportedMatch) -> (usize, ImportedMatch) {
        (index, ImportedMatch { warnings: self.records[index].warnings.clone(), ..imported })
    }
}

fn divide(records: &[Record]) -> Vec<Vec<Copies>> {
    let mut games: Vec<Copies> = Vec::new();
    let mut known: HashMap<&str, usize> = HashMap::new();
    for (index, record) in records.iter().enumerate() {
        let game = *known.entry(&record.source).or_insert_with(|| {
            games.push(Vec::new());
            games.len() - 1
        });
        games[game].push(index);
    }
    let (mut parts, mut room) = (Vec::<Vec<Copies>>::new(), 0);
    for copies in games {
        // A match also has a first and a last event.
        let events = (records[copies[0]].line.steps.len() + 2) * copies.len();
        match parts.last_mut() {
            Some(part) if events <= room => part.push(copies),
            _ => {
                parts.push(vec![copies]);
                room = EVENTS_PER_PART;
            }
        }
        room = room.saturating_sub(events);
    }
    parts
}
