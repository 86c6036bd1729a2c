//! A rule as text, such as `cage:r1c1,r1c2=15`. Whatever prints parses back to the same rule.

use std::fmt;
use std::str::FromStr;

use super::form::CellForm;
use super::{Position, Rule, RuleKind};
use crate::model::{Layout, LayoutError};

/// A message shows this many characters of a rule, which is any rule but a long table or line.
const LONGEST_QUOTE: usize = 160;

/// The cells from one to another along a row, a column or a diagonal, if there is such a line on some board.
pub(super) fn straight_line(from: Position, to: Position) -> Option<Vec<Position>> {
    let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    let towards = |from: usize, to: usize, steps: usize| if to < from { from - steps } else { from + steps };
    let is_straight = (rows == 0 || columns == 0 || rows == columns) && rows.max(columns) < Layout::MAX_SIDE;
    let cell = |steps: usize| (towards(from.0, to.0, steps.min(rows)), towards(from.1, to.1, steps.min(columns)));
    is_straight.then(|| (0..=rows.max(columns)).map(cell).collect())
}

/// Reads `r1c1,r2c3-r2c9` in lower case, where a dash stands for a straight line. A message says whose they are.
pub(in crate::model) fn parse_cells(text: &str, owner: impl Fn() -> String) -> Result<Vec<Position>, LayoutError> {
    let fault = |item: &str, what| LayoutError(format!("'{}' in {} is not {what}", quote(item), owner()));
    let cell = |item| parse_cell(item).ok_or_else(|| fault(item, "a cell such as r1c1"));
    let mut cells = Vec::new();
    for item in text.split(',') {
        match item.split_once('-') {
            None => cells.push(cell(item)?),
            Some((from, to)) => cells.extend(
                straight_line(cell(from)?, cell(to)?)
                    .ok_or_else(|| fault(item, "along a row, a column or a diagonal"))?,
            ),
        }
    }
    Ok(cells)
}

fn parse_cell(text: &str) -> Option<Position> {
    let from_one = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let (row, column) = text.trim().strip_prefix('r')?.split_once('c')?;
    from_one(row).zip(from_one(column))
}

fn parse_numbers(text: &str, owner: impl Fn() -> String) -> Result<Vec<u32>, LayoutError> {
    let fault = |item| LayoutError(format!("'{}' in {} is not a number such as 15", quote(item), owner()));
    text.split(',').map(|item| item.trim().parse().map_err(|_| fault(item))).collect()
}

fn lists(text: Option<&str>) -> impl Iterator<Item = &str> {
    text.into_iter().flat_map(|text| text.split('/'))
}

fn split_at(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// The start of a text, safe to show in a terminal.
fn quote(text: &str) -> String {
    let ellipsis = if text.chars().nth(LONGEST_QUOTE).is_some() { "..." } else { "" };
    text.chars().take(LONGEST_QUOTE).flat_map(char::escape_debug).chain(ellipsis.chars()).collect()
}

fn unknown(name: &str) -> LayoutError {
    let likeness = |kind: &RuleKind| strsim::jaro_winkler(name, kind.name());
    let nearest =
        RuleKind::ALL.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|kind| likeness(kind) > 0.8);
    let hint = nearest.map_or(String::new(), |kind| format!("; did you mean +{kind}?"));
    LayoutError(format!(
        "unknown addition '+{}' to a layout: expected +x, +windoku, +house:r1c1,r2c3,... \
         or a rule such as +cage:r1c1,r1c2=15{hint}",
        quote(name)
    ))
}

impl FromStr for Rule {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let text = text.trim().to_ascii_lowercase();
        let (head, numbers) = split_at(&text, '=');
        let (name, cells) = split_at(head, ':');
        let name = name.trim();
        let &kind = RuleKind::ALL.iter().find(|kind| kind.name() == name).ok_or_else(|| unknown(name))?;
        let owner = || format!("the rule {}", quote(&text));
        let groups = lists(cells).map(|list| parse_cells(list, owner)).collect::<Result<_, _>>()?;
        let numbers = lists(numbers).map(|list| parse_numbers(list, owner)).collect::<Result<_, _>>()?;
        Ok(Self::from_parts(kind, groups, numbers))
    }
}

impl Rule {
    /// The rule's text for a message.
    pub(super) fn quoted(&self) -> String {
        quote(&self.to_string())
    }
}

fn write_cell(f: &mut fmt::Formatter<'_>, before: char, (row, column): Position) -> fmt::Result {
    write!(f, "{before}r{}c{}", row.saturating_add(1), column.saturating_add(1))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |first, list: usize, item: usize| match (list, item) {
            (0, 0) => first,
            (_, 0) => '/',
            _ => ',',
        };
        f.write_str(self.kind.name())?;
        let is_outside_clue = matches!(self.kind.form().0, CellForm::RowOrColumn | CellForm::Diagonal);
        for (group, cells) in self.groups.iter().enumerate() {
            match cells[..] {
                [first, .., last] if is_outside_clue && straight_line(first, last).as_ref() == Some(cells) => {
                    write_cell(f, separator(':', group, 0), first)?;
                    write_cell(f, '-', last)?;
                }
                _ => (0..).zip(cells).try_for_each(|(item, &cell)| write_cell(f, separator(':', group, item), cell))?,
            }
        }
        for (list, numbers) in self.numbers.iter().enumerate() {
            (0..).zip(numbers).try_for_each(|(item, number)| write!(f, "{}{number}", separator('=', list, item)))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
