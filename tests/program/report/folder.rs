//! Study folders with made-up times, so that every figure of their reports is known.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::support::Desk;

/// A status and a time in nanoseconds.
pub type Trial = (&'static str, u64);

pub struct Report {
    desk: Desk,
    pub status: i32,
}

impl Report {
    /// The report of one repeat, in which `trial` says how each entrant did on each puzzle of each corpus.
    pub fn of(
        entrants: &[&str],
        corpora: &[&str],
        puzzles: usize,
        trial: impl Fn(usize, usize, usize) -> Trial,
    ) -> Self {
        let mut records = String::new();
        for (corpus, corpus_name) in corpora.iter().map(|name| json!(name)).enumerate() {
            for (entrant, entrant_name) in entrants.iter().map(|name| json!(name)).enumerate() {
                let names = format!(r#""corpus":{corpus_name},"entrant":{entrant_name}"#);
                for puzzle in 0..puzzles {
                    let (status, ns) = trial(corpus, entrant, puzzle);
                    let answer = if status == "solved" { r#""solutions":1"# } else { r#""detail":"<b>why</b>""# };
                    let (guesses, line, board) = (ns / 1000, puzzle + 1, ".4.3.....3..2...");
                    writeln!(
                        records,
                        r#"{{{names},"puzzle":{puzzle},"copy":0,"repeat":0,"status":"{status}","ns":{ns},{answer},"counters":{{"guesses":{guesses}}},"line":{line},"board":"{board}"}}"#
                    )
                    .unwrap();
                }
            }
        }
        let manifest = manifest(entrants, corpora, puzzles).to_string();
        let mut report =
            Self { desk: Desk::with(&[("manifest.json", &manifest), ("records.jsonl", &records)]), status: 0 };
        report.rebuild();
        report
    }

    pub fn rebuild(&mut self) {
        let run = self.desk.run("study report .");
        self.status = run.status;
        assert!(self.status < 2, "{}", run.err);
    }

    pub fn printed(&self, format: &str) -> String {
        self.desk.run(&format!("study report . --format {format}")).out
    }

    pub fn read(&self, name: &str) -> String {
        self.desk.read(name)
    }

    /// The names of the SVG files, in order.
    pub fn charts(&self) -> Vec<String> {
        self.desk.names().into_iter().filter(|name| name.ends_with(".svg")).collect()
    }

    /// A column of `summary.csv`.
    pub fn column(&self, heading: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.desk.path("summary.csv")).unwrap();
        let index = reader.headers().unwrap().iter().position(|known| known == heading).unwrap();
        reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
    }
}

fn manifest(entrants: &[&str], corpora: &[&str], puzzles: usize) -> Value {
    let corpus = |name| {
        json!({
            "name": name, "source": "file", "path": name, "sha256": "00", "cases_sha256": "00",
            "available": puzzles, "puzzles": puzzles, "blocks": puzzles.min(10), "timeout_ns": 1_000_000_000,
        })
    };
    json!({
        "format": 1, "version": "0.1.0", "id": "00", "started": "2020-01-01T00:00:00Z", "base": ".",
        "command": format!("ninefold compare {}", corpora[0]),
        "settings": { "name": corpora[0], "seed": 1, "task": "unique", "limit": 2, "repeats": 1, "shuffles": 0 },
        "entrants": Value::from_iter(entrants.iter().map(|name| json!({ "name": name, "kind": "strategy", "spec": name }))),
        "corpora": Value::from_iter(corpora.iter().map(corpus)),
        "machines": [{
            "cpu": "abacus", "os": "none", "instruction_set": "beads", "compiler": "rustc", "profile": "release",
            "clock_cost_ns": 0, "clock_tick_ns": 1,
        }],
    })
}
