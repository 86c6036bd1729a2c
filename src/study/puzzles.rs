//! A corpus as a study is given it, before anything is read.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::Result;
use super::{Folder, Provenance, Reading, Sample, StudyError, StudyErrorKind, Surroundings, SweepPoint};
use crate::Board;
use crate::format::{Format, Writer};

/// A corpus for a [`Study`](super::Study). Nothing is read until that runs.
#[must_use]
pub struct Puzzles {
    name: Option<String>,
    supply: Supply,
    pub(super) sample: Option<usize>,
    pub(super) timeout: Option<Duration>,
    pub(super) sweep: Option<SweepPoint>,
    /// The line of the study file that asks for it.
    pub(super) line: Option<usize>,
}

enum Supply {
    Known(Result<Provenance>),
    Boards(Vec<Board>),
    /// Input that cannot be read a second time.
    Stream(Box<dyn Read + Send>, Reading),
}

impl Puzzles {
    /// Boards of your own, which may have any layouts. `name` is what the results call them.
    pub fn boards(name: impl Into<String>, boards: impl IntoIterator<Item = Board>) -> Self {
        Self::new(Supply::Boards(boards.into_iter().collect())).name(name)
    }

    /// A built-in corpus: `easy`, `minimal`, `hard`, `multiple`, `unsolvable`, `16x16` or `killer`.
    pub fn builtin(name: &str) -> Self {
        Self::known(Provenance::builtin(name))
    }

    /// A file in any format, or the files of a folder or a pattern.
    pub fn path(path: impl AsRef<Path>) -> Self {
        Self::paths([path.as_ref()], Reading::strict())
    }

    pub(crate) fn paths<'a>(paths: impl IntoIterator<Item = &'a Path>, reading: Reading) -> Self {
        let as_text = |path: &Path| {
            path.to_str().map(String::from).ok_or_else(|| StudyErrorKind::Puzzles.at(path)("the name is not UTF-8"))
        };
        let paths = paths.into_iter().map(as_text).collect::<Result<_>>();
        Self::known(paths.and_then(|paths| Provenance::pool(paths, Path::new("."), reading)))
    }

    pub(crate) fn stream(name: String, bytes: Box<dyn Read + Send>, reading: Reading) -> Self {
        Self::new(Supply::Stream(bytes, reading)).name(name)
    }

    pub(crate) fn known(provenance: Result<Provenance>) -> Self {
        Self::new(Supply::Known(provenance))
    }

    fn new(supply: Supply) -> Self {
        Self { name: None, supply, sample: None, timeout: None, sweep: None, line: None }
    }

    /// What the results call it.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Runs a seeded sample of at most this many puzzles. Only those are kept in memory.
    pub fn sample(self, puzzles: usize) -> Self {
        Self { sample: Some(puzzles), ..self }
    }

    /// Replaces the study's time limit for this corpus.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Reads it. A study that is stored in `folder` keeps a copy there of what has no file of its own.
    pub(super) fn read(self, seed: u64, folder: Option<&Path>, around: &Surroundings) -> Result<Sample> {
        let name = self.name.clone().unwrap_or_default();
        let unread = |source| Sample::new(name.clone(), source, self.sample, seed);
        let in_name_only = |reading| unread(Provenance::File { path: name.clone().into(), reading });
        let kept = |folder: &Path, bytes: &[u8], reading| {
            let path = Folder::lock(folder)?.keep_input(bytes)?;
            // It is found from the study's base, which need not be the working folder.
            let is_here = around.base == Path::new(".");
            let path: PathBuf =
                if is_here { path } else { std::path::absolute(&path).map_err(StudyError::io(&path))? };
            unread(Provenance::File { path, reading }).read(around)
        };
        let sample = match (self.supply, folder) {
            (Supply::Known(source), _) => {
                let source = source?;
                Sample::new(self.name.unwrap_or_else(|| source.default_name()), source, self.sample, seed).read(around)
            }
            (Supply::Boards(boards), Some(folder)) if !boards.is_empty() => {
                let mut copy = Writer::new(Vec::new(), Format::Jsonl);
                boards.iter().try_for_each(|board| copy.write(board)).map_err(StudyError::io(folder))?;
                kept(folder, &copy.into_inner(), Reading::strict())
            }
            (Supply::Boards(boards), _) => in_name_only(Reading::strict()).of_boards(boards.into_iter().map(Ok)),
            (Supply::Stream(mut bytes, reading), Some(folder)) => {
                let mut copy = Vec::new();
                bytes.read_to_end(&mut copy).map_err(StudyError::io(name.as_ref()))?;
                kept(folder, &copy, reading)
            }
            (Supply::Stream(bytes, reading), None) => in_name_only(reading).read_from(bytes, around),
        };
        Ok(sample?.at(self.sweep))
    }
}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzles").field("name", &self.name).field("sample", &self.sample).finish_non_exhaustive()
    }
}
