//! Whether a value is one board, and its cells if it is.

use super::value::{Kind, Value};
use crate::Layout;
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, FEWEST_CELLS, is_in_field_separator};
use crate::format::read::doubts::{PADDING, is_one_large_board, one_hot};
use crate::format::read::entry::Written;
use crate::format::read::fields::is_board;
use crate::format::read::names::Role;
use crate::format::read::notation::{self, Notation, cages};
use crate::format::read::settings::Settings;
use crate::format::read::text::cleaned;
use crate::format::read::word::Word;

/// The sketch of every puzzle that brings its own rules. It has a blank, so it is no solution.
const VARIANT: [u8; 1] = [0];

/// The puzzle in a value that is meant as one. It gives `None` for a list of boards, or anything else.
pub(super) fn written(value: &Value<'_>, line_of: &dyn Fn(&Value<'_>) -> u64) -> Option<Result<Written, ReadError>> {
    match value.as_str() {
        Some(text) => Some(Ok(Written::Text(cleaned(text).trim().to_owned(), None))),
        None if is_variant(value) => Some(Ok(Written::Text(value.to_json(), None))),
        None => Some(cells(value, line_of)?.map(|cells| Written::Cells(compact(cells)))),
    }
}

/// Whether a value is an array or an object, and no one puzzle.
pub(super) fn is_collection(value: &Value<'_>) -> bool {
    value.is_container() && written(value, &|_| 0).is_none()
}

/// A plain 9x9 as its symbols. All the puzzles of an object wait together, and words take thirty times the room.
fn compact(cells: Cells) -> Cells {
    match cells.symbols().filter(|symbols| symbols.len() == 81 && symbols.iter().all(u8::is_ascii_digit)) {
        Some(symbols) if !symbols.ends_with(&PADDING) => Cells::of_symbols(&String::from_utf8_lossy(&symbols), None),
        _ => cells,
    }
}

fn cells(value: &Value<'_>, line_of: &dyn Fn(&Value<'_>) -> u64) -> Option<Result<Cells, ReadError>> {
    if let Some(cells) = flat(value, line_of(value)) {
        return Some(Ok(Cells::separate(cells)));
    } else if is_one_hot(value) {
        return Some(Err(one_hot()));
    }
    let is_whole = |text: &str| Notation::of(text).is_some() || text.trim().contains(['[', '\n']);
    let items =
        value.items().filter(|items| items.first().is_some_and(|first| !first.as_str().is_some_and(is_whole)))?;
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

/// Whether a value is a cube of zeros and ones, or has such a row for each cell of a board.
fn is_one_hot(value: &Value<'_>) -> bool {
    let is_bits = |row: &Value<'_>, side| {
        let is_bit = |item: &Value<'_>| ["0", "1", "0.", "1.", "0.0", "1.0"].contains(&item.text);
        row.items().is_some_and(|bits| [side, side + 1].contains(&bits.len()) && bits.iter().all(is_bit))
    };
    let items = value.items().unwrap_or_default();
    let is_plane = |plane: &Value<'_>| {
        plane.items().is_some_and(|rows| rows.len() == items.len() && rows.iter().all(|row| is_bits(row, rows.len())))
    };
    let is_flat = || items.len() >= FEWEST_CELLS && items.iter().all(|row| is_bits(row, items.len().isqrt()));
    items.len() >= FEWEST_CELLS.isqrt() && (items.iter().all(is_plane) || is_flat()) && value.text.contains('1')
}

/// Whether a value is a list of cages, an object of SudokuMaker, or one of f-puzzles: one with a `size`, and a `grid` of objects.
fn is_variant(value: &Value<'_>) -> bool {
    let is_cell = |cell: &Value<'_>| matches!(&cell.kind, Kind::Object(members) if members.iter().all(|member| Role::of(&member.name) != Role::Puzzle));
    let first_cell = || value.member("grid")?.items()?.first()?.items()?.first();
    let may_be_cages = value.items().and_then(<[_]>::first).is_some_and(|first| first.text.len() < 1 << 12);
    let is_sudokumaker =
        |puzzle: &Value<'_>| puzzle.member("cells").is_some() && puzzle.member("constraints").is_some();
    value.member("formatVersion").and(value.member("puzzle")).is_some_and(is_sudokumaker)
        || value.member("size").is_some() && first_cell().is_some_and(is_cell)
        || may_be_cages && cages::of_value(value).is_some()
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

/// The sketch of the first board that a value with no telling name is or holds, though it may be a faulty one.
pub(super) fn first_within(value: &Value<'_>, settings: &Settings) -> Option<Vec<u8>> {
    match &value.kind {
        Kind::String(text) => {
            let text = cleaned(text);
            if let Some(notation) = Notation::of(text.trim()) {
                return notation.is_readable().then(|| VARIANT.to_vec());
            }
            let symbols = text.replace(is_in_field_separator, "");
            // A short id of digits is no board unless its length says so.
            let has_board_length = symbols.len() > Layout::MAX_SIDE || symbols.len().isqrt().pow(2) == symbols.len();
            let is_board = (has_board_length || text.trim().contains('\n')) && is_board(&symbols, settings);
            let puzzle = is_board.then(|| notation::decode(text.trim(), 0, None))?;
            Some(puzzle.map_or_else(|_| vec![0; 2], |puzzle| puzzle.cells.sketch()))
        }
        _ if is_variant(value) => Some(VARIANT.to_vec()),
        Kind::Array(items) => match cells(value, &|_| 0) {
            Some(Ok(cells)) => (cells.len() >= FEWEST_CELLS).then(|| cells.sketch()),
            Some(Err(_)) => {
                let is_row = |item: &Value<'_>| item.items().is_some_and(|cells| cells.len() > 2);
                (items.len() >= FEWEST_CELLS.isqrt() && items.iter().all(is_row)).then(|| vec![0; 2])
            }
            None => items.iter().find_map(|item| first_within(item, settings)),
        },
        Kind::Object(members) => {
            let mut members = members.iter().filter(|member| settings.role(&member.name) != Role::Solution);
            members.find_map(|member| first_within(&member.value, settings))
        }
        Kind::Null | Kind::Switch | Kind::Bare => None,
    }
}
