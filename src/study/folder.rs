//! Writing a study's folder so that no kill, full disk or second run can spoil it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use super::error::{Result, fail};
use super::manifest::{EDITED, MANIFEST_FILE, hex};
use super::plan;
use super::record::{self, RECORDS_FILE};
use super::{Machine, Manifest, StudyError, StudyErrorKind, Trials};
use crate::files::{self, Kind};
use crate::text::json_safe;

const LOCK_FILE: &str = ".lock";
const STUDY_FILE: &str = "study.toml";
const MANIFEST: Kind = Kind { name: "a manifest", begins: |head| head.contains("\"format\"") };
pub(super) const RECORDS: Kind = Kind { name: "a study's records", begins: |head| head.starts_with('{') };

/// A folder that this process alone may write. The system lifts the lock when the process ends, however it ends.
pub(crate) struct Folder {
    dir: PathBuf,
    _lock: File,
    /// Why the file system gave no lock, if it did not. The journal then notices a second run.
    pub lock_failure: Option<String>,
}

/// The end of `records.jsonl`.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// Where this run has written to.
    length: u64,
}

impl Folder {
    /// Makes the folder if need be, and locks it.
    pub(crate) fn lock(dir: &Path) -> Result<Self> {
        Self::lock_by(dir, File::try_lock)
    }

    pub(super) fn lock_by(dir: &Path, try_lock: fn(&File) -> std::result::Result<(), TryLockError>) -> Result<Self> {
        fs::create_dir_all(dir).map_err(StudyError::io(dir))?;
        let path = dir.join(LOCK_FILE);
        let lock = open_to_write(&path)?;
        let lock_failure = match try_lock(&lock) {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => fail!(Folder, "{}: another run is using this folder", dir.display()),
            // Lustre and NFS are often mounted without locks. A lock file would outlive a killed job, and bar its rerun.
            Err(TryLockError::Error(error)) => Some(error.to_string()),
        };
        Ok(Self { dir: dir.into(), _lock: lock, lock_failure })
    }

    /// Whether files can be made in a folder, and are meant to be: the superuser could write to a read-only one.
    pub(crate) fn is_writable(dir: &Path) -> bool {
        let is_marked = |path: &Path| fs::metadata(path).is_ok_and(|found| found.permissions().readonly());
        let lock = dir.join(LOCK_FILE);
        // On Windows, the mark on a folder means something else.
        let is_read_only = is_marked(&lock) || cfg!(unix) && is_marked(dir);
        !is_read_only && open_to_write(&lock).is_ok() && tempfile::tempfile_in(dir).is_ok()
    }

    /// Fails if `dir` holds a study and is not `own`, so that a report never stands beside another's records.
    pub(crate) fn check_holds_no_other(dir: &Path, own: Option<&Path>) -> Result<()> {
        if dir.join(MANIFEST_FILE).exists()
            && !own.is_some_and(|own| same_file::is_same_file(dir, own).unwrap_or(false))
        {
            fail!(Folder, "{}: holds another study's results; choose another folder", dir.display());
        }
        Ok(())
    }

    /// The manifest that is already here. It is an error if that is not of the same study as `wanted`.
    pub(super) fn earlier_run(&self, wanted: &Manifest) -> Result<Option<Manifest>> {
        let dir = self.dir.display();
        if !self.dir.join(MANIFEST_FILE).exists() {
            let is_used = |name: &&str| fs::metadata(self.dir.join(name)).is_ok_and(|file| file.len() > 0);
            if let Some(name) = [RECORDS_FILE, "report.html", "summary.md", "summary.csv"].into_iter().find(is_used) {
                fail!(Folder, "{dir}: has a {name} but no {MANIFEST_FILE}; choose another folder");
            }
            return Ok(None);
        }
        let found = Manifest::load(&self.dir)?;
        if found.is_edited() {
            fail!(Folder, "{dir}: {EDITED}; choose another folder");
        }
        if found.id != wanted.id {
            fail!(
                Folder,
                "{dir}: holds another study's results, with {}; choose another folder",
                found.difference(wanted)
            );
        }
        if found.shard != wanted.shard {
            let part = found.shard.map_or("the whole".into(), |shard| format!("shard {shard}"));
            fail!(Folder, "{dir}: holds {part} of this study; choose another folder");
        }
        let has_records = fs::metadata(self.dir.join(RECORDS_FILE)).is_ok_and(|file| file.len() > 0);
        if let Some(change) = found.code.change(&wanted.code).filter(|_| has_records) {
            fail!(
                Folder,
                "{dir}: holds the results of other code. {change} since then. \
                 Choose another folder: `study diff` then compares the two. `study report` shows the old trials. \
                 An [[external]] can say in `code` which files count"
            );
        }
        Ok(Some(found))
    }

    /// Starts the study here, or takes up the records that an earlier run of it left.
    pub(super) fn resume(&self, wanted: &Manifest) -> Result<(Trials, Journal)> {
        let earlier = self.earlier_run(wanted)?;
        let path = self.dir.join(RECORDS_FILE);
        let mut file = open_to_write(&path)?;
        let mut trials = Trials::new(earlier.unwrap_or_else(|| wanted.clone()));
        let whole = record::read(&self.dir, |record| trials.add(&record).map(drop))?;
        let machines = |manifest: &Manifest| manifest.machines.iter().map(Machine::summary).collect::<Vec<_>>();
        if trials.missing() > 0 && machines(&trials.manifest) != machines(wanted) {
            let (dir, begun) = (self.dir.display(), machines(&trials.manifest).join(" and "));
            let (here, what) = (machines(wanted).join(" and "), if wanted.shard.is_some() { "shard" } else { "study" });
            fail!(
                Folder,
                "{dir}: was begun on {begun}, whose times do not mix with those of {here}. \
                 Either finish it on the first kind of machine (with Slurm, submit again with `-- --constraint=FEATURE` \
                 or `-- --partition=NAME`), or remove {dir} and run again to start this {what} afresh"
            );
        }
        if trials.recorded == 0 {
            (trials.manifest.code, trials.manifest.doubts) = (wanted.code.clone(), Vec::new());
        }
        // The inputs may have moved since.
        trials.manifest.base.clone_from(&wanted.base);
        trials.manifest.corpora.clone_from(&wanted.corpora);
        trials.manifest.x_label.clone_from(&wanted.x_label);
        trials.manifest.measures.clone_from(&wanted.measures);
        self.write_manifest(&trials.manifest)?;
        file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(StudyError::io(&path))?;
        Ok((trials, Journal { path, file, length: whole }))
    }

    pub(super) fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        self.replace(MANIFEST_FILE, MANIFEST, |file| {
            let json = serde_json::to_string_pretty(manifest)?;
            file.write_all(String::from_iter(json.split('\n').map(|line| json_safe(line) + "\n")).as_bytes())
        })
    }

    /// Fails if a new run in `dir` could not write its study file, because another has that name.
    pub(crate) fn check_room_for_study_file(dir: &Path) -> Result<()> {
        if dir.join(STUDY_FILE).exists() && !dir.join(MANIFEST_FILE).exists() {
            fail!(Folder, "{}: has a {STUDY_FILE} that is not this run's; choose another folder", dir.display());
        }
        Ok(())
    }

    /// Writes a study file that makes the same run again. False if the folder has a different one, which stays.
    pub(crate) fn write_study_file(&self, manifest: &Manifest) -> Result<bool> {
        self.add(STUDY_FILE, plan::study_file(manifest).as_bytes())
    }

    /// Stores input that has no file of its own, under a name made from its hash.
    pub(crate) fn keep_input(&self, bytes: &[u8]) -> Result<PathBuf> {
        let name = format!("input-{}.txt", hex(&Sha256::digest(bytes)[..6]));
        if !self.add(&name, bytes)? {
            fail!(Folder, "{}: has a {name} that is not this input; choose another folder", self.dir.display());
        }
        Ok(self.dir.join(name))
    }

    /// Writes a file unless there is one of that name, and says whether it now holds `bytes`.
    fn add(&self, name: &str, bytes: &[u8]) -> Result<bool> {
        let path = self.dir.join(name);
        let holds_them = match path.exists() {
            true => fs::read(&path).map(|found| found == bytes),
            false => files::create(&path, |file| file.write_all(bytes)).map(|()| true),
        };
        holds_them.map_err(StudyError::io(&path))
    }

    /// Writes a file, and waits until it is on the disk.
    pub(super) fn replace(&self, name: &str, kind: Kind, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let path = self.dir.join(name);
        kind.write(&path, |file| fill(file).and_then(|()| file.sync_all())).map_err(StudyError::io(&path))
    }

    /// The way from this folder to `target`, which stays right when the two are moved together.
    pub(super) fn way_to(&self, target: &Path) -> Result<PathBuf> {
        let from = self.dir.canonicalize().map_err(StudyError::io(&self.dir))?;
        let to = target.canonicalize().map_err(StudyError::io(target))?;
        let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        let up = from.components().skip(shared).map(|_| Component::ParentDir);
        let way: PathBuf = up.chain(to.components().skip(shared)).collect();
        Ok(if way.as_os_str().is_empty() { ".".into() } else { way })
    }
}

/// Windows can neither lock nor shorten a file that is open only for appending.
fn open_to_write(path: &Path) -> Result<File> {
    OpenOptions::new().create(true).write(true).truncate(false).open(path).map_err(StudyError::io(path))
}

impl Journal {
    /// Hands lines to the system, which keeps them even if the process is killed the next moment.
    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<()> {
        if self.file.metadata().map_err(|error| self.failure(&error))?.len() != self.length {
            fail!(Folder, "{}: another run is writing to this file, so this one stops", self.path.display());
        }
        self.length += lines.len() as u64;
        self.file.write_all(lines).map_err(|error| self.failure(&error))
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.sync_all().map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> StudyError {
        StudyErrorKind::Io.at(&self.path)(format!("{error}; the records so far are kept, and running again resumes"))
    }
}
