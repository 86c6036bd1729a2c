//! Whether a value is one board, and its cells if it is.

use super::value::{Kind, Value};
use crate::Layout;
use crate::format::ReadError;
use crate::format::read::cells::{Cells, is_in_field_separator};
use crate::format::read::doubts::is_one_large_board;
use crate::format::read::fields::{FEWEST_CELLS, is_board};
use crate::format::read::names::Role;
use crate::format::read::plain::CELLS;
use crate::format::read::settings::Settings;
use crate::format::read::text::cleaned;
use crate::format::read::variant::Notation;
use crate::format::read::word::Word;

/// The cells of a value that is meant as one board. It gives `None` for a list of boards, or anything else.
pub(super) fn cells(value: &Value<'_>, line_of: &dyn Fn(&Value<'_>) -> u64) -> Option<Result<Cells, ReadError>> {
    let line = line_of(value);
    if let Some(text) = value.as_str() {
        return Some(Ok(Cells::of_field(text.trim(), line, None)));
    }
    if let Some(variant) = fpuzzles(value) {
        return Some(Ok(variant));
    }
    if let Some(cells) = flat(value, line) {
        return Some(Ok(Cells::separate(cells)));
    }
    let is_variant = |item: &Value<'_>| item.as_str().is_some_and(|text| Notation::of(text).is_some());
    let items = value.items().filter(|items| items.first().is_some_and(|first| !is_variant(first)))?;
    let height = items.len();
    let row = |row: &Value<'_>| flat(row, line_of(row)).or_else(|| Some(symbols(row.as_str()?, height, line_of(row))));
    let rows: Vec<Vec<Word>> = items.iter().map(row).collect::<Option<_>>()?;
    if rows.iter().any(|row| row.len() > Layout::MAX_SIDE) || are_small_boards(&rows) {
        return None;
    }
    Some(match rows.iter().position(|row| row.len() != height) {
        Some(index) => Err(ReadError::malformed(format!(
            "row {} has {} cells, but a grid of {height} rows needs {height}",
            index + 1,
            rows[index].len()
        ))
        .on_line(line_of(&items[index]))),
        None => Ok(Cells::separate(rows.concat())),
    })
}

/// An object of f-puzzles is known by its `size`, and a `grid` whose cells are objects.
fn fpuzzles(value: &Value<'_>) -> Option<Cells> {
    let member = |name: &str| value.members().iter().find(|member| member.name == name);
    let first_cell = member("grid")?.value.items()?.first()?.items()?.first()?;
    // In source code, `{}` passes for an array.
    let is_object = matches!(first_cell.kind, Kind::Object(_)) || first_cell.text == "{}";
    let is_cell = is_object && first_cell.members().iter().all(|member| member.role != Role::Puzzle);
    (is_cell && member("size").is_some()).then(|| Cells::Variant(Notation::Json, value.to_json()))
}

/// The cells of an array that holds nothing else. A few may be such as `"n/a"`, which is for their error to name.
fn flat(value: &Value<'_>, line: u64) -> Option<Vec<Word>> {
    let cell = |item: &Value<'_>| {
        let text = match &item.kind {
            Kind::Null => ".".into(),
            // NumPy prints the float 5 as `5.`.
            Kind::Bare => cleaned(item.text.strip_suffix('.').unwrap_or(item.text)),
            Kind::String(text) if text.len() < FEWEST_CELLS => cleaned(text),
            _ => return None,
        };
        Some(Word::new(if text.trim().is_empty() { "." } else { text.trim() }, line, None))
    };
    let items = value.items()?;
    let is_short = |item: &&Value<'_>| item.as_str().is_none_or(|text| text.trim().chars().count() <= 2);
    (items.iter().filter(is_short).count() > items.len() / 2).then(|| items.iter().map(cell).collect())?
}

/// The cells of a row in a string. Spaces are blanks if that makes it as long as the grid is high.
fn symbols(row: &str, height: usize, line: u64) -> Vec<Word> {
    let row = cleaned(row);
    let has_blank_spaces = row.chars().count() == height;
    let symbols = row.chars().filter(|&symbol| has_blank_spaces || !matches!(symbol, ' ' | '|' | ','));
    symbols.take(Layout::MAX_SIDE.pow(3)).map(|symbol| Word::new(symbol.encode_utf8(&mut [0; 4]), line, None)).collect()
}

/// Whether rows of 16 cells, say, are each a 4x4.
fn are_small_boards(rows: &[Vec<Word>]) -> bool {
    let (width, side) = (rows[0].len(), rows[0].len().isqrt());
    let value = |word: &Word| word.number().filter(|&value| usize::from(value) <= side);
    let values = || rows.iter().map(|row| row.iter().map(value).collect()).collect::<Option<Vec<Vec<u8>>>>();
    width >= FEWEST_CELLS
        && side * side == width
        && values().is_some_and(|values| rows.len() != width || !is_one_large_board(&values))
}

/// The first board that a value with no telling name is or holds, though it may be a faulty one.
pub(super) fn first_within(value: &Value<'_>, settings: &Settings) -> Option<Cells> {
    match &value.kind {
        Kind::String(text) => {
            let text = cleaned(text);
            if let Some(notation) = Notation::of(text.trim()) {
                return notation.is_readable().then(|| Cells::of_field(text.trim(), 0, None));
            }
            let symbols = if text.len() > CELLS { text.replace(is_in_field_separator, "") } else { String::new() };
            let is_spread = symbols.len() >= CELLS && symbols.len().isqrt().pow(2) == symbols.len();
            // A short id of digits is no board unless its length says so.
            let has_board_length = text.len() > Layout::MAX_SIDE || text.len().isqrt().pow(2) == text.len();
            (has_board_length && is_board(&text, settings) || is_spread && is_board(&symbols, settings))
                .then(|| Cells::of_field(&text, 0, None))
        }
        Kind::Array(items) => match cells(value, &|_| 0) {
            Some(Ok(cells)) => (cells.len() >= FEWEST_CELLS).then_some(cells),
            Some(Err(_)) => {
                let is_grid = items.len() >= FEWEST_CELLS.isqrt() && items.iter().all(|item| item.items().is_some());
                is_grid.then(|| Cells::separate([]))
            }
            None => items.iter().find_map(|item| first_within(item, settings)),
        },
        Kind::Object(members) => fpuzzles(value).or_else(|| {
            let mut members = members.iter().filter(|member| member.role != Role::Solution);
            members.find_map(|member| first_within(&member.value, settings))
        }),
        Kind::Null | Kind::Switch | Kind::Bare => None,
    }
}

/// A label for each cell, from a string of them or an array of numbers.
pub(super) fn region_labels(value: &Value<'_>) -> Option<String> {
    if let Some(text) = value.as_str() {
        return Some(text.to_owned()).filter(|text| text.len() >= FEWEST_CELLS);
    }
    let Ok(Cells::Words { words, .. }) = cells(value, &|_| 0)? else { return None };
    // Regions that are lists of their cells' numbers would pass for rows of labels, but have too many labels.
    let mut seen: Vec<&[u8]> = Vec::new();
    let labels = words.iter().map(|word| {
        let index = seen.iter().position(|known| *known == word.bytes()).unwrap_or(seen.len());
        seen.extend((index == seen.len()).then_some(word.bytes()));
        char::from_u32(u32::from(b'A') + index as u32).filter(|_| index < words.len().isqrt())
    });
    labels.collect()
}
