use std::collections::HashMap;

use ninefold::{Board, Layout, Limits, Registry, Solver};

pub const ALL: [&str; 8] = ["naive", "min-box", "min-box:original=true", "dlx", "propagate", "sat", "simd", "auto"];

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

pub fn solver(spec: &str) -> Solver {
    Registry::builtin().build(spec).unwrap()
}

pub fn limited(spec: &str, guesses: u64) -> Solver {
    solver(spec).with_limits(Limits::new().guesses(guesses))
}
