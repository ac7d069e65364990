//! Matches listeners with the signatures of actions, such as `Jab.use.emitted.global.damage`.
//!
//! A skill may have a thousand signatures and a long name, so its name is compared only once.

use std::collections::HashMap;

/// An upper bound on what follows the name in a signature: a reducer's name, a phase and a tag.
const MAX_SUFFIX_BYTES: usize = 256;

/// The listeners that may match one name's actions, each by its index.
pub struct ListenerIndex<'a> {
    /// By what follows the name.
    exact: HashMap<&'a str, Vec<usize>>,
    patterns: Vec<Pattern<'a>>,
}

struct Pattern<'a> {
    listener: usize,
    text: &'a str,
    is_in_name: bool,
    /// For each way in which the pattern can begin inside the name, the part that follows the name.
    remainders: Vec<&'a str>,
}

impl<'a> ListenerIndex<'a> {
    /// `wanted` is what each listener listens for.
    pub fn of(name: &str, wanted: impl Iterator<Item = &'a str>) -> Self {
        let mut by_name = Self { exact: HashMap::new(), patterns: Vec::new() };
        for (listener, text) in wanted.enumerate() {
            if let Some(text) = text.strip_prefix('$') {
                let dots = text.rmatch_indices('.').map(|(at, _)| text.split_at(at));
                let remainders = dots
                    .take_while(|(_, after)| after.len() <= MAX_SUFFIX_BYTES)
                    .filter_map(|(before, after)| name.ends_with(before).then_some(after))
                    .collect();
                let is_in_name = name.contains(text);
                by_name.patterns.push(Pattern { listener, text, is_in_name, remainders });
            } else if let Some(rest) = text.strip_prefix(name) {
                by_name.exact.entry(rest).or_default().push(listener);
            }
        }
        by_name
    }

    /// The listeners to the name followed by `rest`, which begins with a dot. A later entry
    /// replaces an earlier one, and an exact one beats a pattern, so they come in that order.
    pub fn listeners(&self, rest: &str) -> Vec<usize> {
        let fits = |pattern: &&Pattern| {
            pattern.is_in_name
                || rest.contains(pattern.text)
                || pattern.remainders.iter().any(|remainder| rest.starts_with(remainder))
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
        for (start, end) in (0..whole.len()).flat_map(|end| (0..=end).map(move |at| (at, end))) {
            let pattern = format!("${}", &whole[start..end]);
            for (name, rest) in signatures {
                let fits = ListenerIndex::of(name, [&*pattern].into_iter()).listeners(rest) == [0];
                assert_eq!(fits, [name, rest].concat().contains(&pattern[1..]), "{pattern} {name}");
            }
        }
    }
}
