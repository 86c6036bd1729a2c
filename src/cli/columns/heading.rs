//! A heading that the first puzzle settles. Threads reach their rows in any order, so until then these wait their turn.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, OnceLock};

use crate::cli::answer::AnswerFormat;
use crate::cli::pipeline::{Output, Puzzle};
use crate::cli::{CliError, Status};
use crate::format::Row;
use crate::search::threads::lock;
use crate::text::quoted;

pub(super) struct Heading {
    format: AnswerFormat,
    /// The user's choice, if any.
    picked: Vec<String>,
    names: OnceLock<Vec<String>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The rows of bad puzzles before the first good one.
    waiting: Vec<Row>,
    /// The picked columns that no puzzle has had.
    unseen: Vec<String>,
    left_out: BTreeSet<String>,
}

/// Where a good puzzle's row is from.
struct Place {
    name: String,
    /// Whether all the rows of its file have the same columns.
    is_table: bool,
}

pub(super) fn write(format: AnswerFormat, row: &Row, text: &mut Vec<u8>) {
    if format == AnswerFormat::Csv { row.write_csv(text) } else { row.write_json(text) }
}

impl Heading {
    pub(super) fn new(format: AnswerFormat, picked: &[String]) -> Self {
        Self { format, picked: picked.to_vec(), names: OnceLock::new(), state: Mutex::default() }
    }

    pub(super) fn write(self: &Arc<Self>, row: Row, puzzle: Puzzle<'_>, output: &mut Output) {
        if self.names.get().is_some_and(|names| row.names().eq(names)) {
            // Only the picked columns can be unseen, and this row has them all.
            if !self.picked.is_empty() {
                lock(&self.state).unseen.clear();
            }
            return write(self.format, &row, &mut output.text);
        }
        let place = puzzle.record.ok().map(|record| Place {
            name: format!("{}:{}", puzzle.source.name(), record.line()),
            is_table: record.original().is_some_and(|original| original.frame.is_table()),
        });
        let heading = Arc::clone(self);
        output.in_turn(move |output| heading.fit(row, place, output));
    }

    fn fit(&self, row: Row, place: Option<Place>, output: &mut Output) -> Result<(), CliError> {
        let state = &mut *lock(&self.state);
        if self.names.get().is_none() {
            let Some(place) = &place else {
                state.waiting.push(row);
                return Ok(());
            };
            state.unseen = self.picked.iter().filter(|name| !row.has(name)).cloned().collect();
            if place.is_table {
                state.check_seen()?;
            }
            self.settle(row.names(), state, &mut output.text);
        }
        state.unseen.retain(|name| !row.has(name));
        let left_out = self.write_fitted(row, &mut output.text);
        let Some(place) = place else { return Ok(()) };
        for name in left_out.into_iter().filter(|name| state.left_out.insert(name.clone())) {
            let reason = "is left out, as the first puzzle set the heading without it: use --columns or --format jsonl";
            output.note(Status::Failure, format!("{}: the column {} {reason}", place.name, quoted(&name)));
        }
        Ok(())
    }

    fn settle<'a>(&self, first: impl Iterator<Item = &'a str>, state: &mut State, text: &mut Vec<u8>) {
        let names = if self.picked.is_empty() { first.map(String::from).collect() } else { self.picked.clone() };
        if self.format == AnswerFormat::Csv {
            text.extend(Row::heading(names.iter().map(String::as_str)).bytes());
        }
        self.names.get_or_init(|| names);
        state.waiting.drain(..).for_each(|row| drop(self.write_fitted(row, text)));
    }

    /// Gives the columns that had no place.
    fn write_fitted(&self, mut row: Row, text: &mut Vec<u8>) -> Vec<String> {
        let left_out = self.names.get().map(|names| row.fit_to(names)).unwrap_or_default();
        write(self.format, &row, text);
        left_out
    }

    /// `own` are the columns of a file with no puzzle.
    pub(super) fn finish(&self, own: &[&str]) -> Result<(), CliError> {
        let (state, mut text) = (&mut *lock(&self.state), Vec::new());
        if self.names.get().is_none() {
            let first = state.waiting.first().map(|row| Vec::from_iter(row.names().map(String::from)));
            let first = first.unwrap_or_else(|| own.iter().map(|&name| name.into()).collect());
            self.settle(first.iter().map(String::as_str), state, &mut text);
        }
        io::stdout().write_all(&text)?;
        state.check_seen()
    }
}

impl State {
    fn check_seen(&self) -> Result<(), CliError> {
        let advice = "for --columns; --keep-columns shows them all";
        self.unseen
            .first()
            .map_or(Ok(()), |name| Err(CliError::new(format!("there is no column {} {advice}", quoted(name)))))
    }
}
