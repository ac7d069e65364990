//! Lengths of time as people write them, such as `1h30m`.

use std::time::Duration;

use fundu::TimeUnit::{Day, Hour, MilliSecond, Minute, Second, Week, Year};
use fundu::{DurationParser, TimeUnit};

const MAX_DURATION: Duration = Duration::from_secs(365 * 24 * 3600);
const MAX_AGE: Duration = Duration::from_secs(101 * 365 * 24 * 3600);

/// Rounds to a millisecond. Every number needs a unit, except for a lone `0`.
pub fn parse(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a time with its unit, such as 500ms, 30s, 10m, 1h30m or 2d";
    let duration = sum(text, &[Day, Hour, Minute, Second, MilliSecond]).ok_or(EXPECTED)?;
    if duration <= MAX_DURATION { Ok(duration) } else { Err("a time is at most 365d") }
}

/// The same, with weeks and years too.
pub fn age(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str =
        "expected an age with its unit, such as 12h, 90d, 6w or 2y; m is minutes";
    let age = sum(text, &[Year, Week, Day, Hour, Minute, Second, MilliSecond]).ok_or(EXPECTED)?;
    if age <= MAX_AGE { Ok(age) } else { Err("an age is at most 100y") }
}

fn sum(text: &str, units: &[TimeUnit]) -> Option<Duration> {
    let parser =
        DurationParser::builder().time_units(units).disable_exponent().disable_infinity().build();
    let text = if text.trim() == "0" { "0s" } else { text.trim() };
    // fundu takes a sign, and reads a number with no unit as seconds.
    if text.contains(['+', '-']) || !text.ends_with(char::is_alphabetic) {
        return None;
    }
    // Its own splitting into terms would read `1.2.3s` as 1.2 s and 0.3 s.
    let terms =
        text.as_bytes().chunk_by(|a, b| !a.is_ascii_alphabetic() || b.is_ascii_alphabetic());
    let read = |term| Duration::try_from(parser.parse(str::from_utf8(term).ok()?).ok()?).ok();
    let nanos: Option<u128> = terms.map(|term| Some(read(term)?.as_nanos())).sum();
    let millis = (nanos? + 500_000) / 1_000_000;
    Some(millis.try_into().map_or(Duration::MAX, Duration::from_millis))
}

/// A parser for a bare number of seconds.
pub fn seconds_up_to(max: f64) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let seconds = text.parse().ok().filter(|seconds| (0.001..=max).contains(seconds));
        let expected = || format!("expected seconds, from 0.001 to {max}");
        seconds.map(Duration::from_secs_f64).ok_or_else(expected)
    }
}

/// Writes a duration in the form that [`parse`] reads.
pub fn show(duration: Duration) -> String {
    let units = [("d", 86_400_000), ("h", 3_600_000), ("m", 60_000), ("s", 1000), ("ms", 1)];
    let (mut rest, mut text) = (duration.as_millis(), String::new());
    for (name, size) in units {
        if rest >= size {
            text += &format!("{}{name}", rest / size);
            rest %= size;
        }
    }
    if text.is_empty() { "0s".to_owned() } else { text }
}

/// Reads a protobuf duration. It is zero if it is absent or negative.
pub fn of(field: Option<impl TryInto<Duration>>) -> Duration {
    field.and_then(|field| field.try_into().ok()).unwrap_or_default()
}

/// Converts to a protobuf duration.
pub fn proto<T: TryFrom<Duration>>(duration: Option<Duration>) -> Option<T> {
    duration?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_units_and_is_shown_as_it_is_read() {
        for text in ["0s", "200ms", "1h30m", "365d"] {
            assert_eq!(parse(text).map(show).as_deref(), Ok(text));
        }
        assert_eq!(parse("1.5m"), Ok(Duration::from_secs(90)));
        for text in ["", "10", "1m30", "-1s", "s", "1x", "1e9s", "１s", "366d", &"9".repeat(400)] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn terms_add_up_in_any_order_and_round_to_a_millisecond() {
        for (text, millis) in [(" 0 ", 0), ("1.s", 1000), ("1s.5m1s", 32_000), ("1.5ms", 2)] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)), "{text}");
        }
    }

    #[test]
    fn an_age_may_be_years_but_not_months() {
        let days = |text| age(text).map(|age| age.as_secs_f64() / 86_400.0);
        assert_eq!([days("730d"), days("6w"), days("2y")], [Ok(730.0), Ok(42.0), Ok(730.5)]);
        assert!(["6M", "6mo", "30", "102y"].iter().all(|text| age(text).is_err()));
    }

    #[test]
    fn an_ambiguous_or_overflowing_time_is_refused() {
        let huge = format!("{}s1000ms", u64::MAX);
        for text in ["1M", "1y", "1 30s", "1.2.3s", "1m+5s", "1m-0s", "inf", &huge] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
