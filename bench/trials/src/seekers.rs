//! Many players look for a match through two gateways, one of which is killed midway.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use serde_json::{Value, json};
use teban_bench::{Program, Service, gateway_settings, token};
use teban_client::Client;
use teban_proto::gateway::v1::{FindMatchRequest, ListMatchesRequest, Match};
use teban_proto::log::v1::MatchStatus;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use crate::player::{LONG_CLOCK, sudden_death};
use crate::{Result, built, listeners};

const TIMEOUT: Duration = Duration::from_secs(120);
const ARRIVAL_GAP: Duration = Duration::from_millis(3);

#[derive(clap::Args)]
pub struct Args {
    /// How many groups of ten players there are. Each makes three duels and a table of four
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=900))]
    groups: u16,
}

pub async fn run(args: Args) -> Result<Value> {
    let (system, count) = (built::system(Vec::new()).await?, u32::from(args.groups) * 10);
    // Each gateway has a history replica of its own, so those race to pair too.
    let database = vec![("TEBAN_DATABASE_URL", system.database_url.clone())];
    let history = Program::start(&built::path(Service::History.program())?, database).await?;
    let settings = gateway_settings(|service| match service {
        Service::History => history.url(),
        other => system.program(other).url(),
    });
    let mut doomed = Program::start(&built::path(Service::Gateway.program())?, settings).await?;
    let survivor = listeners::client(&system.gateways()[0]).await?;
    let gateways =
        [survivor.clone(), Client::anonymous(&doomed.url())?.with_patience(Duration::ZERO)];

    let (matched, began) = (watch::Sender::new(0), Instant::now());
    let seek = async |number: u32| -> Result<(Match, bool)> {
        sleep(ARRIVAL_GAP * number).await;
        let token = token(&player(number), &[])?;
        let find =
            async |client: &Client| client.with_token(&token)?.find_match(wish(number)).await;
        let answer = match find(&gateways[number as usize % 2]).await {
            Err(error) if error.is_transient() => (find(&survivor).await?, true),
            answer => (answer?, false),
        };
        matched.send_modify(|matched| *matched += 1);
        Ok(answer)
    };
    let kill = async {
        matched.subscribe().wait_for(|&matched| matched >= count / 3).await?;
        doomed.kill().await
    };
    let both = async { tokio::try_join!(try_join_all((0..count).map(seek)), kill) };
    let (answers, ()) = timeout(TIMEOUT, both).await.map_err(|_| "a seeker found no match")??;
    let seconds = began.elapsed().as_secs_f64();

    let repeat = async |number| -> Result<Match> {
        Ok(survivor.with_token(&token(&player(number), &[])?)?.find_match(wish(number)).await?)
    };
    let repeats = try_join_all((0..count).map(repeat)).await?;
    let (stored, mut problems) = (all_matches(&survivor).await?, Vec::new());
    let mut seated = HashMap::<_, Vec<_>>::new();
    for stored in stored.iter().filter(|stored| stored.status() == MatchStatus::Active) {
        for seat in &stored.seats {
            seated.entry(&seat.player_id).or_default().push(&stored.match_id);
        }
    }
    for (number, ((told, _), repeat)) in (0..).zip(answers.iter().zip(&repeats)) {
        let (id, held) = (&told.match_id, seated.remove(&player(number)).unwrap_or_default());
        if held != [id] || repeat.match_id != *id || told.game != wish(number).game {
            problems.push(format!("{} was told {id}, and sits in {held:?}", player(number)));
        }
    }
    Ok(json!({
        "passed": problems.is_empty() && stored.len() == usize::from(args.groups) * 4,
        "problems": problems.iter().take(50).collect::<Vec<_>>(),
        "seekers": count,
        "matches": stored.len(),
        "changed_gateway": answers.iter().filter(|(_, has_changed)| *has_changed).count(),
        "seconds": seconds,
    }))
}

fn player(number: u32) -> String {
    format!("seeker{number}")
}

fn wish(number: u32) -> FindMatchRequest {
    let game = ["shogi", "blokus", "shogi", "blokus", "liars_dice"][number as usize % 5].to_owned();
    let time_control = Some(sudden_death(LONG_CLOCK));
    FindMatchRequest { request_id: "seek".to_owned(), game, time_control, ..Default::default() }
}

async fn all_matches(client: &Client) -> Result<Vec<Match>> {
    let (mut matches, mut request) = (Vec::new(), ListMatchesRequest::default());
    loop {
        let page = client.list_matches(request.clone()).await?;
        matches.extend(page.matches);
        if page.next_page_token.is_empty() {
            return Ok(matches);
        }
        request.page_token = page.next_page_token;
    }
}
