//! The classes of call. Each has its own concurrency limit, so that none can crowd another out.

use std::collections::HashMap;

use prost::{DecodeError, Message};
use prost_types::{FileDescriptorSet, MethodDescriptorProto};
use teban_runtime::Permit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallClass {
    Move,
    Quick,
    /// Calls that work through whole records.
    Bulk,
    Simulation,
    Stream,
    /// Reflection needs no token, so it must not use up the permits of authenticated callers.
    Reflection,
    /// Creating a guest needs no token either.
    Guest,
}

impl CallClass {
    /// In the order of their discriminants, which index arrays.
    pub const ALL: [Self; 7] = [
        Self::Move,
        Self::Quick,
        Self::Bulk,
        Self::Simulation,
        Self::Stream,
        Self::Reflection,
        Self::Guest,
    ];

    fn of(service: &str, method: &MethodDescriptorProto) -> Self {
        match (service, method.name()) {
            ("SimulationService", _) => Self::Simulation,
            _ if method.server_streaming() || method.client_streaming() => Self::Stream,
            (_, "ImportMatch" | "ExportMatch" | "ForkMatch" | "VerifyMatches") => Self::Bulk,
            (_, "GetRecord" | "ViewLine") => Self::Bulk,
            (_, "ErasePlayer" | "ExportPlayer" | "ExpireMatches") => Self::Bulk,
            (_, "CreateGuest") => Self::Guest,
            (_, "SubmitAction") => Self::Move,
            _ => Self::Quick,
        }
    }

    /// Holds a permit for as long as a call of this class lasts.
    pub fn hold(self, permit: impl Send + 'static) -> Permit {
        match self {
            Self::Simulation | Self::Stream | Self::Reflection => Permit::Stream(Box::new(permit)),
            _ => Permit::Call(Box::new(permit)),
        }
    }
}

/// The class of every call in the contracts, so that a new call is limited from the start.
#[derive(Clone)]
pub struct CallClasses(HashMap<String, CallClass>);

impl CallClasses {
    pub fn new(descriptors: &[u8]) -> Result<Self, DecodeError> {
        let mut classes = HashMap::new();
        for file in FileDescriptorSet::decode(descriptors)?.file {
            for service in &file.service {
                for method in &service.method {
                    let path = format!("/{}.{}/{}", file.package(), service.name(), method.name());
                    classes.insert(path, CallClass::of(service.name(), method));
                }
            }
        }
        Ok(Self(classes))
    }

    /// Health checks have no class, because a busy gateway must not be mistaken for a dead one.
    pub fn find(&self, path: &str) -> Option<CallClass> {
        match self.0.get(path) {
            Some(&class) => Some(class),
            None if path.starts_with("/grpc.health.") => None,
            None if path.starts_with("/grpc.reflection.") => Some(CallClass::Reflection),
            None => Some(CallClass::Quick),
        }
    }
}
