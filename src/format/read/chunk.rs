//! Many records at a time. Plain lines stay bytes, so that whichever thread takes them does the work on them.

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use super::doubts::is_region_map;
use super::entry::{Frame, Original};
use super::formats;
use super::input::Input;
use super::plain::{CELLS, Places, Second, Shape, field, values};
use super::puzzles::Assembler;
use super::scanner::Scanner;
use super::settings::{Keep, Settings};
use crate::format::error::ReadError;
use crate::format::record::{Extras, Published, Record, solves};
use crate::model::{Alphabet, screen};
use crate::{Board, Layout};

pub(crate) enum Chunk {
    Lines(Box<Lines>),
    Records(Vec<Result<Record, ReadError>>),
}

impl Chunk {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Lines(lines) => lines.len(),
            Self::Records(records) => records.len(),
        }
    }

    /// Lends one record to `visit`.
    #[inline(always)]
    pub(crate) fn with_record(&self, index: usize, visit: impl FnOnce(Result<&Record, &ReadError>)) {
        match self {
            Self::Lines(lines) => match lines.bare(index) {
                Some((symbols, solution)) => {
                    // It is filled in where it lies, as a move of what has just been written has to wait for that.
                    let (line, alphabet) = (lines.first_line + index as u64, Alphabet::STANDARD);
                    let mut record = Record {
                        board: Board::EMPTY_CLASSIC,
                        line,
                        alphabet,
                        label: None,
                        published: None,
                        extras: None,
                    };
                    record.board.overwrite(values(symbols));
                    if let Some(solution) = solution {
                        record.published = Some(Published::Values(SmallVec::from_buf(values(solution))));
                    }
                    visit(Ok(&record));
                }
                None => visit(lines.record(index).as_ref()),
            },
            Self::Records(records) => visit(records[index].as_ref()),
        }
    }

    /// Those of a plain line, which may yet prove invalid.
    #[inline]
    pub(crate) fn values(&self, index: usize) -> Option<[u8; CELLS]> {
        let Self::Lines(lines) = self else { return None };
        let (start, places) = *lines.buffers.lines.get(index)?;
        Some(values(field(&lines.buffers.bytes[start as usize..], places.puzzle)))
    }
}

pub(crate) struct Lines {
    buffers: Buffers,
    first_line: u64,
    layout: Layout,
    frame: Frame,
    settings: Settings,
    spare: Spare,
}

#[derive(Default)]
pub(super) struct Buffers {
    bytes: Vec<u8>,
    /// Where each line starts, and its fields.
    lines: Vec<(u32, Places)>,
}

/// The buffers of finished chunks. Freed, they would go back to the system, and each page would fault anew.
pub(super) type Spare = Arc<Mutex<Vec<Buffers>>>;

impl Drop for Lines {
    fn drop(&mut self) {
        self.buffers.bytes.clear();
        self.buffers.lines.clear();
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(std::mem::take(&mut self.buffers));
        }
    }
}

impl Lines {
    pub(super) fn len(&self) -> usize {
        self.buffers.lines.len()
    }

    /// The symbols of a line that has a valid classic, at most its solution, and nothing else to keep.
    #[inline(always)]
    fn bare(&self, index: usize) -> Option<(&[u8; CELLS], Option<&[u8; CELLS]>)> {
        let (start, places) = self.buffers.lines[index];
        let line = &self.buffers.bytes[start as usize..];
        let solution = match places.second {
            Second::None => None,
            Second::Solution(start) => Some(field(line, start)),
            Second::Nameless(_) => return None,
        };
        let is_bare = places.label.0 >= places.label.1 && self.settings.keep != Keep::Text && self.layout.is_classic();
        let symbols = field(line, places.puzzle);
        (is_bare && screen::is_valid_classic(symbols, b'0')).then_some((symbols, solution))
    }

    #[inline]
    pub(super) fn record(&self, index: usize) -> Result<Record, ReadError> {
        let (start, places) = self.buffers.lines[index];
        let (line, number) = (&self.buffers.bytes[start as usize..][..places.length()], self.first_line + index as u64);
        let Ok(board) = Board::from_values(&self.layout, &values(field(line, places.puzzle))) else {
            return self.read_in_full(line, number);
        };
        let label = Some(places.label).filter(|(start, end)| start < end);
        let label = label.map(|(start, end)| text(&line[start.into()..end.into()]));
        let original = || Some(Original { text: text(line), frame: self.frame.clone(), name: None, fields: vec![] });
        let extras = (self.settings.keep == Keep::Text).then(|| Extras { original: original(), ..Extras::default() });
        let (extras, alphabet) = (extras.map(Box::new), Alphabet::STANDARD);
        let published = match places.second {
            Second::None => None,
            Second::Nameless(start) if !solves(&board, &values(field(line, start))) => {
                return self.read_in_full(line, number);
            }
            Second::Solution(start) | Second::Nameless(start) => {
                Some(Published::Values(SmallVec::from_buf(values(field(line, start)))))
            }
        };
        Ok(Record { board, line: number, alphabet, label, published, extras })
    }

    /// Leaves a line with a fault to the general path, which has the words for it.
    #[cold]
    fn read_in_full(&self, line: &[u8], number: u64) -> Result<Record, ReadError> {
        let heading = self.frame.heading.as_deref().unwrap_or_default();
        let text = [heading.as_bytes(), line].concat();
        let mut scanner = Scanner::new(Input::of(text, number - u64::from(!heading.is_empty())), formats::all());
        let (settings, mut assembler) = (&self.settings, Assembler::default());
        (scanner.found.settings, scanner.told) = (settings.clone(), None);
        while scanner.found.is_empty() && !scanner.is_finished {
            scanner.advance()?;
        }
        let missing = || ReadError::malformed("expected a puzzle").on_line(number);
        assembler.push(scanner.found.take().ok_or_else(missing)??, settings);
        assembler.release(settings);
        assembler.ready.pop_front().ok_or_else(missing)?
    }
}

fn text(ascii: &[u8]) -> String {
    std::str::from_utf8(ascii).unwrap_or_default().to_owned()
}

/// Whether plain lines are at hand, in which case the assembler gives up the puzzle before them.
///
/// A puzzle and its solution may stand on two lines. So a line is plain only between two others that are as full.
#[inline]
pub(super) fn is_at_hand(scanner: &Scanner<'_>, assembler: &mut Assembler) -> bool {
    let (bytes, settings) = (scanner.input.buffered(), &scanner.found.settings);
    let starts_run = || {
        let (format, has_blanks) = (scanner.amid_lines()?, assembler.plain_run(settings)?.1);
        let skim = |bytes| format.skim(bytes).filter(|places| places.has_blanks == has_blanks);
        let first = skim(bytes).filter(|first| !is_region_map(field(bytes, first.puzzle)))?;
        skim(&bytes[first.length()..])
    };
    starts_run().is_some_and(|_| {
        assembler.release(settings);
        true
    })
}

/// Up to `most` of the plain lines that are at hand.
pub(super) fn take(scanner: &mut Scanner<'_>, assembler: &Assembler, most: usize, spare: &Spare) -> Option<Chunk> {
    let (format, buffered, settings) = (scanner.amid_lines()?, scanner.input.buffered(), &scanner.found.settings);
    let (layout, has_blanks) = assembler.plain_run(settings)?;
    let mut buffers = spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
    let mut length = 0;
    while buffers.lines.len() <= most
        && let Some(places) = format.skim(&buffered[length..]).filter(|places| places.has_blanks == has_blanks)
    {
        let (first, rest) = buffered[length..].split_at(places.length());
        let after = rest.chunks_exact(first.len()).take(most - buffers.lines.len());
        let count = 1 + Shape::of(places, first).map_or(0, |shape| after.take_while(|line| shape.fits(line)).count());
        buffers.lines.extend((0..count).map(|index| ((length + index * first.len()) as u32, places)));
        length += count * first.len();
    }
    let length = buffers.lines.pop()?.0 as usize;
    buffers.bytes.extend_from_slice(&buffered[..length]);
    let (first_line, frame, settings) = (scanner.input.line(), format.frame(), settings.clone());
    let lines = Lines { buffers, first_line, layout: layout.clone(), frame, settings, spare: Arc::clone(spare) };
    scanner.input.consume_lines(length, lines.len());
    Some(Chunk::Lines(lines.into()))
}
