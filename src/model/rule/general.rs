//! The rules from which people make their own.

use std::hash::Hash;

use super::meaning::BUDGET;
use super::{Detail, LayeredGraph, Position, Rule, RuleKind};
use crate::model::{Layout, LayoutError};

impl Rule {
    /// Each cell holds one of `digits`. In a [`Rule::either`], it stands for a given.
    pub fn digit(cells: impl IntoIterator<Item = (usize, usize)>, digits: impl IntoIterator<Item = u8>) -> Self {
        Self::on(RuleKind::Digit, cells, digits.into_iter().map(u32::from))
    }

    /// The cells add up to `total`. Digits may repeat, and so may cells.
    pub fn sum(cells: impl IntoIterator<Item = (usize, usize)>, total: u32) -> Self {
        Self::on(RuleKind::Sum, cells, [total])
    }

    /// Each cell's digit times its weight adds up to `total`.
    pub fn weighted_sum(terms: impl IntoIterator<Item = ((usize, usize), i32)>, total: i32) -> Self {
        // The text has no negative totals.
        let sign = if total < 0 { -1 } else { 1 };
        let (cells, weights): (Vec<_>, Vec<_>) =
            terms.into_iter().map(|(cell, weight)| (cell, weight.saturating_mul(sign))).unzip();
        let detail = if weights.iter().all(|&weight| weight == 1) { Detail::None } else { Detail::Weights(weights) };
        Self { detail, ..Self::sum(cells, total.unsigned_abs()) }
    }

    /// `allows` takes the digits of each two neighbours on the line, in order. It is asked about the digits of the `layout`
    /// that the rule is for.
    ///
    /// ```
    /// use ninefold::{Layout, Rule};
    ///
    /// let are_coprime = |a, b| (2..=a).all(|n| a % n + b % n > 0);
    /// let coprime = Rule::neighbours([(0, 0), (0, 1), (1, 1)], &Layout::boxed(2, 2)?, are_coprime);
    /// assert_eq!(coprime.to_string(), "neighbours:r1c1,r1c2,r2c2=1,1,2,3,4/2,1,3/3,1,2,4/4,1,3");
    /// # Ok::<(), ninefold::LayoutError>(())
    /// ```
    pub fn neighbours(
        line: impl IntoIterator<Item = (usize, usize)>,
        layout: &Layout,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Self {
        Self::relation(RuleKind::Neighbours, line.into_iter().collect(), layout.side(), allows)
    }

    /// The same for each cell and every later one.
    pub fn all_pairs(
        cells: impl IntoIterator<Item = (usize, usize)>,
        layout: &Layout,
        allows: impl Fn(u8, u8) -> bool,
    ) -> Self {
        Self::relation(RuleKind::AllPairs, cells.into_iter().collect(), layout.side(), allows)
    }

    pub(crate) fn relation(kind: RuleKind, cells: Vec<Position>, side: usize, allows: impl Fn(u8, u8) -> bool) -> Self {
        let digits = || 1..=side.min(Layout::MAX_SIDE) as u8;
        let row = |a: u8| Vec::from_iter([a].into_iter().chain(digits().filter(|&b| allows(a, b))).map(u32::from));
        Self::from_parts(kind, vec![cells], digits().map(row).filter(|row| row.len() > 1).collect())
    }

    /// All of the line matches a regular expression, in which `A` is 10, `B` is 11, and so on.
    pub fn regex(line: impl IntoIterator<Item = (usize, usize)>, pattern: &str) -> Self {
        let pattern = pattern.replace(char::is_whitespace, "").to_ascii_lowercase();
        Self { detail: Detail::Pattern(pattern), ..Self::on(RuleKind::Regex, line, []) }
    }

    /// A state machine reads the line: `step` takes a state and a digit of the `layout`, and may refuse it. The last state
    /// must be one that `accepts` takes.
    ///
    /// The rule keeps the states that were reached and not the closures, so it prints and compares like any other.
    ///
    /// ```
    /// use ninefold::{Board, Count, Layout, Rule, Solver};
    ///
    /// // The product of the digits is 12.
    /// let multiply = |&product: &u8, digit| Some(product * digit).filter(|product| 12 % product == 0);
    /// let layout = Layout::boxed(2, 2)?;
    /// let rule = Rule::machine([(0, 0), (0, 1), (1, 0)], &layout, 1, multiply, |&product| product == 12)?;
    /// let board = Board::empty(&layout.with_rules([rule])?);
    /// assert_eq!(Solver::default().count(&board, u64::MAX)?, Count::Exact(72));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it reaches too many states.
    pub fn machine<State: Clone + Eq + Hash>(
        line: impl IntoIterator<Item = (usize, usize)>,
        layout: &Layout,
        start: State,
        step: impl Fn(&State, u8) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Self, LayoutError> {
        let line = Vec::from_iter(line);
        let (step, accepts) = (|state, _, value| step(&state, value as u8), |state| accepts(&state));
        let graph = LayeredGraph::unroll((line.len(), layout.digits()), start, step, accepts, &mut { BUDGET });
        let graph = graph.ok_or_else(|| LayoutError("the machine has too many states to hold".into()))?;
        let edges = graph.layers().flatten().map(|edge| {
            [edge.from, edge.to].into_iter().chain(edge.digits.iter().map(|digit| digit.get().into())).collect()
        });
        Ok(Self::from_parts(RuleKind::Machine, vec![line], edges.chain([vec![graph.states() as u32 - 1]]).collect()))
    }

    /// All the rules of at least one alternative hold.
    ///
    /// ```
    /// use ninefold::Rule;
    ///
    /// let line = [(0, 0), (0, 1), (0, 2)];
    /// let rule = Rule::either([[Rule::renban(line)], [Rule::cage(line, 15)]]);
    /// assert_eq!(rule.to_string(), "either:(renban:r1c1,r1c2,r1c3)/(cage:r1c1,r1c2,r1c3=15)");
    /// ```
    pub fn either<Rules: IntoIterator<Item = Self>>(alternatives: impl IntoIterator<Item = Rules>) -> Self {
        let alternatives = Vec::from_iter(alternatives.into_iter().map(Vec::from_iter));
        let groups = alternatives.iter().map(|rules| rules.iter().flat_map(Self::cells).collect()).collect();
        Self { detail: Detail::Alternatives(alternatives), ..Self::from_parts(RuleKind::Either, groups, Vec::new()) }
    }

    /// The weight of each cell of a sum. It is 1 in any other rule.
    pub fn weights(&self) -> impl Iterator<Item = i32> + Clone {
        let stated = if let Detail::Weights(weights) = &self.detail { &weights[..] } else { &[] };
        stated.iter().copied().chain(std::iter::repeat(1)).take(self.cells().count())
    }

    /// The regular expression of a `regex`.
    pub fn pattern(&self) -> Option<&str> {
        if let Detail::Pattern(pattern) = &self.detail { Some(pattern) } else { None }
    }

    /// The alternatives of an `either`. Any other rule has none.
    pub fn alternatives(&self) -> &[Vec<Self>] {
        if let Detail::Alternatives(alternatives) = &self.detail { alternatives } else { &[] }
    }
}
