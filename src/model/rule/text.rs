//! A rule as text, such as `cage:r1c1,r1c2=15`. Whatever prints parses back to the same rule.

use std::fmt;
use std::str::FromStr;

use super::form::{CellForm, DEEPEST};
use super::{Detail, Position, Rule, RuleKind};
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

/// The parts of a layout's text between its pluses. Those within brackets or a pattern belong to one rule.
pub(crate) fn additions(text: &str) -> impl Iterator<Item = &str> {
    split_outside(text, '+')
}

fn split_outside(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut nesting = Nesting::default();
    text.split(move |symbol| nesting.is_outside(symbol) && symbol == mark)
}

/// Follows a layout's text into its brackets and its patterns, which stand between `=/` and `/`.
#[derive(Default)]
pub(crate) struct Nesting {
    depth: usize,
    is_in_pattern: bool,
    is_after_equals: bool,
}

impl Nesting {
    /// Takes the next symbol, and says whether it is outside them all.
    pub fn is_outside(&mut self, symbol: char) -> bool {
        let was_outside = self.is_closed();
        match symbol {
            '/' if self.is_in_pattern || self.is_after_equals => self.is_in_pattern ^= true,
            '(' if !self.is_in_pattern => self.depth += 1,
            ')' if !self.is_in_pattern => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.is_after_equals = symbol == '=' || self.is_after_equals && symbol == ' ';
        was_outside && self.is_closed()
    }

    pub fn is_closed(&self) -> bool {
        self.depth == 0 && !self.is_in_pattern
    }
}

/// Reads `r1c1,r2c3-r2c9-r4c9` in lower case, where a dash stands for a straight line. A message says whose they are.
pub(in crate::model) fn parse_cells(text: &str, owner: impl Fn() -> String) -> Result<Vec<Position>, LayoutError> {
    let fault = |item: &str, what| LayoutError(format!("'{}' in {} is not {what}", quote(item), owner()));
    let cell = |item| parse_cell(item).ok_or_else(|| fault(item, "a cell such as r1c1"));
    let mut cells = Vec::new();
    for item in text.split(',') {
        let mut corners = item.split('-').map(cell);
        let mut from = corners.next().unwrap_or_else(|| cell(item))?;
        cells.push(from);
        for to in corners {
            let line = straight_line(from, to?).ok_or_else(|| fault(item, "along a row, a column or a diagonal"))?;
            from = line[line.len() - 1];
            cells.extend(&line[1..]);
        }
    }
    Ok(cells)
}

fn parse_cell(text: &str) -> Option<Position> {
    let from_one = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let (row, column) = text.trim().strip_prefix('r')?.split_once('c')?;
    from_one(row).zip(from_one(column))
}

fn parse_number<T: FromStr>(item: &str, owner: impl Fn() -> String) -> Result<T, LayoutError> {
    item.trim().parse().map_err(|_| LayoutError(format!("'{}' in {} is not a number such as 15", quote(item), owner())))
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

/// The variants that no layout can be, by how their names start.
const OUT_OF_REACH: [(&[&str], &str); 3] = [
    (&["digits", "digit-set", "values", "range", "schrodinger", "doppel"], "other digits than 1 to N"),
    (&["samurai", "gattai", "overlap", "twodoku", "butterfly", "flower"], "overlapping grids"),
    (&["chaos", "deconstruct", "region-build", "yin-yang"], "regions that the solver must find"),
];

pub(in crate::model) fn out_of_reach(name: &str) -> Option<LayoutError> {
    let (_, what) = OUT_OF_REACH.iter().find(|(starts, _)| starts.iter().any(|start| name.starts_with(start)))?;
    Some(LayoutError(format!("'{}' is not supported: a layout cannot have {what}", quote(name))))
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
        parse(&text.to_ascii_lowercase(), 0)
    }
}

/// `depth` is how many alternatives it stands in.
fn parse(text: &str, depth: usize) -> Result<Rule, LayoutError> {
    let text = text.trim();
    let (head, numbers) = split_at(text, '=');
    let (name, cells) = split_at(head, ':');
    let name = name.trim();
    let kind = RuleKind::ALL.iter().find(|kind| kind.name() == name);
    let &kind = kind.ok_or_else(|| out_of_reach(name).unwrap_or_else(|| unknown(name)))?;
    let owner = || format!("the rule {}", quote(text));
    let groups = || lists(cells).map(|list| parse_cells(list, owner)).collect::<Result<Vec<_>, _>>();
    match (kind, numbers.map(str::trim)) {
        (RuleKind::Either, _) if depth >= DEEPEST => {
            Err(LayoutError(format!("{} is nested more than {DEEPEST} deep", owner())))
        }
        (RuleKind::Either, _) => {
            let alternative = |text: &str| {
                let inside = text.trim().strip_prefix('(').and_then(|text| text.strip_suffix(')'));
                let advice = "needs brackets round each alternative, as in either:(odd:r1c1)/(even:r1c2+even:r1c3)";
                let inside = inside.ok_or_else(|| LayoutError(format!("{} {advice}", owner())))?;
                additions(inside).map(|rule| parse(rule, depth + 1)).collect::<Result<Vec<_>, _>>()
            };
            let alternatives = split_outside(split_at(text, ':').1.unwrap_or_default(), '/').map(alternative);
            alternatives.collect::<Result<Vec<_>, _>>().map(Rule::either)
        }
        (RuleKind::Regex, pattern) => {
            let pattern = pattern.and_then(|pattern| pattern.strip_prefix('/')?.strip_suffix('/'));
            let pattern = pattern
                .ok_or_else(|| LayoutError(format!("{} needs a pattern between slashes, as in =/1.*[89]/", owner())))?;
            Ok(Rule::regex(parse_cells(cells.unwrap_or_default(), owner)?, pattern))
        }
        (RuleKind::Sum, Some(total)) => {
            let terms = cells
                .unwrap_or_default()
                .split(',')
                .map(|item| parse_terms(item, owner))
                .collect::<Result<Vec<_>, _>>()?;
            Ok(Rule::weighted_sum(terms.concat(), parse_number(total, owner)?))
        }
        _ => {
            let groups = groups()?;
            let list = |list: &str| list.split(',').map(|item| parse_number(item, owner)).collect();
            Ok(Rule::from_parts(kind, groups, lists(numbers).map(list).collect::<Result<_, _>>()?))
        }
    }
}

/// Such as `r1c1`, `-r1c1` or `2*r1c1-r1c3`.
fn parse_terms(item: &str, owner: impl Fn() -> String + Copy) -> Result<Vec<(Position, i32)>, LayoutError> {
    let (weight, cells) = match (item.split_once('*'), item.trim_start().strip_prefix('-')) {
        (Some((weight, cells)), _) => (parse_number(weight, owner)?, cells),
        (None, Some(cells)) => (-1, cells),
        (None, None) => (1, item),
    };
    Ok(parse_cells(cells, owner)?.into_iter().map(|cell| (cell, weight)).collect())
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
        match &self.detail {
            Detail::Alternatives(alternatives) => {
                return alternatives.iter().enumerate().try_for_each(|(index, rules)| {
                    let rules = Vec::from_iter(rules.iter().map(Rule::to_string));
                    write!(f, "{}({})", separator(':', index, 0), rules.join("+"))
                });
            }
            Detail::Weights(weights) => {
                for (item, (cell, weight)) in self.cells().zip(weights).enumerate() {
                    write!(f, "{}{weight}", separator(':', 0, item))?;
                    write_cell(f, '*', cell)?;
                }
                return write!(f, "={}", self.number().unwrap_or(0));
            }
            Detail::None | Detail::Pattern(_) => {}
        }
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
        self.pattern().map_or(Ok(()), |pattern| write!(f, "=/{pattern}/"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
