//! `study verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::Registry;
use crate::cli::error::despite_closed_pipe;
use crate::cli::{CliError, Status, progress, terminal};
use crate::study::{self, EntrantInfo, Manifest, Surroundings, Verification};
use crate::text::{counted, shell_word};

const EXAMPLES: &str = "\
Examples:
  ninefold study verify results
  ninefold study verify results --inputs ~/corpora
  ninefold study verify results --allow-commands     if it has external solvers that you trust

The exit status is 1 if anything differs, or if there was nothing to replay.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of a study's results
    dir: PathBuf,
    /// Where the study's relative paths start [default: where the study file was, seen from DIR]
    #[arg(long, value_name = "DIR")]
    inputs: Option<PathBuf>,
    /// Run the external programs that the manifest names, with your rights; without this they are only shown
    #[arg(long)]
    allow_commands: bool,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let manifest = Manifest::load(&args.dir)?;
    let base = args.inputs.clone().unwrap_or_else(|| args.dir.join(&manifest.base));
    let mut around = Surroundings { base, ..Surroundings::default() };
    super::take_over(&mut around);
    if manifest.version != env!("CARGO_PKG_VERSION") {
        let version = &manifest.version;
        terminal::note(format_args!("warning: ninefold {version} ran this study, and counters may change by version"));
    }
    manifest.shard.iter().for_each(|shard| terminal::note(format_args!("warning: this is shard {shard} alone")));
    for corpus in manifest.corpora.iter().filter(|corpus| corpus.invalid.is_some() || corpus.unreadable.is_some()) {
        terminal::note(format_args!("warning: the study left some puzzles of {} out", corpus.name));
    }
    let commands = Vec::from_iter(manifest.entrants.iter().filter_map(EntrantInfo::command));
    for command in &commands {
        let words = Vec::from_iter(command.iter().map(|word| shell_word(word)));
        terminal::note(format_args!("The study runs, in {}: {}", around.base.display(), words.join(" ")));
    }
    if !commands.is_empty() && !args.allow_commands {
        return Err(CliError::new(
            "nothing was run. If you trust these commands and their files, pass --allow-commands",
        ));
    }
    if let Some(change) = manifest.code.change_on_disk(&manifest.entrants, &around) {
        terminal::note(format_args!("warning: {change} since the study ran, so its times may be outdated"));
    }
    let bar = progress::bar(Some(manifest.trials() as u64));
    let live = &around.live;
    let on_step = |done| {
        live.set_job(Some(done as u64));
        bar.set_position(done as u64);
    };
    let replay = || study::verify(&args.dir, &manifest, &around, registry, on_step);
    let notice = progress::Notice::new(&bar, super::TIMEOUT_HINT);
    let Verification { matched, out_of_time, rerouted, has_replayed, differences, blames_strategy, listed } =
        notice.follow(live, || "one trial".into(), replay)?;
    drop(bar);

    listed.iter().for_each(terminal::note);
    if blames_strategy && !manifest.code.is_this_program(&around) {
        terminal::note("Another build of ninefold ran this study, so its strategies may have searched differently.");
    }
    let tally = format!("{matched} records replayed exactly, and {out_of_time} ran out of time");
    if rerouted > 0 {
        terminal::note(format_args!(
            "Another build of ninefold ran this study. It searched differently in {}, whose answers were \
             checked and whose counters were not.",
            counted(rerouted as u64, "record", "records")
        ));
    }
    let (status, finding) = match differences {
        0 if !has_replayed => (
            Status::Failure,
            "NOT verified: no search came to an end, so there is no answer or counter to check".into(),
        ),
        0 => (Status::Success, "Verified: the inputs are unchanged".into()),
        1 => (Status::Failure, "NOT verified: there is 1 difference".into()),
        _ => (Status::Failure, format!("NOT verified: there are {differences} differences")),
    };
    let line = if matched + out_of_time == 0 { finding } else { format!("{finding}; {tally}") };
    despite_closed_pipe(writeln!(io::stdout(), "{line}.")).map(|()| status)
}
