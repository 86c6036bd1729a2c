//! What a reader is told, as against what it infers.

use std::fmt;
use std::str::FromStr;

use crate::{Layout, LayoutError};

/// The value of `--layout`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum LayoutChoice {
    #[default]
    Inferred,
    Fixed(Layout),
    /// Region labels follow each puzzle. `additions` is empty, or such as `+x`.
    Jigsaw {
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
