//! Talking to a program that may crash, hang or flood, without ever blocking on it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::Surroundings;
use super::group::Group;
use crate::CancelToken;
use crate::study::StudyError;
use crate::study::StudyErrorKind;
use crate::study::error::{Result, fail};

/// Room for two 64x64 solutions, and more.
const MAX_LINE: u64 = 64 << 10;
/// What a program may write to standard error in answer to one request.
const MAX_ERROR_OUTPUT: usize = 16 << 20;
const QUEUED_LINES: usize = 512;
/// How long the pipes of a dead program get to empty.
const DRAIN: Duration = Duration::from_secs(1);
/// How long a cancellation may go unnoticed.
const POLL: Duration = Duration::from_millis(100);

/// A command whose program exists, and the folder to run it in.
pub(super) struct Launcher {
    program: PathBuf,
    arguments: Vec<String>,
    around: Surroundings,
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
    cancel: CancelToken,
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

impl Launcher {
    pub(crate) fn new(command: &[String], around: &Surroundings) -> Result<Self> {
        let Some((name, arguments)) = command.split_first() else { fail!(External, "the command is empty") };
        let base = path::absolute(&around.base).map_err(StudyError::io(&around.base))?;
        let around = Surroundings { base, ..around.clone() };
        Ok(Self { program: around.find_program(name)?, arguments: arguments.to_vec(), around })
    }

    /// Starts it with these variables added to its environment.
    pub(crate) fn start(&self, variables: &[(&str, String)]) -> Result<Program> {
        let failure =
            |error| StudyErrorKind::External.error(format!("cannot start {}: {error}", self.program.display()));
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
        command
            .args(&self.arguments)
            .current_dir(&self.around.base)
            .stdin(Stdio::from(stdin))
            .stdout(stdout)
            .stderr(stderr);
        command.envs(&self.around.env).envs(variables.iter().cloned());
        let started = Instant::now();
        let pid = group.spawn(&mut command, move |status| _ = sender.send(Event::Exited(status, Instant::now())))?;
        self.around.gauge.iter().for_each(|gauge| gauge.follow(pid));
        Ok(Program {
            group,
            started,
            input: Some(input),
            events,
            exit: None,
            open_pipes: 2,
            errors,
            cancel: self.around.cancel.clone(),
        })
    }
}

impl Program {
    /// Queues text for the program's input. If it has died, the next read says so.
    pub(crate) fn send(&self, text: String) {
        self.errors.bytes.store(0, Ordering::Relaxed);
        _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of output, if one comes within `patience`.
    pub(crate) fn read_line(&mut self, patience: Duration) -> std::result::Result<String, Silence> {
        loop {
            let event = match self.exit {
                Some(_) if self.open_pipes == 0 => None,
                Some(_) => self.events.recv_timeout(DRAIN).ok(),
                None => self.next_event(patience),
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

    fn next_event(&self, patience: Duration) -> Option<Event> {
        let start = Instant::now();
        loop {
            match self.events.recv_timeout(patience.saturating_sub(start.elapsed()).min(POLL)) {
                Err(RecvTimeoutError::Timeout) if start.elapsed() < patience && !self.cancel.is_cancelled() => {}
                received => return received.ok(),
            }
        }
    }

    /// Puts a silence in words, with the program's last complaint if it died.
    pub(crate) fn explain(&self, silence: &Silence) -> String {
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
