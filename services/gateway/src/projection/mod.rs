//! The one way out of the gateway: from what is stored to what a viewer may see of it.
//!
//! Every route must return a [`Visible`], and only this module can make one. So a call that returns
//! events, a setup or a line without [`project`] or [`project_line`] does not compile.

mod events;
mod matches;
mod player_data;
mod refusals;

use teban_proto::gateway::v1::*;
use teban_proto::log::v1::MatchStatus;
use teban_referee::{Caller, Refusal};

pub use self::events::{Clearance, Events, PlayerPage, WatchPage};
pub use self::matches::{Listing, Preview, Snapshot};
pub use self::player_data::{FoundMatch, PlayerDataPage, Profile};
pub use self::refusals::{Audience, conceal};

/// A value that its viewer may see.
#[derive(Debug)]
pub struct Visible<T>(T);

impl<T> Visible<T> {
    pub fn into_inner(self) -> T {
        self.0
    }

    /// Reshapes the value. A function pointer captures nothing, so it cannot add anything unseen.
    pub fn map<U>(self, reshape: fn(T) -> U) -> Visible<U> {
        Visible(reshape(self.0))
    }
}

impl<T> Visible<Option<T>> {
    pub const NOTHING: Self = Self(None);
}

/// What `viewer` may see of something that comes from the log.
pub fn project<T: Stored>(viewer: &Caller, stored: T) -> Visible<T::Shown> {
    Visible(stored.shown_to(viewer))
}

/// Something that holds a match's whole line, and so cannot be shown in part. `status` is the one
/// that the match has now.
pub fn project_line<T: WholeLine>(
    viewer: &Caller,
    state: &teban_referee::Match,
    status: MatchStatus,
    line: T,
) -> Result<Visible<T>, Refusal> {
    let may_see = viewer.sees_secrets || state.is_revealed(status) || line.is_only_a_setup();
    if may_see { Ok(Visible(line)) } else { Err(Refusal::NotRevealed) }
}

/// Private, so that no other module can add a way out.
mod sealed {
    pub trait Stored {
        type Shown;

        fn shown_to(self, viewer: &teban_referee::Caller) -> Self::Shown;
    }

    pub trait WholeLine {
        fn is_only_a_setup(&self) -> bool {
            false
        }
    }
}
use sealed::{Stored, WholeLine};

/// Declares responses that hold no event, setup or line, and so are the same for every viewer.
macro_rules! same_for_every_viewer {
    ($($response:ident),* $(,)?) => {
        $(impl From<$response> for Visible<$response> {
            fn from(response: $response) -> Self {
                Self(response)
            }
        })*

        #[cfg(test)]
        const SAME_FOR_EVERY_VIEWER: &[&str] = &[$(stringify!($response)),*];
    };
}

same_for_every_viewer! {
    ListGamesResponse, ImportMatchResponse, VerifyMatchesResponse,
    CreateGuestResponse, RenewGuestResponse, SetDisplayNameResponse, GetPlayersResponse,
    GetLeaderboardResponse, GetRatingsResponse,
    BanPlayerResponse, UnbanPlayerResponse, ListBansResponse,
    ErasePlayerResponse, ExpireMatchesResponse,
    DescribeKitResponse, RunSkillsResponse, OptimizeSkillsResponse,
    // Another service computes these from a line that has been projected.
    ExportMatchResponse, RunPlayoutsResponse, AnalyzeResponse, ReviewResponse, SolveMateResponse,
}

#[cfg(test)]
mod tests;
