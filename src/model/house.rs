//! A set of cells that holds every digit exactly once.

use std::fmt;

use super::Cell;

/// Where a house comes from. Strategies can ignore it: the rule is the same for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row, numbered from the top.
    Row,
    /// A column, numbered from the left.
    Column,
    /// A rectangular box, numbered in row order.
    Box,
    /// A jigsaw region, numbered in the order of the regions' first cells.
    Region,
    /// The diagonal from the top left (the first), or from the top right.
    Diagonal,
    /// A windoku window, numbered in row order.
    Window,
    /// A house from [`LayoutBuilder::house`](crate::LayoutBuilder::house).
    Custom,
}

/// A house's kind, and its place among the houses of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct HouseName {
    pub kind: HouseKind,
    pub ordinal: u16,
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
            HouseKind::Region => "region",
            HouseKind::Diagonal => "diagonal",
            HouseKind::Window => "window",
            HouseKind::Custom => "extra house",
        };
        write!(f, "{kind} {}", self.ordinal + 1)
    }
}

/// A set of cells that holds every digit exactly once. It prints as people name it: `row 1`, `box 9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House<'a> {
    pub(super) index: usize,
    pub(super) name: HouseName,
    pub(super) cells: &'a [Cell],
}

impl<'a> House<'a> {
    /// The house's place in [`Layout::houses`](crate::Layout::houses), from zero.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// Where the house comes from.
    pub fn kind(self) -> HouseKind {
        self.name.kind
    }

    /// The cells, in row order.
    #[inline]
    pub fn cells(self) -> &'a [Cell] {
        self.cells
    }
}

impl fmt::Display for House<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
