//! One entrant's times against another's, on the same cases.

use std::collections::BTreeMap;

use super::runs::Runs;
use crate::study::statistics::{self, Pair};
use crate::study::{Direction, Manifest, Ratio, Status};

/// One entrant's times over another's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paired {
    pub pairs: usize,
    /// How many blocks they fall in.
    pub(super) blocks: usize,
    /// The geometric mean of the pairs' ratios: how they compare on a typical puzzle.
    pub geometric: Ratio,
    /// The ratio of total times, in which the slow puzzles weigh most.
    pub total: Ratio,
    pub bound: Bound,
}

/// What stopped runs, which count at the time they had used, make of a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both sides had stopped runs.
    Rough,
}

/// Which pairs of runs a ratio covers.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::study) enum Scope {
    /// One solved it, and the other solved it or was stopped.
    SolvedByEither,
    SolvedByBoth,
}

impl Paired {
    /// What one of the two ratios shows. A bound shows only the side that more time could not have undone.
    pub fn claim(&self, ratio: Ratio) -> Option<Direction> {
        let direction = ratio.direction();
        let holds = matches!(
            (self.bound, direction),
            (Bound::Exact, _) | (Bound::AtLeast, Direction::Slower) | (Bound::AtMost, Direction::Faster)
        );
        holds.then_some(direction)
    }

    /// What it shows of a typical puzzle.
    pub fn direction(&self) -> Option<Direction> {
        self.claim(self.geometric)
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
    own: &Runs,
    other: &Runs,
    scope: Scope,
) -> Option<Paired> {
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
        let (geometric, total) = statistics::paired_ratios(&own.timings, &other.timings, &blocks, seed);
        Paired { pairs: blocks.iter().map(Vec::len).sum(), blocks: blocks.len(), geometric, total, bound }
    })
}
