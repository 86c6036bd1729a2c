//! What a setter asks of one puzzle.

use ninefold::analysis::Clues;
use ninefold::{CancelToken, Cell, Digit, DigitSet, SolveError, Uniqueness};
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::interrupt::{Budget, supervise};
use crate::puzzle::{Given, Written};
use crate::search::new_solver;

/// The row and column of each given, and the text of each rule.
type Listed = (Vec<(usize, usize)>, Vec<String>);

#[derive(IntoPyObject)]
pub struct Found {
    status: &'static str,
    partial: bool,
    solution: Option<Written>,
    digits: Vec<Vec<u8>>,
    undecided: Vec<Vec<u8>>,
    removable: Option<Listed>,
    clash: Option<Listed>,
}

#[pyfunction]
pub fn analyse(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    strategy: &str,
    timeout: Option<f64>,
    max_guesses: Option<i128>,
    threads: i128,
) -> PyResult<Found> {
    let ((board, form), token) = (puzzle.board_on(layout)?, CancelToken::new());
    let mut solver = new_solver(strategy, 0)?
        .with_limits(Budget::new(timeout, max_guesses)?.on(threads)?.limits().cancel(token.clone()));
    let (findings, layout) = (supervise(py, &token, || solver.findings(&board))?, board.layout());
    if let Some(error) = findings.stopped().filter(|error| !matches!(error, SolveError::Stopped(_))) {
        return Err(Fault::from(error.clone()).into());
    }
    let (status, solution) = match findings.uniqueness() {
        Some(Uniqueness::None) => ("unsolvable", None),
        Some(Uniqueness::Unique(only)) => ("unique", Some(form.solution(only))),
        Some(Uniqueness::Multiple(..)) => ("multiple", None),
        None => (if findings.digits(layout.cells()[0]).is_empty() { "unknown" } else { "solvable" }, None),
    };
    let each = |digits: &dyn Fn(Cell) -> DigitSet| {
        layout.cells().iter().map(|&cell| digits(cell).iter().map(Digit::get).collect()).collect()
    };
    let listed = |clues: &Clues| {
        let rules = clues.rules.iter().map(|&place| layout.rules()[place].to_string());
        (clues.givens.iter().map(|cell| (cell.row(), cell.column())).collect(), rules.collect())
    };
    Ok(Found {
        status,
        partial: findings.stopped().is_some(),
        solution,
        digits: each(&|cell| findings.digits(cell)),
        undecided: each(&|cell| findings.undecided_digits(cell)),
        removable: findings.removable().map(listed),
        clash: findings.clash().map(listed),
    })
}
