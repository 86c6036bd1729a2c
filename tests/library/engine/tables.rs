//! The tables of known answers in `tests/data`.

use std::collections::HashMap;

use ninefold::{Board, Layout};

pub type Row = HashMap<&'static str, &'static str>;

/// The rows of a tab-separated table, by column name.
pub fn table(text: &'static str) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split('\t'));
    let header = lines.next().unwrap();
    lines.map(|fields| header.clone().zip(fields).collect()).collect()
}

pub fn layout_of(row: &Row) -> Layout {
    row.get("layout").map_or(Layout::classic(), |spec| spec.parse().unwrap())
}

pub fn board_of(row: &Row) -> Board {
    Board::parse(row["puzzle"], &layout_of(row)).unwrap()
}
