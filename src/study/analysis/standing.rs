//! How one entrant did on one corpus.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::time::Duration;

use super::{Comparison, Counts, Judged};
use crate::study::disturbance::Disturbance;
use crate::study::measure::MEMORY;
use crate::study::series::RunId;
use crate::study::statistics::percentile;
use crate::study::{Provenance, Rate, Status, Trials};
use crate::{Layout, Registry, Solver, SpecError};

const WORST_CASES: usize = 5;

/// How one entrant did on one corpus.
///
/// A run's time is the median of its repeats. Where the ranking [is withheld](super::Ranking::is_ranked), the times are
/// what the clock read, and say little.
#[derive(Clone)]
pub struct Standing {
    /// Its place in the manifest's entrants, which is the same for every corpus: pick its colour by this.
    pub(crate) entrant: usize,
    pub(crate) name: String,
    spec: Option<String>,
    /// From 1, unless the ranking is withheld.
    pub(crate) rank: Option<usize>,
    pub(crate) counts: Counts,
    /// The share of its runs that it solved. `None` if it made none.
    pub(crate) success: Option<Rate>,
    /// Whether it has several runs of a case, from seeds or from repeats that ended differently.
    pub(crate) has_many_runs: bool,
    pub(super) is_erratic: bool,
    /// Whether it gave a wrong answer on any corpus of the study.
    disqualified: bool,
    /// Percentiles over the runs it supports, where unsolved ones are the slowest. `None` falls among those.
    pub(crate) median_ns: Option<f64>,
    pub(crate) p90_ns: Option<f64>,
    pub(crate) p99_ns: Option<f64>,
    pub(crate) max_ns: Option<f64>,
    /// The mean over solved and stopped runs, a stopped one at the time it had used. If any was stopped, it is a
    /// lower bound.
    pub(crate) mean_ns: Option<f64>,
    /// The mean over the runs it supports, where an unsolved one costs twice the timeout.
    pub(crate) par2_ns: Option<f64>,
    /// Each counter's mean over the same runs as `mean_ns`, which is a lower bound when that is.
    counters: BTreeMap<String, f64>,
    /// For each measure that was chosen and that single runs have, its values on the solved ones.
    pub(crate) samples: BTreeMap<String, Vec<u64>>,
    peak_bytes: Option<u64>,
    /// Its times over the best entrant's. `None` for the best, the disqualified, and those with no case in common.
    pub(crate) versus_best: Option<Comparison>,
    /// Every run, by case. There can be a million, so thin them out before plotting.
    pub(crate) points: Vec<Point>,
    /// Its few slowest cases, unsolved ones first.
    pub(crate) worst: Vec<WorstCase>,
    /// An example of each kind of failure, as a phrase with the place and the reason.
    pub(crate) failures: Vec<(Status, String)>,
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
    pub disturbance: Disturbance,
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
    pub(crate) fn solved_ns(&self) -> Option<f64> {
        (self.status == Status::Solved).then_some(self.ns)
    }
}

impl Standing {
    pub(super) fn new(trials: &Trials, corpus: usize, entrant: usize, judged: &Judged, disqualified: bool) -> Self {
        let (series, runs) = (&trials.corpora[corpus].series[entrant], &judged.runs);
        let points = runs.each.iter().enumerate().map(|(index, run)| Point {
            id: run.id,
            status: run.status,
            ns: runs.timings.typical(index),
            guesses: series.counter("guesses", run.id),
            disturbance: run.disturbance,
        });
        let points: Vec<Point> = points.collect();
        let counts = Counts { confirmed: judged.confirmed, unchecked: judged.unchecked, ..runs.counts() };
        let copies = trials.manifest.settings.copies();
        let puzzles = points.chunk_by(|a, b| a.id.case / copies == b.id.case / copies);

        let mut supported: Vec<&Point> = points.iter().filter(|point| point.status != Status::Unsupported).collect();
        supported.sort_by(|a, b| a.solved_ns().is_none().cmp(&b.solved_ns().is_none()).then(a.ns.total_cmp(&b.ns)));
        let at = |percent| if supported.is_empty() { None } else { percentile(&supported, percent).solved_ns() };
        let timed = || points.iter().filter(|point| point.status == Status::Solved || point.status.is_stopped());
        let mean_of = |name: &str| mean(timed().filter_map(|point| Some(series.counter(name, point.id)? as f64)));
        let sample = |name: &String| {
            let value = |point: &Point| {
                if name == MEMORY { series.peak_bytes(point.id) } else { series.counter(name, point.id) }
            };
            (name.clone(), points.iter().filter(|point| point.status == Status::Solved).filter_map(value).collect())
        };
        let penalty = 2.0 * trials.manifest.corpora[corpus].timeout_ns as f64;
        let mut listed = HashSet::new();
        let worst = supported.iter().rev().filter(|point| listed.insert(point.id.case)).take(WORST_CASES);

        let recorded = series.details.iter().map(|(status, run, detail)| (*status, *run, detail));
        let disputed = judged.dispute.iter().map(|(run, detail)| (Status::Wrong, *run, detail));
        let describe =
            |(status, run, detail)| (status, format!("{}: {detail}", trials.describe_run(corpus, entrant, run)));
        Self {
            entrant,
            name: trials.manifest.entrants[entrant].name.clone(),
            spec: trials.manifest.entrants[entrant].spec().map(String::from),
            rank: None,
            counts,
            success: Rate::of(puzzles.map(|runs| (runs.iter().filter_map(Point::solved_ns).count(), runs.len()))),
            has_many_runs: points.windows(2).any(|pair| pair[0].id.case == pair[1].id.case),
            is_erratic: runs.is_erratic,
            disqualified,
            median_ns: at(50),
            p90_ns: at(90),
            p99_ns: at(99),
            max_ns: at(100),
            mean_ns: mean(timed().map(|point| point.ns)),
            par2_ns: mean(supported.iter().map(|point| point.solved_ns().unwrap_or(penalty))),
            counters: series.counter_names().filter_map(|name| Some((name.clone(), mean_of(name)?))).collect(),
            samples: trials.manifest.measures.iter().map(sample).collect(),
            peak_bytes: timed().filter_map(|point| series.peak_bytes(point.id)).max(),
            versus_best: None,
            worst: worst.map(|&&point| WorstCase::new(trials, corpus, entrant, point)).collect(),
            failures: recorded.chain(disputed).map(describe).collect(),
            points,
        }
    }

    /// The median where refusals count as unsolved too, so that it is of the same puzzles as any other entrant's.
    pub(crate) fn overall_median_ns(&self) -> Option<f64> {
        let mut times: Vec<f64> = self.points.iter().filter_map(Point::solved_ns).collect();
        times.sort_by(f64::total_cmp);
        times.get(self.points.len().div_ceil(2).checked_sub(1)?).copied()
    }

    /// The spec as it was given, or an external solver's name. It is unique in the study.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place, from 1: by the share solved, then by [PAR-2](Standing::par2). `None` if the ranking is withheld.
    pub fn rank(&self) -> Option<usize> {
        self.rank
    }

    /// Its runs, by how they ended.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The share of its runs that it solved, unless it made none.
    pub fn success(&self) -> Option<Rate> {
        self.success
    }

    /// The median time of the runs that it did not refuse, or `None` if that falls on an unsolved one.
    pub fn median(&self) -> Option<Duration> {
        self.median_ns.map(duration)
    }

    /// Likewise the 99th percentile.
    pub fn p99(&self) -> Option<Duration> {
        self.p99_ns.map(duration)
    }

    /// The mean time of the runs that were solved or stopped. If any was stopped, it is a lower bound.
    pub fn mean(&self) -> Option<Duration> {
        self.mean_ns.map(duration)
    }

    /// The mean time of the runs that it did not refuse, where an unsolved one costs twice the timeout.
    pub fn par2(&self) -> Option<Duration> {
        self.par2_ns.map(duration)
    }

    /// The mean of a counter over the same runs as [`Standing::mean`]: `guesses`, `dead_ends`, or one of the strategy's own.
    pub fn counter(&self, name: &str) -> Option<f64> {
        self.counters.get(name).copied()
    }

    /// The mean of each counter, by name.
    pub fn counters(&self) -> impl Iterator<Item = (&str, f64)> {
        self.counters.iter().map(|(name, &mean)| (name.as_str(), mean))
    }

    /// The share of its runs that it solved with no guess, from 0 to 1, if it counts guesses.
    pub fn share_without_guess(&self) -> Option<f64> {
        let easy = self.points.iter().filter(|point| point.status == Status::Solved && point.guesses == Some(0));
        self.counter("guesses").map(|_| easy.count() as f64 / self.points.len() as f64)
    }

    /// The runs that it solved, over the seconds that it spent on those and on the stopped ones.
    pub fn puzzles_per_second(&self) -> Option<f64> {
        let Counts { solved, stopped, .. } = self.counts;
        self.mean_ns.map(|mean| 1e9 * solved as f64 / (mean * (solved + stopped) as f64))
    }

    /// The most bytes that it held on any puzzle, if the study [measured](crate::study::Study::measures) `memory`.
    ///
    /// For a strategy that is its heap, set-up included. For a program it is all that its processes hold resident.
    pub fn peak_memory(&self) -> Option<u64> {
        self.peak_bytes
    }

    /// Its times over the winner's. `None` for the winner, the disqualified, one with no puzzle in common, and where the
    /// ranking is withheld.
    pub fn versus_winner(&self) -> Option<Comparison> {
        self.versus_best
    }

    /// The first example of each way in which it crashed, refused or went wrong, with the puzzle's place.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.examples().map(|(_, example)| example)
    }

    /// Whether it gave a wrong answer anywhere in the study.
    pub fn is_disqualified(&self) -> bool {
        self.disqualified
    }

    /// A solver with this strategy and its options, and with no limits.
    ///
    /// # Errors
    /// If it is an external program, or `registry` lacks it.
    pub fn solver(&self, registry: &Registry) -> Result<Solver, SpecError> {
        let external =
            || SpecError::new(format!("{} is an external program, and no strategy", self.name.escape_debug()));
        registry.build(self.spec.as_deref().ok_or_else(external)?)
    }
}

/// Without every run.
impl fmt::Debug for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Standing").field("name", &self.name).field("rank", &self.rank).field("counts", &self.counts))
            .field("median", &self.median())
            .finish_non_exhaustive()
    }
}

fn duration(nanos: f64) -> Duration {
    Duration::from_nanos(nanos.round() as u64)
}

impl WorstCase {
    fn new(trials: &Trials, corpus: usize, entrant: usize, point: Point) -> Self {
        let stored = trials.corpora[corpus].boards.get(&point.id.case);
        let board = stored.map(|stored| stored.text.to_string()).unwrap_or_default();
        let layout = match (stored.and_then(|stored| stored.layout.as_deref()), &trials.manifest.corpora[corpus].source)
        {
            (Some(layout), _) => layout.parse().ok(),
            (None, Provenance::Builtin { .. }) => Layout::for_side(board.len().isqrt()).ok(),
            // Without the option, a file may have named each puzzle's own layout.
            (None, source) => source.reading().and_then(|reading| reading.layout.as_ref()?.parse().ok()),
        };
        Self { point, place: trials.describe_run(corpus, entrant, point.id), board, layout }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
