//! The fast path, for a 9x9 in digits and dots that is alone on its line or followed by its solution.
//!
//! Such lines come by the million and are all one length, so they are checked and converted with arithmetic over
//! arrays, which compiles to vector instructions. The general path gives the same records.

use smallvec::SmallVec;

use super::assemble::{explain, is_zero_padded, jigsaw_hint};
use super::symbols::Content;
use super::text::Plain;
use crate::format::record::Published;
use crate::format::{Alphabet, ReadError, Record};
use crate::{Board, BoardError, Layout};

const CELLS: usize = 81;

/// What the lines of a run have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// What stands between the puzzle and a second field.
    delimiter: Option<u8>,
    named: bool,
    crlf: bool,
}

impl Shape {
    /// The shape that the line at the start of `bytes` has, if it is plain.
    #[inline]
    pub(super) fn of(bytes: &[u8], plain: Plain) -> Option<Self> {
        let delimiter = match (plain, *bytes.get(CELLS)?) {
            (Plain::Unnamed, b'\n' | b'\r') => None,
            (Plain::Unnamed, found @ (b',' | b';' | b'\t' | b' ')) => Some(found),
            (Plain::Named(delimiter), found) if found == delimiter => Some(found),
            _ => return None,
        };
        let crlf = *bytes.get(if delimiter.is_some() { 2 * CELLS + 1 } else { CELLS })? == b'\r';
        let shape = Self { delimiter, named: matches!(plain, Plain::Named(_)), crlf };
        shape.fits(bytes.get(..shape.length())?).then_some(shape)
    }

    /// The bytes in a line, with its line end.
    #[inline]
    pub(super) fn length(self) -> usize {
        CELLS + self.delimiter.map_or(0, |_| CELLS + 1) + 1 + usize::from(self.crlf)
    }

    /// Whether `line`, which has the right length, is of this shape.
    #[inline]
    pub(super) fn fits(self, line: &[u8]) -> bool {
        let (puzzle, second) = self.fields(line);
        let (&last, rest) = line.split_last().unwrap_or((&0, line));
        last == b'\n'
            && (!self.crlf || rest.last() == Some(&b'\r'))
            && is_plain(puzzle)
            && !is_zero_padded(puzzle)
            && second.is_none_or(|second| self.delimiter == Some(line[CELLS]) && is_full(second))
    }

    #[inline]
    fn fields(self, line: &[u8]) -> (&[u8; CELLS], Option<&[u8; CELLS]>) {
        let field = |start: usize| line[start..].first_chunk().unwrap_or(&[0; CELLS]);
        (field(0), self.delimiter.map(|_| field(CELLS + 1)))
    }

    /// Hands `take` the record of a line that fits. Inlined, this spares the copies that returning it would make.
    #[inline(always)]
    pub(super) fn with_record<T>(
        self,
        line: &[u8],
        number: u64,
        layout: &Layout,
        take: impl FnOnce(Result<Record, ReadError>) -> T,
    ) -> T {
        let (puzzle, second) = self.fields(line);
        let mut record = match Board::from_values(layout, &values(puzzle)) {
            Ok(board) => Record::new(board, number, Alphabet::STANDARD),
            Err(error) => return take(Err(self.fault(error, line, layout).on_line(number))),
        };
        match second.map(|second| Published::Values(SmallVec::from_buf(values(second)))) {
            Some(solution) if self.named => record.published = Some(solution),
            Some(second) => record.offer_solution(second),
            None => {}
        }
        take(Ok(record))
    }

    #[cold]
    fn fault(self, error: BoardError, line: &[u8], layout: &Layout) -> ReadError {
        let (puzzle, second) = self.fields(line);
        let labels =
            second.filter(|_| !self.named && layout.is_classic()).map(|second| String::from_utf8_lossy(second));
        let hint = labels.and_then(|labels| jigsaw_hint(&labels, &Content::Values(values(puzzle).to_vec())));
        explain(error, &Alphabet::STANDARD, 9, hint)
    }
}

/// ASCII has `.`, `/`, then the digits. Swapping the first two leaves the symbols wanted in one range.
#[inline]
pub(super) fn is_plain(symbols: &[u8; CELLS]) -> bool {
    // With both dots and zeros, the zeros may be digits. The general path looks into that.
    let blanks =
        symbols.iter().fold(0, |blanks, &symbol| blanks | u8::from(symbol == b'.') | u8::from(symbol == b'0') << 1);
    highest(symbols, |symbol| (symbol ^ 1).wrapping_sub(b'/')) <= 10 && blanks != 0b11
}

#[inline]
fn is_full(symbols: &[u8; CELLS]) -> bool {
    highest(symbols, |symbol| symbol.wrapping_sub(b'1')) <= 8
}

/// Unlike a search for a bad symbol this never stops early, so it takes sixteen symbols at a time.
#[inline(always)]
fn highest(symbols: &[u8; CELLS], rank: impl Fn(u8) -> u8) -> u8 {
    symbols.iter().fold(0, |highest, &symbol| highest.max(rank(symbol)))
}

/// The dot comes before `0` in ASCII, so both become 0.
#[inline(always)]
fn values(symbols: &[u8; CELLS]) -> [u8; CELLS] {
    let mut values = *symbols;
    values.iter_mut().for_each(|value| *value = value.saturating_sub(b'0'));
    values
}

#[inline(always)]
pub(super) fn board(symbols: &[u8; CELLS], layout: &Layout) -> Result<Board, ReadError> {
    Board::from_values(layout, &values(symbols)).map_err(|error| explain(error, &Alphabet::STANDARD, 9, None))
}
