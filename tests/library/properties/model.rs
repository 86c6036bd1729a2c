//! Validation and symmetries.

use std::collections::HashSet;

use ninefold::{BoardError, Layout, Solver, Symmetry};

use super::boards::{Cells, Easy, Sparse};
use super::strategies::solutions;
use crate::support::for_all;

#[test]
fn validation_agrees_with_a_hash_set() {
    fn property(cells: Cells) {
        let given = |cell: ninefold::Cell| cells.candidates[cell.index()].single();
        let mut seen = HashSet::new();
        let is_valid = (cells.layout.houses()).all(|house| {
            house.cells().iter().filter_map(|&cell| given(cell)).all(|digit| seen.insert((house.index(), digit)))
        });
        match cells.board() {
            Ok(_) => assert!(is_valid),
            Err(BoardError::Clash(clash)) => {
                let (house, [first, second]) = (cells.layout.houses().nth(clash.house_index()).unwrap(), clash.cells());
                assert!(!is_valid && first < second && house.kind() == clash.house_kind());
                for cell in [first, second] {
                    assert!(house.cells().contains(&cell) && given(cell) == Some(clash.digit()));
                }
            }
            Err(error) => panic!("{error}"),
        }
    }
    for_all(1000, property as fn(_));
}

#[test]
fn a_symmetry_maps_the_solutions_onto_those_of_its_image() {
    fn property(easy: Easy, seed: u64, index: u64) {
        let (board, solver) = (easy.board(), &mut Solver::default());
        let symmetry = Symmetry::random(board.layout(), seed, index);
        let image = symmetry.apply(&board);
        assert_eq!((image.layout(), image.has_pencilmarks()), (board.layout(), board.has_pencilmarks()));
        let mapped = solutions(solver, &board).unwrap().iter().map(|one| symmetry.apply_to_solution(one)).collect();
        assert_eq!(HashSet::<_>::from_iter(solutions(solver, &image).unwrap()), mapped);
    }
    for_all(400, property as fn(_, _, _));
}

#[test]
fn counts_of_sparse_boards_survive_symmetries() {
    fn property(Sparse(board): Sparse, seed: u64) {
        let image = Symmetry::random(board.layout(), seed, 0).apply(&board);
        assert_eq!(Solver::default().count(&image, 2000), Solver::default().count(&board, 2000));
    }
    for_all(100, property as fn(_, _));
}

/// Each number is the size of the group of movements, worked out by hand.
#[test]
fn symmetries_reach_every_movement_of_the_cells() {
    for (layout, movements) in [("2x2", 2 * 8 * 8), ("latin:3", 2 * 6 * 6), ("3x3+x", 96), ("3x3+windoku", 8 * 4 * 4)] {
        let layout: Layout = layout.parse().unwrap();
        // Two boards whose cells have as many candidates as their row's number, and their column's.
        let probes = [ninefold::Cell::row, ninefold::Cell::column].map(|line| {
            let candidates =
                |&cell| layout.digits().iter().take(if line(cell) == 0 { 0 } else { line(cell) + 1 }).collect();
            ninefold::Board::from_candidates(&layout, &Vec::from_iter(layout.cells().iter().map(candidates))).unwrap()
        });
        let movement = |index| {
            let images = probes.each_ref().map(|probe| Symmetry::random(&layout, 1, index).apply(probe));
            images.map(|image| Vec::from_iter(layout.cells().iter().map(|&cell| image.candidates(cell).len())))
        };
        assert_eq!((0..2000).map(movement).collect::<HashSet<_>>().len(), movements, "{layout}");
    }
}
