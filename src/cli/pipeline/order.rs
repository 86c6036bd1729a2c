//! More ways through the pipeline, for work that depends on the puzzles before or has no bound on its output.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

use super::{Output, PipelineArgs, Portion, Puzzle, answer_item, portions};
use crate::Batch;
use crate::batch::ordered::{self, Worked};
use crate::cli::input::{Extras, Source};
use crate::cli::{CliError, Status};
use crate::format::Reader;
use crate::search::threads::lock;

/// How [`PipelineArgs::gather`] went.
pub(in crate::cli) struct Gathered {
    pub status: Status,
    /// Whether every source was opened and read to its end, whatever faults its puzzles had.
    pub is_whole: bool,
}

impl PipelineArgs {
    /// The same, with each reader passed through `extras`.
    pub(in crate::cli) fn reading(
        &self,
        extras: impl Fn(Reader<'static>) -> Reader<'static> + Send + Sync + 'static,
    ) -> Self {
        let mut pipeline = self.clone();
        let before = pipeline.input.extras.take();
        let both = move |reader| extras(before.iter().fold(reader, |reader, before| before.0(reader)));
        pipeline.input.extras = Some(Extras(Arc::new(both)));
        pipeline
    }

    /// Answers the puzzles one after another. All that came before is printed or in the output, so `answer` may
    /// print that at any time.
    pub(in crate::cli) fn in_turn(
        &self,
        answer: impl FnMut(Puzzle<'_>, &mut Output) + Send,
    ) -> Result<Status, CliError> {
        let answer = Mutex::new(answer);
        Self { threads: Some(1), ..self.clone() }.run(|| (), |(), puzzle, output| lock(&answer)(puzzle, output))
    }

    /// Has `answer` write so many copies of each puzzle, in bounded memory. A fault is told once for all of them.
    pub(in crate::cli) fn repeat(
        &self,
        copies: u64,
        answer: impl Fn(Puzzle<'_>, u64, &mut Output) + Sync,
    ) -> Result<Status, CliError> {
        /// A thread holds the copies of its puzzles until their turn.
        const MOST_HELD: u64 = 1000;
        let write = |puzzle: Puzzle<'_>, copy: u64, output: &mut Output| {
            let before = output.mark();
            answer(puzzle, copy, output);
            if copy > 0 {
                output.hush(before);
            }
        };
        if copies <= MOST_HELD {
            return self.run(|| (), |(), puzzle, output| (0..copies).for_each(|copy| write(puzzle, copy, output)));
        }
        self.in_turn(|puzzle, output| {
            for copy in 0..copies {
                write(puzzle, copy, output);
                if copy % MOST_HELD == 0
                    && let Err(error) = output.print(&ProgressBar::hidden())
                {
                    return output.in_turn(|_| Err(error));
                }
            }
        })
    }

    /// Has `work` make something of each puzzle on any thread, and `take` write the output for those in order.
    pub(in crate::cli) fn gather<State, T: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Puzzle<'_>, &mut Output) -> T + Sync,
        mut take: impl FnMut(&Source, T, &mut Output) -> Result<(), CliError> + Send,
    ) -> Result<Gathered, CliError> {
        let (sources, bar) = (self.input.sources(), self.bar());
        let mut gathered = Gathered { status: Status::Success, is_whole: true };
        let flow = ordered::run(
            Batch::new().threads(self.threads.unwrap_or(0)).thread_count(),
            portions(&self.input, &sources),
            start,
            |state, portion: &Portion<'_>, item, (output, made): &mut (Output, Vec<T>)| {
                answer_item(portion, item, output, |puzzle, output| made.push(work(state, puzzle, output)));
                Worked::Done
            },
            |(source, _), range, (output, made)| {
                gathered.is_whole &= made.len() == range.len();
                let taken = made.drain(..).try_for_each(|item| take(source, item, output));
                gathered.status = gathered.status.max(output.status);
                bar.inc(range.len() as u64);
                let printed = output.print(&bar);
                taken.and(printed).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            },
        );
        flow.break_value().map_or(Ok(gathered), Err)
    }
}
