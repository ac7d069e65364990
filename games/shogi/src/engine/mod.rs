//! Shogi as alpha-beta sees it.

mod evaluation;

use teban_search::{AlphaBeta, Duel, Node, Verdict};

use crate::history::{self, Seen};
use crate::{Ending, Game, Move, Position, Rules, Source};

/// The worth of a cycle that would end as the opponent's perpetual check, were it kept up.
const PERPETUAL_CHECK: i32 = 20_000;

/// A position under a game's rules.
#[derive(Clone)]
pub struct Ruled<'a> {
    position: Position,
    rules: &'a Rules,
}

pub fn search(game: &Game) -> AlphaBeta<'_, Ruled<'_>> {
    let position = Ruled { position: game.position.clone(), rules: &game.rules };
    AlphaBeta { position, history: &game.history }
}

impl Ruled<'_> {
    /// The fourth occurrence ends the game. A cycle within the search is judged at once, since
    /// whoever chose it once would choose it again.
    fn repetition(&self, history: &[Seen], plies: usize) -> Option<Verdict> {
        let mover = self.position.side_to_move();
        let wins =
            |cycle| history::judge_cycle(history, cycle, mover).winner.map(|side| side == mover);
        let mut earlier = history::recurrences(history);
        let latest = earlier.next()?;
        let won = match earlier.nth(1).filter(|_| self.rules.repetition) {
            Some(first) => wins(first).map(|won| if won { Verdict::Won } else { Verdict::Lost }),
            None if latest > plies => return None,
            None => (wins(latest).filter(|_| self.rules.repetition))
                .map(|won| Verdict::Worth(if won { PERPETUAL_CHECK } else { -PERPETUAL_CHECK })),
        };
        won.or(Some(Verdict::Worth(0)))
    }

    fn move_limit(&self, history: &[Seen]) -> Option<Verdict> {
        let reached = history.len() > self.rules.max_moves? as usize;
        reached
            .then(|| if self.position.has_legal_move() { Verdict::Worth(0) } else { Verdict::Lost })
    }

    fn declaration(&self) -> Option<Verdict> {
        let credit = self.rules.handicap_credit.unwrap_or(0);
        let ending = self.rules.declaration.judge(&self.position, credit);
        (ending == Ending::DeclarationWin).then_some(Verdict::Claims)
    }
}

impl Node for Ruled<'_> {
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

impl Duel for Ruled<'_> {
    type Key = Seen;

    fn key(&self) -> Seen {
        Seen::of(&self.position)
    }

    fn verdict(&self, history: &[Seen], plies: usize) -> Option<Verdict> {
        (self.repetition(history, plies))
            .or_else(|| self.move_limit(history))
            .or_else(|| self.declaration())
    }

    fn evaluate(&self) -> i32 {
        evaluation::evaluate(&self.position)
    }

    fn is_threatened(&self) -> bool {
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

    fn passed(&self) -> Self {
        Self { position: self.position.with_turn(!self.position.side_to_move()), ..*self }
    }
}
