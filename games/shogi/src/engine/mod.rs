//! Shogi's implementation of the alpha-beta traits.

mod control;
mod inputs;
pub mod levels;
mod material;
mod priors;
pub mod tuning;
mod view;

use teban_search::{
    AlphaBeta, Cpu, Duel, Learnable, Model, Node, SCORE_SCALE, SearchLimits, Verdict,
};

use crate::history::{self, PositionKey};
use crate::{Ending, Game, Kind, Move, Position, Rules, Source, mate};

/// The score of a cycle that would end as the opponent's perpetual check if it continued.
const PERPETUAL_CHECK: i32 = 20_000;
const MAX_EVALUATION: i32 = 19_000;

/// A position under a game's rules.
#[derive(Clone)]
pub struct SearchNode<'a> {
    position: Position,
    key: PositionKey,
    rules: &'a Rules,
    model: &'a Model,
}

pub fn search<'a>(game: &'a Game, model: &'a Model) -> AlphaBeta<'a, SearchNode<'a>> {
    let (position, key) = (game.position.clone(), PositionKey::of(&game.position));
    let position = SearchNode { position, key, rules: &game.rules, model };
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
        self.key = PositionKey::of(&self.position);
    }

    fn move_text(&self, chosen: Move) -> String {
        chosen.to_string()
    }
}

impl Duel for SearchNode<'_> {
    type Key = PositionKey;

    fn key(&self) -> PositionKey {
        self.key
    }

    fn verdict(&self, history: &[PositionKey], plies: usize) -> Option<Verdict> {
        (self.repetition(history, plies))
            .or_else(|| self.move_limit(history))
            .or_else(|| self.declaration())
    }

    fn evaluate(&self) -> i32 {
        Cpu::best().run(
            #[inline(always)]
            || {
                let [own, other, ..] = self.model.evaluate(&self.position).outputs;
                let score =
                    material::material_lead(&self.position) as f32 + SCORE_SCALE * (own - other);
                (score as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }

    fn is_in_check(&self) -> bool {
        self.key.is_check()
    }

    fn mate_in_one(&self) -> Option<Move> {
        Cpu::best().run(
            #[inline(always)]
            || mate::mate_in_one(&self.position),
        )
    }

    fn prove_mate(&self, history: &[PositionKey], limits: SearchLimits) -> Option<Vec<Move>> {
        // A proof repeats no position, but knows nothing of the game before it. And a bot that has
        // come round to this position again must not follow the same proof.
        let mut keys: Vec<_> = history.iter().map(|key| key.0).collect();
        keys.sort_unstable();
        if history::recurrences(history).next().is_some()
            || keys.windows(3).any(|run| run[0] == run[2])
        {
            return None;
        }
        let is_in_time = |line: &Vec<Move>| {
            self.rules.max_moves.is_none_or(|max| history.len() + line.len() <= max as usize + 1)
        };
        mate::prove(&self.position, limits).filter(is_in_time)
    }

    fn push_captures(&self, moves: &mut Vec<Move>) {
        let theirs = self.position.all_of(!self.position.side_to_move());
        Cpu::best().run(
            #[inline(always)]
            || self.position.push_moves_to(theirs, moves),
        );
    }

    fn visit_quiets(&self, moves: &mut Vec<Move>, mut visit: impl FnMut(Move, f32)) {
        Cpu::best().run(
            #[inline(always)]
            || {
                self.position.push_moves_to(!self.position.occupied(), moves);
                let mut index = 0;
                let mut logits = self.model.logits(|logit| {
                    visit(moves[index], logit);
                    index += 1;
                });
                self.position.move_features(moves, &mut logits);
            },
        );
    }

    fn gain(&self, chosen: Move) -> i32 {
        material::gain(&self.position, chosen)
    }

    fn exchange(&self, chosen: Move) -> i32 {
        material::exchange(&self.position, chosen)
    }

    fn move_index(&self, chosen: Move) -> u16 {
        let kind = match chosen.from {
            Source::Board(_) => self.position.kind_after(chosen) as usize,
            Source::Hand(kind) => Kind::ALL.len() + kind as usize,
        };
        ((2 * kind + self.position.side_to_move() as usize) * 81 + chosen.to.index()) as u16
    }

    fn after_null_move(&self) -> Self {
        let position = self.position.with_turn(!self.position.side_to_move());
        Self { key: PositionKey::of(&position), position, ..*self }
    }
}
