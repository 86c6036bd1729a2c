//! How f-puzzles spells each rule.

use crate::Rule;
use crate::RuleKind::{self, *};

/// What the objects under a key look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The key is `true`, and there are none.
    Switch,
    /// The key is a word in the list `negative`.
    Negative,
    /// `{cell}`, all of which make one rule.
    Mark,
    /// `{cells}`, all of which make one rule.
    Marks,
    /// `{cells, value}`.
    Cells,
    /// `{cells, value}`, with this letter as the value.
    Letter(&'static str),
    /// `{lines, value}`, with a rule for each line.
    Lines,
    /// `{cell, value}`, with the cell outside a row or a column.
    Outside,
    /// `{cell, direction, cells, value}`, with the cell outside a diagonal.
    Diagonal,
    /// `{cells, lines}`, with a rule for each line.
    Arrows,
    /// `{cells, values}`.
    Digits,
    /// `{cells, cloneCells}`.
    Twins,
}

impl Shape {
    pub fn members(self) -> &'static [&'static str] {
        match self {
            Self::Switch | Self::Negative => &[],
            Self::Mark => &["cell"],
            Self::Marks => &["cells"],
            Self::Cells | Self::Letter(_) => &["cells", "value"],
            Self::Lines => &["lines", "value"],
            Self::Outside => &["cell", "value"],
            Self::Diagonal => &["cell", "direction", "cells", "value"],
            Self::Arrows => &["cells", "lines"],
            Self::Digits => &["cells", "values"],
            Self::Twins => &["cells", "cloneCells"],
        }
    }
}

pub(super) struct Key {
    pub name: &'static str,
    pub kind: RuleKind,
    pub shape: Shape,
    /// For a key of a user script, which the site does not draw itself: the name and colour of its drawing.
    pub drawn: Option<(&'static str, &'static str)>,
}

const fn built_in(name: &'static str, kind: RuleKind, shape: Shape) -> Key {
    Key { name, kind, shape, drawn: None }
}

const fn scripted(name: &'static str, kind: RuleKind, shape: Shape, title: &'static str, colour: &'static str) -> Key {
    Key { name, kind, shape, drawn: Some((title, colour)) }
}

/// A puzzle's rules are read in this order, whatever that of its keys.
pub(super) const KEYS: &[Key] = &[
    built_in("antiknight", AntiKnight, Shape::Switch),
    built_in("antiking", AntiKing, Shape::Switch),
    built_in("disjointgroups", DisjointGroups, Shape::Switch),
    built_in("nonconsecutive", NonConsecutive, Shape::Switch),
    built_in("ratio", NoOtherRatios, Shape::Negative),
    built_in("xv", NoOtherXv, Shape::Negative),
    built_in("killercage", Cage, Shape::Cells),
    built_in("extraregion", ExtraRegion, Shape::Cells),
    built_in("thermometer", Thermometer, Shape::Lines),
    built_in("arrow", Arrow, Shape::Arrows),
    built_in("difference", Difference, Shape::Cells),
    built_in("ratio", Ratio, Shape::Cells),
    built_in("xv", X, Shape::Letter("X")),
    built_in("xv", V, Shape::Letter("V")),
    built_in("odd", Odd, Shape::Mark),
    built_in("even", Even, Shape::Mark),
    built_in("minimum", Minimum, Shape::Mark),
    built_in("maximum", Maximum, Shape::Mark),
    built_in("littlekillersum", LittleKiller, Shape::Diagonal),
    built_in("sandwichsum", Sandwich, Shape::Outside),
    built_in("palindrome", Palindrome, Shape::Lines),
    built_in("betweenline", Between, Shape::Lines),
    built_in("quadruple", Quadruple, Shape::Digits),
    built_in("clone", Clone, Shape::Twins),
    scripted("renban", Renban, Shape::Lines, "Renban", "#F067F0"),
    scripted("whispers", Whisper, Shape::Lines, "Whispers", "#67F067"),
    scripted("regionsumline", RegionSum, Shape::Lines, "Region Sum Line", "#2ECBFF"),
    scripted("entropicline", Entropic, Shape::Lines, "Entropic Line", "#FFCCAA"),
    scripted("modularline", Modular, Shape::Lines, "Modular Line", "#33BBBB"),
    scripted("nabner", Nabner, Shape::Lines, "Nabner", "#C9C883"),
    scripted("doublearrow", DoubleArrow, Shape::Lines, "Double Arrow", "#C54B8B"),
    scripted("zipperline", Zipper, Shape::Lines, "Zipper Line", "#CDB1EC"),
    scripted("slowthermometer", SlowThermometer, Shape::Lines, "Slow Thermometer", "#F0B060"),
    scripted("lockout", Lockout, Shape::Lines, "Lockout", "#AABEEF"),
    scripted("xsum", XSum, Shape::Outside, "X Sum", "#C54B8B"),
    scripted("skyscraper", Skyscraper, Shape::Outside, "Skyscraper", "#2060C0"),
    scripted("rowindexer", RowIndexer, Shape::Marks, "Row Indexer", "#7CC77C"),
    scripted("columnindexer", ColumnIndexer, Shape::Marks, "Column Indexer", "#C77C7C"),
    scripted("boxindexer", BoxIndexer, Shape::Marks, "Box Indexer", "#7C7CC7"),
];

/// How the rules text of our own links starts. The names of the rules follow, and say nothing that the data does not.
pub(super) const OWN_RULESET: &str = "Normal rules apply, and: ";

impl Key {
    /// What that text calls the rule.
    pub fn title(&self) -> String {
        self.drawn.map_or(self.kind.name(), |(title, _)| title).to_lowercase()
    }
}

/// Why the programs that read f-puzzles data do not agree on what a rule means, if they do not.
pub(super) fn dispute(rule: &Rule, side: usize) -> Option<&'static str> {
    let circle = rule.groups().next().filter(|circle| rule.kind() == Arrow && circle.len() > 1)?;
    match circle.is_sorted() {
        _ if side > 9 => Some("programs disagree on a circle of several cells, if one can hold a digit of 10 or more"),
        false => Some("programs disagree on a circle whose cells are not in reading order"),
        true => None,
    }
}

/// The rules that go by a cell's box or region.
pub(super) const NEED_REGIONS: [RuleKind; 3] = [DisjointGroups, RegionSum, BoxIndexer];

/// The keys of the two long diagonals: the one that falls from the top left, and the one that rises.
pub(super) const DIAGONALS: [&str; 2] = ["diagonal-", "diagonal+"];

pub(super) fn diagonals(side: usize) -> [Vec<super::place::Position>; 2] {
    [(0..side).map(|row| (row, row)).collect(), (0..side).map(|row| (row, side - 1 - row)).collect()]
}

pub(super) const FRAME: &[&str] = &["size", "grid", "title", "author", "ruleset", "solution", "negative"];

/// What only tells a program how to show the puzzle, or how to solve it.
pub(super) const DISPLAY: &[&str] = &[
    "fogofwar",
    "foglight",
    "triggereffect",
    "highlightConflicts",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
];
