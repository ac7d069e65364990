//! Compressed requests.

use teban_proto::gateway::v1::*;
use tonic::Code;
use tonic::codec::CompressionEncoding::Gzip;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::stack::*;

#[tokio::test]
async fn every_service_takes_gzip() {
    let stack = Stack::start().await;
    let caller = stack.host(0);
    let games = caller.matches().send_compressed(Gzip).list_games(ListGamesRequest {}).await;
    assert_eq!(games.unwrap().into_inner().games.len(), 4);
    let request = VerifyMatchesRequest::default();
    caller.feed().send_compressed(Gzip).verify_matches(request).await.unwrap();
    caller.players().send_compressed(Gzip).create_guest(CreateGuestRequest {}).await.unwrap();
    let subject = Some(Subject { game: "blokus".into(), ..Default::default() });
    let request = RunPlayoutsRequest { subject, playouts: 1, seed: 0 };
    caller.simulation().send_compressed(Gzip).run_playouts(request).await.unwrap();
    let mut health = HealthClient::new(caller.0).send_compressed(Gzip);
    health.check(HealthCheckRequest::default()).await.unwrap();
}

#[tokio::test]
async fn the_size_limit_applies_after_decompression() {
    let stack = Stack::start().await;
    let mut matches = stack.host(0).matches().send_compressed(Gzip);
    let of_size = |bytes| GetMatchRequest { match_id: "a".repeat(bytes), ..Default::default() };
    let large = matches.get_match(of_size(4 << 20)).await;
    assert_refused(large, Code::ResourceExhausted, "MESSAGE_TOO_LARGE");
    let fitting = matches.get_match(of_size((4 << 20) - 16)).await;
    assert_refused(fitting, Code::InvalidArgument, "INVALID_MATCH_ID");
}

#[tokio::test]
async fn a_refused_encoding_is_told_what_is_accepted() {
    let stack = Stack::start().await;
    let mut request = tonic::Request::new(ListGamesRequest {});
    request.metadata_mut().insert("grpc-encoding", "snappy".parse().unwrap());
    let answer = stack.host(0).matches().list_games(request).await;
    let refusal = assert_refused(answer, Code::Unimplemented, "REQUEST_FAILED");
    assert_eq!(refusal.metadata().get("grpc-accept-encoding").unwrap(), "gzip,identity");
}
