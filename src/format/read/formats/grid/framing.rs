//! Where the boards lie in a block of rows, which may have empty rows and columns round them.

use std::ops::{Range, RangeInclusive};

use super::labels;
use super::misfit::{misfit, ragged};
use super::row::{Row, SMALLEST_SIDE, USUAL_SIDE};
use crate::format::error::{ReadError, option};
use crate::format::read::cells::Cells;
use crate::format::read::word::Word;

/// No 9x9 with fewer givens has just one solution.
const FEWEST_GIVENS: usize = 17;

/// One board of a block, or its fault.
pub(super) struct Framed {
    pub lines: RangeInclusive<u64>,
    pub cells: Result<Cells, ReadError>,
}

impl Framed {
    fn cut(rows: &[&Row], width: usize, columns: Range<usize>) -> Self {
        Self { lines: rows[0].line..=rows[rows.len() - 1].line, cells: cut(rows, width, columns) }
    }
}

/// Evens out rows of which only some end with a delimiter, as in source code. That takes blanks to be written out.
pub(super) fn drop_trailing_delimiters(rows: &mut [Row]) {
    let solid = || rows.iter().filter(|row| !row.is_filler());
    let has_empty_cells = |row: &Row| row.words.iter().rev().skip_while(|word| word.is_empty()).any(Word::is_empty);
    if solid().zip(solid().skip(1)).any(|(a, b)| a.width() != b.width()) && !solid().any(has_empty_cells) {
        for row in rows.iter_mut().filter(|row| !row.is_filler()) {
            row.words.truncate(row.filled().count());
        }
    }
}

/// The most common width among the rows that are surely part of a board.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().filter(|row| !row.is_filler()).map(Row::width).collect();
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Cuts a block into whole boards, if exactly one reading does that.
pub(super) fn frame(block: &[Row], stated_side: Option<usize>) -> Result<Vec<Framed>, ReadError> {
    let width = usual_width(block);
    // A row of dashes is blanks if other rows have such blanks, and otherwise a rule.
    let mut blanks_in_use: Option<Vec<&[u8]>> = None;
    let mut is_in_use = |blank: &[u8]| {
        let words = || block.iter().filter(|row| !row.is_filler()).flat_map(|row| &row.words);
        let has_no_blanks = || words().all(|word| word.number() != Some(0));
        let in_use = |blank: &&[u8]| words().any(|word| word.bytes() == *blank) || *blank == b" " && has_no_blanks();
        let find_all = || [&b"-"[..], b"_", b"--", b"+", b" "].into_iter().filter(in_use).collect();
        blank.is_empty() || blanks_in_use.get_or_insert_with(find_all).contains(&blank)
    };
    let may_be_cells =
        |row: &&Row| !row.is_filler() || row.width() == width && row.filler().is_some_and(&mut is_in_use);
    let mut rows: Vec<&Row> = block.iter().filter(may_be_cells).collect();
    let columns = labels::strip(&mut rows, width, stated_side);
    let Some(first_line) = rows.iter().find(|row| !row.is_filler()).map(|row| row.line) else {
        return Ok(Vec::new());
    };

    if is_clearly_squares(&rows, width) && columns.len() == width && stated_side.is_none_or(|side| side == width) {
        return Ok(rows.chunks(width).map(|rows| Framed::cut(rows, width, 0..width)).collect());
    }

    let mut readings = Vec::new();
    for (side, placings) in column_readings(&rows, width, columns, stated_side) {
        let (count, starts) = row_readings(&rows, side);
        if count > 0 {
            readings.push((side, count * placings.len(), starts, placings.start));
        }
    }
    // A 9x9 that fills its rows is no smaller board with margins, and a proper one is no larger board with empty edges.
    let numbers = || rows.iter().flat_map(|row| &row.words).map(Word::number).filter(|&number| number != Some(0));
    let is_proper = || {
        numbers().count() >= FEWEST_GIVENS
            && numbers().all(|number| number.is_some_and(|number| usize::from(number) <= USUAL_SIDE))
    };
    let may_be_usual = readings.len() > 1 && readings.iter().any(|reading| reading.0 == USUAL_SIDE);
    if may_be_usual && (width == USUAL_SIDE || is_proper()) {
        readings.retain(|reading| reading.0 == USUAL_SIDE);
    }
    let error = match &readings[..] {
        [(side, 1, boards, left)] => {
            return Ok(boards.iter().map(|rows| Framed::cut(rows, width, *left..left + side)).collect());
        }
        [] => misfit(&rows, width, stated_side),
        [_] => ReadError::ambiguous(
            "an empty row or column here could be part of the board or a margin: \
             delete the margins, or write blank cells as 0",
        ),
        [(a, ..), (b, ..), ..] => ReadError::ambiguous(format!(
            "this could be a {a}x{a} board with margins or a {b}x{b} board: pass {}",
            option("layout")
        )),
    };
    Err(error.on_line(first_line))
}

/// Whether the rows make whole boards with nothing empty at either end, which leaves no room for margins.
fn is_clearly_squares(rows: &[&Row], width: usize) -> bool {
    let is_full = |row: &&Row| {
        row.width() == width && !row.is_filler() && !row.words[0].is_empty() && !row.words[width - 1].is_empty()
    };
    width >= SMALLEST_SIDE && rows.len().is_multiple_of(width) && rows.iter().all(is_full)
}

/// Each side that the board could have, with the columns in which it could start.
fn column_readings(
    rows: &[&Row],
    width: usize,
    columns: Range<usize>,
    stated_side: Option<usize>,
) -> Vec<(usize, Range<usize>)> {
    let whole = || rows.iter().filter(|row| row.width() == width && !row.is_filler());
    let is_used = |&column: &usize| whole().any(|row| !row.words[column].is_empty());
    let used = columns.clone().find(is_used).unwrap_or(columns.start)
        ..columns.clone().rfind(is_used).map_or(columns.end, |last| last + 1);
    let has_empty_cells = whole().any(|row| row.words[used.clone()].iter().any(|word| word.is_empty()));
    let mut sides = match stated_side {
        Some(side) => vec![side],
        // Where blanks are written out, whatever is empty is margin.
        None if !has_empty_cells
            && whole().count() >= used.len()
            && (whole().count(), columns.len()) != (USUAL_SIDE, USUAL_SIDE) =>
        {
            vec![used.len()]
        }
        None => vec![USUAL_SIDE, columns.len()],
    };
    sides.dedup();
    let smallest = if stated_side.is_some() { 1 } else { SMALLEST_SIDE };
    sides.retain(|&side| (used.len().max(smallest)..=columns.len()).contains(&side));
    let starts = |side: usize| used.end.saturating_sub(side).max(columns.start)..used.start.min(columns.end - side) + 1;
    sides.into_iter().map(|side| (side, starts(side))).collect()
}

/// In how many ways the rows make boards of this side, counting up to two, and the boards of one way.
fn row_readings<'a>(rows: &[&'a Row], side: usize) -> (usize, Vec<Vec<&'a Row>>) {
    let is_spare: Vec<bool> = rows.iter().map(|row| row.is_filler()).collect();
    let solid: Vec<&Row> = rows.iter().copied().filter(|row| !row.is_filler()).collect();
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
        return Err(ragged(row, rows, width));
    }
    let words = Vec::from_iter(rows.iter().map(|row| &row.words[columns.clone()])).concat();
    Ok(Cells::Words { words, separated: rows.iter().all(|row| row.separated) })
}
