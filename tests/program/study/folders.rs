//! Resuming, sharding and merging.

use std::fs::File;

#[cfg(unix)]
use super::STUDY;
use crate::support::Desk;
#[cfg(unix)]
use crate::support::{PROGRAM, Run};

#[test]
fn a_run_cut_at_any_byte_resumes_to_the_same_records() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out whole").succeeds();
    let records = desk.read("whole/records.jsonl");
    assert_eq!(records.lines().count(), (12 + 3) * 2 * 2 * 2);
    let first_line = records.find('\n').unwrap();
    for cut in [0, 1, first_line, first_line + 1, records.len() / 2, records.len() - 1, records.len()] {
        desk.write("cut/manifest.json", desk.read("whole/manifest.json"));
        desk.write("cut/records.jsonl", &records[..cut]);
        desk.run("study run study.toml --out cut").succeeds();
        let finished = records[..cut].rfind('\n').map_or("", |end| &records[..end]);
        assert!(desk.read("cut/records.jsonl").starts_with(finished));
        assert_eq!(desk.untimed("cut"), desk.untimed("whole"));
    }
}

/// One entrant is a script that kills the run at chosen trials, so each kill is sure to land in the middle.
#[cfg(unix)]
#[test]
fn a_run_that_is_killed_resumes_to_the_same_records() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::with_study();
    let kill = "echo >>calls; case $(($(wc -l <calls))) in 5|20|40) kill -s KILL $PPID; exit;; esac";
    desk.write("killer.sh", format!("{kill}; \"$1\" solve -j 1; true"));
    desk.write("study.toml", format!("{STUDY}[[external]]\ncommand = ['sh', 'killer.sh', '{PROGRAM}']\n"));
    let (mut recorded, trials) = (0, (12 + 3) * 2 * 2 * 3);
    for _ in 0..3 {
        let run = desk.command(PROGRAM).args(["study", "run", "study.toml", "--out", "killed"]).output().unwrap();
        let before = std::mem::replace(&mut recorded, desk.records("killed").len());
        assert!(run.status.signal() == Some(9) && before < recorded && recorded < trials, "{recorded}: {run:?}");
    }
    desk.run("study run study.toml --out killed").gives(0, &format!("Resuming: {recorded} of {trials}"));
    desk.run("study run study.toml --out whole").succeeds();
    assert_eq!(desk.untimed("killed"), desk.untimed("whole"));
}

#[test]
fn a_file_that_is_not_ours_is_never_replaced() {
    for name in ["ranking.svg", "times-1-puzzles-txt.svg", "report.html", "summary.md", "summary.csv", "study.toml"] {
        let desk = Desk::with_study();
        desk.write(&format!("mine/{name}"), "my own work");
        desk.run("compare -s dlx puzzles.txt --out mine").gives(2, name);
        if name != "study.toml" {
            desk.run("study run study.toml --out mine").gives(2, name);
        }
        assert_eq!(std::fs::read_dir(desk.path("mine")).unwrap().count(), 1);

        desk.run("compare -s dlx puzzles.txt --out ours").succeeds();
        desk.run("compare -s dlx puzzles.txt --out ours").succeeds();
        assert!(desk.path("ours").join(name).exists(), "{name}");
        desk.write(&format!("ours/{name}"), "my own work");
        desk.run("compare -s dlx puzzles.txt --out ours").gives(if name == "study.toml" { 0 } else { 2 }, name);
        desk.run("study report ours");
        assert_eq!([desk.read(&format!("mine/{name}")), desk.read(&format!("ours/{name}"))], ["my own work"; 2]);
    }
}

#[cfg(unix)]
#[test]
fn control_codes_are_escaped_in_every_file_and_read_back() {
    let (desk, name) = (Desk::with_study(), "a\u{9b}b\u{202e}c\u{1b}\u{7f}.txt");
    desk.write(name, super::PUZZLES);
    desk.run(&format!("compare -s dlx {name} --out out")).succeeds();
    for file in std::fs::read_dir(desk.path("out")).unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert!(!text.contains(['\u{9b}', '\u{202e}', '\u{1b}', '\u{7f}']), "{}", file.display());
    }
    assert_eq!(desk.records("out")[0]["corpus"], name);
    desk.run("study verify out").succeeds();
    desk.run("study run out/study.toml --out again").succeeds();
    assert_eq!(desk.untimed("again"), desk.untimed("out"));
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_says_so_and_resumes() {
    let desk = Desk::with_study();
    let script = "trap '' XFSZ; ulimit -f 10; exec \"$0\" study run study.toml --out full";
    Run::of(desk.command("sh").args(["-c", script, PROGRAM])).gives(2, "running again resumes");
    desk.run("study report full").gives(1, "have no record");
    desk.run("study run study.toml --out full").succeeds();
    desk.run("study run study.toml --out whole").succeeds();
    assert_eq!(desk.untimed("full"), desk.untimed("whole"));
}

#[test]
fn a_folder_holds_one_study_and_one_run_at_a_time() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out out").succeeds();
    let records = desk.read("out/records.jsonl");
    desk.run("study run study.toml --out out --shard 1/2").gives(2, "holds the whole of this study");
    desk.run("compare -s dlx puzzles.txt --out out").gives(2, "another study's results");
    desk.edit("puzzles.txt", ".4.3", ".4..");
    desk.run("study run study.toml --out out").gives(2, "other corpora");
    assert_eq!(desk.read("out/records.jsonl"), records);

    desk.write("orphan/records.jsonl", &records);
    desk.run("study run study.toml --out orphan").gives(2, "no manifest.json");
    desk.write("busy/.lock", "");
    let lock = File::open(desk.path("busy/.lock")).unwrap();
    lock.lock().unwrap();
    desk.run("study run study.toml --out busy").gives(2, "another run is using this folder");
}

#[test]
fn an_unfinished_run_is_not_resumed_on_another_machine() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out out").succeeds();
    desk.edit("out/manifest.json", "\"cpu\": \"", "\"cpu\": \"Other ");
    desk.write("out/records.jsonl", "");
    desk.run("study run study.toml --out out").gives(2, "was begun on Other ");
}

#[test]
fn a_shard_that_is_requeued_on_another_machine_is_told_what_to_do() {
    let desk = Desk::with_study();
    let run = || desk.run("study run study.toml --out part --shard 1/2");
    run().succeeds();
    desk.edit("part/manifest.json", "\"cpu\": \"", "\"cpu\": \"Other ");
    desk.write("part/records.jsonl", format!("{}\n", desk.records("part")[0]));
    run().gives(2, "--constraint").gives(2, "remove part and run again to start this shard afresh");
    std::fs::remove_dir_all(desk.path("part")).unwrap();
    run().succeeds();
}

#[test]
fn merged_shards_equal_the_unsharded_run() {
    let desk = Desk::with_study();
    desk.run("study run study.toml --out whole").succeeds();
    for shard in 1..=4 {
        desk.run(&format!("study run study.toml --out {shard} --shard {shard}/4")).succeeds();
    }
    desk.run("study verify 2").gives(0, "Verified");
    for _ in 0..2 {
        desk.run("study merge 3 1 4 2 --out deep/merged").succeeds();
        assert_eq!(desk.untimed("deep/merged"), desk.untimed("whole"));
    }
    desk.run("study verify deep/merged").gives(0, "120 records replayed");

    desk.run("study merge 1 2 3 4 --out whole").gives(2, "holds another run");
    desk.run("study merge 1 2 3 4 --out 1").gives(2, "holds shard 1/4");
    desk.run("study merge 1 2 4 --out bad").gives(2, "shard 3/4 is missing");
    desk.run("study merge 1 2 2 3 4 --out bad").gives(2, "shard 2/4 is given twice");
    desk.run("study merge 1 whole --out bad").gives(2, "not a shard");
    desk.run("study run study.toml --out empty --shard 40/40").succeeds();
    desk.run("study merge 1 2 3 empty --out bad").gives(2, "is one of 4");
    desk.write("3/records.jsonl", "");
    desk.run("study merge 1 2 3 4 --out bad").gives(2, "3: the shard is unfinished");
    desk.edit("study.toml", "repeats", "seed = 2\nrepeats");
    desk.run("study run study.toml --out foreign --shard 3/4").succeeds();
    desk.run("study merge 1 2 foreign 4 --out bad").gives(2, "foreign: is of another study");
    assert!(!desk.path("bad").exists());
    desk.run("study run study.toml --out bad --shard 0/4").gives(2, "I from 1 to N");
}
