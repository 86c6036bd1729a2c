//! A study's records in memory, in a few bytes each.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::{Result, fail};
use super::statistics::Timings;
use super::{Manifest, Record, Status, record};

/// A manifest and its trials.
pub(crate) struct Results {
    pub manifest: Manifest,
    pub(super) corpora: Vec<CorpusResults>,
    pub(super) recorded: usize,
}

pub(super) struct CorpusResults {
    /// Each case's line and text.
    pub boards: Vec<Option<(u64, Box<str>)>>,
    /// One for each entrant.
    pub series: Vec<Series>,
}

/// One entrant's trials on one corpus.
pub(super) struct Series {
    repeats: usize,
    /// By case, then repeat.
    statuses: Vec<Option<Status>>,
    nanos: Vec<u64>,
    /// How many cases ran out of time in the first repeat.
    pub first_timeouts: u32,
    /// By case, from the repeats that answered.
    pub solutions: Vec<Option<u64>>,
    /// By name, then case. A trial that ran out of time counts only if there is no other.
    pub counters: BTreeMap<String, Vec<Option<u64>>>,
    /// The first reason given for each kind of failure, with its case.
    pub details: Vec<(Status, usize, String)>,
}

/// Where a record belongs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub corpus: usize,
    pub entrant: usize,
    pub case: usize,
}

impl Results {
    pub(super) fn new(manifest: Manifest) -> Self {
        let corpus = |index| {
            let cases = manifest.cases(index);
            let series = manifest.entrants.iter().map(|_| Series::new(cases, manifest.settings.repeats)).collect();
            CorpusResults { boards: vec![None; cases], series }
        };
        Self { corpora: (0..manifest.corpora.len()).map(corpus).collect(), manifest, recorded: 0 }
    }

    /// Reads `manifest.json` and `records.jsonl`.
    pub fn load(dir: &Path) -> Result<Self> {
        let mut results = Self::new(Manifest::load(dir)?);
        record::read(dir, |record| results.add(&record).map(drop))?;
        Ok(results)
    }

    /// How many trials have no record yet.
    pub fn missing(&self) -> usize {
        self.manifest.trials() - self.recorded
    }

    /// Takes in a record, unless it is foreign or doubled.
    pub(super) fn add(&mut self, record: &Record<'_>) -> Result<Place> {
        let place @ Place { corpus, entrant, case } = self.place(record)?;
        let corpus = &mut self.corpora[corpus];
        let series = &mut corpus.series[entrant];
        if series.status(case, record.repeat).is_some() {
            fail!("a second record of the same trial of {} on {}", record.entrant, record.corpus);
        }
        series.add(case, record);
        if let (Some(board), slot @ None) = (&record.board, &mut corpus.boards[case]) {
            *slot = Some((record.line.unwrap_or_default(), board.as_str().into()));
        }
        self.recorded += 1;
        Ok(place)
    }

    fn place(&self, record: &Record<'_>) -> Result<Place> {
        let Manifest { corpora, entrants, settings, .. } = &self.manifest;
        let Some(corpus) = corpora.iter().position(|corpus| corpus.name == record.corpus) else {
            fail!("the study has no corpus named {}", record.corpus);
        };
        let Some(entrant) = entrants.iter().position(|entrant| entrant.name == record.entrant) else {
            fail!("the study has no entrant named {}", record.entrant);
        };
        let Record { puzzle, copy, repeat, .. } = *record;
        if puzzle >= corpora[corpus].puzzles || copy >= settings.copies() || repeat >= settings.repeats {
            fail!("the study has no puzzle {puzzle}, copy {copy}, repeat {repeat} in {}", record.corpus);
        }
        let case = puzzle * settings.copies() + copy;
        if !self.manifest.holds(corpus, self.manifest.block_of(corpus, case)) {
            fail!("puzzle {puzzle} of {} belongs to another shard", record.corpus);
        }
        Ok(Place { corpus, entrant, case })
    }

    /// Names a case for a message, such as `hard, line 12 (shuffle 1)`.
    pub(super) fn describe(&self, corpus: usize, case: usize) -> String {
        let (name, copies) = (&self.manifest.corpora[corpus].name, self.manifest.settings.copies());
        let place = match &self.corpora[corpus].boards[case] {
            Some((line, _)) => format!("{name}, line {line}"),
            None => format!("{name}, puzzle {}", case / copies),
        };
        match case % copies {
            0 => place,
            copy => format!("{place} (shuffle {copy})"),
        }
    }

    /// An entrant's times on a corpus, and how each case ended over its repeats, if it has been run.
    pub(super) fn summarise(&self, corpus: usize, entrant: usize) -> (Timings, Vec<Option<Status>>) {
        let series = &self.corpora[corpus].series[entrant];
        let tick = self.manifest.machines.iter().map(|machine| machine.clock_tick_ns).max().unwrap_or(1);
        let readings = (series.statuses.iter().zip(&series.nanos))
            .map(|(status, &nanos)| status.filter(|&status| status != Status::Skipped).map(|_| nanos as f64));
        let timings = Timings::new(readings, series.repeats, tick as f64);
        let timeout = self.manifest.corpora[corpus].timeout_ns as f64;
        let statuses = (series.statuses.chunks(series.repeats).enumerate())
            .map(|(case, repeats)| overall(repeats, timings.typical(case) > timeout))
            .collect();
        (timings, statuses)
    }
}

/// One failure spoils a case, but it takes half of the repeats to make it a timeout.
fn overall(repeats: &[Option<Status>], too_slow: bool) -> Option<Status> {
    let count = |status| repeats.iter().filter(|&&other| other == Some(status)).count();
    let failures = [Status::Wrong, Status::Crashed, Status::Unsupported, Status::Stopped];
    failures.into_iter().find(|&status| count(status) > 0).or(match (count(Status::Solved), count(Status::Timeout)) {
        (0, 0) => None,
        (solved, timeouts) if too_slow || timeouts >= solved => Some(Status::Timeout),
        _ => Some(Status::Solved),
    })
}

impl Series {
    fn new(cases: usize, repeats: usize) -> Self {
        Self {
            repeats,
            statuses: vec![None; cases * repeats],
            nanos: vec![0; cases * repeats],
            first_timeouts: 0,
            solutions: vec![None; cases],
            counters: BTreeMap::new(),
            details: Vec::new(),
        }
    }

    pub fn status(&self, case: usize, repeat: usize) -> Option<Status> {
        self.statuses[case * self.repeats + repeat]
    }

    pub fn counter(&self, name: &str, case: usize) -> Option<u64> {
        self.counters.get(name)?[case]
    }

    fn add(&mut self, case: usize, record: &Record<'_>) {
        let trial = case * self.repeats + record.repeat;
        (self.statuses[trial], self.nanos[trial]) = (Some(record.status), record.ns);
        self.first_timeouts += u32::from(record.repeat == 0 && record.status == Status::Timeout);
        let mut detail = record.detail.clone();
        if record.status == Status::Solved {
            if let Some((before, now)) = self.solutions[case].zip(record.solutions).filter(|(a, b)| a != b) {
                self.statuses[trial] = Some(Status::Wrong);
                detail = Some(format!("it found {before} solutions in one repeat and {now} in another"));
            }
            self.solutions[case] = record.solutions;
        }
        if let Some((status, detail)) = self.statuses[trial].zip(detail)
            && self.details.iter().all(|&(known, ..)| known != status)
        {
            self.details.push((status, case, detail));
        }
        for (name, &value) in &record.counters {
            let column = match self.counters.get_mut(name.as_ref()) {
                Some(column) => column,
                None => self.counters.entry(name.to_string()).or_insert(vec![None; self.solutions.len()]),
            };
            if column[case].is_none() || !record.status.is_out_of_time() {
                column[case] = Some(value);
            }
        }
    }
}
