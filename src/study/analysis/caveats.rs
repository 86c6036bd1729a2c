//! Why to doubt a study's figures.

use std::collections::BTreeSet;
use std::fmt;

use super::{Ranking, Standing};
use crate::study::code::CHANGED_WHILE_RUNNING;
use crate::study::manifest::EDITED;
use crate::study::statistics::FEWEST_BLOCKS;
use crate::study::wording::listed;
use crate::study::{Manifest, Task, Trials};
use crate::text::{counted, list};

/// What sort of doubt a [`Caveat`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaveatKind {
    /// Some trials have no record.
    Unfinished,
    /// The manifest was changed after the run.
    Edited,
    /// An entrant's code changed while it ran.
    CodeChanged,
    /// Some puzzles break a rule, and were left out.
    InvalidPuzzles,
    /// Some puzzles could not be read, and were left out.
    UnreadablePuzzles,
    /// The machine was too busy to time the entrants, so the corpus has no ranking.
    Disturbed,
    /// The folder holds one shard of a study.
    Shard,
    /// The trials may be of different builds, as their owner knew.
    MixedCode,
    /// The shards ran on different processors.
    MixedMachines,
    /// ninefold was not built for release.
    DebugBuild,
    /// There are several seeds, and no entrant takes one.
    UnusedSeeds,
    /// A measure was chosen that no entrant has.
    UnknownMeasure,
    /// The intervals say nothing of other puzzles.
    FewPuzzles,
    /// A local search was asked for a proof.
    NoProof,
    /// An entrant solved in one repeat what it failed in another.
    Erratic,
}

/// A reason to doubt a study's figures. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caveat {
    kind: CaveatKind,
    message: String,
    /// The corpora that it is about, unless it is about all.
    corpora: Option<Vec<usize>>,
}

impl Caveat {
    /// What sort of doubt this is.
    pub fn kind(&self) -> CaveatKind {
        self.kind
    }

    /// Whether the results are not those of the study that was asked for. `ninefold` then ends with a status above 0.
    pub fn is_fault(&self) -> bool {
        use CaveatKind::*;
        matches!(self.kind, Unfinished | Edited | CodeChanged | InvalidPuzzles | UnreadablePuzzles)
    }

    /// A few words for the rows of a corpus in `summary.csv`, if its figures there are not what they seem.
    pub(crate) fn in_short(&self, corpus: usize) -> Option<&'static str> {
        let words = match self.kind {
            CaveatKind::Unfinished => "the study is unfinished",
            CaveatKind::Edited => "the manifest was changed",
            CaveatKind::CodeChanged => "code changed while it ran",
            CaveatKind::InvalidPuzzles => "invalid puzzles were left out",
            CaveatKind::UnreadablePuzzles => "unreadable puzzles were left out",
            CaveatKind::Disturbed => "the machine was busy",
            CaveatKind::Shard => "one shard alone",
            CaveatKind::MixedCode => "mixed code",
            CaveatKind::MixedMachines => "mixed machines",
            CaveatKind::DebugBuild => "a debug build",
            _ => return None,
        };
        self.corpora.as_ref().is_none_or(|corpora| corpora.contains(&corpus)).then_some(words)
    }
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The gravest come first.
pub(super) fn of(trials: &Trials, rankings: &[Ranking]) -> Vec<Caveat> {
    let mut caveats = Vec::from_iter(of_corpora(&trials.manifest, rankings));
    let general = of_the_run(trials).into_iter().chain(of_entrants(&trials.manifest, rankings));
    let general = general.chain(of_measures(&trials.manifest, rankings));
    caveats.extend(general.map(|(kind, message)| Caveat { kind, message, corpora: None }));
    caveats.sort_by_key(|caveat| caveat.kind as u8);
    caveats
}

fn of_the_run(trials: &Trials) -> Vec<(CaveatKind, String)> {
    let Manifest { machines, shard, doubts, settings, entrants, .. } = &trials.manifest;
    let kind_of = |doubt: &str| match doubt.ends_with(CHANGED_WHILE_RUNNING) {
        true => CaveatKind::CodeChanged,
        false => CaveatKind::MixedCode,
    };
    let mut found = Vec::from_iter(doubts.iter().map(|doubt| (kind_of(doubt), doubt.clone())));
    let mut add = |kind, message: &str| found.push((kind, message.to_owned()));
    if machines.iter().any(|machine| machine.profile != "release") {
        add(CaveatKind::DebugBuild, "The times come from a debug build and say little. Build with --release.");
    }
    if machines.iter().any(|machine| machine.cpu != machines[0].cpu) {
        let message = "The shards ran on different CPUs. Each ratio is of times from one, but the times mix.";
        add(CaveatKind::MixedMachines, message);
    }
    if settings.seeds > 1 && entrants.iter().all(|entrant| !entrant.random) {
        let message = "No entrant is random, so the seeds changed nothing. An [[external]] needs random = true.";
        add(CaveatKind::UnusedSeeds, message);
    }
    if trials.manifest.is_edited() {
        add(CaveatKind::Edited, &format!("{EDITED}."));
    }
    if let Some(shard) = shard {
        add(CaveatKind::Shard, &format!("This is shard {shard} alone. Join the shards with `ninefold study merge`."));
    }
    if let missing @ 1.. = trials.missing() {
        let total = trials.manifest.trials();
        add(
            CaveatKind::Unfinished,
            &format!("{missing} of {total} trials have no record. Run the study again to finish it."),
        );
    }
    found
}

fn of_corpora(manifest: &Manifest, rankings: &[Ranking]) -> Vec<Caveat> {
    let mut found = Vec::new();
    let mut add = |kind, holds: &dyn Fn(usize) -> bool, say: &dyn Fn(&str, &[usize]) -> String| {
        let corpora = Vec::from_iter((0..rankings.len()).filter(|&corpus| holds(corpus)));
        if !corpora.is_empty() {
            let names = listed(&Vec::from_iter(corpora.iter().map(|&corpus| rankings[corpus].name())));
            found.push(Caveat { kind, message: say(&names, &corpora), corpora: Some(corpora) });
        }
    };
    for (kind, word) in [(CaveatKind::InvalidPuzzles, "invalid"), (CaveatKind::UnreadablePuzzles, "unreadable")] {
        let left_out = |corpus: usize| {
            let info = &manifest.corpora[corpus];
            if kind == CaveatKind::InvalidPuzzles { &info.invalid } else { &info.unreadable }.as_ref()
        };
        add(kind, &|corpus| left_out(corpus).is_some(), &|names, corpora| {
            let all = Vec::from_iter(corpora.iter().filter_map(|&corpus| left_out(corpus)));
            let count = all.iter().map(|left_out| left_out.count).fold(0, u64::saturating_add);
            let (puzzles, first) = (counted(count, "puzzle was", "puzzles were"), &all[0].first);
            format!("{puzzles} left out of {names} as {word}. The first is {first}")
        });
    }
    add(
        CaveatKind::Disturbed,
        &|corpus| rankings[corpus].withheld == Some(CaveatKind::Disturbed),
        &|names, corpora| {
            let standings = corpora.iter().flat_map(|&corpus| &rankings[corpus].standings);
            let shares =
                Vec::from_iter(standings.flat_map(|standing| &standing.points).filter_map(|run| run.disturbance));
            let (runs, mean) = (shares.len() as u64, shares.iter().map(|&share| u64::from(share)).sum::<u64>());
            format!(
                "The machine was busy: {} got only {}% of a processor, even when tried again. So nothing is said \
             of speed on {names}. Run the study afresh when nothing else is running.",
                counted(runs, "run", "runs"),
                mean / runs.max(1)
            )
        },
    );
    // A sweep shows no ratios.
    let is_thin = |standing: &Standing| standing.versus_best.is_some_and(|it| it.blocks < FEWEST_BLOCKS);
    let has_few = |corpus: usize| rankings[corpus].sweep.is_none() && rankings[corpus].standings.iter().any(is_thin);
    add(CaveatKind::FewPuzzles, &has_few, &|names, corpora| {
        let (has, its) = if corpora.len() == 1 { ("has", "its") } else { ("have", "their") };
        format!("{names} {has} so few puzzles to compare that {its} intervals say nothing of other puzzles.")
    });
    found
}

fn of_entrants(Manifest { settings, entrants, .. }: &Manifest, rankings: &[Ranking]) -> Vec<(CaveatKind, String)> {
    let names_of = |holds: &dyn Fn(&Standing) -> bool| {
        let is_one = |&index: &usize| rankings.iter().any(|ranking| holds(ranking.of(index)));
        let names = Vec::from_iter((0..entrants.len()).filter(is_one).map(|index| entrants[index].name.as_str()));
        (!names.is_empty()).then(|| listed(&names))
    };
    let only_gave_up = |it: &Standing| entrants[it.entrant].random && it.counts.gave_up > 0 && it.counts.solved == 0;
    let no_proof = names_of(&only_gave_up).filter(|_| settings.task != Task::First).map(|names| {
        let (task, advice) = (settings.task.word(), "To rank a local search, set the task to first.");
        (
            CaveatKind::NoProof,
            format!("The task {task} needs a proof that no other solution exists, and {names} gave up. {advice}"),
        )
    });
    let erratic = names_of(&|standing| standing.is_erratic).map(|names| {
        let effect = "Where that is so, trials are counted in place of puzzles.";
        (CaveatKind::Erratic, format!("Some puzzles were solved in one repeat and not in another by {names}. {effect}"))
    });
    no_proof.into_iter().chain(erratic).collect()
}

fn of_measures(manifest: &Manifest, rankings: &[Ranking]) -> Option<(CaveatKind, String)> {
    let standings = || rankings.iter().flat_map(|ranking| &ranking.standings);
    let chosen = manifest.chosen_measures().into_iter().filter(|_| !manifest.measures.is_empty());
    let unknown =
        Vec::from_iter(chosen.filter(|measure| standings().all(|it| measure.of(it).is_none())).map(|it| it.name()));
    let counters = BTreeSet::from_iter(standings().flat_map(Standing::counters).map(|(name, _)| name));
    let known =
        counters.into_iter().chain(["no_guess", "per_second"]).chain(manifest.settings.memory.then_some("memory"));
    let message =
        format!("No entrant has the measure {}. This study has {}.", list(&unknown, "or"), list(known, "and"));
    (!unknown.is_empty()).then_some((CaveatKind::UnknownMeasure, message))
}
