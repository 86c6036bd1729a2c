//! One puzzle's answer from `solve`, `count` or `validate`, in each format.

use std::borrow::Cow;
use std::io::{self, IsTerminal};

use serde_json::Value;

use super::columns::Table;
use super::pipeline::{Output, Puzzle};
use crate::format::{ReadError, ReadErrorKind, Row, print};
use crate::text::terminal_safe;
use crate::{Count, Solution, SolveError, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum AnswerFormat {
    /// One line for each puzzle
    Line,
    /// Solutions as ruled grids
    Grid,
    /// A JSON object for each puzzle, with the search's counters
    Jsonl,
    /// A row for each puzzle, under a heading
    Csv,
}

/// What every row of answers starts with: which puzzle, and how it went.
const LEADING_COLUMNS: [&str; 6] = ["file", "line", "label", "layout", "puzzle", "status"];
const COLUMNS: [&str; 6] = ["solution", "count", "exact", "guesses", "dead_ends", "reason"];

impl AnswerFormat {
    /// Grids for a person, and lines for a program.
    pub(super) fn by_default() -> Self {
        if io::stdout().is_terminal() { Self::Grid } else { Self::Line }
    }

    /// The format for answers that are no boards.
    pub(super) fn without_grids(self) -> Self {
        if self == Self::Grid { Self::Line } else { self }
    }
}

pub(super) struct Reply<'a> {
    pub status: &'static str,
    pub solution: Option<&'a Solution>,
    pub count: Option<Count>,
    pub stats: Option<&'a Stats>,
    pub reason: Option<Cow<'a, str>>,
}

impl<'a> Reply<'a> {
    #[inline]
    pub(super) fn new(status: &'static str) -> Self {
        Self { status, solution: None, count: None, stats: None, reason: None }
    }

    pub(super) fn unread(error: &'a ReadError) -> Self {
        Self { reason: Some(error.message().into()), ..Self::new(word_for(error)) }
    }

    /// The answer of a search that gave none.
    #[cold]
    pub(super) fn failed(error: &SolveError, stats: &'a Stats) -> Self {
        let (status, count) = match error {
            SolveError::Stopped(_) => ("stopped", Some(Count::AtLeast(stats.solutions()))),
            SolveError::Unsupported(_) => ("unsupported", None),
            _ => ("error", None),
        };
        Self { count, stats: Some(stats), reason: Some(error.to_string().into()), ..Self::new(status) }
    }

    /// Writes the solution or else the status, or in JSON Lines and CSV everything.
    #[inline(always)]
    pub(super) fn write(&self, table: &Table, puzzle: Puzzle<'_>, output: &mut Output) {
        let text = &mut output.text;
        match (table.format, self.solution, puzzle.record) {
            (AnswerFormat::Line, Some(solution), Ok(record)) => print::solution_line(text, solution, record.alphabet()),
            (AnswerFormat::Line, ..) => text.extend(self.status.as_bytes()),
            (AnswerFormat::Grid, ..) => return self.write_grid(puzzle, text),
            (AnswerFormat::Jsonl | AnswerFormat::Csv, ..) => return self.write_with([], table, puzzle, output),
        }
        text.push(b'\n');
    }

    fn write_grid(&self, puzzle: Puzzle<'_>, text: &mut Vec<u8>) {
        text.extend((puzzle.position > 0).then_some(b'\n'));
        if let Some(label) = puzzle.label() {
            text.extend(format!("# {}\n", terminal_safe(label)).bytes());
        }
        match self.solution.zip(puzzle.record.ok()) {
            Some((solution, record)) => print::grid(text, &solution.into(), record.alphabet()),
            None => text.extend(self.status.bytes().chain([b'\n'])),
        }
    }

    /// Writes it in CSV or JSON Lines, with more columns. Only JSON has room for every counter.
    #[inline(never)]
    pub(super) fn write_with(
        &self,
        more: impl IntoIterator<Item = (&'static str, Value)>,
        table: &Table,
        puzzle: Puzzle<'_>,
        output: &mut Output,
    ) {
        let solved = self.solution.zip(puzzle.record.ok());
        let row = leading_row(puzzle, table.cells(puzzle), self.status)
            .with("solution", solved.map(|(solution, record)| print::to_line(&solution.into(), record.alphabet())))
            .with("count", self.count.map(Count::found))
            .with("exact", self.count.map(Count::is_exact));
        let flat = [
            ("guesses", self.stats.map(Stats::guesses).into()),
            ("dead_ends", self.stats.map(Stats::dead_ends).into()),
        ];
        let row = match table.format {
            AnswerFormat::Csv => row.with_all(flat),
            _ if table.picks() => row.with_all(flat).with("stats", self.stats.map(counters)),
            _ => row.with("stats", self.stats.map(counters)),
        };
        table.write(row.with("reason", self.reason.as_deref()).with_all(more), puzzle, output);
    }

    /// The columns of a reply in CSV, with these at their end.
    pub(super) fn columns(more: &[&'static str]) -> Vec<&'static str> {
        columns(&[&COLUMNS, more].concat())
    }
}

/// The leading columns, and then these.
pub(super) fn columns(more: &[&'static str]) -> Vec<&'static str> {
    [&LEADING_COLUMNS, more].concat()
}

pub(super) fn leading_row(puzzle: Puzzle<'_>, cells: Option<String>, status: &str) -> Row {
    let record = puzzle.record.ok();
    Row::default().with_all(LEADING_COLUMNS.into_iter().zip([
        puzzle.source.name().into(),
        puzzle.line().into(),
        puzzle.label().into(),
        record.map(|record| record.board().layout().to_string()).into(),
        cells.into(),
        status.into(),
    ]))
}

/// The `stats` object of JSON Lines.
pub(super) fn counters(stats: &Stats) -> Value {
    Value::from_iter(stats.all_counters())
}

/// What stands in the output for a puzzle that gave no board.
pub(super) fn word_for(error: &ReadError) -> &'static str {
    match error.kind() {
        ReadErrorKind::Invalid => "invalid",
        ReadErrorKind::Unread => "unsupported",
        _ => "unreadable",
    }
}
