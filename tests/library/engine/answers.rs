//! Boards whose answers were worked out apart from this code.

use ninefold::{Board, Count, SolveError, StopReason};

use super::ALL;
use super::tables::{Row, board_of, layout_of, table};
use crate::support::{limited, solver};

fn counts() -> Vec<Row> {
    table(include_str!("../../data/counts.tsv"))
}

fn expected(row: &Row) -> u64 {
    row["count"].parse().unwrap()
}

#[test]
fn placements_match_the_published_columns() {
    for row in table(include_str!("../../data/placements.tsv")) {
        for spec in ["naive", "min-box", "min-box:original=true"] {
            let mut solver = solver(spec);
            assert!(solver.solve(&board_of(&row)).unwrap().is_some());
            assert_eq!(solver.stats().counter("placements"), row[spec].parse().ok(), "{spec} on {}", row["puzzle"]);
        }
    }
}

#[test]
fn edge_cases_are_right_or_stopped() {
    for row in table(include_str!("../../data/edge-cases.tsv")) {
        if row["count"] == "invalid" {
            let error = Board::parse(row["puzzle"], &layout_of(&row)).unwrap_err();
            assert!(error.to_string().contains("two "), "{error}");
            continue;
        }
        for spec in ALL {
            match limited(spec, 1_000_000).count(&board_of(&row), u64::MAX) {
                Err(SolveError::Stopped(StopReason::Guesses)) if ALL[..3].contains(&spec) => {}
                outcome => assert_eq!(outcome, Ok(Count::Exact(expected(&row))), "{spec} on {}", row["puzzle"]),
            }
        }
    }
}

#[test]
fn a_count_that_reaches_its_limit_is_not_exact() {
    let board: Board =
        "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179".parse().unwrap();
    for spec in ALL {
        let counts = [0, 1, 2, 3].map(|limit| solver(spec).count(&board, limit).unwrap());
        assert_eq!(counts, [Count::AtLeast(0), Count::AtLeast(1), Count::AtLeast(2), Count::Exact(2)], "{spec}");
    }
}

/// Counts every row up to `most` solutions, and returns the ids of those that `spec` stopped on or refused.
fn check_counts(spec: &str, most: u64, guesses: u64) -> Vec<&'static str> {
    let (mut solver, mut missed) = (limited(spec, guesses), Vec::new());
    for row in counts().iter().filter(|row| expected(row) <= most) {
        let board = board_of(row);
        match solver.count(&board, u64::MAX) {
            Err(SolveError::Stopped(_) | SolveError::Unsupported(_)) => missed.push(row["id"]),
            outcome => {
                assert_eq!(outcome, Ok(Count::Exact(expected(row))), "{spec} on {}", row["id"]);
                if expected(row) == 1 {
                    assert_eq!(solver.solve(&board).unwrap().unwrap().to_string(), row["solution"], "{spec}");
                }
            }
        }
    }
    missed
}

#[test]
fn auto_gives_every_count() {
    assert_eq!(check_counts("auto", 2_000_000, u64::MAX), [""; 0]);
}

#[test]
#[ignore = "counts 176 million solutions; run it with --release"]
fn minutes_long_auto_gives_the_largest_counts() {
    assert_eq!(check_counts("auto", u64::MAX, u64::MAX), [""; 0]);
}

#[test]
fn sat_gives_every_small_count() {
    assert_eq!(check_counts("sat", 1000, u64::MAX), [""; 0]);
}

#[test]
fn the_others_give_every_count_that_they_reach() {
    // Any count that comes is checked. Up to this side, those of ordinary puzzles have to come.
    for (spec, side) in [("naive", 7), ("min-box", 9), ("dlx", 16), ("propagate", 25), ("simd", 16)] {
        let missed = check_counts(spec, 10_000, 300_000);
        for row in counts().iter().filter(|row| layout_of(row).side() <= side) {
            let is_ordinary = ["-unique", "-multi", "-none"].iter().any(|kind| row["id"].ends_with(kind));
            let is_taken = spec != "simd" || row["layout"].len() == "RxC".len() || layout_of(row).side() == 9;
            assert!(!(is_ordinary && is_taken && missed.contains(&row["id"])), "{spec} missed {}", row["id"]);
        }
    }
}

#[test]
fn propagate_without_inference_makes_the_guesses_of_naive() {
    for row in &table(include_str!("../../data/placements.tsv"))[..6] {
        let [naive, plain] = ["naive", "propagate:infer=none,branch=first"].map(|spec| {
            let mut solver = solver(spec);
            (solver.solve(&board_of(row)).unwrap(), solver.stats().guesses(), solver.stats().dead_ends())
        });
        assert_eq!(naive, plain);
    }
}

#[test]
fn every_leaf_of_a_tree_search_is_a_dead_end_or_a_solution() {
    for row in counts().iter().filter(|row| row["id"].starts_with("2x") && expected(row) < 1000) {
        for spec in ALL.into_iter().filter(|&spec| spec != "sat") {
            let mut solver = solver(spec);
            solver.count(&board_of(row), u64::MAX).unwrap();
            let stats = solver.stats();
            assert_eq!(stats.guesses() + 1, stats.dead_ends() + stats.solutions(), "{spec} on {}", row["id"]);
        }
    }
}
