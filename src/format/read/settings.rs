//! What holds for all the puzzles to come.

use super::names::{Role, is_same};
use crate::Limits;
use crate::format::options::LayoutChoice;
use crate::model::Alphabet;

/// What a record keeps of its entry.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Keep {
    #[default]
    Nothing,
    /// The fields of the rows and objects that have any besides their puzzle, solution, label and layout.
    Columns,
    Text,
    /// The text and every field.
    Fields,
}

#[derive(Clone, Default)]
pub(super) struct Settings {
    pub layout: LayoutChoice,
    pub alphabet: Option<Alphabet>,
    /// Whether the file's name says that it holds a player's progress after the puzzle.
    pub saved_game: bool,
    /// Whether someone is typing, and waits for each answer.
    pub interactive: bool,
    /// A column or member, and what it holds whatever it is called.
    pub column: Option<(String, Role)>,
    /// The one column or member that holds puzzles.
    pub puzzle_column: Option<String>,
    pub keep: Keep,
    pub ignores_unread: bool,
    /// Those on proving a puzzle unique.
    pub limits: Option<Limits>,
    /// A line about rules that stands among the puzzles. Nothing says which of them it is for.
    pub remark: Option<String>,
}

impl Settings {
    /// The side of every board, if it is stated.
    pub(super) fn side(&self) -> Option<usize> {
        if let LayoutChoice::Fixed(layout) = &self.layout { Some(layout.side()) } else { None }
    }

    /// The stated symbols of a board with this side, if any.
    pub(super) fn symbols(&self, side: usize) -> &[u8] {
        self.alphabet.as_ref().and_then(|alphabet| alphabet.symbols(side)).unwrap_or_default()
    }

    pub(super) fn wants_regions(&self) -> bool {
        matches!(self.layout, LayoutChoice::Jigsaw { .. })
    }

    /// What a column or a member holds, by its name.
    pub(super) fn role(&self, name: &str) -> Role {
        match (&self.column, Role::of(name)) {
            _ if self.is_puzzle_column(name) => Role::Puzzle,
            (Some((column, role)), _) if is_same(column, name) => *role,
            (Some((_, Role::Puzzle)), Role::Puzzle) => Role::Attempt,
            (_, Role::Puzzle) if self.puzzle_column.is_some() => Role::Other,
            (_, role) => role,
        }
    }

    pub(super) fn is_puzzle_column(&self, name: &str) -> bool {
        self.puzzle_column.as_ref().is_some_and(|column| is_same(column, name))
    }
}
