//! The report's opening: the conclusion over all the corpora.

use std::collections::BTreeSet;

use crate::study::{Analysis, CorpusAnalysis, Counts, Direction, Manifest, Paired, Standing, listed};
use crate::words::counted;

/// Longer lists of names would push the findings off the first screen.
const HEADLINE_NAME_CHARS: usize = 45;

/// Who came first. A lead within the noise is not called one.
pub(super) fn headline(analysis: &Analysis) -> String {
    let Analysis { manifest, corpora, .. } = analysis;
    if corpora.iter().any(|corpus| corpus.sweep.is_some()) {
        return format!("Success rate and time against {}", analysis.x_label());
    }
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
        _ if listed(&names).chars().count() <= HEADLINE_NAME_CHARS => {
            format!("{} share the lead{place}", listed(&names))
        }
        _ => format!("{} of the {} strategies share the lead{place}", names.len(), manifest.entrants.len()),
    }
}

/// The best entrant, and those that solved as large a share, for all that seeds can show, and are not detectably slower.
fn front(corpus: &CorpusAnalysis) -> Option<BTreeSet<usize>> {
    let best = corpus.best()?;
    let keeps_up = |paired: Paired| paired.direction() != Some(Direction::Slower);
    let succeeds_alike = |rival: &Standing| {
        let is_chance = (rival.has_many_runs || best.has_many_runs) && rival.counts.solved > 0;
        rival.counts.share_solved() == best.counts.share_solved()
            || is_chance && rival.success.zip(best.success).is_some_and(|(own, other)| own.overlaps(&other))
    };
    let is_level = |rival: &&Standing| succeeds_alike(rival) && rival.versus_best.is_some_and(keeps_up);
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

/// Each entrant that left something unsolved, with what, over all the corpora. Those that solved least come first.
pub(super) fn shortfalls(analysis: &Analysis) -> Vec<Shortfall<'_>> {
    let of = |entrant: usize| analysis.corpora.iter().map(move |corpus| corpus.of(entrant).counts).sum::<Counts>();
    let mut all: Vec<_> =
        analysis.manifest.entrants.iter().enumerate().map(|(index, info)| (info, of(index))).collect();
    all.sort_by(|a, b| a.1.share_solved().total_cmp(&b.1.share_solved()));
    all.into_iter()
        .filter_map(|(info, counts)| Some(Shortfall { name: &info.name, what: counts.shortfall()? }))
        .collect()
}

pub(super) struct Shortfall<'a> {
    pub name: &'a str,
    /// The rest of the sentence.
    pub what: String,
}
