use std::collections::BTreeMap;
use std::time::Duration;

use teban_proto::gateway::v1::{ReadFeedRequest, WatchMatchRequest};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tonic::Code;

use crate::collector::Collector;
use crate::{Services, alone};

const WITH_METRICS: [&str; 2] = ["--metrics-listen", "127.0.0.1:0"];
const MATCHES: &str = r#"grpc_service="teban.gateway.v1.MatchService""#;

struct Page(BTreeMap<String, f64>);

impl Page {
    async fn of(services: &Services) -> Self {
        let address = services.gateway.metrics_address().unwrap();
        let mut connection = tokio::net::TcpStream::connect(address).await.unwrap();
        connection.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
        let mut response = String::new();
        connection.read_to_string(&mut response).await.unwrap();
        let lines = response.split_once("\r\n\r\n").unwrap().1.lines();
        let samples = lines.filter(|line| !line.starts_with('#')).map(|line| {
            let (series, value) = line.rsplit_once(' ').unwrap();
            (series.to_owned(), value.parse().unwrap())
        });
        Self(samples.collect())
    }

    fn series(&self, name: &str, labels: &[&str]) -> Vec<f64> {
        let chosen = self.0.iter().filter(|(series, _)| {
            series.split('{').next() == Some(name)
                && labels.iter().all(|label| series.contains(label))
        });
        chosen.map(|(_, value)| *value).collect()
    }

    fn since(&self, before: &Self, name: &str, labels: &[&str]) -> f64 {
        let sum = |page: &Self| page.series(name, labels).iter().sum::<f64>();
        sum(self) - sum(before)
    }
}

#[test]
fn moves_are_counted_by_code_and_timed_with_their_batches_and_cache_hits() {
    alone(async {
        let services = Services::start(&WITH_METRICS, &[]).await;
        let caller = services.caller();
        let id = caller.classic().await;
        let before = Page::of(&services).await;
        caller.play(&id, "a20").await.unwrap();
        let page = Page::of(&services).await;
        for batcher in ["judge", "append", "commit"] {
            assert_eq!(page.since(&before, "teban_batch_size_sum", &[batcher]), 1.0);
        }
        assert_eq!(page.since(&before, "teban_match_cache_lookups_total", &["hit"]), 1.0);
        assert_eq!(page.since(&before, "teban_match_cache_lookups_total", &["miss"]), 0.0);

        caller.play("00000000-0000-4000-8000-000000000000", "a20").await.unwrap_err();
        let page = Page::of(&services).await;
        for code in [r#""OK""#, "NOT_FOUND"] {
            assert_eq!(page.since(&before, "teban_calls_total", &["SubmitAction", code]), 1.0);
        }
        let timed = page.since(&before, "teban_call_duration_seconds_count", &["SubmitAction"]);
        assert_eq!(timed, 2.0);
        assert!(page.since(&before, "teban_match_cache_lookups_total", &["miss"]) > 0.0);
    });
}

#[test]
fn a_stream_counts_as_open_until_its_caller_leaves_or_its_trailers_give_a_code() {
    alone(async {
        let mut services = Services::start(&WITH_METRICS, &["--grace-seconds", "1"]).await;
        let caller = services.caller();
        let request = WatchMatchRequest { match_id: caller.classic().await, ..Default::default() };
        let before = Page::of(&services).await;
        let left = caller.matches().watch_match(request.clone()).await.unwrap();
        let mut kept = caller.matches().watch_match(request).await.unwrap().into_inner();
        let open = |page: Page| page.series("teban_open_streams", &[MATCHES, "WatchMatch"]);
        assert_eq!(open(Page::of(&services).await), [2.0]);

        drop(left);
        while open(Page::of(&services).await) != [1.0] {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        let stand_in = teban_rules::start(crate::stack::config(&[])).await.unwrap();
        std::mem::replace(&mut services.history, stand_in).stop().await;
        let end = loop {
            match kept.message().await {
                Ok(message) => assert!(message.is_some()),
                Err(status) => break status,
            }
        };
        assert_eq!(end.code(), Code::Unavailable);
        let page = Page::of(&services).await;
        for code in ["CANCELLED", "UNAVAILABLE"] {
            let labels = [MATCHES, "WatchMatch", code];
            assert_eq!(page.since(&before, "teban_calls_total", &labels), 1.0, "{code}");
        }
        assert_eq!(open(page), [0.0]);
    });
}

#[test]
fn an_unknown_path_makes_no_series_of_its_own() {
    alone(async {
        let services = Services::start(&WITH_METRICS, &[]).await;
        let before = Page::of(&services).await;
        for path in ["/teban.gateway.v1.MatchService/Invented", "/Invented/Call"] {
            let mut connection = services.caller().0;
            let request = tonic::codegen::http::Request::post(path);
            let request =
                request.header("content-type", "application/grpc").body(Default::default());
            std::future::poll_fn(|context| {
                tonic::client::GrpcService::poll_ready(&mut connection, context)
            })
            .await
            .unwrap();
            tonic::client::GrpcService::call(&mut connection, request.unwrap()).await.unwrap();
        }
        let page = Page::of(&services).await;
        assert!(page.0.keys().all(|series| !series.contains("Invented")));
        assert_eq!(page.since(&before, "teban_calls_total", &["unknown", "UNIMPLEMENTED"]), 2.0);
    });
}

#[test]
fn every_metric_that_the_dashboard_and_the_alerts_name_is_exported() {
    alone(async {
        let collector = Collector::start();
        let services = Services::start(&WITH_METRICS, &["--otlp-url", &collector.url]).await;
        let caller = services.caller();
        caller.classic().await;
        let request = ReadFeedRequest { follow: true, ..Default::default() };
        caller.feed().read_feed(request).await.unwrap();
        let page = Page::of(&services).await;

        let dashboard = include_str!("../../deploy/monitoring/dashboard.json");
        for text in [dashboard, include_str!("../../deploy/monitoring/alerts.yaml")] {
            let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let names: Vec<_> = words.filter(|word| word.starts_with("teban_")).collect();
            assert!(!names.is_empty());
            for name in names {
                assert!(!page.series(name, &[]).is_empty(), "{name} is not exported");
            }
        }
    });
}
