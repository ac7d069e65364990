//! The start position, from `initial` and the header 手合割.

use teban_game::{RecordError, Violation};

use super::schema::{Diagram, Initial};
use crate::record::csa::codes;
use crate::record::{malformed, unsupported};
use crate::{Color, Handicap, Kind, Piece, Position, Setup, Square};

pub fn position(
    line: Option<u32>,
    initial: Option<&Initial>,
    name: Option<&str>,
) -> Result<Position, RecordError> {
    let preset = initial.and_then(|initial| initial.preset.as_deref());
    let by_preset = preset.and_then(|id| Handicap::ALL.iter().find(|start| start.jkf() == id));
    if let Some(name) =
        name.filter(|name| ["5五", "５五", "五五", "五々"].iter().any(|size| name.contains(size)))
    {
        return Err(unsupported(line, name));
    }
    if let Some(diagram) = initial.and_then(|initial| initial.data.as_ref()) {
        return from_diagram(line, diagram);
    }
    let by_name = name.and_then(|name| Handicap::ALL.iter().find(|start| start.japanese() == name));
    match (preset, name) {
        (Some("OTHER"), _) | (None, Some("その他")) => {
            Err(malformed(line, "the start position needs initial.data"))
        }
        (Some(preset), _) if by_preset.is_none() => Err(unsupported(line, preset)),
        (_, Some(name))
            if by_name.is_none() && by_preset.is_none_or(|start| *start == Handicap::EVEN) =>
        {
            Err(unsupported(line, name))
        }
        (Some(preset), Some(name)) if by_name.is_some() && by_name != by_preset => {
            Err(malformed(line, format!("the preset {preset} contradicts the header's {name}")))
        }
        _ => Ok(by_preset.or(by_name).unwrap_or(&Handicap::EVEN).position()),
    }
}

pub fn color(number: u8) -> Result<Color, String> {
    let color = Color::ALL.get(usize::from(number)).copied();
    color.ok_or_else(|| format!("a color is 0 or 1, not {number}"))
}

pub fn kind(code: &str) -> Result<Kind, String> {
    codes::kind(code.as_bytes()).ok_or_else(|| format!("{} is not a piece", Violation::quote(code)))
}

fn from_diagram(line: Option<u32>, diagram: &Diagram) -> Result<Position, RecordError> {
    let board = &diagram.board;
    let is_square = |size| board.len() == size && board.iter().all(|file| file.len() == size);
    if is_square(5) {
        return Err(unsupported(line, "5五将棋"));
    }
    if !is_square(9) {
        return Err(malformed(
            line,
            "initial.data: the board must have nine files of nine squares",
        ));
    }
    let setup = setup(diagram).map_err(|why| malformed(line, format!("initial.data: {why}")))?;
    Position::playable(&setup).map_err(|fault| RecordError::new(line, fault.into()))
}

fn setup(diagram: &Diagram) -> Result<Setup, String> {
    let mut setup = Setup::default();
    setup.side_to_move = color(diagram.color)?;
    for (square, cell) in Square::all().zip(diagram.board.iter().flatten()) {
        setup[square] = match cell.as_ref().map(|cell| (cell.color, &cell.kind)) {
            Some((Some(side), Some(code))) => {
                Some(Piece { color: color(side)?, kind: kind(code)? })
            }
            None | Some((None, None)) => None,
            Some(_) => return Err(format!("the piece on {square} needs both color and kind")),
        };
    }
    for (hand, held) in setup.hands.iter_mut().zip(&diagram.hands) {
        for (code, &count) in held.iter().filter(|held| *held.1 > 0) {
            match kind(code)? {
                kind if Kind::IN_HAND.contains(&kind) => hand.add(kind, count),
                kind => return Err(format!("a hand cannot hold a {kind}")),
            }
        }
    }
    Ok(setup)
}
