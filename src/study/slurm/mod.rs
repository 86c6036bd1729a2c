//! Running a study as a Slurm job array, with a job that merges the shards.

mod options;

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use super::error::{Result, fail};
use super::{Folder, Manifest, StudyError};
use crate::files::Kind;
use options::ARRAY_VARIABLE;
pub(crate) use options::SbatchOptions;

/// The largest array that Slurm takes as it comes: `MaxArraySize` is 1001, and the indices stay below it.
const USUAL_ARRAY_LIMIT: usize = 1000;
const SCRIPT: Kind = Kind { name: "a job script", begins: |head| head.contains("\n#SBATCH --job-name=ninefold-") };

/// The two scripts of a study, written under `slurm/` in its folder.
pub(crate) struct Jobs {
    dir: PathBuf,
    shards: usize,
}

/// A job as `sbatch --parsable` names it: `ID`, or `ID;CLUSTER` if a cluster was asked for.
pub(crate) struct JobId {
    id: u64,
    cluster: Option<String>,
}

impl JobId {
    fn parse(line: &str) -> Option<Self> {
        let (id, cluster) = line.trim().split_once(';').unwrap_or((line.trim(), ""));
        Some(Self { id: id.parse().ok()?, cluster: (!cluster.is_empty()).then(|| cluster.into()) })
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.id)?;
        self.cluster.iter().try_for_each(|cluster| write!(f, ";{cluster}"))
    }
}

impl Jobs {
    /// Refuses far more shards than the study has work for, and warns of a few too many.
    pub fn check_shards(manifest: &Manifest, shards: usize) -> Result<Option<String>> {
        let useful = manifest.useful_shards();
        if shards > useful.max(USUAL_ARRAY_LIMIT) {
            fail!("--shards {shards} is too many: this study has work for at most {useful}");
        }
        Ok((shards > useful)
            .then(|| format!("this study has work for at most {useful} shards; the rest will be empty")))
    }

    /// Writes the scripts. They run this very program, so the nodes must share a file system with this machine.
    pub fn write(file: &Path, manifest: &Manifest, out: &Path, shards: usize) -> Result<Self> {
        let folder = Folder::lock(out)?;
        folder.earlier_run(manifest)?;
        let program =
            super::host::launcher().map_err(|error| StudyError::new(format!("cannot find ninefold: {error}")))?;
        let [program, file, out] = [&program, file, out].map(absolute);
        let (program, file, out) = (program?, file?, out?);
        if out.contains('\\') {
            fail!("{out}: Slurm cannot write its logs to a path with a backslash");
        }
        let dir = Path::new(&out).join("slurm");
        let (program, file, out) = (shell_word(&program), shell_word(&file), shell_word(&out));
        let shard = format!(
            "exec {program} study run {file} --out {out}/shards/\"$SLURM_ARRAY_TASK_ID\" \
             --shard \"$SLURM_ARRAY_TASK_ID\"/{shards}"
        );
        let merge = format!(
            "set --\nfor shard in $(seq {shards}); do set -- \"$@\" {out}/shards/\"$shard\"; done\n\
             exec {program} study merge \"$@\" --out {out}"
        );
        fs::create_dir_all(&dir).map_err(StudyError::at(&dir))?;
        for (name, body) in [("shard", shard), ("merge", merge)] {
            // Users' text stays out of the #SBATCH lines, which have no quoting to rely on.
            let script = format!(
                "#!/bin/sh\n#SBATCH --job-name=ninefold-{name}\n#SBATCH --ntasks=1\n#SBATCH --open-mode=append\nset -eu\n{body}\n"
            );
            let path = dir.join(format!("{name}.sh"));
            SCRIPT.write(&path, |file| file.write_all(script.as_bytes())).map_err(StudyError::at(&path))?;
        }
        Ok(Self { dir, shards })
    }

    /// Where the scripts and the logs are.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn submit_shards(&self, user: &SbatchOptions) -> Result<JobId> {
        let throttle = user.throttle.map(|most| format!("%{most}")).unwrap_or_default();
        self.sbatch("shard", "shard-%a", &[format!("--array=1-{}{throttle}", self.shards)], user).map(|(id, _)| id)
    }

    /// Submits the merge, and returns its job id and, after waiting for it if asked to, its exit status.
    pub fn submit_merge(&self, array: &JobId, wait: bool, user: &SbatchOptions) -> Result<(JobId, i32)> {
        // With `afterok`, one failed shard would leave the merge queued for ever. This way it names that shard.
        let mut options = vec![format!("--dependency=afterany:{}", array.id)];
        // Given several clusters, Slurm picks one for each job, and the array's id means nothing on the others.
        options.extend(array.cluster.iter().map(|cluster| format!("--clusters={cluster}")));
        options.extend(wait.then(|| "--wait".into()));
        self.sbatch("merge", "merge", &options, user)
    }

    fn sbatch(&self, script: &str, log: &str, options: &[String], user: &SbatchOptions) -> Result<(JobId, i32)> {
        let logs = self.dir.to_string_lossy().replace('%', "%%");
        let mut command = Command::new("sbatch");
        // By default, a requeued job empties its log. Of two options the later wins, so the user can ask for that.
        command.env_remove(ARRAY_VARIABLE).arg("--open-mode=append").args(&user.others);
        command.arg("--parsable").arg(format!("--output={logs}/{log}.log")).args(options);
        let output = match command.arg(self.dir.join(format!("{script}.sh"))).stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fail!("cannot find sbatch; without Slurm, use `study run --shard I/N` and `study merge`")
            }
            Err(error) => fail!("cannot run sbatch: {error}"),
        };
        match String::from_utf8_lossy(&output.stdout).lines().find_map(JobId::parse) {
            Some(id) => Ok((id, output.status.code().unwrap_or(1))),
            None => fail!("sbatch refused the {script} job: {}", String::from_utf8_lossy(&output.stderr).trim()),
        }
    }
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path::absolute(path).map_err(StudyError::at(path))?;
    absolute.into_os_string().into_string().map_err(|_| StudyError::at(path)("the path is not UTF-8"))
}

/// `text` as one word of a POSIX shell.
pub(crate) fn shell_word(text: &str) -> Cow<'_, str> {
    let is_safe = |symbol: char| symbol.is_ascii_alphanumeric() || "-_./:,=+@%".contains(symbol);
    if !text.is_empty() && text.chars().all(is_safe) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''")).into()
}
