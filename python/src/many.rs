//! The questions that have a batch form. Each gives its answers, and a byte for each puzzle's status.

use ninefold::human::Rater;
use ninefold::{Board, Limits, Solver};
use pyo3::prelude::*;

use crate::array::Output;
use crate::batch::{Row, Run};
use crate::fault::{Fault, Status};
use crate::human::{number, parse_techniques};
use crate::interrupt::natural;
use crate::puzzle::{Written, values_of};
use crate::search::{REGISTRY, canonical_board, most_solutions, new_solver};

/// Boards are written to the array `out` if there is one, and the list is then empty.
type Boards = (Vec<Option<Written>>, Vec<u8>);

/// What every strategy counts.
const COUNTERS: [&str; 3] = ["solutions", "guesses", "dead_ends"];

type Counters = Vec<(&'static str, Vec<u8>)>;

/// Checks the arguments, and gives what makes a solver for each thread.
fn solvers(strategy: &str, seed: i128) -> PyResult<impl Fn(Limits) -> Solver + Sync> {
    new_solver(strategy, seed)?;
    let seed = natural("seed", seed)?;
    Ok(move |limits| REGISTRY.build(strategy).expect("it was built before").with_seed(seed).with_limits(limits))
}

/// The solver, once it knows the board after `row`.
#[inline]
fn looking_ahead<'a>((solver, scratch): &'a mut (Solver, Vec<u8>), run: &Run, row: &Row) -> &'a mut Solver {
    solver.look_ahead(|| run.puzzles.values(row.index + 1, scratch));
    solver
}

#[pyfunction]
pub fn solve_many(
    py: Python<'_>,
    run: &Run,
    out: Option<Bound<'_, PyAny>>,
    strategy: &str,
    seed: i128,
) -> PyResult<Boards> {
    let start = solvers(strategy, seed)?;
    let Some(out) = out.as_ref().map(Output::new).transpose()? else {
        return run.each(
            py,
            || None,
            start,
            |solver, row| {
                Ok(match solver.solve(row.board)? {
                    Some(solution) => (Some(row.form.solution(&solution)), Status::Ok),
                    None => (None, Status::Unsolvable),
                })
            },
        );
    };
    // `?` would move the solution out, which shows in the time of an easy batch.
    let solve = |tool: &mut (Solver, Vec<u8>), row: &Row| match looking_ahead(tool, run, row).solve(row.board) {
        Ok(Some(ref solution)) => {
            out.write(row.index, solution.digits().iter().map(|digit| digit.get()));
            Ok(((), Status::Ok))
        }
        Ok(None) => Ok(((), Status::Unsolvable)),
        Err(error) => Err(error.into()),
    };
    Ok((Vec::new(), run.each(py, || (), |limits| (start(limits), Vec::new()), solve)?.1))
}

#[pyfunction]
pub fn canonical_many(py: Python<'_>, run: &Run, out: Option<Bound<'_, PyAny>>) -> PyResult<Boards> {
    match out {
        Some(out) => into_array(py, run, &Output::new(&out)?, |row| canonical_board(row.board)),
        None => {
            run.each(py, || None, drop, |(), row| Ok((Some(row.form.board(&canonical_board(row.board)?)?), Status::Ok)))
        }
    }
}

/// Writes the puzzles themselves to `out`, or else as text.
#[pyfunction]
pub fn convert_many(py: Python<'_>, run: &Run, out: Option<Bound<'_, PyAny>>) -> PyResult<Boards> {
    match out {
        Some(out) => into_array(py, run, &Output::new(&out)?, |row| {
            if run.has_own_layout(row)? {
                return Err(Fault::unsupported(
                    "an array would lose its own houses or rules: keep them, and pass them here too as layout=",
                ));
            }
            Ok(row.board.clone())
        }),
        None => run.each(py, || None, drop, |(), row| Ok((Some(Written::Text(row.board.to_string())), Status::Ok))),
    }
}

fn into_array(
    py: Python<'_>,
    run: &Run,
    out: &Output,
    change: impl Fn(&Row) -> Result<Board, Fault> + Sync,
) -> PyResult<Boards> {
    let write = |(): &mut (), row: &Row| {
        let values = values_of(&change(row)?)?;
        if values.len() != out.cells() {
            return Err(Fault::invalid(format_args!(
                "{} cells, but the first puzzle has {}",
                values.len(),
                out.cells()
            )));
        }
        out.write(row.index, values.into_iter());
        Ok(((), Status::Ok))
    };
    Ok((Vec::new(), run.each(py, || (), drop, write)?.1))
}

/// The counts are packed as `int64`.
#[pyfunction]
pub fn count_many(
    py: Python<'_>,
    run: &Run,
    strategy: &str,
    seed: i128,
    limit: Option<i128>,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let (limit, start) = (most_solutions(limit)?, solvers(strategy, seed)?);
    let count = |tool: &mut (Solver, Vec<u8>), row: &Row| {
        let count = looking_ahead(tool, run, row).count(row.board, limit)?;
        Ok((count.found().to_ne_bytes(), if count.is_exact() { Status::Ok } else { Status::AtLeast }))
    };
    let (counts, statuses) = run.each(py, || (-1_i64).to_ne_bytes(), |limits| (start(limits), Vec::new()), count)?;
    Ok((counts.into_flattened(), statuses))
}

/// The ratings are packed as `float64`.
#[pyfunction]
pub fn rate_many(py: Python<'_>, run: &Run, techniques: Option<Vec<String>>) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let techniques = parse_techniques(techniques)?;
    let start = |limits| Rater::new().with_techniques(techniques.iter().copied()).with_limits(limits);
    let rate = |rater: &mut Rater, row: &Row| {
        let score = rater.rate(row.board)?.score();
        Ok((number(score.rating()).to_ne_bytes(), if score.is_exact() { Status::Ok } else { Status::AtLeast }))
    };
    let (ratings, statuses) = run.each(py, || f64::NAN.to_ne_bytes(), start, rate)?;
    Ok((ratings.into_flattened(), statuses))
}

#[pyfunction]
pub fn validate_many(py: Python<'_>, run: &Run) -> PyResult<Vec<u8>> {
    Ok(run.each(py, || (), drop, |(), _| Ok(((), Status::Ok)))?.1)
}

/// Each counter's name, and its values packed as `int64`.
#[pyfunction]
pub fn counters_many(
    py: Python<'_>,
    run: &Run,
    strategy: &str,
    seed: i128,
    limit: Option<i128>,
) -> PyResult<(Counters, Vec<u8>)> {
    let limit = most_solutions(limit)?;
    let count = |solver: &mut Solver, row: &Row| {
        let (found, stats) = (solver.count(row.board, limit)?.found(), solver.stats());
        let common = COUNTERS.into_iter().zip([found, stats.guesses(), stats.dead_ends()]);
        Ok((Vec::from_iter(common.chain(stats.counters())), Status::Ok))
    };
    let (rows, statuses) = run.each(py, Vec::new, solvers(strategy, seed)?, count)?;
    let mut names = COUNTERS.to_vec();
    for &(name, _) in rows.iter().flatten() {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    let value = |row: &[(&str, u64)], name| match row.iter().find(|counter| counter.0 == name) {
        Some(counter) => counter.1.to_ne_bytes(),
        None => (-i64::from(row.is_empty())).to_ne_bytes(),
    };
    let column = |name| (name, rows.iter().flat_map(|row| value(row, name)).collect());
    Ok((names.into_iter().map(column).collect(), statuses))
}
