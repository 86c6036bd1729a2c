//! What to measure, and how.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::code::Declared;
use super::{EntrantInfo, Prepared, Puzzles, Results, Settings, Shard, StudyError, Surroundings, Task};
use crate::{CancelToken, Registry};

/// Some strategies, some corpora, and how to measure the ones on the others. [`Study::run`] does it.
///
/// Its settings are keys of a study file, with the same defaults; the other keys need [`Study::from_file`].
/// One that cannot be, such as an unknown strategy,
/// is reported by `run`.
#[must_use]
pub struct Study {
    pub(super) registry: Registry,
    pub(super) settings: Settings,
    pub(super) count_limit: Option<u64>,
    pub(super) entrants: Vec<Result<EntrantInfo, StudyError>>,
    pub(super) corpora: Vec<Puzzles>,
    pub(super) timeout: Option<Duration>,
    pub(super) is_quick: bool,
    pub(super) x_label: Option<String>,
    pub(super) measures: Vec<String>,
    pub(super) declared_code: Declared,
    /// The study file that it came from.
    pub(super) file: Option<PathBuf>,
    pub(super) folder: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    /// The shell command that makes it again, if there is one.
    pub(crate) command: String,
    pub(crate) surroundings: Surroundings,
}

/// What [`Study::run_with_progress`] tells its caller.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Why a puzzle is left out, with its place. Only the first few of a corpus are told.
    LeftOut(&'a str),
    /// Something is amiss with the folder, which the results will not show.
    Warning(&'a str),
    /// How far the run has come. The first of these comes before any trial, and counts those of an earlier run.
    /// Then one comes after each turn.
    #[non_exhaustive]
    Trials {
        /// The trials that have a record.
        done: usize,
        /// All the trials.
        total: usize,
        /// The corpus in hand.
        corpus: &'a str,
        /// The entrant whose turn it is.
        entrant: &'a str,
        /// The repeat in hand, from 1.
        repeat: usize,
        /// How many there are.
        repeats: usize,
    },
}

impl Study {
    /// A study with no strategy and no corpus yet. It takes its strategies from `registry`.
    pub fn new(registry: &Registry) -> Self {
        Self {
            registry: registry.clone(),
            settings: Settings::default(),
            count_limit: None,
            entrants: Vec::new(),
            corpora: Vec::new(),
            timeout: None,
            is_quick: false,
            x_label: None,
            measures: Vec::new(),
            declared_code: Declared::new(),
            file: None,
            folder: None,
            shard: None,
            command: String::new(),
            surroundings: Surroundings::default(),
        }
    }

    /// The study that a study file describes. **It may name programs, which [`Study::run`] then runs.**
    ///
    /// # Errors
    /// If the file cannot be read, or is not a study. The message gives the line.
    pub fn from_file(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, StudyError> {
        super::plan::read(path.as_ref(), registry)
    }

    /// Enters strategies by their specs, such as `dlx`, `min-box:original=true` or `me/mine`.
    pub fn strategies(mut self, specs: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.entrants.extend(specs.into_iter().map(|spec| EntrantInfo::strategy(spec.as_ref(), &self.registry)));
        self
    }

    /// Adds a corpus. Each has a ranking of its own.
    pub fn corpus(mut self, puzzles: Puzzles) -> Self {
        self.corpora.push(puzzles);
        self
    }

    /// The title of the report.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self
    }

    /// What each entrant is asked. The default is [`Task::Unique`].
    pub fn task(mut self, task: Task) -> Self {
        self.settings.task = task;
        self
    }

    /// For [`Task::Count`], the most solutions to count. The default is a million.
    pub fn limit(mut self, solutions: u64) -> Self {
        self.count_limit = Some(solutions);
        self
    }

    /// How often each puzzle is timed. The default is 5.
    pub fn repeats(mut self, repeats: usize) -> Self {
        self.settings.repeats = repeats;
        self
    }

    /// Adds this many seeded symmetric copies of each puzzle.
    pub fn shuffles(mut self, shuffles: usize) -> Self {
        self.settings.shuffles = shuffles;
        self
    }

    /// Decides the samples, the shuffles, the random entrants' seeds and the order of trials. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Under how many seeds a random entrant runs each puzzle. The default is 1.
    pub fn seeds(mut self, seeds: usize) -> Self {
        self.settings.seeds = seeds;
        self
    }

    /// The time limit of each trial, on a corpus that has none of its own. The default is a second.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// The limit on the guesses of each trial. Unlike a timeout, it stops at the same point on every run.
    pub fn max_guesses(mut self, guesses: u64) -> Self {
        self.settings.max_guesses = Some(guesses);
        self
    }

    /// What the untimed reference may spend on checking each puzzle's answers. The default goes by the board's size.
    pub fn reference_guesses(mut self, guesses: u64) -> Self {
        self.settings.reference_guesses = Some(guesses);
        self
    }

    /// Adds to what the tables and box plots show beside the times: any counter, `no_guess`, `per_second` or `memory`. The
    /// default is `guesses`.
    ///
    /// The results always have them all, but for `memory`. That takes one more run of each puzzle, and a
    /// [`CountingAllocator`](super::CountingAllocator).
    pub fn measures(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.measures.extend(names.into_iter().map(Into::into));
        self
    }

    /// Where no sample or no timeout is set, chooses them as `ninefold compare` does, so that even a strategy that solves
    /// nothing takes only seconds.
    pub fn quick(mut self) -> Self {
        self.is_quick = true;
        self
    }

    /// Stores the study in this folder as it runs, and writes its report there. Run again, it resumes.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Ends the run once `token` is cancelled, even within a trial. A folder keeps the trials that were finished.
    pub fn cancel(mut self, token: CancelToken) -> Self {
        self.surroundings.cancel = token;
        self
    }

    /// Sets a variable for external solvers. They are looked for on the `PATH` that this sets.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.surroundings.env.insert(name.into(), value.into());
        self
    }

    /// The file that holds the strategies, whose hash a stored study records. The default is this process's executable,
    /// so a shared library should name itself.
    pub fn code(mut self, file: impl Into<PathBuf>) -> Self {
        self.surroundings.code = Some(file.into());
        self
    }

    /// Measures, on this thread.
    ///
    /// An entrant that panics, runs out of time or gives a wrong answer is a result, and no error. Neither is a bad
    /// puzzle, which is left out with a [caveat](Results::caveats).
    ///
    /// # Errors
    /// See [`StudyErrorKind`](super::StudyErrorKind).
    pub fn run(self) -> Result<Results, StudyError> {
        self.run_with_progress(|_| {})
    }

    /// The same, with calls of `tell` between the timed turns, which last about 100 ms or one longer trial.
    ///
    /// # Errors
    /// As for [`Study::run`].
    pub fn run_with_progress(self, mut tell: impl FnMut(Progress<'_>)) -> Result<Results, StudyError> {
        Prepared::new(self, &mut tell)?.run(&mut tell)
    }
}

impl fmt::Debug for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Study")
            .field("settings", &self.settings)
            .field("corpora", &self.corpora)
            .finish_non_exhaustive()
    }
}
