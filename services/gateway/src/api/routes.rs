//! Every call of the public API.
//!
//! A command needs only its row here. The name in that row is part of each stored fingerprint, so it
//! must never change.

use teban_proto::gateway::v1::*;
use teban_referee::{Command, Seat, Version};
use teban_runtime::{Replies, Reply};
use tonic::Request;

use super::serve::{respond, serve};
use super::{Api, requests};
use crate::auth::Identity;
use crate::input;
use crate::matches::Submission;

serve! {
    match_service_server::MatchService;
    unary {
        list_games(ListGamesRequest) -> ListGamesResponse;
        create_match(CreateMatchRequest) -> CreateMatchResponse;
        fork_match(ForkMatchRequest) -> ForkMatchResponse;
        rematch(RematchRequest) -> RematchResponse;
        check_action(CheckActionRequest) -> CheckActionResponse;
        get_match(GetMatchRequest) -> GetMatchResponse;
        list_matches(ListMatchesRequest) -> ListMatchesResponse;
        list_legal_actions(ListLegalActionsRequest) -> ListLegalActionsResponse;
        import_match(ImportMatchRequest) -> ImportMatchResponse;
        export_match(ExportMatchRequest) -> ExportMatchResponse;
        get_record(GetRecordRequest) -> GetRecordResponse;
        view_line(ViewLineRequest) -> ViewLineResponse;
    }
    streams {
        watch_match(WatchMatchRequest) -> WatchMatchStream<WatchMatchResponse>;
        find_match(FindMatchRequest) -> FindMatchStream<FindMatchResponse>;
    }
    commands {
        "act": submit_action(request: SubmitActionRequest) -> SubmitActionResponse
            => Command::Act {
                seat: request.seat.map(Seat),
                action: input::action(request.action)?,
                turn_version: request.turn_version.map(Version),
                entropy: input::entropy(request.entropy)?,
            },
            prepare: requests::sort_keys(request.action.as_mut().and_then(|action| action.detail.as_mut()));
        "join": join_match(request: JoinMatchRequest) -> JoinMatchResponse
            => Command::Join {
                seat: request.seat.map(Seat),
                player: input::player(request.player_id)?,
                entropy: input::entropy(request.entropy)?,
            },
            invitation_code: request.invitation_code;
        "decline": decline_invitation(request: DeclineInvitationRequest) -> DeclineInvitationResponse
            => Command::Decline { seat: request.seat.map(Seat) };
        "leave": leave_match(request: LeaveMatchRequest) -> LeaveMatchResponse
            => Command::Leave { seat: request.seat.map(Seat) };
        "bot": seat_bot(request: SeatBotRequest) -> SeatBotResponse
            => Command::SeatBot { seat: request.seat.map(Seat), level: request.bot_level };
        "abort": abort_match(request: AbortMatchRequest) -> AbortMatchResponse
            => Command::Abort;
        "resign": resign(request: ResignRequest) -> ResignResponse
            => Command::Resign { seat: request.seat.map(Seat) };
        "draw": offer_draw(request: OfferDrawRequest) -> OfferDrawResponse
            => Command::OfferDraw { seat: request.seat.map(Seat) };
        "takeback": request_takeback(request: RequestTakebackRequest) -> RequestTakebackResponse
            => Command::RequestTakeback { seat: request.seat.map(Seat), to_version: request.to_version.map(Version) };
        "answer": answer_offer(request: AnswerOfferRequest) -> AnswerOfferResponse
            => Command::AnswerOffer { seat: request.seat.map(Seat), accept: request.accept };
        "pause": pause_match(request: PauseMatchRequest) -> PauseMatchResponse
            => Command::Pause;
        "resume": resume_match(request: ResumeMatchRequest) -> ResumeMatchResponse
            => Command::Resume;
        "add time": add_time(request: AddTimeRequest) -> AddTimeResponse
            => Command::AddTime { seat: Seat(request.seat), amount: request.amount.unwrap_or_default() };
        "adjudicate": adjudicate_match(request: AdjudicateMatchRequest) -> AdjudicateMatchResponse
            => Command::Adjudicate { winners: request.winners.into_iter().map(Seat).collect() };
    }
}

serve! {
    player_service_server::PlayerService;
    token {
        create_guest(CreateGuestRequest) -> CreateGuestResponse;
        renew_guest(RenewGuestRequest) -> RenewGuestResponse;
    }
    unary {
        set_display_name(SetDisplayNameRequest) -> SetDisplayNameResponse;
        get_players(GetPlayersRequest) -> GetPlayersResponse;
        get_leaderboard(GetLeaderboardRequest) -> GetLeaderboardResponse;
        get_ratings(GetRatingsRequest) -> GetRatingsResponse;
        ban_player(BanPlayerRequest) -> BanPlayerResponse;
        unban_player(UnbanPlayerRequest) -> UnbanPlayerResponse;
        list_bans(ListBansRequest) -> ListBansResponse;
        erase_player(ErasePlayerRequest) -> ErasePlayerResponse;
        export_player(ExportPlayerRequest) -> ExportPlayerResponse;
    }
    streams {
        watch_player(WatchPlayerRequest) -> WatchPlayerStream<WatchPlayerResponse>;
    }
}

serve! {
    feed_service_server::FeedService;
    unary {
        verify_matches(VerifyMatchesRequest) -> VerifyMatchesResponse;
        expire_matches(ExpireMatchesRequest) -> ExpireMatchesResponse;
    }
    streams {
        read_feed(ReadFeedRequest) -> ReadFeedStream<ReadFeedResponse>;
    }
}

serve! {
    simulation_service_server::SimulationService;
    unary {
        run_playouts(RunPlayoutsRequest) -> RunPlayoutsResponse;
        describe_kit(DescribeKitRequest) -> DescribeKitResponse;
        run_skills(RunSkillsRequest) -> RunSkillsResponse;
    }
    streams {
        analyze(AnalyzeRequest) -> AnalyzeStream<AnalyzeResponse>;
        review(ReviewRequest) -> ReviewStream<ReviewResponse>;
        solve_mate(SolveMateRequest) -> SolveMateStream<SolveMateResponse>;
        optimize_skills(OptimizeSkillsRequest) -> OptimizeSkillsStream<OptimizeSkillsResponse>;
    }
}
