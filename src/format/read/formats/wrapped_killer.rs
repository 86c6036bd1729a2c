//! A killer that is spread over several lines: nine rows of sums and arrows, or `3x3::k:` wrapped by a forum.

use crate::format::error::ReadError;
use crate::format::read::entry::{Entry, Form, Written};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::notation::{Notation, is_killer_symbol, numbers_of_killer};
use crate::format::read::plain::CELLS;

/// More than 81 numbers take, with a line for each.
const LOOK_AHEAD: usize = 1024;

#[derive(Default)]
pub(super) struct WrappedKiller {
    /// The killer that was claimed, and the bytes that it takes.
    claimed: Option<(String, usize)>,
}

impl Format for WrappedKiller {
    fn claims(&mut self, input: &mut Input<'_>, _: &Found) -> Result<Option<&'static str>, ReadError> {
        let head = input.head()?.trim_ascii();
        self.claimed = if head.starts_with(b"3x3:") {
            let is_numbers = |line: &[u8]| line.iter().all(|byte| b"0123456789:xdk".contains(byte));
            let is_whole =
                |text: &str| numbers_of_killer(text).is_none_or(|found| found.0.matches(':').count() >= CELLS);
            join(input, is_numbers, is_whole)?
        } else if is_row(head) && head.iter().any(|symbol| b"<>v".contains(symbol)) {
            join(input, is_row, |text| text.len() == CELLS)?
        } else {
            None
        };
        Ok(self.claimed.as_ref().map(|_| "a killer on several lines: together they make one"))
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let Some((text, length)) = self.claimed.take() else { return Ok(()) };
        found.push(Entry::new(Form::Line, Written::Text(text.clone(), None), input.line(), text + "\n"));
        input.consume(length);
        Ok(())
    }
}

fn is_row(line: &[u8]) -> bool {
    line.len() * line.len() == CELLS && line.iter().copied().all(is_killer_symbol)
}

/// Joins the lines ahead until they are whole, if that takes several and each is a part.
fn join(
    input: &mut Input<'_>,
    is_part: impl Fn(&[u8]) -> bool,
    is_whole: impl Fn(&str) -> bool,
) -> Result<Option<(String, usize)>, ReadError> {
    let (mut text, mut length, mut parts) = (String::new(), 0, 0);
    while parts == 0 || !is_whole(&text) {
        let end = input.past_line_end(length, LOOK_AHEAD)?;
        let line = input.buffered()[length..end].trim_ascii();
        let is_other = !line.is_empty() && !is_part(line) || parts > 0 && line.starts_with(b"3x");
        if is_other || end == length || end == LOOK_AHEAD {
            return Ok(None);
        }
        text.extend(line.iter().copied().map(char::from));
        (length, parts) = (end, parts + 1);
    }
    Ok(Notation::of(&text).filter(|_| parts > 1).map(|_| (text, length)))
}
