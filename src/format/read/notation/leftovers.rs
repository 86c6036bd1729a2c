//! Variant puzzles, or parts of them, in text that would otherwise pass for a title or a note.

use crate::format::error::ReadError;
use crate::format::read::plain::CELLS;

/// No word of a title is so long, and no payload that holds a grid is shorter.
const LONGEST_WORD: usize = 200;

/// The fault of a line of words that is what is left of a variant puzzle.
pub(in crate::format::read) fn damage(words: &str) -> Option<ReadError> {
    let is_number = |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_payload = |run: &str| run.len() > LONGEST_WORD && run.contains(|c: char| c.is_ascii_lowercase());
    let message = if words.split(':').filter(is_number).count() > CELLS / 2 {
        "this looks like a killer whose start is damaged: it should start with 3x3::k:"
    } else if words.contains("\"size\"") && words.contains("\"grid\"") {
        "this looks like f-puzzles JSON after other text: it should start its line, or stand in a table with a heading"
    } else if words.split(|c: char| !c.is_ascii_alphanumeric() && !"+/%".contains(c)).any(is_payload) {
        "this looks like an f-puzzles link whose start is damaged: its data should start with N4Ig"
    } else {
        return None;
    };
    Some(ReadError::malformed(message))
}
