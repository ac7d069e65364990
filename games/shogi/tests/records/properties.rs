use teban_game::{Export, Game as _, Record};
use teban_search::Rng;
use teban_shogi::{Handicap, Position, Shogi, notation};

use crate::{as_kif, convert, read};

const FORMATS: [&str; 8] = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi", "psn"];
const COMMENTS: [&str; 6] = ["好手", "変化：1手", "▲７六歩", "a,%TORYO", "\"}]", "まで1手で中断"];

/// Adds a line of random KI2 moves, and then its variations.
fn add_line(text: &mut String, mut position: Position, ply: usize, nesting: usize, rng: &mut Rng) {
    let mut forks = Vec::new();
    for ply in ply..ply + rng.usize(1..120 >> (2 * nesting)) {
        let Some(mv) = rng.choice(position.legal_moves()) else { break };
        if nesting < 2 && rng.u8(..15) == 0 {
            forks.push((ply, position.clone()));
        }
        let mark = ["▲", "△"][position.side_to_move() as usize];
        *text += &format!("{mark}{}\n", notation::japanese(&position, None, mv));
        if let Some(comment) = COMMENTS.get(rng.usize(..30)) {
            *text += &format!("*{comment}\n");
        }
        position.perform(mv).unwrap();
    }
    *text += ["", "まで投了\n", "まで中断\n"][rng.usize(..3)];
    for (ply, position) in forks.into_iter().rev() {
        *text += &format!("変化：{ply}手\n");
        add_line(text, position, ply, nesting + 1, rng);
    }
}

fn random_game(rng: &mut Rng) -> Record {
    let mut start = rng.choice(Handicap::ALL).unwrap().position();
    for _ in 0..rng.usize(..2) * 80 {
        let Some(mv) = rng.choice(start.legal_moves()) else { break };
        start.perform(mv).unwrap();
    }
    let head = convert(&read(format!("position sfen {start}")), "ki2u");
    let mut text = String::from_utf8(head.content).unwrap();
    add_line(&mut text, start, 1, 0, rng);
    read(text)
}

#[test]
fn a_written_game_is_read_back_in_every_format() {
    for seed in 0..60 {
        let game = random_game(&mut Rng::with_seed(seed));
        for format in FORMATS {
            let written = convert(&game, format);
            let again = read(&written.content);
            assert_eq!(again.line, game.line, "seed {seed}, {format}");
            let may_lose = matches!(format, "csa" | "usi" | "psn") && !written.warnings.is_empty();
            if !may_lose {
                assert_eq!(as_kif(&again), as_kif(&game), "seed {seed}, {format}");
            }
        }
    }
}

#[test]
fn a_mutated_file_is_refused_or_can_be_converted() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..12 {
        let game = random_game(&mut rng);
        for format in FORMATS {
            let file = convert(&game, format).content;
            for _ in 0..40 {
                let mut lines: Vec<&[u8]> = file.split_inclusive(|&byte| byte == b'\n').collect();
                let (from, to) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
                lines[to] = lines[from];
                let mut mutant = if rng.bool() { lines.concat() } else { file.clone() };
                let place = rng.usize(..mutant.len());
                match rng.u8(..4) {
                    0 => mutant[place] = rng.u8(..),
                    1 => mutant.truncate(place),
                    2 => _ = mutant.remove(place),
                    _ => {}
                }
                let Some(Ok(read)) = Shogi.read_records(&mutant) else { continue };
                for record in read.records {
                    let mut export = Export::default();
                    export.source = Some(record.source.clone());
                    export.format = rng.choice(FORMATS).unwrap().to_owned();
                    let written = Shogi.write_record(&export).expect(&record.source);
                    assert_eq!(crate::read(written.content).line.steps, record.line.steps);
                }
            }
        }
    }
}
