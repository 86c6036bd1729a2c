//! Reading and printing boards.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Layout, Solution};

impl Board {
    /// Reads one board of a known layout.
    ///
    /// # Errors
    /// If the text is not one valid board of that layout.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, Box<dyn std::error::Error>> {
        let value = |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(36).map(|value| value as u8) };
        let values: Vec<u8> = text.chars().map(value).collect::<Option<_>>().ok_or("unknown symbol")?;
        Ok(Self::from_values(layout, &values)?)
    }
}

impl FromStr for Board {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, &Layout::for_side(text.len().isqrt())?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layout().cells().iter().try_for_each(|&cell| {
            let symbol = self.given(cell).and_then(|digit| char::from_digit(digit.get().into(), 36));
            write!(f, "{}", symbol.unwrap_or('.').to_ascii_uppercase())
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} {self})", self.layout())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Board::from(self), f)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({} {self})", self.layout())
    }
}
