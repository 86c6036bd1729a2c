//! The default strategy: the fastest engine that takes the layout, with a safety net under it.

mod rescue;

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

/// How many guesses the fast path may go without a solution: about what it would cost to call for help.
#[inline]
fn patience(layout: &Layout, on_simd: bool) -> u64 {
    match (on_simd, layout.side()) {
        (true, ..=9) => 8192,
        (true, _) => 4096,
        (false, ..=16) => 256,
        // Clause learning wins on nearly every large board that takes any search.
        (false, _) => 16,
    }
}

#[inline(always)]
fn run(engine: &mut impl Resumable, board: &Board, search: &mut Search<'_>, patience: u64) -> Result<(), Halt> {
    match engine.begin(board, search, patience)? {
        Progress::Exhausted => Ok(()),
        Progress::Stalled => rescue::finish(engine, board, search, patience),
    }
}

impl Strategy for Auto {
    #[inline]
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let layout = board.layout();
        if layout.is_classic() || Simd::supports(layout) {
            run(&mut self.simd, board, search, patience(layout, true))
        } else {
            run(&mut self.propagate, board, search, patience(layout, false))
        }
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if Simd::supports(layout) {
            tracing::debug!(%layout, "auto chose simd: the layout has plain boxes and fits its vectors");
            self.simd.prepare(layout)
        } else {
            tracing::debug!(%layout, "auto chose propagate: simd takes only plain boxes up to 16x16");
            self.propagate.prepare(layout)
        }
    }

    fn is_builtin(&self, _: Private) -> bool {
        true
    }
}
