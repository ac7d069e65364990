use serde_json::{Value, json};
use teban_game::{Action, Attempt, Query, Seat, Violation};

use crate::{at, fields, judge, legal};

fn opening(detail: Value) -> Result<String, Violation> {
    at("classic", "").check(&Attempt::new(Seat(0), Action::Detail(fields(detail))))
}

#[test]
fn every_text_form_gives_the_canonical_cells() {
    for text in ["B20,a20,A19", " a19 , a20 b20\n", "1:a19,a20,b20", "Blue: v3/1 @ a20"] {
        assert_eq!(judge(&*at("classic", ""), 0, text).unwrap(), "a19,a20,b20");
    }
}

#[test]
fn every_structured_form_gives_the_canonical_cells() {
    for detail in [
        json!({"cells": "a20,b20,a19"}),
        json!({"cells": ["a20", [0, 1], [1.0, 0.0]], "colour": 1.0}),
        json!({"piece": "V3", "orientation": 1.0, "position": [0, 0], "color": "blue"}),
        json!({"piece": "v3", "orientation": 6, "position": "a20"}),
        json!({"matrix": [[1, 1], [1, 0]], "position": [0, 0]}),
        json!({"matrix": [[true, true], [true, false]], "position": [0, 0]}),
        json!({"matrix": [[3.0, 3.0], [3.0, false]], "position": [0, 0]}),
        json!({"matrix": [[0, 0], [0, false]], "position": [0, 0]}),
        json!({"matrix": [[0, 0, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]], "position": [-1, -2]}),
    ] {
        assert_eq!(opening(detail.clone()).as_deref(), Ok("a19,a20,b20"), "{detail}");
    }
}

#[test]
fn a_matrix_off_the_board_is_out_of_bounds_however_far() {
    let fault = opening(json!({"matrix": [[1, 1]], "position": [0, -1]})).unwrap_err();
    assert_eq!(fault.locations, ["[0,-1]"]);
    for position in [json!([-1, 0]), json!([0, 256]), json!([1e300, -1e300]), json!([0, u64::MAX])]
    {
        let fault = opening(json!({"matrix": [[1, 1], [1, 1]], "position": position}));
        assert_eq!(fault.unwrap_err().reason, "OUT_OF_BOUNDS");
    }
}

#[test]
fn an_unreadable_action_is_malformed() {
    let long = "a1,".repeat(401);
    let texts = ["", "pass", "a", "20", "a20;b20", "é1", "5:a20", "Q@a20", "F/8@a20", &long];
    let details = [
        json!({}),
        json!({"cell": "a20"}),
        json!({"cells": 3}),
        json!({"matrix": [[1]]}),
        json!({"matrix": [1], "position": [0, 0]}),
        json!({"matrix": [[0]], "position": [0, 0]}),
        json!({"matrix": [["x"]], "position": [0, 0]}),
        json!({"matrix": [[1]], "position": [0.5, 0]}),
        json!({"cells": "a20", "piece": "2", "position": [0, 0]}),
    ];
    let verdicts = texts.map(|text| judge(&*at("classic", ""), 0, text));
    for fault in verdicts.into_iter().chain(details.map(opening)).map(Result::unwrap_err) {
        assert!(fault.malformed && fault.reason == "MALFORMED_ACTION", "{fault:?}");
    }
}

#[test]
fn a_colour_in_front_must_be_the_seats_and_to_move() {
    let state = at("classic_2", "");
    for (seat, text) in [(0, "3:t1"), (0, "2:t20"), (1, "1:a20"), (1, "2:t20")] {
        assert_eq!(judge(&*state, seat, text).unwrap_err().reason, "NOT_YOUR_TURN");
    }
}

#[test]
fn a_preview_is_for_the_colour_named_or_else_the_seats_next() {
    let preview = |text| {
        let mut attempt = Attempt::text(Seat(1), text);
        attempt.ignore_turn = true;
        at("classic_2", "").check(&attempt).unwrap_or_else(|fault| fault.reason)
    };
    assert_eq!(["t20", "4:a1", "1:a20"].map(preview), ["t20", "a1", "a20"]);
}

#[test]
fn legal_moves_narrow_by_seat_colour_and_piece() {
    let (state, mut query) = (at("classic_2", ""), Query::default());
    query.filter = fields(json!({"piece": 2.0}));
    assert_eq!(legal(&*state, &query), ["a19,a20", "a20,b20"]);
    query.seat = Some(Seat(1));
    assert!(legal(&*state, &query).is_empty());
    query.ignore_turn = true;
    assert_eq!(legal(&*state, &query), ["t19,t20", "s20,t20"]);
    query.seat = None;
    query.filter = fields(json!({"piece": "1", "colour": "red"}));
    assert_eq!(legal(&*state, &query), ["t1"]);
    query.filter = fields(json!({"shape": "1"}));
    assert_eq!(state.legal(&query).unwrap_err().reason, "INVALID_FILTER");
}

#[test]
fn a_piece_named_beside_cells_or_a_matrix_must_be_that_piece() {
    let agreeing = json!({"piece": "V3", "orientation": 1, "cells": "a20,b20,a19"});
    assert_eq!(opening(agreeing).unwrap(), "a19,a20,b20");
    for detail in [
        json!({"piece": "X", "cells": ["a20"]}),
        json!({"piece": "nonsense", "cells": ["a20"]}),
        json!({"piece": "V3", "orientation": 0, "cells": "a20,b20,a19"}),
        json!({"orientation": 99, "cells": ["a20"]}),
        json!({"piece": "I5", "matrix": [[1]], "position": [0, 0]}),
    ] {
        assert_eq!(opening(detail.clone()).unwrap_err().reason, "MALFORMED_ACTION", "{detail}");
    }
}

#[test]
fn full_width_text_and_curly_quotes_are_plain_text() {
    for text in ["ｅ１０，ｆ１０", "Ｅ１０、Ｆ１０", "“e10,f10”", "１：e10,f10\u{200b}"]
    {
        assert_eq!(judge(&*at("duo", ""), 0, text).as_deref(), Ok("e10,f10"), "{text}");
    }
}
