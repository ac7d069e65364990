//! Record files in and out.

use std::time::Duration;

use teban_catalog::Catalog;
use teban_game::{Export, Outcome, RecordError, RecordFile, TimeControl, Violation};
use teban_proto::game::v1::RecordInfo;
use teban_proto::rules::v1::{
    ReadRecordsRequest, ReadRecordsResponse, Record, RecordClock, WriteRecordRequest,
    WriteRecordResponse,
};

use crate::judge::Judge;

pub fn read(catalog: &Catalog, request: &ReadRecordsRequest) -> ReadRecordsResponse {
    match read_file(catalog, request) {
        Ok(RecordFile { format, records, .. }) => {
            let records = records.into_iter().map(|record| Record {
                line: Some(record.line.into()),
                stated_outcome: record.stated_outcome.map(Into::into),
                info: Some(RecordInfo {
                    format: format.clone(),
                    player_names: record.player_names,
                    date: record.date.unwrap_or_default(),
                }),
                source: record.source,
                warnings: record.warnings,
            });
            ReadRecordsResponse { records: records.collect(), ..Default::default() }
        }
        Err(error) => ReadRecordsResponse {
            violation: Some(error.violation.into()),
            violation_line: error.line.and_then(|line| line.try_into().ok()).unwrap_or(0),
            records: Vec::new(),
        },
    }
}

fn read_file(catalog: &Catalog, request: &ReadRecordsRequest) -> Result<RecordFile, RecordError> {
    let whole_file = |violation| RecordError::new(None, violation);
    let game = catalog.game(&request.game).map_err(whole_file)?;
    game.read_records(&request.content).unwrap_or_else(|| {
        let message = format!("this is not a {} record", request.game);
        Err(whole_file(Violation::malformed("UNKNOWN_FORMAT", message)))
    })
}

pub fn write(judge: &Judge, request: WriteRecordRequest) -> Result<WriteRecordResponse, Violation> {
    let info = request.info.unwrap_or_default();
    let mut export = Export::default();
    export.format = info.format;
    export.player_names = info.player_names;
    export.date = Some(info.date).filter(|date| !date.is_empty());
    export.line = request.line.unwrap_or_default().try_into()?;
    export.outcome = request.outcome.map(Outcome::try_from).transpose()?;
    export.time_control = request.clock.map(time_control);
    export.step_times = request.step_times.into_iter().map(|time| duration(Some(time))).collect();
    export.source = Some(request.source).filter(|source| !source.is_empty());
    let written = judge.rules(&request.game, &request.rules_version)?.0.write_record(&export)?;
    Ok(WriteRecordResponse {
        violation: None,
        format: written.format,
        content: written.content,
        warnings: written.warnings,
    })
}

fn time_control(clock: RecordClock) -> TimeControl {
    let mut control = TimeControl::default();
    control.main = duration(clock.main);
    control.increment = duration(clock.increment);
    control.byoyomi = duration(clock.byoyomi);
    control.periods = clock.periods.try_into().unwrap_or(0);
    control
}

fn duration(sent: Option<impl TryInto<Duration>>) -> Duration {
    sent.and_then(|sent| sent.try_into().ok()).unwrap_or_default()
}
