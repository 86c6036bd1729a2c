//! `auto` on the boards that ruin other strategies. The bounds are in guesses, which replay exactly.

use ninefold::{Board, Count, DigitSet, Layout, Symmetry};

use crate::support::{board_of, limited, table};

#[test]
fn slow_boards_and_their_shuffles_are_decided_soon_after_the_fast_path_gives_up() {
    let (mut solver, mut escalations) = (limited("auto", 2500), 0);
    for row in table(include_str!("../data/slow-boards.tsv")) {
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
