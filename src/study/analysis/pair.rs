//! One entrant's times against another's, on the same cases.

use std::collections::{BTreeMap, BTreeSet};

use super::runs::Runs;
use crate::study::series::Series;
use crate::study::statistics::{self, Pair};
use crate::study::{Direction, Manifest, Ratio, Status};

/// One entrant's times over another's, on the same puzzles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How many pairs of runs it covers.
    pub pairs: usize,
    /// How many blocks they fall in.
    pub(super) blocks: usize,
    /// The geometric mean of the pairs' ratios: how they compare on a typical puzzle.
    pub typical: Ratio,
    /// The ratio of total times, in which the slow puzzles weigh most.
    pub total: Ratio,
    /// The same, with an interval that allows for no puzzle unlike those seen.
    pub(crate) total_as_seen: Ratio,
    /// Whether the ratios are exact, or only bounds.
    pub bound: Bound,
}

/// What stopped runs, which count at the time they had used, make of a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bound {
    /// There were none.
    Exact,
    /// This entrant had some, so the truth is no lower.
    AtLeast,
    /// The other had some, so the truth is no higher.
    AtMost,
    /// Both had some, so it supports no claim.
    Rough,
}

/// Which pairs of runs a ratio covers.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::study) enum Scope {
    /// One solved it, and the other solved it or was stopped.
    SolvedByEither,
    SolvedByBoth,
}

impl Comparison {
    /// What one of the two ratios shows. A bound shows only the side that more time could not have undone.
    pub(crate) fn claim(&self, ratio: Ratio) -> Option<Direction> {
        let direction = ratio.direction();
        let holds = matches!(
            (self.bound, direction),
            (Bound::Exact, _) | (Bound::AtLeast, Direction::Slower) | (Bound::AtMost, Direction::Faster)
        );
        holds.then_some(direction)
    }

    /// What it shows of a typical puzzle, or `None` if more time for the stopped runs could have undone that.
    pub fn direction(&self) -> Option<Direction> {
        self.claim(self.typical)
    }
}

/// Pairs the runs of each case. Where one side has fewer, each of them meets an equal share of the other's.
pub(in crate::study) fn matched<'a>(own: &'a Runs, other: &'a Runs) -> impl Iterator<Item = Pair> + 'a {
    let of_case = |runs: &Runs, case| {
        runs.each.partition_point(|run| run.id.case < case)..runs.each.partition_point(|run| run.id.case <= case)
    };
    own.each.chunk_by(|a, b| a.id.case == b.id.case).flat_map(move |runs| {
        let (own, other) = (of_case(own, runs[0].id.case), of_case(other, runs[0].id.case));
        let pairs = if other.is_empty() { 0 } else { own.len().max(other.len()) };
        (0..pairs).map(move |pair| (own.start + pair * own.len() / pairs, other.start + pair * other.len() / pairs))
    })
}

/// `own` over `other`, which may come from another study of the same cases.
pub(in crate::study) fn pair(
    manifest: &Manifest,
    corpus: usize,
    (own_series, own): (&Series, &Runs),
    (other_series, other): (&Series, &Runs),
    scope: Scope,
) -> Option<Comparison> {
    let mut blocks: BTreeMap<usize, Vec<Pair>> = BTreeMap::new();
    let (mut own_stopped, mut other_stopped) = (false, false);
    for (a, b) in matched(own, other) {
        match (own.each[a].status, other.each[b].status) {
            (Status::Solved, Status::Solved) => {}
            _ if scope == Scope::SolvedByBoth => continue,
            (status, Status::Solved) if status.is_stopped() => own_stopped = true,
            (Status::Solved, status) if status.is_stopped() => other_stopped = true,
            _ => continue,
        }
        blocks.entry(manifest.block_of(corpus, own.each[a].id.case)).or_default().push((a, b));
    }
    let blocks: Vec<Vec<Pair>> = blocks.into_values().collect();
    let bound = match (own_stopped, other_stopped) {
        (false, false) => Bound::Exact,
        (true, false) => Bound::AtLeast,
        (false, true) => Bound::AtMost,
        (true, true) => Bound::Rough,
    };
    (!blocks.is_empty()).then(|| {
        let seed = manifest.settings.seed;
        let (typical, total_as_seen) = statistics::paired_ratios(&own.timings, &other.timings, &blocks, seed);
        let pairs = Vec::from_iter(blocks.iter().flatten().copied());
        // Two that make the same search have no puzzle on which one is far the slower.
        let is_same_search =
            pairs.iter().all(|&(a, b)| own_series.counts_as(own.each[a].id, other_series, other.each[b].id));
        let total = if is_same_search || blocks.len() < statistics::FEWEST_BLOCKS {
            total_as_seen
        } else {
            let puzzles =
                BTreeSet::from_iter(pairs.iter().map(|&(a, _)| own.each[a].id.case / manifest.settings.copies()));
            let times = pairs.iter().map(|&(a, b)| (own.timings.typical(a), other.timings.typical(b)));
            total_as_seen.allowing_for_unseen(times.collect(), puzzles.len())
        };
        Comparison { pairs: pairs.len(), blocks: blocks.len(), typical, total, total_as_seen, bound }
    })
}
