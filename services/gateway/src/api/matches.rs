//! The calls of `MatchService` that are not commands.

use futures_util::{StreamExt, TryStreamExt};
use teban_proto::game::v1::Game;
use teban_proto::gateway::v1::*;
use teban_referee::{Caller, RequestId, Seat, Version};

use super::{Answer, Answers, Api, requests};
use crate::input;
use crate::matches::{Check, LegalQuery};
use crate::upstream::{Chooser, Rules};

impl Api {
    pub async fn list_games(&self, _: &Caller, _: ListGamesRequest) -> Answer<ListGamesResponse> {
        let games = self.games.list().await?;
        // Matches can be played while simulation is down.
        let abilities = self.simulation.abilities().await.unwrap_or_default();
        let listed = |rules: &Rules| {
            let chooser = Chooser::of(rules, abilities.get(&rules.game().id).copied());
            Game { abilities: Some(chooser.abilities()), ..rules.game().clone() }
        };
        let games = games.iter().map(|rules| listed(rules)).collect();
        Ok(ListGamesResponse { games }.into())
    }

    pub async fn create_match(
        &self,
        caller: &Caller,
        mut request: CreateMatchRequest,
    ) -> Answer<CreateMatchResponse> {
        self.bans.require_seatable(&request.seats)?;
        requests::sort_keys(request.options.as_mut());
        let key = requests::key(caller, "create", &request.request_id, &request)?;
        let created =
            self.matches.creator.create(caller, &key, requests::new_match(request)).await?;
        Ok(created.map(|created| CreateMatchResponse { r#match: Some(created) }))
    }

    pub async fn find_match(
        &self,
        caller: Caller,
        request: FindMatchRequest,
    ) -> Answers<FindMatchResponse> {
        let progress =
            self.matches.matchmaker.clone().find(caller, requests::wish(request)?).await?;
        Ok(progress.map_ok(|found| found.map(|r#match| FindMatchResponse { r#match })).boxed())
    }

    pub async fn fork_match(
        &self,
        caller: &Caller,
        request: ForkMatchRequest,
    ) -> Answer<ForkMatchResponse> {
        self.bans.require_seatable(&request.seats)?;
        let key = requests::key(caller, "fork", &request.request_id, &request)?;
        let parent = (input::match_id(&request.match_id)?, request.version.map(Version));
        let terms = requests::fork_terms(request)?;
        let fork = self.matches.creator.fork(caller, &key, parent, terms).await?;
        Ok(fork.map(|fork| ForkMatchResponse { r#match: Some(fork) }))
    }

    pub async fn rematch(
        &self,
        caller: &Caller,
        request: RematchRequest,
    ) -> Answer<RematchResponse> {
        let (of, request_id) =
            (input::match_id(&request.match_id)?, RequestId::new(request.request_id)?);
        let rematch = self.matches.creator.rematch(caller, of, request_id).await?;
        Ok(rematch.map(|rematch| RematchResponse { r#match: Some(rematch) }))
    }

    pub async fn check_action(
        &self,
        caller: &Caller,
        request: CheckActionRequest,
    ) -> Answer<CheckActionResponse> {
        let id = input::match_id(&request.match_id)?;
        let check = Check {
            action: input::action(request.action)?,
            seat: request.seat.map(Seat),
            ignore_turn: request.ignore_turn,
        };
        self.matches.reader.check(caller, id, check).await
    }

    pub async fn get_match(
        &self,
        caller: &Caller,
        request: GetMatchRequest,
    ) -> Answer<GetMatchResponse> {
        let id = input::match_id(&request.match_id)?;
        let (version, seat) = (request.version.map(Version), request.seat.map(Seat));
        let found = self.matches.reader.get(caller, id, version, seat).await?;
        Ok(found.map(|found| GetMatchResponse { r#match: Some(found) }))
    }

    pub async fn list_matches(
        &self,
        caller: &Caller,
        request: ListMatchesRequest,
    ) -> Answer<ListMatchesResponse> {
        self.matches.log.list(caller, request).await
    }

    pub async fn list_legal_actions(
        &self,
        caller: &Caller,
        request: ListLegalActionsRequest,
    ) -> Answer<ListLegalActionsResponse> {
        let id = input::match_id(&request.match_id)?;
        let query = LegalQuery {
            seat: request.seat.map(Seat),
            ignore_turn: request.ignore_turn,
            filter: input::filter(request.filter)?,
            include_detail: request.include_detail,
        };
        self.matches.reader.legal(caller, id, query).await
    }

    pub async fn watch_match(
        &self,
        caller: Caller,
        request: WatchMatchRequest,
    ) -> Answers<WatchMatchResponse> {
        let WatchMatchRequest { match_id, after_version, cursor } = request;
        let id = input::match_id(&match_id)?;
        Ok(self.matches.log.watch(caller, id, after_version, cursor).await?.boxed())
    }

    pub async fn import_match(
        &self,
        caller: &Caller,
        request: ImportMatchRequest,
    ) -> Answer<ImportMatchResponse> {
        let ImportMatchRequest { content, game, visibility } = request;
        let visibility = input::visibility(visibility)?;
        let matches = self.matches.records.import(caller, &game, visibility, content).await?;
        Ok(ImportMatchResponse { matches }.into())
    }

    pub async fn get_record(
        &self,
        caller: &Caller,
        request: GetRecordRequest,
    ) -> Answer<GetRecordResponse> {
        self.matches.records.tree(caller, input::match_id(&request.match_id)?).await
    }

    pub async fn view_line(
        &self,
        caller: &Caller,
        request: ViewLineRequest,
    ) -> Answer<ViewLineResponse> {
        let from = (input::match_id(&request.match_id)?, request.version.map(Version));
        self.matches.reader.view_line(caller, from, request.actions).await
    }

    pub async fn export_match(
        &self,
        caller: &Caller,
        request: ExportMatchRequest,
    ) -> Answer<ExportMatchResponse> {
        let id = input::match_id(&request.match_id)?;
        Ok(self.matches.records.export(caller, id, request.format).await?.into())
    }
}
