//! From the repeats of each run to one status and one time.

use std::collections::BTreeSet;

use super::Counts;
use crate::study::disturbance::Disturbance;
use crate::study::series::{RunId, Series, Trial};
use crate::study::statistics::Timings;
use crate::study::{Status, Trials};

/// The share of an entrant's runs, or of its time, that may have been disturbed.
const MOST_DISTURBED: f64 = 0.1;

/// One entrant's runs on one corpus, as far as they have been made.
pub(in crate::study) struct Runs {
    /// By case.
    pub each: Vec<Run>,
    /// In the same order.
    pub timings: Timings,
    /// Whether its repeats ended differently, so that each is here as a run of its own.
    pub is_erratic: bool,
}

#[derive(Clone, Copy)]
pub(in crate::study) struct Run {
    pub id: RunId,
    /// Never [`Status::Skipped`].
    pub status: Status,
    /// Set if the machine was busy during every repeat.
    pub disturbance: Disturbance,
}

impl Runs {
    pub(crate) fn of(trials: &Trials, corpus: usize, entrant: usize) -> Self {
        let series = &trials.corpora[corpus].series[entrant];
        let timeout_ns = trials.manifest.corpora[corpus].timeout_ns;
        let tick = trials.manifest.machines.iter().map(|machine| machine.clock_tick_ns).max().unwrap_or(1) as f64;
        match series.is_erratic(timeout_ns) {
            true => Self::by_trial(series, timeout_ns, tick),
            false => Self::by_vote(series, timeout_ns, tick),
        }
    }

    pub(crate) fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        self.each.iter().for_each(|run| counts.add(run.status));
        counts
    }

    /// Whether the machine was busy during so many runs, or such long ones, that the figures would show it.
    pub(crate) fn is_disturbed(&self) -> bool {
        let share = |weight: &dyn Fn(usize) -> f64| {
            let disturbed = (0..self.each.len()).filter(|&run| self.each[run].disturbance.is_some());
            disturbed.map(weight).sum::<f64>() / (0..self.each.len()).map(weight).sum::<f64>()
        };
        let is_late = |run: &Run| run.status == Status::Timeout;
        // The rank goes by the share solved, so it must not hang on the machine's doing.
        let is_late_by_chance = self.each.iter().any(is_late)
            && self.each.iter().filter(|run| is_late(run)).all(|run| run.disturbance.is_some());
        is_late_by_chance
            || share(&|_| 1.0) > MOST_DISTURBED
            || share(&|run| self.timings.typical(run)) > MOST_DISTURBED
    }

    fn by_vote(series: &Series, timeout_ns: u64, tick: f64) -> Self {
        let runs = || series.runs().filter(|(_, trials)| trials.iter().any(was_run));
        let repeats: BTreeSet<usize> = runs().flat_map(|(_, trials)| trials).map(|trial| trial.repeat).collect();
        let readings = runs().flat_map(|(_, trials)| {
            let mut trials = trials.into_iter().peekable();
            let reading = move |&repeat: &usize| trials.next_if(|trial| trial.repeat == repeat).filter(was_run);
            repeats.iter().map(reading).map(|trial| Some(trial?.ns as f64))
        });
        let timings = Timings::new(readings, repeats.len().max(1), tick);
        let each = runs().enumerate().map(|(index, (id, trials))| {
            let count = |status| trials.iter().filter(|trial| trial.status == status).count();
            let failures = [Status::Wrong, Status::Crashed, Status::Unsupported, Status::Stopped, Status::GaveUp];
            let is_late = timings.typical(index) > timeout_ns as f64 || count(Status::Timeout) >= count(Status::Solved);
            let otherwise = if is_late { Status::Timeout } else { Status::Solved };
            let status = failures.into_iter().find(|&status| count(status) > 0).unwrap_or(otherwise);
            Run {
                id,
                status,
                disturbance: trials
                    .iter()
                    .filter(|trial| was_run(trial))
                    .map(|trial| trial.disturbance)
                    .min()
                    .flatten(),
            }
        });
        let each = each.collect();
        Self { each, timings, is_erratic: false }
    }

    fn by_trial(series: &Series, timeout_ns: u64, tick: f64) -> Self {
        // Where only the runs that began well were repeated, the first repeat alone is a fair sample.
        let is_selected = series.runs().any(|(_, trials)| !trials.iter().all(was_run));
        let is_counted =
            |trial: &Trial| was_run(trial) && (!is_selected || trial.repeat == 0 || trial.status == Status::Wrong);
        let trials = || {
            series.runs().flat_map(|(id, trials)| trials.into_iter().filter(is_counted).map(move |trial| (id, trial)))
        };
        Self {
            each: trials()
                .map(|(id, trial)| Run { id, status: trial.outcome(timeout_ns), disturbance: trial.disturbance })
                .collect(),
            timings: Timings::new(trials().map(|(_, trial)| Some(trial.ns as f64)), 1, tick),
            is_erratic: true,
        }
    }
}

fn was_run(trial: &Trial) -> bool {
    trial.status != Status::Skipped
}
