use crate::{as_kif, convert, moves, read, read_all, refusal, stated};

const OPENING: &str = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n";

#[test]
fn every_ending_is_read_and_survives_kif_and_ki2() {
    for (ending, expected) in [
        ("3 投了", "RESIGN 1"),
        ("3 詰み", "CHECKMATE 1"),
        ("3 Time-up ( 0:0/)", "TIME_UP 1"),
        ("3 反則勝ち", "FOUL 0"),
        ("3 反則負け", "FOUL 1"),
        ("3 入玉勝ち", "DECLARATION 0"),
        ("3 不戦勝", "FORFEIT 0"),
        ("3 不戦敗", "FORFEIT 1"),
        ("3 千日手", "REPETITION"),
        ("3 持将棋", "IMPASSE"),
        ("3 封じ手", "INTERRUPTED"),
        ("3 不詰", "NO_MATE"),
        ("3 雨天順延", "none"),
        ("まで2手で先手の勝ち", "RESIGN 0"),
        ("まで2手で時間切れにより先手の勝ち", "TIME_UP 0"),
        ("", "none"),
    ] {
        let record = read(format!("{OPENING}{ending}"));
        assert_eq!((&*moves(&record), &*stated(&record)), ("7g7f 3c3d", expected));
        for format in ["kif", "ki2"] {
            assert_eq!(stated(&read(convert(&record, format).content)), expected, "{format}");
        }
    }
}

#[test]
fn an_ending_that_the_board_denies_gets_a_warning() {
    let warning =
        "The file states CHECKMATE, won by white, but the side to move still has a legal move.";
    assert_eq!(read(format!("{OPENING}3 詰み")).warnings, [warning]);
}

#[test]
fn an_illegal_move_is_a_warning_if_last_and_otherwise_an_error() {
    let record = read(format!("{OPENING}3 ７四歩(76)\n4 反則勝ち"));
    assert_eq!((&*moves(&record), &*stated(&record)), ("7g7f 3c3d", "FOUL 1"));
    assert!(record.warnings[0].contains("line 4: move 3, ７四歩(76): "));
    let error = refusal(format!("{OPENING}3 ７四歩(76)\n4 ８四歩(83)"));
    assert!(
        error.starts_with("line 4: move 3, ７四歩(76): ") && error.ends_with("(ILLEGAL_ATTACK)")
    );
}

#[test]
fn a_broken_last_line_is_never_taken_for_an_ending_or_a_header() {
    for line in [
        "3 ２六",
        "3 六歩打",
        "3 ２六歩(2",
        "x3 ２六歩(27) ( 0:01/)",
        "5 ２六歩(27)",
        "4 投了",
        "▲２六",
    ] {
        let error = refusal(format!("{OPENING}{line}"));
        assert!(
            error.starts_with("line 4: move 3, ") && error.ends_with("(MALFORMED_RECORD)"),
            "{error}"
        );
    }
}

#[test]
fn another_variant_is_refused_by_name() {
    let small = "後手の持駒：なし\n".to_owned() + &"| ・ ・v玉 ・ ・|\n".repeat(5);
    for (file, name) in
        [("手合割：5五将棋\n", "5五将棋"), ("手合割：歩三兵\n", "歩三兵"), (&small, "5x5")]
    {
        let error = refusal(file);
        assert!(error.contains(name) && error.ends_with("(UNSUPPORTED_VARIANT)"), "{error}");
    }
}

#[test]
fn play_past_a_repetition_is_read_whole() {
    let record = read("▲５八玉△５二玉▲５九玉△５一玉\n".repeat(4));
    assert_eq!(record.line.steps.len(), 16);
    assert_eq!(record.line.setup.option("repetition").as_deref(), Some("none"));
    assert!(record.warnings[0].contains("repetition at move 12"));
}

#[test]
fn joined_files_give_the_games_that_they_gave_apart() {
    let games = [
        "# stamp\n先手：a\n手数----指手--\n1 ７六歩(77)\n2 投了\n終了日時：2020/01/02\n変化：1手\n1 ２六歩(27)\n",
        "# stamp\n開始日時：２０２１年３月４日\n手合割：角落ち\n△６二銀\n",
        "先手：b\n▲２六歩\nまで1手で中断\n",
    ];
    let records = read_all(games.concat());
    assert_eq!(records, games.map(read));
    assert_eq!(records[1].date.as_deref(), Some("2021-03-04"));
}

#[test]
fn a_variation_never_lengthens_or_ends_the_main_line() {
    let record = read(format!("{OPENING}変化：3手\n3 ２六歩(27)"));
    assert_eq!((&*moves(&record), &*stated(&record)), ("7g7f 3c3d", "none"));
    for format in ["kif", "ki2", "csa", "jkf", "usi"] {
        let written = convert(&record, format);
        let is_warned = written.warnings.iter().any(|text| text.contains("ends as interrupted"));
        assert_eq!(stated(&read(written.content)) != "none", is_warned, "{format}");
    }
}

#[test]
fn kif_is_written_back_as_it_was_read() {
    let text = "#KIF version=2.0 encoding=UTF-8\n棋戦：練習\n手合割：平手\n手数----指手---------消費時間--\n\
        *始め\n   1 ７六歩(77)   ( 0:02/00:00:02)+\n&印\n   2 投了         (61:00/01:01:00)\n*終わり\n\
        まで1手で先手の勝ち\n\n変化：1手\n   1 ２六歩(27)   +\n\n変化：1手\n   1 ５六歩(57)\n";
    assert_eq!(as_kif(&read(text)), text);
    assert_eq!(convert(&read(text), "ki2").warnings, ["KI2 cannot hold times; they are left out."]);
}

#[test]
fn a_game_keeps_fifty_warnings_and_a_foul_and_counts_the_rest() {
    let record = read(format!("{OPENING}3 ７四歩(76)\n4 反則勝ち\n{}", "a\n".repeat(80)));
    let [foul, count] = &record.warnings[50..] else { panic!("{:?}", record.warnings) };
    assert!(foul.starts_with("The last move is illegal"), "{foul}");
    assert_eq!(count, "More warnings are left out: 30.");
}

#[test]
fn the_rest_of_the_pieces_leaves_out_those_that_the_taker_holds() {
    let record = read("手合割：二枚落ち\n下手の持駒：飛\n下手の持駒：残り全部\n1 ６二銀(71)");
    assert!(record.line.setup.start_position.ends_with(" w RB 1"), "{:?}", record.line.setup);
}

#[test]
fn a_header_that_looks_like_json_does_not_turn_the_source_into_jkf() {
    let record = read(format!("#KIF version=2.0\n{{\"moves\":[{{}}]}}\n{OPENING}"));
    let again = read(&record.source);
    assert_eq!((&*moves(&again), &again.source), ("7g7f 3c3d", &record.source));
}

#[test]
fn a_time_may_be_written_twice() {
    let once = "1 ７六歩(77) ( 0:02/00:00:02)";
    assert_eq!(as_kif(&read(format!("{once} ( 0:00/00:00:00)"))), as_kif(&read(once)));
}

#[test]
fn variations_in_rising_order_hang_on_the_nearest_line_where_they_are_legal() {
    let main = "▲76歩△34歩▲26歩△84歩\n";
    for (first, third) in [
        ("▲56歩", "▲66歩"),
        ("▲56歩△54歩", "▲66歩"),
        ("▲56歩△54歩▲55歩△同歩", "▲22角成△同銀"),
        ("▲56歩△54歩▲55歩△同歩", "▲66歩△44歩▲75歩"),
    ] {
        let [first, third] = [format!("変化：1手\n{first}\n"), format!("変化：3手\n{third}\n")];
        let (rising, falling) =
            (read([main, &first, &third].concat()), read([main, &third, &first].concat()));
        assert_eq!((as_kif(&rising), rising.warnings), (as_kif(&falling), vec![]), "{third}");
    }
}

#[test]
fn a_diagram_that_names_no_turn_takes_it_from_the_first_move() {
    let head = as_kif(&read("position sfen 4k4/9/9/9/9/9/9/9/4K4 b Pp 1")).replace("先手番\n", "");
    for (first, side) in [
        ("2 ５二玉(51)", " w "),
        ("2 ５八玉(59)", " b "),
        ("2 ５五歩打", " w "),
        ("3 ５五歩打", " b "),
    ] {
        let record = read(format!("{head}{first}"));
        assert!(record.line.setup.start_position.contains(side), "{first}");
        assert_eq!(record.line.steps.len(), 1, "{first}");
    }
}

#[test]
fn ki2_may_have_commas_and_a_footer_but_a_broken_move_is_no_footer() {
    for file in [
        "▲７六歩、△３四歩、まで2手",
        "▲７六歩, △３四歩。",
        "▲７六歩△３四歩\n-----\n made by Some 4",
    ] {
        assert_eq!(moves(&read(file)), "7g7f 3c3d", "{file}");
    }
    for file in ["▲７六歩\n３四歩", "▲７六歩\nsomething\n△３四歩"] {
        assert!(refusal(file).starts_with("line 2: move 2, "), "{file}");
    }
}
