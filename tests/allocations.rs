//! A warm solver allocates nothing. The counting allocator is global, so this is a test program of its own.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Duration;

use allocation_counter::measure;
use ninefold::generate::Corpus;
use ninefold::{Board, CancelToken, Layout, Limits, Registry};

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(vec![0u8; 10]))).count_total, 1);
}

#[test]
fn building_a_9x9_board_allocates_nothing() {
    let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let allocations = measure(|| {
        let layout = Layout::classic();
        black_box(text.parse::<Board>().unwrap().clone());
        black_box(Board::from_values(&layout, &[0; 81]).unwrap());
        black_box(Board::from_candidates(&layout, &[layout.digits(); 81]).unwrap());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_warm_solver_allocates_nothing_for_a_9x9_puzzle() {
    let corpora = ["easy", "minimal", "hard", "multiple", "unsolvable"].map(|name| Corpus::named(name).unwrap());
    let boards: Vec<Board> = corpora.iter().flat_map(|corpus| corpus.boards().into_iter().take(10)).collect();
    let limits = Limits::new().guesses(20_000).time(Duration::from_secs(60)).cancel(CancelToken::new());
    for spec in ["naive", "min-box", "dlx", "propagate", "propagate:infer=alldiff,order=random", "simd", "auto"] {
        let mut solver = Registry::builtin().build(spec).unwrap().with_limits(limits.clone());
        // One easy board is enough to warm it for the hardest.
        solver.solve(&boards[0]).unwrap();
        let allocations = measure(|| {
            for board in &boards {
                black_box((solver.solve(board).ok(), solver.uniqueness(board).ok(), solver.count(board, 50).ok()));
                black_box(solver.for_each(board, |_| ControlFlow::Break(())).ok());
            }
        });
        assert_eq!(allocations.count_total, 0, "{spec}");
    }
}

#[test]
fn nor_for_other_houses_even_when_they_change() {
    let boards = ["3x3+x", "3x3+windoku", "latin:9"].map(|spec| Board::empty(&spec.parse().unwrap()));
    for spec in ["simd", "auto"] {
        let mut solver = Registry::builtin().build(spec).unwrap();
        solver.solve(&boards[0]).unwrap();
        let allocations = measure(|| boards.iter().for_each(|board| drop(black_box(solver.uniqueness(board)))));
        assert_eq!(allocations.count_total, 0, "{spec}");
    }
}
