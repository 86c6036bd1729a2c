//! The regular constraint: an automaton that reads a fixed number of cells.
//!
//! One for a long line of a large board has a million edges. So a layout keeps only its transition function, and the
//! graph exists only while some solver holds it.

use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::LayeredGraph;
use crate::model::DigitSet;

/// A deterministic finite automaton that reads the digits of some cells in order.
#[derive(Clone)]
pub struct Automaton(Stored);

#[derive(Clone)]
enum Stored {
    Unrolled(Arc<LayeredGraph>),
    Deferred(Arc<dyn Deferred>),
}

/// What a layout may hold, so that it can still cross threads and panics.
pub(super) trait Plain: Send + Sync + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Send + Sync + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

/// A [`Machine`], whatever its states.
trait Deferred: Plain {
    fn cache(&self) -> MutexGuard<'_, Weak<LayeredGraph>>;
    fn unroll(&self, budget: &mut usize) -> Option<LayeredGraph>;
    fn has_path(&self, options: &[DigitSet]) -> bool;
}

/// The arguments of [`LayeredGraph::unroll`].
struct Machine<State, Step, Accepts> {
    size: (usize, DigitSet),
    start: State,
    step: Step,
    accepts: Accepts,
    graph: Mutex<Weak<LayeredGraph>>,
}

impl Automaton {
    pub(super) fn unrolled(graph: LayeredGraph) -> Self {
        Self(Stored::Unrolled(graph.into()))
    }

    pub(super) fn deferred<S: Copy + Eq + Hash + Plain>(
        size: (usize, DigitSet),
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S> + Plain,
        accepts: impl Fn(S) -> bool + Plain,
    ) -> Self {
        Self(Stored::Deferred(Arc::new(Machine { size, start, step, accepts, graph: Mutex::default() })))
    }

    /// Its states and edges, with a layer for each cell. Under a [`Solver`](crate::Solver) this costs nothing, as that
    /// has built it within its limits. Elsewhere a large one is built now.
    pub fn graph(&self) -> Arc<LayeredGraph> {
        self.graph_within(&mut { usize::MAX }).expect("the budget has no end")
    }

    /// The graph, unless it is deferred and takes more steps than `budget` has left.
    pub(super) fn graph_within(&self, budget: &mut usize) -> Option<Arc<LayeredGraph>> {
        let machine = match &self.0 {
            Stored::Unrolled(graph) => return Some(graph.clone()),
            Stored::Deferred(machine) => machine,
        };
        let mut cache = machine.cache();
        let graph = cache.upgrade().or_else(|| machine.unroll(&mut { *budget }).map(Arc::new))?;
        *budget = budget.checked_sub(graph.steps)?;
        *cache = Arc::downgrade(&graph);
        Some(graph)
    }

    /// Whether some choice from each cell's `options` is accepted.
    pub(super) fn accepts_some(&self, options: impl Iterator<Item = DigitSet>) -> bool {
        match &self.0 {
            Stored::Unrolled(graph) => graph.has_path(options),
            Stored::Deferred(machine) => {
                let held = machine.cache().upgrade();
                match held {
                    Some(graph) => graph.has_path(options),
                    None => machine.has_path(&Vec::from_iter(options)),
                }
            }
        }
    }
}

impl<S, Step, Accepts> Deferred for Machine<S, Step, Accepts>
where
    S: Copy + Eq + Hash + Plain,
    Step: Fn(S, usize, u32) -> Option<S> + Plain,
    Accepts: Fn(S) -> bool + Plain,
{
    fn cache(&self) -> MutexGuard<'_, Weak<LayeredGraph>> {
        self.graph.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unroll(&self, budget: &mut usize) -> Option<LayeredGraph> {
        LayeredGraph::unroll(self.size, self.start, &self.step, &self.accepts, budget)
    }

    /// Depth first, which mostly finds a path after seeing few of the states.
    fn has_path(&self, options: &[DigitSet]) -> bool {
        let (mut open, mut seen) = (vec![(0, self.start)], HashSet::new());
        while let Some((place, state)) = open.pop() {
            match options.get(place) {
                None if (self.accepts)(state) => return true,
                None => {}
                Some(digits) => {
                    let next = digits.iter().filter_map(|digit| (self.step)(state, place, digit.get().into()));
                    open.extend(next.map(|next| (place + 1, next)).filter(|&next| seen.insert(next)));
                }
            }
        }
        false
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").finish_non_exhaustive()
    }
}
