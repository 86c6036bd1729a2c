//! `compare` and `study`, run as a user runs them.

#![cfg(feature = "cli")]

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
mod replay;
mod rules;
#[cfg(unix)]
mod seeds;
#[cfg(unix)]
mod slurm;
mod stored;
mod sweeps;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_ninefold");

/// Three 4x4 puzzles: one with a single solution, one with six, and one with none.
const PUZZLES: &str = ".4.3.....3..2...\n.4.......3..2...\n12....3.....3...\n";

/// The only solution of the first of them.
#[cfg(unix)]
const SOLUTION: &str = "1423324143122134";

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

/// A temporary folder to run the program in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    /// It starts with `puzzles.txt` and `study.toml`.
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("puzzles.txt", PUZZLES);
        desk.write("study.toml", STUDY);
        desk
    }

    /// A study of the first of [`PUZZLES`], `copies` times over, with `solver.sh` as its last entrant.
    ///
    /// `settings` stand at the top of the study file, and `options` in the script's table.
    #[cfg(unix)]
    fn with_script(script: &str, copies: usize, settings: &str, options: &str) -> Self {
        let desk = Self::new();
        desk.write("solver.sh", script);
        desk.write("puzzles.txt", &".4.3.....3..2...\n".repeat(copies));
        let external = "[[external]]\nname = 'script'\ncommand = ['sh', 'solver.sh']";
        let study = format!("timeout = '60s'\n{settings}\n[[corpus]]\npath = 'puzzles.txt'\n{external}\n{options}\n");
        desk.write("study.toml", &study);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, which must hold one.
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, &text.replacen(old, new, 1));
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).env_remove("RUST_LOG");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(self.command(PROGRAM).args(arguments.split(' ')))
    }

    fn records(&self, dir: &str) -> Vec<Value> {
        self.read(&format!("{dir}/records.jsonl")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A folder's records without their times, sorted.
    fn untimed(&self, dir: &str) -> Vec<String> {
        let strip = |mut record: Value| {
            record.as_object_mut().unwrap().remove("ns").unwrap();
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

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, err }
    }

    /// Asserts the exit status, and that either output holds `text`.
    #[track_caller]
    fn gives(self, status: i32, text: &str) -> Self {
        let says_so = self.out.contains(text) || self.err.contains(text);
        assert!(
            self.status == status && says_so,
            "wanted {status} and {text:?}, got {}\n{}{}",
            self.status,
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        self.gives(0, "")
    }

    /// The output of `--format jsonl`.
    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
