//! Takes the messages out of a stream's request and a gRPC response.

use http_body_util::BodyExt;
use prost::bytes::{Buf, Bytes, BytesMut};
use tonic::body::Body;
use tonic::{Code, Status};

use super::Response;
use super::errors::malformed;
use crate::framing::{MESSAGE, PREFIX_BYTES, frame_bytes, only_frame};

const COMPRESSED: u8 = 1;
pub const END_OF_STREAM: u8 = 2;

/// The one message of a streaming call's request, and whether it is compressed.
pub fn unframed(body: Bytes, may_be_compressed: bool) -> Result<(Bytes, bool), Status> {
    let is_compressed = may_be_compressed && body.first() == Some(&COMPRESSED);
    let flags = if is_compressed { COMPRESSED } else { MESSAGE };
    let form = "a stream's request is a zero byte, its length in 4 bytes, and the message";
    let message = only_frame(&body, flags).ok_or_else(|| malformed(form))?;
    Ok((body.slice_ref(message), is_compressed))
}

/// The messages of a gRPC response.
pub struct Messages {
    body: Body,
    buffer: BytesMut,
    status: Option<Status>,
}

impl Messages {
    pub fn of(response: Response) -> Self {
        let status = Status::from_header_map(response.headers());
        Self { body: response.into_body(), buffer: BytesMut::new(), status }
    }

    /// Returns `None` after the last message, if the call succeeded.
    pub async fn next(&mut self) -> Result<Option<Bytes>, Status> {
        loop {
            if let Some(end) = frame_bytes(&self.buffer).filter(|&end| end <= self.buffer.len()) {
                let mut frame = self.buffer.split_to(end);
                frame.advance(PREFIX_BYTES);
                return Ok(Some(frame.freeze()));
            }
            if let Some(status) = self.status.take() {
                return if status.code() == Code::Ok { Ok(None) } else { Err(status) };
            }
            let frame = self.body.frame().await.ok_or_else(cut_short)??;
            self.buffer.extend_from_slice(frame.data_ref().map_or(&[], |data| &data[..]));
            self.status = frame.trailers_ref().and_then(Status::from_header_map);
        }
    }

    /// The answer of a unary call.
    pub async fn only(&mut self) -> Result<Bytes, Status> {
        let message = self.next().await?.ok_or_else(cut_short)?;
        self.next().await.map(|_| message)
    }
}

fn cut_short() -> Status {
    teban_runtime::failure(Code::Unavailable, "REQUEST_FAILED", "the answer was cut short")
}
