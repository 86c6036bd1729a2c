//! The fast path, for a 9x9 in digits and dots on one line, perhaps with its solution, an id or other columns.
//!
//! Such lines come by the million. A format only skims them for the [`Places`] of their fields, and the record is
//! made later, on any thread. Boards are checked and converted with arithmetic over arrays, which compiles to vector
//! instructions. The general path gives the same records.

use std::ops::Range;

use super::doubts::PADDING;

pub(super) const CELLS: usize = 81;

/// A longer line is left to the general path, so that any place fits in 16 bits.
pub(super) const LONGEST_LINE: usize = 1 << 12;

/// Where the fields of a plain line start. All of the line is ASCII.
#[derive(Clone, Copy, Debug)]
pub(super) struct Places {
    /// The bytes in the line, with its line end.
    length: u16,
    pub puzzle: u16,
    pub has_blanks: bool,
    pub second: Second,
    pub label: (u16, u16),
}

/// A full grid beside the puzzle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Second {
    None,
    Nameless(u16),
    Solution(u16),
}

impl Places {
    /// The places of a line whose puzzle is at `start`, if that is plain. [`Self::ending_at`] completes them.
    #[inline(always)]
    pub(super) fn puzzle_at(bytes: &[u8], start: usize) -> Option<Self> {
        let symbols = bytes.get(start..)?.first_chunk()?;
        let has_blanks = blanks(symbols)?;
        Some(Self { length: 0, puzzle: start as u16, has_blanks, second: Second::None, label: (0, 0) })
    }

    /// The same places, if a line end is at `end`.
    #[inline(always)]
    pub(super) fn ending_at(self, bytes: &[u8], end: usize) -> Option<Self> {
        match bytes.get(end..)? {
            [b'\n', ..] => Some(Self { length: end as u16 + 1, ..self }),
            [b'\r', b'\n', ..] => Some(Self { length: end as u16 + 2, ..self }),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn with_second(self, start: Option<usize>) -> Self {
        Self { second: start.map_or(Second::None, |start| Second::Nameless(start as u16)), ..self }
    }

    #[inline]
    pub(super) fn with_solution(self, start: Option<usize>) -> Self {
        Self { second: start.map_or(self.second, |start| Second::Solution(start as u16)), ..self }
    }

    #[inline]
    pub(super) fn with_label(self, label: Range<usize>) -> Self {
        Self { label: (label.start as u16, label.end as u16), ..self }
    }

    #[inline]
    pub(super) fn length(self) -> usize {
        self.length.into()
    }
}

/// A line of boards and nothing else. The lines after it that have its shape need no format to skim them.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    places: Places,
    /// What stands between the puzzle and a full grid.
    delimiter: Option<u8>,
    crlf: bool,
}

impl Shape {
    pub(super) fn of(places: Places, line: &[u8]) -> Option<Self> {
        let delimiter = match places.second {
            Second::None => None,
            Second::Nameless(start) | Second::Solution(start) if usize::from(start) == CELLS + 1 => Some(line[CELLS]),
            _ => return None,
        };
        let ending = line.get(CELLS + delimiter.map_or(0, |_| CELLS + 1)..places.length())?;
        let is_bare = places.puzzle == 0 && matches!(ending, b"\n" | b"\r\n");
        is_bare.then_some(Self { places, delimiter, crlf: ending.len() == 2 })
    }

    /// Whether `line`, which has the right length, is of this shape.
    #[inline]
    pub(super) fn fits(self, line: &[u8]) -> bool {
        let [.., before_end, b'\n'] = *line else { return false };
        (!self.crlf || before_end == b'\r')
            && Places::puzzle_at(line, 0).is_some_and(|places| places.has_blanks == self.places.has_blanks)
            && self.delimiter.is_none_or(|delimiter| line[CELLS] == delimiter && is_full_at(line, CELLS + 1))
    }
}

/// Whether a 9x9 has blanks, if it is plain.
#[inline(always)]
pub(super) fn blanks(symbols: &[u8; CELLS]) -> Option<bool> {
    // With both dots and zeros, the zeros may be digits, and many at the end may be a spreadsheet's. The general path
    // looks into that.
    let lowest = |from: u8| symbols.iter().fold(u8::MAX, |lowest, symbol| lowest.min(symbol.wrapping_sub(from)));
    match lowest(0) {
        _ if highest(symbols, |symbol| symbol) > b'9' => None,
        // The slash lies between the dot and the zero.
        b'.' => (lowest(b'/') > 1).then_some(true),
        b'0' => (!symbols.ends_with(&PADDING)).then_some(true),
        least => (least > b'0').then_some(false),
    }
}

/// Whether 81 digits without a blank stand at `start`.
#[inline(always)]
pub(super) fn is_full_at(bytes: &[u8], start: usize) -> bool {
    let symbols = bytes.get(start..).and_then(<[u8]>::first_chunk);
    symbols.is_some_and(|symbols| highest(symbols, |symbol| symbol.wrapping_sub(b'1')) <= 8)
}

/// Unlike a search for a bad symbol this never stops early, so it takes sixteen symbols at a time.
#[inline(always)]
fn highest(symbols: &[u8; CELLS], rank: impl Fn(u8) -> u8) -> u8 {
    symbols.iter().fold(0, |highest, &symbol| highest.max(rank(symbol)))
}

#[inline(always)]
pub(super) fn field(line: &[u8], start: u16) -> &[u8; CELLS] {
    line[start.into()..].first_chunk().unwrap_or(&[0; CELLS])
}

/// The dot comes before `0` in ASCII, so both become 0.
#[inline(always)]
pub(super) fn values(symbols: &[u8; CELLS]) -> [u8; CELLS] {
    let mut values = *symbols;
    values.iter_mut().for_each(|value| *value = value.saturating_sub(b'0'));
    values
}
