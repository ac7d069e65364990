//! The Connect protocol, as a layer that turns each call into gRPC and its answer back.
//!
//! A request's message is read only when the handler asks for it, so the limits and the token
//! come first, as they do for gRPC.

mod codec;
mod compression;
mod errors;
mod frames;
mod unknown;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use http::header::{ALLOW, CONTENT_LENGTH, CONTENT_TYPE, TE};
use http::{HeaderMap, HeaderValue, StatusCode};
use http_body::Frame;
use http_body_util::{BodyExt, Full, Limited, StreamBody};
use prost::bytes::Bytes;
use prost_reflect::{DescriptorPool, MethodDescriptor};
use teban_runtime::{BoxedService, StartError, failure, timeout_header, with_body_timeout};
use tonic::body::Body;
use tonic::{Code, Status};
use tower::{Layer, Service, ServiceExt};

use self::codec::Codec;
use self::errors::malformed;
use self::frames::{END_OF_STREAM, Messages, unframed};
use super::{Request, Response, content_type};
use crate::framing::{MESSAGE, framed};

#[derive(Clone)]
pub struct ConnectLayer(Arc<Contracts>);

struct Contracts {
    pool: DescriptorPool,
    /// Each method by its path, with the maximum size of its request body.
    methods: HashMap<String, (MethodDescriptor, usize)>,
}

#[derive(Clone)]
pub struct Connect {
    contracts: Arc<Contracts>,
    grpc: BoxedService,
}

impl ConnectLayer {
    pub fn new(bytes: usize, small_bytes: usize) -> Result<Self, StartError> {
        let mut pool = DescriptorPool::global();
        pool.decode_file_descriptor_set(teban_proto::gateway::v1::DESCRIPTORS)?;
        pool.decode_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)?;
        pool.decode_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)?;
        let mut methods = HashMap::new();
        for service in pool.services() {
            let is_small = matches!(service.name(), "PlayerService" | "Health");
            // JSON encodes bytes as base64, which takes more room.
            let limit = if is_small { small_bytes } else { bytes } / 2 * 3;
            for method in service.methods() {
                let path = format!("/{}/{}", service.full_name(), method.name());
                methods.insert(path, (method, limit));
            }
        }
        Ok(Self(Arc::new(Contracts { pool, methods })))
    }
}

impl Layer<BoxedService> for ConnectLayer {
    type Service = Connect;

    fn layer(&self, grpc: BoxedService) -> Connect {
        Connect { contracts: self.0.clone(), grpc }
    }
}

impl Service<Request> for Connect {
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let connect = self.clone();
        let [_, accept_encoding] =
            compression::headers(content_type(&request).contains("connect+"));
        Box::pin(async move {
            let mut response = connect.answer(request).await;
            let accepted = HeaderValue::from_static(compression::ACCEPTED);
            response.headers_mut().insert(accept_encoding, accepted);
            Ok(response)
        })
    }
}

impl Connect {
    pub fn has_call(&self, path: &str) -> bool {
        self.contracts.methods.contains_key(path)
    }

    async fn answer(self, request: Request) -> Response {
        let pool = self.contracts.pool.clone();
        let refusal =
            |http, status| respond(http, "application/json", errors::json(&pool, &status));
        let Some((method, limit)) = self.contracts.methods.get(request.uri().path()).cloned()
        else {
            let unknown = failure(Code::Unimplemented, "UNKNOWN_CALL", "there is no such call");
            return refusal(StatusCode::NOT_FOUND, unknown);
        };
        if request.method() != http::Method::POST {
            let status = malformed("a call is a POST");
            let mut response = refusal(StatusCode::METHOD_NOT_ALLOWED, status);
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
            return response;
        }
        let is_stream = method.is_server_streaming();
        let Some(codec) = Codec::of(content_type(&request), is_stream) else {
            let message = format!("send the content-type {}", Codec::Json.content_type(is_stream));
            return refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, malformed(message));
        };
        let answer = match as_grpc(request, &method, codec, limit) {
            Ok(request) => self.grpc.oneshot(request).await.unwrap_or_else(|never| match never {}),
            Err(status) => status.into_http(),
        };
        let output = method.output();
        let mut messages = Messages::of(answer);
        let kind = codec.content_type(is_stream);
        if !is_stream {
            return match messages.only().await.and_then(|bytes| codec.write(&output, bytes)) {
                Ok(message) => respond(StatusCode::OK, kind, message),
                Err(status) => refusal(errors::http_status(status.code()), status),
            };
        }
        let frames = stream::unfold(Some(messages), move |messages| {
            let (pool, output) = (pool.clone(), output.clone());
            async move {
                let mut messages = messages?;
                let next = messages.next().await.transpose();
                Some(match next.map(|message| codec.write(&output, message?)) {
                    Some(Ok(message)) => (framed(MESSAGE, &message), Some(messages)),
                    Some(Err(status)) => {
                        (framed(END_OF_STREAM, &errors::ending(&pool, &status)), None)
                    }
                    None => (framed(END_OF_STREAM, b"{}"), None),
                })
            }
        });
        let body = StreamBody::new(frames.map(|bytes| Ok::<_, Status>(Frame::data(bytes))));
        respond(StatusCode::OK, kind, Bytes::new()).map(|_| Body::new(body))
    }
}

fn respond(status: StatusCode, kind: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Body::new(Full::new(body)));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn as_grpc(
    request: Request,
    method: &MethodDescriptor,
    codec: Codec,
    limit: usize,
) -> Result<Request, Status> {
    let (mut head, body) = with_body_timeout(request).into_parts();
    head.version = http::Version::HTTP_2;
    rewrite(&mut head.headers)?;
    let (input, is_stream) = (method.input(), method.is_server_streaming());
    let is_gzip = compression::is_gzip(&head.headers, is_stream)?;
    let message = async move {
        let too_large = |_| codec::too_large(format!("a request has at most {limit} bytes"));
        let read = Limited::new(body, limit).collect().await;
        let bytes =
            read.map_err(|error| error.downcast().map_or_else(too_large, |boxed| *boxed))?;
        let bytes = bytes.to_bytes();
        let (bytes, is_gzip) = if is_stream { unframed(bytes, is_gzip)? } else { (bytes, is_gzip) };
        let bytes = if is_gzip { compression::gunzip(&bytes, limit)? } else { bytes };
        Ok::<_, Status>(Frame::data(framed(MESSAGE, &codec.read(input, bytes)?)))
    };
    Ok(Request::from_parts(head, Body::new(StreamBody::new(stream::once(message)))))
}

fn rewrite(headers: &mut HeaderMap) -> Result<(), Status> {
    if let Some(timeout) = headers.get("connect-timeout-ms") {
        let millis = timeout.to_str().ok().and_then(|text| text.parse::<u64>().ok());
        let unreadable = || malformed("connect-timeout-ms is not a whole number");
        let time = Duration::from_millis(millis.ok_or_else(unreadable)?);
        headers.insert("grpc-timeout", timeout_header(time));
    }
    headers.remove(CONTENT_LENGTH);
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/grpc"));
    headers.insert(TE, HeaderValue::from_static("trailers"));
    Ok(())
}
