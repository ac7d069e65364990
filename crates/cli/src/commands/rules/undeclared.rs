//! Notices a variant that draws as if it had secrets, but does not declare them.

use fastrand::Rng;

use super::history::{History, chance, describe};
use super::service::{Checked, Service};

/// The last step is a draw. If other values would change the position but neither its drawing nor
/// the turn, the author may believe that they are hidden.
pub async fn hidden_draw(service: &Service, history: &History) -> Checked<Option<String>> {
    let index = history.steps().len() - 1;
    let (mut twin, mut rng) = (history.up_to(index), Rng::with_seed(index as u64));
    let other = chance(twin.standing().chance.iter().map(|&bound| rng.u32(..bound)).collect());
    if !twin.try_step(service, other).await?
        || twin.standing().position == history.standing().position
        || twin.standing().seats_to_move != history.standing().seats_to_move
        || ![&twin, history].iter().all(|game| game.standing().chance.is_empty())
    {
        return Ok(None);
    }
    let drawing = async |game: &History| {
        let position = service.view(&game.point(), None).await?.position.unwrap_or_default();
        Ok((position.board, position.diagram))
    };
    let (ours, theirs) = (drawing(history).await?, drawing(&twin).await?);
    Ok((ours == theirs && ours != (None, String::new())).then(|| {
        let draw = describe(&history.steps()[index]);
        format!(
            "the board does not show what {draw} did, but everyone can read it in the log; \
             declare `secrets` if it is meant to be hidden"
        )
    }))
}
