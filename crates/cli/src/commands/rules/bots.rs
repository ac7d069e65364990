//! Asks a service's bot for an action, as a gateway would.

use std::time::Duration;

use teban_proto::game::v1::Traits;
use teban_proto::rules::v1::ChooseActionRequest;

use super::history::History;
use super::service::{Checked, Service, require, require_accepted};

/// Enough for level 1 to search, unless the service has yet to start its workers.
const THINKING_TIME: Duration = Duration::from_millis(500);

/// `legal` are the actions of `seat`, which is to move.
pub async fn try_bot(
    service: &Service,
    history: &History,
    traits: Traits,
    seat: i32,
    legal: &[String],
) -> Checked {
    let mut request = ChooseActionRequest {
        point: Some(history.point()),
        seat,
        level: 1,
        time: THINKING_TIME.try_into().ok(),
        seed: history.steps().len() as u64,
        withdrawn_seats: history.withdrawn(),
        ..ChooseActionRequest::default()
    };
    if traits.secrets {
        let view = service.view(&history.point(), Some(seat)).await?;
        require_accepted("View", view.violation.as_ref())?;
        request.point = Some(history.line_to(0));
        (request.view, request.legal_actions) =
            (Some(view.position.unwrap_or_default()), legal.to_vec());
    }
    let action = service.choose(request).await?;
    require(action.is_empty() || legal.contains(&action), "LEGAL_DISAGREES", || {
        format!("the bot chooses {action:?}, which is not listed")
    })
}
