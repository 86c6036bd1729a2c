//! lz-string's base64 mode: LZW over UTF-16 units, with codes that widen as the dictionary grows.
//!
//! The `lz-str` crate cannot limit its output, and a few kilobytes can unpack to gigabytes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_IN_SYMBOL: usize = 6;

/// The codes below the dictionary's: a new unit of 8 bits follows, one of 16 bits follows, and the end.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;
const FIRST_ENTRY: usize = 3;

/// The bits in a code, where `highest` is the highest that could come.
fn width(highest: usize) -> u32 {
    highest.ilog2() + 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) enum Fault {
    Symbol(char),
    CutShort,
    Damaged,
    TooLarge,
}

/// The text, if it has at most `most_units`, and how many symbols are left over after its end.
pub(in crate::format) fn decompress(payload: &str, most_units: usize) -> Result<(String, usize), Fault> {
    let mut bits = BitReader { symbols: payload.chars(), symbol: 0, unread: 0 };
    let mut units: Vec<u16> = Vec::new();
    // Every entry is a stretch of the output. The newest ends in the first unit of what is yet to be read.
    let mut entries: Vec<Range<usize>> = Vec::new();
    loop {
        let start = units.len();
        match bits.take(width(END + entries.len()))? {
            END => return Ok((String::from_utf16_lossy(&units), bits.symbols.filter(|&c| c != '=').count())),
            code @ (NARROW | WIDE) => {
                units.push(bits.take(8 << code)? as u16);
                // It takes its code before the entry that it completes.
                entries.insert(entries.len().saturating_sub(1), start..start + 1);
            }
            code => {
                for at in entries.get(code - FIRST_ENTRY).ok_or(Fault::Damaged)?.clone() {
                    units.push(units[at]);
                }
            }
        }
        if units.len() > most_units {
            return Err(Fault::TooLarge);
        }
        entries.push(start..units.len() + 1);
    }
}

pub(in crate::format) fn compress(text: &str) -> String {
    let mut out = BitWriter::default();
    let mut units = text.encode_utf16().peekable();
    let mut seen = HashSet::new();
    // The code of each entry, by the code of all but its last unit, and that unit.
    let mut codes: HashMap<(Option<usize>, u16), usize> = HashMap::new();
    let mut highest = END;
    while let Some(first) = units.next() {
        let mut code = *codes.entry((None, first)).or_insert(FIRST_ENTRY);
        while let Some(&longer) = units.peek().and_then(|&unit| codes.get(&(Some(code), unit))) {
            code = longer;
            units.next();
        }
        if seen.insert(first) {
            let kind = if first < 256 { NARROW } else { WIDE };
            out.put(kind, width(highest));
            out.put(first.into(), 8 << kind);
            highest += 1;
        } else {
            out.put(code, width(highest));
        }
        highest += 1;
        if let Some(&next) = units.peek() {
            let is_new = !seen.contains(&next);
            codes.extend(is_new.then_some(((None, next), highest)));
            codes.insert((Some(code), next), highest + usize::from(is_new));
        }
    }
    out.put(END, width(highest));
    out.finish()
}

/// Symbols give their high bits first, and numbers take their low bits first.
struct BitReader<'a> {
    symbols: std::str::Chars<'a>,
    symbol: usize,
    unread: usize,
}

impl BitReader<'_> {
    fn take(&mut self, count: u32) -> Result<usize, Fault> {
        let mut number = 0;
        for place in 0..count {
            if self.unread == 0 {
                (self.symbol, self.unread) = (value_of(self.symbols.next().ok_or(Fault::CutShort)?)?, BITS_IN_SYMBOL);
            }
            self.unread -= 1;
            number |= (self.symbol >> self.unread & 1) << place;
        }
        Ok(number)
    }
}

fn value_of(symbol: char) -> Result<usize, Fault> {
    let above = |first: char| symbol as usize - first as usize;
    match symbol {
        'A'..='Z' => Ok(above('A')),
        'a'..='z' => Ok(26 + above('a')),
        '0'..='9' => Ok(52 + above('0')),
        // A web server reads a plus as a space.
        '+' | ' ' => Ok(62),
        // lz-string's mode for addresses has a dash.
        '/' | '-' => Ok(63),
        '=' => Err(Fault::CutShort),
        _ => Err(Fault::Symbol(symbol)),
    }
}

#[derive(Default)]
struct BitWriter(Vec<bool>);

impl BitWriter {
    fn put(&mut self, number: usize, count: u32) {
        self.0.extend((0..count).map(|place| number >> place & 1 == 1));
    }

    fn finish(mut self) -> String {
        self.0.resize((self.0.len() + 1).next_multiple_of(BITS_IN_SYMBOL), false);
        let symbol = |bits: &[bool]| SYMBOLS[bits.iter().fold(0, |value, &bit| 2 * value + usize::from(bit))];
        let text: String = self.0.chunks(BITS_IN_SYMBOL).map(symbol).map(char::from).collect();
        format!("{text:=<0$}", text.len().next_multiple_of(4))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn published_payloads_are_packed_again_to_the_same_symbols() {
        for row in include_str!("../../../tests/data/fpuzzles.tsv").lines().skip(1) {
            let payload = row.split('\t').nth(2).unwrap();
            let (text, _) = decompress(payload, usize::MAX).unwrap();
            assert_eq!(compress(&text), payload);
        }
    }

    #[test]
    fn any_text_comes_back() {
        for text in ["", "a", "aaaaaaaaaa", "abababab", "π and 🧩, π and 🧩"] {
            assert_eq!(decompress(&compress(text), 100).unwrap().0, text);
        }
    }

    #[test]
    fn the_output_is_capped() {
        let payload = compress(&"a".repeat(1001));
        assert_eq!(decompress(&payload, 1000), Err(Fault::TooLarge));
        assert!(decompress(&payload, 1001).is_ok());
    }
}
