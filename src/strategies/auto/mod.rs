//! The default strategy: the fastest engine that takes the layout, with a safety net under it.

mod budgets;
mod fallback;
mod portfolio;
#[cfg(test)]
mod tests;

use super::{Propagate, Simd, SimdRules, Walk};
use crate::search::Private;
use crate::search::resumable::{Progress, Resumable};
use crate::{Board, Halt, Layout, Search, Solver, Strategy, Unsupported};
use budgets::Budgets;

/// Past this side a loose board goes straight to the walk.
const LARGEST_MEDIUM_SIDE: usize = 16;

/// `auto`: `simd` where it applies, `simd-rules` under rules, and `propagate` elsewhere, with a portfolio of other
/// strategies to fall back on when those stall.
///
/// It is complete, and takes no seed. Its choices may change between versions. It reports them through `tracing`, and
/// its counter `escalations`, if present, is how often the fast path stalled.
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
    /// The strategy, on the best instruction set that the CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    fn search_large(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let Some(candidates) = self.propagate.propagate_root(board, search)? else { return Ok(()) };
        if portfolio::is_loose(board.layout(), candidates)
            || self.propagate.resume(board, search, budgets::LARGE.cutoff)? == Progress::Stalled
        {
            return fallback::finish(&mut self.propagate, &mut self.walk, board, search, &budgets::LARGE);
        }
        Ok(())
    }
}

#[inline(always)]
fn run(
    engine: &mut impl Resumable,
    walk: &mut Walk,
    board: &Board,
    search: &mut Search<'_>,
    budgets: &Budgets,
) -> Result<(), Halt> {
    match engine.begin(board, search, budgets.cutoff)? {
        Progress::Exhausted => Ok(()),
        Progress::Stalled => fallback::finish(engine, walk, board, search, budgets),
    }
}

impl Strategy for Auto {
    #[inline]
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let Self { simd, propagate, simd_rules, walk } = self;
        match FastPath::of(board.layout()) {
            FastPath::Simd => run(simd, walk, board, search, budgets::on_simd(board)),
            FastPath::SimdRules => run(simd_rules, walk, board, search, &budgets::RULES),
            FastPath::PropagateWithRules => run(propagate, walk, board, search, &budgets::LARGE_WITH_RULES),
            FastPath::Propagate => run(propagate, walk, board, search, budgets::on_propagate(board)),
            FastPath::Large => self.search_large(board, search),
        }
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
}

impl Default for Solver {
    /// A solver with the `auto` strategy and no limits.
    fn default() -> Self {
        Self::new(Box::new(Auto::new()))
    }
}
