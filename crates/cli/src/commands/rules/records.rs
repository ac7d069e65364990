//! A played game, written as a record and read back.

use teban_proto::game::v1::{Line, RecordInfo};
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Point, Standing, WriteRecordRequest};

use super::service::{Checked, Service, require, unrefused};

const DIFFERS: &str = "RECORD_DIFFERS";

/// Whether it came back whole. `false` if the service says that the format cannot hold it.
pub async fn round_trip(
    service: &Service,
    game: &str,
    format: &str,
    line: &Line,
    end: &Standing,
) -> Checked<bool> {
    let request = WriteRecordRequest {
        game: game.to_owned(),
        info: Some(RecordInfo { format: format.to_owned(), ..RecordInfo::default() }),
        line: Some(line.clone()),
        outcome: end.outcome.clone(),
        source: String::new(),
    };
    let written = service.write(request).await?;
    if written.violation.is_some() || !written.warnings.is_empty() {
        return Ok(false);
    }
    let mut read = service.read(game, written.content).await?;
    unrefused(&format!("ReadRecords of its own {format} file"), read.violation.as_ref())?;
    let count = read.records.len();
    require(count == 1, DIFFERS, || format!("one game in {format} is read back as {count}"))?;

    let Line { setup, steps } = read.records.remove(0).line.unwrap_or_default();
    let agreed = steps.iter().zip(&line.steps).take_while(|(read, played)| read == played).count();
    require(steps == line.steps, DIFFERS, || {
        format!("the game in {format} is read back otherwise from step {}", agreed + 1)
    })?;
    let point = Point { game: game.to_owned(), base: setup.map(Base::Setup), steps };
    let standing = service.view(&point).await?.standing;
    require(standing.as_ref() == Some(end), DIFFERS, || {
        format!("the game in {format} is read back with a setup that ends it otherwise")
    })?;
    Ok(true)
}
