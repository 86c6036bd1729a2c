//! From bytes to records, in four stages.
//!
//! 1. `bytes` undoes compression and encodings, and `input` is a window on the result.
//! 2. `detect` asks the formats in turn whether what comes next is theirs.
//! 3. That format's reader, in `formats`, finds the fields of each puzzle and makes a `draft`.
//! 4. `assemble` turns the draft's `cells` into a board, the same way for every format. If they are a killer or
//!    f-puzzles data, `variant` first decodes them.
//!
//! `plain` is a short cut through the last three for the lines that come by the million. To add a format, start at
//! `formats`.

mod answers;
mod assemble;
mod bytes;
mod cells;
#[cfg(feature = "cli")]
mod chunk;
#[cfg(feature = "formats")]
mod compression;
mod detect;
mod doubts;
mod draft;
mod fields;
mod formats;
mod input;
mod layouts;
mod mentions;
mod names;
mod original;
mod parse;
mod plain;
mod rules;
mod settings;
mod symbols;
mod text;
mod variant;
mod word;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::path::Path;

use super::{Alphabet, LayoutChoice, ReadError, Record};
use crate::Layout;
pub(crate) use answers::Answer;
#[cfg(feature = "cli")]
pub(crate) use answers::Answers;
use assemble::Assembler;
#[cfg(feature = "cli")]
pub(crate) use chunk::Chunk;
use detect::Detector;
use input::Input;
#[cfg(feature = "formats")]
pub(super) use input::MAX_RECORD;
pub(crate) use original::Original;
#[cfg(feature = "cli")]
pub(crate) use {names::Role, original::Column, variant::is_variant};

/// Reads puzzles one at a time and in constant memory, from lines, grids, tables, JSON, XML, NumPy arrays, killer
/// strings or f-puzzles links.
///
/// It yields a record or an error for each puzzle, and goes on after a bad one. Input without any puzzle yields
/// one error. It has a buffer of its own. JSON, f-puzzles, source code, XML, NumPy arrays, gzip, xz, UTF-16 and quoted CSV
/// need the `formats` feature.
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
    input: Input<'a>,
    detector: Detector,
    assembler: Assembler,
    finished: bool,
    #[cfg(feature = "cli")]
    spare: chunk::Spare,
}

impl Reader<'static> {
    /// Reads a file. If its name ends in `.ss` or `.sdk`, grids that repeat the givens of the first are a
    /// player's progress, and are passed over.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self::new(File::open(&path)?).named(path.as_ref()))
    }
}

impl<'a> Reader<'a> {
    /// A reader that infers the format, each board's layout, and its alphabet.
    ///
    /// It does its own buffering. For standard input, pass `io::stdin()` and not its lock, which is not `Send`.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            input: Input::new(Box::new(source)),
            detector: Detector::new(formats::all()),
            assembler: Assembler::default(),
            finished: false,
            #[cfg(feature = "cli")]
            spare: chunk::Spare::default(),
        }
    }

    /// The same reader, with this layout for every board. A puzzle that brings rules of its own keeps them too.
    #[must_use]
    pub fn with_layout(self, layout: &Layout) -> Self {
        self.with_layout_choice(LayoutChoice::Fixed(layout.clone()))
    }

    /// The same reader, for jigsaws that are each followed by a region label for every cell.
    #[must_use]
    pub fn with_region_labels(self) -> Self {
        self.with_layout_choice(LayoutChoice::Jigsaw { additions: String::new() })
    }

    pub(crate) fn with_layout_choice(mut self, layout: LayoutChoice) -> Self {
        self.assembler.settings.layout = layout;
        self
    }

    /// The same reader, with these symbols for every board.
    #[must_use]
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.assembler.settings.alphabet = Some(alphabet);
        self
    }

    /// The same reader, with what the name of its file tells.
    pub(crate) fn named(mut self, path: &Path) -> Self {
        let ends_in = |path: &Path, known: [&str; 2]| {
            path.extension().is_some_and(|extension| known.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        let unpacked = if ends_in(path, ["gz", "xz"]) { path.with_extension("") } else { path.to_owned() };
        self.assembler.settings.saved_game = ends_in(&unpacked, ["ss", "sdk"]);
        self
    }

    /// The same reader, for someone who types a grid and expects the answer after its last row.
    #[cfg(feature = "cli")]
    pub(crate) fn interactive(mut self) -> Self {
        self.assembler.settings.interactive = true;
        self
    }

    /// The same reader, with a [`Record::original`] for each record.
    #[cfg(feature = "cli")]
    pub(crate) fn keeping_originals(mut self) -> Self {
        self.assembler.settings.keeps_originals = true;
        self
    }

    /// The same reader, with a [`Record::answer`] from the column of this name, or else of a usual one.
    #[cfg(feature = "cli")]
    pub(crate) fn with_answers(mut self, column: Option<&str>) -> Self {
        self.assembler.settings.answers = Some(answers::Wanted::beside_puzzles(column));
        self
    }

    /// Reads one more line or record, which may make any number of records ready. An error ends the input.
    fn advance(&mut self) -> Result<(), ReadError> {
        let outcome = self.detector.read(&mut self.input, &mut self.assembler);
        if !matches!(outcome, Ok(true)) {
            self.finished = true;
            self.detector.pause(&mut self.assembler);
        }
        outcome.map(drop)
    }

    /// The same, with whatever ends the input as its last record.
    fn advance_to_records(&mut self) {
        match self.advance() {
            Err(error) => self.assembler.fail(error),
            Ok(()) if self.finished => self.assembler.finish(self.input.line()),
            Ok(()) => {}
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.assembler.has_ready() && !self.finished {
            if let Some(record) = self.next_plain() {
                return Some(record);
            }
            self.advance_to_records();
        }
        self.assembler.take()
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.input.line())
            .field("layout", &self.assembler.settings.layout)
            .finish_non_exhaustive()
    }
}
