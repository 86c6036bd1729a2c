//! Reading and writing puzzles, ordered runs, and the verbs that answer puzzle by puzzle.

#[cfg(feature = "parallel")]
mod batch;
#[cfg(feature = "formats")]
mod binary;
#[cfg(feature = "cli")]
mod commands;
mod decorated;
mod faults;
mod forms;
#[cfg(feature = "formats")]
mod fpuzzles;
mod misreads;
#[cfg(feature = "formats")]
mod nested;
mod properties;
#[cfg(feature = "formats")]
mod structured;
mod variants;

use ninefold::format::Reader;

/// The example of Wikipedia's Sudoku article, and its solution.
const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// Arto Inkala's puzzle of 2012.
const OTHER: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Each board on a line, or the error in its place.
fn outcomes(reader: Reader<'_>) -> Vec<String> {
    reader.map(|record| record.map_or_else(|error| error.to_string(), |record| record.board().to_string())).collect()
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(Reader::new(text.as_ref()))
}

/// The rows of a board, with `blank` for each dot and `between` between the cells.
fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

fn grid(puzzle: &str, blank: &str, between: &str) -> String {
    rows(puzzle, blank, between).join("\n") + "\n"
}

/// A 16x16 with one blank in each row, in these symbols.
fn sixteen(symbols: &str) -> String {
    let symbol = |row: usize, column: usize| char::from(symbols.as_bytes()[(row * 4 + row / 4 + column) % 16]);
    (0..256).map(|cell| if cell % 17 == 0 { '.' } else { symbol(cell / 16, cell % 16) }).collect()
}

/// Checks the boards, and that each error holds the expected words.
#[track_caller]
fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(&text);
    let agrees = found.len() == expected.len() && found.iter().zip(expected).all(|(found, part)| found.contains(part));
    assert!(agrees, "input:\n{}\nfound {found:#?}\nexpected {expected:#?}", String::from_utf8_lossy(text.as_ref()));
}
