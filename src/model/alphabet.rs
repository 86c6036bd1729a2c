//! The symbols that stand for the digits.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::text::quoted;
use crate::{BoardError, Digit, Layout, Rule, SolutionError};

const UPPER: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// The symbols that stand for the digits, in order. Reading ignores their case.
///
/// It parses from ranges such as `1-9A-G`, `0-F` or `a-p`, from a list of letters and digits such as `WORD`, or
/// from `numbers`. The start of a usual alphabet, such as `1-9` or `A-D`, stands for all of it. A board
/// with more digits than its alphabet has symbols is written in numbers.
///
/// ```
/// use ninefold::{Digit, format::Alphabet};
///
/// let sixteen = Digit::new(16).unwrap();
/// assert_eq!(Alphabet::STANDARD.symbol(sixteen), Some('G'));
/// assert_eq!("0-f".parse::<Alphabet>()?.symbol(sixteen), Some('f'));
/// # Ok::<(), ninefold::format::AlphabetError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alphabet(Cow<'static, str>);

/// Why a text names no [`Alphabet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}: expected symbols in order, such as 1-9A-G, 0-F or A-P, or the word 'numbers'")]
pub struct AlphabetError(String);

impl Alphabet {
    /// `1` to `9`, then `A` for 10 up to `Z` for 35. This is the default.
    pub const STANDARD: Self = Self::tail(UPPER, 1);
    /// `0` for 1, and so on: `0-F` on a 16x16.
    pub const FROM_ZERO: Self = Self::tail(UPPER, 0);
    /// `A` for 1, and so on: `A-P` on a 16x16.
    pub const LETTERS: Self = Self::tail(UPPER, 10);
    /// Decimal numbers, with spaces between them once they pass 9.
    pub const NUMBERS: Self = Self(Cow::Borrowed("123456789"));

    const fn tail(order: &'static str, start: usize) -> Self {
        Self(Cow::Borrowed(order.split_at(start).1))
    }

    /// The symbol for `digit`, or `None` if the alphabet ends before it.
    pub fn symbol(&self, digit: Digit) -> Option<char> {
        self.0.as_bytes().get(digit.index()).map(|&symbol| symbol.into())
    }

    /// The symbols of a board with this side, or `None` if it is written in numbers.
    #[inline]
    pub(crate) fn symbols(&self, side: usize) -> Option<&[u8]> {
        self.0.as_bytes().get(..side)
    }

    /// Whether 0 is a digit, and so no blank.
    #[cfg(feature = "cli")]
    pub(crate) fn has_zero(&self) -> bool {
        self.0.contains('0')
    }

    /// How a digit is written on a board with this side.
    pub(crate) fn spell(&self, digit: Digit, side: usize) -> String {
        self.symbols(side).and(self.symbol(digit)).map_or_else(|| digit.to_string(), String::from)
    }

    /// Words a fault in these symbols.
    pub(crate) fn describe(&self, error: &SolutionError, side: usize) -> String {
        match error {
            SolutionError::Invalid(BoardError::Clash(clash)) => clash.describe(self.spell(clash.digit(), side)),
            SolutionError::NotAllowed { cell, digit } => {
                format!("{cell} holds {}, which the puzzle does not allow there", self.spell(*digit, side))
            }
            other => other.to_string(),
        }
    }

    /// Refuses a rule that does arithmetic, if a figure stands for another number than its own.
    pub(crate) fn check_rules(&self, layout: &Layout) -> Result<(), String> {
        use crate::RuleKind::*;
        let symbols = self.symbols(layout.side()).unwrap_or_default();
        let is_false = || (b'1'..).zip(symbols).any(|(own, &symbol)| symbol.is_ascii_digit() && symbol != own);
        // These ask only how digits are ordered, or how far apart.
        let shiftable = [
            Thermometer,
            SlowThermometer,
            LessThan,
            Minimum,
            Maximum,
            Between,
            Lockout,
            Skyscraper,
            Difference,
            NonConsecutive,
            Renban,
            Whisper,
            Nabner,
            Entropic,
            Modular,
        ];
        let is_arithmetic = |rule: &&Rule| !rule.ignores_values() && !shiftable.contains(&rule.kind());
        match layout.rules().iter().find(is_arithmetic).filter(|_| is_false()) {
            Some(rule) => {
                Err(format!("the rule {} counts with digits from 1, and these symbols are other numbers", rule.kind()))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn into_lowercase(self) -> Self {
        match UPPER.strip_suffix(&*self.0) {
            Some(head) => Self::tail(LOWER, head.len()),
            None => self,
        }
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        match text {
            "numbers" => return Ok(Self::NUMBERS),
            "hex" => return Ok(Self::FROM_ZERO),
            _ => {}
        }
        let order = if text.contains(|c: char| c.is_ascii_lowercase()) { LOWER } else { UPPER };
        let place = |symbol: u8| char::from(symbol).to_digit(36).map(|place| place as usize);
        let (mut symbols, mut rest) = (String::new(), text.as_bytes());
        while let Some(&first) = rest.first() {
            let (last, length) = if let [_, b'-', last, ..] = rest { (*last, 3) } else { (first, 1) };
            match place(first).zip(place(last)) {
                Some((first, last)) if first <= last => symbols.push_str(&order[first..=last]),
                _ => return Err(AlphabetError(format!("{} is not letters, digits and ranges", quoted(text)))),
            }
            rest = &rest[length..];
        }
        if let Some((_, twice)) = symbols.char_indices().find(|&(index, symbol)| symbols[..index].contains(symbol)) {
            return Err(AlphabetError(format!("{} has {twice} twice", quoted(text))));
        }
        if symbols.is_empty() {
            return Err(AlphabetError("there are no symbols".to_owned()));
        }
        // The start of a usual alphabet stands for all of it, so that one option serves boards of every size.
        let usual = [0, 1, 10].into_iter().find(|&start| order[start..].starts_with(&symbols));
        Ok(usual.map_or(Self(symbols.into()), |start| Self::tail(order, start)))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::NUMBERS { "numbers" } else { &self.0 })
    }
}
