use std::num::NonZeroU32;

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
    /// The size of the largest request, in bytes
    #[arg(long, env = "TEBAN_MAX_MESSAGE_BYTES", default_value = "4194304")]
    pub max_message_bytes: NonZeroU32,

    /// The most moves in flight. Other calls have as many places of their own, slow ones an eighth
    #[arg(long, env = "TEBAN_MAX_CALLS", default_value = "512")]
    pub max_calls: NonZeroU32,

    /// The most open streams
    #[arg(long, env = "TEBAN_MAX_STREAMS", default_value = "10000")]
    pub max_streams: NonZeroU32,

    /// The calls a second, for each core, that a full gateway refuses with no delay; 0 delays none
    #[arg(long, env = "TEBAN_MAX_REFUSAL_RATE", default_value_t = 8000)]
    pub max_refusal_rate: u32,

    /// The most guests made a second, by all callers together; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_GUEST_RATE", default_value_t = 10)]
    pub max_guest_rate: u32,

    /// The most calls a second from one player; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_RATE", default_value_t = 50)]
    pub max_player_rate: u32,

    /// The most open streams of one player; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_STREAMS", default_value_t = 32)]
    pub max_player_streams: u32,

    /// The most moves of one player in flight, and as many other calls; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_CALLS", default_value_t = 16)]
    pub max_player_calls: u32,

    /// The most simulations of one player at once; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_PLAYER_JOBS", default_value_t = 2)]
    pub max_player_jobs: u32,

    /// The most unfinished matches that one player has created; 0 lifts the limit
    #[arg(long, env = "TEBAN_MAX_OPEN_MATCHES", default_value_t = 100)]
    pub max_open_matches: u32,

    /// The MiB that one player may add to the log in an hour; 0 lifts the limit
    /// [default: 32, or 0 if the limit on their calls a second is lifted]
    #[arg(long, env = "TEBAN_MAX_PLAYER_MIB_PER_HOUR")]
    pub max_player_mib_per_hour: Option<u32>,
}
