//! Why some input is not a board.

use std::{fmt, io};

use crate::Clash;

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

/// Why some input is not a board. It prints as `line 3, column 7: ` and the reason.
pub struct ReadError(Box<Details>);

struct Details {
    kind: ReadErrorKind,
    message: String,
    line: Option<u64>,
    column: Option<usize>,
    label: Option<String>,
    clash: Option<Clash>,
    cause: Option<io::Error>,
}

impl ReadError {
    #[cold]
    pub(super) fn new(kind: ReadErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, line: None, column: None, label: None, clash: None, cause: None }))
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

    /// What sort of fault this is.
    pub fn kind(&self) -> ReadErrorKind {
        self.0.kind
    }

    /// The reason, without the place. It holds no control codes.
    pub fn message(&self) -> &str {
        &self.0.message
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
