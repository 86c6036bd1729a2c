//! From f-puzzles' JSON to a layout and its cells.

use serde_json::Value;

use super::drawings::{self, DRAWINGS};
use super::grid::CellTable;
use super::keys::{DIAGONALS, DISPLAY, FRAME, KEYS, Key, KeyType, NEED_REGIONS, OWN_RULESET, diagonals, dispute};
use super::object::{check_keys, expected, list, number, switch, text};
use super::place::Position;
use super::place::{self, DIAGONAL_STEPS, STRAIGHT_STEPS};
use crate::text::terminal_safe;
use crate::{Digit, DigitSet, Layout, LayoutBuilder, Rule, RuleKind};

pub(in crate::format) struct Puzzle {
    pub layout: Layout,
    pub candidates: Vec<DigitSet>,
    pub title: Option<String>,
    /// A player's digits, by the index of their cells.
    pub entries: Vec<(usize, Digit)>,
    /// Its cells, with commas between them if they came as a list.
    pub solution: Option<String>,
    /// What could show a rule that the data lacks.
    pub unread: Vec<String>,
}

pub(in crate::format) fn read(puzzle: &Value) -> Result<Puzzle, String> {
    if puzzle.get("grid").is_none() {
        return Err("it has no 'grid'; SudokuPad's own data describes a picture and not rules, and is not read".into());
    }
    let others = [FRAME, DISPLAY, &DRAWINGS, &DIAGONALS].concat();
    check_keys(puzzle, |name| others.contains(&name) || KEYS.iter().any(|key| key.name == name))?;
    let side = number(&puzzle["size"]).ok().flatten().map_or(0, |size| size as usize);
    if !(1..=Layout::MAX_SIDE).contains(&side) {
        return Err(under("size")(expected("a number from 1 to 64", &puzzle["size"])));
    }
    let grid = CellTable::read(&puzzle["grid"], side).map_err(under("grid"))?;
    let layout = layout(puzzle, &grid, side)?;
    let words = |key, note| text(&puzzle[key]).or_else(|| drawings::noted(puzzle, note)).map(str::to_owned);
    let has_no_givens = grid.candidates.iter().all(|digits| digits.len() == side);
    let others = [
        (words("ruleset", "rules").is_some_and(|text| !is_own_ruleset(&text, puzzle)), "the rules text"),
        (grid.has_colours, "the coloured cells"),
        (has_no_givens && !grid.entries.is_empty(), "the digits that are not marked as given"),
    ];
    let others = others.into_iter().filter(|&(is_there, _)| is_there).map(|(_, what)| what.to_owned());
    let drawings = drawings::unread(puzzle, &layout).into_iter().map(|key| format!("the drawings under '{key}'"));
    let (title, unread) = (words("title", "title"), others.chain(drawings).collect());
    Ok(Puzzle { title, solution: solution(puzzle), unread, candidates: grid.candidates, entries: grid.entries, layout })
}

/// Whether a rules text is one that we wrote, and names only rules that the data has.
pub(super) fn is_own_ruleset(text: &str, puzzle: &Value) -> bool {
    let is_stated = |name: &str| {
        let name = name.split(" with a gap of ").next().unwrap_or(name);
        KEYS.iter().any(|key| key.title() == name && (key.shape == KeyType::Negative || puzzle.get(key.name).is_some()))
    };
    text.strip_prefix(OWN_RULESET)
        .and_then(|names| names.strip_suffix('.'))
        .is_some_and(|names| names.split(", ").all(is_stated))
}

fn under(key: &str) -> impl Fn(String) -> String {
    move |fault| format!("under '{key}', {fault}")
}

fn layout(puzzle: &Value, grid: &CellTable, side: usize) -> Result<Layout, String> {
    let negatives = list(&puzzle["negative"]).map_err(under("negative"))?;
    if let Some(unknown) = negatives.iter().find(|word| !matches!(word.as_str(), Some("ratio" | "xv" | "foglight"))) {
        return Err(under("negative")(expected("ratio or xv", unknown)));
    }
    let mut rules = Vec::new();
    for key in KEYS {
        rules.extend(rules_under(key, puzzle, side).map_err(under(key.name))?);
    }
    rules.iter().find_map(|rule| dispute(rule, side)).map_or(Ok(()), Err)?;
    if let Some(rule) = rules.iter().find(|rule| NEED_REGIONS.contains(&rule.kind()) && !grid.is_partitioned()) {
        return Err(format!("the rule {} needs a region for every cell", rule.kind()));
    }

    let mut houses = grid.houses().map_err(under("grid"))?;
    let mut lines = Vec::new();
    for (key, cells) in DIAGONALS.into_iter().zip(diagonals(side)) {
        lines.extend(switch(&puzzle[key]).map_err(under(key))?.then_some(cells));
    }
    houses = if lines.len() == 2 { houses.diagonals() } else { lines.into_iter().fold(houses, LayoutBuilder::house) };
    with_rules(houses, rules, side)
}

/// A whole extra region becomes a house, which every strategy takes, and makes more of than of a rule.
pub(in crate::format) fn with_rules(
    houses: LayoutBuilder,
    rules: impl IntoIterator<Item = Rule>,
    side: usize,
) -> Result<Layout, String> {
    let (full, rules): (Vec<Rule>, Vec<Rule>) = rules.into_iter().partition(|rule| {
        rule.kind() == RuleKind::ExtraRegion && rule.cells().count() == side && rule.number().is_none()
    });
    let houses = full.iter().map(Rule::cells).fold(houses, LayoutBuilder::house).build();
    houses.and_then(|houses| houses.with_rules(rules)).map_err(|error| terminal_safe(&error.to_string()).into_owned())
}

fn rules_under(key: &Key, puzzle: &Value, side: usize) -> Result<Vec<Rule>, String> {
    let rule = |groups| Rule::from_parts(key.kind, groups, Vec::new());
    let is_on = match key.shape {
        KeyType::Switch => switch(&puzzle[key.name])?,
        KeyType::Negative => list(&puzzle["negative"])?.iter().any(|word| word == key.name),
        _ => false,
    };
    let mut rules = Vec::from_iter(is_on.then(|| rule(Vec::new())));
    let objects = if key.shape.members().is_empty() { &[] } else { list(&puzzle[key.name])? };
    for (index, object) in objects.iter().enumerate() {
        let found = check_keys(object, |name| key.shape.members().contains(&name));
        let found = found.and_then(|()| rules_in(key, object, side));
        rules.extend(found.map_err(|fault| format!("in item {}, {fault}", index + 1))?);
    }
    if matches!(key.shape, KeyType::Mark | KeyType::Marks) {
        let mut cells: Vec<Position> = rules.iter().flat_map(Rule::cells).collect();
        cells.sort_unstable();
        cells.dedup();
        rules = Vec::from_iter((!cells.is_empty()).then(|| rule(vec![cells])));
    }
    Ok(rules)
}

/// The rules in one object. A clue that is blank, or a line that has one cell, states none.
fn rules_in(key: &Key, object: &Value, side: usize) -> Result<Vec<Rule>, String> {
    let rule = |groups, number: Option<u32>| Rule::from_parts(key.kind, groups, vec![Vec::from_iter(number)]);
    let (cells, value) = (|| place::cells(&object["cells"], side), || number(&object["value"]));
    let lines = || {
        let lines = list(&object["lines"])?.iter().map(|line| place::cells(line, side));
        lines.filter(|line| !line.as_ref().is_ok_and(|cells| cells.len() < 2)).collect::<Result<Vec<_>, _>>()
    };
    let clue = |line: Vec<Position>| Ok(Vec::from_iter(value()?.map(|value| rule(vec![line], Some(value)))));
    match key.shape {
        KeyType::Switch | KeyType::Negative => Ok(Vec::new()),
        KeyType::Mark => Ok(vec![rule(vec![vec![place::cell(&object["cell"], side)?]], None)]),
        KeyType::Marks | KeyType::Cells => {
            Ok(vec![rule(vec![cells()?], value()?.filter(|&sum| sum > 0 || key.kind != RuleKind::Cage))])
        }
        KeyType::Letter(letter) => match text(&object["value"]).map(str::to_ascii_uppercase).as_deref() {
            Some(found @ ("X" | "V")) => Ok(Vec::from_iter((found == letter).then_some(rule(vec![cells()?], None)))),
            _ if value() == Ok(None) => Ok(Vec::new()),
            _ => Err(expected("X or V", &object["value"])),
        },
        KeyType::Lines => lines()?.into_iter().map(|line| Ok(rule(vec![line], value()?))).collect(),
        KeyType::Outside => clue(place::seen_from(&object["cell"], &STRAIGHT_STEPS, side)?),
        // No diagonal adds up to 0, which is how a blank clue is sometimes saved.
        KeyType::Diagonal => {
            diagonal(object, side).and_then(|line| if value()? == Some(0) { Ok(Vec::new()) } else { clue(line) })
        }
        KeyType::Arrows => {
            let circle = cells()?;
            let arrow = |line: Vec<Position>| match circle.contains(&line[0]) {
                true => Ok(rule(vec![circle.clone(), line[1..].to_vec()], None)),
                false => Err(format!("a line starts at {}, and not in the circle", place::name(place::of(line[0])))),
            };
            lines()?.into_iter().map(arrow).collect()
        }
        KeyType::Digits => {
            let digits = list(&object["values"])?.iter().filter_map(|digit| number(digit).transpose());
            let (cells, digits) = (cells()?, digits.collect::<Result<Vec<u32>, _>>()?);
            Ok(Vec::from_iter((!digits.is_empty()).then(|| Rule::from_parts(key.kind, vec![cells], vec![digits]))))
        }
        KeyType::Twins => Ok(vec![rule(vec![cells()?, place::cells(&object["cloneCells"], side)?], None)]),
    }
}

fn diagonal(object: &Value, side: usize) -> Result<Vec<Position>, String> {
    let direction = &object["direction"];
    let step = DIAGONAL_STEPS.iter().find(|(name, _)| direction == name).map(|&(_, step)| step);
    let line =
        place::seen_from(&object["cell"], &[step.ok_or_else(|| expected("UL, UR, DL or DR", direction))?], side)?;
    let listed = place::cells(&object["cells"], side)?;
    if listed.is_empty() || listed == line || listed.iter().rev().eq(&line) {
        Ok(line)
    } else {
        Err("the cells are not the diagonal that the clue looks along".to_owned())
    }
}

fn solution(puzzle: &Value) -> Option<String> {
    let word = |item: &Value| item.as_str().map_or_else(|| item.to_string(), str::to_owned);
    let cells = match &puzzle["solution"] {
        Value::Null => drawings::noted(puzzle, "solution")?.to_owned(),
        Value::Array(items) => Vec::from_iter(items.iter().map(word)).join(","),
        other => word(other),
    };
    cells.split(',').any(|cell| cell != "null" && cell.contains(|c| !" .0".contains(c))).then_some(cells)
}
