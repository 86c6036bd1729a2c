//! The formula of a board with rules, as another SAT solver sees it.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use ninefold::strategies::Sat;
use ninefold::{Board, Cell, DigitSet, Rule, RuleKind, Solver};
use quickcheck::{Gen, TestResult, Testable};

use super::random::Case;
use crate::properties::strategies::solver;
use crate::support::for_all;

/// The assignments to all of the variables, auxiliary ones too, that satisfy a board's DIMACS formula.
fn models(board: &Board, most: u64) -> u64 {
    let mut text = Vec::new();
    Sat::write_dimacs(board, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let mut lines = text.lines().filter(|line| !line.starts_with('c'));
    let mut solver = BasicSolver::default();
    let count: usize = lines.next().unwrap().split(' ').nth(2).unwrap().parse().unwrap();
    let variables = Vec::from_iter((0..count).map(|_| solver.new_var_default()));
    for line in lines {
        let numbers = line.split(' ').map(|number| number.parse::<isize>().unwrap()).filter(|&number| number != 0);
        solver.add_clause_reuse(&mut numbers.map(|n| Lit::new(variables[n.unsigned_abs() - 1], n > 0)).collect());
    }
    let mut found = 0;
    while found < most && solver.solve_limited(&[]) == lbool::TRUE {
        found += 1;
        let other = variables.iter().map(|&variable| Lit::new(variable, solver.value_var(variable) != lbool::TRUE));
        solver.add_clause_reuse(&mut other.collect());
    }
    found
}

struct OneModelEach(RuleKind);

impl Testable for OneModelEach {
    fn result(&self, source: &mut Gen) -> TestResult {
        let case = Case::new(source, &[self.0]);
        let board =
            case.layout_text().parse().ok().and_then(|layout| Board::from_candidates(&layout, &case.candidates).ok());
        if let Some(board) = board {
            let count = case.grids.iter().filter(|grid| case.obeys(grid)).count() as u64;
            assert_eq!(models(&board, count + 1), count, "{}", board.to_string_with_layout());
        }
        TestResult::passed()
    }
}

#[test]
fn a_formula_has_one_model_for_each_solution() {
    RuleKind::ALL.iter().for_each(|&kind| for_all(3, OneModelEach(kind)));
}

#[test]
fn digits_that_may_be_missing_from_a_large_cage_add_no_models() {
    let grid = Solver::default().solve(&Board::empty(&"3x4".parse().unwrap())).unwrap().unwrap();
    let mut seen = std::collections::HashSet::new();
    let is_new = |cell: &&Cell| seen.insert(grid[**cell]);
    let cage = Vec::from_iter(grid.layout().cells().iter().step_by(5).filter(is_new).take(11).copied());
    let layout =
        grid.layout().with_rules([Rule::extra_region(cage.iter().map(|cell| (cell.row(), cell.column())))]).unwrap();
    // No cell has one candidate, so none is a given, and each digit has a variable in each cell of the cage.
    let two = |cell: Cell| {
        DigitSet::from(grid[cell])
            | grid[layout.cell(0, usize::from(grid[cell] == grid[layout.cells()[0]])).unwrap()].into()
    };
    let candidates = Vec::from_iter(
        layout.cells().iter().map(|&cell| if cage.contains(&cell) { layout.digits() } else { two(cell) }),
    );
    let board = Board::from_candidates(&layout, &candidates).unwrap();
    let count = solver("propagate").count(&board, u64::MAX).unwrap().found();
    assert_eq!((cage.len(), models(&board, count + 1)), (11, count));
}
