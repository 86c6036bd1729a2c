//! HoDoKu's library line: `:technique:digits:cells:deleted candidates:eliminations:placements:extra`.
//!
//! A line that deletes no candidates is read like any other. One that does is a pencilmark puzzle.

use super::{FormatReader, line};
use crate::format::ReadError;
use crate::format::escape::quoted;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::draft::Draft;
use crate::format::read::input::Input;
use crate::format::read::plain::{self, CELLS};
use crate::format::read::symbols::Content;
use crate::format::read::text::{Line, column_in};
use crate::{Digit, DigitSet, Layout};

pub(super) struct Hodoku;

impl FormatReader for Hodoku {
    fn claims(&mut self, input: &mut Input<'_>, _: &Assembler) -> Result<Option<&'static str>, ReadError> {
        let is_position = input.head()?.contains(&b':') && position(&input.peek_line()?).is_some();
        Ok(is_position.then_some("a HoDoKu line: it has a board and deleted candidates between colons"))
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let Some(position) = position(&line) else { return Ok(()) };
        let label = line::label(&line, [position.cells].into_iter());
        match position.candidates(&line) {
            Ok(candidates) => {
                let draft = line::draft(Cells::Decoded(Content::Candidates(candidates)), &line, &assembler.settings);
                line::push(Draft { label, ..draft }, assembler);
            }
            Err(error) => assembler.fail(error.labelled(label)),
        }
        Ok(())
    }
}

struct Position<'a> {
    cells: &'a str,
    values: [u8; CELLS],
    deleted: &'a str,
}

fn position<'a>(line: &'a Line<'_>) -> Option<Position<'a>> {
    let mut fields = line.cleaned().trim_start().trim_start_matches('"').strip_prefix(':')?.split(':').skip(2);
    let (cells, deleted) = fields.next().zip(fields.next()).filter(|(_, deleted)| !deleted.trim().is_empty())?;
    Some(Position { cells, values: plain::values_of(cells.replace('+', "").as_bytes())?, deleted })
}

impl Position<'_> {
    /// Each deleted candidate is three figures: the digit, its row and its column.
    fn candidates(&self, line: &Line<'_>) -> Result<Vec<DigitSet>, ReadError> {
        let any = Layout::classic().digits();
        let mut candidates = Vec::from_iter(self.values.map(|value| Digit::new(value).map_or(any, DigitSet::from)));
        for deleted in self.deleted.split_whitespace() {
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = deleted.as_bytes() else {
                let message =
                    format!("{} is not a deleted candidate: expected a digit, a row and a column", quoted(deleted));
                return Err(ReadError::malformed(message)
                    .on_line(line.number)
                    .in_column(Some(column_in(line.cleaned(), deleted))));
            };
            let cell = usize::from(row - b'1') * 9 + usize::from(column - b'1');
            if self.values[cell] == 0 {
                candidates[cell] -= DigitSet::from_iter(Digit::new(digit - b'0'));
            }
        }
        Ok(candidates)
    }
}
