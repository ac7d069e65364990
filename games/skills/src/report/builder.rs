//! Builds a report, play by play.

use super::uptime::Uptime;
use super::window::{self, Sample};
use super::{Cast, Refusal, Report};
use crate::{Action, Diagnostic, Dispatcher, Kit, Method, Target, View};

pub(crate) struct ReportBuilder {
    total: f64,
    /// By component; `None` until it deals damage.
    by_skill: Vec<Option<f64>>,
    samples: Vec<Sample>,
    uptime: Uptime,
    casts: Vec<Cast>,
    refusals: Vec<Refusal>,
}

impl ReportBuilder {
    pub fn new(kit: &Kit, run: &mut Dispatcher) -> Result<Self, Diagnostic> {
        Ok(Self {
            total: 0.0,
            by_skill: vec![None; kit.components().len()],
            samples: vec![Sample { clock: 0.0, damage: 0.0 }],
            uptime: Uptime::new(kit, run)?,
            casts: Vec::new(),
            refusals: Vec::new(),
        })
    }

    pub fn add_play(
        &mut self,
        run: &mut Dispatcher,
        action: Action,
        line: u32,
    ) -> Result<(), Diagnostic> {
        // Summing each play first, and then the plays, gives the same rounding as simaple.
        let (clock, mut damage) = (run.clock(), 0.0);
        run.damage(|skill, amount| {
            damage += amount;
            *self.by_skill[skill.index()].get_or_insert(0.0) += amount;
        })?;
        self.total += damage;
        require_finite("total damage", self.total)?;
        self.samples.push(Sample { clock, damage });

        if let (Method::Use, Target::Component(skill)) = (action.method, action.name) {
            if run.was_rejected_by(skill) {
                let cooldown_left = run.view(skill, View::Cooldown)?;
                self.refusals.push(Refusal { line, clock, skill, cooldown_left });
            } else {
                self.casts.push(Cast { clock, skill, line });
            }
        }
        self.uptime.add_play(run, action.payload)
    }

    pub fn finish(self, kit: &Kit, clock: f64, window_ms: f64) -> Result<Report, Diagnostic> {
        let dpm = if clock > 0.0 { self.total / clock * 60_000.0 } else { 0.0 };
        require_finite("damage per minute", dpm)?;
        let mut damage_by_skill: Vec<_> = (kit.components().iter().zip(self.by_skill))
            .filter_map(|(skill, damage)| Some((skill.name().to_owned(), damage?)))
            .collect();
        damage_by_skill.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Report {
            clock,
            total_damage: self.total,
            dpm,
            damage_by_skill,
            best_window: window::best(&self.samples, window_ms),
            buff_uptime: self.uptime.shares(kit, clock),
            buff_spans: self.uptime.spans,
            casts: self.casts,
            refusals: self.refusals,
            ..Report::default()
        })
    }
}

fn require_finite(what: &str, figure: f64) -> Result<(), Diagnostic> {
    if figure.is_finite() {
        return Ok(());
    }
    Err(Diagnostic::new("SKILL_FAILED", "", 0, format!("the {what} is too large for a number")))
}
