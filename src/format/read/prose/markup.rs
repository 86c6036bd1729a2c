//! LaTeX, HTML and a terminal's colours, none of which is a cell.

use crate::format::read::text::cleaned;

/// No tag or argument is looked at for longer than this, which keeps the work linear.
const LONGEST: usize = 120;

/// The text with a space for each piece of markup, or a line end for one that ends a row.
pub(super) fn without(text: &str) -> String {
    let text = cleaned(text);
    let (mut plain, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some(start) = rest.find(['\\', '<', '\x1b', '\r']) {
        plain += &rest[..start];
        let (length, stand_in) = piece(&rest.as_bytes()[start..]);
        rest = &rest[start + length..];
        // A row's own line end must not make an empty line.
        let is_doubled =
            stand_in == '\n' && rest.bytes().take(LONGEST).find(|byte| !b" \r".contains(byte)) == Some(b'\n');
        plain.push(if is_doubled { ' ' } else { stand_in });
    }
    plain + rest
}

/// The length of the piece that `text` starts with, and what stands for it.
fn piece(text: &[u8]) -> (usize, char) {
    let through = |start: usize, last: u8| {
        text.iter().skip(start).take(LONGEST).position(|&byte| byte == last).map(|length| start + length + 1)
    };
    let letters =
        |start: usize| &text[start..start + text[start..].iter().take_while(|c| c.is_ascii_alphabetic()).count()];
    match text {
        [b'\r', ..] => (1, '\n'),
        [b'\x1b', b'[', ..] => (through(2, b'm').unwrap_or(1), ' '),
        [b'\\', b'\\', b'[', ..] => (through(2, b']').unwrap_or(2), '\n'),
        [b'\\', b'\\', ..] => (2, '\n'),
        // An escaped line end, as in a JSON string.
        [b'\\', b'n' | b'r', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_lowercase) => (2, '\n'),
        [b'\\', ..] => {
            let (name, end) = (letters(1), 1 + letters(1).len());
            let past_group = |start: usize| text.get(start).filter(|&&byte| byte == b'{').and(group(text, start));
            match name {
                // The second group of an array is its columns.
                b"begin" => {
                    let end = past_group(end).unwrap_or(end);
                    let has_columns = text[..end].ends_with(b"array}") || text[..end].ends_with(b"tabular}");
                    (past_group(end).filter(|_| has_columns).unwrap_or(end), '\n')
                }
                b"end" | b"color" | b"textcolor" | b"cellcolor" | b"cline" => (past_group(end).unwrap_or(end), ' '),
                b"newline" | b"cr" => (end, '\n'),
                _ => (end, ' '),
            }
        }
        [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'|', ..] => match through(1, b'>') {
            Some(end) if text.starts_with(b"</tr") || text.starts_with(b"<br") => (end, '\n'),
            Some(end) if !text[1..end].contains(&b'<') && !text[..end].contains(&b'\n') => (end, ' '),
            _ => (1, ' '),
        },
        _ => (1, ' '),
    }
}

/// Where the braces that open at `start` close.
fn group(text: &[u8], start: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |&byte: &u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    text[start..].iter().take(LONGEST).position(closes).map(|length| start + length + 1)
}
