//! A board's cells as they were written, before anything is known of their meaning.

use super::text;
use super::word::{FOREIGN, Word, is_blank, is_float, is_rare_blank};
use crate::{Digit, DigitSet, Layout};

/// The cells of a 4x4, which is the smallest board that is read without `--layout`.
pub(super) const FEWEST_CELLS: usize = 16;

/// The most cells in one field: a place for each digit of each cell of the largest board.
pub(super) const MAX_WORDS: usize = Layout::MAX_SIDE.pow(3);

/// What a board's cells hold.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    /// With 0 for a blank.
    Values(Vec<u8>),
    Candidates(Vec<DigitSet>),
}

impl Content {
    /// The values, unless some cell has neither one candidate nor all.
    pub(super) fn of_candidates(candidates: Vec<DigitSet>) -> Self {
        match candidates.iter().all(|digits| [1, candidates.len().isqrt()].contains(&digits.len())) {
            true => Self::Values(candidates.iter().map(|digits| digits.single().map_or(0, Digit::get)).collect()),
            false => Self::Candidates(candidates),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Cells {
    /// A character for each cell, from this column on.
    Symbols { text: String, column: Option<usize> },
    /// A word for each cell. They are `separated` unless they were cut from longer runs of symbols.
    Words { words: Vec<Word>, separated: bool },
    /// From a format that leaves no doubt about its digits.
    Decoded(Content),
}

impl Cells {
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
        let field = text::cleaned(field).replace("\"\"", ".");
        let split = |text| Vec::from_iter(parts(text).take(MAX_WORDS + 1));
        let (first, rest) = field.trim().split_once('\n').unwrap_or_default();
        let parts = match split(first)[..] {
            // Some collections give the size on the line above the rows.
            [size] | [size, _] if size.parse() == Ok(rest.lines().next().map_or(0, |row| split(row).len())) => {
                split(rest)
            }
            _ => split(&field),
        };
        let is_row = |part: &&str| part.len() > 2 && part.len() == parts[0].len();
        let are_floats = || parts.len() >= FEWEST_CELLS && parts.iter().all(|part| is_float(part));
        match parts[..] {
            [text] => Self::of_symbols(text, column.filter(|_| text.len() == field.len())),
            _ if parts.iter().all(is_row) && !are_floats() => Self::Symbols { text: parts.concat(), column: None },
            _ => Self::separate(parts.iter().map(|part| Word::new(part, line, None))),
        }
    }

    /// The one board among the words of a sentence.
    pub(super) fn in_prose(text: &str, line: u64) -> Option<Self> {
        let text = text::cleaned(text);
        let rows = text.lines().filter(|row| !text::is_drawing(row));
        let words = Vec::from_iter(rows.flat_map(|row| row.split([':', '=', '`', '(', ')'])).flat_map(parts));
        let is_cells =
            |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || is_blank(byte) || is_rare_blank(byte));
        let runs = words.split(|word| !is_cells(word)).map(|run| Self::of_field(&run.join(" "), line, None));
        let mut boards = runs.filter(|run| run.len() >= FEWEST_CELLS);
        let is_prose =
            words.iter().any(|word| word.len() > 3 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()));
        boards.next().filter(|_| is_prose && words.len() > 2 && boards.next().is_none())
    }

    pub(super) fn separate(words: impl IntoIterator<Item = Word>) -> Self {
        Self::Words { words: words.into_iter().collect(), separated: true }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Symbols { text, .. } => text.chars().count(),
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
            Self::Decoded(_) => None,
        }
    }

    /// A byte for each cell that is the same for the same symbol, and 0 for a blank or a list. This serves to
    /// compare boards whose alphabet is not known yet.
    pub(super) fn sketch(&self) -> Vec<u8> {
        let mark = |word: &Word| word.number().or_else(|| word.letter()).unwrap_or(0);
        match self {
            Self::Symbols { text, .. } => text.bytes().map(|symbol| mark(&Word::symbol(symbol, 0, None))).collect(),
            Self::Words { words, .. } => words.iter().map(mark).collect(),
            Self::Decoded(Content::Values(values)) => values.clone(),
            Self::Decoded(_) => vec![0; self.len()],
        }
    }

    /// The same for cells that may be the labels of regions, where a 0 is a label like any other.
    pub(super) fn labels(&self) -> Vec<u8> {
        match (self.symbols(), self) {
            (Some(symbols), _) => symbols,
            (None, Self::Words { .. }) => self.sketch(),
            (None, _) => Vec::new(),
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
            Self::Decoded(_) => Word::new("", line, None),
        }
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_in_field_separator).filter(|part| !part.is_empty())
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
