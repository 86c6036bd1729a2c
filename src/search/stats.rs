//! What a search did, in numbers that are the same on every run.

use smallvec::SmallVec;

/// The counters of one search. They hold no time, so two runs did the same work exactly when they are `==`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub(super) guesses: u64,
    pub(super) dead_ends: u64,
    pub(super) solutions: u64,
    own: SmallVec<[(&'static str, u64); 4]>,
    /// See `Strategy::splits_in_two`.
    derives_nodes: bool,
}

impl Stats {
    pub(super) fn new(derives_nodes: bool) -> Self {
        Self { derives_nodes, ..Self::default() }
    }

    /// Choices made while an untried alternative remained.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// States given up because they held a contradiction.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// Solutions found. After a stop, this is a lower bound on the board's count.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// One of the strategy's own counters, such as `nodes`.
    pub fn counter(&self, name: &str) -> Option<u64> {
        self.counters().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// The strategy's own counters, in the order of their first use. Every complete built-in one has `nodes`, and those
    /// that infer have `propagations`.
    pub fn counters(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let nodes = self.guesses + self.dead_ends + self.solutions;
        let is_derived = |name: &&str| self.derives_nodes && self.own.iter().all(|(own, _)| own != name);
        self.own
            .iter()
            .copied()
            .chain(["nodes", "propagations"].into_iter().filter(is_derived).map(move |name| (name, nodes)))
    }

    /// Every counter that output and records name. The common ones come last, so that in a map they win.
    pub(crate) fn all_counters(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counters().chain([("guesses", self.guesses), ("dead_ends", self.dead_ends)])
    }

    pub(super) fn add(&mut self, name: &'static str, amount: u64) {
        match self.own.iter_mut().find(|(known, _)| *known == name) {
            Some((_, value)) => *value = value.saturating_add(amount),
            None => self.own.push((name, amount)),
        }
    }

    #[inline]
    pub(super) fn reset(&mut self) {
        (self.guesses, self.dead_ends, self.solutions) = (0, 0, 0);
        self.own.clear();
    }
}
