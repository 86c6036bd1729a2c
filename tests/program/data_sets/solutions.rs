//! `solve --all` and `analyse`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{Desk, PUZZLE, SOLUTION, UNSOLVABLE, run};

/// Its four blanks take 1 and 2 either way round.
const TWOFOLD: &str = "..343412..434321";
const EMPTY_4X4: &str = "................";

#[test]
fn every_solution_is_listed_once() {
    let run = run("solve --all", EMPTY_4X4);
    assert_eq!((run.status, run.out.lines().count(), HashSet::<&str>::from_iter(run.out.lines()).len()), (0, 288, 288));
}

#[test]
fn each_puzzle_has_its_own_list_and_limit() {
    let file = format!("{PUZZLE}\n{UNSOLVABLE}\n{}\n{PUZZLE}\n", ".".repeat(81));
    let lists = run("solve --all --limit 3", &file);
    assert_eq!(Vec::from_iter(lists.out.split("\n\n").map(|list| list.lines().count())), [1, 1, 3, 1]);
    assert!(lists.status == 1 && lists.out.starts_with(&format!("{SOLUTION}\n\nunsolvable\n\n")), "{lists:?}");
    lists.says("<stdin>:2: no solution");
    let table = run("solve --all --limit 3 --format csv", &file);
    assert_eq!((table.column("line").concat(), table.column("count").concat()), ("123334".into(), "101231".into()));
    assert_eq!(run("solve --limit 3", PUZZLE).status, 2);
    assert_eq!(run("solve --all --unique", PUZZLE).status, 2);
}

#[test]
fn a_list_of_grids_reads_back() {
    run("convert", &run("solve --all --format grid", EMPTY_4X4).out).is(0, &run("solve --all", EMPTY_4X4).out, "");
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    let run = run("solve --all --max-guesses 20", EMPTY_4X4);
    assert!(run.status == 1 && run.out.lines().count() > 1 && run.out.ends_with("\nstopped\n"), "{run:?}");
    run.says("the guess limit was reached");
}

#[test]
fn an_endless_list_streams_and_ends_with_its_reader() {
    let desk = Desk::with(&[("empty", &".".repeat(81))]);
    let mut child = desk.spawn("solve --all empty empty");
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3000).count(), 3000);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn an_analysis_gives_the_digits_and_the_clues_that_can_go() {
    let file = format!("{TWOFOLD}\n1{}\n.4.3.....3..2...\n", &TWOFOLD[1..]);
    let lines = run("analyse", &file);
    let lines = Vec::from_iter(lines.out.lines());
    assert_eq!(lines[0], "multiple\t12 12 3 4 3 4 1 2 12 12 4 3 4 3 2 1");
    let clues = "r1c3 r1c4 r2c1 r2c2 r2c3 r2c4 r3c3 r3c4 r4c1 r4c2 r4c3 r4c4";
    assert_eq!(lines[1], format!("unique\t1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1\t{clues}"));
    assert!(lines[2].ends_with("\tnone"), "{}", lines[2]);

    let objects = run("analyse --format jsonl", &file).rows();
    assert_eq!(objects[0]["digits"][0], "12");
    assert_eq!(
        [0, 1, 2].map(|row| &objects[row]["removable"]),
        [&json!(null), &json!(Vec::from_iter(clues.split(' '))), &json!([])]
    );
    assert_eq!(run("analyse --format csv", &file).column("removable"), ["", clues, ""]);
    let grid = "multiple\n12 12 | 3 4\n3  4  | 1 2\n------+----\n12 12 | 4 3\n4  3  | 2 1\nIts solutions differ in 4 of 16 cells.\n";
    run("analyse --format grid", TWOFOLD).is(0, grid, "");
}

#[test]
fn an_analysis_obeys_the_layout() {
    let digits_of_last_cell =
        |arguments| run(arguments, "1...............").out.trim_end().rsplit(' ').next().unwrap().to_owned();
    assert_eq!(["analyse", "analyse --layout 2x2+x"].map(digits_of_last_cell), ["1234", "234"]);
}

#[test]
fn a_puzzle_with_no_analysis_gets_a_word() {
    let file = format!("{}\n{}\n", PUZZLE.replacen('7', "5", 1), ".".repeat(81));
    run("analyse --max-guesses 10", &file).is(1, "invalid\nstopped\n", "<stdin>:2: stopped: the guess limit");
    assert_eq!(run("analyse --max-guesses 10 --format csv", &file).column("digits"), [""; 2]);
    run("analyse", UNSOLVABLE).gives(1, "unsolvable\tr1c");
}
