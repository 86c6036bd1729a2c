//! What changed between two runs on the same puzzles.

use std::collections::BTreeSet;

use super::analysis::{self, Judged, Scope};
use super::error::{Result, fail};
use super::series::Series;
use super::{Counts, Direction, Manifest, Paired, Ratio, Results, Status};

/// The changes from an old run to a new one.
pub(crate) struct Diff {
    pub changes: Vec<Change>,
    /// Sentences on what could not be compared, and on why to doubt the rest.
    pub notes: Vec<String>,
}

/// One entrant on one corpus, in both runs.
pub(crate) struct Change {
    pub corpus: String,
    pub entrant: String,
    /// Old, then new.
    pub counts: (Counts, Counts),
    /// The new times over the old.
    pub times: Option<Paired>,
    /// The same, over the runs that both solved.
    solved_times: Option<Paired>,
    /// Cases that the new run crashed on, refused or got wrong, and the old one did not.
    pub broken: usize,
    /// Cases that both solved, with different numbers of solutions.
    pub changed_answers: usize,
    /// Cases whose counters are not compared, because they ran out of time in either run.
    pub out_of_time: usize,
    pub moved: Vec<MovedCounter>,
}

/// A counter that differs on some case.
pub(crate) struct MovedCounter {
    pub name: String,
    pub cases: usize,
    /// Over every case compared: old, then new.
    pub totals: (u128, u128),
}

impl Change {
    /// Whether the total or the typical time is detectably longer, by more than `percent`.
    pub fn is_slower_by(&self, percent: f64) -> bool {
        // A bound that supports no claim must not hide a slowdown on the other puzzles.
        self.times.iter().chain(&self.solved_times).any(|times| {
            let is_slower =
                |ratio: Ratio| times.claim(ratio) == Some(Direction::Slower) && ratio.estimate > 1.0 + percent / 100.0;
            is_slower(times.geometric) || is_slower(times.total)
        })
    }
}

/// Pairs corpora by their puzzles, and entrants by name.
pub(crate) fn diff(old: &Results, new: &Results) -> Result<Diff> {
    let (before, after) = (&old.manifest, &new.manifest);
    if (before.settings.task, before.settings.limit) != (after.settings.task, after.settings.limit) {
        fail!("the two studies have different tasks or limits on counting, so their times do not compare");
    }
    let mut notes = caveats(old, new);
    let mut changes = Vec::new();
    for (corpus, info) in after.corpora.iter().enumerate() {
        let is_same = |&index: &usize| {
            before.corpora[index].cases_sha256 == info.cases_sha256 && before.cases(index) == after.cases(corpus)
        };
        let twins = (0..before.corpora.len()).filter(is_same);
        let Some(twin) = twins.min_by_key(|&index| before.corpora[index].name != info.name) else {
            notes.push(format!("The old study did not run the same puzzles as {}.", info.name));
            continue;
        };
        let (old_judged, new_judged) = (analysis::judge(old, twin), analysis::judge(new, corpus));
        for (entrant, name) in after.entrants.iter().map(|entrant| &entrant.name).enumerate() {
            if let Some(former) = before.entrants.iter().position(|former| former.name == *name) {
                let old_side = (&old.corpora[twin].series[former], &old_judged[former]);
                let new_side = (&new.corpora[corpus].series[entrant], &new_judged[entrant]);
                changes.push(change(after, corpus, name, old_side, new_side));
            }
        }
    }
    if changes.is_empty() {
        fail!("the two studies have no entrant in common on the same puzzles (the sample, seed and shuffles matter)");
    }
    Ok(Diff { changes, notes })
}

fn caveats(old: &Results, new: &Results) -> Vec<String> {
    let mut notes = Vec::new();
    for (which, own, other) in [("old", old, &new.manifest), ("new", new, &old.manifest)] {
        let lone = own.manifest.entrants.iter().filter(|own| other.entrants.iter().all(|other| other.name != own.name));
        notes.extend(lone.map(|entrant| format!("{} is only in the {which} study.", entrant.name)));
        if let missing @ 1.. = own.missing() {
            notes.push(format!("The {which} study lacks {missing} records."));
        }
    }
    let is_dropped = |sha256: &String| new.manifest.corpora.iter().all(|corpus| corpus.cases_sha256 != *sha256);
    let dropped = old.manifest.corpora.iter().filter(|corpus| is_dropped(&corpus.cases_sha256));
    notes.extend(dropped.map(|corpus| format!("The new study did not run the same puzzles as {}.", corpus.name)));
    let [before, after] = [old, new].map(|results| results.manifest.machines.first().map(|machine| machine.summary()));
    if let Some((before, after)) = before.zip(after).filter(|(before, after)| before != after) {
        notes.push(format!("The machines or builds differ: {before}, then {after}."));
    }
    if old.manifest.settings.max_guesses != new.manifest.settings.max_guesses {
        notes.push("The guess limits differ, and so may the counters of stopped puzzles.".into());
    }
    let seeds = |results: &Results| (results.manifest.settings.seed, results.manifest.settings.seeds);
    if seeds(old) != seeds(new) && new.manifest.entrants.iter().any(|entrant| entrant.random) {
        notes.push("The seeds differ, and so may the counters of random strategies.".into());
    }
    notes.extend(old.manifest.code.change(&new.manifest.code).map(|change| format!("{change} between the two.")));
    notes
}

fn change(
    manifest: &Manifest,
    corpus: usize,
    entrant: &str,
    old: (&Series, &Judged),
    new: (&Series, &Judged),
) -> Change {
    let ((old_series, old), (new_series, new)) = ((old.0, &old.1.runs), (new.0, &new.1.runs));
    let mut both: Vec<_> = analysis::matched(old, new).map(|(a, b)| (old.each[a], new.each[b])).collect();
    let is_exact = |status: Status| !status.is_out_of_time();
    let is_broken = |status| matches!(status, Status::Crashed | Status::Unsupported | Status::Wrong);
    let broken = both.iter().filter(|(old, new)| is_broken(new.status) && !is_broken(old.status)).count();
    let pairs = both.len();
    both.retain(|(old, new)| is_exact(old.status) && is_exact(new.status));
    let out_of_time = pairs - both.len();
    // Counters belong to a run, however many of its repeats are counted apart.
    both.dedup_by_key(|(old, new)| (old.id, new.id));
    let answers = both.iter().filter_map(|(old, new)| old_series.solutions(old.id).zip(new_series.solutions(new.id)));
    let same_runs = || both.iter().filter(|(old, new)| old.id == new.id).map(|(run, _)| run.id);
    let moved = |name: &String| {
        let mut counter = MovedCounter { name: name.clone(), cases: 0, totals: (0, 0) };
        for run in same_runs() {
            let [old, new] = [old_series, new_series].map(|series| series.counter(name, run).unwrap_or(0));
            counter.cases += usize::from(old != new);
            counter.totals = (counter.totals.0 + u128::from(old), counter.totals.1 + u128::from(new));
        }
        (counter.cases > 0).then_some(counter)
    };
    let names: BTreeSet<&String> = old_series.counter_names().chain(new_series.counter_names()).collect();
    Change {
        corpus: manifest.corpora[corpus].name.clone(),
        entrant: entrant.into(),
        counts: (old.counts(), new.counts()),
        times: analysis::pair(manifest, corpus, new, old, Scope::SolvedByEither),
        solved_times: analysis::pair(manifest, corpus, new, old, Scope::SolvedByBoth),
        broken,
        changed_answers: answers.filter(|(old, new)| old != new).count(),
        out_of_time,
        moved: names.into_iter().filter_map(moved).collect(),
    }
}
