//! Why a puzzle got no answer, as an exception or as a row's status.

use std::fmt::Display;

use ninefold::human::RateError;
use ninefold::{SolveError, StopReason};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::{PyErr, import_exception};

import_exception!(ninefold._errors, InvalidPuzzleError);
import_exception!(ninefold._errors, NotUniqueError);
import_exception!(ninefold._errors, StoppedError);
import_exception!(ninefold._errors, UnsupportedError);

/// The word for each [`Status`] after the first, which each question names for itself.
pub const STATUSES: [&str; 7] = ["unsolvable", "multiple", "at_least", "wrong", "invalid", "stopped", "unsupported"];

/// How a row of a batch ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ok,
    Unsolvable,
    Multiple,
    AtLeast,
    Wrong,
    Invalid,
    Stopped,
    Unsupported,
}

/// It is boxed, so that the results of a batch stay small.
pub struct Fault(Box<(Kind, String)>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Invalid,
    Unsolvable,
    Multiple,
    Stopped(StopReason),
    Unsupported,
    /// An argument other than the puzzle is wrong.
    Usage,
    /// A strategy misbehaved.
    Internal,
}

impl Fault {
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self(Box::new((kind, message.to_string())))
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(Kind::Invalid, message)
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Kind::Usage, message)
    }

    pub fn unsupported(message: impl Display) -> Self {
        Self::new(Kind::Unsupported, message)
    }

    pub fn kind(&self) -> Kind {
        self.0.0
    }

    /// The status of a row with this fault, unless the fault is not the row's own.
    pub fn status(&self) -> Option<Status> {
        match self.kind() {
            Kind::Invalid => Some(Status::Invalid),
            Kind::Unsolvable => Some(Status::Unsolvable),
            Kind::Multiple => Some(Status::Multiple),
            Kind::Stopped(StopReason::Cancelled) | Kind::Usage | Kind::Internal => None,
            Kind::Stopped(_) => Some(Status::Stopped),
            Kind::Unsupported => Some(Status::Unsupported),
        }
    }

    /// The exception, for the puzzle at `index` if it is one of a batch.
    pub fn raised(self, index: Option<usize>) -> PyErr {
        let (kind, message) = *self.0;
        match kind {
            Kind::Invalid => InvalidPuzzleError::new_err((message, index)),
            Kind::Unsolvable => NotUniqueError::new_err((message, index, "unsolvable")),
            Kind::Multiple => NotUniqueError::new_err((message, index, "multiple")),
            Kind::Stopped(reason) => StoppedError::new_err((message, index, word_for(reason))),
            Kind::Unsupported => UnsupportedError::new_err((message, index)),
            Kind::Usage => PyValueError::new_err(placed(message, index)),
            Kind::Internal => PyRuntimeError::new_err(placed(message, index)),
        }
    }
}

fn placed(message: String, index: Option<usize>) -> String {
    match index {
        Some(index) => format!("puzzle {index}: {message}"),
        None => message,
    }
}

fn word_for(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Time => "timeout",
        StopReason::Guesses => "max_guesses",
        StopReason::GaveUp => "gave_up",
        _ => "cancelled",
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.raised(None)
    }
}

impl From<SolveError> for Fault {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(reason) => Self::new(Kind::Stopped(reason), reason),
            SolveError::Unsupported(reason) => Self::unsupported(reason),
            other => Self::new(Kind::Internal, other),
        }
    }
}

impl From<RateError> for Fault {
    fn from(error: RateError) -> Self {
        match error {
            RateError::Unsolvable => Self::new(Kind::Unsolvable, error),
            RateError::Multiple => Self::new(Kind::Multiple, error),
            RateError::Solve(error) => error.into(),
            other => Self::unsupported(other),
        }
    }
}
