//! Puzzles from a seed.

use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::generate::{GenerateError, Generator, GeneratorBuilder};
use ninefold::{Batch, CancelToken, StopReason};
use pyo3::prelude::*;

use crate::fault::{self, Fault};
use crate::interrupt::{natural, seconds, supervise};

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: i128,
    seed: i128,
    options: Vec<(String, String)>,
    timeout: Option<f64>,
    threads: i128,
) -> PyResult<Vec<String>> {
    let token = CancelToken::new();
    let timeout = timeout.map_or(Ok(Duration::MAX), seconds)?;
    let mut settings = Generator::builder(natural("seed", seed)?).timeout(timeout).cancel(token.clone());
    for (name, text) in options {
        settings = settings.option(&name, &text).map_err(Fault::from)?;
    }
    settings.clone().build().map_err(Fault::from)?;
    let count = natural("n", count)?;
    let batch = Batch::new().threads(if count == 1 { 1 } else { natural("threads", threads)?.try_into()? });
    Ok(supervise(py, &token, || boards(&settings, count, &batch, &token))??)
}

fn boards(settings: &GeneratorBuilder, count: u64, batch: &Batch, token: &CancelToken) -> Result<Vec<String>, Fault> {
    let mut boards = Vec::new();
    let ending = batch.run(
        0..count,
        || settings.clone().build(),
        |generator, &index| Ok(generator.as_mut().map_err(|error| error.clone())?.board(index)?.to_string()),
        |_, board: Result<String, Fault>| match board {
            Ok(board) => {
                boards.push(board);
                ControlFlow::Continue(())
            }
            Err(fault) => {
                token.cancel();
                ControlFlow::Break(fault)
            }
        },
    );
    ending.break_value().map_or(Ok(boards), Err)
}

impl From<GenerateError> for Fault {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::TimedOut { .. } => Self::new(fault::Kind::Stopped(StopReason::Time), error),
            GenerateError::Solver(error) => error.into(),
            other => Self::usage(other),
        }
    }
}
