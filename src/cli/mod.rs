//! The command line, for a program of your own that has more strategies.

mod answer;
mod arguments;
mod columns;
mod compare;
mod completions;
mod convert;
mod count;
mod data_sets;
mod error;
mod generate;
mod help;
mod human;
mod input;
mod interrupt;
mod limits;
mod pipeline;
mod progress;
mod ranking;
mod search;
mod solve;
mod strategies;
mod study;
mod supervisor;
mod terminal;
mod trace;
mod validate;

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ContextValue;
use clap::{ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

use crate::Registry;
use crate::text::terminal_safe;
use arguments::Invocation;
use error::{CliError, Status};

const AFTER_HELP: &str = "\
Examples:
  ninefold compare                 rank the strategies on the built-in puzzles
  ninefold solve puzzles.csv       a solution for each puzzle
  ninefold help solve              the options of one verb

Exit status:
  0  every puzzle got the answer asked for
  1  a puzzle was invalid, unsolvable, not unique, stopped or unsupported, or an answer was wrong
  2  bad usage, unreadable input, or an I/O error";

/// Solves Sudoku puzzles, and compares the algorithms that do.
#[derive(Debug, Parser)]
#[command(name = "ninefold", version, after_help = AFTER_HELP, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log to standard error; repeat for more detail. RUST_LOG gives finer control
    #[arg(short, long, global = true, action = ArgAction::Count, display_order = 900)]
    verbose: u8,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Run several strategies on the same puzzles, check that they agree, and rank them
    Compare(compare::Args),

    /// Print a solution for each puzzle
    Solve(solve::Args),
    /// Print each puzzle's number of solutions
    Count(count::Args),
    /// Say whether each board breaks a rule, without solving it
    Validate(validate::Args),
    /// Write the same puzzles in another format
    Convert(convert::Args),
    /// List the strategies, with their options and layouts
    Strategies(strategies::Args),

    #[command(flatten)]
    Human(human::Verb),
    #[command(flatten)]
    DataSets(data_sets::Verb),

    /// Make puzzles from a seed
    Generate(generate::Args),

    /// Show one puzzle's search step by step, or write a page that replays it
    Trace(trace::Args),
    /// Run, report on and check reproducible performance studies
    Study(study::Args),

    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self, registry: &Registry) -> Result<Status, CliError> {
        match self {
            Self::Compare(args) => compare::run(&args, registry),

            Self::Solve(args) => solve::run(&args, registry),
            Self::Count(args) => count::run(&args, registry),
            Self::Validate(args) => validate::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Strategies(args) => strategies::run(&args, registry),

            Self::Human(verb) => verb.run(registry),
            Self::DataSets(verb) => verb.run(registry),

            Self::Generate(args) => generate::run(&args),

            Self::Trace(args) => trace::run(&args, registry),
            Self::Study(args) => study::run(&args, registry),

            Self::Completions(args) => completions::run(&args),
        }
    }
}

/// Runs the whole `ninefold` command line on this process's arguments, with the strategies of `registry`.
///
/// Every verb then knows those strategies. Each solution from one that is not built in is checked, and a wrong
/// one is an error.
///
/// ```no_run
/// use ninefold::{Registry, SpecError, StrategyEntry, strategies::Dlx as Mine};
///
/// fn main() -> Result<std::process::ExitCode, SpecError> {
///     let registry = Registry::builtin().with(StrategyEntry::new("me/mine", "my own idea", Mine::new))?;
///     Ok(ninefold::cli::run(&registry))
/// }
/// ```
#[must_use]
pub fn run(registry: &Registry) -> ExitCode {
    run_with_args(registry, std::env::args_os())
}

/// As [`run`], on `args`, of which the first is the program's name. It may be called any number of times.
///
/// It reads this process's standard input and writes to its standard output, and Ctrl-C ends the process.
/// `study submit` has Slurm run this process's executable, which must then pass its own arguments on.
///
/// ```
/// use std::process::ExitCode;
///
/// use ninefold::{Registry, cli};
///
/// let status = |puzzle| cli::run_with_args(&Registry::builtin(), ["ninefold", "solve", puzzle]);
/// assert_eq!(status(".4.3.....3..2..."), ExitCode::SUCCESS);
/// assert_eq!(status("44.............."), ExitCode::from(1));
/// ```
#[must_use]
pub fn run_with_args(registry: &Registry, args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    run_verb(registry, Invocation { arguments: args.into_iter().map(Into::into).collect(), host: None }).into()
}

/// As [`run_with_args`], from a shared library that another program has loaded, such as a Python interpreter.
///
/// `launcher` is the absolute path of an executable that starts this command line, for Slurm jobs and external solvers.
/// `library` is that of the shared library, whose hash a study records.
#[doc(hidden)] // It is for this repository's Python package, and may change with it.
#[must_use]
pub fn run_hosted(
    registry: &Registry,
    args: impl IntoIterator<Item = impl Into<OsString>>,
    launcher: &Path,
    library: &Path,
) -> ExitCode {
    let (arguments, host) = (args.into_iter().map(Into::into).collect(), Some((launcher.into(), library.into())));
    run_verb(registry, Invocation { arguments, host }).into()
}

fn run_verb(registry: &Registry, invocation: Invocation) -> Status {
    arguments::set(invocation);
    let parser = help::with_grouped_verbs(Cli::command());
    let matches = parser.try_get_matches_from(arguments::all().map(input::shield_puzzle));
    let status = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => {
            start_logging(cli.verbose);
            cli.command.run(registry).unwrap_or_else(CliError::report)
        }
        Err(error) => print_usage(error),
    };
    // Only a Rust `main` does this on its way out. Each verb has reported its own failure to write.
    _ = io::stdout().flush();
    status
}

/// Prints help, or what is wrong with the arguments.
fn print_usage(mut error: clap::Error) -> Status {
    let is_active = |argument: OsString| matches!(terminal_safe(&argument.to_string_lossy()), Cow::Owned(_));
    if error.use_stderr() && arguments::all().any(is_active) {
        // clap quotes arguments as they are, and its own colours could not be told from codes in them.
        let quoted = error.context().filter_map(|(kind, value)| match value {
            ContextValue::String(text) => Some((kind, ContextValue::String(terminal_safe(text).into()))),
            _ => None,
        });
        for (kind, value) in Vec::from_iter(quoted) {
            error.insert(kind, value);
        }
        terminal::note_lines(error.render().to_string().trim_end());
    } else {
        // If even the usage cannot be printed, the status is all that is left to give.
        _ = error.print();
    }
    if error.use_stderr() { Status::Error } else { Status::Success }
}

fn start_logging(verbosity: u8) {
    let targets = match (std::env::var("RUST_LOG").unwrap_or_default().as_str(), verbosity) {
        ("", 0) => return,
        ("", 1) => Targets::new().with_default(LevelFilter::DEBUG),
        ("", _) => Targets::new().with_default(LevelFilter::TRACE),
        (filter, _) => match filter.parse() {
            Ok(targets) => targets,
            Err(error) => return terminal::note(format!("RUST_LOG is ignored: {error}")),
        },
    };
    let lines = tracing_subscriber::fmt::layer()
        .with_span_events(FmtSpan::CLOSE)
        .with_ansi(terminal::has_colour(&io::stderr()))
        .with_writer(io::stderr)
        .log_internal_errors(false);
    // This fails if the calling program has a subscriber of its own, which then gets the events.
    _ = tracing_subscriber::registry().with(lines).with(targets).try_init();
}
