//! A played match's time control, in the words of each format.

use std::time::Duration;

use teban_game::TimeControl;

pub(super) fn describe(control: TimeControl, format: &str) -> String {
    match format {
        // CSA has no place for periods, and keeps the Japanese words under their own key.
        "csa" if control.periods <= 1 => csa(control),
        "psn" => english(control),
        _ => japanese(control),
    }
}

/// Version 2's `hh:mm+ss` where that holds it all, and otherwise version 3's three times.
fn csa(TimeControl { main, increment, byoyomi, .. }: TimeControl) -> String {
    let minutes = main.as_secs() / 60;
    let is_whole = main == Duration::from_secs(60 * minutes) && byoyomi.subsec_nanos() == 0;
    if increment.is_zero() && is_whole {
        return format!("{:02}:{:02}+{:02}", minutes / 60, minutes % 60, byoyomi.as_secs());
    }
    [main, byoyomi, increment].map(|time| time.as_secs_f64().to_string()).join("+")
}

/// `10分+30秒`, as 81Dojo and lishogi write a byoyomi.
fn japanese(TimeControl { main, increment, byoyomi, periods, .. }: TimeControl) -> String {
    let length = |time| in_units(time, ["日", "分", "秒"]);
    let mut text = length(main);
    if !byoyomi.is_zero() {
        text += &format!("+{}", in_units(byoyomi, ["日", "", "秒"]));
        text.extend((periods > 1).then(|| format!("×{periods}回")));
    }
    match (increment.is_zero(), byoyomi.is_zero()) {
        (true, true) => text + "切れ負け",
        (true, false) => text,
        (false, _) => format!("{text}(1手ごとに{}加算)", length(increment)),
    }
}

fn english(TimeControl { main, increment, byoyomi, periods, .. }: TimeControl) -> String {
    let length = |time| in_units(time, [" d", " min", " s"]);
    let mut text = length(main);
    text.extend((!increment.is_zero()).then(|| format!(" + {} increment", length(increment))));
    let count = if periods > 1 { format!("{periods} x ") } else { String::new() };
    text.extend((!byoyomi.is_zero()).then(|| format!(" + {count}{} byoyomi", length(byoyomi))));
    text
}

/// A time in the largest of days, minutes and seconds that has a name and divides it.
fn in_units(time: Duration, [day, minute, second]: [&str; 3]) -> String {
    let millis = time.as_millis();
    match () {
        () if millis > 0 && millis.is_multiple_of(86_400_000) => {
            format!("{}{day}", millis / 86_400_000)
        }
        () if !minute.is_empty() && millis.is_multiple_of(60_000) => {
            format!("{}{minute}", millis / 60_000)
        }
        () => format!("{}{second}", time.as_secs_f64()),
    }
}
