//! One cell as it was written.

use crate::format::error::ReadError;
use crate::{Digit, DigitSet};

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

/// Room for nine candidates and their marks. A longer text is no cell, and its start is enough for a message.
const CAPACITY: usize = 16;

/// One cell's text, and where it stands. It allocates nothing, as a file of grids has millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    bytes: [u8; CAPACITY],
    length: u8,
    /// The word as one of a run of symbols would have it.
    symbol: u8,
    number: Option<u8>,
    /// From one, or zero if it is not known.
    column: u32,
    line: u64,
}

impl Word {
    #[inline]
    pub(super) fn new(text: &str, line: u64, column: Option<usize>) -> Self {
        if let &[symbol] = text.as_bytes() {
            return Self::symbol(symbol, line, column);
        }
        let symbol = if text.is_empty() { b'.' } else { FOREIGN };
        let mut word = Self { number: number(text), length: 0, symbol, ..Self::symbol(0, line, column) };
        let shown = (0..=CAPACITY - '…'.len_utf8()).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        for part in if text.len() <= CAPACITY { [text, ""] } else { [&text[..shown], "…"] } {
            word.bytes[usize::from(word.length)..][..part.len()].copy_from_slice(part.as_bytes());
            word.length += part.len() as u8;
        }
        word
    }

    /// A word of one ASCII character.
    #[inline]
    pub(super) fn symbol(symbol: u8, line: u64, column: Option<usize>) -> Self {
        let mut bytes = [0; CAPACITY];
        bytes[0] = symbol;
        let number = match symbol {
            b'0'..=b'9' => Some(symbol - b'0'),
            _ => (is_blank(symbol) || is_rare_blank(symbol) || symbol == b' ').then_some(0),
        };
        let (symbol, column) = (if symbol == b' ' { b'.' } else { symbol }, column.map_or(0, |column| column as u32));
        Self { bytes, length: 1, symbol, number, column, line }
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.length)]
    }

    /// The word as one byte, with a dot for an empty one, and [`FOREIGN`] for one that takes more.
    #[inline]
    pub(super) fn to_symbol(self) -> u8 {
        self.symbol
    }

    /// The word, if it is one byte.
    #[inline]
    pub(super) fn as_symbol(&self) -> Option<u8> {
        (self.length == 1).then_some(self.bytes[0])
    }

    pub(super) fn text(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(super) fn error(&self, message: String) -> ReadError {
        let column = (self.column > 0).then_some(self.column as usize);
        ReadError::malformed(message).on_line(self.line).in_column(column)
    }

    /// The number that the word spells, with 0 for any way to write a blank.
    #[inline]
    pub(super) fn number(&self) -> Option<u8> {
        self.number
    }

    /// The number inside such marks as `+5` or `**5**`, which tell a given from a digit that was placed.
    pub(super) fn marked_number(&self) -> Option<u8> {
        number(self.text().trim_matches(['+', '*', '(', ')', '[', ']'])).filter(|&number| number > 0)
    }

    /// The digits of a cell in a grid of candidates. SudoCue puts a `u` before one that the player entered.
    pub(super) fn candidates(&self) -> Option<DigitSet> {
        let digits = if let [b'u' | b'U', digits @ ..] = self.bytes() { digits } else { self.bytes() };
        let is_list = digits.iter().all(|digit| matches!(digit, b'1'..=b'9')) && digits.is_sorted_by(|a, b| a < b);
        (is_list && !digits.is_empty()).then(|| digits.iter().filter_map(|digit| Digit::new(digit - b'0')).collect())
    }

    /// The same among the marks with which forums point at a pattern: `*12`, `12#`, `a12`, `[12]`, `12+3`, `2-1`.
    /// A candidate that is marked for removal still counts.
    pub(super) fn marked_candidates(&self) -> Option<DigitSet> {
        let digits = || self.bytes().iter().filter(|byte| byte.is_ascii_digit());
        let list: DigitSet = digits().filter_map(|digit| Digit::new(digit - b'0')).collect();
        let letters = self.bytes().iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        let marks = self.bytes().iter().filter(|byte| b"*#+-^@%&~$`()[]{}<>".contains(byte)).count();
        (!list.is_empty() && letters <= 1 && letters + marks > 0 && list.len() + letters + marks == self.bytes().len())
            .then_some(list)
    }

    /// Whether the word is a number, a blank or a list, with no marks.
    #[inline]
    pub(super) fn is_numeric(&self) -> bool {
        self.number.is_some() || self.candidates().is_some()
    }

    /// The word, if it is one letter.
    #[inline]
    pub(super) fn letter(&self) -> Option<u8> {
        self.as_symbol().filter(u8::is_ascii_alphabetic)
    }
}

fn number(text: &str) -> Option<u8> {
    let is_blank = text.len() <= 2 && text.bytes().all(|symbol| is_blank(symbol) || is_rare_blank(symbol))
        || text == "NA"
        || ["-1", "nan", "null", "none"].iter().any(|blank| text.eq_ignore_ascii_case(blank));
    match text.len() {
        _ if is_blank => Some(0),
        ..=2 => text.parse().ok().filter(|_| !text.starts_with('+')),
        _ if is_float(text) => whole_number(text.parse().ok()?),
        _ => None,
    }
}

/// Whether the text is a float as a data frame writes a cell, `5.0`, or as `numpy.savetxt` does, `5.000e+00`.
pub(super) fn is_float(text: &str) -> bool {
    let Some(point) = text.bytes().take("-10.".len()).position(|byte| matches!(byte, b'.' | b'e' | b'E')) else {
        return false;
    };
    let (whole, fraction) = text.split_at(point);
    let is_round =
        fraction.len() > 1 && fraction.starts_with('.') && fraction.bytes().skip(1).all(|digit| digit == b'0');
    let has_exponent = || ["e+0", "E+0", "e-0", "E-0"].iter().any(|exponent| fraction.contains(exponent));
    whole.ends_with(|c: char| c.is_ascii_digit()) && (is_round || has_exponent()) && text.parse::<f64>().is_ok()
}

/// The cell that a number stands for, with 0 for the blanks 0, -1 and NaN.
fn whole_number(value: f64) -> Option<u8> {
    let is_blank = value.is_nan() || value == -1.0;
    if is_blank { Some(0) } else { (value.fract() == 0.0 && (0.0..100.0).contains(&value)).then_some(value as u8) }
}
