use serde_json::{Value, json};
use teban_proto::game::v1::{Abilities, Game, Variant};

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::{STRONG, Text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let games = args.connection.connect().await?.list_games().await?.games;
    let json = json!({"games": games.iter().map(to_json).collect::<Value>()});
    output.result(&json, &games.iter().map(to_text).fold(Text::new(), Text::append))
}

fn to_json(game: &Game) -> Value {
    let variant =
        |Variant { id, title, seats }: &_| json!({"id": id, "title": title, "seats": seats});
    let options = game.options.iter().map(|option| {
json!({"name": option.name, "description": option.description, "choices": option.choices})
});
    let abilities = game.abilities.map(|Abilities { analysis, bot_levels, mates }| {
        json!({"analysis": analysis, "bot_levels": bot_levels, "mates": mates})
    });
    json!({
        "id": game.id,
        "title": game.title,
        "rules_version": game.rules_version,
        "variants": game.variants.iter().map(variant).collect::<Value>(),
        "options": options.collect::<Value>(),
        "record_formats": game.record_formats,
        "abilities": abilities,
    })
}

fn to_text(game: &Game) -> Text {
    let mut text = Text::new().styled(STRONG, &game.id).line(format!(": {}", game.title));
    for variant in &game.variants {
        let seats = variant.seats.join(", ");
        text = text.line(format!("  --variant {}: {} ({seats})", variant.id, variant.title));
    }
    for option in &game.options {
        let values =
            if option.choices.is_empty() { "VALUE".into() } else { option.choices.join("|") };
        text = text.line(format!("  --option {}={values}: {}", option.name, option.description));
    }
    if let levels @ 1.. = game.abilities.unwrap_or_default().bot_levels {
        text = text.line(format!("  --bot LEVEL: from 1 to {levels}"));
    }
    if !game.record_formats.is_empty() {
        text = text.line(format!("  records: {}", game.record_formats.join(", ")));
    }
    text
}
