//! What a report says of one corpus.

use super::chart::{self, Chart, Pen};
use super::text::{caveats, display_name, time_or_dash};
use crate::format::Alphabet;
use crate::study::{Comparison, Manifest, Ranking, Ratio, Results, Standing, Status, Task, WorstCase, format_time};
use crate::text::shell_word;
use crate::text::{counted, grouped};

/// Linux passes no argument above 128 KiB, so a longer board is piped.
const LONGEST_ARGUMENT: usize = 100_000;

/// One corpus.
pub(super) struct Section<'a> {
    /// Its place among all the corpora, from 1.
    pub number: usize,
    pub name: &'a str,
    pub conclusion: String,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    pub charts: Vec<Chart>,
    /// Whether the page has room for its charts and worst puzzles.
    pub is_detailed: bool,
}

/// One entrant on one corpus.
pub(super) struct Row {
    pub rank: String,
    pub name: String,
    pub swatch: String,
    pub verdict: String,
    pub figures: Vec<String>,
    pub worst: Vec<Worst>,
}

pub(super) struct Worst {
    pub place: String,
    pub outcome: String,
    /// The command that makes the run again, or else the board alone.
    pub command: String,
}

/// The headings of [`Row::figures`].
pub(super) fn headings(manifest: &Manifest) -> Vec<&str> {
    let times = ["typical ratio", "total ratio", "solved", "median", "p90", "p99", "slowest", "PAR-2"];
    times
        .into_iter()
        .chain(manifest.chosen_measures().iter().map(|measure| measure.name()))
        .chain(["success"])
        .collect()
}

impl<'a> Section<'a> {
    pub(crate) fn new(results: &'a Results, index: usize) -> Self {
        let (manifest, corpus) = (&results.manifest, &results.rankings[index]);
        Self {
            number: index + 1,
            name: &corpus.name,
            conclusion: corpus.conclusion(),
            rows: corpus.standings.iter().map(|standing| Row::new(manifest, corpus, standing)).collect(),
            notes: failures(corpus).chain(caveats(manifest)).collect(),
            charts: chart::of_corpus(results, index),
            is_detailed: true,
        }
    }

    pub(crate) fn detail_bytes(&self) -> usize {
        const MARKUP: usize = 120;
        let worst = self.rows.iter().flat_map(|row| &row.worst);
        let worst = worst.map(|worst| MARKUP + worst.place.len() + worst.command.len());
        self.charts.iter().map(|chart| chart.svg.len()).chain(worst).sum()
    }
}

/// A line for each way in which cases were left unsolved, with each entrant's count and an example if there is one.
fn failures(Ranking { standings, limits, .. }: &Ranking) -> impl Iterator<Item = String> {
    type Kind = (&'static str, Status, fn(&Standing) -> usize);
    const KINDS: [Kind; 5] = [
        ("Wrong", Status::Wrong, |standing| standing.counts.wrong),
        ("Crashed", Status::Crashed, |standing| standing.counts.crashed),
        ("Unsupported", Status::Unsupported, |standing| standing.counts.unsupported),
        ("Stopped by the limit", Status::Stopped, |standing| standing.counts.limited()),
        ("Gave up", Status::GaveUp, |standing| standing.counts.gave_up),
    ];
    KINDS.into_iter().filter_map(move |(kind, status, count)| {
        let describe = |standing @ Standing { name, counts, failures, .. }: &Standing| {
            let example = failures.iter().find(|(known, _)| *known == status);
            let example = example.map(|(_, example)| format!(" (such as {example})")).unwrap_or_default();
            format!("{name} on {} of {}{example}", grouped(count(standing) as u64), grouped(counts.total() as u64))
        };
        let failed = Vec::from_iter(standings.iter().filter(|standing| count(standing) > 0).map(describe));
        let kind = if status == Status::Stopped { &format!("{kind} of {limits}") } else { kind };
        (!failed.is_empty()).then(|| format!("{kind}: {}.", failed.join("; ")))
    })
}

impl Row {
    fn new(manifest: &Manifest, corpus: &Ranking, standing: &Standing) -> Self {
        let ratio = |pick: fn(&Comparison) -> Ratio| {
            standing.versus_best.and_then(|comparison| comparison.figures(pick)).unwrap_or("–".into())
        };
        let measures = manifest.chosen_measures().into_iter().map(|measure| measure.of(standing).unwrap_or("–".into()));
        let success = standing.success.map_or("–".into(), |rate| rate.figures());
        Self {
            rank: standing.rank.map_or("–".into(), |rank| rank.to_string()),
            name: display_name(manifest, standing),
            swatch: Pen::of(standing).swatch(),
            verdict: standing.verdict(),
            figures: [
                ratio(|comparison| comparison.typical),
                ratio(|comparison| comparison.total),
                standing.counts.fraction(),
                time_or_dash(standing.median_ns),
                time_or_dash(standing.p90_ns),
                time_or_dash(standing.p99_ns),
                time_or_dash(standing.max_ns),
                time_or_dash(standing.par2_ns),
            ]
            .into_iter()
            .chain(measures)
            .chain([success])
            .collect(),
            worst: standing
                .worst
                .iter()
                .map(|worst| Worst::new(worst, search_command(manifest, corpus, standing, worst)))
                .collect(),
        }
    }
}

/// The start of the command that makes the same search. For an external program, it is that of the default strategy.
fn search_command(manifest: &Manifest, corpus: &Ranking, standing: &Standing, worst: &WorstCase) -> String {
    let (settings, entrant, run) = (&manifest.settings, &manifest.entrants[standing.entrant], worst.point.id);
    let mut command = match settings.task {
        Task::First => "ninefold solve".to_owned(),
        Task::Unique => "ninefold solve --unique".to_owned(),
        Task::Count => format!("ninefold count --limit {}", settings.limit),
    };
    if let Some(spec) = entrant.spec() {
        command += &format!(" -s {}", shell_word(spec));
        command.extend(entrant.random.then(|| format!(" --seed {}", settings.seed_of(run.case, run.number))));
        command.extend(settings.max_guesses.map(|most| format!(" --max-guesses {most}")));
        // Without it, a search that ran out of time might never end.
        let timeout = humantime::format_duration(std::time::Duration::from_nanos(corpus.timeout_ns as u64)).to_string();
        command.extend((worst.point.status == Status::Timeout).then(|| format!(" --timeout {}", shell_word(&timeout))));
    }
    command
}

impl Worst {
    fn new(WorstCase { point, place, board, layout }: &WorstCase, search: String) -> Self {
        let mut outcome = format_time(point.ns);
        if point.status != Status::Solved {
            outcome = format!("{} after {outcome}", point.status.word());
        }
        outcome.extend(point.guesses.map(|guesses| format!(", {}", counted(guesses, "guess", "guesses"))));
        let Some(layout) = layout else {
            outcome += "; the records do not give its layout";
            return Self { place: place.clone(), outcome, command: board.clone() };
        };
        let mut solve = format!("{search} --layout {}", shell_word(&layout.to_string()));
        // A board with few givens may fit another alphabet as well.
        let last = layout.digits().iter().last().and_then(|digit| Alphabet::STANDARD.symbol(digit));
        solve.extend(last.filter(char::is_ascii_alphabetic).map(|last| format!(" --alphabet 1-{last}")));
        let command = match shell_word(board) {
            board if board.len() > LONGEST_ARGUMENT => format!("echo {board} | {solve}"),
            board => format!("{solve} {board}"),
        };
        Self { place: place.clone(), outcome, command }
    }
}
