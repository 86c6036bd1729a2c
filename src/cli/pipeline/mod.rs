//! What the verbs that answer puzzle by puzzle have in common: reading, threads, and output in order.

mod order;
mod output;

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use indicatif::ProgressBar;

pub(super) use order::Gathered;
pub(super) use output::Output;

use super::input::{InputArgs, Source, stdout_is_file};
use super::interrupt::Trap;
use super::progress::{self, Notice};
use super::supervisor::{Supervisor, Worker};
use super::{CliError, Status};
use crate::batch::ordered::{self, Item, Worked};
use crate::format::{Chunk, Field, ReadError, Reader, Record};
use crate::{Batch, Limits};

#[derive(Clone, Debug, clap::Args)]
pub(super) struct PipelineArgs {
    #[command(flatten)]
    pub input: InputArgs,
    /// How many threads to use; the output is the same for any number [default: one for each processor]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<usize>,
}

/// One puzzle, readable or not, and where it comes from.
#[derive(Clone, Copy)]
pub(super) struct Puzzle<'a> {
    pub record: Result<&'a Record, &'a ReadError>,
    pub source: &'a Source,
    /// Its place among all the puzzles of the run, from zero.
    pub position: u64,
    /// Where the one after it would be.
    pub next: (&'a Chunk, usize),
}

impl<'a> Puzzle<'a> {
    /// What stood beside it, if the reader was keeping that.
    pub(super) fn fields(&self) -> &'a [Field] {
        self.record.map_or_else(ReadError::fields, |record| record.original().map_or(&[], |original| &original.fields))
    }

    pub(super) fn line(&self) -> Option<u64> {
        self.record.map_or_else(ReadError::line, |record| Some(record.line()))
    }

    pub(super) fn label(&self) -> Option<&str> {
        self.record.map_or_else(ReadError::label, Record::label)
    }
}

/// Some records of one source, or the reason why it gives none.
type Portion<'a> = (&'a Source, Result<Chunk, String>);

impl PipelineArgs {
    /// Prints what goes before the first answer, once it is clear that no input would be spoilt by that.
    pub(super) fn begin(&self, heading: &str) -> Result<(), CliError> {
        self.input.sources().iter().try_for_each(Source::check_is_not_output)?;
        Ok(io::stdout().write_all(heading.as_bytes())?)
    }

    /// Has `answer` write each puzzle's output, and prints that in order. Faults in reading are reported here.
    ///
    /// This is for work that is always quick. Each thread has its own state, from `start`.
    pub(super) fn run<State>(
        &self,
        start: impl Fn() -> State + Sync,
        answer: impl Fn(&mut State, Puzzle<'_>, &mut Output) + Sync,
    ) -> Result<Status, CliError> {
        let bar = self.bar();
        let work = |state: &mut State, portion: &Portion<'_>, item, output: &mut Output| {
            answer_item(portion, item, output, |puzzle, output| answer(state, puzzle, output));
            Worked::Done
        };
        self.schedule(&bar, start, work, |output| output.print(&bar))
    }

    /// As [`PipelineArgs::run`], for work that may be slow. It must keep to the limits that `start` is given.
    ///
    /// `answer` may be called again for a puzzle whose search was cancelled, and then its first output is dropped.
    /// With a `trap`, an interrupt ends the run only after the puzzle in hand has printed what it has.
    pub(super) fn search<State>(
        &self,
        limits: &Limits,
        trap: Option<Trap>,
        start: impl Fn(Limits) -> State + Sync,
        answer: impl Fn(&mut State, Puzzle<'_>, &mut Output) + Sync,
    ) -> Result<Status, CliError> {
        let bar = self.bar();
        let notice = Notice::new(&bar, progress::TIMEOUT_HINT);
        let supervisor = Supervisor::new(&notice, trap);
        let shared = &limits.clone().threads(self.threads.unwrap_or(0));
        let start = || {
            let worker = supervisor.enrol();
            (start(worker.bind(shared)), worker)
        };
        let work = |(state, worker): &mut (State, Arc<Worker>), portion: &Portion<'_>, item, output: &mut Output| {
            let before = output.mark();
            let worked = supervisor.attend(worker, item, || {
                answer_item(portion, item, output, |puzzle, output| answer(state, puzzle, output));
            });
            match worked {
                Worked::Done => {}
                Worked::Urgent => output.is_last = true,
                Worked::PutBack => output.rewind(before),
            }
            worked
        };
        let print = |output: &mut Output| {
            // If the output fails, no search should go on for nobody.
            notice.aside(|| output.print(&bar)).inspect_err(|_| supervisor.stop())?;
            if output.is_last {
                bar.finish_and_clear();
                supervisor.release();
            }
            Ok(())
        };
        supervisor.watch(|| self.within(limits).schedule(&bar, start, work, print))
    }

    /// The same, with any limits of the user's on the reader's own searches too.
    pub(super) fn within(&self, limits: &Limits) -> Self {
        let limits = Some(limits.clone()).filter(Limits::is_bounded);
        self.reading(move |reader| limits.clone().into_iter().fold(reader, Reader::with_limits))
    }

    fn schedule<State>(
        &self,
        bar: &ProgressBar,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Portion<'_>, Item, &mut Output) -> Worked + Sync,
        print: impl Fn(&mut Output) -> Result<(), CliError> + Sync,
    ) -> Result<Status, CliError> {
        let (sources, mut status) = (self.input.sources(), Status::Success);
        let threads = Batch::new().threads(self.threads.unwrap_or(0)).thread_count();
        let flow = ordered::run(threads, portions(&self.input, &sources), start, work, |_, range, output| {
            bar.inc(range.len() as u64);
            let printed = print(output);
            status = status.max(output.status);
            printed.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(status), Err)
    }

    fn bar(&self) -> ProgressBar {
        let is_stdin = |source: &Source| matches!(source, Source::Stdin);
        let is_typed = self.input.sources().iter().any(is_stdin) && io::stdin().is_terminal();
        // A pipe may well end at the same terminal, where the answers are progress enough.
        if is_typed || !stdout_is_file() { ProgressBar::hidden() } else { progress::bar(None).with_message("puzzles") }
    }
}

#[inline(always)]
fn answer_item(
    (source, chunk): &Portion<'_>,
    item: Item,
    output: &mut Output,
    mut answer: impl FnMut(Puzzle<'_>, &mut Output),
) {
    match chunk {
        Ok(chunk) => chunk.with_record(item.index, |record| {
            let puzzle = Puzzle { record, source, position: item.position, next: (chunk, item.index + 1) };
            if record.is_ok_and(|record| record.warning().is_none()) || report_reading(puzzle, output) {
                answer(puzzle, output);
            }
        }),
        Err(message) => output.note(Status::Error, message.clone()),
    }
}

/// Tells of a fault or a doubt in reading, and says whether there is a puzzle to answer for.
#[cold]
fn report_reading(puzzle: Puzzle<'_>, output: &mut Output) -> bool {
    match puzzle.record {
        Ok(record) => {
            puzzle.source.warning(record).into_iter().for_each(|warning| output.note(Status::Success, warning))
        }
        Err(error) => output.note(error.into(), puzzle.source.describe(error)),
    }
    puzzle.line().is_some()
}

/// Reads the sources one after another.
fn portions<'a>(input: &'a InputArgs, sources: &'a [Source]) -> impl FnMut(usize) -> Option<(usize, Portion<'a>)> {
    let mut sources = sources.iter();
    let mut current: Option<(&Source, Reader<'_>)> = None;
    move |most| {
        loop {
            if let Some((source, reader)) = &mut current
                && let Some(chunk) = reader.next_chunk(most)
            {
                return Some((chunk.len(), (*source, Ok(chunk))));
            }
            let source = sources.next()?;
            match input.open(source) {
                Ok(reader) => current = Some((source, reader)),
                Err(error) => return Some((1, (source, Err(error.to_string())))),
            }
        }
    }
}
