//! Ratings and steps, as tuples that the Python half gives names to.

use std::cell::Cell;

use ninefold::format::Alphabet;
use ninefold::human::{RateError, Rated, Rater, Rating, Step, Technique};
use ninefold::{Board, Digit};
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::interrupt::Budget;
use crate::puzzle::{Form, Given};

/// The score, whether it is exact, the pearl, the diamond, and the hardest technique.
type RatingFields = (f64, bool, f64, f64, Option<&'static str>);
/// A row, a column and a digit.
type Candidate = (usize, usize, u8);
/// The technique, the rating, the sentence, the placement, the removals, and the cells that it rests on.
type StepFields = (&'static str, f64, String, Option<Candidate>, Vec<Candidate>, Vec<(usize, usize)>);

thread_local! {
    static SPARE: Cell<Option<Box<Rater>>> = const { Cell::new(None) };
}

pub fn parse_techniques(names: Option<Vec<String>>) -> Result<Vec<Technique>, Fault> {
    match names {
        Some(names) => {
            let named = names.iter().map(|name| Technique::named(name).map_err(Fault::usage));
            Ok(named.collect::<Result<Vec<_>, _>>()?.concat())
        }
        None => Ok(Technique::all().collect()),
    }
}

fn ask<T: Send>(
    py: Python<'_>,
    board: &Board,
    timeout: Option<f64>,
    techniques: Option<Vec<String>>,
    question: impl Fn(&mut Rater, &Board) -> Result<T, RateError> + Sync,
) -> PyResult<T> {
    let (budget, techniques) = (Budget::new(timeout, None)?, parse_techniques(techniques)?);
    let mut spare = SPARE.take();
    let answer = budget.spend(py, |limits| {
        let rater = spare.take().unwrap_or_default().with_techniques(techniques.iter().copied()).with_limits(limits);
        Ok(question(spare.insert(Box::new(rater)), board)?)
    });
    SPARE.set(spare);
    answer
}

#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    timeout: Option<f64>,
    techniques: Option<Vec<String>>,
) -> PyResult<RatingFields> {
    ask(py, &puzzle.board_on(layout)?.0, timeout, techniques, Rater::rate).map(rating_fields)
}

#[pyfunction]
pub fn explain(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    timeout: Option<f64>,
    techniques: Option<Vec<String>>,
) -> PyResult<(Vec<StepFields>, RatingFields)> {
    let (board, form) = puzzle.board_on(layout)?;
    let explanation = ask(py, &board, timeout, techniques, Rater::explain)?;
    Ok((explanation.steps().iter().map(|step| step_fields(step, &form)).collect(), rating_fields(explanation.rated())))
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    puzzle: Given,
    layout: Option<&str>,
    timeout: Option<f64>,
    techniques: Option<Vec<String>>,
) -> PyResult<Option<StepFields>> {
    let (board, form) = puzzle.board_on(layout)?;
    Ok(ask(py, &board, timeout, techniques, Rater::hint)?.map(|step| step_fields(&step, &form)))
}

pub fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn rating_fields(rated: Rated) -> RatingFields {
    let [score, pearl, diamond] = [rated.score(), rated.pearl(), rated.diamond()].map(|score| number(score.rating()));
    (score, rated.score().is_exact(), pearl, diamond, rated.hardest().map(Technique::name))
}

fn step_fields(step: &Step, form: &Form) -> StepFields {
    let candidate = |(cell, digit): (ninefold::Cell, Digit)| (cell.row(), cell.column(), digit.get());
    let sentence = step.sentence(match form {
        Form::Text(alphabet) => alphabet,
        Form::Values => &Alphabet::NUMBERS,
    });
    let removals = step.removals().iter().copied().map(candidate).collect();
    let cells = step.cells().iter().map(|cell| (cell.row(), cell.column())).collect();
    (step.technique().name(), number(step.rating()), sentence, step.placement().map(candidate), removals, cells)
}
