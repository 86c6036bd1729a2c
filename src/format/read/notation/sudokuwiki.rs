//! SudokuWiki's links, and its packed strings, which have two symbols for each cell of a 9x9.
//!
//! They hold a position. Digits that a player has placed are read as givens, and candidates as pencilmarks.

use super::puzzle::{Puzzle, Stated, Unread};
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content};
use crate::format::read::fields;
use crate::format::read::plain::CELLS;
use crate::text::quoted;
use crate::{DigitSet, Layout};

const LENGTH: usize = 2 * CELLS;

/// A bit for each of the nine digits.
const ALL: u64 = (1 << 9) - 1;

/// The link or the packed string in a line. Without its prefix, only unpacking tells one from two plain boards.
pub(super) fn find(text: &str) -> Option<&str> {
    if text.len() < CELLS + "bd=".len() {
        return None;
    }
    let is_link = |word: &&str| word.contains("bd=") && word.to_ascii_lowercase().contains("sudokuwiki.org");
    let is_packed = |field: &&str| match field.as_bytes() {
        [kind, b'9', b'B' | b'b', rest @ ..] if b"SXWJKLM".contains(&kind.to_ascii_uppercase()) => {
            rest.len() >= LENGTH - 2 && field.len().isqrt().pow(2) != field.len()
        }
        _ => field.len() == LENGTH && version_a(field).is_some(),
    };
    let mut words = text.split(|c: char| c.is_whitespace() || ",;|\"'<>()[]".contains(c));
    words.find(is_link).or_else(|| fields::split(text).find(is_packed))
}

/// A link's page names its variant, as does the first letter of a packed string.
pub(super) fn decode(text: &str) -> Result<Puzzle, ReadError> {
    let (address, query) = text.split_once('?').unwrap_or_default();
    let parameter = |name: &str| query.split(['&', '#']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
    let board = parameter("bd").unwrap_or(text);
    let page = address.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
    let prefixed = board.split_at_checked(3).filter(|(prefix, _)| prefix.to_ascii_uppercase().ends_with("9B"));
    let (prefix, cells) = prefixed.filter(|_| board.len() > LENGTH).unwrap_or(("", board));
    let (mut layouts, mut unread) = (Vec::new(), Vec::new());
    for variant in [page, prefix] {
        match (&*variant.to_ascii_lowercase(), parameter("jigmap")) {
            ("" | "sudoku" | "s9b", _) => {}
            ("sudokux" | "x9b", _) => layouts.push(Stated::Text("+x".to_owned())),
            ("windoku" | "w9b", _) => layouts.push(Stated::Text("+windoku".to_owned())),
            ("jigsaw" | "j9b", Some(labels)) => layouts.push(Stated::regions(&Cells::of_symbols(labels, None))?),
            _ => unread.push(Unread::data(format!("the rules of SudokuWiki's variant {}", quoted(variant)))),
        }
    }
    let cells = match if prefix.is_empty() { version_a(cells) } else { version_b(cells) } {
        _ if cells.len() == CELLS => Cells::of_symbols(cells, None),
        Some(sets) => {
            let or_any = |set: DigitSet| if set.is_empty() { Layout::classic().digits() } else { set };
            Cells::Decoded(Content::of_candidates(sets.into_iter().map(or_any).collect()))
        }
        None => {
            return Err(ReadError::malformed(match unread.is_empty() && cells.len() < 3 * CELLS {
                true => "this SudokuWiki string is damaged: expected 81 pairs of symbols, each from 00 to ep",
                false => "this SudokuWiki string is of a jigsaw, a killer or a KenKen, which are not read",
            }));
        }
    };
    Ok(Puzzle { has_own_rules: !layouts.is_empty(), layouts, unread, ..Puzzle::new(cells) })
}

/// In base 32: a bit for each digit, above one that marks a clue.
fn version_a(text: &str) -> Option<Vec<DigitSet>> {
    let numbers = pairs(text, 32)?;
    let clues = || numbers.iter().filter(|&&number| number & 1 == 1);
    let is_sound = clues().next().is_some() && clues().all(|clue| (clue >> 1).is_power_of_two());
    is_sound.then(|| numbers.iter().map(|number| DigitSet::from_bits(number >> 1)).collect())
}

/// In base 36: 1 to 9 for a clue, 10 to 18 for a digit that was placed, or 18 more than a bit for each candidate.
fn version_b(text: &str) -> Option<Vec<DigitSet>> {
    let bits = |number: u64| match number {
        0 => Some(0),
        1..=18 => Some(1 << ((number - 1) % 9)),
        _ => Some(number - 18).filter(|&bits| bits <= ALL),
    };
    pairs(text, 36)?.into_iter().map(|number| bits(number).map(DigitSet::from_bits)).collect()
}

fn pairs(text: &str, base: u32) -> Option<Vec<u64>> {
    let figure = |symbol: u8| char::from(symbol).to_digit(base);
    let number = |pair: &[u8]| Some(u64::from(figure(pair[0])? * base + figure(pair[1])?));
    (text.len() == LENGTH).then(|| text.as_bytes().chunks(2).map(number).collect())?
}
