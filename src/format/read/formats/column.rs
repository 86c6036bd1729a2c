//! One board with a cell on each line, which is what `numpy.savetxt` makes of a flat array.

use crate::format::error::ReadError;
use crate::format::read::cells::Cells;
use crate::format::read::entry::{Entry, Form, Written};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::format::read::word::{Word, is_float};

pub(super) struct Column;

impl Format for Column {
    fn claims(&mut self, input: &mut Input<'_>, _: &Found) -> Result<Option<&'static str>, ReadError> {
        Ok(is_cell(input.head()?).then_some("a column of cells: it has one number with an exponent"))
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let (first_line, mut words, mut text) = (input.line(), Vec::new(), String::new());
        while is_cell(input.head()?) {
            let line = input.take_line()?;
            words.push(Word::new(line.cleaned().trim(), line.number, None));
            text += &line.whole();
            if text.len() > MAX_RECORD {
                return Err(too_long("column of cells").on_line(first_line));
            }
        }
        found.push(Entry::new(Form::Grid, Written::Cells(Cells::separate(words)), first_line, text + "\n"));
        Ok(())
    }
}

fn is_cell(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [.., b'e', b'+' | b'-', b'0', _])
        && std::str::from_utf8(line).is_ok_and(|text| is_float(text.trim()))
}
