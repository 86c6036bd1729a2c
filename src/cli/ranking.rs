//! The ranked tables that `compare` and `study` print.

use std::io::{self, Write};

use super::table::Table;
use crate::format::terminal_safe;
use crate::report;
use crate::study::{
    Analysis, Bound, CONFIDENCE_PERCENT, CorpusAnalysis, Direction, Manifest, Paired, Ratio, Standing, Sweep,
    format_factor, format_time,
};

#[derive(Debug, clap::Args)]
pub(super) struct RankingArgs {
    /// Tables for people, or a row for each corpus and strategy
    #[arg(long, value_enum, default_value_t = Style::Table)]
    format: Style,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Style {
    Table,
    Jsonl,
    Csv,
    /// Tables for a paper
    Latex,
}

impl RankingArgs {
    pub(super) fn print(&self, analysis: &Analysis) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match self.format {
            Style::Table => write_tables(&mut out, analysis),
            Style::Jsonl => out.write_all(&report::summary_jsonl(analysis)),
            Style::Csv => out.write_all(&report::summary_csv(analysis)),
            Style::Latex => out.write_all(report::latex(analysis).as_bytes()),
        }
    }
}

fn write_tables(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let Manifest { settings, machines, .. } = &analysis.manifest;
    let repeats = if settings.repeats == 1 { "1 repeat".into() } else { format!("{} repeats", settings.repeats) };
    let seeds =
        if settings.seeds > 1 { format!("; {} seeds for a random strategy", settings.seeds) } else { String::new() };
    writeln!(out, "Task: {}; {repeats}; seed {}{seeds}", settings.task.description(), settings.seed)?;
    machines.iter().try_for_each(|machine| writeln!(out, "Machine: {}", terminal_safe(&machine.summary())))?;
    let sweeps = analysis.sweeps();
    for sweep in &sweeps {
        writeln!(out, "\n{}\n{}", terminal_safe(&sweep.conclusion()), sweep_table(analysis, sweep))?;
        sweep.examples().iter().try_for_each(|example| writeln!(out, "  {}", terminal_safe(example)))?;
    }
    for (index, corpus) in analysis.lone_corpora() {
        writeln!(out, "\n{}\n{}", terminal_safe(&heading(&analysis.manifest, index)), table(corpus))?;
        for (_, example) in corpus.standings.iter().flat_map(Standing::examples) {
            writeln!(out, "  {}", terminal_safe(&example))?;
        }
    }
    writeln!(out)?;
    for entrant in &analysis.manifest.entrants {
        if let Some(caveat) = entrant.caveat() {
            writeln!(out, "{} is {caveat}.", terminal_safe(&entrant.name))?;
        }
    }
    let standings = || analysis.lone_corpora().flat_map(|(_, corpus)| &corpus.standings);
    if !sweeps.is_empty() {
        writeln!(out, "A sweep gives the success rate with its {CONFIDENCE_PERCENT}% interval, then the median time.")?;
    }
    if standings().next().is_some() {
        writeln!(
            out,
            "Ratios are to the best strategy, with {CONFIDENCE_PERCENT}% intervals: \"typical\" is the geometric mean \
             over the puzzles,\nand \"total\" is the ratio of summed times. Guesses are the mean."
        )?;
    }
    if standings().any(|standing| standing.counts.stopped > 0) {
        writeln!(out, "≥ marks figures in which a puzzle that was not finished counts for only as long as it ran.")?;
    }
    if standings().any(|standing| standing.has_many_runs) {
        writeln!(out, "A success rate is over all runs, and its interval allows for their sharing puzzles.")?;
    }
    writeln!(out, "{}", analysis.assurance())
}

fn sweep_table(analysis: &Analysis, sweep: &Sweep<'_>) -> Table {
    let names = analysis.manifest.entrants.iter().map(|entrant| entrant.name.as_str());
    let mut table = Table::new([analysis.x_label()].into_iter().chain(names)).align_right([0]);
    for (x, corpus) in &sweep.points {
        let cells = (0..corpus.standings.len()).map(|entrant| corpus.of(entrant).success_and_median().join(" "));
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
    text += &format!(", limit {}", humantime::format_duration(std::time::Duration::from_nanos(info.timeout_ns)));
    text.extend((info.own_layouts > 0).then_some(", set-up included"));
    text + &settings.max_guesses.map(|guesses| format!(" or {guesses} guesses")).unwrap_or_default()
}

fn table(corpus: &CorpusAnalysis) -> Table {
    let headings = ["strategy", "solved", "median", "p99", "mean", "guesses", "typical ratio", "total ratio", ""];
    let rates = corpus.standings.iter().any(|standing| standing.has_many_runs);
    let mut headings = headings.to_vec();
    headings.splice(2..2, rates.then_some("success"));
    let mut table = Table::new(headings).align_right(1..=5 + usize::from(rates));
    for standing in &corpus.standings {
        let (counts, paired) = (standing.counts, standing.versus_best.as_ref());
        let at_least = if counts.stopped > 0 { Bound::AtLeast.symbol() } else { "" };
        let unsolved = if counts.stopped > 0 { "stopped" } else { "-" };
        let percentile = |nanos: Option<f64>| nanos.map_or(unsolved.into(), format_time);
        let mean = |text: Option<String>| text.map_or("-".into(), |text| format!("{at_least}{text}"));
        let ratio = |pick: fn(&Paired) -> Ratio| match paired {
            Some(paired) => paired.figures(pick).unwrap_or("-".into()),
            None if corpus.best().is_some() && standing.rank == 1 => "1".into(),
            None => "-".into(),
        };
        let mut row = vec![
            standing.name.clone(),
            format!("{}/{}", counts.solved, counts.total()),
            percentile(standing.median_ns),
            percentile(standing.p99_ns),
            mean(standing.mean_ns.map(format_time)),
            mean(standing.mean_guesses.map(format_factor)),
            ratio(|paired| paired.geometric),
            ratio(|paired| paired.total),
            remarks(standing),
        ];
        row.splice(2..2, rates.then(|| standing.success.map_or("-".into(), |rate| rate.figures())));
        table.row(row);
    }
    table
}

/// What the figures do not make plain.
fn remarks(standing: &Standing) -> String {
    let counts = standing.counts;
    let is_slower = standing.versus_best.is_some_and(|paired| paired.direction() == Some(Direction::Slower));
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
