//! A board's cells as they were written, before anything is known of their meaning.

use super::fields::FEWEST_CELLS;
use super::symbols::Content;
use super::text;
use super::variant::Notation;
use super::word::{Word, is_float};
use crate::Layout;

/// The most cells in one field: a place for each digit of each cell of the largest board.
pub(super) const MAX_WORDS: usize = Layout::MAX_SIDE.pow(3);

/// Stands for a character outside ASCII. No alphabet has it.
pub(super) const FOREIGN: u8 = 0x7f;

/// Whether a symbol marks an empty cell, unless the alphabet has a use for it.
#[inline]
pub(super) fn is_blank(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'0' | b'_' | b'-' | b'*' | b'X' | b'x')
}

/// Whether a symbol marks an empty cell on a board that has no other blank.
#[inline]
pub(super) fn is_rare_blank(symbol: u8) -> bool {
    matches!(symbol, b'?' | b'+')
}

#[derive(Clone, Debug)]
pub(super) enum Cells {
    /// A character for each cell, from this column on.
    Symbols { text: String, column: Option<usize> },
    /// A word for each cell. They are `separated` unless they were cut from longer runs of symbols.
    Words { words: Vec<Word>, separated: bool },
    /// From a format that leaves no doubt about its digits.
    Decoded(Content),
    /// A puzzle with its rules, which the assembler has decoded before it looks at any cell.
    Variant(Notation, String),
}

impl Cells {
    /// The sketch of every variant. It has a blank, so it is no solution.
    pub(super) const VARIANT_SKETCH: [u8; 1] = [0];

    /// The cells of a run of symbols.
    pub(super) fn of_symbols(text: &str, column: Option<usize>) -> Self {
        if has_placed_marks(text, 81) {
            return Self::Symbols { text: text.replace('+', ""), column: None };
        }
        Self::Symbols { text: text.to_owned(), column }
    }

    /// The cells of a field that is known to hold one board: a run of symbols, rows of them, or separate cells.
    pub(super) fn of_field(field: &str, line: u64, column: Option<usize>) -> Self {
        if field.bytes().all(|symbol| symbol.is_ascii_digit() || symbol == b'.') {
            return Self::of_symbols(field, column);
        }
        let field = text::cleaned(field);
        if let Some(notation) = Notation::of(&field) {
            return Self::Variant(notation, field.into_owned());
        }
        let parts =
            Vec::from_iter(field.split(is_in_field_separator).filter(|part| !part.is_empty()).take(MAX_WORDS + 1));
        let is_row = |part: &&str| part.len() > 2 && part.len() == parts[0].len();
        let are_floats = || parts.len() >= FEWEST_CELLS && parts.iter().all(|part| is_float(part));
        match parts[..] {
            [text] => Self::of_symbols(text, column.filter(|_| text.len() == field.len())),
            _ if parts.iter().all(is_row) && !are_floats() => Self::Symbols { text: parts.concat(), column: None },
            _ => Self::separate(parts.iter().map(|part| Word::new(part, line, None))),
        }
    }

    pub(super) fn separate(words: impl IntoIterator<Item = Word>) -> Self {
        Self::Words { words: words.into_iter().collect(), separated: true }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Symbols { text, .. } | Self::Variant(_, text) => text.chars().count(),
            Self::Words { words, .. } => words.len(),
            Self::Decoded(Content::Values(values)) => values.len(),
            Self::Decoded(Content::Candidates(candidates)) => candidates.len(),
        }
    }

    /// A byte for each cell, if none is longer than a character.
    pub(super) fn symbols(&self) -> Option<Vec<u8>> {
        let byte = |symbol: char| if symbol.is_ascii() { symbol as u8 } else { FOREIGN };
        match self {
            Self::Symbols { text, .. } if text.is_ascii() => Some(text.as_bytes().to_vec()),
            Self::Symbols { text, .. } => Some(text.chars().map(byte).collect()),
            Self::Words { words, .. } => {
                let symbols: Vec<u8> = words.iter().map(|word| word.to_symbol()).collect();
                let is_long = |word: &Word| word.text().chars().nth(1).is_some();
                (!symbols.contains(&FOREIGN) || !words.iter().any(is_long)).then_some(symbols)
            }
            Self::Decoded(_) | Self::Variant(..) => None,
        }
    }

    /// A byte for each cell that is the same for the same symbol, and 0 for a blank or a list. This serves to
    /// compare boards whose alphabet is not known yet.
    pub(super) fn sketch(&self) -> Vec<u8> {
        let mark = |word: &Word| word.number().or_else(|| word.letter()).unwrap_or(0);
        match self {
            Self::Symbols { text, .. } => text.bytes().map(|symbol| mark(&Word::symbol(symbol, 0, None))).collect(),
            Self::Words { words, .. } => words.iter().map(mark).collect(),
            Self::Decoded(_) => Vec::new(),
            Self::Variant(..) => Self::VARIANT_SKETCH.to_vec(),
        }
    }

    /// The cell with this index, for a message. A run of symbols stands on `line`.
    pub(super) fn word(&self, index: usize, line: u64) -> Word {
        match self {
            Self::Symbols { text, column } => {
                let symbol: String = text.chars().skip(index).take(1).collect();
                Word::new(&symbol, line, column.map(|first| first + index))
            }
            Self::Words { words, .. } => words[index],
            Self::Decoded(_) | Self::Variant(..) => Word::new("", line, None),
        }
    }
}

/// Whether a character may stand between the cells or rows of a board that is all in one field.
#[inline]
pub(super) fn is_in_field_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '/' | '[' | ']' | '"' | '\'')
}

/// Whether `text` is so many cells but for the `+` that HoDoKu puts before each digit that a player has placed.
pub(super) fn has_placed_marks(text: &str, cells: usize) -> bool {
    let marks = || text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    text.len() > cells
        && text.len() <= 2 * cells
        && text.len() - marks() == cells
        && text.matches('+').count() == marks()
}
