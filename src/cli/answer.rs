//! One puzzle's answer from `solve`, `count` or `validate`, in each format.

use std::borrow::Cow;
use std::io::{self, IsTerminal};

use serde_json::Value;

use super::pipeline::{Output, Puzzle};
use crate::format::{ReadError, ReadErrorKind, print, terminal_safe};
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

    pub(super) fn heading(self) -> String {
        if self == Self::Csv { heading(&COLUMNS) } else { String::new() }
    }
}

pub(super) struct Answer<'a> {
    pub status: &'static str,
    pub solution: Option<&'a Solution>,
    pub count: Option<Count>,
    pub stats: Option<&'a Stats>,
    pub reason: Option<Cow<'a, str>>,
}

impl<'a> Answer<'a> {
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
    pub(super) fn write(&self, format: AnswerFormat, puzzle: Puzzle<'_>, output: &mut Output) {
        let text = &mut output.text;
        match (format, self.solution, puzzle.record) {
            (AnswerFormat::Line, Some(solution), Ok(record)) => print::solution_line(text, solution, record.alphabet()),
            (AnswerFormat::Line, ..) => text.extend(self.status.as_bytes()),
            (AnswerFormat::Grid, ..) => return self.write_grid(puzzle, text),
            (AnswerFormat::Jsonl, ..) => return print::json_line(text, self.members(puzzle)),
            (AnswerFormat::Csv, ..) => return self.write_csv(puzzle, text),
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

    fn write_csv(&self, puzzle: Puzzle<'_>, text: &mut Vec<u8>) {
        let members = Vec::from_iter(self.members(puzzle));
        let member = |name: &str| members.iter().find(|member| member.0 == name).map(|member| &member.1);
        let value = |name| member(name).or_else(|| member("stats")?.get(name)).cloned().unwrap_or_default();
        csv_row(text, LEADING_COLUMNS.into_iter().chain(COLUMNS).map(value));
    }

    fn members(&self, puzzle: Puzzle<'_>) -> impl Iterator<Item = (&'static str, Value)> {
        let solved = self.solution.zip(puzzle.record.ok());
        let solution = solved.map(|(solution, record)| print::to_line(&solution.into(), record.alphabet()));
        leading_members(puzzle, self.status).chain([
            ("solution", solution.into()),
            ("count", self.count.map(Count::found).into()),
            ("exact", self.count.map(Count::is_exact).into()),
            ("stats", self.stats.map(counters).into()),
            ("reason", self.reason.as_deref().into()),
        ])
    }
}

/// The heading of a CSV file whose rows have these `columns` after the leading ones.
pub(super) fn heading(columns: &[&str]) -> String {
    [&LEADING_COLUMNS, columns].concat().join(",") + "\n"
}

pub(super) fn leading_members(puzzle: Puzzle<'_>, status: &str) -> impl Iterator<Item = (&'static str, Value)> + use<> {
    let record = puzzle.record.ok();
    LEADING_COLUMNS.into_iter().zip([
        puzzle.source.name().into(),
        puzzle.line().into(),
        puzzle.label().into(),
        record.map(|record| record.board().layout().to_string()).into(),
        record.map(|record| print::to_line(record.board(), record.alphabet())).into(),
        status.into(),
    ])
}

/// Writes JSON values as a row of CSV.
pub(super) fn csv_row(text: &mut Vec<u8>, values: impl IntoIterator<Item = Value>) {
    print::csv_row(text, Vec::from_iter(values.into_iter().map(as_field)).iter().map(String::as_str));
}

/// A value as CSV has it: nothing for null, and spaces between the items of a list.
pub(super) fn as_field(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => Vec::from_iter(items.into_iter().map(as_field)).join(" "),
        other => other.to_string(),
    }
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
