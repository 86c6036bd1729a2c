//! From a board to a link that opens it.

use serde_json::{Value, json};

use super::keys::{DIAGONALS, KEYS, Key, Shape, diagonals};
use super::place::{self, DIAGONAL_STEPS, STRAIGHT_STEPS};
use super::{MOST_JSON, Position, drawings, grid, lz};
use crate::{Board, HouseKind, Layout, Rule, RuleKind, Solution};

/// The link, or what f-puzzles has no way to say.
pub(in crate::format) fn link(
    board: &Board,
    title: Option<&str>,
    solution: Option<&Solution>,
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
    let mut names = Vec::new();
    for rule in layout.rules() {
        let key = key_of(rule)?;
        add_rule(&mut puzzle, key, rule, layout.side());
        let name = key.drawn.map_or(key.kind.name(), |(title, _)| title);
        let gap = rule.number().filter(|_| rule.kind() == RuleKind::Whisper);
        let name = gap.map_or_else(|| name.to_owned(), |gap| format!("{name} with a gap of {gap}")).to_lowercase();
        names.extend((!names.contains(&name)).then_some(name));
    }
    if !names.is_empty() {
        puzzle["ruleset"] = format!("Normal rules apply, and: {}.", names.join(", ")).into();
    }
    match puzzle.to_string() {
        json if json.len() > MOST_JSON => Err("its data would pass the limit of 1 MiB".to_owned()),
        json => Ok(format!("https://www.f-puzzles.com/?load={}", lz::compress(&json))),
    }
}

fn key_of(rule: &Rule) -> Result<&'static Key, String> {
    let kind = match rule.kind() {
        RuleKind::LessThan => RuleKind::Thermometer,
        RuleKind::RegionSum if rule.groups().len() > 1 => return Err("it has no region-sum cut into pieces".to_owned()),
        kind => kind,
    };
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

fn add_rule(puzzle: &mut Value, key: &Key, rule: &Rule, side: usize) {
    let mut groups = rule.groups();
    let (cells, partners) = (groups.next().unwrap_or_default(), groups.next().unwrap_or_default());
    let mut object = match key.shape {
        Shape::Switch => return puzzle[key.name] = true.into(),
        Shape::Negative => return push(puzzle, "negative", key.name.into()),
        Shape::Mark => return cells.iter().for_each(|&cell| push(puzzle, key.name, json!({"cell": name(cell)}))),
        Shape::Marks | Shape::Cells => json!({"cells": names(cells)}),
        Shape::Letter(letter) => json!({"cells": names(cells), "value": letter}),
        Shape::Lines => json!({"lines": [names(cells)]}),
        Shape::Outside => {
            json!({"cell": STRAIGHT_STEPS.iter().find_map(|&step| place::clue_for(cells, step, side)).map(place::name)})
        }
        Shape::Diagonal => {
            let with_clue = |&(direction, step)| Some((direction, place::name(place::clue_for(cells, step, side)?)));
            let (direction, clue): (Option<&str>, _) = DIAGONAL_STEPS.iter().find_map(with_clue).unzip();
            json!({"cell": clue, "direction": direction, "cells": names(cells)})
        }
        Shape::Arrows => {
            let distance = |cell: &&Position| cell.0.abs_diff(partners[0].0) + cell.1.abs_diff(partners[0].1);
            let line = Vec::from_iter(cells.iter().min_by_key(distance).into_iter().chain(partners).copied());
            json!({"cells": names(cells), "lines": [names(&line)]})
        }
        Shape::Digits => json!({"cells": names(cells), "values": Vec::from_iter(rule.numbers())}),
        Shape::Twins => json!({"cells": names(cells), "cloneCells": names(partners)}),
    };
    if let Some(number) = rule.number().filter(|_| key.shape != Shape::Digits) {
        object["value"] = number.to_string().into();
    }
    drawings::of(key, &object).into_iter().for_each(|(key, drawing)| push(puzzle, key, drawing));
    push(puzzle, key.name, object);
}
