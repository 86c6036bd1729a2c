//! `ninefold generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::limits::parse_duration;
use super::{CliError, Status, progress, terminal};
use crate::format::{Format, Writer};
use crate::generate::options::{Clues, DIFFICULTIES, KINDS, NamedValue, SYMMETRIES, choose, parse_ratings};
use crate::generate::{ClueSymmetry, Difficulty, GenerateError, Generator, GeneratorBuilder, Kind, VERSION};
use crate::human::Rating;
use crate::{Batch, CancelToken, Layout, Limits, Solver};

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000 --seed 1                               minimal 9x9 puzzles
  ninefold generate --clues 30 --symmetry rotate180 --difficulty locked
  ninefold generate -n 10 --seed 1 --difficulty hard
  ninefold generate -n 10 --seed 1 --rating 3.0..4.5
  ninefold generate -n 10 --seed 1 --kind killer
  ninefold generate -n 10 --seed 1 --layout 3x3+anti-knight
  ninefold generate -n 100 --seed 1 --layout 3x3+x --kind unsolvable
  ninefold generate -n 20 --seed 1 --layout 5x5 --kind blanked --clues 45%

The same options and seed give the same puzzles on every machine and in every release.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many puzzles; a longer run starts with those of a shorter one
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The seed [default: a random one, printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// RxC (boxes R high and C wide), RxC+x, 3x3+windoku, latin:N or jigsaw:LABELS, with any rules such as +anti-knight
    #[arg(long, default_value = "3x3")]
    layout: Layout,
    /// What to make
    #[arg(long, value_parser = one_of(KINDS), default_value = "unique")]
    kind: Kind,
    /// Exactly this many clues, or a share of the cells such as 45%
    #[arg(long, value_name = "N")]
    clues: Option<Clues>,
    /// The symmetry of the pattern of clues
    #[arg(long, value_parser = one_of(SYMMETRIES), default_value = "none")]
    symmetry: ClueSymmetry,
    /// What it takes to solve each puzzle [default: whatever comes]
    #[arg(long, value_parser = one_of(DIFFICULTIES))]
    difficulty: Option<Difficulty>,
    /// The rating that `ninefold rate` gives each puzzle: 3.0..4.5 (both included), 7.0.., ..2.3 or 4.2
    #[arg(long, value_name = "RANGE", value_parser = parse_ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// End the run if one puzzle takes longer than this; it never changes a puzzle
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "30s")]
    timeout: Duration,
    /// What to write [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<Format>,
    /// Write each puzzle's solution too, as csv unless --format is jsonl
    #[arg(long)]
    solutions: bool,
    /// How many threads; the output is the same for every number [default: one for each processor]
    #[arg(short = 'j', long, value_name = "N")]
    threads: Option<usize>,
}

const FORMATS: &[NamedValue<Format>] = &[
    (Format::Line, &["line"], "One line for each puzzle"),
    (Format::Grid, &["grid"], "Ruled grids"),
    (Format::Jsonl, &["jsonl"], "A JSON object for each puzzle, with its layout"),
    (Format::Csv, &["csv"], "A row for each puzzle, with its layout"),
];

/// Reads the values of a library's type by name, which keeps clap's traits out of the public API.
pub(super) fn one_of<T: Copy + Send + Sync>(choices: &'static [NamedValue<T>]) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(_, names, help)| PossibleValue::new(names[0]).aliases(&names[1..]).help(help));
    PossibleValuesParser::new(names).try_map(|name| choose("value", &name, choices))
}

impl Args {
    fn settings(&self, seed: u64) -> GeneratorBuilder {
        let mut settings = Generator::builder(seed).layout(&self.layout).kind(self.kind).symmetry(self.symmetry);
        settings.stated_clues = self.clues;
        settings = self.difficulty.into_iter().fold(settings, GeneratorBuilder::difficulty);
        self.rating.clone().into_iter().fold(settings, GeneratorBuilder::rating).timeout(self.timeout)
    }

    fn format(&self, on_terminal: bool) -> Result<Format, CliError> {
        if !self.solutions {
            return Ok(self.format.unwrap_or(if on_terminal { Format::Grid } else { Format::Line }));
        }
        // Which of several solutions comes first may change between releases, and a seed's output may not.
        if !matches!(self.kind, Kind::Unique | Kind::Minimal | Kind::Full | Kind::Killer) {
            let kind = KINDS.iter().find(|choice| choice.0 == self.kind).map_or("", |choice| choice.1[0]);
            return Err(CliError::new(format!(
                "--solutions needs boards with one solution, which --kind {kind} is not"
            )));
        }
        match self.format.unwrap_or(Format::Csv) {
            format @ (Format::Csv | Format::Jsonl) => Ok(format),
            _ => Err(CliError::new("--solutions needs --format csv or jsonl: the others have no place for one")),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    // 32 bits are short to type, and fit any TOML or JSON number.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let cancel = CancelToken::new();
    let settings = args.settings(seed).cancel(cancel.clone());
    settings.clone().build().map_err(CliError::new)?;
    let on_terminal = io::stdout().is_terminal();
    let format = args.format(on_terminal)?;
    if args.seed.is_none() {
        terminal::note(format_args!(
            "seed {seed} (generator version {VERSION}); pass --seed {seed} to repeat this run"
        ));
    }

    let mut writer = Writer::new(io::stdout(), format);
    let bar = progress::bar(Some(args.count));
    bar.enable_steady_tick(Duration::from_millis(200));
    let flow = Batch::new().threads(args.threads.unwrap_or(0)).run(
        0..args.count,
        || (settings.clone().build(), Solver::default().with_limits(Limits::new().cancel(cancel.clone()))),
        |(generator, solver), &index| {
            let board = generator.as_mut().map_err(|error| error.clone())?.board(index)?;
            let solution = if args.solutions { solver.solve(&board).map_err(GenerateError::Solver)? } else { None };
            Ok((board, solution))
        },
        |&index, board| {
            let ending = match board {
                Ok((board, solution)) => {
                    let mut write = || writer.write_with(&board, None, solution.as_ref());
                    let written = if on_terminal { bar.suspend(write) } else { write() };
                    bar.inc(1);
                    written.err().map(|error| Err(error.into()))
                }
                Err(error) => Some(Ok(bar.suspend(|| give_up(&error, index, args.count)))),
            };
            ending.inspect(|_| cancel.cancel()).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        },
    );
    flow.break_value().unwrap_or(Ok(Status::Success))
}

fn give_up(error: &GenerateError, made: u64, wanted: u64) -> Status {
    let advice = match error {
        GenerateError::TimedOut { .. } => "; there may be none, or it may need a longer --timeout",
        _ => "",
    };
    terminal::note(format_args!("error: {error}{advice} (made {made} of {wanted})"));
    Status::Failure
}
