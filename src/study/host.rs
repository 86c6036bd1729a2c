//! Where ninefold is on disk. That is not this process's executable when an interpreter has loaded it as a library.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

static HOSTED: OnceLock<Hosted> = OnceLock::new();

struct Hosted {
    launcher: PathBuf,
    library: PathBuf,
}

/// Notes, for the rest of the process, that ninefold is the file `library` and that `launcher` starts it.
pub(crate) fn set_host(launcher: &Path, library: &Path) {
    HOSTED.get_or_init(|| Hosted { launcher: launcher.into(), library: library.into() });
}

/// The executable that starts this command line again.
pub(super) fn launcher() -> io::Result<PathBuf> {
    HOSTED.get().map_or_else(env::current_exe, |hosted| hosted.launcher.metadata().map(|_| hosted.launcher.clone()))
}

/// The file that holds the strategies, unless that is this process's executable.
pub(super) fn library() -> Option<&'static Path> {
    HOSTED.get().map(|hosted| hosted.library.as_path())
}
