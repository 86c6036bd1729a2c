//! Grading answers, and finding duplicates.

use ninefold::dataset::{Answer, ClassKey, Classes, Grade, Grader, Mark};
use ninefold::{Board, Limits, Solver, Uniqueness};
use pyo3::prelude::*;

use crate::batch::{Row, Run, Source};
use crate::fault::{Fault, Status};
use crate::puzzle::Given;

/// The mark, the reason, and then the cells, those that are right, the blanks and those that are right, or -1 for each.
type Graded = (String, Option<String>, [i64; 4]);

fn graded(grade: Grade) -> Graded {
    let counts =
        grade.cells.map(|cells| [cells.all, cells.right, cells.blanks, cells.blanks_right].map(u64::cast_signed));
    (grade.mark.to_string(), grade.reason, counts.unwrap_or([-1; 4]))
}

/// A bool has no room for an answer that cannot be graded.
fn is_correct(answer: Answer<'_>, puzzle: &Board) -> Result<bool, Fault> {
    match answer.mark(puzzle) {
        Mark::Unreadable => Err(Fault::invalid(Grader::new().grade(puzzle, answer).reason.unwrap_or_default())),
        mark => Ok(mark == Mark::Correct),
    }
}

#[pyfunction]
pub fn check(puzzle: Given, layout: Option<&str>, answer: Given) -> PyResult<bool> {
    let (board, form) = puzzle.board_on(layout)?;
    Ok(is_correct(answer.answer(&form), &board)?)
}

#[pyfunction]
pub fn grade(py: Python<'_>, puzzle: Given, layout: Option<&str>, answer: Given) -> PyResult<Graded> {
    let (board, form) = puzzle.board_on(layout)?;
    Ok(py.detach(|| graded(Grader::new().grade(&board, answer.answer(&form)))))
}

#[pyfunction]
pub fn check_many(py: Python<'_>, run: &Run, answers: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let answers = Source::beside(&run.puzzles, answers, "answers")?;
    let check = |values: &mut Vec<u8>, row: &Row| {
        Ok(((), if is_correct(answers.answer(row, values), row.board)? { Status::Ok } else { Status::Wrong }))
    };
    Ok(run.each(py, || (), |_| Vec::new(), check)?.1)
}

#[pyfunction]
pub fn grade_many(py: Python<'_>, run: &Run, answers: &Bound<'_, PyAny>) -> PyResult<Vec<Graded>> {
    let answers = Source::beside(&run.puzzles, answers, "answers")?;
    let grade = |(grader, values): &mut (Grader, Vec<u8>), row: &Row| {
        Ok((graded(grader.grade(row.board, answers.answer(row, values))), Status::Ok))
    };
    Ok(run.each(py, Graded::default, |limits| (Grader::new().with_limits(limits), Vec::new()), grade)?.0)
}

/// A byte for each puzzle: whether an earlier one, or one of `against`, is the same in disguise.
#[pyfunction]
pub fn duplicated(py: Python<'_>, run: &Run, against: Option<&Run>, by_solution: bool) -> PyResult<Vec<u8>> {
    let key = |solver: &mut Solver, row: &Row| {
        // This also refuses a board on which the search could be long.
        let mut key = ClassKey::of(row.board).map_err(Fault::unsupported)?;
        if by_solution {
            let Uniqueness::Unique(solution) = solver.uniqueness(row.board)? else {
                return Err(Fault::unsupported("it has no one solution to go by"));
            };
            key = ClassKey::of(&Board::from(&solution)).map_err(Fault::unsupported)?;
        }
        Ok((Some(key), Status::Ok))
    };
    let keys = |run: &Run| {
        run.each(py, || None, |limits: Limits| Solver::default().with_limits(limits), key).map(|keys| keys.0)
    };
    let (seen, keys, mut classes) = (against.map(keys).transpose()?.unwrap_or_default(), keys(run)?, Classes::new());
    let is_seen = |key: &Option<ClassKey>| key.is_some_and(|key| !classes.insert_key(key)).into();
    Ok(py.detach(|| Vec::from_iter(seen.iter().chain(&keys).map(is_seen)).split_off(seen.len())))
}
