//! A puzzle on one line, among other fields that no heading names.

use super::assemble::{Assembler, Draft, is_rounded_number};
use super::cells::{Cells, is_blank, split_with_columns};

/// A run of symbols this long cannot be a row of a grid, because no alphabet has so many.
const LONGER_THAN_ANY_ROW: usize = 37;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '"' | '\'' | '=' | '&' | '/' | '#' | '(' | ')' | '[' | ']')
}

/// Whether a field is meant as a whole board. It may be a faulty one, which must not pass for an id or a note.
pub(super) fn is_puzzle_like(field: &str, assembler: &Assembler) -> bool {
    let length = field.len();
    if length < assembler.side().map_or(16, |side| (side * side).min(16)) {
        return false;
    }
    let side = assembler.side().unwrap_or((length + length.isqrt()).isqrt());
    if length != 81 && Some(length) != assembler.side().map(|side| side * side) && is_ornament(field) {
        return false;
    }
    let has_digits = field.bytes().any(|symbol| matches!(symbol, b'1'..=b'9'));
    let letters = if has_digits { side.saturating_sub(9) } else { side };
    let stated = assembler.alphabet.as_ref().and_then(|alphabet| alphabet.symbols(side)).unwrap_or_default();
    let is_cell = |symbol: &u8| {
        symbol.is_ascii_digit()
            || is_blank(*symbol)
            || symbol.is_ascii_alphabetic() && usize::from(symbol.to_ascii_uppercase() - b'A') < letters
            || stated.iter().any(|known| known.eq_ignore_ascii_case(symbol))
    };
    field.bytes().filter(is_cell).count() * 5 >= length * 4
}

fn is_ornament(field: &str) -> bool {
    field.bytes().all(|symbol| matches!(symbol, b'-' | b'_' | b'*'))
}

/// Whether any part of `text` is meant as a whole board.
pub(super) fn has_puzzle(text: &str, assembler: &Assembler) -> bool {
    text.split(is_separator).any(|field| is_puzzle_like(field, assembler))
}

/// Finds the puzzle in a line, unless the line may as well be a row of a grid.
pub(super) fn read(text: &str, line: u64, assembler: &Assembler) -> Option<Draft> {
    let fields: Vec<(usize, &str)> =
        split_with_columns(text, is_separator).filter(|field| !field.1.is_empty()).collect();
    let draft = |(column, text): (usize, &str)| {
        Draft::new(Cells::Symbols { text: text.to_owned(), column: Some(column) }, line)
    };
    if let [field] = fields[..] {
        let is_line = match assembler.side() {
            Some(side) => (side == 1 || field.1.len() != side) && is_puzzle_like(field.1, assembler),
            None => field.1.len() >= LONGER_THAN_ANY_ROW && is_puzzle_like(field.1, assembler),
        };
        let is_spoilt = field.1.chars().count() == 81;
        return (is_line || is_spoilt || is_rounded_number(field.1)).then(|| draft(field));
    }
    let boards: Vec<(usize, &str)> =
        fields.iter().copied().filter(|field| is_puzzle_like(field.1, assembler)).collect();
    if fields.len() >= 16 && fields.iter().all(|field| field.1.len() == fields.len()) {
        // These are the rows of one large board.
        return None;
    }
    // A solution or an id may come first, but the one has no blanks and the other is shorter.
    let with_blanks =
        boards.iter().rev().filter(|field| field.1.bytes().any(is_blank)).max_by_key(|field| field.1.len());
    let rounded = fields.iter().find(|field| is_rounded_number(field.1));
    let puzzle = match with_blanks {
        Some(field) if assembler.wants_regions() => boards.iter().find(|first| first.1.len() == field.1.len()),
        Some(field) => Some(field),
        None => rounded.or(boards.first()),
    };
    let puzzle = *puzzle?;
    if assembler.wants_regions() && fields.len() > 81 && boards.len() == 1 && fields.last() == Some(&puzzle) {
        // These are separate cells, and then their labels.
        return None;
    }
    let length = puzzle.1.len();
    let is_second = |field: &&(usize, &str)| {
        let fits = field.1.len() == length || field.1.len().isqrt().pow(3) == length && field.1.len() >= 4;
        **field != puzzle && fits && (assembler.wants_regions() || is_puzzle_like(field.1, assembler))
    };
    let second = fields.iter().find(is_second).copied();
    let label = label(text, [Some(puzzle), second]);
    Some(Draft { label, second: second.map(|field| field.1.to_owned()), ..draft(puzzle) })
}

/// The first stretch of the line that lies outside the boards' fields.
fn label(text: &str, boards: [Option<(usize, &str)>; 2]) -> Option<String> {
    let mut spans: Vec<(usize, usize)> = (boards.into_iter().flatten())
        .map(|(_, field)| (field.as_ptr().addr() - text.as_ptr().addr(), field.len()))
        .chain([(text.len(), 0)])
        .collect();
    spans.sort_unstable();
    let mut from = 0;
    let stretches = spans.into_iter().map(|(start, length)| &text[std::mem::replace(&mut from, start + length)..start]);
    stretches.map(trim_label).find(|label| !label.is_empty()).map(str::to_owned)
}

pub(super) fn trim_label(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ",;:|\"'#".contains(c)).trim_end_matches(['=', ' '])
}
