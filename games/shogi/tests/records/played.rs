use std::time::Duration;

use teban_game::{Export, Game as _, Outcome, Seat, Step, TimeControl};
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

#[test]
fn the_time_control_and_each_turns_time_are_written_in_the_formats_own_words() {
    let mut export = played("▲７六歩△３四歩", Step::Withdrawal { seat: Seat(0) });
    export.step_times = [1600, 62_000, 1600].map(Duration::from_millis).into();
    for (format, [main, increment, byoyomi, periods], expected) in [
        (
            "kifu",
            [600, 0, 30, 1],
            &["持ち時間：10分+30秒\n", "( 1:02/00:01:02)", "( 0:01/00:00:03)"][..],
        ),
        ("kifu", [180, 0, 0, 0], &["持ち時間：3分切れ負け\n"]),
        ("kifu", [90, 5, 60, 3], &["持ち時間：90秒+60秒×3回(1手ごとに5秒加算)\n"]),
        ("kifu", [0, 0, 172_800, 1], &["持ち時間：0分+2日\n"]),
        ("csa", [5400, 0, 30, 1], &["V2.2\n$TIME_LIMIT:01:30+30\n", "-3334FU\nT62\n%TORYO\nT1\n"]),
        ("csa", [600, 5, 0, 0], &["V3.0\n$TIME:600+0+5\n"]),
        (
            "psn",
            [600, 5, 0, 0],
            &["[TimeControl \"10 min + 5 s increment\"]", "(01:02 / 00:01:02)"],
        ),
    ] {
        let mut control = TimeControl::default();
        [control.main, control.increment, control.byoyomi] =
            [main, increment, byoyomi].map(Duration::from_secs);
        control.periods = periods as u32;
        (export.format, export.time_control) = (format.to_owned(), Some(control));
        let written = Shogi.write_record(&export).unwrap();
        let text = String::from_utf8(written.content).unwrap();
        assert!(expected.iter().all(|part| text.contains(part)), "{text}");
        assert_eq!(written.warnings, [""; 0]);
    }
}
