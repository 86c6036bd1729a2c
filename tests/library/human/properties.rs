//! Seeded properties over many layouts.

use ninefold::generate::{Generator, Kind};
use ninefold::human::{Rater, Technique};
use ninefold::{Board, Digit, DigitSet, Layout, Solver};

use super::explain_soundly;

/// A property of a seed.
fn for_all(cases: u64, property: fn(u64)) {
    crate::support::for_all(cases, property);
}

const SMALL: [&str; 8] = [
    "latin:1",
    "2x2",
    "latin:5",
    "latin:5+x",
    "2x3",
    "2x3+x",
    "jigsaw:AAAABBEABBBBEADDDDEFFFDDEECFFFECCCCC",
    "2x2+house:r1c1,r1c4,r4c1,r4c4",
];
const LARGE: [&str; 5] = ["3x3", "3x3+x", "3x3+windoku", "latin:7", "2x4"];

fn generate(layouts: &[&str], seed: u64, kind: Kind) -> Board {
    let layout: Layout = layouts[(seed % layouts.len() as u64) as usize].parse().unwrap();
    let settings = Generator::builder(seed).layout(&layout).kind(kind).timeout(std::time::Duration::MAX);
    settings.build().unwrap().board(0).unwrap()
}

/// Adds wrong candidates to a grid for as long as it has at most `solutions`. Such boards are hard for their size.
fn pencilmark_puzzle(seed: u64, solutions: u64) -> Board {
    let grid = generate(&SMALL, seed, Kind::Full);
    let (layout, side) = (grid.layout(), grid.layout().side());
    let mut marks: Vec<DigitSet> = grid.givens().map(|(_, digit)| digit.into()).collect();
    let mut order: Vec<usize> = (0..marks.len() * side).collect();
    order.sort_by_key(|&index| {
        (seed ^ index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(seed | 1)
    });
    let mut solver = Solver::default();
    for index in order {
        let before = marks[index / side];
        marks[index / side].insert(Digit::new((index % side + 1) as u8).unwrap());
        if solver.count(&Board::from_candidates(layout, &marks).unwrap(), solutions + 1).unwrap().found() > solutions {
            marks[index / side] = before;
        }
    }
    Board::from_candidates(layout, &marks).unwrap()
}

/// Minimal puzzles with extra houses are often so hard that the last techniques would take seconds on each.
fn is_quick(technique: &Technique) -> bool {
    technique.lowest_rating() < Technique::DynamicChainPlus.lowest_rating()
}

fn is_explained_as_it_is_rated(mut rater: Rater, board: &Board) {
    assert_eq!(explain_soundly(&mut rater, board).rated(), rater.rate(board).unwrap(), "{} {board}", board.layout());
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    for_all(60, |seed| {
        let rater = Rater::new().with_techniques(Technique::all().filter(|technique| !technique.is_nested()));
        is_explained_as_it_is_rated(rater, &pencilmark_puzzle(seed, 1));
    });
    for_all(20, |seed| {
        let rater = Rater::new().with_techniques(Technique::all().filter(is_quick));
        is_explained_as_it_is_rated(rater, &generate(&LARGE, seed, Kind::Unique));
    });
}

#[test]
fn nor_does_one_of_any_choice_of_techniques() {
    for_all(60, |seed| {
        let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
        let chosen = Technique::all().zip(0..).filter(|&(technique, bit)| bits >> bit & 1 != 0 && is_quick(&technique));
        let board =
            if bits >> 40 & 1 == 0 { generate(&["3x3"], seed, Kind::Unique) } else { pencilmark_puzzle(seed, 1) };
        is_explained_as_it_is_rated(Rater::new().with_techniques(chosen.map(|(technique, _)| technique)), &board);
    });
}

#[test]
fn only_the_uniqueness_patterns_can_lose_one_of_several_solutions() {
    for_all(25, |seed| {
        let board = pencilmark_puzzle(seed, 3);
        let mut solutions = Vec::new();
        let keep = |solution: &ninefold::Solution| {
            solutions.push(solution.clone());
            std::ops::ControlFlow::Continue(())
        };
        Solver::default().for_each(&board, keep).unwrap();
        let is_tried = |technique: &Technique| !technique.is_nested() || board.layout().side() < 5;
        for technique in Technique::all().filter(is_tried).filter(|technique| !technique.assumes_uniqueness()) {
            for step in Rater::new().instances(&board, technique).unwrap() {
                for solution in &solutions {
                    assert!(step.placement().is_none_or(|(cell, digit)| solution[cell] == digit), "{board}: {step}");
                    assert!(step.removals().iter().all(|&(cell, digit)| solution[cell] != digit), "{board}: {step}");
                }
            }
        }
    });
}

#[test]
fn large_boards_are_explained() {
    for (layout, clues) in [("4x4", 100), ("5x5", 360), ("8x8", 3500)] {
        let layout: Layout = layout.parse().unwrap();
        let settings = Generator::builder(1).layout(&layout).clues(clues).timeout(std::time::Duration::MAX);
        let settings = if layout.side() > 16 { settings.kind(Kind::Blanked) } else { settings };
        let blanked = settings.build().unwrap().board(0).unwrap();
        // A blanked grid is made unique by giving a cell in which two solutions differ.
        let mut values: Vec<u8> =
            layout.cells().iter().map(|&cell| blanked.given(cell).map_or(0, Digit::get)).collect();
        let board = |values: &[u8]| Board::from_values(&layout, values).unwrap();
        while let ninefold::Uniqueness::Multiple(one, other) = Solver::default().uniqueness(&board(&values)).unwrap() {
            let cell = *layout.cells().iter().find(|&&cell| one[cell] != other[cell]).unwrap();
            values[cell.index()] = one[cell].get();
        }
        let plain = Technique::all().filter(|technique| technique.lowest_rating().tenths() < 75);
        let explanation = explain_soundly(&mut Rater::new().with_techniques(plain), &board(&values));
        assert!(explanation.steps().len() > 20, "{layout}");
    }
}
