//! Running a study as a Slurm job array, with a job that merges the shards.

mod options;

use std::io::{ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs};

use super::error::{Result, fail};
use super::{Folder, Manifest, StudyError, StudyErrorKind};
use crate::files::Kind;
use crate::text::shell_word;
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
    pub(crate) fn check_shards(manifest: &Manifest, shards: usize) -> Result<Option<String>> {
        let useful = manifest.useful_shards();
        if shards > useful.max(USUAL_ARRAY_LIMIT) {
            fail!(Settings, "--shards {shards} is too many: this study has work for at most {useful}");
        }
        Ok((shards > useful)
            .then(|| format!("this study has work for at most {useful} shards; the rest will be empty")))
    }

    /// Writes the scripts. They run `program`, so the nodes must share a file system with this machine.
    pub(crate) fn write(program: &Path, file: &Path, manifest: &Manifest, out: &Path, shards: usize) -> Result<Self> {
        let folder = Folder::lock(out)?;
        folder.earlier_run(manifest)?;
        let [program, file, out] = [program, file, out].map(absolute);
        let (program, file, out) = (program?, file?, out?);
        if out.contains('\\') {
            fail!(Settings, "{out}: Slurm cannot write its logs to a path with a backslash");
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
        fs::create_dir_all(&dir).map_err(StudyError::io(&dir))?;
        for (name, body) in [("shard", shard), ("merge", merge)] {
            // Users' text stays out of the #SBATCH lines, which have no quoting to rely on.
            let script = format!(
                "#!/bin/sh\n#SBATCH --job-name=ninefold-{name}\n#SBATCH --ntasks=1\n#SBATCH --open-mode=append\nset -eu\n{body}\n"
            );
            let path = dir.join(format!("{name}.sh"));
            SCRIPT.write(&path, |file| file.write_all(script.as_bytes())).map_err(StudyError::io(&path))?;
        }
        Ok(Self { dir, shards })
    }

    /// Where the scripts and the logs are.
    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(crate) fn submit_shards(&self, user: &SbatchOptions) -> Result<JobId> {
        let throttle = user.throttle.map(|most| format!("%{most}")).unwrap_or_default();
        self.sbatch("shard", "shard-%a", &[format!("--array=1-{}{throttle}", self.shards)], user).map(|(id, _)| id)
    }

    /// Submits the merge, and returns its job id and, after waiting for it if asked to, its exit status.
    pub(crate) fn submit_merge(&self, array: &JobId, wait: bool, user: &SbatchOptions) -> Result<(JobId, i32)> {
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
        command.arg("--parsable").args((!user.has_output).then(|| format!("--output={logs}/{log}.log"))).args(options);
        let output = match command.arg(self.dir.join(format!("{script}.sh"))).stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fail!(Settings, "cannot find sbatch; without Slurm, use `study run --shard I/N` and `study merge`")
            }
            Err(error) => fail!(Settings, "cannot run sbatch: {error}"),
        };
        let said = Vec::from_iter(String::from_utf8_lossy(&output.stderr).lines().map(String::from)).join("; ");
        match String::from_utf8_lossy(&output.stdout).lines().find_map(JobId::parse) {
            Some(id) => Ok((id, output.status.code().unwrap_or(1))),
            None if output.status.success() => fail!(
                External,
                "sbatch took the {script} job and gave no id, as with --test-only, so nothing more is submitted. See \
                 squeue for whether it is queued. {said}"
            ),
            None => fail!(External, "sbatch refused the {script} job: {said}"),
        }
    }
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path::absolute(path).map_err(StudyError::io(path))?;
    absolute.into_os_string().into_string().map_err(|_| StudyErrorKind::Settings.at(path)("the path is not UTF-8"))
}
