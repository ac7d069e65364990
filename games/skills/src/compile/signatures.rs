//! Matches listeners with the signatures of actions, such as `Jab.use.emitted.global.damage`.
//!
//! A skill may have a thousand signatures and a long name, so its name is compared only once.

use std::collections::HashMap;

/// No signature has more after the name: a reducer's name, a phase and a tag.
const LONGEST_REST: usize = 256;

/// The listeners that may hear one name's actions, each by its index.
pub struct Audience<'a> {
    /// By what follows the name.
    exact: HashMap<&'a str, Vec<usize>>,
    patterns: Vec<Pattern<'a>>,
}

struct Pattern<'a> {
    listener: usize,
    text: &'a str,
    is_in_name: bool,
    /// What is left of it for each way in which it can begin in the name and go on after it.
    overhangs: Vec<&'a str>,
}

impl<'a> Audience<'a> {
    /// `wanted` is what each listener listens for.
    pub fn of(name: &str, wanted: impl Iterator<Item = &'a str>) -> Self {
        let mut audience = Self { exact: HashMap::new(), patterns: Vec::new() };
        for (listener, text) in wanted.enumerate() {
            if let Some(text) = text.strip_prefix('$') {
                let dots = text.rmatch_indices('.').map(|(at, _)| text.split_at(at));
                let overhangs = dots
                    .take_while(|(_, after)| after.len() <= LONGEST_REST)
                    .filter_map(|(before, after)| name.ends_with(before).then_some(after))
                    .collect();
                let is_in_name = name.contains(text);
                audience.patterns.push(Pattern { listener, text, is_in_name, overhangs });
            } else if let Some(rest) = text.strip_prefix(name) {
                audience.exact.entry(rest).or_default().push(listener);
            }
        }
        audience
    }

    /// The listeners to the name followed by `rest`, which begins with a dot. A later entry
    /// replaces an earlier one, and an exact one beats a pattern, so they come in that order.
    pub fn listeners(&self, rest: &str) -> Vec<usize> {
        let fits = |pattern: &&Pattern| {
            pattern.is_in_name
                || rest.contains(pattern.text)
                || pattern.overhangs.iter().any(|overhang| rest.starts_with(overhang))
        };
        let exact = self.exact.get(rest).into_iter().flatten().rev().copied();
        exact.chain(self.patterns.iter().filter(fits).map(|pattern| pattern.listener)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_fits_exactly_the_signatures_that_contain_it() {
        let whole = "Mk. II.use.done.global.delay";
        let signatures =
            [("Mk. II", ".use.done.global.delay"), ("Mk", ".use"), ("II.use", ".stop")];
        for (start, end) in (0..whole.len()).flat_map(|end| (0..=end).map(move |it| (it, end))) {
            let pattern = format!("${}", &whole[start..end]);
            for (name, rest) in signatures {
                let fits = Audience::of(name, [&*pattern].into_iter()).listeners(rest) == [0];
                assert_eq!(fits, [name, rest].concat().contains(&pattern[1..]), "{pattern} {name}");
            }
        }
    }
}
