//! Where a value ends, by matching its brackets and quotes, so that a list of any length streams.

use super::source::Source;
use crate::format::error::{ReadError, ReadErrorKind};
use crate::format::read::input::{Input, MAX_RECORD, check_depth, too_long};
use crate::format::read::plain::CELLS;

/// The limits on one value. Parsed, it takes some tens of bytes for each item in it.
const MOST_BYTES: usize = 1 << 28;
const MOST_ITEMS: usize = 1 << 24;

/// Passes over the bytes that `is_skipped` accepts, and gives the next.
pub(super) fn skip(input: &mut Input<'_>, is_skipped: impl Fn(u8) -> bool) -> Result<Option<u8>, ReadError> {
    loop {
        match input.buffered().first().copied() {
            Some(byte) if is_skipped(byte) => input.consume(1),
            Some(byte) => return Ok(Some(byte)),
            None if input.fill()? => {}
            None => return Ok(None),
        }
    }
}

/// Passes over the space, commas and comments between two items, and gives the next byte.
pub(super) fn skip_between(input: &mut Input<'_>) -> Result<Option<u8>, ReadError> {
    loop {
        match skip(input, |byte| byte.is_ascii_whitespace() || byte == b',')? {
            Some(b'/') if input.ahead(2)? == b"/*" => {
                while !matches!(input.ahead(2)?, b"*/" | [_] | []) {
                    input.consume(1);
                }
                input.consume(input.buffered().len().min(2));
            }
            Some(b'#' | b'%' | b'/') => drop(skip(input, |byte| !matches!(byte, b'\n' | b'\r'))?),
            next => return Ok(next),
        }
    }
}

/// Whether the array that starts here is a list of puzzles, to be read one by one, and not one puzzle's rows.
pub(super) fn is_list(input: &mut Input<'_>) -> Result<bool, ReadError> {
    /// Enough for the first 9x9 with each cell on a line of its own.
    const LOOK_AHEAD: usize = 4096;
    if !input.buffered().starts_with(b"[") {
        return Ok(false);
    }
    let ahead = |input: &Input<'_>| input.buffered().len().min(LOOK_AHEAD);
    let is_told = |input: &Input<'_>| input.buffered()[..ahead(input)].iter().any(|byte| b"]}".contains(byte));
    while ahead(input) < LOOK_AHEAD && !is_told(input) && input.fill()? {}
    let visible = input.buffered()[..ahead(input)].iter().copied().filter(|byte| !byte.is_ascii_whitespace());
    Ok(match &Vec::from_iter(visible.take_while(|&byte| byte != b']').take(LOOK_AHEAD / 4))[..] {
        // A list of cages, whose first cell is a pair, is one puzzle.
        start if start.rsplit(|&byte| byte == b'[').next().is_some_and(is_pair) => false,
        [b'[', b'{', ..] | [b'[', b'[', b'[', ..] => true,
        [b'[', b'[', row @ ..] => {
            row.iter().take_while(|&&byte| byte != b'{').filter(|&&byte| byte == b',').count() + 1 >= CELLS
        }
        [b'[', b'"', text @ ..] => text.iter().take_while(|&&byte| !b"\"{".contains(&byte)).count() >= CELLS,
        _ => false,
    })
}

fn is_pair(text: &[u8]) -> bool {
    text.iter().filter(|&&byte| byte == b',').count() == 1 && text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b','))
        || text.starts_with(b"{\"r") && text.len() < 1 << 8 && memchr::memmem::find(text, b"\"c").is_some()
}

/// What a byte is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    Quotes(u8),
    Escape(u8),
    LineComment,
    BlockComment,
}

/// Takes the value that starts here, inside so many others.
pub(super) fn take(input: &mut Input<'_>, outer_depth: usize) -> Result<Source, ReadError> {
    let (line, indent) = (input.line(), input.taken());
    let length = measure(input, outer_depth).map_err(|error| error.on_line(line))?;
    let text = String::from_utf8_lossy(&input.buffered()[..length]).into_owned();
    input.consume(length);
    Ok(Source::new(text, line, indent))
}

fn measure(input: &mut Input<'_>, outer_depth: usize) -> Result<usize, ReadError> {
    let (mut depth, mut within, mut before, mut is_first_line) = (0_usize, Within::Code, 0, true);
    let (mut items, mut item_start) = (0, 0);
    for at in 0..=MOST_BYTES {
        if at - item_start > MAX_RECORD {
            return Err(too_long("item of JSON"));
        } else if items > MOST_ITEMS {
            break;
        }
        while at >= input.buffered().len() {
            if !input.fill()? {
                return Ok(at);
            }
        }
        let byte = input.buffered()[at];
        let is_line_end = matches!(byte, b'\n' | b'\r');
        match (within, byte) {
            (Within::BlockComment, b'/') if before == b'*' => within = Within::Code,
            (Within::BlockComment, _) => {}
            _ if is_line_end => within = Within::Code,
            (Within::Quotes(quote), b'\\') => within = Within::Escape(quote),
            (Within::Quotes(quote), _) if byte == quote && depth == 0 => return Ok(at + 1),
            (Within::Quotes(quote), _) if byte == quote => within = Within::Code,
            (Within::Escape(quote), _) => within = Within::Quotes(quote),
            (Within::Quotes(_) | Within::LineComment, _) => {}
            (Within::Code, b'"' | b'\'') => within = Within::Quotes(byte),
            (Within::Code, b'#' | b'%') => within = Within::LineComment,
            (Within::Code, b'/') if before == b'/' => within = Within::LineComment,
            (Within::Code, b'*') if before == b'/' => within = Within::BlockComment,
            (Within::Code, b',' | b':' | b']' | b'}') if depth == 0 && at > 0 => return Ok(at),
            (Within::Code, b'[' | b'{' | b'(') => {
                depth += 1;
                check_depth(outer_depth + depth)?;
            }
            (Within::Code, b']' | b'}' | b')') if depth <= 1 => return Ok(at + 1),
            (Within::Code, b']' | b'}' | b')') => depth -= 1,
            (Within::Code, b',') => (items, item_start) = (items + 1, at),
            (Within::Code, _) => {}
        }
        if is_line_end && outer_depth == 0 && std::mem::take(&mut is_first_line) && is_cut_short(input, at)? {
            return Ok(at);
        }
        before = byte;
    }
    let message = "this value is past the limit of 256 MiB or 16 million items: write a list of puzzles, or JSON Lines";
    Err(ReadError::new(ReadErrorKind::TooLarge, message))
}

/// Whether an unfinished line of JSON Lines, which ends at `end`, is followed by the next record.
fn is_cut_short(input: &mut Input<'_>, end: usize) -> Result<bool, ReadError> {
    let (text, after) = input.ahead(end + "\r\n{\"".len())?.split_at(end);
    let after = after.strip_prefix(b"\r\n").unwrap_or(&after[1..]);
    let text = text.trim_ascii_end();
    Ok(text.len() > 2
        && !matches!(text.last(), Some(b'[' | b':'))
        && text.starts_with(b"{\"") | text.starts_with(b"[[")
        && after.starts_with(&text[..2]))
}
