//! Knuth's Algorithm X with dancing links.
//!
//! Sudoku is an exact cover problem. The *items* to cover are each cell, and each digit in each house. An *option*
//! is one digit in one cell: it covers that cell, and that digit in each of the cell's houses.

use crate::{Board, Cell, Digit, Event, Halt, Layout, Search, Strategy, Unsupported};

/// `dlx`: Algorithm X with dancing links, branching on the item with the fewest options.
///
/// Its counters `nodes` and `placements` are both every option that the search chooses, forced or not.
#[derive(Clone, Debug, Default)]
pub struct Dlx {
    layout: Option<Layout>,
    /// The matrix of the empty board, built once for the layout. Each search starts from a copy.
    pristine: Matrix,
    matrix: Matrix,
    /// The cell and digit of the option that each node belongs to.
    meanings: Vec<(Cell, Digit)>,
    /// The node of the chosen option at each level.
    chosen: Vec<u32>,
    placements: u64,
}

/// A 1 in the matrix, or the head of an item's list. Links are indices, and head `i` is node `i`.
#[derive(Clone, Copy, Debug)]
struct Node {
    up: u32,
    down: u32,
    /// The next node of the same option, in a ring.
    right: u32,
    item: u32,
}

#[derive(Clone, Debug, Default)]
struct Matrix {
    nodes: Vec<Node>,
    /// How many options each item has left.
    sizes: Vec<u8>,
    /// A bit for each item.
    uncovered: Vec<u64>,
}

impl Matrix {
    fn with_items(items: usize) -> Self {
        let nodes = (0..items as u32).map(|item| Node { up: item, down: item, right: item, item }).collect();
        let uncovered = (0..items).step_by(64).map(|first| u64::MAX >> (first + 64).saturating_sub(items)).collect();
        Self { nodes, sizes: vec![0; items], uncovered }
    }

    fn add_option(&mut self, items: impl Iterator<Item = usize>) {
        let first = self.nodes.len() as u32;
        for item in items {
            let (node, last) = (self.nodes.len() as u32, self.nodes[item].up);
            self.nodes.push(Node { up: last, down: item as u32, right: node + 1, item: item as u32 });
            self.relink(node);
        }
        if let Some(last) = self.nodes.last_mut() {
            last.right = first;
        }
    }

    fn copy_from(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        self.sizes.clone_from(&other.sizes);
        self.uncovered.clone_from(&other.uncovered);
    }

    #[inline(always)]
    fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    /// Takes a node out of its item's list. The node keeps its own links, which is how it finds its way back.
    #[inline(always)]
    fn unlink(&mut self, node: u32) {
        let Node { up, down, item, .. } = self.node(node);
        self.nodes[up as usize].down = down;
        self.nodes[down as usize].up = up;
        self.sizes[item as usize] -= 1;
    }

    #[inline(always)]
    fn relink(&mut self, node: u32) {
        let Node { up, down, item, .. } = self.node(node);
        self.nodes[up as usize].down = node;
        self.nodes[down as usize].up = node;
        self.sizes[item as usize] += 1;
    }

    /// Calls `act` on every other node of the option that `node` belongs to.
    #[inline(always)]
    fn for_others(&mut self, node: u32, mut act: impl FnMut(&mut Self, u32)) {
        let mut other = self.node(node).right;
        while other != node {
            let next = self.node(other).right;
            act(self, other);
            other = next;
        }
    }

    /// Marks an item as covered, and hides every option that would cover it again.
    #[inline(always)]
    fn cover(&mut self, item: u32) {
        self.uncovered[item as usize / 64] &= !(1 << (item % 64));
        let mut node = self.node(item).down;
        while node != item {
            self.for_others(node, Self::unlink);
            node = self.node(node).down;
        }
    }

    /// Undoes [`Matrix::cover`], from the bottom up.
    #[inline(always)]
    fn uncover(&mut self, item: u32) {
        let mut node = self.node(item).up;
        while node != item {
            self.for_others(node, Self::relink);
            node = self.node(node).up;
        }
        self.uncovered[item as usize / 64] |= 1 << (item % 64);
    }

    /// Covers the other items of an option whose item at `node` is covered already.
    fn commit(&mut self, node: u32) {
        self.for_others(node, |matrix, other| matrix.cover(matrix.node(other).item));
    }

    /// Undoes [`Matrix::commit`], last item first.
    fn uncommit(&mut self, node: u32) {
        // An option's nodes are neighbours in the array, so its ring needs no links to the left.
        let mut last = node;
        while self.node(last).right > last {
            last += 1;
        }
        let first = self.node(last).right;
        for other in (first..node).rev().chain((node + 1..=last).rev()) {
            self.uncover(self.node(other).item);
        }
    }

    /// The first uncovered item with the fewest options, or `None` when all are covered.
    fn best_item(&self) -> Option<u32> {
        let (mut best, mut fewest) = (None, u8::MAX);
        for (word, mut bits) in self.uncovered.iter().copied().enumerate() {
            while bits != 0 {
                let item = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if self.sizes[item] < fewest {
                    (best, fewest) = (Some(item as u32), self.sizes[item]);
                    // A forced option costs no guess, so looking on for an empty item would save none.
                    if fewest <= 1 {
                        return best;
                    }
                }
            }
        }
        best
    }
}

impl Dlx {
    /// The strategy, with no memory set aside yet.
    pub fn new() -> Self {
        Self::default()
    }

    fn fit(&mut self, layout: &Layout) {
        if self.layout.as_ref() == Some(layout) {
            return;
        }
        let (cells, side) = (layout.cells(), layout.side());
        self.pristine = Matrix::with_items(cells.len() + layout.houses().len() * side);
        self.meanings = vec![(cells[0], Digit::MIN); self.pristine.nodes.len()];
        for &cell in cells {
            for digit in layout.digits() {
                let houses = layout.houses_of(cell).map(|house| cells.len() + house.index() * side + digit.index());
                self.pristine.add_option([cell.index()].into_iter().chain(houses));
                self.meanings.resize(self.pristine.nodes.len(), (cell, digit));
            }
        }
        self.chosen = Vec::with_capacity(cells.len());
        self.layout = Some(layout.clone());
    }

    /// Removes the options that pencilmarks rule out, then chooses the givens' options for good.
    fn load(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let (layout, matrix) = (board.layout(), &mut self.matrix);
        matrix.copy_from(&self.pristine);
        self.chosen.clear();
        // A cell's options follow each other in rising order, each with one node for the cell and one for each house.
        let option = |cell: Cell, digit: Digit| {
            self.pristine.nodes[cell.index()].down + (digit.index() * (1 + layout.houses_of(cell).len())) as u32
        };
        if board.has_pencilmarks() {
            for &cell in layout.cells() {
                for digit in layout.digits() - board.candidates(cell) {
                    matrix.unlink(option(cell, digit));
                    matrix.for_others(option(cell, digit), Matrix::unlink);
                }
            }
        }
        for (cell, digit) in board.givens() {
            search.step()?;
            matrix.cover(cell.index() as u32);
            matrix.commit(option(cell, digit));
        }
        Ok(())
    }

    fn explore(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        let Self { matrix, meanings, chosen, placements, .. } = self;
        loop {
            let mut next = match matrix.best_item() {
                None => {
                    search.solution(|cells| {
                        let placed = board.givens().chain(chosen.iter().map(|&node| meanings[node as usize]));
                        placed.for_each(|(cell, digit)| cells[cell.index()] = digit);
                    })?;
                    None
                }
                Some(item) if matrix.sizes[item as usize] == 0 => {
                    search.dead_end();
                    None
                }
                Some(item) => {
                    matrix.cover(item);
                    Some(matrix.node(item).down)
                }
            };
            // With nothing to try here, go back to the last item that has an untried option.
            let node = loop {
                if let Some(node) = next {
                    break node;
                }
                let Some(undone) = chosen.pop() else { return Ok(()) };
                search.emit(|| Event::Clear(meanings[undone as usize].0));
                matrix.uncommit(undone);
                let Node { item, down, .. } = matrix.node(undone);
                if down == item { matrix.uncover(item) } else { next = Some(down) }
            };
            let Node { item, down, .. } = matrix.node(node);
            search.choose(down != item, || meanings[node as usize])?;
            matrix.commit(node);
            chosen.push(node);
            *placements += 1;
        }
    }
}

impl Strategy for Dlx {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.fit(board.layout());
        self.placements = 0;
        let outcome = self.load(board, search).and_then(|()| self.explore(board, search));
        ["placements", "nodes"].into_iter().for_each(|counter| search.add(counter, self.placements));
        outcome
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.fit(layout);
        Ok(())
    }
}
