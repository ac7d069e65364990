//! Plays through a record's main line and judges it.

use teban_game::{Line, RecordError, Seat, Step, Violation};

use super::sgf::{Tree, Value};
use super::{MAX_POSITIONS, malformed, too_large};
use crate::arrangement::{Arrangement, invalid};
use crate::piece::PIECES;
use crate::setup::setup_of;
use crate::{Colour, Position, Rules, Variant, coord};

const MOVE_IDS: [&str; 10] = ["1", "2", "3", "4", "B", "W", "BLUE", "YELLOW", "RED", "GREEN"];
const SETUP_IDS: [&str; 9] = ["A1", "A2", "A3", "A4", "AB", "AW", "AE", "PL", "MONO"];

pub(super) fn replay(
    tree: &Tree,
    rules: Rules,
    setups_left: &mut usize,
) -> Result<Line, RecordError> {
    let mut replay = Replay::new(rules);
    for node in tree.main_line.chunk_by(|one, other| one.node == other.node) {
        replay.follow(node, setups_left)?;
    }
    Ok(Line { setup: setup_of(&replay.start), steps: replay.steps })
}

#[derive(Clone)]
pub(super) struct Replay {
    start: Position,
    pub(super) position: Position,
    /// The colour next in order, even if it is blocked: a setup may free it.
    next: Colour,
    moves: u32,
    pub(super) steps: Vec<Step>,
}

impl Replay {
    pub(super) fn new(rules: Rules) -> Self {
        let start = Position::new(rules);
        Self { start, position: start, next: Colour::FIRST, moves: 0, steps: Vec::new() }
    }

    /// Carries out the values of one node.
    pub(super) fn follow(
        &mut self,
        node: &[Value],
        setups_left: &mut usize,
    ) -> Result<(), RecordError> {
        if let Some(first) = with_id(node, &SETUP_IDS).next() {
            self.set_up(node, first.line)?;
            if first.node == 0 {
                self.start = self.position;
            } else {
                *setups_left = setups_left.checked_sub(1).ok_or_else(|| {
                    let message = format!("a record file may have at most {MAX_POSITIONS} setups");
                    too_large(Some(first.line), message)
                })?;
                self.steps.push(Step::SetPosition { position: self.position.to_string() });
            }
        } else {
            with_id(node, &["OUT"]).try_for_each(|value| self.withdraw(value))?;
        }
        self.play(&with_id(node, &MOVE_IDS).collect::<Vec<_>>())
    }

    /// Plays a node's move, if it has one. Old files spread it over a value for each cell.
    fn play(&mut self, values: &[&Value]) -> Result<(), RecordError> {
        let Some(first) = values.first() else { return Ok(()) };
        self.moves += 1;
        if let Some(other) = values.iter().find(|value| !value.is(first.id)) {
            let message = format!("move {}: a node has two moves; put \";\" between", self.moves);
            return Err(malformed(other.line, message));
        }
        let cells = values.iter().map(|value| value.text()).collect::<Vec<_>>().join(",");
        self.judge(first.id, &cells).map_err(|fault| {
            let pieces = values.iter().flat_map(|value| ["[", value.raw, "]"]);
            // A message shows only the start, and the whole may be megabytes.
            let written: String = pieces.flat_map(str::chars).take(100).collect();
            let written = Violation::quote(&format!("{}{written}", first.id));
            located(first.line, &format!("move {}, {written}", self.moves), fault)
        })
    }

    fn judge(&mut self, id: &str, cells: &str) -> Result<(), Violation> {
        let variant = self.position.variant();
        let colour = colour(id, variant)?;
        let coords = coord::read_list(cells, variant)?;
        self.position.require_turn(colour, &coords)?;
        let placement = coord::placement(&coords, variant)?;
        let seat = self.position.player(colour);
        self.position.play(placement)?;
        self.steps.extend(seat.map(|seat| Step::Action { seat, text: placement.to_string() }));
        self.next = variant.after(colour);
        Ok(())
    }

    fn withdraw(&mut self, value: &Value) -> Result<(), RecordError> {
        let at_value = |fault| located(value.line, &written(value), fault);
        let seat = seat(&value.text(), self.position.variant()).map_err(at_value)?;
        self.position.withdraw(seat).map_err(at_value)?;
        self.steps.push(Step::Withdrawal { seat });
        Ok(())
    }

    fn set_up(&mut self, node: &[Value], line: u32) -> Result<(), RecordError> {
        let mut arrangement = Arrangement::of(&self.position);
        arrangement.turn = Some(self.next);
        if node.iter().any(|value| value.is("OUT")) {
            arrangement.withdrawn = [false; 4];
        }
        // Removals come first, so that one node can move a piece.
        let others = node.iter().filter(|value| !value.is("AE"));
        for value in with_id(node, &["AE"]).chain(others) {
            edit(&mut arrangement, value, self.position.variant())
                .map_err(|fault| located(value.line, &written(value), fault))?;
        }
        self.next = arrangement.turn.unwrap_or(self.next);
        self.position = arrangement
            .set_up(self.position.rules)
            .map_err(|fault| located(line, "setup", fault))?;
        Ok(())
    }
}

fn edit(arrangement: &mut Arrangement, value: &Value, variant: Variant) -> Result<(), Violation> {
    let (id, text) = (value.id.get(..5).unwrap_or(value.id).to_ascii_uppercase(), value.text());
    match id.as_str() {
        _ if text.trim().is_empty() => {}
        "PL" => arrangement.turn = Some(colour(&text, variant)?),
        "MONO" => arrangement.monomino_last[colour(&text, variant)?.index()] = true,
        "OUT" => arrangement.withdrawn[seat(&text, variant)?.index()] = true,
        "AE" => {
            let placement = coord::read_placement(&text, variant)?;
            let index = arrangement.pieces.iter().position(|&(_, placed)| placed == placement);
            let index = index.ok_or_else(|| invalid(format!("no piece lies on {placement}")))?;
            let (colour, _) = arrangement.pieces.remove(index);
            arrangement.monomino_last[colour.index()] = false;
        }
        "A1" | "A2" | "A3" | "A4" | "AB" | "AW" => {
            if arrangement.pieces.len() == PIECES * variant.colours().len() {
                return Err(invalid("there are more pieces than the game has"));
            }
            let piece = (colour(&id[1..], variant)?, coord::read_placement(&text, variant)?);
            arrangement.pieces.push(piece);
        }
        _ => {}
    }
    Ok(())
}

fn colour(id: &str, variant: Variant) -> Result<Colour, Violation> {
    let current = match (variant, id.trim().to_ascii_uppercase().as_str()) {
        (Variant::Duo, "BLUE") => "B",
        (Variant::Duo, "GREEN") => "W",
        _ => id,
    };
    variant.parse_colour(current).ok_or_else(|| {
        coord::malformed(format!("{} has no colour {}", variant.title(), Violation::quote(id)))
    })
}

/// Records number players from 1.
fn seat(player: &str, variant: Variant) -> Result<Seat, Violation> {
    variant.seats().find(|seat| player.trim().parse() == Ok(seat.0 + 1)).ok_or_else(|| {
        coord::malformed(format!("{} has no player {}", variant.title(), Violation::quote(player)))
    })
}

fn with_id<'a>(node: &'a [Value<'a>], ids: &'a [&str]) -> impl Iterator<Item = &'a Value<'a>> {
    node.iter().filter(|value| ids.iter().any(|id| value.is(id)))
}

fn written(value: &Value) -> String {
    Violation::quote(&format!("{}[{}]", value.id, value.raw))
}

/// Adds the location in the file to a violation. An unreadable move becomes `MALFORMED_RECORD`.
fn located(line: u32, place: &str, mut violation: Violation) -> RecordError {
    violation.message = format!("{place}: {}", violation.message);
    if violation.reason == "MALFORMED_ACTION" {
        return malformed(line, violation.message);
    }
    RecordError::new(Some(line), violation)
}
