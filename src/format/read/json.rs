//! The puzzles in a JSON value.

use serde_json::{Map, Value};

use super::assemble::{Assembler, Draft};
use super::cells::Cells;
use super::line::is_puzzle_like;
use super::names::Role;
use crate::format::ReadError;

/// The text of a value that is one cell.
fn cell(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(".".to_owned()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) if text.trim().is_empty() => Some(".".to_owned()),
        Value::String(text) if text.trim().chars().count() <= 2 => Some(text.trim().to_owned()),
        _ => None,
    }
}

/// The cells of an array that holds nothing else.
pub(super) fn flat(value: &Value) -> Option<Vec<String>> {
    value.as_array().filter(|items| !items.is_empty())?.iter().map(cell).collect()
}

/// The cells of a value that is meant as one board. It gives `None` for a list of boards, or anything else.
fn board(value: &Value, line: u64) -> Option<Result<Cells, ReadError>> {
    if let Value::String(text) = value {
        return Some(Ok(Cells::of_field(text.trim(), line, None)));
    }
    if let Some(cells) = flat(value) {
        return Some(Ok(Cells::separate(cells, line)));
    }
    let items = value.as_array().filter(|items| !items.is_empty())?;
    let symbols = |row: &Value| Some(row.as_str()?.chars().filter(|c| *c != ' ').map(String::from).collect());
    let rows: Vec<Vec<String>> = items.iter().map(|row| flat(row).or_else(|| symbols(row))).collect::<Option<_>>()?;
    let (height, width) = (rows.len(), rows[0].len());
    // Rows of 16 cells are whole 4x4 boards, unless they hold a larger symbol.
    let is_small =
        |cell: &String| cell == "." || cell.parse().is_ok_and(|value: usize| value.saturating_mul(value) <= width);
    if width > 64
        || width >= 16
            && width.isqrt().pow(2) == width
            && rows.iter().flatten().all(is_small)
            && (height != width || items[0].is_string())
    {
        return None;
    }
    Some(match rows.iter().position(|row| row.len() != height) {
        Some(index) => Err(ReadError::malformed(format!(
            "row {} has {} cells, but a grid of {height} rows needs {height}",
            index + 1,
            rows[index].len()
        ))),
        None => Ok(Cells::separate(rows.into_iter().flatten(), line)),
    })
}

/// Whether a member with no telling name is, or holds, a puzzle.
fn holds_puzzle(value: &Value, assembler: &Assembler) -> bool {
    match value {
        Value::String(text) => {
            is_puzzle_like(text, assembler) && (text.len() > 64 || text.len().isqrt().pow(2) == text.len())
        }
        Value::Array(items) => match board(value, 0) {
            Some(Ok(cells)) => cells.len() >= 16,
            Some(Err(_)) => items.len() >= 4 && items.iter().all(Value::is_array),
            None => items.iter().any(|item| holds_puzzle(item, assembler)),
        },
        Value::Object(members) => {
            members.iter().any(|(name, member)| Role::of(name) != Role::Solution && holds_puzzle(member, assembler))
        }
        _ => false,
    }
}

/// Passes on every puzzle in a value that starts on `line`.
pub(super) fn read(value: &Value, line: u64, assembler: &mut Assembler) {
    read_within(value, &Map::new(), None, line, assembler);
}

/// `owner` is the object that holds the value, and `name` a label to use if that has none.
fn read_within(value: &Value, owner: &Map<String, Value>, name: Option<&str>, line: u64, assembler: &mut Assembler) {
    match (board(value, line), value) {
        (Some(Ok(cells)), _) => {
            let draft = draft(cells, owner, name, line, assembler);
            assembler.push(draft);
        }
        (Some(Err(error)), _) => assembler.fail(error.on_line(line)),
        // What the owner says of one puzzle does not hold for each of a list, but its layout does.
        (None, Value::Array(items))
            if items.iter().all(|item| item.is_array() || item.is_object() || item.is_string()) =>
        {
            let shared = owner.iter().filter(|(name, _)| Role::of(name) == Role::Layout);
            let shared: Map<String, Value> = shared.map(|(name, value)| (name.clone(), value.clone())).collect();
            items.iter().for_each(|item| read_within(item, &shared, None, line, assembler));
        }
        (None, Value::Object(members)) => {
            let puzzles = puzzle_members(members, assembler);
            if puzzles.is_empty() {
                assembler.fail(
                    ReadError::malformed("this object has no puzzle: expected a member such as \"puzzle\"")
                        .on_line(line),
                );
            }
            for &(name, member) in &puzzles {
                let (none, alone) = (Map::new(), puzzles.len() == 1);
                read_within(member, if alone { members } else { &none }, (!alone).then_some(name), line, assembler);
            }
        }
        (None, _) => {
            let message = "expected a puzzle: a string, an array of rows, or an object that holds one";
            assembler.fail(ReadError::malformed(message).on_line(line));
        }
    }
}

fn puzzle_members<'a>(members: &'a Map<String, Value>, assembler: &Assembler) -> Vec<(&'a str, &'a Value)> {
    let with_role = |role| {
        members.iter().filter(move |(name, _)| Role::of(name) == role).map(|(name, value)| (name.as_str(), value))
    };
    let holding = |role| with_role(role).filter(|(_, value)| holds_puzzle(value, assembler)).collect::<Vec<_>>();
    let faulty = with_role(Role::Puzzle).take(1).collect();
    [holding(Role::Puzzle), holding(Role::Other), faulty]
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

fn draft(cells: Cells, owner: &Map<String, Value>, name: Option<&str>, line: u64, assembler: &Assembler) -> Draft {
    let member =
        |role| owner.iter().find(|(name, value)| Role::of(name) == role && !value.is_null()).map(|(_, value)| value);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let regions = ["regions", "labels"].into_iter().find_map(|name| owner.get(name)?.as_str());
    let unreadable = || Cells::Symbols { text: String::new(), column: None };
    let solution = member(Role::Solution).filter(|value| value.as_str() != Some(""));
    Draft {
        label: member(Role::Label).map(text).or(name.map(str::to_owned)),
        layout: member(Role::Layout).map(text),
        solution: solution.map(|value| board(value, line).and_then(Result::ok).unwrap_or_else(unreadable)),
        warning: regions
            .filter(|_| !assembler.wants_regions())
            .map(|_| "its regions were ignored: pass --layout jigsaw to use them".to_owned()),
        second: regions.filter(|_| assembler.wants_regions()).map(str::to_owned),
        ..Draft::new(cells, line)
    }
}
