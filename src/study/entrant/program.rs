//! Talking to a program that may crash, hang or flood, without ever blocking on it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::group::Group;
use crate::study::StudyError;
use crate::study::error::{Result, fail};

/// Room for two 64x64 solutions, and more.
const MAX_LINE: u64 = 64 << 10;
/// What a program may write to standard error in answer to one request.
const MAX_ERROR_OUTPUT: usize = 16 << 20;
const QUEUED_LINES: usize = 512;
/// How long the pipes of a dead program get to empty.
const DRAIN: Duration = Duration::from_secs(1);

/// A command whose program exists, and the folder to run it in.
pub(super) struct Launcher {
    program: PathBuf,
    arguments: Vec<String>,
    dir: PathBuf,
}

/// A running program. Dropping it ends all of its processes.
pub(super) struct Program {
    pub group: Group,
    pub started: Instant,
    input: Option<Sender<String>>,
    events: Receiver<Event>,
    exit: Option<(ExitStatus, Instant)>,
    open_pipes: usize,
    errors: Arc<ErrorOutput>,
}

/// Why a program gave no line.
pub(super) enum Silence {
    Exited(ExitStatus, Instant),
    Flooded,
    Late,
}

enum Event {
    Line(String),
    Flood,
    PipeClosed,
    Exited(ExitStatus, Instant),
}

#[derive(Default)]
struct ErrorOutput {
    bytes: AtomicUsize,
    last_line: Mutex<String>,
}

/// The file that a command's first word names, when it is run in `dir`.
pub(in crate::study) fn find_program(name: &str, dir: &Path) -> Result<PathBuf> {
    let (folders, place) = match name.contains(path::is_separator) {
        true => (vec![PathBuf::new()], format!("from {}", dir.display())),
        false => (env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect(), "on the PATH".into()),
    };
    match folders.iter().map(|folder| dir.join(folder).join(name)).find(|path| path.is_file()) {
        Some(program) => Ok(program),
        None => fail!("cannot find the program '{name}' {place}"),
    }
}

impl Launcher {
    pub fn new(command: &[String], dir: &Path) -> Result<Self> {
        let Some((name, arguments)) = command.split_first() else { fail!("the command is empty") };
        let dir = path::absolute(dir).map_err(StudyError::at(dir))?;
        Ok(Self { program: find_program(name, &dir)?, arguments: arguments.to_vec(), dir })
    }

    /// Starts it with these variables added to its environment.
    pub fn start(&self, variables: &[(&str, String)]) -> Result<Program> {
        let failure = |error| StudyError::new(format!("cannot start {}: {error}", self.program.display()));
        self.spawn(variables).map_err(failure)
    }

    fn spawn(&self, variables: &[(&str, String)]) -> io::Result<Program> {
        let mut group = Group::new()?;
        let (sender, events) = mpsc::sync_channel(QUEUED_LINES);
        let (input, requests) = mpsc::channel::<String>();
        let errors = Arc::new(ErrorOutput::default());
        let ((stdin, mut to_stdin), (from_stdout, stdout), (from_stderr, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let (for_lines, for_errors, seen) = (sender.clone(), sender.clone(), Arc::clone(&errors));
        thread::spawn(move || requests.iter().try_for_each(|text| to_stdin.write_all(text.as_bytes())));
        thread::spawn(move || forward_lines(from_stdout, &for_lines));
        thread::spawn(move || seen.drain(from_stderr, &for_errors));

        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.dir).stdin(Stdio::from(stdin)).stdout(stdout).stderr(stderr);
        command
            .envs(crate::study::host::launcher().map(|program| ("NINEFOLD", program)))
            .envs(variables.iter().cloned());
        let started = Instant::now();
        group.spawn(&mut command, move |status| _ = sender.send(Event::Exited(status, Instant::now())))?;
        Ok(Program { group, started, input: Some(input), events, exit: None, open_pipes: 2, errors })
    }
}

impl Program {
    /// Queues text for the program's input. If it has died, the next read says so.
    pub fn send(&self, text: String) {
        self.errors.bytes.store(0, Ordering::Relaxed);
        _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of output, if one comes within `patience`.
    pub fn read_line(&mut self, patience: Duration) -> std::result::Result<String, Silence> {
        loop {
            let event = match self.exit {
                Some(_) if self.open_pipes == 0 => None,
                Some(_) => self.events.recv_timeout(DRAIN).ok(),
                None => self.events.recv_timeout(patience).ok(),
            };
            match event {
                Some(Event::Line(line)) => return Ok(line),
                Some(Event::Flood) => return Err(Silence::Flooded),
                Some(Event::PipeClosed) => self.open_pipes -= 1,
                Some(Event::Exited(status, at)) => {
                    self.exit = Some((status, at));
                    // What it left running may hold the pipes open.
                    self.group.kill();
                }
                None => return Err(self.exit.map_or(Silence::Late, |(status, at)| Silence::Exited(status, at))),
            }
        }
    }

    /// Puts a silence in words, with the program's last complaint if it died.
    pub fn explain(&self, silence: &Silence) -> String {
        match silence {
            Silence::Flooded => "it flooded its output, and was killed".into(),
            Silence::Late => "it did not answer in time, and was killed".into(),
            Silence::Exited(status, _) => match self.errors.last_line.lock() {
                Ok(line) if !line.is_empty() => format!("it ended ({status}): {line}"),
                _ => format!("it ended ({status})"),
            },
        }
    }
}

fn forward_lines(output: impl Read, events: &SyncSender<Event>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let event = match (&mut output).take(MAX_LINE).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => Event::PipeClosed,
            Ok(length) if length as u64 == MAX_LINE => Event::Flood,
            Ok(_) => Event::Line(String::from_utf8_lossy(&line).trim().to_owned()),
        };
        let is_last = !matches!(event, Event::Line(_));
        if events.send(event).is_err() || is_last {
            return;
        }
    }
}

impl ErrorOutput {
    fn drain(&self, output: impl Read, events: &SyncSender<Event>) {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while let Ok(length @ 1..) = (&mut output).take(MAX_LINE).read_until(b'\n', &mut line) {
            if self.bytes.fetch_add(length, Ordering::Relaxed) > MAX_ERROR_OUTPUT {
                _ = events.send(Event::Flood);
                return;
            }
            if let (text @ [_, ..], Ok(mut last)) = (line.trim_ascii(), self.last_line.lock()) {
                *last = String::from_utf8_lossy(text).into_owned();
            }
            line.clear();
        }
        _ = events.send(Event::PipeClosed);
    }
}
