//! A priority list with holds and alignments: the thing that the first stages search for.

use super::SearchBudget;
use super::player::{FIGHT_STEPS, Player};
use crate::budget::require_within;
use crate::playable::{INSTANT_MS, LONGEST_IDLE_MS, Terms};
use crate::{ComponentId, Diagnostic, Kit, Rule, View};

#[derive(Clone, Debug, Default)]
pub struct Tactic {
    pub lines: Vec<Line>,
    pub exceptions: Vec<Exception>,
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
    pub is_held_whole: bool,
}

/// A stretch of the fight in which a skill comes first, or is held back.
#[derive(Clone, Copy, Debug)]
pub struct Exception {
    pub skill: ComponentId,
    pub from_ms: f64,
    pub to_ms: f64,
    pub is_urgent: bool,
}

impl Line {
    pub fn of(skill: ComponentId) -> Self {
        Self { skill, rule: None, from_ms: 0.0, renew_ms: 0.0, partner: None, is_held_whole: false }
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
            self.is_held_whole.then(|| "hold to its end".to_owned()),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// A rule's condition as the kit has it, or its place if it shares its line or runs over it.
fn condition(kit: &Kit, rule: &Rule) -> String {
    let (file, line) = rule.place();
    let written = || {
        let source = kit.files().iter().find(|it| it.name == file)?;
        let mut lines = source.text.lines().skip(line.checked_sub(1)? as usize).map(str::trim);
        let (_, condition) = lines.next()?.split_once("\" if ")?;
        let is_alone = kit.priority().iter().filter(|it| it.place() == rule.place()).count() == 1;
        let is_whole = !condition.contains('}') && lines.next()?.starts_with(['"', '}']);
        (is_alone && is_whole).then(|| format!("if {condition}"))
    };
    written().unwrap_or_else(|| format!("on the condition at {file}:{line}"))
}

impl Tactic {
    /// The kit's list under the skills that it leaves out, with those that are always ready last.
    pub fn first(
        terms: &Terms,
        skills: &[ComponentId],
        budget: SearchBudget,
    ) -> Result<Self, Diagnostic> {
        let rules = terms.kit.priority();
        let unlisted = skills.iter().filter(|&&skill| rules.iter().all(|it| it.skill != skill));
        let listed = rules.iter().enumerate().filter(|(_, it)| skills.contains(&it.skill));
        let listed = listed.map(|(index, it)| Line {
            rule: it.is_conditional().then_some(index),
            ..Line::of(it.skill)
        });
        let (mut lines, mut fillers, mut steps) = (Vec::new(), Vec::new(), 0);
        for line in unlisted.map(|&skill| Line::of(skill)).chain(listed) {
            budget.require_wanted()?;
            let mut player = Player::new(terms);
            let is_filler = line.rule.is_none()
                && player.cast(line.skill, &mut |_, _| Ok(true))?
                && player.fight.run.view(line.skill, View::Usable)? != 0.0
                && player.fight.run.view(line.skill, View::Running)? == 0.0;
            if is_filler { &mut fillers } else { &mut lines }.push(line);
            // The trials together get no more than one fight does.
            steps += player.fight.run.steps();
            require_within(steps, FIGHT_STEPS, "steps")?;
        }
        lines.append(&mut fillers);
        Ok(Self { lines, exceptions: Vec::new() })
    }

    /// Plays from wherever the player is to the end of the fight.
    pub fn finish(&self, player: &mut Player) -> Result<(), Diagnostic> {
        while !player.is_done() {
            if !self.cast_one(player)? {
                let mut wait = LONGEST_IDLE_MS;
                for line in &self.lines {
                    let cooldown = player.fight.run.view(line.skill, View::Cooldown)?;
                    wait = if cooldown > INSTANT_MS { wait.min(cooldown) } else { wait };
                }
                // Only such idles are sure to wear damage over time down in full.
                if player.fight.afflictions.any_may_last() {
                    let clock = player.fight.run.clock();
                    wait =
                        ((clock + INSTANT_MS) / LONGEST_IDLE_MS).ceil() * LONGEST_IDLE_MS - clock;
                }
                player.idle(wait)?;
            }
        }
        player.fight.require_over()
    }

    fn cast_one(&self, player: &mut Player) -> Result<bool, Diagnostic> {
        for urgent in self.exceptions_at(player.fight.run.clock()).filter(|it| it.is_urgent) {
            if player.cast(urgent.skill, &mut |_, _| Ok(false))? {
                return Ok(true);
            }
        }
        for (index, line) in self.lines.iter().enumerate() {
            let above = if line.is_held_whole { &[] } else { &self.lines[..index] };
            let mut lets_go = |player: &mut Player, _| {
                above.iter().try_fold(false, |any, it| Ok(any || self.is_due(it, player)?))
            };
            if self.is_due(line, player)? && player.cast(line.skill, &mut lets_go)? {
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
            || self.exceptions_at(clock).any(|it| it.skill == line.skill && !it.is_urgent)
        {
            return Ok(false);
        }
        let (kit, run) = (&player.fight.terms.kit, &mut player.fight.run);
        if let Some((partner, patience)) = line.partner
            && run.view(partner, View::Running)? == 0.0
            && run.view(partner, View::Cooldown)? <= patience.min(remaining)
        {
            return Ok(false);
        }
        line.rule.map_or(Ok(true), |index| run.allows(&kit.priority()[index], remaining))
    }

    fn exceptions_at(&self, clock: f64) -> impl Iterator<Item = &Exception> {
        self.exceptions.iter().filter(move |it| (it.from_ms..it.to_ms).contains(&clock))
    }
}
