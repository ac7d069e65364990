//! Reads variables by OpenTelemetry's rules: an empty one is unset, a choice may be in any case,
//! and a bad value is ignored with a warning.

use std::collections::HashMap;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::Duration;

use percent_encoding::percent_decode_str;

/// What the specification allows in place of no limit.
const NO_TIMEOUT: Duration = Duration::from_millis(i32::MAX as u64);

/// Where a method takes several names, the first with a good value decides.
pub struct Variables {
    values: HashMap<OsString, OsString>,
    pub warnings: Vec<String>,
}

impl Variables {
    pub fn new(values: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        Self { values: values.into_iter().collect(), warnings: Vec::new() }
    }

    /// A variable's name and value.
    pub fn get<'a>(&self, names: &[&'a str]) -> Option<(&'a str, String)> {
        names.iter().find_map(|&name| {
            let value = self.values.get(&OsString::from(name))?.to_string_lossy();
            (!value.trim().is_empty()).then(|| (name, value.trim().to_owned()))
        })
    }

    /// A warning quotes the value, so this is not for secrets.
    fn parse<T>(
        &mut self,
        names: &[&str],
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        names.iter().find_map(|&name| {
            let (_, value) = self.get(&[name])?;
            let parsed = parse(&value);
            if parsed.is_none() {
                self.warnings.push(format!("{name}={value:?} is ignored: expected {expected}"));
            }
            parsed
        })
    }

    pub fn choice<T: Clone>(&mut self, names: &[&str], choices: &[(&str, T)]) -> Option<T> {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        self.parse(names, &words.join(" or "), |value| {
            let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(value));
            chosen.map(|(_, choice)| choice.clone())
        })
    }

    pub fn boolean(&mut self, names: &[&str]) -> bool {
        // A bad value means false, and the next name is not tried.
        let Some((name, _)) = self.get(names) else { return false };
        self.choice(&[name], &[("true", true), ("false", false)]).unwrap_or(false)
    }

    pub fn integer(&mut self, names: &[&str], range: RangeInclusive<u32>) -> Option<u32> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.parse(names, &expected, |value| value.parse().ok().filter(|n| range.contains(n)))
    }

    pub fn ratio(&mut self, name: &str) -> Option<f64> {
        let parse = |value: &str| value.parse().ok().filter(|ratio| (0.0..=1.0).contains(ratio));
        self.parse(&[name], "a number from 0 to 1", parse)
    }

    pub fn duration(&mut self, names: &[&str]) -> Option<Duration> {
        let milliseconds = self.parse(names, "milliseconds", |value| value.parse::<u32>().ok())?;
        Some(Duration::from_millis(milliseconds.into()))
    }

    pub fn timeout(&mut self, names: &[&str]) -> Option<Duration> {
        self.duration(names).map(|timeout| if timeout.is_zero() { NO_TIMEOUT } else { timeout })
    }

    /// Returns the `supported` words that are in a comma-separated list.
    pub fn list<'a>(&mut self, name: &str, supported: &[&'a str]) -> Vec<&'a str> {
        let Some((_, value)) = self.get(&[name]) else { return Vec::new() };
        let known = entries(&value).filter_map(|entry| {
            let word = supported.iter().find(|word| word.eq_ignore_ascii_case(entry));
            if word.is_none() {
                let expected = supported.join(" or ");
                self.warnings.push(format!("{entry:?} in {name} is ignored: expected {expected}"));
            }
            word.copied()
        });
        known.collect()
    }

    /// The entries of `key=value,key=value`, percent-decoded. No warning quotes one.
    pub fn pairs<T>(&mut self, names: &[&str], parse: impl Fn(&str, &str) -> Option<T>) -> Vec<T> {
        let Some((name, value)) = self.get(names) else { return Vec::new() };
        let decode = |text: &str| Some(percent_decode_str(text.trim()).decode_utf8().ok()?.into());
        let parse_entry = |entry: &str| {
            let (key, value) = entry.split_once('=').filter(|(key, _)| !key.is_empty())?;
            let (key, value): (String, String) = (decode(key)?, decode(value)?);
            parse(&key, &value)
        };
        let pairs = entries(&value).zip(1..).filter_map(|(entry, number)| {
            let pair = parse_entry(entry);
            if pair.is_none() {
                let warning = format!("entry {number} of {name} is ignored: expected KEY=VALUE");
                self.warnings.push(warning);
            }
            pair
        });
        pairs.collect()
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// The names of an OTLP exporter's option: that for traces, then that for all signals.
macro_rules! otlp {
    ($option:literal) => {
        &[concat!("OTEL_EXPORTER_OTLP_TRACES_", $option), concat!("OTEL_EXPORTER_OTLP_", $option)]
    };
}
pub(super) use otlp;
