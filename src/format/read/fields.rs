//! Telling a board from an id or a note, where nothing names it.

use super::cells::FEWEST_CELLS;
use super::doubts::is_rounded_number;
use super::settings::Settings;
use super::text::is_drawing;
use super::word::{is_blank, is_float, is_rare_blank};

/// A field is a board if this share of it is cells. A mistyped one then gets an error, where it would pass for a note.
const PERCENT_CELLS: usize = 80;

#[inline]
pub(super) const fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '"' | '\'' | '=' | '&' | '/' | '#' | '(' | ')' | '[' | ']')
}

/// The fields of a line, by any separator.
#[inline]
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    // A long board most often comes first. Its symbols are passed over as bytes, which is several times faster.
    let lead = text.bytes().position(|byte| !matches!(byte, b'0'..=b'9' | b'.')).unwrap_or(text.len());
    let (first, rest) = text.split_at(text[lead..].find(is_separator).map_or(text.len(), |end| lead + end));
    std::iter::once(first).chain(rest.split(is_separator)).filter(|field| !field.is_empty())
}

/// Whether a field is meant as a whole board, though it may be a faulty one.
pub(super) fn is_board(field: &str, settings: &Settings) -> bool {
    let (length, stated) = (field.len(), settings.side().map(|side| side * side));
    if length < stated.map_or(FEWEST_CELLS, |cells| cells.min(FEWEST_CELLS)) {
        return false;
    }
    let is_ornament = field.bytes().all(|symbol| matches!(symbol, b'-' | b'_' | b'*' | b'+' | b'?'));
    let is_exact = length == 81 || Some(length) == stated;
    if is_drawing(field) || !is_exact && (is_ornament || is_float(field)) {
        return false;
    }
    let side = settings.side().unwrap_or((length + length.isqrt()).isqrt());
    let has_digits = field.bytes().any(|symbol| matches!(symbol, b'1'..=b'9'));
    let letters = if has_digits { side.saturating_sub(9) } else { side };
    let stated_symbols = settings.symbols(side);
    let is_cell = |symbol: &u8| {
        symbol.is_ascii_digit()
            || is_blank(*symbol)
            || is_rare_blank(*symbol)
            || symbol.is_ascii_alphabetic() && usize::from(symbol.to_ascii_uppercase() - b'A') < letters
            || stated_symbols.iter().any(|known| known.eq_ignore_ascii_case(symbol))
    };
    field.bytes().filter(is_cell).count() * 100 >= length * PERCENT_CELLS
}

/// Whether a field is a board, or what a spreadsheet has left of one.
pub(super) fn is_or_was_board(field: &str, settings: &Settings) -> bool {
    is_board(field, settings) || is_rounded_number(field)
}

/// Whether any part of `text` is meant as a whole board.
pub(super) fn has_board(text: &str, settings: &Settings) -> bool {
    split(text).any(|field| is_board(field, settings))
}

/// Whether a board has blanks, as a puzzle does and its solution does not.
pub(super) fn has_blanks(field: &str) -> bool {
    field.bytes().any(|symbol| is_blank(symbol) || is_rare_blank(symbol))
}

/// Whether a field says that there is nothing in it.
pub(crate) fn is_absent(field: &str) -> bool {
    ["", "-", "na", "n/a", "nan", "none", "null", "[]", "{}"]
        .iter()
        .any(|absent| field.trim().eq_ignore_ascii_case(absent))
}

/// Whether a field is a switch, and if so whether it is on.
#[inline]
pub(super) fn switch(field: &str) -> Option<bool> {
    let is = |words: [&str; 3]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    if is(["true", "yes", "on"]) { Some(true) } else { is(["false", "no", "off"]).then_some(false) }
}

pub(super) fn is_off(field: &str) -> bool {
    is_absent(field) || switch(field) == Some(false) || ["0", "0.0"].contains(&field)
}
