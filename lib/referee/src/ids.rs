use std::fmt;

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::Visibility;
use uuid::Uuid;

use crate::Refusal;
use crate::hash::hash;

const MAX_ID_BYTES: usize = 128;
pub(crate) const BOT: &str = "teban:bot";
const BOT_LEVEL_PREFIX: &str = "teban:bot-";
const GUEST_PREFIX: &str = "guest-";
const PSEUDONYM_PREFIX: &str = "teban:erased-";

/// A match's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchId(Uuid);

impl MatchId {
    /// The id of the match that a request creates, so that a repeat finds the same one. `key` is
    /// its creator's secret key. Release 1 used the creator's id instead.
    pub fn created_by(key: &[u8], request: &RequestId) -> Self {
        Self::derive(&[b"create", key, request.0.as_bytes()])
    }

    /// The id of an imported game. `key` is as above, and `copy` tells identical games of one file
    /// apart.
    pub fn imported_by(
        key: &[u8],
        visibility: Visibility,
        game: &str,
        source: &str,
        copy: u32,
    ) -> Self {
        let (game, source) = (game.as_bytes(), source.as_bytes());
        Self::derive(&[b"import", key, &[visibility as u8], game, source, &copy.to_be_bytes()])
    }

    /// The id of a rematch of this match, after so many earlier ones were called off.
    pub fn rematch(self, called_off: u32) -> Self {
        match called_off {
            0 => Self::derive(&[b"rematch", self.0.as_bytes()]),
            _ => Self::derive(&[b"rematch", self.0.as_bytes(), &called_off.to_be_bytes()]),
        }
    }

    /// Reads an id as a caller sends it.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        Uuid::try_parse(text.trim()).map(Self).map_err(|_| Refusal::InvalidMatchId)
    }

    fn derive(parts: &[&[u8]]) -> Self {
        Self(uuid::Builder::from_custom_bytes(hash(parts)).into_uuid())
    }
}

/// A player's id: the `sub` of their token.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(String);

impl PlayerId {
    /// Checks an id that someone may play under.
    pub fn new(text: String) -> Result<Self, Refusal> {
        if text == BOT || text.starts_with(BOT_LEVEL_PREFIX) || is_pseudonym(&text) {
            return Err(Refusal::ReservedPlayerId);
        }
        Self::stored(text)
    }

    /// Checks an id that the log may hold, which may also be a bot's or a pseudonym.
    pub fn stored(text: String) -> Result<Self, Refusal> {
        if is_id(&text) { Ok(Self(text)) } else { Err(Refusal::InvalidPlayerId) }
    }

    /// What takes the id's place when it is erased. A guest stays a guest, or their matches would
    /// come to be rated.
    pub fn pseudonym(&self, random: Uuid) -> Self {
        let guest = if is_guest(&self.0) { GUEST_PREFIX } else { "" };
        Self(format!("{PSEUDONYM_PREFIX}{guest}{}", random.simple()))
    }

    /// Reads a pseudonym that [`PlayerId::pseudonym`] could have given for this id.
    pub fn parse_pseudonym(&self, text: &str) -> Option<Self> {
        let random = Uuid::try_parse(text.rsplit('-').next()?).ok()?;
        Some(self.pseudonym(random)).filter(|pseudonym| pseudonym.0 == text)
    }

    /// A guest's id, which is told by its form.
    pub fn guest(random: Uuid) -> Self {
        Self(format!("{GUEST_PREFIX}{}", random.simple()))
    }

    /// The actor of a bot's events, which no token or seat can have.
    pub fn bot() -> Self {
        Self(BOT.to_owned())
    }

    /// Whether it is that actor.
    pub fn is_bot(&self) -> bool {
        self.0 == BOT
    }

    /// The id's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Names a write, so that it can be repeated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestId(String);

impl RequestId {
    /// Checks an id; `None` if the caller sent none.
    pub fn new(text: String) -> Result<Option<Self>, Refusal> {
        match text {
            _ if text.is_empty() => Ok(None),
            _ if is_id(&text) => Ok(Some(Self(text))),
            _ => Err(Refusal::InvalidRequestId),
        }
    }

    /// The id as one of a match that several players write to, whose ids may be alike.
    pub fn of_player(&self, player: &PlayerId) -> Self {
        MatchId::created_by(player.0.as_bytes(), self).0.into()
    }

    /// The id's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Uuid> for RequestId {
    fn from(uuid: Uuid) -> Self {
        Self(uuid.to_string())
    }
}

/// Whether an id stands for one that has been erased.
pub fn is_pseudonym(player_id: &str) -> bool {
    player_id.starts_with(PSEUDONYM_PREFIX)
}

/// Whether an id is a guest's, or stands for one.
pub fn is_guest(player_id: &str) -> bool {
    let player_id = player_id.strip_prefix(PSEUDONYM_PREFIX).unwrap_or(player_id);
    player_id.strip_prefix(GUEST_PREFIX).is_some_and(|random| Uuid::try_parse(random).is_ok())
}

fn is_id(text: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&text.len()) && !text.chars().any(char::is_control)
}

/// An event's number in its match, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(pub i32);

/// A seat's number, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub i32);

impl Seat {
    /// A negative seat is past the end of any list.
    pub(crate) fn index(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }
}

macro_rules! display_as_inner {
    ($($name:ident),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

display_as_inner!(MatchId, PlayerId, Version, Seat);
