//! One board from a string.

use std::str::FromStr;

use super::{Reader, plain};
use crate::format::{ReadError, Record};
use crate::{Board, Layout};

impl Board {
    /// Reads one board of a known layout, in any form that a [`Reader`] takes.
    ///
    /// ```
    /// use ninefold::Board;
    ///
    /// let board = Board::parse("1.. ... ..2", &"latin:3".parse()?)?;
    /// assert_eq!(board.to_string(), "1.......2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not exactly one valid board of that layout.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, ReadError> {
        match plain_symbols(text).filter(|_| layout.side() == 9) {
            Some(symbols) => plain::board(symbols, layout),
            None => match only_board(Reader::new(text.as_bytes()).with_layout(layout))? {
                board if board.layout() == layout => Ok(board),
                _ => Err(ReadError::malformed("this puzzle has houses or rules of its own, which the layout lacks")),
            },
        }
    }
}

/// Reads one board in any form that a [`Reader`] takes, and infers its layout as [`Layout::for_side`] does, unless
/// the text has it, as that of [`Board::to_string_with_layout`] does.
///
/// A 9x9 on one line, in digits and dots, allocates nothing.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        match plain_symbols(text) {
            Some(symbols) => plain::board(symbols, &Layout::classic()),
            None => only_board(Reader::new(text.as_bytes())),
        }
    }
}

#[inline]
fn plain_symbols(text: &str) -> Option<&[u8; 81]> {
    <&[u8; 81]>::try_from(text.as_bytes().trim_ascii()).ok().filter(|symbols| plain::blanks(symbols).is_some())
}

fn only_board(mut reader: Reader<'_>) -> Result<Board, ReadError> {
    reader.detector.quieten();
    let first = reader.next().unwrap_or_else(|| Err(ReadError::malformed("expected a board")))?;
    match reader.next().transpose()? {
        Some(second) => Err(ReadError::malformed("expected one board, but here is a second").on_line(second.line())),
        None => Ok(Record::into_board(first)),
    }
}
