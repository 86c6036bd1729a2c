//! A corpus that is generated: the options of `ninefold generate`, under the same names.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use crate::generate::{GenerateError, Generator};
use crate::study::StudyErrorKind;
use crate::study::error::{Result, fail};
use crate::text::shell_word;
use crate::{Board, CancelToken};

/// The options as the user wrote them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { count = 100, layout = \"3x3\" }")]
pub(crate) struct Recipe {
    /// Stored study files may call it `n`.
    #[serde(alias = "n")]
    pub count: NonZeroUsize,
    /// A study file's plan fills this in with the study's own.
    pub seed: Option<u64>,
    layout: Option<String>,
    kind: Option<String>,
    #[serde(default, deserialize_with = "number_or_text")]
    clues: Option<String>,
    symmetry: Option<String>,
    difficulty: Option<String>,
    #[serde(default, deserialize_with = "number_or_text")]
    rating: Option<String>,
    timeout: Option<String>,
}

impl Recipe {
    /// The options that are text, for a sweep to fill in.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let Self { layout, kind, clues, symmetry, difficulty, rating, timeout, .. } = self;
        [layout, kind, clues, symmetry, difficulty, rating, timeout].into_iter().flatten()
    }

    /// The options that were given, by name.
    pub(crate) fn options(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let options = [
            ("layout", &self.layout),
            ("kind", &self.kind),
            ("clues", &self.clues),
            ("symmetry", &self.symmetry),
            ("difficulty", &self.difficulty),
            ("rating", &self.rating),
            ("timeout", &self.timeout),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// The command that prints the same boards.
    pub(crate) fn command(&self) -> String {
        let options: String =
            self.options().map(|(name, value)| format!(" --{name} {}", shell_word(current(value)))).collect();
        format!("ninefold generate -n {} --seed {}{options}", self.count, self.seed.unwrap_or_default())
    }

    /// Such as `generated 4x4 blanked 45%`.
    pub(crate) fn name(&self) -> String {
        let values = self.options().filter(|&(name, _)| name != "timeout").map(|(_, value)| format!(" {value}"));
        format!("generated{}", String::from_iter(values))
    }

    /// Fails if an option is wrong, or no such board exists.
    pub(crate) fn check(&self) -> Result<()> {
        self.generator(CancelToken::new()).map(drop)
    }

    pub(super) fn boards(&self, cancel: &CancelToken) -> Result<impl Iterator<Item = Result<Board>> + use<>> {
        let (mut generator, count) = (self.generator(cancel.clone())?, self.count);
        Ok((0..count.get() as u64).map(move |index| match generator.board(index) {
            Ok(board) => Ok(board),
            Err(GenerateError::Cancelled) => fail!(Cancelled, "the study was cancelled"),
            Err(error) => fail!(Puzzles, "cannot generate puzzle {} of {count}: {error}", index + 1),
        }))
    }

    fn generator(&self, cancel: CancelToken) -> Result<Generator> {
        let mut settings = Generator::builder(self.seed.unwrap_or_default()).cancel(cancel);
        for (name, text) in self.options() {
            settings = match name {
                "timeout" => settings.timeout(parse_timeout(text)?),
                _ => settings.option(name, current(text)).map_err(StudyErrorKind::Settings.wrap())?,
            };
        }
        settings.build().map_err(StudyErrorKind::Settings.wrap())
    }
}

pub(in crate::study) fn parse_timeout(text: &str) -> Result<Duration> {
    match humantime::parse_duration(text) {
        Ok(timeout) if !timeout.is_zero() => Ok(timeout),
        _ => fail!(Settings, "expected a time above zero, such as \"500ms\" or \"2s\""),
    }
}

/// Stored studies may have another word for a half turn.
fn current(value: &str) -> &str {
    if value == "rotational" { "rotate180" } else { value }
}

fn number_or_text<'de, D: Deserializer<'de>>(input: D) -> std::result::Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a number, or a text in quotes; to sweep, list the values in `x` and write \"{x}%\" here"
    )]
    enum Either {
        Number(f64),
        Text(String),
    }

    Ok(Option::deserialize(input)?.map(|either| match either {
        Either::Number(number) => number.to_string(),
        Either::Text(text) => text,
    }))
}
