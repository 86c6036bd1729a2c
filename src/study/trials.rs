//! A study's records in memory. Room is taken as records come, never on the manifest's word.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::{Result, fail};
use super::reference::Finding;
use super::series::{RunId, Series};
use super::{Manifest, Record, Status, record};

/// A manifest and its trials.
pub(crate) struct Trials {
    pub manifest: Manifest,
    pub(super) corpora: Vec<CorpusTrials>,
    pub(super) recorded: usize,
}

pub(super) struct CorpusTrials {
    /// By case.
    pub boards: BTreeMap<usize, StoredBoard>,
    /// By case, where some answer needed the reference.
    pub references: BTreeMap<usize, Finding>,
    /// One for each entrant.
    pub series: Vec<Series>,
}

/// A case as its records give it.
pub(super) struct StoredBoard {
    file: Option<Box<str>>,
    line: u64,
    /// The records of version 0.1.0 have none.
    pub layout: Option<Box<str>>,
    pub text: Box<str>,
}

/// Where a record belongs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub corpus: usize,
    pub entrant: usize,
    pub run: RunId,
    pub repeat: usize,
}

impl Trials {
    pub(super) fn new(manifest: Manifest) -> Self {
        let Manifest { settings, entrants, corpora, .. } = &manifest;
        let corpus = |_| CorpusTrials {
            boards: BTreeMap::new(),
            references: BTreeMap::new(),
            series: entrants.iter().map(|entrant| Series::new(settings.runs_of(entrant), settings.repeats)).collect(),
        };
        Self { corpora: corpora.iter().map(corpus).collect(), manifest, recorded: 0 }
    }

    /// Reads `manifest.json` and `records.jsonl`.
    pub(crate) fn load(dir: &Path) -> Result<Self> {
        let mut trials = Self::new(Manifest::load(dir)?);
        record::read(dir, |record| trials.add(&record).map(drop))?;
        Ok(trials)
    }

    /// How many trials have no record yet.
    pub(crate) fn missing(&self) -> usize {
        self.manifest.trials() - self.recorded
    }

    /// Takes in a record, unless it is foreign or doubled.
    pub(super) fn add(&mut self, record: &Record<'_>) -> Result<Place> {
        let place @ Place { corpus, entrant, run, repeat } = self.place(record)?;
        let corpus = &mut self.corpora[corpus];
        let series = &mut corpus.series[entrant];
        if series.status(run, repeat).is_some() {
            fail!(Records, "a second record of the same trial of {} on {}", record.entrant, record.corpus);
        }
        series.add(run, record);
        if let Some(board) = record.board.as_deref() {
            corpus.boards.entry(run.case).or_insert_with(|| StoredBoard {
                file: record.file.as_deref().map(Box::from),
                line: record.line.unwrap_or_default(),
                layout: record.layout.as_deref().map(Box::from),
                text: board.into(),
            });
        }
        if let Some(finding) = record.reference {
            corpus.references.entry(run.case).and_modify(|known| *known = finding.max(*known)).or_insert(finding);
        }
        self.recorded += 1;
        Ok(place)
    }

    fn place(&self, record: &Record<'_>) -> Result<Place> {
        let Manifest { corpora, entrants, settings, .. } = &self.manifest;
        let Some(corpus) = corpora.iter().position(|corpus| corpus.name == record.corpus) else {
            fail!(Records, "the study has no corpus named {}", record.corpus);
        };
        let Some(entrant) = entrants.iter().position(|entrant| entrant.name == record.entrant) else {
            fail!(Records, "the study has no entrant named {}", record.entrant);
        };
        let Record { puzzle, copy, repeat, .. } = *record;
        if puzzle >= corpora[corpus].puzzles || copy >= settings.copies() || repeat >= settings.repeats {
            fail!(Records, "the study has no puzzle {puzzle}, copy {copy}, repeat {repeat} in {}", record.corpus);
        }
        if repeat == 0 && record.status == Status::Skipped {
            fail!(Records, "only a later repeat can be skipped");
        }
        let (case, number) = (puzzle * settings.copies() + copy, record.run.unwrap_or(0));
        if number >= settings.runs_of(&entrants[entrant]) {
            fail!(Records, "the study has no run {number} of {}", record.entrant);
        }
        if !self.manifest.holds(corpus, self.manifest.block_of(corpus, case)) {
            fail!(Records, "puzzle {puzzle} of {} belongs to another shard", record.corpus);
        }
        Ok(Place { corpus, entrant, run: RunId { case, number }, repeat })
    }

    /// Names a case for a message, such as `hard, line 12 (shuffle 1)`.
    pub(super) fn describe(&self, corpus: usize, case: usize) -> String {
        let (name, copies) = (&self.manifest.corpora[corpus].name, self.manifest.settings.copies());
        let place = match self.corpora[corpus].boards.get(&case) {
            Some(StoredBoard { file: Some(file), line, .. }) => format!("{name}, {file}, line {line}"),
            Some(StoredBoard { line, .. }) => format!("{name}, line {line}"),
            None => format!("{name}, puzzle {}", case / copies),
        };
        match case % copies {
            0 => place,
            copy => format!("{place} (shuffle {copy})"),
        }
    }

    /// Names a run for a message: its case, and a random entrant's seed.
    pub(super) fn describe_run(&self, corpus: usize, entrant: usize, run: RunId) -> String {
        let place = self.describe(corpus, run.case);
        match self.manifest.entrants[entrant].random {
            true => format!("{place}, seed {}", self.manifest.settings.seed_of(run.case, run.number)),
            false => place,
        }
    }
}
