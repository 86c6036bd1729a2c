//! `auto` on the boards that ruin other strategies. The bounds are in guesses, which replay exactly.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold::{Board, Count, DigitSet, Layout, Symmetry};

use super::local::blanked;
use super::tables::{board_of, table};
use crate::support::{board, limited};

#[test]
fn slow_boards_and_their_shuffles_are_decided_soon_after_the_fast_path_gives_up() {
    let (mut solver, mut escalations) = (limited("auto", 2500), 0);
    for row in table(include_str!("../../data/slow-boards.tsv")) {
        let verdicts = [("none", Count::Exact(0)), ("unique", Count::Exact(1)), ("multiple", Count::AtLeast(2))];
        let (_, expected) = verdicts.into_iter().find(|&(word, _)| word == row["verdict"]).unwrap();
        let board = board_of(&row);
        let shuffles = (0..20).map(|index| Symmetry::random(board.layout(), 1, index).apply(&board));
        for board in shuffles.chain([board.clone()]) {
            assert_eq!(solver.count(&board, 2), Ok(expected), "{board}");
            escalations += solver.stats().counter("escalations").unwrap_or(0);
        }
    }
    assert!(escalations > 0, "no board reached the safety net, so this tests nothing of it");
}

#[test]
fn too_few_digits_for_some_cells_is_seen_at_any_size() {
    // The pigeonhole principle, which clause learning takes exponential time to prove.
    for (spec, cells) in [("4x4", 14), ("latin:20", 15)] {
        let layout: Layout = spec.parse().unwrap();
        let mut candidates = vec![layout.digits(); layout.cells().len()];
        candidates[..cells].fill(DigitSet::from_bits((1 << (cells - 1)) - 1));
        let board = Board::from_candidates(&layout, &candidates).unwrap();
        assert_eq!(limited("auto", 200_000).solve(&board), Ok(None), "{spec}");
    }
}

#[test]
fn large_empty_boards_are_filled() {
    for spec in ["5x5", "5x5+x", "6x6", "7x7", "latin:64"] {
        let board = Board::empty(&spec.parse().unwrap());
        limited("auto", 20_000).solve(&board).unwrap().unwrap().check(&board).unwrap();
    }
}

#[test]
fn the_long_tails_are_short_in_every_disguise() {
    for row in table(include_str!("../../data/tails.tsv")) {
        let (board, found) = (board_of(&row), u64::from(row["answer"] == "solvable"));
        let shuffles = (0..3).map(|index| Symmetry::random(board.layout(), 1, index).apply(&board));
        for board in shuffles.chain([board.clone()]) {
            assert_eq!(limited("auto", 30_000).count(&board, 1).map(Count::found), Ok(found), "{board}");
        }
    }
}

#[test]
fn no_sparse_16x16_takes_long() {
    let (mut solver, mut escalations) = (limited("auto", 20_000), 0);
    for board in [25, 30, 35].into_iter().flat_map(|percent| blanked("4x4", percent, 200)) {
        solver.solve(&board).unwrap().unwrap().check(&board).unwrap();
        escalations += solver.stats().counter("escalations").unwrap_or(0);
    }
    assert!(escalations > 0, "no board reached the safety net, so this tests nothing of it");
}

#[test]
fn a_large_loose_board_is_walked_and_still_counted() {
    let board = &blanked("6x6", 40, 1)[0];
    let (mut solver, mut seen) = (limited("auto", 500_000), HashSet::new());
    let count = solver.for_each(board, |solution| {
        assert!(solution.check(board).is_ok() && seen.insert(solution.clone()));
        if seen.len() < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((count, solver.stats().counter("kicks").is_some()), (Ok(Count::AtLeast(20)), true));
}

#[test]
fn drafts_that_no_search_can_finish_are_decided_by_inference() {
    for row in table(include_str!("../../data/rule-tails.tsv")) {
        let found = limited("auto", 10_000).count(&board(row["puzzle"]), 2).map(Count::found);
        assert_eq!(found, Ok(if row["solutions"] == "0" { 0 } else { 2 }), "{}", row["name"]);
    }
    // Five diagonals cover three boxes, and leave too much for their twelve other cells.
    let diagonals = ["r1c9-r9c1", "r1c8-r8c1", "r9c2-r2c9", "r9c3-r3c9", "r7c1-r1c7"];
    let layout = String::from_iter(diagonals.map(|line| format!("+little-killer:{line}=47")));
    let board = Board::empty(&format!("3x3{layout}").parse().unwrap());
    assert_eq!(limited("auto", 10_000).solve(&board), Ok(None));
}
