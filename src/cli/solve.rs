//! `ninefold solve`.

use super::answer::{AnswerFormat, Reply};
use super::columns::{ColumnArgs, Solutions, Table};
use super::data_sets::all_solutions;
use super::pipeline::{Output, Puzzle};
use super::search::SearchArgs;
use super::{CliError, Status};
use crate::format::Record;
use crate::{Count, Registry, Solution, SolveError, Stats};

const EXAMPLES: &str = "\
Each puzzle gets its solution, or one word: unsolvable, multiple, invalid, stopped, unsupported or unreadable.
If the file has solutions of its own, any that is wrong is reported.
With --all, an empty line stands between two puzzles, and a list that was cut short by a stop ends in stopped.

Examples:
  ninefold solve 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold solve --unique puzzles.csv > solutions.txt
  ninefold solve --all --limit 1000 draft.txt
  ninefold solve --layout 3x3+x -s dlx --timeout 500ms --format jsonl diagonal.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Give a solution only if it is the only one
    #[arg(short, long)]
    unique: bool,
    /// List every solution as it is found, one puzzle at a time
    #[arg(long, conflicts_with = "unique")]
    all: bool,
    /// With --all, list at most this many for each puzzle
    #[arg(long, value_name = "N", requires = "all", conflicts_with = "unique", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// How to print the answers [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let format = args.columns.format(args.format, AnswerFormat::by_default())?;
    let table = &Table::new(format, Reply::columns(&[]), &args.columns, Solutions::Found);
    if args.all {
        return all_solutions::run(&args.search, registry, table, args.limit.unwrap_or(u64::MAX));
    }
    args.search.run(registry, table, None, |solver, record, puzzle, output| {
        let count = solver.keep_up_to(record.board(), 1 + u64::from(args.unique));
        let found = count.as_ref().map(|&count| (solver.kept().first().filter(|_| count.found() == 1), count));
        let mut answer = answer(found, solver.stats());
        if let Some(reason) = &answer.reason {
            output.fail(puzzle, reason);
        }
        if record.has_other_solution(answer.solution) {
            check_published(record, puzzle, &mut answer, output);
        }
        answer.write(table, puzzle, output);
    })
}

#[inline]
fn answer<'a>(found: Result<(Option<&'a Solution>, Count), &SolveError>, stats: &'a Stats) -> Reply<'a> {
    let (solution, count) = match found {
        Ok(found) => found,
        Err(error) => return Reply::failed(error, stats),
    };
    let (status, reason) = match (solution, count.found()) {
        (Some(_), _) => ("solved", None),
        (None, 0) => ("unsolvable", Some("no solution".into())),
        (None, _) => ("multiple", Some("more than one solution".into())),
    };
    Reply { status, solution, count: Some(count), stats: Some(stats), reason }
}

/// A solution that differs from ours may still be right, as a puzzle can have several.
#[cold]
fn check_published(record: &Record, puzzle: Puzzle<'_>, answer: &mut Reply<'_>, output: &mut Output) {
    if let Err(error) = record.solution() {
        output.fail(puzzle, error.message());
        answer.reason.get_or_insert_with(|| error.message().to_owned().into());
    }
}
