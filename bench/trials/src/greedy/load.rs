//! The ways in which one player tries to take more than their share.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
use teban_proto::gateway::v1::{
    CreateMatchRequest, ForkMatchRequest, GetMatchRequest, GetPlayersRequest, ImportMatchRequest,
    ResignRequest,
};
use teban_proto::log::v1::Seat;
use uuid::Uuid;

use super::player::{GreedyPlayer, submission};
use super::{files, kits};
use crate::{Result, storage};

/// The default limits on one player's calls at once, imports and forks at once, and open matches.
const CALLS: usize = 16;
const BULK_CALLS: usize = 4;
const OPEN_MATCHES: usize = 100;
/// Long enough for the work to begin, and too short for it to end.
const SHORT_DEADLINE: Duration = Duration::from_millis(50);
/// Long enough for history to open a new connection and reach the lock.
const LOCKED_DEADLINE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Load {
    /// 16 concurrent reads of an old version of a match whose 12 moves each run a long loop
    Replays,
    /// 16 such moves at once
    HeavyMoves,
    /// The same reads, each given up after 50 ms
    ShortDeadlines,
    /// 16 reads at once of a match whose skill has a name of 200 kB, or the longest allowed
    LongName,
    /// 16 reads at once of a match grown as large as is allowed
    LargeMatch,
    /// Four imports at once of 4 MB JKF files of empty entries
    Jkf,
    /// Four imports at once of CSA files of 9,999 games
    Csa,
    /// Four forks at once of a match of nearly 10,000 events
    Forks,
    /// 16 reads at once of a locked table, each given up after 200 ms
    LockedReads,
    /// 100 matches between the strongest shogi bots
    Bots,
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Load {
    /// Sets up its matches, and then applies the load for a time.
    pub async fn push(self, player: &GreedyPlayer, database_url: &str, time: Duration) -> Result {
        let read = async |kit_of, size, moves, deadline| -> Result {
            let (_, match_id) = player.largest_kit(kit_of, size).await?;
            // An old version is replayed from the log, past the gateway's cache.
            let version = Some(player.grow(&match_id, moves).await - 1);
            let request = GetMatchRequest { match_id, version, seat: None };
            let client = player.client.clone().with_deadline(deadline);
            player
                .keep_calling(CALLS, time, async |_| client.get_match(request.clone()).await)
                .await;
            Ok(())
        };
        let long_deadline = Duration::from_secs(60);
        match self {
            Self::Replays => read(kits::long_loop, loop_rounds(time), 12, long_deadline).await,
            Self::HeavyMoves => heavy_moves(player, time).await,
            Self::ShortDeadlines => {
                read(kits::long_loop, loop_rounds(time), 12, SHORT_DEADLINE).await
            }
            Self::LongName => read(kits::long_name, 200_000, 100, long_deadline).await,
            Self::LargeMatch => read(kits::many_names, 250, 1500, long_deadline).await,
            Self::Jkf => imports(player, files::empty_jkf, time).await,
            Self::Csa => imports(player, files::many_csa_games, time).await,
            Self::Forks => forks(player, time).await,
            Self::LockedReads => locked_reads(player, database_url, time).await,
            Self::Bots => bots(player, time).await,
        }
    }
}

/// From 5 s on, this is more than one play may run. A brief load gets a lighter kit, or its setup
/// would take far longer than the load itself.
fn loop_rounds(time: Duration) -> usize {
    1000 * time.as_millis().clamp(1, 5000) as usize
}

async fn heavy_moves(player: &GreedyPlayer, time: Duration) -> Result {
    let (kit, first) = player.largest_kit(kits::long_loop, loop_rounds(time)).await?;
    let mut ids = vec![first];
    while ids.len() < CALLS {
        ids.push(player.begin(&kit).await?);
    }
    let play = async |caller: usize| {
        player.client.submit_action(submission(&ids[caller], kits::MOVE)).await
    };
    player.keep_calling(CALLS, time, play).await;
    Ok(())
}

async fn imports(player: &GreedyPlayer, file_of: fn(u32) -> Vec<u8>, time: Duration) -> Result {
    // A file that was imported before would store nothing.
    let number = Cell::new(0);
    let import = async |_| {
        let content = file_of(number.replace(number.get() + 1));
        player.client.import_match(ImportMatchRequest { content, ..Default::default() }).await
    };
    player.keep_calling(BULK_CALLS, time, import).await;
    Ok(())
}

async fn forks(player: &GreedyPlayer, time: Duration) -> Result {
    let client = &player.client;
    // Playing it would take minutes at the rate limit.
    let import = ImportMatchRequest { content: files::long_game(), ..Default::default() };
    let imported = player.retry(async || client.import_match(import.clone()).await).await?;
    let source = imported.matches.first().ok_or("the long game was not imported")?;
    let request = ForkMatchRequest { match_id: source.match_id.clone(), ..Default::default() };
    let fork = async |_| {
        let match_id =
            client.fork_match(request.clone()).await?.r#match.unwrap_or_default().match_id;
        // Otherwise the limit on unfinished matches would end the load.
        client.resign(ResignRequest { match_id, seat: Some(0), ..Default::default() }).await
    };
    player.keep_calling(BULK_CALLS, time, fork).await;
    Ok(())
}

/// No append touches the display names, so the bystander has no excuse to wait.
async fn locked_reads(player: &GreedyPlayer, database_url: &str, time: Duration) -> Result {
    let request = || GetPlayersRequest { player_ids: vec![Uuid::new_v4().to_string()] };
    // History then has a connection open, so even on a slow machine a read reaches the lock.
    player.retry(async || player.client.get_players(request()).await).await?;
    let mut holder = storage::connect(database_url).await?;
    sqlx::raw_sql("BEGIN; LOCK player_names").execute(&mut holder).await?;
    let client = player.client.clone().with_deadline(LOCKED_DEADLINE);
    player.keep_calling(CALLS, time, async |_| client.get_players(request()).await).await;
    sqlx::raw_sql("ROLLBACK").execute(&mut holder).await?;
    Ok(())
}

async fn bots(player: &GreedyPlayer, time: Duration) -> Result {
    let request = CreateMatchRequest {
        game: "shogi".to_owned(),
        seats: vec![Seat { bot_level: 14, ..Seat::default() }; 2],
        ..Default::default()
    };
    let create = async || player.client.create_match(request.clone()).await;
    player.retry(create).await?;
    for _ in 1..OPEN_MATCHES {
        if player.retry(create).await.is_err() {
            break;
        }
    }
    // Each that ends is replaced.
    player.keep_calling(1, time, async |_| create().await).await;
    Ok(())
}
