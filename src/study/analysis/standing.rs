//! How one entrant did on one corpus.

use std::collections::HashSet;

use super::{Counts, Judged, Paired};
use crate::Layout;
use crate::study::series::RunId;
use crate::study::statistics::percentile;
use crate::study::{Rate, Results, Source, Status};

const WORST_CASES: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// Its place in the manifest's entrants, which is the same for every corpus: pick its colour by this.
    pub entrant: usize,
    pub name: String,
    /// From 1.
    pub rank: usize,
    pub counts: Counts,
    /// The share of its runs that it solved. `None` if it made none.
    pub success: Option<Rate>,
    /// Whether it has several runs of a case, from seeds or from repeats that ended differently.
    pub has_many_runs: bool,
    pub(super) is_erratic: bool,
    pub(super) outvoted_timeouts: usize,
    /// Whether it gave a wrong answer on any corpus of the study.
    disqualified: bool,
    /// Percentiles over the runs it supports, where unsolved ones are the slowest. `None` falls among those.
    pub median_ns: Option<f64>,
    pub p90_ns: Option<f64>,
    pub p99_ns: Option<f64>,
    pub max_ns: Option<f64>,
    /// The mean over solved and stopped runs, a stopped one at the time it had used. If any was stopped, it is a
    /// lower bound.
    pub mean_ns: Option<f64>,
    /// The mean over the runs it supports, where an unsolved one costs twice the timeout.
    pub par2_ns: Option<f64>,
    /// The mean over the same runs as `mean_ns`, and a lower bound when that is. `None` if it reports no guesses.
    pub mean_guesses: Option<f64>,
    /// Its times over the best entrant's. `None` for the best, the disqualified, and those with no case in common.
    pub versus_best: Option<Paired>,
    /// Every run, by case. There can be a million, so thin them out before plotting.
    pub points: Vec<Point>,
    /// Its few slowest cases, unsolved ones first.
    pub worst: Vec<WorstCase>,
    /// An example of each kind of failure, as a phrase with the place and the reason.
    pub failures: Vec<(Status, String)>,
}

/// One run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// Its case is the same for every entrant.
    pub id: RunId,
    /// Never [`Status::Skipped`].
    pub status: Status,
    /// At least 1.
    pub ns: f64,
    pub guesses: Option<u64>,
}

/// A case that an entrant found hard.
#[derive(Clone, Debug)]
pub(crate) struct WorstCase {
    pub point: Point,
    /// Such as `hard, line 12 (shuffle 1)`.
    pub place: String,
    /// In line format. A 64x64 pencilmark board is very long.
    pub board: String,
    /// `None` if the records are too old to say.
    pub layout: Option<Layout>,
}

impl Point {
    /// Its time, unless it was not solved.
    pub fn solved_ns(&self) -> Option<f64> {
        (self.status == Status::Solved).then_some(self.ns)
    }
}

impl Standing {
    pub(super) fn new(results: &Results, corpus: usize, entrant: usize, judged: &Judged, disqualified: bool) -> Self {
        let (series, runs) = (&results.corpora[corpus].series[entrant], &judged.runs);
        let points = runs.each.iter().enumerate().map(|(index, run)| Point {
            id: run.id,
            status: run.status,
            ns: runs.timings.typical(index),
            guesses: series.counter("guesses", run.id),
        });
        let points: Vec<Point> = points.collect();
        let counts = Counts { confirmed: judged.confirmed, unchecked: judged.unchecked, ..runs.counts() };
        let copies = results.manifest.settings.copies();
        let puzzles = points.chunk_by(|a, b| a.id.case / copies == b.id.case / copies);

        let mut supported: Vec<&Point> = points.iter().filter(|point| point.status != Status::Unsupported).collect();
        supported.sort_by(|a, b| a.solved_ns().is_none().cmp(&b.solved_ns().is_none()).then(a.ns.total_cmp(&b.ns)));
        let at = |percent| if supported.is_empty() { None } else { percentile(&supported, percent).solved_ns() };
        let timed = || points.iter().filter(|point| point.status == Status::Solved || point.status.is_stopped());
        let penalty = 2.0 * results.manifest.corpora[corpus].timeout_ns as f64;
        let mut listed = HashSet::new();
        let worst = supported.iter().rev().filter(|point| listed.insert(point.id.case)).take(WORST_CASES);

        let recorded = series.details.iter().map(|(status, run, detail)| (*status, *run, detail));
        let disputed = judged.dispute.iter().map(|(run, detail)| (Status::Wrong, *run, detail));
        let describe =
            |(status, run, detail)| (status, format!("{}: {detail}", results.describe_run(corpus, entrant, run)));
        Self {
            entrant,
            name: results.manifest.entrants[entrant].name.clone(),
            rank: 0,
            counts,
            success: Rate::of(puzzles.map(|runs| (runs.iter().filter_map(Point::solved_ns).count(), runs.len()))),
            has_many_runs: points.windows(2).any(|pair| pair[0].id.case == pair[1].id.case),
            is_erratic: runs.is_erratic,
            outvoted_timeouts: runs.outvoted_timeouts,
            disqualified,
            median_ns: at(50),
            p90_ns: at(90),
            p99_ns: at(99),
            max_ns: at(100),
            mean_ns: mean(timed().map(|point| point.ns)),
            par2_ns: mean(supported.iter().map(|point| point.solved_ns().unwrap_or(penalty))),
            mean_guesses: mean(timed().filter_map(|point| Some(point.guesses? as f64))),
            versus_best: None,
            worst: worst.map(|&&point| WorstCase::new(results, corpus, entrant, point)).collect(),
            failures: recorded.chain(disputed).map(describe).collect(),
            points,
        }
    }

    /// The median where refusals count as unsolved too, so that it is of the same puzzles as any other entrant's.
    pub fn overall_median_ns(&self) -> Option<f64> {
        let mut times: Vec<f64> = self.points.iter().filter_map(Point::solved_ns).collect();
        times.sort_by(f64::total_cmp);
        times.get(self.points.len().div_ceil(2).checked_sub(1)?).copied()
    }

    /// Whether it gave a wrong answer anywhere in the study.
    pub fn is_disqualified(&self) -> bool {
        self.disqualified
    }
}

impl WorstCase {
    fn new(results: &Results, corpus: usize, entrant: usize, point: Point) -> Self {
        let stored = results.corpora[corpus].boards.get(&point.id.case);
        let board = stored.map(|stored| stored.text.to_string()).unwrap_or_default();
        let layout =
            match (stored.and_then(|stored| stored.layout.as_deref()), &results.manifest.corpora[corpus].source) {
                (Some(layout), _) => layout.parse().ok(),
                (None, Source::Builtin { .. }) => Layout::for_side(board.len().isqrt()).ok(),
                // Without the option, a file may have named each puzzle's own layout.
                (None, source) => source.reading().and_then(|reading| reading.layout.as_ref()?.parse().ok()),
            };
        Self { point, place: results.describe_run(corpus, entrant, point.id), board, layout }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
