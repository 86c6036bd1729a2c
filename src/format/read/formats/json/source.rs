//! The text of one value, and where in the input its parts are.

use super::literal;
use super::value::Value;
use crate::format::error::ReadError;
use crate::format::read::text::offset_in;
use crate::text::terminal_safe;

pub(super) struct Source {
    text: String,
    line: u64,
    /// The bytes before it on that line.
    indent: usize,
    /// The offset past each line end.
    line_starts: Vec<usize>,
}

impl Source {
    pub(super) fn new(text: String, line: u64, indent: usize) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
        Self { line_starts: ends.map(|end| end + 1).collect(), text, line, indent }
    }

    pub(super) fn parse(&self) -> Result<Value<'_>, ReadError> {
        literal::parse(&self.text).map_err(|fault| {
            let index = self.line_starts.partition_point(|&start| start <= fault.offset);
            let (start, indent) = if index == 0 { (0, self.indent) } else { (self.line_starts[index - 1], 0) };
            let column = self.text[start..].char_indices().take_while(|(at, _)| start + at < fault.offset).count();
            ReadError::malformed(format!("bad JSON or source code: {}", terminal_safe(&fault.reason)))
                .on_line(self.line + index as u64)
                .in_column(Some(indent + column + 1))
        })
    }

    /// The line on which a part of the parsed value starts.
    pub(super) fn line_of(&self, value: &Value<'_>) -> u64 {
        let offset = offset_in(&self.text, value.text);
        self.line + self.line_starts.partition_point(|&start| start <= offset) as u64
    }
}
