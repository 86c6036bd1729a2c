//! Putting a layout together, and refusing a malformed one.

use std::fmt;

use fixedbitset::FixedBitSet;

use super::{Layout, Tables};
use crate::model::house::HouseName;
use crate::model::{Cell, HouseKind};

/// Keeps the memory of the largest layout's search structures in bounds.
const MAX_CUSTOM_HOUSES: usize = 256;

/// Why a layout is malformed. The message names the region, house or rule at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LayoutError(pub(in crate::model) String);

/// Adds houses to the rows and columns of a square. Made by [`Layout::builder`].
///
/// ```
/// use ninefold::Layout;
///
/// // The centres of the nine boxes hold every digit too.
/// let centres = (0..9).map(|n| (n / 3 * 3 + 1, n % 3 * 3 + 1));
/// let layout = Layout::builder(9).boxes(3, 3).house(centres).build()?;
/// assert_eq!(layout.houses().len(), 28);
/// # Ok::<(), ninefold::LayoutError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayoutBuilder {
    side: usize,
    partition: Partition,
    diagonals: bool,
    windows: bool,
    custom: Vec<Vec<(usize, usize)>>,
}

#[derive(Clone, Debug)]
enum Partition {
    None,
    Boxes(usize, usize),
    Regions(Vec<String>),
}

impl LayoutBuilder {
    pub(super) fn new(side: usize) -> Self {
        Self { side, partition: Partition::None, diagonals: false, windows: false, custom: Vec::new() }
    }

    /// Regions on the square that the labels fill.
    pub(crate) fn jigsaw<L: fmt::Display>(labels: impl IntoIterator<Item = L>) -> Result<Self, LayoutError> {
        let labels: Vec<L> = labels.into_iter().collect();
        let side = labels.len().isqrt();
        if side * side != labels.len() {
            return Err(LayoutError(format!("{} region labels do not fill a square board", labels.len())));
        }
        Ok(Self::new(side).regions(labels))
    }

    /// Adds boxes `height` rows high and `width` columns wide, in place of any earlier boxes or regions.
    pub fn boxes(mut self, height: usize, width: usize) -> Self {
        self.partition = Partition::Boxes(height, width);
        self
    }

    /// Adds jigsaw regions, from a label for each cell in row order, in place of any earlier boxes or regions.
    ///
    /// A region's cells need not touch.
    pub fn regions<L: fmt::Display>(mut self, labels: impl IntoIterator<Item = L>) -> Self {
        self.partition = Partition::Regions(labels.into_iter().map(|label| label.to_string()).collect());
        self
    }

    /// Adds the two long diagonals.
    pub fn diagonals(mut self) -> Self {
        self.diagonals = true;
        self
    }

    /// Adds the windows of windoku: squares of a box's size, one cell apart. The side must be a square number.
    pub fn windows(mut self) -> Self {
        self.windows = true;
        self
    }

    /// Adds a house of any shape, from each cell's row and column, counted from zero. A layout takes up to 256.
    pub fn house(mut self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.custom.push(cells.into_iter().collect());
        self
    }

    /// Checks the houses and makes the layout.
    ///
    /// # Errors
    /// If the side is not from 1 to 64, or a house does not have exactly `side` different cells on the board.
    pub fn build(self) -> Result<Layout, LayoutError> {
        let side = self.side;
        if !(1..=Layout::MAX_SIDE).contains(&side) {
            return Err(LayoutError(format!("a board's side must be from 1 to {}, not {side}", Layout::MAX_SIDE)));
        }
        let mut houses = Houses { side, names: Vec::new(), cells: Vec::new() };
        houses.add_rectangles(HouseKind::Row, (1, side), 0)?;
        houses.add_rectangles(HouseKind::Column, (side, 1), 0)?;
        let mut box_shape = None;
        match self.partition {
            Partition::None => {}
            Partition::Boxes(height, width) if height.checked_mul(width) == Some(side) => {
                houses.add_rectangles(HouseKind::Box, (height, width), 0)?;
                box_shape = Some((height, width));
            }
            Partition::Boxes(height, width) => {
                return Err(LayoutError(format!("a {height}x{width} box does not have {side} cells")));
            }
            Partition::Regions(labels) => houses.add_regions(&labels)?,
        }
        if self.diagonals {
            houses.add(HouseKind::Diagonal, (0..side).map(|n| (n, n)))?;
            houses.add(HouseKind::Diagonal, (0..side).map(|n| (n, side - 1 - n)))?;
        }
        if self.windows {
            let root = side.isqrt();
            if root < 2 || root * root != side {
                return Err(LayoutError(format!("windoku needs a square side such as 9 or 16, not {side}")));
            }
            houses.add_rectangles(HouseKind::Window, (root, root), 1)?;
        }
        if self.custom.len() > MAX_CUSTOM_HOUSES {
            return Err(LayoutError(format!("{} extra houses: the limit is {MAX_CUSTOM_HOUSES}", self.custom.len())));
        }
        for cells in self.custom {
            houses.add(HouseKind::Custom, cells)?;
        }
        Ok(Layout::from_tables(Tables::new(side, box_shape, houses.names, houses.cells)))
    }
}

/// The houses that have passed their checks so far.
struct Houses {
    side: usize,
    names: Vec<HouseName>,
    cells: Vec<Cell>,
}

impl Houses {
    fn add(&mut self, kind: HouseKind, cells: impl IntoIterator<Item = (usize, usize)>) -> Result<(), LayoutError> {
        let side = self.side;
        let ordinal = self.names.last().filter(|last| last.kind == kind).map_or(0, |last| last.ordinal + 1);
        let name = HouseName { kind, ordinal };
        let mut members = FixedBitSet::with_capacity(side * side);
        for (row, column) in cells {
            if row >= side || column >= side {
                let (row, column) = (row.saturating_add(1), column.saturating_add(1));
                return Err(LayoutError(format!("{name} has r{row}c{column}, which is off a {side}x{side} board")));
            }
            if members.put(row * side + column) {
                return Err(LayoutError(format!("{name} has {} twice", Cell::at(side, row, column))));
            }
        }
        if members.count_ones(..) != side {
            return Err(LayoutError(format!("{name} has {} cells, but needs {side}", members.count_ones(..))));
        }
        self.names.push(name);
        self.cells.extend(members.ones().map(|index| Cell::at(side, index / side, index % side)));
        Ok(())
    }

    /// Tiles the board with rectangles, leaving `gap` cells round each.
    fn add_rectangles(&mut self, kind: HouseKind, shape: (usize, usize), gap: usize) -> Result<(), LayoutError> {
        let (side, (height, width)) = (self.side, shape);
        for top in (gap..=side - height).step_by(height + gap) {
            for left in (gap..=side - width).step_by(width + gap) {
                self.add(kind, (0..side).map(|n| (top + n / width, left + n % width)))?;
            }
        }
        Ok(())
    }

    fn add_regions(&mut self, labels: &[String]) -> Result<(), LayoutError> {
        let side = self.side;
        if labels.len() != side * side {
            return Err(LayoutError(format!("{} region labels for {} cells", labels.len(), side * side)));
        }
        let mut regions: Vec<(&str, Vec<(usize, usize)>)> = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let cell = (index / side, index % side);
            match regions.iter_mut().find(|(known, _)| known == label) {
                Some((_, cells)) => cells.push(cell),
                None => regions.push((label, vec![cell])),
            }
        }
        // One mistyped label spoils two regions, and either may be the one to mend.
        let faults: Vec<String> = (regions.iter().filter(|(_, cells)| cells.len() != side).take(3))
            .map(|(label, cells)| {
                let first = Cell::at(side, cells[0].0, cells[0].1);
                format!("region '{}' (from {first}) has {}", label.escape_debug(), cells.len())
            })
            .collect();
        if !faults.is_empty() {
            return Err(LayoutError(format!("each region needs {side} cells, but {}", faults.join(", and "))));
        }
        regions.into_iter().try_for_each(|(_, cells)| self.add(HouseKind::Region, cells))
    }
}
