//! Everything that follows from one assumption, breadth first, so that each literal is reached by a short way.

use std::ops::Range;
use std::sync::Arc;

use super::graph::{ImplicationGraph, Links, Literal, last_member, share};
use crate::logic::Technique;
use crate::logic::finding::{Finding, Gap};

#[derive(Clone, Copy, Default)]
struct Cause {
    /// The number of nodes on the way from the assumption, or zero if the literal is not reached.
    depth: u16,
    /// For a true literal, the group in which it is the last. For a false one, the true rival, or else the number of
    /// candidates plus the index of its [`Lemma`].
    by: u16,
}

/// A pattern or an inner chain that arose along the way.
pub(super) struct Lemma {
    pub technique: Technique,
    /// The length of an inner chain, and zero for a pattern.
    pub nodes: usize,
    /// The first candidate that it rules out, by which it is known again in another branch.
    pub victim: usize,
    /// The literals that it rests on, in [`Branch::premises`].
    pub premises: Range<usize>,
    /// All that it relies on, in [`Branch::gaps`]. If this chain is itself an inner one, some of that is a premise there.
    pub gaps: Range<usize>,
    pub proof: Option<Arc<Finding>>,
}

/// Why a literal holds.
pub(super) enum Reason<'a> {
    Assumed,
    WeakLink(usize),
    LastIn(usize),
    Lemma(&'a Lemma),
}

#[derive(Default)]
pub(crate) struct Branch {
    /// The literals in the order in which they were reached.
    trail: Vec<Literal>,
    /// How many of them have been followed.
    done: usize,
    causes: Vec<Cause>,
    /// A literal that was reached after its opposite, which ended the branch.
    pub(super) clash: Option<Literal>,
    pub(super) lemmas: Vec<Lemma>,
    pub(super) premises: Vec<Literal>,
    pub(super) gaps: Vec<Gap>,
}

impl Branch {
    pub(super) fn start(&mut self, graph: &ImplicationGraph, source: Literal) {
        self.trail.drain(..).for_each(|literal| self.causes[literal.index()] = Cause::default());
        self.causes.resize(2 * graph.len(), Cause::default());
        self.lemmas.clear();
        self.premises.clear();
        self.gaps.clear();
        (self.done, self.clash) = (0, None);
        self.causes[source.index()].depth = 1;
        self.trail.push(source);
    }

    /// Follows the links of the board as it is, past any contradiction, until `goal` or a depth of `most`.
    pub fn spread(
        &mut self,
        graph: &ImplicationGraph,
        source: Literal,
        links: Links,
        most: usize,
        goal: Option<Literal>,
    ) {
        self.start(graph, source);
        let is_over = |branch: &Self, depth| depth >= most || goal.is_some_and(|goal| branch.depth(goal).is_some());
        self.follow::<false>(graph, links, is_over, |group, share| graph.tallies[group].wrapping_sub(share));
    }

    /// Follows the links of the board as it is, until a contradiction or a depth of `most`.
    pub(super) fn follow_static(&mut self, graph: &ImplicationGraph, links: Links, most: usize) {
        self.follow::<true>(
            graph,
            links,
            |_, depth| depth >= most,
            |group, share| graph.tallies[group].wrapping_sub(share),
        );
    }

    /// Follows links until a contradiction, taking each false candidate off the `tallies` of its groups for good.
    pub(super) fn follow_dynamic(&mut self, graph: &ImplicationGraph, links: Links, tallies: &mut [u32]) {
        let strike = |group: usize, share| {
            tallies[group] = tallies[group].wrapping_sub(share);
            tallies[group]
        };
        self.follow::<true>(graph, links, |_, _| false, strike);
    }

    /// A true literal is followed at once, and false ones wait their turn.
    #[inline(always)]
    fn follow<const HALTS: bool>(
        &mut self,
        graph: &ImplicationGraph,
        links: Links,
        is_over: impl Fn(&Self, usize) -> bool,
        mut strike: impl FnMut(usize, u32) -> u32,
    ) -> Option<()> {
        if self.done == 0 && self.trail[0].holds() {
            self.follow_weak_links::<HALTS>(graph, links, self.trail[0].candidate(), 1)?;
        }
        while let Some(&literal) = self.trail.get(self.done) {
            self.done += 1;
            if literal.holds() {
                continue;
            }
            let depth = self.causes[literal.index()].depth;
            if is_over(self, depth.into()) {
                break;
            }
            let known = self.trail.len();
            for &group in graph.groups(literal.candidate(), links) {
                if let Some(last) = last_member(strike(group.into(), share(literal.candidate()))) {
                    self.reach::<HALTS>(Literal::on(last), Cause { depth: depth + 1, by: group })?;
                }
            }
            for new in known..self.trail.len() {
                self.follow_weak_links::<HALTS>(graph, links, self.trail[new].candidate(), depth + 1)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn follow_weak_links<const HALTS: bool>(
        &mut self,
        graph: &ImplicationGraph,
        links: Links,
        on: usize,
        depth: u16,
    ) -> Option<()> {
        let cause = Cause { depth: depth + 1, by: on as u16 };
        graph.weak_links(on, links).iter().try_for_each(|&rival| self.reach::<HALTS>(Literal::off(rival.into()), cause))
    }

    /// Notes a literal if it is new. Gives `None` if the branch `HALTS` at a contradiction, and this is one.
    #[inline(always)]
    fn reach<const HALTS: bool>(&mut self, literal: Literal, cause: Cause) -> Option<()> {
        if self.causes[literal.index()].depth == 0 {
            self.causes[literal.index()] = cause;
            self.trail.push(literal);
            if HALTS && self.causes[literal.opposite().index()].depth != 0 {
                self.clash = Some(literal);
                return None;
            }
        }
        Some(())
    }

    /// Notes that the last lemma rules out a candidate.
    pub(super) fn conclude_from_lemma(&mut self, graph: &ImplicationGraph, candidate: usize) {
        let Some(lemma) = self.lemmas.last().filter(|_| self.clash.is_none()) else { return };
        let depths = self.premises[lemma.premises.clone()].iter().map(|premise| self.causes[premise.index()].depth);
        let cause = Cause { depth: depths.max().unwrap_or(0) + 1, by: (graph.len() + self.lemmas.len() - 1) as u16 };
        self.reach::<true>(Literal::off(candidate), cause);
    }

    pub(super) fn trail(&self) -> &[Literal] {
        &self.trail
    }

    /// The number of nodes on the way from the assumption to `literal`, if it was reached.
    #[inline]
    pub fn depth(&self, literal: Literal) -> Option<usize> {
        Some(self.causes[literal.index()].depth.into()).filter(|&depth| depth != 0)
    }

    #[inline]
    pub(super) fn reason(&self, graph: &ImplicationGraph, literal: Literal) -> Reason<'_> {
        let Cause { depth, by } = self.causes[literal.index()];
        match usize::from(by) {
            _ if depth == 1 => Reason::Assumed,
            group if literal.holds() => Reason::LastIn(group),
            rival if rival < graph.len() => Reason::WeakLink(rival),
            lemma => Reason::Lemma(&self.lemmas[lemma - graph.len()]),
        }
    }

    /// Visits the literals that `literal` follows from directly.
    #[inline]
    pub(super) fn each_cause(&self, graph: &ImplicationGraph, literal: Literal, mut visit: impl FnMut(Literal)) {
        match self.reason(graph, literal) {
            Reason::Assumed => {}
            Reason::WeakLink(rival) => visit(Literal::on(rival)),
            Reason::LastIn(group) => {
                let members = graph.members(group).iter().map(|&member| usize::from(member));
                members.filter(|&member| member != literal.candidate()).for_each(|other| visit(Literal::off(other)));
            }
            Reason::Lemma(lemma) => self.premises[lemma.premises.clone()].iter().copied().for_each(visit),
        }
    }

    /// The way back from `literal` to the assumption, in a branch that is not dynamic.
    pub fn path(&self, graph: &ImplicationGraph, literal: Literal) -> impl Iterator<Item = Literal> {
        std::iter::successors(Some(literal), |&literal| {
            let mut only = None;
            self.each_cause(graph, literal, |cause| only = Some(cause));
            only
        })
    }
}
