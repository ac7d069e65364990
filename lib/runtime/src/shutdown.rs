use futures_util::{FutureExt, Stream};
use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};

use crate::{Replies, failure, until};

/// Tells a service's tasks and streams that it is stopping.
#[derive(Clone, Debug, Default)]
pub struct Shutdown(CancellationToken);

impl Shutdown {
    /// Begins the stop.
    pub fn begin(&self) {
        self.0.cancel();
    }

    /// Resolves once the stop has begun.
    pub async fn begun(&self) {
        self.0.cancelled().await;
    }

    /// Ends a server stream with UNAVAILABLE when the stop begins, so that its client resumes
    /// elsewhere. A graceful stop would otherwise wait for it for ever.
    pub fn interrupt<T: Send + 'static>(
        &self,
        replies: impl Stream<Item = Result<T, Status>> + Send + 'static,
    ) -> Replies<T> {
        until(self.interruption(), replies)
    }

    /// Waits for the stop, and returns the error that ends a stream.
    pub fn interruption(&self) -> impl Future<Output = Status> + use<> {
        self.0.clone().cancelled_owned().map(|()| {
            let message = "this replica is stopping; resume the stream";
            failure(Code::Unavailable, "SHUTTING_DOWN", message)
        })
    }
}

/// Listens for SIGINT and SIGTERM from now on, and resolves at the first.
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}
