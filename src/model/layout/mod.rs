//! The shape of a puzzle: its side, its houses and its rules.

mod builder;
mod rules;
mod spec;
mod tables;

use std::fmt;
use std::sync::Arc;

pub use builder::{LayoutBuilder, LayoutError};
use tables::{CLASSIC, Tables};

use super::{Cell, DigitSet, House, HouseKind};

/// The shape of a puzzle: a side from 1 to 64, the [`House`]s that must each hold every digit once, and any
/// further [`Rule`](crate::Rule)s.
///
/// Cloning is cheap. A layout parses from, and prints as, the text that `--layout` takes: `RxC` (boxes R rows
/// high and C columns wide), `latin:N` or `jigsaw:LABELS`, followed by any of `+x`, `+windoku`,
/// `+house:r1c1,r2c3,…` and rules such as `+cage:r1c1,r1c2=15`.
///
/// ```
/// use ninefold::Layout;
///
/// let layout: Layout = "2x3+x".parse()?;
/// assert_eq!(layout.side(), 6);
/// assert_eq!(layout.houses().len(), 6 + 6 + 6 + 2);
/// assert_eq!(layout, Layout::builder(6).boxes(2, 3).diagonals().build()?);
/// # Ok::<(), ninefold::LayoutError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    /// `None` is the classic layout, which then costs no allocation and no reference count.
    tables: Option<Arc<Tables>>,
}

impl Layout {
    /// The largest side.
    pub(crate) const MAX_SIDE: usize = 64;

    /// The 9x9 layout with 3x3 boxes, which is also the default.
    #[inline]
    pub const fn classic() -> Self {
        Self { tables: None }
    }

    /// Boxes `height` rows high and `width` columns wide, on a board whose side is their product.
    ///
    /// # Errors
    /// If that side is not from 1 to 64.
    pub fn boxed(height: usize, width: usize) -> Result<Self, LayoutError> {
        Self::builder(height.saturating_mul(width)).boxes(height, width).build()
    }

    /// A Latin square: rows and columns only.
    ///
    /// # Errors
    /// If `side` is not from 1 to 64.
    pub fn latin(side: usize) -> Result<Self, LayoutError> {
        Self::builder(side).build()
    }

    /// Jigsaw regions, from a label for each cell in row order. Cells with equal labels share a region.
    ///
    /// # Errors
    /// If the labels do not fill a square, or a region has the wrong number of cells.
    pub fn jigsaw<L: fmt::Display>(labels: impl IntoIterator<Item = L>) -> Result<Self, LayoutError> {
        LayoutBuilder::jigsaw(labels)?.build()
    }

    /// The usual layout for a side: the squarest boxes, wider than high, or a Latin square if the side is prime.
    ///
    /// # Errors
    /// If `side` is not from 1 to 64.
    pub fn for_side(side: usize) -> Result<Self, LayoutError> {
        if side == 9 {
            return Ok(Self::classic());
        }
        Self::usual_boxes(side).map_or_else(|| Self::latin(side), |(height, width)| Self::boxed(height, width))
    }

    /// The squarest wide boxes of a side, unless it is prime.
    fn usual_boxes(side: usize) -> Option<(usize, usize)> {
        let height = (2..=side.min(Self::MAX_SIDE).isqrt()).rfind(|&height| side.is_multiple_of(height))?;
        Some((height, side / height))
    }

    /// Starts a layout of rows and columns, to which any other houses can be added.
    pub fn builder(side: usize) -> LayoutBuilder {
        LayoutBuilder::new(side)
    }

    fn from_tables(tables: Tables) -> Self {
        Self { tables: (tables != CLASSIC).then(|| Arc::new(tables)) }
    }

    #[inline]
    fn tables(&self) -> &Tables {
        self.tables.as_deref().unwrap_or(&CLASSIC)
    }

    /// Whether this is the 9x9 layout with 3x3 boxes and nothing more.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.tables.is_none()
    }

    /// The number of rows, of columns, and of digits.
    #[inline]
    pub fn side(&self) -> usize {
        self.tables().side
    }

    /// The height and width of the boxes, if there are rectangular ones.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.tables().box_shape
    }

    /// Every digit, from 1 to the side.
    #[inline]
    pub fn digits(&self) -> DigitSet {
        DigitSet::from_bits(u64::MAX >> (64 - self.side()))
    }

    /// Every cell, in row order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.tables().house_cells[..self.side() * self.side()]
    }

    /// The cell in a row and column, counted from zero, or `None` off the board.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        (row < self.side() && column < self.side()).then(|| Cell::at(self.side(), row, column))
    }

    /// Every house: the rows, the columns, the boxes or regions, and then any others.
    #[inline]
    pub fn houses(&self) -> impl ExactSizeIterator<Item = House<'_>> + Clone {
        (0..self.tables().names.len()).map(|index| self.house(index))
    }

    /// Whether this is [`Layout::for_side`] of its side.
    pub(crate) fn is_usual(&self) -> bool {
        let (side, shape) = (self.side(), Self::usual_boxes(self.side()));
        let kinds = 2 + usize::from(shape.is_some());
        self.box_shape() == shape && self.houses().len() == kinds * side && !self.has_rules()
    }

    /// The houses that hold `cell`, in the order of [`Layout::houses`].
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl ExactSizeIterator<Item = House<'_>> + Clone {
        self.house_indices(cell).iter().map(|&index| self.house(index.into()))
    }

    #[inline]
    pub(crate) fn house(&self, index: usize) -> House<'_> {
        let tables = self.tables();
        House { index, name: tables.names[index], cells: &tables.house_cells[index * tables.side..][..tables.side] }
    }

    /// The [`House::index`] of each of [`Layout::houses_of`], for a search's innermost loop.
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    #[inline]
    pub fn house_indices(&self, cell: Cell) -> &[u16] {
        let (tables, cell) = (self.tables(), cell.index());
        &tables.cell_houses[tables.starts[cell] as usize..tables.starts[cell + 1] as usize]
    }

    /// The other cells that share a house with `cell`, each once, in row order. Rules are not looked at.
    ///
    /// It works them out, so a strategy should keep them from [`prepare`](crate::Strategy::prepare).
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    pub fn peers(&self, cell: Cell) -> Vec<Cell> {
        let mut peers = Vec::from_iter(self.houses_of(cell).flat_map(House::cells).copied().filter(|&it| it != cell));
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    pub(crate) fn houses_of_kind(&self, kind: HouseKind) -> impl Iterator<Item = House<'_>> + Clone {
        self.houses().filter(move |house| house.kind() == kind)
    }

    /// Houses that cover the board once: the boxes or regions, or the rows of a Latin square.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = House<'_>> + Clone {
        let side = self.side();
        let third_kind = self.tables().names.get(2 * side).map(|name| name.kind);
        let first = if matches!(third_kind, Some(HouseKind::Box | HouseKind::Region)) { 2 * side } else { 0 };
        (first..first + side).map(|index| self.house(index))
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}
