//! The commands other than moves that change a match.

use std::time::Duration;

use teban_proto::gateway::v1 as api;

use crate::connection::ConnectionArgs;
use crate::duration;
use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Control {
    /// Take a seat in an open match
    Join {
        /// The invitation code of a private match
        #[arg(long)]
        code: Option<String>,
        /// The seat to take, from 0 [default: those reserved for the player, or the first open
        /// seat]
        #[arg(long)]
        seat: Option<i32>,
        /// The player to seat, which only a host may name [default: the caller]
        #[arg(long)]
        player: Option<String>,
        #[command(flatten)]
        target: MatchArgs,
    },
    /// Turn down a seat that you were invited to or named for, which aborts the match
    DeclineInvitation(SeatArgs),
    /// Give up a seat before the first move
    Leave(SeatArgs),
    /// Have a bot play an open seat or your own; level 0 takes the seat back
    Bot {
        /// The bot's level; 1 is the weakest
        #[arg(index = 2)]
        level: i32,
        #[command(flatten)]
        seat_args: SeatArgs,
    },
    /// Cancel a match before the first move
    Abort(MatchArgs),
    /// Resign from a match
    Resign(SeatArgs),
    /// Offer a draw, or accept the one on offer
    Draw(SeatArgs),
    /// Ask to take moves back
    Takeback {
        /// Take back the moves after this version [default: the seat's last move, and all since]
        #[arg(long, value_name = "VERSION")]
        to_version: Option<i32>,
        #[command(flatten)]
        seat_args: SeatArgs,
    },
    /// Accept the draw or takeback on offer
    Accept(SeatArgs),
    /// Decline the offer, or withdraw your own
    Decline(SeatArgs),
    /// Pause a match and its clocks, as a host
    Pause(MatchArgs),
    /// Resume a paused match, as a host
    Resume(MatchArgs),
    /// Add to a seat's main time, as a host
    AddTime {
        /// The time to add, such as 30s or 5m
        #[arg(value_name = "TIME", value_parser = duration::parse, index = 2)]
        amount: Duration,
        /// The seat that gets the time, from 0
        #[arg(long)]
        seat: i32,
        #[command(flatten)]
        target: MatchArgs,
    },
    /// End a match with a given result, as a host
    Adjudicate {
        /// A seat that wins, from 0; may be repeated
        #[arg(long = "winner", value_name = "SEAT", required_unless_present = "draw")]
        winners: Vec<i32>,
        /// End the match as a draw
        #[arg(long, conflicts_with = "winners")]
        draw: bool,
        #[command(flatten)]
        target: MatchArgs,
    },
}

#[derive(clap::Args)]
pub struct MatchArgs {
    /// The match's id
    #[arg(value_name = "MATCH", index = 1)]
    match_id: String,

    /// Refuse the command unless the match is at this version
    #[arg(long, value_name = "VERSION")]
    expected_version: Option<i32>,

    /// An id that makes the command safe to repeat: a repeat gets the first answer
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(clap::Args)]
pub struct SeatArgs {
    /// The seat to act for, from 0 [default: the caller's]
    #[arg(long)]
    seat: Option<i32>,

    #[command(flatten)]
    target: MatchArgs,
}

pub async fn run(command: Control, output: &Output) -> Result {
    // The requests and responses have common fields but no common type, so this is a macro.
    macro_rules! send {
        ($target:ident, $call:ident, $request:ident { $($fields:tt)* }) => {{
            let MatchArgs { match_id, expected_version, request_id, connection } = $target;
            let (client, request_id) = (connection.connect().await?, request_id.unwrap_or_default());
            let request = api::$request { match_id, request_id, expected_version, $($fields)* };
            let stored = client.$call(request).await?;
            super::show::print_stored(&client, stored.version, stored.events, output).await
        }};
    }
    match command {
        Control::Join { code, seat, player, target } => {
            let (invitation_code, player_id) =
                (code.unwrap_or_default(), player.unwrap_or_default());
            // With a user's own request id, a later command must send the same request.
            let random = || uuid::Uuid::new_v4().simple().to_string();
            let entropy = if target.request_id.is_none() { random() } else { String::new() };
            send!(
                target,
                join_match,
                JoinMatchRequest { seat, invitation_code, player_id, entropy }
            )
        }
        Control::DeclineInvitation(SeatArgs { seat, target }) => {
            send!(target, decline_invitation, DeclineInvitationRequest { seat })
        }
        Control::Leave(SeatArgs { seat, target }) => {
            send!(target, leave_match, LeaveMatchRequest { seat })
        }
        Control::Bot { level, seat_args: SeatArgs { seat, target } } => {
            send!(target, seat_bot, SeatBotRequest { seat, bot_level: level })
        }
        Control::Abort(target) => send!(target, abort_match, AbortMatchRequest {}),
        Control::Resign(SeatArgs { seat, target }) => send!(target, resign, ResignRequest { seat }),
        Control::Draw(SeatArgs { seat, target }) => {
            send!(target, offer_draw, OfferDrawRequest { seat })
        }
        Control::Takeback { to_version, seat_args: SeatArgs { seat, target } } => {
            send!(target, request_takeback, RequestTakebackRequest { seat, to_version })
        }
        Control::Accept(SeatArgs { seat, target }) => {
            send!(target, answer_offer, AnswerOfferRequest { seat, accept: true })
        }
        Control::Decline(SeatArgs { seat, target }) => {
            send!(target, answer_offer, AnswerOfferRequest { seat, accept: false })
        }
        Control::Pause(target) => send!(target, pause_match, PauseMatchRequest {}),
        Control::Resume(target) => send!(target, resume_match, ResumeMatchRequest {}),
        Control::AddTime { amount, seat, target } => {
            send!(target, add_time, AddTimeRequest { seat, amount: duration::proto(Some(amount)) })
        }
        Control::Adjudicate { winners, target, .. } => {
            send!(target, adjudicate_match, AdjudicateMatchRequest { winners })
        }
    }
}
