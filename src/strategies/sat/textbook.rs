//! The encodings of Lynce and Ouaknine, and of Kwon and Jain (both 2006).

use super::clauses::{Clauses, Literal};
use super::encoding::Encoding;
use crate::DigitSet;

/// The clauses for the cells and the houses.
///
/// All but the first have a variable for every digit of every cell, the givens as unit clauses, and "at most one" by pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SatEncoding {
    /// The extended one, without what the givens settle, and with the product encoding for large groups.
    #[default]
    Reduced,
    /// At least one digit in each cell, and at most one place for each digit in each house.
    Minimal,
    /// Also at most one digit in each cell.
    Efficient,
    /// Also at least one place for each digit in each house.
    Extended,
}

impl SatEncoding {
    pub(crate) const NAMED: [(&str, Self); 4] = [
        ("reduced", Self::Reduced),
        ("minimal", Self::Minimal),
        ("efficient", Self::Efficient),
        ("extended", Self::Extended),
    ];
}

impl Encoding {
    /// `allowed` is what each cell may hold if it is not given.
    pub(super) fn textbook_clauses<E>(&self, allowed: &[DigitSet], clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let (board, layout) = (self.board(), self.board().layout());
        let mut group = |literals: Vec<Literal>, at_least_one: bool, at_most_one: bool| {
            if at_least_one {
                clauses.add(literals.iter().copied())?;
            }
            if at_most_one { clauses.no_pair(&literals) } else { Ok(()) }
        };
        for &cell in layout.cells() {
            group(self.holds_any(cell, layout.digits()).collect(), true, self.kind != SatEncoding::Minimal)?;
        }
        for (house, digit) in layout.houses().flat_map(|house| layout.digits().iter().map(move |digit| (house, digit)))
        {
            let places = house.cells().iter().map(|&cell| self.holds(cell, digit));
            group(places.collect(), self.kind == SatEncoding::Extended, true)?;
        }
        for &cell in layout.cells() {
            match board.given(cell) {
                Some(digit) => clauses.add([self.holds(cell, digit)])?,
                None => self
                    .holds_any(cell, layout.digits() - allowed[cell.index()])
                    .try_for_each(|out| clauses.add([-out]))?,
            }
        }
        Ok(())
    }
}
