//! A board's cells as they were written, before anything is known of their meaning.

use crate::Layout;
use crate::format::ReadError;

/// The most cells in one field: a place for each digit of each cell of the largest board.
pub(super) const MAX_WORDS: usize = Layout::MAX_SIDE.pow(3);

/// One cell's text, and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    pub line: u64,
    pub column: Option<usize>,
}

impl Word {
    pub(super) fn error(&self, message: String) -> ReadError {
        ReadError::malformed(message).on_line(self.line).in_column(self.column)
    }

    /// The number that the word spells, with 0 for any way to write a blank. `5.0` is how data frames write 5.
    pub(super) fn number(&self) -> Option<u8> {
        let text = self.text.as_str();
        let is_blank = text.len() <= 2 && text.bytes().all(is_blank)
            || ["-1", "nan", "null", "none"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
        let digits = text.strip_suffix(".0").unwrap_or(text);
        if is_blank { Some(0) } else { digits.parse().ok().filter(|_| digits.len() <= 2 && !text.starts_with('+')) }
    }

    /// The digits of a cell in a grid of candidates. SudoCue puts a `u` before one that the player entered.
    pub(super) fn candidates(&self) -> Option<&[u8]> {
        let digits = self.text.strip_prefix(['u', 'U']).unwrap_or(&self.text).as_bytes();
        let is_list = digits.iter().all(|digit| matches!(digit, b'1'..=b'9')) && digits.is_sorted_by(|a, b| a < b);
        (is_list && !digits.is_empty()).then_some(digits)
    }
}

/// Whether a symbol marks an empty cell, unless the alphabet has a use for it.
pub(super) fn is_blank(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'0' | b'_' | b'-' | b'*' | b'X' | b'x')
}

#[derive(Clone, Debug)]
pub(super) enum Cells {
    /// A character for each cell, from this column on.
    Symbols { text: String, column: Option<usize> },
    /// A word for each cell. They are `separated` unless they were cut from longer runs of symbols.
    Words { words: Vec<Word>, separated: bool },
}

impl Cells {
    /// The cells of a field that is known to hold one board: a run of symbols, rows of them, or separate cells.
    pub(super) fn of_field(field: &str, line: u64, column: Option<usize>) -> Self {
        let is_separator = |c: char| c.is_whitespace() || ",;|/[]\"'".contains(c);
        let parts: Vec<&str> = field.split(is_separator).filter(|part| !part.is_empty()).take(MAX_WORDS + 1).collect();
        match parts[..] {
            [text] => Self::Symbols { text: text.to_owned(), column: column.filter(|_| text.len() == field.len()) },
            _ if parts.iter().all(|part| part.len() > 2 && part.len() == parts[0].len()) => {
                Self::Symbols { text: parts.concat(), column: None }
            }
            _ => Self::separate(parts, line),
        }
    }

    pub(super) fn separate(texts: impl IntoIterator<Item = impl Into<String>>, line: u64) -> Self {
        let words = texts.into_iter().map(|text| Word { text: text.into(), line, column: None });
        Self::Words { words: words.collect(), separated: true }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Symbols { text, .. } => text.chars().count(),
            Self::Words { words, .. } => words.len(),
        }
    }

    /// A byte for each cell, if none is longer than a character. No alphabet has the byte that stands for a
    /// character outside ASCII.
    pub(super) fn symbols(&self) -> Option<Vec<u8>> {
        let byte = |symbol: char| if symbol.is_ascii() { symbol as u8 } else { b'?' };
        match self {
            Self::Symbols { text, .. } if text.is_ascii() => Some(text.as_bytes().to_vec()),
            Self::Symbols { text, .. } => Some(text.chars().map(byte).collect()),
            Self::Words { words, .. } => (words.iter().map(|word| word.text.chars()))
                .map(|mut chars| Some(byte(chars.next().unwrap_or('.'))).filter(|_| chars.next().is_none()))
                .collect(),
        }
    }

    /// The cell with this index, for a message. A run of symbols stands on `line`.
    pub(super) fn word(&self, index: usize, line: u64) -> Word {
        match self {
            Self::Symbols { text, column } => Word {
                text: text.chars().skip(index).take(1).collect(),
                line,
                column: column.map(|first| first + index),
            },
            Self::Words { words, .. } => words[index].clone(),
        }
    }
}

/// Splits `text`, and gives each part with its column, from one.
pub(super) fn split_with_columns(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    text.split(is_separator).scan(1, |next, part| {
        let column = *next;
        *next += part.chars().count() + 1;
        Some((column, part))
    })
}
