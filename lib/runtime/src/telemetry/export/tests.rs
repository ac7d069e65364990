//! What the variables mean. `tests/telemetry` sends real spans by them.

use opentelemetry::trace::SpanId;

use super::*;
use crate::telemetry::trace::Parent;

/// Reads `NAME=VALUE NAME=VALUE`, in which `*` stands for `OTEL_EXPORTER_OTLP`.
fn variables(settings: &str) -> Variables {
    let settings = settings.replace('*', "OTEL_EXPORTER_OTLP");
    let pairs = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    Variables::new(pairs.map(|(name, value)| (name.into(), value.into())))
}

/// What `read` makes of the settings, and how many warnings it gives.
fn read<T>(settings: &str, read: impl FnOnce(&mut Variables) -> T) -> (T, usize) {
    let mut variables = variables(settings);
    (read(&mut variables), variables.warnings.len())
}

#[test]
fn traces_are_on_if_asked_for_and_not_turned_off() {
    for (settings, expected) in [
        ("", (false, 0)),
        ("*_ENDPOINT= *_TRACES_ENDPOINT= *_METRICS_ENDPOINT=c", (false, 0)),
        ("*_TRACES_ENDPOINT=c", (true, 0)),
        ("OTEL_TRACES_EXPORTER=OTLP", (true, 0)),
        ("OTEL_TRACES_EXPORTER=console,otlp", (true, 1)),
        ("OTEL_TRACES_EXPORTER=zipkin", (false, 1)),
        ("TEBAN_OTLP_URL=c OTEL_TRACES_EXPORTER=None", (false, 0)),
        ("TEBAN_OTLP_URL=c OTEL_SDK_DISABLED=TRUE", (false, 0)),
        ("TEBAN_OTLP_URL=c OTEL_SDK_DISABLED=false", (true, 0)),
        ("TEBAN_OTLP_URL=c OTEL_SDK_DISABLED=1", (true, 1)),
    ] {
        assert_eq!(read(settings, is_enabled), expected, "{settings}");
    }
}

#[test]
fn the_collectors_url_is_built_as_specified() {
    for (settings, url) in [
        ("", "http://localhost:4317/"),
        ("*_ENDPOINT=c:1", "https://c:1/"),
        ("*_ENDPOINT=c:1 *_INSECURE=True *_TRACES_INSECURE=", "http://c:1/"),
        ("*_ENDPOINT=c:1 *_INSECURE=true *_TRACES_INSECURE=false", "https://c:1/"),
        ("*_ENDPOINT=https://c *_INSECURE=true", "https://c/"),
        ("*_ENDPOINT=HTTP://[::1]:1 *_INSECURE=false", "http://[::1]:1/"),
        ("*_ENDPOINT=dns:///c:1 *_INSECURE=true", "http://c:1/"),
        ("*_ENDPOINT=http://a *_TRACES_ENDPOINT=http://b", "http://b/"),
        ("*_ENDPOINT=http://a *_TRACES_ENDPOINT=", "http://a/"),
        ("*_TRACES_ENDPOINT=http://b TEBAN_OTLP_URL=http://c", "http://c/"),
        ("*_PROTOCOL=http/protobuf", "http://localhost:4318/v1/traces"),
        ("*_PROTOCOL=HTTP/Protobuf *_ENDPOINT=http://c/otlp/", "http://c/otlp/v1/traces"),
        ("*_PROTOCOL=http/protobuf *_ENDPOINT=http://c?key=1", "http://c/v1/traces?key=1"),
        ("*_PROTOCOL=http/protobuf *_TRACES_ENDPOINT=http://c", "http://c/"),
        ("*_PROTOCOL=http/protobuf TEBAN_OTLP_URL=http://c", "http://c/v1/traces"),
        ("*_PROTOCOL=http/protobuf *_TRACES_PROTOCOL=grpc *_ENDPOINT=http://c", "http://c/"),
    ] {
        let (collector, warnings) = read(settings, Collector::read);
        assert_eq!((&*collector.unwrap().url.to_string(), warnings), (url, 0), "{settings}");
    }
}

#[test]
fn an_unusable_url_is_named_and_not_quoted() {
    for url in
        ["unix:///hunter2", "ftp://hunter2", "http://", "http://:1", "http://a:hunter2@c:99999"]
    {
        let error = Collector::read(&mut variables(&format!("*_ENDPOINT={url}"))).err().expect(url);
        assert!(error.starts_with("OTEL_EXPORTER_OTLP_ENDPOINT must") && !error.contains("hunter"));
    }
}

#[test]
fn a_bad_certificate_setting_is_never_replaced_by_a_default() {
    let not_pem = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    for (settings, problem) in [
        (&[("CERTIFICATE", "/no/such/file")][..], "CERTIFICATE names no file"),
        (&[("TRACES_CERTIFICATE", not_pem)], "is not a file of PEM certificates"),
        (&[("CLIENT_CERTIFICATE", not_pem)], "needs OTEL_EXPORTER_OTLP_CLIENT_KEY"),
        (&[("CLIENT_KEY", not_pem)], "needs OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE"),
        (&[("CLIENT_KEY", "-----BEGIN hunter2")], "CLIENT_KEY names no file"),
    ] {
        let settings = [settings, &[("ENDPOINT", "https://c")]].concat().into_iter();
        let named = settings.map(|(name, value)| (format!("OTEL_EXPORTER_OTLP_{name}"), value));
        let mut variables = Variables::new(named.map(|(name, value)| (name.into(), value.into())));
        let error = Collector::read(&mut variables).err().expect(problem);
        assert!(error.contains(problem) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn an_export_has_the_shorter_of_the_two_time_outs_and_zero_is_no_limit() {
    for (settings, milliseconds, warnings) in [
        ("", 10_000, 0),
        ("*_TIMEOUT=500 *_TRACES_TIMEOUT=20000", 20_000, 0),
        ("*_TIMEOUT=500 *_TRACES_TIMEOUT=5s", 500, 1),
        ("*_TIMEOUT=-1", 10_000, 1),
        ("OTEL_BSP_EXPORT_TIMEOUT=700", 700, 0),
        ("*_TIMEOUT=0", 30_000, 0),
        ("*_TIMEOUT=0 OTEL_BSP_EXPORT_TIMEOUT=0", i32::MAX as u128, 0),
    ] {
        let timeout = |variables: &mut _| Collector::read(variables).unwrap().timeout.as_millis();
        assert_eq!(read(settings, timeout), (milliseconds, warnings), "{settings}");
    }
}

#[test]
fn the_sampler_is_tebans_ratio_or_else_the_one_named() {
    for (settings, is_parent_based, ratio, warnings) in [
        ("", true, 0.01, 0),
        ("OTEL_TRACES_SAMPLER_ARG=0.5", true, 0.01, 0),
        ("OTEL_TRACES_SAMPLER=Always_On OTEL_TRACES_SAMPLER_ARG=0.5", false, 1.0, 0),
        ("OTEL_TRACES_SAMPLER=always_off", false, 0.0, 0),
        ("OTEL_TRACES_SAMPLER=traceidratio", false, 1.0, 0),
        ("OTEL_TRACES_SAMPLER=traceidratio OTEL_TRACES_SAMPLER_ARG=NaN", false, 1.0, 1),
        ("OTEL_TRACES_SAMPLER=parentbased_always_on", true, 1.0, 0),
        ("OTEL_TRACES_SAMPLER=parentbased_always_off", true, 0.0, 0),
        ("OTEL_TRACES_SAMPLER=parentbased_traceidratio OTEL_TRACES_SAMPLER_ARG=0.5", true, 0.5, 0),
        ("OTEL_TRACES_SAMPLER=xray", true, 0.01, 1),
        ("OTEL_TRACES_SAMPLER=always_on TEBAN_TRACE_RATIO=0.2", true, 0.2, 1),
        ("TEBAN_TRACE_RATIO=2", true, 0.01, 1),
    ] {
        let expected = (Sampler { is_parent_based, ratio }, warnings);
        assert_eq!(read(settings, Sampler::read), expected, "{settings}");
    }
}

#[test]
fn a_ratio_that_is_not_parent_based_decides_for_each_move_of_a_batch() {
    let (low, high) = (1, u128::MAX);
    let parent = |trace: u128, flags| Parent { trace: trace.into(), span: SpanId::from(1), flags };
    for (mut parents, expected) in [
        (vec![parent(low, 2)], [parent(low, 3)]),
        (vec![parent(high, 1), parent(low, 1)], [parent(low, 1)]),
        (vec![parent(high, 1), parent(high - 1, 1)], [parent(high, 0)]),
    ] {
        Sampler { is_parent_based: false, ratio: 0.5 }.resample(&mut parents);
        assert_eq!(parents, expected);
    }
}

#[test]
fn a_service_is_named_by_its_variable_then_its_attribute_then_its_program() {
    for (settings, name) in [
        ("OTEL_SERVICE_NAME=a OTEL_RESOURCE_ATTRIBUTES=service.name=b", "a"),
        ("OTEL_SERVICE_NAME= OTEL_RESOURCE_ATTRIBUTES=k=v,service.name=b%2Cc", "b,c"),
        ("OTEL_RESOURCE_ATTRIBUTES=service.name=", "program"),
        ("", "program"),
    ] {
        let resource = resource::read(&mut variables(settings), "program".into());
        assert_eq!(resource.get(&"service.name".into()).unwrap().as_str(), name, "{settings}");
    }
}
