//! A player who thinks before each move, and records when each turn was seen and answered.

use std::time::{Duration, SystemTime};

use fastrand::Rng;
use teban_bench::Script;
use teban_proto::log::v1::TimeControl;
use tokio::time::sleep;

use crate::Result;
use crate::ledger::{Ledger, Turn};
use crate::player::{BYOYOMI, LONG_CLOCK, Player, short_byoyomi, sudden_death};

const MAX_THINKING_TIME: Duration = BYOYOMI.saturating_sub(Duration::from_millis(100));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// Shows who loses on time.
    Byoyomi,
    /// Shows how much is charged, which a fallen flag cuts short.
    Long,
}

/// Plays both seats of a match. It learns of each turn from the answer to the move before.
pub async fn play(
    player: &mut Player,
    script: &Script,
    clock: Clock,
    ledger: &Ledger,
    rng: &mut Rng,
) -> Result {
    let control = match clock {
        Clock::Byoyomi => short_byoyomi(),
        Clock::Long => sudden_death(LONG_CLOCK),
    };
    // An allowance would hide that much of what is charged.
    let control = TimeControl { lag_allowance: Some(Default::default()), ..control };
    let begun = player.create_with(script, vec![player.seat(); 2], Some(control)).await?;
    let (match_id, mut version) = (begun.match_id.parse()?, begun.version);
    for text in &script.moves {
        let turn = Turn { match_id, version, learnt: SystemTime::now(), attempts: Vec::new() };
        if clock == Clock::Byoyomi && rng.u32(..24) == 0 {
            let mut records = ledger.records();
            records.abandoned.insert(match_id);
            records.turns.push(turn);
            return Ok(());
        }
        sleep(MAX_THINKING_TIME.mul_f64(rng.f64())).await;
        let (answer, attempts) = player.move_against_clock(match_id, version, text).await?;
        ledger.records().turns.push(Turn { attempts, ..turn });
        // After a refusal, the checker finds out whether a flag fell and whether that was fair.
        let Some(next) = answer.version() else { return Ok(()) };
        version = next;
    }
    Ok(())
}
