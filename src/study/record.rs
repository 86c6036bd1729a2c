//! `records.jsonl`: one line for each trial.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::StudyError;
use super::error::{Result, fail};
use super::reference::Finding;
use crate::study::StudyErrorKind;
use crate::text::json_safe;

pub(super) const RECORDS_FILE: &str = "records.jsonl";
/// The counters that the built-in strategies of version 0.2.0 and before did not report.
pub(super) const LATER_COUNTERS: [&str; 2] = ["nodes", "propagations"];
/// Far above the longest record, which holds a 64x64 pencilmark board.
const MAX_LINE: u64 = 16 << 20;

/// How a trial ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// It gave an answer, which may be that there is no solution.
    Solved,
    /// It reached the guess limit.
    Stopped,
    /// The entrant gave up. Records hold this as `stopped` with a reason, so that older readers can take them.
    #[serde(rename(serialize = "stopped"), skip_deserializing)]
    GaveUp,
    /// It ran out of time.
    Timeout,
    /// It was not run, because the first repeat ran out of time.
    #[default]
    Skipped,
    /// The entrant refused the puzzle.
    Unsupported,
    /// The entrant panicked, died, flooded its output or broke the protocol.
    Crashed,
    /// The answer was wrong.
    Wrong,
}

impl Status {
    /// What messages call it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Stopped => "stopped",
            Self::GaveUp => "gave up",
            Self::Timeout => "timeout",
            Self::Skipped => "skipped",
            Self::Unsupported => "unsupported",
            Self::Crashed => "crashed",
            Self::Wrong => "wrong",
        }
    }

    /// Whether it ended without an answer or a fault, so that an answer would have taken longer.
    pub(crate) fn is_stopped(self) -> bool {
        matches!(self, Self::Stopped | Self::GaveUp | Self::Timeout)
    }

    /// The [`Record::reason`] that goes with it.
    pub(super) fn reason(self) -> Option<&'static str> {
        (self == Self::GaveUp).then_some("gave_up")
    }

    /// Whether the clock decided it, so that it need not replay.
    pub(super) fn is_out_of_time(self) -> bool {
        matches!(self, Self::Timeout | Self::Skipped)
    }
}

/// One trial. Only the first repeat carries the text of the board and its solution.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record<'a> {
    #[serde(borrow)]
    pub corpus: Cow<'a, str>,
    #[serde(borrow)]
    pub entrant: Cow<'a, str>,
    /// Its place among the puzzles that were run, from 0.
    pub puzzle: usize,
    /// 0 is the puzzle itself, and the rest are its shuffles.
    pub copy: usize,
    /// Which of a random entrant's runs of the case it is, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<usize>,
    /// What a random entrant was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    pub repeat: usize,
    pub status: Status,
    /// Why it stopped, if not at the guess limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cow<'a, str>>,
    pub ns: u64,
    /// If the machine was busy, the percentage of a processor that its turn got.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_percent: Option<u8>,
    /// In repeat 0, if the study measures it: the most memory that a further run of the puzzle held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_bytes: Option<u64>,
    /// How many solutions were found, up to the task's limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    /// What the reference found, if the solutions shown do not prove the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<Finding>,
    /// `guesses`, `dead_ends` and the entrant's own, as far as it reports them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<Cow<'a, str>, u64>,
    /// Why the trial was unsupported, crashed or wrong, or what a program printed in place of a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The puzzle's file, in a corpus of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The puzzle's line in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
}

impl<'a> Record<'a> {
    fn parse(line: &'a [u8]) -> Result<Self> {
        let mut record: Self = serde_json::from_slice(line)
            .map_err(|error| StudyErrorKind::Records.error(format!("not a record: {error}")))?;
        if record.status == Status::Stopped && record.reason.as_deref() == Status::GaveUp.reason() {
            record.status = Status::GaveUp;
        }
        Ok(record)
    }

    pub(super) fn append_to(&self, lines: &mut Vec<u8>) {
        let json = serde_json::to_string(self).expect("a record has only string keys");
        lines.extend(json_safe(&json).as_bytes());
        lines.push(b'\n');
    }
}

/// Calls `visit` with each record of a folder, and returns the length of the lines that are whole.
///
/// A last line without its newline is what a killed run leaves, and is not a record. Nor is a blank line.
pub(super) fn read(dir: &Path, mut visit: impl FnMut(Record<'_>) -> Result<()>) -> Result<u64> {
    let path = dir.join(RECORDS_FILE);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(&path).map_err(StudyError::io(&path))?);
    let (mut line, mut number, mut whole) = (Vec::new(), 0_u64, 0);
    loop {
        line.clear();
        number += 1;
        let length = (&mut reader).take(MAX_LINE).read_until(b'\n', &mut line).map_err(StudyError::io(&path))? as u64;
        if length == MAX_LINE {
            fail!(Records, "{}:{number}: the line is longer than {MAX_LINE} bytes", path.display());
        }
        if !line.ends_with(b"\n") {
            return Ok(whole);
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if !text.is_empty()
            && let Err(error) = Record::parse(text).and_then(&mut visit)
        {
            return Err(error.on_line(&path, number));
        }
        whole += length;
    }
}
