//! Gathers a connection's answers into few writes.
//!
//! tokio runs the task that was woken last first. So when a batch wakes 50 calls, each would wake its
//! connection, which would write that one answer with a system call of its own.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// Lets the tasks that are ready now run first. It waits for no timer and no I/O.
#[derive(Default)]
pub(crate) struct Yield {
    is_done: bool,
}

impl Yield {
    pub fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        if std::mem::replace(&mut self.is_done, true) {
            return Poll::Ready(());
        }
        // A task that wakes itself goes to the back of the queue.
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

/// h2 flushes after each frame of this size, though more may follow.
const LARGE_FRAME_BYTES: usize = 1024;

/// A connection that yields before it writes, unless it is in the middle of large answers.
pub(crate) struct Corked<Io> {
    io: Io,
    cork: Yield,
    unflushed_bytes: usize,
}

impl<Io> Corked<Io> {
    pub fn new(io: Io) -> Self {
        Self { io, cork: Yield::default(), unflushed_bytes: 0 }
    }
}

impl<Io: AsyncRead + Unpin> AsyncRead for Corked<Io> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_read(context, buffer)
    }
}

impl<Io: AsyncWrite + Unpin> AsyncWrite for Corked<Io> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        ready!(self.cork.poll(context));
        let written = ready!(Pin::new(&mut self.io).poll_write(context, bytes))?;
        self.unflushed_bytes += written;
        Poll::Ready(Ok(written))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let flushed = ready!(Pin::new(&mut self.io).poll_flush(context));
        if std::mem::take(&mut self.unflushed_bytes) < LARGE_FRAME_BYTES {
            self.cork = Yield::default();
        }
        Poll::Ready(flushed)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    #[test]
    fn it_yields_before_a_write_unless_the_last_flush_was_large() {
        let (mut connection, context) =
            (Corked::new(Vec::new()), &mut Context::from_waker(Waker::noop()));
        let yields = [10, 2000, 2000, 10, 10].map(|bytes| {
            let mut write = || Pin::new(&mut connection).poll_write(context, &vec![0; bytes]);
            let yields = (0..).take_while(|_| write().is_pending()).count();
            assert!(Pin::new(&mut connection).poll_flush(context).is_ready());
            yields
        });
        assert_eq!((yields, connection.io.len()), ([1, 1, 0, 0, 1], 4030));
    }
}
