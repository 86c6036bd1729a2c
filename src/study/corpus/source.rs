//! Where a corpus comes from.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Recipe, expand};
use crate::format::Reader;
use crate::generate::Corpus;
use crate::study::StudyErrorKind;
use crate::study::error::Result;
use crate::text::nearest;

/// A `generator` is the command that prints the corpus, in the manifest's version of ninefold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub(crate) enum Provenance {
    Builtin {
        builtin: String,
        generator: String,
    },
    File {
        path: PathBuf,
        #[serde(flatten)]
        reading: Reading,
    },
    /// The `files` that some `paths` stood for, pooled in this order.
    Files {
        paths: Vec<String>,
        files: Vec<PathBuf>,
        #[serde(flatten)]
        reading: Reading,
    },
    Generated {
        generate: Recipe,
        generator: String,
    },
}

/// What the user says of a corpus's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub layout: Option<String>,
    pub alphabet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle_column: Option<String>,
    /// A stored manifest may lack this. Its study took each puzzle as far as it was read, and so must a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore_unread: Option<bool>,
}

impl Reading {
    /// All is inferred, and nothing may go unread.
    pub(crate) fn strict() -> Self {
        Self { ignore_unread: Some(false), ..Self::default() }
    }
}

impl Provenance {
    pub(crate) fn builtin(name: &str) -> Result<Self> {
        let corpus = builtin_corpus(name)?;
        Ok(Self::Builtin { builtin: name.into(), generator: corpus.command().into() })
    }

    /// The files, folders and patterns of `paths`, which start from `base`, as one corpus.
    pub(crate) fn pool(paths: Vec<String>, base: &Path, reading: Reading) -> Result<Self> {
        Ok(match &paths[..] {
            [only] if !Self::is_pool(&base.join(only), only) => Self::File { path: only.into(), reading },
            _ => Self::Files { files: expand(&paths, base)?, paths, reading },
        })
    }

    /// Whether `text`, which leads to `path`, is a folder or a pattern. A file may have a name like a pattern.
    pub(crate) fn is_pool(path: &Path, text: &str) -> bool {
        path.is_dir() || !path.exists() && text.contains(['*', '?', '['])
    }

    pub(crate) fn default_name(&self) -> String {
        match self {
            Self::Builtin { builtin, .. } => builtin.clone(),
            Self::File { path, .. } => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into(),
            Self::Files { paths, .. } => match &paths[..] {
                [first, _, _, ..] => format!("{first} and {} more", paths.len() - 1),
                _ => paths.join(" and "),
            },
            Self::Generated { generate, .. } => generate.name(),
        }
    }

    pub(super) fn only_file(&self) -> Option<&Path> {
        if let Self::File { path, .. } = self { Some(path) } else { None }
    }

    pub(in crate::study) fn reading(&self) -> Option<&Reading> {
        if let Self::File { reading, .. } | Self::Files { reading, .. } = self { Some(reading) } else { None }
    }

    pub(super) fn configure<'a>(&self, mut reader: Reader<'a>) -> Result<Reader<'a>> {
        let Some(Reading { layout, alphabet, puzzle_column, ignore_unread }) = self.reading() else {
            return Ok(reader);
        };
        if let Some(layout) = layout {
            reader = reader.with_layout_choice(layout.parse().map_err(StudyErrorKind::Settings.wrap())?);
        }
        if let Some(alphabet) = alphabet {
            reader = reader.with_alphabet(alphabet.parse().map_err(StudyErrorKind::Settings.wrap())?);
        }
        let reader = puzzle_column.iter().fold(reader, |reader, name| reader.with_puzzle_column(name));
        Ok(if *ignore_unread == Some(false) { reader } else { reader.ignoring_unread() })
    }
}

pub(super) fn builtin_corpus(name: &str) -> Result<Corpus> {
    Corpus::named(name).ok_or_else(|| {
        let known: Vec<&str> = Corpus::all().iter().map(Corpus::name).collect();
        let hint = nearest(name, known.iter().copied()).map(|name| format!("did you mean '{name}'? The"));
        let hint = hint.as_deref().unwrap_or("the");
        StudyErrorKind::Settings
            .error(format!("unknown built-in corpus '{name}': {hint} choices are {}", known.join(", ")))
    })
}
