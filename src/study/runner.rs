//! Taking the measurements, one timed job at a time.

use std::collections::HashSet;
use std::time::Duration;

use super::code::Watcher;
use super::corpus::Cases;
use super::disturbance::{Disturbance, Monitor};
use super::entrant::{self, Entrant, Outcome, Turn};
use super::error::Result;
use super::folder::Journal;
use super::prepared::Tell;
use super::reference::Reference;
use super::schedule::schedule;
use super::series::RunId;
use super::trials::Place;
use super::{Manifest, Prepared, Progress, Provenance, Record, Status, Trials};
use crate::Rng;
use crate::{Board, Layout, Symmetry};

const WARM_UP_BOARDS: usize = 16;
/// Trials that ran out of time are not repeated, unless all of an entrant's on a corpus took less than this. A few
/// short timeouts may be the machine's doing, and should not decide a ranking.
const RETRY_BUDGET: Duration = Duration::from_millis(100);
/// How often a turn is taken, at most, before it is kept although it was disturbed.
const ATTEMPTS: usize = 4;

#[derive(Clone, Copy)]
struct Slot {
    corpus: usize,
    entrant: usize,
    block: usize,
    repeat: usize,
    attempt: usize,
}

/// What to do with the later repeats of a run whose first was out of time.
#[derive(Clone, Copy, PartialEq)]
enum Retry {
    Postpone,
    Skip,
    Run,
}

pub(super) struct Runner<'a> {
    study: &'a Prepared,
    trials: Trials,
    total: usize,
    journal: Option<Journal>,
    reference: Reference<'a>,
    watcher: Watcher,
    monitor: Monitor,
    /// Whether a turn of this attempt was disturbed, and thrown away.
    has_dropped: bool,
    tell: Tell<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(
        study: &'a Prepared,
        trials: Trials,
        journal: Option<Journal>,
        watcher: Watcher,
        tell: Tell<'a>,
    ) -> Self {
        let reference = Reference::new(&study.manifest.settings, &study.surroundings.cancel);
        Self {
            study,
            trials,
            total: study.manifest.trials(),
            journal,
            reference,
            watcher,
            monitor: Monitor::new(),
            has_dropped: false,
            tell,
        }
    }

    /// Runs every trial that has no record.
    pub fn finish(mut self, entrants: &mut [Box<dyn Entrant + '_>]) -> Result<Trials> {
        let Manifest { settings, corpora, .. } = &self.study.manifest;
        self.report(Slot { corpus: 0, entrant: 0, block: 0, repeat: 0, attempt: 0 });
        self.pass(entrants, 0..settings.repeats, |_| Retry::Postpone)?;
        // Only now is it known whose repeats vary. To drop just their failures would bias their success rate.
        let is_erratic: Vec<Vec<bool>> = (self.trials.corpora.iter().zip(corpora))
            .map(|(stored, info)| stored.series.iter().map(|series| series.is_erratic(info.timeout_ns)).collect())
            .collect();
        let retry = |slot: Slot| if is_erratic[slot.corpus][slot.entrant] { Retry::Run } else { Retry::Skip };
        self.pass(entrants, 1..settings.repeats, retry)?;
        self.journal.map(Journal::finish).transpose()?;
        Ok(self.trials)
    }

    /// With repeats outermost, a puzzle comes round again as late as it can. Disturbed turns are taken again at the end
    /// of their repeat, by when the cause may have passed.
    fn pass(
        &mut self,
        entrants: &mut [Box<dyn Entrant + '_>],
        repeats: std::ops::Range<usize>,
        retry: impl Fn(Slot) -> Retry,
    ) -> Result<()> {
        let manifest = &self.study.manifest;
        for (repeat, attempt) in repeats.flat_map(|repeat| (0..ATTEMPTS).map(move |attempt| (repeat, attempt))) {
            if !std::mem::take(&mut self.has_dropped) && attempt > 0 {
                continue;
            }
            for (corpus, info) in manifest.corpora.iter().enumerate() {
                let _span = tracing::info_span!("corpus", name = info.name, repeat).entered();
                for (entrant, block) in schedule(manifest, corpus, repeat) {
                    let slot = Slot { corpus, entrant, block, repeat, attempt };
                    for number in 0..manifest.settings.runs_of(&manifest.entrants[entrant]) {
                        self.take_turn(entrants[entrant].as_mut(), slot, number, retry(slot))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Runs a block, each case under its seed of this `number`.
    fn take_turn(&mut self, entrant: &mut dyn Entrant, slot: Slot, number: usize, retry: Retry) -> Result<()> {
        let Manifest { settings, corpora, entrants, .. } = &self.study.manifest;
        let _span = tracing::debug_span!("trials", entrant = entrants[slot.entrant].name, slot.block).entered();
        let (info, copies) = (&corpora[slot.corpus], settings.copies());
        let series = &self.trials.corpora[slot.corpus].series[slot.entrant];
        let timeout = Duration::from_nanos(info.timeout_ns);
        let spares = retry != Retry::Run && timeout.saturating_mul(series.first_timeouts) > RETRY_BUDGET;
        let puzzles = (slot.block..info.puzzles).step_by(info.blocks);
        let (spared, runs): (Vec<RunId>, Vec<RunId>) = (0..copies)
            .flat_map(|copy| puzzles.clone().map(move |puzzle| RunId { case: puzzle * copies + copy, number }))
            .filter(|&run| series.status(run, slot.repeat).is_none())
            .partition(|&run| spares && series.status(run, 0) == Some(Status::Timeout));
        if retry == Retry::Skip && !spared.is_empty() {
            self.keep(slot, &spared, vec![Outcome::of(Status::Skipped); spared.len()], None)?;
        }

        let is_random = entrants[slot.entrant].random;
        let seeds: Vec<u64> = runs.iter().filter(|_| is_random).map(|run| settings.seed_of(run.case, number)).collect();
        // Copying brings the boards into the cache, so that no entrant pays for being the first to touch them.
        let cases = &self.study.corpora[slot.corpus];
        let boards: Vec<Board> = runs.iter().map(|run| cases.boards[run.case].clone()).collect();
        let own_layouts: Vec<bool> = runs.iter().map(|run| cases.own_layouts[run.case / copies]).collect();
        let mut done = 0;
        while done < runs.len() {
            let (count, own) = while_layouts_are_new(&boards[done..], &own_layouts[done..]);
            let (boards, own_layouts) = (&boards[done..][..count], &own_layouts[done..][..count]);
            let (seeds, around) = (is_random.then(|| &seeds[done..]), &self.study.surroundings);
            let warm_up = &warm_up_boards(boards, &own, &cases.boards, self.trials.recorded as u64);
            let turn = Turn { settings, timeout, warm_up, boards, own_layouts, seeds, around };
            let (mut outcomes, time, disturbance) = self.time(entrant, slot, turn)?;
            let runs = &runs[done..][..outcomes.len()];
            done += runs.len();
            let may_drop = entrants[slot.entrant].command().is_none() && slot.attempt + 1 < ATTEMPTS;
            if disturbance.is_some() && may_drop && self.monitor.spend(time) {
                self.has_dropped = true;
            } else {
                self.monitor.earn(time);
                if settings.memory && slot.repeat == 0 {
                    self.weigh(slot, turn, &mut outcomes)?;
                }
                self.keep(slot, runs, outcomes, disturbance)?;
            }
        }
        Ok(())
    }

    /// The outcomes of a turn, how long it took, and whether it was disturbed.
    fn time(
        &mut self,
        entrant: &mut dyn Entrant,
        slot: Slot,
        turn: Turn<'_>,
    ) -> Result<(Vec<Outcome>, Duration, Disturbance)> {
        turn.around.check_not_cancelled()?;
        let spec = self.study.manifest.entrants[slot.entrant].spec();
        // A program may keep state or cost money, so it is not run twice. It waits for a quiet machine instead.
        let before = if spec.is_none() { self.monitor.await_quiet() } else { None };
        self.watcher.check(slot.entrant)?;
        let (outcomes, time, seen) = self.monitor.watch(turn.timeout / 4, || entrant.run(turn));
        self.watcher.check(slot.entrant)?;
        let disturbance = match spec {
            None => before.or_else(|| self.monitor.probe()),
            // A user's strategy may wait of its own accord, say for other threads.
            Some(spec)
                if spec.contains('/')
                    && seen.is_some()
                    && (slot.attempt > 0 || !self.monitor.spend(Duration::ZERO)) =>
            {
                self.monitor.probe()
            }
            Some(_) => seen,
        };
        Ok((outcomes?, time, disturbance))
    }

    /// Adds the peak memory to the outcomes of a turn.
    fn weigh(&self, slot: Slot, turn: Turn<'_>, outcomes: &mut [Outcome]) -> Result<()> {
        let info = &self.study.manifest.entrants[slot.entrant];
        for (index, outcome) in outcomes.iter_mut().enumerate() {
            if outcome.status == Status::Solved || outcome.status.is_stopped() {
                let (boards, own_layouts) = (&turn.boards[index..=index], &turn.own_layouts[index..=index]);
                let alone =
                    Turn { warm_up: &[], boards, own_layouts, seeds: turn.seeds.map(|seeds| &seeds[index..]), ..turn };
                outcome.peak_bytes = entrant::peak_memory(info, &self.study.registry, alone)?;
            }
        }
        Ok(())
    }

    fn keep(&mut self, slot: Slot, runs: &[RunId], outcomes: Vec<Outcome>, disturbance: Disturbance) -> Result<()> {
        let Slot { corpus, entrant, repeat, .. } = slot;
        let (manifest, cases, mut lines) = (&self.study.manifest, &self.study.corpora[corpus], Vec::new());
        let (settings, is_process) = (&manifest.settings, manifest.entrants[entrant].is_process());
        let clock_cost = self.trials.manifest.machines.first().map_or(0, |machine| machine.clock_cost_ns);
        for (&run, outcome) in runs.iter().zip(outcomes) {
            let mut record = record_of(manifest, cases, Place { corpus, entrant, run, repeat }, outcome);
            (record.ns, record.cpu_percent) = (record.ns.saturating_sub(clock_cost), disturbance);
            if record.solutions.is_some_and(|found| settings.is_unproven(is_process, found)) {
                let original = &cases.boards[record.puzzle * settings.copies()];
                record.reference = Some(self.reference.consult(corpus, record.puzzle, original));
            }
            if self.journal.is_some() {
                record.append_to(&mut lines);
            }
            self.trials.add(&record)?;
        }
        // A cancelled search would pass for a timeout.
        self.study.surroundings.check_not_cancelled()?;
        self.journal.as_mut().map(|journal| journal.append(&lines)).transpose()?;
        self.report(slot);
        Ok(())
    }

    fn report(&mut self, slot: Slot) {
        let manifest = &self.study.manifest;
        (self.tell)(Progress::Trials {
            done: self.trials.recorded,
            total: self.total,
            corpus: &manifest.corpora[slot.corpus].name,
            entrant: &manifest.entrants[slot.entrant].name,
            repeat: slot.repeat + 1,
            repeats: manifest.settings.repeats,
        });
    }
}

/// How many boards can share a solver before one's own layout comes a second time, and their own layouts.
fn while_layouts_are_new<'a>(boards: &'a [Board], own_layouts: &[bool]) -> (usize, HashSet<&'a Layout>) {
    let mut own = HashSet::new();
    let is_new = |&(board, &is_own): &(&'a Board, &bool)| !is_own || own.insert(board.layout());
    (boards.iter().zip(own_layouts).take_while(is_new).count(), own)
}

/// Fresh shuffles that are like the `coming` boards, without teaching their branches or any of their `own` layouts.
fn warm_up_boards(coming: &[Board], own: &HashSet<&Layout>, corpus: &[Board], seed: u64) -> Vec<Board> {
    let (layout, mut rng) = (coming[0].layout(), Rng::new(seed));
    let alike: Vec<&Board> = if own.contains(layout) {
        let drawn = (0..WARM_UP_BOARDS).map(|_| &corpus[rng.below(corpus.len())]);
        drawn.filter(|board| board.layout().side() == layout.side()).collect()
    } else {
        let same = coming.iter().take(WARM_UP_BOARDS).filter(|board| board.layout() == layout);
        same.cycle().take(WARM_UP_BOARDS).collect()
    };
    let shuffles = alike.into_iter().map(|board| Symmetry::draw(board.layout(), &mut rng).apply(board));
    shuffles.filter(|board| !own.contains(board.layout())).collect()
}

/// The record of an outcome, as yet without the reference's word on it.
pub(super) fn record_of<'a>(manifest: &'a Manifest, cases: &Cases, place: Place, outcome: Outcome) -> Record<'a> {
    let Place { corpus, entrant, run: RunId { case, number }, repeat } = place;
    let (corpus, entrant, copies) =
        (&manifest.corpora[corpus], &manifest.entrants[entrant], manifest.settings.copies());
    let first = (repeat == 0).then(|| (cases.origins[case / copies], &cases.boards[case]));
    let file = match &corpus.source {
        Provenance::Files { files, .. } => first.map(|(origin, _)| files[origin.file].to_string_lossy().into()),
        _ => None,
    };
    Record {
        corpus: corpus.name.as_str().into(),
        entrant: entrant.name.as_str().into(),
        puzzle: case / copies,
        copy: case % copies,
        run: entrant.random.then_some(number),
        seed: entrant.random.then(|| manifest.settings.seed_of(case, number)),
        repeat,
        status: outcome.status,
        reason: outcome.status.reason().map(Into::into),
        ns: outcome.elapsed.as_nanos() as u64,
        cpu_percent: None,
        peak_bytes: outcome.peak_bytes,
        solutions: outcome.solutions,
        reference: None,
        counters: outcome.counters,
        detail: outcome.detail,
        file,
        line: first.map(|(origin, _)| origin.line),
        layout: first.map(|(_, board)| board.layout().to_string()),
        board: first.map(|(_, board)| board.to_string_without_layout()),
        solution: first.and(outcome.solution).map(|solution| solution.to_string()),
    }
}
