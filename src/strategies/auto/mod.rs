//! The default strategy: the fastest engine that takes the layout, with a safety net under it.

mod rescue;
#[cfg(test)]
mod tests;

use super::resumable::{Progress, Resumable};
use super::{Propagate, Simd};
use crate::search::Private;
use crate::{Board, Halt, Layout, Search, Strategy, Unsupported};

/// `auto`: `simd` where it applies and `propagate` elsewhere, with other strategies called in when those stall.
///
/// Its choices may change between versions. It reports them through `tracing`, and its counter `escalations`, if
/// present, is how often the fast path stalled.
#[derive(Clone, Debug, Default)]
pub struct Auto {
    simd: Simd,
    propagate: Propagate,
}

impl Auto {
    /// The strategy, on the best instruction set that the CPU has.
    pub fn new() -> Self {
        Self::default()
    }
}

/// How many guesses each side gets in its first turn.
#[derive(Clone, Copy)]
struct Turns {
    /// The fast path, since its last solution. That takes about as long as calling for help.
    patience: u64,
    /// `propagate:infer=alldiff`, which is asked first.
    matching: u64,
    sat: u64,
}

impl Turns {
    #[inline]
    fn new(board: &Board, on_simd: bool) -> Self {
        let side = board.layout().side() as u64;
        let (patience, matching, sat) = match (on_simd, side) {
            // The hardest known puzzles take under two thousand guesses, so this is a sparse board gone wrong.
            (true, ..=9) if !board.has_pencilmarks() => (2048, 128, 512),
            // Hard puzzles of these kinds do take many guesses, and take `sat` longer still.
            (true, _) => (1 << 17, 128, 2048),
            (false, ..=9) => (256, 128, 512),
            (false, ..=16) => (2048, 128, 2048),
            // A large board with few givens takes a guess for most cells, but seldom a wrong one.
            (false, _) if board.givens().count() as u64 * 4 < side * side => (4 * side * side, 0, 8 * side * side),
            // Clause learning wins on nearly every other large board that takes any search.
            (false, _) => (16, 0, 64 * side * side),
        };
        Self { patience, matching, sat }
    }

    fn doubled(self) -> Self {
        let [patience, matching, sat] = [self.patience, self.matching, self.sat].map(|turn| turn.saturating_mul(2));
        Self { patience, matching, sat }
    }
}

#[inline(always)]
fn run(engine: &mut impl Resumable, board: &Board, search: &mut Search<'_>, turns: Turns) -> Result<(), Halt> {
    match engine.begin(board, search, turns.patience)? {
        Progress::Exhausted => Ok(()),
        Progress::Stalled => rescue::finish(engine, board, search, turns),
    }
}

impl Strategy for Auto {
    #[inline]
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let layout = board.layout();
        if layout.is_classic() || Simd::supports(layout) {
            run(&mut self.simd, board, search, Turns::new(board, true))
        } else {
            run(&mut self.propagate, board, search, Turns::new(board, false))
        }
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if Simd::supports(layout) {
            tracing::debug!(%layout, "auto chose simd: the layout has plain boxes and fits its vectors");
            self.simd.prepare(layout)
        } else {
            tracing::debug!(%layout, "auto chose propagate: simd takes only plain boxes, on boards up to 16x16");
            self.propagate.prepare(layout)
        }
    }

    fn is_builtin(&self, _: Private) -> bool {
        true
    }
}
