//! `ninefold count`.

use std::io::Write;

use super::answer::{AnswerFormat, Reply};
use super::columns::{ColumnArgs, Solutions, Table};
use super::interrupt::Trap;
use super::search::SearchArgs;
use super::{CliError, Status};
use crate::{Count, Registry};

const EXAMPLES: &str = "\
Each puzzle gets N if that is exact, >=N if the limit was reached or the search stopped, or one word: invalid,
unsupported or unreadable. After Ctrl-C, the puzzle in hand gets its >=N.

Examples:
  ninefold count --limit 2 puzzles.txt        1 for each proper puzzle
  ninefold count --all ................       all 288 grids of 4x4
  ninefold count --all --timeout 10s sparse.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Stop counting a puzzle's solutions at this many
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Count every solution, however many there are
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// How to print the answers; here grid is the same as line [default: line]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,
    #[command(flatten)]
    columns: ColumnArgs,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let (format, limit) = (
        args.columns.format(args.format, AnswerFormat::Line)?.without_grids(),
        if args.all { u64::MAX } else { args.limit },
    );
    let table = &Table::new(format, Reply::columns(&[]), &args.columns, Solutions::Kept);
    args.search.run(registry, table, Some(Trap::set()), |solver, record, puzzle, output| {
        let answer = match solver.count(record.board(), limit) {
            Ok(count) => Reply { count: Some(count), stats: Some(solver.stats()), ..Reply::new("counted") },
            Err(error) => {
                output.fail(puzzle, &error);
                Reply::failed(&error, solver.stats())
            }
        };
        match answer.count.filter(|_| format == AnswerFormat::Line) {
            Some(count) => write_count(count, &mut output.text),
            None => answer.write(table, puzzle, output),
        }
    })
}

#[inline]
fn write_count(count: Count, text: &mut Vec<u8>) {
    match count {
        // The formatting machinery would cost a good part of an easy solve.
        Count::Exact(found @ ..10) => text.extend([b'0' + found as u8, b'\n']),
        // A write to a vector cannot fail.
        _ => drop(writeln!(text, "{count}")),
    }
}
