//! External solvers that work, and ones that crash, hang, flood and lie. They are all shell scripts.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use super::speaker;
use crate::support::{Desk, PROGRAM, SMALL_SOLUTION};

/// Notes its own process and two more, of which one has left the process group.
const LITTER: &str = "echo $$ >>pids; sleep 600 & echo $! >>pids; setsid sleep 600 & echo $! >>pids;";

/// A study of `dlx` and a script on one puzzle.
fn desk_with(script: &str, protocol: bool, timeout: &str) -> Desk {
    let desk = Desk::with_study();
    desk.write("solver.sh", script);
    desk.write("puzzles.txt", ".4.3.....3..2...\n");
    let study = format!(
        "repeats = 1\ntask = 'first'\ntimeout = '{timeout}'\nstrategies = ['dlx']\n[[corpus]]\npath = 'puzzles.txt'\n\
         [[external]]\nname = 'script'\ncommand = ['sh', 'solver.sh']\nprotocol = {protocol}\n"
    );
    desk.write("study.toml", &study);
    desk
}

fn script_records(desk: &Desk) -> Vec<Value> {
    desk.records("out").into_iter().filter(|record| record["entrant"] == "script").collect()
}

fn survivors(desk: &Desk) -> Vec<String> {
    let is_alive = |pid: &&str| fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"));
    desk.read("pids").lines().filter(is_alive).map(String::from).collect()
}

#[track_caller]
fn assert_recorded(script: &str, protocol: bool, status: &str, detail: &str) {
    let timeout = if status == "timeout" { "500ms" } else { "30s" };
    let desk = desk_with(&format!("{LITTER} {script}"), protocol, timeout);
    // On a busy machine, a program that is timed out may not have got as far as its litter.
    desk.write("pids", "");
    desk.run("study run study.toml --out out").gives(i32::from(status == "wrong"), "1/1");
    let record = &script_records(&desk)[0];
    assert!(record["status"] == status && record["detail"].as_str().unwrap_or("").contains(detail), "{record}");
    assert!(desk.read("pids").lines().count() == 3 || status == "timeout" && !protocol);
    assert_eq!(survivors(&desk), [""; 0]);
}

/// A killed program's orphans come to us only as it dies, which may be while we are looking for them.
#[test]
fn what_a_killed_program_left_is_gone_before_the_next_trial() {
    let check = "for pid in $(cat pids); do [ -e /proc/$pid ] && echo $pid >>seen; done; : >pids;";
    let desk = desk_with(&format!("{check} {LITTER} yes"), false, "60s");
    desk.edit("study.toml", "repeats = 1", "repeats = 40");
    ["pids", "seen"].into_iter().for_each(|name| desk.write(name, ""));
    desk.run("study run study.toml --out out").succeeds();
    assert_eq!((script_records(&desk).len(), desk.read("pids").lines().count()), (40, 3));
    assert_eq!((desk.read("seen"), survivors(&desk)), (String::new(), vec![]));
}

#[test]
fn a_plain_program_is_recorded_as_it_behaves_and_leaves_nothing() {
    assert_recorded(&format!("read -r board; echo \"$board:{SMALL_SOLUTION}\""), false, "solved", "");
    assert_recorded("echo 1234123412341234", false, "wrong", "wrong solution");
    assert_recorded("echo oops >&2; exit 3", false, "crashed", "(exit status: 3): oops");
    assert_recorded("kill -s SEGV $$", false, "crashed", "SIGSEGV");
    assert_recorded("yes flooding the output", false, "crashed", "flooded");
    assert_recorded("cat /dev/zero", false, "crashed", "flooded");
    assert_recorded("cat /dev/zero >&2", false, "crashed", "flooded");
    assert_recorded("trap '' TERM; exec >&-; wait", false, "timeout", "");
}

#[test]
fn a_speaker_is_recorded_as_it_behaves_and_leaves_nothing() {
    assert_recorded(&speaker(&format!("echo solved 900 - 1 {SMALL_SOLUTION}")), true, "solved", "");
    assert_recorded(&speaker("echo stopped 900 7"), true, "stopped", "");
    assert_recorded(&speaker("echo gave-up 900 -"), true, "stopped", "");
    assert_recorded(&speaker("echo unsupported too small"), true, "unsupported", "too small");
    assert_recorded(&speaker("echo solved 900 0 1 2143341243211234"), true, "wrong", "wrong solution");
    assert_recorded(&speaker("echo solved 900 0 1"), true, "crashed", "broke the protocol");
    assert_recorded(&speaker("yes"), true, "crashed", "broke the protocol");
    assert_recorded(&speaker("cat /dev/zero"), true, "crashed", "flooded");
    assert_recorded(&speaker("exit 3"), true, "crashed", "exit status: 3");
    assert_recorded(&speaker("wait"), true, "timeout", "was killed");
    assert_recorded("echo hello", true, "crashed", "in place of 'ready'");
}

#[test]
fn to_deny_a_solution_that_another_found_disqualifies() {
    for (script, protocol) in [("echo impossible".into(), false), (speaker("echo solved 1 0 0"), true)] {
        desk_with(&script, protocol, "30s")
            .run("study run study.toml --out out")
            .gives(1, "found 0 solutions, and dlx 1");
    }
}

#[test]
fn a_plain_program_is_labelled_and_not_asked_about_uniqueness() {
    let desk = desk_with(&format!("echo {SMALL_SOLUTION}"), false, "30s");
    desk.edit("study.toml", "first", "unique");
    desk.edit("puzzles.txt", ".4.3", ".4..");
    desk.run("study run study.toml --out out").gives(0, "script is timed as a whole process");
    desk.run("study verify out --allow-commands").gives(0, "2 records replayed");
}

#[test]
fn a_crash_within_a_block_is_blamed_on_its_own_puzzle() {
    // The replies wait in a variable until the block's end, and die with the script.
    let script = format!(
        "read -r _; echo ready; while read -r _ count _; do echo $count >>sizes; replies=; for _ in $(seq $count); do \
         read -r _ board; [ $board = 14.3.....3..2... ] && exit 1; replies=\"${{replies}}solved 500000 0 1 {SMALL_SOLUTION}\n\"; \
         done; printf %s \"$replies\"; done"
    );
    let desk = desk_with(&script, true, "30s");
    let good = ".4.3.....3..2...\n".repeat(64);
    desk.write("puzzles.txt", format!("{good}14.3.....3..2...\n{good}"));
    desk.run("study run study.toml --out out").succeeds();
    let mut failed = script_records(&desk);
    failed.retain(|record| record["status"] != "solved");
    assert!(matches!(&failed[..], [only] if only["line"] == 65 && only["status"] == "crashed"), "{failed:?}");
    assert!(desk.read("sizes").lines().any(|size| size == "4"));
}

#[test]
fn a_speaker_is_paused_while_another_entrant_runs() {
    let desk = desk_with(&format!("echo $$ >pid; {}", speaker("echo stopped 1 1")), true, "30s");
    desk.edit("study.toml", "repeats = 1", "repeats = 3");
    // A process stops only once it is next scheduled.
    let wait = "for _ in $(seq 500); do [ $(state) = T ] && break; sleep 0.01; done";
    let state = "state() { cut -d' ' -f3 /proc/$(cat pid)/stat; }";
    desk.write("watch.sh", format!("{state}; if [ -e pid ]; then {wait}; state >>states; fi; echo {SMALL_SOLUTION}"));
    desk.write("study.toml", &(desk.read("study.toml") + "[[external]]\ncommand = ['sh', 'watch.sh']"));
    desk.run("study run study.toml --out out").succeeds();
    assert_eq!(desk.read("states").lines().last(), Some("T"));
}

#[test]
fn a_hanging_solver_dies_with_a_killed_run() {
    let desk = desk_with("echo $$ >>pids; sleep 600 & echo $! >>pids; touch started; wait", false, "600s");
    let arguments = ["study", "run", "study.toml", "--out", "out"];
    let mut run = desk.process(PROGRAM).args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    let eventually = |holds: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            holds()
        })
    };
    let started = eventually(&|| desk.path("started").exists());
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(started && eventually(&|| survivors(&desk).is_empty()));
}
