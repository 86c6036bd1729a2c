//! A 9x9 puzzle for the exact-cover crates, with the givens simplified away so that each has the least to build.

use std::ops::ControlFlow;

use dlx::choose::{mrv_chooser, no_tiebreak, prefer_any};
use exact_covers::{DlSolver, Solver};

pub struct Matrix {
    items: usize,
    options: Vec<[usize; 4]>,
}

/// The items that a digit, counted from zero, covers in a cell.
fn items_of(cell: usize, digit: usize) -> [usize; 4] {
    let (row, column) = (cell / 9, cell % 9);
    [cell, 81 + row * 9 + digit, 162 + column * 9 + digit, 243 + (row / 3 * 3 + column / 3) * 9 + digit]
}

impl Matrix {
    pub fn new(values: [u8; 81]) -> Self {
        let mut covered = [false; 324];
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            items_of(cell, usize::from(value) - 1).iter().for_each(|&item| covered[item] = true);
        }
        let mut items = 0;
        let renumbered = covered.map(|covered| {
            items += usize::from(!covered);
            items.wrapping_sub(1)
        });
        let options = (0..729).map(|option| items_of(option / 9, option % 9));
        let open = options.filter(|option| option.iter().all(|&item| !covered[item]));
        Self { items, options: open.map(|option| option.map(|item| renumbered[item])).collect() }
    }

    pub fn count_with_dlx(&self, limit: usize) -> usize {
        let options: Vec<Vec<_>> =
            self.options.iter().map(|option| option.map(|item| item as dlx::Uint).to_vec()).collect();
        let mut problem = dlx::x::make_problem(self.items as dlx::Uint, 0, &options, dlx::OptOrder::Seq);
        let (mut solver, mut chooser) = (dlx::Solver::new(&mut problem), mrv_chooser(prefer_any(), no_tiebreak()));
        (0..limit).take_while(|_| solver.next_solution(&mut chooser)).count()
    }

    pub fn count_with_dlx_rs(&self, limit: usize) -> usize {
        let mut solver = dlx_rs::Solver::new(self.items);
        for (name, option) in self.options.iter().enumerate() {
            solver.add_option(name, &option.map(|item| item + 1));
        }
        solver.take(limit).count()
    }

    pub fn count_with_exact_covers(&self, limit: usize) -> usize {
        let items: Vec<usize> = (0..self.items).collect();
        let mut solver = DlSolver::<usize, ()>::new(&items, &[]);
        self.options.iter().for_each(|option| solver.add_option(option, []));
        let mut count = 0;
        solver.solve(|_| {
            count += 1;
            if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        count
    }
}
