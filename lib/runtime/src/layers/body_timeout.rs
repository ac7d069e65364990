//! Times out a slow request body. Otherwise a caller could hold a permit by sending nothing.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use http_body::Frame;
use tokio::time::{Instant, Sleep, sleep_until};
use tonic::body::Body;
use tonic::{Code, Status};

use super::Request;
use crate::failure;
use crate::upstream::streams_requests;

const BASE_TIMEOUT: Duration = Duration::from_secs(5);
/// Each byte received extends the timeout by this much, so about 30 kB a second is fast enough.
const TIME_PER_BYTE: Duration = Duration::from_micros(32);

/// Marks a request whose body an outer layer is timing already.
#[derive(Clone)]
struct Timed;

/// Ends a request's body with `TIMED_OUT` if it comes too slowly.
pub fn with_body_timeout(mut request: Request) -> Request {
    let path = request.uri().path();
    let is_stream = path.starts_with("/grpc.reflection.") || streams_requests(path);
    if is_stream || request.extensions_mut().insert(Timed).is_some() {
        return request;
    }
    request
        .map(|body| Body::new(TimedBody { body, due: Instant::now() + BASE_TIMEOUT, timer: None }))
}

struct TimedBody {
    body: Body,
    due: Instant,
    /// It is created only if the body has to be waited for.
    timer: Option<Pin<Box<Sleep>>>,
}

impl http_body::Body for TimedBody {
    type Data = <Body as http_body::Body>::Data;
    type Error = Status;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Self::Data>, Status>>> {
        let Self { body, due, timer } = self.get_mut();
        let polled = Pin::new(body).poll_frame(context);
        if let Poll::Ready(Some(Ok(frame))) = &polled {
            *due += TIME_PER_BYTE * frame.data_ref().map_or(0, |data| data.len() as u32);
            *timer = None;
        }
        if polled.is_ready() {
            return polled;
        }
        ready!(timer.get_or_insert_with(|| Box::pin(sleep_until(*due))).as_mut().poll(context));
        let message = "the request's message came too slowly; repeat the call";
        Poll::Ready(Some(Err(failure(Code::Unavailable, "TIMED_OUT", message))))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

#[cfg(test)]
mod tests {
    use http_body::Body as _;

    use super::*;

    /// Sends this many bytes at once, and then nothing.
    struct Stalling(Option<usize>);

    impl http_body::Body for Stalling {
        type Data = <Body as http_body::Body>::Data;
        type Error = Status;

        fn poll_frame(
            mut self: Pin<&mut Self>,
            _: &mut Context<'_>,
        ) -> Poll<Option<Result<Frame<Self::Data>, Status>>> {
            let frame = self.0.take().map(|bytes| Frame::data(vec![0; bytes].into()));
            frame.map_or(Poll::Pending, |frame| Poll::Ready(Some(Ok(frame))))
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_stalled_upload_is_cut_off_after_the_time_that_its_bytes_earned() {
        for (bytes, seconds) in [(0, 5), (1_000_000, 37)] {
            let began = Instant::now();
            let mut body =
                with_body_timeout(Request::new(Body::new(Stalling(Some(bytes))))).into_body();
            let mut next =
                async || std::future::poll_fn(|cx| Pin::new(&mut body).poll_frame(cx)).await;
            next().await.unwrap().unwrap();
            let reason = crate::reason_of(&next().await.unwrap().unwrap_err()).unwrap();
            assert_eq!((&*reason, began.elapsed().as_secs()), ("TIMED_OUT", seconds));
        }
    }
}
