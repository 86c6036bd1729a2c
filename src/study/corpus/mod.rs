//! Reading a corpus, drawing its sample, and making its shuffled copies.

mod hashing;
mod layouts;
mod paths;
mod recipe;
mod source;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::error::{Result, fail};
use super::manifest::hex;
use super::{CorpusInfo, Settings, StudyError, SweepPoint};
use crate::format::{ReadErrorKind, Reader};
use crate::random::Rng;
use crate::{Board, Symmetry};
use hashing::Hashing;
pub(super) use hashing::sha256_of_file;
pub(super) use paths::expand;
pub(super) use recipe::{Recipe, parse_timeout};
use source::builtin_corpus;
pub(crate) use source::{Reading, Source};

/// Enough blocks for the bootstrap, if there are that many puzzles.
const MIN_BLOCKS: usize = 32;
/// Few enough cases in a block that their boards and answers stay in the cache.
const MAX_BLOCK_CASES: usize = 256;
const MAX_COMPLAINTS: usize = 20;

/// The valid puzzles of one source, or a seeded sample of them.
pub(crate) struct Puzzles {
    pub name: String,
    source: Source,
    sha256: String,
    available: usize,
    /// Each puzzle by the lot it drew. The sample of any size is those with the lowest lots.
    drawn: BTreeMap<(u64, usize), (Origin, Board)>,
    lots: Rng,
    sample: Option<usize>,
    sweep: Option<SweepPoint>,
    pub(super) complaints: Complaints,
}

/// What was wrong with the input. Bad puzzles are left out, and the rest are run.
#[derive(Default)]
pub(crate) struct Complaints {
    /// The first few, each with its place.
    pub messages: Vec<String>,
    pub invalid: usize,
    pub unreadable: usize,
}

/// The boards of a corpus as they are run.
pub(super) struct Cases {
    /// By case.
    pub boards: Vec<Board>,
    /// By puzzle.
    pub origins: Vec<Origin>,
    /// By puzzle: whether its layout belongs to it alone.
    pub own_layouts: Vec<bool>,
}

/// Where a puzzle stands in its source.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// Which of the source's files, from 0.
    pub file: usize,
    pub line: u64,
}

impl Puzzles {
    /// Reads a source, whose paths start from `base`. Only the sample is kept in memory.
    pub fn read(name: String, source: Source, base: &Path, sample: Option<usize>, seed: u64) -> Result<Self> {
        let mut puzzles = Self::new(name, source.clone(), sample, seed);
        puzzles.sha256 = match &source {
            Source::Builtin { builtin, .. } => puzzles.take_in(builtin_corpus(builtin)?.text().as_bytes(), 0, None)?,
            Source::File { path, .. } => puzzles.take_in(open(base, path)?, 0, Some(path))?,
            Source::Files { files, .. } => {
                let files = files.iter().enumerate();
                joint_hash(files.map(|(index, path)| puzzles.take_in(open(base, path)?, index, Some(path))))?
            }
            Source::Generated { generate, .. } => {
                let mut hash = Sha256::new();
                for (line, board) in (1..).zip(generate.boards()?) {
                    let board = board?;
                    let rules = if board.layout().has_rules() { format!(" {}", board.layout()) } else { String::new() };
                    hash.update(format!("{}{rules}\n", board.to_string_without_layout()));
                    puzzles.draw(Origin { file: 0, line }, board);
                }
                hex(&hash.finalize())
            }
        };
        puzzles.unless_empty()
    }

    /// Reads `bytes` as the one file of `source`.
    pub fn read_from(
        bytes: impl Read + Send,
        name: String,
        source: Source,
        sample: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let mut puzzles = Self::new(name, source.clone(), sample, seed);
        puzzles.sha256 = puzzles.take_in(bytes, 0, source.only_file())?;
        puzzles.unless_empty()
    }

    fn new(name: String, source: Source, sample: Option<usize>, seed: u64) -> Self {
        let (drawn, lots, complaints) = (BTreeMap::new(), Rng::derived(seed, u64::MAX), Complaints::default());
        Self { name, source, sha256: String::new(), available: 0, drawn, lots, sample, sweep: None, complaints }
    }

    /// Reads one file, and gives its hash.
    fn take_in(&mut self, bytes: impl Read + Send, file: usize, path: Option<&Path>) -> Result<String> {
        let name = path.map_or(self.name.clone(), |path| path.display().to_string());
        let mut bytes = Hashing::new(bytes);
        let reader = path.into_iter().fold(Reader::new(&mut bytes), Reader::named);
        let mut is_empty = true;
        for record in self.source.configure(reader)? {
            is_empty = false;
            match record {
                Ok(record) => {
                    let line = record.line();
                    self.complaints.note(record.warning().map(|warning| format!("{name}:{line}: warning: {warning}")));
                    self.draw(Origin { file, line }, record.into_board());
                }
                Err(error) => {
                    match error.kind() {
                        ReadErrorKind::Invalid => self.complaints.invalid += 1,
                        ReadErrorKind::Malformed | ReadErrorKind::Ambiguous | ReadErrorKind::Unread => {
                            self.complaints.unreadable += 1
                        }
                        // One file that holds no puzzle must not stop the others of a pool.
                        ReadErrorKind::Empty if self.source.only_file().is_none() => self.complaints.unreadable += 1,
                        _ => fail!("{}", error.in_file(&name)),
                    }
                    self.complaints.note([error.in_file(&name)]);
                }
            }
        }
        self.complaints.note(is_empty.then(|| format!("{name}: warning: there is no puzzle in this file")));
        bytes.finish().map_err(StudyError::at(Path::new(&name)))
    }

    fn draw(&mut self, origin: Origin, board: Board) {
        self.drawn.insert((self.lots.next_u64(), self.available), (origin, board));
        self.available += 1;
        self.shrink_to(self.sample.unwrap_or(usize::MAX));
    }

    fn unless_empty(self) -> Result<Self> {
        if self.drawn.is_empty() {
            let name = self.source.only_file().map_or(self.name, |path| path.display().to_string());
            fail!("{name} holds no valid puzzle:\n{}", self.complaints.messages.join("\n"));
        }
        Ok(self)
    }

    /// The same puzzles, as a point of a sweep.
    pub(super) fn at(self, sweep: Option<SweepPoint>) -> Self {
        Self { sweep, ..self }
    }

    /// The hash of a source's files as they are now, if it has any.
    pub(super) fn sha256_of(source: &Source, base: &Path) -> Result<Option<String>> {
        let hash = |path: &Path| Hashing::new(open(base, path)?).finish().map_err(StudyError::at(path));
        match source {
            Source::File { path, .. } => hash(path).map(Some),
            Source::Files { files, .. } => joint_hash(files.iter().map(|path| hash(path))).map(Some),
            Source::Builtin { .. } | Source::Generated { .. } => Ok(None),
        }
    }

    pub fn len(&self) -> usize {
        self.drawn.len()
    }

    pub fn largest_side(&self) -> usize {
        self.drawn.values().map(|(_, board)| board.layout().side()).max().unwrap_or(0)
    }

    /// Leaves the sample that reading with this size would have drawn.
    pub fn shrink_to(&mut self, sample: usize) {
        while self.drawn.len() > sample {
            self.drawn.pop_last();
        }
    }

    pub(super) fn into_cases(self, settings: &Settings, timeout: Duration) -> Result<(CorpusInfo, Cases)> {
        let mut drawn: Vec<_> = self.drawn.into_iter().collect();
        drawn.sort_unstable_by_key(|&((_, index), _)| index);
        let own_layouts = layouts::own_layouts(drawn.iter().map(|(_, (_, board))| board));
        let (mut cases, mut hash) = (Cases { boards: Vec::new(), origins: Vec::new(), own_layouts }, Sha256::new());
        if cases.boards.try_reserve_exact(drawn.len() * settings.copies()).is_err() {
            fail!("there is not enough memory for {} with its shuffles: take a sample, or fewer shuffles", self.name);
        }
        for ((lot, _), (origin, board)) in drawn {
            let shuffle = |copy| Symmetry::random(board.layout(), lot, copy).apply(&board);
            let shuffles: Vec<Board> = (0..settings.shuffles as u64).map(shuffle).collect();
            cases.origins.push(origin);
            cases.boards.push(board);
            cases.boards.extend(shuffles);
        }
        cases
            .boards
            .iter()
            .for_each(|board| hash.update(format!("{} {}\n", board.layout(), board.to_string_without_layout())));
        let puzzles = cases.origins.len();
        let info = CorpusInfo {
            name: self.name,
            source: self.source,
            sha256: self.sha256,
            cases_sha256: hex(&hash.finalize()),
            available: self.available,
            puzzles,
            blocks: cases.boards.len().div_ceil(MAX_BLOCK_CASES).max(MIN_BLOCKS).min(puzzles),
            timeout_ns: timeout.as_nanos().try_into().unwrap_or(u64::MAX),
            sweep: self.sweep,
            own_layouts: cases.own_layouts.iter().filter(|&&is_own| is_own).count(),
        };
        Ok((info, cases))
    }
}

impl Complaints {
    fn note(&mut self, messages: impl IntoIterator<Item = String>) {
        self.messages.extend(messages);
        self.messages.truncate(MAX_COMPLAINTS);
    }

    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.messages.append(&mut other.messages);
        self.invalid += other.invalid;
        self.unreadable += other.unreadable;
    }
}

fn open(base: &Path, path: &Path) -> Result<File> {
    let path = if base == Path::new(".") { path.into() } else { base.join(path) };
    File::open(&path).map_err(StudyError::at(&path))
}

/// The hash of some files' hashes, each on a line.
fn joint_hash(hashes: impl Iterator<Item = Result<String>>) -> Result<String> {
    let lines: String = hashes.map(|hash| Ok(hash? + "\n")).collect::<Result<_>>()?;
    Ok(hex(&Sha256::digest(lines)))
}
