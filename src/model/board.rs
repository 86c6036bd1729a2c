//! A layout with givens or pencilmarks.

use smallvec::SmallVec;

use super::{Breach, Cell, Clash, Digit, DigitSet, INLINE_CELLS, Layout, screen, validate};

/// A puzzle: a [`Layout`] with givens or pencilmarks, in which no house holds a digit twice and no rule is broken.
///
/// A board cannot be built in an invalid state, but a valid board need not have a solution. Building a 9x9
/// board allocates nothing.
///
/// ```
/// use ninefold::{Board, BoardError, Layout};
///
/// let mut values = [0; 81];
/// values[0] = 5;
/// assert!(Board::from_values(&Layout::classic(), &values).is_ok());
///
/// values[6] = 5;
/// let Err(BoardError::Clash(clash)) = Board::from_values(&Layout::classic(), &values) else { panic!() };
/// assert_eq!(clash.to_string(), "two 5s in row 1, at r1c1 and r1c7");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    content: Content,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Content {
    /// A value for each cell, 0 for a blank.
    Givens(SmallVec<[u8; INLINE_CELLS]>),
    /// Each cell's candidates in as many words as the side needs, lowest first, so that a 9x9 stays inline.
    Pencilmarks(SmallVec<[u16; INLINE_CELLS]>),
}

/// Why some cells do not make a [`Board`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A house holds a digit twice.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// The layout has another number of cells.
    #[error("{found} cells, but the layout has {expected}")]
    #[non_exhaustive]
    CellCount {
        /// How many cells the layout has.
        expected: usize,
        /// How many were given.
        found: usize,
    },
    /// A value or a candidate is larger than the side.
    #[error("{value} at {cell} is too large: the digits end at {side}")]
    #[non_exhaustive]
    OutOfRange {
        /// Where it stands.
        cell: Cell,
        /// The value.
        value: u8,
        /// The largest digit of the layout.
        side: usize,
    },
    /// The givens break a rule, or leave no way to obey it.
    #[error(transparent)]
    Breach(#[from] Breach),
}

impl Board {
    pub(crate) const EMPTY_CLASSIC: Self =
        Self { layout: Layout::classic(), content: Content::Givens(SmallVec::from_const([0; INLINE_CELLS])) };

    /// The board with no given.
    pub fn empty(layout: &Layout) -> Self {
        Self { layout: layout.clone(), content: Content::Givens(SmallVec::from_elem(0, layout.cells().len())) }
    }

    /// A board from each cell's value in row order, with 0 for a blank.
    ///
    /// # Errors
    /// If the values do not fit the layout, a house holds a digit twice, or a rule is broken.
    #[inline]
    pub fn from_values(layout: &Layout, values: &[u8]) -> Result<Self, BoardError> {
        match <&[u8; INLINE_CELLS]>::try_from(values) {
            Ok(values) if layout.is_classic() && screen::is_valid_classic(values, 0) => {
                Ok(Self { layout: Layout::classic(), content: Content::Givens(SmallVec::from_buf(*values)) })
            }
            _ => Self::from_unscreened_values(layout, values),
        }
    }

    /// Replaces the values of a board of 81 givens, with no check: the caller has screened them.
    #[inline(always)]
    pub(crate) fn overwrite(&mut self, values: [u8; INLINE_CELLS]) {
        if let Content::Givens(own) = &mut self.content
            && let Some(own) = own.first_chunk_mut()
        {
            *own = values;
        }
    }

    fn from_unscreened_values(layout: &Layout, values: &[u8]) -> Result<Self, BoardError> {
        check_fit(layout, values.iter().copied())?;
        validate::check(layout, |cell| Digit::new(values[cell.index()]))?;
        Ok(Self { layout: layout.clone(), content: Content::Givens(SmallVec::from_slice(values)) })
    }

    /// A pencilmark board, from the digits that each cell may take, in row order.
    ///
    /// A cell with one candidate is a given. A cell with none is allowed, and leaves the board without a solution.
    ///
    /// # Errors
    /// If the candidates do not fit the layout, a house holds a given twice, or the givens break a rule.
    pub fn from_candidates(layout: &Layout, candidates: &[DigitSet]) -> Result<Self, BoardError> {
        check_fit(layout, candidates.iter().map(|set| (u64::BITS - set.bits().leading_zeros()) as u8))?;
        validate::check(layout, |cell| candidates[cell.index()].single())?;
        let words = |set: DigitSet| (0..words_per_cell(layout)).map(move |word| (set.bits() >> (16 * word)) as u16);
        let content = Content::Pencilmarks(candidates.iter().copied().flat_map(words).collect());
        Ok(Self { layout: layout.clone(), content })
    }

    /// The digits of a solution, which need no second check.
    pub(super) fn full(layout: &Layout, digits: &[Digit]) -> Self {
        Self { layout: layout.clone(), content: Content::Givens(digits.iter().map(|digit| digit.get()).collect()) }
    }

    /// Givens with no check: the caller knows that they fit and that nothing clashes.
    #[inline]
    pub(crate) fn from_valid_values(layout: &Layout, values: &[u8]) -> Self {
        Self { layout: layout.clone(), content: Content::Givens(SmallVec::from_slice(values)) }
    }

    /// Givens, and pencilmarks in the one blank `cell`, with no check: the caller knows that nothing clashes.
    pub(crate) fn with_one_cell_marked(layout: &Layout, values: &[u8], cell: usize, marks: DigitSet) -> Self {
        let (count, any) = (words_per_cell(layout), layout.digits().bits());
        let mut storage = SmallVec::from_elem(0, values.len() * count);
        let words = storage.as_mut_slice();
        for word in 0..count {
            for (index, &value) in values.iter().enumerate() {
                let bits = std::hint::select_unpredictable(value == 0, any, 1 << (value.wrapping_sub(1) % 64));
                words[index * count + word] = (bits >> (16 * word)) as u16;
            }
            words[cell * count + word] = (marks.bits() >> (16 * word)) as u16;
        }
        Self { layout: layout.clone(), content: Content::Pencilmarks(storage) }
    }

    /// The board's layout.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether the board was built from candidates and not from values.
    #[inline]
    pub fn has_pencilmarks(&self) -> bool {
        matches!(self.content, Content::Pencilmarks(_))
    }

    /// The digit that the board fixes in `cell`, if any.
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    #[inline]
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        match &self.content {
            Content::Givens(values) => Digit::new(values[cell.index()]),
            Content::Pencilmarks(_) => self.candidates(cell).single(),
        }
    }

    /// Every given, in row order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.layout.cells().iter().filter_map(|&cell| Some((cell, self.given(cell)?)))
    }

    /// What the board itself allows in `cell`: its given, its pencilmarks, or every digit.
    ///
    /// Nothing is inferred from other cells. A strategy that starts from these sets handles pencilmarks for free.
    ///
    /// # Panics
    /// If `cell` comes from a larger layout.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        match &self.content {
            Content::Givens(values) => Digit::new(values[cell.index()]).map_or(self.layout.digits(), DigitSet::from),
            Content::Pencilmarks(words) => {
                let count = words_per_cell(&self.layout);
                let words = words[cell.index() * count..][..count].iter().rev();
                DigitSet::from_bits(words.fold(0, |bits, &word| bits << 16 | u64::from(word)))
            }
        }
    }

    /// Each cell's value in row order with 0 for a blank, with no copy. It is the inverse of [`Board::from_values`].
    ///
    /// It is `None` for a pencilmark board, which values cannot describe: ask for its [`Board::candidates`].
    #[inline]
    pub fn values(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Givens(values) => Some(values),
            Content::Pencilmarks(_) => None,
        }
    }
}

fn words_per_cell(layout: &Layout) -> usize {
    layout.side().div_ceil(16)
}

/// Checks that there is one entry for each cell, and that its largest value is a digit of the layout.
fn check_fit(layout: &Layout, largest: impl ExactSizeIterator<Item = u8>) -> Result<(), BoardError> {
    let (cells, side) = (layout.cells(), layout.side());
    if largest.len() != cells.len() {
        return Err(BoardError::CellCount { expected: cells.len(), found: largest.len() });
    }
    match cells.iter().zip(largest).find(|&(_, value)| usize::from(value) > side) {
        Some((&cell, value)) => Err(BoardError::OutOfRange { cell, value, side }),
        None => Ok(()),
    }
}
