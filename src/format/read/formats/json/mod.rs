//! JSON, and the arrays of source code, which have the same shape.
//!
//! `start` tells where a value starts and `extent` where it ends. `strict` parses it as JSON, or failing that
//! `literal` as source code, and `puzzles` finds the boards in that `value`. A list of puzzles, and anything too long
//! to hold, is opened instead, and `stream` goes through its items one by one.

mod board;
mod extent;
pub(super) mod literal;
mod members;
mod puzzles;
mod start;
mod stream;
mod strict;
mod tokens;
mod value;

use super::FormatReader;
use crate::format::ReadError;
use crate::format::read::assemble::Assembler;
use crate::format::read::input::Input;
use stream::Stream;
pub(in crate::format::read) use strict::member_names;

#[derive(Default)]
pub(super) struct Json {
    /// The bytes before the value in the line that was claimed, such as `board = `.
    prefix: usize,
    stream: Stream,
}

impl FormatReader for Json {
    fn claims(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<Option<&'static str>, ReadError> {
        let start = start::find(input, &assembler.settings)?;
        self.prefix = start.unwrap_or(0);
        Ok(start.map(|_| "JSON or source code: a bracket opens an object, or an array of rows or puzzles"))
    }

    fn continues(&mut self, _: &mut Input<'_>, _: &Assembler) -> Result<bool, ReadError> {
        Ok(self.stream.is_open())
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        input.consume(std::mem::take(&mut self.prefix));
        assembler.end_list();
        self.stream.read(input, assembler)?;
        // The rest of the line must not count as an empty one, or as a row.
        if !self.stream.is_open()
            && let Some(b'\n' | b'\r') = extent::skip(input, |byte| b" \t,;).".contains(&byte))?
        {
            input.consume(1);
        }
        Ok(())
    }
}
