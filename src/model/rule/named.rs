//! Making each rule by its name.

use super::{Position, Rule, RuleKind};

fn lists<R: AsRef<[u8]>>(lists: impl IntoIterator<Item = R>) -> Vec<Vec<u32>> {
    lists.into_iter().map(|list| list.as_ref().iter().copied().map(u32::from).collect()).collect()
}

impl Rule {
    pub(super) fn on(
        kind: RuleKind,
        cells: impl IntoIterator<Item = Position>,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Self {
        Self::from_parts(kind, vec![cells.into_iter().collect()], vec![numbers.into_iter().collect()])
    }

    fn on_two_groups(
        kind: RuleKind,
        first: impl IntoIterator<Item = Position>,
        second: impl IntoIterator<Item = Position>,
    ) -> Self {
        Self::from_parts(kind, vec![first.into_iter().collect(), second.into_iter().collect()], Vec::new())
    }

    /// A killer cage: no digit repeats, and they add up to `sum` unless that is `None`.
    pub fn cage(cells: impl IntoIterator<Item = (usize, usize)>, sum: impl Into<Option<u32>>) -> Self {
        Self::on(RuleKind::Cage, cells, sum.into())
    }

    /// No digit repeats.
    pub fn extra_region(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::ExtraRegion, cells, [])
    }

    /// The digits rise from the first cell.
    pub fn thermometer(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Thermometer, line, [])
    }

    /// The digits never fall from the first cell.
    pub fn slow_thermometer(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::SlowThermometer, line, [])
    }

    /// The shaft adds up to the circle, whose digits are read as a decimal number.
    pub fn arrow(
        circle: impl IntoIterator<Item = (usize, usize)>,
        shaft: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        Self::on_two_groups(RuleKind::Arrow, circle, shaft)
    }

    /// The inner cells add up to the sum of the two ends.
    pub fn double_arrow(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::DoubleArrow, line, [])
    }

    /// A white dot: two cells differ by `difference`, or by 1 if that is `None`.
    pub fn difference(a: (usize, usize), b: (usize, usize), difference: impl Into<Option<u32>>) -> Self {
        Self::on(RuleKind::Difference, [a, b], difference.into())
    }

    /// A black dot: one cell is the other times `ratio`, or times 2 if that is `None`.
    pub fn ratio(a: (usize, usize), b: (usize, usize), ratio: impl Into<Option<u32>>) -> Self {
        Self::on(RuleKind::Ratio, [a, b], ratio.into())
    }

    /// Two cells add up to 10.
    pub fn x(a: (usize, usize), b: (usize, usize)) -> Self {
        Self::on(RuleKind::X, [a, b], [])
    }

    /// Two cells add up to 5.
    pub fn v(a: (usize, usize), b: (usize, usize)) -> Self {
        Self::on(RuleKind::V, [a, b], [])
    }

    /// An inequality sign.
    pub fn less_than(smaller: (usize, usize), larger: (usize, usize)) -> Self {
        Self::on(RuleKind::LessThan, [smaller, larger], [])
    }

    /// Each cell is odd.
    pub fn odd(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Odd, cells, [])
    }

    /// Each cell is even.
    pub fn even(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Even, cells, [])
    }

    /// Each cell is smaller than its orthogonal neighbours that are not minima too.
    pub fn minimum(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Minimum, cells, [])
    }

    /// Each cell is larger than its orthogonal neighbours that are not maxima too.
    pub fn maximum(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Maximum, cells, [])
    }

    /// A diagonal from edge to edge, starting at the clue, adds up to `sum`. Digits may repeat.
    pub fn little_killer(diagonal: impl IntoIterator<Item = (usize, usize)>, sum: u32) -> Self {
        Self::on(RuleKind::LittleKiller, diagonal, [sum])
    }

    /// In a whole row or column, the digits between the 1 and the largest digit add up to `sum`.
    pub fn sandwich(line: impl IntoIterator<Item = (usize, usize)>, sum: u32) -> Self {
        Self::on(RuleKind::Sandwich, line, [sum])
    }

    /// In a whole row or column that starts at the clue with the digit X, the first X digits add up to `sum`.
    pub fn x_sum(line: impl IntoIterator<Item = (usize, usize)>, sum: u32) -> Self {
        Self::on(RuleKind::XSum, line, [sum])
    }

    /// In a whole row or column that starts at the clue, `visible` digits are larger than all before them.
    pub fn skyscraper(line: impl IntoIterator<Item = (usize, usize)>, visible: u32) -> Self {
        Self::on(RuleKind::Skyscraper, line, [visible])
    }

    /// The line reads the same from both ends.
    pub fn palindrome(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Palindrome, line, [])
    }

    /// The inner cells lie strictly between the two ends.
    pub fn between(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Between, line, [])
    }

    /// The ends differ by half the side or more, rounded down, and the inner cells lie outside their range.
    pub fn lockout(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Lockout, line, [])
    }

    /// The cells hold each listed digit at least as often as it is listed.
    pub fn quadruple(cells: impl IntoIterator<Item = (usize, usize)>, digits: impl IntoIterator<Item = u8>) -> Self {
        Self::on(RuleKind::Quadruple, cells, digits.into_iter().map(u32::from))
    }

    /// Each cell of one group equals its partner in the other.
    pub fn clones(
        cells: impl IntoIterator<Item = (usize, usize)>,
        partners: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        Self::on_two_groups(RuleKind::Clone, cells, partners)
    }

    /// The digits are a run, in any order.
    pub fn renban(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Renban, line, [])
    }

    /// Neighbours on the line differ by `gap` or more. On a 9x9, German whispers have 5 and Dutch ones 4.
    ///
    /// `None` is half of the board's side, rounded up.
    pub fn whisper(line: impl IntoIterator<Item = (usize, usize)>, gap: impl Into<Option<u32>>) -> Self {
        Self::on(RuleKind::Whisper, line, gap.into())
    }

    /// The line's pieces in each box or region have one sum.
    pub fn region_sum(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::RegionSum, line, [])
    }

    /// Of any three cells in a row on the line, one is low, one middling and one high.
    pub fn entropic(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Entropic, line, [])
    }

    /// Any three cells in a row on the line differ modulo 3.
    pub fn modular(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Modular, line, [])
    }

    /// Any two cells differ by 2 or more.
    pub fn nabner(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Nabner, line, [])
    }

    /// Cells equally far from the ends have one sum, which is the middle digit if there is one.
    pub fn zipper(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Zipper, line, [])
    }

    /// A cell's digit is the row in which its column holds the number of its own row.
    pub fn row_indexer(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::RowIndexer, cells, [])
    }

    /// A cell's digit is the column in which its row holds the number of its own column.
    pub fn column_indexer(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::ColumnIndexer, cells, [])
    }

    /// A cell's digit is the place in which its box holds the number of its own place.
    pub fn box_indexer(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::BoxIndexer, cells, [])
    }

    /// A rule of your own: the digits in `cells` are one of `rows`.
    ///
    /// ```
    /// use ninefold::{Layout, Rule};
    ///
    /// // The third cell is the product of the other two.
    /// let products = (1..=9).flat_map(|a| (1..=9 / a).map(move |b| [a, b, a * b]));
    /// let layout = Layout::classic().with_rules([Rule::table([(0, 0), (0, 1), (0, 2)], products)])?;
    /// # Ok::<(), ninefold::LayoutError>(())
    /// ```
    pub fn table<R: AsRef<[u8]>>(
        cells: impl IntoIterator<Item = (usize, usize)>,
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        Self::from_parts(RuleKind::Table, vec![cells.into_iter().collect()], lists(rows))
    }

    /// In a whole row or column that starts at the clue with the digit X, the digit at place X is `digit`.
    pub fn numbered_room(line: impl IntoIterator<Item = (usize, usize)>, digit: u8) -> Self {
        Self::on(RuleKind::NumberedRoom, line, [digit.into()])
    }

    /// The line can be cut into pieces that each add up to `sum`.
    pub fn sum_line(line: impl IntoIterator<Item = (usize, usize)>, sum: u32) -> Self {
        Self::on(RuleKind::SumLine, line, [sum])
    }

    /// No digit repeats, and those between the smallest and the largest add up to `sum`.
    pub fn lunchbox(line: impl IntoIterator<Item = (usize, usize)>, sum: u32) -> Self {
        Self::on(RuleKind::Lunchbox, line, [sum])
    }

    /// Each circle's digit says how many of the circles hold it.
    pub fn counting_circles(circles: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::CountingCircles, circles, [])
    }

    /// For each count and digit, the cells hold that digit just so often.
    pub fn look_and_say(
        cells: impl IntoIterator<Item = (usize, usize)>,
        counts: impl IntoIterator<Item = (u32, u8)>,
    ) -> Self {
        let counts = counts.into_iter().map(|(count, digit)| vec![count, digit.into()]);
        Self::from_parts(RuleKind::LookAndSay, vec![cells.into_iter().collect()], counts.collect())
    }

    /// The digits go up or down in equal steps, or stay the same.
    pub fn sequence(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Sequence, line, [])
    }

    /// Odd and even digits alternate.
    pub fn parity(line: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self::on(RuleKind::Parity, line, [])
    }

    /// With K groups of digits, any K cells in a row on the line have a digit from each.
    pub fn group_line<R: AsRef<[u8]>>(
        line: impl IntoIterator<Item = (usize, usize)>,
        groups: impl IntoIterator<Item = R>,
    ) -> Self {
        Self::from_parts(RuleKind::GroupLine, vec![line.into_iter().collect()], lists(groups))
    }

    /// Each 2x2 square has a low, a middling and a high digit.
    pub fn global_entropy() -> Self {
        Self::on(RuleKind::GlobalEntropy, [], [])
    }

    /// Each 2x2 square has a digit of each remainder modulo 3.
    pub fn global_mod() -> Self {
        Self::on(RuleKind::GlobalMod, [], [])
    }

    /// Each 2x2 square has a digit from each of the groups.
    pub fn global_groups<R: AsRef<[u8]>>(groups: impl IntoIterator<Item = R>) -> Self {
        Self::from_parts(RuleKind::GlobalGroups, Vec::new(), lists(groups))
    }

    /// Cells a knight's move apart differ.
    pub fn anti_knight() -> Self {
        Self::on(RuleKind::AntiKnight, [], [])
    }

    /// Cells a king's move apart differ.
    pub fn anti_king() -> Self {
        Self::on(RuleKind::AntiKing, [], [])
    }

    /// Cells at the same place in their boxes or regions differ.
    pub fn disjoint_groups() -> Self {
        Self::on(RuleKind::DisjointGroups, [], [])
    }

    /// Orthogonal neighbours with no dot between them do not differ by 1.
    pub fn non_consecutive() -> Self {
        Self::on(RuleKind::NonConsecutive, [], [])
    }

    /// Orthogonal neighbours with no dot between them are in none of the black dots' ratios, or else not in 2.
    pub fn no_other_ratios() -> Self {
        Self::on(RuleKind::NoOtherRatios, [], [])
    }

    /// Orthogonal neighbours with no X or V between them add up to neither 5 nor 10.
    pub fn no_other_xv() -> Self {
        Self::on(RuleKind::NoOtherXv, [], [])
    }
}
