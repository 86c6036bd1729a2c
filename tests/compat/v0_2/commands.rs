//! Command lines with their output, generator seeds, and a saved study.

use crate::support::{Desk, run};
use crate::transcript::{assert_keeps, replay};

const HERE: &str = "tests/compat/v0_2";

#[test]
fn command_lines_print_what_they_did() {
    replay(HERE, include_str!("commands.txt"));
}

#[test]
fn files_are_read_as_they_were() {
    replay(&format!("{HERE}/files"), include_str!("files.txt"));
}

#[test]
fn seeds_give_the_puzzles_that_they_did() {
    replay(HERE, include_str!("seeds.txt"));
}

#[test]
fn options_write_the_files_that_they_did() {
    let desk = Desk::copy_of(HERE);
    desk.run("dedup set.csv --matches matches.csv").succeeds();
    let matches = "file,line,number,label,first_file,first_line,first_number\nset.csv,3,2,disguised,set.csv,2,1";
    assert_keeps(&desk.read("matches.csv"), matches, true);
    desk.run("explain set.csv --puzzle 2 --html steps.html").succeeds();
    assert!(desk.read("steps.html").starts_with("<!doctype html>"));

    let options = "--task first --seeds 2 --reference-guesses 50 --repeats 1 --timeout 60s";
    desk.run(&format!("compare -s walk -s naive {options} --pool set.csv set.csv --out whole")).succeeds();
    for part in 1..=2 {
        desk.run(&format!("study run whole/study.toml --out part-{part} --shard {part}/2")).succeeds();
    }
    desk.run("study merge part-1 part-2 --mix-code --out merged").succeeds();
    assert!(desk.run("study report merged --out elsewhere --format latex").succeeds().out.contains("\\begin{tabular}"));
    assert!(desk.read("elsewhere/ranking.tex").contains("\\begin{tabular}"));
}

#[test]
fn a_steps_members_are_what_they_were() {
    let explanation = &run("explain --next --format jsonl .4.3.....3..2...", "").rows()[0];
    for member in ["technique", "rating", "cells", "digits", "houses", "placement", "removals", "chains", "sentence"] {
        assert!(!explanation["steps"][0][member].is_null(), "{member}");
    }
}

#[test]
fn a_saved_study_opens_whole_and_runs_again() {
    let desk = Desk::copy_of(&format!("{HERE}/study"));
    let rows = desk.run("study report results --format jsonl").succeeds();
    assert_keeps(&rows.out, include_str!("study/results/summary.jsonl"), false);
    // Its external solver is a shell script.
    if cfg!(unix) {
        desk.run("study verify results --allow-commands").succeeds();
        desk.run("study run study.toml --out again").succeeds();
        desk.run("study diff results again --same-counters").succeeds();
    }
}

#[test]
fn a_saved_study_with_rules_verifies_though_more_is_inferred_now() {
    let desk = Desk::copy_of(&format!("{HERE}/rules-study"));
    desk.run("study verify results").gives(0, "It searched differently in 2 records");
    desk.edit("results/records.jsonl", "\"solutions\":1", "\"solutions\":2");
    desk.run("study verify results").gives(1, "NOT verified");
}
