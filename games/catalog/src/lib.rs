//! The games that teban ships, to which a program can add its own.

use std::sync::Arc;

use teban_game::{Game, GameInfo, MAX_RECORD_BYTES, RecordError, RecordFile, Violation};
use teban_search::{Policy, Sampler, Searchable};

/// A set of games, found by id.
#[derive(Clone, Default)]
pub struct Catalog {
    entries: Vec<Entry>,
    /// Earlier versions of the rules, each with its game id and rules version.
    earlier: Vec<(String, String, Arc<dyn Game>)>,
}

#[derive(Clone)]
struct Entry {
    id: String,
    game: Arc<dyn Game>,
    bots: Bots,
}

/// What a game gives its bots, besides its rules.
#[derive(Clone)]
enum Bots {
    Generic,
    Searchable(Arc<dyn Searchable>),
    Policy(Arc<dyn Policy>),
    Sampler(Arc<dyn Sampler>),
}

impl Catalog {
    /// The games that teban ships.
    pub fn standard() -> Self {
        Self::default()
            .with_searchable(teban_blokus::Blokus)
            .with_searchable(teban_shogi::Shogi)
            .with(teban_skills::Skills::default())
            .with_policy(teban_liars_dice::LiarsDice)
    }

    /// Adds a game, in place of any with the same id.
    pub fn with(self, game: impl Game + 'static) -> Self {
        self.insert(Arc::new(game), Bots::Generic)
    }

    /// Adds a game that can be simulated too. Like `teban-search`, this is not stable.
    pub fn with_searchable(self, game: impl Searchable + 'static) -> Self {
        let game = Arc::new(game);
        self.insert(game.clone(), Bots::Searchable(game))
    }

    /// Adds a game with secrets that chooses its bots' actions.
    pub fn with_policy(self, game: impl Policy + 'static) -> Self {
        let game = Arc::new(game);
        self.insert(game.clone(), Bots::Policy(game))
    }

    /// Adds a game with secrets whose bots search the states that it samples.
    pub fn with_sampler(self, game: impl Sampler + 'static) -> Self {
        let game = Arc::new(game);
        self.insert(game.clone(), Bots::Sampler(game))
    }

    /// Adds an earlier version of a game's rules. It judges the matches that began under its
    /// `rules_version`, and no new ones.
    pub fn with_earlier(mut self, game: impl Game + 'static) -> Self {
        let GameInfo { id, rules_version, .. } = game.info();
        self.earlier.push((id, rules_version, Arc::new(game)));
        self
    }

    /// The earlier rules of a game that have this version, if they were added.
    pub fn earlier(&self, id: &str, rules_version: &str) -> Option<&dyn Game> {
        let mut earlier = self.earlier.iter();
        let (.., game) =
            earlier.find(|(known, version, _)| known == id && version == rules_version)?;
        Some(&**game)
    }

    fn insert(mut self, game: Arc<dyn Game>, bots: Bots) -> Self {
        let id = game.info().id;
        self.entries.retain(|entry| entry.id != id);
        self.entries.push(Entry { id, game, bots });
        self
    }

    /// Every game, in the order added.
    pub fn games(&self) -> impl Iterator<Item = &dyn Game> {
        self.entries.iter().map(|entry| &*entry.game)
    }

    /// The game with this id, in any letter case.
    pub fn game(&self, id: &str) -> Result<&dyn Game, Violation> {
        Ok(&*self.entry(id)?.game)
    }

    /// The game with this id, if it can be simulated. Like `teban-search`, this is not stable.
    pub fn searchable(&self, id: &str) -> Result<&dyn Searchable, Violation> {
        let entry = self.entry(id)?;
        let Bots::Searchable(game) = &entry.bots else {
            let message = format!("{} cannot be played out", entry.id);
            return Err(Violation::malformed("NOT_SEARCHABLE", message));
        };
        Ok(&**game)
    }

    /// The game with this id, if it was added as a policy.
    pub fn policy(&self, id: &str) -> Option<&dyn Policy> {
        if let Bots::Policy(game) = &self.entry(id).ok()?.bots { Some(&**game) } else { None }
    }

    /// The game with this id, if it was added as a sampler.
    pub fn sampler(&self, id: &str) -> Option<&dyn Sampler> {
        if let Bots::Sampler(game) = &self.entry(id).ok()?.bots { Some(&**game) } else { None }
    }

    /// Reads a record file with whichever game knows its kind.
    pub fn read_records(&self, file: &[u8]) -> Result<(&dyn Game, RecordFile), RecordError> {
        let refusal =
            |reason, message: String| RecordError::new(None, Violation::malformed(reason, message));
        if file.len() > MAX_RECORD_BYTES {
            let message = format!("a record file has at most {MAX_RECORD_BYTES} bytes");
            return Err(refusal("RECORD_TOO_LARGE", message));
        }
        if file.trim_ascii().is_empty() {
            return Err(refusal("UNKNOWN_FORMAT", "the file is empty".to_owned()));
        }
        match self.games().find_map(|game| Some((game, game.read_records(file)?))) {
            Some((game, records)) => Ok((game, records?)),
            None => {
                let known: Vec<_> =
                    self.games().flat_map(|game| game.info().record_formats).collect();
                let message = format!("this is not a game record in any of: {}", known.join(", "));
                Err(refusal("UNKNOWN_FORMAT", message))
            }
        }
    }

    fn entry(&self, id: &str) -> Result<&Entry, Violation> {
        self.entries.iter().find(|entry| entry.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let known: Vec<_> = self.entries.iter().map(|entry| &*entry.id).collect();
            let (id, known) = (Violation::quote(id), known.join(", "));
            Violation::malformed(
                "UNKNOWN_GAME",
                format!("no game is named {id}; there are {known}"),
            )
        })
    }
}
