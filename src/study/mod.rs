//! Ranking strategies by measuring them, as `ninefold compare` and `ninefold study` do.
//!
//! ```
//! use ninefold::Registry;
//! use ninefold::study::{Puzzles, Study};
//!
//! let registry = Registry::builtin();
//! let results = Study::new(&registry).strategies(["dlx", "auto"]).corpus(Puzzles::builtin("hard").sample(8)).run()?;
//! for standing in results.rankings()[0].standings() {
//!     println!("{}: {:?}, {}", standing.name(), standing.median(), standing.verdict());
//! }
//! // On a busy machine there may be no winner.
//! let mut solver = results.winner().map_or_else(|| registry.build("auto"), |winner| winner.solver(&registry))?;
//! assert!(solver.solve(&".4.3.....3..2...".parse()?)?.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An **entrant** is a strategy or an external program. A **case** is a puzzle or one shuffled copy of it. A **run**
//! is a case under one seed, so only a random entrant has several of a case, and a **trial** is one repeat of a run.
//!
//! A study prints nothing and changes nothing about the process, unless you call [`silence_panics`] or
//! [`adopt_orphans`]. This module needs the `study` feature.

// Study -> Prepared -> runner -> Manifest + Records -> Trials -> Results -> report
mod analysis;
mod builder;
mod code;
mod conclusion;
mod corpus;
mod diff;
mod disturbance;
mod entrant;
mod error;
mod folder;
mod manifest;
mod measure;
mod memory;
mod merge;
mod plan;
mod prepared;
mod puzzles;
mod record;
mod reference;
pub(crate) mod report;
mod runner;
mod schedule;
mod series;
mod slurm;
mod statistics;
#[cfg(test)]
mod tests;
mod trials;
mod verify;
mod wording;

pub use analysis::{Bound, Caveat, CaveatKind, Comparison, Counts, Ranking, Results, Standing, Winner};
pub(crate) use analysis::{Point, Sweep, WorstCase};
pub use builder::{Progress, Study};
pub(crate) use corpus::{Provenance, Reading, Sample};
pub(crate) use diff::{Change, Gates, MovedCounter, diff};
pub(crate) use entrant::Surroundings;
pub use entrant::{adopt_orphans, silence_panics};
pub use error::{StudyError, StudyErrorKind};
pub(crate) use folder::Folder;
pub use manifest::Task;
pub(crate) use manifest::{CorpusInfo, EntrantInfo, EntrantKind, Machine, Manifest, Settings, Shard, SweepPoint};
pub use memory::CountingAllocator;
pub(crate) use merge::merge;
pub(crate) use plan::TEMPLATE;
pub(crate) use prepared::Prepared;
pub use puzzles::Puzzles;
pub(crate) use record::{Record, Status};
pub(crate) use slurm::{Jobs, SbatchOptions};
pub(crate) use statistics::CONFIDENCE_PERCENT;
pub use statistics::{Direction, Rate, Ratio};
pub(crate) use trials::Trials;
pub(crate) use verify::{Verification, verify};
pub(crate) use wording::{format_factor, format_time, listed};
