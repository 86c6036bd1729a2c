//! The searches behind the findings. Each one's result is kept at once, so a limit loses nothing.

use std::sync::Mutex;

use super::budget::Budget;
use super::{Analysis, Clues, Findings, board_with, candidates_of, clash};
use crate::search::threads::lock;
use crate::{Board, DigitSet, Solution, SolveError, Solver, Strategy, Uniqueness};

impl<S: Strategy> Solver<S> {
    /// Finds the digits that each cell takes in some solution, and the givens that can go.
    ///
    /// The digits take at most one search for each candidate, however many solutions there are. The solver's limits hold
    /// for all the searches together, and [`Solver::stats`] is that of one of them.
    ///
    /// ```
    /// use ninefold::{Board, Solver};
    ///
    /// let board: Board = ".4.......3..2...".parse()?;
    /// let analysis = Solver::default().analyse(&board)?;
    /// let open = board.layout().cells().iter().filter(|&&cell| analysis.digits(cell).len() > 1);
    /// assert_eq!(open.count(), 10);
    /// assert_eq!(analysis.removable_givens(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn analyse(&mut self, board: &Board) -> Result<Analysis, SolveError> {
        let mut findings = Findings::none(board);
        let uniqueness = findings.find(&mut Budget::new(self), board)?;
        Ok(Analysis { uniqueness, findings })
    }

    /// All that [`Solver::analyse`] finds, and then the rules that can go or the clues that clash. At a limit it gives
    /// what is certain by then.
    ///
    /// A board with fewer clues may be far harder, so set a limit on any strategy but the default. A strategy that refuses
    /// the board shows in [`Findings::stopped`] too.
    ///
    /// ```
    /// let draft = "..1.........4...@2x2+even:r4c4+cage:r1c1,r1c2=3".parse()?;
    /// let findings = ninefold::Solver::default().findings(&draft);
    /// assert_eq!(findings.clash().map(|clash| (clash.givens.len(), clash.rules.len())), Some((1, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn findings(&mut self, board: &Board) -> Findings {
        let mut findings = Findings::none(board);
        let budget = &mut Budget::new(self);
        findings.stopped = findings.find(budget, board).and_then(|_| findings.find_among_rules(budget, board)).err();
        findings
    }
}

impl Findings {
    fn none(board: &Board) -> Self {
        let possible = candidates_of(board);
        let digits = vec![DigitSet::EMPTY; possible.len()];
        Self { stopped: None, uniqueness: None, digits, possible, removable: None, clash: None }
    }

    fn find(&mut self, budget: &mut Budget<'_>, board: &Board) -> Result<Uniqueness, SolveError> {
        let mut found = Vec::new();
        let outcome = budget.find(board, 2, &mut found);
        found.iter().for_each(|solution| self.add(solution));
        outcome?;
        let uniqueness = match (found.pop(), found.pop()) {
            (Some(second), Some(first)) => Uniqueness::Multiple(first, second),
            (Some(only), None) => Uniqueness::Unique(only),
            _ => Uniqueness::None,
        };
        self.uniqueness = Some(uniqueness.clone());
        if !matches!(uniqueness, Uniqueness::Multiple(..)) {
            self.possible.clone_from(&self.digits);
        }
        match &uniqueness {
            Uniqueness::None => Ok(()),
            Uniqueness::Unique(_) => find_removable_givens(budget, board, self.removable.insert(Clues::default())),
            Uniqueness::Multiple(..) => self.find_other_digits(budget, board),
        }?;
        Ok(uniqueness)
    }

    fn find_among_rules(&mut self, budget: &mut Budget<'_>, board: &Board) -> Result<(), SolveError> {
        match (&self.uniqueness, &mut self.removable) {
            (Some(Uniqueness::None), _) => clash::shrink(budget, board, self.clash.insert(clash::all_clues(board))),
            (_, Some(removable)) => find_removable_rules(budget, board, &self.digits, removable),
            _ => Ok(()),
        }
    }

    fn add(&mut self, solution: &Solution) {
        self.digits.iter_mut().zip(solution.digits()).for_each(|(seen, &digit)| seen.insert(digit));
    }

    /// Asks each cell for a digit not yet seen there, until there is none. A solution speaks for every cell at once.
    fn find_other_digits(&mut self, budget: &mut Budget<'_>, board: &Board) -> Result<(), SolveError> {
        let (cells, shared) = (self.possible.len(), Mutex::new(self));
        budget.ask_all(cells, |budget, cell| {
            let unseen = |findings: &Self| {
                let mut candidates = findings.possible.clone();
                candidates[cell] -= findings.digits[cell];
                candidates
            };
            let mut candidates = unseen(&lock(&shared));
            while let Some(solution) = budget.solve(board.layout(), &candidates)? {
                let mut findings = lock(&shared);
                findings.add(&solution);
                candidates = unseen(&findings);
            }
            // Later searches need not rule out the other digits again.
            let mut findings = lock(&shared);
            findings.possible[cell] = findings.digits[cell];
            Ok(())
        })
    }
}

fn find_removable_givens(budget: &mut Budget<'_>, board: &Board, removable: &mut Clues) -> Result<(), SolveError> {
    let (layout, givens, removable) =
        (board.layout(), Vec::from_iter(board.givens()), Mutex::new(&mut removable.givens));
    budget.ask_all(givens.len(), |budget, place| {
        // A second solution would have to differ at the given that went, so only such a one is looked for.
        let ((cell, digit), mut candidates) = (givens[place], candidates_of(board));
        candidates[cell.index()] = layout.digits() - digit.into();
        if budget.solve(layout, &candidates)?.is_none() {
            insert_in_order(&mut lock(&removable), cell);
        }
        Ok(())
    })
}

fn find_removable_rules(
    budget: &mut Budget<'_>,
    board: &Board,
    solved: &[DigitSet],
    removable: &mut Clues,
) -> Result<(), SolveError> {
    let (layout, candidates, removable) = (board.layout(), candidates_of(board), Mutex::new(&mut removable.rules));
    budget.ask_all(layout.rules().len(), |budget, place| {
        let others = layout.rules().iter().enumerate().filter(|other| other.0 != place).map(|(_, rule)| rule.clone());
        // Without a dot, a negative rule may forbid the solution itself.
        let looser =
            layout.without_rules().with_rules(others).ok().filter(|looser| board_with(looser, solved).is_some());
        let Some(board) = looser.and_then(|looser| board_with(&looser, &candidates)) else { return Ok(()) };
        let mut found = Vec::new();
        budget.find(&board, 2, &mut found)?;
        if found.len() == 1 {
            insert_in_order(&mut lock(&removable), place);
        }
        Ok(())
    })
}

fn insert_in_order<T: Ord>(items: &mut Vec<T>, item: T) {
    items.insert(items.partition_point(|other| *other < item), item);
}
