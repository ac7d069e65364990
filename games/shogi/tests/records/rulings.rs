//! Results that game servers state in their own way.

use crate::{convert, read, stated};

const CSA: &str = "V2\nN+ann\nN-bo\nPI\n+\n+7776FU\nT1\n-3334FU\nT1\n";
const KIF: &str = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n";

#[test]
fn shogi_servers_summary_overrules_its_closing_line_in_every_format() {
    for (ending, expected) in [
        ("%TORYO\n'summary:toryo:ann lose:bo win", "RESIGN 1"),
        ("%TORYO\n'summary:abnormal:ann win:bo lose", "DISCONNECTION 0"),
        ("%TORYO\n'summary:abnormal:ann lose:bo win", "DISCONNECTION 1"),
        ("%TIME_UP\n'summary:time up:ann lose:bo win", "TIME_UP 1"),
        ("%KACHI\n%KACHI\n'summary:kachi:ann win:bo lose", "DECLARATION 0"),
        ("%KACHI\n'summary:illegal kachi:ann lose:bo win", "FOUL 1"),
        ("'summary:illegal move:ann lose:bo win", "FOUL 1"),
        ("+7674FU\n'summary:illegal move:ann lose:bo win", "FOUL 1"),
        ("'summary:uchifuzume:ann win:bo lose", "FOUL 0"),
        ("'summary:oute_kaihimore:ann win:bo lose", "FOUL 0"),
        ("'summary:outori:ann win:bo lose", "FOUL 0"),
        ("'summary:oute_sennichite:ann win:bo lose", "FOUL 0"),
        ("%SENNICHITE\n'summary:sennichite:ann draw:bo draw", "REPETITION"),
        ("'summary:max_moves:ann draw:bo draw\n'$END_TIME:2021/04/05", "MOVE_LIMIT"),
        ("'summary:toryo:bo win:ann lose", "RESIGN 1"),
    ] {
        let record = read(format!("{CSA}{ending}\n"));
        assert_eq!(stated(&record), expected, "{ending}");
        for format in ["kif", "ki2", "csa", "jkf", "psn"] {
            assert_eq!(
                stated(&read(convert(&record, format).content)),
                expected,
                "{ending} {format}"
            );
        }
    }
}

#[test]
fn a_sites_closing_comment_or_word_states_the_result() {
    for (ending, expected) in [
        ("*時間切れにて終局", "TIME_UP 1"),
        ("*接続切れにて終局", "DISCONNECTION 1"),
        ("3 ７四歩(76)\n*反則手にて終局", "FOUL 1"),
        ("3 ７四歩(76)\n4 反則手", "FOUL 1"),
        ("*反則手にて終局", "FOUL 0"),
        ("3 接続切れ  ( 0:30/00:00:32)", "DISCONNECTION 1"),
        ("3 接続切れ\nまで2手で先手の勝ち", "DISCONNECTION 0"),
        ("3 持将棋\n*Win by entering king declaration.", "DECLARATION 0"),
        ("3 投了\n*時間切れにて終局", "RESIGN 1"),
    ] {
        assert_eq!(stated(&read(format!("{KIF}{ending}\n"))), expected, "{ending}");
    }
}

#[test]
fn a_summary_that_contradicts_the_closing_word_is_a_warning() {
    let warnings = |winner| read(format!("{KIF}3 投了\nまで2手で{winner}の勝ち")).warnings.len();
    assert_eq!(["後手", "先手"].map(warnings), [0, 1]);
}

#[test]
fn a_comment_elsewhere_or_in_other_words_states_nothing() {
    for rest in [
        "*時間切れにて終局\n3 ２六歩(27)",
        "*前局は時間切れにて終局",
        "*summary: a quiet opening",
        "変化：2手\n2 ８四歩(83)\n*時間切れにて終局",
    ] {
        assert_eq!(stated(&read(format!("{KIF}{rest}\n"))), "none", "{rest}");
    }
}
