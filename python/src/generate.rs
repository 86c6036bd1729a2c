//! Puzzles from a seed.

use std::ops::ControlFlow;
use std::time::Duration;

use ninefold::generate::{ClueSymmetry, Difficulty, GenerateError, Generator, GeneratorBuilder, Kind};
use ninefold::human::Rating;
use ninefold::{Batch, CancelToken, StopReason};
use pyo3::prelude::*;

use crate::fault::{self, Fault};
use crate::interrupt::{natural, seconds, supervise};
use crate::puzzle::parse_layout;

const KINDS: [(&str, Kind); 7] = [
    ("unique", Kind::Unique),
    ("minimal", Kind::Minimal),
    ("full", Kind::Full),
    ("multiple", Kind::Multiple),
    ("unsolvable", Kind::Unsolvable),
    ("blanked", Kind::Blanked),
    ("killer", Kind::Killer),
];
const SYMMETRIES: [(&str, ClueSymmetry); 8] = [
    ("none", ClueSymmetry::None),
    ("rotate180", ClueSymmetry::Rotate180),
    ("rotate90", ClueSymmetry::Rotate90),
    ("mirror", ClueSymmetry::Mirror),
    ("flip", ClueSymmetry::Flip),
    ("diagonal", ClueSymmetry::Diagonal),
    ("antidiagonal", ClueSymmetry::Antidiagonal),
    ("dihedral", ClueSymmetry::Dihedral),
];
const DIFFICULTIES: [(&str, Difficulty); 6] = [
    ("singles", Difficulty::Singles),
    ("easy", Difficulty::Singles),
    ("locked", Difficulty::Locked),
    ("medium", Difficulty::Locked),
    ("search", Difficulty::Search),
    ("hard", Difficulty::Hard),
];

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn generate(
    py: Python<'_>,
    count: i128,
    seed: i128,
    layout: &str,
    kind: &str,
    clues: Option<i128>,
    symmetry: &str,
    difficulty: Option<&str>,
    rating: Option<(String, String)>,
    timeout: Option<f64>,
    threads: i128,
) -> PyResult<Vec<String>> {
    let token = CancelToken::new();
    let mut settings = Generator::builder(natural("seed", seed)?)
        .layout(&parse_layout(layout)?)
        .kind(named("kind", kind, &KINDS)?)
        .symmetry(named("symmetry", symmetry, &SYMMETRIES)?)
        .timeout(timeout.map_or(Ok(Duration::MAX), seconds)?)
        .cancel(token.clone());
    if let Some(clues) = clues {
        settings = settings.clues(natural("clues", clues)?.try_into()?);
    }
    if let Some(difficulty) = difficulty {
        settings = settings.difficulty(named("difficulty", difficulty, &DIFFICULTIES)?);
    }
    if let Some((least, most)) = rating {
        let parse = |text: String| text.parse::<Rating>().map_err(Fault::usage);
        settings = settings.rating(parse(least)?..=parse(most)?);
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

fn named<T: Copy>(argument: &str, name: &str, known: &[(&str, T)]) -> Result<T, Fault> {
    known.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names = Vec::from_iter(known.iter().map(|entry| entry.0)).join(", ");
        Fault::usage(format_args!("unknown {argument} {name:?}: expected one of {names}"))
    })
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
