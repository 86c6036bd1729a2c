//! The stack of subproblems that no lane has taken yet.

#[derive(Clone, Debug, Default)]
pub(super) struct Open {
    /// The candidates of the whole board.
    root: Vec<u16>,
    /// Each subproblem's candidates, one after another.
    grids: Vec<u16>,
}

impl Open {
    /// Makes `root` the only subproblem.
    pub fn load(&mut self, root: impl Iterator<Item = u16>) {
        self.root.clear();
        self.root.extend(root);
        self.restart();
    }

    pub fn restart(&mut self) {
        self.grids.clone_from(&self.root);
    }

    pub fn len(&self) -> usize {
        self.grids.len() / self.root.len()
    }

    pub fn push(&mut self, grid: &[u16]) {
        self.grids.extend_from_slice(grid);
    }

    /// The candidates of the next subproblem.
    pub fn peek(&self) -> Option<&[u16]> {
        self.grids.rchunks(self.root.len()).next()
    }

    pub fn pop(&mut self) {
        self.grids.truncate(self.grids.len().saturating_sub(self.root.len()));
    }
}
