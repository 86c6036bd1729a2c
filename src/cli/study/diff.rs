//! `study diff`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::table::Table;
use crate::cli::{CliError, Status, terminal};
use crate::format::terminal_safe;
use crate::study::{self, CONFIDENCE_PERCENT, Change, Diff, MovedCounter, Paired, Ratio, Results};

const EXAMPLES: &str = "\
Examples:
  ninefold study diff before after
  ninefold study diff before after --threshold 10%   fail if anything got more than 10% slower
  ninefold study diff before after --same-counters   fail if any search went differently

The exit status is 1 if a gate fails, or if the runs disagree on an answer.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of the earlier run
    old: PathBuf,
    /// The folder of the later run
    new: PathBuf,
    /// Fail if a strategy is detectably slower by more than this, or newly crashes on or refuses a puzzle
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    threshold: Option<f64>,
    /// Fail if a counter moved
    #[arg(long)]
    same_counters: bool,
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent.filter(|percent| (0.0..f64::INFINITY).contains(percent)).ok_or("expected a percentage, such as 10%")
}

pub(super) fn run(args: &Args) -> Result<Status, CliError> {
    let (old, new) = (Results::load(&args.old)?, Results::load(&args.new)?);
    let Diff { changes, notes } = study::diff(&old, &new)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n", times(&changes))?;
    writeln!(out, "Ratios are of new time to old, with {CONFIDENCE_PERCENT}% intervals.")?;
    match changes.iter().any(|change| !change.moved.is_empty()) {
        true => writeln!(out, "\n{}\n", counters(&changes))?,
        false => writeln!(out, "No counter moved.")?,
    }
    if let left_out @ 1.. = changes.iter().map(|change| change.out_of_time).sum::<usize>() {
        writeln!(out, "The counters of {left_out} trials that ran out of time are left out.")?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "{}", terminal_safe(note)))?;

    let mut failures: Vec<String> = changes.iter().flat_map(|change| args.failures(change)).collect();
    if (args.threshold.is_some() || args.same_counters) && new.missing() > 0 {
        failures.push("the new study is unfinished".into());
    }
    failures.iter().for_each(|failure| terminal::note(format_args!("failed: {}", terminal_safe(failure))));
    Ok(if failures.is_empty() { Status::Success } else { Status::Failure })
}

impl Args {
    fn failures(&self, change: &Change) -> Vec<String> {
        let Change { corpus, entrant, broken, changed_answers, .. } = change;
        let slower = self.threshold.filter(|&percent| change.is_slower_by(percent));
        let causes = [
            (*changed_answers > 0).then(|| format!("changed its answer to {changed_answers} puzzles")),
            slower.map(|percent| format!("is more than {percent}% slower")),
            (self.threshold.is_some() && *broken > 0).then(|| format!("newly fails on {broken} puzzles")),
            (self.same_counters && !change.moved.is_empty()).then(|| "has counters that moved".into()),
        ];
        causes.into_iter().flatten().map(|cause| format!("{entrant} on {corpus} {cause}")).collect()
    }
}

fn times(changes: &[Change]) -> Table {
    let mut table = Table::new(["corpus", "strategy", "solved", "typical ratio", "total ratio", ""]).align_right([2]);
    for Change { corpus, entrant, counts: (old, new), times, .. } in changes {
        let ratio = |pick: fn(&Paired) -> Ratio| times.and_then(|times| times.figures(pick)).unwrap_or("-".into());
        let mut change = times.as_ref().map_or("nothing to compare".into(), Paired::in_words);
        for (which, counts) in [("old", old), ("new", new)] {
            change.extend(counts.shortfall().map(|shortfall| format!("; the {which} {shortfall}")));
        }
        let [old, new] =
            [old, new].map(|own| if old.total() == new.total() { own.solved.to_string() } else { own.fraction() });
        table.row([
            corpus.clone(),
            entrant.clone(),
            if old == new { new } else { format!("{old} → {new}") },
            ratio(|times| times.geometric),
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
