//! What the kit found wrong.

use std::fmt;

use crate::Board;

/// A breach of the contract: the check, a small board that shows it, what was expected and what happened.
///
/// `Debug` prints the same as `Display`, so `unwrap` and `?` in a test show the whole story.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    pub(super) check: &'static str,
    board: Option<Box<Board>>,
    expected: String,
    pub(super) found: String,
}

impl Failure {
    pub(super) fn new(
        check: &'static str,
        board: &Board,
        expected: impl fmt::Display,
        found: impl fmt::Display,
    ) -> Self {
        Self { board: Some(Box::new(board.clone())), ..Self::without_board(check, expected, found) }
    }

    pub(super) fn without_board(check: &'static str, expected: impl fmt::Display, found: impl fmt::Display) -> Self {
        Self { check, board: None, expected: expected.to_string(), found: found.to_string() }
    }

    /// The board that shows the fault, if it takes one.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_deref()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the strategy fails the {} check\nexpected: {}\n   found: {}",
            self.check, self.expected, self.found
        )?;
        match self.board() {
            Some(board) => write!(f, "\n  layout: {}\n   board: {board}\n{board:#}", board.layout()),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
