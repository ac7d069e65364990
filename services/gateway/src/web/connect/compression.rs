//! The compression of a Connect request.

use std::io::Read;

use flate2::bufread::GzDecoder;
use http::HeaderMap;
use prost::bytes::Bytes;
use teban_runtime::failure;
use tonic::{Code, Status};

use super::codec::too_large;
use super::errors::malformed;

pub const ACCEPTED: &str = "gzip";

/// The header that names a request's encoding, and the one that lists those accepted.
pub fn headers(is_stream: bool) -> [&'static str; 2] {
    if is_stream {
        ["connect-content-encoding", "connect-accept-encoding"]
    } else {
        ["content-encoding", "accept-encoding"]
    }
}

pub fn is_gzip(request: &HeaderMap, is_stream: bool) -> Result<bool, Status> {
    let [name, _] = headers(is_stream);
    match request.get(name).map(|value| value.as_bytes().to_ascii_lowercase()).as_deref() {
        None | Some(b"" | b"identity") => Ok(false),
        Some(b"gzip") => Ok(true),
        Some(_) => {
            let message = format!("{name} must be gzip or identity");
            Err(failure(Code::Unimplemented, "REQUEST_FAILED", message))
        }
    }
}

/// Stops as soon as the message is too large. Only one gzip member is accepted, because even empty
/// members cost time.
pub fn gunzip(mut compressed: &[u8], max_bytes: usize) -> Result<Bytes, Status> {
    let malformed = |cause: String| malformed(format!("no gzip stream could be read: {cause}"));
    let mut message = Vec::new();
    if !compressed.is_empty() {
        let mut decoder = GzDecoder::new(&mut compressed).take(max_bytes as u64 + 1);
        decoder.read_to_end(&mut message).map_err(|error| malformed(error.to_string()))?;
    }
    if message.len() > max_bytes {
        return Err(too_large(format!("a request has at most {max_bytes} bytes, uncompressed")));
    }
    if !compressed.is_empty() {
        return Err(malformed("bytes follow its end".into()));
    }
    Ok(message.into())
}
