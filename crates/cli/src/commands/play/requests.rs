//! Turns the player's input into calls to the server.

use teban_client::Client;
use teban_proto::Object;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1 as api;

use super::input::Input;
use super::view::View;
use crate::commands::matches::act::{self, pin};
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::position::{detail_of, key_and_value, wire_action};
use crate::render::summary;
use crate::render::text::{FAINT, Text};

const MAX_LISTED: usize = 200;
const MAX_HINTED: usize = 16;

/// A write that keeps its request id, so that resending it after an outage stores it only once.
#[derive(Clone)]
pub struct PendingWrite {
    input: Input,
    match_id: String,
    request_id: String,
    version: i32,
    seat: i32,
    /// The guard and the entropy, if it is a move.
    pinned: api::SubmitActionRequest,
}

impl PendingWrite {
    /// The seat is always named, or a host would move for the other player.
    pub fn new(input: Input, view: &View) -> Result<Self> {
        let seat = view.last_own_mover().filter(|_| input == Input::Undo).or(view.seat());
        let seat = seat.ok_or_else(|| Failure::new("NOT_A_PLAYER", "you have no seat here"))?;
        let (match_id, version) = (view.match_.match_id.clone(), view.match_.version);
        let (request_id, mut pinned) = (uuid::Uuid::new_v4().to_string(), Default::default());
        pin(&mut pinned, &view.match_);
        Ok(Self { input, match_id, request_id, version, seat, pinned })
    }

    pub async fn send(self, client: &Client) -> Result {
        let Self { input, match_id, request_id, version, seat, pinned } = self;
        let seat = Some(seat);
        macro_rules! send {
            ($call:ident, $request:ident { $($fields:tt)* }) => {
                drop(client.$call(api::$request { match_id, request_id, $($fields)* }).await?)
            };
        }
        // Only a move or an answer to an offer depends on the version that the player saw.
        let (seen, any) = (Some(version), None);
        match input {
            Input::Move(text) => {
                let action = Some(wire_action(&text)?);
                let request =
                    api::SubmitActionRequest { match_id, request_id, seat, action, ..pinned };
                act::send(client, request).await?;
            }
            Input::Answer { accept } => {
                send!(answer_offer, AnswerOfferRequest { expected_version: seen, seat, accept });
            }
            Input::Undo => send!(
                request_takeback,
                RequestTakebackRequest { expected_version: any, seat, to_version: None }
            ),
            Input::Draw => send!(offer_draw, OfferDrawRequest { expected_version: any, seat }),
            Input::Resign => send!(resign, ResignRequest { expected_version: any, seat }),
            Input::Abort => send!(abort_match, AbortMatchRequest { expected_version: any }),
            _ => {}
        }
        Ok(())
    }
}

/// A board of data links its items to actions, which a terminal cannot click. So it says what to type.
pub async fn hint(client: &Client, view: &View) -> Result<Text> {
    let has_board = view.match_.position.as_ref().is_some_and(|position| position.board.is_some());
    let Some(seat) = view.seat_to_move().filter(|_| has_board) else { return Ok(Text::new()) };
    let (match_id, seat) = (view.match_.match_id.clone(), Some(seat));
    let request = api::ListLegalActionsRequest { match_id, seat, ..Default::default() };
    let actions = client.list_legal_actions(request).await?.actions;
    let texts: Vec<_> =
        actions.iter().take(MAX_HINTED).map(|action| Input::typed_for(&action.text)).collect();
    let more = match actions.len() - texts.len() {
        0 => String::new(),
        more => format!(" | and {more} more, which legal lists"),
    };
    Ok(Text::new().styled(FAINT, format!("moves: {}{more}", texts.join(" | "))).end_line())
}

pub async fn legal(
    client: &Client,
    view: &View,
    filters: &[String],
    notation: &NotationArgs,
) -> Result<Text> {
    let filter = |text: &String| {
        key_and_value(text).map_err(|problem| Failure::new(Failure::WRONG_USAGE, problem).at(text))
    };
    let filters = filters.iter().map(filter).collect::<Result<Vec<_>>>()?;
    let request = api::ListLegalActionsRequest {
        match_id: view.match_.match_id.clone(),
        seat: view.seat(),
        ignore_turn: view.is_waiting(),
        filter: Some(detail_of(&filters).into()),
        include_detail: notation.is_asked(),
    };
    let actions = client.list_legal_actions(request).await?.actions;
    let mut total = summary::count(actions.len(), "legal move", "legal moves");
    if actions.len() > MAX_LISTED {
        total += &format!(", of which these are {MAX_LISTED}; legal K=V narrows the list");
    }
    let listed = actions.into_iter().take(MAX_LISTED);
    let listed = listed.map(|Action { text, detail }| {
        notation.show(&text, detail.as_ref().map(Object::to_json).as_ref())
    });
    let listed = listed.collect::<Result<Vec<_>>>()?.join("  ");
    Ok(Text::new().line(listed).styled(FAINT, total).end_line())
}
