use teban_game::{Line, State, Step, Violation};
use teban_search::{
    Analysis, Candidate, Mate, MateProgress, Model, Node, Playout, Rng, Search, SearchLimits,
    Searchable,
};

use super::action::DECLARE;
use super::state::{ShogiState, stored_move};
use super::{Shogi, scores};
use crate::engine::levels;
use crate::{Color, Ending, Game, Outcome, engine, mate, tuning};

/// Random play may never mate, so a playout this long is a draw.
const PLAYOUT_MOVES: usize = 1000;

impl Searchable for Shogi {
    fn search(&self, line: &Line) -> Result<Box<dyn Search>, Violation> {
        search_with(line, &tuning::MODEL)
    }

    fn bot_levels(&self) -> u8 {
        levels::LEVELS.len() as u8
    }

    fn has_mates(&self) -> bool {
        true
    }
}

/// Prepares to search from the end of a line, with a model other than the one that is shipped.
///
/// # Errors
///
/// If the line cannot be followed.
pub fn search_with(line: &Line, model: &'static Model) -> Result<Box<dyn Search>, Violation> {
    let mut state = ShogiState::start(&line.setup)?;
    for step in &line.steps {
        match step {
            // `follow` would spend most of its time on effects that nobody reads.
            Step::Action { text, .. } if text != DECLARE => {
                state.0.perform_unchecked(stored_move(state.0.position(), text)?);
            }
            _ => state.follow(std::slice::from_ref(step))?,
        }
    }
    Ok(Box::new(ShogiSearch { game: state.0, model }))
}

struct ShogiSearch {
    game: Game,
    model: &'static Model,
}

impl Search for ShogiSearch {
    fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        let over = self.game.outcome().is_some();
        if over { Vec::new() } else { teban_search::divide(self.game.position(), depth) }
    }

    fn playout(&self, rng: &mut Rng) -> Playout {
        let mut game = self.game.clone();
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
        if self.game.outcome().is_some() {
            return Analysis::default();
        }
        let search = engine::search(&self.game, self.model);
        if !wins_by_declaring(&self.game) {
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
        match self.game.outcome() {
            Some(_) => None,
            None if wins_by_declaring(&self.game) => Some(DECLARE.to_owned()),
            None => engine::search(&self.game, self.model).choose(levels::handicap(level), limits),
        }
    }

    fn mate(&self, limits: SearchLimits, progress: &mut dyn FnMut(&MateProgress)) -> Option<Mate> {
        Some(mate::solve(self.game.position(), limits, progress))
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
