//! Checking a grid: no house holds a digit twice, and no rule is broken.

use std::fmt;

use super::house::HouseName;
use super::{BoardError, Cell, Digit, DigitSet, HouseKind, Layout};

/// A digit that stands twice in one house. It prints as `two 5s in row 1, at r1c1 and r1c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    name: HouseName,
    house_index: usize,
    digit: Digit,
    cells: [Cell; 2],
}

impl Clash {
    /// The kind of house that holds both cells.
    pub fn house_kind(&self) -> HouseKind {
        self.name.kind
    }

    /// That house's place in [`Layout::houses`].
    pub fn house_index(&self) -> usize {
        self.house_index
    }

    /// The digit that stands twice.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The two cells, in row order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The usual message, with the digit written as `symbol`: a file's own alphabet need not be decimal.
    pub(crate) fn describe(&self, symbol: impl fmt::Display) -> String {
        format!("two {symbol}s in {}, at {} and {}", self.name, self.cells[0], self.cells[1])
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(self.digit))
    }
}

impl std::error::Error for Clash {}

pub(super) fn check(layout: &Layout, digit_at: impl Fn(Cell) -> Option<Digit>) -> Result<(), BoardError> {
    check_houses(layout, &digit_at)?;
    Ok(layout.check_rules(&digit_at)?)
}

/// Looks through the houses in order for the first digit that stands twice.
fn check_houses(layout: &Layout, digit_at: impl Fn(Cell) -> Option<Digit>) -> Result<(), Clash> {
    for house in layout.houses() {
        let mut seen = DigitSet::EMPTY;
        for &cell in house.cells() {
            let Some(digit) = digit_at(cell) else { continue };
            if seen.contains(digit) {
                let earlier = house.cells().iter().copied().find(|&other| digit_at(other) == Some(digit));
                let cells = [earlier.unwrap_or(cell), cell];
                return Err(Clash { name: house.name, house_index: house.index(), digit, cells });
            }
            seen.insert(digit);
        }
    }
    Ok(())
}
