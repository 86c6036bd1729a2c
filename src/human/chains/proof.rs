//! The part of a branch that a conclusion rests on: its size, its links and its sentence.

use smallvec::SmallVec;

use super::branch::{Branch, Reason};
use super::web::{Fact, Web};
use crate::human::finding::{Finding, Form, Ground, Rank, RawLink};
use crate::human::rating::length_increment;
use crate::human::words::Words;

/// A branch, and the fact in it that is of use.
type End<'a> = (&'a Branch, Fact);

/// Gathers the facts behind another.
#[derive(Default)]
pub(super) struct Counter {
    found: Vec<Fact>,
    is_found: Vec<bool>,
    /// If every conclusion is wanted, the length of the shortest proof so far of each fact.
    pub records: Vec<usize>,
    /// The inner chains met so far, each as its victim and its length.
    inner: Vec<(usize, usize)>,
}

impl Counter {
    /// The length of a proof of `fact` that leads to `ends`, if it is no more than `most` and sets a record.
    pub fn measure(&mut self, web: &Web, fact: Fact, ends: &[End<'_>], most: usize) -> Option<usize> {
        let most = self.records.get(fact.index()).map_or(most, |record| most.min(record - 1));
        let nodes = self.nodes(web, ends, most)?;
        self.records.get_mut(fact.index()).into_iter().for_each(|record| *record = nodes);
        Some(nodes)
    }

    /// The nodes behind all `ends`, each counted by itself, and those of each inner chain once, unless they are more than `most`.
    fn nodes(&mut self, web: &Web, ends: &[End<'_>], most: usize) -> Option<usize> {
        let depth = |(branch, fact): &End<'_>| branch.depth(*fact).unwrap_or(0);
        // It starts from the depths, which are a lower bound, and stops as soon as the truth makes it too large.
        let mut total: usize = ends.iter().map(depth).sum();
        self.inner.clear();
        for end in ends {
            let others = total - depth(end);
            total = others + self.gather(web, *end, most.checked_sub(total)? + depth(end))?.len();
            for &fact in self.found.iter().filter(|_| !end.0.lemmas.is_empty()) {
                if let Reason::Lemma(lemma) = end.0.reason(web, fact)
                    && !self.inner.contains(&(lemma.victim, lemma.nodes))
                {
                    self.inner.push((lemma.victim, lemma.nodes));
                    total += lemma.nodes;
                }
            }
        }
        (total <= most).then_some(total)
    }

    fn gather(&mut self, web: &Web, (branch, end): End<'_>, most: usize) -> Option<&[Fact]> {
        let Self { found, is_found, .. } = self;
        found.drain(..).for_each(|fact| is_found[fact.index()] = false);
        is_found.resize(2 * web.len(), false);
        found.push(end);
        let mut done = 0;
        while let Some(&fact) = found.get(done) {
            done += 1;
            branch.each_cause(web, fact, |cause| {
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

/// The finding that `fact` is so, by a proof of so many `nodes` that leads to `ends`.
pub(in crate::human) fn conclusion<'a>(
    web: &Web,
    fact: Fact,
    form: Form,
    nodes: usize,
    ends: impl IntoIterator<Item = End<'a>>,
    wants_proof: bool,
) -> Finding {
    let (cell, digit) = web.candidate(fact.candidate());
    let mut finding = Finding { rank: Rank { rating: length_increment(nodes), nodes, form }, ..Finding::default() };
    match fact.holds() {
        true => finding.placement = Some((cell, digit)),
        false => finding.removals.push((cell as u16, digit as u8)),
    }
    if wants_proof {
        finding.chains = ends.into_iter().map(|end| links(web, end)).collect();
    }
    finding
}

/// The facts behind an end, each after those that it follows from.
fn links(web: &Web, end: End<'_>) -> Vec<RawLink> {
    let (branch, mut counter) = (end.0, Counter::default());
    let used = counter.gather(web, end, usize::MAX).unwrap_or_default();
    let facts: Vec<Fact> = branch.trail().iter().copied().filter(|fact| used.contains(fact)).collect();
    let link = |&fact: &Fact| {
        let mut gaps = Vec::new();
        let ground = match branch.reason(web, fact) {
            Reason::Assumed => Ground::Assumed,
            Reason::Rival(_) => Ground::Evident,
            Reason::LastIn(group) => web.house_of(group).map_or(Ground::Evident, Ground::House),
            Reason::Lemma(lemma) => {
                gaps.extend(&branch.gaps[lemma.gaps.clone()]);
                Ground::Pattern(lemma.technique)
            }
        };
        let mut causes = SmallVec::<[usize; 2]>::new();
        branch.each_cause(web, fact, |cause| causes.extend(facts.iter().position(|&known| known == cause)));
        causes.sort_unstable();
        causes.dedup();
        RawLink { ground, causes, gaps, ..web.link_after(0, fact) }
    };
    facts.iter().map(link).collect()
}

impl Web {
    /// `fact` as a link that plainly follows from the link at index `cause`.
    pub fn link_after(&self, cause: usize, fact: Fact) -> RawLink {
        let (cell, digit) = self.candidate(fact.candidate());
        RawLink {
            cell,
            digit,
            holds: fact.holds(),
            ground: Ground::Evident,
            causes: [cause].into_iter().collect(),
            gaps: Vec::new(),
        }
    }
}

/// The sentence of every chain with several branches.
pub(in crate::human) fn say(words: &Words<'_>) -> String {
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
