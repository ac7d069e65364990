use teban_game::{Line, State, Violation};
use teban_search::{
    Analysis, Candidate, Mate, MateProgress, Node, Playout, Rng, Search, SearchLimits, Searchable,
};

use super::action::DECLARE;
use super::state::ShogiState;
use super::{Shogi, scores};
use crate::{Color, Ending, Game, Outcome, engine, mate};

/// Random play may never mate, so a playout this long is a draw.
const PLAYOUT_MOVES: usize = 1000;

impl Searchable for Shogi {
    fn search(&self, line: &Line) -> Result<Box<dyn Search>, Violation> {
        let mut state = ShogiState::start(&line.setup)?;
        state.follow(&line.steps)?;
        Ok(Box::new(state))
    }

    fn has_mates(&self) -> bool {
        true
    }
}

impl Search for ShogiState {
    fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        let over = self.0.outcome().is_some();
        if over { Vec::new() } else { teban_search::divide(self.0.position(), depth) }
    }

    fn playout(&self, rng: &mut Rng) -> Playout {
        let mut game = self.0.clone();
        play_out(&mut game, rng);
        let outcome =
            *game.outcome.get_or_insert(Outcome { ending: Ending::MoveLimit, winner: None });
        let mut playout = Playout::default();
        playout.scores[..2].copy_from_slice(&scores(&game));
        playout.winners[..2]
            .copy_from_slice(&Color::ALL.map(|color| outcome.winner == Some(color)));
        playout
    }

    fn analyze(
        &self,
        limits: SearchLimits,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        if self.0.outcome().is_some() {
            return Analysis::default();
        }
        let search = engine::search(&self.0);
        if !wins_by_declaring(&self.0) {
            return search.analyze(limits, lines, progress);
        }
        let mut declaration = Candidate::default();
        (declaration.value, declaration.ends_in) = (1.0, Some(1));
        declaration.line.push(DECLARE.to_owned());
        let declaring = |mut analysis: Analysis| {
            analysis.candidates.insert(0, declaration.clone());
            analysis
        };
        declaring(match lines {
            0 | 1 => Analysis::default(),
            _ => search
                .analyze(limits, lines - 1, &mut |so_far| progress(&declaring(so_far.clone()))),
        })
    }

    fn choose(&self, level: u8, limits: SearchLimits) -> Option<String> {
        match self.0.outcome() {
            Some(_) => None,
            None if wins_by_declaring(&self.0) => Some(DECLARE.to_owned()),
            None => engine::search(&self.0).choose(level, limits),
        }
    }

    fn mate(&self, limits: SearchLimits, progress: &mut dyn FnMut(MateProgress)) -> Option<Mate> {
        Some(mate::solve(self.0.position(), limits, progress))
    }
}

fn wins_by_declaring(game: &Game) -> bool {
    game.declaration().ending == Ending::DeclarationWin
}

fn play_out(game: &mut Game, rng: &mut Rng) {
    let mut moves = Vec::new();
    for _ in 0..PLAYOUT_MOVES {
        if game.outcome().is_some() {
            return;
        }
        moves.clear();
        game.position().push_moves(&mut moves);
        let Some(&chosen) = rng.choice(&moves) else { return };
        game.perform_unchecked(chosen);
    }
}
