//! `ninefold trace`.

mod progress;
mod steps;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;

use super::input::{InputArgs, Source};
use super::limits::LimitArgs;
use super::{CliError, Status, terminal};
use crate::format::Record;
use crate::text::terminal_safe;
use crate::text::{counted, grouped};
use crate::trace::{Ending, PAGE, Recording, follow, replay_page};
use crate::{CancelToken, Registry, Solver};
use progress::Progress;
use steps::{StepFormat, StepWriter};

/// The steps that a page keeps of each search by default, which take about a megabyte.
const PAGE_STEPS: u64 = 200_000;
/// Beyond this, a browser could not seek in the page.
const MOST_PAGE_STEPS: u64 = 5_000_000;
/// A page shows nothing until every search has ended, so by default none may go on for ever.
const PAGE_TIMEOUT: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  ninefold trace -s min-box .4.3.....3..2...
  ninefold trace puzzles.txt --puzzle 12 -s dlx --format jsonl
  ninefold trace puzzle.sdk -s naive -s min-box --html replay.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Which puzzle of the input to trace, from 1 [default: the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    puzzle: Option<u64>,
    /// A strategy, as name or name:key=value,key=value; repeat it to trace several
    #[arg(short, long = "strategy", value_name = "SPEC", default_value = "auto")]
    strategies: Vec<String>,
    /// Search for this many solutions; 2 shows a proof of uniqueness
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    limit: u64,
    /// The seed of a random strategy
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
    /// Show this many steps of each search, and only count the rest [default: all, or 200000 with --html]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// How to print the steps
    #[arg(long, value_enum, default_value_t = StepFormat::Line, conflicts_with = "html")]
    format: StepFormat,
    /// Write a page that replays the searches side by side. Unless a limit is given, each gets 10 seconds
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let build = |spec: &String| registry.build(spec).map(|solver| solver.with_seed(args.seed));
    let solvers = args.strategies.iter().map(build).collect::<Result<Vec<_>, _>>()?;
    if let Some(path) = &args.html {
        if args.input.sources().iter().any(|source| source.is_file(path)) {
            return Err(CliError::file(path, "this is the input, and the page would overwrite it"));
        }
        PAGE.check(path).map_err(|error| CliError::file(path, error))?;
    }
    let (place, record) = match find_puzzle(args)? {
        Ok(found) => found,
        Err(status) => return Ok(status),
    };
    let endings = match &args.html {
        Some(path) => write_page(args, solvers, &record, &place, path)?,
        None => print_steps(args, solvers, &record)?,
    };
    Ok(if endings.iter().all(Ending::is_solved) { Status::Success } else { Status::Failure })
}

/// The chosen puzzle and its place, or the status to end with once the user has been told what is wrong with it.
fn find_puzzle(args: &Args) -> Result<Result<(String, Record), Status>, CliError> {
    let (wanted, mut seen) = (args.puzzle.unwrap_or(1), 0);
    let sources = args.input.sources();
    for (index, source) in sources.iter().enumerate() {
        let mut reader = args.input.open(source)?;
        while let Some(record) = reader.next() {
            seen += 1;
            match record {
                Ok(record) if seen == wanted => {
                    source.warning(&record).into_iter().for_each(terminal::note);
                    if args.puzzle.is_none() && (index + 1 < sources.len() || reader.next().is_some()) {
                        terminal::note("note: this is the first of several puzzles; --puzzle N picks another");
                    }
                    let place = match source {
                        Source::File(_) => format!("{}:{}", source.name(), record.line()),
                        _ => "a puzzle".to_owned(),
                    };
                    return Ok(Ok((record.label().map_or(place, |label| terminal_safe(label).into()), record)));
                }
                // A fault without a line is the whole input's, and would shift the count unseen.
                Err(error) if seen == wanted || error.line().is_none() => {
                    terminal::note(source.describe(&error));
                    return Ok(Err(Status::from(&error)));
                }
                _ => {}
            }
        }
    }
    Err(CliError::new(format!("there is no puzzle {wanted}: the input has {}", counted(seen, "puzzle", "puzzles"))))
}

fn print_steps(args: &Args, solvers: Vec<Solver>, record: &Record) -> Result<Vec<Ending>, CliError> {
    let progress = Progress::new();
    let mut writer = StepWriter::new(progress.stdout(), args.format, symbols(record))?;
    let mut endings = Vec::new();
    for (name, solver) in args.strategies.iter().zip(solvers) {
        // Once the output has failed there is no point in searching on.
        let (token, mut written) = (CancelToken::new(), Ok(()));
        let mut solver = solver.with_limits(progress.bind(args.limits.limits().cancel(token.clone())));
        writer.begin(name)?;
        let ending = progress.follow(name, || {
            follow(&mut solver, record.board(), args.limit, args.max_steps.unwrap_or(u64::MAX), |step| {
                if written.is_ok() {
                    written = writer.step(name, step).inspect_err(|_| token.cancel());
                }
            })
        });
        written?;
        writer.end(name, &ending)?;
        if args.format == StepFormat::Csv && (ending.is_cut() || ending.outcome.is_err()) {
            terminal::note(ending.summary(name));
        }
        endings.push(ending);
    }
    Ok(endings)
}

fn write_page(
    args: &Args,
    solvers: Vec<Solver>,
    record: &Record,
    title: &str,
    path: &Path,
) -> Result<Vec<Ending>, CliError> {
    let max_steps = args.max_steps.unwrap_or(PAGE_STEPS);
    if max_steps > MOST_PAGE_STEPS {
        let most = grouped(MOST_PAGE_STEPS);
        return Err(CliError::new(format!("a page holds at most {most} steps of a search: lower --max-steps")));
    }
    let limits = match args.limits {
        LimitArgs { timeout: None, max_guesses: None } => args.limits.limits().time(PAGE_TIMEOUT),
        _ => args.limits.limits(),
    };
    let progress = Progress::new();
    let record_one = |(name, solver): (&String, Solver)| {
        let mut solver = solver.with_limits(progress.bind(limits.clone().cancel(CancelToken::new())));
        progress.follow(name, || Recording::new(name, &mut solver, record.board(), args.limit, max_steps))
    };
    let recordings: Vec<Recording> = args.strategies.iter().zip(solvers).map(record_one).collect();
    let page = replay_page(title, record.board(), symbols(record), &recordings).map_err(CliError::new)?;
    PAGE.write(path, |file| file.write_all(page.as_bytes())).map_err(|error| CliError::file(path, error))?;

    let mut summary = StepWriter::new(io::stdout().lock(), StepFormat::Line, Vec::new())?;
    recordings.iter().try_for_each(|recording| summary.end(&recording.name, &recording.ending))?;
    terminal::note(format_args!("wrote {}", path.display()));
    Ok(recordings.into_iter().map(|recording| recording.ending).collect())
}

/// Each digit as the puzzle's own alphabet spells it.
fn symbols(record: &Record) -> Vec<String> {
    let (alphabet, digits) = (record.alphabet(), record.board().layout().digits());
    let spelled: Option<_> = digits.iter().map(|digit| alphabet.symbol(digit).map(String::from)).collect();
    spelled.unwrap_or_else(|| digits.iter().map(|digit| digit.to_string()).collect())
}
