//! What `solve` and `count` have in common: a solver on each thread.

use super::answer::Reply;
use super::columns::Table;
use super::interrupt::Trap;
use super::limits::LimitArgs;
use super::pipeline::{Output, PipelineArgs, Puzzle};
use super::{CliError, Status};
use crate::format::Record;
use crate::{Limits, Registry, Solver, SpecError};

#[derive(Debug, clap::Args)]
pub(super) struct SearchArgs {
    /// The strategy, as name or name:key=value,key=value; `ninefold strategies` lists them
    #[arg(short, long, value_name = "SPEC", default_value = "auto")]
    strategy: String,
    /// The seed of a random strategy; each puzzle starts from it
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub pipeline: PipelineArgs,
}

impl SearchArgs {
    /// A solver with the chosen strategy and seed.
    pub(super) fn solver(&self, registry: &Registry, limits: Limits) -> Result<Solver, SpecError> {
        registry.build(&self.strategy).map(|solver| solver.with_limits(limits).with_seed(self.seed))
    }

    /// Has `search` answer each puzzle that is a valid board, and answers for the others itself.
    pub(super) fn run(
        &self,
        registry: &Registry,
        table: &Table,
        trap: Option<Trap>,
        search: impl Fn(&mut Solver, &Record, Puzzle<'_>, &mut Output) + Sync,
    ) -> Result<Status, CliError> {
        registry.resolve(&self.strategy)?;
        let start = |limits| self.solver(registry, limits);
        let answer = |solver: &mut Result<Solver, SpecError>, puzzle: Puzzle<'_>, output: &mut Output| {
            match (solver, puzzle.record) {
                (Ok(solver), Ok(record)) => {
                    solver.look_ahead(|| puzzle.next.0.values(puzzle.next.1));
                    search(solver, record, puzzle, output);
                }
                (_, Err(error)) => Reply::unread(error).write(table, puzzle, output),
                // An outside strategy that could be made once may yet fail to be made again.
                (Err(error), _) => {
                    output.note(Status::Error, format!("error: {error}"));
                    Reply::new("error").write(table, puzzle, output);
                }
            }
        };
        table.run(&self.pipeline, |pipeline| pipeline.search(&self.limits.limits(), trap, start, answer))
    }
}
