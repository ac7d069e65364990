//! Slows the reading of one connection, which slows even a caller who never waits for an answer.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};
use tonic::transport::server::Connected;

/// For this long after a pause, a connection rests between reads. Otherwise it would take in all that
/// has piled up at once, most of which would be refused, and then have to pause for long again.
const RECOVERY: Duration = Duration::from_millis(100);
const REST: Duration = Duration::from_millis(1);

/// Each request has its connection's among its extensions.
#[derive(Clone, Default)]
pub struct Backpressure(Arc<Mutex<Option<Instant>>>);

impl Backpressure {
    /// Reads nothing more from the connection for this long. Answers are still sent.
    pub fn pause(&self, time: Duration) {
        let mut end = self.pause_end();
        *end = Some(Instant::now() + time).max(*end);
    }

    fn pause_end(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A connection that obeys its [`Backpressure`].
pub(crate) struct Pausable<Io> {
    io: Io,
    backpressure: Backpressure,
    /// It ends the rest after the last read.
    timer: Pin<Box<Sleep>>,
}

impl<Io> Pausable<Io> {
    pub fn new(io: Io) -> Self {
        Self {
            io,
            backpressure: Backpressure::default(),
            timer: Box::pin(sleep_until(Instant::now())),
        }
    }
}

impl<Io> Connected for Pausable<Io> {
    type ConnectInfo = Backpressure;

    fn connect_info(&self) -> Backpressure {
        self.backpressure.clone()
    }
}

impl<Io: AsyncRead + Unpin> AsyncRead for Pausable<Io> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let Self { io, backpressure, timer } = &mut *self;
        let pause_end = *backpressure.pause_end();
        let Some(end) = pause_end.filter(|end| end.elapsed() < RECOVERY) else {
            return Pin::new(io).poll_read(context, buffer);
        };
        if timer.deadline() < end {
            timer.as_mut().reset(end);
        }
        ready!(timer.as_mut().poll(context));
        let read = ready!(Pin::new(io).poll_read(context, buffer));
        timer.as_mut().reset(Instant::now() + REST);
        Poll::Ready(read)
    }
}

// Writes are not vectored, or h2 would flush after each frame of 256 bytes, and so after each event.
impl<Io: AsyncWrite + Unpin> AsyncWrite for Pausable<Io> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.io).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};
    use tokio::time::sleep;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_pause_delays_reading_but_not_writing_and_wears_off() {
        let (mut peer, near) = duplex(16);
        let mut connection = Pausable::new(near);
        peer.write_all(&[1, 2, 3, 4]).await.unwrap();
        let began = Instant::now();
        connection.connect_info().pause(Duration::from_millis(50));
        connection.write_u8(9).await.unwrap();
        assert_eq!((peer.read_u8().await.unwrap(), began.elapsed()), (9, Duration::ZERO));

        let mut read = async || (connection.read_u8().await.unwrap(), began.elapsed().as_millis());
        assert_eq!([read().await, read().await], [(1, 50), (2, 51)]);
        sleep(RECOVERY).await;
        assert_eq!([read().await, read().await], [(3, 151), (4, 151)]);
    }
}
