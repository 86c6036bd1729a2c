//! Writing puzzles so that they read back the same.

use std::io::{self, Write};

use super::{Alphabet, Record, print, terminal_safe};
use crate::{Board, Solution};

/// A format that a [`Writer`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The cells of each board on one line, and nothing else.
    #[default]
    Line,
    /// Ruled grids, each under its label. Pencilmarks make a grid of candidates, or a line if no grid can show
    /// them without doubt.
    Grid,
    /// JSON Lines: an object with `puzzle` and `layout`, and `label` and `solution` where they are known.
    #[cfg(feature = "formats")]
    Jsonl,
    /// The columns `label`, `layout`, `puzzle` and `solution`, under a heading.
    #[cfg(feature = "formats")]
    Csv,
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
    format: Format,
    alphabet: Alphabet,
    region_labels: bool,
    started: bool,
    buffer: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// A writer in the standard alphabet.
    pub fn new(sink: W, format: Format) -> Self {
        Self { sink, format, alphabet: Alphabet::STANDARD, region_labels: false, started: false, buffer: Vec::new() }
    }

    /// The same writer with other symbols.
    #[must_use]
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = alphabet;
        self
    }

    /// Chooses whether region labels follow each jigsaw line or grid, for [`Reader::with_region_labels`].
    ///
    /// [`Reader::with_region_labels`]: super::Reader::with_region_labels
    #[must_use]
    pub fn with_region_labels(mut self, region_labels: bool) -> Self {
        self.region_labels = region_labels;
        self
    }

    /// Writes a board.
    ///
    /// # Errors
    /// If the sink fails.
    pub fn write(&mut self, board: &Board) -> io::Result<()> {
        self.write_with(board, None, None)
    }

    /// Writes a record's board, with its label and its solution if the format has a place for them. A wrong
    /// solution is left out.
    ///
    /// # Errors
    /// If the sink fails.
    pub fn write_record(&mut self, record: &Record) -> io::Result<()> {
        let has_place = !matches!(self.format, Format::Line | Format::Grid);
        let solution = has_place.then(|| record.solution().ok().flatten()).flatten();
        self.write_with(record.board(), record.label(), solution.as_ref())
    }

    /// Writes a board, with a label and a solution if the format has a place for them.
    ///
    /// # Errors
    /// If the sink fails.
    #[cfg_attr(not(feature = "formats"), allow(unused_variables))]
    pub fn write_with(&mut self, board: &Board, label: Option<&str>, solution: Option<&Solution>) -> io::Result<()> {
        let first = !std::mem::replace(&mut self.started, true);
        let regions = self.region_labels.then(|| print::region_labels(board.layout())).flatten();
        let out = &mut self.buffer;
        out.clear();
        match self.format {
            Format::Line => {
                print::line(out, board, &self.alphabet);
                regions.map_or(Ok(()), |regions| write!(out, " {regions}"))?;
                out.push(b'\n');
            }
            Format::Grid => {
                out.extend((!first).then_some(b'\n'));
                label.map_or(Ok(()), |label| writeln!(out, "# {}", terminal_safe(label)))?;
                print::grid(out, board, &self.alphabet);
                regions.map_or(Ok(()), |regions| writeln!(out, "{regions}"))?;
            }
            #[cfg(feature = "formats")]
            Format::Jsonl | Format::Csv => {
                let (layout, puzzle) = (board.layout().to_string(), print::to_line(board, &self.alphabet));
                let solution = solution.map(|solution| print::to_line(&solution.into(), &self.alphabet));
                let values = [label, Some(&layout), Some(&puzzle), solution.as_deref()];
                let names = ["label", "layout", "puzzle", "solution"];
                if self.format == Format::Jsonl {
                    let known = names.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?.into())));
                    print::json_line(out, known);
                } else {
                    if first {
                        print::csv_row(out, names);
                    }
                    print::csv_row(out, values.map(Option::unwrap_or_default));
                }
            }
        }
        self.sink.write_all(out)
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
