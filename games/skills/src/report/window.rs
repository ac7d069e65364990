//! Finds the stretch of a run with the most damage.

use super::Window;

/// The clock after a play, and its damage.
pub(super) struct Sample {
    pub clock: f64,
    pub damage: f64,
}

/// A window starts at a play, and ends just before the first play that is `length` or more later.
/// The length is above 0.
pub(super) fn best(samples: &[Sample], length: f64) -> Option<Window> {
    let mut best: Option<(usize, usize, f64)> = None;
    let (mut end, mut sum) = (0, 0.0);
    for (start, first) in samples.iter().enumerate() {
        while let Some(next) = samples.get(end).filter(|next| next.clock - first.clock < length) {
            sum += next.damage;
            end += 1;
        }
        if end == samples.len() {
            break;
        }
        // The sliding sum gathers rounding errors, which must not break a tie.
        if best.is_none_or(|(.., max)| sum - max > max.abs() * 1e-12) {
            best = Some((start, end, sum));
        }
        sum -= first.damage;
    }
    best.map(|(start, end, _)| Window {
        start: samples[start].clock,
        end: samples[end].clock,
        damage: samples[start..end].iter().fold(0.0, |sum, play| sum + play.damage),
    })
}
