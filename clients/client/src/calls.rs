//! One method for each call of the public API.

use teban_proto::gateway::v1 as api;
use teban_proto::log::v1::Event;

use crate::send::fill_in;
use crate::{Client, Error, Subscription};

/// Methods for the calls of a service that share a deadline. A field that is named after the
/// request is its id.
macro_rules! calls {
    ($service:ident, $deadline:ident: $(
        $(#[$doc:meta])* $name:ident($request:ident $(, $id:ident)?) -> $response:ident;
    )*) => {
        impl Client {$(
            $(#[$doc])*
            $(#[doc = concat!("\n An empty `", stringify!($id), "` is filled in.")])?
            pub async fn $name(&self, request: api::$request) -> Result<api::$response, Error> {
                $(let request = api::$request { $id: fill_in(request.$id), ..request };)?
                let send = |it| async { self.$service().$name(it).await };
                self.call(request, self.$deadline(), send).await
            }
        )*}
    };
}

calls! {
    matches, deadline:
    /// Begins a match.
    create_match(CreateMatchRequest, request_id) -> CreateMatchResponse;
    /// Takes an action.
    ///
    /// Set `expected_version` if you can. A refusal is not remembered, so without it a retry
    /// may be judged in a later position.
    submit_action(SubmitActionRequest, request_id) -> SubmitActionResponse;
    /// Judges an action without storing it.
    check_action(CheckActionRequest) -> CheckActionResponse;
    /// Reads a match as it is now, or as it was at a version.
    get_match(GetMatchRequest) -> GetMatchResponse;
    /// Reads one page of matches, newest first.
    list_matches(ListMatchesRequest) -> ListMatchesResponse;
    /// Lists actions that would be accepted.
    list_legal_actions(ListLegalActionsRequest) -> ListLegalActionsResponse;
    /// Begins a match from a version of another.
    fork_match(ForkMatchRequest, request_id) -> ForkMatchResponse;
    /// Begins a finished match again, with the seats rotated.
    rematch(RematchRequest) -> RematchResponse;
    /// Takes a seat.
    join_match(JoinMatchRequest, request_id) -> JoinMatchResponse;
    /// Gives up a seat before the first move.
    leave_match(LeaveMatchRequest, request_id) -> LeaveMatchResponse;
    /// Ends a match with no result.
    abort_match(AbortMatchRequest, request_id) -> AbortMatchResponse;
    /// Withdraws a seat from the game.
    resign(ResignRequest, request_id) -> ResignResponse;
    /// Has a bot play a seat, or takes the seat back.
    seat_bot(SeatBotRequest, request_id) -> SeatBotResponse;
    /// Proposes a draw.
    offer_draw(OfferDrawRequest, request_id) -> OfferDrawResponse;
    /// Proposes to take moves back.
    request_takeback(RequestTakebackRequest, request_id) -> RequestTakebackResponse;
    /// Agrees to the offer, or puts an end to it.
    answer_offer(AnswerOfferRequest, request_id) -> AnswerOfferResponse;
    /// Stops play and the clocks, as a host.
    pause_match(PauseMatchRequest, request_id) -> PauseMatchResponse;
    /// Lets play go on, as a host.
    resume_match(ResumeMatchRequest, request_id) -> ResumeMatchResponse;
    /// Gives a seat more time, as a host.
    add_time(AddTimeRequest, request_id) -> AddTimeResponse;
    /// Ends a match with a given result, as a host.
    adjudicate_match(AdjudicateMatchRequest, request_id) -> AdjudicateMatchResponse;
}

calls! {
    matches, long_deadline:
    /// Stores each game of a record file as a finished match: all of them, or none.
    import_match(ImportMatchRequest) -> ImportMatchResponse;
    /// Writes a match as a record file.
    export_match(ExportMatchRequest) -> ExportMatchResponse;
}

calls! {
    players, deadline:
    /// Makes up a player and gives its token. It needs none itself: see [`Client::anonymous`].
    create_guest(CreateGuestRequest) -> CreateGuestResponse;
    /// Gives the calling guest a fresh token for the same id.
    renew_guest(RenewGuestRequest) -> RenewGuestResponse;
    /// Sets or erases a display name.
    set_display_name(SetDisplayNameRequest) -> SetDisplayNameResponse;
    /// Looks display names up.
    get_players(GetPlayersRequest) -> GetPlayersResponse;
}

calls! {
    simulation, long_deadline:
    /// Plays random games to their end, for win rates and mean scores.
    run_playouts(RunPlayoutsRequest) -> RunPlayoutsResponse;
    /// Runs a plan or the priority policy on a skill kit.
    run_skills(RunSkillsRequest) -> RunSkillsResponse;
}

calls! {
    feed, long_deadline:
    /// Has the rules judge some stored matches again, and compares.
    verify_matches(VerifyMatchesRequest) -> VerifyMatchesResponse;
}

impl Client {
    /// Lists the games, with their variants and options.
    pub async fn list_games(&self) -> Result<api::ListGamesResponse, Error> {
        let request = api::ListGamesRequest {};
        self.call(request, self.deadline, |it| async { self.matches().list_games(it).await }).await
    }

    /// Follows a match's events, stored and then live, each once and in order, until it ends.
    ///
    /// To go on after an error such as `TOKEN_EXPIRED`, watch again with the last event's version
    /// as `after_version`.
    pub fn watch_match(&self, request: api::WatchMatchRequest) -> Subscription<Event> {
        Subscription::new(self.clone(), request)
    }

    /// Follows all of a player's matches. Each item has the cursor that resumes after it.
    pub fn watch_player(
        &self,
        request: api::WatchPlayerRequest,
    ) -> Subscription<api::WatchPlayerResponse> {
        Subscription::new(self.clone(), request)
    }

    /// Reads the whole log in commit order. Each item has the cursor that resumes after it.
    pub fn read_feed(&self, request: api::ReadFeedRequest) -> Subscription<api::ReadFeedResponse> {
        Subscription::new(self.clone(), request)
    }
}
