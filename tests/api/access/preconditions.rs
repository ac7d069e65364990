//! Sets up a match in a state where a call is valid, so that only its caller can be wrong.

use teban_proto::gateway::v1::*;
use teban_proto::log::v1::TimeControl;

use super::call::{Call, call};
use crate::stack::*;

pub async fn match_for(
    stack: &Stack,
    call: &Call,
    creator: &str,
    request: CreateMatchRequest,
) -> String {
    let method = call.name.rsplit('/').next().unwrap();
    let time_control =
        (method == "AddTime").then(|| TimeControl { days_per_move: 1, ..Default::default() });
    let request = CreateMatchRequest { time_control, allow_draws: true, ..request };
    let id = stack.player(0, creator).create(request).await.unwrap().match_id;
    #[rustfmt::skip]
    let before = match method {
        "JoinMatch" => call!(MatchService/LeaveMatch, |id| LeaveMatchRequest { match_id: id, seat: 1 }),
        "Rematch" => call!(MatchService/AbortMatch, |id| AbortMatchRequest { match_id: id }),
        "RequestTakeback" => call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("e10") }),
        "AnswerOffer" => call!(MatchService/OfferDraw, |id| OfferDrawRequest { match_id: id, seat: 1 }),
        "ResumeMatch" => call!(MatchService/PauseMatch, |id| PauseMatchRequest { match_id: id }),
        _ => return id,
    };
    before.about(&id, &stack.host(0)).await.unwrap();
    id
}
