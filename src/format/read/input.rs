//! A window on the source, which knows its line number and never grows past the limit.

use std::io::{self, Read};

use super::bytes::{self, Bytes};
use super::text::Line;
use crate::format::error::{ReadError, ReadErrorKind};

/// The longest line or record, in bytes. The largest board, 64x64 with pencilmarks, takes three quarters of it.
pub(in crate::format) const MAX_RECORD: usize = 1 << 20;

/// The window starts small, for the sake of short inputs, and doubles up to this while reads fill it.
const WINDOW: usize = 1 << 17;

/// How much of a line is looked at to tell its format, which for JSON may be a line of any length.
const HEAD: usize = 128;

pub(super) fn too_long(what: &str) -> ReadError {
    ReadError::new(ReadErrorKind::TooLarge, format!("this {what} is longer than the limit of 1 MiB"))
}

/// Refuses a nesting depth that nothing real has.
pub(super) fn check_depth(depth: usize) -> Result<(), ReadError> {
    const MAX_DEPTH: usize = 32;
    if depth > MAX_DEPTH {
        let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
        return Err(ReadError::new(ReadErrorKind::TooLarge, message));
    }
    Ok(())
}

pub(super) struct Input<'a> {
    source: Bytes<'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The last byte taken was a CR, so an LF after it is part of the same line end.
    after_cr: bool,
    line: u64,
    /// The bytes of this line that have been taken.
    taken: usize,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: Bytes<'a>) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0, ended: false, after_cr: false, line: 1, taken: 0 }
    }

    /// Text that is all at hand, from this line on.
    pub(super) fn of(text: Vec<u8>, line: u64) -> Self {
        Self { end: text.len(), buffer: text, ended: true, line, ..Self::new(Box::new(io::empty())) }
    }

    /// The number of the line that the next byte is on.
    #[inline]
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// The bytes of this line that have been taken.
    pub(super) fn taken(&self) -> usize {
        self.taken
    }

    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether reading on is safe while records are waiting: a source may be waiting too, for their answers.
    pub(super) fn has_more_at_hand(&self) -> bool {
        // Whoever has sent this much of a line is in the middle of sending.
        const WELL_UNDER_WAY: usize = 1024;
        self.ended || self.buffered().len() >= WELL_UNDER_WAY || line_end(self.buffered()).is_some()
    }

    /// Whether a line has begun to come, so that its end will too.
    pub(super) fn is_amid_line(&self) -> bool {
        !self.buffered().is_empty()
    }

    /// Reads once more, and says whether there was more.
    pub(super) fn fill(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        if self.buffer.is_empty() {
            self.source = bytes::decoded(std::mem::replace(&mut self.source, Box::new(io::empty())))?;
        }
        if self.end == self.buffer.len() && (self.start == 0 || self.end < WINDOW) {
            self.buffer.resize((2 * self.end).max(1 << 12), 0);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let count = loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(ReadError::io)?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        self.finish_line_end();
        Ok(!self.ended)
    }

    /// The next `count` bytes, or as many as the input has left.
    #[inline]
    pub(super) fn ahead(&mut self, count: usize) -> Result<&[u8], ReadError> {
        while self.buffered().len() < count && self.fill()? {}
        Ok(&self.buffered()[..self.buffered().len().min(count)])
    }

    /// The offset past the first line end at or after `from`, or else `limit` or the end of the input.
    pub(super) fn past_line_end(&mut self, from: usize, limit: usize) -> Result<usize, ReadError> {
        let mut searched = from;
        loop {
            let visible = self.buffered().len().min(limit);
            if let Some(end) = line_end(&self.buffered()[searched.min(visible)..visible]) {
                return Ok(searched + end + 1);
            }
            searched = searched.max(visible);
            if visible == limit || !self.fill()? {
                return Ok(visible);
            }
        }
    }

    /// The start of the next line, with its line end if that comes soon. It is empty at the end of the input.
    pub(super) fn head(&mut self) -> Result<&[u8], ReadError> {
        let length = self.past_line_end(0, HEAD)?;
        Ok(&self.buffered()[..length])
    }

    /// The next line, which stays to be taken.
    pub(super) fn peek_line(&mut self) -> Result<Line<'_>, ReadError> {
        let length = self.line_length()?;
        Ok(Line::new(&self.buffered()[..length], self.line))
    }

    pub(super) fn take_line(&mut self) -> Result<Line<'_>, ReadError> {
        let (length, number) = (self.line_length()?, self.line);
        let start = self.start;
        self.start += length.saturating_sub(1);
        self.consume(length.min(1));
        Ok(Line::new(&self.buffer[start..start + length], number))
    }

    /// The bytes in the next line, with the first of its line end.
    fn line_length(&mut self) -> Result<usize, ReadError> {
        match self.past_line_end(0, MAX_RECORD + 2)? {
            length if length > MAX_RECORD + 1 => Err(too_long("line").on_line(self.line)),
            length => Ok(length),
        }
    }

    /// Passes over some buffered bytes, counting their line ends.
    pub(super) fn consume(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..][..count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
            self.taken = if matches!(byte, b'\r' | b'\n') { 0 } else { self.taken.saturating_add(1) };
            self.after_cr = byte == b'\r';
        }
        self.start += count;
        self.finish_line_end();
    }

    /// Passes over buffered bytes that are known to be so many whole lines, or to be binary and none.
    #[inline]
    pub(super) fn consume_lines(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.line += lines as u64;
    }

    fn finish_line_end(&mut self) {
        if self.after_cr && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_cr = false;
        }
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}
