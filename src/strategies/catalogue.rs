//! The table of built-in strategies, with their options and defaults.

use super::{Dlx, MinBox, Naive};
use crate::{Solver, StrategyEntry, StrategyOption};

pub(super) fn entries() -> Vec<StrategyEntry> {
    vec![
        StrategyEntry::new("naive", "backtracking on the first empty cell, with no inference", Naive::new),
        StrategyEntry::with_options("min-box", "branches on the digit with the fewest places in a box", |options| {
            Ok(MinBox::new().original(options.get("original")?))
        })
        .option(
            StrategyOption::new("original", "false", "miss most dead ends, as the heuristic's first code does")
                .values(["false", "true"]),
        ),
        StrategyEntry::new("dlx", "Knuth's Algorithm X with dancing links", Dlx::new),
        StrategyEntry::new("auto", "picks by layout and task", Dlx::new),
    ]
}

impl Default for Solver {
    /// A solver with the `auto` strategy and no limits.
    fn default() -> Self {
        Self::new(Box::new(Dlx::new()))
    }
}
