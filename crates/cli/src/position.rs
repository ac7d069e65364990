//! Setups, actions and positions as the command line gives them.

use fastrand::Rng;
use serde_json::json;
use teban_game::{Action, Attempt, Detail, Game, Line, Seat, Setup, State, Step, Violation};
use teban_proto::game::v1 as wire;

use crate::failure::Failure;
use crate::render::json;

#[derive(clap::Args, Default, PartialEq)]
pub struct SetupArgs {
    /// The variant [default: the game's first]
    #[arg(long)]
    variant: Option<String>,

    /// A value for one of the game's options; may be repeated
    #[arg(long = "option", value_name = "K=V", value_parser = key_and_value)]
    options: Vec<(String, String)>,

    /// The start position, in the game's text form
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
}

impl SetupArgs {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::of_variant(self.variant.as_deref().unwrap_or_default());
        setup.options = detail_of(&self.options);
        setup.start_position = self.position.clone().unwrap_or_default();
        setup
    }
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

pub fn detail_of(pairs: &[(String, String)]) -> Detail {
    pairs.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect()
}

/// An argument that starts with `{` is the structured form.
fn read_action(argument: &str) -> Result<Action, Violation> {
    if !argument.trim_start().starts_with('{') {
        return Ok(Action::Text(argument.to_owned()));
    }
    serde_json::from_str(argument).map(Action::Detail).map_err(|error| {
        Violation::malformed("MALFORMED_ACTION", format!("the action is not valid JSON: {error}"))
    })
}

pub fn wire_action(argument: &str) -> Result<wire::Action, Violation> {
    Ok(match read_action(argument)? {
        Action::Text(text) => wire::Action { text, detail: None },
        Action::Detail(detail) => {
            wire::Action { detail: Some(detail.into()), ..Default::default() }
        }
        _ => wire::Action::default(),
    })
}

/// The text of each action in a line.
pub fn actions_of(line: &Line) -> Vec<String> {
    let text = |step: &Step| match step {
        Step::Action { text, .. } => Some(text.clone()),
        _ => None,
    };
    line.steps.iter().filter_map(text).collect()
}

/// A game that is played in this process, with no server.
pub struct LocalGame {
    pub line: Line,
    pub state: Box<dyn State>,
    /// The effects of each action.
    pub effects: Vec<Detail>,
    /// For the draws that are not given.
    pub rng: Rng,
}

impl LocalGame {
    pub fn start(game: &dyn Game, setup: &Setup) -> Result<Self, Refusal> {
        let refused = |violation| Refusal { violation, index: None };
        let setup = game.resolve(setup).map_err(refused)?;
        let state = game.start(&setup).map_err(refused)?;
        let (line, rng) = (Line { setup, steps: Vec::new() }, Rng::with_seed(0));
        Ok(Self { line, state, effects: Vec::new(), rng })
    }

    /// Plays each action for the first seat to move, and stops before one that is refused. An argument
    /// such as `chance:0,5` gives the draw that is due, which is otherwise random.
    pub fn play(&mut self, actions: &[String]) -> Result<(), Refusal> {
        actions.iter().enumerate().try_for_each(|(index, action)| {
            self.play_one(action).map_err(|violation| Refusal { violation, index: Some(index) })
        })?;
        self.draw_while_due().map_err(|violation| Refusal { violation, index: None })
    }

    fn draw_while_due(&mut self) -> Result<(), Violation> {
        while let bounds @ [_, ..] = &self.state.standing().chance[..] {
            let values = bounds.iter().map(|&bound| self.rng.u32(..bound)).collect();
            self.draw(values)?;
        }
        Ok(())
    }

    fn draw(&mut self, values: Vec<u32>) -> Result<(), Violation> {
        self.state.standing().check_draw(&values)?;
        self.state.apply_chance(&values)?;
        self.line.steps.push(Step::Chance { values });
        Ok(())
    }

    fn play_one(&mut self, argument: &str) -> Result<(), Violation> {
        if let Some(values) = argument.trim().to_lowercase().strip_prefix("chance:") {
            let values =
                values.split(',').map(|value| value.trim().parse()).collect::<Result<_, _>>();
            let malformed = |_| Violation::malformed("INVALID_CHANCE", "a draw is like chance:0,5");
            return self.draw(values.map_err(malformed)?);
        }
        self.draw_while_due()?;
        // With no seat to move the game is over, and the rules refuse the action with that reason.
        let seat = self.state.standing().seats_to_move.first().copied().unwrap_or(Seat(0));
        let text = self.state.check(&Attempt::new(seat, read_action(argument)?))?;
        self.effects.push(self.state.apply(seat, &text)?);
        self.line.steps.push(Step::Action { seat, text });
        Ok(())
    }
}

pub struct Refusal {
    violation: Violation,
    /// The refused action, from 0; `None` if it is the setup.
    index: Option<usize>,
}

impl Refusal {
    /// A failure whose JSON has `fields` and the `violation`.
    pub fn into_failure(self, mut fields: serde_json::Value) -> Failure {
        fields["violation"] = json::violation(&self.violation.clone().into());
        fields["violation"]["index"] = self.index.into();
        let failure = Failure::from(self.violation).with(fields);
        match self.index {
            Some(index) => failure.at(format!("action {}", index + 1)),
            None => failure,
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        refusal.into_failure(json!({}))
    }
}
