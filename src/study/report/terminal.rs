//! The ranked tables that `compare` and `study` print.

use std::fmt::{self, Write};

use crate::study::measure::Measure;
use crate::study::{
    Bound, CONFIDENCE_PERCENT, Comparison, Direction, Manifest, Ranking, Ratio, Results, Standing, Sweep, format_time,
};
use crate::text::Table;
use crate::text::terminal_safe;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_tables(f, self)?;
        self.caveats.iter().try_for_each(|caveat| writeln!(f, "warning: {}", terminal_safe(&caveat.to_string())))
    }
}

impl Results {
    /// The tables, without the caveats.
    pub(crate) fn tables(&self) -> String {
        let mut text = String::new();
        // Writing to a `String` cannot fail.
        _ = write_tables(&mut text, self);
        text
    }
}

fn write_tables(out: &mut impl Write, results: &Results) -> fmt::Result {
    let Manifest { settings, machines, .. } = &results.manifest;
    let repeats = if settings.repeats == 1 { "1 repeat".into() } else { format!("{} repeats", settings.repeats) };
    let seeds =
        if settings.seeds > 1 { format!("; {} seeds for a random strategy", settings.seeds) } else { String::new() };
    writeln!(out, "Task: {}; {repeats}; seed {}{seeds}", settings.task.description(), settings.seed)?;
    machines.iter().try_for_each(|machine| writeln!(out, "Machine: {}", terminal_safe(&machine.summary())))?;
    let (sweeps, measures) = (results.sweeps(), results.manifest.chosen_measures());
    for sweep in &sweeps {
        let times = |standing: &Standing| standing.success_and_median().join(" ");
        writeln!(
            out,
            "\n{}\n{}",
            terminal_safe(&sweep.conclusion(results.x_label())),
            sweep_table(results, sweep, times)
        )?;
        for measure in measures.iter().filter(|_| !results.manifest.measures.is_empty()) {
            let table = sweep_table(results, sweep, |standing| measure.of(standing).unwrap_or("-".into()));
            writeln!(out, "\nOn {}, {}:\n{table}", terminal_safe(sweep.title()), terminal_safe(measure.name()))?;
        }
        sweep.examples().iter().try_for_each(|example| writeln!(out, "  {}", terminal_safe(example)))?;
    }
    for (index, corpus) in results.lone_corpora() {
        writeln!(out, "\n{}\n{}", terminal_safe(&heading(&results.manifest, index)), table(corpus, &measures))?;
        for (_, example) in corpus.standings.iter().flat_map(Standing::examples) {
            writeln!(out, "  {}", terminal_safe(&example))?;
        }
    }
    writeln!(out)?;
    for entrant in &results.manifest.entrants {
        if let Some(caveat) = entrant.caveat() {
            writeln!(out, "{} is {caveat}.", terminal_safe(&entrant.name))?;
        }
    }
    let standings = || results.lone_corpora().flat_map(|(_, corpus)| &corpus.standings);
    if !sweeps.is_empty() {
        writeln!(out, "A sweep gives the success rate with its {CONFIDENCE_PERCENT}% interval, then the median time.")?;
    }
    if standings().next().is_some() {
        writeln!(
            out,
            "Ratios are to the best strategy, with {CONFIDENCE_PERCENT}% intervals: \"typical\" is the geometric mean \
             over the puzzles,\nand \"total\" is the ratio of summed times. A counter is the mean."
        )?;
    }
    for measure in measures.iter().filter(|measure| !matches!(measure, Measure::Counter(_))) {
        writeln!(out, "{}: {}", measure.name(), measure.meaning())?;
    }
    if standings().any(|standing| standing.counts.stopped > 0) {
        writeln!(out, "≥ marks figures in which a puzzle that was not finished counts for only as long as it ran.")?;
    }
    let is_open =
        |it: Comparison| it.claim(it.total).is_some() && it.total.interval.is_some_and(|(_, high)| high.is_infinite());
    if standings().filter_map(|standing| standing.versus_best).any(is_open) {
        writeln!(
            out,
            "∞ ends an interval where a few slow puzzles outside the sample could raise the total by any factor."
        )?;
    }
    if standings().any(|standing| standing.has_many_runs) {
        writeln!(out, "A success rate is over all runs, and its interval allows for their sharing puzzles.")?;
    }
    writeln!(out, "{}", results.assurance())
}

fn sweep_table(results: &Results, sweep: &Sweep<'_>, cell: impl Fn(&Standing) -> String) -> Table {
    let names = results.manifest.entrants.iter().map(|entrant| entrant.name.as_str());
    let mut table = Table::new([results.x_label()].into_iter().chain(names)).align_right([0]);
    for (x, corpus) in &sweep.points {
        let cells = (0..corpus.standings.len()).map(|entrant| cell(corpus.of(entrant)));
        table.row([x.to_string()].into_iter().chain(cells));
    }
    table
}

fn heading(manifest: &Manifest, corpus: usize) -> String {
    let (info, settings) = (&manifest.corpora[corpus], &manifest.settings);
    let mut text = match (info.puzzles, info.available) {
        (1, 1) => format!("{}: 1 puzzle", info.name),
        (puzzles, available) if puzzles == available => format!("{}: {puzzles} puzzles", info.name),
        (puzzles, available) => format!("{}: a seeded sample of {puzzles} of {available} puzzles", info.name),
    };
    if settings.shuffles > 0 {
        text += &format!(" in {} forms each", settings.copies());
    }
    let set_up = if info.own_layouts > 0 { ", set-up included" } else { "" };
    format!("{text}, limit {}{set_up}", manifest.limits(corpus))
}

fn table(corpus: &Ranking, measures: &[Measure<'_>]) -> Table {
    let headings = ["strategy", "solved", "median", "p99", "mean", "typical ratio", "total ratio", ""];
    let rates = corpus.standings.iter().any(|standing| standing.has_many_runs);
    let mut headings = headings.to_vec();
    headings.splice(5..5, measures.iter().map(|measure| measure.name()));
    headings.splice(2..2, rates.then_some("success"));
    let mut table = Table::new(headings).align_right(1..=4 + measures.len() + usize::from(rates));
    for standing in &corpus.standings {
        let (counts, comparison) = (standing.counts, standing.versus_best.as_ref());
        let at_least = if counts.stopped > 0 { Bound::AtLeast.symbol() } else { "" };
        let unsolved = if counts.stopped > 0 { "stopped" } else { "-" };
        let percentile = |nanos: Option<f64>| nanos.map_or(unsolved.into(), format_time);
        let mean = |text: Option<String>| text.map_or("-".into(), |text| format!("{at_least}{text}"));
        let ratio = |pick: fn(&Comparison) -> Ratio| match comparison {
            Some(comparison) => comparison.figures(pick).unwrap_or("-".into()),
            None if corpus.winner().is_some() && standing.rank == Some(1) => "1".into(),
            None => "-".into(),
        };
        let mut row = vec![
            standing.name.clone(),
            format!("{}/{}", counts.solved, counts.total()),
            percentile(standing.median_ns),
            percentile(standing.p99_ns),
            mean(standing.mean_ns.map(format_time)),
            ratio(|comparison| comparison.typical),
            ratio(|comparison| comparison.total),
            remarks(standing),
        ];
        row.splice(5..5, measures.iter().map(|measure| measure.of(standing).unwrap_or("-".into())));
        row.splice(2..2, rates.then(|| standing.success.map_or("-".into(), |rate| rate.figures())));
        table.row(row);
    }
    table
}

/// What the figures do not make plain.
fn remarks(standing: &Standing) -> String {
    let counts = standing.counts;
    let is_slower = standing.versus_best.is_some_and(|comparison| comparison.direction() == Some(Direction::Slower));
    let speed = (!is_slower).then(|| standing.speed());
    let failures = [
        (counts.wrong, "wrong"),
        (counts.crashed, "crashed"),
        (counts.unsupported, "unsupported"),
        (counts.gave_up, "gave up"),
        (counts.limited(), "stopped"),
    ];
    let failures = (failures.into_iter().filter(|&(count, word)| count > 0 && speed.as_deref() != Some(word)))
        .map(|(count, word)| format!("{count} {word}"));
    speed.iter().cloned().chain(failures).collect::<Vec<_>>().join(", ")
}
