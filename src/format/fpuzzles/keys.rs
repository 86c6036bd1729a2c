//! How f-puzzles spells each rule.

use crate::Rule;
use crate::RuleKind::{self, *};

/// What the objects under a key look like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyType {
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

impl KeyType {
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
    pub shape: KeyType,
    /// For a key of a user script, which the site does not draw itself: the name and colour of its drawing.
    pub drawn: Option<(&'static str, &'static str)>,
}

const fn built_in(name: &'static str, kind: RuleKind, shape: KeyType) -> Key {
    Key { name, kind, shape, drawn: None }
}

const fn scripted(
    name: &'static str,
    kind: RuleKind,
    shape: KeyType,
    title: &'static str,
    colour: &'static str,
) -> Key {
    Key { name, kind, shape, drawn: Some((title, colour)) }
}

/// A puzzle's rules are read in this order, whatever that of its keys.
pub(super) const KEYS: &[Key] = &[
    built_in("antiknight", AntiKnight, KeyType::Switch),
    built_in("antiking", AntiKing, KeyType::Switch),
    built_in("disjointgroups", DisjointGroups, KeyType::Switch),
    built_in("nonconsecutive", NonConsecutive, KeyType::Switch),
    built_in("ratio", NoOtherRatios, KeyType::Negative),
    built_in("xv", NoOtherXv, KeyType::Negative),
    built_in("killercage", Cage, KeyType::Cells),
    built_in("extraregion", ExtraRegion, KeyType::Cells),
    built_in("thermometer", Thermometer, KeyType::Lines),
    built_in("arrow", Arrow, KeyType::Arrows),
    built_in("difference", Difference, KeyType::Cells),
    built_in("ratio", Ratio, KeyType::Cells),
    built_in("xv", X, KeyType::Letter("X")),
    built_in("xv", V, KeyType::Letter("V")),
    built_in("odd", Odd, KeyType::Mark),
    built_in("even", Even, KeyType::Mark),
    built_in("minimum", Minimum, KeyType::Mark),
    built_in("maximum", Maximum, KeyType::Mark),
    built_in("littlekillersum", LittleKiller, KeyType::Diagonal),
    built_in("sandwichsum", Sandwich, KeyType::Outside),
    built_in("palindrome", Palindrome, KeyType::Lines),
    built_in("betweenline", Between, KeyType::Lines),
    built_in("quadruple", Quadruple, KeyType::Digits),
    built_in("clone", Clone, KeyType::Twins),
    scripted("renban", Renban, KeyType::Lines, "Renban", "#F067F0"),
    scripted("whispers", Whisper, KeyType::Lines, "Whispers", "#67F067"),
    scripted("regionsumline", RegionSum, KeyType::Lines, "Region Sum Line", "#2ECBFF"),
    scripted("entropicline", Entropic, KeyType::Lines, "Entropic Line", "#FFCCAA"),
    scripted("modularline", Modular, KeyType::Lines, "Modular Line", "#33BBBB"),
    scripted("nabner", Nabner, KeyType::Lines, "Nabner", "#C9C883"),
    scripted("doublearrow", DoubleArrow, KeyType::Lines, "Double Arrow", "#C54B8B"),
    scripted("zipperline", Zipper, KeyType::Lines, "Zipper Line", "#CDB1EC"),
    scripted("slowthermometer", SlowThermometer, KeyType::Lines, "Slow Thermometer", "#F0B060"),
    scripted("lockout", Lockout, KeyType::Lines, "Lockout", "#AABEEF"),
    scripted("xsum", XSum, KeyType::Outside, "X Sum", "#C54B8B"),
    scripted("skyscraper", Skyscraper, KeyType::Outside, "Skyscraper", "#2060C0"),
    scripted("rowindexer", RowIndexer, KeyType::Marks, "Row Indexer", "#7CC77C"),
    scripted("columnindexer", ColumnIndexer, KeyType::Marks, "Column Indexer", "#C77C7C"),
    scripted("boxindexer", BoxIndexer, KeyType::Marks, "Box Indexer", "#7C7CC7"),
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
pub(in crate::format) const NEED_REGIONS: [RuleKind; 3] = [DisjointGroups, RegionSum, BoxIndexer];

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
