//! The default strategy: the fastest engine that takes the layout, with a safety net under it.

mod learner;
mod members;
mod portfolio;
mod ring;
mod schedule;
#[cfg(test)]
mod tests;

use super::{Propagate, Simd, SimdRules, Walk};
use crate::search::Private;
use crate::search::resumable::{Progress, Resumable, Work};
use crate::{Board, Halt, Layout, Search, Solver, Strategy, Unsupported};
use portfolio::Portfolio;
use schedule::Schedule;

/// The hardest known 9x9 puzzles fit in one.
const SLICE: Work = 500_000;
/// Past this side a loose board goes straight to the walk.
const LARGEST_MEDIUM_SIDE: usize = 16;

/// `auto`: `simd` where it applies, `simd-rules` under rules, and `propagate` elsewhere, with a portfolio of other
/// strategies to fall back on when those stall.
///
/// It is complete, and takes no seed. Its choices may change between versions. It reports them through `tracing`, and
/// its counter `escalations`, if present, is how many turns the portfolio had.
#[derive(Clone, Debug, Default)]
pub struct Auto {
    simd: Simd,
    propagate: Propagate,
    simd_rules: SimdRules,
    walk: Walk,
}

/// Which engine searches a layout until it stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FastPath {
    Simd,
    SimdRules,
    /// For rules that do not fit in the lanes of `SimdRules`.
    PropagateWithRules,
    Propagate,
    /// `propagate`, unless the board is loose enough for the walk.
    Large,
}

impl FastPath {
    #[inline]
    fn of(layout: &Layout) -> Self {
        if layout.is_classic() || Simd::supports(layout) {
            Self::Simd
        } else if layout.has_rules() {
            if SimdRules::takes(layout) { Self::SimdRules } else { Self::PropagateWithRules }
        } else if layout.side() <= LARGEST_MEDIUM_SIDE {
            Self::Propagate
        } else {
            Self::Large
        }
    }
}

impl Auto {
    /// The strategy, on the quickest instruction set that the CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    #[cold]
    fn finish(&mut self, path: FastPath, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let mut piece = match path {
            FastPath::Simd => self.simd.copy(),
            FastPath::SimdRules => self.simd_rules.copy(),
            _ => self.propagate.copy(),
        };
        let is_loose = path == FastPath::Large && members::is_loose(board.layout(), &piece.peek(board));
        let accounts = members::accounts(board.layout(), path, is_loose);
        go_on(piece, SLICE, accounts, &mut self.walk, board, search)
    }
}

/// Finishes a search that has had its first slice.
fn go_on(
    piece: ring::Piece,
    slice: Work,
    accounts: Vec<members::Account>,
    walk: &mut Walk,
    board: &Board,
    search: &mut Search<'_>,
) -> Result<(), Halt> {
    ring::with_ring(board, slice, search.threads(), |ring| {
        let mut schedule = Schedule::new(board, ring, Portfolio::new(board, accounts, walk), slice);
        schedule.take_piece(piece, 0, search);
        learner::finish(&mut schedule, search)
    })
}

impl Strategy for Auto {
    #[inline]
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let path = FastPath::of(board.layout());
        let progress = match path {
            FastPath::Simd => self.simd.begin(board, search, SLICE),
            FastPath::SimdRules => self.simd_rules.begin(board, search, SLICE),
            // Only its inference, which tells whom to ask.
            FastPath::Large => self.propagate.begin(board, search, 0),
            _ => self.propagate.begin(board, search, SLICE),
        };
        if progress? == Progress::Exhausted { Ok(()) } else { self.finish(path, board, search) }
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        match FastPath::of(layout) {
            FastPath::Simd => {
                tracing::debug!(%layout, "auto chose simd: the layout fits its vectors");
                self.simd.prepare(layout)
            }
            FastPath::SimdRules => {
                tracing::debug!(%layout, "auto chose simd-rules: the rules fit its lanes");
                self.simd_rules.prepare(layout)
            }
            path @ (FastPath::PropagateWithRules | FastPath::Propagate | FastPath::Large) => {
                tracing::debug!(%layout, "auto chose propagate: the layout does not fit in vectors");
                if path == FastPath::Large {
                    self.walk.prepare(layout)?;
                }
                self.propagate.prepare(layout)
            }
        }
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn splits_in_two(&self, _: Private) -> bool {
        true
    }

    fn next_board(&mut self, key: Private) -> Option<&mut [u8; 81]> {
        self.simd.next_board(key)
    }

    fn twin(&self, _: Private) -> Option<Box<dyn Strategy + Send>> {
        Some(Box::new(Self::new()))
    }
}

impl Default for Solver {
    /// A solver with the `auto` strategy and no limits.
    fn default() -> Self {
        Self::new(Box::new(Auto::new()))
    }
}
