//! A played game, written as a record and read back.

use std::collections::BTreeSet;

use teban_proto::game::v1::step::Kind;
use teban_proto::game::v1::{Line, Outcome, RecordInfo, Setup, Step, Violation};
use teban_proto::rules::v1::{Record, WriteRecordRequest};

use super::service::{Checked, Service, require, require_accepted};

pub struct Played<'a> {
    pub service: &'a Service,
    pub game: &'a str,
    pub rules_version: &'a str,
    pub setup: Setup,
    pub steps: &'a [Step],
    pub outcome: Option<Outcome>,
}

pub enum RoundTrip {
    Whole,
    /// The service could not write or read the record, for the reason that it gave.
    Skipped(String),
}

impl Played<'_> {
    pub async fn round_trip(&self, format: &str) -> Checked<RoundTrip> {
        let skipped = |why: &str| Ok(RoundTrip::Skipped(format!("{format}: {why}")));
        let is_unknown = |refusal: &&Violation| refusal.reason == "UNKNOWN_FORMAT";
        let request = WriteRecordRequest {
            game: self.game.to_owned(),
            info: Some(RecordInfo { format: format.to_owned(), ..RecordInfo::default() }),
            line: Some(Line { setup: Some(self.setup.clone()), steps: self.steps.to_vec() }),
            outcome: self.outcome.clone(),
            source: String::new(),
            rules_version: self.rules_version.to_owned(),
            ..WriteRecordRequest::default()
        };
        let written = self.service.write(request).await?;
        let refusal = written.violation.as_ref();
        require_accepted(
            &format!("WriteRecord of {format}, which it lists,"),
            refusal.filter(is_unknown),
        )?;
        if let Some(why) = refusal.map(|refusal| &refusal.message).or(written.warnings.first()) {
            return skipped(why);
        }

        let mut read = self.service.read(self.game, written.content).await?;
        if read.violation.as_ref().filter(is_unknown).is_some() {
            return skipped("ReadRecords does not know the format");
        }
        let mut call = format!("ReadRecords of its own {format} file");
        if read.violation_line > 0 {
            call += &format!(", at line {},", read.violation_line);
        }
        require_accepted(&call, read.violation.as_ref())?;
        let count = read.records.len();
        require_same(count == 1, format, || format!("it has {count} games"))?;
        self.compare(format, read.records.remove(0)).await.map(|()| RoundTrip::Whole)
    }

    async fn compare(&self, format: &str, record: Record) -> Checked {
        require(!record.source.is_empty(), "INVALID_ANSWER", || {
            "a record must have its source, from which an import's id is derived".to_owned()
        })?;
        require(record.info.is_some_and(|info| !info.format.is_empty()), "INVALID_ANSWER", || {
            "a record must name its format in `info`".to_owned()
        })?;
        let Line { setup, steps } = record.line.unwrap_or_default();
        // An import stores the setup that Start gives back.
        let start = self.service.start(self.game, setup.unwrap_or_default()).await?;
        require_accepted(
            &format!("Start of the setup in its own {format} file"),
            start.violation.as_ref(),
        )?;
        let setup = start.setup.unwrap_or_default();
        require_same(setup == self.setup, format, || {
            format!("it has {setup:?}, not {:?}", self.setup)
        })?;

        for index in 0..steps.len().max(self.steps.len()) {
            let (read, played) = (describe(steps.get(index)), describe(self.steps.get(index)));
            let how = || format!("step {} is {read}, and {played} was played", index + 1);
            require_same(read == played, format, how)?;
        }
        let (stated, real) = (winners(&record.stated_outcome), winners(&self.outcome));
        let how = || format!("it states the winners {stated:?}, not {real:?}");
        require_same(record.stated_outcome.is_none() || stated == real, format, how)
    }
}

fn require_same(holds: bool, format: &str, how: impl FnOnce() -> String) -> Checked {
    require(holds, "RECORD_DIFFERS", || format!("read back from {format}, {}", how()))
}

/// Describes a step. An action's detail is left out, because its text takes precedence.
fn describe(step: Option<&Step>) -> String {
    let Some(Step { seat, kind: Some(kind) }) = step else { return "nothing".to_owned() };
    match kind {
        Kind::Action(action) => format!("{:?} by seat {seat}", action.text),
        Kind::Withdrawal(_) => format!("a withdrawal of seat {seat}"),
        Kind::SetPosition(position) => format!("the position {position:?}"),
        Kind::Chance(chance) => format!("the draw {:?}", chance.values),
    }
}

fn winners(outcome: &Option<Outcome>) -> BTreeSet<i32> {
    outcome.iter().flat_map(|outcome| &outcome.winners).copied().collect()
}
