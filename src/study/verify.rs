//! Running a study again, and holding every record against what happens now.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use super::corpus::Cases;
use super::disturbance::Monitor;
use super::entrant::{self, Entrant, Turn};
use super::error::Result;
use super::reference::Reference;
use super::series::{RunId, is_far_inside};
use super::trials::Place;
use super::{Manifest, Record, Sample, Status, Surroundings, Trials, analysis, record, runner};
use crate::{Board, Registry, Solution};

/// Further differences are only counted.
const LISTED: usize = 20;
/// How often a trial is run that gets too little of the processor to end in time.
const ATTEMPTS: usize = 3;

/// What `verify` found.
#[derive(Default)]
pub(crate) struct Verification {
    /// Records that replayed exactly.
    pub matched: usize,
    /// Records of trials that were near their time limit or past it, both then and now.
    pub out_of_time: usize,
    /// Records of another build's strategy, which searched in another way and gave no other answer.
    pub rerouted: usize,
    /// Whether any search was run to its end, so that there was something to hold against a record.
    pub has_replayed: bool,
    pub differences: usize,
    /// Whether a strategy's trial is among them, and not only inputs or external solvers.
    pub blames_strategy: bool,
    /// The first few differences, each with its place and cause.
    pub listed: Vec<String>,
}

impl Verification {
    fn note(&mut self, difference: String) {
        self.differences += 1;
        if self.listed.len() < LISTED {
            self.listed.push(difference);
        }
    }
}

/// Checks the folder `dir`, whose manifest is given. `on_step` hears how many records have been checked.
pub(crate) fn verify(
    dir: &Path,
    manifest: &Manifest,
    around: &Surroundings,
    registry: &Registry,
    mut on_step: impl FnMut(usize),
) -> Result<Verification> {
    let mut found = Verification::default();
    if manifest.fingerprint() != manifest.id {
        found.note(super::manifest::EDITED.into());
        return Ok(found);
    }
    let corpora = read_corpora(manifest, around, &mut found)?;
    if found.differences > 0 {
        return Ok(found);
    }
    let mut verifier = Verifier {
        found,
        trials: Trials::new(manifest.clone()),
        entrants: entrant::assemble(manifest, around, registry)?,
        reference: Reference::new(&manifest.settings, &around.cancel),
        is_other_build: !manifest.code.is_this_program(around),
        monitor: Monitor::new(),
        replayed: HashMap::new(),
        solved: BTreeSet::new(),
        ended: BTreeSet::new(),
        hasher: RandomState::new(),
        manifest,
        around,
        corpora,
    };
    let mut fatal = None;
    let read = record::read(dir, |record| {
        let place = verifier.trials.add(&record)?;
        on_step(verifier.trials.recorded);
        verifier.check(&record, place).inspect_err(|error| fatal = Some(error.clone()))
    });
    match (fatal, read) {
        (Some(error), _) => return Err(error),
        (None, Err(error)) => verifier.found.note(error.to_string()),
        (None, Ok(_)) => {
            verifier.check_timeouts()?;
            verifier.found.has_replayed = !verifier.ended.is_empty();
            for &entrant in verifier.solved.difference(&verifier.ended).filter(|_| !verifier.ended.is_empty()) {
                verifier
                    .found
                    .note(format!("{}: none of its searches ends in time now", manifest.entrants[entrant].name));
            }
            check_completeness(&verifier.trials, &mut verifier.found);
        }
    }
    Ok(verifier.found)
}

struct Verifier<'a> {
    manifest: &'a Manifest,
    around: &'a Surroundings,
    corpora: Vec<Cases>,
    entrants: Vec<Box<dyn Entrant + 'a>>,
    reference: Reference<'a>,
    monitor: Monitor,
    is_other_build: bool,
    trials: Trials,
    /// A hash of each run's replay, or `None` if that ran out of time, so that later repeats need none of their own.
    replayed: HashMap<(usize, usize, RunId), Option<u64>>,
    /// The entrants that solved anything in the records, and those of which any search has come to an end now.
    solved: BTreeSet<usize>,
    ended: BTreeSet<usize>,
    hasher: RandomState,
    found: Verification,
}

impl<'a> Verifier<'a> {
    fn check(&mut self, then: &Record<'_>, place: Place) -> Result<()> {
        let Place { corpus, entrant, run, .. } = place;
        self.solved.extend((then.status == Status::Solved).then_some(entrant));
        let known = self.replayed.get(&(corpus, entrant, run)).copied();
        if then.status.is_out_of_time() || known == Some(None) {
            self.found.out_of_time += 1;
            return Ok(());
        }
        // Another version's reference may get further on its budget, so only one that finished is held to its word.
        if let Some(finding) = then.reference.filter(|finding| finding.complete) {
            let original = &self.corpora[corpus].boards[then.puzzle * self.manifest.settings.copies()];
            let now = self.reference.consult(corpus, then.puzzle, original);
            if now.solutions > finding.solutions || now.complete && now != finding {
                let (trial, then, now) = (name_trial(&self.trials, place), finding.solutions, now.solutions);
                self.found.note(format!("{trial}: the reference found {then} solutions in the record, and {now} now"));
                return Ok(());
            }
        }
        if then.repeat > 0 && known == Some(Some(self.digest(then))) {
            self.found.matched += 1;
            return Ok(());
        }
        let mut now = self.replay(place)?;
        if self.is_other_build {
            now.counters
                .retain(|name, _| then.counters.contains_key(name) || !record::LATER_COUNTERS.contains(&&**name));
        }
        self.replayed.insert((corpus, entrant, run), (!now.status.is_out_of_time()).then(|| self.digest(&now)));
        let was_quick = is_far_inside(then.ns, self.manifest.corpora[corpus].timeout_ns);
        let cause = match now.status.is_out_of_time() {
            true if was_quick && !self.is_rerouted(corpus, entrant) => {
                Some(format!("it took {} in the record, and runs out of time now", super::format_time(then.ns as f64)))
            }
            true => {
                self.found.out_of_time += 1;
                return Ok(());
            }
            false => difference(then, &now),
        };
        if matches!(now.status, Status::Solved | Status::Stopped | Status::GaveUp) {
            self.ended.insert(entrant);
        }
        match cause {
            None => self.found.matched += 1,
            Some(_)
                if self.is_rerouted(corpus, entrant)
                    && answers_agree(then, &now, &self.corpora[corpus].boards[run.case]) =>
            {
                self.found.rerouted += 1;
            }
            Some(cause) => self.blame(place, &cause),
        }
        Ok(())
    }

    /// Runs again each run that counts as out of time. A timeout that its other repeats outvote changes no figure.
    fn check_timeouts(&mut self) -> Result<()> {
        for (corpus, info) in self.manifest.corpora.iter().enumerate() {
            for entrant in
                (0..self.entrants.len()).filter(|&entrant| !self.is_rerouted(corpus, entrant)).collect::<Vec<_>>()
            {
                let runs = analysis::Runs::of(&self.trials, corpus, entrant).each;
                // The report tells of those that a busy machine held up.
                let late = runs.iter().filter(|run| run.status == Status::Timeout && run.disturbance.is_none());
                for run in BTreeSet::from_iter(late.map(|run| run.id)) {
                    let place = Place { corpus, entrant, run, repeat: 0 };
                    let now = self.replay(place)?;
                    if !now.status.is_out_of_time() && is_far_inside(now.ns, info.timeout_ns) {
                        let [limit, time] = [info.timeout_ns, now.ns].map(|ns| super::format_time(ns as f64));
                        self.blame(
                            place,
                            &format!("it ran out of its {limit} in the record, and ends after {time} now"),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn replay(&mut self, place: Place) -> Result<Record<'a>> {
        let (Place { corpus, entrant, run, .. }, settings) = (place, &self.manifest.settings);
        let (cases, timeout) = (&self.corpora[corpus], Duration::from_nanos(self.manifest.corpora[corpus].timeout_ns));
        let (puzzle, seed) = (run.case / settings.copies(), [settings.seed_of(run.case, run.number)]);
        let turn = Turn {
            settings,
            timeout,
            warm_up: &[],
            boards: &cases.boards[run.case..=run.case],
            own_layouts: &cases.own_layouts[puzzle..=puzzle],
            seeds: self.manifest.entrants[entrant].random.then_some(&seed[..]),
            around: self.around,
        };
        let mut attempts = 1..ATTEMPTS;
        loop {
            let (outcomes, _, disturbance) = self.monitor.watch(timeout / 4, || self.entrants[entrant].run(turn));
            let outcome = outcomes?.remove(0);
            let is_busy = match self.manifest.entrants[entrant].command() {
                _ if !outcome.status.is_out_of_time() => false,
                Some(_) => self.monitor.probe().is_some(),
                None => disturbance.is_some(),
            };
            if !is_busy || attempts.next().is_none() {
                return Ok(runner::record_of(self.manifest, cases, place, outcome));
            }
        }
    }

    /// Whether it is held to its answers alone: another build's `auto`, or another version's `propagate` under rules.
    fn is_rerouted(&self, corpus: usize, entrant: usize) -> bool {
        let has_rules = || self.corpora[corpus].boards.iter().any(|board| board.layout().has_rules());
        match self.manifest.entrants[entrant].spec().and_then(|spec| spec.split(':').next()) {
            Some("auto") => self.is_other_build,
            Some("propagate") => {
                self.is_other_build && self.manifest.version != env!("CARGO_PKG_VERSION") && has_rules()
            }
            _ => false,
        }
    }

    fn digest(&self, record: &Record<'_>) -> u64 {
        self.hasher.hash_one((record.status, record.seed, record.solutions, &record.counters))
    }

    fn blame(&mut self, place: Place, cause: &str) {
        self.found.blames_strategy |= self.manifest.entrants[place.entrant].command().is_none();
        self.found.note(format!("{}: {cause}", name_trial(&self.trials, place)));
    }
}

fn read_corpora(manifest: &Manifest, around: &Surroundings, found: &mut Verification) -> Result<Vec<Cases>> {
    let mut corpora = Vec::new();
    for then in &manifest.corpora {
        let name = &then.name;
        if let Some(sha256) = Sample::sha256_of(&then.source, &around.base)?.filter(|sha256| *sha256 != then.sha256) {
            found.note(format!("corpus {name} has been changed: its SHA-256 was {}, and is {sha256}", then.sha256));
            continue;
        }
        let puzzles =
            Sample::new(name.clone(), then.source.clone(), Some(then.puzzles), manifest.settings.seed).read(around)?;
        let (now, cases) = puzzles.into_cases(&manifest.settings, Duration::from_nanos(then.timeout_ns))?;
        if now.sha256 != then.sha256 {
            found.note(format!("corpus {name} has been changed: it is no longer made the same"));
        } else if (&now.cases_sha256, now.puzzles) != (&then.cases_sha256, then.puzzles) {
            found.note(format!("corpus {name} has the same bytes, but other puzzles are read or drawn from it"));
        }
        corpora.push(cases);
    }
    Ok(corpora)
}

/// The first way in which a record differs from its replay.
fn difference(then: &Record<'_>, now: &Record<'_>) -> Option<String> {
    fn compare<T: PartialEq + ToString>(what: &str, then: Option<T>, now: Option<T>) -> Option<String> {
        let show = |value: Option<T>| value.map_or("absent".into(), |value| value.to_string());
        (then != now).then(|| format!("{what} is {} in the record, and {} now", show(then), show(now)))
    }
    let counter = |name| compare(&format!("the counter {name}"), then.counters.get(name), now.counters.get(name));
    compare("the board", then.board.as_ref(), now.board.as_ref())
        .or_else(|| compare("the layout", Some(then.layout.as_ref()?), now.layout.as_ref()))
        .or_else(|| compare("the file", then.file.as_ref(), now.file.as_ref()))
        .or_else(|| compare("the seed", then.seed, now.seed))
        .or_else(|| compare("the line", then.line, now.line))
        .or_else(|| compare("the status", Some(then.status.word()), Some(now.status.word())))
        .or_else(|| compare("the answer (number of solutions)", then.solutions, now.solutions))
        .or_else(|| compare("the answer (solution)", then.solution.as_ref(), now.solution.as_ref()))
        .or_else(|| {
            then.counters.keys().chain(now.counters.keys()).collect::<BTreeSet<_>>().into_iter().find_map(counter)
        })
}

/// Whether two different searches of one trial could both be right. Either may have run into the limit on guesses.
fn answers_agree(then: &Record<'_>, now: &Record<'_>, board: &Board) -> bool {
    let solves = |text: &String| {
        let grid = Board::parse(text, board.layout()).ok();
        let values = grid.as_ref().and_then(Board::values);
        values
            .and_then(|values| Solution::from_values(board.layout(), values).ok())
            .is_some_and(|grid| grid.check(board).is_ok())
    };
    let is_sound = match (then.status, now.status) {
        (Status::Solved, Status::Solved) => then.solutions == now.solutions,
        (Status::Solved | Status::Stopped, Status::Solved | Status::Stopped) => true,
        _ => false,
    };
    is_sound && (&then.board, then.line) == (&now.board, now.line) && then.solution.iter().all(solves)
}

fn check_completeness(trials: &Trials, found: &mut Verification) {
    let Manifest { settings, entrants, .. } = &trials.manifest;
    let mut first_missing = None;
    for (corpus, stored) in trials.corpora.iter().enumerate() {
        for (entrant, series) in stored.series.iter().enumerate() {
            let numbers = 0..settings.runs_of(&entrants[entrant]);
            let cases = trials.manifest.held_cases(corpus);
            let runs = cases.flat_map(|case| numbers.clone().map(move |number| RunId { case, number }));
            for (run, repeat) in runs.flat_map(|run| (0..settings.repeats).map(move |repeat| (run, repeat))) {
                let trial = || name_trial(trials, Place { corpus, entrant, run, repeat });
                match series.status(run, repeat) {
                    None => _ = first_missing.get_or_insert_with(trial),
                    Some(Status::Skipped) if series.status(run, 0).is_some_and(|first| first != Status::Timeout) => {
                        found.note(format!("{}: is skipped, though the first repeat did not run out of time", trial()));
                    }
                    Some(_) => {}
                }
            }
        }
    }
    if let Some(trial) = first_missing {
        found.note(format!("records are missing: {} in all, such as that of {trial}", trials.missing()));
    }
}

fn name_trial(trials: &Trials, Place { corpus, entrant, run, repeat }: Place) -> String {
    let name = &trials.manifest.entrants[entrant].name;
    format!("{name} on {}, repeat {repeat}", trials.describe_run(corpus, entrant, run))
}
