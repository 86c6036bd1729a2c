//! Which code each entrant ran, so that the trials of two versions are never taken for one's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::StudyErrorKind;
use super::corpus::{expand, sha256_of_file};
use super::error::{Result, fail};
use super::manifest::hex;
use super::{EntrantInfo, Manifest, Surroundings};

/// How a doubt ends that stored studies may hold. A run now stops instead.
pub(super) const CHANGED_WHILE_RUNNING: &str = "while the study ran, so its trials may be of two versions.";
/// Stands for the running program, which holds every strategy.
const THIS_PROGRAM: &str = "ninefold itself";
/// Stands for the names of the files that a study file declares, so that one more or fewer is a change.
const LIST: &str = "the list of its code";
/// A file that a script mentions is code, and not its data or its log, if it is executable or ends in one of these.
const CODE_ENDINGS: [&str; 14] =
    ["py", "sh", "js", "mjs", "ts", "rb", "pl", "lua", "jl", "R", "mzn", "jar", "class", "so"];
/// A longer file is not searched for the names of others.
const LONGEST_SCRIPT: u64 = 1 << 20;

/// For some entrants, by their place in the study: the files that the study file says their code is in.
pub(super) type Declared = BTreeMap<usize, Vec<String>>;

/// The SHA-256 of each file, by entrant and name. It is empty in the manifests of version 0.1.0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Code(BTreeMap<String, BTreeMap<String, String>>);

impl Code {
    /// Hashes the entrants' programs, and the files that are declared or else found from their commands. This
    /// program cannot change while it runs, so it counts only if the study `is_stored`.
    pub(super) fn of(
        entrants: &[EntrantInfo],
        declared: &Declared,
        around: &Surroundings,
        is_stored: bool,
    ) -> Result<Self> {
        let (mut code, mut own_hash, base) = (BTreeMap::new(), None, &around.base);
        for (index, entrant @ EntrantInfo { name, .. }) in entrants.iter().enumerate() {
            let mut hashes = BTreeMap::new();
            if let Some(command) = entrant.command() {
                let files = match declared.get(&index) {
                    Some(patterns) if patterns.is_empty() => Vec::new(),
                    Some(patterns) => {
                        expand(patterns, base).or_else(|error| fail!(External, "`code` of {name}: {error}"))?
                    }
                    None => files_used(command, base),
                };
                if declared.contains_key(&index) {
                    hashes.insert(LIST.to_owned(), hex(&Sha256::digest(format!("{files:?}"))));
                }
                let files = files.into_iter().map(|file| (file.to_string_lossy().into_owned(), base.join(file)));
                for (label, path) in files.chain([(command[0].clone(), around.find_program(&command[0])?)]) {
                    // A program may be allowed to run and not to be read.
                    hashes.extend(sha256_of_file(&path).ok().map(|hash| (label, hash)));
                }
            } else if is_stored {
                let hash = own_hash.take().map_or_else(|| hash_this_program(around), Ok)?;
                hashes.insert(THIS_PROGRAM.to_owned(), own_hash.insert(hash).clone());
            }
            code.insert(name.clone(), hashes);
        }
        Ok(Self(code))
    }

    /// Whether the strategies are known to have run in this very program.
    pub(crate) fn is_this_program(&self, around: &Surroundings) -> bool {
        let recorded = self.0.values().find_map(|files| files.get(THIS_PROGRAM));
        recorded.is_some_and(|recorded| hash_this_program(around).is_ok_and(|now| now == *recorded))
    }

    /// An entrant's files and their hashes.
    pub(crate) fn files_of(&self, entrant: &str) -> impl Iterator<Item = (&String, &String)> {
        self.0.get(entrant).into_iter().flatten()
    }

    /// A file that both have and that differs, as a phrase. One that only one has may be a solver's own output.
    pub(super) fn change(&self, later: &Self) -> Option<String> {
        if self.0.is_empty() != later.0.is_empty() {
            return Some("The record of which code ran went missing".into());
        }
        self.first_change(|entrant, file| later.0.get(entrant)?.get(file).cloned())
    }

    /// An external solver's file that is no longer as it was, as a phrase.
    pub(crate) fn change_on_disk(&self, entrants: &[EntrantInfo], around: &Surroundings) -> Option<String> {
        self.first_change(|entrant, file| {
            sha256_of_file(&locate(entrants.iter().find(|known| known.name == entrant)?, file, around)?).ok()
        })
    }

    fn first_change(&self, now: impl Fn(&str, &str) -> Option<String>) -> Option<String> {
        let mut files = self.0.iter().flat_map(|(entrant, files)| files.iter().map(move |file| (entrant, file)));
        let (entrant, (file, _)) =
            files.find(|(entrant, (file, then))| now(entrant, file).is_some_and(|now| now != **then))?;
        Some(match file.as_str() {
            THIS_PROGRAM => format!("The program that holds the strategy {entrant} changed"),
            LIST => format!("The list of the files of {entrant} changed"),
            _ => format!("The file {file} of {entrant} changed"),
        })
    }
}

/// Where a file of an external solver is.
fn locate(entrant: &EntrantInfo, file: &str, around: &Surroundings) -> Option<PathBuf> {
    match file {
        LIST => None,
        _ if entrant.command()?.first()? == file => around.find_program(file).ok(),
        _ => Some(around.base.join(file)),
    }
}

/// Notices when an external solver's files change, at the cost of a look at each.
pub(super) struct Watcher(Vec<Watched>);

struct Watched {
    entrant: usize,
    label: String,
    path: PathBuf,
    hash: String,
    /// Its length and time when it last had that hash.
    stamp: Option<(u64, Option<SystemTime>)>,
}

impl Watcher {
    pub fn new(manifest: &Manifest, around: &Surroundings) -> Self {
        let files = manifest.entrants.iter().enumerate().flat_map(|(entrant, info)| {
            manifest.code.files_of(&info.name).filter_map(move |(file, hash)| {
                let (label, hash) = (format!("The file {file} of {}", info.name), hash.clone());
                Some(Watched { entrant, label, path: locate(info, file, around)?, hash, stamp: None })
            })
        });
        Self(files.collect())
    }

    /// Fails if a file of this entrant is not as it was at the start.
    pub fn check(&mut self, entrant: usize) -> Result<()> {
        for file in self.0.iter_mut().filter(|file| file.entrant == entrant) {
            let stamp = fs::metadata(&file.path).ok().map(|found| (found.len(), found.modified().ok()));
            if (stamp.is_none() || stamp != file.stamp) && sha256_of_file(&file.path).ok().as_ref() != Some(&file.hash)
            {
                fail!(
                    External,
                    "{} changed while the study ran, so the run stops. No record is of the new version: put the file \
                     back to resume, or run into another folder. An [[external]] can say in `code` which files count",
                    file.label
                );
            }
            file.stamp = stamp;
        }
        Ok(())
    }
}

fn hash_this_program(around: &Surroundings) -> Result<String> {
    // On Linux this is the code that runs, even if a build has replaced the file since.
    let executable = || sha256_of_file(Path::new("/proc/self/exe")).or_else(|_| sha256_of_file(&env::current_exe()?));
    (around.code.as_deref()).map_or_else(executable, sha256_of_file).map_err(|error| {
        StudyErrorKind::Io.error(format!("cannot read this program, to record which code ran: {error}"))
    })
}

/// The files that a command names, and the code that those mention in turn, as seen from `base`.
fn files_used(command: &[String], base: &Path) -> Vec<PathBuf> {
    let arguments =
        command[1..].iter().flat_map(|argument| [argument.as_str(), argument.rsplit('=').next().unwrap_or("")]);
    let mut pending: Vec<PathBuf> = arguments.map(PathBuf::from).filter(|path| base.join(path).is_file()).collect();
    let home = base.canonicalize().unwrap_or_default();
    // Such as `sh -c "./solve | tail"`, `python3 -m solver` and `java Solver`.
    pending.extend(command.iter().flat_map(|word| code_named_in(word, Path::new(""), &["py", "class"], base)));
    let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(file) = pending.pop() {
        let path = base.join(&file);
        let is_at_home = file.is_relative() || path.canonicalize().is_ok_and(|path| path.starts_with(&home));
        if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            continue;
        }
        // An installed script is left at its own hash.
        if is_at_home
            && fs::metadata(&path).is_ok_and(|found| found.len() <= LONGEST_SCRIPT)
            && let Ok(text) = fs::read_to_string(&path)
        {
            let ending = Vec::from_iter(file.extension().and_then(|ending| ending.to_str()));
            for folder in BTreeSet::from([Path::new(""), file.parent().unwrap_or(Path::new(""))]) {
                pending.extend(code_named_in(&text, folder, &ending, base));
            }
        }
        files.push(file);
    }
    files
}

/// The code in `folder` that the words of `text` name, as they are or as modules whose files have these endings.
fn code_named_in(text: &str, folder: &Path, endings: &[&str], base: &Path) -> Vec<PathBuf> {
    let words: BTreeSet<&str> = text.split(|c: char| !(c.is_alphanumeric() || "._-+/".contains(c))).collect();
    let home = base.canonicalize().unwrap_or_else(|_| base.into());
    let candidates = words.into_iter().flat_map(|word| {
        let absolute = Some(word).filter(|word| Path::new(word).starts_with(&home)).map(String::from);
        // What follows a variable, as in `"$here"/solver`, starts with a slash.
        let word = word.trim_start_matches("./").trim_start_matches('/');
        let module = word.trim_start_matches('.').replace('.', "/");
        let package = ["__init__", "__main__"].map(|file| format!("{module}/{file}.py"));
        let package = package.into_iter().filter(|_| endings.contains(&"py"));
        endings
            .iter()
            .map(move |ending| format!("{module}.{ending}"))
            .chain([word.to_owned()])
            .chain(absolute)
            .chain(package)
    });
    candidates.map(|name| folder.join(name)).filter(|file| is_code(&base.join(file))).collect()
}

fn is_code(path: &Path) -> bool {
    let Some(found) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return false };
    is_executable(&found) || path.extension().is_some_and(|ending| CODE_ENDINGS.iter().any(|known| ending == *known))
}

#[cfg(unix)]
fn is_executable(file: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
