//! The techniques as a strategy, to compare with the others.

use std::fmt;

use crate::logic::{Engine, Rating, Technique};
use crate::{Board, Digit, Halt, Layout, Search, Strategy, Unsupported};

/// Solves by [`Technique`](crate::human::Technique)s alone, short of the nested ones, and [gives up](crate::StopReason::GaveUp) when none applies.
///
/// It never guesses, and uses no technique that assumes uniqueness, so a grid that it fills is the only solution. Its
/// counter `steps` is the number of steps beyond singles.
///
/// ```
/// use ninefold::{Board, Count, Layout, SolveError, Solver, StopReason, strategies::Human};
///
/// let mut solver = Solver::new(Human::new());
/// assert_eq!(solver.count(&".4.3.....3..2...".parse()?, 2)?, Count::Exact(1));
/// assert_eq!(solver.solve(&Board::empty(&Layout::boxed(2, 2)?)), Err(SolveError::Stopped(StopReason::GaveUp)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Human {
    engine: Engine,
}

impl Human {
    /// The strategy.
    pub fn new() -> Self {
        // On a board with several solutions, nested chains would only fail very slowly.
        let sound = Technique::all().filter(|technique| !technique.assumes_uniqueness() && !technique.is_nested());
        Self { engine: Engine::new(sound.collect()) }
    }
}

impl Default for Human {
    fn default() -> Self {
        Self::new()
    }
}

impl Strategy for Human {
    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.engine.prepare(layout);
        Ok(())
    }

    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let engine = &mut self.engine;
        engine.load(board);
        loop {
            // No rating is at stake, so every easy move is free.
            engine.hurry(Rating(u8::MAX));
            search.show(|cell| Digit::new(engine.grid.values[cell.index()]));
            if engine.grid.open_cells > 0 && engine.grid.is_broken() {
                search.dead_end();
                return Ok(());
            }
            let mut halt = None;
            let next = engine.next(false, &mut || {
                halt = halt.take().or_else(|| search.step().err());
                halt.is_some()
            });
            halt.map_or(Ok(()), Err)?;
            let Ok(Some((_, finding))) = next else { break };
            finding.apply(&mut engine.grid);
            search.add("steps", 1);
        }
        if engine.grid.open_cells > 0 {
            return Err(search.give_up());
        }
        search.solution(|digits| {
            for (digit, &value) in digits.iter_mut().zip(&engine.grid.values) {
                *digit = Digit::from_index(usize::from(value) - 1);
            }
        })
    }
}

impl fmt::Debug for Human {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Human").finish_non_exhaustive()
    }
}
