//! From bytes to records, by a few general rules in turn.
//!
//! 1. Encoding: `encoding` and `input` make lines of plain text.
//! 2. Records: `text` tells what each line is, `grid` and `framing` gather rows, `json_text` and `xml` match brackets.
//! 3. Fields: `line`, `table`, `row` and `json` find the puzzle's `cells`, and its label and solution.
//! 4. Symbols: `symbols` finds the digits, and `assemble` makes the record.
//!
//! `plain` is a short cut through all four for the commonest lines.

mod assemble;
mod cells;
#[cfg(feature = "cli")]
mod chunk;
mod encoding;
mod framing;
mod grid;
mod input;
#[cfg(feature = "formats")]
mod json;
#[cfg(feature = "formats")]
mod json_text;
mod line;
mod names;
mod parse;
mod plain;
mod row;
mod symbols;
mod table;
mod text;
#[cfg(feature = "formats")]
mod xml;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::path::Path;

use super::{Alphabet, LayoutChoice, ReadError, ReadErrorKind, Record};
use crate::Layout;
use assemble::Assembler;
#[cfg(feature = "cli")]
pub(crate) use chunk::Chunk;
use input::Input;
use plain::Shape;
use text::Text;

/// Reads puzzles one at a time and in constant memory, from lines, grids, tables, JSON or XML.
///
/// It yields a record or an error for each puzzle, and goes on after a bad one. Input without any puzzle yields
/// one error. It has a buffer of its own. JSON, XML, UTF-16 and quoted CSV need the `formats` feature.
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
    state: State,
    text: Text,
    assembler: Assembler,
    #[cfg(feature = "cli")]
    spare: chunk::Spare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// At the start of a line.
    Lines,
    /// Between the items of a JSON array of puzzles.
    #[cfg(feature = "formats")]
    JsonList,
    /// Inside so many XML elements.
    #[cfg(feature = "formats")]
    Xml(usize),
    Finished,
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
            state: State::Lines,
            text: Text::default(),
            assembler: Assembler::default(),
            #[cfg(feature = "cli")]
            spare: chunk::Spare::default(),
        }
    }

    /// The same reader, with this layout for every board.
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
        self.assembler.layout = layout;
        self
    }

    /// The same reader, with these symbols for every board.
    #[must_use]
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.assembler.alphabet = Some(alphabet);
        self
    }

    /// The same reader, with what the name of its file tells.
    pub(crate) fn named(mut self, path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        self.text.grids.saved_game = ["ss", "sdk"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        self
    }

    /// The same reader, for someone who types a grid and expects the answer after its last row.
    #[cfg(feature = "cli")]
    pub(crate) fn interactive(mut self) -> Self {
        self.text.grids.eager = true;
        self
    }

    fn is_finished(&self) -> bool {
        self.state == State::Finished
    }

    /// The shape and layout of the next line, if it can take the fast path.
    #[inline]
    fn plain_shape(&self) -> Option<(Shape, &Layout)> {
        let plain = self.text.plain().filter(|_| self.state == State::Lines)?;
        Shape::of(self.input.buffered(), plain).zip(self.assembler.plain_layout())
    }

    /// Reads one more line or record, which may make any number of records ready.
    fn advance(&mut self) {
        let outcome = match self.state {
            State::Lines => self.read_line(),
            #[cfg(feature = "formats")]
            State::JsonList => self.read_json_item(),
            #[cfg(feature = "formats")]
            State::Xml(mut depth) => {
                let more = xml::read(&mut self.input, &mut depth, &mut self.assembler);
                more.map(|more| if more { State::Xml(depth) } else { State::Finished })
            }
            State::Finished => return,
        };
        self.state = *outcome.as_ref().unwrap_or(&State::Finished);
        if self.is_finished() {
            self.text.finish(&mut self.assembler);
            if let Some(error) = outcome.err().or_else(|| (!self.assembler.started).then(|| self.nothing_found())) {
                self.assembler.fail(error);
            }
        }
    }

    fn nothing_found(&self) -> ReadError {
        let message = match &self.text.first_words {
            Some((line, words)) => {
                format!("no puzzle found: line {line} has {words}, where a line of 81 cells or a grid was expected")
            }
            None if self.input.line() == 1 => "no puzzle found: the input is empty".to_owned(),
            None => "no puzzle found: the input has only empty lines, comments or markup".to_owned(),
        };
        ReadError::new(ReadErrorKind::Empty, message)
    }

    fn read_line(&mut self) -> Result<State, ReadError> {
        let head = self.input.head()?;
        if head.is_empty() {
            return Ok(State::Finished);
        }
        if !self.assembler.started && encoding::is_binary(head) {
            return Err(ReadError::new(ReadErrorKind::UnsupportedFormat, "this is a binary file, and not text"));
        }
        if !self.assembler.started && !self.text.is_in_table() && is_xml(head) {
            #[cfg(feature = "formats")]
            return Ok(State::Xml(0));
            #[cfg(not(feature = "formats"))]
            return Err(encoding::needs_feature("XML"));
        }
        if let Some(start) = json_start(head).filter(|_| !self.text.is_in_table()) {
            self.input.consume(start);
            return self.read_json();
        }
        let number = self.input.line();
        let text = encoding::to_text(self.input.take_line()?);
        self.text.read(&encoding::plain(&text), number, &mut self.assembler).map(|()| State::Lines)
    }

    #[cfg(not(feature = "formats"))]
    fn read_json(&mut self) -> Result<State, ReadError> {
        Err(encoding::needs_feature("JSON").on_line(self.input.line()))
    }

    #[cfg(feature = "formats")]
    fn read_json(&mut self) -> Result<State, ReadError> {
        if json_text::is_list(&mut self.input)? {
            self.text.finish(&mut self.assembler);
            self.input.consume(1);
            return Ok(State::JsonList);
        }
        let line = self.input.line();
        let value = json_text::parse(&json_text::take_value(&mut self.input, false)?, line);
        // Printed row by row, a grid is an array on each line.
        if let Some(cells) = value.as_ref().ok().and_then(json::flat) {
            self.text.read(&cells.join(" "), line, &mut self.assembler)?;
        } else {
            self.text.finish(&mut self.assembler);
            self.text.grids.last_line = None;
            self.pass_on_json(value, line);
        }
        self.skip_after_json()
    }

    #[cfg(feature = "formats")]
    fn read_json_item(&mut self) -> Result<State, ReadError> {
        let next = json_text::skip(&mut self.input, |byte| byte.is_ascii_whitespace() || byte == b',')?;
        let line = self.input.line();
        match next {
            None => Err(ReadError::malformed("bad JSON: the list of puzzles is cut short here").on_line(line)),
            Some(b']') => {
                self.input.consume(1);
                self.skip_after_json()
            }
            Some(_) => {
                let value = json_text::parse(&json_text::take_value(&mut self.input, true)?, line);
                self.pass_on_json(value, line);
                Ok(State::JsonList)
            }
        }
    }

    #[cfg(feature = "formats")]
    fn pass_on_json(&mut self, value: Result<serde_json::Value, ReadError>, line: u64) {
        match value {
            Ok(value) => json::read(&value, line, &mut self.assembler),
            Err(error) => self.assembler.fail(error),
        }
    }

    /// Passes over the punctuation after a value, so that the rest of its line does not count as an empty one.
    #[cfg(feature = "formats")]
    fn skip_after_json(&mut self) -> Result<State, ReadError> {
        if let Some(b'\n' | b'\r') = json_text::skip(&mut self.input, |byte| b" \t,;)".contains(&byte))? {
            self.input.consume(1);
        }
        Ok(State::Lines)
    }
}

fn is_xml(head: &[u8]) -> bool {
    [&b"<?xml"[..], b"<opensudoku", b"<!--"].iter().any(|start| head.trim_ascii_start().starts_with(start))
}

/// Where JSON starts in a line: at once, or after such words as `Input: board =`.
fn json_start(head: &[u8]) -> Option<usize> {
    let start = memchr::memchr2(b'[', b'{', head)?;
    let before = head[..start].strip_prefix(b"\xef\xbb\xbf").unwrap_or(&head[..start]);
    let before = encoding::plain(&encoding::to_text(before)).trim().to_owned();
    let is_name = before.len() < 40 && before.starts_with(char::is_alphabetic) && before.ends_with(['=', ':', '(']);
    let after = encoding::plain(&String::from_utf8_lossy(&head[start + 1..])).trim_start().chars().next();
    let opens = match after {
        None | Some('"' | '\'') => true,
        Some('[' | '{' | '0'..='9' | '-' | '.') => head[start] == b'[',
        Some(_) => [&b"[null"[..], b"[None"].iter().any(|blank| head[start..].starts_with(blank)),
    };
    // `[12]` before a puzzle is its number.
    let is_number = head[start + 1..].iter().find(|byte| !byte.is_ascii_digit()) == Some(&b']');
    (opens && !is_number && (before.is_empty() || is_name)).then_some(start)
}

/// Refuses a nesting depth that nothing real has.
#[cfg(feature = "formats")]
fn too_deep(depth: usize) -> Result<(), ReadError> {
    const MAX_DEPTH: usize = 32;
    if depth > MAX_DEPTH {
        return Err(ReadError::new(
            ReadErrorKind::TooLarge,
            format!("this is nested deeper than the limit of {MAX_DEPTH} levels"),
        ));
    }
    Ok(())
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.assembler.ready.is_empty() && !self.is_finished() {
            if let Some((shape, layout)) = self.plain_shape() {
                let record = shape.with_record(self.input.buffered(), self.input.line(), layout, |record| record);
                self.input.consume_lines(shape.length(), 1);
                return Some(record);
            }
            self.advance();
        }
        self.assembler.ready.pop_front()
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.input.line())
            .field("layout", &self.assembler.layout)
            .finish_non_exhaustive()
    }
}
