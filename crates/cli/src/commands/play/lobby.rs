//! Chooses the match to play: a new one, an open one, or the player's own.

use teban_proto::gateway::v1::{JoinMatchRequest, ListMatchesRequest, Match};
use teban_proto::log::v1::MatchStatus;

use super::Args;
use super::login::Login;
use super::view::own_seats;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};

/// Returns the match's id.
pub async fn create_or_join(args: &Args, login: &Login<'_>) -> Result<String> {
    let (Login { client, player, .. }, game) = (login, &args.target);
    if args.creates() {
        let mut request =
            args.terms.create_request(client, player, game, args.setup.setup()).await?;
        request.allow_draws |= args.terms.seating.is_solo();
        return Ok(client.create_match(request).await?.r#match.unwrap_or_default().match_id);
    }
    let match_id = match args.match_id() {
        Some(match_id) => match_id.to_owned(),
        None if args.join => newest_open(login, game).await?,
        None => newest_own(login, game).await?,
    };
    let must_join = match get(client, &match_id, None).await {
        Ok(match_) => match_.status() == MatchStatus::Open && own_seats(&match_, player).is_empty(),
        // A private match is hidden until it is joined.
        Err(_) if args.code.is_some() => true,
        Err(failure) => return Err(failure),
    };
    if must_join {
        let (match_id, invitation_code) = (match_id.clone(), args.code.clone().unwrap_or_default());
        let entropy = uuid::Uuid::new_v4().simple().to_string();
        client
            .join_match(JoinMatchRequest {
                match_id,
                invitation_code,
                entropy,
                ..Default::default()
            })
            .await?;
    }
    Ok(match_id)
}

async fn newest_open(login: &Login<'_>, game: &str) -> Result<String> {
    let has_room = |match_: &Match| {
        let mut ids = match_.seats.iter().map(|seat| &seat.player_id);
        own_seats(match_, &login.player).is_empty()
            && ids.any(|id| id.is_empty() || *id == login.player)
    };
    let found = list(login, game, "", MatchStatus::Open).await?.into_iter().find(has_room);
    found.map(|match_| match_.match_id).ok_or_else(|| {
        Failure::new("NO_MATCH", format!("no match of {game} has a seat free; --open begins one"))
    })
}

async fn newest_own(login: &Login<'_>, game: &str) -> Result<String> {
    let mut own = Vec::new();
    for status in [MatchStatus::Open, MatchStatus::Active, MatchStatus::Paused] {
        own.extend(list(login, game, &login.player, status).await?);
    }
    let newest = own
        .into_iter()
        .max_by_key(|match_| match_.create_time.map(|time| (time.seconds, time.nanos)));
    newest.map(|match_| match_.match_id).ok_or_else(|| {
        Failure::new("NO_MATCH", format!("{} has no unfinished match of {game}", login.player))
    })
}

async fn list(
    login: &Login<'_>,
    game: &str,
    player: &str,
    status: MatchStatus,
) -> Result<Vec<Match>> {
    let request = ListMatchesRequest {
        game: game.to_owned(),
        player_id: player.to_owned(),
        status: status.into(),
        page_size: 500,
        ..Default::default()
    };
    Ok(login.client.list_matches(request).await?.matches)
}
