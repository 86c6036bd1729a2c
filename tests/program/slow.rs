//! A slow puzzle shows that it is alive. Each test waits for what it expects, however long the machine takes.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::support::{Desk, SMALL};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A running command, whose output is gathered as it comes.
struct Watched {
    child: Child,
    pieces: Receiver<Vec<u8>>,
    seen: String,
}

impl Watched {
    fn start(desk: &Desk, script: &str) -> Self {
        // A job in the background ignores interrupts, and so would its children. A handler is not handed on.
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
        let mut child =
            desk.process("sh").args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, pieces)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = stdout.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { child, pieces, seen: String::new() }
    }

    /// Runs the program on a terminal of its own. Closing that terminal ends it, even if the tests run under `nohup`.
    fn on_terminal(desk: &Desk, arguments: &str) -> Self {
        let command = format!("stty cols 200 rows 50; exec env --default-signal=HUP $ninefold {arguments}");
        Self::start(desk, &format!("TERM=xterm SHELL=/bin/sh exec script -qec '{command}' /dev/null"))
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&str) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !holds(&self.seen) {
            let piece = self.pieces.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.seen += &String::from_utf8_lossy(&piece.unwrap_or_else(|_| panic!("saw only:\n{}", self.seen)));
        }
    }

    fn signal(&self, desk: &Desk, name: &str) {
        desk.shell(&format!("kill -s {name} {}", self.child.id())).gives(0, "");
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A desk with an empty 9x9 in `endless.txt`, and a board that `naive` never finishes in `stuck.txt`.
fn desk() -> Desk {
    let desk = Desk::with(&[("a.txt", &format!("{SMALL}\n"))]);
    desk.write("endless.txt", &(".".repeat(81) + "\n"));
    desk.write("stuck.txt", format!("{}G123456789ABCDEF.\n", ".".repeat(239)));
    desk
}

#[test]
fn a_slow_puzzle_shows_its_time_its_counters_and_a_hint() {
    let desk = desk();
    let cases = [
        ("count --all endless.txt", "puzzle 1: "),
        ("solve -s naive a.txt stuck.txt", "puzzle 2: "),
        ("solve -s naive stuck.txt >answers.txt", "puzzle 1: "),
        ("trace -s naive --max-steps 3 stuck.txt", "naive: "),
        ("trace -s naive --timeout 1h --html page.html stuck.txt", "naive: "),
        ("compare -s naive --timeout 1h stuck.txt", "naive: "),
    ];
    for (mut run, (_, subject)) in cases.map(|case| (Watched::on_terminal(&desk, case.0), case)) {
        let parts = [subject, "s, ", " guesses, ", " solutions so far; see --timeout"];
        run.until(|seen| seen.split(['\r', '\n']).any(|line| parts.iter().all(|part| line.contains(part))));
    }
    assert!(!desk.names().iter().any(|name| name.contains("page") || name.ends_with(".part")));
}

#[test]
fn a_slow_puzzle_holds_back_no_earlier_answer_and_an_interrupt_gives_its_count() {
    let desk = desk();
    // So many quick puzzles that they are handed out in batches, with the slow one in the middle of one.
    let quick = format!("{SMALL}\n").repeat(5000);
    desk.write("mixed.txt", format!("{quick}{}{quick}", desk.read("endless.txt")));
    for (threads, name, number) in [(1, "INT", 2), (3, "TERM", 15)] {
        let mut run = Watched::start(&desk, &format!("exec $ninefold count --all -j {threads} mixed.txt 2>/dev/null"));
        run.until(|seen| seen.lines().count() == 5000);
        run.signal(&desk, name);
        assert_eq!(run.child.wait().unwrap().signal(), Some(number));
        let all = run.seen.clone() + &String::from_utf8(run.pieces.iter().flatten().collect()).unwrap();
        let last = all.strip_prefix(&"1\n".repeat(5000)).and_then(|last| last.strip_prefix(">="));
        assert!(last.is_some_and(|found| found.trim_end().parse::<u64>().is_ok()), "{:?}", all.get(9990..));
    }
}

#[test]
fn an_interrupt_ends_a_count_that_waits_for_input() {
    let desk = desk();
    let mut run = Watched::start(&desk, "exec $ninefold count a.txt -");
    run.until(|seen| seen == "1\n");
    run.signal(&desk, "INT");
    let _input_stays_open = run.child.stdin.take();
    assert_eq!(run.child.wait().unwrap().signal(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_interrupt_stays_ignored() {
    let desk = desk();
    let mut run = Watched::start(&desk, "trap '' INT; exec $ninefold count a.txt -");
    run.until(|seen| seen == "1\n");
    run.signal(&desk, "INT");
    std::io::Write::write_all(&mut run.child.stdin.take().unwrap(), SMALL.as_bytes()).unwrap();
    run.until(|seen| seen == "1\n1\n");
    assert!(run.child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_leaves_no_part_of_a_file() {
    let desk = desk();
    let names = desk.names();
    let mut run = Watched::start(&desk, "exec $ninefold dedup --matches matches.csv a.txt -");
    run.until(|seen| seen.lines().count() == 1);
    run.signal(&desk, "INT");
    let _input_stays_open = run.child.stdin.take();
    assert_eq!((run.child.wait().unwrap().signal(), desk.names()), (Some(2), names));
}
