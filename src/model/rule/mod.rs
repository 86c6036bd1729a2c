//! Rules beyond houses, on two levels.
//!
//! A [`Rule`] is what people write, see drawn and are told about. `meaning` defines each once, as a few of the six
//! [`Constraint`]s, and those are all that strategies and checks know.

mod automaton;
mod book;
mod breach;
mod constraint;
mod form;
mod general;
mod kind;
mod layered;
mod meaning;
mod named;
mod pattern;
mod text;

pub use automaton::Automaton;
pub(super) use book::Rulebook;
pub use breach::Breach;
pub use constraint::Constraint;
pub(crate) use constraint::PairTable;
pub use kind::RuleKind;
pub use layered::{Edge, LayeredGraph};
pub(crate) use text::{Nesting, additions};
pub(super) use text::{out_of_reach, parse_cells};

/// A row and a column, counted from zero.
type Position = (usize, usize);

/// A rule beyond houses, such as a killer cage. [`Layout::with_rules`](crate::Layout::with_rules) checks and adds it.
///
/// Cells are given by row and column, counted from zero. A rule parses from, and prints as, the text that follows a
/// `+` in a layout: its name, then `:` and its cells, then `=` and its numbers.
///
/// ```
/// use ninefold::{Board, Count, Layout, Rule, Solver};
///
/// let rules = [Rule::cage([(0, 0), (0, 1)], 3), Rule::thermometer([(1, 0), (2, 0), (3, 0)])];
/// let layout = Layout::boxed(2, 2)?.with_rules(rules)?;
/// assert_eq!(layout.to_string(), "2x2+cage:r1c1,r1c2=3+thermo:r2c1,r3c1,r4c1");
/// assert_eq!(Solver::default().count(&Board::empty(&layout), u64::MAX)?, Count::Exact(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    kind: RuleKind,
    groups: Vec<Vec<Position>>,
    numbers: Vec<Vec<u32>>,
    detail: Detail,
}

/// What a few kinds have besides cells and numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Detail {
    None,
    /// One for each cell, unless they are all 1.
    Weights(Vec<i32>),
    Pattern(String),
    /// The groups are then the cells of each.
    Alternatives(Vec<Vec<Rule>>),
}

impl Rule {
    /// Empty lists are left out, and cells whose order means nothing are sorted, so that equal rules compare equal.
    pub(crate) fn from_parts(kind: RuleKind, mut groups: Vec<Vec<Position>>, mut numbers: Vec<Vec<u32>>) -> Self {
        if matches!(kind, RuleKind::Cage | RuleKind::ExtraRegion | RuleKind::Quadruple) {
            groups.iter_mut().for_each(|cells| cells.sort_unstable());
        }
        groups.retain(|cells| !cells.is_empty());
        if kind != RuleKind::Table {
            numbers.retain(|list| !list.is_empty());
        }
        Self { kind, groups, numbers, detail: Detail::None }
    }

    /// Which rule it is.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// The row and column of each cell that the rule names, in its order. A rule of the whole board names none.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.groups.iter().flatten().copied()
    }

    /// The cells as the text groups them with `/`: an arrow's circle and then its shaft, or a clone's two halves.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &[(usize, usize)]> + Clone {
        self.groups.iter().map(Vec::as_slice)
    }

    /// The numbers that the rule states, such as a cage's sum. A table's rows follow one another.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.numbers.iter().flatten().copied()
    }

    /// The numbers as the text groups them with `/`.
    #[cfg(feature = "cli")]
    pub(crate) fn number_lists(&self) -> &[Vec<u32>] {
        &self.numbers
    }

    /// The first of the numbers, which is the only one of most rules.
    pub(crate) fn number(&self) -> Option<u32> {
        self.numbers().next()
    }

    /// The same rule on other cells.
    pub(super) fn moved(&self, movement: &dyn Fn(Position) -> Position) -> Self {
        if self.kind == RuleKind::Either {
            return Self::either(self.alternatives().iter().map(|rules| rules.iter().map(|rule| rule.moved(movement))));
        }
        let groups = self.groups().map(|cells| cells.iter().map(|&cell| movement(cell)).collect());
        Self { detail: self.detail.clone(), ..Self::from_parts(self.kind, groups.collect(), self.numbers.clone()) }
    }

    /// Whether it asks only which digits are equal, so that renaming them keeps it.
    pub(crate) fn ignores_values(&self) -> bool {
        use RuleKind::*;
        matches!(self.kind, ExtraRegion | Palindrome | Clone | AntiKnight | AntiKing | DisjointGroups)
            || self.kind == Cage && self.numbers.is_empty()
    }
}
