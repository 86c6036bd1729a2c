//! The puzzles of a file.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{io, iter};

use ninefold::format::{Alphabet, ReadError, ReadErrorKind, Reader, Record};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::fault::Fault;
use crate::puzzle::{in_our_words, parse_layout};
use crate::stream::Stream;

#[derive(IntoPyObject)]
enum Item {
    /// The text, the layout, the label, the line and the solution, and then any warnings.
    Puzzle(String, String, Option<String>, u64, Option<String>, Vec<String>),
    /// Why a puzzle is bad, whether the reader could go on after it, and whether it is only unsupported.
    Bad(String, bool, bool),
}

/// An iterator over a file's puzzles, good and bad.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Records(Stream<io::Result<Item>>);

#[pymethods]
impl Records {
    #[new]
    fn new(
        path: PathBuf,
        layout: Option<&str>,
        alphabet: Option<&str>,
        column: Option<String>,
        ignore_unread: bool,
    ) -> PyResult<Self> {
        let layout = parse_layout(layout)?;
        let alphabet = alphabet.map(str::parse::<Alphabet>).transpose().map_err(Fault::usage)?;
        let stream = Stream::start(move |_, send| {
            let reader = match Reader::open(&path) {
                Ok(reader) => reader.with_layout_choice(layout),
                Err(error) => {
                    _ = send(Err(error));
                    return;
                }
            };
            let reader = if ignore_unread { reader.ignoring_unread() } else { reader };
            let reader = column.iter().fold(reader, |reader, name| reader.with_puzzle_column(name));
            let (mut reader, name) = (alphabet.into_iter().fold(reader, Reader::with_alphabet), path.to_string_lossy());
            let _: ControlFlow<()> = reader.try_for_each(|record| {
                send(record.map_or_else(|error| bad(&in_our_words(error)), |record| Ok(good(&record, &name))))
            });
        });
        Ok(Self(stream?))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Item>> {
        self.0.next(py)?.transpose().map_err(|error| {
            let causes = iter::successors(Some(&error as &dyn Error), |&cause| cause.source());
            match causes.filter_map(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error()).next() {
                // Python picks the subclass by the number.
                Some(number) if cfg!(unix) => PyOSError::new_err((number, error.to_string())),
                _ => error.into(),
            }
        })
    }
}

fn good(record: &Record, name: &str) -> Item {
    let (board, line, solution) = (record.board(), record.line(), record.solution());
    let doubts = record.warning().into_iter().chain(solution.as_ref().err().map(ReadError::message));
    let warnings = doubts.map(|doubt| format!("{name}:{line}: {doubt}")).collect();
    let (label, solution) = (record.label().map(Into::into), solution.ok().flatten().map(|found| found.to_string()));
    Item::Puzzle(board.to_string(), board.layout().to_string(), label, line, solution, warnings)
}

fn bad(error: &ReadError) -> io::Result<Item> {
    let message = error.to_string();
    match error.kind() {
        ReadErrorKind::Io => Err(io::Error::other(message)),
        ReadErrorKind::Invalid | ReadErrorKind::Malformed | ReadErrorKind::Ambiguous => {
            Ok(Item::Bad(message, true, false))
        }
        ReadErrorKind::Unread => Ok(Item::Bad(message, true, true)),
        _ => Ok(Item::Bad(message, false, false)),
    }
}
