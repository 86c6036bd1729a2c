//! How a run ends.

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, io};

use super::terminal;
use crate::SpecError;
use crate::format::{ReadError, ReadErrorKind};

/// The exit status. The worst of several is their `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Every puzzle got the answer asked for.
    #[default]
    Success = 0,
    /// Some puzzle did not, or an answer was wrong.
    Failure = 1,
    /// Bad usage, unreadable input, or an I/O error.
    Error = 2,
}

impl From<&ReadError> for Status {
    fn from(error: &ReadError) -> Self {
        if matches!(error.kind(), ReadErrorKind::Invalid | ReadErrorKind::Unread) { Self::Failure } else { Self::Error }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// What ends a run early.
#[derive(Debug)]
pub(super) enum CliError {
    /// Whoever reads our output has had enough, which is no fault.
    ClosedPipe,
    Message(String),
}

impl CliError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self::Message(message.to_string())
    }

    /// A fault with a named file.
    pub(super) fn file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    /// Tells the user, and gives the status to end with.
    pub(super) fn report(self) -> Status {
        match self {
            Self::ClosedPipe => Status::Success,
            Self::Message(_) => {
                terminal::note(self);
                Status::Error
            }
        }
    }
}

impl fmt::Display for CliError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("the output was closed"),
            Self::Message(message) => write!(f, "error: {message}"),
        }
    }
}

/// For writes to standard output. An error with a file goes through [`CliError::file`], which names it.
impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }
}

/// Passes on a failure to write, but not a closed pipe, which must not turn a check that failed into a success.
pub(super) fn despite_closed_pipe(written: io::Result<()>) -> Result<(), CliError> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error.into()) })
}

impl From<SpecError> for CliError {
    fn from(error: SpecError) -> Self {
        Self::new(error)
    }
}
