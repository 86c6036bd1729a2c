//! Input that is told apart only to say why it is not read.

use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;

/// Text may have a stray control code or two, but no more in its first bytes.
const MOST_CONTROL_CODES: usize = 2;

pub(super) struct Refused;

impl Format for Refused {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        let is_refused = refusal(input.head()?, found).is_some();
        Ok(is_refused.then_some("nothing: it is binary, or in a format that this build lacks"))
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        refusal(input.head()?, found).map_or(Ok(()), Err)
    }
}

fn refusal(head: &[u8], found: &Found) -> Option<ReadError> {
    #[cfg(not(feature = "formats"))]
    if let Some(name) = missing_format(head) {
        return Some(ReadError::needs_feature(name));
    }
    let is_binary = || {
        let control_codes = head.iter().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31));
        head.contains(&0) || control_codes.count() > MOST_CONTROL_CODES
    };
    (!found.has_started && is_binary())
        .then(|| ReadError::new(ReadErrorKind::UnsupportedFormat, "this is a binary file, and not text in UTF-8"))
}

#[cfg(not(feature = "formats"))]
fn missing_format(head: &[u8]) -> Option<&'static str> {
    const STARTS: [(&[u8], &str); 8] = [
        (b"\x93NUMPY", "a NumPy array"),
        (b"<?xml", "XML"),
        (b"<opensudoku", "XML"),
        (b"{\"", "JSON"),
        (b"[{", "JSON"),
        (b"[[", "JSON"),
        (b"[\"", "JSON"),
        (b"{{", "source code"),
    ];
    let value = head.rsplit(|&byte| byte == b'=').next().unwrap_or(head).trim_ascii();
    let starts_with = |start| head.trim_ascii().starts_with(start) || value.starts_with(start);
    let name = STARTS.iter().find(|(start, _)| starts_with(start)).map(|(_, name)| *name);
    name.or(matches!(value, b"[" | b"{").then_some("JSON"))
}
