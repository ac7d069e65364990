//! Server streams, and how to cut one short.

use std::task::Poll;

use futures_util::stream::{BoxStream, FuturesUnordered};
use futures_util::{Stream, StreamExt, stream};
use tonic::Status;

/// The body of a server stream.
pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

/// Ends a server stream with the error that `end` resolves to, unless it has ended by then.
pub fn until<T: Send + 'static>(
    end: impl Future<Output = Status> + Send + 'static,
    replies: impl Stream<Item = Result<T, Status>> + Send + 'static,
) -> Replies<T> {
    // In this set, `end` is polled only when it has been woken, and not for every reply.
    let mut open = Some((FuturesUnordered::from_iter([end]), Box::pin(replies)));
    let replies = stream::poll_fn(move |context| {
        let Some((end, replies)) = &mut open else { return Poll::Ready(None) };
        let last = match end.poll_next_unpin(context) {
            Poll::Ready(status) => status.map(Err),
            Poll::Pending => match replies.poll_next_unpin(context) {
                Poll::Ready(None) => None,
                reply => return reply,
            },
        };
        open = None;
        Poll::Ready(last)
    });
    replies.boxed()
}
