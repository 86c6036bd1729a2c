//! The ranked tables that `compare` and `study` print.

use std::io::{self, Write};

use super::table::Table;
use crate::format::terminal_safe;
use crate::report;
use crate::study::{
    Analysis, Bound, CONFIDENCE_PERCENT, CorpusAnalysis, Manifest, Paired, Ratio, Standing, Task, Verdict,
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
    #[value(alias = "line", alias = "grid")]
    Table,
    Jsonl,
    Csv,
}

impl RankingArgs {
    pub(super) fn print(&self, analysis: &Analysis) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match self.format {
            Style::Table => write_tables(&mut out, analysis),
            Style::Jsonl => out.write_all(&report::summary_jsonl(analysis)),
            Style::Csv => out.write_all(&report::summary_csv(analysis)),
        }
    }
}

fn write_tables(out: &mut impl Write, analysis: &Analysis) -> io::Result<()> {
    let Manifest { settings, machines, .. } = &analysis.manifest;
    let repeats = if settings.repeats == 1 { "1 repeat".into() } else { format!("{} repeats", settings.repeats) };
    writeln!(out, "Task: {}; {repeats}; seed {}", settings.task.description(), settings.seed)?;
    machines.iter().try_for_each(|machine| writeln!(out, "Machine: {}", terminal_safe(&machine.summary())))?;
    for (index, corpus) in analysis.corpora.iter().enumerate() {
        writeln!(out, "\n{}\n{}", terminal_safe(&heading(&analysis.manifest, index)), table(corpus))?;
        for standing in &corpus.standings {
            for (status, failure) in &standing.failures {
                let line = format!("{}, {} on {failure}", standing.name, status.word());
                writeln!(out, "  {}", terminal_safe(&line))?;
            }
        }
    }
    writeln!(out)?;
    for entrant in &analysis.manifest.entrants {
        if let Some(caveat) = entrant.caveat() {
            writeln!(out, "{} is {caveat}.", terminal_safe(&entrant.name))?;
        }
    }
    writeln!(
        out,
        "Ratios are to the best strategy, with {CONFIDENCE_PERCENT}% intervals: \"typical\" is the geometric mean over \
         the puzzles,\nand \"total\" is the ratio of summed times. Guesses are the mean."
    )?;
    if analysis.corpora.iter().flat_map(|corpus| &corpus.standings).any(|standing| standing.counts.stopped > 0) {
        writeln!(out, "≥ marks figures in which a puzzle that reached the limit counts for only as long as it ran.")?;
    }
    match analysis.has_wrong_answers() {
        true => writeln!(out, "Some answers were WRONG or disputed, and disqualify whoever gave them."),
        false if settings.task == Task::Count => writeln!(out, "There was no disagreement on any count."),
        false => writeln!(out, "Every answer was checked, and there was no disagreement."),
    }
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
    text + &settings.max_guesses.map(|guesses| format!(" or {guesses} guesses")).unwrap_or_default()
}

fn table(corpus: &CorpusAnalysis) -> Table {
    let headings = ["strategy", "solved", "median", "p99", "mean", "guesses", "typical ratio", "total ratio", ""];
    let mut table = Table::new(headings).align_right(1..=5);
    for standing in &corpus.standings {
        let (counts, paired) = (standing.counts, standing.versus_best.as_ref());
        let at_least = if counts.stopped > 0 { Bound::AtLeast.symbol() } else { "" };
        let unsolved = if counts.stopped > 0 { "stopped" } else { "-" };
        let percentile = |nanos: Option<f64>| nanos.map_or(unsolved.into(), format_time);
        let mean = |text: Option<String>| text.map_or("-".into(), |text| format!("{at_least}{text}"));
        let ratio = |pick: fn(&Paired) -> Ratio| match paired {
            Some(paired) => paired.figures(pick),
            None if corpus.best().is_some() && standing.rank == 1 => "1".into(),
            None => "-".into(),
        };
        table.row([
            standing.name.clone(),
            format!("{}/{}", counts.solved, counts.total()),
            percentile(standing.median_ns),
            percentile(standing.p99_ns),
            mean(standing.mean_ns.map(format_time)),
            mean(standing.mean_guesses.map(format_factor)),
            ratio(|paired| paired.geometric),
            ratio(|paired| paired.total),
            remarks(standing),
        ]);
    }
    table
}

/// What the figures do not make plain.
fn remarks(standing: &Standing) -> String {
    let counts = standing.counts;
    let is_clear = standing.versus_best.is_some_and(|paired| paired.geometric.verdict() == Verdict::Slower);
    let verdict = (!is_clear).then(|| standing.verdict());
    let failures = [(counts.wrong, "wrong"), (counts.crashed, "crashed"), (counts.unsupported, "unsupported")];
    let failures = (failures.into_iter().filter(|&(count, word)| count > 0 && verdict.as_deref() != Some(word)))
        .map(|(count, word)| format!("{count} {word}"));
    verdict.iter().cloned().chain(failures).collect::<Vec<_>>().join(", ")
}
