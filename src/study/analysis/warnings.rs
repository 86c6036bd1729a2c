//! Why to doubt a study's figures.

use super::{CorpusAnalysis, Standing};
use crate::study::statistics::FEWEST_BLOCKS;
use crate::study::wording::listed;
use crate::study::{Manifest, Results, Task};
use crate::words::counted;

pub(super) fn of(results: &Results, corpora: &[CorpusAnalysis]) -> Vec<String> {
    let Manifest { machines, shard, doubts, settings, entrants, .. } = &results.manifest;
    let mut warnings = doubts.clone();
    if machines.iter().any(|machine| machine.profile != "release") {
        warnings.push("The times come from a debug build and say little. Build with --release.".into());
    }
    if machines.iter().any(|machine| machine.cpu != machines[0].cpu) {
        warnings.push("The shards ran on different CPUs. Each ratio is of times from one, but the times mix.".into());
    }
    if settings.seeds > 1 && entrants.iter().all(|entrant| !entrant.random) {
        warnings
            .push("No entrant is random, so the seeds changed nothing. An [[external]] needs random = true.".into());
    }

    // A sweep shows no ratios.
    let is_thin = |standing: &Standing| standing.versus_best.is_some_and(|paired| paired.blocks < FEWEST_BLOCKS);
    let thin = corpora.iter().filter(|corpus| corpus.sweep.is_none() && corpus.standings.iter().any(is_thin));
    let thin = Vec::from_iter(thin.map(|corpus| corpus.name.as_str()));
    if !thin.is_empty() {
        let (has, its) = if thin.len() == 1 { ("has", "its") } else { ("have", "their") };
        let names = listed(&thin);
        warnings.push(format!(
            "{names} {has} so few puzzles to compare that {its} intervals say nothing of other puzzles."
        ));
    }

    let standings = || corpora.iter().flat_map(|corpus| &corpus.standings);
    let names_of = |holds: &dyn Fn(&Standing) -> bool| {
        let is_one = |&index: &usize| standings().any(|standing| standing.entrant == index && holds(standing));
        listed(&Vec::from_iter((0..entrants.len()).filter(is_one).map(|index| entrants[index].name.as_str())))
    };
    let only_gave_up = |standing: &Standing| {
        entrants[standing.entrant].random && standing.counts.gave_up > 0 && standing.counts.solved == 0
    };
    if settings.task != Task::First && standings().any(only_gave_up) {
        let (task, names) = (settings.task.word(), names_of(&only_gave_up));
        warnings.push(format!(
            "The task {task} needs a proof that no other solution exists, and {names} gave up. To rank a local \
             search, set the task to first."
        ));
    }
    if standings().any(|standing| standing.is_erratic) {
        let names = names_of(&|standing| standing.is_erratic);
        warnings.push(format!(
            "Some puzzles were solved in one repeat and not in another by {names}. Where that is so, trials are \
             counted in place of puzzles."
        ));
    }
    if let outvoted @ 1.. = standings().map(|standing| standing.outvoted_timeouts as u64).sum() {
        let (trials, names) =
            (counted(outvoted, "trial", "trials"), names_of(&|standing| standing.outvoted_timeouts > 0));
        warnings.push(format!(
            "{trials} of {names} ran out of time on puzzles that count as solved, as most repeats were."
        ));
    }
    if let Some(shard) = shard {
        warnings.push(format!("This is shard {shard} alone. Join the shards with `ninefold study merge`."));
    }
    if let missing @ 1.. = results.missing() {
        warnings.push(format!("{missing} trials have no record. Run the study again to finish it."));
    }
    warnings
}
