//! Two players and a host, who go through all that a live match offers.

use std::time::Duration;

use fastrand::Rng;
use teban_bench::Script;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, Seat};
use uuid::Uuid;

use crate::Result;
use crate::player::{LONG_CLOCK, Player, sudden_death};
use crate::write::Command;

/// No script ends this soon, and in Blokus no seat is blocked yet.
const FEW_MOVES: usize = 12;

pub struct Party {
    /// The first creates the matches, and the second joins them.
    pub players: [Player; 2],
    pub host: Player,
    pub rng: Rng,
}

/// A match in play, at the version of the last answer.
struct LiveMatch<'a> {
    id: Uuid,
    version: i32,
    script: &'a Script,
    played: usize,
    /// Which player holds each seat.
    holders: Vec<usize>,
}

impl Party {
    /// Plays an open match, a fork of it and its rematch, and calls `begun` with each one's id.
    pub async fn play(&mut self, script: &Script, mut begun: impl FnMut(Uuid)) -> Result {
        let mut seats = vec![Seat::default(); script.seats];
        seats[0] = self.players[0].seat();
        let clock = Some(sudden_death(LONG_CLOCK));
        let open = self.players[0].create_with(script, seats.clone(), clock).await?;
        let mut first = self.take_seats(&open, script, 0, &mut begun).await?;
        self.play_until(&mut first, FEW_MOVES / 2).await?;
        let (version, copied) = (first.version, first.played);
        self.play_until(&mut first, FEW_MOVES).await?;
        self.resign(&mut first).await?;

        let fork = self.players[0].fork(first.id, version, seats).await?;
        let mut fork = self.take_seats(&fork, script, copied, &mut begun).await?;
        self.play_until(&mut fork, FEW_MOVES).await?;
        self.negotiate(&mut fork, 0, Command::OfferDraw, true).await?;

        let rematch = self.players[0].rematch(first.id).await?;
        let mut rematch = self.take_seats(&rematch, script, 0, &mut begun).await?;
        if self.players[1].rematch(first.id).await?.match_id != rematch.id.to_string() {
            return Err(format!("{} has two rematches", first.id).into());
        }
        self.play_until(&mut rematch, script.moves.len()).await
    }

    /// Begins a match of two seats, whose first flag falls within two seconds, and walks away.
    pub async fn abandon(&mut self, script: &Script) -> Result<Uuid> {
        let clock = sudden_death(Duration::from_millis(self.rng.u64(1..2000)));
        let seats = self.players.iter().map(Player::seat).collect();
        // Otherwise the second player has not agreed to play, and the flag aborts the match.
        Ok(self.host.create_with(script, seats, Some(clock)).await?.match_id.parse()?)
    }

    async fn take_seats<'a>(
        &mut self,
        shown: &Match,
        script: &'a Script,
        played: usize,
        begun: &mut impl FnMut(Uuid),
    ) -> Result<LiveMatch<'a>> {
        let (id, creator) = (shown.match_id.parse()?, self.players[0].seat());
        begun(id);
        let holders: Vec<_> =
            shown.seats.iter().map(|seat| usize::from(*seat != creator)).collect();
        let mut live =
            LiveMatch { id, version: shown.version, script, played, holders: holders.clone() };
        for (seat, _) in (0..).zip(holders).filter(|&(_, holder)| holder == 1) {
            live.send(&mut self.players[1], Command::Join { seat }).await?;
        }
        Ok(live)
    }

    async fn play_until(&mut self, live: &mut LiveMatch<'_>, moves: usize) -> Result {
        while live.played < moves {
            let (seat, text) = (live.script.movers[live.played], &live.script.moves[live.played]);
            let mover = live.holders[seat as usize];
            live.send(&mut self.players[mover], Command::Move(text)).await?;
            live.played += 1;
            match self.rng.u32(..24) {
                _ if live.played == moves => {}
                0 => self.negotiate(live, mover, Command::OfferDraw, false).await?,
                1 => self.negotiate(live, mover, Command::RequestTakeback { seat }, false).await?,
                2 => {
                    self.negotiate(live, mover, Command::RequestTakeback { seat }, true).await?;
                    live.played -= 1;
                }
                3 => {
                    for command in [Command::Pause, Command::AddTime, Command::Resume] {
                        live.send(&mut self.host, command).await?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    async fn negotiate(
        &mut self,
        live: &mut LiveMatch<'_>,
        asker: usize,
        offer: Command<'_>,
        accept: bool,
    ) -> Result {
        live.send(&mut self.players[asker], offer).await?;
        live.send(&mut self.players[1 - asker], Command::Answer { accept }).await
    }

    /// Of four seats, three play on, so they resign in turn.
    async fn resign(&mut self, live: &mut LiveMatch<'_>) -> Result {
        for (seat, holder) in (0..).zip(live.holders.clone()) {
            live.send(&mut self.players[holder], Command::Resign { seat }).await?;
            if self.players[holder].get_match(live.id).await?.status() == MatchStatus::Finished {
                return Ok(());
            }
        }
        Err(format!("{} goes on with no seat in play", live.id).into())
    }
}

impl LiveMatch<'_> {
    async fn send(&mut self, player: &mut Player, command: Command<'_>) -> Result {
        self.version = player.execute(self.id, self.version, command).await?;
        Ok(())
    }
}
