//! Running a study again, and holding every record against what happens now.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use super::corpus::{Cases, Puzzles};
use super::entrant::{self, Turn};
use super::error::Result;
use super::reference::Reference;
use super::results::Place;
use super::series::RunId;
use super::{EntrantKind, Manifest, Record, Results, Status, record, runner};
use crate::search::Gauge;
use crate::{Board, Registry, Solution};

/// Further differences are only counted.
const LISTED: usize = 20;

/// What `verify` found.
#[derive(Default)]
pub(crate) struct Verification {
    /// Records that replayed exactly.
    pub matched: usize,
    /// Records left out, because the trial ran out of time then or now.
    pub out_of_time: usize,
    /// Records of another build's `auto`, which searched in another way and gave no other answer.
    pub rerouted: usize,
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

/// Checks the folder `dir`, whose manifest is given. Relative paths start from `base`.
///
/// `on_step` hears how many records have been checked.
pub(crate) fn verify(
    dir: &Path,
    manifest: &Manifest,
    base: &Path,
    registry: &Registry,
    gauge: &Gauge,
    mut on_step: impl FnMut(usize),
) -> Result<Verification> {
    let mut found = Verification::default();
    if manifest.fingerprint() != manifest.id {
        found.note("manifest.json has been changed: its settings, entrants or corpora do not match its id".into());
        return Ok(found);
    }
    let corpora = read_corpora(manifest, base, &mut found)?;
    if found.differences > 0 {
        return Ok(found);
    }
    let mut entrants = entrant::assemble(manifest, base, registry)?;
    let mut results = Results::new(manifest.clone());
    // A hash of each trial's replay, so that its later repeats need no run of their own.
    let mut replayed: HashMap<(usize, usize, RunId), Replay> = HashMap::new();
    let mut reference = Reference::new(&manifest.settings);
    let is_other_build = !manifest.code.is_this_program();
    let (hasher, mut fatal) = (RandomState::new(), None);
    let digest =
        |record: &Record<'_>| hasher.hash_one((record.status, record.seed, record.solutions, &record.counters));

    let read = record::read(dir, |record| {
        let place @ Place { corpus, entrant, run, .. } = results.add(&record)?;
        on_step(results.recorded);
        let known = replayed.entry((corpus, entrant, run)).or_insert(Replay::NotYet);
        if record.status.is_out_of_time() || *known == Replay::OutOfTime {
            found.out_of_time += 1;
            return Ok(());
        }
        // Another version's reference may get further on its budget, so only one that finished is held to its word.
        if let Some(then) = record.reference.filter(|finding| finding.complete) {
            let original = &corpora[corpus].boards[record.puzzle * manifest.settings.copies()];
            let now = reference.consult(corpus, record.puzzle, original);
            if now.solutions > then.solutions || now.complete && now != then {
                let (trial, then, now) = (name_trial(&results, place), then.solutions, now.solutions);
                found.note(format!("{trial}: the reference found {then} solutions in the record, and {now} now"));
                return Ok(());
            }
        }
        if record.repeat > 0 && *known == Replay::Digest(digest(&record)) {
            found.matched += 1;
            return Ok(());
        }
        let timeout = Duration::from_nanos(manifest.corpora[corpus].timeout_ns);
        let boards = &corpora[corpus].boards[run.case..=run.case];
        let seed = [manifest.settings.seed_of(run.case, run.number)];
        let seeds = manifest.entrants[entrant].random.then_some(&seed[..]);
        let own_layouts = &corpora[corpus].own_layouts[record.puzzle..=record.puzzle];
        let turn = Turn { settings: &manifest.settings, timeout, warm_up: &[], boards, own_layouts, seeds, gauge };
        let outcome = entrants[entrant].run(turn).inspect_err(|error| fatal = Some(error.clone()))?.remove(0);
        let now = runner::record_of(manifest, &corpora[corpus], place, outcome);
        *known = if now.status.is_out_of_time() { Replay::OutOfTime } else { Replay::Digest(digest(&now)) };
        let is_auto = matches!(&manifest.entrants[entrant].kind, EntrantKind::Strategy { spec } if spec == "auto");
        match difference(&record, &now) {
            _ if now.status.is_out_of_time() => found.out_of_time += 1,
            None => found.matched += 1,
            Some(_) if is_auto && is_other_build && answers_agree(&record, &now, &boards[0]) => found.rerouted += 1,
            Some(cause) => {
                found.blames_strategy |= matches!(manifest.entrants[entrant].kind, EntrantKind::Strategy { .. });
                found.note(format!("{}: {cause}", name_trial(&results, place)));
            }
        }
        Ok(())
    });
    match (fatal, read) {
        (Some(error), _) => return Err(error),
        (None, Err(error)) => found.note(error.to_string()),
        (None, Ok(_)) => check_completeness(&results, &mut found),
    }
    Ok(found)
}

#[derive(Clone, Copy, PartialEq)]
enum Replay {
    NotYet,
    OutOfTime,
    Digest(u64),
}

fn read_corpora(manifest: &Manifest, base: &Path, found: &mut Verification) -> Result<Vec<Cases>> {
    let mut corpora = Vec::new();
    for then in &manifest.corpora {
        let name = &then.name;
        if let Some(sha256) = Puzzles::sha256_of(&then.source, base)?.filter(|sha256| *sha256 != then.sha256) {
            found.note(format!("corpus {name} has been changed: its SHA-256 was {}, and is {sha256}", then.sha256));
            continue;
        }
        let puzzles =
            Puzzles::read(name.clone(), then.source.clone(), base, Some(then.puzzles), manifest.settings.seed)?;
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

fn check_completeness(results: &Results, found: &mut Verification) {
    let Manifest { settings, entrants, .. } = &results.manifest;
    let mut first_missing = None;
    for (corpus, stored) in results.corpora.iter().enumerate() {
        for (entrant, series) in stored.series.iter().enumerate() {
            let numbers = 0..settings.runs_of(&entrants[entrant]);
            let cases = results.manifest.held_cases(corpus);
            let runs = cases.flat_map(|case| numbers.clone().map(move |number| RunId { case, number }));
            for (run, repeat) in runs.flat_map(|run| (0..settings.repeats).map(move |repeat| (run, repeat))) {
                let trial = || name_trial(results, Place { corpus, entrant, run, repeat });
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
        found.note(format!("records are missing: {} in all, such as that of {trial}", results.missing()));
    }
}

fn name_trial(results: &Results, Place { corpus, entrant, run, repeat }: Place) -> String {
    let name = &results.manifest.entrants[entrant].name;
    format!("{name} on {}, repeat {repeat}", results.describe_run(corpus, entrant, run))
}
