//! What the gateway's port serves besides gRPC: gRPC-Web, the Connect protocol and the page.

mod connect;
mod cors;
mod page;

use std::convert::Infallible;
use std::sync::Arc;
use std::task::{Context, Poll};

pub use cors::Origin;
use http::Method;
use teban_runtime::{BoxedService, StartError};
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
    /// `bytes` limits the size of a request, and `small_bytes` that of one to `PlayerService`.
    pub fn new(origins: Vec<Origin>, bytes: usize, small_bytes: usize) -> Result<Self, StartError> {
        Ok(Self { connect: ConnectLayer::new(bytes, small_bytes)?, cors: cors::layer(origins) })
    }

    pub fn wrap(&self, grpc: BoxedService) -> BoxedService {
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
            Some(cors) => BoxedService::new(cors.layer(web)),
            None => BoxedService::new(web),
        };
        BoxedService::new(Dispatch { grpc, web: Arc::new(web) })
    }
}

const GRPC_WEB: &str = "application/grpc-web";

fn content_type(request: &Request) -> &str {
    let header = request.headers().get(http::header::CONTENT_TYPE);
    header.and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Sends gRPC calls straight to the server, so that they pay nothing for the web layers.
#[derive(Clone)]
struct Dispatch {
    grpc: BoxedService,
    web: Arc<BoxedService>,
}

impl Service<Request> for Dispatch {
    type Response = Response;
    type Error = Infallible;
    type Future = <BoxedService as Service<Request>>::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.grpc.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let kind = content_type(&request);
        if kind.starts_with("application/grpc") && !kind.starts_with(GRPC_WEB) {
            self.grpc.call(request)
        } else {
            Box::pin(BoxedService::clone(&self.web).oneshot(request))
        }
    }
}
