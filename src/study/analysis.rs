//! From records to rankings: all that `compare` prints and a report draws.
//!
//! Times are nanoseconds. A case's time is the median of its repeats. Names are the users' own text.

use std::cmp::Reverse;

use super::results::Series;
use super::statistics::{self, FEWEST_BLOCKS, Timings, percentile};
use super::{EntrantKind, Manifest, Ratio, Results, Status, Task};

const WORST_CASES: usize = 5;

/// The findings of a study.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub manifest: Manifest,
    /// In the order of [`Manifest::corpora`].
    pub corpora: Vec<CorpusAnalysis>,
    /// Sentences on why to doubt the figures: a debug build, missing records, a lone shard.
    pub warnings: Vec<String>,
}

/// The ranking on one corpus.
#[derive(Clone, Debug)]
pub(crate) struct CorpusAnalysis {
    pub name: String,
    pub timeout_ns: f64,
    /// Best first: by cases solved, then PAR-2, with disqualified entrants last.
    pub standings: Vec<Standing>,
}

/// How one entrant did on one corpus.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    /// Its place in [`Manifest::entrants`], which is the same for every corpus: pick its colour by this.
    pub entrant: usize,
    pub name: String,
    /// From 1.
    pub rank: usize,
    pub counts: Counts,
    /// Whether it gave a wrong answer on any corpus of the study.
    disqualified: bool,
    /// Percentiles over the cases it supports, where unsolved ones are the slowest. `None` falls among those.
    pub median_ns: Option<f64>,
    pub p90_ns: Option<f64>,
    pub p99_ns: Option<f64>,
    pub max_ns: Option<f64>,
    /// The mean over solved and stopped cases, a stopped one at the time it had used. If any was stopped, it is a
    /// lower bound.
    pub mean_ns: Option<f64>,
    /// The mean over the cases it supports, where an unsolved one costs twice the timeout.
    pub par2_ns: Option<f64>,
    /// The mean over the same cases as `mean_ns`, and a lower bound when that is. `None` if it reports no guesses.
    pub mean_guesses: Option<f64>,
    /// Its times over the best entrant's. `None` for the best, the disqualified, and those with no case in common.
    pub versus_best: Option<Paired>,
    /// Every case that it ran, in order. There can be a million, so thin them out before plotting.
    pub points: Vec<Point>,
    /// Its few slowest cases, unsolved ones first.
    pub worst: Vec<WorstCase>,
    /// An example of each kind of failure, as a phrase with the place and the reason.
    pub failures: Vec<(Status, String)>,
}

/// Cases by how they ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub solved: usize,
    /// By either limit.
    pub stopped: usize,
    pub unsupported: usize,
    pub crashed: usize,
    /// By its own check, or by disagreeing with the other entrants.
    pub wrong: usize,
}

/// One entrant on one case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// The same for every entrant, and below [`Manifest::cases`].
    pub case: usize,
    /// Never [`Status::Skipped`].
    pub status: Status,
    /// At least 1.
    pub ns: f64,
    pub guesses: Option<u64>,
}

/// A case that an entrant found hard.
#[derive(Clone, Debug)]
pub(crate) struct WorstCase {
    pub point: Point,
    /// Such as `hard, line 12 (shuffle 1)`.
    pub place: String,
    /// In line format. A 64x64 pencilmark board is very long.
    pub board: String,
}

/// One entrant's times over another's, on the cases that one solved and the other solved or was stopped on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paired {
    pub pairs: usize,
    /// How many blocks they fall in.
    blocks: usize,
    /// The geometric mean of the cases' ratios: how they compare on a typical puzzle.
    pub geometric: Ratio,
    /// The ratio of total times, in which the slow puzzles weigh most.
    pub total: Ratio,
    pub bound: Bound,
}

/// What stopped cases, which count at the time they had used, make of a ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// Both sides had stopped cases.
    Rough,
}

impl Counts {
    pub fn total(&self) -> usize {
        self.solved + self.stopped + self.unsupported + self.crashed + self.wrong
    }
}

impl Standing {
    /// Whether it gave a wrong answer anywhere in the study.
    pub fn is_disqualified(&self) -> bool {
        self.disqualified
    }
}

impl CorpusAnalysis {
    /// The entrant that the ratios refer to, if any solved a case without being disqualified.
    pub fn best(&self) -> Option<&Standing> {
        self.standings.first().filter(|best| !best.disqualified && best.counts.solved > 0)
    }
}

impl Analysis {
    pub fn of(results: &Results) -> Self {
        let manifest = results.manifest.clone();
        let judged: Vec<Vec<Judged>> = (0..manifest.corpora.len()).map(|corpus| judge(results, corpus)).collect();
        let disqualified: Vec<bool> = (0..manifest.entrants.len())
            .map(|entrant| judged.iter().any(|corpus| corpus[entrant].statuses.contains(&Some(Status::Wrong))))
            .collect();
        let corpora = judged.iter().enumerate().map(|(corpus, judged)| rank(results, corpus, judged, &disqualified));
        let corpora: Vec<_> = corpora.collect();
        Self { warnings: warnings(results, &corpora), corpora, manifest }
    }

    /// Whether any answer was wrong or disputed.
    pub fn has_wrong_answers(&self) -> bool {
        self.corpora.iter().flat_map(|corpus| &corpus.standings).any(Standing::is_disqualified)
    }
}

fn warnings(results: &Results, corpora: &[CorpusAnalysis]) -> Vec<String> {
    let Manifest { machines, shard, .. } = &results.manifest;
    let mut warnings = Vec::new();
    if machines.iter().any(|machine| machine.profile != "release") {
        warnings.push("The times come from a debug build and say little. Build with --release.".into());
    }
    if machines.iter().any(|machine| machine.cpu != machines[0].cpu) {
        warnings.push("The shards ran on different CPUs. Each ratio is of times from one, but the times mix.".into());
    }
    let is_thin = |standing: &Standing| standing.versus_best.is_some_and(|paired| paired.blocks < FEWEST_BLOCKS);
    for CorpusAnalysis { name, .. } in corpora.iter().filter(|corpus| corpus.standings.iter().any(is_thin)) {
        warnings.push(format!("{name} has so few puzzles to compare that its intervals say nothing of other puzzles."));
    }
    if let Some(shard) = shard {
        warnings.push(format!("This is shard {shard} alone. Join the shards with `ninefold study merge`."));
    }
    if let missing @ 1.. = results.missing() {
        warnings.push(format!("{missing} trials have no record. Run the study again to finish it."));
    }
    warnings
}

/// One entrant's cases on one corpus, once its answers have been held against the others'.
pub(super) struct Judged {
    pub timings: Timings,
    pub statuses: Vec<Option<Status>>,
    /// The first case on which it was overruled, and how.
    dispute: Option<(usize, String)>,
}

pub(super) fn judge(results: &Results, corpus: usize) -> Vec<Judged> {
    let Manifest { entrants, settings, .. } = &results.manifest;
    let series = &results.corpora[corpus].series;
    let summaries = (0..entrants.len()).map(|entrant| results.summarise(corpus, entrant));
    let mut judged: Vec<_> = summaries.map(|(timings, statuses)| Judged { timings, statuses, dispute: None }).collect();
    let mut answers = Vec::new();
    for case in 0..results.manifest.cases(corpus) {
        answers.clear();
        answers.extend((0..entrants.len()).filter_map(|entrant| Some((entrant, series[entrant].solutions[case]?))));
        let truth = accepted_answer(settings.task, &answers);
        for &(entrant, found) in &answers {
            // A plain program is only asked for one solution.
            let is_plain = matches!(entrants[entrant].kind, EntrantKind::Process { .. });
            let Some(&(rival, other)) = answers.iter().find(|&&(_, n)| n != found && truth.is_none_or(|t| t == n))
            else {
                continue;
            };
            if !(is_plain && found > 0) {
                let dispute = || (case, format!("it found {found} solutions, and {} {other}", entrants[rival].name));
                judged[entrant].statuses[case] = Some(Status::Wrong);
                judged[entrant].dispute.get_or_insert_with(dispute);
            }
        }
    }
    judged
}

/// The number of solutions to believe. Solutions that were shown and checked prove it; counts go by majority.
fn accepted_answer(task: Task, answers: &[(usize, u64)]) -> Option<u64> {
    let mut found = answers.iter().map(|&(_, found)| found);
    let has_majority = |&answer: &u64| 2 * answers.iter().filter(|other| other.1 == answer).count() > answers.len();
    if task == Task::Count { found.find(has_majority) } else { found.max() }
}

fn rank(results: &Results, corpus: usize, judged: &[Judged], disqualified: &[bool]) -> CorpusAnalysis {
    let info = &results.manifest.corpora[corpus];
    let mut standings: Vec<Standing> = (judged.iter().enumerate())
        .map(|(entrant, judged)| standing(results, corpus, entrant, judged, disqualified[entrant]))
        .collect();
    let class = |standing: &Standing| (standing.disqualified, Reverse(standing.counts.solved));
    let par2 = |standing: &Standing| standing.par2_ns.unwrap_or(f64::INFINITY);
    standings.sort_by(|a, b| class(a).cmp(&class(b)).then(par2(a).total_cmp(&par2(b))));
    let best = &judged[standings[0].entrant];
    for (index, standing) in standings.iter_mut().enumerate() {
        standing.rank = index + 1;
        if index > 0 && !standing.disqualified {
            standing.versus_best = pair(&results.manifest, corpus, &judged[standing.entrant], best);
        }
    }
    CorpusAnalysis { name: info.name.clone(), timeout_ns: info.timeout_ns as f64, standings }
}

fn is_stopped(status: Status) -> bool {
    matches!(status, Status::Stopped | Status::Timeout)
}

/// `own` over `other`, which may come from another run on the same cases.
pub(super) fn pair(manifest: &Manifest, corpus: usize, own: &Judged, other: &Judged) -> Option<Paired> {
    let mut blocks = vec![Vec::new(); manifest.corpora[corpus].blocks];
    let (mut own_stopped, mut other_stopped) = (false, false);
    for (case, statuses) in own.statuses.iter().zip(&other.statuses).enumerate() {
        match statuses {
            (Some(Status::Solved), Some(Status::Solved)) => {}
            (&Some(status), Some(Status::Solved)) if is_stopped(status) => own_stopped = true,
            (Some(Status::Solved), &Some(status)) if is_stopped(status) => other_stopped = true,
            _ => continue,
        }
        blocks[manifest.block_of(corpus, case)].push(case);
    }
    blocks.retain(|cases| !cases.is_empty());
    let bound = match (own_stopped, other_stopped) {
        (false, false) => Bound::Exact,
        (true, false) => Bound::AtLeast,
        (false, true) => Bound::AtMost,
        (true, true) => Bound::Rough,
    };
    (!blocks.is_empty()).then(|| {
        let seed = manifest.settings.seed;
        let (geometric, total) = statistics::paired_ratios(&own.timings, &other.timings, &blocks, seed);
        Paired { pairs: blocks.iter().map(Vec::len).sum(), blocks: blocks.len(), geometric, total, bound }
    })
}

fn standing(results: &Results, corpus: usize, entrant: usize, judged: &Judged, disqualified: bool) -> Standing {
    let series = &results.corpora[corpus].series[entrant];
    let point = |(case, status): (usize, &Option<Status>)| {
        let guesses = series.counter("guesses", case);
        Some(Point { case, status: (*status)?, ns: judged.timings.typical(case), guesses })
    };
    let points: Vec<Point> = judged.statuses.iter().enumerate().filter_map(point).collect();
    let count = |status| points.iter().filter(|point| point.status == status).count();
    let counts = Counts {
        solved: count(Status::Solved),
        stopped: count(Status::Stopped) + count(Status::Timeout),
        unsupported: count(Status::Unsupported),
        crashed: count(Status::Crashed),
        wrong: count(Status::Wrong),
    };

    let solved_ns = |point: &Point| (point.status == Status::Solved).then_some(point.ns);
    let mut supported: Vec<&Point> = points.iter().filter(|point| point.status != Status::Unsupported).collect();
    supported.sort_by(|a, b| solved_ns(a).is_none().cmp(&solved_ns(b).is_none()).then(a.ns.total_cmp(&b.ns)));
    let at = |percent| if supported.is_empty() { None } else { solved_ns(percentile(&supported, percent)) };
    let timed = || points.iter().filter(|point| point.status == Status::Solved || is_stopped(point.status));
    let penalty = 2.0 * results.manifest.corpora[corpus].timeout_ns as f64;
    let worst_case = |&&point: &&Point| {
        let board = results.corpora[corpus].boards[point.case].as_ref().map(|(_, board)| board.to_string());
        WorstCase { point, place: results.describe(corpus, point.case), board: board.unwrap_or_default() }
    };
    Standing {
        entrant,
        name: results.manifest.entrants[entrant].name.clone(),
        rank: 0,
        counts,
        disqualified,
        median_ns: at(50),
        p90_ns: at(90),
        p99_ns: at(99),
        max_ns: at(100),
        mean_ns: mean(timed().map(|point| point.ns)),
        par2_ns: mean(supported.iter().map(|point| solved_ns(point).unwrap_or(penalty))),
        mean_guesses: mean(timed().filter_map(|point| Some(point.guesses? as f64))),
        versus_best: None,
        worst: supported.iter().rev().take(WORST_CASES).map(worst_case).collect(),
        failures: failures(results, corpus, series, judged),
        points,
    }
}

fn failures(results: &Results, corpus: usize, series: &Series, judged: &Judged) -> Vec<(Status, String)> {
    let recorded = series.details.iter().map(|(status, case, detail)| (*status, *case, detail));
    let disputed = judged.dispute.iter().map(|(case, detail)| (Status::Wrong, *case, detail));
    let describe = |(status, case, detail)| (status, format!("{}: {detail}", results.describe(corpus, case)));
    recorded.chain(disputed).map(describe).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
