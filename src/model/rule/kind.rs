//! The table of rules: each one's name, and the cells and numbers that it takes.

use std::fmt;

use super::form::{CellForm, NumberForm};

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $cells:ident, $numbers:ident;)*) => {
        /// Which rule a [`Rule`](crate::Rule) is. It prints as its name in a layout's text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind {
            $($(#[$doc])* $kind,)*
        }

        impl RuleKind {
            /// Every kind. Later versions may add to it.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name in a layout's text, such as `little-killer`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub(super) fn form(self) -> (CellForm, NumberForm) {
                match self {
                    $(Self::$kind => (CellForm::$cells, NumberForm::$numbers),)*
                }
            }
        }
    };
}

kinds! {
    /// No digit repeats, and they add up to the number, if there is one.
    Cage = "cage", Set, Optional;
    /// No digit repeats.
    ExtraRegion = "region", Set, None;
    /// The digits rise from the first cell.
    Thermometer = "thermo", Path, None;
    /// The digits never fall from the first cell.
    SlowThermometer = "slow-thermo", Line, None;
    /// The shaft adds up to the circle, whose digits are read as a decimal number.
    Arrow = "arrow", TwoGroups, None;
    /// The inner cells add up to the sum of the two ends.
    DoubleArrow = "double-arrow", LineWithEnds, None;
    /// A white dot: two cells differ by the number, or else by 1.
    Difference = "difference", Two, Optional;
    /// A black dot: one cell is the other times the number, or else times 2.
    Ratio = "ratio", Two, Optional;
    /// Two cells add up to 10.
    X = "xv-x", Two, None;
    /// Two cells add up to 5.
    V = "xv-v", Two, None;
    /// An inequality sign: the first cell is smaller than the second.
    LessThan = "less-than", Two, None;
    /// Each cell is odd.
    Odd = "odd", Marks, None;
    /// Each cell is even.
    Even = "even", Marks, None;
    /// Each cell is smaller than its orthogonal neighbours that are not minima too.
    Minimum = "minimum", Marks, None;
    /// Each cell is larger than its orthogonal neighbours that are not maxima too.
    Maximum = "maximum", Marks, None;
    /// A diagonal adds up to the number. Digits may repeat.
    LittleKiller = "little-killer", Diagonal, One;
    /// The digits between the 1 and the largest digit add up to the number.
    Sandwich = "sandwich", RowOrColumn, One;
    /// If the first digit is X, the first X digits add up to the number.
    XSum = "x-sum", RowOrColumn, One;
    /// The number counts the digits that are larger than all before them.
    Skyscraper = "skyscraper", RowOrColumn, One;
    /// The line reads the same from both ends.
    Palindrome = "palindrome", Line, None;
    /// The inner cells lie strictly between the two ends.
    Between = "between", Line, None;
    /// The ends differ by half the side or more, rounded down, and the inner cells lie outside their range.
    Lockout = "lockout", Line, None;
    /// The cells hold each listed digit at least as often as it is listed.
    Quadruple = "quadruple", Marks, Digits;
    /// Each cell of one group equals its partner in the other.
    Clone = "clone", TwoGroups, None;
    /// The digits are a run, in any order.
    Renban = "renban", Line, None;
    /// Neighbours differ by the number or more, or else by half the side, rounded up.
    Whisper = "whisper", Line, Optional;
    /// The line's pieces in each box or region have one sum.
    RegionSum = "region-sum", Pieces, None;
    /// Of any three cells in a row on the line, one is low, one middling and one high.
    Entropic = "entropic", Line, None;
    /// Any three cells in a row on the line differ modulo 3.
    Modular = "modular", Line, None;
    /// Any two cells differ by 2 or more.
    Nabner = "nabner", Line, None;
    /// Cells equally far from the ends have one sum, which is the middle digit if there is one.
    Zipper = "zipper", Line, None;
    /// A cell's digit is the row in which its column holds the number of its own row.
    RowIndexer = "row-indexer", Marks, None;
    /// A cell's digit is the column in which its row holds the number of its own column.
    ColumnIndexer = "column-indexer", Marks, None;
    /// A cell's digit is the place in which its box holds the number of its own place.
    BoxIndexer = "box-indexer", Marks, None;
    /// The digits are one of the listed rows.
    Table = "table", Marks, Rows;
    /// Cells a knight's move apart differ.
    AntiKnight = "anti-knight", None, None;
    /// Cells a king's move apart differ.
    AntiKing = "anti-king", None, None;
    /// Cells at the same place in their boxes or regions differ.
    DisjointGroups = "disjoint-groups", None, None;
    /// Orthogonal neighbours with no dot between them do not differ by the numbers, or else by 1.
    NonConsecutive = "non-consecutive", None, List;
    /// Orthogonal neighbours with no dot between them are not in the ratios listed, or else in the black dots', or else in 2.
    NoOtherRatios = "no-other-ratios", None, List;
    /// Orthogonal neighbours with no X or V between them do not add up to the numbers, or else to 5 or 10.
    NoOtherXv = "no-other-xv", None, List;
    /// Each 2x2 square has a low, a middling and a high digit.
    GlobalEntropy = "global-entropy", None, None;
    /// Each 2x2 square has a digit of each remainder modulo 3.
    GlobalMod = "global-mod", None, None;
    /// Each 2x2 square has a digit from each of the groups.
    GlobalGroups = "global-groups", None, Groups;
    /// If a row or column starts with X, its digit at place X is the number.
    NumberedRoom = "numbered-room", RowOrColumn, One;
    /// The line can be cut into pieces that each add up to the number.
    SumLine = "sum-line", Line, One;
    /// No digit repeats, and those between the smallest and the largest add up to the number.
    Lunchbox = "lunchbox", Path, One;
    /// Each circle's digit says how many of the circles hold it.
    CountingCircles = "counting-circles", Marks, None;
    /// The cells hold each listed digit just as often as is said.
    LookAndSay = "look-and-say", Marks, Counts;
    /// The digits go up or down in equal steps, or stay the same.
    Sequence = "sequence", Line, None;
    /// Odd and even digits alternate.
    Parity = "parity", Line, None;
    /// With K groups of digits, any K cells in a row on the line have a digit from each.
    GroupLine = "group-line", Line, Groups;
    /// Each cell holds one of the listed digits.
    Digit = "digit", Marks, Set;
    /// The cells, each times its weight, add up to the number. Digits may repeat.
    Sum = "sum", Any, One;
    /// Each digit on the line is one that may follow the digit before it.
    Neighbours = "neighbours", Line, Relation;
    /// Each digit is one that may follow all of those before it.
    AllPairs = "all-pairs", Line, Relation;
    /// The line matches a regular expression.
    Regex = "regex", Any, Pattern;
    /// A state machine accepts the line.
    Machine = "machine", Any, Moves;
    /// The rules of at least one alternative hold.
    Either = "either", Alternatives, None;
}

impl RuleKind {
    /// Whether its meaning depends on the marks of other rules.
    pub(super) fn reads_marks(self) -> bool {
        matches!(self, Self::NonConsecutive | Self::NoOtherRatios | Self::NoOtherXv | Self::Minimum | Self::Maximum)
    }

    /// Whether it is a rule of the whole board, which names no cell.
    #[cfg(feature = "formats")]
    pub(crate) fn is_global(self) -> bool {
        self.form().0 == CellForm::None
    }
}

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
