//! Performance studies: measuring entrants on corpora, storing every trial, and drawing conclusions.
//!
//! An **entrant** is a strategy or an external program. A **case** is a puzzle or one shuffled copy of it. A **run**
//! is a case under one seed, so only a random entrant has several of a case, and a **trial** is one repeat of a run. A
//! **block** is the cases that an entrant takes in one turn. The code is private; the files it writes are public, and
//! `docs/records.md` describes them.
//!
//! ```text
//! study file -> Plan -> Study -> runner -> Manifest + Records -> Results -> Analysis -> report
//! ```

mod analysis;
mod code;
mod conclusion;
mod corpus;
mod diff;
mod entrant;
mod error;
mod folder;
mod host;
mod manifest;
mod merge;
mod plan;
mod record;
mod reference;
mod results;
mod runner;
mod schedule;
mod series;
mod setup;
mod slurm;
mod statistics;
#[cfg(test)]
mod tests;
mod verify;
mod wording;

pub(crate) use analysis::{Analysis, Bound, CorpusAnalysis, Counts, Paired, Point, Standing, Sweep, WorstCase};
pub(crate) use corpus::{Complaints, Puzzles, Reading, Source};
pub(crate) use diff::{Change, Diff, MovedCounter, diff};
pub(crate) use error::StudyError;
pub(crate) use folder::Folder;
pub(crate) use host::set_host;
pub(crate) use manifest::{CorpusInfo, EntrantInfo, EntrantKind, Machine, Manifest, Settings, Shard, SweepPoint, Task};
pub(crate) use merge::merge;
pub(crate) use plan::TEMPLATE;
pub(crate) use record::{Record, Status};
pub(crate) use results::Results;
pub(crate) use runner::Step;
pub(crate) use setup::Study;
pub(crate) use slurm::{Jobs, SbatchOptions, shell_word};
pub(crate) use statistics::{CONFIDENCE_PERCENT, Direction, Rate, Ratio};
pub(crate) use verify::{Verification, verify};
pub(crate) use wording::{format_factor, format_time, listed};
