//! One entrant's trials on one corpus.

use std::collections::BTreeMap;

use super::disturbance::Disturbance;
use super::record::LATER_COUNTERS;
use super::{Record, Status};

/// A run whose quickest repeat took this share of the timeout may miss it by noise alone.
const BORDERLINE: f64 = 0.8;
/// A busy machine makes a few timeouts out of any solver's repeats. More than two, and this share, are the solver's own doing.
const MOST_FLUKES: f64 = 0.1;

/// Whether a time is so much shorter than the limit that no other machine, and no noise, would make a timeout of it.
pub(super) fn is_far_inside(ns: u64, timeout_ns: u64) -> bool {
    ns < timeout_ns / 10
}

/// A case under one seed. An entrant that is not random has only run 0 of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RunId {
    pub case: usize,
    pub number: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub repeat: usize,
    pub status: Status,
    pub ns: u64,
    pub disturbance: Disturbance,
}

/// The maps go by the number of a run or a trial, which the limit on a study's size keeps within 32 bits.
pub(super) struct Series {
    runs_per_case: usize,
    repeats: usize,
    trials: BTreeMap<u32, (Status, u64, Disturbance)>,
    /// From the repeats that answered.
    solutions: BTreeMap<u32, u64>,
    /// What a program printed where it gave no grid.
    remarks: BTreeMap<u32, String>,
    /// By name, then run. A trial that ran out of time counts only if there is no other.
    counters: BTreeMap<String, BTreeMap<u32, u64>>,
    peak_bytes: BTreeMap<u32, u64>,
    /// How many runs were out of time in the first repeat.
    pub first_timeouts: u32,
    /// The first reason given for each kind of failure.
    pub details: Vec<(Status, RunId, String)>,
}

impl Series {
    pub(crate) fn new(runs_per_case: usize, repeats: usize) -> Self {
        Self {
            runs_per_case,
            repeats,
            trials: BTreeMap::new(),
            solutions: BTreeMap::new(),
            remarks: BTreeMap::new(),
            counters: BTreeMap::new(),
            peak_bytes: BTreeMap::new(),
            first_timeouts: 0,
            details: Vec::new(),
        }
    }

    fn run_key(&self, run: RunId) -> u32 {
        (run.case * self.runs_per_case + run.number) as u32
    }

    fn trial_key(&self, run: RunId, repeat: usize) -> u32 {
        self.run_key(run) * self.repeats as u32 + repeat as u32
    }

    fn run_of(&self, key: usize) -> RunId {
        RunId { case: key / self.runs_per_case, number: key % self.runs_per_case }
    }

    pub(crate) fn status(&self, run: RunId, repeat: usize) -> Option<Status> {
        self.trials.get(&self.trial_key(run, repeat)).map(|&(status, ..)| status)
    }

    pub(crate) fn solutions(&self, run: RunId) -> Option<u64> {
        self.solutions.get(&self.run_key(run)).copied()
    }

    pub(crate) fn remark(&self, run: RunId) -> Option<&str> {
        self.remarks.get(&self.run_key(run)).map(String::as_str)
    }

    pub(crate) fn counter(&self, name: &str, run: RunId) -> Option<u64> {
        self.counters.get(name)?.get(&self.run_key(run)).copied()
    }

    pub(crate) fn peak_bytes(&self, run: RunId) -> Option<u64> {
        self.peak_bytes.get(&self.run_key(run)).copied()
    }

    /// Whether a run and one of another series have the same counters, and have some.
    pub(crate) fn counts_as(&self, run: RunId, other: &Self, others: RunId) -> bool {
        let is_equal = |name: &String| {
            self.counter(name, run) == other.counter(name, others)
                || LATER_COUNTERS.contains(&name.as_str()) && other.counter(name, others).is_none()
        };
        !self.counters.is_empty() && self.counter_names().chain(other.counter_names()).all(is_equal)
    }

    pub(crate) fn counter_names(&self) -> impl Iterator<Item = &String> {
        self.counters.keys()
    }

    /// Each run that has a record, in order, with its repeats. If any was timed in peace, disturbed times are left out.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (RunId, Vec<Trial>)> {
        let mut trials = self.trials.iter().map(|(&key, &(status, ns, disturbance))| {
            (key as usize / self.repeats, Trial { repeat: key as usize % self.repeats, status, ns, disturbance })
        });
        let mut next = trials.next();
        std::iter::from_fn(move || {
            let (run, mut repeats) = (next?.0, Vec::new());
            while let Some((_, trial)) = next.filter(|&(other, _)| other == run) {
                repeats.push(trial);
                next = trials.next();
            }
            let is_timed = |trial: &Trial| matches!(trial.status, Status::Solved | Status::Timeout);
            if repeats.iter().any(|trial| is_timed(trial) && trial.disturbance.is_none()) {
                repeats.retain(|trial| !is_timed(trial) || trial.disturbance.is_none());
            }
            Some((self.run_of(run), repeats))
        })
    }

    /// Whether the entrant solves in one repeat what it fails in another, more than the clock's noise explains.
    pub(crate) fn is_erratic(&self, timeout_ns: u64) -> bool {
        let (mut tried, mut missed) = (0, 0);
        for (_, trials) in self.runs() {
            let solved = trials.iter().filter(|trial| trial.outcome(timeout_ns) == Status::Solved);
            let Some(quickest) = solved.map(|trial| trial.ns).min() else { continue };
            let outcomes = || trials.iter().map(|trial| trial.outcome(timeout_ns));
            if outcomes().any(|status| status != Status::Solved && status != Status::Wrong && !status.is_out_of_time())
            {
                return true;
            }
            tried += outcomes().filter(|&status| status != Status::Skipped).count();
            if (quickest as f64) < BORDERLINE * timeout_ns as f64 {
                missed += outcomes().filter(|&status| status == Status::Timeout).count();
            }
        }
        missed as f64 > (MOST_FLUKES * tried as f64).max(2.0)
    }

    pub(crate) fn add(&mut self, run: RunId, record: &Record<'_>) {
        let (key, mut status, mut detail) = (self.run_key(run), record.status, record.detail.clone());
        self.first_timeouts += u32::from(record.repeat == 0 && status == Status::Timeout);
        if let Some(now) = record.solutions.filter(|_| status == Status::Solved) {
            self.remarks.extend(detail.take().map(|remark| (key, remark)));
            if let Some(before) = self.solutions.insert(key, now).filter(|&before| before != now) {
                let remark = self.remarks.get(&key).map(|remark| format!("; {remark}")).unwrap_or_default();
                status = Status::Wrong;
                detail = Some(format!("it found {before} solutions in one repeat and {now} in another{remark}"));
            }
        }
        self.trials.insert(self.trial_key(run, record.repeat), (status, record.ns, record.cpu_percent));
        if let Some(detail) = detail.filter(|_| self.details.iter().all(|&(known, ..)| known != status)) {
            self.details.push((status, run, detail));
        }
        self.peak_bytes.extend(record.peak_bytes.map(|bytes| (key, bytes)));
        for (name, &value) in &record.counters {
            let column = match self.counters.get_mut(name.as_ref()) {
                Some(column) => column,
                None => self.counters.entry(name.to_string()).or_default(),
            };
            let kept = column.entry(key).or_insert(value);
            if !status.is_out_of_time() {
                *kept = value;
            }
        }
    }
}

impl Trial {
    /// Its status, where an answer that came after the timeout is none.
    pub(crate) fn outcome(&self, timeout_ns: u64) -> Status {
        if self.status == Status::Solved && self.ns > timeout_ns { Status::Timeout } else { self.status }
    }
}
