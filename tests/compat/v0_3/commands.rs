//! Command lines with their output, and a saved study.

use crate::support::Desk;
use crate::transcript::{assert_keeps, replay};

const HERE: &str = "tests/compat/v0_3";

#[test]
fn command_lines_print_what_they_did() {
    replay(HERE, include_str!("commands.txt"));
}

#[test]
fn options_write_the_files_that_they_did() {
    let desk = Desk::copy_of(HERE);
    desk.run("convert set.csv --format svg --output-dir drawings").succeeds();
    assert!(desk.read("drawings/000002.svg").contains("<svg"));
    assert!(desk.run("convert draft.txt --format dimacs --encoding extended").succeeds().out.contains("p cnf "));

    desk.run("compare set.csv -s naive --measure nodes --timeout 60s --out nodes").succeeds();
    assert!(desk.read("nodes/summary.csv").contains("mean_nodes"));
    assert!(desk.run("study report nodes --measure dead_ends --format csv").succeeds().out.contains("mean_dead_ends"));
}

#[test]
fn a_saved_study_opens_whole_and_runs_again() {
    let desk = Desk::copy_of(&format!("{HERE}/study"));
    let rows = desk.run("study report results --format jsonl").succeeds();
    assert_keeps(&rows.out, include_str!("study/results/summary.jsonl"), false);
    desk.run("study verify results").succeeds();
    desk.run("study run study.toml --out again").succeeds();
    desk.run("study diff results again --same-counters").succeeds();
}
