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
use super::manifest::{LeftOut, hex};
use super::{CorpusInfo, Settings, StudyError, Surroundings, SweepPoint};
use crate::Rng;
use crate::format::{ReadError, ReadErrorKind, Reader};
use crate::{Board, Symmetry};
use hashing::Hashing;
pub(super) use hashing::sha256_of_file;
pub(super) use paths::expand;
pub(super) use recipe::{Recipe, parse_timeout};
use source::builtin_corpus;
pub(crate) use source::{Provenance, Reading};

/// Enough blocks for the bootstrap, if there are that many puzzles.
const MIN_BLOCKS: usize = 32;
/// Few enough cases in a block that their boards and answers stay in the cache.
const MAX_BLOCK_CASES: usize = 256;
const MAX_COMPLAINTS: usize = 20;

/// The valid puzzles of one source, or a seeded sample of them.
pub(crate) struct Sample {
    pub name: String,
    source: Provenance,
    sha256: String,
    available: usize,
    /// Each puzzle by the lot it drew. The sample of any size is those with the lowest lots.
    drawn: BTreeMap<(u64, usize), (Origin, Board)>,
    lots: Rng,
    sample: Option<usize>,
    sweep: Option<SweepPoint>,
    /// The first few things that were wrong with the input, each with its place. Bad puzzles are left out.
    pub(super) complaints: Vec<String>,
    invalid: Option<LeftOut>,
    unreadable: Option<LeftOut>,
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

impl Sample {
    /// None yet of a sample that is to have at most `size`.
    pub(super) fn new(name: String, source: Provenance, size: Option<usize>, seed: u64) -> Self {
        let (sha256, drawn, sweep, complaints, invalid, unreadable) = Default::default();
        let lots = Rng::derived(seed, u64::MAX);
        Self { name, source, sha256, available: 0, drawn, lots, sample: size, sweep, complaints, invalid, unreadable }
    }

    /// Reads its source. Only the sample is kept in memory.
    pub(super) fn read(mut self, around: &Surroundings) -> Result<Self> {
        self.sha256 = match &self.source.clone() {
            Provenance::Builtin { builtin, .. } => {
                self.take_in(builtin_corpus(builtin)?.text().as_bytes(), 0, None, around)?
            }
            Provenance::File { path, .. } => self.take_in(open(&around.base, path)?, 0, Some(path), around)?,
            Provenance::Files { files, .. } => {
                let files = files.iter().enumerate();
                joint_hash(
                    files.map(|(index, path)| self.take_in(open(&around.base, path)?, index, Some(path), around)),
                )?
            }
            Provenance::Generated { generate, .. } => return self.of_boards(generate.boards(&around.cancel)?),
        };
        self.unless_empty()
    }

    /// Reads `bytes` in place of the one file of its source.
    pub(super) fn read_from(mut self, bytes: impl Read + Send, around: &Surroundings) -> Result<Self> {
        self.sha256 = self.take_in(bytes, 0, self.source.clone().only_file(), around)?;
        self.unless_empty()
    }

    pub(super) fn of_boards(mut self, boards: impl Iterator<Item = Result<Board>>) -> Result<Self> {
        let mut hash = Sha256::new();
        for (line, board) in (1..).zip(boards) {
            let board = board?;
            let rules = if board.layout().has_rules() { format!(" {}", board.layout()) } else { String::new() };
            hash.update(format!("{}{rules}\n", board.to_string_without_layout()));
            self.draw(Origin { file: 0, line }, board);
        }
        self.sha256 = hex(&hash.finalize());
        self.unless_empty()
    }

    /// Reads one file, and gives its hash.
    fn take_in(
        &mut self,
        bytes: impl Read + Send,
        file: usize,
        path: Option<&Path>,
        around: &Surroundings,
    ) -> Result<String> {
        let name = path.map_or(self.name.clone(), |path| path.display().to_string());
        let mut bytes = Hashing::new(bytes);
        let reader = path.into_iter().fold(Reader::new(&mut bytes), Reader::named);
        let mut is_empty = true;
        for record in self.source.configure(reader)? {
            around.check_not_cancelled()?;
            is_empty = false;
            match record {
                Ok(record) => {
                    let line = record.line();
                    self.complain(record.warning().map(|warning| format!("{name}:{line}: warning: {warning}")));
                    self.draw(Origin { file, line }, record.into_board());
                }
                Err(error) if around.names_flags => self.leave_out(&error, &name)?,
                Err(error) => self.leave_out(&error.naming_options(as_key), &name)?,
            }
        }
        self.complain(is_empty.then(|| format!("{name}: warning: there is no puzzle in this file")));
        bytes.finish().map_err(StudyError::io(Path::new(&name)))
    }

    fn leave_out(&mut self, error: &ReadError, file: &str) -> Result<()> {
        let (message, is_pool) = (error.in_file(file), self.source.only_file().is_none());
        let tally = match error.kind() {
            ReadErrorKind::Invalid => &mut self.invalid,
            ReadErrorKind::Malformed | ReadErrorKind::Ambiguous | ReadErrorKind::Unread => &mut self.unreadable,
            // One file that holds no puzzle must not stop the others of a pool.
            ReadErrorKind::Empty if is_pool => &mut self.unreadable,
            _ => fail!(Puzzles, "{message}"),
        };
        tally.get_or_insert_with(|| LeftOut { count: 0, first: message.clone() }).count += 1;
        self.complain(Some(message));
        Ok(())
    }

    fn complain(&mut self, message: Option<String>) {
        self.complaints.extend(message.filter(|_| self.complaints.len() < MAX_COMPLAINTS));
    }

    fn draw(&mut self, origin: Origin, board: Board) {
        self.drawn.insert((self.lots.next_u64(), self.available), (origin, board));
        self.available += 1;
        self.shrink_to(self.sample.unwrap_or(usize::MAX));
    }

    fn unless_empty(self) -> Result<Self> {
        if self.drawn.is_empty() {
            let name = self.source.only_file().map_or(self.name, |path| path.display().to_string());
            fail!(
                Puzzles,
                "{name} holds no valid puzzle{}",
                String::from_iter(self.complaints.iter().take(3).map(|line| format!("; {line}")))
            );
        }
        Ok(self)
    }

    /// The same puzzles, as a point of a sweep.
    pub(super) fn at(self, sweep: Option<SweepPoint>) -> Self {
        Self { sweep, ..self }
    }

    /// The hash of a source's files as they are now, if it has any.
    pub(super) fn sha256_of(source: &Provenance, base: &Path) -> Result<Option<String>> {
        let hash = |path: &Path| Hashing::new(open(base, path)?).finish().map_err(StudyError::io(path));
        match source {
            Provenance::File { path, .. } => hash(path).map(Some),
            Provenance::Files { files, .. } => joint_hash(files.iter().map(|path| hash(path))).map(Some),
            Provenance::Builtin { .. } | Provenance::Generated { .. } => Ok(None),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.drawn.len()
    }

    pub(crate) fn largest_side(&self) -> usize {
        self.drawn.values().map(|(_, board)| board.layout().side()).max().unwrap_or(0)
    }

    /// Leaves the sample that reading with this size would have drawn.
    pub(crate) fn shrink_to(&mut self, sample: usize) {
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
            fail!(
                Puzzles,
                "there is not enough memory for {} with its shuffles: take a sample, or fewer shuffles",
                self.name
            );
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
            invalid: self.invalid,
            unreadable: self.unreadable,
        };
        Ok((info, cases))
    }
}

/// An option of the reader, as a key of a `[[corpus]]` table.
fn as_key(name: &str, value: Option<&str>) -> String {
    match value {
        None => format!("`{name}`"),
        Some("true") => format!("`{name} = true`"),
        Some(value) => format!("`{name} = \"{value}\"`"),
    }
}

fn open(base: &Path, path: &Path) -> Result<File> {
    let path = if base == Path::new(".") { path.into() } else { base.join(path) };
    File::open(&path).map_err(StudyError::io(&path))
}

/// The hash of some files' hashes, each on a line.
fn joint_hash(hashes: impl Iterator<Item = Result<String>>) -> Result<String> {
    let lines: String = hashes.map(|hash| Ok(hash? + "\n")).collect::<Result<_>>()?;
    Ok(hex(&Sha256::digest(lines)))
}
