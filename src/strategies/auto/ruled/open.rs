//! The stack of subproblems that no lane has taken yet.

#[derive(Clone, Debug, Default)]
pub(super) struct Open {
    cells: usize,
    /// Each subproblem's candidates, one after another.
    grids: Vec<u16>,
    /// For each subproblem, the cell whose narrowing made it.
    decided: Vec<u16>,
}

impl Open {
    /// Makes `root` the only subproblem.
    pub fn restart(&mut self, root: impl Iterator<Item = u16>) {
        self.grids.clear();
        self.grids.extend(root);
        self.cells = self.grids.len();
        self.decided.clear();
        self.decided.push(0);
    }

    pub fn len(&self) -> usize {
        self.decided.len()
    }

    pub fn is_empty(&self) -> bool {
        self.decided.is_empty()
    }

    pub fn push(&mut self, grid: &[u16], decided: u16) {
        self.grids.extend_from_slice(grid);
        self.decided.push(decided);
    }

    /// The candidates of the next subproblem.
    pub fn peek(&self) -> &[u16] {
        &self.grids[self.grids.len().saturating_sub(self.cells)..]
    }

    /// Hands the next subproblem's candidates to `take`, and gives the cell that was decided.
    #[inline(always)]
    pub fn pop(&mut self, take: impl FnOnce(&[u16])) -> Option<u16> {
        let decided = self.decided.pop()?;
        take(self.peek());
        self.grids.truncate(self.grids.len() - self.cells);
        Some(decided)
    }
}
