//! What the page and the Markdown summary say. Their templates only lay it out.

use askama::Template;

use super::chart::{self, Chart, Width};
use super::facts::{Fact, facts};
use super::lead::{Shortfall, headline, scope, shortfalls, winners};
use super::section::{Section, headings};
use super::series::SeriesSection;
use super::text::{breakable, figure, visible};
use crate::study::{CONFIDENCE_PERCENT, Results};
use crate::text::terminal_safe;

const STYLE: &str = include_str!("report.css");
/// Once the corpora's charts and worst puzzles have taken this much of the page, later corpora link to their charts.
const DETAIL_BYTES: usize = 3_000_000;
/// A longer list, such as the corpora of a sweep, starts folded.
const MOST_OPEN_FACTS: usize = 12;

pub(super) struct Document<'a> {
    results: &'a Results,
    headline: String,
    scope: String,
    shortfalls: Vec<Shortfall>,
    winners: Vec<(&'a str, String)>,
    assurance: String,
    /// Of all the series, if there is a sweep.
    pub sweep_chart: Option<String>,
    series: Vec<SeriesSection<'a>>,
    /// Of the corpora outside any sweep, if there are some.
    pub wide_ranking: Option<String>,
    headings: Vec<&'a str>,
    sections: Vec<Section<'a>>,
    facts: Vec<(&'static str, Vec<Fact>)>,
}

#[derive(Template)]
#[template(path = "study/report/report.html")]
struct Page<'a> {
    doc: &'a Document<'a>,
    narrow_ranking: Option<String>,
}

#[derive(Template)]
#[template(path = "study/report/summary.md")]
struct Summary<'a> {
    doc: &'a Document<'a>,
    /// A code block holds any text as it is, provided that it stays on one line.
    command: &'a str,
}

impl<'a> Document<'a> {
    pub(crate) fn new(results: &'a Results) -> Self {
        let mut detail_bytes = 0;
        let sections = results.lone_corpora().map(|(index, _)| {
            let mut section = Section::new(results, index);
            detail_bytes += section.detail_bytes();
            section.is_detailed = detail_bytes <= DETAIL_BYTES;
            section
        });
        let sweeps = results.sweeps();
        Self {
            results,
            headline: headline(results),
            scope: scope(&results.manifest),
            shortfalls: shortfalls(results),
            winners: winners(results),
            assurance: results.assurance(),
            sweep_chart: (!sweeps.is_empty()).then(|| chart::sweep(results, &sweeps, Width::Wide)),
            series: sweeps.iter().enumerate().map(|(index, sweep)| SeriesSection::new(results, index, sweep)).collect(),
            wide_ranking: chart::ranking(results, Width::Wide),
            headings: headings(&results.manifest),
            sections: sections.collect(),
            facts: facts(&results.manifest),
        }
    }

    pub(crate) fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.series.iter().map(|series| &series.chart).chain(self.sections.iter().flat_map(|section| &section.charts))
    }

    pub(crate) fn html(&self) -> askama::Result<String> {
        let page = Page { doc: self, narrow_ranking: chart::ranking(self.results, Width::Narrow) };
        page.render().map(|page| visible(&page) + "\n")
    }

    pub(crate) fn markdown(&self) -> askama::Result<String> {
        Summary { doc: self, command: &terminal_safe(&self.results.manifest.command) }.render().map(|text| text + "\n")
    }

    /// How to read a table.
    fn glossary(&self) -> Vec<(&str, String)> {
        let typical = format!(
            "Its time over the best strategy's, as a geometric mean over the puzzles, with a {CONFIDENCE_PERCENT}% \
             bootstrap interval that covers the choice of puzzles and the noise. An interval that holds 1 reads \
             \"no detectable difference\". A stopped puzzle counts at the time it had used, which makes the ratio a \
             bound (≥, ≤). A bound that points the wrong way supports no claim, and is left out."
        );
        let total = "Its total time over the best strategy's. Slow puzzles weigh most in it, so its interval also allows for \
                     harder ones than the sample has. Where those could raise it by any factor, the interval ends in ∞.";
        let percentiles = "A puzzle's time is the median of its repeats, and it is solved if most were. Unsolved puzzles count as the slowest, and a \
                           dash is a percentile that falls among them.";
        let par2 = "The mean time, where an unsolved puzzle costs twice the timeout. The rank goes by the share \
                    solved, then by PAR-2. A wrong answer disqualifies.";
        let success = format!(
            "The share of runs that were solved. A random strategy has a run for each seed on each puzzle. The \
             {CONFIDENCE_PERCENT}% interval counts puzzles and not runs, since the runs of one puzzle tend to fail together."
        );
        let measures =
            self.results.manifest.chosen_measures().into_iter().map(|it| (it.name(), it.meaning().to_owned()));
        [
            ("success", success),
            ("typical ratio", typical),
            ("total ratio", total.to_owned()),
            ("median, p90, p99", percentiles.to_owned()),
            ("PAR-2", par2.to_owned()),
        ]
        .into_iter()
        .chain(measures)
        .collect()
    }
}
