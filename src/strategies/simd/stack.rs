//! The depth-first search that the kernels share.

use std::fmt::Debug;

use fearless_simd::Simd;

use crate::search::resumable::{Progress, Work};
use crate::{Board, Cell, Digit, DigitSet, Event, Halt, Search};

/// What propagation made of a subproblem: one of three constants, or the kernel's number for the cell to split on.
///
/// A plain number and not an enum, so that a kernel can work it out without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict(pub u16);

impl Verdict {
    pub const SOLVED: Self = Self(0x100);
    pub const DEAD: Self = Self(0x101);
    /// Propagation has yet to run.
    pub const UNSETTLED: Self = Self(0x102);
}

/// A subproblem.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Frame<G> {
    pub grid: G,
    pub verdict: Verdict,
    /// The splits above it. That of the frame in hand is out of date while a search runs.
    pub depth: u16,
}

/// The vector work for one family of layouts.
pub(super) trait Kernel {
    /// Every cell's candidates.
    type Grid: Copy + Debug;
    /// No cell has any.
    const EMPTY: Self::Grid;

    /// The work of a guess, with the propagation on its two sides.
    fn guess_work(&self) -> Work;

    fn candidates(&self, grid: &Self::Grid, cell: Cell) -> DigitSet;

    /// Gives a cell that has no candidate some, or takes some away from a cell that has them.
    fn toggle(&self, grid: &mut Self::Grid, cell: Cell, digits: DigitSet);

    /// Where the cell that a verdict names comes in row order.
    #[inline(always)]
    fn cell_index(&self, verdict: Verdict) -> usize {
        verdict.0.into()
    }

    /// Propagates to a fixed point.
    fn propagate<S: Simd>(&self, simd: S, grid: &mut Self::Grid) -> Verdict;

    /// Loads a board and settles it.
    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, board: &Board, grid: &mut Self::Grid) -> Verdict {
        self.load(board, grid);
        self.propagate(simd, grid)
    }

    /// Splits on the cell that `parent` names: `child` gets its lowest candidate, and `parent` keeps the rest.
    ///
    /// A kernel may settle either of them on the way.
    #[inline(always)]
    fn split<S: Simd>(&self, _: S, board: &Board, parent: &mut Frame<Self::Grid>, child: &mut Frame<Self::Grid>) {
        let (cell, digit) = self.choice(board, parent);
        self.split_at(cell, digit, parent, child);
    }

    /// Writes out a solved grid.
    #[inline(always)]
    fn store<S: Simd>(&self, _: S, board: &Board, grid: &Self::Grid, digits: &mut [Digit]) {
        for (&cell, digit) in board.layout().cells().iter().zip(digits) {
            *digit = self.candidates(grid, cell).first().unwrap_or(Digit::MIN);
        }
    }

    fn load(&self, board: &Board, grid: &mut Self::Grid) {
        *grid = Self::EMPTY;
        for &cell in board.layout().cells() {
            self.toggle(grid, cell, board.candidates(cell));
        }
    }

    /// The cell that a frame is to be split on, and its lowest candidate.
    #[inline(always)]
    fn choice(&self, board: &Board, frame: &Frame<Self::Grid>) -> (Cell, Digit) {
        let cell = board.layout().cells()[self.cell_index(frame.verdict)];
        (cell, self.candidates(&frame.grid, cell).first().unwrap_or(Digit::MIN))
    }

    #[inline(always)]
    fn split_at(&self, cell: Cell, digit: Digit, parent: &mut Frame<Self::Grid>, child: &mut Frame<Self::Grid>) {
        let others = self.candidates(&parent.grid, cell) - digit.into();
        parent.verdict = Verdict::UNSETTLED;
        *child = *parent;
        self.toggle(&mut child.grid, cell, others);
        self.toggle(&mut parent.grid, cell, digit.into());
    }
}

/// The open subproblems, with the next one at `top`.
#[derive(Clone, Debug)]
pub(super) struct Stack<K: Kernel> {
    kernel: K,
    /// Each split fixes one more cell, so this never has to grow.
    frames: Vec<Frame<K::Grid>>,
    top: usize,
}

impl<K: Kernel> Stack<K> {
    pub fn new(kernel: K, cells: usize) -> Self {
        Self { kernel, frames: vec![Frame { grid: K::EMPTY, verdict: Verdict::DEAD, depth: 0 }; cells + 1], top: 0 }
    }

    pub fn kernel(&self) -> &K {
        &self.kernel
    }

    pub fn kernel_mut(&mut self) -> &mut K {
        &mut self.kernel
    }

    /// Works the stack off, having first put the board on it if `fresh`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        search: &mut Search<'_>,
        work: Work,
        fresh: bool,
    ) -> Result<Progress, Halt> {
        let observed = search.is_observed();
        if fresh && observed {
            self.rewind(board);
        } else if fresh {
            (self.top, self.frames[0].depth) = (0, 0);
            self.frames[0].verdict = self.kernel.start(simd, board, &mut self.frames[0].grid);
        }
        let (kernel, frames, mut top) = (&self.kernel, &mut self.frames[..], self.top);
        let mut depth = frames[top].depth;
        let pause_at = search.stats().guesses() + work / kernel.guess_work();
        loop {
            let frame = &mut frames[top];
            if frame.verdict == Verdict::UNSETTLED {
                if observed {
                    show(kernel, frame, search);
                }
                frame.verdict = kernel.propagate(simd, &mut frame.grid);
                if observed {
                    show(kernel, frame, search);
                }
            }
            if frame.verdict.0 < Verdict::SOLVED.0 {
                search.guess()?;
                let [parent, child] = &mut frames[top..top + 2] else { unreachable!("the range holds two") };
                depth += 1;
                parent.depth = depth;
                if observed {
                    split_in_view(kernel, board, parent, child, search);
                } else {
                    kernel.split(simd, board, parent, child);
                }
                top += 1;
                continue;
            }
            if frame.verdict == Verdict::DEAD {
                search.dead_end();
            } else {
                search.solution(
                    #[inline(always)]
                    |digits| kernel.store(simd, board, &frame.grid, digits),
                )?;
            }
            if top == 0 {
                return Ok(Progress::Exhausted);
            }
            top -= 1;
            depth = frames[top].depth;
            if search.stats().guesses() > pause_at {
                self.top = top;
                return Ok(Progress::Paused);
            }
        }
    }

    /// Some instruction sets settle a frame early and others do not. Settling here makes them all agree.
    pub fn peek<S: Simd>(&mut self, simd: S, board: &Board) -> Vec<DigitSet> {
        let frame = &mut self.frames[self.top];
        if self.kernel.propagate(simd, &mut frame.grid) == Verdict::DEAD {
            frame.grid = K::EMPTY;
        }
        frame.verdict = Verdict::UNSETTLED;
        board.layout().cells().iter().map(|&cell| self.kernel.candidates(&frame.grid, cell)).collect()
    }

    pub fn share(&self) -> f64 {
        0.5_f64.powi(self.frames[self.top].depth.into())
    }

    pub fn has_several(&self) -> bool {
        self.top > 0
    }

    /// Keeps every other subproblem, from the first or the second.
    pub fn keep_half(&mut self, start: usize) {
        self.top = (self.top - start) / 2;
        (0..=self.top).for_each(|place| self.frames[place] = self.frames[start + 2 * place]);
    }

    pub fn discard(&mut self) -> bool {
        self.top.checked_sub(1).map(|below| self.top = below).is_some()
    }

    pub fn rewind(&mut self, board: &Board) {
        (self.top, self.frames[0].depth) = (0, 0);
        self.kernel.load(board, &mut self.frames[0].grid);
        self.frames[0].verdict = Verdict::UNSETTLED;
    }

    /// Splits on each open cell in turn, so that `solution` ends on top with everything else beneath it.
    pub fn steer(&mut self, board: &Board, solution: &[Digit]) {
        for (&cell, &digit) in board.layout().cells().iter().zip(solution) {
            if self.kernel.candidates(&self.frames[self.top].grid, cell).len() > 1 {
                let (below, above) = self.frames.split_at_mut(self.top + 1);
                below[self.top].depth += 1;
                self.kernel.split_at(cell, digit, &mut below[self.top], &mut above[0]);
                self.top += 1;
            }
        }
    }
}

#[cold]
fn show<K: Kernel>(kernel: &K, frame: &Frame<K::Grid>, search: &mut Search<'_>) {
    search.show(|cell| kernel.candidates(&frame.grid, cell).single());
}

/// A split that settles nothing ahead of its turn, so that an observer sees each step when it counts.
#[cold]
fn split_in_view<K: Kernel>(
    kernel: &K,
    board: &Board,
    parent: &mut Frame<K::Grid>,
    child: &mut Frame<K::Grid>,
    search: &mut Search<'_>,
) {
    let (cell, digit) = kernel.choice(board, parent);
    search.emit(|| Event::Guess(cell, digit));
    kernel.split_at(cell, digit, parent, child);
}
