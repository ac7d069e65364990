//! What must hold for any input to a game's parsers. A breach is a panic.

use teban_game::{Action, Attempt, Export, Game, Query, Record, Seat, Setup, State, Step};

/// Whatever is read can be written in `format`, and is then read as the same game.
pub fn record(game: &dyn Game, format: &str, file: &[u8]) {
    let Some(Ok(file)) = game.read_records(file) else { return };
    for record in file.records {
        game.rebuild(&record.line).expect("a judged line can be followed");
        let kept = only_record(game, record.source.as_bytes());
        assert_eq!((&kept.line, &kept.stated_outcome), (&record.line, &record.stated_outcome));
        assert_tree_agrees(game, &record);

        let mut export = Export::default();
        export.format = format.to_owned();
        export.line = record.line.clone();
        export.source = Some(record.source);
        let written = game.write_record(&export).expect("what was read can be written");
        let again = only_record(game, &written.content);
        assert_eq!(again.line.steps, record.line.steps);
        if written.warnings.is_empty() {
            assert_eq!(again.line.setup, record.line.setup);
            assert_eq!(again.stated_outcome, record.stated_outcome);
        }

        // A played match has no source, and is written from its steps.
        export.source = None;
        export.outcome = record.stated_outcome;
        export.player_names = record.player_names;
        export.date = record.date;
        let written = game.write_record(&export).expect("a played match can be written");
        assert_eq!(only_record(game, &written.content).line.steps, record.line.steps);
    }
}

/// A record's tree begins with the actions of its line.
fn assert_tree_agrees(game: &dyn Game, record: &Record) {
    let Some(tree) = game.read_tree(&record.source) else { return };
    let actions = record.line.steps.iter().filter_map(|step| match step {
        Step::Action { text, .. } => Some(text),
        _ => None,
    });
    let moves = tree.nodes().iter().filter_map(|node| Some(&node.played.as_ref()?.text));
    assert!(tree.is_truncated || moves.take(actions.clone().count()).eq(actions));
}

/// A position that is accepted has a canonical text that means the same. The first four variants
/// are all of Blokus's; shogi's others differ only in their start.
pub fn position(game: &dyn Game, text: &str) {
    for variant in game.info().variants.iter().take(4) {
        let Some(state) = start(game, &variant.id, text) else { continue };
        let canonical = state.standing().position;
        let again = start(game, &variant.id, &canonical).expect("a canonical text is accepted");
        assert_eq!(again.standing().position, canonical);
        exercise(game, state);
    }
}

/// Plays a line of text at a time. What is accepted has a canonical text that is accepted too.
pub fn actions(game: &dyn Game, lines: &str) {
    let mut state = start(game, "", "").expect("the default setup");
    for line in lines.lines() {
        draw_if_due(&mut *state);
        let seat = seat_to_move(&*state);
        let action = match line.parse() {
            Ok(detail) => Action::Detail(detail),
            Err(_) => Action::Text(line.to_owned()),
        };
        if let Ok(canonical) = state.check(&Attempt::new(seat, action)) {
            assert_eq!(state.check(&Attempt::text(seat, &canonical)).as_ref(), Ok(&canonical));
            state.apply(seat, &canonical).expect("an accepted action can be carried out");
        }
    }
}

/// Any state that decodes can be used. Random bytes seldom decode, so they also serve as edits to a
/// real state: each pair is an offset and the byte to write there.
pub fn state(game: &dyn Game, bytes: &[u8]) {
    let mut real = start(game, "", "").expect("the default setup");
    (0..4).for_each(|_| play_first_action(&mut *real));
    let mut edited = real.encode();
    let length = edited.len();
    bytes.chunks_exact(2).for_each(|edit| edited[usize::from(edit[0]) % length] = edit[1]);
    for state in [bytes, &edited].into_iter().filter_map(|bytes| game.decode(bytes)) {
        exercise(game, state);
    }
}

fn only_record(game: &dyn Game, file: &[u8]) -> Record {
    let read = game.read_records(file).expect("a known format").expect("a readable record");
    let [record] = read.records.try_into().expect("one game");
    record
}

fn start(game: &dyn Game, variant: &str, position: &str) -> Option<Box<dyn State>> {
    let mut setup = Setup::of_variant(variant);
    setup.start_position = position.to_owned();
    let setup = game.resolve(&setup).ok()?;
    Some(game.start(&setup).expect("a resolved setup starts"))
}

fn exercise(game: &dyn Game, mut state: Box<dyn State>) {
    let decoded = game.decode(&state.encode()).expect("an encoded state is decoded");
    assert_eq!(decoded.standing(), state.standing());
    state.picture(None);
    play_first_action(&mut *state);
}

fn play_first_action(state: &mut dyn State) {
    draw_if_due(state);
    let legal = state.legal(&Query::default()).expect("the default query");
    if let Some(action) = legal.first() {
        let seat = seat_to_move(state);
        state.check(&Attempt::text(seat, &action.text)).expect("a legal action is accepted");
        state.apply(seat, &action.text).expect("a legal action can be carried out");
    }
}

fn draw_if_due(state: &mut dyn State) {
    let highest: Vec<_> = state.standing().chance.iter().map(|bound| bound - 1).collect();
    if !highest.is_empty() {
        state.apply_chance(&highest).expect("a draw within its bounds can be carried out");
    }
}

fn seat_to_move(state: &dyn State) -> Seat {
    state.standing().seats_to_move.first().copied().unwrap_or(Seat(0))
}
