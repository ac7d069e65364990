//! The metrics of each call. The contracts fix the set of series; no caller can add to it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use prost::Message;
use prost_types::FileDescriptorSet;
use tonic::Code;

use super::metrics::{self, Counter, Gauge, Histogram};

const SECONDS: &[f64] =
    &[0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0];

/// The name of each status code, indexed by its number.
const CODES: [&str; 17] = [
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
];

pub struct Methods {
    by_path: HashMap<String, Arc<Method>>,
    unknown: Arc<Method>,
}

impl Methods {
    pub fn new(services: &[&str], descriptors: &[u8]) -> Result<Self, prost::DecodeError> {
        let mut by_path = HashMap::new();
        for file in FileDescriptorSet::decode(descriptors)?.file {
            for service in &file.service {
                let name = format!("{}.{}", file.package(), service.name());
                for method in service.method.iter().filter(|_| services.contains(&&*name)) {
                    let metrics = Method::new(&name, method.name(), method.server_streaming());
                    by_path.insert(format!("/{name}/{}", method.name()), metrics);
                }
            }
        }
        Ok(Self { by_path, unknown: Method::new("unknown", "unknown", false) })
    }

    pub fn at(&self, path: &str) -> Arc<Method> {
        self.by_path.get(path).unwrap_or(&self.unknown).clone()
    }
}

pub struct Method {
    pub service: String,
    pub name: String,
    pub seconds: Histogram,
    /// `None` for a unary call.
    pub open_streams: Option<Gauge>,
    ended: [OnceLock<Counter>; CODES.len()],
}

impl Method {
    fn new(service: &str, name: &str, streams: bool) -> Arc<Self> {
        let labels = [("grpc_service", service), ("grpc_method", name)];
        let help = "Time until a call is answered, or its stream opens";
        let method = Self {
            service: service.to_owned(),
            name: name.to_owned(),
            seconds: metrics::histogram("teban_call_duration_seconds", help, &labels, SECONDS),
            open_streams: streams
                .then(|| metrics::gauge("teban_open_streams", "Streams that are open", &labels)),
            ended: Default::default(),
        };
        // `rate()` misses a series' first increment, so the series that alerts watch start at zero.
        for code in [Code::Ok, Code::Internal, Code::Unavailable] {
            method.ended(code);
        }
        Arc::new(method)
    }

    pub fn ended(&self, code: Code) -> &Counter {
        self.ended[code as usize].get_or_init(|| {
            let labels = [
                ("grpc_service", &*self.service),
                ("grpc_method", &*self.name),
                ("grpc_code", CODES[code as usize]),
            ];
            metrics::counter("teban_calls", "Calls that have ended", &labels)
        })
    }
}
