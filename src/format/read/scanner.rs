//! From text to entries, by whichever format comes next.
//!
//! The question is put again between records, because people paste arrays among words and grids among lines.

use super::found::{Format, Found};
use super::input::Input;
use super::plain::CELLS;
use crate::format::error::ReadError;

pub(super) struct Scanner<'a> {
    pub input: Input<'a>,
    pub found: Found,
    pub formats: Vec<Box<dyn Format>>,
    pub is_finished: bool,
    /// Which format read last.
    current: Option<usize>,
    /// The reasons that have been logged, if there is a log. Each is given once, however the formats alternate.
    pub told: Option<Vec<&'static str>>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(input: Input<'a>, formats: Vec<Box<dyn Format>>) -> Self {
        Self { input, found: Found::default(), formats, is_finished: false, current: None, told: Some(Vec::new()) }
    }

    /// Reads one more line or record, which may yield any number of entries. An error has ended the input.
    pub(super) fn advance(&mut self) -> Result<(), ReadError> {
        let outcome = self.read();
        if !matches!(outcome, Ok(true)) {
            self.is_finished = true;
            self.pause();
        }
        outcome.map(drop)
    }

    /// The format that is in the middle of a list of 9x9 lines, if one is.
    #[inline]
    pub(super) fn amid_lines(&self) -> Option<&dyn Format> {
        let is_amid = self.found.last_line == Some(CELLS) && self.found.title.is_none() && self.found.is_empty();
        Some(&*self.formats[self.current.filter(|_| is_amid)?])
    }

    fn read(&mut self) -> Result<bool, ReadError> {
        let Some(chosen) = self.choose()? else { return Ok(false) };
        if self.current != Some(chosen) {
            self.pause();
            self.current = Some(chosen);
        }
        self.formats[chosen].read(&mut self.input, &mut self.found).map(|()| true)
    }

    fn pause(&mut self) {
        if let Some(current) = self.current.take() {
            self.formats[current].pause(&mut self.found);
        }
    }

    fn choose(&mut self) -> Result<Option<usize>, ReadError> {
        let Self { input, found, formats, .. } = self;
        if let Some(current) = self.current
            && formats[current].continues(input, found)?
        {
            return Ok(Some(current));
        }
        if input.head()?.is_empty() {
            return Ok(None);
        }
        for (index, format) in formats.iter_mut().enumerate() {
            let Some(reason) = format.claims(input, found)? else { continue };
            if let Some(told) = self.told.as_mut().filter(|_| tracing::enabled!(tracing::Level::DEBUG))
                && !told.contains(&reason)
            {
                told.push(reason);
                tracing::debug!("line {} is read as {reason}", input.line());
            }
            return Ok(Some(index));
        }
        Err(ReadError::malformed("this is in no format that can be read").on_line(input.line()))
    }
}
