//! SudokuWiki's packed strings, alone or in a link, which have two symbols for each cell of a 9x9.
//!
//! They hold a position. Digits that a player has placed are read as givens, and candidates as pencilmarks.

use super::{FormatReader, line};
use crate::format::ReadError;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::draft::Draft;
use crate::format::read::fields;
use crate::format::read::input::Input;
use crate::format::read::plain::CELLS;
use crate::format::read::symbols::Content;
use crate::format::read::text;
use crate::{DigitSet, Layout};

const LENGTH: usize = 2 * CELLS;

/// A bit for each of the nine digits.
const ALL: u64 = (1 << 9) - 1;

pub(super) struct SudokuWiki;

impl FormatReader for SudokuWiki {
    fn claims(&mut self, input: &mut Input<'_>, _: &Assembler) -> Result<Option<&'static str>, ReadError> {
        let is_packed = input.past_line_end(0, LENGTH)? == LENGTH && packed(input.peek_line()?.cleaned()).is_some();
        Ok(is_packed.then_some("a SudokuWiki string: it has two symbols for each of 81 cells"))
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let Some(field) = packed(line.cleaned()) else { return Ok(()) };
        let label = line::label(&line, [field].into_iter());
        match unpack(field, assembler.settings.states_layout()) {
            Ok(content) => {
                let draft = line::draft(Cells::Decoded(content), &line, &assembler.settings);
                line::push(Draft { label, ..draft }, assembler);
            }
            Err(error) => assembler.fail(error.on_line(line.number).labelled(label)),
        }
        Ok(())
    }
}

/// The field of a line that is a packed string. Without its prefix, only unpacking tells one from two plain boards.
fn packed(text: &str) -> Option<&str> {
    if text::comment(text).is_some() {
        return None;
    }
    fields::split(text).find(|field| match field.as_bytes() {
        [b'S' | b'X' | b'J' | b'K', b'9', b'B', rest @ ..] => (LENGTH - 2..=LENGTH + 2).contains(&rest.len()),
        _ => field.len() == LENGTH && version_a(field).is_some(),
    })
}

/// The cells of a field that [`packed`] has found.
fn unpack(field: &str, has_layout: bool) -> Result<Content, ReadError> {
    let sets = match field.split_at_checked(3).filter(|(prefix, _)| prefix.ends_with("9B")) {
        Some((prefix, cells)) if prefix == "S9B" || has_layout && prefix != "K9B" => version_b(cells),
        Some(("X9B" | "J9B" | "K9B", _)) => {
            let message =
                "this SudokuWiki string is of a variant: pass --layout for Sudoku X or a jigsaw; killers are not read";
            return Err(ReadError::malformed(message));
        }
        _ => version_a(field),
    };
    let sets = sets.ok_or_else(|| {
        ReadError::malformed("this SudokuWiki string is damaged: expected 81 pairs of symbols, each from 00 to ep")
    })?;
    if sets.iter().all(|set| set.len() <= 1) {
        return Ok(Content::Values(sets.iter().map(|set| set.single().map_or(0, u8::from)).collect()));
    }
    let or_any = |&set: &DigitSet| if set.is_empty() { Layout::classic().digits() } else { set };
    Ok(Content::Candidates(sets.iter().map(or_any).collect()))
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
