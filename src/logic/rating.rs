//! Numbers on Sudoku Explainer's scale.

use std::fmt;
use std::str::FromStr;

use super::Technique;

/// A number on Sudoku Explainer's scale, in tenths. It prints and parses as `4.2`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// The rating of this many tenths: 42 is 4.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The inverse of [`Rating::from_tenths`].
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// Whether some step could have this rating. The scale has gaps, such as 2.1 and 2.2.
    pub(crate) fn is_attainable(self) -> bool {
        // A hidden single in a line, the types of unique loops and of the BUG, and chains of any length.
        matches!(self.0, 15 | 45..=62 | 65..) || Technique::all().any(|technique| technique.lowest_rating() == self)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = [self.0 / 100, self.0 / 10 % 10, self.0 % 10].map(|digit| b'0' + digit);
        let text = [digits[0], digits[1], b'.', digits[2]];
        f.pad(str::from_utf8(&text[usize::from(self.0 < 100)..]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why some text is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rating: expected a number up to 25.5 with at most one decimal, such as 4.2")]
pub struct ParseRatingError(String);

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let digits = format!("{whole}{tenth}");
        let is_decimal = !whole.is_empty() && tenth.len() == 1 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_decimal).map(Self).ok_or_else(|| ParseRatingError(text.to_owned()))
    }
}

/// A rating, or a bound on it where the techniques ran out. It prints as `4.2` or `>=9.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// The techniques got this far, and this is the rating.
    Exact(Rating),
    /// They did not, and any that would go further rates at least this.
    AtLeast(Rating),
}

impl Score {
    /// The rating, or the bound.
    pub fn rating(self) -> Rating {
        let (Self::Exact(rating) | Self::AtLeast(rating)) = self;
        rating
    }

    /// Whether this is no mere bound.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_exact() { "" } else { ">=" }, self.rating())
    }
}

/// The most nodes that a chain can have for `extra` tenths above its base: 6, 8, 10, 14, 18, 26, 34, 50 and so on.
pub(crate) fn most_nodes(extra: u8) -> usize {
    let first = if extra.is_multiple_of(2) { 4usize } else { 6 };
    first.saturating_mul(2usize.saturating_pow(u32::from(extra / 2))).saturating_add(2)
}

/// The tenths that a chain of so many nodes adds to its base.
pub(crate) fn length_increment(nodes: usize) -> u8 {
    (0..u8::MAX).find(|&extra| nodes <= most_nodes(extra)).unwrap_or(u8::MAX)
}
