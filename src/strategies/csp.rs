//! Backtracking search for a constraint satisfaction problem, as in Russell and Norvig's textbook.
//!
//! The variables are the blank cells, and each has a domain of digits. The search selects a variable, and assigns it each of
//! its values in turn. A cell with one value left stays unassigned until it is selected.

use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Layout, Search, Strategy, Unsupported};

/// What [`Csp`] infers after each assignment, once the digit has left the domains of the cell's peers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Consistency {
    /// Nothing. An empty domain is met only when its cell is selected.
    None,
    /// It fails if any domain is empty.
    ForwardChecking,
    /// The same, after AC-3 has reached its fixed point: maintaining arc consistency.
    #[default]
    Arc,
}

/// Which variable [`Csp`] assigns next. Ties go by row order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableChoice {
    /// The first.
    First,
    /// The one with the minimum remaining values.
    #[default]
    Mrv,
    /// Of those, the one with the most unassigned peers.
    MrvDegree,
}

/// In which order [`Csp`] tries a variable's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueChoice {
    /// The lowest first.
    #[default]
    Rising,
    /// The least constraining value first: the one in the fewest domains of unassigned peers.
    Lcv,
}

/// `csp`: the textbook's backtracking search, with its three ingredients as options.
///
/// Its counter `nodes` is the assignments, and `propagations` the values that leave a domain.
#[derive(Clone, Debug, Default)]
pub struct Csp {
    infer: Consistency,
    select: VariableChoice,
    order: ValueChoice,
    graph: Graph,
    domains: Vec<DigitSet>,
    is_assigned: Vec<bool>,
    /// How many unassigned peers each cell has.
    degrees: Vec<usize>,
    /// Each domain that has shrunk, as it was before.
    trail: Vec<(Cell, DigitSet)>,
    /// The cells whose one value has yet to leave their neighbours.
    queue: Vec<Cell>,
    /// The assignments that stand, each with the length of the trail before it and of `untried` beneath it.
    stack: Vec<(Cell, usize, usize)>,
    /// The values that those cells have yet to try, with the next on top.
    untried: Vec<Digit>,
    nodes: u64,
    propagations: u64,
}

/// The constraint graph, by the index of a cell.
#[derive(Clone, Debug, Default)]
struct Graph {
    layout: Option<Layout>,
    peers: Vec<Vec<Cell>>,
    /// The cells that share a rule's constraint with it.
    partners: Vec<Vec<Cell>>,
}

impl Graph {
    fn of(layout: &Layout) -> Self {
        let mut partners = vec![Vec::new(); layout.cells().len()];
        for constraint in layout.constraints() {
            constraint.cells().for_each(|cell| partners[cell.index()].extend(constraint.cells()));
        }
        for cells in &mut partners {
            cells.sort_unstable();
            cells.dedup();
        }
        Self {
            layout: Some(layout.clone()),
            peers: layout.cells().iter().map(|&cell| layout.peers(cell)).collect(),
            partners,
        }
    }
}

impl Csp {
    /// The strategy with `infer=mac,select=mrv,order=rising`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the inference.
    #[must_use]
    pub fn infer(self, infer: Consistency) -> Self {
        Self { infer, ..self }
    }

    /// Chooses the next variable.
    #[must_use]
    pub fn select(self, select: VariableChoice) -> Self {
        Self { select, ..self }
    }

    /// Chooses the order of values.
    #[must_use]
    pub fn order(self, order: ValueChoice) -> Self {
        Self { order, ..self }
    }

    fn load(&mut self, board: &Board) {
        let (layout, peers) = (board.layout(), |cell: Cell| self.graph.peers[cell.index()].iter());
        let domain = |&cell: &Cell| match board.given(cell) {
            Some(digit) => digit.into(),
            None => {
                let legal = board.candidates(cell) - peers(cell).filter_map(|&peer| board.given(peer)).collect();
                layout.allowed_by_rules(cell, legal, |other| board.given(other))
            }
        };
        let degree = |&cell: &Cell| peers(cell).filter(|&&peer| board.given(peer).is_none()).count();
        refill(&mut self.domains, layout.cells().iter().map(domain));
        refill(&mut self.degrees, layout.cells().iter().map(degree));
        refill(&mut self.is_assigned, layout.cells().iter().map(|&cell| board.given(cell).is_some()));
        self.trail.clear();
        self.stack.clear();
        self.untried.clear();
        (self.nodes, self.propagations) = (0, 0);
        let is_single = |cell: &&Cell| !self.is_assigned[cell.index()] && self.domains[cell.index()].len() == 1;
        refill(
            &mut self.queue,
            layout.cells().iter().filter(is_single).filter(|_| self.infer == Consistency::Arc).copied(),
        );
    }

    fn select_variable(&self, layout: &Layout) -> Option<Cell> {
        let mut unassigned = layout.cells().iter().copied().filter(|cell| !self.is_assigned[cell.index()]);
        let size = |cell: &Cell| self.domains[cell.index()].len();
        match self.select {
            VariableChoice::First => unassigned.next(),
            // Inference leaves no domain empty, so none can be smaller than one of a single value.
            VariableChoice::Mrv if self.infer != Consistency::None => {
                let has_one = |cell: &Cell| self.domains[cell.index()].single().is_some();
                unassigned.clone().find(has_one).or_else(|| unassigned.min_by_key(size))
            }
            VariableChoice::Mrv => unassigned.min_by_key(size),
            VariableChoice::MrvDegree => {
                unassigned.min_by_key(|cell| (size(cell), usize::MAX - self.degrees[cell.index()]))
            }
        }
    }

    /// Puts a cell's values on `untried`.
    fn order_values(&mut self, cell: Cell) {
        let start = self.untried.len();
        self.untried.extend(self.domains[cell.index()]);
        if self.order == ValueChoice::Lcv {
            let peers = self.graph.peers[cell.index()].iter().filter(|peer| !self.is_assigned[peer.index()]);
            self.untried[start..]
                .sort_by_key(|&digit| peers.clone().filter(|peer| self.domains[peer.index()].contains(digit)).count());
        }
        self.untried[start..].reverse();
    }

    fn mark(&mut self, cell: Cell, is_assigned: bool) {
        self.is_assigned[cell.index()] = is_assigned;
        for peer in &self.graph.peers[cell.index()] {
            let degree = &mut self.degrees[peer.index()];
            *degree = if is_assigned { *degree - 1 } else { *degree + 1 };
        }
    }

    /// Revises the arcs towards each cell in the queue, and says whether the search may go on from here.
    ///
    /// An arc "x differs from y" takes a value from x only when y has no other. So AC-3's queue of arcs is one of cells.
    fn propagate(&mut self, layout: &Layout, search: &mut Search<'_>) -> Result<bool, Halt> {
        while let Some(cell) = self.queue.pop() {
            search.step()?;
            let (index, mut holds) = (cell.index(), true);
            for place in 0..self.graph.peers[index].len() {
                let peer = self.graph.peers[index][place];
                holds = holds && self.revise(peer, |csp| csp.domains[peer.index()] - csp.domains[index]);
            }
            for place in 0..self.graph.partners[index].len() {
                let partner = self.graph.partners[index][place];
                let allowed = |csp: &Self| {
                    layout.allowed_by_rules(partner, csp.domains[partner.index()], |other| csp.value(other))
                };
                holds = holds && self.revise(partner, allowed);
            }
            if !holds {
                self.queue.clear();
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Narrows the domain of a cell if it is unassigned. False if inference sees that none is left.
    fn revise(&mut self, cell: Cell, allowed: impl Fn(&Self) -> DigitSet) -> bool {
        let before = self.domains[cell.index()];
        let after = if self.is_assigned[cell.index()] { before } else { allowed(self) };
        if after != before {
            self.trail.push((cell, before));
            self.domains[cell.index()] = after;
            self.propagations += (before - after).len() as u64;
            if self.infer == Consistency::Arc && after.len() == 1 {
                self.queue.push(cell);
            }
        }
        self.infer == Consistency::None || !after.is_empty()
    }

    /// The digit that a cell is known to hold.
    fn value(&self, cell: Cell) -> Option<Digit> {
        self.domains[cell.index()].single().filter(|_| self.is_assigned[cell.index()] || self.infer == Consistency::Arc)
    }

    fn explore(&mut self, layout: &Layout, search: &mut Search<'_>) -> Result<(), Halt> {
        let has_empty_domain = self.infer != Consistency::None && self.domains.contains(&DigitSet::EMPTY);
        let mut holds = !has_empty_domain && self.propagate(layout, search)?;
        loop {
            match holds.then(|| self.select_variable(layout)) {
                Some(None) => search.solution(|cells| {
                    let digits = self.domains.iter().filter_map(|domain| domain.first());
                    cells.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
                })?,
                Some(Some(cell)) if !self.domains[cell.index()].is_empty() => {
                    self.stack.push((cell, self.trail.len(), self.untried.len()));
                    self.order_values(cell);
                }
                _ => search.dead_end(),
            }
            let Some((cell, digit, is_guess)) = self.next_value(search) else { return Ok(()) };
            search.choose(is_guess, || (cell, digit))?;
            self.nodes += 1;
            self.mark(cell, true);
            self.trail.push((cell, std::mem::replace(&mut self.domains[cell.index()], digit.into())));
            self.queue.push(cell);
            holds = self.propagate(layout, search)?;
        }
    }

    /// Backtracks to the last cell that has an untried value. Gives that, and whether it has another.
    fn next_value(&mut self, search: &mut Search<'_>) -> Option<(Cell, Digit, bool)> {
        loop {
            let &(cell, trail, beneath) = self.stack.last()?;
            if self.is_assigned[cell.index()] {
                self.trail.drain(trail..).rev().for_each(|(cell, domain)| self.domains[cell.index()] = domain);
                self.mark(cell, false);
                search.emit(|| Event::Clear(cell));
            }
            if self.untried.len() > beneath {
                return Some((cell, self.untried.pop()?, self.untried.len() > beneath));
            }
            self.stack.pop();
        }
    }
}

/// Keeps the memory from one board to the next.
fn refill<T>(vector: &mut Vec<T>, items: impl Iterator<Item = T>) {
    vector.clear();
    vector.extend(items);
}

impl Strategy for Csp {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        _ = self.prepare(board.layout());
        self.load(board);
        let outcome = self.explore(board.layout(), search);
        search.add("nodes", self.nodes);
        search.add("propagations", self.propagations);
        outcome
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        if self.graph.layout.as_ref() != Some(layout) {
            self.graph = Graph::of(layout);
        }
        Ok(())
    }

    fn takes_rules(&self) -> bool {
        true
    }
}
