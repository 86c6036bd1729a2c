//! `compare`: a study without a file.

use std::io::Read;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::input::{self, InputArgs};
use super::limits::LimitArgs;
use super::ranking::RankingArgs;
use super::{CliError, Status, progress, study, terminal};
use crate::generate::Corpus;
use crate::study::{EntrantInfo, Folder, Puzzles, Reading, Settings, Source, Study, Task};
use crate::{Registry, StrategyEntry, report};

/// By default, a strategy that solves nothing spends about this long on one repeat of all the files.
const BUDGET: Duration = Duration::from_secs(4);
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(10);
/// Beside `--max-guesses`, the timeout is only a safety net.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  ninefold compare                                        every strategy on the built-in corpora
  ninefold compare top1465.txt                            a seeded sample of your own file
  ninefold compare -s dlx -s simd --all top1465.txt       two strategies on all of it
  ninefold compare --pool instances/*.txt                 a file for each puzzle, as one corpus
  ninefold compare --task first --seeds 10 top95.txt      random strategies under ten seeds each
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
    #[arg(long, value_enum, default_value_t = Task::Unique)]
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
    /// Save the run in this folder as a study, with its records, its report and a study.toml
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    ranking: RankingArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let settings = args.settings()?;
    let specs = if args.strategy.is_empty() { default_specs(registry, args.task) } else { args.strategy.clone() };
    let entrants = specs.iter().map(|spec| EntrantInfo::strategy(spec, registry)).collect::<Result<_, _>>()?;
    if let Some(out) = &args.out {
        report::check(out)?;
        Folder::check_room_for_study_file(out)?;
    }
    let corpora = args.corpora()?;
    let folder = args.out.as_deref().map(study::lock).transpose()?;

    let mut study =
        Study::new(settings, entrants, corpora, Path::new("."), study::command_line(super::arguments::all()))?;
    if folder.is_some() {
        study.pin_code(registry)?;
    }
    let status = study::complain(&study);
    let results = study::measure(&study, registry, folder.as_ref(), progress::TIMEOUT_HINT)?;
    if let Some(folder) = &folder
        && !folder.write_study_file(&results.manifest)?
    {
        terminal::note("warning: the folder's study.toml is not this run's, and is left as it is");
    }
    let status = status.max(study::conclude(&results, args.out.as_deref(), &args.ranking)?);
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
    fn settings(&self) -> Result<Settings, CliError> {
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
        Ok(Settings {
            name: "comparison".into(),
            seed: self.seed,
            task: self.task,
            limit: self.task.limit(self.limit.map(NonZeroU64::get)),
            repeats: self.repeats.get(),
            shuffles: self.shuffles,
            max_guesses: self.limits.max_guesses,
            seeds: self.seeds.get(),
            reference_guesses: self.reference_guesses,
        })
    }

    /// Every corpus, sampled, with its timeout.
    fn corpora(&self) -> Result<Vec<(Puzzles, Duration)>, CliError> {
        let mut builtin: Vec<&str> = self.corpus.iter().map(String::as_str).collect();
        let files = if self.input.files.is_empty() { Vec::new() } else { self.input.sources() };
        if builtin.is_empty() && files.is_empty() {
            builtin = Corpus::all().iter().map(Corpus::name).collect();
        }
        let sample = (!self.all).then(|| self.sample.map_or(default_sample(9), NonZeroUsize::get));
        let mut corpora = Vec::new();
        for name in builtin {
            corpora.push(Puzzles::read(name.into(), Source::builtin(name)?, Path::new("."), sample, self.seed)?);
        }
        if self.pool {
            corpora.push(self.read_pool(&files, sample)?);
        } else {
            files.iter().try_for_each(|file| self.read(file, sample).map(|puzzles| corpora.push(puzzles)))?;
        }
        let budget = BUDGET / corpora.len() as u32;
        let with_timeout = |mut puzzles: Puzzles| {
            if !self.all && self.sample.is_none() {
                puzzles.shrink_to(default_sample(puzzles.largest_side()));
            }
            let cases = puzzles.len().saturating_mul(self.shuffles.saturating_add(1));
            let default = if self.limits.max_guesses.is_some() { LONGEST_TIMEOUT } else { share(budget, cases) };
            (puzzles, self.limits.timeout.unwrap_or(default))
        };
        Ok(corpora.into_iter().map(with_timeout).collect())
    }

    fn reading(&self) -> Reading {
        Reading {
            layout: self.input.layout.as_ref().map(ToString::to_string),
            alphabet: self.input.alphabet.as_ref().map(ToString::to_string),
            ignore_unread: Some(self.input.ignore_unread),
        }
    }

    fn read_pool(&self, inputs: &[input::Source], sample: Option<usize>) -> Result<Puzzles, CliError> {
        let path = |input: &input::Source| match input {
            input::Source::File(path) if path.is_file() || path.is_dir() || !path.exists() => {
                input.check_is_not_output()?;
                path.to_str().map(String::from).ok_or_else(|| CliError::file(path, "the name is not UTF-8"))
            }
            _ => Err(CliError::new(format!("{}: only files, folders and patterns can be pooled", input.name()))),
        };
        let here = Path::new(".");
        let source = Source::pool(inputs.iter().map(path).collect::<Result<_, _>>()?, here, self.reading())?;
        Ok(Puzzles::read(source.default_name(), source, here, sample, self.seed)?)
    }

    fn read(&self, input: &input::Source, sample: Option<usize>) -> Result<Puzzles, CliError> {
        if matches!(input, input::Source::File(path) if Source::is_pool(path, &path.to_string_lossy())) {
            return self.read_pool(std::slice::from_ref(input), sample);
        }
        let source = |path: PathBuf| Source::File { path, reading: self.reading() };
        let mut bytes = input.open()?;
        let (name, source) = match (input, &self.out) {
            // `/dev/stdin` may be a file now, but will not be the same one later.
            (input::Source::File(path), _)
                if path.is_file() && !path.starts_with("/dev/fd") && path != Path::new("/dev/stdin") =>
            {
                let source = source(path.clone());
                (source.default_name(), source)
            }
            (_, None) => (input.name(), source(input.name().into())),
            // A saved study must be able to read its input again.
            (_, Some(out)) => {
                let mut copy = Vec::new();
                bytes.read_to_end(&mut copy).map_err(|error| CliError::new(format!("{}: {error}", input.name())))?;
                let path = Folder::lock(out)?.keep_input(&copy)?;
                return Ok(Puzzles::read(input.name(), source(path), Path::new("."), sample, self.seed)?);
            }
        };
        Ok(Puzzles::read_from(bytes, name, source, sample, self.seed)?)
    }
}

/// Larger boards take longer, so fewer of them share the time.
fn default_sample(side: usize) -> usize {
    match side {
        ..=9 => 200,
        10..=16 => 40,
        _ => 8,
    }
}

/// Each case's share of `budget`, rounded down to 1, 2 or 5 times a power of ten.
fn share(budget: Duration, cases: usize) -> Duration {
    let round = [1, 10, 100].into_iter().flat_map(|power| [1, 2, 5].map(|factor| SHORTEST_TIMEOUT * factor * power));
    round.filter(|&timeout| timeout <= budget.div_f64(cases as f64)).max().unwrap_or(SHORTEST_TIMEOUT)
}
