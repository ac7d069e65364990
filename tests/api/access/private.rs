//! A stranger cannot tell that a private match exists.

use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{MatchStatus, Visibility};
use tonic_types::StatusExt;

use super::call::{Call, call};
use super::table::subject;
use crate::stack::*;

const ABSENT: &str = "00000000-0000-4000-8000-000000000000";
const RECORD: &str = "(;GM[Blokus Duo]PB[Ann]PW[Bo]DT[2020-02-02];B[e10])";

/// Asks the gateway that made the match, and the one that did not.
pub async fn assert_hidden(stack: &Stack, stranger: &str, call: &Call, id: &str) {
    for gateway in 0..2 {
        let answer = async |id: &str| {
            let status = call.about(id, &stack.player(gateway, stranger)).await.unwrap_err();
            let details = status.get_error_details();
            format!("{:?} {} {details:?}", status.code(), status.message()).replace(id, "ID")
        };
        assert_eq!(answer(id).await, answer(ABSENT).await, "{}", call.name);
    }
}

async fn duo(stack: &Stack, visibility: Visibility) -> String {
    let request =
        CreateMatchRequest { visibility: visibility.into(), ..new_match("blokus", "duo", 2) };
    stack.player(0, "creator").create(request).await.unwrap().match_id
}

async fn imported(stack: &Stack, visibility: Visibility) -> String {
    let (content, visibility) = (RECORD.into(), visibility.into());
    let request = ImportMatchRequest { content, visibility, ..Default::default() };
    let answer = stack.player(0, "creator").matches().import_match(request).await.unwrap();
    answer.into_inner().matches.remove(0).match_id
}

#[tokio::test]
async fn a_faulty_request_about_a_private_match_is_answered_as_if_there_were_none() {
    let stack = Stack::start().await;
    let ids = [duo(&stack, Visibility::Private).await, imported(&stack, Visibility::Private).await];
    stack.player(0, "p0").submit(submission(&ids[0], "used", "e10")).await.unwrap();
    #[rustfmt::skip]
    let calls = [
        call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("e10"), request_id: "used" }),
        call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("j5"), expected_version: 1 }),
        call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("j5"), expected_version: 99 }),
        call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("j5"), seat: 9 }),
        call!(MatchService/CheckAction, |id| CheckActionRequest { match_id: id, action: action("?"), seat: 9 }),
        call!(MatchService/GetMatch, |id| GetMatchRequest { match_id: id, version: 1 }),
        call!(MatchService/GetMatch, |id| GetMatchRequest { match_id: id, version: 99 }),
        call!(MatchService/GetMatch, |id| GetMatchRequest { match_id: id, version: -1 }),
        call!(MatchService/ListLegalActions, |id| ListLegalActionsRequest { match_id: id, seat: 9 }),
        call!(MatchService/WatchMatch, |id| WatchMatchRequest { match_id: id, after_version: 99 }),
        call!(MatchService/WatchMatch, |id| WatchMatchRequest { match_id: id, cursor: "?" }),
        call!(MatchService/ExportMatch, |id| ExportMatchRequest { match_id: id, format: "?" }),
        call!(MatchService/JoinMatch, |id| JoinMatchRequest { match_id: id, invitation_code: "?", request_id: "used" }),
        call!(MatchService/Resign, |id| ResignRequest { match_id: id, seat: 9 }),
        call!(MatchService/ForkMatch, |id| ForkMatchRequest { match_id: id, version: 99 }),
        call!(MatchService/ViewLine, |id| ViewLineRequest { match_id: id, version: 99 }),
        call!(SimulationService/RunPlayouts, |id| RunPlayoutsRequest { subject: subject(id), playouts: i32::MAX }),
        call!(SimulationService/RunPlayouts, |id| RunPlayoutsRequest { subject: Subject { version: Some(99), ..subject(id) } }),
    ];
    for (index, call) in calls.iter().enumerate() {
        for id in &ids {
            assert_hidden(&stack, &format!("stranger{index}"), call, id).await;
        }
    }
}

#[tokio::test]
async fn no_filter_lists_a_private_match_to_a_stranger() {
    let stack = Stack::start().await;
    let visibilities = [Visibility::Private, Visibility::Public, Visibility::Private];
    let (mut played, mut records) = (Vec::new(), Vec::new());
    for visibility in visibilities {
        played.push(duo(&stack, visibility).await);
        records.push(imported(&stack, visibility).await);
    }
    let any = ListMatchesRequest::default;
    for (filter, ids) in [
        (any(), &played),
        (ListMatchesRequest { game: "blokus".into(), ..any() }, &played),
        (ListMatchesRequest { player_id: "p0".into(), ..any() }, &played),
        (ListMatchesRequest { status: MatchStatus::Active.into(), ..any() }, &played),
        (ListMatchesRequest { status: MatchStatus::Finished.into(), ..any() }, &records),
        (ListMatchesRequest { player_name: "ann".into(), ..any() }, &records),
        (ListMatchesRequest { from_date: "2020-01-01".into(), ..any() }, &records),
        (ListMatchesRequest { to_date: "2021-01-01".into(), ..any() }, &records),
    ] {
        let seated = if ids == &played { "p1" } else { "creator" };
        for viewer in [stack.player(1, "creator"), stack.player(1, seated), stack.host(1)] {
            let seen = listed(&viewer, filter.clone()).await;
            assert!(ids.iter().all(|id| seen.contains(id)), "{filter:?}");
        }
        let seen = listed(&stack.player(1, "stranger"), filter.clone()).await;
        assert!(seen.contains(&ids[1]), "{filter:?}");
        assert!(seen.iter().all(|id| [&played[1], &records[1]].contains(&id)), "{filter:?}");
    }
}

/// One to a page, where an empty page would betray a hidden match.
async fn listed(caller: &Caller, mut request: ListMatchesRequest) -> Vec<String> {
    let mut ids = Vec::new();
    request.page_size = 1;
    loop {
        let page = caller.matches().list_matches(request.clone()).await.unwrap().into_inner();
        assert_eq!(page.matches.len(), 1, "{request:?}");
        ids.extend(page.matches.into_iter().map(|found| found.match_id));
        if page.next_page_token.is_empty() {
            return ids;
        }
        request.page_token = page.next_page_token;
    }
}
