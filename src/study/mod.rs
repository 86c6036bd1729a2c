//! Performance studies: measuring entrants on corpora, storing every trial, and drawing conclusions.
//!
//! An **entrant** is a strategy or an external program. A **case** is a puzzle or one shuffled copy of it, and a
//! **trial** is one entrant's run on one case in one repeat. A **block** is the cases that an entrant takes in
//! one turn. The code is private; the files it writes are public, and `docs/records.md` describes them.
//!
//! ```text
//! study file -> Plan -> Study -> runner -> Manifest + Records -> Results -> Analysis -> report
//! ```

#![allow(dead_code, unused_imports)]

mod analysis;
mod error;
mod manifest;
mod record;
mod results;
mod statistics;
mod wording;

pub(crate) use analysis::{Analysis, Bound, CorpusAnalysis, Counts, Paired, Point, Standing, WorstCase};
pub(crate) use error::StudyError;
pub(crate) use manifest::{CorpusInfo, EntrantInfo, EntrantKind, Machine, Manifest, Settings, Shard, Source, Task};
pub(crate) use record::{Record, Status};
pub(crate) use results::Results;
pub(crate) use statistics::{CONFIDENCE_PERCENT, Ratio, Verdict};
pub(crate) use wording::{format_factor, format_time};
