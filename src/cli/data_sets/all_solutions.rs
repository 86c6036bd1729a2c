//! `ninefold solve --all`.
//!
//! One puzzle's output may have no end, so the puzzles are taken one at a time and printed as their search goes.

use std::mem::swap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::answer::{AnswerFormat, Reply};
use crate::cli::columns::Table;
use crate::cli::pipeline::{Output, Puzzle};
use crate::cli::progress::{self, Notice};
use crate::cli::search::SearchArgs;
use crate::cli::{CliError, Status};
use crate::format::Record;
use crate::search::LiveCounters;
use crate::search::threads::lock;
use crate::{CancelToken, Count, Registry, Solution, Solver};

/// This much text is printed at once, which bounds the memory.
const FULL: usize = 1 << 16;
/// A solution waits no longer than this, however long the next one takes.
const PATIENCE: Duration = Duration::from_millis(100);

/// The output of the puzzle in hand, which either the search or the clock may print.
struct Stream {
    output: Mutex<Output>,
    notice: Notice,
    cancel: CancelToken,
    failure: Mutex<Option<CliError>>,
}

impl Stream {
    fn print(&self, output: &mut Output) {
        if !output.is_empty()
            && !self.cancel.is_cancelled()
            && let Err(error) = self.notice.aside(|| output.print(&ProgressBar::hidden()))
        {
            *lock(&self.failure) = Some(error);
            self.cancel.cancel();
        }
    }
}

pub(in crate::cli) fn run(
    search: &SearchArgs,
    registry: &Registry,
    table: &Table,
    limit: u64,
) -> Result<Status, CliError> {
    let (cancel, live) = (CancelToken::new(), LiveCounters::default());
    let mut solver = search.solver(registry, search.limits.limits().cancel(cancel.clone()).live(live.clone()))?;
    let notice = Notice::new(&ProgressBar::hidden(), "--limit or --timeout sets a limit");
    let stream = Stream { output: Mutex::default(), notice, cancel, failure: Mutex::default() };

    let answer = |puzzle: Puzzle<'_>, output: &mut Output| {
        if table.format == AnswerFormat::Line && puzzle.position > 0 {
            output.text.push(b'\n');
        }
        let record = match puzzle.record {
            Ok(record) => record,
            Err(error) => return Reply::unread(error).write(table, puzzle, output),
        };
        live.set_job(Some(puzzle.position));
        swap(output, &mut lock(&stream.output));
        list(&mut solver, record, limit, table, puzzle, &stream);
        swap(output, &mut lock(&stream.output));
        live.set_job(None);
    };
    let subject = || format!("puzzle {}", live.job().unwrap_or(0) + 1);
    let work =
        || stream.notice.follow(&live, subject, || table.run(&search.pipeline, |pipeline| pipeline.in_turn(answer)));
    let status = progress::with_ticks(PATIENCE, || stream.print(&mut lock(&stream.output)), work);
    lock(&stream.failure).take().map_or(status, Err)
}

fn list(solver: &mut Solver, record: &Record, limit: u64, table: &Table, puzzle: Puzzle<'_>, stream: &Stream) {
    // Grids after the very first have an empty line before them.
    let after = |found: u64| Puzzle { position: puzzle.position + found, ..puzzle };
    let mut found = 0;
    let outcome = solver.for_each(record.board(), |solution: &Solution| {
        let output = &mut lock(&stream.output);
        let count = Some(Count::AtLeast(found + 1));
        Reply { solution: Some(solution), count, ..Reply::new("solved") }.write(table, after(found), output);
        found += 1;
        if output.text.len() >= FULL {
            stream.print(output);
        }
        if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let output = &mut lock(&stream.output);
    let ending = match outcome {
        Ok(Count::Exact(0)) => {
            Some(Reply { count: Some(Count::Exact(0)), reason: Some("no solution".into()), ..Reply::new("unsolvable") })
        }
        Ok(_) => None,
        Err(error) => Some(Reply::failed(&error, solver.stats())),
    };
    if let Some(ending) = ending {
        // With nobody to read the output, the search was cancelled, which is no news.
        if let Some(reason) = ending.reason.as_ref().filter(|_| !stream.cancel.is_cancelled()) {
            output.fail(puzzle, reason);
        }
        ending.write(table, after(found), output);
    }
    if let Err(error) = record.solution() {
        output.fail(puzzle, error.message());
    }
}
