//! Why a study cannot be read, run or stored.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::text::terminal_safe;

/// What sort of fault a [`StudyError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StudyErrorKind {
    /// The study, or its file, asks for what cannot be.
    Settings,
    /// A spec selects no strategy.
    Strategy,
    /// A corpus has no puzzle that can be used.
    Puzzles,
    /// An external solver cannot be started, or its code changed while it ran.
    External,
    /// The folder is in use, or holds something else.
    Folder,
    /// A stored study is damaged, or from a later version.
    Records,
    /// The system failed to read or write. The error's source says how.
    Io,
    /// The study's token was cancelled.
    Cancelled,
}

/// Why a study cannot be read, run or stored. It prints as one line, with the cause and the place.
#[derive(Clone)]
pub struct StudyError {
    kind: StudyErrorKind,
    message: String,
    path: Option<PathBuf>,
    source: Option<Arc<io::Error>>,
}

pub(super) type Result<T> = std::result::Result<T, StudyError>;

impl StudyErrorKind {
    pub(crate) fn error(self, message: impl Display) -> StudyError {
        StudyError { kind: self, message: terminal_safe(&message.to_string()).into(), path: None, source: None }
    }

    /// Turns any error into one of this kind, for `map_err`.
    pub(super) fn wrap<E: Display>(self) -> impl Fn(E) -> StudyError {
        move |error| self.error(error)
    }

    /// The same, with the file that is at fault.
    pub(super) fn at<E: Display>(self, path: &Path) -> impl Fn(E) -> StudyError {
        move |error| StudyError { path: Some(path.into()), ..self.error(format_args!("{}: {error}", path.display())) }
    }
}

impl StudyError {
    /// What sort of fault this is.
    pub fn kind(&self) -> StudyErrorKind {
        self.kind
    }

    /// The file or folder that is at fault, if one is known to be.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Names the file in a failure to read or write it, for `map_err`.
    pub(super) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| {
            let named = StudyErrorKind::Io.at(path)(&error);
            Self { source: Some(error.into()), ..named }
        }
    }

    /// The same error, after its place.
    pub(super) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{}: {}", terminal_safe(&place.to_string()), self.message), ..self }
    }

    /// The same error, at a line of a file.
    pub(super) fn on_line(mut self, path: &Path, line: impl Display) -> Self {
        self.path.get_or_insert_with(|| path.into());
        self.within(format_args!("{}:{line}", path.display()))
    }
}

impl Display for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Short, since this is what a `main` that returns the error prints.
impl fmt::Debug for StudyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StudyError").field(&self.kind).field(&self.message).finish()
    }
}

impl std::error::Error for StudyError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

/// Returns a [`StudyError`] of some kind, with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::study::StudyErrorKind::$kind.error(format!($($message)*)))
    };
}

pub(super) use fail;
