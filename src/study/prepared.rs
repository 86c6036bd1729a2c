//! A study with its puzzles in hand, and the steps of running it.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::code::{Code, Watcher};
use super::corpus::Cases;
use super::error::{Result, fail};
use super::manifest::FORMAT;
use super::measure::MEMORY;
use super::runner::Runner;
use super::{
    Folder, Machine, Manifest, Progress, Puzzles, Results, Sample, Study, Surroundings, Task, Trials, entrant, memory,
    report,
};
use crate::Registry;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
/// In a quick study, a strategy that solves nothing spends about this long on one repeat of all the corpora.
const QUICK_BUDGET: Duration = Duration::from_secs(4);
/// A corpus of over a hundred cases may get half of this.
const SHORTEST_TIMEOUT: Duration = Duration::from_millis(10);
/// Beside a limit on guesses, a quick study's timeout is only a safety net.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) type Tell<'a> = &'a mut dyn FnMut(Progress<'_>);

pub(crate) struct Prepared {
    pub manifest: Manifest,
    pub(super) corpora: Vec<Cases>,
    pub(super) surroundings: Surroundings,
    pub(super) registry: Registry,
    folder: Option<PathBuf>,
    has_file: bool,
}

impl Prepared {
    /// Reads the corpora, and makes sure that the study can run before any record is written.
    pub fn new(mut study: Study, tell: Tell<'_>) -> Result<Self> {
        let mut entrants = std::mem::take(&mut study.entrants).into_iter().collect::<Result<Vec<_>>>()?;
        study.check(entrants.len())?;
        study.settings.memory = study.measures.iter().any(|name| name == MEMORY);
        if study.settings.memory {
            memory::check(&entrants)?;
        }
        if let Some(folder) = &study.folder {
            report::check(folder)?;
            if study.file.is_none() {
                Folder::check_room_for_study_file(folder)?;
            }
        }
        let (plans, mut corpora) = (std::mem::take(&mut study.corpora), Vec::new());
        let budget = QUICK_BUDGET / plans.len() as u32;
        for puzzles in plans {
            corpora.push(study.read(puzzles, budget)?);
        }
        let Study { mut settings, surroundings, registry, folder, file, .. } = study;
        settings.limit = settings.task.limit(study.count_limit);
        settings.check_size(corpora.iter().map(|(sample, _)| sample.len()).sum(), &entrants)?;
        tell_apart(entrants.iter_mut().map(|entrant| &mut entrant.name));
        tell_apart(corpora.iter_mut().map(|(sample, _)| &mut sample.name));
        corpora.iter().flat_map(|(sample, _)| &sample.complaints).for_each(|line| tell(Progress::LeftOut(line)));
        let cases = corpora.into_iter().map(|(sample, limit)| sample.into_cases(&settings, limit));
        let (infos, corpora) = cases.collect::<Result<_>>()?;
        let mut manifest = Manifest {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            id: String::new(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            command: study.command,
            base: surroundings.base.clone(),
            settings,
            entrants,
            corpora: infos,
            shard: study.shard,
            machines: vec![Machine::this()],
            code: Code::default(),
            doubts: Vec::new(),
            x_label: study.x_label,
            measures: study.measures,
        };
        manifest.check()?;
        manifest.id = manifest.fingerprint();
        let code = entrant::assemble(&manifest, &surroundings, &registry)
            .and_then(|_| Code::of(&manifest.entrants, &study.declared_code, &surroundings, folder.is_some()));
        manifest.code = code.map_err(|error| file.iter().fold(error, |error, file| error.within(file.display())))?;
        Ok(Self { manifest, corpora, surroundings, registry, folder, has_file: file.is_some() })
    }

    /// Runs every trial that its folder has no record of, and writes the report there.
    pub(super) fn run(&self, tell: Tell<'_>) -> Result<Results> {
        let Some(dir) = &self.folder else { return Ok(Results::of(&self.measure(None, tell)?, None)) };
        let folder = Folder::lock(dir)?;
        if let Some(cause) = &folder.lock_failure {
            tell(Progress::Warning(&format!(
                "{} cannot be locked ({cause}), so start no second run there",
                dir.display()
            )));
        }
        let trials = self.measure(Some(&folder), tell)?;
        if !self.has_file && !folder.write_study_file(&trials.manifest)? {
            tell(Progress::Warning("the folder's study.toml is not this run's, and is left as it is"));
        }
        let results = Results::of(&trials, Some(dir));
        report::write(&results, dir).map(|()| results)
    }

    pub(super) fn measure(&self, folder: Option<&Folder>, tell: Tell<'_>) -> Result<Trials> {
        let mut entrants = entrant::assemble(&self.manifest, &self.surroundings, &self.registry)?;
        let (trials, journal) = match folder {
            Some(folder) => {
                let manifest = Manifest { base: folder.way_to(&self.surroundings.base)?, ..self.manifest.clone() };
                folder.resume(&manifest).map(|(trials, journal)| (trials, Some(journal)))?
            }
            None => (Trials::new(self.manifest.clone()), None),
        };
        let watcher = Watcher::new(&self.manifest, &self.surroundings);
        Runner::new(self, trials, journal, watcher, tell).finish(&mut entrants)
    }
}

impl Study {
    fn check(&self, entrants: usize) -> Result<()> {
        let mut timeouts = self.corpora.iter().map(|puzzles| puzzles.timeout).chain([self.timeout]);
        if entrants == 0 || self.corpora.is_empty() {
            fail!(Settings, "a study needs a strategy and a corpus");
        } else if self.count_limit.is_some() && self.settings.task != Task::Count {
            fail!(Settings, "`limit` is the most solutions to count, and needs the task `count`");
        } else if timeouts.any(|timeout| timeout == Some(Duration::ZERO)) {
            fail!(Settings, "a timeout must be above zero");
        } else if self.count_limit == Some(0) || self.corpora.iter().any(|puzzles| puzzles.sample == Some(0)) {
            fail!(Settings, "`limit` and `sample` must be above zero");
        }
        Ok(())
    }

    /// A corpus, with its timeout. `budget` is its share of a quick study.
    fn read(&self, mut puzzles: Puzzles, budget: Duration) -> Result<(Sample, Duration)> {
        let (timeout, line) = (puzzles.timeout.or(self.timeout), puzzles.line);
        let goes_by_size = self.is_quick && puzzles.sample.is_none();
        if goes_by_size {
            puzzles.sample = Some(quick_sample(1));
        }
        let read = puzzles.read(self.settings.seed, self.folder.as_deref(), &self.surroundings);
        let place: Option<(&Path, usize)> = self.file.as_deref().zip(line);
        let mut sample =
            read.map_err(|error| place.iter().fold(error, |error, (file, line)| error.on_line(file, line)))?;
        if goes_by_size {
            sample.shrink_to(quick_sample(sample.largest_side()));
        }
        let default = match (self.is_quick, self.settings.max_guesses) {
            (false, _) => DEFAULT_TIMEOUT,
            (true, Some(_)) => LONGEST_TIMEOUT,
            (true, None) => share(budget, sample.len().saturating_mul(self.settings.copies())),
        };
        Ok((sample, timeout.unwrap_or(default)))
    }
}

/// Larger boards take longer, so fewer of them share the time.
fn quick_sample(side: usize) -> usize {
    match side {
        ..=9 => 200,
        10..=16 => 40,
        _ => 8,
    }
}

/// Each case's share of `budget`, rounded down to 1, 2 or 5 times a power of ten.
fn share(budget: Duration, cases: usize) -> Duration {
    let round = [1, 10, 100].into_iter().flat_map(|power| [1, 2, 5].map(|factor| SHORTEST_TIMEOUT * factor * power));
    let least = if cases > 100 { SHORTEST_TIMEOUT / 2 } else { SHORTEST_TIMEOUT };
    round.filter(|&timeout| timeout <= budget.div_f64(cases as f64)).max().unwrap_or(least)
}

/// Numbers the second and later uses of a name: `dlx`, `dlx #2`.
fn tell_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut taken = std::collections::HashSet::new();
    for name in names {
        let mut variants = std::iter::once(name.clone()).chain((2_u64..).map(|number| format!("{name} #{number}")));
        *name = variants.find(|variant| taken.insert(variant.clone())).unwrap_or_default();
    }
}
