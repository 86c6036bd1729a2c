//! Resuming, sharding and merging.

use std::fs::{self, File};
use std::process::Stdio;

use crate::{Desk, PROGRAM, Run};

#[test]
fn a_run_cut_at_any_byte_resumes_to_the_same_records() {
    let desk = Desk::new();
    desk.run("study run study.toml --out whole").succeeds();
    let records = desk.read("whole/records.jsonl");
    assert_eq!(records.lines().count(), (12 + 3) * 2 * 2 * 2);
    let first_line = records.find('\n').unwrap();
    for cut in [0, 1, first_line, first_line + 1, records.len() / 2, records.len() - 1, records.len()] {
        desk.write("cut/manifest.json", &desk.read("whole/manifest.json"));
        desk.write("cut/records.jsonl", &records[..cut]);
        desk.run("study run study.toml --out cut").succeeds();
        let finished = records[..cut].rfind('\n').map_or("", |end| &records[..end]);
        assert!(desk.read("cut/records.jsonl").starts_with(finished));
        assert_eq!(desk.untimed("cut"), desk.untimed("whole"));
    }
}

#[test]
fn a_run_that_is_killed_resumes_to_the_same_records() {
    let desk = Desk::new();
    desk.edit("study.toml", "repeats = 2", "repeats = 60");
    for size in [1, 100_000, 200_000] {
        let mut command = desk.command(PROGRAM);
        command.args(["study", "run", "study.toml", "--out", "killed"]).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let written = || fs::metadata(desk.path("killed/records.jsonl")).map_or(0, |file| file.len());
        while written() < size && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    desk.run("study run study.toml --out killed").succeeds();
    desk.run("study run study.toml --out whole").succeeds();
    assert_eq!(desk.untimed("killed"), desk.untimed("whole"));
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_says_so_and_resumes() {
    let desk = Desk::new();
    let script = "trap '' XFSZ; ulimit -f 10; exec \"$0\" study run study.toml --out full";
    Run::of(desk.command("sh").args(["-c", script, PROGRAM])).gives(2, "running again resumes");
    desk.run("study report full").gives(0, "have no record");
    desk.run("study run study.toml --out full").succeeds();
    desk.run("study run study.toml --out whole").succeeds();
    assert_eq!(desk.untimed("full"), desk.untimed("whole"));
}

#[test]
fn a_folder_holds_one_study_and_one_run_at_a_time() {
    let desk = Desk::new();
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
    let desk = Desk::new();
    desk.run("study run study.toml --out out").succeeds();
    desk.edit("out/manifest.json", "\"cpu\": \"", "\"cpu\": \"Other ");
    desk.write("out/records.jsonl", "");
    desk.run("study run study.toml --out out").gives(2, "was begun on Other ");
}

#[test]
fn merged_shards_equal_the_unsharded_run() {
    let desk = Desk::new();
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
