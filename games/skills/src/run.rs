//! Runs a plan or a policy from time 0 to its report.

use std::sync::Arc;

use serde_json::Value;

use crate::budget::{Budget, MAX_RUN_STEPS};
use crate::diagnostic::require_within;
use crate::policy::Policy;
use crate::report::ReportBuilder;
use crate::trace::Trace;
use crate::{Diagnostic, Dispatcher, Kit, Operation, Plan, Report};

/// Where a run's commands come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rotation<'a> {
    /// A fixed sequence. Its kit comes from [`Plan::load_kit`].
    Plan(&'a Plan),
    /// The kit's priority list.
    Priority {
        /// No command starts once the clock has reached this.
        fight_ms: f64,
    },
}

/// A run that is being set up.
#[must_use]
pub struct Simulation<'a> {
    kit: Arc<Kit>,
    window_ms: f64,
    trace: Option<&'a mut dyn FnMut(Value)>,
    abandoned: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Simulation<'a> {
    /// A run of a kit.
    pub fn new(kit: Arc<Kit>) -> Self {
        Self { kit, window_ms: 30_000.0, trace: None, abandoned: None }
    }

    /// The length of the report's best window; 30,000 unless set.
    pub fn window_ms(self, window_ms: f64) -> Self {
        Self { window_ms, ..self }
    }

    /// Gives `each` one object for each operation, with its plays and their events.
    pub fn trace(self, each: &'a mut dyn FnMut(Value)) -> Self {
        Self { trace: Some(each), ..self }
    }

    /// Ends the run with `ABANDONED` once this is true. It is asked before each operation.
    pub fn abandoned(self, abandoned: &'a dyn Fn() -> bool) -> Self {
        Self { abandoned: Some(abandoned), ..self }
    }

    /// Runs a rotation from time 0. A skill that rejects its use is listed in the report, and is
    /// not an error.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use teban_skills::{Kit, Rotation, Simulation};
    ///
    /// let kit = Arc::new(Kit::from_request(include_str!("example.kit"), "")?);
    /// let report = Simulation::new(kit).run(Rotation::Priority { fight_ms: 2000.0 })?;
    /// assert_eq!(report.damage_by_skill, [("Hook".into(), 50.0), ("Jab".into(), 30.0)]);
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - `INVALID_OPTION` if the length of the fight or of the window is not finite and above 0.
    /// - `INVALID_PLAN` if the plan has no command.
    /// - `BUDGET_EXCEEDED` if the run takes too much work, or its clock stops advancing.
    /// - `SKILL_FAILED` if the kit's code fails, or the damage is not finite.
    /// - `MALFORMED_ACTION` if the waits add up to a time that is not finite.
    /// - `ABANDONED` once [`abandoned`](Self::abandoned) is true.
    pub fn run(self, rotation: Rotation<'_>) -> Result<Report, Diagnostic> {
        require_positive("the window", self.window_ms)?;
        let mut dispatcher = Dispatcher::limited(self.kit.clone(), MAX_RUN_STEPS);
        let mut run = Run {
            kit: &self.kit,
            budget: Budget::new(self.trace.is_some()),
            report: ReportBuilder::new(&self.kit, &mut dispatcher)?,
            dispatcher,
            trace: self.trace.map(Trace::new),
            abandoned: self.abandoned,
        };
        let (plan, warnings) = match rotation {
            Rotation::Plan(plan) => (run.follow(plan).map(|()| None)?, plan.warnings(&self.kit)),
            Rotation::Priority { fight_ms } => (Some(run.run_policy(fight_ms)?), Vec::new()),
        };
        let Budget { operations, plays, .. } = run.budget;
        let report = run.report.finish(&self.kit, run.dispatcher.clock(), self.window_ms)?;
        Ok(Report { plan, warnings, operations, plays, ..report })
    }
}

struct Run<'kit, 'a> {
    kit: &'kit Kit,
    dispatcher: Dispatcher,
    budget: Budget,
    report: ReportBuilder,
    trace: Option<Trace<'a>>,
    abandoned: Option<&'a dyn Fn() -> bool>,
}

impl Run<'_, '_> {
    fn follow(&mut self, plan: &Plan) -> Result<(), Diagnostic> {
        plan.require_commands()?;
        for step in &plan.steps {
            let operation = Operation::new(&step.command, self.kit);
            let at_line = |error: Diagnostic| {
                Diagnostic::new(error.reason, &plan.name, step.line, error.to_string())
            };
            for _ in 0..step.times {
                self.budget.charge_operation(0).map_err(at_line)?;
                self.perform(operation, step.line, step.command.skill()).map_err(at_line)?;
            }
        }
        Ok(())
    }

    /// Gives the policy's commands as a plan.
    fn run_policy(&mut self, fight_ms: f64) -> Result<String, Diagnostic> {
        require_positive("the fight", fight_ms)?;
        let mut policy = Policy::new(self.kit, fight_ms);
        let choosing = self.kit.priority().len() + self.kit.components().len();
        let mut plan = self.kit.header_if_changed(None).unwrap_or_default();
        let mut line = plan.lines().count() as u32;
        while let Some(operation) = policy.next(&mut self.dispatcher)? {
            let (start, clock) = (plan.len(), self.dispatcher.clock());
            operation.write_line(self.kit, &mut plan);
            line += 1;
            require_within(plan.len() as u64, Plan::MAX_BYTES as u64, "bytes of commands")
                .and_then(|()| self.budget.charge_operation(choosing))
                .and_then(|()| self.perform(operation, line, None))
                .map_err(|error| {
                    let command = plan[start..].trim_end();
                    let message =
                        format!("{} (the policy's {command} at {clock} ms)", error.message);
                    Diagnostic { message, ..error }
                })?;
        }
        Ok(plan)
    }

    fn perform(
        &mut self,
        operation: Operation,
        line: u32,
        written_name: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let Self { kit, dispatcher, budget, report, trace, abandoned } = self;
        if abandoned.is_some_and(|abandoned| abandoned()) {
            return Err(Diagnostic::new("ABANDONED", "", 0, "the run was called off"));
        }
        let written_name = written_name.unwrap_or_default();
        operation.perform(dispatcher, &mut |dispatcher, action| {
            budget.charge_play(dispatcher)?;
            report.add_play(dispatcher, action, line)?;
            let Some(trace) = trace else { return Ok(()) };
            trace.add_play(kit, dispatcher, action, written_name)
        })?;
        if let Some(trace) = trace {
            trace.end_operation(&operation.command(kit, written_name), dispatcher.clock());
        }
        Ok(())
    }
}

pub(crate) fn require_positive(what: &str, time: f64) -> Result<(), Diagnostic> {
    if time > 0.0 && time.is_finite() {
        return Ok(());
    }
    let message = format!("{what} lasts a finite time above 0 ms, not {time}");
    Err(Diagnostic::new("INVALID_OPTION", "", 0, message))
}
