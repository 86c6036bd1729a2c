//! What a reader is told, as against what it infers.

use std::fmt;
use std::str::FromStr;

use crate::{Layout, LayoutError};

/// What a [`Reader`](super::Reader) is told of the layout. It parses from the text that `--layout` takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutChoice {
    /// Nothing.
    #[default]
    Inferred,
    /// This is every board's.
    Fixed(Layout),
    /// Region labels follow each puzzle.
    #[non_exhaustive]
    Jigsaw {
        /// Nothing, or further houses and rules such as `+x`.
        additions: String,
    },
}

impl FromStr for LayoutChoice {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let (base, additions) = text.split_at(text.find('+').unwrap_or(text.len()));
        if base.trim().eq_ignore_ascii_case("jigsaw") {
            return Ok(Self::Jigsaw { additions: additions.to_owned() });
        }
        text.parse().map(Self::Fixed)
    }
}

impl fmt::Display for LayoutChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inferred => f.write_str("inferred"),
            Self::Fixed(layout) => layout.fmt(f),
            Self::Jigsaw { additions } => write!(f, "jigsaw{additions}"),
        }
    }
}
