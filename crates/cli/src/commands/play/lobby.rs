//! Which match is played: a new one, an open one, or the player's own.

use teban_proto::gateway::v1::{JoinMatchRequest, ListMatchesRequest, Match};
use teban_proto::log::v1::MatchStatus;

use super::Args;
use super::venue::Venue;
use super::view::own_seats;
use crate::commands::matches::show::get;
use crate::failure::{Failure, Result};

/// Gives the match's id.
pub async fn find_a_seat(args: &Args, venue: &Venue<'_>) -> Result<String> {
    let (Venue { client, player, .. }, game) = (venue, &args.target);
    if args.creates() {
        let mut request = args.terms.creation(client, player, game, args.setup.setup()).await?;
        request.allow_draws |= args.terms.seating.is_solo();
        return Ok(client.create_match(request).await?.r#match.unwrap_or_default().match_id);
    }
    let match_id = match args.match_id() {
        Some(match_id) => match_id.to_owned(),
        None if args.join => newest_open(venue, game).await?,
        None => newest_own(venue, game).await?,
    };
    let must_join = match get(client, &match_id, None).await {
        Ok(held) => held.status() == MatchStatus::Open && own_seats(&held, player).is_empty(),
        // A private match is hidden until it is joined.
        Err(_) if args.code.is_some() => true,
        Err(failure) => return Err(failure),
    };
    if must_join {
        let (match_id, invitation_code) = (match_id.clone(), args.code.clone().unwrap_or_default());
        client
            .join_match(JoinMatchRequest { match_id, invitation_code, ..Default::default() })
            .await?;
    }
    Ok(match_id)
}

async fn newest_open(venue: &Venue<'_>, game: &str) -> Result<String> {
    let has_room = |held: &Match| {
        let mut ids = held.seats.iter().map(|seat| &seat.player_id);
        own_seats(held, &venue.player).is_empty()
            && ids.any(|id| id.is_empty() || *id == venue.player)
    };
    let found = list(venue, game, "", MatchStatus::Open).await?.into_iter().find(has_room);
    found.map(|held| held.match_id).ok_or_else(|| {
        Failure::new("NO_MATCH", format!("no match of {game} has a seat free; --open begins one"))
    })
}

async fn newest_own(venue: &Venue<'_>, game: &str) -> Result<String> {
    let mut own = Vec::new();
    for status in [MatchStatus::Open, MatchStatus::Active, MatchStatus::Paused] {
        own.extend(list(venue, game, &venue.player, status).await?);
    }
    let newest = own.into_iter().max_by_key(|it| it.create_time.map(|it| (it.seconds, it.nanos)));
    newest.map(|held| held.match_id).ok_or_else(|| {
        Failure::new("NO_MATCH", format!("{} has no unfinished match of {game}", venue.player))
    })
}

async fn list(
    venue: &Venue<'_>,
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
    Ok(venue.client.list_matches(request).await?.matches)
}
