//! What the gateway's port serves besides gRPC: gRPC-Web, the Connect protocol and the page.

mod connect;
mod cors;
mod page;

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};

pub use cors::Origin;
use http::Method;
use teban_runtime::{Calls, StartError};
use tonic::body::Body;
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service, ServiceExt, service_fn};
use tower_http::cors::CorsLayer;

use self::connect::ConnectLayer;

type Request = http::Request<Body>;
type Response = http::Response<Body>;

pub struct Web {
    connect: ConnectLayer,
    cors: Option<CorsLayer>,
}

impl Web {
    /// The sizes are those of the largest message, and of the largest to `PlayerService`.
    pub fn new(origins: Vec<Origin>, bytes: usize, small: usize) -> Result<Self, StartError> {
        Ok(Self { connect: ConnectLayer::new(bytes, small)?, cors: cors::layer(origins) })
    }

    pub fn around(&self, grpc: Calls) -> Calls {
        let (connect, grpc_web) =
            (self.connect.layer(grpc.clone()), GrpcWebLayer::new().layer(grpc.clone()));
        let web = service_fn(move |request: Request| {
            let (connect, grpc_web) = (connect.clone(), grpc_web.clone());
            async move {
                let is_read = matches!(*request.method(), Method::GET | Method::HEAD);
                if is_read && !connect.has_call(request.uri().path()) {
                    Ok(page::serve(&request))
                } else if content_type(&request).starts_with(GRPC_WEB) {
                    grpc_web.oneshot(request).await
                } else {
                    connect.oneshot(request).await
                }
            }
        });
        let web = match &self.cors {
            Some(cors) => Calls::new(cors.layer(web)),
            None => Calls::new(web),
        };
        Calls::new(Fork { grpc, web: Arc::new(web) })
    }
}

const GRPC_WEB: &str = "application/grpc-web";

fn content_type(request: &Request) -> &str {
    let header = request.headers().get(http::header::CONTENT_TYPE);
    header.and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Lets gRPC by at no cost.
#[derive(Clone)]
struct Fork {
    grpc: Calls,
    web: Arc<Calls>,
}

impl Service<Request> for Fork {
    type Response = Response;
    type Error = Infallible;
    type Future = <Calls as Service<Request>>::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.grpc.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let kind = content_type(&request);
        if kind.starts_with("application/grpc") && !kind.starts_with(GRPC_WEB) {
            self.grpc.call(request)
        } else {
            Box::pin(Calls::clone(&self.web).oneshot(request))
        }
    }
}
