//! Layouts, boards and solutions, none of which can be built in an invalid state.

mod alphabet;
mod board;
mod cell;
mod digit;
mod house;
mod layout;
mod rule;
pub(crate) mod screen;
mod solution;
mod symmetry;
mod validate;

pub use alphabet::{Alphabet, AlphabetError};
pub use board::{Board, BoardError};
pub use cell::Cell;
pub use digit::{Digit, DigitSet, Digits};
pub use house::{House, HouseKind};
pub use layout::{Layout, LayoutBuilder, LayoutError};
pub use rule::{Automaton, Breach, Constraint, Edge, LayeredGraph, Rule, RuleKind};
pub(crate) use rule::{Nesting, PairTable, additions};
pub use solution::{Solution, SolutionError};
pub use symmetry::Symmetry;
pub use validate::Clash;

/// The cells of a 9x9 board, which is the most that is stored without the heap.
const INLINE_CELLS: usize = 81;
