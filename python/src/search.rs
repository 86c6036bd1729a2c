//! Questions about one puzzle.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use ninefold::canonical::Canonical;
use ninefold::{Board, Registry, Solver};
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::interrupt::{Budget, natural};
use crate::puzzle::{Given, Written, is_usual, values_of};
use crate::stream::Stream;

pub static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);

thread_local! {
    /// The last call's solver, with its spec. A call takes it out, so a signal's handler may make calls of its own.
    static SPARE: Cell<Option<Box<(String, Solver)>>> = const { Cell::new(None) };
}

pub fn new_solver(strategy: &str, seed: i128) -> PyResult<Solver> {
    Ok(REGISTRY.build(strategy).map_err(Fault::usage)?.with_seed(natural("seed", seed)?))
}

fn ask<T: Send>(
    py: Python<'_>,
    (strategy, seed): (&str, i128),
    budget: Budget,
    question: impl Fn(&mut Solver) -> Result<T, Fault> + Sync,
) -> PyResult<T> {
    let mut spare = match SPARE.take().filter(|spare| spare.0 == strategy) {
        Some(spare) => spare,
        None => Box::new((strategy.to_owned(), new_solver(strategy, seed)?)),
    };
    let solver = &mut spare.1;
    solver.set_seed(natural("seed", seed)?);
    let answer = budget.spend(py, |limits| {
        solver.set_limits(limits);
        question(solver)
    });
    SPARE.set(Some(spare));
    answer
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn solve(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    strategy: &str,
    seed: i128,
    timeout: Option<f64>,
    max_guesses: Option<i128>,
    threads: i128,
) -> PyResult<Option<Written>> {
    let (board, form) = puzzle.board_on(layout)?;
    let solution =
        ask(py, (strategy, seed), Budget::new(timeout, max_guesses)?.on(threads)?, |solver| Ok(solver.solve(&board)?))?;
    Ok(solution.map(|solution| form.solution(&solution)))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn count(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    strategy: &str,
    seed: i128,
    timeout: Option<f64>,
    max_guesses: Option<i128>,
    limit: Option<i128>,
    threads: i128,
) -> PyResult<u64> {
    let ((board, _), limit) = (puzzle.board_on(layout)?, most_solutions(limit)?);
    ask(py, (strategy, seed), Budget::new(timeout, max_guesses)?.on(threads)?, |solver| {
        Ok(solver.count(&board, limit)?.found())
    })
}

pub fn most_solutions(limit: Option<i128>) -> PyResult<u64> {
    limit.map_or(Ok(u64::MAX), |limit| natural("limit", limit))
}

/// An iterator over a puzzle's solutions.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Solutions(Stream<Result<Written, Fault>>);

#[pymethods]
impl Solutions {
    #[new]
    fn new(
        puzzle: Given,
        layout: Option<&str>,
        strategy: &str,
        seed: i128,
        timeout: Option<f64>,
        max_guesses: Option<i128>,
        limit: Option<i128>,
    ) -> PyResult<Self> {
        let ((board, form), mut left) = (puzzle.board_on(layout)?, most_solutions(limit)?);
        let (solver, limits) = (new_solver(strategy, seed)?, Budget::new(timeout, max_guesses)?.limits());
        let stream = Stream::start(move |token, send| {
            if left == 0 {
                return;
            }
            let outcome = solver.with_limits(limits.cancel(token)).for_each(&board, |solution| {
                left -= 1;
                send(Ok(form.solution(solution)))?;
                if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if let Err(error) = outcome {
                _ = send(Err(error.into()));
            }
        });
        Ok(Self(stream?))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Written>> {
        Ok(self.0.next(py)?.transpose()?)
    }
}

#[pyfunction]
pub fn validate(puzzle: Given, layout: Option<&str>) -> PyResult<()> {
    Ok(puzzle.board_on(layout).map(drop)?)
}

#[pyfunction]
pub fn canonical(py: Python<'_>, puzzle: Given, layout: Option<&str>) -> PyResult<Written> {
    let (board, form) = puzzle.board_on(layout)?;
    Ok(py.detach(|| form.board(&canonical_board(&board)?))?)
}

pub fn canonical_board(board: &Board) -> Result<Board, Fault> {
    Canonical::of(board).map(Canonical::into_board).map_err(Fault::unsupported)
}

/// A puzzle's values unless it has pencilmarks, and whether its layout is the usual one for its size.
#[pyfunction]
pub fn describe(puzzle: Given, layout: &str) -> PyResult<(Option<Vec<u8>>, bool)> {
    let (board, _) = puzzle.board_on(Some(layout))?;
    Ok((values_of(&board).ok(), is_usual(board.layout())))
}

/// Each strategy's name and summary.
#[pyfunction]
pub fn strategies() -> Vec<(&'static str, &'static str)> {
    REGISTRY.entries().iter().map(|entry| (entry.name(), entry.summary())).collect()
}
