//! Players who are erased, and matches that expire, while things break. Their matches change
//! afterwards, so they have a check of their own.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use teban_bench::{Script, token};
use teban_client::{Client, Error};
use teban_gateway::Scope;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::notice::Kind;
use teban_proto::log::v1::{Notice, Seat};
use tokio::process::Command;
use tokio::time::sleep;
use uuid::Uuid;

use super::Shared;
use crate::deployment::Deployment;
use crate::write::RETRYABLE_REASONS;
use crate::{Result, host};

/// How the id of each erased player begins.
const LEAVER: &str = "leaver-";
const MOVES: usize = 4;
const AGE: Duration = Duration::from_millis(500);

/// What was erased and what was to expire.
#[derive(Clone, Debug, Default)]
pub struct Leavers {
    pub matches: HashSet<Uuid>,
    pub expiring: HashSet<String>,
    pub pseudonyms: HashSet<String>,
}

fn expiring() -> BTreeMap<String, String> {
    [("expires".to_owned(), "yes".to_owned())].into()
}

/// Repeats a call until it gets an answer that is about the request.
async fn persist<T, F: Future<Output = std::result::Result<T, Error>>>(
    mut call: impl FnMut() -> F,
) -> std::result::Result<T, Error> {
    loop {
        match call().await {
            Err(error) if is_passing(&error) => sleep(Duration::from_millis(50)).await,
            answer => return answer,
        }
    }
}

fn is_passing(error: &Error) -> bool {
    error.is_transient() || RETRYABLE_REASONS.contains(&&*error.reason)
}

fn host_of(shared: &Shared, gateway: usize) -> Result<Client> {
    Ok(shared.listeners[gateway].with_token(&token("operator", &[Scope::Host])?)?)
}

/// Removes the labelled matches soon after they end.
pub async fn keep_expiring(shared: Arc<Shared>, gateway: usize) -> Result {
    while !shared.is_closing.load(Ordering::Relaxed) {
        expire(&shared, gateway).await?;
    }
    Ok(())
}

pub async fn expire(shared: &Shared, gateway: usize) -> Result {
    let (host, request) = (
        host_of(shared, gateway)?,
        ExpireMatchesRequest { labels: expiring(), ..Default::default() },
    );
    sleep(2 * AGE).await;
    Ok(persist(|| host::expire(&host, AGE, request.clone())).await.map(drop)?)
}

/// One player after another meets the same rival, and is erased.
pub async fn keep_erasing(shared: Arc<Shared>, gateway: usize) -> Result {
    let (host, rival) = (host_of(&shared, gateway)?, format!("rival{gateway}"));
    for round in 1.. {
        let leaver = format!("{LEAVER}{gateway}-{round}");
        Round { host: &host, shared: &shared, leaver: &leaver, rival: &rival }.play().await?;
        let request = GetRatingsRequest { player_id: rival.clone(), game: "shogi".to_owned() };
        while persist(|| host.get_ratings(request.clone()))
            .await?
            .ratings
            .iter()
            .all(|own| own.matches != 2 * round)
        {
            sleep(Duration::from_millis(100)).await;
        }
        if shared.is_closing.load(Ordering::Relaxed) {
            break;
        }
    }
    Ok(())
}

struct Round<'a> {
    host: &'a Client,
    shared: &'a Shared,
    leaver: &'a str,
    rival: &'a str,
}

impl Round<'_> {
    /// The leaver has a match that stays, one that expires, and one that is written to throughout.
    async fn play(&self) -> Result {
        let (Self { host, leaver, .. }, [blokus, shogi, ..]) = (self, &self.shared.scripts[..])
        else {
            return Err("there are too few scripts".into());
        };
        let kept = self.begin("kept", shogi, BTreeMap::new()).await?;
        let expired = self.begin("expired", shogi, expiring()).await?;
        let running = self.begin("running", blokus, BTreeMap::new()).await?;
        for match_id in [kept.clone(), expired] {
            let request = ResignRequest {
                match_id,
                request_id: "end".into(),
                seat: Some(1),
                ..Default::default()
            };
            match persist(|| host.resign(request.clone())).await {
                Err(error) if error.reason == "MATCH_REMOVED" => {}
                resigned => _ = resigned?,
            }
        }

        let mut request =
            ErasePlayerRequest { player_id: leaver.to_string(), ..Default::default() };
        let erasing = async {
            while let Err(error) = host::erase(host, &mut request).await {
                if !is_passing(&error) {
                    return Err(error);
                }
            }
            Ok(())
        };
        tokio::try_join!(erasing, self.hand_over_to_bots_and_back(&running))?;

        let end = AdjudicateMatchRequest {
            match_id: running.clone(),
            request_id: "end".into(),
            ..Default::default()
        };
        persist(|| host.adjudicate_match(end.clone())).await?;
        for (match_id, withdrawn) in [(kept, 1), (running, 0)] {
            let get = GetMatchRequest { match_id, ..Default::default() };
            let shown = persist(|| host.get_match(get.clone())).await?.r#match.unwrap_or_default();
            if shown.seats[0].player_id != request.pseudonym || shown.withdrawn_seats != [withdrawn]
            {
                self.shared.ledger.note_error(format!("after {request:?} there is {shown:?}"));
            }
        }
        self.shared.ledger.records().leavers.pseudonyms.insert(request.pseudonym);
        Ok(())
    }

    /// Each of these events lists the seats, so a gateway that went on from its cache would store
    /// the id again. The match is paused, so no bot moves.
    async fn hand_over_to_bots_and_back(&self, id: &str) -> std::result::Result<(), Error> {
        let pause = PauseMatchRequest {
            match_id: id.to_owned(),
            request_id: "pause".into(),
            ..Default::default()
        };
        persist(|| self.host.pause_match(pause.clone())).await?;
        for number in 0..20 {
            let (match_id, request_id, bot_level) =
                (id.to_owned(), number.to_string(), 1 - number % 2);
            let request = SeatBotRequest {
                match_id,
                request_id,
                seat: Some(2),
                bot_level,
                ..Default::default()
            };
            persist(|| self.host.seat_bot(request.clone())).await?;
            sleep(Duration::from_millis(20)).await;
        }
        Ok(())
    }

    async fn begin(
        &self,
        name: &str,
        script: &Script,
        labels: BTreeMap<String, String>,
    ) -> Result<String> {
        let seat = |number| if number == 0 { self.leaver } else { self.rival };
        let seats = (0..script.seats)
            .map(|number| Seat { player_id: seat(number).into(), ..Default::default() });
        let request = CreateMatchRequest {
            request_id: format!("{}/{name}", self.leaver),
            game: script.game.to_owned(),
            options: Some(script.setup.options.clone().into()),
            seats: seats.collect(),
            labels,
            ..Default::default()
        };
        let id = persist(|| self.host.create_match(request.clone()))
            .await?
            .r#match
            .unwrap_or_default()
            .match_id;
        self.shared.ledger.records().leavers.matches.insert(id.parse()?);
        if !request.labels.is_empty() {
            self.shared.ledger.records().leavers.expiring.insert(id.clone());
        }
        for (text, &seat_number) in script.moves.iter().zip(&script.movers).take(MOVES) {
            let mover = self.host.with_token(&token(seat(seat_number as usize), &[])?)?;
            let (match_id, action) =
                (id.clone(), Some(Action { text: text.clone(), detail: None }));
            let request_id = Uuid::new_v4().to_string();
            let request =
                SubmitActionRequest { match_id, request_id, action, ..Default::default() };
            persist(|| mover.submit_action(request.clone())).await?;
        }
        Ok(id)
    }
}

/// Each removal and each erasure must have been announced once, and no other.
pub fn check_notices(leavers: &Leavers, notices: &[Notice]) -> Option<String> {
    let mut announced = Vec::new();
    for kind in notices.iter().filter_map(|notice| notice.kind.as_ref()) {
        match kind {
            Kind::MatchesRemoved(removed) => announced.extend(&removed.match_ids),
            Kind::PlayerErased(erased) => {
                announced.extend(erased.done.then_some(&erased.pseudonym))
            }
        }
    }
    let expected = HashSet::<_>::from_iter(leavers.expiring.iter().chain(&leavers.pseudonyms));
    let is_right =
        announced.len() == expected.len() && HashSet::from_iter(announced.clone()) == expected;
    (!is_right).then(|| {
        format!("notice: {} were announced, not these {}", announced.len(), expected.len())
    })
}

/// No erased id may be in a dump, as text or among the hexadecimal digits of bytes.
pub async fn check_dump(deployment: &Deployment) -> Result<Option<String>> {
    let mut pg_dump = Command::new(deployment.postgres.bin_dir().join("pg_dump"));
    let dump = pg_dump.args(["--data-only", &deployment.postgres.url()]).output().await?;
    if !dump.status.success() {
        return Err(String::from_utf8(dump.stderr)?.into());
    }
    let (dump, hex) =
        (String::from_utf8(dump.stdout)?, LEAVER.bytes().map(|byte| format!("{byte:02x}")));
    let hex = String::from_iter(hex);
    let row = dump.lines().find(|row| row.contains(LEAVER) || row.contains(&hex));
    Ok(row.map(|row| format!("trace: a dump has {row}")))
}
