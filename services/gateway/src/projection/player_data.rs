//! A player's own data. A host fetches it for them, so it holds only what both may see.

use teban_proto::gateway::v1::{ExportPlayerResponse, Player, PlayerMatch};
use teban_proto::log::v1::{Event, KeptResult, PlayerRating, RatingChange};
use teban_referee::{Caller, Match, PlayerId};

use super::{Clearance, Events, Stored};

#[derive(Default)]
pub struct Profile {
    pub name: String,
    pub is_banned: bool,
    pub ratings: Vec<PlayerRating>,
}

/// A match that names the player.
pub struct FoundMatch {
    pub state: Match,
    pub events: Vec<Event>,
    pub file: String,
    pub rating_changes: Vec<RatingChange>,
}

pub struct PlayerDataPage {
    pub player: PlayerId,
    /// Only the first page has it.
    pub profile: Option<Profile>,
    pub matches: Vec<FoundMatch>,
    pub kept_results: Vec<KeptResult>,
    /// The position to go on from, unless this is the last page.
    pub next: Option<i64>,
}

impl Stored for PlayerDataPage {
    type Shown = ExportPlayerResponse;

    fn shown_to(self, host: &Caller) -> Self::Shown {
        let Self { player, profile, matches, kept_results, next } = self;
        let (is_first, player) = (profile.is_some(), Caller::player(player));
        let Profile { name, is_banned, ratings } = profile.unwrap_or_default();
        ExportPlayerResponse {
            player: is_first
                .then(|| Player { player_id: player.player.to_string(), display_name: name }),
            banned: is_banned,
            ratings,
            matches: matches.into_iter().map(|found| found.shown_to(&player, host)).collect(),
            kept_results,
            next_page_token: next.map(|position| position.to_string()).unwrap_or_default(),
        }
    }
}

impl FoundMatch {
    fn shown_to(self, player: &Caller, host: &Caller) -> PlayerMatch {
        let (Self { state, mut events, file, rating_changes }, id) = (self, player.player.as_str());
        let is_visible = state.is_visible_to(player);
        events.retain(|event| is_visible || event.actor == id);
        let may_know = host.sees_secrets || state.is_revealed(state.status());
        let clearance = match may_know {
            true if is_visible => Clearance::with_reveal(&state, player),
            _ => Clearance::default(),
        };
        PlayerMatch {
            match_id: state.id().to_string(),
            secrets_withheld: !may_know
                && (state.seat_of(&player.player).is_some() || !file.is_empty()),
            events: Events(events, &clearance).shown_to(player),
            imported_file: if may_know && state.creator() == id { file } else { String::new() },
            rating_change: rating_changes.into_iter().find(|change| change.player_id == id),
        }
    }
}
