//! Importing and exporting record files.

use std::collections::HashMap;
use std::sync::Arc;

use prost::Message;
use prost_types::Timestamp;
use teban_proto::game::v1::{Game, RecordInfo, Setup, Variant};
use teban_proto::gateway::v1::{ExportMatchResponse, ImportedMatch};
use teban_proto::history::v1::{Append, Source};
use teban_proto::log::v1::{Seat, Visibility};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Case, Point, Record, StartResponse, Verdict, WriteRecordRequest};
use teban_referee::{
    Caller, Creation, Fault, MAX_EVENTS, MAX_MATCH_BYTES, MatchId, Terms, step_times,
};

use super::Judge;
use super::loaded::Loaded;
use crate::error::{Error, Result};
use crate::limits::{PlayerLimits, Write, stored_bytes};
use crate::projection::project_line;
use crate::upstream::{Appended, Rules, line_of, require_commit_size};

const MAX_FILE_BYTES: usize = 4_000_000;

/// An import is held in memory until all of it has been judged.
const MAX_IMPORT_EVENTS: usize = 50_000;

/// Keeps one call to the rules well under 4 MiB.
const GAMES_PER_CALL: usize = 32;

pub struct Records {
    pub(super) judge: Judge,
    pub(super) limits: Arc<PlayerLimits>,
}

impl Records {
    /// Stores every game of a file, or none if any is refused.
    pub async fn import(
        &self,
        caller: &Caller,
        game: &str,
        visibility: Option<Visibility>,
        file: Vec<u8>,
    ) -> Result<Vec<ImportedMatch>> {
        self.limits.creators.require_creation(caller)?;
        let _guard = self.limits.lock_whole_match().await;
        self.limits.storage.require_room(caller, Write::Copy)?;
        let (rules, records) = self.read_records(game, file).await?;
        require_bounded(&records)?;
        let game = &rules.game().id;
        let mut places = self.places(caller, game, visibility, &records).await?.into_iter();
        let mut starts: Option<(Setup, (StartResponse, Variant))> = None;
        let (mut appends, mut bytes) = (Vec::new(), 0);
        // An extra service's answers have tighter bounds.
        for records in records.chunks(if rules.is_extra() { 1 } else { GAMES_PER_CALL }) {
            let cases = records.iter().map(|record| whole_line(rules.game(), record)).collect();
            let judged = records.iter().zip(rules.judge_lines(cases).await?);
            for ((record, verdict), (id, visibility)) in judged.zip(&mut places) {
                let setup =
                    record.line.as_ref().and_then(|line| line.setup.clone()).unwrap_or_default();
                // The games of one file nearly always share their setup.
                let (start, variant) = match starts.take() {
                    Some((known, start)) if known == setup => start,
                    _ => self.judge.games.start(&rules, setup.clone()).await?,
                };
                let (seat_count, traits) =
                    (variant.seats.len(), variant.traits.unwrap_or_default());
                starts = Some((setup, (start.clone(), variant)));
                let seats = vec![Seat::default(); seat_count];
                let terms = Terms { seats, visibility, ..Terms::default() };
                let (creator, time) = (Some(caller.clone()), self.judge.timing.clock.now());
                // A record's draws were made elsewhere, so it needs no seed.
                let (game, seed) = (game.clone(), Default::default());
                let creation = Creation {
                    id,
                    game,
                    creator,
                    time,
                    terms,
                    start,
                    custom_options: false,
                    traits,
                    seed,
                };
                let append = closed_match(creation, record, verdict)?;
                bytes += append.encoded_len();
                require_commit_size(bytes)?;
                appends.push(append);
            }
        }
        let ids: Vec<_> = appends.iter().map(|append| append.match_id.clone()).collect();
        let malformed = |problem| Error::Invalid("MALFORMED_RECORD", problem);
        let sizes: Vec<_> = appends.iter().map(stored_bytes).collect();
        self.limits.storage.charge(caller.player.as_str(), Write::Copy, sizes.iter().sum());
        let results = self.judge.store.history.append_together(appends, malformed).await?;
        let is_known = |result: &Appended| !matches!(result, Appended::Stored(_));
        let known = sizes.into_iter().zip(&results).filter(|(_, result)| is_known(result));
        self.limits.storage.refund(
            caller.player.as_str(),
            Write::Copy,
            known.map(|(size, _)| size).sum(),
        );
        let imported =
            ids.into_iter().zip(&results).zip(&records).map(|((match_id, result), record)| {
                let (game, warnings) = (game.clone(), record.warnings.clone());
                let (already_imported, removed) = (is_known(result), *result == Appended::Removed);
                ImportedMatch { match_id, game, already_imported, warnings, removed }
            });
        Ok(imported.collect())
    }

    pub async fn export(
        &self,
        caller: &Caller,
        id: MatchId,
        format: String,
    ) -> Result<ExportMatchResponse> {
        let _guard = self.limits.lock_whole_match().await;
        let (events, source) = self.judge.store.events_and_source(id).await?;
        let loaded = Loaded::from_events(&events)?;
        loaded.require_visible(caller)?;
        let state = &loaded.state;
        let rules = self.judge.games.rules(state.game()).await?;
        if rules.game().record_formats.is_empty() {
            return Err(Error::invalid(
                "UNKNOWN_FORMAT",
                format!("{} has no record format", state.game()),
            ));
        }
        let ids: Vec<_> = state.seats().iter().map(|seat| seat.player_id.clone()).collect();
        let names = self.judge.store.history.names(ids).await?;
        let player_names = state.seats().iter().zip(names).map(name_in_record).collect();
        let date = Timestamp::from(state.create_time())
            .to_string()
            .chars()
            .take_while(|&c| c != 'T')
            .collect();
        let request = WriteRecordRequest {
            game: state.game().to_owned(),
            info: Some(RecordInfo { format, player_names, date }),
            line: Some(line_of(loaded.point())),
            outcome: state.ending().and_then(|ending| ending.outcome.clone()),
            source,
            clock: state.record_clock(),
            step_times: step_times(&events)?,
            rules_version: state.created().rules_version.clone(),
        };
        let request = project_line(caller, state, state.status(), request)?.into_inner();
        let written = rules.write_record(request).await?;
        let (content, format, warnings) = (written.content, written.format, written.warnings);
        Ok(ExportMatchResponse { content, format, warnings })
    }

    /// The id and the visibility of each record's match. A record may name people, so a player's
    /// import is private unless they ask otherwise, or have done so before.
    async fn places(
        &self,
        caller: &Caller,
        game: &str,
        asked: Option<Visibility>,
        records: &[Record],
    ) -> Result<Vec<(MatchId, Visibility)>> {
        let places = |key: &[u8], visibility| {
            let mut copies = HashMap::new();
            Vec::from_iter(records.iter().map(|Record { source, .. }| {
                let copy = *copies.entry(source).and_modify(|copy| *copy += 1).or_insert(0);
                (MatchId::imported_by(key, visibility, game, source, copy), visibility)
            }))
        };
        let (history, player) = (&self.judge.store.history, &caller.player);
        let key = history.creator(player, &[]).await?.key;
        let asked = asked.or(caller.is_host.then_some(Visibility::Public));
        let visibility = asked.unwrap_or(Visibility::Private);
        // Where an earlier import may be, the best last. Release 1 had the id in place of a key.
        let mut earlier = places(player.as_str().as_bytes(), visibility);
        if asked.is_none() {
            earlier.extend(places(player.as_str().as_bytes(), Visibility::Public));
            earlier.extend(places(&key, Visibility::Public));
        }
        let ids = Vec::from_iter(earlier.iter().map(|&(id, _)| id));
        let found = history.creator(player, &ids).await?.found;
        let mut chosen = places(&key, visibility);
        for (index, (place, _)) in
            earlier.into_iter().zip(found).enumerate().filter(|(_, pair)| pair.1)
        {
            chosen[index % records.len()] = place;
        }
        Ok(chosen)
    }

    async fn read_records(&self, game: &str, file: Vec<u8>) -> Result<(Arc<Rules>, Vec<Record>)> {
        if file.len() > MAX_FILE_BYTES {
            let message = format!("a record file has at most {MAX_FILE_BYTES} bytes");
            return Err(Error::invalid("RECORD_TOO_LARGE", message));
        }
        if file.trim_ascii().is_empty() {
            return Err(Error::invalid("UNKNOWN_FORMAT", "the file is empty"));
        }
        let mut readers = match game {
            "" => self.judge.games.list().await?,
            named => vec![self.judge.games.rules(named).await?],
        };
        readers.retain(|rules| !rules.game().record_formats.is_empty());
        // An extra service must not claim or hold back the files of other games.
        readers.sort_by_key(|rules| rules.is_extra());
        let mut refusal = None;
        for rules in &readers {
            match rules.read_records(file.clone()).await {
                Ok(Some(records)) => return Ok((rules.clone(), records)),
                Ok(None) => {}
                Err(error) if rules.is_extra() => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        refusal.map_or(Ok(()), Err)?;
        let known: Vec<_> =
            readers.iter().flat_map(|rules| rules.game().record_formats.clone()).collect();
        Err(Error::invalid(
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

fn require_bounded(records: &[Record]) -> Result<()> {
    let events = |record: &Record| record.line.as_ref().map_or(0, |line| line.steps.len()) + 2;
    let message = match records.iter().map(events) {
        each if each.clone().any(|events| events > MAX_EVENTS as usize) => {
            format!("a match has at most {MAX_EVENTS} events")
        }
        each if each.clone().sum::<usize>() > MAX_IMPORT_EVENTS => {
            format!("one import stores at most {MAX_IMPORT_EVENTS} events; send the games in parts")
        }
        _ => return Ok(()),
    };
    Err(Error::ImportTooLarge(message))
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

fn closed_match(creation: Creation, record: &Record, verdict: Verdict) -> Result<Append> {
    if let Some(violation) = verdict.violation {
        return Err(Error::BadInput(violation, None));
    }
    let steps = record.line.as_ref().map(|line| line.steps.clone()).unwrap_or_default();
    if steps.len() != verdict.rulings.len() {
        return Err(Error::MISCOUNTED_RULINGS);
    }
    // The id comes from it, so every later game would pass for this one, and be lost.
    if record.source.is_empty() {
        return Err(Error::Fault(Fault::Rules("a record must have its source")));
    }
    let match_id = creation.id.to_string();
    let judged = steps.into_iter().zip(verdict.rulings);
    let events = creation.import(judged, record.stated_outcome.clone())?;
    if events.iter().map(Message::encoded_len).sum::<usize>() > MAX_MATCH_BYTES {
        return Err(Error::ImportTooLarge(format!("a match has at most {MAX_MATCH_BYTES} bytes")));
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
