//! `study submit`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::Registry;
use crate::cli::{CliError, Status, arguments, terminal};
use crate::study::{Jobs, Prepared, Progress, SbatchOptions};

const EXAMPLES: &str = "\
Examples:
  ninefold study submit study.toml --out results --shards 16
  ninefold study submit study.toml --out results --shards 16 --wait -- --partition=long --exclusive
  ninefold study submit study.toml --out results --shards 16 -- --array=%4   four shards at a time

The nodes must see this program, the study's files and DIR at the same paths. Submit again to resume.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The study file
    file: PathBuf,
    /// The folder for the merged results; the shards go in shards/, and the scripts and logs in slurm/
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many jobs share the puzzles
    #[arg(long, value_name = "N")]
    shards: NonZeroUsize,
    /// Wait for the merge, and end with its exit status
    #[arg(long)]
    wait: bool,
    /// Write the scripts, and submit nothing
    #[arg(long, conflicts_with = "wait")]
    dry_run: bool,
    /// More options for sbatch
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    sbatch: Vec<OsString>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let mut tell = |progress: Progress<'_>| {
        if let Progress::LeftOut(note) = progress {
            terminal::note(note);
        }
    };
    let study = Prepared::new(super::load(&args.file, &args.out, None, registry)?, &mut tell)?;
    let status = super::reading_status(&study.manifest);
    let options = SbatchOptions::parse(&args.sbatch)?;
    let doubts =
        Jobs::check_shards(&study.manifest, args.shards.get())?.into_iter().chain(options.doubt(args.shards.get()));
    doubts.for_each(|doubt| terminal::note(format_args!("warning: {doubt}")));
    let program = arguments::launcher().map_err(|error| CliError::new(format!("cannot find ninefold: {error}")))?;
    let jobs = Jobs::write(&program, &args.file, &study.manifest, &args.out, args.shards.get())?;
    let what = if options.has_output { "Scripts" } else { "Scripts and logs" };
    terminal::note(format_args!("{what}: {}", jobs.dir().display()));
    if args.dry_run {
        return Ok(status);
    }
    let array = jobs.submit_shards(&options)?;
    // Printing comes last, so that a closed pipe cannot leave the shards without their merge.
    terminal::note(format_args!("Submitted {} shards as job array {array}.", args.shards));
    let (merge, exit_code) = jobs.submit_merge(&array, args.wait, &options)?;
    writeln!(io::stdout(), "{merge}")?;
    let report = args.out.join(crate::study::report::PAGE_FILE);
    match (args.wait, exit_code) {
        (false, _) => terminal::note(format_args!("Job {merge} will merge them, and write {}", report.display())),
        (true, 0) => terminal::note(format_args!("Report: {}", report.display())),
        (true, _) => {
            let log = if options.has_output { "its log".into() } else { jobs.dir().join("merge.log") };
            terminal::note(format_args!("The merge ended with status {exit_code}: see {}", log.display()));
        }
    }
    Ok(status.max(match exit_code {
        0 => Status::Success,
        1 => Status::Failure,
        _ => Status::Error,
    }))
}
