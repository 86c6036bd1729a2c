//! `study submit`, against a script that stands in for `sbatch`. `.ci/slurm` runs it against a real Slurm.

use crate::support::{Desk, PROGRAM, Run};

/// Submits with an `sbatch` that answers `answer`, and gives the arguments of each of its calls.
fn submit(arguments: &str, answer: &str, array_variable: Option<&str>) -> (Run, Vec<Vec<String>>) {
    let desk = Desk::with_study();
    desk.write("calls", "");
    desk.write(
        "sbatch.txt",
        format!("#!/bin/sh\necho \"$@\" ${{SBATCH_ARRAY_INX:+--array=inherited}} >>calls; echo '{answer}'\n"),
    );
    // Another process makes the script: a file that this one had open for writing could not be run at once.
    Run::of(desk.command("sh").args(["-c", "mkdir bin && cp sbatch.txt bin/sbatch && chmod +x bin/sbatch"])).succeeds();
    let mut command = desk.command(PROGRAM);
    command
        .env("PATH", desk.path("bin"))
        .env_remove("SBATCH_ARRAY_INX")
        .envs(array_variable.map(|value| ("SBATCH_ARRAY_INX", value)));
    let run = Run::of(command.args(["study", "submit", "study.toml", "--out", "out"]).args(arguments.split(' ')));
    (run, desk.read("calls").lines().map(|call| call.split(' ').map(String::from).collect()).collect())
}

fn starting<'a>(call: &'a [String], start: &str) -> Vec<&'a str> {
    call.iter().map(String::as_str).filter(|word| word.starts_with(start)).collect()
}

#[test]
fn the_merge_goes_to_the_cluster_that_took_the_shards() {
    let (run, calls) = submit("--shards 2 -- --clusters=east,west", "77;west", None);
    assert_eq!(run.gives(0, "job array 77;west").out, "77;west\n");
    assert_eq!(starting(&calls[1], "--clusters").last(), Some(&"--clusters=west"));
    assert_eq!(starting(&calls[1], "--dependency"), ["--dependency=afterany:77"]);

    let (run, calls) = submit("--shards 2", "77", None);
    assert_eq!((run.out.as_str(), starting(&calls[1], "--clusters")), ("77\n", vec![]));
}

#[test]
fn a_throttle_is_kept_and_the_merge_is_no_array() {
    for (options, variable) in [
        ("--array=1-4%2", None),
        ("--array=%2", None),
        ("--array 1-4%2", None),
        ("--arr=1-4%2", None),
        ("-a 1-4%2", None),
        ("-a1-4%2", Some("1-4%3")),
        ("--exclusive", Some("1-4%2")),
    ] {
        let (run, calls) = submit(&format!("--shards 4 -- {options} --account=lab"), "77", variable);
        assert!(!run.succeeds().err.contains("warning"));
        let arrays = |call: &[String]| {
            Vec::from_iter(
                call.iter()
                    .filter(|word| word.contains("%2") || word.starts_with("--ar") || word.starts_with("-a"))
                    .cloned(),
            )
        };
        assert_eq!((arrays(&calls[0]), arrays(&calls[1])), (vec!["--array=1-4%2".to_owned()], vec![]), "{options}");
        assert!(calls.iter().all(|call| starting(call, "--account") == ["--account=lab"]));
    }
    let (run, calls) = submit("--shards 4 -- --array=0-99%3", "77", None);
    run.gives(0, "indices are 1-4");
    assert_eq!(starting(&calls[0], "--array"), ["--array=1-4%3"]);
    submit("--shards 4 -- --array=%some", "77", None).0.gives(2, "--array=%some: expected the number");
}

#[test]
fn a_requeued_job_adds_to_its_log() {
    let (_, calls) = submit("--shards 2", "77", None);
    assert_eq!(Vec::from_iter(calls.iter().flat_map(|call| starting(call, "--open-mode"))), ["--open-mode=append"; 2]);
}

#[test]
fn sbatch_is_never_made_quiet_and_the_users_log_is_kept() {
    for (options, passed) in [("--quiet", ""), ("-Q", ""), ("-HQ", "-H"), ("--output=my.log", "--output=my.log")] {
        let (run, calls) = submit(&format!("--shards 2 -- {options}"), "77", None);
        assert_eq!((run.succeeds().out.as_str(), calls.len()), ("77\n", 2));
        for call in &calls {
            assert!(
                call.iter().all(|word| !word.contains("quiet") && !word.starts_with("-Q") && word != "-HQ"),
                "{call:?}"
            );
            assert!(passed.is_empty() || call.contains(&passed.into()), "{call:?}");
            assert_eq!(starting(call, "--output").len(), 1, "{call:?}");
        }
    }
}

#[test]
fn far_more_shards_than_there_is_work_for_are_refused() {
    for shards in ["1000000000000", "1001"] {
        let (run, calls) = submit(&format!("--shards {shards}"), "77", None);
        run.gives(2, "this study has work for at most 12");
        assert!(calls.is_empty());
    }
    submit("--shards 16", "77", None).0.gives(0, "the rest will be empty");
}

#[test]
fn the_slurm_scripts_keep_odd_names_as_text() {
    let desk = Desk::with_study();
    let (file, out) = ("it's $(touch pwned)\n#SBATCH x.toml", "`touch pwned`; \"out\" %a");
    desk.write(file, super::STUDY);
    Run::of(desk.command(PROGRAM).args(["study", "submit", file, "--out", out, "--shards", "2", "--dry-run"]))
        .succeeds();
    for (script, task) in [("shard", "1"), ("shard", "2"), ("merge", "")] {
        Run::of(desk.command("sh").arg(format!("{out}/slurm/{script}.sh")).env("SLURM_ARRAY_TASK_ID", task)).succeeds();
    }
    assert!(!desk.path("pwned").exists());
    assert_eq!(desk.records(out).len(), 120);
}
