//! The report's opening: the conclusion over all the corpora.

use std::collections::BTreeSet;

use crate::study::{Analysis, CorpusAnalysis, Manifest, Paired, Standing, Verdict};
use crate::words::counted;

/// Who came first. A lead within the noise is not called one.
pub(super) fn headline(Analysis { manifest, corpora, .. }: &Analysis) -> String {
    if let [only] = &manifest.entrants[..] {
        return format!("{} ran alone, so there is nothing to rank", only.name);
    }
    let fronts: Vec<BTreeSet<usize>> = corpora.iter().filter_map(front).collect();
    if fronts.iter().all(|front| front.len() == manifest.entrants.len()) {
        return "No strategy has a clear lead".to_owned();
    }
    let always = fronts[0].iter().filter(|entrant| fronts.iter().all(|front| front.contains(entrant)));
    let names: Vec<&str> = always.map(|&entrant| manifest.entrants[entrant].name.as_str()).collect();
    let place = match corpora.len() {
        1 => "",
        all if all == fronts.len() => " on every corpus",
        _ => " wherever there is a ranking",
    };
    let is_unshared = fronts.iter().all(|front| front.len() == names.len());
    match (&names[..], is_unshared) {
        ([], _) => "Which strategy is best depends on the corpus".to_owned(),
        ([only], true) => format!("{only} ranks first{place}"),
        ([only], false) => format!("{only} has or shares the lead{place}"),
        ([others @ .., last], _) => format!("{} and {last} share the lead{place}", others.join(", ")),
    }
}

/// The best entrant, and those that solved as many cases and are not detectably slower.
fn front(corpus: &CorpusAnalysis) -> Option<BTreeSet<usize>> {
    let best = corpus.best()?;
    let keeps_up = |paired: Paired| paired.geometric.verdict() != Verdict::Slower;
    let is_level =
        |rival: &&Standing| rival.counts.solved == best.counts.solved && rival.versus_best.is_some_and(keeps_up);
    Some(corpus.standings.iter().filter(is_level).chain([best]).map(|standing| standing.entrant).collect())
}

/// What was measured, in a sentence.
pub(super) fn scope(manifest: &Manifest) -> String {
    format!(
        "{} on {}, {}, in {}.",
        counted(manifest.entrants.len() as u64, "strategy", "strategies"),
        counted(manifest.corpora.len() as u64, "corpus", "corpora"),
        manifest.settings.task.description(),
        counted(manifest.trials() as u64, "trial", "trials"),
    )
}
