//! Judges the whole log again, and compares what it gives with the matches before the restart.

use std::collections::HashMap;

use teban_catalog::Catalog;
use teban_client::Client;
use teban_game::{Attempt, Step};
use teban_proto::EVENT_FORMAT;
use teban_proto::game::v1::Outcome;
use teban_proto::gateway::v1::{Match, ReadFeedRequest};
use teban_proto::log::v1::Event;
use teban_referee::Fault;

use super::play::Played;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::summary;
use crate::render::text::{BAD, GOOD, Text};

pub struct Replay {
    pub events: usize,
    pub verified: bool,
}

pub async fn verify(
    host: &Client,
    catalog: &Catalog,
    played: &[Played],
    output: &Output,
) -> Result<Replay> {
    let mut logs: HashMap<String, Vec<Event>> = HashMap::new();
    let mut feed =
        host.read_feed(ReadFeedRequest { max_format: EVENT_FORMAT, ..Default::default() });
    while let Some(batch) = feed.receive().await? {
        for event in batch.events {
            logs.entry(event.match_id.clone()).or_default().push(event);
        }
    }
    let events = logs.values().map(Vec::len).sum();
    let mut verified = logs.len() == played.len();
    for Played { name, match_: before, .. } in played {
        let log = logs.remove(&before.match_id).unwrap_or_default();
        let replayed = replay(catalog, log).map_err(|failure| failure.at(name))?;
        let served = get(host, &before.match_id, None).await?;
        let same = replayed == Ending::of(before) && served == *before;
        verified &= same;

        let (was, is) = (summary::scores(&before.scores), summary::scores(&replayed.scores));
        let text = Text::new().plain(format!("  {name}: before {was}, after {is}  "));
        let (style, word) = if same { (GOOD, "same") } else { (BAD, "DIFFERENT") };
        output.narrate(&text.styled(style, word).end_line())?;
    }
    Ok(Replay { events, verified })
}

#[derive(PartialEq)]
struct Ending {
    version: i32,
    position: String,
    scores: Vec<f64>,
    outcome: Option<Outcome>,
}

impl Ending {
    fn of(match_: &Match) -> Self {
        let position =
            match_.position.as_ref().map(|position| position.text.clone()).unwrap_or_default();
        Self {
            version: match_.version,
            position,
            scores: match_.scores.clone(),
            outcome: match_.outcome.clone(),
        }
    }
}

fn replay(catalog: &Catalog, log: Vec<Event>) -> Result<Ending> {
    let broken = |fault: Fault| Failure::new("REPLAY_DIFFERS", fault.to_string());
    let mut log = log.iter();
    let mut refereed =
        teban_referee::Match::begin(log.next().unwrap_or(&Event::default())).map_err(broken)?;
    let setup = refereed.created().setup.clone().unwrap_or_default().into();
    let mut state = catalog.game(refereed.game())?.start(&setup)?;
    let mut line = refereed.new_line();
    for event in log {
        refereed.apply(event).map_err(broken)?;
        line.apply(event, |step| step);
    }
    for step in line.into_steps() {
        let step = Step::try_from(step)?;
        if let Step::Action { seat, text } = &step {
            state.check(&Attempt::text(*seat, text))?;
        }
        state.follow(&[step])?;
    }
    let standing = state.standing();
    // Only an ending that the board does not show, such as an import's, is taken on trust.
    let recorded = || refereed.ending()?.outcome.clone();
    Ok(Ending {
        version: refereed.version().0,
        position: standing.position,
        scores: standing.scores,
        outcome: standing.outcome.map(Into::into).or_else(recorded),
    })
}
