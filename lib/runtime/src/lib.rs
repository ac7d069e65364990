//! What every teban service needs: layers, batching and shutdown.
//!
//! It serves teban's own programs, and is not part of the stable Rust surface.

mod backpressure;
mod balance;
mod batcher;
mod cork;
mod failure;
mod flags;
mod health;
mod layers;
mod priority;
mod program;
mod replies;
mod running;
mod secret;
mod server;
mod shutdown;
mod telemetry;
mod tenant;
mod tls;
mod tunnel;
mod upstream;

pub use backpressure::Backpressure;
pub use batcher::{BatchLimits, Batcher};
pub use failure::{failure, failure_with, reason_of, try_later, without_details};
pub use flags::{read_flags, without_empty_variables};
pub use layers::{
    Authenticator, Deadline, Limiter, Permit, Rejection, bearer_token, with_body_timeout,
};
pub use priority::lower_thread_priority;
pub use program::run;
pub use replies::{Replies, until};
pub use running::Running;
pub use secret::Secret;
pub use server::{BoxedService, Server, ServerConfig, StartError};
pub use shutdown::{Shutdown, stop_signal};
pub use telemetry::{init_logging, init_terminal_logging, metrics};
pub use tenant::{Tenant, TenantGuard, TenantLocks};
pub use tls::{connector as tls_connector, crypto_provider, pem_items, private_key};
pub use tunnel::Tunnels;
pub use upstream::{Upstream, UpstreamUrl, relay, timeout_header};

/// What a unary handler returns.
pub type Reply<T> = Result<tonic::Response<T>, tonic::Status>;

/// The size limit of a message between services. It fits a whole record file with its rulings.
pub const INTERNAL_MESSAGE_BYTES: usize = 128 << 20;
