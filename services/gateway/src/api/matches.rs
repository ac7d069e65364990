use teban_proto::game::v1::Game;
use teban_proto::gateway::v1::match_service_server::MatchService;
use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Visibility;
use teban_referee::{Seat, Time, Version};
use teban_runtime::{Replies, Reply};
use tonic::{Request, Response};

use super::{Api, requests, watching};
use crate::auth::Identity;
use crate::input;
use crate::matches::{Check, LegalQuery};

#[tonic::async_trait]
impl MatchService for Api {
    type WatchMatchStream = Replies<WatchMatchResponse>;

    async fn list_games(&self, _: Request<ListGamesRequest>) -> Reply<ListGamesResponse> {
        let games = self.matches.games.list().await?;
        // Matches can be played while simulation is down.
        let abilities = self.simulation.abilities().await.unwrap_or_default();
        let listed = |game: &Game| Game {
            abilities: Some(abilities.get(&game.id).copied().unwrap_or_default()),
            ..game.clone()
        };
        let games = games.iter().map(|rules| listed(rules.game())).collect();
        Ok(Response::new(ListGamesResponse { games }))
    }

    async fn create_match(
        &self,
        request: Request<CreateMatchRequest>,
    ) -> Reply<CreateMatchResponse> {
        let (Identity { caller, .. }, mut request) = Identity::of(request)?;
        requests::sort_keys(request.options.as_mut());
        let ticket = requests::ticket(&caller, "create", &request.request_id, &request)?;
        let created = self.matches.create(&caller, &ticket, requests::new_match(request)).await?;
        Ok(Response::new(CreateMatchResponse { r#match: Some(created) }))
    }

    async fn fork_match(&self, request: Request<ForkMatchRequest>) -> Reply<ForkMatchResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let ticket = requests::ticket(&caller, "fork", &request.request_id, &request)?;
        let (id, version) = (input::match_id(&request.match_id)?, request.version.map(Version));
        let terms = requests::fork_terms(request)?;
        let created = self.matches.fork(&caller, &ticket, (id, version), terms).await?;
        Ok(Response::new(ForkMatchResponse { r#match: Some(created) }))
    }

    async fn rematch(&self, request: Request<RematchRequest>) -> Reply<RematchResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let rematch = self.matches.rematch(&caller, input::match_id(&request.match_id)?).await?;
        Ok(Response::new(RematchResponse { r#match: Some(rematch) }))
    }

    async fn submit_action(
        &self,
        mut it: Request<SubmitActionRequest>,
    ) -> Reply<SubmitActionResponse> {
        requests::sort_keys(it.get_mut().action.as_mut().and_then(|action| action.detail.as_mut()));
        self.command(it).await
    }

    async fn join_match(&self, it: Request<JoinMatchRequest>) -> Reply<JoinMatchResponse> {
        self.command(it).await
    }

    async fn leave_match(&self, it: Request<LeaveMatchRequest>) -> Reply<LeaveMatchResponse> {
        self.command(it).await
    }

    async fn abort_match(&self, it: Request<AbortMatchRequest>) -> Reply<AbortMatchResponse> {
        self.command(it).await
    }

    async fn seat_bot(&self, it: Request<SeatBotRequest>) -> Reply<SeatBotResponse> {
        self.command(it).await
    }

    async fn resign(&self, it: Request<ResignRequest>) -> Reply<ResignResponse> {
        self.command(it).await
    }

    async fn offer_draw(&self, it: Request<OfferDrawRequest>) -> Reply<OfferDrawResponse> {
        self.command(it).await
    }

    async fn request_takeback(
        &self,
        it: Request<RequestTakebackRequest>,
    ) -> Reply<RequestTakebackResponse> {
        self.command(it).await
    }

    async fn answer_offer(&self, it: Request<AnswerOfferRequest>) -> Reply<AnswerOfferResponse> {
        self.command(it).await
    }

    async fn pause_match(&self, it: Request<PauseMatchRequest>) -> Reply<PauseMatchResponse> {
        self.command(it).await
    }

    async fn resume_match(&self, it: Request<ResumeMatchRequest>) -> Reply<ResumeMatchResponse> {
        self.command(it).await
    }

    async fn add_time(&self, it: Request<AddTimeRequest>) -> Reply<AddTimeResponse> {
        self.command(it).await
    }

    async fn adjudicate_match(
        &self,
        it: Request<AdjudicateMatchRequest>,
    ) -> Reply<AdjudicateMatchResponse> {
        self.command(it).await
    }

    async fn check_action(
        &self,
        request: Request<CheckActionRequest>,
    ) -> Reply<CheckActionResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let id = input::match_id(&request.match_id)?;
        let check = Check {
            action: input::action(request.action)?,
            seat: request.seat.map(Seat),
            ignore_turn: request.ignore_turn,
        };
        self.matches.check(&caller, id, check).await.map(Response::new)
    }

    async fn get_match(&self, request: Request<GetMatchRequest>) -> Reply<GetMatchResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let id = input::match_id(&request.match_id)?;
        let found = self.matches.get(&caller, id, request.version.map(Version)).await?;
        Ok(Response::new(GetMatchResponse { r#match: Some(found) }))
    }

    async fn list_matches(
        &self,
        request: Request<ListMatchesRequest>,
    ) -> Reply<ListMatchesResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let page = self.history.list(history::ListMatchesRequest {
            game: self.matches.games.spelling(request.game).await,
            player_id: request.player_id,
            status: request.status,
            player_name: request.player_name,
            from_date: request.from_date,
            to_date: request.to_date,
            page_size: request.page_size,
            page_token: request.page_token,
            viewer: if caller.sees_all { String::new() } else { caller.player.to_string() },
        });
        let history::ListMatchesResponse { matches, next_page_token } = page.await?;
        let now = self.matches.timing.clock.now();
        let matches = matches.into_iter().map(|summary| listed(summary, now)).collect();
        Ok(Response::new(ListMatchesResponse { matches, next_page_token }))
    }

    async fn list_legal_actions(
        &self,
        request: Request<ListLegalActionsRequest>,
    ) -> Reply<ListLegalActionsResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let id = input::match_id(&request.match_id)?;
        let query = LegalQuery {
            seat: request.seat.map(Seat),
            ignore_turn: request.ignore_turn,
            filter: input::filter(request.filter)?,
            include_detail: request.include_detail,
        };
        self.matches.legal(&caller, id, query).await.map(Response::new)
    }

    async fn watch_match(
        &self,
        request: Request<WatchMatchRequest>,
    ) -> Reply<Self::WatchMatchStream> {
        let (Identity { caller, expiry, .. }, request) = Identity::of(request)?;
        let WatchMatchRequest { match_id, after_version, cursor } = request;
        let id = input::match_id(&match_id)?;
        let membership = self.matches.membership(&caller, id).await?;
        let request =
            history::WatchMatchRequest { match_id: id.to_string(), after_version, cursor };
        let pages = self.history.watch(request).await?;
        let timing = self.matches.timing.clone();
        let pages = watching::for_caller(pages, timing, id, caller.player, membership);
        self.stream(expiry, pages)
    }

    async fn import_match(
        &self,
        request: Request<ImportMatchRequest>,
    ) -> Reply<ImportMatchResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let visibility = input::visibility(request.visibility)?.unwrap_or(Visibility::Public);
        let matches =
            self.matches.import(&caller, &request.game, visibility, request.content).await?;
        Ok(Response::new(ImportMatchResponse { matches }))
    }

    async fn export_match(
        &self,
        request: Request<ExportMatchRequest>,
    ) -> Reply<ExportMatchResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let id = input::match_id(&request.match_id)?;
        self.matches.export(&caller, id, request.format).await.map(Response::new)
    }
}

fn listed(summary: history::MatchSummary, now: Time) -> Match {
    let ending = summary.ending.unwrap_or_default();
    Match {
        match_id: summary.match_id,
        version: summary.version,
        game: summary.game,
        variant: summary.variant,
        seats: summary.seats,
        status: summary.status,
        origin: summary.origin,
        visibility: summary.visibility,
        create_time: summary.create_time,
        outcome: ending.outcome,
        scores: ending.scores,
        record: summary.record,
        time_control: summary.time_control,
        allow_draws: summary.allow_draws,
        fork: summary.fork,
        rematch_of: summary.rematch_of,
        seats_to_move: summary.seats_to_move,
        due_time: summary.due_time,
        server_time: summary.due_time.map(|_| now.into()),
        ..Default::default()
    }
}
