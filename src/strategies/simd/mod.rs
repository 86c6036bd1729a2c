//! Propagation on whole vectors, by one of three kernels under one search.
//!
//! With plain boxes, each box has a 16-bit lane, and each position within a box has a vector. Work inside a box is
//! then arithmetic between vectors, and work between boxes is a rotation of the lanes. With any other houses on a 9x9
//! board, each digit has a set of cells, and each house has a lane.

mod boxed;
mod classic;
mod houses;
mod level;
mod stack;

use fearless_simd::{Level, dispatch};

use crate::search::Private;
use crate::search::resumable::{Progress, Resumable, Work};
use crate::{Board, Digit, DigitSet, Halt, Layout, Search, Strategy, Unsupported};
use boxed::Boxed;
use classic::Classic;
use houses::Houses;
pub(crate) use level::LEVEL_NAMES;
#[cfg(feature = "study")]
pub(crate) use level::instruction_set;
use stack::Stack;

/// `simd`: propagation on whole vectors, for any houses on a 9x9 board, and for plain boxes up to 16x16.
///
/// It uses the quickest instruction set that the CPU has. Answers and counters are the same on all of them.
#[derive(Clone, Debug)]
pub struct Simd {
    level: Level,
    classic: Stack<Classic>,
    /// These two are made when first needed, and each is for the last layout that it took.
    boxed: Option<Stack<Boxed>>,
    houses: Option<Stack<Houses>>,
    family: Family,
}

/// Which kernel takes a layout.
#[derive(Clone, Copy, Debug)]
enum Family {
    Classic,
    Boxed((usize, usize)),
    Houses,
}

impl Family {
    #[inline]
    fn of(layout: &Layout) -> Option<Self> {
        if layout.is_classic() {
            return Some(Self::Classic);
        }
        match (layout.box_shape(), layout.side()) {
            (Some(shape), side @ ..=16) if layout.houses().len() == 3 * side => Some(Self::Boxed(shape)),
            (_, 9) => Some(Self::Houses),
            _ => None,
        }
    }
}

/// Runs `$body` with `$stack` bound to whichever stack holds the current board.
macro_rules! with_stack {
    ($self:ident, $stack:ident => $body:expr) => {
        with_stack!($self, [&mut] $stack => $body)
    };
    ($self:ident, [$($borrow:tt)*] $stack:ident => $body:expr) => {
        match ($self.family, $($borrow)* $self.boxed, $($borrow)* $self.houses, $($borrow)* $self.classic) {
            (Family::Boxed(_), Some($stack), _, _) => $body,
            (Family::Houses, _, Some($stack), _) => $body,
            (_, _, _, $stack) => $body,
        }
    };
}

impl Simd {
    /// The strategy, on the quickest instruction set that the CPU has.
    pub fn new() -> Self {
        Self::on_level(level::quickest())
    }

    fn on_level(level: Level) -> Self {
        let classic = Stack::new(dispatch!(level, simd => Classic::new(simd)), 81);
        Self { level, classic, boxed: None, houses: None, family: Family::Classic }
    }

    /// The strategy on one of [`LEVEL_NAMES`], or `None` if the CPU lacks it.
    pub(crate) fn on_named_level(name: &str) -> Option<Self> {
        level::named(name).map(Self::on_level)
    }

    pub(super) fn supports(layout: &Layout) -> bool {
        Family::of(layout).is_some() && !layout.has_rules()
    }

    fn fit(&mut self, layout: &Layout) -> Result<(), &'static str> {
        self.family = Family::of(layout).ok_or("simd takes any houses on 9x9 boards, and plain boxes up to 16x16")?;
        match self.family {
            Family::Classic => {}
            Family::Boxed(shape) => {
                if self.boxed.as_ref().is_none_or(|stack| stack.kernel().shape() != shape) {
                    self.boxed = Some(Stack::new(Boxed::new(shape), layout.cells().len()));
                }
            }
            Family::Houses => self.houses.get_or_insert_with(|| Stack::new(Houses::new(), 81)).kernel_mut().fit(layout),
        }
        Ok(())
    }

    /// The one place where a search picks its instruction set. All that it calls is inlined, to be compiled for it.
    /// That makes it large, and inlining it in turn would compile it anew for every caller.
    #[inline(never)]
    fn run(&mut self, board: &Board, search: &mut Search<'_>, work: Work, fresh: bool) -> Result<Progress, Halt> {
        let level = self.level;
        with_stack!(self, stack => dispatch!(level, simd => stack.run(simd, board, search, work, fresh)))
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::new()
    }
}

impl Resumable for Simd {
    #[inline]
    fn begin(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        if board.layout().is_classic() {
            self.family = Family::Classic;
        } else {
            self.fit(board.layout()).map_err(|reason| search.unsupported(reason))?;
        }
        self.run(board, search, work, true)
    }

    fn resume(&mut self, board: &Board, search: &mut Search<'_>, work: Work) -> Result<Progress, Halt> {
        self.run(board, search, work, false)
    }

    fn peek(&mut self, board: &Board) -> Vec<DigitSet> {
        let level = self.level;
        with_stack!(self, stack => dispatch!(level, simd => stack.peek(simd, board)))
    }

    fn discard(&mut self) -> bool {
        with_stack!(self, stack => stack.discard())
    }

    fn rewind(&mut self, board: &Board) {
        with_stack!(self, stack => stack.rewind(board));
    }

    fn block(&mut self, board: &Board, solution: &[Digit], _: &mut Search<'_>) -> Result<bool, Halt> {
        with_stack!(self, stack => stack.steer(board, solution));
        Ok(self.discard())
    }

    fn share(&self) -> f64 {
        with_stack!(self, [&] stack => stack.share())
    }

    fn copy(&self) -> Box<dyn Resumable> {
        Box::new(self.clone())
    }

    fn split_off(&mut self) -> Option<Box<dyn Resumable>> {
        let mut other = with_stack!(self, stack => stack.has_several()).then(|| self.clone())?;
        with_stack!(self, stack => stack.keep_half(0));
        with_stack!(other, stack => stack.keep_half(1));
        Some(Box::new(other))
    }
}

impl Strategy for Simd {
    #[inline]
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.begin(board, search, Work::MAX / 2).map(|_| ())
    }

    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        self.fit(layout).map_err(Unsupported::new)
    }

    fn splits_in_two(&self, _: Private) -> bool {
        true
    }

    fn next_board(&mut self, _: Private) -> Option<&mut [u8; 81]> {
        self.classic.kernel_mut().announce()
    }
}
