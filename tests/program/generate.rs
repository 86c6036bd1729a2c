//! `ninefold generate`.

use std::io::{BufRead, BufReader};

use ninefold::generate::{Corpus, Generator};

use crate::support::{self, Desk, Run};

fn run(arguments: &str) -> Run {
    support::run(&format!("generate {arguments}"), "")
}

fn assert_corpus_starts_as_its_command_does(corpus: &Corpus, lines: usize) {
    let arguments = corpus.command().strip_prefix("ninefold generate ").unwrap();
    let arguments = arguments.strip_prefix(&format!("-n {} ", corpus.text().lines().count())).unwrap();
    let expected: String = corpus.text().split_inclusive('\n').take(lines).collect();
    let count = expected.lines().count();
    run(&format!("-n {count} {arguments} --timeout 1h")).is(0, &expected, "");
}

#[test]
fn each_corpus_comes_from_its_command() {
    for corpus in Corpus::all() {
        assert_corpus_starts_as_its_command_does(corpus, if corpus.name() == "hard" { 1 } else { usize::MAX });
    }
}

#[test]
#[ignore = "takes a few minutes; run it with --release"]
fn minutes_long_the_whole_hard_corpus_comes_from_its_command() {
    assert_corpus_starts_as_its_command_does(&Corpus::named("hard").unwrap(), usize::MAX);
}

#[test]
fn every_number_of_threads_gives_the_boards_of_the_library() {
    let mut generator = Generator::builder(7).build().unwrap();
    let expected: String = (0..300).map(|index| format!("{}\n", generator.board(index).unwrap())).collect();
    for threads in [1, 2, 7] {
        run(&format!("-n 300 --seed 7 --threads {threads}")).is(0, &expected, "");
    }
}

#[test]
fn a_seed_of_its_own_is_printed_and_repeats_the_run() {
    let Run { status, out: puzzles, err: note } = run("-n 3");
    let seed = note.split(' ').nth(1).unwrap();
    assert!(status == 0 && note.contains("generator version 1"), "{note}");
    assert_eq!(run(&format!("-n 3 --seed {seed}")).out, puzzles);
    assert_ne!(run("-n 3").out, puzzles);
}

#[test]
fn a_share_of_clues_is_rounded_to_the_nearest_cell() {
    let Run { out: puzzle, .. } = run("--seed 1 --layout 5x5 --kind blanked --clues 45%");
    assert_eq!((puzzle.trim().len(), puzzle.matches('.').count()), (625, 625 - 281));
}

#[test]
fn what_cannot_be_made_ends_with_a_reason_and_no_puzzle() {
    for (arguments, status, words) in [
        ("--clues 16", 2, "at least 17"),
        ("--clues 101%", 2, "0% to 100%"),
        ("--clues NaN%", 2, "0% to 100%"),
        ("--layout 9x9", 2, "a 9x9 board is 3x3"),
        ("--difficulty fiendish", 2, "singles, locked, search, hard"),
        ("--layout jigsaw:AAABBDAAABBDEEEBDDCCEBDFCCEFDFCCEFFF", 1, "the layout has no solution"),
        ("-n 5 --layout 6x6 --timeout 100ms", 1, "found no minimal 36x36 puzzle in 100ms"),
    ] {
        let Run { status: code, out: output, err: message } = run(arguments);
        assert!(code == status && output.is_empty() && message.contains(words), "{arguments}: {code} {message}");
    }
}

#[test]
fn an_endless_run_streams_and_ends_quietly_with_its_pipe() {
    let desk = Desk::new();
    let mut child = desk.spawn("generate --seed 2 -n 1000000000000");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(Some(first.as_str()), Corpus::named("minimal").unwrap().text().lines().next());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn solutions_fill_their_column_and_change_no_puzzle() {
    let Run { status, out: table, .. } = run("-n 5 --seed 7 --solutions");
    let mut generator = Generator::builder(7).build().unwrap();
    let rows = (0..5).map(|index| {
        let board = generator.board(index).unwrap();
        format!(",3x3,{board},{}\n", ninefold::Solver::default().solve(&board).unwrap().unwrap())
    });
    assert_eq!((status, table), (0, "label,layout,puzzle,solution\n".to_owned() + &rows.collect::<String>()));
    assert!(run("--seed 7 --solutions --format jsonl").out.contains("\"solution\":\""));
    assert!(!run("--seed 7 --format jsonl").out.contains("solution"));
}

#[test]
fn solutions_need_a_column_and_a_single_solution() {
    for (arguments, reason) in [("--format line", "csv or jsonl"), ("--kind multiple", "one solution")] {
        let Run { status, out: output, err: error } = run(&format!("--seed 7 --solutions {arguments}"));
        assert_eq!((status, output.as_str()), (2, ""));
        assert!(error.contains(reason), "{error}");
    }
}
