use crate::{Detail, Seat};

/// What a step tells, besides its effects. The default tells nothing.
///
/// ```
/// use teban_game::{Detail, Disclosure, Seat};
///
/// let card = Detail::from_iter([("card".to_owned(), "QS".into())]);
/// let dealt = Disclosure::public("north draws a card").tell([Seat(0)], card);
/// assert_eq!(dealt.notes[0].seats, [Seat(0)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Disclosure {
    /// What everyone is told.
    pub public_text: String,
    /// What only some seats are told.
    pub notes: Vec<Note>,
}

impl Disclosure {
    /// Tells everyone this text.
    pub fn public(text: impl Into<String>) -> Self {
        Self { public_text: text.into(), notes: Vec::new() }
    }

    /// Also tells these seats something that nobody else learns.
    #[must_use]
    pub fn tell(mut self, seats: impl IntoIterator<Item = Seat>, detail: Detail) -> Self {
        self.notes.push(Note { seats: seats.into_iter().collect(), detail });
        self
    }
}

/// Something that only some seats are told.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Note {
    /// The seats that may read it.
    pub seats: Vec<Seat>,
    /// What they learn.
    pub detail: Detail,
}
