//! Shogi's implementation of the alpha-beta traits.

mod evaluation;

use teban_search::{AlphaBeta, Duel, Node, Verdict};

use crate::history::{self, PositionKey};
use crate::{Ending, Game, Move, Position, Rules, Source};

/// The score of a cycle that would end as the opponent's perpetual check if it continued.
const PERPETUAL_CHECK: i32 = 20_000;

/// A position under a game's rules.
#[derive(Clone)]
pub struct SearchNode<'a> {
    position: Position,
    rules: &'a Rules,
}

pub fn search(game: &Game) -> AlphaBeta<'_, SearchNode<'_>> {
    let position = SearchNode { position: game.position.clone(), rules: &game.rules };
    AlphaBeta { position, history: &game.history }
}

impl SearchNode<'_> {
    /// The fourth occurrence ends the game. A cycle within the search is judged at once, since
    /// whoever chose it once would choose it again.
    fn repetition(&self, history: &[PositionKey], plies: usize) -> Option<Verdict> {
        let mover = self.position.side_to_move();
        let wins =
            |cycle| history::judge_cycle(history, cycle, mover).winner.map(|side| side == mover);
        let mut earlier = history::recurrences(history);
        let latest = earlier.next()?;
        let won = match earlier.nth(1).filter(|_| self.rules.repetition) {
            Some(first) => wins(first).map(|won| if won { Verdict::Won } else { Verdict::Lost }),
            None if latest > plies => return None,
            None => (wins(latest).filter(|_| self.rules.repetition))
                .map(|won| Verdict::Score(if won { PERPETUAL_CHECK } else { -PERPETUAL_CHECK })),
        };
        won.or(Some(Verdict::Score(0)))
    }

    fn move_limit(&self, history: &[PositionKey]) -> Option<Verdict> {
        let reached = history.len() > self.rules.max_moves? as usize;
        reached
            .then(|| if self.position.has_legal_move() { Verdict::Score(0) } else { Verdict::Lost })
    }

    fn declaration(&self) -> Option<Verdict> {
        let credit = self.rules.handicap_credit.unwrap_or(0);
        let ending = self.rules.declaration.judge(&self.position, credit);
        (ending == Ending::DeclarationWin).then_some(Verdict::WinsByClaim)
    }
}

impl Node for SearchNode<'_> {
    type Move = Move;

    fn push_moves(&self, moves: &mut Vec<Move>) {
        self.position.push_moves(moves);
    }

    fn count_moves(&self) -> u64 {
        self.position.count_moves()
    }

    fn advance(&mut self, chosen: Move) {
        self.position.advance(chosen);
    }

    fn move_text(&self, chosen: Move) -> String {
        chosen.to_string()
    }
}

impl Duel for SearchNode<'_> {
    type Key = PositionKey;

    fn key(&self) -> PositionKey {
        PositionKey::of(&self.position)
    }

    fn verdict(&self, history: &[PositionKey], plies: usize) -> Option<Verdict> {
        (self.repetition(history, plies))
            .or_else(|| self.move_limit(history))
            .or_else(|| self.declaration())
    }

    fn evaluate(&self) -> i32 {
        evaluation::evaluate(&self.position)
    }

    fn is_in_check(&self) -> bool {
        self.position.is_in_check()
    }

    fn push_captures(&self, moves: &mut Vec<Move>) {
        self.position.push_captures(moves);
    }

    fn gain(&self, chosen: Move) -> i32 {
        evaluation::gain(&self.position, chosen)
    }

    fn move_index(&self, Move { from, to, promote }: Move) -> u16 {
        let from = match from {
            Source::Board(square) => square.index(),
            Source::Hand(kind) => 81 + kind as usize,
        };
        let side = self.position.side_to_move() as usize;
        (from << 9 | to.index() << 2 | side << 1 | usize::from(promote)) as u16
    }

    fn after_null_move(&self) -> Self {
        Self { position: self.position.with_turn(!self.position.side_to_move()), ..*self }
    }
}
