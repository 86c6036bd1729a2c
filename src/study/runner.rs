//! Taking the measurements, one timed job at a time.

use std::collections::HashSet;
use std::time::Duration;

use super::corpus::Cases;
use super::entrant::{Entrant, Outcome, Turn};
use super::error::Result;
use super::folder::Journal;
use super::reference::Reference;
use super::results::Place;
use super::schedule::schedule;
use super::series::RunId;
use super::{Manifest, Record, Results, Source, Status, Study};
use crate::random::Rng;
use crate::{Board, Layout, Symmetry};

const WARM_UP_BOARDS: usize = 16;
/// Trials that ran out of time are not repeated, unless all of an entrant's on a corpus took less than this. A few
/// short timeouts may be the machine's doing, and should not decide a ranking.
const RETRY_BUDGET: Duration = Duration::from_millis(100);

/// How far a run has come. The first step comes before any trial is run.
pub(crate) struct Step<'a> {
    /// The trials that have a record, of [`Manifest::trials`].
    pub done: usize,
    pub corpus: &'a str,
    /// The entrant whose turn it is, by its place in the manifest.
    pub entrant: usize,
    pub repeat: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    corpus: usize,
    entrant: usize,
    block: usize,
    repeat: usize,
}

/// What to do with the later repeats of a run whose first was out of time.
#[derive(Clone, Copy, PartialEq)]
enum Retry {
    Postpone,
    Skip,
    Run,
}

pub(super) struct Runner<'a> {
    pub study: &'a Study,
    pub results: Results,
    pub journal: Option<Journal>,
    pub reference: Reference<'a>,
    pub on_step: &'a mut dyn FnMut(Step<'_>),
}

impl Runner<'_> {
    /// Runs every trial that has no record.
    pub fn finish(mut self, entrants: &mut [Box<dyn Entrant + '_>]) -> Result<Results> {
        let Manifest { settings, corpora, .. } = &self.study.manifest;
        (self.on_step)(Step { done: self.results.recorded, corpus: &corpora[0].name, entrant: 0, repeat: 0 });
        self.pass(entrants, 0..settings.repeats, |_| Retry::Postpone)?;
        // Only now is it known whose repeats vary. To drop just their failures would bias their success rate.
        let is_erratic: Vec<Vec<bool>> = (self.results.corpora.iter().zip(corpora))
            .map(|(stored, info)| stored.series.iter().map(|series| series.is_erratic(info.timeout_ns)).collect())
            .collect();
        let retry = |slot: Slot| if is_erratic[slot.corpus][slot.entrant] { Retry::Run } else { Retry::Skip };
        self.pass(entrants, 1..settings.repeats, retry)?;
        self.journal.map(Journal::finish).transpose()?;
        Ok(self.results)
    }

    /// With repeats outermost, a puzzle comes round again as late as it can.
    fn pass(
        &mut self,
        entrants: &mut [Box<dyn Entrant + '_>],
        repeats: std::ops::Range<usize>,
        retry: impl Fn(Slot) -> Retry,
    ) -> Result<()> {
        let manifest = &self.study.manifest;
        for repeat in repeats {
            for (corpus, info) in manifest.corpora.iter().enumerate() {
                let _span = tracing::info_span!("corpus", name = info.name, repeat).entered();
                for (entrant, block) in schedule(manifest, corpus, repeat) {
                    let slot = Slot { corpus, entrant, block, repeat };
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
        let series = &self.results.corpora[slot.corpus].series[slot.entrant];
        let timeout = Duration::from_nanos(info.timeout_ns);
        let spares = retry != Retry::Run && timeout.saturating_mul(series.first_timeouts) > RETRY_BUDGET;
        let puzzles = (slot.block..info.puzzles).step_by(info.blocks);
        let (spared, runs): (Vec<RunId>, Vec<RunId>) = (0..copies)
            .flat_map(|copy| puzzles.clone().map(move |puzzle| RunId { case: puzzle * copies + copy, number }))
            .filter(|&run| series.status(run, slot.repeat).is_none())
            .partition(|&run| spares && series.status(run, 0) == Some(Status::Timeout));
        let skipped = if retry == Retry::Skip { &spared[..] } else { &[] };
        if runs.is_empty() && skipped.is_empty() {
            return Ok(());
        }
        self.keep(slot, skipped, vec![Outcome::of(Status::Skipped); skipped.len()])?;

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
            let (seeds, gauge) = (is_random.then(|| &seeds[done..]), &self.study.gauge);
            let warm_up = &warm_up_boards(boards, &own, &cases.boards, self.results.recorded as u64);
            let outcomes = entrant.run(Turn { settings, timeout, warm_up, boards, own_layouts, seeds, gauge })?;
            let runs = &runs[done..][..outcomes.len()];
            self.keep(slot, runs, outcomes)?;
            done += runs.len();
        }
        Ok(())
    }

    fn keep(&mut self, slot: Slot, runs: &[RunId], outcomes: Vec<Outcome>) -> Result<()> {
        let Slot { corpus, entrant, repeat, .. } = slot;
        let (manifest, cases, mut lines) = (&self.study.manifest, &self.study.corpora[corpus], Vec::new());
        let (settings, is_process) = (&manifest.settings, manifest.entrants[entrant].is_process());
        let clock_cost = self.results.manifest.machines.first().map_or(0, |machine| machine.clock_cost_ns);
        for (&run, outcome) in runs.iter().zip(outcomes) {
            let mut record = record_of(manifest, cases, Place { corpus, entrant, run, repeat }, outcome);
            record.ns = record.ns.saturating_sub(clock_cost);
            if record.solutions.is_some_and(|found| settings.is_unproven(is_process, found)) {
                let original = &cases.boards[record.puzzle * settings.copies()];
                record.reference = Some(self.reference.consult(corpus, record.puzzle, original));
            }
            if self.journal.is_some() {
                record.append_to(&mut lines);
            }
            self.results.add(&record)?;
        }
        self.journal.as_mut().map(|journal| journal.append(&lines)).transpose()?;
        (self.on_step)(Step { done: self.results.recorded, corpus: &manifest.corpora[corpus].name, entrant, repeat });
        Ok(())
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
        Source::Files { files, .. } => first.map(|(origin, _)| files[origin.file].to_string_lossy().into()),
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
