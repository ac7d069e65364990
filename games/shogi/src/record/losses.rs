//! Warnings about what CSA, JKF, PSN and USI cannot hold.

use super::model::{Closing, Tree};

pub(super) struct Losses<'a> {
    format: &'static str,
    tree: &'a Tree,
    warnings: &'a mut Vec<String>,
}

impl<'a> Losses<'a> {
    pub fn new(format: &'static str, tree: &'a Tree, warnings: &'a mut Vec<String>) -> Self {
        Self { format, tree, warnings }
    }

    /// Warns once of each kind of thing.
    pub fn add(&mut self, thing: &str, consequence: &str) {
        let warning = format!("{} cannot hold {thing}; {consequence}.", self.format);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn left_out(&mut self, things: &str, present: bool) {
        if present {
            self.add(things, "they are left out");
        }
    }

    pub fn variations(&mut self) {
        self.left_out("variations", self.tree.lines.len() > 1);
    }

    pub fn bookmarks(&mut self) {
        self.left_out(
            "bookmarks",
            self.tree.all_notes().any(|notes| notes.bookmarks().next().is_some()),
        );
    }

    pub fn move_number(&mut self) {
        if self.tree.start.ply() != 1 {
            self.add("the start position's move number", "the moves count from 1");
        }
    }
}

pub(super) fn ending_name(closing: &Closing) -> &'static str {
    match closing {
        Closing::Forfeit { .. } => "an ending by default",
        Closing::Disconnection { .. } => "a disconnection",
        Closing::NoMate => "an ending with no mate",
        Closing::Sealed => "an ending by a sealed move",
        Closing::Other(_) => "an unknown closing word",
        _ => "an ending that comes out of turn",
    }
}
