//! The public face of it all.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::path::Path;
use std::sync::Arc;

use super::answers::{Answers, Column};
use super::chunk::{self, Chunk, Spare};
use super::entry::Entry;
use super::formats;
use super::input::Input;
use super::names::Role;
use super::puzzles::Assembler;
use super::scanner::Scanner;
use super::settings::{Keep, Settings};
use crate::format::error::ReadError;
use crate::format::options::LayoutChoice;
use crate::format::record::Record;
use crate::model::Alphabet;
use crate::text::quoted;
use crate::{Board, Layout, Limits};

/// Reads puzzles one at a time, from lines, grids, tables, JSON, XML, NumPy arrays, killers or links.
///
/// It yields a record or an error for each puzzle, and goes on after a bad one. Whatever could change a puzzle's
/// answer is obeyed, or else it is an error. Input without any puzzle yields one error. JSON, f-puzzles, source code,
/// XML, NumPy arrays, gzip, xz, UTF-16 and quoted CSV need the `formats` feature.
///
/// ```
/// use ninefold::format::Reader;
///
/// let file = "id,puzzle\nfirst,.4.3.....3..2...\nsecond,44..............\n";
/// let mut reader = Reader::new(file.as_bytes());
/// assert_eq!(reader.next().unwrap()?.label(), Some("first"));
/// assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "line 3: two 4s in row 1, at r1c1 and r1c2");
/// assert!(reader.next().is_none());
/// # Ok::<(), ninefold::format::ReadError>(())
/// ```
pub struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
    assembler: Assembler,
    /// Which field of each entry is to be graded, if one is.
    graded: Option<Column>,
    /// What ended the input, once the entries before it have been taken.
    fault: Option<ReadError>,
    /// Plain lines, and how many of them the iterator has yielded.
    lines: Option<(Chunk, usize)>,
    spare: Spare,
    file: Option<Arc<Path>>,
}

/// Every board of a file, in any format that a [`Reader`] takes.
///
/// # Errors
/// The first fault, with the file and the line.
pub fn read_boards(path: impl AsRef<Path>) -> Result<Vec<Board>, ReadError> {
    let path = path.as_ref();
    let file = File::open(path).map_err(|cause| ReadError::io(cause).of_file(Some(path.into())))?;
    let method = |name: &str, value: Option<&str>| match (name, value) {
        ("ignore_unread", _) => "`ignoring_unread()` to a Reader".to_owned(),
        (_, value) => format!("{} to a Reader's `with_{name}`", value.unwrap_or("it")),
    };
    Reader::new(file)
        .named(path)
        .map(|record| record.map(Record::into_board).map_err(|error| error.naming_options(method)))
        .collect()
}

impl Reader<'static> {
    /// Reads a file. If its name ends in `.ss` or `.sdk`, grids that repeat the givens of the first are a
    /// player's progress, and are passed over. Each [`ReadError`] names the file.
    ///
    /// # Errors
    /// If the file cannot be opened. The error names it, and its source is the system's own.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let named = |cause: io::Error| io::Error::new(cause.kind(), ReadError::io(cause).of_file(Some(path.into())));
        Ok(Self::new(File::open(path).map_err(named)?).named(path))
    }
}

impl<'a> Reader<'a> {
    /// A reader that infers the format, each board's layout, and its alphabet.
    ///
    /// It does its own buffering. For standard input, pass `io::stdin()` and not its lock, which is not `Send`.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let scanner = Scanner::new(Input::new(Box::new(source)), formats::all());
        let (assembler, spare) = Default::default();
        Self { scanner, assembler, graded: None, fault: None, lines: None, spare, file: None }
    }

    /// The same reader, with this layout for every board. What the input says of a puzzle's layout is added to it,
    /// and is an error where the two conflict.
    #[must_use]
    pub fn with_layout(self, layout: &Layout) -> Self {
        self.with_layout_choice(LayoutChoice::Fixed(layout.clone()))
    }

    /// The same reader, for jigsaws that are each followed by a region label for every cell.
    #[must_use]
    pub fn with_region_labels(self) -> Self {
        self.with_layout_choice(LayoutChoice::Jigsaw { additions: String::new() })
    }

    /// The same reader, with a layout as a user states it, which may be `jigsaw+x` for labels after each puzzle.
    #[must_use]
    pub fn with_layout_choice(mut self, layout: LayoutChoice) -> Self {
        self.scanner.found.settings.layout = layout;
        self
    }

    /// The same reader, with these symbols for every board.
    #[must_use]
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.scanner.found.settings.alphabet = Some(alphabet);
        self
    }

    /// The same reader, for a table or objects with several puzzles side by side. It reads those of this column or member.
    #[must_use]
    pub fn with_puzzle_column(mut self, name: &str) -> Self {
        self.scanner.found.settings.puzzle_column = Some(name.to_owned());
        self
    }

    /// The same reader, which yields each puzzle as far as it was read, in place of an error of the kind
    /// [`Unread`](crate::format::ReadErrorKind::Unread). This is for a setter's unfinished draft.
    #[must_use]
    pub fn ignoring_unread(mut self) -> Self {
        self.scanner.found.settings.ignores_unread = true;
        self
    }

    /// The same reader, with these limits on proving that a puzzle needs nothing that was not read.
    pub(crate) fn with_limits(mut self, limits: Limits) -> Self {
        self.scanner.found.settings.limits = Some(limits);
        self
    }

    /// The same reader, with what the name of its file tells.
    pub(crate) fn named(mut self, path: &Path) -> Self {
        let ends_in = |path: &Path, known: [&str; 2]| {
            path.extension().is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        self.file = Some(path.into());
        let unpacked = if ends_in(path, ["gz", "xz"]) { path.with_extension("") } else { path.to_owned() };
        self.scanner.found.settings.saved_game = ends_in(&unpacked, ["ss", "sdk"]);
        self
    }

    /// The same reader, for a source that waits for each answer before it sends more.
    ///
    /// A reader looks one board ahead, for a solution or a map of regions. This one does so only if that is at hand.
    #[must_use]
    pub fn without_waiting(mut self) -> Self {
        self.assembler.neighbours.is_eager = true;
        self
    }

    /// The same reader, for a job that must not lose a solution whatever the source.
    pub(crate) fn patient(mut self) -> Self {
        self.assembler.neighbours.is_eager = false;
        self
    }

    /// The same reader, for someone who types a grid and expects the answer after its last row.
    pub(crate) fn interactive(mut self) -> Self {
        self.scanner.found.settings.interactive = true;
        self
    }

    /// The same reader, with a [`Record::original`] for each record.
    pub(crate) fn keeping(mut self, keep: Keep) -> Self {
        self.scanner.found.settings.keep = keep;
        self.patient()
    }

    /// The same reader, with an [`Answer`](super::Answer) from the column of this name, or else of a usual one.
    pub(crate) fn with_answers(mut self, column: Option<&str>) -> Self {
        self.scanner.found.settings.column = column.map(|column| (column.to_owned(), Role::Attempt));
        self.graded = Some(Column::new(column));
        self.keeping(Keep::Fields)
    }

    /// Takes the input for a file of answers. In a table or in JSON they are under `column`, or else a usual name.
    pub(crate) fn into_answers(self, column: Option<&str>) -> Answers<'a> {
        Answers::new(self.scanner, column)
    }

    /// Up to `most` records. It waits for the source only as long as it has none.
    pub(crate) fn next_chunk(&mut self, most: usize) -> Option<Chunk> {
        let mut records = Vec::new();
        while records.len() < most {
            if let Some(record) = self.assembler.ready.pop_front() {
                records.push(record);
            } else if chunk::is_at_hand(&self.scanner, &mut self.assembler) {
                if !self.assembler.ready.is_empty() {
                    continue;
                } else if records.is_empty() {
                    return chunk::take(&mut self.scanner, &self.assembler, most, &self.spare);
                }
                break;
            } else if !self.advance(records.is_empty()) {
                break;
            }
        }
        (!records.is_empty()).then_some(Chunk::Records(records))
    }

    /// Takes one step towards the next record, and says whether there was one to take.
    fn advance(&mut self, may_wait: bool) -> bool {
        let Self { scanner, assembler, .. } = self;
        let would_wait = !scanner.input.has_more_at_hand();
        match scanner.found.take() {
            Some(Ok(mut entry)) => match check_column(&entry, &scanner.found.settings)
                .and_then(|()| self.graded.as_mut().map_or(Ok(()), |column| column.mark(&mut entry)))
            {
                Ok(()) => assembler.push(entry, &scanner.found.settings),
                Err(error) => {
                    while scanner.found.take().is_some() {}
                    (scanner.is_finished, self.fault) = (true, Some(error));
                }
            },
            Some(Err(error)) => assembler.fail(error, &scanner.found.settings),
            None if scanner.is_finished => {
                assembler.finish(&scanner.found.settings, scanner.input.taken() == 0);
                assembler.ready.extend(self.fault.take().map(Err));
                return !assembler.ready.is_empty();
            }
            None if would_wait && !scanner.input.is_amid_line() && assembler.stop_waiting(&scanner.found.settings) => {}
            None if would_wait && !may_wait => return false,
            None => match scanner.advance() {
                Ok(()) if scanner.is_finished => scanner.found.finish(scanner.input.line()),
                outcome => self.fault = outcome.err(),
            },
        }
        true
    }
}

/// Refuses a puzzle from elsewhere than the column that was chosen.
fn check_column(entry: &Entry, settings: &Settings) -> Result<(), ReadError> {
    match &settings.puzzle_column {
        Some(column) if !entry.original.name.as_ref().is_some_and(|name| settings.is_puzzle_column(name)) => {
            Err(ReadError::malformed(format!("there is no column {} of puzzles here", quoted(column)))
                .on_line(entry.line))
        }
        _ => Ok(()),
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        /// Enough to make the cost of a chunk negligible.
        const LINES: usize = 256;
        loop {
            if let Some((Chunk::Lines(lines), taken)) = &mut self.lines
                && *taken < lines.len()
            {
                *taken += 1;
                return Some(lines.record(*taken - 1).map_err(|error| error.of_file(self.file.clone())));
            } else if let Some(record) = self.assembler.ready.pop_front() {
                return Some(record.map_err(|error| error.of_file(self.file.clone())));
            } else if !chunk::is_at_hand(&self.scanner, &mut self.assembler) {
                self.advance(true).then_some(())?;
            } else if self.assembler.ready.is_empty() {
                self.lines = chunk::take(&mut self.scanner, &self.assembler, LINES, &self.spare).zip(Some(0));
            }
        }
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.scanner.input.line())
            .field("layout", &self.scanner.found.settings.layout)
            .finish_non_exhaustive()
    }
}
