//! The commands that change a match without being a move.

use std::time::Duration;

use teban_proto::gateway::v1 as api;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::span;

#[derive(clap::Subcommand)]
pub enum Order {
    /// Take a seat in an open match
    Join {
        /// The invitation code of a private match
        #[arg(long)]
        code: Option<String>,
        /// The seat, from 0 [default: those kept for the player, or the first that is open]
        #[arg(long)]
        seat: Option<i32>,
        /// The player to seat, which only a host may name [default: the caller]
        #[arg(long)]
        player: Option<String>,
        #[command(flatten)]
        target: Target,
    },
    /// Give a seat up before the first move
    Leave(Seated),
    /// Have a bot play an open seat or one's own; level 0 takes the seat back
    Bot {
        /// The bot's level, from 1, the weakest
        #[arg(index = 2)]
        level: i32,
        #[command(flatten)]
        seated: Seated,
    },
    /// Call a match off before the first move
    Abort(Target),
    /// Resign
    Resign(Seated),
    /// Offer a draw, or agree to the one on offer
    Draw(Seated),
    /// Ask to take moves back
    Takeback {
        /// Take back the moves after this version [default: the seat's last move, and all since]
        #[arg(long, value_name = "VERSION")]
        to_version: Option<i32>,
        #[command(flatten)]
        seated: Seated,
    },
    /// Agree to the draw or takeback on offer
    Accept(Seated),
    /// Decline the offer, or call one's own off
    Decline(Seated),
    /// Stop play and the clocks, as a host
    Pause(Target),
    /// End a pause, as a host
    Resume(Target),
    /// Add to a seat's main time, as a host
    AddTime {
        /// How much, such as 30s or 5m
        #[arg(value_name = "TIME", value_parser = span::parse, index = 2)]
        amount: Duration,
        /// Whose time, from 0
        #[arg(long)]
        seat: i32,
        #[command(flatten)]
        target: Target,
    },
    /// End a match with a given result, as a host
    Adjudicate {
        /// A seat that wins, from 0; may be repeated
        #[arg(long = "winner", value_name = "SEAT", required_unless_present = "draw")]
        winners: Vec<i32>,
        /// No seat wins
        #[arg(long, conflicts_with = "winners")]
        draw: bool,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(clap::Args)]
pub struct Target {
    /// The match's id
    #[arg(value_name = "MATCH", index = 1)]
    match_id: String,

    /// Refuse the command unless the match is at this version
    #[arg(long, value_name = "VERSION")]
    expected_version: Option<i32>,

    /// Makes the command safe to repeat: the same id gets the first answer
    #[arg(long, value_name = "ID")]
    request_id: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(clap::Args)]
pub struct Seated {
    /// The seat to act for, from 0 [default: the caller's]
    #[arg(long)]
    seat: Option<i32>,

    #[command(flatten)]
    target: Target,
}

pub async fn run(order: Order, output: &Output) -> Result {
    // The requests and their answers share fields, but no type.
    macro_rules! send {
        ($target:ident, $call:ident, $request:ident { $($fields:tt)* }) => {{
            let Target { match_id, expected_version, request_id, connection } = $target;
            let (client, request_id) = (connection.connect().await?, request_id.unwrap_or_default());
            let request = api::$request { match_id, request_id, expected_version, $($fields)* };
            let stored = client.$call(request).await?;
            super::show::print_stored(&client, stored.version, stored.events, output).await
        }};
    }
    match order {
        Order::Join { code, seat, player, target } => {
            let (invitation_code, player_id) =
                (code.unwrap_or_default(), player.unwrap_or_default());
            send!(target, join_match, JoinMatchRequest { seat, invitation_code, player_id })
        }
        Order::Leave(Seated { seat, target }) => {
            send!(target, leave_match, LeaveMatchRequest { seat })
        }
        Order::Bot { level, seated: Seated { seat, target } } => {
            send!(target, seat_bot, SeatBotRequest { seat, bot_level: level })
        }
        Order::Abort(target) => send!(target, abort_match, AbortMatchRequest {}),
        Order::Resign(Seated { seat, target }) => send!(target, resign, ResignRequest { seat }),
        Order::Draw(Seated { seat, target }) => {
            send!(target, offer_draw, OfferDrawRequest { seat })
        }
        Order::Takeback { to_version, seated: Seated { seat, target } } => {
            send!(target, request_takeback, RequestTakebackRequest { seat, to_version })
        }
        Order::Accept(Seated { seat, target }) => {
            send!(target, answer_offer, AnswerOfferRequest { seat, accept: true })
        }
        Order::Decline(Seated { seat, target }) => {
            send!(target, answer_offer, AnswerOfferRequest { seat, accept: false })
        }
        Order::Pause(target) => send!(target, pause_match, PauseMatchRequest {}),
        Order::Resume(target) => send!(target, resume_match, ResumeMatchRequest {}),
        Order::AddTime { amount, seat, target } => {
            send!(target, add_time, AddTimeRequest { seat, amount: span::field(Some(amount)) })
        }
        Order::Adjudicate { winners, target, .. } => {
            send!(target, adjudicate_match, AdjudicateMatchRequest { winners })
        }
    }
}
