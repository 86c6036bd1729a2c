//! Where the boards lie in a block of rows, which may have empty rows and columns round them.

use std::ops::Range;

use super::cells::{Cells, Word};
use super::row::Row;
use crate::format::ReadError;

/// Each board of a block, or its fault, with the line that it starts on.
pub(super) type Boards = Vec<(u64, Result<Cells, ReadError>)>;

/// The most common width among the rows that are surely part of a board.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().filter(|row| row.filler().is_none()).map(Row::width).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Cuts a block into whole boards, if exactly one reading does that.
pub(super) fn frame(block: &[Row], stated_side: Option<usize>) -> Result<Boards, ReadError> {
    let width = usual_width(block);
    let in_use =
        |blank: &str| block.iter().any(|row| row.filler().is_none() && row.words.iter().any(|word| word.text == blank));
    let blanks_in_use: Vec<&str> = ["", "-", "_", "--"].into_iter().filter(|blank| in_use(blank)).collect();
    let may_be_cells = |row: &&Row| {
        row.filler().is_none_or(|blank| row.width() == width && (blank.is_empty() || blanks_in_use.contains(&blank)))
    };
    let mut rows: Vec<&Row> = block.iter().filter(may_be_cells).collect();
    let mut columns = 0..width;
    if has_coordinates(&rows, width) {
        columns.start = usize::from(rows.len() == width);
        rows.remove(0);
    }
    let Some(first_line) = rows.iter().find(|row| row.filler().is_none()).map(|row| row.line) else {
        return Ok(Vec::new());
    };

    let mut readings = Vec::new();
    for (side, placings) in column_readings(&rows, columns, stated_side) {
        let (count, starts) = row_readings(&rows, side);
        if count > 0 {
            readings.push((side, count * placings.len(), starts, placings.start));
        }
    }
    // A 9x9 that fills its rows is no smaller board with margins, and a proper one is no larger board with empty edges.
    let numbers = || rows.iter().flat_map(|row| &row.words).map(Word::number).filter(|&number| number != Some(0));
    let is_proper = || numbers().count() >= 17 && numbers().all(|number| number.is_some_and(|number| number <= 9));
    if readings.len() > 1 && readings.iter().any(|reading| reading.0 == 9) && (width == 9 || is_proper()) {
        readings.retain(|reading| reading.0 == 9);
    }
    match &readings[..] {
        [(side, 1, boards, left)] => {
            Ok(boards.iter().map(|rows| (rows[0].line, cut(rows, width, *left..left + side))).collect())
        }
        [] => Err(misfit(&rows, width, stated_side).on_line(first_line)),
        [_] => Err(ReadError::ambiguous(
            "an empty row or column here could be part of the board or a margin: \
             delete the margins, or write blank cells as 0",
        )
        .on_line(first_line)),
        [first, second, ..] => Err(ReadError::ambiguous(format!(
            "this could be a {0}x{0} board with margins or a {1}x{1} board: pass --layout",
            first.0, second.0
        ))
        .on_line(first_line)),
    }
}

/// Whether the first row numbers or letters the columns, as a data frame's does, perhaps above numbered rows.
fn has_coordinates(rows: &[&Row], width: usize) -> bool {
    let counts_up = |words: &[&Word], firsts: &[u8]| {
        firsts
            .iter()
            .any(|&first| words.iter().zip(first..=u8::MAX).all(|(word, symbol)| word.text.as_bytes() == [symbol]))
    };
    let Some((top, rest)) = rows.split_first().filter(|_| (4..=10).contains(&width)) else { return false };
    let (across, down) = (Vec::from_iter(&top.words), Vec::from_iter(rest.iter().filter_map(|row| row.words.first())));
    top.width() == width
        && (rest.len() == width && counts_up(&across, b"0A")
            || rest.len() + 1 == width
                && across[0].text.is_empty()
                && counts_up(&across[1..], b"01A")
                && counts_up(&down, b"01A"))
}

/// Each side that the board could have, with the columns in which it could start.
fn column_readings(rows: &[&Row], columns: Range<usize>, stated_side: Option<usize>) -> Vec<(usize, Range<usize>)> {
    let whole = || rows.iter().filter(|row| row.width() == columns.end && row.filler().is_none());
    let is_used = |&column: &usize| whole().any(|row| !row.words[column].text.is_empty());
    let used = columns.clone().find(is_used).unwrap_or(columns.start)
        ..columns.clone().rfind(is_used).map_or(columns.end, |last| last + 1);
    let has_empty_cells = whole().any(|row| row.words[used.clone()].iter().any(|word| word.text.is_empty()));
    let mut sides = match stated_side {
        Some(side) => vec![side],
        // Where blanks are written out, whatever is empty is margin.
        None if !has_empty_cells && whole().count() >= used.len() && (whole().count(), columns.len()) != (9, 9) => {
            vec![used.len()]
        }
        None => vec![9, columns.len()],
    };
    sides.dedup();
    let smallest = if stated_side.is_some() { 1 } else { 4 };
    sides.retain(|&side| (used.len().max(smallest)..=columns.len()).contains(&side));
    let starts = |side: usize| used.end.saturating_sub(side).max(columns.start)..used.start.min(columns.end - side) + 1;
    sides.into_iter().map(|side| (side, starts(side))).collect()
}

/// In how many ways the rows make boards of this side, counting up to two, and the boards of one way.
fn row_readings<'a>(rows: &[&'a Row], side: usize) -> (usize, Vec<Vec<&'a Row>>) {
    let is_spare: Vec<bool> = rows.iter().map(|row| row.filler().is_some()).collect();
    let solid: Vec<&Row> = rows.iter().copied().filter(|row| row.filler().is_none()).collect();
    let is_board = |start: usize| is_spare.get(start..start + side).is_some_and(|spare| spare.contains(&false));
    // `ways[start]` counts the readings of the rows from `start` on.
    let mut ways = vec![0; rows.len() + 1];
    ways[rows.len()] = 1;
    for start in (0..rows.len()).rev() {
        let skipping = if is_spare[start] { ways[start + 1] } else { 0 };
        ways[start] = (skipping + if is_board(start) { ways[start + side] } else { 0 }).min(2);
    }
    let (mut boards, mut start) = (Vec::new(), 0);
    while start < rows.len() {
        let here = is_board(start) && ways[start + side] > 0;
        boards.extend(here.then(|| rows[start..start + side].to_vec()));
        start += if here { side } else { 1 };
    }
    // The spare rows may instead all be spacing, as between bands.
    let without_spare: Vec<Vec<&Row>> = solid.chunks(side).map(<[_]>::to_vec).collect();
    match (ways[0], solid.len().is_multiple_of(side)) {
        (0, true) => (1, without_spare),
        (1, true) if boards.len() != without_spare.len() => (2, boards),
        (count, _) => (count, boards),
    }
}

fn cut(rows: &[&Row], width: usize, columns: Range<usize>) -> Result<Cells, ReadError> {
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        return Err(ragged(row, width));
    }
    let words = rows.iter().flat_map(|row| &row.words[columns.clone()]).cloned().collect();
    Ok(Cells::Words { words, separated: rows.iter().all(|row| row.separated) })
}

fn ragged(row: &Row, width: usize) -> ReadError {
    ReadError::malformed(format!("this row has {} cells, but the others have {width}", row.width())).on_line(row.line)
}

fn misfit(rows: &[&Row], width: usize, stated_side: Option<usize>) -> ReadError {
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        return ragged(row, width);
    }
    let (count, last) = (rows.len(), rows.last().map_or(0, |row| row.line));
    ReadError::malformed(match stated_side {
        Some(side) if side != width => format!("these rows have {width} cells, but the layout's have {side}"),
        _ => {
            format!("found {count} rows of {width} cells, down to line {last}, but a grid has as many rows as columns")
        }
    })
}
