//! Command lines with their output, generator seeds, and a saved study.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::transcript::{assert_keeps, ninefold, replay};

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/v0_2")
}

/// A temporary folder with copies of some files of `from`.
fn copy_of(from: &Path, names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(from.join(name), copy).unwrap();
    }
    folder
}

fn succeeds(folder: &TempDir, arguments: &str) -> String {
    let (output, status) = ninefold(folder.path(), arguments);
    assert_eq!(status, 0, "{arguments}");
    output
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn command_lines_print_what_they_did() {
    replay(&here(), include_str!("commands.txt"));
}

#[test]
fn files_are_read_as_they_were() {
    replay(&here().join("files"), include_str!("files.txt"));
}

#[test]
fn seeds_give_the_puzzles_that_they_did() {
    replay(&here(), include_str!("seeds.txt"));
}

#[test]
fn options_write_the_files_that_they_did() {
    let folder = copy_of(&here(), &["set.csv"]);
    succeeds(&folder, "dedup set.csv --matches matches.csv");
    let matches = "file,line,number,label,first_file,first_line,first_number\nset.csv,3,2,disguised,set.csv,2,1";
    assert_keeps(&read(&folder, "matches.csv"), matches, true);
    succeeds(&folder, "explain set.csv --puzzle 2 --html steps.html");
    assert!(read(&folder, "steps.html").starts_with("<!doctype html>"));

    let options = "--task first --seeds 2 --reference-guesses 50 --repeats 1 --timeout 60s";
    succeeds(&folder, &format!("compare -s walk -s naive {options} --pool set.csv set.csv --out whole"));
    for part in 1..=2 {
        succeeds(&folder, &format!("study run whole/study.toml --out part-{part} --shard {part}/2"));
    }
    succeeds(&folder, "study merge part-1 part-2 --mix-code --out merged");
    assert!(succeeds(&folder, "study report merged --out elsewhere --format latex").contains("\\begin{tabular}"));
    assert!(read(&folder, "elsewhere/ranking.tex").contains("\\begin{tabular}"));
}

#[test]
fn a_steps_members_are_what_they_were() {
    let explanation: Value = ninefold(&here(), "explain --next --format jsonl .4.3.....3..2...").0.parse().unwrap();
    for member in ["technique", "rating", "cells", "digits", "houses", "placement", "removals", "chains", "sentence"] {
        assert!(!explanation["steps"][0][member].is_null(), "{member}");
    }
}

#[test]
fn a_saved_study_opens_whole_and_runs_again() {
    let files =
        ["study.toml", "solver.sh", "pool/1.txt", "pool/2.txt", "results/manifest.json", "results/records.jsonl"];
    let folder = copy_of(&here().join("study"), &files);
    let rows = succeeds(&folder, "study report results --format jsonl");
    assert_keeps(&rows, include_str!("study/results/summary.jsonl"), false);
    // Its external solver is a shell script.
    if cfg!(unix) {
        succeeds(&folder, "study verify results");
        succeeds(&folder, "study run study.toml --out again");
        succeeds(&folder, "study diff results again --same-counters");
    }
}
