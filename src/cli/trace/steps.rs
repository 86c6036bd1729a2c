//! Steps as lines for people, and as JSON Lines or CSV for programs.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::cli::answer::{Reply, counters};
use crate::format::Row;
use crate::text::terminal_safe;
use crate::trace::{Ending, Step, parts};
use crate::{Digit, Event, SolveError};

/// A deeper search is indented no further, so that it stays on the screen.
const MAX_INDENT: usize = 24;
const COLUMNS: [&str; 7] = ["strategy", "step", "event", "row", "column", "digit", "depth"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum StepFormat {
    /// A line for each step, indented by its depth
    Line,
    /// A JSON object for each step, and one for the end of each search
    Jsonl,
    /// A row for each step
    Csv,
}

pub(super) struct StepWriter<W> {
    out: W,
    format: StepFormat,
    symbols: Vec<String>,
    line: Vec<u8>,
}

impl<W: Write> StepWriter<W> {
    /// `symbols` spell the digits for people. Programs get numbers.
    pub fn new(out: W, format: StepFormat, symbols: Vec<String>) -> io::Result<Self> {
        let mut writer = Self { out, format, symbols, line: Vec::new() };
        if format == StepFormat::Csv {
            writer.line = Row::heading(COLUMNS).into();
        }
        writer.send().map(|()| writer)
    }

    pub fn begin(&mut self, strategy: &str) -> io::Result<()> {
        match self.format {
            StepFormat::Line => writeln!(self.out, "# {}", terminal_safe(strategy)),
            StepFormat::Jsonl | StepFormat::Csv => Ok(()),
        }
    }

    pub fn step(&mut self, strategy: &str, step: Step) -> io::Result<()> {
        let (word, cell, digit) = parts(step.event);
        let fields = || {
            let (row, column) = (cell.map(|cell| cell.row() + 1), cell.map(|cell| cell.column() + 1));
            let digit = digit.map(Digit::get);
            [
                json!(strategy),
                json!(step.number),
                json!(word),
                json!(row),
                json!(column),
                json!(digit),
                json!(step.depth),
            ]
        };
        let row = || Row::default().with_all(COLUMNS.into_iter().zip(fields()));
        match self.format {
            StepFormat::Line => {
                // A guess stands level with its alternatives, and what follows from it goes one further in.
                let indent = 2 * (step.depth - usize::from(matches!(step.event, Event::Guess(..)))).min(MAX_INDENT);
                write!(self.line, "{:>7}  {:indent$}{}", step.number, "", word.replace('_', " "))?;
                cell.iter().try_for_each(|cell| write!(self.line, " {cell}"))?;
                digit.iter().try_for_each(|digit| write!(self.line, " = {}", self.symbols[digit.index()]))?;
                self.line.push(b'\n');
            }
            StepFormat::Jsonl => {
                row().without_nulls().write_json(&mut self.line);
            }
            StepFormat::Csv => row().write_csv(&mut self.line),
        }
        self.send()
    }

    pub fn end(&mut self, strategy: &str, ending: &Ending) -> io::Result<()> {
        match self.format {
            StepFormat::Line => writeln!(self.line, "{}", terminal_safe(&ending.summary(strategy)))?,
            StepFormat::Jsonl => Row::default().with_all(end_members(strategy, ending)).write_json(&mut self.line),
            StepFormat::Csv => {}
        }
        self.send().and_then(|()| self.out.flush())
    }

    fn send(&mut self) -> io::Result<()> {
        let sent = self.out.write_all(&self.line);
        self.line.clear();
        sent
    }
}

fn end_members(strategy: &str, ending: &Ending) -> [(&'static str, Value); 9] {
    let Ending { outcome, stats, steps, .. } = ending;
    let status = match outcome {
        Ok(count) if count.found() > 0 => "solved",
        Ok(_) => "unsolvable",
        Err(error) => Reply::failed(error, stats).status,
    };
    [
        ("strategy", json!(strategy)),
        ("event", json!("end")),
        ("status", json!(status)),
        ("reason", json!(outcome.as_ref().err().map(SolveError::to_string))),
        ("count", json!(stats.solutions())),
        ("exact", json!(outcome.as_ref().is_ok_and(|count| count.is_exact()))),
        ("steps", json!(steps)),
        ("cut", json!(ending.is_cut())),
        ("stats", counters(stats)),
    ]
}
