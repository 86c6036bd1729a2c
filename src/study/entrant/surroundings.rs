//! What a study's caller says of the process that it runs in.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, PathBuf};

use crate::CancelToken;
use crate::search::LiveCounters;
use crate::study::error::{Result, fail};
use crate::study::memory::Gauge;

#[derive(Clone)]
pub(crate) struct Surroundings {
    /// Where relative paths start, and external programs run.
    pub base: PathBuf,
    /// What is added to the environment of those.
    pub env: BTreeMap<OsString, OsString>,
    /// The file that holds the strategies, unless that is this process's executable.
    pub code: Option<PathBuf>,
    pub cancel: CancelToken,
    /// Where a strategy posts its counters while it runs.
    pub live: LiveCounters,
    /// Whether the user gave the reader's options as flags, and not as the keys of a study file.
    pub names_flags: bool,
    /// What looks at the memory of an external program, in a run that is for that.
    pub gauge: Option<Gauge>,
}

impl Default for Surroundings {
    fn default() -> Self {
        let (env, code, cancel, live, names_flags, gauge) = Default::default();
        Self { base: ".".into(), env, code, cancel, live, names_flags, gauge }
    }
}

impl Surroundings {
    pub(in crate::study) fn check_not_cancelled(&self) -> Result<()> {
        if self.cancel.is_cancelled() {
            fail!(Cancelled, "the study was cancelled");
        }
        Ok(())
    }

    /// The file that a command's first word names.
    pub(in crate::study) fn find_program(&self, name: &str) -> Result<PathBuf> {
        let path = self.env.get(OsStr::new("PATH")).cloned().or_else(|| env::var_os("PATH")).unwrap_or_default();
        let (folders, place) = match name.contains(path::is_separator) {
            true => (vec![PathBuf::new()], format!("from {}", self.base.display())),
            false => (env::split_paths(&path).collect(), "on the PATH".into()),
        };
        match folders.iter().map(|folder| self.base.join(folder).join(name)).find(|path| path.is_file()) {
            Some(program) => Ok(program),
            None => fail!(External, "cannot find the program '{name}' {place}"),
        }
    }
}
