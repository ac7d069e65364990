//! Importing and exporting record files.

use std::collections::HashMap;
use std::sync::Arc;

use prost::Message;
use prost_types::Timestamp;
use teban_proto::game::v1::{Game, RecordInfo, Setup};
use teban_proto::gateway::v1::{ExportMatchResponse, ImportedMatch};
use teban_proto::history::v1::{Append, Source};
use teban_proto::log::v1::{Seat, Visibility};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Case, Point, Record, StartResponse, Verdict, WriteRecordRequest};
use teban_referee::{
    Caller, Creation, Fault, MAX_EVENTS, MAX_MATCH_BYTES, MatchId, Terms, step_times,
};
use teban_runtime::failure;
use tonic::{Code, Status};

use super::Matches;
use super::loaded::Loaded;
use crate::errors::{bad_input, faulted, invalid, miscounted_rulings, violated};
use crate::limits::{Write, stored_bytes};
use crate::upstream::{Rules, require_room};

const FILE_BYTES: usize = 4_000_000;

/// An import is held in memory until all of it has been judged.
const IMPORT_EVENTS: usize = 50_000;

/// Keeps one call to the rules well under 4 MiB.
const GAMES_PER_CALL: usize = 32;

impl Matches {
    /// Stores every game of a file, or none if any is refused.
    pub async fn import(
        &self,
        caller: &Caller,
        game: &str,
        visibility: Visibility,
        file: Vec<u8>,
    ) -> Result<Vec<ImportedMatch>, Status> {
        let _turn = self.limits.lock_whole_match().await;
        self.limits.storage.require_room(caller, Write::Copy)?;
        let (rules, records) = self.read_records(game, file).await?;
        require_bounded(&records)?;
        let game = &rules.game().id;
        let mut copies = HashMap::new();
        let mut starts: Option<(Setup, (StartResponse, usize))> = None;
        let (mut appends, mut bytes) = (Vec::new(), 0);
        // An extra service's answers have tighter bounds.
        for records in records.chunks(if rules.is_extra() { 1 } else { GAMES_PER_CALL }) {
            let cases = records.iter().map(|record| whole_line(rules.game(), record)).collect();
            for (record, verdict) in records.iter().zip(rules.judge_lines(cases).await?) {
                let setup =
                    record.line.as_ref().and_then(|line| line.setup.clone()).unwrap_or_default();
                // The games of one file nearly always share their setup.
                let (start, seat_count) = match starts.take() {
                    Some((known, start)) if known == setup => start,
                    _ => self.start(&rules, setup.clone()).await?,
                };
                starts = Some((setup, (start.clone(), seat_count)));
                let copy = *copies.entry(&record.source).and_modify(|copy| *copy += 1).or_insert(0);
                let id =
                    MatchId::imported_by(&caller.player, visibility, game, &record.source, copy);
                let seats = vec![Seat::default(); seat_count];
                let terms = Terms { seats, visibility, ..Terms::default() };
                let (creator, time) = (caller.player.clone(), self.timing.clock.now());
                let creation = Creation { id, game: game.clone(), creator, time, terms, start };
                let append = closed_match(creation, record, verdict)?;
                bytes += append.encoded_len();
                require_room(bytes)?;
                appends.push(append);
            }
        }
        let ids: Vec<_> = appends.iter().map(|append| append.match_id.clone()).collect();
        let malformed = |problem| invalid("MALFORMED_RECORD", problem);
        let sizes: Vec<_> = appends.iter().map(stored_bytes).collect();
        self.limits.storage.charge(caller.player.as_str(), Write::Copy, sizes.iter().sum());
        let marks = self.store.history.append_together(appends, malformed).await?;
        let known = sizes.into_iter().zip(&marks).filter(|(_, mark)| mark.is_none());
        self.limits.storage.refund(
            caller.player.as_str(),
            Write::Copy,
            known.map(|(size, _)| size).sum(),
        );
        let imported =
            ids.into_iter().zip(marks).zip(&records).map(|((match_id, mark), record)| {
                let (game, warnings) = (game.clone(), record.warnings.clone());
                ImportedMatch { match_id, game, already_imported: mark.is_none(), warnings }
            });
        Ok(imported.collect())
    }

    pub async fn export(
        &self,
        caller: &Caller,
        id: MatchId,
        format: String,
    ) -> Result<ExportMatchResponse, Status> {
        let _turn = self.limits.lock_whole_match().await;
        let (events, source) = self.store.events_and_source(id).await?;
        let loaded = Loaded::from_events(&events)?;
        loaded.require_visible(caller)?;
        let game = loaded.game.clone();
        let rules = self.games.rules(game.game()).await?;
        if rules.game().record_formats.is_empty() {
            return Err(invalid("UNKNOWN_FORMAT", format!("{} has no record format", game.game())));
        }
        let ids: Vec<_> = game.seats().iter().map(|seat| seat.player_id.clone()).collect();
        let names = self.store.history.names(ids).await?;
        let player_names = game.seats().iter().zip(names).map(name_in_record).collect();
        let date = Timestamp::from(game.create_time())
            .to_string()
            .chars()
            .take_while(|&c| c != 'T')
            .collect();
        let request = WriteRecordRequest {
            game: game.game().to_owned(),
            info: Some(RecordInfo { format, player_names, date }),
            line: Some(loaded.into_line()),
            outcome: game.ending().and_then(|ending| ending.outcome.clone()),
            source,
            clock: game.record_clock(),
            step_times: step_times(&events).map_err(faulted)?,
            rules_version: game.created().rules_version.clone(),
        };
        let written = rules.write_record(request).await?.map_err(violated)?;
        let (content, format, warnings) = (written.content, written.format, written.warnings);
        Ok(ExportMatchResponse { content, format, warnings })
    }

    async fn read_records(
        &self,
        game: &str,
        file: Vec<u8>,
    ) -> Result<(Arc<Rules>, Vec<Record>), Status> {
        if file.len() > FILE_BYTES {
            let message = format!("a record file has at most {FILE_BYTES} bytes");
            return Err(invalid("RECORD_TOO_LARGE", message));
        }
        if file.trim_ascii().is_empty() {
            return Err(invalid("UNKNOWN_FORMAT", "the file is empty"));
        }
        let mut readers = match game {
            "" => self.games.list().await?,
            named => vec![self.games.rules(named).await?],
        };
        readers.retain(|rules| !rules.game().record_formats.is_empty());
        // An extra service must not claim or hold back the files of other games.
        readers.sort_by_key(|rules| rules.is_extra());
        let mut refusal = None;
        for rules in &readers {
            match rules.read_records(file.clone()).await {
                Ok(Some(records)) => return Ok((rules.clone(), records)),
                Ok(None) => {}
                Err(status) if rules.is_extra() => refusal = refusal.or(Some(status)),
                Err(status) => return Err(status),
            }
        }
        refusal.map_or(Ok(()), Err)?;
        let known: Vec<_> =
            readers.iter().flat_map(|rules| rules.game().record_formats.clone()).collect();
        Err(invalid(
            "UNKNOWN_FORMAT",
            format!("this is not a game record in any of: {}", known.join(", ")),
        ))
    }
}

fn name_in_record((seat, display_name): (&Seat, String)) -> String {
    match (&*seat.player_id, seat.bot_level) {
        ("", level @ 1..) => format!("teban bot, level {level}"),
        (id, _) if display_name.is_empty() => id.to_owned(),
        _ => display_name,
    }
}

fn require_bounded(records: &[Record]) -> Result<(), Status> {
    let events = |record: &Record| record.line.as_ref().map_or(0, |line| line.steps.len()) + 2;
    let message = match records.iter().map(events) {
        each if each.clone().any(|events| events > MAX_EVENTS as usize) => {
            format!("a match has at most {MAX_EVENTS} events")
        }
        each if each.clone().sum::<usize>() > IMPORT_EVENTS => {
            format!("one import stores at most {IMPORT_EVENTS} events; send the games in parts")
        }
        _ => return Ok(()),
    };
    Err(too_large(message))
}

fn too_large(message: String) -> Status {
    failure(Code::ResourceExhausted, "IMPORT_TOO_LARGE", message)
}

fn whole_line(game: &Game, record: &Record) -> Case {
    let line = record.line.clone().unwrap_or_default();
    let point = Point {
        game: game.id.clone(),
        base: line.setup.map(Base::Setup),
        steps: Vec::new(),
        rules_version: game.rules_version.clone(),
    };
    Case { point: Some(point), steps: line.steps, ignore_turn: false }
}

fn closed_match(creation: Creation, record: &Record, verdict: Verdict) -> Result<Append, Status> {
    if let Some(violation) = verdict.violation {
        return Err(bad_input(violation, None));
    }
    let steps = record.line.as_ref().map(|line| line.steps.clone()).unwrap_or_default();
    if steps.len() != verdict.rulings.len() {
        return Err(miscounted_rulings());
    }
    // The id comes from it, so every later game would pass for this one, and be lost.
    if record.source.is_empty() {
        return Err(faulted(Fault::Rules("a record must have its source")));
    }
    let match_id = creation.id.to_string();
    let judged = steps.into_iter().zip(verdict.rulings);
    let events = creation.import(judged, record.stated_outcome.clone()).map_err(faulted)?;
    if events.iter().map(Message::encoded_len).sum::<usize>() > MAX_MATCH_BYTES {
        return Err(too_large(format!("a match has at most {MAX_MATCH_BYTES} bytes")));
    }
    Ok(Append {
        match_id,
        after: None,
        // The match's id already stands for the caller and the content.
        request_id: "import".to_owned(),
        fingerprint: 0,
        events,
        source: Some(Source { info: record.info.clone(), text: record.source.clone() }),
    })
}
