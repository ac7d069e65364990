//! A priority list with holds and alignments: the thing that the first stages search for.

use super::budget::SearchBudget;
use super::player::{MAX_FIGHT_STEPS, Player};
use crate::diagnostic::require_within;
use crate::playable::{EPSILON_MS, FightSetup};
use crate::policy::MAX_IDLE_MS;
use crate::{ComponentId, Diagnostic, Kit, Rule, View};

#[derive(Clone, Debug, Default)]
pub struct Tactic {
    pub lines: Vec<Line>,
    pub overrides: Vec<Override>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub skill: ComponentId,
    /// The rule of the kit's list whose condition it keeps.
    pub rule: Option<usize>,
    pub from_ms: f64,
    /// It is cast again with this much of its effect left.
    pub renew_ms: f64,
    /// It waits for this skill's effect, if that is ready within the time.
    pub partner: Option<(ComponentId, f64)>,
    /// Whether its channel goes on though a line above is due.
    pub holds_to_end: bool,
}

/// A period of the fight in which a skill is cast first, or is held back.
#[derive(Clone, Copy, Debug)]
pub struct Override {
    pub skill: ComponentId,
    pub from_ms: f64,
    pub to_ms: f64,
    pub is_urgent: bool,
}

impl Line {
    pub fn of(skill: ComponentId) -> Self {
        Self { skill, rule: None, from_ms: 0.0, renew_ms: 0.0, partner: None, holds_to_end: false }
    }

    /// Its conditions in words; empty if it has none.
    pub fn note(&self, kit: &Kit) -> String {
        let seconds = |time: f64| time / 1000.0;
        let notes = [
            self.rule.map(|index| condition(kit, &kit.priority()[index])),
            (self.from_ms > 0.0).then(|| format!("not before {} s", seconds(self.from_ms))),
            match self.renew_ms {
                0.0 => None,
                f64::INFINITY => Some("even while it lasts".to_owned()),
                time => Some(format!("renew with {} s left", seconds(time))),
            },
            self.partner.map(|(partner, time)| {
                let (name, time) = (kit[partner].name(), seconds(time));
                format!("save for \"{name}\" if that is ready within {time} s")
            }),
            self.holds_to_end.then(|| "hold to its end".to_owned()),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// A rule's condition as the kit writes it. If the rule shares its line or spans several, this
/// gives its file and line instead.
fn condition(kit: &Kit, rule: &Rule) -> String {
    let (file, line) = rule.place();
    let written = || {
        let source = kit.files().iter().find(|source| source.name == file)?;
        let mut lines = source.text.lines().skip(line.checked_sub(1)? as usize).map(str::trim);
        let (_, condition) = lines.next()?.split_once("\" if ")?;
        let is_alone =
            kit.priority().iter().filter(|other| other.place() == rule.place()).count() == 1;
        let is_whole = !condition.contains('}') && lines.next()?.starts_with(['"', '}']);
        (is_alone && is_whole).then(|| format!("if {condition}"))
    };
    written().unwrap_or_else(|| format!("on the condition at {file}:{line}"))
}

impl Tactic {
    /// The starting tactic: the skills that the kit's list leaves out, and then the list. Skills
    /// that are always ready go last.
    pub fn first(
        setup: &FightSetup,
        skills: &[ComponentId],
        budget: SearchBudget,
    ) -> Result<Self, Diagnostic> {
        let rules = setup.kit.priority();
        let unlisted = skills.iter().filter(|&&skill| rules.iter().all(|rule| rule.skill != skill));
        let listed = rules.iter().enumerate().filter(|(_, rule)| skills.contains(&rule.skill));
        let listed = listed.map(|(index, rule)| Line {
            rule: rule.is_conditional().then_some(index),
            ..Line::of(rule.skill)
        });
        let (mut lines, mut fillers, mut steps) = (Vec::new(), Vec::new(), 0);
        for line in unlisted.map(|&skill| Line::of(skill)).chain(listed) {
            budget.require_not_abandoned()?;
            let mut player = Player::new(setup);
            let is_filler = line.rule.is_none()
                && player.cast(line.skill, &mut |_, _| Ok(true))?
                && player.fight.run.view(line.skill, View::Usable)? != 0.0
                && player.fight.run.view(line.skill, View::Running)? == 0.0;
            if is_filler { &mut fillers } else { &mut lines }.push(line);
            // The trials together get no more than one fight does.
            steps += player.fight.run.steps();
            require_within(steps, MAX_FIGHT_STEPS, "steps")?;
        }
        lines.append(&mut fillers);
        Ok(Self { lines, overrides: Vec::new() })
    }

    /// Plays from wherever the player is to the end of the fight.
    pub fn finish(&self, player: &mut Player) -> Result<(), Diagnostic> {
        while !player.is_done() {
            if !self.cast_one(player)? {
                let mut wait = MAX_IDLE_MS;
                for line in &self.lines {
                    let cooldown = player.fight.run.view(line.skill, View::Cooldown)?;
                    wait = if cooldown > EPSILON_MS { wait.min(cooldown) } else { wait };
                }
                // Only idles that end on a whole second are sure to count in full against damage over time.
                if player.fight.afflictions.any_may_last() {
                    let clock = player.fight.run.clock();
                    wait = ((clock + EPSILON_MS) / MAX_IDLE_MS).ceil() * MAX_IDLE_MS - clock;
                }
                player.idle(wait)?;
            }
        }
        player.fight.require_over()
    }

    fn cast_one(&self, player: &mut Player) -> Result<bool, Diagnostic> {
        for urgent in self.overrides_at(player.fight.run.clock()).filter(|entry| entry.is_urgent) {
            if player.cast(urgent.skill, &mut |_, _| Ok(false))? {
                return Ok(true);
            }
        }
        for (index, line) in self.lines.iter().enumerate() {
            let above = if line.holds_to_end { &[] } else { &self.lines[..index] };
            let mut should_stop = |player: &mut Player, _| {
                above.iter().try_fold(false, |any, line| Ok(any || self.is_due(line, player)?))
            };
            if self.is_due(line, player)? && player.cast(line.skill, &mut should_stop)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_due(&self, line: &Line, player: &mut Player) -> Result<bool, Diagnostic> {
        let (clock, remaining) = (player.fight.run.clock(), player.fight.remaining());
        if clock < line.from_ms
            || player.fight.run.view(line.skill, View::Running)? > line.renew_ms
            || !player.may_cast(line.skill)?
            || self.overrides_at(clock).any(|entry| entry.skill == line.skill && !entry.is_urgent)
        {
            return Ok(false);
        }
        let (kit, run) = (&player.fight.setup.kit, &mut player.fight.run);
        if let Some((partner, max_wait)) = line.partner
            && run.view(partner, View::Running)? == 0.0
            && run.view(partner, View::Cooldown)? <= max_wait.min(remaining)
        {
            return Ok(false);
        }
        line.rule.map_or(Ok(true), |index| run.allows(&kit.priority()[index], remaining))
    }

    fn overrides_at(&self, clock: f64) -> impl Iterator<Item = &Override> {
        self.overrides.iter().filter(move |entry| (entry.from_ms..entry.to_ms).contains(&clock))
    }
}
