//! What a match's creator chooses, checked once.

use std::collections::BTreeMap;
use std::time::Duration;

use teban_proto::log::v1::{self as log, Takeover, TimeControl, Visibility};

use crate::clock::DAY;
use crate::time::stored;
use crate::{PlayerId, Refusal};

const YEAR: Duration = Duration::from_secs(365 * DAY.as_secs());
const DEFAULT_LAG: Duration = Duration::from_millis(200);
const MAX_LAG: Duration = Duration::from_secs(5);
const MAX_PERIODS: i32 = 100;
const MAX_LABELS: usize = 16;
const MAX_KEY_BYTES: usize = 64;
const MAX_VALUE_BYTES: usize = 128;

/// The terms on which a match is played.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The seats.
    pub seats: Vec<log::Seat>,
    /// Who may see it.
    pub visibility: Visibility,
    /// The clocks.
    pub time_control: Option<TimeControl>,
    /// Its players may agree to a draw.
    pub allow_draws: bool,
    /// How long it waits for players.
    pub expire_after: Option<prost_types::Duration>,
    /// What becomes of an abandoned seat.
    pub takeover: Option<Takeover>,
    /// If false, it is not rated.
    pub rated: Option<bool>,
    /// Its players may use analysis and bots.
    pub allow_assistance: bool,
    /// If false, no move may be taken back.
    pub allow_takebacks: Option<bool>,
    /// Its players may abort or leave it, although a host creates it.
    pub allow_abort: bool,
    /// What it is filed under.
    pub labels: BTreeMap<String, String>,
}

impl Terms {
    /// Checks the terms and fills in their defaults.
    pub fn resolve(self) -> Result<Self, Refusal> {
        for seat in self.seats.iter().filter(|seat| seat.invited || !seat.player_id.is_empty()) {
            PlayerId::new(seat.player_id.clone())?;
        }
        require_valid_labels(&self.labels)?;
        let is_too_short = |takeover: Takeover| {
            bounded_duration("takeover.after", takeover.after.unwrap_or_default(), YEAR)
                .map(|after| after.as_secs() == 0)
        };
        if self.takeover.map(is_too_short).transpose()? == Some(true) {
            return Err(Refusal::InvalidTime("takeover.after is at least a second".to_owned()));
        }
        let expiry =
            self.expire_after.map_or(Ok(DAY), |time| positive_duration("expire_after", time))?;
        let time_control = self.time_control.map(time_control).transpose()?;
        Ok(Self { time_control, expire_after: Some(stored(expiry)), ..self })
    }

    /// The levels of all the bots that it names, which the game must have.
    pub fn bot_levels(&self) -> impl Iterator<Item = i32> {
        let seated = self.seats.iter().map(|seat| seat.bot_level).filter(|&level| level != 0);
        seated.chain(self.takeover.map(|takeover| takeover.bot_level))
    }
}

/// Checks that a match could have these labels.
pub fn require_valid_labels(labels: &BTreeMap<String, String>) -> Result<(), Refusal> {
    let problem = if labels.len() > MAX_LABELS {
        format!("a match has at most {MAX_LABELS} labels")
    } else if labels.keys().any(|key| !(1..=MAX_KEY_BYTES).contains(&key.len())) {
        format!("a label's key has 1 to {MAX_KEY_BYTES} bytes")
    } else if labels.values().any(|value| value.len() > MAX_VALUE_BYTES) {
        format!("a label's value has at most {MAX_VALUE_BYTES} bytes")
    } else if labels.keys().chain(labels.values()).any(|text| text.contains(char::is_control)) {
        "a label cannot hold a control character".to_owned()
    } else {
        return Ok(());
    };
    Err(Refusal::InvalidLabel(problem))
}

fn time_control(asked: TimeControl) -> Result<TimeControl, Refusal> {
    let read = |name, time: Option<_>| {
        time.map_or(Ok(Duration::ZERO), |time| bounded_duration(name, time, YEAR))
    };
    let (main, byoyomi) = (read("main", asked.main)?, read("byoyomi", asked.byoyomi)?);
    let increment = read("increment", asked.increment)?;
    let lag = asked.lag_allowance.map(|lag| bounded_duration("lag_allowance", lag, MAX_LAG));
    let (periods, days_per_move) = (asked.periods, asked.days_per_move);
    let problem = if !(0..=365).contains(&days_per_move) {
        "days_per_move is from 1 to 365"
    } else if days_per_move > 0 && !(main + byoyomi + increment).is_zero() {
        "days_per_move stands in place of main, increment and byoyomi"
    } else if days_per_move == 0 && (main + byoyomi).is_zero() {
        "a time control needs main, byoyomi or days_per_move"
    } else if !(0..=MAX_PERIODS).contains(&periods) || periods > 0 && byoyomi.is_zero() {
        "periods is from 1 to 100, and needs byoyomi"
    } else {
        let given = |time: Duration| (!time.is_zero()).then(|| stored(time));
        return Ok(TimeControl {
            main: given(main),
            increment: given(increment),
            byoyomi: given(byoyomi),
            periods: periods.max((!byoyomi.is_zero()).into()),
            days_per_move,
            lag_allowance: Some(stored(lag.unwrap_or(Ok(DEFAULT_LAG))?)),
        });
    };
    Err(Refusal::InvalidTime(problem.to_owned()))
}

/// A time from a millisecond to a year.
pub(crate) fn positive_duration(
    name: &str,
    time: prost_types::Duration,
) -> Result<Duration, Refusal> {
    let time = Some(bounded_duration(name, time, YEAR)?).filter(|time| !time.is_zero());
    time.ok_or_else(|| Refusal::InvalidTime(format!("{name} is at least a millisecond")))
}

/// In whole milliseconds.
fn bounded_duration(
    name: &str,
    time: prost_types::Duration,
    limit: Duration,
) -> Result<Duration, Refusal> {
    let time = Duration::try_from(time).ok().filter(|&time| time <= limit);
    let time = time.map(|time| Duration::from_millis(time.as_millis() as u64));
    time.ok_or_else(|| Refusal::InvalidTime(format!("{name} is from 0 to {} s", limit.as_secs())))
}
