use futures_util::future::join_all;

use crate::collector::Collector;
use crate::stack::{Caller, submission};
use crate::{Services, alone};

const CALLERS_SPAN: u128 = 0xca11;

const A_MOVE: [&str; 6] = [
    "teban-gateway SubmitAction",
    "teban-gateway SubmitAction > teban-gateway batch append",
    "teban-gateway SubmitAction > teban-gateway batch append > teban-history Append",
    "teban-gateway SubmitAction > teban-gateway batch append > teban-history Append > teban-history batch commit",
    "teban-gateway SubmitAction > teban-gateway batch judge",
    "teban-gateway SubmitAction > teban-gateway batch judge > teban-rules Judge",
];

fn traceparent(trace: u128, sampled: bool) -> String {
    format!("00-{trace:032x}-{CALLERS_SPAN:016x}-0{}", u8::from(sampled))
}

async fn play(caller: &Caller, id: &str, headers: &[(&'static str, &str)]) {
    let mut request = tonic::Request::new(submission(id, "", "a20"));
    for (name, value) in headers {
        request.metadata_mut().insert(*name, value.parse().unwrap());
    }
    caller.matches().submit_action(request).await.unwrap();
}

async fn exporting(ratio: &str) -> (Collector, Services) {
    let collector = Collector::start();
    let flags = ["--otlp-url", &collector.url, "--trace-ratio", ratio];
    let services = Services::start(&flags, &flags).await;
    (collector, services)
}

#[test]
fn a_moves_trace_has_spans_from_gateway_rules_and_history() {
    alone(async {
        let (collector, services) = exporting("1").await;
        let caller = services.caller();
        play(&caller, &caller.classic().await, &[]).await;
        services.stop().await;
        let root = collector.spans().into_iter().find(|span| span.label == A_MOVE[0]).unwrap();
        assert_eq!(collector.paths(root.trace, 0), A_MOVE);
    });
}

#[test]
fn each_sampled_move_of_a_shared_batch_has_the_whole_trace_and_the_others_have_none() {
    alone(async {
        // The scheduler decides what shares a batch, so this goes on until both kinds were shared.
        for _ in 0..20 {
            let (collector, services) = exporting("0").await;
            let caller = &services.caller();
            let ids = join_all((0..24).map(|_| caller.classic())).await;
            let sampled = |trace: u128| trace % 3 != 1;
            join_all(ids.iter().zip(1..).map(async |(id, trace)| {
                play(caller, id, &[("traceparent", &traceparent(trace, sampled(trace)))]).await;
            }))
            .await;
            services.stop().await;

            for trace in (1..=24).filter(|&trace| sampled(trace)) {
                assert_eq!(collector.paths(trace, CALLERS_SPAN), A_MOVE);
            }
            let spans = collector.spans();
            assert_eq!(spans.len(), 16 * A_MOVE.len());
            let shared = |name| spans.iter().any(|span| span.label == name && span.batch_size > 3);
            if shared("teban-gateway batch judge") && shared("teban-gateway batch append") {
                return;
            }
        }
        panic!("no moves shared a batch");
    });
}

#[test]
fn a_call_that_the_gateway_passed_over_starts_no_trace_further_in() {
    alone(async {
        let collector = Collector::start();
        let flags = |ratio| ["--otlp-url", &collector.url, "--trace-ratio", ratio];
        let services = Services::start(&flags("0"), &flags("1")).await;
        let caller = services.caller();
        play(&caller, &caller.classic().await, &[]).await;
        play(&caller, &caller.classic().await, &[("traceparent", &traceparent(7, true))]).await;
        services.stop().await;
        let traces: Vec<_> = collector.spans().iter().map(|span| span.trace).collect();
        assert_eq!(traces, [7; A_MOVE.len()]);
    });
}

#[test]
fn trace_headers_cross_every_hop_unchanged_with_no_exporter() {
    alone(async {
        let services = Services::start(&[], &[]).await;
        let caller = services.caller();
        for sampled in [true, false] {
            let headers = [
                ("traceparent", &*traceparent(7, sampled)),
                ("tracestate", "vendor=1"),
                ("x-request-id", "request-1"),
                ("x-b3-traceid", "00000000000000aa"),
                ("x-b3-sampled", "1"),
            ];
            play(&caller, &caller.classic().await, &headers).await;
            for (tap, method) in services.taps.iter().zip(["/Judge", "/Append"]) {
                let seen = tap.last_traced_headers_of(method);
                headers.iter().for_each(|(name, value)| assert_eq!(seen[*name], value));
            }
        }
    });
}

#[test]
fn a_collector_that_never_answers_holds_up_neither_moves_nor_a_stop() {
    alone(async {
        let mute = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", mute.local_addr().unwrap());
        let flags = ["--otlp-url", &url, "--trace-ratio", "1"];
        let services = Services::start(&flags, &flags).await;
        let caller = services.caller();
        // These are more spans than one export takes, so an export is stuck meanwhile.
        for _ in 0..130 {
            play(&caller, &caller.classic().await, &[]).await;
        }
        services.stop().await;
    });
}
