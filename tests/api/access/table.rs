//! Who may make each call. A new call needs a row.

use std::time::Duration;

use serde_json::json;
use teban_gateway::Scope;
use teban_proto::game::v1::Budget;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{Seat, Visibility};
use teban_runtime::{Secret, reason_of};
use tonic::Code;

use super::call::{Call, call, offered};
use super::preconditions::match_for;
use super::private::assert_hidden;
use super::signed;
use crate::stack::*;

/// Each request is about a new match of Blokus Duo, in which the player is to move.
#[rustfmt::skip]
fn rows() -> Vec<(Rule, Call)> {
    vec![
        (ANYONE, call!(MatchService/ListGames, |_| ListGamesRequest {})),
        (ANYONE, call!(MatchService/CreateMatch, |id| CreateMatchRequest { game: "shogi", seats: seats(id) })),
        (ANYONE, call!(MatchService/FindMatch, |id| FindMatchRequest { game: "shogi", request_id: id })),
        (ANYONE, call!(MatchService/ListMatches, |_| ListMatchesRequest {})),
        (ANYONE, call!(MatchService/ImportMatch, |_| ImportMatchRequest { content: "(;GM[Blokus Duo];B[e10])" })),
        (PLAYERS, call!(MatchService/SubmitAction, |id| SubmitActionRequest { match_id: id, action: action("e10") })),
        (VIEWERS, call!(MatchService/CheckAction, |id| CheckActionRequest { match_id: id, action: action("e10") })),
        (VIEWERS, call!(MatchService/GetMatch, |id| GetMatchRequest { match_id: id })),
        (VIEWERS, call!(MatchService/ListLegalActions, |id| ListLegalActionsRequest { match_id: id })),
        (VIEWERS, call!(MatchService/WatchMatch, |id| WatchMatchRequest { match_id: id })),
        (VIEWERS, call!(MatchService/ExportMatch, |id| ExportMatchRequest { match_id: id })),
        (VIEWERS, call!(MatchService/GetRecord, |id| GetRecordRequest { match_id: id })),
        (ANALYSTS, call!(MatchService/ViewLine, |id| ViewLineRequest { match_id: id })),
        (ANALYSTS, call!(MatchService/ForkMatch, |id| ForkMatchRequest { match_id: id })),
        (PLAYERS, call!(MatchService/Rematch, |id| RematchRequest { match_id: id })),
        (JOINERS, call!(MatchService/JoinMatch, |id| JoinMatchRequest { match_id: id, seat: 1 })),
        (HOLDER, call!(MatchService/DeclineInvitation, |id| DeclineInvitationRequest { match_id: id, seat: 0 })),
        (HOLDER, call!(MatchService/LeaveMatch, |id| LeaveMatchRequest { match_id: id, seat: 0 })),
        (BOT_SEATERS, call!(MatchService/SeatBot, |id| SeatBotRequest { match_id: id, seat: 0, bot_level: 1 })),
        (MEMBERS, call!(MatchService/AbortMatch, |id| AbortMatchRequest { match_id: id })),
        (HOLDER, call!(MatchService/Resign, |id| ResignRequest { match_id: id, seat: 0 })),
        (HOLDER, call!(MatchService/OfferDraw, |id| OfferDrawRequest { match_id: id, seat: 0 })),
        (HOLDER, call!(MatchService/RequestTakeback, |id| RequestTakebackRequest { match_id: id, seat: 0 })),
        (HOLDER, call!(MatchService/AnswerOffer, |id| AnswerOfferRequest { match_id: id, seat: 0 })),
        (MATCH_HOSTS, call!(MatchService/PauseMatch, |id| PauseMatchRequest { match_id: id })),
        (MATCH_HOSTS, call!(MatchService/ResumeMatch, |id| ResumeMatchRequest { match_id: id })),
        (MATCH_HOSTS, call!(MatchService/AddTime, |id| AddTimeRequest { match_id: id, amount: prost_types::Duration { seconds: 1, nanos: 0 } })),
        (MATCH_HOSTS, call!(MatchService/AdjudicateMatch, |id| AdjudicateMatchRequest { match_id: id })),
        (TOKENLESS, call!(PlayerService/CreateGuest, |_| CreateGuestRequest {})),
        (GUESTS, call!(PlayerService/RenewGuest, |_| RenewGuestRequest {})),
        (ANYONE, call!(PlayerService/SetDisplayName, |_| SetDisplayNameRequest { display_name: "Ann" })),
        (HOSTS, call!(PlayerService/SetDisplayName, |_| SetDisplayNameRequest { player_id: "rival" })),
        (ANYONE, call!(PlayerService/GetPlayers, |_| GetPlayersRequest {})),
        (ANYONE, call!(PlayerService/WatchPlayer, |_| WatchPlayerRequest {})),
        (HOSTS, call!(PlayerService/WatchPlayer, |_| WatchPlayerRequest { player_id: "rival" })),
        (ANYONE, call!(PlayerService/GetLeaderboard, |_| GetLeaderboardRequest { game: "shogi" })),
        (ANYONE, call!(PlayerService/GetRatings, |_| GetRatingsRequest { player_id: "rival" })),
        (HOSTS, call!(PlayerService/BanPlayer, |_| BanPlayerRequest { player_id: "cheat" })),
        (HOSTS, call!(PlayerService/UnbanPlayer, |_| UnbanPlayerRequest { player_id: "cheat" })),
        (HOSTS, call!(PlayerService/ListBans, |_| ListBansRequest {})),
        (HOSTS, call!(PlayerService/ErasePlayer, |_| ErasePlayerRequest { player_id: "gone" })),
        (HOSTS, call!(PlayerService/ExportPlayer, |_| ExportPlayerRequest { player_id: "gone" })),
        (HOSTS, call!(FeedService/ExpireMatches, |_| ExpireMatchesRequest { cutoff: expire_matches_request::Cutoff::Age(Default::default()), dry_run: true })),
        (READERS, call!(FeedService/ReadFeed, |_| ReadFeedRequest {})),
        (READERS, call!(FeedService/VerifyMatches, |id| VerifyMatchesRequest { match_ids: [id.to_owned()] })),
        (ANALYSTS, call!(SimulationService/RunPlayouts, |id| RunPlayoutsRequest { subject: subject(id), playouts: 1 })),
        (ANALYSTS, call!(SimulationService/Analyze, |id| AnalyzeRequest { subject: subject(id), budget: Budget { nodes: 1, ..Default::default() } })),
        (ANALYSTS, call!(SimulationService/Review, |id| ReviewRequest { subject: subject(id), budget: Budget { nodes: 1, ..Default::default() } })),
        (ANALYSTS, call!(SimulationService/SolveMate, |id| SolveMateRequest { subject: subject(id), budget: Budget { nodes: 1, ..Default::default() } })),
        (ANYONE, call!(SimulationService/OptimizeSkills, |_| OptimizeSkillsRequest { goal: teban_proto::skills::v1::Goal { kit: "ember".into(), fight_ms: 1000.0, ..Default::default() }, budget: Budget { nodes: 1, ..Default::default() } })),
        (ANYONE, call!(SimulationService/DescribeKit, |_| DescribeKitRequest { kit: "bishop" })),
        (ANYONE, call!(SimulationService/RunSkills, |_| RunSkillsRequest { kit: "bishop", fight_ms: 1000 })),
    ]
}

type Answer = Option<(Code, &'static str)>;
const OK: Answer = None;
const HIDDEN: Answer = Some((Code::NotFound, "MATCH_NOT_FOUND"));
const BANNED: Answer = Some((Code::PermissionDenied, "PLAYER_BANNED"));
const NO_SEAT: Answer = Some((Code::PermissionDenied, "NOT_A_PLAYER"));
const NO_GUEST: Answer = Some((Code::PermissionDenied, "NOT_A_GUEST"));
const NO_SCOPE: Answer = Some((Code::PermissionDenied, "SCOPE_REQUIRED"));
const OTHERS_SEAT: Answer = Some((Code::PermissionDenied, "NOT_YOUR_SEAT"));
const NO_HELP: Answer = Some((Code::PermissionDenied, "ASSISTANCE_NOT_ALLOWED"));
const NO_CODE: Answer = Some((Code::PermissionDenied, "INVITATION_REQUIRED"));

/// The answer that each kind of caller gets.
struct Rule {
    /// About a public match, and about a private one.
    stranger: [Answer; 2],
    creator: Answer,
    player: Answer,
    reader: [Answer; 2],
    host: Answer,
    needs_token: bool,
}

const ANYONE: Rule = Rule {
    stranger: [OK; 2],
    creator: OK,
    player: OK,
    reader: [OK; 2],
    host: OK,
    needs_token: true,
};
const TOKENLESS: Rule = Rule { needs_token: false, ..ANYONE };
const HOSTS: Rule = Rule { reader: [NO_SCOPE; 2], ..READERS };
const GUESTS: Rule = Rule {
    stranger: [NO_GUEST; 2],
    creator: NO_GUEST,
    player: NO_GUEST,
    reader: [NO_GUEST; 2],
    host: NO_GUEST,
    ..ANYONE
};
const VIEWERS: Rule = Rule { stranger: [OK, HIDDEN], ..ANYONE };
const PLAYERS: Rule = Rule {
    stranger: [NO_SEAT, HIDDEN],
    creator: NO_SEAT,
    player: OK,
    reader: [NO_SEAT; 2],
    ..ANYONE
};
const READERS: Rule = Rule {
    stranger: [NO_SCOPE; 2],
    creator: NO_SCOPE,
    player: NO_SCOPE,
    reader: [OK; 2],
    ..ANYONE
};
const JOINERS: Rule = Rule { reader: [OK, NO_CODE], ..VIEWERS };
const MEMBERS: Rule = Rule { creator: OK, ..PLAYERS };
const HOLDER: Rule = Rule {
    stranger: [OTHERS_SEAT, HIDDEN],
    creator: OTHERS_SEAT,
    player: OK,
    reader: [OTHERS_SEAT; 2],
    ..ANYONE
};
const BOT_SEATERS: Rule = Rule { player: NO_HELP, ..HOLDER };
const ANALYSTS: Rule = Rule {
    stranger: [NO_HELP, HIDDEN],
    creator: NO_HELP,
    player: NO_HELP,
    reader: [NO_HELP; 2],
    ..ANYONE
};
const MATCH_HOSTS: Rule = Rule { stranger: [NO_SCOPE, HIDDEN], reader: [NO_SCOPE; 2], ..READERS };

fn seats(player: &str) -> Vec<Seat> {
    [player, "rival"].map(|id| Seat { player_id: id.to_owned(), ..Default::default() }).into()
}

pub fn subject(id: &str) -> Subject {
    Subject { match_id: id.to_owned(), ..Default::default() }
}

#[tokio::test]
async fn every_call_has_a_row() {
    let stack = Stack::start().await;
    let covered = rows().into_iter().map(|(_, call)| call.name).collect();
    assert_eq!(offered(&Caller::new(&stack.gateways[0].url(), "")).await, covered);
}

#[tokio::test]
async fn each_call_answers_each_kind_of_caller_as_its_row_says() {
    let stack = Stack::start().await;
    let other_secret = Secret::new("some-other-servers-secret").unwrap();
    for gateway in 0..2 {
        let ban = BanPlayerRequest { player_id: "banned".into() };
        stack.host(gateway).players().ban_player(ban).await.unwrap();
    }
    for (row, (rule, call)) in rows().into_iter().enumerate() {
        let refused = |reason| rule.needs_token.then_some((Code::Unauthenticated, reason));
        // New people for each row, so that nobody meets a limit.
        let [creator, player, stranger] = ["c", "p", "s"].map(|who| format!("{who}{row}"));
        let hour = Duration::from_secs(3600);
        let forged = teban_gateway::issue_token(&other_secret, &player, &[Scope::Host], hour);
        let expired = signed(json!({"sub": player, "scope": "host", "exp": 1}));
        let callers = [
            ("no token", String::new(), [refused("TOKEN_MISSING"); 2]),
            ("expired", expired, [refused("TOKEN_EXPIRED"); 2]),
            ("forged", forged.unwrap(), [refused("TOKEN_INVALID"); 2]),
            ("banned", token("banned", &[Scope::Host]), [BANNED.filter(|_| rule.needs_token); 2]),
            ("stranger", token(&stranger, &[]), rule.stranger),
            ("creator", token(&creator, &[]), [rule.creator; 2]),
            ("player", token(&player, &[]), [rule.player; 2]),
            ("reader", token("job", &[Scope::Feed]), rule.reader),
            ("host", token("host", &[Scope::Host]), [rule.host; 2]),
        ];
        for (who, token, answers) in callers {
            let caller = Caller::new(&stack.gateways[row % 2].url(), &token);
            for (visibility, expected) in
                [Visibility::Public, Visibility::Private].into_iter().zip(answers)
            {
                let (seats, duo) = (seats(&player), new_match("blokus", "duo", 0));
                let request = CreateMatchRequest { seats, visibility: visibility.into(), ..duo };
                let id = match_for(&stack, &call, &creator, request).await;
                let status = call.about(&id, &caller).await.err();
                let found =
                    status.as_ref().map(|status| (status.code(), reason_of(status).unwrap()));
                let found = found.as_ref().map(|(code, reason)| (*code, &**reason));
                assert_eq!(found, expected, "{}, {who}, {visibility:?}: {status:?}", call.name);
                if expected == HIDDEN {
                    assert_hidden(&stack, &stranger, &call, &id).await;
                }
            }
        }
    }
}
