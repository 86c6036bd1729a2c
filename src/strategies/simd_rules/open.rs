//! The stack of subproblems that no lane has taken yet.

#[derive(Clone, Debug, Default)]
pub(super) struct Open {
    /// The candidates of the whole board.
    root: Vec<u16>,
    /// Each subproblem's candidates, one after another.
    grids: Vec<u16>,
    /// Each one's share of the whole tree.
    pub shares: Vec<f64>,
    /// Whether nothing has left the tree but what has no solution.
    pub may_restart: bool,
}

impl Open {
    /// Makes `root` the only subproblem.
    pub fn load(&mut self, root: impl Iterator<Item = u16>) {
        self.root.clear();
        self.root.extend(root);
        self.may_restart = true;
        self.restart();
    }

    pub fn restart(&mut self) {
        self.grids.clone_from(&self.root);
        self.shares.clear();
        self.shares.push(1.0);
    }

    /// Keeps every other subproblem, from the first or the second.
    pub fn keep_half(&mut self, start: usize) {
        self.may_restart = false;
        self.grids = self.grids.chunks(self.root.len()).skip(start).step_by(2).flatten().copied().collect();
        self.shares = self.shares.iter().skip(start).step_by(2).copied().collect();
    }

    pub fn push(&mut self, grid: &[u16], share: f64) {
        self.grids.extend_from_slice(grid);
        self.shares.push(share);
    }

    /// The candidates of the next subproblem.
    pub fn peek(&self) -> Option<&[u16]> {
        self.grids.rchunks(self.root.len()).next()
    }

    /// Gives its share.
    pub fn pop(&mut self) -> f64 {
        self.grids.truncate(self.grids.len().saturating_sub(self.root.len()));
        self.shares.pop().unwrap_or(0.0)
    }
}
