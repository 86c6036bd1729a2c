//! Why a study cannot be read, run or stored.

use std::fmt::Display;
use std::path::Path;

/// A message for the user that names the cause and the place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct StudyError(String);

pub(super) type Result<T> = std::result::Result<T, StudyError>;

impl StudyError {
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Turns any error into one that names the file, for `map_err`.
    pub fn at<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |error| Self(format!("{}: {error}", path.display()))
    }
}

/// Returns a [`StudyError`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::study::StudyError::new(format!($($message)*)))
    };
}

pub(super) use fail;
