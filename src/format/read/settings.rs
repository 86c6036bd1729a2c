//! What the caller has told the reader.

use super::answers::Wanted;
use super::rules::Covered;
use crate::format::{Alphabet, LayoutChoice};

#[derive(Default)]
pub(super) struct Settings {
    pub layout: LayoutChoice,
    pub alphabet: Option<Alphabet>,
    /// Whether the file's name says that it holds a player's progress after the puzzle.
    pub saved_game: bool,
    /// Whether someone is typing, and waits for each answer.
    pub interactive: bool,
    pub keeps_originals: bool,
    pub answers: Option<Wanted>,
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

    pub(super) fn states_layout(&self) -> bool {
        self.layout != LayoutChoice::Inferred
    }

    pub(super) fn covered(&self) -> Covered {
        match &self.layout {
            LayoutChoice::Inferred => Covered::Nothing,
            LayoutChoice::Fixed(layout) if layout.has_rules() => Covered::Rules,
            LayoutChoice::Fixed(_) => Covered::Houses,
            LayoutChoice::Jigsaw { additions } => Covered::of_layout(Some(additions)),
        }
    }

    /// Whether the input is a file of answers, with no puzzles to be made.
    pub(super) fn wants_only_answers(&self) -> bool {
        self.answers.as_ref().is_some_and(Wanted::is_alone)
    }
}
