//! JSON, and the arrays of source code, which have the same shape.
//!
//! `start` tells where a value starts and `extent` where it ends. `literal` parses it, and `puzzles` finds the boards in
//! that `value`. A list of puzzles is read an item at a time.
//! Any other value is held whole, since its last member may bear on its first puzzle.

mod board;
mod extent;
pub(in crate::format::read) mod literal;
mod members;
mod puzzles;
mod source;
mod start;
mod tokens;
pub(in crate::format::read) mod value;

use crate::format::error::ReadError;
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;

#[derive(Default)]
pub(super) struct Json {
    /// The bytes before the value in the line that was claimed, such as `board = `.
    prefix: usize,
    is_in_list: bool,
}

impl Format for Json {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        let start = start::find(input, &found.settings)?;
        self.prefix = start.unwrap_or(0);
        Ok(start.map(|_| "JSON or source code: a bracket opens an object, or an array of rows or puzzles"))
    }

    fn continues(&mut self, _: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(self.is_in_list)
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        input.consume(std::mem::take(&mut self.prefix));
        found.last_line = None;
        let is_bracket = match self.is_in_list {
            true => matches!(extent::skip_between(input)?.ok_or_else(|| cut_short(input))?, b']' | b'}'),
            false => extent::is_list(input)?,
        };
        if is_bracket {
            input.consume(1);
            self.is_in_list = !self.is_in_list;
        } else {
            let source = extent::take(input, usize::from(self.is_in_list))?;
            match source.parse() {
                Ok(value) => puzzles::read(&value, &source, found),
                Err(error) => found.fail(error),
            }
        }
        // The rest of the line must not count as an empty one, or as a row.
        if !self.is_in_list
            && let Some(b'\n' | b'\r') = extent::skip(input, |byte| b" \t,;).".contains(&byte))?
        {
            input.consume(1);
        }
        Ok(())
    }
}

fn cut_short(input: &Input<'_>) -> ReadError {
    ReadError::malformed("bad JSON: the list of puzzles is cut short here").on_line(input.line())
}
