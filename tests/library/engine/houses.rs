//! `simd` on 9x9 boards with any houses.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ninefold::{Board, Cell, DigitSet, Layout, Registry, Solution, Solver};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::support::solver;

const JIGSAW: &str = "jigsaw:AAACCCCCCAAABBBBBCAADBEBBCCDADBEEFFFDDDEEEFFFDDGEHEFIFGDGEHIIIFGGGHHHHIIGGGHHHIII";

fn grid_of(layout: &Layout) -> Solution {
    solver("auto").solve(&Board::empty(layout)).unwrap().unwrap()
}

/// A Latin square and so many scattered houses, with a grid that obeys them.
fn scattered(houses: usize, rng: &mut impl Rng) -> (Layout, Solution) {
    let (latin, mut builder) = (Layout::latin(9).unwrap(), Layout::builder(9));
    let grid = grid_of(&latin);
    for _ in 0..houses {
        let any_place =
            |digit| latin.cells().iter().filter(|&&cell| grid[cell] == digit).min_by_key(|_| rng.next_u64());
        builder = builder.house(latin.digits().iter().filter_map(any_place).map(|cell| (cell.row(), cell.column())));
    }
    (builder.build().unwrap(), grid)
}

fn solutions(solver: &mut Solver, board: &Board) -> Option<HashSet<Solution>> {
    let mut found = HashSet::new();
    let count = solver.for_each(board, |solution| {
        assert!(found.insert(solution.clone()), "{solution} came twice");
        if found.len() < 200 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count.unwrap().is_exact().then_some(found)
}

#[test]
fn every_level_finds_what_dlx_finds_with_the_same_counters() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let named = ["3x3+x", "3x3+windoku", "3x3+x+windoku", "latin:9", JIGSAW].map(|spec| spec.parse().unwrap());
    let mut layouts = Vec::from(named.map(|layout: Layout| (layout.clone(), grid_of(&layout))));
    // With the rows and columns, these lie on each side of 32 houses and of 64.
    layouts.extend([1, 14, 15, 46, 47, 60].map(|houses| scattered(houses, &mut rng)));
    let mut levels = Vec::new();
    for level in ["best", "avx2", "sse4.2", "sse2"] {
        match Registry::builtin().build(&format!("simd:level={level}")) {
            Ok(solver) => levels.push(solver),
            Err(error) => assert!(error.to_string().contains("this CPU lacks"), "{error}"),
        }
    }
    assert!(levels.len() >= if cfg!(target_arch = "x86_64") { 2 } else { 1 });
    let mut seen = [0; 3];
    for (layout, grid) in layouts.iter().cycle().take(20 * layouts.len()) {
        let (percent, has_pencilmarks) = (22 + rng.next_u64() % 20, rng.next_u64() % 2 == 0);
        let candidates = |&cell: &Cell| match rng.next_u64() % 100 {
            roll if roll < percent => grid[cell].into(),
            99 if has_pencilmarks => layout.digits() - grid[cell].into(),
            _ => layout.digits(),
        };
        let candidates: Vec<DigitSet> = layout.cells().iter().map(candidates).collect();
        let values = Vec::from_iter(candidates.iter().map(|set| set.single().map_or(0, u8::from)));
        let board = if has_pencilmarks {
            Board::from_candidates(layout, &candidates)
        } else {
            Board::from_values(layout, &values)
        };
        let board = board.unwrap();
        let Some(expected) = solutions(&mut solver("dlx"), &board) else { continue };
        seen[expected.len().min(2)] += 1;

        let mut observed = solver("simd");
        observed.observe(&board, u64::MAX, drop).unwrap();
        for level in &mut levels {
            assert_eq!(solutions(level, &board).as_ref(), Some(&expected), "{layout} {board}");
            assert_eq!(level.stats(), observed.stats(), "{layout} {board}");
        }
    }
    assert!(seen.iter().all(|&boards| boards >= 10), "none, one and many solutions: {seen:?}");
}

#[test]
fn the_last_of_many_houses_binds() {
    // Each of 60 houses is the first row again, and so says nothing. The diagonal comes after them all.
    let row = Vec::from_iter((1..=9).map(|column| format!("r1c{column}"))).join(",");
    let diagonal = Vec::from_iter((1..=9).map(|n| format!("r{n}c{n}"))).join(",");
    let layout = format!("3x3{}+house:{diagonal}", format!("+house:{row}").repeat(60));
    let board = Board::empty(&layout.parse().unwrap());
    assert!(board.layout().houses().len() > 64);
    solver("simd").solve(&board).unwrap().unwrap().check(&board).unwrap();
}
