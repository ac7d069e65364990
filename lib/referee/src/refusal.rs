use crate::seats::MAX_SEAT_CHANGES;
use crate::{
    MAX_EFFECTS_BYTES, MAX_EVENTS, MAX_MATCH_BYTES, MAX_TEXT_BYTES, PlayerId, Seat, Version,
};

/// Why the referee turns a request down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("match_id must be a UUID, as CreateMatch gives it")]
    InvalidMatchId,
    #[error("a player id is 1 to 128 bytes with no control character")]
    InvalidPlayerId,
    #[error("the ids teban:bot, teban:bot-* and teban:erased-* are reserved for teban itself")]
    ReservedPlayerId,
    #[error("request_id is at most 128 bytes with no control character")]
    InvalidRequestId,
    #[error("there is no seat {seat}; this match has seats 0 to {last}")]
    NoSuchSeat { seat: Seat, last: Seat },
    #[error("{player} holds no seat in this match")]
    NotAPlayer { player: PlayerId },
    #[error("{player} does not hold seat {seat}")]
    NotYourSeat { player: PlayerId, seat: Seat },
    #[error("the match is at version {actual}, not {expected}; read it again")]
    VersionMismatch { expected: Version, actual: Version },
    #[error("that turn of seat {seat} has ended; read the match again")]
    TurnEnded { seat: Seat },
    #[error("what seat {seat} knows is secret; only its player and the scope secrets may ask")]
    SeatIsSecret { seat: Seat },
    #[error("this would show the match's secrets, which have not been revealed")]
    NotRevealed,
    #[error("the match is over")]
    GameOver,
    #[error("seat {to_move} is to move, not seat {seat}")]
    NotYourTurn { seat: Seat, to_move: Seat },
    #[error(
        "a match has at most {MAX_MATCH_BYTES} bytes and {MAX_EVENTS} events, \
         {MAX_SEAT_CHANGES} of them changes of seat"
    )]
    MatchTooLong,
    #[error(
        "an action has at most {MAX_TEXT_BYTES} bytes of canonical text, \
         and {MAX_EFFECTS_BYTES} bytes of effects"
    )]
    ActionTooLarge,
    #[error("an action's canonical text cannot hold a NUL character")]
    ActionWithNul,
    #[error("{0}")]
    InvalidTime(String),
    #[error("{0}")]
    InvalidLabel(String),
    #[error(
        "analysis, forks and a bot for one's own seat are not allowed in a match between people, \
         or a rated one, until it is over, unless it was created with allow_assistance"
    )]
    AssistanceNotAllowed,
    #[error("a host created this match, and its terms let no player abort or leave it")]
    AbortNotAllowed,
    #[error("seat {seat} has no invitation to decline")]
    NotInvited { seat: Seat },
    #[error("this match allows no takeback, or is rated and has only bots to ask")]
    TakebacksNotAllowed,
    #[error("a host who holds no seat must name one")]
    SeatRequired,
    #[error("this needs a token with the scope host")]
    HostOnly,
    #[error("joining a private match takes its invitation code")]
    InvitationRequired,
    #[error("the match is still waiting for players")]
    NotStarted,
    #[error("the match is paused")]
    Paused,
    #[error("the match is not paused")]
    NotPaused,
    #[error("the match has no open seat")]
    MatchFull,
    #[error("seat {seat} is not open")]
    SeatTaken { seat: Seat },
    #[error("nobody holds seat {seat}")]
    SeatEmpty { seat: Seat },
    #[error(
        "the player holds seat {seat} already; to take another, name it, or ask the match's host"
    )]
    AlreadySeated { seat: Seat },
    #[error("play is under way; resign instead")]
    UnderWay,
    #[error("a player who left a match that had started cannot join it again")]
    HasLeft,
    #[error("seat {seat} has left the game")]
    Withdrawn { seat: Seat },
    #[error("this match allows no draw by agreement")]
    DrawsNotAllowed,
    #[error("another offer awaits its answer")]
    OfferPending,
    #[error("this offer has been made already since the last move")]
    OfferRepeated,
    #[error("no offer awaits an answer")]
    NoOffer,
    #[error("seat {seat} made this offer, or has agreed to it")]
    AlreadyAgreed { seat: Seat },
    #[error("there is no such move to take back")]
    NothingToTakeBack,
    #[error(
        "a takeback cannot undo a draw, a withdrawal, a move that a fork copied, or one that may have revealed a secret"
    )]
    CannotTakeBack,
    #[error("the match has no clocks")]
    NoClocks,
    #[error("seat {seat} has that bot level already")]
    BotUnchanged { seat: Seat },
    #[error("seat {seat} has waited for its bot for longer than its clock allows a player")]
    BotMustMove { seat: Seat },
    #[error("the game is over at that version; fork an earlier one")]
    NothingToPlay,
    #[error("only a match that was played here and is over has a rematch")]
    NoRematch,
    #[error("a player of this match has been erased")]
    PlayerErased,
    #[error("too many rematches of this match have been called off; create a new match")]
    TooManyRematches,
}

impl Refusal {
    /// The stable name that clients see.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::InvalidMatchId => "INVALID_MATCH_ID",
            Self::InvalidPlayerId | Self::ReservedPlayerId => "INVALID_PLAYER_ID",
            Self::InvalidRequestId => "INVALID_REQUEST_ID",
            Self::NoSuchSeat { .. } => "INVALID_SEAT",
            Self::NotAPlayer { .. } => "NOT_A_PLAYER",
            Self::NotYourSeat { .. } => "NOT_YOUR_SEAT",
            Self::VersionMismatch { .. } => "VERSION_MISMATCH",
            Self::TurnEnded { .. } => "TURN_ENDED",
            Self::SeatIsSecret { .. } | Self::NotRevealed => "SECRET",
            Self::GameOver => "GAME_OVER",
            Self::NotYourTurn { .. } => "NOT_YOUR_TURN",
            Self::MatchTooLong => "MATCH_TOO_LONG",
            Self::ActionTooLarge => "ACTION_TOO_LARGE",
            Self::ActionWithNul => "MALFORMED_ACTION",
            Self::InvalidTime(_) => "INVALID_TIME",
            Self::InvalidLabel(_) => "INVALID_LABEL",
            Self::AssistanceNotAllowed => "ASSISTANCE_NOT_ALLOWED",
            Self::AbortNotAllowed => "ABORT_NOT_ALLOWED",
            Self::NotInvited { .. } => "NOT_INVITED",
            Self::TakebacksNotAllowed => "TAKEBACKS_NOT_ALLOWED",
            Self::SeatRequired => "SEAT_REQUIRED",
            Self::HostOnly => "SCOPE_REQUIRED",
            Self::InvitationRequired => "INVITATION_REQUIRED",
            Self::NotStarted => "MATCH_NOT_STARTED",
            Self::Paused => "MATCH_PAUSED",
            Self::NotPaused => "MATCH_NOT_PAUSED",
            Self::MatchFull => "MATCH_FULL",
            Self::SeatTaken { .. } => "SEAT_TAKEN",
            Self::SeatEmpty { .. } => "SEAT_EMPTY",
            Self::AlreadySeated { .. } => "ALREADY_SEATED",
            Self::UnderWay => "MATCH_UNDER_WAY",
            Self::HasLeft => "ALREADY_LEFT",
            Self::Withdrawn { .. } => "ALREADY_WITHDRAWN",
            Self::DrawsNotAllowed => "DRAWS_NOT_ALLOWED",
            Self::OfferPending => "OFFER_PENDING",
            Self::OfferRepeated => "OFFER_REPEATED",
            Self::NoOffer => "NO_OFFER",
            Self::AlreadyAgreed { .. } => "ALREADY_AGREED",
            Self::NothingToTakeBack => "NOTHING_TO_TAKE_BACK",
            Self::CannotTakeBack => "CANNOT_TAKE_BACK",
            Self::NoClocks => "NO_CLOCKS",
            Self::BotUnchanged { .. } => "BOT_UNCHANGED",
            Self::BotMustMove { .. } => "BOT_MUST_MOVE",
            Self::NothingToPlay => "GAME_OVER",
            Self::NoRematch | Self::PlayerErased | Self::TooManyRematches => "NO_REMATCH",
        }
    }
}

/// Something that the referee relies on is broken. It is never the caller's doing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// An event does not fit its match, or is from a newer release.
    #[error("event {version} of match {match_id} cannot be read: {problem}")]
    Unreadable {
        /// The event's match, as stored.
        match_id: String,
        /// The event's version, as stored.
        version: i32,
        /// What is wrong.
        problem: String,
    },
    /// A rules service gave an answer that cannot be right.
    #[error("the rules service broke its contract: {0}")]
    Rules(&'static str),
}
