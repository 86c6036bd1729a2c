//! Writing puzzles so that they read back the same.

use std::io::{self, Write};

#[cfg(feature = "formats")]
use super::Row;
use super::print;
use super::record::{Notes, Record};
use crate::model::Alphabet;
use crate::text::terminal_safe;
use crate::{Board, Limits, Solution, Solver, Uniqueness};

/// A format that a [`Writer`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The cells of each board on one line, then `@` and its layout if they alone would be read as something else.
    #[default]
    Line,
    /// Ruled grids, each under its label. Pencilmarks make a grid of candidates, or a line if no grid can show
    /// them without doubt. A layout that the cells do not tell stands above them, or makes them a line if it has rules.
    Grid,
    /// JSON Lines: an object with `puzzle` and `layout`, and `label` and `solution` where they are known.
    #[cfg(feature = "formats")]
    Jsonl,
    /// The columns `label`, `layout`, `puzzle` and `solution`, under a heading.
    #[cfg(feature = "formats")]
    Csv,
    /// A link for each board, which opens it at f-puzzles.com with its label and solution, and with the author, the
    /// rules text and the drawings of a record. A board is refused if f-puzzles has no way to say one of its rules.
    #[cfg(feature = "formats")]
    Fpuzzles,
}

/// Writes boards in one [`Format`]. It makes one write for each board, so give it a buffered sink.
///
/// ```
/// use ninefold::format::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Grid);
/// writer.write(&".4.3.....3..2...".parse()?)?;
/// assert!(writer.into_inner().starts_with(b". 4 | . 3\n. . | . .\n----+----\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    sink: W,
    style: Style,
    /// The side of the last board.
    previous: Option<usize>,
    buffer: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// A writer in the standard alphabet.
    pub fn new(sink: W, format: Format) -> Self {
        let style = Style { format, alphabet: Alphabet::STANDARD, has_zeros: false };
        Self { sink, style, previous: None, buffer: Vec::new() }
    }

    /// The same writer with other symbols.
    #[must_use]
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.style.alphabet = alphabet;
        self
    }

    /// Writes a board.
    ///
    /// # Errors
    /// If the sink fails, or the format cannot hold the board.
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        self.write_with(board, None, None)
    }

    /// Writes a record's board, with its label and its solution if the format has a place for them. A wrong
    /// solution is left out.
    ///
    /// # Errors
    /// If the sink fails, or the format cannot hold the board.
    pub fn write_record(&mut self, record: &Record) -> io::Result<()> {
        let solution = self.style.has_solutions().then(|| record.solution().ok().flatten()).flatten();
        self.write_item(Item::of(record, record.board(), solution.as_ref()))
    }

    /// Writes a board, with a label and a solution if the format has a place for them.
    ///
    /// # Errors
    /// If the sink fails, or the format cannot hold the board.
    pub fn write_with(&mut self, board: &Board, label: Option<&str>, solution: Option<&Solution>) -> io::Result<()> {
        self.write_item(Item { board, label, solution, notes: None, follows_larger: false })
    }

    fn write_item(&mut self, mut item: Item<'_>) -> io::Result<()> {
        let side = item.board.layout().side();
        let previous = self.previous.replace(side);
        let first = previous.is_none();
        item.follows_larger = previous > Some(side);
        self.buffer.clear();
        if first {
            self.buffer.extend(self.style.heading().bytes());
        }
        (self.style.append(&mut self.buffer, first, item))
            .map_err(|reason| io::Error::new(io::ErrorKind::InvalidInput, reason))?;
        self.sink.write_all(&self.buffer)
    }

    /// Flushes the sink.
    ///
    /// # Errors
    /// If the sink fails.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    /// The sink, to which everything so far has been written.
    pub fn into_inner(self) -> W {
        self.sink
    }
}

/// A board, with what may be written beside it.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    board: &'a Board,
    label: Option<&'a str>,
    solution: Option<&'a Solution>,
    notes: Option<&'a Notes>,
    follows_larger: bool,
}

impl<'a> Item<'a> {
    /// `board` is the record's own, or an image of it.
    pub(crate) fn of(record: &'a Record, board: &'a Board, solution: Option<&'a Solution>) -> Self {
        let (notes, follows_larger) =
            record.extras.as_ref().map(|extras| (&extras.notes, extras.follows_larger)).unzip();
        // Words and drawings do not fit an image.
        let notes = notes.filter(|_| board == record.board());
        Self { board, label: record.label(), solution, notes, follows_larger: follows_larger == Some(true) }
    }
}

/// How boards are written, apart from where, so that several threads can share it.
#[derive(Debug)]
pub(crate) struct Style {
    pub format: Format,
    pub alphabet: Alphabet,
    /// Whether a blank is `0`.
    pub has_zeros: bool,
}

impl Style {
    pub(crate) const COLUMNS: [&str; 4] = ["label", "layout", "puzzle", "solution"];

    /// What goes before the first board.
    pub(crate) fn heading(&self) -> String {
        match self.format {
            #[cfg(feature = "formats")]
            Format::Csv => Row::heading(Self::COLUMNS),
            _ => String::new(),
        }
    }

    pub(crate) fn has_solutions(&self) -> bool {
        !matches!(self.format, Format::Line | Format::Grid)
    }

    /// Appends a board, or says why the format cannot hold it.
    #[cfg_attr(not(feature = "formats"), expect(unused_variables))]
    pub(crate) fn append(&self, out: &mut Vec<u8>, first: bool, item: Item<'_>) -> Result<(), String> {
        let Item { board, label, solution, .. } = item;
        self.alphabet.check_rules(board.layout())?;
        match self.format {
            Format::Line => {
                let has_layout = print::needs_layout(board) || item.follows_larger && !is_proper(board);
                self.with_blanks(out, |out| print::whole_line(out, board, &self.alphabet, has_layout));
                out.push(b'\n');
            }
            Format::Grid => {
                out.extend((!first).then_some(b'\n'));
                out.extend(label.map(|label| format!("# {}\n", terminal_safe(label))).unwrap_or_default().bytes());
                self.with_blanks(out, |out| print::whole_grid(out, board, &self.alphabet));
            }
            #[cfg(feature = "formats")]
            Format::Jsonl | Format::Csv => {
                let row = self.row(item)?;
                if self.format == Format::Csv { row.write_csv(out) } else { row.write_json(out) }
            }
            #[cfg(feature = "formats")]
            Format::Fpuzzles => {
                let link = super::fpuzzles::link(board, label, solution, item.notes);
                let link = link.map_err(|reason| format!("f-puzzles cannot hold this puzzle: {reason}"))?;
                out.extend(link.bytes().chain([b'\n']));
            }
        }
        Ok(())
    }

    /// A board in CSV or JSON Lines, to which more columns can be added.
    #[cfg(feature = "formats")]
    pub(crate) fn row(&self, Item { board, label, solution, .. }: Item<'_>) -> Result<Row, String> {
        self.alphabet.check_rules(board.layout())?;
        let (layout, puzzle) = (board.layout().to_string(), print::to_line(board, &self.alphabet));
        let puzzle = if self.has_zeros { puzzle.replace('.', "0") } else { puzzle };
        let solution = solution.map(|solution| print::to_line(&solution.into(), &self.alphabet));
        let values = [label.into(), layout.into(), puzzle.into(), solution.into()];
        let row = Row::default().with_all(Self::COLUMNS.into_iter().zip(values));
        Ok(if self.format == Format::Csv { row } else { row.without_nulls() })
    }

    /// Appends what `print` does, with the blank that is wanted.
    #[inline]
    fn with_blanks(&self, out: &mut Vec<u8>, print: impl FnOnce(&mut Vec<u8>)) {
        let start = out.len();
        print(out);
        if !self.has_zeros {
            return;
        }
        for line in out[start..].split_mut(|&byte| byte == b'\n') {
            let cells = line.iter_mut().take_while(|byte| **byte != b'@');
            cells.filter(|byte| **byte == b'.').for_each(|byte| *byte = b'0');
        }
    }
}

/// After larger boards, a line that is no proper puzzle would be taken for one of them cut short.
fn is_proper(board: &Board) -> bool {
    matches!(Solver::default().with_limits(Limits::new().guesses(1000)).uniqueness(board), Ok(Uniqueness::Unique(_)))
}
