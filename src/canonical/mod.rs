//! One form for all the disguises of a board.
//!
//! Two boards are the same puzzle if one becomes the other when its digits are renamed, its bands, stacks, rows and
//! columns are reordered, or it is transposed. That is so exactly when their [`Canonical`] boards are equal.
//!
//! ```
//! use ninefold::{Board, Symmetry, canonical::Canonical};
//!
//! let board: Board = ".4.3.....3..2...".parse()?;
//! let disguised = Symmetry::random(board.layout(), 7, 0).apply(&board);
//! let canonical = Canonical::of(&board)?;
//! assert_eq!(canonical.board(), Canonical::of(&disguised)?.board());
//! assert_eq!(canonical.symmetry().apply(&board), *canonical.board());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrangement;
mod lines;
mod minlex;
mod shape;
mod sorter;
mod ties;

use std::fmt;
use std::sync::LazyLock;

use arrangement::Arrangement;
use fearless_simd::Level;
use minlex::{Smallest, smallest};
use shape::Shape;

use crate::{Board, Digit, Layout, Symmetry};

/// The largest side that has a form. A 9x9 has 3,359,232 cell symmetries, and a 10x10 already has 110,592,000.
const MAX_SIDE: usize = 9;

/// A board in row-minlex form, with the symmetry that leads there.
///
/// The form is the smallest string of cells, in row order and with a blank as 0, over every symmetry of the layout
/// and every renaming of the digits. The board need not have one solution, or any.
#[derive(Clone)]
pub struct Canonical {
    board: Board,
    shape: &'static Shape,
    arrangement: Arrangement,
    automorphisms: u64,
}

/// Why a board has no [`Canonical`] form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonicalError {
    /// The layout is larger than 9x9, has no boxes, or has further houses.
    #[error("the layout {0} has no canonical form: only 2x2, 2x3, 3x2, 2x4, 4x2 and 3x3 have one")]
    Layout(Layout),
    /// The layout has [rules](crate::Rule), which the form's symmetries would not keep.
    #[error("a puzzle with rules beyond houses has no canonical form")]
    Rules,
    /// Some cell allows more than one digit but not all, or none.
    #[error("pencilmarks have no canonical form: only givens and blanks have one")]
    Pencilmarks,
}

impl Canonical {
    /// The form of `board`.
    ///
    /// # Errors
    /// Unless the layout is 2x2, 2x3, 3x2, 2x4, 4x2 or 3x3 with nothing added, and each cell is a given or a blank.
    pub fn of(board: &Board) -> Result<Self, CanonicalError> {
        let layout = board.layout();
        let refusal =
            || if layout.has_rules() { CanonicalError::Rules } else { CanonicalError::Layout(layout.clone()) };
        let shape = shape_of(layout).ok_or_else(refusal)?;
        let Smallest { values, arrangement, automorphisms } = match board.values() {
            Some(values) => smallest(Level::new(), shape, values),
            None => smallest(Level::new(), shape, &values_of_pencilmarks(board)?),
        };
        let board = match board.has_pencilmarks() {
            true => arrangement.symmetry(shape, layout).apply(board),
            false => Board::from_valid_values(layout, &values[..layout.cells().len()]),
        };
        Ok(Self { board, shape, arrangement, automorphisms })
    }

    /// The form.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The form, without the rest.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// A symmetry that turns the original board into the form. Its [inverse](Symmetry::inverse) leads back.
    pub fn symmetry(&self) -> Symmetry {
        self.arrangement.symmetry(self.shape, self.board.layout())
    }

    /// How many cell symmetries leave the board as it is, but for the names of its digits.
    ///
    /// Standing still is one, so most puzzles have 1. The empty 9x9 has all 3,359,232.
    pub fn automorphisms(&self) -> u64 {
        self.automorphisms
    }
}

impl fmt::Debug for Canonical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, automorphisms, .. } = self;
        f.debug_struct("Canonical").field("board", board).field("automorphisms", automorphisms).finish_non_exhaustive()
    }
}

/// Whole layouts are compared, so that no further rule of any kind can pass unseen.
fn shape_of(layout: &Layout) -> Option<&'static Shape> {
    static CLASSIC: Shape = Shape::new(3, 3);
    static SMALLER: LazyLock<[(Layout, Shape); 5]> = LazyLock::new(|| {
        let entry = |(height, width)| (Layout::boxed(height, width).expect("a small side"), Shape::new(height, width));
        [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)].map(entry)
    });
    if layout.is_classic() {
        return Some(&CLASSIC);
    }
    SMALLER.iter().find(|(boxed, _)| boxed == layout).map(|(_, shape)| shape)
}

fn values_of_pencilmarks(board: &Board) -> Result<Vec<u8>, CanonicalError> {
    let value = |&cell| match board.candidates(cell) {
        marks if marks == board.layout().digits() => Ok(0),
        marks => marks.single().map(Digit::get).ok_or(CanonicalError::Pencilmarks),
    };
    board.layout().cells().iter().map(value).collect()
}

#[cfg(all(test, any(target_arch = "x86", target_arch = "x86_64")))]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_form() {
        let best = Level::new();
        let others =
            [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2), best.as_sse2().map(Level::Sse2)];
        let boards = [
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
            "1...........2...........3...4...........5...........6...7...........8...........9",
            "1.2.3.4.........5.6.....................7...8..................1",
            ".4.3.....3..2...",
        ];
        for board in boards.map(|text| text.parse::<Board>().unwrap()) {
            let form = |level| {
                let found = smallest(level, shape_of(board.layout()).unwrap(), board.values().unwrap());
                (found.values, found.automorphisms)
            };
            others.into_iter().flatten().for_each(|level| assert_eq!(form(level), form(best), "{board}"));
        }
    }
}
