//! `manifest.json`: what was measured, on what, and how to do it again.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::StudyError;
use super::error::{Result, fail};

/// The version of the manifest and the records.
pub(super) const FORMAT: u32 = 1;
pub(super) const MANIFEST_FILE: &str = "manifest.json";
/// Bounds the memory that a study's results take.
pub(super) const MAX_TRIALS: usize = 200_000_000;

/// Everything about a study but its trials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: u32,
    /// The version of ninefold that ran the study.
    pub version: String,
    /// See [`Manifest::fingerprint`].
    pub id: String,
    /// When the run began, in RFC 3339.
    pub started: String,
    /// The shell command that makes the study again.
    pub command: String,
    /// The folder that relative paths start from, itself relative to the study's folder.
    pub base: PathBuf,
    pub settings: Settings,
    pub entrants: Vec<EntrantInfo>,
    pub corpora: Vec<CorpusInfo>,
    /// Which part of the study the folder holds, if not all of it.
    pub shard: Option<Shard>,
    /// One machine, or each of those that ran the shards.
    pub machines: Vec<Machine>,
}

/// The settings that hold for every corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub name: String,
    pub seed: u64,
    pub task: Task,
    /// How many solutions end a search: 1 for `first`, 2 for `unique`.
    pub limit: u64,
    pub repeats: usize,
    /// Shuffled copies of each puzzle, besides the puzzle itself.
    pub shuffles: usize,
    pub max_guesses: Option<u64>,
}

/// The question that each entrant is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Task {
    /// Find one solution
    First,
    /// Find a solution and say whether it is the only one
    Unique,
    /// Count the solutions
    Count,
}

impl Task {
    /// The word that files and the line protocol hold.
    pub fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Unique => "unique",
            Self::Count => "count",
        }
    }

    /// How many solutions end a search, given the limit for counting.
    pub fn limit(self, count_limit: Option<u64>) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count => count_limit.unwrap_or(1_000_000),
        }
    }

    /// The task as a phrase, such as "finding the first solution".
    pub fn description(self) -> &'static str {
        match self {
            Self::First => "finding the first solution",
            Self::Unique => "solving and checking uniqueness",
            Self::Count => "counting solutions",
        }
    }
}

/// A strategy or an external program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntrantInfo {
    /// Unique in the study. It is the user's text, and needs escaping wherever it is shown.
    pub name: String,
    #[serde(flatten)]
    pub kind: EntrantKind,
}

/// How an entrant is run and timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum EntrantKind {
    /// A strategy of the registry, with every option spelled out.
    Strategy { spec: String },
    /// A program that speaks the line protocol, and reports its own times.
    Protocol { command: Vec<String> },
    /// A program that is started for each puzzle and timed as a whole.
    Process { command: Vec<String> },
}

impl EntrantInfo {
    /// Why the entrant's times are not on equal terms with the others', if they are not.
    pub fn caveat(&self) -> Option<&'static str> {
        matches!(self.kind, EntrantKind::Process { .. }).then_some("timed as a whole process, for one solution")
    }
}

/// A set of puzzles, pinned by its hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CorpusInfo {
    /// Unique in the study. It is the user's text, and needs escaping wherever it is shown.
    pub name: String,
    #[serde(flatten)]
    pub source: Source,
    /// Of the file's bytes.
    pub sha256: String,
    /// Of the cases as they were run, after sampling and shuffling.
    pub cases_sha256: String,
    /// How many valid puzzles the source holds.
    pub available: usize,
    /// How many of them were run. If fewer, they are a seeded sample.
    pub puzzles: usize,
    /// Puzzle `p` is in block `p % blocks`, with its copies.
    pub blocks: usize,
    /// The time limit of each trial.
    pub timeout_ns: u64,
}

/// Where a corpus comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub(crate) enum Source {
    /// `generator` is the command that prints the corpus, in the manifest's version of ninefold.
    Builtin {
        builtin: String,
        generator: String,
    },
    File {
        path: PathBuf,
        layout: Option<String>,
        alphabet: Option<String>,
    },
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        (text.split_once('/').and_then(parse).filter(Self::is_valid))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

impl Shard {
    fn is_valid(&self) -> bool {
        (1..=self.count).contains(&self.index)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The computer and the build that took the times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub cpu: String,
    pub os: String,
    pub instruction_set: String,
    pub compiler: String,
    /// `release` or `debug`.
    pub profile: String,
    /// What a reading of the clock costs. It has been taken off every time.
    pub clock_cost_ns: u64,
    /// The smallest step that the clock was seen to make.
    pub clock_tick_ns: u64,
}

impl Manifest {
    /// Reads the manifest of a study's folder.
    pub fn load(dir: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let path = dir.join(MANIFEST_FILE);
        if !path.exists() {
            fail!("{}: not a study's folder, for it has no {MANIFEST_FILE}", dir.display());
        }
        let text = fs::read_to_string(&path).map_err(StudyError::at(&path))?;
        let Versioned { format } = serde_json::from_str(&text).map_err(StudyError::at(&path))?;
        if format != FORMAT {
            fail!("{}: format {format} needs a newer ninefold; this one reads format {FORMAT}", path.display());
        }
        let manifest: Self = serde_json::from_str(&text).map_err(StudyError::at(&path))?;
        manifest.check().map_err(StudyError::at(&path))?;
        Ok(manifest)
    }

    /// Refuses numbers that the rest of the code could not divide by or allocate for.
    pub(super) fn check(&self) -> Result<()> {
        if self.entrants.is_empty() || self.corpora.is_empty() || self.settings.repeats == 0 {
            fail!("a study needs an entrant, a corpus and a repeat");
        }
        if let Some(corpus) = self.corpora.iter().find(|corpus| !(1..=corpus.puzzles).contains(&corpus.blocks)) {
            fail!("corpus {} has {} puzzles in {} blocks", corpus.name, corpus.puzzles, corpus.blocks);
        }
        if let Some(shard) = self.shard.filter(|shard| !shard.is_valid()) {
            fail!("there is no shard {shard}");
        }
        let puzzles = self.corpora.iter().map(|corpus| corpus.puzzles).fold(0, usize::saturating_add);
        self.settings.check_size(puzzles, self.entrants.len())
    }

    /// A hash of all that decides the answers and counters. Folders with equal ones hold the same study.
    pub(super) fn fingerprint(&self) -> String {
        let corpora: Vec<_> = (self.corpora.iter())
            .map(|corpus| (&corpus.name, &corpus.sha256, &corpus.cases_sha256, corpus.blocks, corpus.timeout_ns))
            .collect();
        let identity = serde_json::to_vec(&(&self.version, &self.settings, &self.entrants, corpora));
        hex(&Sha256::digest(identity.expect("these have only string keys")))
    }

    /// What makes `other` another study than this one, as a phrase.
    pub(super) fn difference(&self, other: &Self) -> &'static str {
        if self.version != other.version {
            "another version of ninefold"
        } else if self.settings != other.settings {
            "other settings"
        } else if self.entrants != other.entrants {
            "other entrants"
        } else {
            "other corpora or time limits"
        }
    }

    /// The number of cases in a corpus. Case `puzzle * copies + copy` is that copy of that puzzle.
    pub fn cases(&self, corpus: usize) -> usize {
        self.corpora[corpus].puzzles * self.settings.copies()
    }

    pub(super) fn block_of(&self, corpus: usize, case: usize) -> usize {
        case / self.settings.copies() % self.corpora[corpus].blocks
    }

    /// Whether a block belongs to this folder's shard. Each corpus deals from another shard, to even out small ones.
    pub(super) fn holds(&self, corpus: usize, block: usize) -> bool {
        self.shard.is_none_or(|shard| (corpus + block) % shard.count == shard.index - 1)
    }

    /// The cases of a corpus that belong to this folder's shard.
    pub(super) fn held_cases(&self, corpus: usize) -> impl Iterator<Item = usize> {
        (0..self.cases(corpus)).filter(move |&case| self.holds(corpus, self.block_of(corpus, case)))
    }

    /// How many records the folder has when it is complete.
    pub fn trials(&self) -> usize {
        let cases: usize = (0..self.corpora.len()).map(|corpus| self.held_cases(corpus).count()).sum();
        cases * self.entrants.len() * self.settings.repeats
    }
}

impl Settings {
    /// The cases that each puzzle makes: itself and its shuffles.
    pub fn copies(&self) -> usize {
        self.shuffles.saturating_add(1)
    }

    pub(super) fn check_size(&self, puzzles: usize, entrants: usize) -> Result<()> {
        if [puzzles, self.copies(), self.repeats, entrants].into_iter().fold(1, usize::saturating_mul) > MAX_TRIALS {
            fail!("the study has more than {MAX_TRIALS} trials: take a sample, or fewer repeats or shuffles");
        }
        Ok(())
    }
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
