//! Results in exported records.

use super::*;

const SHOGI_FORMATS: [&str; 8] = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi", "psn"];

#[derive(Clone, Copy, Debug)]
enum Ending {
    Resign(i32),
    TimeUp,
    Draw,
    Adjudicate(&'static [i32]),
    Abort,
}

/// A match that ends with seat 0 to move.
async fn ended(host: &Caller, request: CreateMatchRequest, ending: Ending) -> String {
    let request = CreateMatchRequest { allow_draws: true, ..request };
    let is_timed = matches!(ending, Ending::TimeUp);
    let id = host.begin(if is_timed { timed(1, request) } else { request }).await;
    match ending {
        Ending::Resign(seat) => {
            ask!(host, resign, ResignRequest { match_id: &id, seat: seat }).unwrap();
        }
        Ending::TimeUp => _ = host.await_end(&id).await,
        Ending::Draw => {
            for seat in [0, 1] {
                ask!(host, offer_draw, OfferDrawRequest { match_id: &id, seat: seat }).unwrap();
            }
        }
        Ending::Adjudicate(winners) => {
            ask!(
                host,
                adjudicate_match,
                AdjudicateMatchRequest { match_id: &id, winners: winners }
            )
            .unwrap();
        }
        Ending::Abort => _ = ask!(host, abort_match, AbortMatchRequest { match_id: &id }).unwrap(),
    }
    id
}

/// The match that a record of another imports as, and the warnings of the export.
async fn copy(host: &Caller, id: &str, format: &str) -> (Match, String) {
    let file = host.export(id, format).await.unwrap();
    let text = String::from_utf8_lossy(&file.content);
    let imported =
        host.import(&file.content).await.unwrap_or_else(|error| panic!("{text}: {error}"));
    (host.get(&imported[0].match_id).await, file.warnings.concat())
}

#[tokio::test]
async fn a_shogi_record_states_the_result_or_warns_and_names_no_winner() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    for (ending, stated, formats_without) in [
        (Ending::Resign(0), outcome("RESIGN", &[1]), ""),
        (Ending::Resign(1), outcome("RESIGN", &[0]), "csa jkf usi"),
        (Ending::TimeUp, outcome("TIME_UP", &[1]), "usi"),
        (Ending::Draw, outcome("DRAW", &[]), "usi"),
        (Ending::Adjudicate(&[1]), outcome("RESIGN", &[1]), ""),
        (Ending::Adjudicate(&[0]), outcome("RESIGN", &[0]), "csa jkf usi"),
        (Ending::Adjudicate(&[]), outcome("DRAW", &[]), "usi"),
        (Ending::Adjudicate(&[0, 1]), outcome("DRAW", &[]), "usi"),
        (Ending::Abort, outcome("INTERRUPTED", &[]), "usi"),
    ] {
        let id = ended(&host, shogi(), ending).await;
        for format in SHOGI_FORMATS {
            let (copy, warnings) = copy(&host, &id, format).await;
            if formats_without.contains(format) {
                assert_eq!(copy.outcome.unwrap().winners, [0; 0], "{ending:?} {format}");
                assert!(warnings.contains("ending"), "{ending:?} {format}: {warnings}");
            } else {
                assert_eq!(copy.outcome, stated, "{ending:?} {format}");
            }
        }
    }
}

#[tokio::test]
async fn a_blokus_record_has_the_same_winners_or_warns_and_names_none() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let judged = [&[][..], &[0], &[1], &[0, 1]].map(Ending::Adjudicate);
    let others =
        [Ending::Resign(0), Ending::Resign(1), Ending::TimeUp, Ending::Draw, Ending::Abort];
    let of_two = judged.into_iter().chain(others).map(|ending| ("duo", 2, ending));
    for (variant, seats, ending) in of_two.chain([("classic", 4, Ending::TimeUp)]) {
        let id = ended(&host, new_match("blokus", variant, seats), ending).await;
        let (played, (copy, _)) = (host.get(&id).await, copy(&host, &id, "").await);
        assert_eq!(copy.outcome.unwrap().winners, played.outcome.unwrap().winners, "{ending:?}");
    }
    let id = ended(&host, new_match("blokus", "classic", 4), Ending::Adjudicate(&[2])).await;
    let (copy, warnings) = copy(&host, &id, "").await;
    assert_eq!(copy.outcome, outcome("UNFINISHED", &[]));
    assert!(warnings.contains("ADJUDICATION"), "{warnings}");
}

#[tokio::test]
async fn a_record_has_display_names_and_no_move_that_was_taken_back() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    // It looks like a side's name, and like the end of an SGF value.
    let name = "後手の勝ち]";
    let request = SetDisplayNameRequest { display_name: name.into(), ..Default::default() };
    stack.player(1, "p0").players().set_display_name(request).await.unwrap();
    for (request, tried, kept, formats) in [
        (shogi(), "7g7f 3c3d", "8c8d 2g2f", &SHOGI_FORMATS[..]),
        (new_match("blokus", "duo", 2), "e10 j5", "j5,j6 f9,g9", &["blksgf"]),
    ] {
        let id = &host.begin(request).await;
        host.play_all(id, tried).await;
        ask!(host, request_takeback, RequestTakebackRequest { match_id: id, seat: 1 }).unwrap();
        ask!(host, answer_offer, AnswerOfferRequest { match_id: id, seat: 0, accept: true })
            .unwrap();
        host.play_all(id, kept).await;
        ask!(host, resign, ResignRequest { match_id: id, seat: 1 }).unwrap();
        let position = host.get(id).await.position.unwrap().text;
        for &format in formats {
            let (copy, _) = copy(&host, id, format).await;
            assert_eq!(copy.position.unwrap().text, position, "{format}");
            assert_eq!(copy.outcome.unwrap().winners, [0], "{format}");
            let names = if format == "usi" { ["", ""] } else { [name, "p1"] };
            assert_eq!(copy.record.unwrap().player_names, names, "{format}");
        }
    }
}

#[tokio::test]
async fn a_record_names_the_bot_and_has_the_time_control_and_a_time_for_each_move() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let mut request = timed(HOUR_MS, shogi());
    request.seats[1] = Seat { bot_level: 1, ..Seat::default() };
    let id = &host.begin(request).await;
    host.play_all(id, "7g7f").await;
    let text = String::from_utf8(host.export(id, "kifu").await.unwrap().content).unwrap();
    for part in ["後手：teban bot, level 1\n", "持ち時間：60分切れ負け\n", "７六歩(77)   ( 0:"]
    {
        assert!(text.contains(part), "{text}");
    }
}
