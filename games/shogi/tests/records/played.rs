use teban_game::{Export, Game as _, Outcome, Seat, Step};
use teban_shogi::Shogi;

use crate::{moves, read, stated};

fn played(start: &str, last: Step) -> Export {
    let mut export = Export::default();
    export.line = read(start).line;
    export.line.steps.push(last);
    export
}

#[test]
fn either_side_may_resign_or_run_out_of_time() {
    for (seat, reason) in [(0, "RESIGN"), (1, "RESIGN"), (0, "TIME_UP"), (1, "TIME_UP")] {
        let mut export = played("▲７六歩", Step::Withdrawal { seat: Seat(seat) });
        export.outcome = Some(Outcome::new(reason, [Seat(1 - seat)]));
        for format in ["kif", "ki2"] {
            export.format = format.to_owned();
            let record = read(Shogi.write_record(&export).unwrap().content);
            assert_eq!(stated(&record), format!("{reason} {}", 1 - seat));
        }
    }
}

#[test]
fn a_declaration_is_an_ending_and_not_a_move() {
    let win = || Step::Action { seat: Seat(0), text: "win".to_owned() };
    let entered = "position sfen RRBBKGGSS/PP7/9/9/9/9/9/9/4k4 b 2P 1";
    for (start, expected) in [(entered, "DECLARATION 0"), ("position startpos", "FOUL 1")] {
        let record = read(Shogi.write_record(&played(start, win())).unwrap().content);
        assert_eq!((&*moves(&record), &*stated(&record), record.warnings.len()), ("", expected, 0));
    }
}

#[test]
fn names_stay_text_and_choose_the_encoding() {
    let mut export = played("▲７六歩", Step::Withdrawal { seat: Seat(1) });
    export.date = Some("2024-02-29".to_owned());
    for (name, is_utf8, warnings) in
        [("羽生", false, 0), ("김", true, 1), ("¥", true, 1), ("a\n1 投了", false, 1)]
    {
        export.player_names = vec![name.to_owned(), String::new()];
        let written = Shogi.write_record(&export).unwrap();
        assert_eq!(
            (str::from_utf8(&written.content).is_ok(), written.warnings.len()),
            (is_utf8, warnings)
        );
        let record = read(written.content);
        assert_eq!(record.player_names, [&name.replace('\n', " "), ""]);
        assert_eq!((&*moves(&record), &record.date), ("7g7f", &export.date));
    }
}

#[test]
fn a_match_is_written_up_to_a_stored_move_that_is_illegal_now() {
    let export = played("▲７六歩", Step::Action { seat: Seat(1), text: "3c3e".to_owned() });
    let written = Shogi.write_record(&export).unwrap();
    assert!(written.warnings[0].starts_with("The record stops before move 2, \"3c3e\": "));
    assert_eq!(moves(&read(written.content)), "7g7f");
}
