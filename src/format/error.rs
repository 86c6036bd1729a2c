//! Why some input is not a board.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::Field;
use crate::Clash;
use crate::text::terminal_safe;

/// What sort of fault a [`ReadError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The cells were read, but a house holds a digit twice, or the givens break a rule.
    Invalid,
    /// The text is not a board.
    Malformed,
    /// The text could mean two things. The message says which, and how to settle it.
    Ambiguous,
    /// The input holds no puzzle at all.
    Empty,
    /// A line, a record or a nesting depth is past its limit. Reading ends here.
    TooLarge,
    /// The input is binary, or in a format that this build does not read. Reading ends here.
    UnsupportedFormat,
    /// The source failed. Reading ends here.
    Io,
    /// The puzzle comes with words, drawings or data that were not read, and that could change its answer.
    Unread,
}

/// Why some input is not a board. It prints as `line 3, column 7: ` and the reason, or from a file as `puzzles.txt:3:7: `.
pub struct ReadError(Box<Details>);

struct Details {
    kind: ReadErrorKind,
    message: String,
    /// The message with its [`option`]s still marked, if it has any.
    marked: Option<String>,
    file: Option<Arc<Path>>,
    line: Option<u64>,
    column: Option<usize>,
    label: Option<String>,
    /// What stood beside the faulty puzzle.
    fields: Vec<Field>,
    clash: Option<Clash>,
    cause: Option<io::Error>,
}

/// Stands on both sides of an option in a message. No text from the input can hold it, as that is escaped.
const MARK: char = '\u{1}';

/// An option for a message to advise, as `name` or `name=value`. See [`ReadError::naming_options`].
pub(super) fn option(option: impl fmt::Display) -> String {
    format!("{MARK}{option}{MARK}")
}

impl ReadError {
    #[cold]
    pub(super) fn new(kind: ReadErrorKind, message: impl Into<String>) -> Self {
        let message: String = message.into();
        let marked = message.contains(MARK).then(|| message.clone());
        let (file, line, column, label, fields, clash, cause) = Default::default();
        let error = Self(Box::new(Details { kind, message, marked, file, line, column, label, fields, clash, cause }));
        error.naming_options(|name, value| match value {
            None | Some("true") => format!("--{}", name.replace('_', "-")),
            Some(value) => format!("--{name} {value}"),
        })
    }

    /// The same error, for a program whose users pass other things than ninefold's flags.
    ///
    /// A message may advise an option, as in "pass --alphabet 0-F". `spell` gives the words for one, from its name, which
    /// is `layout`, `alphabet`, `puzzle_column` or `ignore_unread`, and from the value to give it, if that is known: `true` for a switch.
    #[must_use]
    pub fn naming_options(mut self, spell: impl Fn(&str, Option<&str>) -> String) -> Self {
        if let Some(marked) = &self.0.marked {
            let piece = |(index, piece): (usize, &str)| match piece.split_once('=') {
                _ if index % 2 == 0 => piece.to_owned(),
                Some((name, value)) => spell(name, Some(value)),
                None => spell(piece, None),
            };
            self.0.message = marked.split(MARK).enumerate().map(piece).collect();
        }
        self
    }

    /// The message, to be part of another.
    pub(super) fn marked_message(&self) -> &str {
        self.0.marked.as_ref().unwrap_or(&self.0.message)
    }

    pub(super) fn of_file(mut self, file: Option<Arc<Path>>) -> Self {
        self.0.file = file;
        self
    }

    pub(super) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Malformed, message)
    }

    pub(super) fn ambiguous(message: impl Into<String>) -> Self {
        Self::new(ReadErrorKind::Ambiguous, message)
    }

    #[cfg(not(feature = "formats"))]
    pub(super) fn needs_feature(what: &str) -> Self {
        Self::new(ReadErrorKind::UnsupportedFormat, format!("this is {what}, which needs ninefold's `formats` feature"))
    }

    pub(super) fn invalid(clash: Clash, message: String) -> Self {
        let mut error = Self::new(ReadErrorKind::Invalid, message);
        error.0.clash = Some(clash);
        error
    }

    pub(super) fn io(cause: io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::OutOfMemory { ReadErrorKind::TooLarge } else { ReadErrorKind::Io };
        let mut error = Self::new(kind, format!("cannot read: {cause}"));
        error.0.cause = Some(cause);
        error
    }

    /// Sets the line, unless a more exact one is known.
    pub(super) fn on_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    pub(super) fn in_column(mut self, column: Option<usize>) -> Self {
        self.0.column = column;
        self
    }

    pub(super) fn labelled(mut self, label: Option<String>) -> Self {
        self.0.label = label;
        self
    }

    pub(super) fn beside(mut self, fields: &[Field]) -> Self {
        self.0.fields = fields.to_vec();
        self
    }

    pub(crate) fn fields(&self) -> &[Field] {
        &self.0.fields
    }

    /// What sort of fault this is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The reason, without the place. It holds no control codes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, if the reader was opened on one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line of the fault, from one, unless it concerns the whole input.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The character in that line, from one, if a single place is at fault.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// The name or id that the input gives the faulty puzzle.
    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// The digit that stands twice in a house, if that is the fault.
    pub fn clash(&self) -> Option<&Clash> {
        self.0.clash.as_ref()
    }

    /// Whether the cells were read, and cannot be right.
    pub(crate) fn is_invalid(&self) -> bool {
        self.kind() == ReadErrorKind::Invalid
    }

    /// The error as compilers word theirs, which editors can follow: `name:line:column: reason`.
    pub(crate) fn in_file(&self, name: &str) -> String {
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => format!("{name}:{line}:{column}: {}", self.message()),
            (Some(line), None) => format!("{name}:{line}: {}", self.message()),
            (None, _) => format!("{name}: {}", self.message()),
        }
    }
}

/// Short, since this is what a `main` that returns the error prints.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadError").field(&self.kind()).field(&self.to_string()).finish()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            return f.write_str(&self.in_file(&terminal_safe(&file.to_string_lossy())));
        }
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: {}", self.message()),
            (Some(line), None) => write!(f, "line {line}: {}", self.message()),
            (None, _) => f.write_str(self.message()),
        }
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_ref().map(|cause| cause as _)
    }
}
