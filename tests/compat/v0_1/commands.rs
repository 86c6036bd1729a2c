//! Command lines with their output, generator seeds, and a saved study.

use std::fs;
use std::path::{Path, PathBuf};

use crate::transcript::{assert_keeps, ninefold, replay};

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/v0_1")
}

#[test]
fn command_lines_print_what_they_did() {
    replay(&here(), include_str!("commands.txt"));
}

#[test]
fn seeds_give_the_puzzles_that_they_did() {
    replay(&here(), include_str!("seeds.txt"));
}

#[test]
fn a_saved_study_opens_whole_and_runs_again() {
    let copy = tempfile::tempdir().unwrap();
    let folder = copy.path();
    fs::create_dir(folder.join("results")).unwrap();
    for name in ["study.toml", "puzzles.txt", "results/manifest.json", "results/records.jsonl"] {
        fs::copy(here().join("study").join(name), folder.join(name)).unwrap();
    }
    for arguments in [
        "study report results",
        "study verify results",
        "study run study.toml --out again",
        "study diff results again --same-counters",
    ] {
        assert_eq!(ninefold(folder, arguments).1, 0, "{arguments}");
    }

    // The verdict's wording is for people, and may change.
    let figures = |text: String| {
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let rows: Vec<csv::StringRecord> = rows.records().map(Result::unwrap).collect();
        let kept = |row: &csv::StringRecord| {
            let fields = rows[0].iter().zip(row).filter(|&(column, _)| column != "verdict");
            fields.map(|(_, field)| field).collect::<Vec<_>>().join(",")
        };
        rows.iter().map(kept).collect::<Vec<_>>().join("\n")
    };
    let [now, then] = [folder, &here().join("study")].map(|base| fs::read_to_string(base.join("results/summary.csv")));
    assert_keeps(&figures(now.unwrap()), &figures(then.unwrap()), true);
}
