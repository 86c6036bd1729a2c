//! `compare`: a study without a file.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use super::generate::one_of;
use super::input::{InputArgs, Source};
use super::limits::LimitArgs;
use super::ranking::RankingArgs;
use super::{CliError, Status, arguments, progress, study, terminal};
use crate::generate::Corpus;
use crate::generate::options::NamedValue;
use crate::study::{Provenance, Puzzles, Reading, Study, Task};
use crate::{Registry, StrategyEntry};

const TASKS: &[NamedValue<Task>] = &[
    (Task::First, &["first"], "Find one solution"),
    (Task::Unique, &["unique"], "Find a solution and say whether it is the only one"),
    (Task::Count, &["count"], "Count the solutions"),
];

const EXAMPLES: &str = "\
Examples:
  ninefold compare                                        every strategy on the built-in corpora
  ninefold compare top1465.txt                            a seeded sample of your own file
  ninefold compare -s dlx -s simd --all top1465.txt       two strategies on all of it
  ninefold compare --pool instances/*.txt                 a file for each puzzle, as one corpus
  ninefold compare --task first --seeds 10 top95.txt      random strategies under ten seeds each
  ninefold compare --measure nodes,memory                 other figures than the guesses
  ninefold compare --corpus hard --timeout 1s --out hard  save the run as a study, with a report

The default sample and timeout are chosen so that the slowest strategy takes seconds.
The exit status is 1 if a strategy gave a wrong answer.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// A built-in corpus: easy, minimal, hard, multiple, unsolvable, 16x16 or killer; repeatable [default: all, if
    /// there is no file]
    #[arg(long, value_name = "NAME")]
    corpus: Vec<String>,
    /// Take all the files as one corpus, as those of a folder or a quoted pattern always are
    #[arg(long, requires = "files")]
    pool: bool,
    /// A strategy, as name or name:key=value,key=value; repeatable [default: every one, but those that are incomplete
    /// or random only for --task first]
    #[arg(short, long, value_name = "SPEC")]
    strategy: Vec<String>,
    /// What to ask of each strategy
    #[arg(long, value_parser = one_of(TASKS), default_value = "unique")]
    task: Task,
    /// With --task count, the most solutions to count [default: 1000000]
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Run a seeded sample of this many puzzles from each corpus [default: 200, and fewer of larger boards]
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Run every puzzle
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    /// How often to time each puzzle
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroUsize,
    /// Add this many seeded symmetric copies of each puzzle
    #[arg(long, value_name = "N", default_value_t = 0)]
    shuffles: usize,
    /// Run a random strategy on each puzzle under this many seeds
    #[arg(long, value_name = "N", default_value = "1")]
    seeds: NonZeroUsize,
    /// Decides the sample, the shuffles, the random strategies' seeds and the order of the trials
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
    /// The guesses that the untimed reference may spend on checking a puzzle [default: by the size of the board]
    #[arg(long, value_name = "N")]
    reference_guesses: Option<u64>,
    /// What the tables and box plots show beside the times: any counter such as nodes, or no_guess, per_second or
    /// memory; repeatable [default: guesses]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    measure: Vec<String>,
    /// Save the run in this folder as a study, with its records, its report and a study.toml
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    ranking: RankingArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    args.check()?;
    let specs = if args.strategy.is_empty() { default_specs(registry, args.task) } else { args.strategy.clone() };
    let mut study = (Study::new(registry).name("comparison").quick().strategies(specs).task(args.task))
        .repeats(args.repeats.get())
        .shuffles(args.shuffles)
        .seed(args.seed)
        .seeds(args.seeds.get())
        .measures(&args.measure);
    study = args.limit.into_iter().fold(study, |study, limit| study.limit(limit.get()));
    study = args.limits.timeout.into_iter().fold(study, Study::timeout);
    study = args.limits.max_guesses.into_iter().fold(study, Study::max_guesses);
    study = args.reference_guesses.into_iter().fold(study, Study::reference_guesses);
    study = args.out.iter().fold(study, Study::folder);
    let sample = if args.all { Some(usize::MAX) } else { args.sample.map(NonZeroUsize::get) };
    for puzzles in args.corpora()? {
        study = study.corpus(sample.into_iter().fold(puzzles, Puzzles::sample));
    }
    (study.command, study.surroundings.names_flags) = (study::command_line(arguments::all()), true);
    study::take_over(&mut study.surroundings);

    let results = study::measure(study, progress::TIMEOUT_HINT)?;
    let status = args.ranking.print(&results, args.out.as_deref())?.max(study::reading_status(&results.manifest));
    if args.sample.is_none() && results.manifest.corpora.iter().any(|corpus| corpus.puzzles < corpus.available) {
        terminal::note("This was a sample. --all runs every puzzle, and --timeout sets the limit.");
    }
    Ok(status)
}

/// Every strategy that suits the task. One that gives up or gambles is made for finding a solution, not for proofs.
fn default_specs(registry: &Registry, task: Task) -> Vec<String> {
    let suits = |entry: &&StrategyEntry| task == Task::First || !(entry.is_incomplete() || entry.is_random());
    registry.entries().iter().filter(suits).map(|entry| entry.name().to_owned()).collect()
}

impl Args {
    fn check(&self) -> Result<(), CliError> {
        if self.limit.is_some() && self.task != Task::Count {
            return Err(CliError::new("--limit is the most solutions to count, and needs --task count"));
        }
        if self.input.files.is_empty() && (self.input.layout.is_some() || self.input.alphabet.is_some()) {
            return Err(CliError::new(
                "--layout and --alphabet describe a file, and the built-in corpora have their own",
            ));
        }
        if self.limits.timeout.is_some_and(|timeout| timeout.is_zero()) {
            return Err(CliError::new("--timeout must be above zero"));
        }
        Ok(())
    }

    fn corpora(&self) -> Result<Vec<Puzzles>, CliError> {
        let mut corpora = Vec::from_iter(self.corpus.iter().map(|name| Puzzles::builtin(name)));
        match &self.input.sources()[..] {
            _ if self.input.files.is_empty() && corpora.is_empty() => {
                corpora.extend(Corpus::all().iter().map(|corpus| Puzzles::builtin(corpus.name())));
            }
            _ if self.input.files.is_empty() => {}
            files if self.pool => corpora.push(self.pooled(files)?),
            files => corpora.extend(files.iter().map(|file| self.alone(file)).collect::<Result<Vec<_>, _>>()?),
        }
        Ok(corpora)
    }

    fn reading(&self) -> Reading {
        Reading {
            layout: self.input.layout.as_ref().map(ToString::to_string),
            alphabet: self.input.alphabet.as_ref().map(ToString::to_string),
            puzzle_column: self.input.puzzle_column.clone(),
            ignore_unread: Some(self.input.ignore_unread),
        }
    }

    fn pooled(&self, inputs: &[Source]) -> Result<Puzzles, CliError> {
        let mut paths = Vec::new();
        for input in inputs {
            input.check_is_not_output()?;
            match input {
                Source::File(path) if path.is_file() || path.is_dir() || !path.exists() => paths.push(path.as_path()),
                _ => {
                    return Err(CliError::new(format!(
                        "{}: only files, folders and patterns can be pooled",
                        input.name()
                    )));
                }
            }
        }
        Ok(Puzzles::paths(paths, self.reading()))
    }

    fn alone(&self, input: &Source) -> Result<Puzzles, CliError> {
        match input {
            Source::File(path) if Provenance::is_pool(path, &path.to_string_lossy()) => {
                self.pooled(std::slice::from_ref(input))
            }
            // `/dev/stdin` may be a file now, but will not be the same one later.
            Source::File(path) if path.is_file() && !path.starts_with("/dev/fd") && path != Path::new("/dev/stdin") => {
                input.check_is_not_output()?;
                Ok(Puzzles::known(Ok(Provenance::File { path: path.clone(), reading: self.reading() })))
            }
            _ => Ok(Puzzles::stream(input.name(), input.open()?, self.reading())),
        }
    }
}
