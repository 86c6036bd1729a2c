//! From a board to a link that opens it.

use serde_json::{Value, json};

use super::keys::{DIAGONALS, DISPLAY, KEYS, Key, KeyType, OWN_RULESET, diagonals, dispute};
use super::place::{self, DIAGONAL_STEPS, Position, STRAIGHT_STEPS};
use super::read::is_own_ruleset;
use super::{drawings, grid, lz};
use crate::format::read::input::MAX_RECORD;
use crate::format::record::Notes;
use crate::{Board, HouseKind, Layout, Rule, RuleKind, Solution};

/// The link, or what f-puzzles has no way to say.
pub(in crate::format) fn link(
    board: &Board,
    title: Option<&str>,
    solution: Option<&Solution>,
    notes: Option<&Notes>,
) -> Result<String, String> {
    let layout = board.layout();
    let mut puzzle = json!({"size": layout.side(), "grid": grid::write(board)?});
    if let Some(title) = title {
        puzzle["title"] = title.into();
    }
    if let Some(solution) = solution {
        puzzle["solution"] = solution.digits().iter().map(|digit| digit.get()).collect();
    }
    add_houses(&mut puzzle, layout);
    let source = notes.and_then(|notes| serde_json::from_str(notes.fpuzzles.as_ref()?).ok()).unwrap_or(Value::Null);
    add_looks(&mut puzzle, &source);
    let mut names = Vec::new();
    for rule in layout.rules() {
        let key = key_of(rule, layout.side())?;
        add_rule(&mut puzzle, key, rule, layout.side(), source.get(key.name).is_none());
        names.extend(Some(key.title()).filter(|name| !names.contains(name)));
    }
    let words =
        |key: &str, beside: Option<&String>| source[key].as_str().or(beside.map(String::as_str)).map(str::to_owned);
    let ruleset = words("ruleset", notes.and_then(|notes| notes.rules_text.as_ref()));
    let own = (!names.is_empty()).then(|| format!("{OWN_RULESET}{}.", names.join(", ")));
    let ruleset = ruleset.filter(|text| !text.is_empty() && !is_own_ruleset(text, &source)).or(own);
    for (key, text) in
        [("ruleset", ruleset), ("author", words("author", notes.and_then(|notes| notes.author.as_ref())))]
    {
        if let Some(text) = text {
            puzzle[key] = text.into();
        }
    }
    match puzzle.to_string() {
        json if json.len() > MAX_RECORD => Err("its data would pass the limit of 1 MiB".to_owned()),
        json => Ok(format!("https://www.f-puzzles.com/?load={}", lz::compress(&json))),
    }
}

/// Copies how the puzzle looked when it came in.
fn add_looks(puzzle: &mut Value, source: &Value) {
    for &key in DISPLAY.iter().chain(&drawings::DRAWINGS).filter(|&&key| !source[key].is_null()) {
        puzzle[key] = source[key].clone();
    }
    for (row, cells) in source["grid"].as_array().into_iter().flatten().enumerate() {
        for (column, cell) in cells.as_array().into_iter().flatten().enumerate() {
            for key in grid::COLOURS.into_iter().filter(|&key| !cell[key].is_null()) {
                puzzle["grid"][row][column][key] = cell[key].clone();
            }
        }
    }
}

/// The key for a rule, unless f-puzzles or its user script would take it for another.
fn key_of(rule: &Rule, side: usize) -> Result<&'static Key, String> {
    use RuleKind::*;
    let is_closed = rule.cells().count() > 2 && rule.cells().next() == rule.cells().last();
    let kind = match rule.kind() {
        LessThan => Thermometer,
        RegionSum if rule.groups().len() > 1 => return Err("it has no region-sum cut into pieces".to_owned()),
        kind @ (RegionSum | Renban | Nabner | Entropic | Modular) if is_closed => {
            return Err(format!("it has no closed {kind} line"));
        }
        Whisper if rule.number().is_some_and(|gap| gap as usize != side.div_ceil(2)) => {
            return Err(format!("its whispers have no gap but {}", side.div_ceil(2)));
        }
        kind if kind.is_global() && rule.number().is_some() => return Err(format!("it has no {kind} with numbers")),
        kind => kind,
    };
    dispute(rule, side).map_or(Ok(()), Err)?;
    KEYS.iter().find(|key| key.kind == kind).ok_or_else(|| format!("it has no key for the rule {kind}"))
}

fn push(puzzle: &mut Value, key: &str, item: Value) {
    match &mut puzzle[key] {
        Value::Array(items) => items.push(item),
        missing => *missing = json!([item]),
    }
}

fn name(cell: Position) -> Value {
    place::name(place::of(cell)).into()
}

fn names(cells: &[Position]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// Adds the houses that the grid does not show.
fn add_houses(puzzle: &mut Value, layout: &Layout) {
    let is_in_grid = |kind| matches!(kind, HouseKind::Row | HouseKind::Column | HouseKind::Box | HouseKind::Region);
    for house in layout.houses().filter(|house| !is_in_grid(house.kind())) {
        let cells = Vec::from_iter(house.cells().iter().map(|cell| (cell.row(), cell.column())));
        match diagonals(layout.side()).iter().position(|diagonal| *diagonal == cells) {
            Some(index) => puzzle[DIAGONALS[index]] = true.into(),
            None => push(puzzle, "extraregion", json!({"cells": names(&cells)})),
        }
    }
}

fn add_rule(puzzle: &mut Value, key: &Key, rule: &Rule, side: usize, needs_drawing: bool) {
    let mut groups = rule.groups();
    let (cells, partners) = (groups.next().unwrap_or_default(), groups.next().unwrap_or_default());
    let mut object = match key.shape {
        KeyType::Switch => return puzzle[key.name] = true.into(),
        KeyType::Negative => return push(puzzle, "negative", key.name.into()),
        KeyType::Mark => return cells.iter().for_each(|&cell| push(puzzle, key.name, json!({"cell": name(cell)}))),
        KeyType::Marks | KeyType::Cells => json!({"cells": names(cells)}),
        KeyType::Letter(letter) => json!({"cells": names(cells), "value": letter}),
        KeyType::Lines => json!({"lines": [names(cells)]}),
        KeyType::Outside => {
            json!({"cell": STRAIGHT_STEPS.iter().find_map(|&step| place::clue_for(cells, step, side)).map(place::name)})
        }
        KeyType::Diagonal => {
            let with_clue = |&(direction, step)| Some((direction, place::name(place::clue_for(cells, step, side)?)));
            let (direction, clue): (Option<&str>, _) = DIAGONAL_STEPS.iter().find_map(with_clue).unzip();
            json!({"cell": clue, "direction": direction, "cells": names(cells)})
        }
        KeyType::Arrows => {
            let distance = |cell: &&Position| cell.0.abs_diff(partners[0].0) + cell.1.abs_diff(partners[0].1);
            let line = Vec::from_iter(cells.iter().min_by_key(distance).into_iter().chain(partners).copied());
            json!({"cells": names(cells), "lines": [names(&line)]})
        }
        KeyType::Digits => json!({"cells": names(cells), "values": Vec::from_iter(rule.numbers())}),
        KeyType::Twins => json!({"cells": names(cells), "cloneCells": names(partners)}),
    };
    if let Some(number) = rule.number().filter(|_| key.shape != KeyType::Digits) {
        object["value"] = number.to_string().into();
    }
    for (key, drawing) in drawings::of(key, &object).into_iter().filter(|_| needs_drawing) {
        push(puzzle, key, drawing);
    }
    push(puzzle, key.name, object);
}
