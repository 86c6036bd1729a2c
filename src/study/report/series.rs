//! What a report says of one series of a sweep.

use super::chart::{self, Chart};
use super::text::caveats;
use crate::study::{Results, Sweep};

pub(super) struct SeriesSection<'a> {
    pub title: String,
    pub conclusion: String,
    pub chart: Chart,
    pub entrants: Vec<&'a str>,
    /// Each x, with each entrant's success rate and median time.
    pub rows: Vec<(f64, Vec<Vec<String>>)>,
    pub notes: Vec<String>,
}

impl<'a> SeriesSection<'a> {
    pub(crate) fn new(results: &'a Results, index: usize, sweep: &Sweep<'_>) -> Self {
        let entrants: Vec<&str> = results.manifest.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        let rows = sweep.points.iter().map(|&(x, corpus)| {
            (x, (0..entrants.len()).map(|entrant| corpus.of(entrant).success_and_median()).collect())
        });
        Self {
            title: sweep.title().to_owned(),
            conclusion: sweep.conclusion(results.x_label()),
            chart: chart::of_series(results, index, sweep),
            rows: rows.collect(),
            entrants,
            notes: sweep.examples().into_iter().chain(caveats(&results.manifest)).collect(),
        }
    }
}
