//! Log lines on standard error, at the levels in `TEBAN_LOG` (`debug`, `warn,teban_history=debug`).

use std::fmt;

use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, format, layer};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

use super::Trace;

/// Logs as a service does: in JSON, unless `TEBAN_LOG_FORMAT` is `text`.
pub fn init_logging(default: LevelFilter) {
    init(default, true);
}

/// Logs for a person: in text, unless `TEBAN_LOG_FORMAT` is `json`.
pub fn init_terminal_logging(default: LevelFilter) {
    init(default, false);
}

fn init(default: LevelFilter, json_by_default: bool) {
    let asked = variable("TEBAN_LOG").map(|levels| levels.parse::<Targets>());
    let levels = match &asked {
        Some(Ok(levels)) => levels.clone(),
        _ => Targets::new().with_default(default).with_target("sqlx", LevelFilter::ERROR),
    };
    let (json, understood) = match variable("TEBAN_LOG_FORMAT").as_deref() {
        Some("json") => (true, true),
        Some("text") => (false, true),
        other => (json_by_default, other.is_none()),
    };
    let lines = layer().with_writer(std::io::stderr);
    let lines = if json {
        let format = format().json().flatten_event(true);
        lines.json().event_format(WithTraceId { format, json }).boxed()
    } else {
        lines.event_format(WithTraceId { format: format(), json }).boxed()
    };
    // It fails only if logging is set up already.
    let _ = tracing_subscriber::registry().with(lines).with(levels).try_init();
    if let Some(Err(error)) = asked {
        tracing::warn!("TEBAN_LOG is ignored: {error}");
    }
    if !understood {
        tracing::warn!("TEBAN_LOG_FORMAT is ignored: expected json or text");
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Adds the current trace's id as a line's last field.
struct WithTraceId<F> {
    format: F,
    json: bool,
}

impl<S, N, F> FormatEvent<S, N> for WithTraceId<F>
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
    F: FormatEvent<S, N>,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let Some(id) = Trace::current().id() else {
            return self.format.format_event(context, writer, event);
        };
        let mut line = String::new();
        self.format.format_event(context, Writer::new(&mut line), event)?;
        match line.strip_suffix("}\n").filter(|_| self.json) {
            Some(fields) => writeln!(writer, r#"{fields},"trace_id":"{id}"}}"#),
            None => writeln!(writer, "{} trace_id={id}", line.trim_end()),
        }
    }
}
