//! Who takes part in a study.

use serde::{Deserialize, Serialize};

use crate::Registry;
use crate::study::StudyError;
use crate::study::StudyErrorKind;

/// A strategy or an external program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EntrantInfo {
    /// Unique in the study. It is the user's text, and needs escaping wherever it is shown.
    pub name: String,
    #[serde(flatten)]
    pub kind: EntrantKind,
    /// Whether it takes a seed, and so runs each case under every one of the study's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random: bool,
    /// Whether an external program obeys rules beyond houses. A strategy says so itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rules: bool,
}

/// How an entrant is run and timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum EntrantKind {
    /// A strategy of the registry, with every option spelled out.
    Strategy { spec: String },
    /// A program that speaks the line protocol, and reports its own times.
    Protocol { command: Vec<String> },
    /// A program that is started for each puzzle and timed as a whole.
    Process { command: Vec<String> },
}

impl EntrantInfo {
    /// The strategy that `spec` selects, under that name.
    pub(crate) fn strategy(spec: &str, registry: &Registry) -> Result<Self, StudyError> {
        let kind = EntrantKind::Strategy { spec: registry.resolve(spec).map_err(StudyErrorKind::Strategy.wrap())? };
        let random = registry.is_random(spec).map_err(StudyErrorKind::Strategy.wrap())?;
        Ok(Self { name: spec.trim().into(), kind, random, rules: false })
    }

    /// The program and its arguments, unless it is a strategy.
    pub(crate) fn command(&self) -> Option<&[String]> {
        match &self.kind {
            EntrantKind::Strategy { .. } => None,
            EntrantKind::Protocol { command } | EntrantKind::Process { command } => Some(command),
        }
    }

    /// The full spec, if it is a strategy.
    pub(crate) fn spec(&self) -> Option<&str> {
        if let EntrantKind::Strategy { spec } = &self.kind { Some(spec) } else { None }
    }

    /// Whether it is started anew for each puzzle, and so is only ever asked for one solution.
    pub(crate) fn is_process(&self) -> bool {
        matches!(self.kind, EntrantKind::Process { .. })
    }

    /// Why the entrant's times are not on equal terms with the others', if they are not.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        self.is_process().then_some("timed as a whole process, for one solution")
    }
}
