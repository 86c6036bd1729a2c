//! `study` and its verbs, and the steps that `compare` shares with them.

mod diff;
mod submit;
mod verify;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::progress::Notice;
use super::ranking::RankingArgs;
use super::{CliError, Status, arguments, progress, terminal};
use crate::search::threads::lock;
use crate::study::{self, Folder, Manifest, Progress, Results, Shard, Study, StudyError, Surroundings};
use crate::text::{shell_word, terminal_safe};
use crate::{Registry, files};

const TIMEOUT_HINT: &str = "the study's timeout sets a limit";

const EXAMPLES: &str = "\
Examples:
  ninefold study init                           write study.toml
  ninefold study run study.toml --out results   measure, and write results/report.html
  ninefold study verify results                 check that the answers and counters replay

A study file can name programs to run. Read one before you run it.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Debug, clap::Subcommand)]
enum Verb {
    /// Write a commented study file that runs as it is
    #[command(after_help = "Examples:\n  ninefold study init\n  ninefold study init big-boards.toml")]
    Init {
        /// The file to write, which must not exist
        #[arg(default_value = "study.toml")]
        file: PathBuf,
    },
    /// Measure, then report; run again, it resumes
    #[command(after_help = "Examples:\n  ninefold study run study.toml --out results\n  \
                            ninefold study run study.toml --out part-2 --shard 2/4")]
    Run {
        /// The study file
        file: PathBuf,
        /// The folder for the manifest, the records and the report
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Run only part I of N, counted from 1
        #[arg(long, value_name = "I/N")]
        shard: Option<Shard>,
        #[command(flatten)]
        ranking: RankingArgs,
    },
    /// Rebuild the report from the manifest and the records alone
    #[command(
        after_help = "Examples:\n  ninefold study report results\n  ninefold study report results --format csv\n  \
                            ninefold study report /archive/results --out report"
    )]
    Report {
        /// The folder of a study's results
        dir: PathBuf,
        /// Write the report in this folder, and leave the study's as it is
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Show this in place of the study's own measures, as for compare; repeatable
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        measure: Vec<String>,
        #[command(flatten)]
        ranking: RankingArgs,
    },
    /// Run a study again, and check its inputs, answers and counters exactly
    Verify(verify::Args),
    /// Show what got faster or slower between two runs, and which counters moved
    Diff(diff::Args),
    /// Join the shards of a study, and report on the whole
    #[command(after_help = "Examples:\n  ninefold study merge part-1 part-2 --out results")]
    Merge {
        /// The folder of every shard
        #[arg(value_name = "DIR", required = true)]
        dirs: Vec<PathBuf>,
        /// The folder for the whole study
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Join shards that ran different programs, such as builds for different CPUs; the report says so
        #[arg(long)]
        mix_code: bool,
        #[command(flatten)]
        ranking: RankingArgs,
    },
    /// Run a study as a Slurm job array, with a job that merges the shards
    Submit(submit::Args),
}

impl From<StudyError> for CliError {
    fn from(error: StudyError) -> Self {
        Self::new(error)
    }
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    match &args.verb {
        Verb::Init { file } => init(file),
        Verb::Run { file, out, shard, ranking } => {
            let results = measure(load(file, out, *shard, registry)?, TIMEOUT_HINT)?;
            Ok(ranking.print(&results, Some(out))?.max(reading_status(&results.manifest)))
        }
        Verb::Report { dir, out, measure, ranking } => rebuild(dir, out.as_deref(), measure, ranking),
        Verb::Verify(args) => verify::run(args, registry),
        Verb::Diff(args) => diff::run(args),
        Verb::Merge { dirs, out, mix_code, ranking } => ranking.print(&study::merge(dirs, out, *mix_code)?, Some(out)),
        Verb::Submit(args) => submit::run(args, registry),
    }
}

fn init(path: &Path) -> Result<Status, CliError> {
    let written = files::create(path, |file| file.write_all(study::TEMPLATE.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => CliError::file(path, "it exists already; name another file"),
        _ => CliError::file(path, error),
    })?;
    terminal::note(format_args!("Wrote {}. Run it with:", path.display()));
    terminal::note(format_args!("  {}", run_command(path, "results".as_ref())));
    Ok(Status::Success)
}

/// `study report`. A folder that cannot be written, such as an archive, still gives its ranking.
fn rebuild(dir: &Path, out: Option<&Path>, measures: &[String], ranking: &RankingArgs) -> Result<Status, CliError> {
    let results = Results::load_showing(dir, measures)?;
    if out.is_none() && !Folder::is_writable(dir) {
        let status = ranking.print(&results, None)?;
        terminal::note(format_args!("{} is read-only. --out DIR writes the report elsewhere.", dir.display()));
        return Ok(status);
    }
    let out = out.unwrap_or(dir);
    results.write_report(out)?;
    ranking.print(&results, Some(out))
}

fn load(file: &Path, out: &Path, shard: Option<Shard>, registry: &Registry) -> Result<Study, CliError> {
    let mut study = Study::from_file(file, registry)?.folder(out);
    // A shard's command ends up in the merged manifest, where it should make the whole study.
    (study.shard, study.command) = (shard, run_command(file, if shard.is_some() { "results".as_ref() } else { out }));
    take_over(&mut study.surroundings);
    Ok(study)
}

/// Does what only a program may do to its process, and says where this one is.
pub(super) fn take_over(surroundings: &mut Surroundings) {
    study::silence_panics();
    study::adopt_orphans();
    surroundings.code = arguments::library();
    surroundings.env.extend(arguments::launcher().map(|program| ("NINEFOLD".into(), program.into())));
}

fn run_command(file: &Path, out: &Path) -> String {
    let program = arguments::all().next().unwrap_or_default();
    command_line([program, "study".into(), "run".into(), file.into(), "--out".into(), out.into()])
}

/// A program and its arguments as a shell would take them, without the program's folder.
pub(super) fn command_line(words: impl IntoIterator<Item = OsString>) -> String {
    let mut words = words.into_iter();
    let program = words.next().and_then(|path| Path::new(&path).file_name().map(OsString::from));
    let quoted = program.into_iter().chain(words).map(|word| shell_word(&word.to_string_lossy()).into_owned());
    quoted.collect::<Vec<_>>().join(" ")
}

/// The status of a run that left puzzles out.
pub(super) fn reading_status(manifest: &Manifest) -> Status {
    let of = |corpus: &study::CorpusInfo| match (&corpus.invalid, &corpus.unreadable) {
        (None, None) => Status::Success,
        (_, None) => Status::Failure,
        _ => Status::Error,
    };
    manifest.corpora.iter().map(of).max().unwrap_or_default()
}

/// Runs a study under a progress bar. `hint` says how to set a time limit.
pub(super) fn measure(study: Study, hint: &'static str) -> Result<Results, CliError> {
    let (bar, live, subject) = (progress::bar(Some(1)), study.surroundings.live.clone(), Mutex::new(String::new()));
    let mut has_begun = false;
    let tell = |progress: Progress<'_>| match progress {
        Progress::LeftOut(fault) => bar.suspend(|| terminal::note(fault)),
        Progress::Warning(warning) => bar.suspend(|| terminal::note(format_args!("warning: {warning}"))),
        Progress::Trials { done, total, corpus, entrant, repeat, repeats } => {
            if !std::mem::replace(&mut has_begun, true) && done > 0 {
                bar.suspend(|| {
                    terminal::note(format_args!("Resuming: {done} of {total} trials are recorded already."))
                });
            }
            *lock(&subject) = terminal_safe(entrant).into();
            live.set_job(Some(done as u64));
            let message = format!("{}, repeat {repeat} of {repeats}", terminal_safe(corpus));
            if bar.message() != message {
                bar.set_length(total as u64);
                bar.set_message(message);
            }
            bar.set_position(done as u64);
        }
    };
    // The bar is drawn between turns, and within one only once it has taken a second, so as not to disturb timings.
    Ok(Notice::new(&bar, hint).follow(&live, || lock(&subject).clone(), || study.run_with_progress(tell))?)
}
