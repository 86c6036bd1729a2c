//! The one way in which the program writes a file: whole or not at all, and never over what it did not make.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// How much of a file is read to tell its kind.
const HEAD: u64 = 4096;

/// A kind of file that the program makes, and may therefore replace.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    /// Such as `a replay page`.
    pub name: &'static str,
    /// Whether a file that begins with this text is one.
    pub begins: fn(&str) -> bool,
}

impl Kind {
    /// Fails if [`Kind::write`] would. Ask before any long work that leads up to it.
    pub fn check(self, path: &Path) -> io::Result<()> {
        let path = self.destination(path)?;
        if is_stream(&path) { Ok(()) } else { unnamed(&path, |_| Ok(())).map(drop) }
    }

    /// Writes a file at `path`, where there may be nothing but an empty file or an older one of this kind.
    pub fn write(self, path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let path = self.destination(path)?;
        if is_stream(&path) {
            return fill(&mut File::options().write(true).open(path)?);
        }
        let older = fs::metadata(&path).ok();
        let mut file = unnamed(&path, fill)?;
        // Or a power cut could take the older file and leave nothing in the new one.
        older.iter().try_for_each(|_| file.sync_all())?;
        let draft = name_as_draft(&mut file, &path)?;
        if let Some(older) = older {
            // Some filesystems have no permissions to keep.
            _ = fs::set_permissions(&draft, older.permissions());
        }
        draft.persist(path).map_err(|refusal| refusal.error)
    }

    /// The file that `path` leads to, so that a link stays a link.
    fn destination(self, path: &Path) -> io::Result<PathBuf> {
        let found = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => return Ok(path.into()),
            found => found?,
        };
        if found.is_dir() {
            return Err(io::Error::other("this is a directory, not a file"));
        }
        if !found.is_file() {
            return Ok(path.into());
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD).read_to_end(&mut head)?;
        if !head.is_empty() && !(self.begins)(&String::from_utf8_lossy(&head)) {
            let name = self.name;
            return Err(io::Error::other(format!("it exists and is not {name} from ninefold, so it is left as it is")));
        }
        if found.permissions().readonly() {
            return Err(io::Error::other("it is read-only, so it is left as it is"));
        }
        path.canonicalize()
    }
}

/// Writes a file that must not exist yet.
pub(crate) fn create(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = unnamed(path, fill)?;
    link(&file, path)
        .or_else(|_| name_as_draft(&mut file, path)?.persist_noclobber(path).map_err(|refusal| refusal.error))
}

/// A pipe or a device holds nothing to lose, and must not be renamed over.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// A rename is atomic only within one filesystem, so a new file starts in the folder where it is to stay.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that has no name while it is filled, so that nothing is left of it however the process ends.
fn unnamed(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let mut file = tempfile::tempfile_in(folder_of(path))?;
    fill(&mut file).map(|()| file)
}

/// Gives it a hidden name beside `path`, or else copies it there. The name is removed if dropped.
fn name_as_draft(file: &mut File, path: &Path) -> io::Result<TempPath> {
    let mut make = |draft: &Path| {
        link(file, draft).or_else(|_| {
            let mut copy = File::create_new(draft)?;
            let copied = file.rewind().and_then(|()| io::copy(file, &mut copy)).and_then(|_| copy.sync_all());
            copied.inspect_err(|_| _ = fs::remove_file(draft))
        })
    };
    Ok(tempfile::Builder::new()
        .prefix(".ninefold-")
        .suffix(".part")
        .make_in(folder_of(path), &mut make)?
        .into_temp_path())
}

#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
