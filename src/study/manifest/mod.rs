//! `manifest.json`: what was measured, on what, and how to do it again.

mod entrant;
mod machine;
mod settings;
mod shard;

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::code::Code;
use super::error::{Result, fail};
use super::{Provenance, StudyError, StudyErrorKind};
pub(crate) use entrant::{EntrantInfo, EntrantKind};
pub(crate) use machine::Machine;
pub(crate) use settings::Settings;
pub use settings::Task;
pub(crate) use shard::Shard;

/// The version of the manifest and the records.
pub(super) const FORMAT: u32 = 1;
pub(super) const EDITED: &str = "manifest.json has been changed: its settings, entrants or corpora do not match its id";
pub(super) const MANIFEST_FILE: &str = "manifest.json";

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
    /// What each entrant ran. It is no part of the id, which names the experiment and not one build of it.
    #[serde(default)]
    pub code: Code,
    /// Sentences on why to doubt the figures, which the records cannot show.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// What the x values of a sweep measure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub x_label: Option<String>,
    /// What the tables and box plots show in place of the guesses. It is no part of the id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<String>,
}

/// A set of puzzles, pinned by its hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CorpusInfo {
    /// Unique in the study. It is the user's text, and needs escaping wherever it is shown.
    pub name: String,
    #[serde(flatten)]
    pub source: Provenance,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<SweepPoint>,
    /// How many of the puzzles have a layout of their own, whose set-up is timed. It is no part of the id.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub own_layouts: usize,
    /// The puzzles that were left out, for breaking a rule or for being no board. They are no part of the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invalid: Option<LeftOut>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub count: u64,
    /// The place and the fault of the first.
    pub first: String,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// Where a corpus stands in a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepPoint {
    /// The user's text, which may be empty.
    pub series: String,
    pub x: f64,
}

impl Manifest {
    /// Reads the manifest of a study's folder.
    pub(crate) fn load(dir: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let path = dir.join(MANIFEST_FILE);
        if !path.exists() {
            fail!(Folder, "{}: not a study's folder, for it has no {MANIFEST_FILE}", dir.display());
        }
        let text = fs::read_to_string(&path).map_err(StudyError::io(&path))?;
        let text = text.trim_start_matches('\u{feff}');
        let Versioned { format } = serde_json::from_str(text).map_err(StudyErrorKind::Records.at(&path))?;
        if format != FORMAT {
            fail!(
                Records,
                "{}: format {format} needs a newer ninefold; this one reads format {FORMAT}",
                path.display()
            );
        }
        let manifest: Self = serde_json::from_str(text).map_err(StudyErrorKind::Records.at(&path))?;
        manifest.check().map_err(StudyErrorKind::Records.at(&path))?;
        Ok(manifest)
    }

    /// Refuses numbers that the rest of the code could not divide by or count to.
    pub(super) fn check(&self) -> Result<()> {
        if self.entrants.is_empty() || self.corpora.is_empty() || self.settings.repeats == 0 || self.settings.seeds == 0
        {
            fail!(Settings, "a study needs an entrant, a corpus, a repeat and a seed");
        }
        if let Some(corpus) = self.corpora.iter().find(|corpus| !(1..=corpus.puzzles).contains(&corpus.blocks)) {
            fail!(Records, "corpus {} has {} puzzles in {} blocks", corpus.name, corpus.puzzles, corpus.blocks);
        }
        if let Some(shard) = self.shard.filter(|shard| !shard.is_valid()) {
            fail!(Records, "there is no shard {shard}");
        }
        let puzzles = self.corpora.iter().map(|corpus| corpus.puzzles).fold(0, usize::saturating_add);
        self.settings.check_size(puzzles, &self.entrants)?;
        match self.corpora.iter().find(|corpus| corpus.puzzles > corpus.available) {
            Some(CorpusInfo { name, puzzles, available, .. }) => {
                fail!(Records, "corpus {name} claims {puzzles} puzzles, drawn from only {available}")
            }
            None => Ok(()),
        }
    }

    /// A hash of all that decides the answers and counters. Folders with equal ones hold the same study.
    pub(super) fn fingerprint(&self) -> String {
        let corpora: Vec<_> = (self.corpora.iter())
            .map(|corpus| (&corpus.name, &corpus.sha256, &corpus.cases_sha256, corpus.blocks, corpus.timeout_ns))
            .collect();
        let identity = serde_json::to_vec(&(&self.version, &self.settings, &self.entrants, corpora));
        hex(&Sha256::digest(identity.expect("these have only string keys")))
    }

    /// Whether it has a hash for an id, and is no longer what was hashed.
    pub(super) fn is_edited(&self) -> bool {
        let fingerprint = self.fingerprint();
        self.id.len() == fingerprint.len() && self.id != fingerprint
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
    pub(crate) fn cases(&self, corpus: usize) -> usize {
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
    pub(crate) fn trials(&self) -> usize {
        self.settings.trials((0..self.corpora.len()).map(|corpus| self.held_puzzles(corpus)).sum(), &self.entrants)
    }

    /// How many puzzles of a corpus belong to this folder's shard.
    pub(super) fn held_puzzles(&self, corpus: usize) -> usize {
        let info = &self.corpora[corpus];
        let size = |block: usize| (info.puzzles - block).div_ceil(info.blocks);
        match self.shard {
            None => info.puzzles,
            Some(_) => (0..info.blocks).filter(|&block| self.holds(corpus, block)).map(size).sum(),
        }
    }

    /// The limits of a trial on a corpus, such as `10ms or 500 guesses`.
    pub(super) fn limits(&self, corpus: usize) -> String {
        let time = humantime::format_duration(std::time::Duration::from_nanos(self.corpora[corpus].timeout_ns));
        format!(
            "{time}{}",
            self.settings
                .max_guesses
                .map(|most| format!(" or {most} guess{}", if most == 1 { "" } else { "es" }))
                .unwrap_or_default()
        )
    }

    /// The most shards that can all have work.
    pub(super) fn useful_shards(&self) -> usize {
        self.corpora.iter().enumerate().map(|(corpus, info)| corpus + info.blocks).max().unwrap_or(1)
    }

    /// Adds to [`Manifest::doubts`], once.
    pub(super) fn doubt(&mut self, sentence: String) {
        if !self.doubts.contains(&sentence) {
            self.doubts.push(sentence);
        }
    }
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
