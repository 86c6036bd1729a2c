//! An automaton unrolled along a fixed number of cells, so that it is a graph with a layer of edges for each cell.

use std::collections::HashMap;
use std::hash::Hash;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::model::DigitSet;

/// A transition of a [`LayeredGraph`]. The edges that leave a state share no digit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// The state before the cell is read.
    pub from: u32,
    /// The state after it.
    pub to: u32,
    /// Any of these takes it.
    pub digits: DigitSet,
}

/// An [`Automaton`](crate::Automaton) unrolled along its cells, as in Pesant's regular constraint.
///
/// State 0 is the start and the last state is the end. Every edge lies on a path between them.
#[derive(Clone, Debug)]
pub struct LayeredGraph {
    layers: Vec<Vec<Edge>>,
    states: usize,
    /// What it took to build.
    pub(super) steps: usize,
}

impl LayeredGraph {
    /// For each cell in order, its edges.
    #[inline]
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &[Edge]> + ExactSizeIterator + Clone {
        self.layers.iter().map(Vec::as_slice)
    }

    /// How many states there are, over all the layers.
    #[inline]
    pub fn states(&self) -> usize {
        self.states
    }

    /// Follows `step` from `start` over `length` cells. It is told each cell's place and value, and may reject them.
    ///
    /// Each step tried is taken from `budget`, and the result is `None` if that runs out.
    pub(crate) fn unroll<S: Clone + Eq + Hash>(
        (length, digits): (usize, DigitSet),
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
        budget: &mut usize,
    ) -> Option<Self> {
        let (mut layers, mut frontier, mut count) = (Vec::new(), vec![(0, start)], 1);
        let (mut numbers, before) = (HashMap::new(), *budget);
        for place in 0..length {
            *budget = budget.checked_sub(frontier.len() * digits.len())?;
            let mut edges: Vec<Edge> = Vec::new();
            numbers.clear();
            for (from, state) in std::mem::take(&mut frontier) {
                let first_edge = edges.len();
                for digit in digits {
                    let Some(next) = step(state.clone(), place, digit.get().into()) else { continue };
                    let to = match place + 1 == length {
                        true if accepts(next.clone()) => count,
                        true => continue,
                        false => *numbers.entry(next.clone()).or_insert_with(|| {
                            frontier.push((count, next));
                            count += 1;
                            count - 1
                        }),
                    };
                    add_edge(&mut edges, first_edge, from, to, digit.into());
                }
            }
            layers.push(edges);
        }
        Some(Self::pruned(layers, count as usize + 1, before - *budget))
    }

    /// Drops the states that do not lead to the end, merges those that lead there by the same digits, and numbers the rest afresh.
    fn pruned(mut layers: Vec<Vec<Edge>>, states: usize, steps: usize) -> Self {
        let mut alive = FixedBitSet::with_capacity(states);
        alive.extend([0, states - 1]);
        let mut merged = Vec::from_iter(0..states as u32);
        for edges in layers.iter_mut().rev() {
            let (mut kept, mut firsts) = (Vec::<Edge>::new(), HashMap::new());
            for out in edges.chunk_by(|a, b| a.from == b.from) {
                let (from, start) = (out[0].from, kept.len());
                for edge in out.iter().filter(|edge| alive[merged[edge.to as usize] as usize]) {
                    add_edge(&mut kept, start, from, merged[edge.to as usize], edge.digits);
                }
                let future = SmallVec::<[_; 4]>::from_iter(kept[start..].iter().map(|edge| (edge.to, edge.digits)));
                merged[from as usize] = *firsts.entry(future).or_insert(from);
                if merged[from as usize] != from {
                    kept.truncate(start);
                }
            }
            kept.shrink_to_fit();
            alive.extend(kept.iter().map(|edge| edge.from as usize));
            *edges = kept;
        }
        let mut numbers = vec![0; states];
        alive.ones().zip(0..).for_each(|(state, number)| numbers[state] = number);
        for edge in layers.iter_mut().flatten() {
            (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]);
        }
        Self { layers, states: alive.count_ones(..), steps }
    }

    /// Whether some choice from each cell's `options` leads to the end.
    pub(super) fn has_path(&self, options: impl Iterator<Item = DigitSet>) -> bool {
        let mut reached = FixedBitSet::with_capacity(self.states);
        reached.insert(0);
        for (edges, options) in self.layers.iter().zip(options) {
            for edge in edges {
                if reached[edge.from as usize] && !(edge.digits & options).is_empty() {
                    reached.insert(edge.to as usize);
                }
            }
        }
        reached[self.states - 1]
    }
}

/// The edges from `first` on are those of the state `from`.
fn add_edge(edges: &mut Vec<Edge>, first: usize, from: u32, to: u32, digits: DigitSet) {
    match edges[first..].iter_mut().find(|edge| edge.to == to) {
        Some(edge) => edge.digits |= digits,
        None => edges.push(Edge { from, to, digits }),
    }
}
