//! Many boards on several threads, with the answers in the order of the boards.

pub(crate) mod ordered;

use std::ops::ControlFlow;

use crate::search::threads::Threads;
use crate::{Board, Solution, SolveError, Solver};

/// Runs one function over many items on several threads, and hands back the results in the items' order.
///
/// Only a bounded number of items is in hand at once, so there may be any number. Quick items are shared out by
/// the hundred and slow ones singly. This needs the `parallel` feature.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::{Batch, Board, Solver};
///
/// let boards: Vec<Board> = vec![".4.3.....3..2...".parse()?, ".4.......3..2...".parse()?];
/// let mut counts = Vec::new();
/// let _: ControlFlow<()> = Batch::new().threads(2).run(
///     &boards,
///     Solver::default,
///     |solver, board| solver.count(board, 100),
///     |_board, count| {
///         counts.push(count.map(|count| count.found()));
///         ControlFlow::Continue(())
///     },
/// );
/// assert_eq!(counts, [Ok(1), Ok(6)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Batch {
    threads: usize,
}

impl Batch {
    /// A run with a thread for each processor.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, the caller's among them. With 0 there is one for each processor.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    pub(crate) fn thread_count(&self) -> usize {
        Threads::new(self.threads).most
    }

    /// What [`Solver::solve`] gives for each board, by `auto` and with no limits.
    ///
    /// ```
    /// let boards = [".4.3.....3..2...".parse()?, "12....3.....3...".parse()?];
    /// let solutions = ninefold::Batch::new().solve(&boards)?;
    /// assert!(solutions[0].is_some() && solutions[1].is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first, if a board's rules are too large to take.
    pub fn solve(&self, boards: &[Board]) -> Result<Vec<Option<Solution>>, SolveError> {
        let solve = |solver: &mut Solver, &index: &usize| {
            solver.look_ahead(|| boards.get(index + 1)?.values()?.try_into().ok());
            solver.solve(&boards[index])
        };
        self.map(&Vec::from_iter(0..boards.len()), Solver::default, solve).into_iter().collect()
    }

    /// What `work` gives for each item, in order. Each thread calls `start` once for its own state.
    ///
    /// ```
    /// use ninefold::{Batch, Board, Count, Solver, strategies::Dlx};
    ///
    /// let boards: [Board; 1] = [".4.......3..2...".parse()?];
    /// let counts = Batch::new().map(&boards, || Solver::new(Dlx::new()), |solver, board| solver.count(board, 100));
    /// assert_eq!(counts, [Ok(Count::Exact(6))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If one of the functions does.
    pub fn map<T: Sync, State, R: Send>(
        &self,
        items: &[T],
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &T) -> R + Sync,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        let keep = |_: &&T, result| {
            results.push(result);
            ControlFlow::<()>::Continue(())
        };
        _ = self.run(items, start, |state, item| work(state, item), keep);
        results
    }

    /// Calls `work` on each item, and `deliver` on each item and its result in order, until that breaks.
    ///
    /// Each thread calls `start` once for its own state, such as a [`Solver`](crate::Solver). `deliver` is called on
    /// one thread at a time. After a break, the run ends as soon as the calls of `work` under way have returned.
    ///
    /// # Panics
    /// If one of the functions does.
    pub fn run<T: Send + Sync, State, R: Send, B: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &T) -> R + Sync,
        mut deliver: impl FnMut(&T, R) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        let mut items = items.into_iter().fuse();
        ordered::run(
            self.thread_count(),
            |most| {
                let chunk: Vec<T> = items.by_ref().take(most).collect();
                (!chunk.is_empty()).then_some((chunk.len(), chunk))
            },
            start,
            |state, chunk: &Vec<T>, item, results: &mut Vec<R>| {
                results.push(work(state, &chunk[item.index]));
                ordered::Worked::Done
            },
            |chunk, range, results| {
                chunk[range].iter().zip(results.drain(..)).try_for_each(|(item, result)| deliver(item, result))
            },
        )
    }
}
