//! The report's opening: the conclusion over all the corpora.

use std::collections::BTreeSet;

use crate::study::{Counts, EntrantInfo, Manifest, Ranking, Results, format_time, listed};
use crate::text::counted;

/// Longer lists of names would push the findings off the first screen.
const HEADLINE_NAME_CHARS: usize = 45;
/// The corpora that are named for one entrant's failures. The tables have them all.
const MOST_PLACES: usize = 4;

/// Who came first. A lead within the noise is not called one.
pub(super) fn headline(results: &Results) -> String {
    let Results { manifest, rankings: corpora, .. } = results;
    if corpora.iter().any(|corpus| corpus.sweep.is_some()) {
        return format!("Success rate and time against {}", results.x_label());
    }
    if let [only] = &manifest.entrants[..] {
        return format!("{} ran alone, so there is nothing to rank", only.name);
    }
    if let Some(cause) = corpora[0].why_withheld().filter(|_| !corpora.iter().any(Ranking::is_ranked)) {
        return format!("There is no ranking, as {cause}");
    }
    let front = |corpus: &Ranking| BTreeSet::from_iter(corpus.leaders().iter().map(|leader| leader.entrant));
    let fronts = Vec::from_iter(corpora.iter().map(front).filter(|front| !front.is_empty()));
    if fronts.iter().all(|front| front.len() == manifest.entrants.len()) {
        return "No strategy has a clear lead".to_owned();
    }
    let always = fronts[0].iter().filter(|entrant| fronts.iter().all(|front| front.contains(entrant)));
    let names: Vec<&str> = always.map(|&entrant| manifest.entrants[entrant].name.as_str()).collect();
    let place = match corpora.len() {
        1 => "",
        all if all == fronts.len() => " on every corpus",
        _ => " wherever there is a winner",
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

/// Each corpus with its leaders in a few words, unless the headline has said it all.
pub(super) fn winners(results: &Results) -> Vec<(&str, String)> {
    let winners = results.lone_corpora().map(|(_, corpus)| {
        let leaders = corpus.leaders();
        let median = leaders.first().and_then(|best| best.median_ns).map(|ns| format!(", {}", format_time(ns)));
        let words = match corpus.why_withheld() {
            Some(cause) => format!("not ranked, as {cause}"),
            None if leaders.is_empty() => "no winner".to_owned(),
            None => listed(&Vec::from_iter(leaders.iter().map(|leader| leader.name()))) + &median.unwrap_or_default(),
        };
        (corpus.name(), words)
    });
    winners.filter(|_| results.rankings.len() > 1).collect()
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

/// Each entrant that left something unsolved, with what, where and under which limit. Those that solved least come first.
/// A sweep has its own sentence for that.
pub(super) fn shortfalls(results: &Results) -> Vec<Shortfall> {
    let of = |entrant: usize| results.rankings.iter().map(move |corpus| corpus.of(entrant).counts).sum::<Counts>();
    let mut all = Vec::from_iter(results.manifest.entrants.iter().enumerate());
    all.sort_by(|a, b| of(a.0).share_solved().total_cmp(&of(b.0).share_solved()));
    let shortfall = |(entrant, info): (usize, &'_ EntrantInfo)| {
        let on =
            |corpus: &Ranking| Some(format!("{} on {}", corpus.shortfall(corpus.of(entrant).counts)?, corpus.name));
        let mut places = Vec::from_iter(results.lone_corpora().filter_map(|(_, corpus)| on(corpus)));
        if places.len() > MOST_PLACES {
            let rest = places.drain(MOST_PLACES - 1..).count();
            places.push(format!("likewise on {rest} more corpora"));
        }
        (!places.is_empty()).then(|| Shortfall { name: info.name.clone(), what: places.join("; ") })
    };
    all.into_iter().filter_map(shortfall).collect()
}

pub(super) struct Shortfall {
    pub name: String,
    /// The rest of the sentence.
    pub what: String,
}
