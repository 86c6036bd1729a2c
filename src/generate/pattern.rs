//! Symmetric patterns of clues.

use std::fmt;

use crate::Layout;

/// A symmetry of the pattern of clues: which cells are given, whatever their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after half a turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    Antidiagonal,
    /// All of the others at once.
    Dihedral,
}

/// The indices of cells that are all given or all blank.
pub(super) type Orbit = Vec<usize>;

impl ClueSymmetry {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
            Self::Dihedral => "dihedral",
        }
    }

    /// Every orbit, in the order of their first cells.
    pub(super) fn orbits(self, layout: &Layout) -> Vec<Orbit> {
        let side = layout.side();
        let orbit = |index: usize| {
            let (row, column) = (index / side, index % side);
            let (far_row, far_column) = (side - 1 - row, side - 1 - column);
            let turns = [(far_row, far_column), (column, far_row), (far_column, row)];
            let mirrors = [(row, far_column), (far_row, column), (column, row), (far_column, far_row)];
            let images = match self {
                Self::None => vec![],
                Self::Rotate180 => vec![turns[0]],
                Self::Rotate90 => turns.to_vec(),
                Self::Mirror => vec![mirrors[0]],
                Self::Flip => vec![mirrors[1]],
                Self::Diagonal => vec![mirrors[2]],
                Self::Antidiagonal => vec![mirrors[3]],
                Self::Dihedral => [&turns[..], &mirrors].concat(),
            };
            let mut orbit: Orbit = images.into_iter().map(|(row, column)| row * side + column).chain([index]).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == index).then_some(orbit)
        };
        (0..side * side).filter_map(orbit).collect()
    }
}

impl fmt::Display for ClueSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether some of the orbits have exactly `clues` cells between them.
pub(super) fn can_total(orbits: &[Orbit], clues: usize) -> bool {
    // Sizes are 1, 2, 4 or 8, and each divides the next, so taking the largest that fits is never wrong.
    let mut sizes: Vec<usize> = orbits.iter().map(Vec::len).collect();
    sizes.sort_unstable();
    sizes.into_iter().rfold(clues, |left, size| left.checked_sub(size).unwrap_or(left)) == 0
}
