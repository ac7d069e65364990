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

/// A connection that yields before its first write after each flush.
pub(crate) struct Corked<Io> {
    io: Io,
    cork: Yield,
}

impl<Io> Corked<Io> {
    pub fn new(io: Io) -> Self {
        Self { io, cork: Yield::default() }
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
        Pin::new(&mut self.io).poll_write(context, bytes)
    }

    /// h2 then gathers frames of up to 1 KiB. Otherwise it flushes after each of over 256 bytes.
    fn is_write_vectored(&self) -> bool {
        false
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let flushed = ready!(Pin::new(&mut self.io).poll_flush(context));
        self.cork = Yield::default();
        Poll::Ready(flushed)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.io).poll_shutdown(context)
    }
}
