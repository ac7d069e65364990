//! Analysis, reviews and mates, for the service and for commands that need no server.

mod review;

use std::time::Duration;

use teban_game::{Line, Seat, Step, Violation};
use teban_proto::Object;
use teban_proto::game::v1::{self as wire, MateResult};
use teban_search::{Analysis, Candidate, Mate, MateProgress, Searchable};

pub use crate::budget::Budget;
pub use crate::pool::Abandoned;

/// How long an analysis runs if its budget is empty.
pub const ANALYSIS_TIME: Duration = Duration::from_secs(2);
/// How long a review runs if its budget is empty.
pub const REVIEW_TIME: Duration = Duration::from_secs(20);
/// How long a search for mate runs if its budget is empty.
pub const MATE_TIME: Duration = Duration::from_secs(10);

const DEFAULT_LINES: usize = 3;
const MAX_LINES: usize = 32;

/// Analyses one line within a budget.
#[derive(Clone, Copy)]
pub struct Analyzer<'a> {
    /// The line's game.
    pub game: &'a dyn Searchable,
    /// The position, and the moves that led to it.
    pub line: &'a Line,
    /// How much work may be done.
    pub budget: Budget,
    /// Give the effects of the actions in each main line.
    pub include_effects: bool,
    /// Ends the work early.
    pub abandoned: Abandoned<'a>,
}

impl Analyzer<'_> {
    /// The best `lines` actions at the end of the line; 0 asks for the default number.
    pub fn analyze(
        self,
        lines: i32,
        mut progress: impl FnMut(wire::Analysis),
    ) -> Result<wire::Analysis, Violation> {
        let lines = match usize::try_from(lines) {
            Ok(0) => DEFAULT_LINES,
            Ok(lines @ ..=MAX_LINES) => lines,
            _ => {
                let message = format!("an analysis has from 1 to {MAX_LINES} lines, not {lines}");
                return Err(Violation::malformed("INVALID_OPTION", message));
            }
        };
        let (line, Some(seat)) = self.last_position()? else { return Ok(Default::default()) };
        let analyzer = Analyzer { line: &line, ..self };
        let candidate = |found: &Candidate| analyzer.with_effects(to_wire(found));
        let response = |found: &Analysis| wire::Analysis {
            candidates: found.candidates.iter().map(candidate).collect(),
            seat: Some(seat.into()),
            nodes: found.nodes.cast_signed(),
            depth: found.depth.cast_signed(),
        };
        Ok(response(&analyzer.search(lines, &mut |found| progress(response(found)))?))
    }

    /// Looks for a mate by the seat to move at the end of the line, and then for shorter ones.
    pub fn solve_mate(
        self,
        mut progress: impl FnMut(wire::MateSolution),
    ) -> Result<wire::MateSolution, Violation> {
        let (line, _) = self.last_position()?;
        let (analyzer, search) = (Analyzer { line: &line, ..self }, self.game.search(&line)?);
        let mut solution = wire::MateSolution::default();
        let mate = self.budget.spend(self.abandoned, |effort| {
            search.mate(effort, &mut |so_far| {
                solution = analyzer.solution(so_far);
                progress(solution.clone());
            })
        });
        solution.set_result(match mate {
            Some(Mate::Found(_)) => MateResult::Mate,
            Some(Mate::Impossible) => MateResult::NoMate,
            Some(Mate::BudgetSpent) => MateResult::BudgetSpent,
            None => {
                let message = format!("{} has no mating problems", self.game.info().id);
                return Err(Violation::malformed("NOT_SEARCHABLE", message));
            }
        });
        Ok(solution)
    }

    /// The line without a resignation or a flag that ended it, and the seat that is then to move.
    fn last_position(self) -> Result<(Line, Option<Seat>), Violation> {
        let mut line = self.line.clone();
        loop {
            let mover = self.game.rebuild(&line)?.standing().seats_to_move.first().copied();
            let is_withdrawal = |step: &mut Step| matches!(step, Step::Withdrawal { .. });
            if mover.is_some() || line.steps.pop_if(is_withdrawal).is_none() {
                return Ok((line, mover));
            }
        }
    }

    fn solution(self, so_far: &MateProgress) -> wire::MateSolution {
        let (nodes, ruled_out) = (so_far.nodes.cast_signed(), so_far.ruled_out.cast_signed());
        let open = wire::MateSolution { nodes, ruled_out, ..Default::default() };
        let Some(found) = &so_far.found else { return open };
        wire::MateSolution {
            result: MateResult::Mate.into(),
            line: found.line.clone(),
            effects: self.effects(&found.line),
            proved_shortest: found.is_shortest,
            composer_plies: found.composer_plies.cast_signed(),
            ..open
        }
    }

    fn search(
        self,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, Violation> {
        let search = self.game.search(self.line)?;
        Ok(self.budget.spend(self.abandoned, |effort| search.analyze(effort, lines, progress)))
    }

    fn with_effects(self, candidate: wire::Candidate) -> wire::Candidate {
        wire::Candidate { effects: self.effects(&candidate.line), ..candidate }
    }

    fn effects(self, actions: &[String]) -> Vec<Object> {
        let state = self.include_effects.then(|| self.game.rebuild(self.line));
        let Some(Ok(mut state)) = state else { return Vec::new() };
        let effects = actions.iter().map_while(|action| {
            let seat = *state.standing().seats_to_move.first()?;
            state.apply(seat, action).ok()
        });
        effects.map(Into::into).collect()
    }
}

fn to_wire(candidate: &Candidate) -> wire::Candidate {
    wire::Candidate {
        line: candidate.line.clone(),
        value: candidate.value,
        score: candidate.score,
        ends_in: candidate.ends_in,
        is_mate: candidate.is_mate,
        effects: Vec::new(),
    }
}
