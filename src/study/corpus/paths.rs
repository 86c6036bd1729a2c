//! From files, folders and patterns to a list of files, in an order that is the same on every system.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::Provenance;
use crate::study::error::{Result, fail};
use crate::study::manifest::MANIFEST_FILE;
use crate::study::{StudyError, StudyErrorKind};

/// As in a shell: `*` stays within a folder, and passes over hidden files.
const AS_A_SHELL: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: true };

/// Every file that `paths` stand for, once each, as seen from `base`. The paths keep their order.
pub(in crate::study) fn expand(paths: &[String], base: &Path) -> Result<Vec<PathBuf>> {
    if paths.is_empty() {
        fail!(Puzzles, "the list of paths is empty");
    }
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for text in paths {
        let is_pattern = !base.join(text).exists() && Provenance::is_pool(&base.join(text), text);
        let mut files = Vec::new();
        for path in if is_pattern { matches(text, base)? } else { vec![text.into()] } {
            gather(&path, base, &mut files)?;
        }
        if files.is_empty() {
            fail!(
                Puzzles,
                "{text}: {}",
                if is_pattern { "no file matches this pattern" } else { "the folder has no files" }
            );
        }
        files.sort_by_cached_key(|file| (natural_key(file), file.clone()));
        for file in files {
            if seen.insert(base.join(&file).canonicalize().map_err(StudyError::io(&file))?) {
                all.push(file);
            }
        }
    }
    Ok(all)
}

fn matches(pattern: &str, base: &Path) -> Result<Vec<PathBuf>> {
    let at = StudyErrorKind::Puzzles.at::<String>(Path::new(pattern));
    let base = std::path::absolute(base).map_err(StudyError::io(base))?;
    let Some(root) = base.to_str() else {
        fail!(Puzzles, "{pattern}: a pattern cannot start in a folder that is not UTF-8")
    };
    // The study's own folder may have a name that looks like a pattern.
    let whole = Path::new(&Pattern::escape(root)).join(pattern);
    let found = glob::glob_with(&whole.to_string_lossy(), AS_A_SHELL).map_err(|error| at(error.msg.into()))?;
    let relative = |path: PathBuf| match Path::new(pattern).is_relative() {
        true => path.strip_prefix(&base).map_or(path.clone(), Path::to_path_buf),
        false => path,
    };
    let is_input = |path: &PathBuf| {
        let is_asked_for = pattern.ends_with(".toml") || !is_study_file(path);
        is_asked_for && !path.ancestors().take_while(|&folder| !base.starts_with(folder)).any(holds_results)
    };
    let found: Vec<PathBuf> = found.collect::<std::result::Result<_, _>>().map_err(|error| at(error.to_string()))?;
    Ok(found.into_iter().filter(is_input).map(relative).collect())
}

/// Adds a file, or all that a folder and those below it hold.
fn gather(path: &Path, base: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let root = base.join(path);
    let is_input = |entry: &DirEntry| {
        entry.depth() == 0
            || !is_hidden(entry.file_name()) && !is_study_file(entry.path()) && !holds_results(entry.path())
    };
    for entry in WalkDir::new(&root).follow_links(true).into_iter().filter_entry(is_input) {
        let found = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A link that leads nowhere never reaches `is_input`.
            Err(error) if error.depth() > 0 && error.path().and_then(Path::file_name).is_some_and(is_hidden) => {
                continue;
            }
            Err(error) => {
                let at = error.path().and_then(|at| at.strip_prefix(base).ok()).unwrap_or(path).to_owned();
                return Err(StudyError::io(&at)(error.into_io_error().unwrap_or(ErrorKind::Other.into())));
            }
        };
        let within = found.strip_prefix(&root).ok().filter(|within| !within.as_os_str().is_empty());
        let file = within.map_or(path.to_owned(), |within| path.join(within));
        if file.to_str().is_none() {
            fail!(Puzzles, "{}: the name is not UTF-8, so the study could not record it", file.display());
        }
        files.push(file);
    }
    Ok(())
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn is_study_file(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "toml")
}

/// A study's own output may lie among its puzzles, and must not join them when it resumes.
fn holds_results(folder: &Path) -> bool {
    folder.join(".lock").exists() && (folder.join(MANIFEST_FILE).exists() || folder.join("slurm").exists())
}

/// Sorts part by part, with numbers by their value, so that `p2` comes before `p10`.
fn natural_key(path: &Path) -> Vec<Vec<(u8, usize, Vec<u8>)>> {
    let piece = |piece: &[u8]| match piece[0].is_ascii_digit() {
        true => {
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits.to_vec())
        }
        false => (piece[0], 0, Vec::new()),
    };
    let pieces = |part: &[u8]| part.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(piece).collect();
    path.iter().map(|part| pieces(part.as_encoded_bytes())).collect()
}
