use std::num::NonZeroU32;

use super::Creators;

/// The flag and the variable of each limit on one player, which a value of 0 lifts.
pub const PLAYER_LIMITS: [(&str, &str); 6] = [
    ("max-player-rate", "TEBAN_MAX_PLAYER_RATE"),
    ("max-player-streams", "TEBAN_MAX_PLAYER_STREAMS"),
    ("max-player-calls", "TEBAN_MAX_PLAYER_CALLS"),
    ("max-player-jobs", "TEBAN_MAX_PLAYER_JOBS"),
    ("max-open-matches", "TEBAN_MAX_OPEN_MATCHES"),
    ("max-player-mib-per-hour", "TEBAN_MAX_PLAYER_MIB_PER_HOUR"),
];

/// The flags that set the gateway's limits.
#[derive(Clone, Debug, clap::Args)]
pub struct LimitsConfig {
    /// The maximum size of a request, in bytes
    #[arg(long, env = "TEBAN_MAX_MESSAGE_BYTES", default_value = "4194304")]
    pub max_message_bytes: NonZeroU32,

    /// The concurrency limit of moves, and of other quick calls. Bulk calls, simulations and new
    /// guests each get 1/8 of it
    #[arg(long, env = "TEBAN_MAX_CALLS", default_value = "512")]
    pub max_calls: NonZeroU32,

    /// The maximum number of open streams
    #[arg(long, env = "TEBAN_MAX_STREAMS", default_value = "10000")]
    pub max_streams: NonZeroU32,

    /// Refusals a second, for each core, above which an overloaded gateway delays them; 0 delays
    /// none
    #[arg(long, env = "TEBAN_MAX_REFUSAL_RATE", default_value_t = 2000)]
    pub max_refusal_rate: u32,

    /// The maximum number of new guests a second, over all callers; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_GUEST_RATE", default_value_t = 10)]
    pub max_guest_rate: u32,

    /// The maximum number of calls a second from one player; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_RATE", default_value_t = 50)]
    pub max_player_rate: u32,

    /// The maximum number of open streams of one player; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_STREAMS", default_value_t = 32)]
    pub max_player_streams: u32,

    /// One player's concurrency limit of moves, and of other quick calls; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_CALLS", default_value_t = 16)]
    pub max_player_calls: u32,

    /// One player's concurrency limit of simulations; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_JOBS", default_value_t = 2)]
    pub max_player_jobs: u32,

    /// Who may create, fork and import matches
    #[arg(long, env = "TEBAN_MATCH_CREATORS", value_name = "WHO", default_value = "anyone")]
    #[arg(ignore_case = true)]
    pub match_creators: Creators,

    /// The maximum number of unfinished matches created by one player; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_OPEN_MATCHES", default_value_t = 100)]
    pub max_open_matches: u32,

    /// The MiB that one player may add to the log in an hour; 0 lifts the limit
    /// [default: 32, or 0 if the limit on their calls a second is lifted]
    #[arg(long, env = "TEBAN_MAX_PLAYER_MIB_PER_HOUR")]
    pub max_player_mib_per_hour: Option<u32>,
}
