//! Server streams, and how to cut one short.

use futures_util::stream::BoxStream;
use futures_util::{Stream, StreamExt, stream};
use tonic::Status;

/// The body of a server stream.
pub type Replies<T> = BoxStream<'static, Result<T, Status>>;

/// Ends a server stream with the error that `end` resolves to, unless it has ended by then.
pub fn until<T: Send + 'static>(
    end: impl Future<Output = Status> + Send + 'static,
    replies: impl Stream<Item = Result<T, Status>> + Send + 'static,
) -> Replies<T> {
    let open = Some(replies.boxed().take_until(Box::pin(end)));
    let replies = stream::unfold(open, |open| async move {
        let mut replies = open?;
        match replies.next().await {
            Some(reply) => Some((reply, Some(replies))),
            None => replies.take_result().map(|status| (Err(status), None)),
        }
    });
    replies.boxed()
}
