//! `compare` and `study`.

mod checks;
#[cfg(unix)]
mod claims;
#[cfg(unix)]
mod code;
mod compare;
mod corpora;
#[cfg(target_os = "linux")]
mod external;
mod files;
mod folders;
mod measures;
mod replay;
mod rules;
#[cfg(unix)]
mod seeds;
#[cfg(unix)]
mod slurm;
mod stored;
mod sweeps;

use serde_json::Value;

use crate::support::Desk;

/// Three 4x4 puzzles: one with a single solution, one with six, and one with none.
const PUZZLES: &str = ".4.3.....3..2...\n.4.......3..2...\n12....3.....3...\n";

/// A study in which no trial comes near its timeout, so that every record replays.
const STUDY: &str = r#"
repeats = 2
shuffles = 1
timeout = "60s"
max_guesses = 500
strategies = ["naive", "dlx"]

[[corpus]]
builtin = "minimal"
sample = 12

[[corpus]]
path = "puzzles.txt"
"#;

impl Desk {
    fn with_study() -> Self {
        Self::with(&[("puzzles.txt", PUZZLES), ("study.toml", STUDY)])
    }

    /// A study of the first of [`PUZZLES`], `copies` times over, with `solver.sh` as its last entrant.
    ///
    /// `settings` stand at the top of the study file, and `options` in the script's table.
    #[cfg(unix)]
    fn with_script(script: &str, copies: usize, settings: &str, options: &str) -> Self {
        let desk = Self::new();
        desk.write("solver.sh", script);
        desk.write("puzzles.txt", ".4.3.....3..2...\n".repeat(copies));
        let external = "[[external]]\nname = 'script'\ncommand = ['sh', 'solver.sh']";
        let study = format!("timeout = '60s'\n{settings}\n[[corpus]]\npath = 'puzzles.txt'\n{external}\n{options}\n");
        desk.write("study.toml", &study);
        desk
    }

    fn records(&self, dir: &str) -> Vec<Value> {
        self.read(&format!("{dir}/records.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A folder's records without their times, sorted.
    fn untimed(&self, dir: &str) -> Vec<String> {
        let strip = |mut record: Value| {
            record.as_object_mut().unwrap().remove("ns").unwrap();
            record.as_object_mut().unwrap().remove("cpu_percent");
            record.to_string()
        };
        let mut records: Vec<String> = self.records(dir).into_iter().map(strip).collect();
        records.sort();
        records
    }
}

/// A speaker of the protocol that runs `reply` for each puzzle.
#[cfg(unix)]
fn speaker(reply: &str) -> String {
    format!("read -r _; echo ready; while read -r layout board; do [ $layout = block ] || {{ {reply}; }}; done")
}
