//! The study file: what to run, before any corpus has been read.

mod corpus;
mod sweep;
mod write;

use std::fmt::Display;
use std::fs;
use std::io::Read;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use toml::Spanned;

use super::code::Declared;
use super::corpus::parse_timeout;
use super::error::Result;
use super::{EntrantInfo, EntrantKind, Settings, StudyError, Task};
use crate::Registry;
use crate::strategies::registry::nearest;
pub(super) use corpus::CorpusPlan;
use corpus::CorpusTable;
pub(super) use write::study_file;

/// What `study init` writes.
pub(crate) const TEMPLATE: &str = include_str!("template.toml");
const DEFAULT_REPEATS: usize = 5;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);
/// The keys that TOML would take for a table's own, were they written below it.
const TOP_LEVEL: [&str; 10] = [
    "strategies",
    "seed",
    "seeds",
    "task",
    "limit",
    "repeats",
    "shuffles",
    "max_guesses",
    "reference_guesses",
    "x_label",
];

/// A study file, checked and with its defaults filled in.
pub(super) struct Plan {
    pub settings: Settings,
    pub entrants: Vec<EntrantInfo>,
    pub corpora: Vec<CorpusPlan>,
    pub declared_code: Declared,
    pub x_label: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StudyTable {
    format: Option<Spanned<u32>>,
    name: Option<String>,
    seed: Option<u64>,
    task: Option<Task>,
    limit: Option<Spanned<NonZeroU64>>,
    repeats: Option<NonZeroUsize>,
    shuffles: Option<usize>,
    timeout: Option<Spanned<String>>,
    max_guesses: Option<u64>,
    seeds: Option<NonZeroUsize>,
    reference_guesses: Option<u64>,
    x_label: Option<String>,
    #[serde(default)]
    strategies: Vec<Spanned<String>>,
    #[serde(default)]
    corpus: Vec<Spanned<CorpusTable>>,
    #[serde(default)]
    external: Vec<Spanned<ExternalTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an [[external]] table")]
struct ExternalTable {
    name: Option<String>,
    command: Vec<String>,
    #[serde(default)]
    protocol: bool,
    #[serde(default)]
    random: bool,
    #[serde(default)]
    rules: bool,
    code: Option<Vec<String>>,
}

/// A study file's text, for errors that point into it.
struct Document<'a> {
    path: &'a Path,
    text: &'a str,
    /// Where its relative paths start.
    base: &'a Path,
}

impl Plan {
    pub fn load(path: &Path, base: &Path, registry: &Registry) -> Result<Self> {
        let mut text = String::new();
        // Windows' editors and shells may save it as UTF-16.
        let read = fs::File::open(path).and_then(|file| DecodeReaderBytes::new(file).read_to_string(&mut text));
        read.map_err(StudyError::at(path))?;
        Document { path, text: &text, base }.plan(registry)
    }
}

impl Document<'_> {
    fn plan(&self, registry: &Registry) -> Result<Plan> {
        let study: StudyTable = toml::from_str(self.text).map_err(|error| self.explain(&error))?;
        if let Some(format) = study.format.filter(|format| *format.get_ref() != super::manifest::FORMAT) {
            return Err(self.error(format.span(), "this format of study file needs a newer ninefold"));
        }
        let task = study.task.unwrap_or(Task::Unique);
        if let Some(limit) = study.limit.as_ref().filter(|_| task != Task::Count) {
            return Err(self.error(limit.span(), "`limit` is the most solutions to count, and needs task = \"count\""));
        }
        let settings = Settings {
            name: study.name.unwrap_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy().into()),
            seed: study.seed.unwrap_or(1),
            task,
            limit: task.limit(study.limit.map(|limit| limit.get_ref().get())),
            repeats: study.repeats.map_or(DEFAULT_REPEATS, NonZeroUsize::get),
            shuffles: study.shuffles.unwrap_or(0),
            max_guesses: study.max_guesses,
            seeds: study.seeds.map_or(1, NonZeroUsize::get),
            reference_guesses: study.reference_guesses,
        };
        let timeout = self.timeout(study.timeout)?.unwrap_or(DEFAULT_TIMEOUT);
        let strategies = (study.strategies.iter()).map(|spec| {
            EntrantInfo::strategy(spec.get_ref(), registry).map_err(|error| self.error(spec.span(), error))
        });
        let declared = (study.strategies.len()..).zip(&study.external);
        let declared_code =
            declared.filter_map(|(index, table)| Some((index, table.get_ref().code.clone()?))).collect();
        let externals = study.external.into_iter().map(|table| self.external(table));
        let entrants: Vec<_> = strategies.chain(externals).collect::<Result<_>>()?;
        let corpora = self.corpora(study.corpus, &settings, &entrants, timeout)?;
        let lack = match (entrants.is_empty(), corpora.is_empty()) {
            (true, _) => "there is nothing to run: add a line such as strategies = [\"dlx\", \"auto\"]",
            (_, true) => "there are no puzzles: add a [[corpus]] table with builtin = \"hard\" or path = \"FILE\"",
            _ => return Ok(Plan { settings, entrants, corpora, declared_code, x_label: study.x_label }),
        };
        Err(StudyError::at(self.path)(lack))
    }

    fn external(&self, table: Spanned<ExternalTable>) -> Result<EntrantInfo> {
        let span = table.span();
        let ExternalTable { name, command, protocol, random, rules, .. } = table.into_inner();
        let program = command.first().ok_or_else(|| self.error(span, "`command` needs at least a program"))?;
        let name = name.unwrap_or_else(|| program.clone());
        let kind = if protocol { EntrantKind::Protocol { command } } else { EntrantKind::Process { command } };
        Ok(EntrantInfo { name, kind, random, rules })
    }

    fn timeout(&self, text: Option<Spanned<String>>) -> Result<Option<Duration>> {
        text.map(|text| parse_timeout(text.get_ref()).map_err(|error| self.error(text.span(), error))).transpose()
    }

    /// Adds a suggestion to serde's "unknown field `a`, expected one of `b`, `c`".
    fn explain(&self, error: &toml::de::Error) -> StudyError {
        let mut message =
            error.message().replace("unknown field", "unknown key").replace("unknown variant", "unknown value");
        message = message.replace("a nonzero usize", "a number above 0").replace("a nonzero u64", "a number above 0");
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        if message.starts_with("unknown ")
            && let Some(word) = quoted.next()
        {
            if TOP_LEVEL.contains(&word) {
                message = format!("`{word}` must stand above the first [[corpus]] or [[external]] table");
            } else if let Some(nearest) = nearest(word, quoted) {
                message = message.replacen(", expected", &format!(": did you mean `{nearest}`? Expected"), 1);
            }
        }
        self.error(error.span().unwrap_or_default(), message)
    }

    fn place(&self, span: Range<usize>) -> String {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path.display())
    }

    fn error(&self, span: Range<usize>, message: impl Display) -> StudyError {
        StudyError::new(format!("{}: {message}", self.place(span)))
    }
}
