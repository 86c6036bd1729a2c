//! The generator's own inference. The strategies have faster ones, but theirs may be tuned and this is frozen.

use crate::infer::matching;
use crate::{Board, Digit, DigitSet, Layout};

/// A cell has no candidate left, or a digit has no place left in a house.
pub(super) struct Contradiction;

/// Each cell's candidates. A cell with one is solved.
pub(super) type Marks = Vec<DigitSet>;

/// Two houses that share several cells.
struct Overlap {
    shared: Vec<u16>,
    /// The rest of each house.
    rests: [Vec<u16>; 2],
}

/// Singles, locked candidates and subsets, in houses alone.
///
/// Each runs to a fixed point, which is the same whatever the order of the cells.
pub(super) struct Logic {
    layout: Layout,
    peers: Vec<Vec<u16>>,
    overlaps: Vec<Overlap>,
    /// Solved cells whose digit has yet to leave their peers.
    pending: Vec<u16>,
}

impl Logic {
    pub fn new(layout: &Layout) -> Self {
        let houses: Vec<Vec<u16>> =
            layout.houses().map(|house| house.cells().iter().map(|cell| cell.index() as u16).collect()).collect();
        let peers_of = |&cell| layout.peers(cell).iter().map(|peer| peer.index() as u16).collect();
        let split = |house: &[u16], other: &[u16]| -> (Vec<u16>, Vec<u16>) {
            house.iter().partition(|cell| other.binary_search(cell).is_ok())
        };
        let mut overlaps = Vec::new();
        for (index, first) in houses.iter().enumerate() {
            for second in &houses[..index] {
                let (shared, rest) = split(first, second);
                if shared.len() > 1 {
                    overlaps.push(Overlap { shared, rests: [rest, split(second, first).1] });
                }
            }
        }
        let peers = layout.cells().iter().map(peers_of).collect();
        Self { layout: layout.clone(), peers, overlaps, pending: Vec::new() }
    }

    /// The board's candidates after singles.
    pub fn start(&mut self, board: &Board) -> Result<Marks, Contradiction> {
        let mut marks: Marks = self.layout.cells().iter().map(|&cell| board.candidates(cell)).collect();
        self.pending.clear();
        self.pending.extend(board.givens().map(|(cell, _)| cell.index() as u16));
        if marks.iter().any(|candidates| candidates.is_empty()) {
            return Err(Contradiction);
        }
        self.singles(&mut marks)?;
        Ok(marks)
    }

    /// Solves `cell` as `digit`, and follows with singles.
    pub fn assume(&mut self, marks: &mut [DigitSet], cell: usize, digit: Digit) -> Result<(), Contradiction> {
        self.exclude(marks, cell, marks[cell] - digit.into())
    }

    /// Takes `digits` from `cell`, and follows with singles.
    pub fn exclude(&mut self, marks: &mut [DigitSet], cell: usize, digits: DigitSet) -> Result<(), Contradiction> {
        self.pending.clear();
        strike(marks, &[cell as u16], digits, &mut self.pending)?;
        self.singles(marks)
    }

    /// Leaves each cell only the candidates that it has in `kept`, and follows with singles.
    pub fn keep(&mut self, marks: &mut [DigitSet], kept: &[DigitSet]) -> Result<(), Contradiction> {
        self.pending.clear();
        for (cell, &kept) in kept.iter().enumerate() {
            strike(marks, &[cell as u16], marks[cell] - kept, &mut self.pending)?;
        }
        self.singles(marks)
    }

    /// Applies locked candidates and singles until neither finds more.
    pub fn locked(&mut self, marks: &mut [DigitSet]) -> Result<(), Contradiction> {
        self.pending.clear();
        loop {
            let mut changed = false;
            for Overlap { shared, rests } in &self.overlaps {
                let union =
                    |cells: &[u16]| cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | marks[usize::from(cell)]);
                let (inside, first, second) = (union(shared), union(&rests[0]), union(&rests[1]));
                // A digit that one house can hold only in the shared cells leaves the rest of the other.
                for (rest, digits) in [(&rests[0], (inside - second) & first), (&rests[1], (inside - first) & second)] {
                    if !digits.is_empty() {
                        strike(marks, rest, digits, &mut self.pending)?;
                        changed = true;
                    }
                }
            }
            if !changed {
                return Ok(());
            }
            self.singles(marks)?;
        }
    }

    /// Applies every naked and hidden subset, locked candidates and singles until none finds more.
    pub fn subsets(&mut self, marks: &mut [DigitSet]) -> Result<(), Contradiction> {
        let mut kept = Vec::new();
        loop {
            let before = marks.to_vec();
            for house in self.layout.houses() {
                kept.clear();
                kept.extend(house.cells().iter().map(|cell| marks[cell.index()]));
                if !matching::propagate(&mut kept) {
                    return Err(Contradiction);
                }
                house.cells().iter().zip(&kept).for_each(|(cell, &kept)| marks[cell.index()] = kept);
            }
            if before == marks {
                return Ok(());
            }
            self.locked(marks)?;
        }
    }

    fn singles(&mut self, marks: &mut [DigitSet]) -> Result<(), Contradiction> {
        loop {
            while let Some(cell) = self.pending.pop().map(usize::from) {
                strike(marks, &self.peers[cell], marks[cell], &mut self.pending)?;
            }
            self.hidden_singles(marks)?;
            if self.pending.is_empty() {
                return Ok(());
            }
        }
    }

    fn hidden_singles(&mut self, marks: &mut [DigitSet]) -> Result<(), Contradiction> {
        for house in self.layout.houses() {
            let (mut once, mut twice, mut solved) = (DigitSet::EMPTY, DigitSet::EMPTY, DigitSet::EMPTY);
            for cell in house.cells() {
                let candidates = marks[cell.index()];
                twice |= once & candidates;
                once |= candidates;
                solved |= if is_solved(candidates) { candidates } else { DigitSet::EMPTY };
            }
            if once != self.layout.digits() {
                return Err(Contradiction);
            }
            let hidden = once - twice - solved;
            if hidden.is_empty() {
                continue;
            }
            for cell in house.cells() {
                let own = marks[cell.index()] & hidden;
                if !own.is_empty() {
                    marks[cell.index()] = own.single().ok_or(Contradiction)?.into();
                    self.pending.push(cell.index() as u16);
                }
            }
        }
        Ok(())
    }
}

/// Takes `digits` from `cells`, and notes those that this solves.
#[inline]
fn strike(marks: &mut [DigitSet], cells: &[u16], digits: DigitSet, solved: &mut Vec<u16>) -> Result<(), Contradiction> {
    for &cell in cells {
        let candidates = &mut marks[usize::from(cell)];
        let before = *candidates;
        *candidates -= digits;
        if (*candidates != before) & is_solved(*candidates) {
            if candidates.is_empty() {
                return Err(Contradiction);
            }
            solved.push(cell);
        }
    }
    Ok(())
}

/// Whether a cell has no choice left.
#[inline]
pub(super) fn is_solved(candidates: DigitSet) -> bool {
    candidates.bits() & candidates.bits().wrapping_sub(1) == 0
}
