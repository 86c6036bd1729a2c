//! Running a study, and its results.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use ninefold::CancelToken;
use ninefold::study::{CaveatKind, Progress, Results, Study};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::interrupt::supervise;
use crate::search::REGISTRY;

import_exception!(ninefold._errors, StudyError);

fn raised(error: impl ToString) -> PyErr {
    StudyError::new_err(error.to_string())
}

/// Runs a study file into a folder, and gives the warnings that its results do not keep.
#[pyfunction]
pub fn run_study(
    py: Python<'_>,
    file: PathBuf,
    out: PathBuf,
    env: HashMap<OsString, OsString>,
    library: PathBuf,
) -> PyResult<Vec<String>> {
    let (token, mut warnings) = (CancelToken::new(), Vec::new());
    let listen = |progress: Progress<'_>| {
        if let Progress::Warning(warning) = progress {
            warnings.push(warning.to_owned());
        }
    };
    let run = || {
        let study = Study::from_file(file, &REGISTRY)?.folder(out).code(library).cancel(token.clone());
        env.into_iter().fold(study, |study, (name, value)| study.env(name, value)).run_with_progress(listen)
    };
    let results = supervise(py, &token, run)?.map_err(raised)?;
    match results.caveats().iter().find(|caveat| caveat.kind() == CaveatKind::UnreadablePuzzles) {
        Some(caveat) => Err(raised(caveat)),
        None => Ok(warnings),
    }
}

/// The results in a folder.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Findings(Results);

#[pymethods]
impl Findings {
    #[new]
    fn new(py: Python<'_>, folder: PathBuf) -> PyResult<Self> {
        py.detach(|| Results::load(folder)).map(Self).map_err(raised)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn jsonl(&self) -> String {
        self.0.to_jsonl()
    }

    fn caveats(&self) -> Vec<String> {
        self.0.caveats().iter().map(ToString::to_string).collect()
    }
}
