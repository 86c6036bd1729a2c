//! One question of many puzzles, on several threads.

use std::ops::ControlFlow;

use ninefold::dataset::Answer;
use ninefold::format::LayoutChoice;
use ninefold::{Batch, Board, CancelToken, Limits, SolveError, StopReason};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;

use crate::array::Array;
use crate::fault::{Fault, Status};
use crate::interrupt::{Budget, natural, supervise};
use crate::puzzle::{Form, Given, is_usual, layout_or_usual, parse_layout, usual_layout};

pub enum Source {
    Array(Array),
    /// `None` stands for a puzzle that the Python half has found to be invalid.
    List(Vec<Option<Given>>),
}

impl Source {
    pub fn new(puzzles: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(if puzzles.is_instance_of::<PyList>() {
            Self::List(puzzles.extract()?)
        } else {
            Self::Array(Array::new(puzzles)?)
        })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Array(array) => array.boards(),
            Self::List(list) => list.len(),
        }
    }

    /// The answer to the puzzle in `row`. `values` is scratch memory.
    pub fn answer<'a>(&'a self, row: &Row<'a>, values: &'a mut Vec<u8>) -> Answer<'a> {
        match self {
            Self::List(list) => list[row.index].as_ref().map_or(Answer::text(""), |given| given.answer(row.form)),
            Self::Array(array) => {
                // No digit is so large.
                array.read(row.index, values).unwrap_or_else(|(cell, _)| values[cell] = u8::MAX);
                Answer::values(values)
            }
        }
    }

    /// The same, if it has an item for each of these puzzles.
    pub fn beside(puzzles: &Self, items: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        let items = Self::new(items)?;
        if items.len() != puzzles.len() {
            return Err(PyValueError::new_err(format!("{} {name} for {} puzzles", items.len(), puzzles.len())));
        }
        Ok(items)
    }

    /// Those of a row of an array of 9x9 boards, for [`Solver::look_ahead`](ninefold::Solver::look_ahead).
    pub fn values(&self, index: usize, scratch: &mut Vec<u8>) -> Option<[u8; 81]> {
        let Self::Array(array) = self else { return None };
        (index < array.boards()).then(|| array.read(index, scratch))?.ok()?;
        scratch[..].try_into().ok()
    }

    /// Lends a puzzle to `work`, as moving a board about takes a tenth of an easy batch. `values` is scratch memory.
    pub fn with_row<T>(
        &self,
        index: usize,
        layout: &LayoutChoice,
        values: &mut Vec<u8>,
        work: impl FnOnce(&Row<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        match self {
            Self::List(list) => {
                let (board, form) =
                    &list[index].as_ref().ok_or_else(|| Fault::invalid("it is no board"))?.board(layout)?;
                work(&Row { index, board, form })
            }
            Self::Array(array) => {
                array.read(index, values).map_err(|(cell, value)| {
                    let side = array.cells().isqrt();
                    let (row, column) = (cell / side + 1, cell % side + 1);
                    Fault::invalid(format_args!("{value} at r{row}c{column} is not from 0 to {side}"))
                })?;
                let layout = layout_or_usual(layout, values.len())?;
                let board = Board::from_values(&layout, values);
                work(&Row { index, board: board.as_ref().map_err(Fault::invalid)?, form: &Form::Values })
            }
        }
    }
}

/// The puzzles of a batch, and how to run them.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Run {
    pub puzzles: Source,
    layout: LayoutChoice,
    /// A layout for each puzzle, if they differ.
    layouts: Option<Vec<Option<PyBackedStr>>>,
    budget: Budget,
    threads: usize,
    /// Whether a puzzle that is invalid, stopped or unsupported only gets that status, and raises nothing.
    goes_on: bool,
}

/// One puzzle of a batch.
pub struct Row<'a> {
    pub index: usize,
    pub board: &'a Board,
    pub form: &'a Form,
}

#[pymethods]
impl Run {
    #[new]
    fn new(
        puzzles: &Bound<'_, PyAny>,
        layout: Option<&str>,
        layouts: Option<Vec<Option<PyBackedStr>>>,
        timeout: Option<f64>,
        max_guesses: Option<i128>,
        threads: i128,
        goes_on: bool,
    ) -> PyResult<Self> {
        let puzzles = Source::new(puzzles)?;
        if let Some(layouts) = layouts.as_ref().filter(|layouts| layouts.len() != puzzles.len()) {
            return Err(PyValueError::new_err(format!("{} layouts for {} puzzles", layouts.len(), puzzles.len())));
        }
        let layout = match (layout, &puzzles) {
            (None, Source::Array(array)) => LayoutChoice::Fixed(usual_layout(array.cells())?),
            _ => parse_layout(layout)?,
        };
        if let (LayoutChoice::Fixed(layout), Source::Array(array)) = (&layout, &puzzles)
            && let (expected, found) = (layout.cells().len(), array.cells())
            && expected != found
        {
            return Err(Fault::invalid(format_args!("{found} cells, but the layout has {expected}")).into());
        }
        let (budget, threads) = (Budget::new(timeout, max_guesses)?, natural("threads", threads)?.try_into()?);
        Ok(Self { puzzles, layout, layouts, budget, threads, goes_on })
    }

    /// How many cells the first puzzle has, or would have.
    fn first_cells(&self) -> PyResult<usize> {
        if self.puzzles.len() == 0 {
            return Ok(layout_or_usual(&self.layout, 81)?.cells().len());
        }
        let cells = self.with_row(0, &mut Vec::new(), |first| Ok(first.board.layout().cells().len()));
        cells.map_err(|fault| fault.raised(Some(0)))
    }
}

impl Run {
    /// Gives each puzzle's answer, which is `missing` where it has none, and a byte for its [`Status`].
    ///
    /// Each thread calls `start` once, for the tool that it passes to `work`.
    pub fn each<Tool, T: Send + Sync>(
        &self,
        py: Python<'_>,
        missing: impl Fn() -> T + Sync,
        start: impl Fn(Limits) -> Tool + Sync,
        work: impl Fn(&mut Tool, &Row) -> Result<(T, Status), Fault> + Sync,
    ) -> PyResult<(Vec<T>, Vec<u8>)> {
        self.in_parts(py, 1, missing, start, |tool, row, _| work(tool, row))
    }

    /// The same, with each puzzle's work in so many parts, which threads can share.
    #[inline]
    pub fn in_parts<Tool, T: Send + Sync>(
        &self,
        py: Python<'_>,
        parts: usize,
        missing: impl Fn() -> T + Sync,
        start: impl Fn(Limits) -> Tool + Sync,
        work: impl Fn(&mut Tool, &Row, usize) -> Result<(T, Status), Fault> + Sync,
    ) -> PyResult<(Vec<T>, Vec<u8>)> {
        let (token, count) = (CancelToken::new(), self.puzzles.len() * parts);
        let (mut answers, mut statuses) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let answer = |(tool, values): &mut (Tool, Vec<u8>), &index: &usize| {
            if token.is_cancelled() {
                return Err(SolveError::Stopped(StopReason::Cancelled).into());
            }
            let (index, part) = if parts == 1 { (index, 0) } else { (index / parts, index % parts) };
            self.with_row(index, values, |row| work(tool, row, part))
        };
        let deliver = |&index: &usize, outcome: Result<(T, Status), Fault>| {
            let (answer, status) = match outcome {
                Ok(answered) => answered,
                Err(fault) => match fault.status() {
                    Some(status) if self.goes_on || matches!(status, Status::Unsolvable | Status::Multiple) => {
                        (missing(), status)
                    }
                    _ => {
                        token.cancel();
                        return ControlFlow::Break(fault.raised(Some(index / parts)));
                    }
                },
            };
            answers.push(answer);
            statuses.push(status as u8);
            ControlFlow::Continue(())
        };
        let limits = self.budget.limits().threads(self.threads).cancel(token.clone());
        let start = || (start(limits.clone()), Vec::new());
        let batch = Batch::new().threads(if count <= 1 { 1 } else { self.threads.min(count) });
        match supervise(py, &token, || batch.run(0..count, start, answer, deliver))? {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => Ok((answers, statuses)),
        }
    }

    /// The layout that the caller gave for a puzzle, if there is a list of them.
    #[inline]
    fn listed_layout(&self, index: usize) -> Result<Option<LayoutChoice>, Fault> {
        self.layouts
            .as_ref()
            .and_then(|layouts| layouts[index].as_deref())
            .map(|text| parse_layout(Some(text)))
            .transpose()
    }

    /// Whether a puzzle has houses or rules that neither the caller's layout nor its size tells.
    pub fn has_own_layout(&self, row: &Row) -> Result<bool, Fault> {
        Ok(match self.listed_layout(row.index)?.as_ref().unwrap_or(&self.layout) {
            LayoutChoice::Fixed(given) => given != row.board.layout(),
            _ => !is_usual(row.board.layout()),
        })
    }

    #[inline]
    fn with_row<T>(
        &self,
        index: usize,
        values: &mut Vec<u8>,
        work: impl FnOnce(&Row<'_>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let listed = self.listed_layout(index)?;
        self.puzzles.with_row(index, listed.as_ref().unwrap_or(&self.layout), values, work)
    }
}
