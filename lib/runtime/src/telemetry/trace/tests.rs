use super::*;

fn traceparent(trace: usize, flags: u8) -> String {
    format!("00-{trace:032x}-00000000000000ab-{flags:02x}")
}

fn headers(pairs: &[(&str, &str)]) -> HeaderMap {
    pairs.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

fn outside_call(pairs: &[(&str, &str)]) -> Trace {
    Trace::of_call(&headers(pairs), None, || false)
}

fn sent(trace: &Trace) -> HeaderMap {
    let mut headers = HeaderMap::new();
    trace.sync_scope(|| propagate(&mut headers));
    headers
}

#[test]
fn a_malformed_traceparent_is_dropped_with_its_tracestate() {
    let good = traceparent(0xc, 1);
    let (long, reserved) = (format!("{good}-00"), good.replacen("00", "ff", 1));
    for bad in ["", &good[..54], &good.to_uppercase(), &traceparent(0, 1), &long, &reserved] {
        let call = outside_call(&[("traceparent", bad), ("tracestate", "a=b")]);
        assert!(sent(&call).is_empty(), "{bad}");
    }
    let later_version = long.replacen("00", "01", 1);
    assert_eq!(sent(&outside_call(&[("traceparent", &later_version)]))["traceparent"], good);
}

#[test]
fn only_a_service_may_list_a_batchs_parents() {
    let given =
        headers(&[("traceparent", &traceparent(1, 1)), (BATCH_PARENTS, &traceparent(2, 1))]);
    assert_eq!(sent(&Trace::of_call(&given, None, || true)), given);
    assert!(!sent(&Trace::of_call(&given, None, || false)).contains_key(BATCH_PARENTS));
}

#[test]
fn a_batch_lists_its_sampled_calls_and_keeps_the_first_ones_headers() {
    let calls = [(1, 0, "a"), (2, 1, "b"), (3, 0, "c"), (4, 1, "d")].map(|(trace, flags, id)| {
        outside_call(&[("traceparent", &traceparent(trace, flags)), ("x-request-id", id)])
    });
    let (second, fourth) = (traceparent(2, 1), traceparent(4, 1));
    let expected = [("traceparent", &*second), (BATCH_PARENTS, &fourth), ("x-request-id", "b")];
    assert_eq!(sent(&Trace::of_batch(calls.iter())), headers(&expected));
    let unsampled = [Trace::default(), calls[0].clone()];
    assert_eq!(sent(&Trace::of_batch(unsampled.iter())), sent(&calls[0]));
}

#[test]
fn the_headers_of_the_fullest_batch_stay_under_7_kib() {
    let calls: Vec<_> = (1..=2 * MAX_PARENTS)
        .map(|trace| {
            let parent = traceparent(trace, 1);
            outside_call(&[&[("traceparent", &*parent)], &[("x-b3-flags", "1"); 500][..]].concat())
        })
        .collect();
    let sent = sent(&Trace::of_batch(calls.iter()));
    let bytes: usize = sent.iter().map(|(key, value)| key.as_str().len() + value.len() + 32).sum();
    assert!(bytes < 7 << 10, "{bytes}");
    assert_eq!(sent[BATCH_PARENTS].to_str().unwrap().split(',').count(), MAX_PARENTS - 1);
}
