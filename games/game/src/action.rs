use crate::{Detail, Seat};

/// An action as a player sends it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Any text form that the game reads.
    Text(String),
    /// A structured form that the game documents.
    Detail(Detail),
}

/// An action that a seat submits to be judged.
///
/// ```
/// use teban_game::{Action, Attempt, Seat, serde_json::json};
///
/// let typed = Attempt::text(Seat(0), "7g7f");
/// assert_eq!((typed.action, typed.ignore_turn), (Action::Text("7g7f".into()), false));
///
/// let fields = json!({"from": "7g", "to": "7f"}).as_object().unwrap().clone();
/// let structured = Attempt::new(Seat(0), Action::Detail(fields));
/// assert!(matches!(structured.action, Action::Detail(detail) if detail["to"] == "7f"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// Who acts.
    pub seat: Seat,
    /// What they try.
    pub action: Action,
    /// Judge as if it were this seat's turn, for a preview while others move.
    pub ignore_turn: bool,
}

impl Attempt {
    /// An attempt that is refused unless it is the seat's turn.
    pub fn new(seat: Seat, action: Action) -> Self {
        Self { seat, action, ignore_turn: false }
    }

    /// An attempt in text, which is refused unless it is the seat's turn.
    pub fn text(seat: Seat, text: impl Into<String>) -> Self {
        Self::new(seat, Action::Text(text.into()))
    }
}

/// Which legal actions to list. The default asks for all those of the seat to move.
///
/// ```
/// let mut query = teban_game::Query::default();
/// assert!(query.seat.is_none() && query.filter.is_empty());
///
/// // In shogi, this asks for the moves of one piece.
/// query.filter.insert("from".into(), "7g".into());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Whose actions; `None` is the seat to move. A seat that is not to move has none.
    pub seat: Option<Seat>,
    /// List as if it were that seat's turn.
    pub ignore_turn: bool,
    /// Narrows the list, by keys that the game documents. An unknown key may be refused.
    pub filter: Detail,
    /// Fill in [`LegalAction::detail`].
    pub include_detail: bool,
}

/// An action that would be accepted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegalAction {
    /// The canonical text.
    pub text: String,
    /// The structured form, when asked for. It is accepted as [`Action::Detail`].
    pub detail: Option<Detail>,
}

impl LegalAction {
    /// An action in canonical text, with its structured form if that was asked for.
    pub fn new(text: impl Into<String>, detail: Option<Detail>) -> Self {
        Self { text: text.into(), detail }
    }
}
