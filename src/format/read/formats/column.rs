//! One board with a cell on each line, which is what `numpy.savetxt` makes of a flat array.

use super::FormatReader;
use crate::format::ReadError;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::draft::{Draft, Form};
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::format::read::original::{Origin, Original};
use crate::format::read::word::{Word, is_float};

pub(super) struct Column;

impl FormatReader for Column {
    fn claims(&mut self, input: &mut Input<'_>, _: &Assembler) -> Result<Option<&'static str>, ReadError> {
        Ok(is_cell(input.head()?).then_some("a column of cells: it has one number with an exponent"))
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let (first_line, mut words, mut text) = (input.line(), Vec::new(), String::new());
        while is_cell(input.head()?) {
            let line = input.take_line()?;
            words.push(Word::new(line.cleaned().trim(), line.number, None));
            text += &line.whole();
            if text.len() > MAX_RECORD {
                return Err(too_long("column of cells").on_line(first_line));
            }
        }
        let original = assembler.settings.keeps_originals.then(|| Original::new(text + "\n", Origin::Alone));
        assembler.push(Draft { original, ..Draft::new(Form::Grid, Cells::separate(words), first_line) });
        Ok(())
    }
}

fn is_cell(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [.., b'e', b'+' | b'-', b'0', _])
        && std::str::from_utf8(line).is_ok_and(|text| is_float(text.trim()))
}
