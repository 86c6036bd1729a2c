//! Holding each number of solutions against the reference and the other entrants.

use std::collections::HashMap;

use super::runs::Runs;
use crate::study::reference::Finding;
use crate::study::series::RunId;
use crate::study::{Manifest, Status, Task, Trials};

/// One entrant's runs on one corpus, with those that were overruled marked as wrong.
pub(in crate::study) struct Judged {
    pub runs: Runs,
    /// The first run that was overruled, and how.
    pub(super) dispute: Option<(RunId, String)>,
    /// Solved runs whose answer only the reference can prove: those that it did, and those that it did not.
    pub(super) confirmed: usize,
    pub(super) unchecked: usize,
}

/// What an entrant says of a case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    case: usize,
    entrant: usize,
    found: u64,
}

pub(in crate::study) fn judge(trials: &Trials, corpus: usize) -> Vec<Judged> {
    let (manifest, stored) = (&trials.manifest, &trials.corpora[corpus]);
    let all: Vec<Runs> = (0..manifest.entrants.len()).map(|entrant| Runs::of(trials, corpus, entrant)).collect();
    let mut answers = Vec::new();
    for (entrant, runs) in all.iter().enumerate() {
        let answer = |id: RunId| Some(Claim { case: id.case, entrant, found: stored.series[entrant].solutions(id)? });
        answers.extend(runs.each.iter().filter_map(|run| answer(run.id)));
    }
    // However many seeds an entrant has, it has one vote.
    answers.sort_unstable();
    answers.dedup();
    let reference = |case| stored.references.get(&case).copied().unwrap_or_default();
    let mut disputes = HashMap::new();
    for of_case in answers.chunk_by(|a, b| a.case == b.case) {
        let dispute_of = |&answer: &Claim| {
            let Claim { case, entrant, found } = answer;
            Some(((case, entrant, found), dispute_of(manifest, answer, of_case, reference(case))?))
        };
        disputes.extend(of_case.iter().filter_map(dispute_of));
    }

    let judge_one = |(entrant, runs): (usize, Runs)| {
        let (series, is_process) = (&stored.series[entrant], manifest.entrants[entrant].is_process());
        let mut judged = Judged { runs, dispute: None, confirmed: 0, unchecked: 0 };
        for run in &mut judged.runs.each {
            let Some(found) = series.solutions(run.id) else { continue };
            if let Some(dispute_of) = disputes.get(&(run.id.case, entrant, found)) {
                let remark = series.remark(run.id).map(|remark| format!("; {remark}")).unwrap_or_default();
                run.status = Status::Wrong;
                judged.dispute.get_or_insert_with(|| (run.id, format!("{dispute_of}{remark}")));
            } else if run.status == Status::Solved && manifest.settings.is_unproven(is_process, found) {
                let is_confirmed = reference(run.id.case) == Finding { complete: true, solutions: found };
                *if is_confirmed { &mut judged.confirmed } else { &mut judged.unchecked } += 1;
            }
        }
        judged
    };
    all.into_iter().enumerate().map(judge_one).collect()
}

/// Why `answer` cannot stand beside the `others` on its case, which include itself.
fn dispute_of(manifest: &Manifest, answer: Claim, others: &[Claim], reference: Finding) -> Option<String> {
    let found = answer.found;
    if manifest.entrants[answer.entrant].is_process() && found > 0 {
        return None;
    }
    let truth = accepted_number(manifest.settings.task, others, reference);
    let is_rival = |other: &&Claim| {
        other.found != found && other.found >= reference.solutions && truth.is_none_or(|truth| truth == other.found)
    };
    let witness = match others.iter().find(is_rival) {
        Some(rival) => format!("{} {}", manifest.entrants[rival.entrant].name, rival.found),
        None if truth == Some(found) => return None,
        None if reference.complete => format!("the reference {}", reference.solutions),
        None if found < reference.solutions => format!("the reference at least {}", reference.solutions),
        None => return None,
    };
    Some(format!("it found {found} solutions, and {witness}"))
}

/// The number of solutions to believe. Solutions that were shown and checked prove it. Counts go by the reference, or
/// else by the majority of those that it does not refute.
fn accepted_number(task: Task, answers: &[Claim], reference: Finding) -> Option<u64> {
    let tenable = || answers.iter().map(|answer| answer.found).filter(|&found| found >= reference.solutions);
    let has_majority = |&number: &u64| 2 * tenable().filter(|&other| other == number).count() > tenable().count();
    match task {
        Task::Count if reference.complete => Some(reference.solutions),
        Task::Count => tenable().find(has_majority),
        Task::First | Task::Unique => tenable().max().or(Some(reference.solutions)),
    }
}
