//! A position as HoDoKu writes it: `cells:deleted candidates`, alone or as the middle of its library line
//! `:technique:digits:cells:deleted:eliminations:placements:extra`.

use super::puzzle::Puzzle;
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content};
use crate::format::read::plain::{self, CELLS};
use crate::format::read::text::{column_in, offset_in};
use crate::text::quoted;
use crate::{Digit, DigitSet, Layout};

/// The position in a line, with the colon before it if it is part of a library line.
pub(super) fn find(text: &str) -> Option<&str> {
    let is_library_line = text.trim_start().trim_start_matches('"').starts_with(':');
    let mut fields = text.split(':').skip_while(|field| field.len() < CELLS);
    let (before, deleted) = (fields.next()?, fields.next()?.split([',', ';', '"', '\t', '#']).next()?.trim_end());
    let cells = before.rsplit([' ', ',', ';', '"', '\t']).next().filter(|cells| values(cells).is_some())?;
    // One number alone is more likely a count of solutions.
    let is_list = deleted.split_whitespace().all(|word| candidate(word).is_some())
        && (deleted.contains(' ') || cells.contains('+'));
    let start = offset_in(text, cells) - usize::from(is_library_line && cells.len() == before.len());
    (!deleted.trim().is_empty() && (is_library_line || is_list))
        .then(|| &text[start..offset_in(text, deleted) + deleted.len()])
}

fn values(cells: &str) -> Option<[u8; CELLS]> {
    let symbols: [u8; CELLS] = cells.replace('+', "").as_bytes().try_into().ok()?;
    symbols.iter().all(|symbol| matches!(symbol, b'0'..=b'9' | b'.')).then(|| plain::values(&symbols))
}

/// Three figures: the digit, its row and its column.
fn candidate(word: &str) -> Option<(Digit, usize)> {
    let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes() else { return None };
    Some((Digit::new(digit - b'0')?, usize::from(row - b'1') * 9 + usize::from(column - b'1')))
}

pub(super) fn decode(text: &str, column: Option<usize>) -> Result<Puzzle, ReadError> {
    let (cells, deleted) = text.trim_start_matches(':').split_once(':').unwrap_or_default();
    let values = values(cells).ok_or_else(|| ReadError::malformed("expected 81 cells before the colon"))?;
    let any = Layout::classic().digits();
    let mut candidates = Vec::from_iter(values.map(|value| Digit::new(value).map_or(any, DigitSet::from)));
    for word in deleted.split_whitespace() {
        let (digit, cell) = candidate(word).ok_or_else(|| {
            let message = format!("{} is not a deleted candidate: expected a digit, a row and a column", quoted(word));
            ReadError::malformed(message).in_column(column.map(|start| start + column_in(text, word) - 1))
        })?;
        if values[cell] == 0 {
            candidates[cell].remove(digit);
        }
    }
    Ok(Puzzle::new(Cells::Decoded(Content::Candidates(candidates))))
}
