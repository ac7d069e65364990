//! Any call of the gateway, made by its name.

use std::collections::BTreeSet;

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, stream};
use prost::Message;
use prost_types::FileDescriptorProto;
use tonic::client::Grpc;
use tonic::{Request, Status};
use tonic_reflection::pb::v1::ServerReflectionRequest;
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::server_reflection_response::MessageResponse;

use crate::stack::Caller;

type Send = dyn Fn(Caller, String) -> LocalBoxFuture<'static, Result<(), Status>>;

pub struct Call {
    pub name: String,
    send: Box<Send>,
}

/// `call!(MatchService/GetMatch, |id| GetMatchRequest { match_id: id })`; other fields are empty.
macro_rules! call {
    ($service:ident / $method:ident, |$id:pat_param| $request:ident { $($field:ident: $value:expr),* }) => {
        crate::access::call::Call::new(stringify!($service), stringify!($method), |$id| {
            #[allow(clippy::needless_update)]
            $request { $($field: $value.into(),)* ..Default::default() }
        })
    };
}
pub(super) use call;

impl Call {
    pub fn new<M: Message + 'static>(service: &str, method: &str, request: fn(&str) -> M) -> Self {
        let name = format!("teban.gateway.v1.{service}/{method}");
        let path = format!("/{name}");
        let send = move |caller: Caller, id: String| {
            let (path, request) = (path.parse().unwrap(), Request::new(request(&id)));
            let mut client = Grpc::new(caller.0);
            // On the wire, a single reply is a stream of one.
            let first_reply = async move {
                client.ready().await.unwrap();
                let codec = tonic_prost::ProstCodec::<M, ()>::default();
                let mut replies = client.server_streaming(request, path, codec).await?.into_inner();
                replies.message().await.map(Option::unwrap)
            };
            first_reply.boxed_local()
        };
        Self { name, send: Box::new(send) }
    }

    pub async fn about(&self, match_id: &str, caller: &Caller) -> Result<(), Status> {
        (self.send)(caller.clone(), match_id.to_owned()).await
    }
}

/// Every call that a server offers, but for gRPC's own health and reflection.
pub async fn offered(caller: &Caller) -> BTreeSet<String> {
    let ask = async |question| {
        let request =
            ServerReflectionRequest { host: String::new(), message_request: Some(question) };
        let mut client = ServerReflectionClient::new(caller.0.clone());
        let answers = client.server_reflection_info(stream::iter([request])).await.unwrap();
        answers.into_inner().message().await.unwrap().unwrap().message_response.unwrap()
    };
    let listed = ask(MessageRequest::ListServices(String::new())).await;
    let MessageResponse::ListServicesResponse(listed) = listed else { panic!("{listed:?}") };
    let mut names = BTreeSet::new();
    for service in listed.service.into_iter().filter(|service| !service.name.starts_with("grpc.")) {
        let found = ask(MessageRequest::FileContainingSymbol(service.name)).await;
        let MessageResponse::FileDescriptorResponse(found) = found else { panic!("{found:?}") };
        let file = FileDescriptorProto::decode(&*found.file_descriptor_proto[0]).unwrap();
        for service in &file.service {
            let prefix = format!("{}.{}", file.package(), service.name());
            names.extend(service.method.iter().map(|method| format!("{prefix}/{}", method.name())));
        }
    }
    names
}
