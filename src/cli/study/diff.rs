//! `study diff`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::error::despite_closed_pipe;
use crate::cli::{CliError, Status, terminal};
use crate::study::{self, CONFIDENCE_PERCENT, Change, Comparison, Gates, MovedCounter, Ratio, Trials};
use crate::text::Table;
use crate::text::{counted, terminal_safe};

const EXAMPLES: &str = "\
Examples:
  ninefold study diff before after
  ninefold study diff before after --threshold 10%   fail if anything got more than 10% slower
  ninefold study diff before after --same-counters   fail if any search went differently

The exit status is 1 if NEW is not a whole study, has a wrong or changed answer, or newly crashes on or refuses a puzzle.
It is also 1 if a gate fails, or could not compare all of OLD.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of the earlier run
    old: PathBuf,
    /// The folder of the later run
    new: PathBuf,
    /// Fail if a strategy is detectably slower by more than this, or no longer finishes a puzzle
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    threshold: Option<f64>,
    /// Fail if a counter moved, or a run ends in another way
    #[arg(long)]
    same_counters: bool,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent.filter(|percent| (0.0..f64::INFINITY).contains(percent)).ok_or("expected a percentage, such as 10%")
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let (old, new) = (Trials::load(&args.old)?, Trials::load(&args.new)?);
    let diff = study::diff(&old, &new)?;
    let failures = diff.failures(Gates { threshold: args.threshold, same_counters: args.same_counters });
    despite_closed_pipe(print(&diff.changes, &diff.notes))?;
    failures.iter().for_each(|failure| terminal::note(format_args!("failed: {failure}")));
    Ok(if failures.is_empty() { Status::Success } else { Status::Failure })
}

fn print(changes: &[Change], notes: &[String]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n", times(changes))?;
    writeln!(out, "Ratios are of new time to old, with {CONFIDENCE_PERCENT}% intervals.")?;
    match changes.iter().any(|change| !change.moved.is_empty()) {
        true => writeln!(out, "\n{}\n", counters(changes))?,
        false => writeln!(out, "No counter moved.")?,
    }
    if let left_out @ 1.. = changes.iter().map(|change| change.out_of_time).sum::<usize>() {
        writeln!(
            out,
            "The counters of {} that ran out of time are left out.",
            counted(left_out as u64, "run", "runs")
        )?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "{}", terminal_safe(note)))
}

fn times(changes: &[Change]) -> Table {
    let mut table = Table::new(["corpus", "strategy", "solved", "typical ratio", "total ratio", ""]).align_right([2]);
    for Change { corpus, entrant, counts: (old, new), times, is_disturbed, .. } in changes {
        let ratio = |pick: fn(&Comparison) -> Ratio| times.and_then(|times| times.figures(pick)).unwrap_or("-".into());
        let untimed = if *is_disturbed { "the machine was busy" } else { "nothing to compare" };
        let mut change = times.as_ref().map_or(untimed.into(), Comparison::in_words);
        for (which, counts) in [("old", old), ("new", new)] {
            change.extend(counts.shortfall().map(|shortfall| format!("; the {which} {shortfall}")));
        }
        let [old, new] =
            [old, new].map(|own| if old.total() == new.total() { own.solved.to_string() } else { own.fraction() });
        table.row([
            corpus.clone(),
            entrant.clone(),
            if old == new { new } else { format!("{old} → {new}") },
            ratio(|times| times.typical),
            ratio(|times| times.total),
            change,
        ]);
    }
    table
}

fn counters(changes: &[Change]) -> Table {
    let mut table =
        Table::new(["corpus", "strategy", "counter", "old total", "new total", "puzzles changed"]).align_right(3..=5);
    for Change { corpus, entrant, moved, .. } in changes {
        for MovedCounter { name, cases, totals: (old, new) } in moved {
            table.row([corpus, entrant, name, &old.to_string(), &new.to_string(), &cases.to_string()]);
        }
    }
    table
}
