//! What all chains share: assume one literal, follow what it implies, and count the nodes behind a conclusion.

mod branch;
mod graph;
mod nested;
mod proof;
mod survey;

use smallvec::SmallVec;

pub(super) use branch::Branch;
pub(super) use graph::{ImplicationGraph, Links, Literal};
pub(super) use proof::{conclusion, say};

use super::Technique;
use super::collector::{Collector, Flow};
use super::finding::{Form, indices};
use super::grid::Grid;
use nested::Nested;
use proof::Counter;
use survey::Survey;

/// Chains keep a table of candidates by candidates, which at this size takes 128 MiB. An empty 16x16 just fits.
const MOST_CANDIDATES: usize = 4096;
/// Groups are numbered in 16 bits. Only hundreds of extra houses on a large board come near it.
const MOST_GROUPS: usize = u16::MAX as usize;

/// The memory that chains work in, kept from step to step.
#[derive(Default)]
pub(super) struct ChainSearch {
    pub graph: ImplicationGraph,
    /// For each candidate, what follows if it is true.
    branches: Vec<Branch>,
    /// For a branch that need not be kept, such as what follows if a candidate is false.
    pub spare: Branch,
    pub survey: Survey,
    tallies: Vec<u32>,
    counter: Counter,
    nested: Option<Box<Nested>>,
}

impl ChainSearch {
    pub fn can_take(grid: &Grid) -> bool {
        grid.has_at_most(MOST_CANDIDATES) && grid.marks.len() + grid.houses.len() * grid.geometry.side <= MOST_GROUPS
    }

    /// Turns to a new position. If `wants_all` conclusions, each is held against the earlier proofs of the same.
    pub fn build(&mut self, grid: &Grid, wants_all: bool) {
        self.graph.build(grid);
        self.survey.forget();
        self.counter.records.clear();
        self.counter.records.resize(if wants_all { 2 * self.graph.len() } else { 0 }, usize::MAX);
        if self.branches.len() < self.graph.len() {
            self.branches.resize_with(self.graph.len(), Branch::default);
        }
    }

    /// Works out what follows from `source`, up to the first contradiction, turning to `inner` whenever links run out.
    pub fn follow(
        &mut self,
        grid: &Grid,
        source: Literal,
        links: Links,
        inner: &[Technique],
        collector: &mut Collector,
    ) -> Flow {
        collector.poll()?;
        let Self { graph, tallies, .. } = self;
        let branch = if source.holds() { &mut self.branches[source.candidate()] } else { &mut self.spare };
        branch.start(graph, source);
        if !source.holds() && inner.is_empty() && graph.strong_links(source.candidate(), links).next().is_none() {
            return Ok(());
        }
        if !links.is_dynamic {
            branch.follow_static(graph, links, collector.most_nodes(Form::Cell));
            return Ok(());
        }
        tallies.clone_from(&graph.tallies);
        branch.follow_dynamic(graph, links, tallies);
        if !inner.is_empty() && branch.clash.is_none() {
            let nested = Nested::ready(&mut self.nested, grid);
            while branch.clash.is_none() && nested.extend(grid, graph, branch, inner, collector)? {
                branch.follow_dynamic(graph, links, tallies);
            }
        }
        Ok(())
    }

    /// Offers the opposite of `source`, if following it has just ended in a contradiction.
    pub fn refute(&mut self, source: Literal, collector: &mut Collector<'_>) {
        let branch = if source.holds() { &self.branches[source.candidate()] } else { &self.spare };
        let Some(clash) = branch.clash else { return };
        let ends = [(branch, clash.opposite()), (branch, clash)];
        if let Some(nodes) =
            self.counter.measure(&self.graph, source.opposite(), &ends, collector.most_nodes(Form::Contradiction))
        {
            collector.offer(conclusion(
                &self.graph,
                source.opposite(),
                Form::Contradiction,
                nodes,
                ends,
                collector.wants_proofs,
            ));
        }
    }

    /// Offers what has just been found to follow whether `candidate` is true or false.
    pub fn compare_both_ways(&mut self, candidate: usize, collector: &mut Collector<'_>) {
        // With two candidates in the cell, this is the cell's own chain.
        if self.graph.cell_size(candidate) > 2 {
            agree(
                &self.graph,
                &[&self.branches[candidate], &self.spare],
                Form::BothWays,
                None,
                &mut self.counter,
                collector,
            );
        }
    }

    /// Offers what follows from every member of a group, for the `wanted` groups that `candidate` is the last of.
    pub fn compare_groups_ending_at(
        &mut self,
        candidate: usize,
        wanted: fn(&ImplicationGraph, usize) -> bool,
        collector: &mut Collector<'_>,
    ) {
        let graph = &self.graph;
        for group in graph.groups(candidate, Links::ALL).iter().map(|&group| usize::from(group)) {
            let members = graph.members(group);
            if members.len() > 1 && members.last() == Some(&(candidate as u16)) && wanted(graph, group) {
                let cases: SmallVec<[_; 9]> = members.iter().map(|&case| &self.branches[usize::from(case)]).collect();
                let form = if graph.house_of(group).is_some() { Form::House } else { Form::Cell };
                agree(graph, &cases, form, graph.house_of(group), &mut self.counter, collector);
            }
        }
    }
}

/// Offers each literal that all `cases` reach.
fn agree(
    graph: &ImplicationGraph,
    cases: &[&Branch],
    form: Form,
    house: Option<usize>,
    counter: &mut Counter,
    collector: &mut Collector<'_>,
) {
    let Some(shortest) = cases.iter().min_by_key(|case| case.trail().len()) else { return };
    let mut most = collector.most_nodes(form);
    for &literal in shortest.trail() {
        // A proof has at least as many nodes as it is deep, and depths are known without counting.
        if cases.iter().map(|case| case.depth(literal)).sum::<Option<usize>>().is_none_or(|least| least > most) {
            continue;
        }
        let ends: SmallVec<[_; 9]> = cases.iter().map(|&case| (case, literal)).collect();
        if let Some(nodes) = counter.measure(graph, literal, &ends, most) {
            let mut finding = conclusion(graph, literal, form, nodes, ends, collector.wants_proofs);
            finding.houses = indices(house);
            collector.offer(finding);
            most = collector.most_nodes(form);
        }
    }
}
