//! A game of Liar's Dice against a bot, which shows who sees what.

use teban_catalog::Catalog;
use teban_client::Client;
use teban_game::Seat;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::{
    CreateMatchRequest, ListLegalActionsRequest, Match, SubmitActionRequest, WatchMatchRequest,
};
use teban_proto::log::v1 as log;
use teban_search::{MAX_LEVEL, Rng};

use super::play::Played;
use crate::commands::matches::show::get;
use crate::commands::matches::verify::verify;
use crate::connection::{DAY, mint_token};
use crate::data_dir::DataDir;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::detail_of;
use crate::render::seats::Seats;
use crate::render::summary;
use crate::render::text::{STRONG, Text, WARNING};

const GAME: &str = "liars_dice";
const PLAYER: &str = "player-0";

pub async fn play(host: &Client, dir: &DataDir, output: &Output) -> Result<Played> {
    let client = |id| Ok::<_, Failure>(host.with_token(&mint_token(dir, id, &[], DAY)?)?);
    let (player, spectator) = (client(PLAYER)?, client("spectator")?);
    let title = Text::new().styled(STRONG, "Playing Liar's Dice against a bot");
    output.narrate(&title.line(format!(" ({GAME} two)")))?;
    let request = CreateMatchRequest {
        game: GAME.to_owned(),
        options: Some(detail_of(&[("dice".to_owned(), "3".to_owned())]).into()),
        seats: vec![
            log::Seat { player_id: PLAYER.to_owned(), ..Default::default() },
            log::Seat { bot_level: 3, ..Default::default() },
        ],
        ..Default::default()
    };
    let begun = player.create_match(request).await?.r#match.unwrap_or_default();
    output.narrate(&first_roll(&begun, &spectator).await?)?;

    let actions = play_out(&player, &begun.match_id).await?;
    let ended = get(host, &begun.match_id, None).await?;
    let draws = summary::count(verify(&spectator, &ended.match_id).await?.draws, "roll", "rolls");
    let result = summary::match_standing(&ended, Seats::of(GAME, &ended.variant));
    let text = Text::new().end_line().append(summary::match_board(&ended)).end_line();
    let text = text.plain("  ").styled(STRONG, result).end_line();
    output.narrate(
        &text
            .line(format!("  The end revealed the seed, and the spectator checked all {draws}."))
            .end_line(),
    )?;
    Ok(Played { name: GAME.to_owned(), match_: ended, actions, stated_outcome: None })
}

async fn first_roll(begun: &Match, spectator: &Client) -> Result<Text> {
    let seen = |match_: &Match| match_.position.clone().unwrap_or_default().text;
    let text = Text::new().line(format!("  red sees          {}", seen(begun))).line(format!(
        "  a spectator sees  {}",
        seen(&get(spectator, &begun.match_id, None).await?)
    ));
    let request =
        ListLegalActionsRequest { match_id: begun.match_id.clone(), ..Default::default() };
    match spectator.list_legal_actions(request).await.map_err(Failure::from) {
        Err(refusal) if refusal.reason == "SECRET" => Ok(text
            .plain("  and asks for red's moves  ")
            .styled(WARNING, "refused: ")
            .line(refusal.to_string())),
        Err(failure) => Err(failure),
        Ok(_) => Err(Failure::new("SECRET_SHOWN", "a spectator could ask about a seat")),
    }
}

/// Plays seat 0 as the strongest bot would, and returns how many moves the game had.
async fn play_out(player: &Client, match_id: &str) -> Result<usize> {
    let (catalog, mut rng, mut actions) = (Catalog::standard(), Rng::new(), 0);
    let mut events = player
        .watch_match(WatchMatchRequest { match_id: match_id.to_owned(), ..Default::default() });
    while let Some(event) = events.receive().await? {
        actions += usize::from(matches!(event.kind, Some(log::event::Kind::ActionAccepted(_))));
        if event.seats_to_move != [0] {
            continue;
        }
        let picture = get(player, match_id, None).await?.position.unwrap_or_default().into();
        let text =
            catalog.policy(GAME).and_then(|bot| bot.choose(Seat(0), &picture, MAX_LEVEL, &mut rng));
        let request = SubmitActionRequest {
            match_id: match_id.to_owned(),
            action: text.map(|text| Action { text, detail: None }),
            expected_version: Some(event.version),
            entropy: uuid::Uuid::new_v4().to_string(),
            ..Default::default()
        };
        player.submit_action(request).await?;
    }
    Ok(actions)
}
