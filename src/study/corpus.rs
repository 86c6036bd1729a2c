//! Reading a corpus, drawing its sample, and making its shuffled copies.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::error::{Result, fail};
use super::manifest::hex;
use super::plan::builtin_corpus;
use super::{CorpusInfo, Settings, Source, StudyError};
use crate::format::{ReadErrorKind, Reader};
use crate::random::Rng;
use crate::{Board, Symmetry};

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
    /// Each puzzle with its line, by the lot it drew. The sample of any size is those with the lowest lots.
    drawn: BTreeMap<(u64, usize), (u64, Board)>,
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
    pub lines: Vec<u64>,
}

impl Puzzles {
    /// Reads a source, whose path starts from `base`. Only the sample is kept in memory.
    pub fn read(name: String, source: Source, base: &Path, sample: Option<usize>, seed: u64) -> Result<Self> {
        let bytes = open(&source, base)?;
        Self::read_from(bytes, name, source, sample, seed)
    }

    /// Reads `bytes`, in the layout and alphabet that `source` names.
    pub fn read_from(
        bytes: impl Read + Send,
        name: String,
        source: Source,
        sample: Option<usize>,
        seed: u64,
    ) -> Result<Self> {
        let mut bytes = Hashing { bytes, hash: Sha256::new() };
        let (mut reader, mut file) = (Reader::new(&mut bytes), name.clone());
        if let Source::File { path, layout, alphabet } = &source {
            (reader, file) = (reader.named(path), path.display().to_string());
            if let Some(layout) = layout {
                reader = reader.with_layout_choice(layout.parse().map_err(StudyError::new)?);
            }
            if let Some(alphabet) = alphabet {
                reader = reader.with_alphabet(alphabet.parse().map_err(StudyError::new)?);
            }
        }
        let (mut drawn, mut available, mut complaints) = (BTreeMap::new(), 0, Complaints::default());
        let mut lots = Rng::derived(seed, u64::MAX);
        for record in reader {
            match record {
                Ok(record) => {
                    let line = record.line();
                    complaints.note(record.warning().map(|warning| format!("{file}:{line}: warning: {warning}")));
                    drawn.insert((lots.next_u64(), available), (line, record.into_board()));
                    available += 1;
                    if sample.is_some_and(|sample| drawn.len() > sample) {
                        drawn.pop_last();
                    }
                }
                Err(error) => {
                    match error.kind() {
                        ReadErrorKind::Invalid => complaints.invalid += 1,
                        ReadErrorKind::Malformed | ReadErrorKind::Ambiguous => complaints.unreadable += 1,
                        _ => fail!("{}", error.in_file(&file)),
                    }
                    complaints.note([error.in_file(&file)]);
                }
            }
        }
        if drawn.is_empty() {
            fail!("{file} holds no valid puzzle:\n{}", complaints.messages.join("\n"));
        }
        let sha256 = bytes.finish().map_err(StudyError::at(Path::new(&file)))?;
        Ok(Self { name, source, sha256, available, drawn, complaints })
    }

    /// The hash of a source's bytes.
    pub(super) fn sha256_of(source: &Source, base: &Path) -> Result<String> {
        Hashing { bytes: open(source, base)?, hash: Sha256::new() }.finish().map_err(StudyError::at(base))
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

    pub(super) fn into_cases(self, settings: &Settings, timeout: Duration) -> (CorpusInfo, Cases) {
        let mut drawn: Vec<_> = self.drawn.into_iter().collect();
        drawn.sort_unstable_by_key(|&((_, index), _)| index);
        let (mut cases, mut hash) = (Cases { boards: Vec::new(), lines: Vec::new() }, Sha256::new());
        for ((lot, _), (line, board)) in drawn {
            let shuffle = |copy| Symmetry::random(board.layout(), lot, copy).apply(&board);
            let shuffles: Vec<Board> = (0..settings.shuffles as u64).map(shuffle).collect();
            cases.lines.push(line);
            cases.boards.push(board);
            cases.boards.extend(shuffles);
        }
        cases.boards.iter().for_each(|board| hash.update(format!("{} {board}\n", board.layout())));
        let puzzles = cases.lines.len();
        let info = CorpusInfo {
            name: self.name,
            source: self.source,
            sha256: self.sha256,
            cases_sha256: hex(&hash.finalize()),
            available: self.available,
            puzzles,
            blocks: cases.boards.len().div_ceil(MAX_BLOCK_CASES).max(MIN_BLOCKS).min(puzzles),
            timeout_ns: timeout.as_nanos().try_into().unwrap_or(u64::MAX),
        };
        (info, cases)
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

fn open(source: &Source, base: &Path) -> Result<Box<dyn Read + Send>> {
    match source {
        Source::Builtin { builtin, .. } => Ok(Box::new(builtin_corpus(builtin)?.text().as_bytes())),
        Source::File { path, .. } => {
            let path = if base == Path::new(".") { path.clone() } else { base.join(path) };
            Ok(Box::new(File::open(&path).map_err(StudyError::at(&path))?))
        }
    }
}

/// Hashes the very bytes that are parsed, so that the file cannot change in between.
struct Hashing<R> {
    bytes: R,
    hash: Sha256,
}

impl<R: Read> Hashing<R> {
    fn finish(mut self) -> io::Result<String> {
        io::copy(&mut self, &mut io::sink())?;
        Ok(hex(&self.hash.finalize()))
    }
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.hash.update(&buffer[..length]);
        Ok(length)
    }
}
