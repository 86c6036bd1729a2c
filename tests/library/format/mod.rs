//! Reading and writing puzzles.

#[cfg(feature = "formats")]
mod binary;
mod decorated;
mod drafts;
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
#[cfg(feature = "formats")]
mod sudokumaker;
mod variants;

use ninefold::format::Reader;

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

/// Checks the boards, and that each error holds the expected words.
#[track_caller]
fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(&text);
    let agrees = found.len() == expected.len() && found.iter().zip(expected).all(|(found, part)| found.contains(part));
    assert!(agrees, "input:\n{}\nfound {found:#?}\nexpected {expected:#?}", String::from_utf8_lossy(text.as_ref()));
}
