//! Layouts and boards refuse what is malformed, and say where.

use ninefold::{Board, BoardError, Cell, Digit, DigitSet, HouseKind, Layout, Solution, SolutionError, SolveError};

use super::ALL;
use crate::support::solver;

#[test]
fn a_layout_prints_as_text_that_parses_back() {
    for spec in
        ["3x3", "2x3+x", "8x8", "1x5", "3x3+x+windoku", "latin:1", "jigsaw:AABB+x", "2x2+house:r1c1,r2c3,r3c2,r4c4"]
    {
        assert_eq!(spec.parse::<Layout>().unwrap().to_string(), spec);
    }
    let numbered = Layout::jigsaw((0..64 * 64).map(|cell| (cell + 1) % (64 * 64) / 64)).unwrap();
    assert_eq!(numbered.to_string().parse::<Layout>().unwrap(), numbered);
    assert_eq!("jigsaw:7,7,10,10".parse::<Layout>(), "jigsaw:AABB".parse());
}

#[test]
fn the_classic_layout_is_the_same_however_it_is_made() {
    assert!(Layout::boxed(3, 3).unwrap().is_classic());
    assert!("3X3".parse::<Layout>().unwrap().is_classic());
    assert!(!"3x3+x".parse::<Layout>().unwrap().is_classic());
}

#[test]
fn the_usual_boxes_are_wide() {
    let specs = [1, 4, 6, 7, 12, 16, 64].map(|side| Layout::for_side(side).unwrap().to_string());
    assert_eq!(specs, ["latin:1", "2x2", "2x3", "latin:7", "3x4", "4x4", "8x8"]);
}

#[test]
fn a_malformed_layout_names_the_fault() {
    for (spec, cause) in [
        ("jigsaw:AAAB", "region 'A' (from r1c1) has 3, and region 'B' (from r2c2) has 1"),
        ("jigsaw:AAB", "3 region labels do not fill a square"),
        ("jigsaw:", "from 1 to 64, not 0"),
        ("9x9", "a 9x9 board is 3x3"),
        ("0x3", "from 1 to 64, not 0"),
        ("latin:65", "from 1 to 64, not 65"),
        ("18446744073709551615x2", "the limit is 64"),
        ("2x3+windoku", "square side"),
        ("3x3+killer", "unknown addition '+killer'"),
        ("2x2+house:r1c1,r2c2", "extra house 1 has 2 cells, but needs 4"),
        ("2x2+house:r1c1,r1c1,r2c2,r3c3", "extra house 1 has r1c1 twice"),
        ("2x2+house:r1c5", "r1c5, which is off a 4x4 board"),
        ("2x2+house:r0c1", "'r0c1' in an extra house is not a cell"),
        ("\u{1b}[2J", "unknown layout '\\u{1b}[2J'"),
    ] {
        let message = spec.parse::<Layout>().unwrap_err().to_string();
        assert!(message.contains(cause), "{spec}: {message}");
    }
}

#[test]
fn a_clash_names_its_house_digit_and_cells() {
    for (spec, cells, kind, message) in [
        ("3x3", [0, 6], HouseKind::Row, "two 5s in row 1, at r1c1 and r1c7"),
        ("3x3", [8, 80], HouseKind::Column, "two 5s in column 9, at r1c9 and r9c9"),
        ("3x3", [30, 50], HouseKind::Box, "two 5s in box 5, at r4c4 and r6c6"),
        ("3x3+x", [8, 72], HouseKind::Diagonal, "two 5s in diagonal 2, at r1c9 and r9c1"),
        ("3x3+windoku", [50, 70], HouseKind::Window, "two 5s in window 4, at r6c6 and r8c8"),
    ] {
        let mut values = [0; 81];
        cells.iter().for_each(|&cell| values[cell] = 5);
        let Err(BoardError::Clash(clash)) = Board::from_values(&spec.parse().unwrap(), &values) else {
            panic!("{spec}")
        };
        assert_eq!((clash.house_kind(), clash.digit().get(), clash.cells().map(Cell::index)), (kind, 5, cells));
        assert_eq!(clash.to_string(), message);
    }
}

#[test]
fn two_equal_givens_clash_exactly_when_they_share_a_house() {
    let classic = Layout::classic();
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut values = [0; 81];
        (values[a], values[b]) = (1 + (a % 9) as u8, 1 + (a % 9) as u8);
        let share = a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
        assert_eq!(Board::from_values(&classic, &values).is_err(), share, "cells {a} and {b}");
    }
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let classic = Layout::classic();
    assert_eq!(Board::from_values(&classic, &[0; 80]).unwrap_err().to_string(), "80 cells, but the layout has 81");
    for cell in 0..81 {
        for value in [10, 15, 16, 17, 65, 129, 255] {
            let mut values = [0; 81];
            values[cell] = value;
            let message = format!("{value} at {} is too large: the digits end at 9", classic.cells()[cell]);
            assert_eq!(Board::from_values(&classic, &values).unwrap_err().to_string(), message);
        }
    }
    let ten = DigitSet::from(Digit::new(10).unwrap());
    assert!(matches!(Board::from_candidates(&classic, &[ten; 81]), Err(BoardError::OutOfRange { value: 10, .. })));
}

#[test]
fn a_solution_is_full_and_keeps_the_givens() {
    let layout = Layout::latin(2).unwrap();
    assert_eq!(Solution::from_values(&layout, &[1, 2, 2, 0]), Err(SolutionError::Blank(layout.cells()[3])));
    let solution = Solution::from_values(&layout, &[1, 2, 2, 1]).unwrap();
    assert_eq!(solution.check(&Board::empty(&layout)), Ok(()));
    let fault = solution.check(&Board::from_values(&layout, &[0, 1, 0, 0]).unwrap()).unwrap_err();
    assert_eq!(fault.to_string(), "r1c2 holds 2, which the puzzle does not allow there");
    assert_eq!(solution.check(&Board::empty(&Layout::classic())), Err(SolutionError::OtherLayout));
}

#[test]
fn simd_refuses_a_rule_that_it_does_not_know() {
    for spec in ["2x3+x", "4x4+windoku", "latin:8", "latin:10", "5x5", "2x2+house:r1c1,r2c3,r3c2,r4c4"] {
        let outcome = solver("simd").solve(&Board::empty(&spec.parse().unwrap()));
        assert!(matches!(outcome, Err(SolveError::Unsupported(_))), "{spec}");
    }
}

#[test]
fn simd_fills_every_shape_of_box() {
    let mut solver = solver("simd");
    for (height, width) in (1..=16).flat_map(|height| (1..=16 / height).map(move |width| (height, width))) {
        let board = Board::empty(&Layout::boxed(height, width).unwrap());
        solver.solve(&board).unwrap().unwrap().check(&board).unwrap();
    }
}

#[test]
fn the_deepest_search_fits_a_small_stack() {
    // Two candidates in every cell of the largest board: thousands of levels, none of them hard.
    let layout = Layout::latin(64).unwrap();
    let pair = |cell: &Cell| DigitSet::from_bits(0b11 << ((cell.row() ^ cell.column()) & !1));
    let board = Board::from_candidates(&layout, &layout.cells().iter().map(pair).collect::<Vec<_>>()).unwrap();
    let search = move || {
        for spec in ALL.into_iter().filter(|&spec| spec != "simd") {
            solver(spec).solve(&board).unwrap().unwrap().check(&board).unwrap();
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}
