//! A killer with a cage on each line.

use crate::format::error::ReadError;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::entry::{Entry, Form, Written};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::notation::cages;
use crate::format::read::text;

/// More than the cages of a 25x25 take.
const LOOK_AHEAD: usize = 1 << 14;

#[derive(Default)]
pub(super) struct CageLines {
    /// The cages that were claimed, and the bytes that they take.
    claimed: (Vec<Vec<usize>>, usize),
    /// The line up to which there are none.
    searched: u64,
}

impl Format for CageLines {
    fn claims(&mut self, input: &mut Input<'_>, _: &Found) -> Result<Option<&'static str>, ReadError> {
        let (mut cages, mut length) = (Vec::new(), 0);
        while input.line() >= self.searched {
            let end = input.past_line_end(length, LOOK_AHEAD)?;
            let line = String::from_utf8_lossy(&input.buffered()[length..end]);
            match cages::numbers(&line).filter(|_| text::comment(&line).is_none()) {
                Some(cage) if end < LOOK_AHEAD => cages.push(cage),
                None if end > length && length > 0 && line.trim().is_empty() => {}
                _ => break,
            }
            length = end;
            if cages.len() * 9 >= FEWEST_CELLS && cages::reading(&cages).is_some() {
                self.claimed = (cages, length);
                return Ok(Some("cages: the lines ahead cover a grid"));
            }
        }
        self.searched = self.searched.max(input.line() + cages.len() as u64);
        Ok(None)
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let (cages, length) = std::mem::take(&mut self.claimed);
        let text = String::from_utf8_lossy(&input.buffered()[..length]).trim_end().to_owned() + "\n\n";
        found.push(Entry::new(Form::Cages, Written::Text(format!("{cages:?}"), None), input.line(), text));
        input.consume(length);
        Ok(())
    }
}
