//! Where an id is taken to mean the player in text that someone typed.

use super::rewrite::Renaming;

/// A shorter id, such as "1" or "ann", may well mean something else in a stranger's text.
const MIN_DISTINCTIVE_BYTES: usize = 8;
/// With one of these beside it, an id may be a part of a longer one.
const JOINERS: &str = "-_.@+|";

impl Renaming {
    /// Whether the id is looked for in the text of matches that the player has no part in.
    pub fn is_distinctive(&self) -> bool {
        self.player.len() >= MIN_DISTINCTIVE_BYTES
    }

    /// Whether a label or a request id names the player, who may take part in its match.
    pub fn is_in_text(&self, text: &str, takes_part: bool) -> bool {
        let joiners = if takes_part { "" } else { JOINERS };
        (takes_part || self.is_distinctive()) && !self.words(text, joiners).is_empty()
    }

    /// The new text of a file that lists the id as so many of its players. It is empty if the id is
    /// escaped there, or cannot be told from the file's syntax.
    pub fn in_file(&self, text: &str, listed: usize) -> String {
        let starts = self.words(text, JOINERS);
        if starts.len() < listed || starts.len() > listed && !self.is_distinctive() {
            return String::new();
        }
        let (mut changed, mut copied) = (String::new(), 0);
        for start in starts {
            changed.extend([&text[copied..start], &self.pseudonym]);
            copied = start + self.player.len();
        }
        changed + &text[copied..]
    }

    /// Where the id stands as a whole word. A word also ends where ASCII meets another script,
    /// since Japanese has no spaces.
    fn words(&self, text: &str, joiners: &str) -> Vec<usize> {
        let goes_on = |end: Option<char>, rest: &mut dyn Iterator<Item = char>| {
            let is_ascii = end.is_some_and(|end| end.is_ascii());
            let next = rest.take(2).find(|next| !joiners.contains(*next));
            next.is_some_and(|next| next.is_alphanumeric() && next.is_ascii() == is_ascii)
        };
        let id = &self.player;
        let is_word = |start: &usize| {
            !goes_on(id.chars().next(), &mut text[..*start].chars().rev())
                && !goes_on(id.chars().next_back(), &mut text[start + id.len()..].chars())
        };
        text.match_indices(id).map(|(start, _)| start).filter(is_word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(player: &str) -> Renaming {
        Renaming { player: player.to_owned(), pseudonym: "X".to_owned() }
    }

    #[test]
    fn a_strangers_label_must_have_a_long_id_on_its_own() {
        for (id, text, in_own, in_strangers) in [
            ("ann", "ann-vs-bo", true, false),
            ("ann", "annさん", true, false),
            ("ann", "joann ann2 Ann", false, false),
            ("john.smith", "by john.smith.", true, true),
            ("john.smith", "john.smith-jr", true, false),
            ("田中一", "先手：田中一", true, true),
            ("田中一", "田中一郎 山田中一", false, false),
        ] {
            let found = [true, false].map(|takes_part| of(id).is_in_text(text, takes_part));
            assert_eq!(found, [in_own, in_strangers], "{id} in {text}");
        }
    }

    #[test]
    fn a_file_keeps_its_text_only_if_the_id_can_be_told_from_the_rest() {
        for (id, text, expected) in [
            ("ann", "PB[ann]PW[joann]", "PB[X]PW[joann]"),
            ("john.smith", "PB[john.smith]C[john.smith won]", "PB[X]C[X won]"),
            ("田中一", "先手：田中一\n後手：田中一郎", "先手：X\n後手：田中一郎"),
            ("B", "PB[B];B[e10]", ""),
            ("o]neil-bob", r"PB[o\]neil-bob]", ""),
        ] {
            assert_eq!(of(id).in_file(text, 1), expected, "{id}");
        }
    }
}
