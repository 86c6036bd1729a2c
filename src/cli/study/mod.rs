//! `study` and its verbs, and the steps that `compare` shares with them.

mod diff;
mod submit;
mod verify;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::progress::Notice;
use super::ranking::RankingArgs;
use super::{CliError, Status, progress, terminal};
use crate::format::terminal_safe;
use crate::study::{self, Analysis, Complaints, Folder, Results, Shard, Step, Study, StudyError, shell_word};
use crate::{Registry, files, report};

const TIMEOUT_HINT: &str = "the study's timeout sets a limit";

const EXAMPLES: &str = "\
Examples:
  ninefold study init                           write study.toml
  ninefold study run study.toml --out results   measure, and write results/report.html
  ninefold study verify results                 check that the answers and counters replay

A study file can name programs to run. Read one before you run or verify it.";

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
            let mut study = load(file, out, *shard, registry)?;
            study.manifest.shard = *shard;
            let status = complain(&study);
            let folder = lock(out)?;
            let results = measure(&study, registry, Some(&folder), TIMEOUT_HINT)?;
            Ok(status.max(conclude(&results, Some(out), ranking)?))
        }
        Verb::Report { dir, out, ranking } => rebuild(dir, out.as_deref(), ranking),
        Verb::Verify(args) => verify::run(args, registry),
        Verb::Diff(args) => diff::run(args),
        Verb::Merge { dirs, out, mix_code, ranking } => {
            report::check(out)?;
            let (results, _lock) = study::merge(dirs, out, *mix_code)?;
            conclude(&results, Some(out), ranking)
        }
        Verb::Submit(args) => submit::run(args, registry),
    }
}

fn init(path: &Path) -> Result<Status, CliError> {
    let written = files::create(path, |file| file.write_all(study::TEMPLATE.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => CliError::file(path, "it exists already; name another file"),
        _ => CliError::file(path, error),
    })?;
    terminal::note(format_args!("Wrote {}. Run it with:\n  {}", path.display(), run_command(path, "results".as_ref())));
    Ok(Status::Success)
}

/// `study report`. A folder that cannot be written, such as an archive, still gives its ranking.
fn rebuild(dir: &Path, out: Option<&Path>, ranking: &RankingArgs) -> Result<Status, CliError> {
    let results = Results::load(dir)?;
    if out.is_none() && !Folder::is_writable(dir) {
        let status = conclude(&results, None, ranking)?;
        terminal::note(format_args!("{} is read-only. --out DIR writes the report elsewhere.", dir.display()));
        return Ok(status);
    }
    let out = out.unwrap_or(dir);
    Folder::check_holds_no_other(out, dir)?;
    report::check(out)?;
    let _lock = Folder::lock(out)?;
    conclude(&results, Some(out), ranking)
}

/// Takes a folder for a run.
pub(super) fn lock(dir: &Path) -> Result<Folder, CliError> {
    let folder = Folder::lock(dir)?;
    if let Some(cause) = &folder.lock_failure {
        let dir = dir.display();
        terminal::note(format_args!("warning: {dir} cannot be locked ({cause}), so start no second run there"));
    }
    Ok(folder)
}

/// Reads a study file, and makes sure that it can run before anything is written.
fn load(file: &Path, out: &Path, shard: Option<Shard>, registry: &Registry) -> Result<Study, CliError> {
    // A shard's command ends up in the merged manifest, where it should make the whole study.
    let mut study =
        Study::load(file, registry, run_command(file, if shard.is_some() { "results".as_ref() } else { out }))?;
    study.pin_code(registry).map_err(|error| CliError::file(file, error))?;
    report::check(out)?;
    Ok(study)
}

fn run_command(file: &Path, out: &Path) -> String {
    let program = super::arguments::all().next().unwrap_or_default();
    command_line([program, "study".into(), "run".into(), file.into(), "--out".into(), out.into()])
}

/// A program and its arguments as a shell would take them, without the program's folder.
pub(super) fn command_line(words: impl IntoIterator<Item = OsString>) -> String {
    let mut words = words.into_iter();
    let program = words.next().and_then(|path| Path::new(&path).file_name().map(OsString::from));
    let quoted = program.into_iter().chain(words).map(|word| shell_word(&word.to_string_lossy()).into_owned());
    quoted.collect::<Vec<_>>().join(" ")
}

/// Tells the user which puzzles are left out.
pub(super) fn complain(study: &Study) -> Status {
    let Complaints { messages, invalid, unreadable } = &study.complaints;
    messages.iter().for_each(terminal::note);
    if invalid + unreadable > 0 {
        terminal::note(format_args!("Puzzles left out: {invalid} invalid, {unreadable} unreadable."));
    }
    match (invalid, unreadable) {
        (0, 0) => Status::Success,
        (_, 0) => Status::Failure,
        _ => Status::Error,
    }
}

/// Runs the trials under a progress bar. `hint` says how to set a time limit.
pub(super) fn measure(
    study: &Study,
    registry: &Registry,
    folder: Option<&Folder>,
    hint: &'static str,
) -> Result<Results, CliError> {
    let bar = progress::bar(Some(study.manifest.trials() as u64));
    let repeats = study.manifest.settings.repeats;
    let (mut is_first, entrant) = (true, AtomicUsize::new(0));
    let on_step = |step: Step<'_>| {
        if std::mem::take(&mut is_first) && step.done > 0 {
            let (done, trials) = (step.done, study.manifest.trials());
            bar.suspend(|| terminal::note(format_args!("Resuming: {done} of {trials} trials are recorded already.")));
        }
        entrant.store(step.entrant, Ordering::Relaxed);
        study.gauge.set_job(Some(step.done as u64));
        bar.set_position(step.done as u64);
        if !bar.is_hidden() {
            let message = format!("{}, repeat {} of {repeats}", terminal_safe(step.corpus), step.repeat + 1);
            if bar.message() != message {
                bar.set_message(message);
            }
        }
    };
    let subject = || terminal_safe(&study.manifest.entrants[entrant.load(Ordering::Relaxed)].name).into();
    // The bar is drawn between turns, and within one only once it has taken a second, so as not to disturb timings.
    let results = Notice::new(&bar, hint).follow(&study.gauge, subject, || study.run(registry, folder, on_step))?;
    if folder.is_some() && results.manifest.code.is_unknown() {
        terminal::note(
            "warning: nothing was run. These are the old results, which do not say what code ran; to measure \
             today's, choose another folder",
        );
    }
    Ok(results)
}

/// Writes the report, if there is a folder for it, and prints the ranking.
pub(super) fn conclude(results: &Results, folder: Option<&Path>, ranking: &RankingArgs) -> Result<Status, CliError> {
    let analysis = Analysis::of(results);
    folder.map(|folder| report::write(&analysis, folder)).transpose()?;
    ranking.print(&analysis)?;
    analysis.warnings.iter().for_each(|warning| terminal::note(format_args!("warning: {}", terminal_safe(warning))));
    if let Some(folder) = folder {
        terminal::note(format_args!("Report: {}", folder.join(report::PAGE_FILE).display()));
    }
    Ok(if analysis.has_wrong_answers() { Status::Failure } else { Status::Success })
}
