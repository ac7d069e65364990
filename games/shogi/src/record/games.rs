//! Takes a file's games one at a time, so that only one tree is ever in memory.

use teban_game::RecordError;

use super::limits;
use super::model::Tree;

/// Once a file's warnings pass this, later games only count theirs.
const MAX_WARNING_BYTES: usize = 2_000_000;

pub(super) struct GameSink<'a> {
    each: &'a mut dyn FnMut(Tree),
    count: usize,
    warning_bytes: usize,
}

impl<'a> GameSink<'a> {
    pub fn new(each: &'a mut dyn FnMut(Tree)) -> Self {
        Self { each, count: 0, warning_bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Fails if one more game would pass the limit for a file.
    pub fn check_limit(&self) -> Result<(), RecordError> {
        limits::GAMES.check(None, self.count + 1)
    }

    pub fn push(&mut self, mut tree: Tree) {
        if self.warning_bytes > MAX_WARNING_BYTES {
            tree.warnings = std::mem::take(&mut tree.brief_warnings);
        }
        self.warning_bytes += tree.warnings.iter().map(String::len).sum::<usize>();
        self.count += 1;
        (self.each)(tree);
    }
}
