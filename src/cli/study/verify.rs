//! `study verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::Registry;
use crate::cli::{CliError, Status, progress, terminal};
use crate::format::terminal_safe;
use crate::search::Gauge;
use crate::study::{self, EntrantKind, Manifest, Verification};
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  ninefold study verify results
  ninefold study verify results --inputs ~/corpora

This runs the study's external programs too. The exit status is 1 if anything differs.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of a study's results
    dir: PathBuf,
    /// Where the study's relative paths start [default: where the study file was, seen from DIR]
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let manifest = Manifest::load(&args.dir)?;
    let base = args.inputs.clone().unwrap_or_else(|| args.dir.join(&manifest.base));
    if manifest.version != env!("CARGO_PKG_VERSION") {
        let version = &manifest.version;
        terminal::note(format_args!("warning: ninefold {version} ran this study, and counters may change by version"));
    }
    for entrant in &manifest.entrants {
        if let EntrantKind::Protocol { command } | EntrantKind::Process { command } = &entrant.kind {
            let words: Vec<_> = command.iter().map(|word| study::shell_word(word)).collect();
            terminal::note(format_args!("The study runs: {}", terminal_safe(&words.join(" "))));
        }
    }
    if let Some(change) = manifest.code.change_on_disk(&manifest.entrants, &base) {
        terminal::note(format_args!(
            "warning: {} since the study ran, so its times may be outdated",
            terminal_safe(&change)
        ));
    }
    let bar = progress::bar(Some(manifest.trials() as u64));
    let gauge = Gauge::default();
    let on_step = |done| {
        gauge.set_job(Some(done as u64));
        bar.set_position(done as u64);
    };
    let replay = || study::verify(&args.dir, &manifest, &base, registry, &gauge, on_step);
    let notice = progress::Notice::new(&bar, super::TIMEOUT_HINT);
    let Verification { matched, out_of_time, rerouted, differences, blames_strategy, listed } =
        notice.follow(&gauge, || "one trial".into(), replay)?;
    drop(bar);

    listed.iter().for_each(|difference| terminal::note(terminal_safe(difference)));
    if blames_strategy && !manifest.code.is_this_program() {
        terminal::note("Another build of ninefold ran this study, so its strategies may have searched differently.");
    }
    let tally = format!("{matched} records replayed exactly, and {out_of_time} that ran out of time were left out");
    if rerouted > 0 {
        terminal::note(format_args!(
            "Another build of ninefold ran this study. auto now searches differently in {}, whose answers were \
             checked and whose counters were not.",
            counted(rerouted as u64, "record", "records")
        ));
    }
    let (status, finding) = match differences {
        0 => (Status::Success, "Verified: the inputs are unchanged".into()),
        1 => (Status::Failure, "NOT verified: there is 1 difference".into()),
        _ => (Status::Failure, format!("NOT verified: there are {differences} differences")),
    };
    match matched + out_of_time {
        0 => writeln!(io::stdout(), "{finding}.")?,
        _ => writeln!(io::stdout(), "{finding}; {tally}.")?,
    }
    Ok(status)
}
