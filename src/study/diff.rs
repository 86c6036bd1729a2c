//! What changed between two runs on the same puzzles.

use std::collections::BTreeSet;

use super::analysis::{self, Judged, Run, Runs, Scope};
use super::error::{Result, fail};
use super::record::LATER_COUNTERS;
use super::series::Series;
use super::{Comparison, CorpusInfo, Counts, Direction, Manifest, Ratio, Results, Status, Trials};
use crate::text::counted;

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
    had_counters: bool,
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
        let (Self { corpus, entrant, counts: (old, _), .. }, is_gated) = (self, gates.is_any());
        let (is_timed, is_counted) = (gates.threshold.is_some(), gates.same_counters);
        let of = |count: usize, holds: bool, what: &str| {
            (holds && count > 0).then(|| format!("{what} {}", counted(count as u64, "run", "runs")))
        };
        let causes = [
            of(self.changed_answers, true, "changed its answer in"),
            of(self.broken, true, "newly fails in"),
            of(self.unmatched, is_gated, "did not repeat"),
            of(self.lost, is_timed, "no longer finishes"),
            of(self.changed_endings, is_counted, "has another ending in"),
            gates
                .threshold
                .filter(|&percent| self.is_slower_by(percent))
                .map(|percent| format!("is more than {percent}% slower")),
            (is_timed && self.is_disturbed).then(|| "cannot be judged, as the machine was busy".into()),
            (is_timed && self.times.is_some() && !self.has_intervals())
                .then(|| "has too few readings to be judged".into()),
            (is_counted && self.had_counters && old.solved > 0 && self.counted == 0)
                .then(|| "has no counters left to compare".into()),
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
    let (mut changes, mut twinned) = (Vec::new(), BTreeSet::new());
    for (corpus, info) in after.corpora.iter().enumerate() {
        let is_same = |&index: &usize| {
            before.corpora[index].cases_sha256 == info.cases_sha256 && before.cases(index) == after.cases(corpus)
        };
        let twins = (0..before.corpora.len()).filter(is_same);
        let Some(twin) = twins.min_by_key(|&index| before.corpora[index].name != info.name) else {
            notes.push(format!("The old study did not run the same puzzles as {}.", info.name));
            continue;
        };
        twinned.insert(twin);
        let (old_judged, new_judged) = (analysis::judge(old, twin), analysis::judge(new, corpus));
        for (entrant, name) in after.entrants.iter().map(|entrant| &entrant.name).enumerate() {
            if let Some(former) = before.entrants.iter().position(|former| former.name == *name) {
                let old_side = (&old.corpora[twin].series[former], &old_judged[former]);
                let new_side = (&new.corpora[corpus].series[entrant], &new_judged[entrant]);
                // A plain program is asked for one solution only.
                let is_plain = before.entrants[former].is_process() || after.entrants[entrant].is_process();
                let asked = if is_plain { 1 } else { u64::MAX };
                changes.push(change((before.corpora[twin].timeout_ns, asked), after, corpus, name, old_side, new_side));
            }
        }
    }
    if changes.is_empty() {
        fail!(
            Settings,
            "the two studies have no entrant in common on the same puzzles (the sample, seed and shuffles matter)"
        );
    }
    let faults_of = |which: &str, results: &Results| {
        let faults = results.caveats().iter().filter(|caveat| caveat.is_fault());
        Vec::from_iter(faults.map(|fault| format!("in the {which} study: {fault}")))
    };
    let results = Results::of(new, None);
    let (mut faults, mut gaps) = (faults_of("new", &results), faults_of("old", &Results::of(old, None)));
    faults.extend(
        after.shard.filter(|_| after.shard != before.shard).map(|shard| format!("the new study is only shard {shard}")),
    );
    // These count wherever they are, with or without an old run to hold them against.
    for (corpus, standing) in
        results.rankings().iter().flat_map(|it| it.standings().iter().map(|standing| (it.name(), standing)))
    {
        let say = |what, count| {
            (count > 0)
                .then(|| format!("{} on {corpus} {what} {}", standing.name(), counted(count as u64, "run", "runs")))
        };
        faults.extend(say("gives a wrong answer in", standing.counts.wrong));
        gaps.extend(say("crashes in", standing.counts.crashed));
    }
    let is_dropped = |name: &&String| after.entrants.iter().all(|entrant| entrant.name != **name);
    let entrants = before.entrants.iter().map(|entrant| &entrant.name).filter(is_dropped);
    let corpora =
        (0..before.corpora.len()).filter(|corpus| !twinned.contains(corpus)).map(|corpus| &before.corpora[corpus].name);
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
    (old_timeout_ns, asked): (u64, u64),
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
    // One side's timeout may be noise only if the other side came near that limit, and kept it.
    let outruns = |runs: &Runs, run: usize, late: Run, limit: u64| {
        late.disturbance.is_none() && !(limit / 2..=limit).contains(&(runs.timings.typical(run) as u64))
    };
    let differs = |&&(a, b): &&(usize, usize)| match (old.each[a].status, new.each[b].status) {
        (then, now) if then == now => false,
        (_, Status::Timeout) => outruns(old, a, new.each[b], manifest.corpora[corpus].timeout_ns),
        (Status::Timeout, _) => {
            outruns(new, b, old.each[a], old_timeout_ns) && new.timings.typical(b) <= old_timeout_ns as f64
        }
        _ => true,
    };
    let is_lost = |&&(a, b): &&(usize, usize)| old.each[a].status == Status::Solved && new.each[b].status.is_stopped();
    let is_gained =
        |&&(a, b): &&(usize, usize)| old.each[a].status.is_stopped() && new.each[b].status == Status::Solved;
    let [lost, gained] =
        [places.iter().filter(differs).filter(is_lost).count(), places.iter().filter(is_gained).count()];
    // Runs that go by chance are lost only if those outnumber the gained by more than chance would: McNemar's test.
    let is_chance = old.is_erratic || new.is_erratic || old.each.iter().chain(&new.each).any(|run| run.id.number > 0);
    let lost = if is_chance && lost.saturating_sub(gained).pow(2) <= 4 * (lost + gained) { 0 } else { lost };
    let remade = BTreeSet::from_iter(new.each.iter().map(|run| run.id));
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
    let is_not_later = |name: &&String| !LATER_COUNTERS.contains(&name.as_str());
    let names: BTreeSet<&String> =
        old_series.counter_names().chain(new_series.counter_names().filter(is_not_later)).collect();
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
        unmatched: old.each.iter().filter(|run| !remade.contains(&run.id)).count(),
        had_counters: old_series.counter_names().next().is_some(),
        counted: same_runs().filter(has_counters).count(),
        changed_answers: answers.filter(|&(old, new)| old.min(asked) != new.min(asked)).count(),
        out_of_time,
        moved: names.into_iter().filter_map(moved).collect(),
    }
}
