//! Running the program as a user does, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_ninefold");

/// A command that hangs fails its test after this long.
const PATIENCE: Duration = Duration::from_secs(1800);

/// A temporary folder. Arguments are split at spaces, and a shell finds the program as `$ninefold`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    /// A desk with a copy of everything in `folder`.
    pub fn copy_of(folder: &str) -> Self {
        fn copy(from: &Path, to: &Path) {
            if from.is_file() {
                return fs::write(to, fs::read(from).unwrap()).unwrap();
            }
            fs::create_dir_all(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                copy(&entry.path(), &to.join(entry.file_name()));
            }
        }
        let desk = Self::new();
        copy(Path::new(folder), desk.0.path());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// Replaces the first `old` in a file, which must hold one.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A command to watch while it runs.
    pub fn process(&self, program: &str) -> process::Command {
        let mut command = process::Command::new(program);
        command.current_dir(self.0.path()).env("ninefold", PROGRAM).env_remove("RUST_LOG");
        command
    }

    /// A command to give to [`Run::of`].
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::from_std(self.process(program));
        command.timeout(PATIENCE);
        command
    }

    /// Starts the program with a pipe on each of its streams.
    pub fn spawn(&self, arguments: &str) -> Child {
        let mut command = self.process(PROGRAM);
        command.args(arguments.split_whitespace());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Run {
        Run::of(self.command(PROGRAM).args(arguments.split_whitespace()).write_stdin(input))
    }

    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-c", script]))
    }
}

/// Runs the program on an empty desk.
pub fn run(arguments: &str, input: &str) -> Run {
    Desk::new().pipe(arguments, input)
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // The test runner shows this if the test fails.
        println!("ran {:?}", Vec::from_iter(command.get_args()));
        Self { status: output.status.code().unwrap_or_else(|| panic!("{}\n{out}{err}", output.status)), out, err }
    }

    /// Asserts the status, all of the output, and a part of the messages.
    #[track_caller]
    pub fn is(&self, status: i32, out: &str, err: &str) {
        assert_eq!((self.status, &*self.out), (status, out), "{}", self.err);
        self.says(err);
    }

    /// Asserts a part of the messages, or with an empty text that there are none.
    #[track_caller]
    pub fn says(&self, err: &str) {
        assert!(self.err.contains(err) && self.err.is_empty() == err.is_empty(), "wanted {err:?}, got {self:#?}");
    }

    /// Asserts the status, and that the output or the messages hold `text`.
    #[track_caller]
    pub fn gives(self, status: i32, text: &str) -> Self {
        let Self { out, err, .. } = &self;
        let is_so = self.status == status && (out.contains(text) || err.contains(text));
        assert!(is_so, "wanted {status} and {text:?}, got {}\n{out}{err}", self.status);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.gives(0, "")
    }

    /// Each line up to its first tab.
    pub fn words(&self) -> Vec<&str> {
        self.out.lines().map(|line| line.split('\t').next().unwrap()).collect()
    }

    /// The output of `--format jsonl`.
    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The fields of a column of CSV, as another reader than ours sees them.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut table = csv::Reader::from_reader(self.out.as_bytes());
        let column = table.headers().unwrap().iter().position(|heading| heading == name).expect(name);
        table.records().map(|row| row.unwrap()[column].to_owned()).collect()
    }
}
