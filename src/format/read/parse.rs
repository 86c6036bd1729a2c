//! One board from a string.

use std::str::FromStr;

use super::plain;
use super::reader::Reader;
use crate::format::error::ReadError;
use crate::{Board, Layout};

impl Board {
    /// Reads one board of a known layout, in any form that a [`Reader`] takes.
    ///
    /// ```
    /// use ninefold::Board;
    ///
    /// let board = Board::parse("1.. ... ..2", &"latin:3".parse()?)?;
    /// assert_eq!(board.to_string(), "1.......2@latin:3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not exactly one valid board of that layout.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, ReadError> {
        match plain_board(text, layout) {
            Some(board) => Ok(board),
            None => match only_board(Reader::new(text.as_bytes()).with_layout(layout))? {
                board if board.layout() == layout => Ok(board),
                _ => Err(ReadError::malformed("this puzzle has houses or rules of its own, which the layout lacks")),
            },
        }
    }
}

/// Reads one board in any form that a [`Reader`] takes, and infers its layout as [`Layout::for_side`] does, unless
/// the text has it, as in `CELLS@LAYOUT`.
///
/// A 9x9 on one line, in digits and dots, allocates nothing.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        plain_board(text, &Layout::classic()).map_or_else(|| only_board(Reader::new(text.as_bytes())), Ok)
    }
}

#[inline]
fn plain_board(text: &str, layout: &Layout) -> Option<Board> {
    let symbols = text.as_bytes().trim_ascii().try_into().ok()?;
    plain::blanks(symbols)?;
    Board::from_values(layout, &plain::values(symbols)).ok()
}

fn only_board(mut reader: Reader<'_>) -> Result<Board, ReadError> {
    // The log is about files, and not about every string that is tried as a board.
    reader.scanner.told = None;
    let first = reader.next().unwrap_or_else(|| Err(ReadError::malformed("expected a board")))?;
    match reader.next().transpose()? {
        Some(second) => Err(ReadError::malformed("expected one board, but here is a second").on_line(second.line())),
        None => Ok(first.into_board()),
    }
}
