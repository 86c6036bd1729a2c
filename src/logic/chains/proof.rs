//! The part of a branch that a conclusion rests on: its size, its links and its sentence.

use smallvec::SmallVec;

use super::branch::{Branch, Reason};
use super::graph::{ImplicationGraph, Literal};
use crate::logic::finding::{Finding, Form, Ground, Rank, RawLink};
use crate::logic::rating::length_increment;
use crate::logic::words::Words;

/// A branch, and the literal in it that is of use.
type End<'a> = (&'a Branch, Literal);

/// Gathers the literals behind another.
#[derive(Default)]
pub(super) struct Counter {
    found: Vec<Literal>,
    is_found: Vec<bool>,
    /// If every conclusion is wanted, the length of the shortest proof so far of each literal.
    pub records: Vec<usize>,
    /// The inner chains met so far, each as its victim and its length.
    inner: Vec<(usize, usize)>,
}

impl Counter {
    /// The length of a proof of `literal` that leads to `ends`, if it is no more than `most` and sets a record.
    pub fn measure(
        &mut self,
        graph: &ImplicationGraph,
        literal: Literal,
        ends: &[End<'_>],
        most: usize,
    ) -> Option<usize> {
        let most = self.records.get(literal.index()).map_or(most, |record| most.min(record - 1));
        let nodes = self.nodes(graph, ends, most)?;
        self.records.get_mut(literal.index()).into_iter().for_each(|record| *record = nodes);
        Some(nodes)
    }

    /// The nodes behind all `ends`, each counted by itself, and those of each inner chain once, unless they are more than `most`.
    fn nodes(&mut self, graph: &ImplicationGraph, ends: &[End<'_>], most: usize) -> Option<usize> {
        let depth = |(branch, literal): &End<'_>| branch.depth(*literal).unwrap_or(0);
        // It starts from the depths, which are a lower bound, and stops as soon as the truth makes it too large.
        let mut total: usize = ends.iter().map(depth).sum();
        self.inner.clear();
        for end in ends {
            let others = total - depth(end);
            total = others + self.gather(graph, *end, most.checked_sub(total)? + depth(end))?.len();
            for &literal in self.found.iter().filter(|_| !end.0.lemmas.is_empty()) {
                if let Reason::Lemma(lemma) = end.0.reason(graph, literal)
                    && !self.inner.contains(&(lemma.victim, lemma.nodes))
                {
                    self.inner.push((lemma.victim, lemma.nodes));
                    total += lemma.nodes;
                }
            }
        }
        (total <= most).then_some(total)
    }

    fn gather(&mut self, graph: &ImplicationGraph, (branch, end): End<'_>, most: usize) -> Option<&[Literal]> {
        let Self { found, is_found, .. } = self;
        found.drain(..).for_each(|literal| is_found[literal.index()] = false);
        is_found.resize(2 * graph.len(), false);
        found.push(end);
        let mut done = 0;
        while let Some(&literal) = found.get(done) {
            done += 1;
            branch.each_cause(graph, literal, |cause| {
                if !std::mem::replace(&mut is_found[cause.index()], true) {
                    found.push(cause);
                }
            });
            if found.len() > most {
                return None;
            }
        }
        Some(found)
    }
}

/// The finding that `literal` is so, by a proof of so many `nodes` that leads to `ends`.
pub(crate) fn conclusion<'a>(
    graph: &ImplicationGraph,
    literal: Literal,
    form: Form,
    nodes: usize,
    ends: impl IntoIterator<Item = End<'a>>,
    wants_proof: bool,
) -> Finding {
    let (cell, digit) = graph.candidate(literal.candidate());
    let mut finding = Finding { rank: Rank { rating: length_increment(nodes), nodes, form }, ..Finding::default() };
    match literal.holds() {
        true => finding.placement = Some((cell, digit)),
        false => finding.removals.push((cell as u16, digit as u8)),
    }
    if wants_proof {
        finding.chains = ends.into_iter().map(|end| links(graph, end)).collect();
    }
    finding
}

/// The literals behind an end, each after those that it follows from.
fn links(graph: &ImplicationGraph, end: End<'_>) -> Vec<RawLink> {
    let (branch, mut counter) = (end.0, Counter::default());
    let used = counter.gather(graph, end, usize::MAX).unwrap_or_default();
    let literals: Vec<Literal> = branch.trail().iter().copied().filter(|literal| used.contains(literal)).collect();
    let link = |&literal: &Literal| {
        let (mut gaps, mut inner) = (Vec::new(), None);
        let ground = match branch.reason(graph, literal) {
            Reason::Assumed => Ground::Assumed,
            Reason::WeakLink(_) => Ground::Evident,
            Reason::LastIn(group) => graph.house_of(group).map_or(Ground::Evident, Ground::House),
            Reason::Lemma(lemma) => {
                gaps.extend(&branch.gaps[lemma.gaps.clone()]);
                inner.clone_from(&lemma.proof);
                Ground::Pattern(lemma.technique)
            }
        };
        let mut causes = SmallVec::<[usize; 2]>::new();
        branch.each_cause(graph, literal, |cause| causes.extend(literals.iter().position(|&known| known == cause)));
        causes.sort_unstable();
        causes.dedup();
        RawLink { ground, causes, gaps, inner, ..graph.link_after(0, literal) }
    };
    literals.iter().map(link).collect()
}

impl ImplicationGraph {
    /// `literal` as a link that plainly follows from the link at index `cause`.
    pub fn link_after(&self, cause: usize, literal: Literal) -> RawLink {
        let (cell, digit) = self.candidate(literal.candidate());
        RawLink {
            cell,
            digit,
            holds: literal.holds(),
            ground: Ground::Evident,
            causes: [cause].into_iter().collect(),
            gaps: Vec::new(),
            inner: None,
        }
    }
}

/// The sentence of every chain with several branches.
pub(crate) fn say(words: &Words<'_>) -> String {
    let chains = &words.step.chains;
    let cases = (0..chains.len()).map(|index| words.chain(index)).collect::<Vec<_>>().join(". ");
    let start = &chains[0][0];
    match words.step.form {
        Form::Cell => format!("{cases}. Those are all the candidates of {}", start.cell()),
        Form::House => {
            format!("{cases}. Those are all the places for {} in {}", words.digit(start.digit()), words.houses())
        }
        Form::Contradiction if chains[0].len() == 1 => format!("{}, a contradiction", words.chain(1)),
        Form::Contradiction => format!("{}. But then also {}, a contradiction", words.chain(0), words.consequences(1)),
        _ => format!("{cases}. One or the other holds"),
    }
}
