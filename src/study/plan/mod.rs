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

use super::corpus::parse_timeout;
use super::error::Result;
use super::{EntrantInfo, EntrantKind, Study, StudyError, Task};
use crate::Registry;
use crate::study::StudyErrorKind;
use crate::text::nearest;
use corpus::CorpusTable;
pub(super) use write::study_file;

/// What `study init` writes.
pub(crate) const TEMPLATE: &str = include_str!("template.toml");
/// The keys that TOML would take for a table's own, were they written below it.
const TOP_LEVEL: [&str; 11] = [
    "measures",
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
    measures: Vec<String>,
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

/// Reads a study file, and checks all that can be checked without its corpora.
pub(super) fn read(path: &Path, registry: &Registry) -> Result<Study> {
    let mut text = String::new();
    // Windows' editors and shells may save it as UTF-16.
    let read = fs::File::open(path).and_then(|file| DecodeReaderBytes::new(file).read_to_string(&mut text));
    read.map_err(StudyError::io(path))?;
    let base = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Document { path, text: &text, base }.study(registry)
}

impl Document<'_> {
    fn study(&self, registry: &Registry) -> Result<Study> {
        let table: StudyTable = toml::from_str(self.text).map_err(|error| self.explain(&error))?;
        if let Some(format) = table.format.filter(|format| *format.get_ref() != super::manifest::FORMAT) {
            return Err(self.error(format.span(), "this format of study file needs a newer ninefold"));
        }
        let mut study = Study::new(registry);
        let settings = &mut study.settings;
        settings.task = table.task.unwrap_or(settings.task);
        if let Some(limit) = table.limit.as_ref().filter(|_| settings.task != Task::Count) {
            return Err(self.error(limit.span(), "`limit` is the most solutions to count, and needs task = \"count\""));
        }
        settings.name =
            table.name.unwrap_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy().into());
        settings.seed = table.seed.unwrap_or(settings.seed);
        settings.repeats = table.repeats.map_or(settings.repeats, NonZeroUsize::get);
        settings.shuffles = table.shuffles.unwrap_or(settings.shuffles);
        settings.seeds = table.seeds.map_or(settings.seeds, NonZeroUsize::get);
        (settings.max_guesses, settings.reference_guesses) = (table.max_guesses, table.reference_guesses);
        study.count_limit = table.limit.map(|limit| limit.get_ref().get());
        (study.timeout, study.x_label) = (self.timeout(table.timeout)?, table.x_label);
        study.measures = table.measures;
        (study.file, study.surroundings.base) = (Some(self.path.into()), self.base.into());

        let strategies = (table.strategies.iter())
            .map(|spec| EntrantInfo::strategy(spec.get_ref(), registry).map_err(|error| self.at(spec.span(), error)));
        let declared = (table.strategies.len()..).zip(&table.external);
        study.declared_code =
            declared.filter_map(|(index, table)| Some((index, table.get_ref().code.clone()?))).collect();
        let externals = table.external.into_iter().map(|table| self.external(table));
        let entrants: Vec<_> = strategies.chain(externals).collect::<Result<_>>()?;
        study.corpora = self.corpora(table.corpus, &study.settings, &entrants)?;
        study.entrants = entrants.into_iter().map(Ok).collect();
        let lack = match (study.entrants.is_empty(), study.corpora.is_empty()) {
            (true, _) => "there is nothing to run: add a line such as strategies = [\"dlx\", \"auto\"]",
            (_, true) => "there are no puzzles: add a [[corpus]] table with builtin = \"hard\" or path = \"FILE\"",
            _ => return Ok(study),
        };
        Err(StudyErrorKind::Settings.at(self.path)(lack))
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
        let mut message = error
            .message()
            .replace('\n', ": ")
            .replace("unknown field", "unknown key")
            .replace("unknown variant", "unknown value");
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

    fn line(&self, span: Range<usize>) -> usize {
        1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn at(&self, span: Range<usize>, error: StudyError) -> StudyError {
        error.on_line(self.path, self.line(span))
    }

    fn error(&self, span: Range<usize>, message: impl Display) -> StudyError {
        self.at(span, StudyErrorKind::Settings.error(message))
    }
}
