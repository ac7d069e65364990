//! Conversions between the messages and the types of the game contract.

use teban_game::{
    Action, GameInfo, Item, LegalAction, Line, Note, Outcome, Picture, Seat, Section, Setup,
    Standing, Step, Traits, Violation,
};

use crate::game::v1 as wire;
use crate::game::v1::step::Kind;
use crate::rules::v1 as rules;

impl From<GameInfo> for wire::Game {
    fn from(info: GameInfo) -> Self {
        let variants = info.variants.into_iter().map(|variant| wire::Variant {
            id: variant.id,
            title: variant.title,
            seats: variant.seats,
            traits: (variant.traits != Traits::default()).then(|| variant.traits.into()),
        });
        let options = info.options.into_iter().map(|option| wire::GameOption {
            name: option.name,
            description: option.description,
            choices: option.choices,
        });
        Self {
            abilities: None,
            id: info.id,
            title: info.title,
            rules_version: info.rules_version,
            variants: variants.collect(),
            options: options.collect(),
            record_formats: info.record_formats,
            accepts_unlisted: info.accepts_unlisted,
            judge_separately: info.judge_separately,
        }
    }
}

impl From<Traits> for wire::Traits {
    fn from(traits: Traits) -> Self {
        let Traits { chance, secrets, reveal_at_end, default_actions, .. } = traits;
        Self { chance, secrets, reveal_at_end, default_actions }
    }
}

impl From<Note> for wire::Note {
    fn from(note: Note) -> Self {
        let seats = note.seats.into_iter().map(Into::into).collect();
        Self { seats, detail: Some(note.detail.into()) }
    }
}

impl From<Setup> for wire::Setup {
    fn from(setup: Setup) -> Self {
        Self {
            variant: setup.variant,
            options: Some(setup.options.into()),
            start_position: setup.start_position,
            content: setup.content,
        }
    }
}

impl From<wire::Setup> for Setup {
    fn from(message: wire::Setup) -> Self {
        let mut setup = Self::of_variant(&message.variant);
        setup.options = message.options.map(|options| options.to_json()).unwrap_or_default();
        setup.start_position = message.start_position;
        setup.content = message.content;
        setup
    }
}

impl From<wire::Action> for Action {
    fn from(action: wire::Action) -> Self {
        match action.detail {
            Some(detail) if action.text.is_empty() => Self::Detail(detail.to_json()),
            _ => Self::Text(action.text),
        }
    }
}

impl From<LegalAction> for wire::Action {
    fn from(action: LegalAction) -> Self {
        Self { text: action.text, detail: action.detail.map(Into::into) }
    }
}

impl From<Step> for wire::Step {
    fn from(step: Step) -> Self {
        let (seat, kind) = match step {
            Step::Action { seat, text } => {
                (seat, Kind::Action(wire::Action { text, detail: None }))
            }
            Step::Withdrawal { seat } => (seat, Kind::Withdrawal(wire::Withdrawal {})),
            Step::SetPosition { position } => (Seat(0), Kind::SetPosition(position)),
            Step::Chance { values } => (Seat(0), Kind::Chance(wire::Chance { values })),
            // Whoever reads a step of no kind refuses it.
            _ => return Self::default(),
        };
        Self { seat: seat.into(), kind: Some(kind) }
    }
}

impl TryFrom<wire::Step> for Step {
    type Error = Violation;

    fn try_from(step: wire::Step) -> Result<Self, Violation> {
        let seat = Seat::try_from(step.seat)?;
        match step.kind {
            Some(Kind::Action(action)) => Ok(Self::Action { seat, text: action.text }),
            Some(Kind::Withdrawal(_)) => Ok(Self::Withdrawal { seat }),
            Some(Kind::SetPosition(position)) => Ok(Self::SetPosition { position }),
            Some(Kind::Chance(chance)) => Ok(Self::Chance { values: chance.values }),
            None => Err(Violation::malformed("MALFORMED_ACTION", "a step is of no known kind")),
        }
    }
}

impl From<Line> for wire::Line {
    fn from(line: Line) -> Self {
        let steps = line.steps.into_iter().map(Into::into).collect();
        Self { setup: Some(line.setup.into()), steps }
    }
}

impl TryFrom<wire::Line> for Line {
    type Error = Violation;

    fn try_from(line: wire::Line) -> Result<Self, Violation> {
        let steps = line.steps.into_iter().map(Step::try_from).collect::<Result<_, _>>()?;
        Ok(Self { setup: line.setup.unwrap_or_default().into(), steps })
    }
}

impl From<Outcome> for wire::Outcome {
    fn from(outcome: Outcome) -> Self {
        Self {
            reason: outcome.reason,
            winners: outcome.winners.into_iter().map(Into::into).collect(),
        }
    }
}

impl TryFrom<wire::Outcome> for Outcome {
    type Error = Violation;

    fn try_from(outcome: wire::Outcome) -> Result<Self, Violation> {
        let winners = outcome.winners.into_iter().map(Seat::try_from);
        Ok(Self::new(&outcome.reason, winners.collect::<Result<Vec<_>, _>>()?))
    }
}

impl From<Standing> for rules::Standing {
    fn from(standing: Standing) -> Self {
        Self {
            position: standing.position,
            seats_to_move: standing.seats_to_move.into_iter().map(Into::into).collect(),
            scores: standing.scores,
            outcome: standing.outcome.map(Into::into),
            chance: standing.chance,
        }
    }
}

impl From<Picture> for wire::Position {
    fn from(picture: Picture) -> Self {
        let Picture { text, diagram, detail, board, .. } = picture;
        let sections: Vec<_> = board.into_iter().map(Into::into).collect();
        let board = (!sections.is_empty()).then_some(wire::Board { sections });
        Self { text, diagram, detail: Some(detail.into()), board }
    }
}

impl From<Section> for wire::Section {
    fn from(section: Section) -> Self {
        let Section { label, items, columns, column_labels, row_labels, checkered, .. } = section;
        let items = items.into_iter().map(Into::into).collect();
        Self { label, items, columns: columns.into(), column_labels, row_labels, checkered }
    }
}

impl From<Item> for wire::Item {
    /// Shapes and colours have the numbers of their messages.
    fn from(item: Item) -> Self {
        let Item { text, shape, color, actions, highlighted, .. } = item;
        let color = color.map_or(0, |color| color as i32);
        Self { text, shape: shape as i32, color, actions, highlighted }
    }
}

/// The board is left out, since only front ends read it.
impl From<wire::Position> for Picture {
    fn from(position: wire::Position) -> Self {
        let detail = position.detail.map(|detail| detail.to_json()).unwrap_or_default();
        Self::new(position.text, position.diagram, detail)
    }
}

impl From<teban_game::RecordTree> for wire::RecordTree {
    fn from(tree: teban_game::RecordTree) -> Self {
        let headers = tree.headers().iter().cloned();
        let nodes = tree.nodes().iter().cloned().map(|node| wire::RecordNode {
            parent: node.parent as i32,
            r#move: node.played.map(|played| wire::Move {
                seat: played.seat.0.into(),
                text: played.text,
                effects: Some(played.effects.into()),
            }),
            comment: node.comment,
            version: 0,
        });
        Self {
            headers: headers.map(|(name, value)| wire::RecordHeader { name, value }).collect(),
            nodes: nodes.collect(),
            truncated: tree.is_truncated,
        }
    }
}

impl From<Violation> for wire::Violation {
    fn from(violation: Violation) -> Self {
        Self {
            reason: violation.reason,
            message: violation.message,
            locations: violation.locations,
            malformed: violation.malformed,
        }
    }
}
