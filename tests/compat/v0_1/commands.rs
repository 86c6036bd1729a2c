//! Command lines with their output, generator seeds, and a saved study.

use crate::support::Desk;
use crate::transcript::{assert_keeps, replay};

const HERE: &str = "tests/compat/v0_1";

#[test]
fn command_lines_print_what_they_did() {
    replay(HERE, include_str!("commands.txt"));
}

#[test]
fn seeds_give_the_puzzles_that_they_did() {
    replay(HERE, include_str!("seeds.txt"));
}

#[test]
fn a_saved_study_opens_whole_and_runs_again() {
    let desk = Desk::copy_of(&format!("{HERE}/study"));
    std::fs::remove_file(desk.path("results/summary.csv")).unwrap();
    for arguments in [
        "study report results",
        "study verify results",
        "study run study.toml --out again",
        "study diff results again --same-counters",
    ] {
        desk.run(arguments).succeeds();
    }

    // The verdict's wording is for people, and may change. The total's interval is wider than it was, as the changelog says.
    let figures = |text: &str| {
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let rows: Vec<csv::StringRecord> = rows.records().map(Result::unwrap).collect();
        let kept = |row: &csv::StringRecord| {
            let fields = rows[0]
                .iter()
                .zip(row)
                .filter(|(column, _)| !["verdict", "total_ratio_low", "total_ratio_high"].contains(column));
            fields.map(|(_, field)| field).collect::<Vec<_>>().join(",")
        };
        rows.iter().map(kept).collect::<Vec<_>>().join("\n")
    };
    let then = include_str!("study/results/summary.csv");
    assert_keeps(&figures(&desk.read("results/summary.csv")), &figures(then), true);
}
