//! `summary.csv`: a row for each entrant on each corpus, in plain numbers.

use std::collections::BTreeSet;

use crate::format::Row;
use crate::study::{Bound, Ratio, Results, Standing};

impl Results {
    /// The text of `summary.csv`: a row for each entrant on each corpus.
    pub fn to_csv(&self) -> String {
        let mut out = self.rows().next().map(|row| Row::heading(row.names())).unwrap_or_default().into_bytes();
        self.rows().for_each(|row| row.write_csv(&mut out));
        String::from_utf8_lossy(&out).into_owned()
    }

    /// The same rows as JSON Lines, with `null` for an empty field.
    pub fn to_jsonl(&self) -> String {
        let mut out = Vec::new();
        self.rows().for_each(|row| row.write_json(&mut out));
        String::from_utf8_lossy(&out).into_owned()
    }

    fn rows(&self) -> impl Iterator<Item = Row> {
        let rankings = self.rankings.iter().enumerate();
        let counters = BTreeSet::from_iter(self.standings().flat_map(Standing::counters).map(|(name, _)| name));
        let standings = rankings.flat_map(|(corpus, ranking)| ranking.standings.iter().map(move |it| (corpus, it)));
        standings.map(move |(corpus, standing)| {
            counters.iter().filter(|&&name| name != "guesses").fold(self.row(corpus, standing), |row, name| {
                // `mean_ns` is taken.
                let column = format!("mean_{}{name}", if *name == "ns" { "counter_" } else { "" });
                row.with_decimal(column, factor(standing.counter(name)))
            })
        })
    }

    /// Programs read these columns, so new ones go at the end.
    fn row(&self, corpus: usize, standing: &Standing) -> Row {
        let time = |value: Option<f64>| value.map(|value| format!("{value:.1}"));
        let with_ratio = |row: Row, [estimate, low, high]: [&'static str; 3], ratio: Option<Ratio>| {
            let (lower, upper) = ratio.and_then(|ratio| ratio.interval).unzip();
            let row = row.with_decimal(estimate, factor(ratio.map(|ratio| ratio.estimate)));
            row.with_decimal(low, factor(lower)).with_decimal(high, factor(upper))
        };
        let (ranking, counts, versus) = (&self.rankings[corpus], standing.counts, standing.versus_best);
        let bound = versus.map(|versus| match versus.bound {
            Bound::Exact => "exact",
            Bound::AtLeast => "at_least",
            Bound::AtMost => "at_most",
            Bound::Rough => "rough",
        });
        let caveats = self.caveats.iter().filter_map(|caveat| caveat.in_short(corpus));
        let caveats = Vec::from_iter(self.manifest.entrants[standing.entrant].caveat().into_iter().chain(caveats));
        let row = (Row::default().with("corpus", ranking.name()).with("entrant", standing.name()))
            .with("rank", standing.rank)
            .with("verdict", standing.verdict())
            .with("cases", counts.total())
            .with("solved", counts.solved)
            .with("stopped", counts.stopped)
            .with("unsupported", counts.unsupported)
            .with("crashed", counts.crashed)
            .with("wrong", counts.wrong)
            .with_decimal("median_ns", time(standing.median_ns))
            .with_decimal("p90_ns", time(standing.p90_ns))
            .with_decimal("p99_ns", time(standing.p99_ns))
            .with_decimal("max_ns", time(standing.max_ns))
            .with_decimal("mean_ns", time(standing.mean_ns))
            .with_decimal("par2_ns", time(standing.par2_ns))
            .with_decimal("mean_guesses", factor(standing.counter("guesses")))
            .with("pairs", versus.map(|versus| versus.pairs));
        let row = with_ratio(row, ["ratio", "ratio_low", "ratio_high"], versus.map(|versus| versus.typical));
        with_ratio(row, ["total_ratio", "total_ratio_low", "total_ratio_high"], versus.map(|versus| versus.total))
            .with("bound", bound)
            .with("caveat", (!caveats.is_empty()).then(|| caveats.join("; ")))
            .with("gave_up", counts.gave_up)
            .with("unchecked", counts.unchecked)
            .with_decimal("success", factor(standing.success.map(|rate| rate.estimate)))
            .with_decimal("success_low", factor(standing.success.map(|rate| rate.low)))
            .with_decimal("success_high", factor(standing.success.map(|rate| rate.high)))
            .with("series", ranking.sweep.as_ref().map(|point| &*point.series).filter(|series| !series.is_empty()))
            .with_decimal("x", ranking.sweep.as_ref().map(|point| point.x.to_string()))
            .with_decimal("no_guess", factor(standing.share_without_guess()))
            .with_decimal("per_second", factor(standing.puzzles_per_second()))
            .with("peak_bytes", standing.peak_memory())
    }
}

fn factor(value: Option<f64>) -> Option<String> {
    value.filter(|value| value.is_finite()).map(|value| format!("{value:.6}"))
}
