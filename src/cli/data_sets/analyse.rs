//! `ninefold analyse`.

use serde_json::Value;

use crate::analysis::Analysis;
use crate::cli::answer::{AnswerFormat, Reply};
use crate::cli::columns::Table;
use crate::cli::pipeline::{Output, Puzzle};
use crate::cli::search::SearchArgs;
use crate::cli::{CliError, Status};
use crate::format::{Record, print};
use crate::{Cell, Count, Limits, Registry, Solver, SpecError, Uniqueness};

const EXAMPLES: &str = "\
A line has fields between tabs: unique or multiple, then the digits that each cell takes in some solution, and for a
unique puzzle the clues that can go, or none. Each of them can go by itself; two may need each other. Other puzzles
get one word: unsolvable, invalid, stopped, unsupported or unreadable. A limit holds for all of a puzzle's analysis.

Examples:
  ninefold analyse 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold analyse --layout 3x3+x --timeout 10s --format jsonl drafts.txt";

const COLUMNS: [&str; 2] = ["digits", "removable"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// How to print the answers [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let (format, search) = (args.format.unwrap_or_else(AnswerFormat::by_default), &args.search);
    search.solver(registry, Limits::new())?;
    let table = &Table::plain(format, Reply::columns(&COLUMNS));
    let start = |limits| search.solver(registry, limits);
    let answer = |solver: &mut Result<Solver, SpecError>, puzzle: Puzzle<'_>, output: &mut Output| {
        let answer = match (solver, puzzle.record) {
            (_, Err(error)) => Reply::unread(error),
            (Err(error), _) => {
                output.note(Status::Error, format!("error: {error}"));
                Reply::new("error")
            }
            (Ok(solver), Ok(record)) => match solver.analyse(record.board()) {
                Ok(analysis) => return write_analysis(&analysis, record, table, puzzle, output),
                Err(error) => {
                    output.fail(puzzle, &error);
                    // The counters are those of one search among many.
                    Reply { count: None, stats: None, ..Reply::failed(&error, solver.stats()) }
                }
            },
        };
        write_without_findings(&answer, table, puzzle, output);
    };
    table.run(&search.pipeline, |pipeline| pipeline.search(&search.limits.limits(), None, start, answer))
}

fn write_without_findings(answer: &Reply<'_>, table: &Table, puzzle: Puzzle<'_>, output: &mut Output) {
    match table.format {
        AnswerFormat::Line | AnswerFormat::Grid => answer.write(table, puzzle, output),
        _ => answer.write_with(COLUMNS.map(|name| (name, Value::Null)), table, puzzle, output),
    }
}

fn write_analysis(analysis: &Analysis, record: &Record, table: &Table, puzzle: Puzzle<'_>, output: &mut Output) {
    let (status, count, solution) = match analysis.uniqueness() {
        Uniqueness::Unique(solution) => ("unique", Count::Exact(1), Some(solution)),
        Uniqueness::Multiple(..) => ("multiple", Count::AtLeast(2), None),
        Uniqueness::None => {
            output.fail(puzzle, "no solution");
            let (count, reason) = (Some(Count::Exact(0)), Some("no solution".into()));
            return write_without_findings(&Reply { count, reason, ..Reply::new("unsolvable") }, table, puzzle, output);
        }
    };
    let digits = spell_digits(analysis, record);
    let removable = analysis.removable_givens().map(|clues| Vec::from_iter(clues.iter().map(Cell::to_string)));
    match table.format {
        AnswerFormat::Line => {
            let clues = removable.map(|clues| if clues.is_empty() { "none".to_owned() } else { clues.join(" ") });
            let fields = Vec::from_iter([status.to_owned(), digits.join(" ")].into_iter().chain(clues));
            output.text.extend(fields.join("\t").bytes().chain([b'\n']));
        }
        AnswerFormat::Grid => {
            Reply::new(status).write(table, puzzle, output);
            print::ruled(&mut output.text, record.board().layout(), &digits, true);
            output.text.extend(conclusion(analysis, record).bytes().chain([b'\n']));
        }
        AnswerFormat::Jsonl | AnswerFormat::Csv => {
            let answer = Reply { solution, count: Some(count), ..Reply::new(status) };
            let values = [digits.into(), removable.into()];
            answer.write_with(COLUMNS.into_iter().zip(values), table, puzzle, output);
        }
    }
}

/// Each cell's digits in the puzzle's symbols, with commas between them where those are numbers.
fn spell_digits(analysis: &Analysis, record: &Record) -> Vec<String> {
    let layout = record.board().layout();
    let symbols = Vec::from_iter(layout.digits().iter().map(|digit| record.alphabet().spell(digit, layout.side())));
    let between = if symbols.iter().any(|symbol| symbol.len() > 1) { "," } else { "" };
    let spell = |&cell: &Cell| Vec::from_iter(analysis.digits(cell).iter().map(|digit| &*symbols[digit.index()]));
    layout.cells().iter().map(|cell| spell(cell).join(between)).collect()
}

fn conclusion(analysis: &Analysis, record: &Record) -> String {
    let (board, cells) = (record.board(), record.board().layout().cells());
    match analysis.removable_givens() {
        None => {
            let open = cells.iter().filter(|&&cell| analysis.digits(cell).len() > 1).count();
            format!("Its solutions differ in {open} of {} cells.", cells.len())
        }
        Some([]) if board.layout().has_rules() => "No given can go. Whether a rule can is not asked.".to_owned(),
        Some([]) => "It is minimal: no clue can go.".to_owned(),
        Some(clues) => {
            let names = Vec::from_iter(clues.iter().map(Cell::to_string)).join(" ");
            format!("{} of {} clues can go, each by itself: {names}", clues.len(), board.givens().count())
        }
    }
}
