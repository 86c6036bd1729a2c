//! Whom `auto` asks for help, when, and for how long.
//!
//! A **round** is a stretch of the fast path and then a turn for some members of the portfolio. Every budget doubles from one round to
//! the next. Budgets are in guesses, so that runs repeat exactly, although a guess of `sat` costs a hundred of `walk`.

use std::ops::Range;

use crate::Board;
use Member::{Dlx, Farkas, Matching, MinBox, Narrowing, Restart, Sat, Walk};
use When::{Always, Deep, Loose, Tight};

pub(super) struct Budgets {
    /// The guesses that the fast path may make in the first round with no solution.
    pub cutoff: u64,
    pub turns: &'static [Turn],
}

pub(super) struct Turn {
    pub member: Member,
    /// In the first of its rounds.
    pub budget: u64,
    pub rounds: Range<u32>,
    pub when: When,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    /// `propagate` from the top, in a new random order. It finds what an unlucky early guess hid.
    Restart,
    /// `propagate:infer=alldiff`. It sees at once when some cells of a house have too few digits between them.
    Matching,
    /// What `Matching` sees without a guess. It takes no budget.
    Narrowing,
    /// They branch on where a digit goes, so they soon find a digit that has no room.
    Dlx,
    MinBox,
    /// It sees cells with too few digits between them across several houses. Its budget is in passes over the board.
    Farkas,
    /// Its budget is for each blank cell, as a guess of the others costs more on a larger board and a move does not.
    Walk,
    Sat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum When {
    Always,
    /// The fast path has more guesses standing than a puzzle with one solution needs, so there are likely many.
    Deep,
    /// Cells have so many candidates that there are likely many solutions.
    Loose,
    Tight,
}

const fn turn(member: Member, budget: u64, rounds: Range<u32>, when: When) -> Turn {
    Turn { member, budget, rounds, when }
}

const EVER: u32 = u32::MAX;

/// The hardest known puzzles take `simd` under two thousand guesses, so a stall is a sparse board gone wrong.
const CLASSIC: Budgets = Budgets {
    cutoff: 2048,
    turns: &[turn(Matching, 128, 0..EVER, Always), turn(Farkas, 128, 0..4, Always), turn(Sat, 512, 0..EVER, Always)],
};

/// Hard pencilmark puzzles do take `simd` a hundred thousand guesses, and take `sat` longer still.
const PENCILMARKS: Budgets = Budgets {
    cutoff: 8192,
    turns: &[
        turn(Matching, 16, 0..1, Always),
        turn(Farkas, 128, 1..2, Always),
        turn(Dlx, 64, 2..3, Always),
        turn(Farkas, 512, 3..5, Always),
        turn(Matching, 128, 3..EVER, Always),
        turn(Walk, 64, 3..EVER, Always),
        turn(Sat, 1024, 3..EVER, Always),
    ],
};

/// From 10x10 to 16x16 on `simd`. Hard puzzles take it twenty thousand guesses, and should be left in peace.
const MEDIUM: Budgets = Budgets {
    cutoff: 512,
    turns: &[
        turn(Restart, 128, 0..3, Deep),
        turn(MinBox, 64, 0..3, Deep),
        turn(Matching, 4, 0..3, Deep),
        turn(Dlx, 256, 0..3, Deep),
        turn(Farkas, 64, 0..3, Deep),
        turn(Restart, 48, 3..5, Always),
        turn(Farkas, 128, 5..8, Always),
        turn(Dlx, 256, 5..EVER, Always),
        turn(Walk, 16, 5..EVER, Always),
        turn(Matching, 128, 7..EVER, Always),
        turn(Sat, 2048, 7..EVER, Always),
    ],
};

/// Up to 9x9 with other houses than plain boxes, where a guess costs more and the tails are longer.
const SMALL_VARIANT: Budgets = Budgets {
    cutoff: 256,
    turns: &[
        turn(Matching, 8, 0..EVER, Always),
        turn(MinBox, 128, 0..4, Always),
        turn(Dlx, 256, 0..EVER, Always),
        turn(Farkas, 64, 0..4, Always),
        turn(Sat, 2048, 0..EVER, Always),
        turn(Walk, 32, 0..EVER, Always),
    ],
};

const MEDIUM_VARIANT: Budgets = Budgets {
    cutoff: 256,
    turns: &[
        turn(Narrowing, 0, 0..1, Deep),
        turn(Walk, 32, 0..2, Deep),
        turn(MinBox, 64, 0..2, Deep),
        turn(Dlx, 256, 0..2, Deep),
        turn(Farkas, 64, 1..5, Always),
        turn(Matching, 32, 2..EVER, Always),
        turn(Dlx, 512, 2..EVER, Always),
        turn(Sat, 2048, 2..EVER, Always),
        turn(Walk, 64, 2..EVER, Always),
    ],
};

/// Past 16x16 a tree search seldom recovers from a wrong guess. The walk wins on loose boards and clause learning on
/// tight ones, and each leaves the other about a tenth of the time.
pub(super) const LARGE: Budgets = Budgets {
    cutoff: 16,
    turns: &[
        turn(Walk, 256, 0..EVER, Loose),
        turn(Narrowing, 0, 0..1, Always),
        turn(Sat, 4096, 0..EVER, Tight),
        turn(Farkas, 128, 1..2, Always),
        turn(Walk, 256, 1..EVER, Tight),
        turn(Sat, 512, 2..EVER, Loose),
    ],
};

/// Hard killers take a hundred thousand guesses, and no member is better at them. So the portfolio gets a small share, for
/// sparse boards on which an early guess went wrong.
pub(super) const RULES: Budgets = Budgets {
    cutoff: 32768,
    turns: &[turn(Matching, 16, 0..EVER, Always), turn(Restart, 32, 0..EVER, Always), turn(Sat, 128, 3..EVER, Always)],
};

pub(super) const LARGE_WITH_RULES: Budgets = Budgets {
    cutoff: 256,
    turns: &[turn(Narrowing, 0, 0..1, Always), turn(Restart, 256, 0..EVER, Always), turn(Sat, 4096, 1..EVER, Always)],
};

/// The budgets for a board that `simd` takes.
#[inline]
pub(super) fn on_simd(board: &Board) -> &'static Budgets {
    let layout = board.layout();
    match layout.side() {
        9 if !layout.is_classic() => &SMALL_VARIANT,
        ..=9 if board.has_pencilmarks() => &PENCILMARKS,
        ..=9 => &CLASSIC,
        _ => &MEDIUM,
    }
}

/// The budgets for any other board up to 16x16.
pub(super) fn on_propagate(board: &Board) -> &'static Budgets {
    if board.layout().side() <= 9 { &SMALL_VARIANT } else { &MEDIUM_VARIANT }
}
