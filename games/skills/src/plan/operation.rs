//! A command with its skill looked up, and the plays that it makes.

use std::fmt::Write;

use crate::{Action, Command, ComponentId, Diagnostic, Dispatcher, Kit};

/// A command that is ready to run on one kit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operation(pub(crate) Verb);

/// A skill is `None` if the kit lacks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    Use(Option<ComponentId>),
    Cast(Option<ComponentId>),
    Resolve(Option<ComponentId>),
    KeydownStop(Option<ComponentId>),
    Elapse(f64),
}

impl Operation {
    /// Looks up a command's skill. One that the kit lacks gives a play that nothing answers.
    pub fn new(command: &Command, kit: &Kit) -> Self {
        Self(match command {
            Command::Use(name) => Verb::Use(kit.get(name)),
            Command::Cast(name) => Verb::Cast(kit.get(name)),
            Command::Resolve(name) => Verb::Resolve(kit.get(name)),
            Command::KeydownStop(name) => Verb::KeydownStop(kit.get(name)),
            Command::Elapse(time) => Verb::Elapse(*time),
        })
    }

    /// Makes its one or two plays, and calls `after_play` after each.
    ///
    /// # Errors
    ///
    /// The first error of [`Dispatcher::play`] or of `after_play`.
    pub fn perform(
        self,
        dispatcher: &mut Dispatcher,
        after_play: &mut impl FnMut(&mut Dispatcher, Action) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let first = match self.0 {
            Verb::Use(skill) | Verb::Cast(skill) => Action::use_skill(skill),
            Verb::KeydownStop(skill) => Action::stop(skill),
            Verb::Elapse(time) => Action::elapse(time),
            Verb::Resolve(skill) => {
                let delay = skill.and_then(|skill| dispatcher.pending_delay(Some(skill)));
                Action::elapse(delay.unwrap_or(0.0))
            }
        };
        let mut play = |dispatcher: &mut Dispatcher, action| {
            dispatcher.play(action)?;
            after_play(dispatcher, action)
        };
        play(dispatcher, first)?;
        if let Verb::Cast(_) = self.0
            && let Some(delay) = dispatcher.pending_delay(None)
        {
            play(dispatcher, Action::elapse(delay))?;
        }
        Ok(())
    }

    /// Its command in the kit's own names, with `unknown` for a skill that the kit lacks.
    pub(crate) fn command(self, kit: &Kit, unknown: &str) -> Command {
        let name = |skill: Option<ComponentId>| skill.map_or(unknown, |id| kit[id].name()).into();
        match self.0 {
            Verb::Use(skill) => Command::Use(name(skill)),
            Verb::Cast(skill) => Command::Cast(name(skill)),
            Verb::Resolve(skill) => Command::Resolve(name(skill)),
            Verb::KeydownStop(skill) => Command::KeydownStop(name(skill)),
            Verb::Elapse(time) => Command::Elapse(time),
        }
    }

    /// Adds its line to a plan, with no [`Command`] to allocate.
    pub(crate) fn write_line(self, kit: &Kit, text: &mut String) {
        let (keyword, skill) = match self.0 {
            Verb::Use(skill) => ("USE \"", skill),
            Verb::Cast(skill) => ("CAST \"", skill),
            Verb::Resolve(skill) => ("RESOLVE \"", skill),
            Verb::KeydownStop(skill) => ("KEYDOWNSTOP \"", skill),
            Verb::Elapse(time) => {
                return writeln!(text, "{}", Command::Elapse(time)).expect("a string takes text");
            }
        };
        text.extend([keyword, skill.map_or("", |skill| kit[skill].name()), "\"\n"]);
    }
}
