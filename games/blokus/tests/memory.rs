//! What the costliest files of the largest size take to read.

use teban_blokus::Blokus;
use teban_game::{Game as _, MAX_RECORD_BYTES, Violation};

/// The counter includes both the old and the new allocation of a vector that grows.
const MAX_HEAP: u64 = 80_000_000;

fn filled(head: &str, unit: impl AsRef<[u8]>, tail: &str) -> Vec<u8> {
    let count = (MAX_RECORD_BYTES - head.len() - tail.len()) / unit.as_ref().len();
    [head.as_bytes(), &unit.as_ref().repeat(count), tail.as_bytes()].concat()
}

/// The number of games.
fn read(file: &[u8]) -> Result<usize, Violation> {
    let mut read = None;
    let peak = allocation_counter::measure(|| read = Blokus.read_records(file)).bytes_max;
    assert!(peak < MAX_HEAP, "reading took {peak} bytes");
    read.expect("a record").map(|file| file.records.len()).map_err(|error| error.violation)
}

#[test]
fn a_main_line_has_a_limit_of_values() {
    for head in ["(;GM[Blokus]C", "(;GM[Blokus];1"] {
        let refusal = read(&filled(head, "[]", ")")).unwrap_err();
        assert_eq!(refusal.reason, "RECORD_TOO_LARGE");
        assert!(refusal.message.contains("200000 values"), "{refusal}");
    }
}

#[test]
fn millions_of_nodes_and_variations_fit_in_memory() {
    assert_eq!(read(&filled("(;GM[Blokus]", ";", ")")), Ok(1));
    assert_eq!(read(&filled("(;GM[Blokus]", "(;)", ")")), Ok(1));
    assert_eq!(read(&filled("(;GM[Blokus](;)(;C", "[]", "))")), Ok(1));
}

#[test]
fn text_that_grows_when_it_is_decoded_fits_in_memory() {
    // In Latin-1 as Windows has it, this byte is a character of three bytes.
    for head in ["(;GM[Blokus]C[", "(;GM[Blokus]P1[", "(;GM[Blokus]RU["] {
        assert_eq!(read(&filled(head, [0x80], "]C[\r\n])")), Ok(1));
    }
    for head in ["(;GM[", "(;GM[Blokus];1[", "(;GM[Blokus]A1[", "(;GM[Blokus]PL["] {
        assert!(read(&filled(head, [0x80], "]C[\r\n])")).is_err());
    }
}

#[test]
fn a_value_of_a_million_words_gets_a_short_refusal() {
    for (head, word) in [("(;GM[", "a "), ("(;GM[Blokus];1[", "a1,"), ("(;GM[Blokus];1[", "z99,")] {
        let refusal = read(&filled(head, word, "a1])")).unwrap_err();
        assert!(refusal.message.len() < 1000 && refusal.locations.len() < 100, "{head}{word}");
    }
}

#[test]
fn the_most_games_and_setups_fit_in_memory() {
    let game = "(;GM[Blokus]A1[a20];PL[2];2[t20];3[t1];4[a1];1[b19,c19])";
    assert_eq!(read(game.repeat(10_000).as_bytes()), Ok(10_000));
}
