//! Rules beyond houses: their text, their faults, and the engines at their edges. `tests/properties` has their meanings.

use std::time::Duration;

use ninefold::strategies::{Naive, Propagate};
use ninefold::{
    Board, BoardError, Count, Digit, Halt, Layout, Limits, Rule, RuleKind, Search, Solution, SolutionError, SolveError,
    Solver, StopReason, Strategy, Symmetry,
};

use crate::support::{limited, solver};

fn layout(text: &str) -> Layout {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn count(spec: &str, board: &Board) -> Count {
    solver(spec).count(board, u64::MAX).unwrap()
}

#[test]
fn a_malformed_rule_is_named_with_its_cells() {
    for (rule, cause) in [
        ("cage:r1c1,r1c2=18", "the rule cage:r1c1,r1c2=18 cannot add up to 18: its sum must be from 3 to 17"),
        ("cage:r1c1,r1c1=4", "the rule cage:r1c1,r1c1=4 has r1c1 twice"),
        ("cage:r1c1,r10c1=4", "has r10c1, which is off a 9x9 board"),
        ("cage:r1c1-r1c9,r2c1", "has 10 cells, but there are only 9 different digits"),
        ("cage:r1c1,r1c2=4,5", "takes one number, not 2"),
        ("cage:r1c1/r1c2=4", "takes one list of cells"),
        ("cage=4", "has no cells"),
        ("cage:r1c1=x", "'x' in the rule cage:r1c1=x is not a number"),
        ("cage:r1c1=99999999999", "is not a number"),
        ("cage:a1=3", "'a1' in the rule cage:a1=3 is not a cell"),
        ("cage:r1c1-r2c3=3", "'r1c1-r2c3' in the rule cage:r1c1-r2c3=3 is not along a row"),
        ("cage:r1c1-r1c99999999999=3", "is not along a row"),
        ("thermo:r1c1", "needs 2 cells or more"),
        ("thermo:r1c1,r1c2=3", "takes no number"),
        ("thermos:r1c1,r1c2", "did you mean +thermo?"),
        ("arrow:r1c1,r1c2", "needs two groups of cells"),
        ("arrow:r1c1/r2c1-r2c9,r3c1", "the rule arrow:r1c1/r2c1,r2c2,"),
        ("arrow:r1c1-r1c7/r2c1", "has more than 6 cells in its circle"),
        ("clone:r1c1,r1c2/r5c5", "needs two groups of the same size"),
        ("difference:r1c1,r1c2=9", "cannot be obeyed with the digits 1 to 9"),
        ("ratio:r1c1,r1c2,r1c3", "needs 2 cells, not 3"),
        ("sandwich:r1c1-r1c8=5", "needs a whole row or column"),
        ("sandwich:r1c1-r1c9", "needs one number"),
        ("skyscraper:r1c1-r1c9=10", "cannot be obeyed"),
        ("little-killer:r1c2-r3c4=5", "needs a whole diagonal"),
        ("little-killer:r5c5=5", "needs a whole diagonal"),
        ("quadruple:r1c1,r1c2,r2c1,r2c2=1,10", "has 10, which is not from 1 to 9"),
        ("table:r1c1,r1c2=1,2/3", "has 2 cells, but 1 digits in row 2"),
        ("anti-knight:r1c1", "takes no cells"),
        ("\u{1b}[2J", "\\u{1b}[2j"),
    ] {
        let message = format!("3x3+{rule}").parse::<Layout>().unwrap_err().to_string();
        assert!(message.contains(cause), "{rule}: {message}");
    }
    let far = Layout::classic().with_rules([Rule::odd([(usize::MAX, 0)])]).unwrap_err();
    assert!(far.to_string().contains("off a 9x9 board"));
}

#[test]
fn rules_that_would_fill_the_memory_are_refused() {
    let clues = (0..64).map(|row| Rule::row_indexer((0..64).map(move |column| (row, column))));
    let error = Layout::boxed(8, 8).unwrap().with_rules(clues).unwrap_err();
    assert!(error.to_string().contains("too large to hold"), "{error}");
}

#[test]
fn no_text_of_a_rule_panics_or_prints_as_another() {
    let cells =
        ["", ":r1c1", ":r1c1,r2c2", ":r1c1-r1c2/r2c1", ":r1c1,r1c1", ":r1c1,r1c2,r1c1", ":r1c1-r4c1", ":r1c1-r4c4"];
    let mut built = 0;
    for (base, kind) in
        ["latin:1", "latin:2", "2x2"].iter().flat_map(|base| RuleKind::ALL.iter().map(move |kind| (base, kind)))
    {
        for (cells, numbers) in
            cells.iter().flat_map(|cells| ["", "=0", "=1", "=4", "=1,2", "=1/2", "=1000000"].map(|n| (cells, n)))
        {
            let Ok(parsed) = format!("{base}+{kind}{cells}{numbers}").parse::<Layout>() else { continue };
            assert_eq!(layout(&parsed.to_string()), parsed);
            let board = Board::empty(&parsed);
            assert_eq!(count("auto", &board), count("naive", &board), "{parsed}");
            let image = Symmetry::random(&parsed, built, 0).apply(&board);
            assert_eq!(count("auto", &image), count("auto", &board), "{parsed}");
            built += 1;
        }
    }
    assert!(built > 200, "{built}");
}

#[test]
fn givens_that_break_a_rule_are_named() {
    let fault = |rules: &str, text: &str| {
        let values: Vec<u8> = format!("{text:0<16}").bytes().map(|digit| digit - b'0').collect();
        let Err(BoardError::Breach(breach)) = Board::from_values(&layout(&format!("2x2+{rules}")), &values) else {
            panic!("{text} passes {rules}")
        };
        breach.to_string()
    };
    assert_eq!(
        fault("cage:r1c1,r1c2=5", "34"),
        "the rule cage:r1c1,r1c2=5 is broken by 3 at r1c1, 4 at r1c2, which add up to 7"
    );
    assert_eq!(fault("anti-knight", "1000001"), "the rule anti-knight is broken by 1 at r1c1, 1 at r2c3");
    assert_eq!(fault("thermo:r1c1,r1c2", "4"), "the rule thermo:r1c1,r1c2 is broken by 4 at r1c1");
    let grid = [1, 4, 2, 3, 3, 2, 4, 1, 4, 3, 1, 2, 2, 1, 3, 4];
    assert!(matches!(Solution::from_values(&layout("2x2+even:r1c1"), &grid), Err(SolutionError::Invalid(_))));
}

#[test]
fn a_strategy_that_has_not_opted_in_is_refused() {
    /// It says what it is told to, and ignores rules either way.
    struct Blind(bool);

    impl Strategy for Blind {
        fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            Naive::new().search(&Board::empty(&board.layout().without_rules()), search)
        }

        fn takes_rules(&self) -> bool {
            self.0
        }
    }

    let board = Board::empty(&layout("2x2+even:r1c1"));
    let mut refused = Solver::new(Blind(false));
    assert!(refused.prepare(board.layout()).unwrap_err().to_string().contains("+even"));
    assert!(matches!(refused.count(&board, 0), Err(SolveError::Unsupported(_))));
    assert!(matches!(refused.solve(&board), Err(SolveError::Unsupported(_))));
    assert!(matches!(Solver::new(Blind(true)).solve(&board), Err(SolveError::WrongSolution(_))));
    for spec in ["dlx", "simd", "walk", "anneal", "human"] {
        let board = Board::empty(&layout("3x3+even:r1c1"));
        assert!(matches!(solver(spec).solve(&board), Err(SolveError::Unsupported(_))), "{spec}");
    }
}

#[test]
fn a_symmetry_moves_the_rules_and_keeps_the_solutions() {
    let board = Board::empty(&layout("2x2+cage:r1c1,r1c2=3+thermo:r3c1,r4c1+x-sum:r1c4-r4c4=10"));
    let solution = Solver::default().solve(&board).unwrap().unwrap();
    let mut layouts = std::collections::HashSet::new();
    for index in 0..64 {
        let symmetry = Symmetry::random(board.layout(), 1, index);
        let image = symmetry.apply(&board);
        assert_eq!(symmetry.apply_to_solution(&solution).check(&image), Ok(()));
        assert_eq!(symmetry.inverse().apply(&image), board);
        layouts.insert(image.layout().clone());
    }
    assert_eq!(layouts.len(), 8);
    let renames =
        |text| (0..8).any(|index| Symmetry::random(&layout(text), 1, index).apply_to_digit(Digit::MIN) != Digit::MIN);
    assert!(renames("3x3+anti-knight") && !renames("3x3+anti-knight+odd:r1c1"));
}

/// A grid with one cell in three blanked, under dominoes and longer sums taken from it.
fn with_sums(side: usize) -> (Board, Vec<u8>) {
    let (houses, root) = (Layout::for_side(side).unwrap(), side.isqrt());
    let value = |(row, column): (usize, usize)| ((row % root * root + row / root + column) % side + 1) as u8;
    let total = |cells: &[(usize, usize)]| cells.iter().map(|&cell| u32::from(value(cell))).sum();
    let mut rules = Vec::new();
    for (row, column) in (0..side).flat_map(|row| (0..side - 1).step_by(2).map(move |column| (row, column))) {
        let cells = [(row, column), (row, column + 1)];
        rules.push(Rule::cage(cells, total(&cells)));
    }
    let diagonal: Vec<_> = (0..side).map(|place| (place, place)).collect();
    let half_column: Vec<_> = (0..side / 2).map(|row| (row, side - 1)).collect();
    rules.extend([
        Rule::little_killer(diagonal.clone(), total(&diagonal)),
        Rule::cage(half_column.clone(), total(&half_column)),
    ]);
    let grid: Vec<u8> = houses.cells().iter().map(|cell| value((cell.row(), cell.column()))).collect();
    let givens: Vec<u8> = (0..).zip(&grid).map(|(index, &value)| if index % 3 == 0 { 0 } else { value }).collect();
    (Board::from_values(&houses.with_rules(rules).unwrap(), &givens).unwrap(), grid)
}

#[test]
fn sums_hold_at_the_largest_side_of_each_engine() {
    for side in [16, 25, 64] {
        let (board, grid) = with_sums(side);
        for spec in ["auto", "propagate:derive=false"] {
            let solution = solver(spec).uniqueness(&board).unwrap();
            assert_eq!(solution, ninefold::Uniqueness::Unique(Solution::from_values(board.layout(), &grid).unwrap()));
        }
    }
}

#[test]
fn a_pill_too_long_for_a_vector_is_still_solved() {
    // The shaft goes over two cells 77 times, and only with two 9s does that make four different digits.
    let shaft = std::iter::repeat_n([(4, 4), (5, 6)], 77).flatten();
    let layout = Layout::classic().with_rules([Rule::arrow([(0, 0), (0, 1), (0, 2), (0, 3)], shaft)]).unwrap();
    let board = Board::empty(&layout);
    let solution = Solver::default().solve(&board).unwrap().unwrap();
    assert!(solution.check(&board).is_ok() && solution.to_string().starts_with("1386"));
}

#[test]
fn derived_constraints_save_guesses_and_change_no_answer() {
    let boards = ninefold::generate::Corpus::named("killer").unwrap().boards();
    let mut guesses = [0, 0];
    for board in &boards[..5] {
        let mut solvers = [true, false].map(|derive| Solver::new(Propagate::new().derive(derive)));
        assert_eq!(solvers[0].uniqueness(board), solvers[1].uniqueness(board));
        (0..2).for_each(|side| guesses[side] += solvers[side].stats().guesses());
    }
    assert!(guesses[0] < guesses[1], "{guesses:?}");
}

#[test]
fn a_search_with_rules_keeps_its_limits_and_starts_afresh() {
    let board = Board::empty(&layout("3x3+anti-knight+cage:r1c1,r1c2=9"));
    let mut timed = Solver::default().with_limits(Limits::new().time(Duration::from_millis(10)));
    assert_eq!(timed.count(&board, u64::MAX), Err(SolveError::Stopped(StopReason::Time)));
    let mut warm = limited("auto", 2000);
    let runs = [(); 2].map(|()| (warm.count(&board, u64::MAX), warm.stats().clone()));
    assert_eq!(runs[0], runs[1]);
    assert_eq!((&runs[0].0, runs[0].1.guesses()), (&Err(SolveError::Stopped(StopReason::Guesses)), 2000));
}

/// On a 16x16 these are too large to define with the layout, and wait for a solver.
#[test]
fn rules_that_are_defined_late_mean_the_same() {
    let grid = Solver::default().solve(&Board::empty(&layout("4x4"))).unwrap().unwrap();
    let values = Vec::from_iter(grid.digits().iter().map(|digit| digit.get()));
    let mut holed = values.clone();
    holed[16..32].fill(0);
    let row = Vec::from_iter(values[16..32].iter().map(|&value| u32::from(value)));
    let ends = [1, 16].map(|end| row.iter().position(|&value| value == end).unwrap());
    let sandwich: u32 = row[ends[0].min(ends[1]) + 1..ends[0].max(ends[1])].iter().sum();
    for (rule, truth) in [("sandwich", sandwich), ("x-sum", row[..row[0] as usize].iter().sum())] {
        for (clue, solutions) in [(truth, 1), (truth + 1, 0)] {
            let layout = layout(&format!("4x4+{rule}:r2c1-r2c16={clue}"));
            assert_eq!(Board::from_values(&layout, &values).is_ok(), solutions == 1, "{rule}");
            for spec in ["naive", "propagate", "sat", "auto"] {
                assert_eq!(
                    count(spec, &Board::from_values(&layout, &holed).unwrap()),
                    Count::Exact(solutions),
                    "{rule} {spec}"
                );
            }
        }
    }
}
