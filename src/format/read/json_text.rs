//! Finding where each JSON record starts and ends, so that a file of any length streams.

use serde_json::Value;

use super::encoding;
use super::input::{Input, MAX_RECORD, too_long};
use super::too_deep;
use crate::format::{ReadError, terminal_safe};

/// Whether the array that starts here is a list of puzzles, to be read one by one, and not one puzzle's rows.
pub(super) fn is_list(input: &mut Input<'_>) -> Result<bool, ReadError> {
    const LOOK_AHEAD: usize = 4096;
    let ahead = |input: &Input<'_>| input.buffered().len().min(LOOK_AHEAD);
    while ahead(input) < LOOK_AHEAD && !input.buffered().iter().any(|byte| b"]{".contains(byte)) && input.fill()? {}
    let visible = input.buffered()[..ahead(input)].iter().copied().filter(|byte| !byte.is_ascii_whitespace());
    Ok(match &visible.take_while(|&byte| byte != b']').take(1024).collect::<Vec<u8>>()[..] {
        [b'[', b'{', ..] | [b'[', b'[', b'[', ..] => true,
        [b'[', b'[', row @ ..] => row.iter().filter(|&&byte| byte == b',').count() >= 80,
        [b'[', b'"', text @ ..] => text.iter().take_while(|&&byte| byte != b'"').count() >= 81,
        _ => false,
    })
}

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

/// Takes the text of one value, by matching its brackets and quotes. An error ends the input.
pub(super) fn take_value(input: &mut Input<'_>, in_list: bool) -> Result<Vec<u8>, ReadError> {
    let (mut text, line) = (Vec::new(), input.line());
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    while let Some(byte) = skip(input, |_| false)? {
        if depth == 0 && !in_string && !text.is_empty() && matches!(byte, b',' | b']') {
            break;
        }
        input.consume(1);
        text.push(byte);
        match byte {
            b'\n' | b'\r' => in_string = false,
            _ if std::mem::take(&mut escaped) => continue,
            b'\\' if in_string => escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        too_deep(depth).map_err(|error| error.on_line(line))?;
        if text.len() > MAX_RECORD {
            return Err(too_long("JSON record").on_line(line));
        }
        let is_first_line_end = matches!(byte, b'\n' | b'\r') && input.line() == line + 1;
        if depth == 0 && !in_string && b"]}\"".contains(&byte)
            || !in_list && is_first_line_end && is_cut_short(&text, input)?
        {
            break;
        }
    }
    Ok(text)
}

/// Whether an unfinished line of JSON Lines is followed by the next record, which it must not take in.
fn is_cut_short(text: &[u8], input: &mut Input<'_>) -> Result<bool, ReadError> {
    let text = text.trim_ascii_end();
    Ok(text.len() > 2 && !matches!(text.last(), Some(b'[' | b':')) && input.head()?.starts_with(&text[..2]))
}

/// Parses a value that starts on `line`. Arrays as Python, NumPy or a web page print them are taken too.
pub(super) fn parse(bytes: &[u8], line: u64) -> Result<Value, ReadError> {
    let text = encoding::to_text(bytes).replace('\r', "\n");
    serde_json::from_str(&text).or_else(|error| {
        serde_json::from_str(&strict(&encoding::plain(&text))).map_err(|_| {
            let reason = error.to_string();
            let reason = reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason);
            ReadError::malformed(format!("bad JSON: {}", terminal_safe(reason)))
                .on_line(line + error.line().saturating_sub(1) as u64)
                .in_column(Some(error.column()).filter(|&column| column > 0))
        })
    })
}

/// Mends single quotes, `None`, bare dots, and commas that are missing or left over.
fn strict(text: &str) -> String {
    let (mut json, mut rest) = (String::with_capacity(text.len()), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '[' | ']' | '{' | '}' | ',' | ':' => 1,
            '"' | '\'' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            _ => rest.find(|c: char| c.is_whitespace() || "[]{},:".contains(c)).unwrap_or(rest.len()),
        };
        let token = &rest[..length];
        if matches!(first, ']' | '}') && json.ends_with(',') {
            json.pop();
        } else if !"]},:".contains(first) && !json.is_empty() && !json.ends_with(['[', '{', ',', ':']) {
            json.push(',');
        }
        match token {
            "None" | "nan" | "NaN" | "." | "_" => json.push_str("null"),
            _ if first == '\'' => json.push_str(&token.replace('\'', "\"")),
            _ if first.is_ascii_digit() => json.push_str(token.trim_end_matches('.')),
            _ => json.push_str(token),
        }
        rest = rest[length..].trim_start();
    }
    json
}
