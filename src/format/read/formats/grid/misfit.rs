//! Why some rows make no board.

use super::row::Row;
use crate::format::error::ReadError;
use crate::text::quoted;

/// The fault of a row that is not `width` wide, as the `others` are.
pub(super) fn ragged(row: &Row, others: &[&Row], width: usize) -> ReadError {
    let ends_open = |row: &Row| row.delimited && row.words.last().is_some_and(|last| last.is_empty());
    let others_end_open = || others.iter().filter(|other| other.width() == width).all(|other| ends_open(other));
    let message = if row.width() + 1 == width && others_end_open() {
        "the other rows end with a delimiter, but this one has one fewer: as blanks are empty, either could be a cell"
            .to_owned()
    } else if row.width() == width + 1 && ends_open(row) {
        "this row ends with a delimiter more than the others: as blanks are empty, it could be a cell too many"
            .to_owned()
    } else if let Some(error) = oddity(row) {
        return error;
    } else {
        format!("this row has {} cells, but the others have {width}", row.width())
    };
    ReadError::malformed(message).on_line(row.line)
}

/// The fault of rows, most of them `width` wide, that cannot be cut into squares.
pub(super) fn misfit(rows: &[&Row], width: usize, stated_side: Option<usize>) -> ReadError {
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        return ragged(row, rows, width);
    }
    let (count, last) = (rows.len(), rows.last().map_or(0, |row| row.line));
    rows.iter().find_map(|row| oddity(row)).unwrap_or_else(|| {
        ReadError::malformed(match stated_side {
            Some(side) if side != width => format!("these rows have {width} cells, but the layout's have {side}"),
            _ => format!(
                "found {count} rows of {width} cells, down to line {last}, but a grid has as many rows as columns"
            ),
        })
    })
}

/// The fault of a line that passed for a title, though the rows below it are one short.
pub(super) fn first_row(row: &Row) -> Option<ReadError> {
    let word = row.first_oddity()?;
    let found = quoted(word.text());
    Some(word.error(format!("{found} is not a cell; if this line is a title, the grid below lacks a row")))
}

fn oddity(row: &Row) -> Option<ReadError> {
    let word = row.first_oddity().filter(|_| row.separated)?;
    Some(word.error(format!("{} is not a cell: expected a number, or a blank such as . or 0", quoted(word.text()))))
}
