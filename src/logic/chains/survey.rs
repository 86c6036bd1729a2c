//! Which candidates rule themselves out along a plain chain, found for 128 of them at a time.
//!
//! Each assumption is one bit of a word, so one breadth-first search serves them all. Only the few candidates that
//! it singles out need a [`Branch`](super::Branch) of their own.

use super::graph::{ImplicationGraph, Links};

type Assumptions = u128;

#[derive(Default)]
pub(crate) struct Survey {
    /// The links and the longest chain that `refuted` is for, unless it is out of date.
    scope: Option<(Links, usize)>,
    /// Candidates, each with the nodes of its shortest chain.
    refuted: Vec<(usize, usize)>,
    /// If the first of these is false, the second is true.
    strong_links: Vec<(usize, usize)>,
    /// For each candidate, the assumptions under which it is true, and false.
    on: Vec<Assumptions>,
    off: Vec<Assumptions>,
    /// What the last round added to `on`.
    fresh: Vec<(usize, Assumptions)>,
}

impl Survey {
    pub(super) fn forget(&mut self) {
        self.scope = None;
    }

    /// In order, at least those candidates that lead to their own removal in up to `most` nodes, with that number.
    pub fn refuted(&mut self, graph: &ImplicationGraph, links: Links, most: usize) -> &[(usize, usize)] {
        if self.scope.is_none_or(|(known, longest)| known != links || longest < most) {
            self.scope = Some((links, most));
            self.refuted.clear();
            self.strong_links.clear();
            for candidate in 0..graph.len() {
                graph.strong_links(candidate, links).for_each(|partner| self.strong_links.push((candidate, partner)));
            }
            for first in (0..graph.len()).step_by(Assumptions::BITS as usize) {
                self.assume_from(first, graph, links, most);
            }
            self.refuted.sort_unstable();
        }
        &self.refuted
    }

    fn assume_from(&mut self, first: usize, graph: &ImplicationGraph, links: Links, most: usize) {
        let Self { refuted, strong_links, on, off, fresh, .. } = self;
        let assumed = first..graph.len().min(first + Assumptions::BITS as usize);
        for list in [&mut *on, &mut *off] {
            list.clear();
            list.resize(graph.len(), 0);
        }
        fresh.clear();
        fresh.extend(assumed.clone().map(|candidate| (candidate, 1 << (candidate - first))));
        fresh.iter().for_each(|&(candidate, bit)| on[candidate] = bit);
        let (mut standing, mut nodes) = (Assumptions::MAX, 2);
        while !fresh.is_empty() && nodes <= most {
            for (candidate, assumptions) in fresh.drain(..) {
                graph.weak_links(candidate, links).iter().for_each(|&rival| off[usize::from(rival)] |= assumptions);
            }
            let mut bit = 1;
            for (candidate, &off) in assumed.clone().zip(&off[assumed.clone()]) {
                if off & bit & standing != 0 {
                    refuted.push((candidate, nodes));
                    standing &= !bit;
                }
                bit <<= 1;
            }
            for &(candidate, partner) in strong_links.iter() {
                let new = off[candidate] & standing & !on[partner];
                if new != 0 {
                    on[partner] |= new;
                    fresh.push((partner, new));
                }
            }
            nodes += 2;
        }
    }
}
