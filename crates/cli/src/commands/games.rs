use serde_json::{Value, json};
use teban_proto::game::v1::{Game, Traits};

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::{STRONG, Text};

pub async fn run(connection: &ConnectionArgs, output: &Output) -> Result {
    let games = connection.connect().await?.list_games().await?.games;
    let json = json!({"games": games.iter().map(to_json).collect::<Value>()});
    output.result(&json, &games.iter().map(to_text).fold(Text::new(), Text::append))
}

fn to_json(game: &Game) -> Value {
    let mut json = teban_proto::json::message("teban.game.v1.Game", game);
    if let Some(fields) = json.as_object_mut() {
        // These concern only the callers of a rules service.
        fields.remove("accepts_unlisted");
        fields.remove("judge_separately");
    }
    json
}

fn to_text(game: &Game) -> Text {
    let mut text = Text::new().styled(STRONG, &game.id).line(format!(": {}", game.title));
    for variant in &game.variants {
        let seats = variant.seats.join(", ");
        let Traits { chance, secrets, .. } = variant.traits.unwrap_or_default();
        let traits = match (chance, secrets) {
            (true, true) => ", with chance and secrets",
            (true, false) => ", with chance",
            (false, true) => ", with secrets",
            (false, false) => "",
        };
        text =
            text.line(format!("  --variant {}: {} ({seats}){traits}", variant.id, variant.title));
    }
    for option in &game.options {
        let values =
            if option.choices.is_empty() { "VALUE".into() } else { option.choices.join("|") };
        text = text.line(format!("  --option {}={values}: {}", option.name, option.description));
    }
    text = text.line(match game.abilities.unwrap_or_default().bot_levels {
        levels @ 2.. => format!("  --bot LEVEL: from 1 to {levels}"),
        _ => "  --bot 1".to_owned(),
    });
    if !game.record_formats.is_empty() {
        text = text.line(format!("  records: {}", game.record_formats.join(", ")));
    }
    text
}
