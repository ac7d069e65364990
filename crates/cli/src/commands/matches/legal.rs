use serde_json::json;
use teban_proto::Object;
use teban_proto::gateway::v1::ListLegalActionsRequest;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::{detail_of, key_and_value};
use crate::render::json;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The seat whose actions to list, from 0 [default: the seat to move]
    #[arg(long)]
    seat: Option<i32>,

    /// List as if it were the seat's turn
    #[arg(long)]
    ignore_turn: bool,

    /// Filter the list by a key that the game documents; may be repeated
    #[arg(long = "filter", value_name = "K=V", value_parser = key_and_value)]
    filters: Vec<(String, String)>,

    /// With --json, include each action's structured form
    #[arg(long)]
    detail: bool,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let request = ListLegalActionsRequest {
        match_id: args.match_id,
        seat: args.seat,
        ignore_turn: args.ignore_turn,
        filter: Some(detail_of(&args.filters).into()),
        include_detail: args.detail || args.notation.is_asked(),
    };
    let legal = args.connection.connect().await?.list_legal_actions(request).await?;
    let (mut actions, mut text) = (Vec::new(), Text::new());
    for mut action in legal.actions {
        let detail = action.detail.as_ref().map(Object::to_json);
        let shown = args.notation.show(&action.text, detail.as_ref())?;
        action.detail = action.detail.filter(|_| args.detail);
        let mut fields = json::action(action);
        if args.notation.is_asked() {
            fields["notation"] = shown.as_str().into();
        }
        actions.push(fields);
        text = text.line(shown);
    }
    output.result(&json!({"version": legal.version, "actions": actions}), &text)
}
