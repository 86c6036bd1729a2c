//! `ninefold validate`.

use super::answer::{AnswerFormat, Reply};
use super::columns::Table;
use super::pipeline::{Output, PipelineArgs, Puzzle};
use super::{CliError, Status};

const EXAMPLES: &str = "\
Each board gets one word: valid, invalid, unsupported or unreadable. A board is valid if no row, column or other house holds a
digit twice and no rule is broken, which does not mean that it has a solution.

Examples:
  ninefold validate board.json
  ninefold validate --layout 3x3+windoku puzzles.txt > /dev/null && echo all valid";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How to print the answers; here grid is the same as line
    #[arg(long, value_enum, default_value_t = AnswerFormat::Line)]
    format: AnswerFormat,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let table = Table::plain(args.format.without_grids(), Reply::columns(&[]));
    let answer = |(): &mut (), puzzle: Puzzle<'_>, output: &mut Output| {
        puzzle.record.map_or_else(Reply::unread, |_| Reply::new("valid")).write(&table, puzzle, output);
    };
    table.run(&args.pipeline, |pipeline| pipeline.run(|| (), answer))
}
