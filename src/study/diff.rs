//! What changed between two runs on the same puzzles.

use std::collections::BTreeSet;

use super::analysis::{self, Judged, Run, Runs, Scope};
use super::code::CHANGED_WHILE_RUNNING;
use super::error::{Result, fail};
use super::series::{Series, is_far_inside};
use super::{Comparison, CorpusInfo, Counts, Direction, Manifest, Rate, Ratio, Status, Trials};

/// The changes from an old run to a new one.
pub(crate) struct Diff {
    pub changes: Vec<Change>,
    /// Sentences on what could not be compared, and on why to doubt the rest.
    pub notes: Vec<String>,
    /// Why the new study is not a whole one, which fails any diff.
    faults: Vec<String>,
    /// What the old study has and could not be compared, which fails any gate.
    gaps: Vec<String>,
}

/// What a diff is to fail on, besides answers.
#[derive(Clone, Copy)]
pub(crate) struct Gates {
    /// A slowdown of more than so many percent.
    pub threshold: Option<f64>,
    pub same_counters: bool,
}

/// One entrant on one corpus, in both runs.
pub(crate) struct Change {
    pub corpus: String,
    pub entrant: String,
    /// Old, then new.
    pub counts: (Counts, Counts),
    /// The new times over the old.
    pub times: Option<Comparison>,
    /// The same, over the runs that both solved.
    solved_times: Option<Comparison>,
    /// Whether the machine was busy during either, so that there are no times.
    pub is_disturbed: bool,
    /// Runs that the new study crashed on or refused, and the old one did not.
    broken: usize,
    /// Runs that were solved, and are now stopped by a limit that they were not near.
    lost: usize,
    /// Runs that end in another way, as far as the clock cannot be the cause.
    changed_endings: usize,
    /// Runs of the old study that the new one did not make.
    unmatched: usize,
    /// Runs whose counters were compared.
    counted: usize,
    /// Cases that both solved, with different numbers of solutions.
    changed_answers: usize,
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

impl Diff {
    /// Why it fails. A gate that could compare nothing has not passed.
    pub fn failures(&self, gates: Gates) -> Vec<String> {
        let mut failures = self.faults.clone();
        failures.extend(self.changes.iter().flat_map(|change| change.failures(gates)));
        if gates.is_any() {
            failures.extend(self.gaps.iter().cloned());
        }
        if gates.same_counters && self.changes.iter().all(|change| change.counted == 0) {
            failures.push("no run has counters in both studies, so none could be compared".into());
        }
        if gates.threshold.is_some() && !self.changes.iter().any(Change::has_intervals) {
            failures.push("no times could be compared".into());
        }
        failures
    }
}

impl Gates {
    fn is_any(self) -> bool {
        self.threshold.is_some() || self.same_counters
    }
}

impl Change {
    fn failures(&self, gates: Gates) -> Vec<String> {
        let (Self { corpus, entrant, counts: (_, new), .. }, is_gated) = (self, gates.is_any());
        let (is_timed, is_counted) = (gates.threshold.is_some(), gates.same_counters);
        let of =
            |count: usize, holds: bool, what: &str| (holds && count > 0).then(|| format!("{what} {count} puzzles"));
        let causes = [
            of(new.wrong, true, "gives a wrong answer to"),
            of(self.changed_answers, true, "changed its answer to"),
            of(self.broken, true, "newly fails on"),
            of(new.crashed, is_gated && self.broken == 0, "crashes on"),
            of(self.unmatched, is_gated, "was not run again on"),
            of(self.lost, is_timed, "no longer finishes"),
            of(self.changed_endings, is_counted, "ends in another way on"),
            gates
                .threshold
                .filter(|&percent| self.is_slower_by(percent))
                .map(|percent| format!("is more than {percent}% slower")),
            (is_timed && self.is_disturbed).then(|| "cannot be judged, as the machine was busy".into()),
            (is_timed && self.times.is_some() && !self.has_intervals())
                .then(|| "has too few readings to be judged".into()),
            (is_counted && !self.moved.is_empty()).then(|| "has counters that moved".into()),
        ];
        causes.into_iter().flatten().map(|cause| format!("{entrant} on {corpus} {cause}")).collect()
    }

    fn has_intervals(&self) -> bool {
        self.times.is_some_and(|times| times.typical.interval.is_some())
    }

    /// Whether the total or the typical time is detectably longer, by more than `percent`.
    fn is_slower_by(&self, percent: f64) -> bool {
        // A bound that supports no claim must not hide a slowdown on the other puzzles.
        self.times.iter().chain(&self.solved_times).any(|times| {
            let is_slower =
                |ratio: Ratio| times.claim(ratio) == Some(Direction::Slower) && ratio.estimate > 1.0 + percent / 100.0;
            is_slower(times.typical) || is_slower(times.total_as_seen)
        })
    }
}

/// Pairs corpora by their puzzles, and entrants by name.
pub(crate) fn diff(old: &Trials, new: &Trials) -> Result<Diff> {
    let (before, after) = (&old.manifest, &new.manifest);
    if (before.settings.task, before.settings.limit) != (after.settings.task, after.settings.limit) {
        fail!(Settings, "the two studies have different tasks or limits on counting, so their times do not compare");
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
                changes.push(change(before.corpora[twin].timeout_ns, after, corpus, name, old_side, new_side));
            }
        }
    }
    if changes.is_empty() {
        fail!(
            Settings,
            "the two studies have no entrant in common on the same puzzles (the sample, seed and shuffles matter)"
        );
    }
    let mut faults = Vec::from_iter((new.missing() > 0).then(|| "the new study is unfinished".to_owned()));
    faults.extend(after.doubts.iter().filter(|doubt| doubt.ends_with(CHANGED_WHILE_RUNNING)).cloned());
    let mut gaps = Vec::from_iter((old.missing() > 0).then(|| "the old study is unfinished".to_owned()));
    let is_dropped = |name: &&String| after.entrants.iter().all(|entrant| entrant.name != **name);
    let entrants = before.entrants.iter().map(|entrant| &entrant.name).filter(is_dropped);
    let corpora = dropped_corpora(before, after).map(|corpus| &corpus.name);
    gaps.extend(entrants.chain(corpora).map(|name| format!("the new study did not run {name}")));
    Ok(Diff { changes, notes, faults, gaps })
}

fn dropped_corpora<'a>(old: &'a Manifest, new: &'a Manifest) -> impl Iterator<Item = &'a CorpusInfo> {
    old.corpora.iter().filter(|old| new.corpora.iter().all(|new| new.cases_sha256 != old.cases_sha256))
}

fn caveats(old: &Trials, new: &Trials) -> Vec<String> {
    let mut notes = Vec::new();
    for (which, own, other) in [("old", old, &new.manifest), ("new", new, &old.manifest)] {
        let lone = own.manifest.entrants.iter().filter(|own| other.entrants.iter().all(|other| other.name != own.name));
        notes.extend(lone.map(|entrant| format!("{} is only in the {which} study.", entrant.name)));
        if let missing @ 1.. = own.missing() {
            notes.push(format!("The {which} study lacks {missing} records."));
        }
    }
    let dropped = dropped_corpora(&old.manifest, &new.manifest);
    notes.extend(dropped.map(|corpus| format!("The new study did not run the same puzzles as {}.", corpus.name)));
    let [before, after] = [old, new].map(|trials| trials.manifest.machines.first().map(|machine| machine.summary()));
    if let Some((before, after)) = before.zip(after).filter(|(before, after)| before != after) {
        notes.push(format!("The machines or builds differ: {before}, then {after}."));
    }
    if old.manifest.settings.max_guesses != new.manifest.settings.max_guesses {
        notes.push("The guess limits differ, and so may the counters of stopped puzzles.".into());
    }
    let seeds = |trials: &Trials| (trials.manifest.settings.seed, trials.manifest.settings.seeds);
    if seeds(old) != seeds(new) && new.manifest.entrants.iter().any(|entrant| entrant.random) {
        notes.push("The seeds differ, and so may the counters of random strategies.".into());
    }
    notes.extend(old.manifest.code.change(&new.manifest.code).map(|change| format!("{change} between the two.")));
    notes
}

fn change(
    old_timeout_ns: u64,
    manifest: &Manifest,
    corpus: usize,
    entrant: &str,
    old: (&Series, &Judged),
    new: (&Series, &Judged),
) -> Change {
    let ((old_series, old), (new_series, new)) = ((old.0, &old.1.runs), (new.0, &new.1.runs));
    let places = Vec::from_iter(analysis::matched(old, new));
    let mut both = Vec::from_iter(places.iter().map(|&(a, b)| (old.each[a], new.each[b])));
    let is_exact = |status: Status| !status.is_out_of_time();
    let is_broken = |status| matches!(status, Status::Crashed | Status::Unsupported);
    let broken = both.iter().filter(|(old, new)| is_broken(new.status) && !is_broken(old.status)).count();
    // One side's timeout says something only if the other side was nowhere near it.
    let outruns = |runs: &Runs, run: usize, late: Run, limit| {
        late.disturbance.is_none() && is_far_inside(runs.timings.typical(run) as u64, limit)
    };
    let differs = |&&(a, b): &&(usize, usize)| match (old.each[a].status, new.each[b].status) {
        (then, now) if then == now => false,
        (_, Status::Timeout) => outruns(old, a, new.each[b], manifest.corpora[corpus].timeout_ns),
        (Status::Timeout, _) => outruns(new, b, old.each[a], old_timeout_ns),
        _ => true,
    };
    let is_lost = |&&(a, b): &&(usize, usize)| old.each[a].status == Status::Solved && new.each[b].status.is_stopped();
    // Runs that go by chance are lost only if the rate of success has detectably fallen.
    let rate = |runs: &Runs| Rate::of(runs.each.chunk_by(|a, b| a.id.case == b.id.case).map(successes));
    let has_fallen = || rate(old).zip(rate(new)).is_some_and(|(old, new)| new.high < old.low);
    let is_chance = old.is_erratic || new.is_erratic || old.each.iter().chain(&new.each).any(|run| run.id.number > 0);
    let lost = if is_chance && !has_fallen() { 0 } else { places.iter().filter(differs).filter(is_lost).count() };
    let is_disturbed = old.is_disturbed() || new.is_disturbed();
    let times =
        |scope| analysis::pair(manifest, corpus, (new_series, new), (old_series, old), scope).filter(|_| !is_disturbed);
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
    let has_counters = |&run: &_| names.iter().any(|name| old_series.counter(name, run).is_some());
    Change {
        corpus: manifest.corpora[corpus].name.clone(),
        entrant: entrant.into(),
        counts: (old.counts(), new.counts()),
        times: times(Scope::SolvedByEither),
        solved_times: times(Scope::SolvedByBoth),
        is_disturbed,
        broken,
        lost,
        changed_endings: places.iter().filter(differs).count(),
        unmatched: old.each.len() - BTreeSet::from_iter(places.iter().map(|&(a, _)| a)).len(),
        counted: same_runs().filter(has_counters).count(),
        changed_answers: answers.filter(|(old, new)| old != new).count(),
        out_of_time,
        moved: names.into_iter().filter_map(moved).collect(),
    }
}

/// How many of some runs were solved, and how many there are.
fn successes(runs: &[Run]) -> (usize, usize) {
    (runs.iter().filter(|run| run.status == Status::Solved).count(), runs.len())
}
