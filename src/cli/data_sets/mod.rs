//! The verbs for people who build and grade sets of puzzles.

pub(super) mod all_solutions;
mod analyse;
mod check;
mod dedup;
mod groups;
mod matches;

use super::{CliError, Status};
use crate::Registry;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Verb {
    /// Print the digits that each cell can take, and the clues that can go
    Analyse(analyse::Args),
    /// Leave out each puzzle that is an earlier one in disguise
    Dedup(dedup::Args),
    /// Grade answers against their puzzles
    Check(check::Args),
}

impl Verb {
    pub(super) fn run(self, registry: &Registry) -> Result<Status, CliError> {
        match self {
            Self::Analyse(args) => analyse::run(&args, registry),
            Self::Dedup(args) => dedup::run(&args),
            Self::Check(args) => check::run(&args),
        }
    }
}
