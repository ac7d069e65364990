use crate::{as_kif, convert, moves, read, read_all, refusal, stated};

const SHOGIDOKORO: &str = r#"[Sente "Ann"]
[Gote "Bo \"B\" \\"]
[Date "2024/02/29"]
[Result "1-0"]
[SFEN "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"]
1.P7g-7f          (00:01 / 00:00:01)
2.P3c-3d          (01:02 / 00:01:02)
{
▲７六歩 (a comment)
on two lines
}
3.B8hx2b+         (00:01 / 00:00:02)
4.S3ax2b          (00:01 / 00:01:03)
5.B*4e            (00:01 / 00:00:03)
6.Resigns         (00:03 / 00:01:06)

Variation:2
2.P8c-8d          (00:02 / 00:00:02)
"#;
const MOVES: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";

#[test]
fn shogidokoros_form_is_read_and_written_whole() {
    let record = read(SHOGIDOKORO);
    assert_eq!((&*moves(&record), &*stated(&record)), (MOVES, "RESIGN 0"));
    assert_eq!(record.player_names, ["Ann", "Bo \"B\" \\"]);
    assert_eq!((record.date.as_deref(), record.warnings.len()), (Some("2024-02-29"), 0));
    let written = convert(&read(as_kif(&record)), "psn");
    assert_eq!((str::from_utf8(&written.content), written.warnings.len()), (Ok(SHOGIDOKORO), 0));
    assert_eq!(read(format!("Club night\r\n\r\n{}", SHOGIDOKORO.replace('\n', "\r\n"))), record);
}

#[test]
fn tournaments_and_people_write_the_same_game_in_other_ways() {
    for file in [
        "[Name \"x\"]\n[Sente \"A\"]\n[Result \"1-0\"]\nP7g-7f P3c-3d B8hx2b+ S3ax2b B'4e",
        "[Black \"A\"] [White \"B\"]\n[Result \"1\"]\n1.P7g-7f\n2.P3c-3d\n3.B8hx2b+\n4.S3ax2b\n5.B*4e\n--Black Won--",
        "1. P-7f P-3d 2. Bx2b+!? {early} 2... Sx $2 3. B@4e 1-0",
        "[sente \"A\"]\n1.P-76 2.P-34 3.Bx22+ 4.Sx22 5.B’45 Resigns",
        "[Black \"A\"]\n1.7g7f (00:00:01 / 00:00:01)\n2.3c3d\n3.8h2b+\n4.3a2b\n5.B*4e\n6.Resigns",
    ] {
        let record = read(file);
        assert_eq!((&*moves(&record), &*stated(&record)), (MOVES, "RESIGN 0"), "{file}");
        assert_eq!(record.warnings, [""; 0], "{file}");
    }
}

#[test]
fn variations_in_brackets_nest_and_keep_their_order() {
    let bracketed = read("P-7f (P-2f P-8d (P-3d) P-2e) (P-5f {:-)}) P-3d P-6f (P-2f)");
    let kakinoki = "▲76歩△34歩▲66歩\n変化：3手\n▲26歩\n変化：1手\n▲26歩△84歩▲25歩\n\
        変化：2手\n△34歩\n変化：1手\n▲56歩\n*:-)";
    assert_eq!(as_kif(&bracketed), as_kif(&read(kakinoki)));
}

#[test]
fn a_word_gives_the_cause_and_the_result_gives_the_winner() {
    for (tags, ending, expected) in [
        ("", "Timeup", "TIME_UP 0"),
        ("", "Black resigns.", "RESIGN 1"),
        ("", "(time)", "TIME_UP 0"),
        ("", "Interrupt", "INTERRUPTED"),
        ("", "Sennichite", "REPETITION"),
        ("", "Jishogi", "IMPASSE"),
        ("", "Jishogi\n{\n入玉宣言により勝ち。\n}", "DECLARATION 1"),
        ("", "1/2-1/2", "DRAW"),
        ("[Result \"*\"]", "*", "none"),
        ("[Result \"0-1\"]", "", "RESIGN 1"),
        ("[Result \"0-1\"]", "Sennichite", "FOUL 1"),
        ("[Result \"1-0\"] [Termination \"Time forfeit\"]", "", "TIME_UP 0"),
        ("[Result \"1-0\"]", "P3c-3e", "FOUL 0"),
    ] {
        let record = read(format!("[Sente \"A\"] {tags}\n1.P7g-7f {ending}"));
        assert_eq!(stated(&record), expected, "{tags} {ending}");
        let again = convert(&record, "psn");
        assert_eq!((&*stated(&read(again.content)), again.warnings.len()), (expected, 0));
    }
}

#[test]
fn a_file_may_hold_several_games_and_handicaps() {
    let game = |handicap| format!("[Sente \"A\"]\n[Handicap \"{handicap}\"]\nP3c-3d\n\n");
    let records = read_all(["Two Pieces", "rook and lance", "6", "Bishop"].map(game).concat());
    let variants: Vec<_> = records.iter().map(|record| &record.line.setup.variant).collect();
    assert_eq!(variants, ["two_piece", "rook_lance", "six_piece", "bishop"]);
    assert_eq!(records[2], read(game("6")));
}

#[test]
fn a_game_ends_at_its_result_or_the_next_players_and_not_at_a_comment() {
    let games = |file| {
        read_all(file).iter().map(|game| moves(game) + " " + &stated(game)).collect::<Vec<_>>()
    };
    let untagged = "1.P7g-7f P3c-3d 1-0\n\n1. P2g-2f P8c-8d 0-1\nSent from the club (thanks)";
    assert_eq!(games(untagged), ["7g7f 3c3d RESIGN 0", "2g2f 8c8d RESIGN 1"]);
    assert_eq!(games("[Sente \"a\"]\n{note}\n[Result \"1 - 0\"]\nP7g-7f"), ["7g7f RESIGN 0"]);
    assert_eq!(games("[Sente \"a\"]\n[Sente \"b\"]\nP7g-7f"), [" none", "7g7f none"]);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (rest, expected) in [
        ("1.P7g-7e\n2.P3c-3d", "line 2: move 1, P7g-7e: "),
        ("1.P7g-7f\n2.Pawn", "line 3: move 2, Pawn: "),
        ("1.P7g-7f\n{open", "line 3: this comment is never closed"),
        ("1.P7g-7f (P2g-2f", "line 2: this bracket is never closed"),
        ("[Variant \"Minishogi\"]", "line 2: \"Minishogi\" is not supported"),
        ("[Gote B]", "line 2: a tag is like"),
    ] {
        let refusal = refusal(format!("[Sente \"A\"]\n{rest}"));
        assert!(refusal.starts_with(expected), "{refusal}");
    }
    assert!(refusal(format!("P-7f {}", "(".repeat(300))).ends_with("(RECORD_TOO_LARGE)"));
}
