//! `ninefold explain`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::value_parser;

use super::page::{PAGE, render};
use super::report::Report;
use super::techniques::TechniqueArgs;
use crate::cli::input::{InputArgs, Source};
use crate::cli::limits::LimitArgs;
use crate::cli::pipeline::{Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status, answer, terminal};
use crate::format::{Alphabet, Record};
use crate::human::{RateError, Rater};
use crate::text::counted;
use crate::text::list;
use crate::text::terminal_safe;
use crate::{Board, Cell, Digit};

const EXAMPLES: &str = "\
The input may be a half-played grid or pencilmarks. If a mistake has been made in it, that is all the answer.

Examples:
  ninefold explain puzzle.txt
  ninefold explain --next played.txt --givens puzzle.txt
  ninefold explain puzzle.txt --without uniqueness,chains
  ninefold explain puzzles.txt --puzzle 12 --html steps.html";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum ExplainFormat {
    /// A sentence for each step
    Line,
    /// A JSON object for each puzzle, with its steps as data
    Jsonl,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// Give only the next step, as a hint
    #[arg(long)]
    next: bool,
    /// The puzzle before it was played, as a file or itself, so that mistakes can be named exactly
    #[arg(long, value_name = "FILE")]
    givens: Option<PathBuf>,
    /// Which puzzle of the input to explain, from 1 [default: all, or with --html the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    puzzle: Option<u64>,
    /// How to print the steps
    #[arg(long, value_enum, default_value_t = ExplainFormat::Line, conflicts_with = "html")]
    format: ExplainFormat,
    /// Write a page that shows each step on the grid
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    techniques: TechniqueArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    pipeline: PipelineArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    args.html.iter().try_for_each(|path| args.check_page(path))?;
    let givens = args.givens_input().map(|input| read_givens(&input)).transpose()?;
    args.pipeline.begin("")?;
    let wanted = args.puzzle.or(args.html.as_ref().map(|_| 1));
    let (seen, page) = (AtomicU64::new(0), Mutex::new(None));
    let start = |limits| args.techniques.rater(limits);
    let status = args.pipeline.search(&args.limits.limits(), None, start, |rater, puzzle, output| {
        seen.fetch_max(puzzle.position + 1, Ordering::Relaxed);
        if wanted.is_some_and(|wanted| wanted != puzzle.position + 1) {
            return;
        }
        let mut report = args.report(rater, puzzle, givens.as_ref(), output);
        if let (Some(_), Ok(record), Ok(mut page)) = (&args.html, puzzle.record, page.lock()) {
            *page = report.is_worth_a_page().then(|| render(&title(puzzle, record), record, &report));
            report.steps.clear();
        }
        args.print(&report, puzzle, wanted.is_none(), &mut output.text);
    })?;

    let seen = seen.into_inner();
    if let Some(wanted) = wanted.filter(|&wanted| wanted > seen && status != Status::Error) {
        let seen = counted(seen, "puzzle", "puzzles");
        return Err(CliError::new(format!("there is no puzzle {wanted}: the input has {seen}")));
    }
    if let (Some(path), Ok(Some(page))) = (&args.html, page.into_inner()) {
        let page = page.map_err(CliError::new)?;
        PAGE.write(path, |file| file.write_all(page.as_bytes())).map_err(|error| CliError::file(path, error))?;
        if args.puzzle.is_none() && seen > 1 {
            terminal::note("note: this is the first of several puzzles; --puzzle N picks another");
        }
        terminal::note(format_args!("wrote {}", path.display()));
    }
    Ok(status)
}

impl Args {
    fn givens_input(&self) -> Option<InputArgs> {
        let mut input = self.pipeline.input.clone();
        input.files = vec![self.givens.clone()?];
        Some(input)
    }

    fn check_page(&self, path: &Path) -> Result<(), CliError> {
        let inputs = [Some(self.pipeline.input.clone()), self.givens_input()];
        if inputs.iter().flatten().flat_map(InputArgs::sources).any(|source| source.is_file(path)) {
            return Err(CliError::file(path, "this is the input, and the page would overwrite it"));
        }
        PAGE.check(path).map_err(|error| CliError::file(path, error))
    }

    fn report(&self, rater: &mut Rater, puzzle: Puzzle<'_>, givens: Option<&Board>, output: &mut Output) -> Report {
        let record = match puzzle.record {
            Ok(record) => record,
            Err(error) if error.is_invalid() => return mistake(error.message(), Vec::new()),
            Err(error) => return Report::new(answer::word_for(error), terminal_safe(error.message())),
        };
        let report = self.study(rater, record, givens);
        let report = report.unwrap_or_else(|error| {
            let (word, reason) = (super::word_for(&error), error.to_string());
            // Some reasons start with the same word.
            Report::new(word, reason.strip_prefix(&format!("{word}: ")).unwrap_or(&reason))
        });
        if !report.is_success() {
            output.fail(puzzle, &report.summary);
        }
        report
    }

    fn study(&self, rater: &mut Rater, record: &Record, givens: Option<&Board>) -> Result<Report, RateError> {
        let position = match record.position().transpose() {
            Ok(position) => position,
            Err(clash) => return Ok(mistake(&clash.to_string(), Vec::new())),
        };
        let (board, givens) =
            position.as_ref().map_or((record.board(), givens), |played| (played, givens.or(Some(record.board()))));
        let wrong = givens.map(|givens| rater.mistakes(board, givens)).transpose()?.unwrap_or_default();
        if !wrong.is_empty() {
            let each: Vec<String> =
                wrong.iter().map(|&wrong| describe_mistake(board, record.alphabet(), wrong)).collect();
            return Ok(mistake(&each.join("; "), wrong.iter().map(|wrong| wrong.0).collect()));
        }
        let is_full = board.givens().count() == board.layout().cells().len();
        let report = match self.next {
            true => rater.hint(board).map(|hint| Report::of_hint(hint, is_full)),
            false => rater.explain(board).map(|explanation| Report::of_solve(&explanation)),
        };
        if !matches!(report, Err(RateError::Unsolvable)) {
            return report;
        }
        let suspects = rater.suspects(board)?;
        let clue = match &suspects[..] {
            [] => "No one cell can be to blame for it".to_owned(),
            cells => format!("If only one cell is wrong, it is {}", list(cells, "or")),
        };
        Ok(mistake(&format!("the grid has no solution. {clue}. With --givens, each mistake is named"), suspects))
    }

    fn print(&self, report: &Report, puzzle: Puzzle<'_>, is_one_of_all: bool, text: &mut Vec<u8>) {
        let standard = Alphabet::STANDARD;
        let alphabet = puzzle.record.map_or(&standard, Record::alphabet);
        if self.format == ExplainFormat::Jsonl {
            return report.write_json(puzzle, alphabet, text);
        }
        // A hint is one line, so that the lines match the puzzles.
        if !self.next && is_one_of_all {
            text.extend((puzzle.position > 0).then_some(b'\n'));
            puzzle.label().into_iter().for_each(|label| _ = writeln!(text, "# {}", terminal_safe(label)));
        }
        report.write_text(alphabet, text);
    }
}

fn mistake(what: &str, mistakes: Vec<Cell>) -> Report {
    Report { mistakes, ..Report::new("mistake", terminal_safe(what)) }
}

/// It does not give away the right digit of a cell that is filled in wrongly.
fn describe_mistake(board: &Board, alphabet: &Alphabet, (cell, right): (Cell, Digit)) -> String {
    let spell = |digit| alphabet.spell(digit, board.layout().side());
    match board.given(cell) {
        Some(wrong) => format!("{cell} is not {}", spell(wrong)),
        None => format!("{cell} should still have the pencilmark {}", spell(right)),
    }
}

fn read_givens(input: &InputArgs) -> Result<Board, CliError> {
    let source = &input.sources()[0];
    let refuse = |reason: &str| CliError::new(format!("--givens: {reason}"));
    let mut reader = input.open(source)?;
    let board = match reader.next() {
        Some(Ok(record)) => record.board().clone(),
        Some(Err(error)) => return Err(refuse(&source.describe(&error))),
        None => return Err(refuse(&format!("{} holds no puzzle", source.name()))),
    };
    reader.next().map_or(Ok(board), |_| Err(refuse(&format!("{} holds more than one puzzle", source.name()))))
}

fn title(puzzle: Puzzle<'_>, record: &Record) -> String {
    match (record.label(), puzzle.source) {
        (Some(label), _) => terminal_safe(label).into(),
        (None, Source::File(_)) => format!("{}:{}", puzzle.source.name(), record.line()),
        (None, _) => "a puzzle".to_owned(),
    }
}
