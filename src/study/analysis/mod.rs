//! From records to rankings: all that `compare` prints and a report draws.
//!
//! Times are nanoseconds. A run's time is the median of its repeats. Names are the users' own text.

mod caveats;
mod counts;
mod judge;
mod pair;
mod runs;
mod standing;

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Direction, Manifest, Status, StudyError, SweepPoint, Trials};
use crate::{Registry, Solver, SpecError};
pub use caveats::{Caveat, CaveatKind};
pub use counts::Counts;
pub(super) use judge::{Judged, judge};
pub use pair::{Bound, Comparison};
pub(super) use pair::{Scope, matched, pair};
pub(super) use runs::{Run, Runs};
pub use standing::Standing;
pub(crate) use standing::{Point, WorstCase};

/// Seeds cannot excuse a larger gap between two shares of success.
const LEVEL_SUCCESS: f64 = 0.1;

/// The findings of a study. It prints as the tables of `ninefold compare`, and then its caveats.
#[derive(Clone)]
pub struct Results {
    pub(crate) manifest: Manifest,
    /// In the order of the manifest's corpora.
    pub(crate) rankings: Vec<Ranking>,
    pub(crate) caveats: Vec<Caveat>,
    /// Whether every trial has a record.
    pub(crate) is_complete: bool,
    /// Whether the records have the reference's word on any case. Those of version 0.1.0 do not.
    pub(super) has_references: bool,
    /// Where the records are, if they are stored.
    pub(super) folder: Option<PathBuf>,
}

/// How the entrants did on one corpus.
#[derive(Clone, Debug)]
pub struct Ranking {
    pub(crate) name: String,
    pub(crate) timeout_ns: f64,
    /// The limits of a trial, in words.
    pub(crate) limits: String,
    pub(crate) sweep: Option<SweepPoint>,
    pub(crate) standings: Vec<Standing>,
    /// Why no claim is made about speed, if none is.
    pub(crate) withheld: Option<CaveatKind>,
}

/// The best entrant of a whole study. Each [`Ranking`] has its figures.
#[derive(Clone, Copy)]
pub struct Winner<'a>(&'a Standing);

impl<'a> Winner<'a> {
    /// As [`Standing::name`].
    pub fn name(self) -> &'a str {
        self.0.name()
    }

    /// A solver with its strategy and options.
    ///
    /// # Errors
    /// As for [`Standing::solver`].
    pub fn solver(self, registry: &Registry) -> Result<Solver, SpecError> {
        self.0.solver(registry)
    }
}

impl fmt::Debug for Winner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Winner").field(&self.name()).finish()
    }
}

/// One series of a sweep.
pub(crate) struct Sweep<'a> {
    /// It may be empty.
    pub name: &'a str,
    /// By rising x.
    pub points: Vec<(f64, &'a Ranking)>,
}

impl Ranking {
    /// The name of the corpus.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every entrant, best first, with the disqualified last. If the ranking is withheld, they are in the study's order.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The entrant of this name.
    pub fn standing(&self, name: &str) -> Option<&Standing> {
        self.standings.iter().find(|standing| standing.name == name)
    }

    /// False if the ranking is withheld, because the machine was busy or some runs were never made. A
    /// [caveat](Results::caveats) then says which.
    pub fn is_ranked(&self) -> bool {
        self.withheld.is_none()
    }

    /// The entrant of rank 1, unless it solved nothing or is disqualified. Others may be level with it: see
    /// [`Comparison::direction`].
    pub fn winner(&self) -> Option<&Standing> {
        self.standings.first().filter(|best| self.is_ranked() && !best.is_disqualified() && best.counts.solved > 0)
    }

    /// The winner, and then those that solved as much, for all that seeds can show, and are not detectably slower.
    pub(crate) fn leaders(&self) -> Vec<&Standing> {
        let Some(best) = self.winner() else { return Vec::new() };
        let is_level = |rival: &&Standing| {
            let gap = best.counts.share_solved() - rival.counts.share_solved();
            let overlaps = rival.success.zip(best.success).is_some_and(|(own, other)| own.overlaps(&other));
            let is_chance = (rival.has_many_runs || best.has_many_runs) && gap <= LEVEL_SUCCESS && overlaps;
            (gap == 0.0 || is_chance && rival.counts.solved > 0)
                && rival.versus_best.is_some_and(|it| it.direction() != Some(Direction::Slower))
        };
        [best].into_iter().chain(self.standings.iter().filter(is_level)).collect()
    }

    /// The standing of an entrant, by its place in [`Manifest::entrants`].
    pub(crate) fn of(&self, entrant: usize) -> &Standing {
        self.standings.iter().find(|standing| standing.entrant == entrant).expect("every entrant has a standing")
    }
}

impl Results {
    /// The results that a folder holds, whichever version or program ran the study. Nothing is run or written.
    ///
    /// # Errors
    /// If it is not a study's folder, or is damaged.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, StudyError> {
        Self::load_showing(folder.as_ref(), &[])
    }

    /// The same, with other measures than the study chose, unless there are none.
    pub(crate) fn load_showing(folder: &Path, measures: &[String]) -> Result<Self, StudyError> {
        let mut trials = Trials::load(folder)?;
        if !measures.is_empty() {
            trials.manifest.measures = measures.into();
        }
        Ok(Self::of(&trials, Some(folder)))
    }

    /// A ranking for each corpus, in the study's order.
    pub fn rankings(&self) -> &[Ranking] {
        &self.rankings
    }

    /// The reasons to doubt the figures, gravest first.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// The best entrant over all the corpora. Each corpus counts alike: they go by the
    /// shares that they solved, and then by the product of their PAR-2 times.
    ///
    /// It is `None` if any ranking is withheld, or if no entrant solved a puzzle without being disqualified.
    pub fn winner(&self) -> Option<Winner<'_>> {
        let sum = |of: &Standing, figure: fn(&Standing) -> f64| -> f64 {
            self.rankings.iter().map(|ranking| figure(ranking.of(of.entrant))).sum()
        };
        let solved = |of: &Standing| sum(of, |it| it.counts.share_solved());
        let time = |of: &Standing| sum(of, |it| it.par2_ns.map_or(0.0, f64::ln));
        let fit = self.rankings[0].standings.iter().filter(|it| !it.is_disqualified() && solved(it) > 0.0);
        let best = fit.min_by(|a, b| solved(b).total_cmp(&solved(a)).then(time(a).total_cmp(&time(b))));
        best.filter(|_| self.rankings.iter().all(Ranking::is_ranked)).map(Winner)
    }

    pub(super) fn of(trials: &Trials, folder: Option<&Path>) -> Self {
        let manifest = trials.manifest.clone();
        let judged: Vec<Vec<Judged>> = (0..manifest.corpora.len()).map(|corpus| judge(trials, corpus)).collect();
        let has_erred = |judged: &Judged| judged.runs.each.iter().any(|run| run.status == Status::Wrong);
        let disqualified: Vec<bool> =
            (0..manifest.entrants.len()).map(|entrant| judged.iter().any(|all| has_erred(&all[entrant]))).collect();
        let rankings = judged.iter().enumerate().map(|(corpus, judged)| rank(trials, corpus, judged, &disqualified));
        let rankings: Vec<_> = rankings.collect();
        let has_references = trials.corpora.iter().any(|corpus| !corpus.references.is_empty());
        Self {
            caveats: caveats::of(trials, &rankings),
            rankings,
            folder: folder.map(PathBuf::from),
            manifest,
            is_complete: trials.missing() == 0,
            has_references,
        }
    }

    pub(crate) fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.rankings.iter().flat_map(|corpus| &corpus.standings)
    }

    /// Whether any answer was wrong or disputed.
    pub fn has_wrong_answers(&self) -> bool {
        self.standings().any(Standing::is_disqualified)
    }

    /// The corpora that are in no sweep, each with its place among them all.
    pub(crate) fn lone_corpora(&self) -> impl Iterator<Item = (usize, &Ranking)> {
        self.rankings.iter().enumerate().filter(|(_, corpus)| corpus.sweep.is_none())
    }

    /// The series, in the order in which the study first names them.
    pub(crate) fn sweeps(&self) -> Vec<Sweep<'_>> {
        let mut sweeps: Vec<Sweep<'_>> = Vec::new();
        for corpus in &self.rankings {
            let Some(SweepPoint { series, x }) = &corpus.sweep else { continue };
            match sweeps.iter_mut().find(|sweep| sweep.name == series) {
                Some(sweep) => sweep.points.push((*x, corpus)),
                None => sweeps.push(Sweep { name: series, points: vec![(*x, corpus)] }),
            }
        }
        sweeps.iter_mut().for_each(|sweep| sweep.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        sweeps
    }
}

fn rank(trials: &Trials, corpus: usize, judged: &[Judged], disqualified: &[bool]) -> Ranking {
    let info = &trials.manifest.corpora[corpus];
    let mut standings: Vec<Standing> = (judged.iter().enumerate())
        .map(|(entrant, judged)| Standing::new(trials, corpus, entrant, judged, disqualified[entrant]))
        .collect();
    let Manifest { settings, entrants, .. } = &trials.manifest;
    let series = &trials.corpora[corpus].series;
    let cases = trials.manifest.held_puzzles(corpus) * settings.copies();
    let lacks_runs = |entrant: usize| series[entrant].runs().count() < cases * settings.runs_of(&entrants[entrant]);
    let withheld = match (0..entrants.len()).any(lacks_runs) {
        true => Some(CaveatKind::Unfinished),
        false => judged.iter().any(|judged| judged.runs.is_disturbed()).then_some(CaveatKind::Disturbed),
    };
    if withheld.is_none() {
        let par2 = |standing: &Standing| standing.par2_ns.unwrap_or(f64::INFINITY);
        standings.sort_by(|a, b| {
            (a.is_disqualified().cmp(&b.is_disqualified()))
                .then(b.counts.share_solved().total_cmp(&a.counts.share_solved()))
                .then(par2(a).total_cmp(&par2(b)))
        });
        let side = |standing: &Standing| (&series[standing.entrant], &judged[standing.entrant].runs);
        let best = side(&standings[0]);
        for (index, standing) in standings.iter_mut().enumerate() {
            standing.rank = Some(index + 1);
            if index > 0 && !standing.is_disqualified() {
                standing.versus_best = pair(&trials.manifest, corpus, side(standing), best, Scope::SolvedByEither);
            }
        }
    }
    let (name, limits) = (info.name.clone(), trials.manifest.limits(corpus));
    Ranking { name, timeout_ns: info.timeout_ns as f64, limits, sweep: info.sweep.clone(), standings, withheld }
}

impl fmt::Debug for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Results")
            .field("rankings", &self.rankings)
            .field("caveats", &self.caveats)
            .finish_non_exhaustive()
    }
}
