//! A window on the source, which knows its line number and never grows past the limit.

use std::io::{self, Read};

use super::encoding::{self, Source};
use crate::format::{ReadError, ReadErrorKind};

/// The longest line or record, in bytes. The largest board, 64x64 with pencilmarks, takes three quarters of it.
pub(super) const MAX_RECORD: usize = 1 << 20;

/// The window starts small, for the sake of short inputs, and doubles up to this while reads fill it.
const WINDOW: usize = 1 << 17;

pub(super) fn too_long(what: &str) -> ReadError {
    ReadError::new(ReadErrorKind::TooLarge, format!("this {what} is longer than the limit of 1 MiB"))
}

pub(super) struct Input<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The last byte taken was a CR, so an LF after it is part of the same line end.
    after_cr: bool,
    line: u64,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self { source, buffer: Vec::new(), start: 0, end: 0, ended: false, after_cr: false, line: 1 }
    }

    /// The number of the line that the next byte is on.
    #[inline]
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether a line can be taken without waiting for the source.
    #[cfg(feature = "cli")]
    pub(super) fn has_line(&self) -> bool {
        self.ended || line_end(self.buffered()).is_some()
    }

    /// Reads once more, and says whether there was more.
    pub(super) fn fill(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        if self.buffer.is_empty() {
            self.source = encoding::decoded(std::mem::replace(&mut self.source, Box::new(io::empty())))?;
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

    /// The start of the next line, with its line end if that comes soon. It is empty at the end of the input.
    pub(super) fn head(&mut self) -> Result<&[u8], ReadError> {
        const LENGTH: usize = 128;
        while self.buffered().len() < LENGTH && line_end(self.buffered()).is_none() && self.fill()? {}
        let head = &self.buffered()[..self.buffered().len().min(LENGTH)];
        Ok(line_end(head).map_or(head, |end| &head[..=end]))
    }

    /// Takes the next line, without its line end.
    pub(super) fn take_line(&mut self) -> Result<&[u8], ReadError> {
        let mut searched = 0;
        let length = loop {
            if let Some(end) = line_end(&self.buffered()[searched..]) {
                break searched + end;
            }
            searched = self.buffered().len();
            if searched > MAX_RECORD || !self.fill()? {
                break searched;
            }
        };
        if length > MAX_RECORD {
            return Err(too_long("line").on_line(self.line));
        }
        let start = self.start;
        self.start += length;
        self.consume(self.buffered().len().min(1));
        Ok(&self.buffer[start..start + length])
    }

    /// Passes over some buffered bytes, counting their line ends.
    pub(super) fn consume(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..][..count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_cr);
            self.after_cr = byte == b'\r';
        }
        self.start += count;
        self.finish_line_end();
    }

    /// Passes over buffered bytes that are known to be so many whole lines.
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
