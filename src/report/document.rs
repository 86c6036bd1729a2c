//! What the page and the Markdown summary say. Their templates only lay it out.

use askama::Template;

use super::chart::{self, Chart, Pen, Shape};
use super::facts::{Fact, facts};
use super::lead::{headline, scope};
use super::text::{caveats, display_name, solved, time_or_dash, visible};
use crate::format::terminal_safe;
use crate::study::{
    Analysis, CONFIDENCE_PERCENT, Manifest, Paired, Ratio, Standing, Status, WorstCase, format_factor, format_time,
};
use crate::words::{counted, grouped};

const STYLE: &str = include_str!("report.css");
/// Once the corpora's charts and worst puzzles have taken this much of the page, later corpora link to their charts.
const DETAIL_BYTES: usize = 3_000_000;
/// A 9x9 board with pencilmarks is shown whole.
const BOARD_CHARS: usize = 729;
/// The headings of [`Row::figures`].
const FIGURES: [&str; 9] =
    ["typical ratio", "total ratio", "solved", "median", "p90", "p99", "slowest", "PAR-2", "guesses"];

pub(super) struct Document<'a> {
    analysis: &'a Analysis,
    headline: String,
    scope: String,
    pub wide_ranking: String,
    sections: Vec<Section<'a>>,
    facts: Vec<(&'static str, Vec<Fact>)>,
}

/// One corpus.
struct Section<'a> {
    name: &'a str,
    conclusion: String,
    rows: Vec<Row>,
    notes: Vec<String>,
    charts: Vec<Chart>,
    /// Whether the page has room for its charts and worst puzzles.
    is_detailed: bool,
}

/// One entrant on one corpus.
struct Row {
    rank: usize,
    name: String,
    swatch: String,
    verdict: String,
    figures: [String; FIGURES.len()],
    worst: Vec<Worst>,
}

struct Worst {
    place: String,
    outcome: String,
    board: String,
}

#[derive(Template)]
#[template(path = "report/report.html")]
struct Page<'a> {
    doc: &'a Document<'a>,
    narrow_ranking: String,
}

#[derive(Template)]
#[template(path = "report/summary.md")]
struct Summary<'a> {
    doc: &'a Document<'a>,
    /// A code block holds any text as it is, provided that it stays on one line.
    command: &'a str,
}

impl<'a> Document<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut detail_bytes = 0;
        let sections = (0..analysis.corpora.len()).map(|index| {
            let mut section = Section::new(analysis, index);
            detail_bytes += section.detail_bytes();
            section.is_detailed = detail_bytes <= DETAIL_BYTES;
            section
        });
        Self {
            analysis,
            headline: headline(analysis),
            scope: scope(&analysis.manifest),
            wide_ranking: chart::ranking(analysis, Shape::Wide),
            sections: sections.collect(),
            facts: facts(&analysis.manifest),
        }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.sections.iter().flat_map(|section| &section.charts)
    }

    pub fn html(&self) -> askama::Result<String> {
        let page = Page { doc: self, narrow_ranking: chart::ranking(self.analysis, Shape::Narrow) };
        page.render().map(|page| visible(&page) + "\n")
    }

    pub fn markdown(&self) -> askama::Result<String> {
        Summary { doc: self, command: &terminal_safe(&self.analysis.manifest.command) }.render().map(|text| text + "\n")
    }

    /// How to read a table.
    fn glossary(&self) -> [(&'static str, String); 5] {
        let typical = format!(
            "Its time over the best strategy's, as a geometric mean over the puzzles, with a {CONFIDENCE_PERCENT}% \
             bootstrap interval that covers the choice of puzzles and the noise. An interval that holds 1 reads \
             \"no detectable difference\". A stopped puzzle counts at the time it had used, which makes the ratio a \
             bound (≥, ≤) or rough (~)."
        );
        let percentiles = "A puzzle's time is the median of its repeats. Unsolved puzzles count as the slowest, and a \
                           dash is a percentile that falls among them.";
        let par2 = "The mean time, where an unsolved puzzle costs twice the timeout. The rank goes by puzzles \
                    solved, then by PAR-2. A wrong answer disqualifies.";
        [
            ("typical ratio", typical),
            ("total ratio", "Its total time over the best strategy's. Slow puzzles weigh most in it.".to_owned()),
            ("median, p90, p99", percentiles.to_owned()),
            ("PAR-2", par2.to_owned()),
            (
                "guesses",
                "Choices made while an untried alternative remained: the mean over solved and stopped puzzles."
                    .to_owned(),
            ),
        ]
    }
}

impl<'a> Section<'a> {
    fn new(analysis: &'a Analysis, index: usize) -> Self {
        let (manifest, corpus) = (&analysis.manifest, &analysis.corpora[index]);
        Self {
            name: &corpus.name,
            conclusion: corpus.conclusion(),
            rows: corpus.standings.iter().map(|standing| Row::new(manifest, standing)).collect(),
            notes: failures(&corpus.standings).chain(caveats(manifest)).collect(),
            charts: chart::of_corpus(analysis, index),
            is_detailed: true,
        }
    }

    fn detail_bytes(&self) -> usize {
        const MARKUP: usize = 120;
        let worst = self.rows.iter().flat_map(|row| &row.worst);
        let worst = worst.map(|worst| MARKUP + worst.place.len() + worst.board.len());
        self.charts.iter().map(|chart| chart.svg.len()).chain(worst).sum()
    }
}

/// A line for each way in which cases were left unsolved, with each entrant's count and an example if there is one.
fn failures(standings: &[Standing]) -> impl Iterator<Item = String> {
    type Kind = (&'static str, Status, fn(&Standing) -> usize);
    const KINDS: [Kind; 4] = [
        ("Wrong", Status::Wrong, |standing| standing.counts.wrong),
        ("Crashed", Status::Crashed, |standing| standing.counts.crashed),
        ("Unsupported", Status::Unsupported, |standing| standing.counts.unsupported),
        ("Stopped by a limit", Status::Stopped, |standing| standing.counts.stopped),
    ];
    KINDS.into_iter().filter_map(move |(kind, status, count)| {
        let describe = |standing @ Standing { name, counts, failures, .. }: &Standing| {
            let example = failures.iter().find(|(known, _)| *known == status);
            let example = example.map(|(_, example)| format!(" (such as {example})")).unwrap_or_default();
            format!("{name} on {} of {}{example}", grouped(count(standing) as u64), grouped(counts.total() as u64))
        };
        let failed = Vec::from_iter(standings.iter().filter(|standing| count(standing) > 0).map(describe));
        (!failed.is_empty()).then(|| format!("{kind}: {}.", failed.join("; ")))
    })
}

impl Row {
    fn new(manifest: &Manifest, standing: &Standing) -> Self {
        let ratio =
            |pick: fn(&Paired) -> Ratio| standing.versus_best.map_or("–".into(), |paired| paired.figures(pick));
        let at_least = if standing.counts.stopped > 0 { "≥" } else { "" };
        let guesses = |mean: f64| if mean < 1e3 { format_factor(mean) } else { grouped(mean.round() as u64) };
        Self {
            rank: standing.rank,
            name: display_name(manifest, standing),
            swatch: Pen::of(standing).swatch(),
            verdict: standing.verdict(),
            figures: [
                ratio(|paired| paired.geometric),
                ratio(|paired| paired.total),
                solved(standing),
                time_or_dash(standing.median_ns),
                time_or_dash(standing.p90_ns),
                time_or_dash(standing.p99_ns),
                time_or_dash(standing.max_ns),
                time_or_dash(standing.par2_ns),
                standing.mean_guesses.map_or("–".into(), |mean| format!("{at_least}{}", guesses(mean))),
            ],
            worst: standing.worst.iter().map(Worst::new).collect(),
        }
    }
}

impl Worst {
    fn new(WorstCase { point, place, board }: &WorstCase) -> Self {
        let mut outcome = format_time(point.ns);
        if point.status != Status::Solved {
            outcome = format!("{} after {outcome}", point.status.word());
        }
        outcome.extend(point.guesses.map(|guesses| format!(", {}", counted(guesses, "guess", "guesses"))));
        let board = match board.char_indices().nth(BOARD_CHARS) {
            Some((end, _)) => format!("{}… (whole in records.jsonl)", &board[..end]),
            None => board.clone(),
        };
        Self { place: place.clone(), outcome, board }
    }
}
