//! What the desk said of the players' posts, kept so that a report can be given again.

use serde::{Deserialize, Serialize};
use skedaddle_rules::Side;

use super::Record;

/// One thing that a report says of the posts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PostNote {
    /// What kind of thing it is.
    pub kind: NoteKind,
    /// The player who may be shown it.
    pub side: Option<Side>,
    /// The words that it is about.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub line: String,
    /// What is said of them.
    pub says: String,
}

/// The part of a report that a note is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoteKind {
    /// How a line in prose was read.
    Read,
    /// The same for one in the strict form.
    Strict,
    /// What some words that are no order were taken for.
    PassedOver,
    /// What did not go as ordered.
    NotAsOrdered,
}

/// An entry's notes. They are no part of the game, so two entries are equal without them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct PostNotes(Vec<PostNote>);

impl PostNotes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for PostNotes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Record {
    /// Keeps a note with the last entry of its turn, of those from `first` on. None of those may
    /// have been saved.
    pub fn keep_notes(
        &mut self,
        first: usize,
        turn: u16,
        notes: impl IntoIterator<Item = PostNote>,
    ) {
        if self.entries.len() == first {
            self.add_blank(true);
        }
        let place = self.start_of_turn(turn.saturating_add(1)).max(first + 1) - 1;
        self.entries[place].posts.0.extend(notes);
    }

    /// The notes that are kept with the entries from one on.
    pub fn notes(&self, first: usize) -> impl Iterator<Item = &PostNote> {
        self.entries.iter().skip(first).flat_map(|entry| &entry.posts.0)
    }
}
