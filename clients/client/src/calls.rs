//! One method for each call of the public API.

use teban_proto::gateway::v1 as api;
use teban_proto::log::v1::Event;

use crate::send::or_new_id;
use crate::{Client, Code, Error, Subscription};

/// Defines a method for each listed call. They share a service and a deadline. A field named after
/// the request type holds the request id.
macro_rules! calls {
    ($service:ident, $deadline:ident: $(
        $(#[$doc:meta])* $name:ident($request:ident $(, $id:ident)?) -> $response:ident;
    )*) => {
        impl Client {$(
            $(#[$doc])*
            $(#[doc = concat!("\n An empty `", stringify!($id), "` is filled in.")])?
            #[doc = "\n # Errors\n\n The gateway's refusal, or the last failure once the retries end. See [`Error`]."]
            pub async fn $name(&self, request: api::$request) -> Result<api::$response, Error> {
                $(let request = api::$request { $id: or_new_id(request.$id), ..request };)?
                let send = |request| async { self.$service().$name(request).await };
                self.call(request, self.$deadline(), send).await
            }
        )*}
    };
}

calls! {
    matches, deadline:
    /// Creates a match.
    create_match(CreateMatchRequest, request_id) -> CreateMatchResponse;
    /// Submits an action, and returns once it is stored.
    ///
    /// Set `expected_version` if you can. The gateway does not remember refusals, so without it a
    /// retry may be judged in a later position.
    ///
    /// ```no_run
    /// use teban_client::proto::game::v1::Action;
    /// use teban_client::proto::gateway::v1::SubmitActionRequest;
    ///
    /// # async fn example(client: teban_client::Client, match_id: String) -> Result<(), teban_client::Error> {
    /// let request = SubmitActionRequest {
    ///     match_id,
    ///     action: Some(Action { text: "7g7f".into(), ..Default::default() }),
    ///     expected_version: Some(1),
    ///     ..Default::default()
    /// };
    /// println!("stored as version {}", client.submit_action(request).await?.version);
    /// # Ok(())
    /// # }
    /// ```
    submit_action(SubmitActionRequest, request_id) -> SubmitActionResponse;
    /// Judges an action without storing it.
    check_action(CheckActionRequest) -> CheckActionResponse;
    /// Reads a match as it is now, or as it was at a version.
    get_match(GetMatchRequest) -> GetMatchResponse;
    /// Reads one page of matches, newest first.
    list_matches(ListMatchesRequest) -> ListMatchesResponse;
    /// Lists actions that would be accepted.
    list_legal_actions(ListLegalActionsRequest) -> ListLegalActionsResponse;
    /// Creates a match that continues from a version of another.
    fork_match(ForkMatchRequest, request_id) -> ForkMatchResponse;
    /// Creates the rematch of a finished match, with the seats rotated.
    rematch(RematchRequest, request_id) -> RematchResponse;
    /// Takes a seat.
    join_match(JoinMatchRequest, request_id) -> JoinMatchResponse;
    /// Turns down a seat, which aborts the match.
    decline_invitation(DeclineInvitationRequest, request_id) -> DeclineInvitationResponse;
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
    /// Accepts, declines or withdraws the open offer.
    answer_offer(AnswerOfferRequest, request_id) -> AnswerOfferResponse;
    /// Stops play and the clocks, as a host.
    pause_match(PauseMatchRequest, request_id) -> PauseMatchResponse;
    /// Resumes a paused match, as a host.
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
    /// Reads a match's moves as a tree, with the comments and variations of its imported file.
    get_record(GetRecordRequest) -> GetRecordResponse;
    /// Shows where actions lead from a version of a match, and stores nothing.
    view_line(ViewLineRequest) -> ViewLineResponse;
}

calls! {
    players, deadline:
    /// Creates a guest player and returns its token. The call needs no token: see
    /// [`Client::anonymous`].
    create_guest(CreateGuestRequest) -> CreateGuestResponse;
    /// Gives the calling guest a fresh token for the same id.
    renew_guest(RenewGuestRequest) -> RenewGuestResponse;
    /// Sets or erases a display name.
    set_display_name(SetDisplayNameRequest) -> SetDisplayNameResponse;
    /// Looks display names up.
    get_players(GetPlayersRequest) -> GetPlayersResponse;
    /// Reads one page of a game's rated players, best first.
    get_leaderboard(GetLeaderboardRequest) -> GetLeaderboardResponse;
    /// Reads a player's rating and rank at each game.
    get_ratings(GetRatingsRequest) -> GetRatingsResponse;
    /// Bans a player, as a host.
    ban_player(BanPlayerRequest) -> BanPlayerResponse;
    /// Lifts a ban, as a host.
    unban_player(UnbanPlayerRequest) -> UnbanPlayerResponse;
    /// Reads one page of the banned players, as a host.
    list_bans(ListBansRequest) -> ListBansResponse;
}

calls! {
    players, long_deadline:
    /// Does the next part of erasing a player, as a host. Repeat it, with the answer's `pseudonym`,
    /// until that is `done`.
    erase_player(ErasePlayerRequest) -> ErasePlayerResponse;
    /// Reads one page of all that is stored about a player, as a host.
    export_player(ExportPlayerRequest) -> ExportPlayerResponse;
}

calls! {
    simulation, long_deadline:
    /// Plays random games to their end, for win rates and mean scores.
    run_playouts(RunPlayoutsRequest) -> RunPlayoutsResponse;
    /// Lists a skill kit's stats, settings and skills.
    describe_kit(DescribeKitRequest) -> DescribeKitResponse;
    /// Runs a plan or the priority policy on a skill kit.
    run_skills(RunSkillsRequest) -> RunSkillsResponse;
}

calls! {
    feed, long_deadline:
    /// Judges stored matches again, and reports where the result differs from the log.
    verify_matches(VerifyMatchesRequest) -> VerifyMatchesResponse;
    /// Removes one page of old finished matches for good, as a host.
    expire_matches(ExpireMatchesRequest) -> ExpireMatchesResponse;
}

impl Client {
    /// Lists the games, with their variants and options.
    ///
    /// # Errors
    ///
    /// The gateway's refusal, or the last failure once the retries end. See [`Error`].
    pub async fn list_games(&self) -> Result<api::ListGamesResponse, Error> {
        let request = api::ListGamesRequest {};
        let send = |request| async { self.matches().list_games(request).await };
        self.call(request, self.deadline, send).await
    }

    /// Waits for opponents, and returns the match with them. Dropping the future withdraws the seek.
    /// An empty `request_id` is filled in.
    ///
    /// # Errors
    ///
    /// The gateway's refusal, or the last failure once the retries end. See [`Error`].
    pub async fn find_match(&self, request: api::FindMatchRequest) -> Result<api::Match, Error> {
        let request =
            api::FindMatchRequest { request_id: or_new_id(request.request_id), ..request };
        let found = Subscription::new(self.clone(), request).receive().await?;
        found.ok_or_else(|| {
            Error::no_answer(Code::Unavailable, &self.url, "the search ended with no match")
        })
    }

    /// Follows a match's events, stored and then live, each once and in order, until it ends.
    ///
    /// To continue after an error such as `TOKEN_EXPIRED`, watch again with the last event's
    /// version as `after_version`.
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
