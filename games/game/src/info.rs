/// What a game is and what it can do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// The id that clients use, such as `blokus`.
    pub id: String,
    /// The name for people.
    pub title: String,
    /// Changes whenever a ruling or the layout of [`State::encode`](crate::State::encode) does.
    pub rules_version: String,
    /// The variants; the first is the default.
    pub variants: Vec<Variant>,
    /// The options that a setup may have.
    pub options: Vec<OptionInfo>,
    /// The record formats that it writes, named by file extension; the first is the default.
    pub record_formats: Vec<String>,
    /// Some actions are accepted although [`State::legal`](crate::State::legal) leaves them out.
    pub accepts_unlisted: bool,
    /// Set it if a player can make one step slow to judge, as when the setup holds their own code.
    /// Their actions are then never batched with those of other players.
    pub judge_separately: bool,
}

impl GameInfo {
    /// A game with no options and no record formats.
    pub fn new(id: &str, title: &str, rules_version: &str, variants: Vec<Variant>) -> Self {
        Self {
            id: id.to_owned(),
            title: title.to_owned(),
            rules_version: rules_version.to_owned(),
            variants,
            ..Self::default()
        }
    }
}

/// One way to play a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The id that clients use, such as `duo`.
    pub id: String,
    /// The name for people.
    pub title: String,
    /// A name for each seat, in order.
    pub seats: Vec<String>,
    /// What it needs of the referee, besides open moves.
    pub traits: Traits,
}

impl Variant {
    /// A variant with one seat for each name.
    pub fn new(id: &str, title: &str, seats: &[&str]) -> Self {
        let (id, title) = (id.to_owned(), title.to_owned());
        Self { id, title, seats: owned(seats), traits: Traits::default() }
    }
}

/// What a variant needs of the referee. The default is nothing.
///
/// ```
/// let mut poker = teban_game::Variant::new("heads-up", "Two players", &["button", "big blind"]);
/// poker.traits.chance = true;
/// poker.traits.secrets = true;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// It has dice or shuffles. See [`State::apply_chance`](crate::State::apply_chance).
    pub chance: bool,
    /// It hides something, as simultaneous moves do too. Actions and draws are then secret, but
    /// for what [`State::disclose`](crate::State::disclose) tells.
    pub secrets: bool,
    /// Its secrets become public when the match ends.
    pub reveal_at_end: bool,
    /// A seat whose flag falls gets [`State::default_action`](crate::State::default_action).
    pub default_actions: bool,
}

/// One key of [`Setup::options`](crate::Setup::options).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The key.
    pub name: String,
    /// What it does, in a sentence.
    pub description: String,
    /// The values it takes, the default first; empty if it takes free text or a number.
    pub choices: Vec<String>,
}

impl OptionInfo {
    /// Describes an option.
    pub fn new(name: &str, description: &str, choices: &[&str]) -> Self {
        Self { name: name.to_owned(), description: description.to_owned(), choices: owned(choices) }
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}
