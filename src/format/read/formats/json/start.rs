//! Where a value starts in a line: at once, or after such code as `int grid[9][9] =`.

use super::tokens::{Token, Tokens, is_null, is_wrapper, unquoted};
use crate::format::error::ReadError;
use crate::format::read::cells::FEWEST_CELLS;
use crate::format::read::fields::has_board;
use crate::format::read::input::{Input, check_depth};
use crate::format::read::settings::Settings;
use crate::format::read::text;
use crate::format::read::word::{is_blank, is_rare_blank};

/// How far past a bracket to look. Anything that has not closed by then, and is all cells, is an array of them.
const LOOK_AHEAD: usize = 4096;

/// The same in lines, which allows for comments before the first row.
const LOOK_AHEAD_LINES: usize = 32;

/// No declaration has more brackets before its value than `int[][] grid = new int[9][9] {` and a call or two.
const MOST_BRACKETS: usize = 8;

/// What a bracket turns out to open.
#[derive(PartialEq, Eq)]
enum Opens {
    Value,
    /// One row on one line, which is left to the grid that it is part of.
    Row,
    Other,
    /// It takes more lines to tell.
    Unknown,
}

/// The offset of the value in the next line, if it has one.
pub(super) fn find(input: &mut Input<'_>, settings: &Settings) -> Result<Option<usize>, ReadError> {
    let mut from = 0;
    for _ in 0..MOST_BRACKETS {
        let Some(found) = memchr::memchr3(b'[', b'{', b'(', &input.head()?[from..]) else { break };
        let start = from + found;
        let prefix = text::cleaned(&String::from_utf8_lossy(&input.buffered()[..start])).into_owned();
        if is_code(&prefix, settings) && opens(input, start, prefix.trim().is_empty(), settings)? == Opens::Value {
            return Ok(Some(start));
        }
        from = start + 1;
    }
    Ok(None)
}

/// Whether the text before a bracket could be code, and is not a comment, a puzzle or the fields of a table.
fn is_code(prefix: &str, settings: &Settings) -> bool {
    let ends_field = prefix.trim_end_matches(' ').ends_with(['\t', ';', '|'])
        || prefix.trim_end().ends_with(',') && !prefix.contains('(');
    prefix.trim().is_empty()
        || text::comment(prefix).is_none()
            && prefix.matches('"').count().is_multiple_of(2)
            && !ends_field
            && !has_board(prefix, settings)
}

/// Looks ahead line by line, so that the answer is the same however the bytes arrive, and a pipe is not waited for.
fn opens(input: &mut Input<'_>, start: usize, is_first: bool, settings: &Settings) -> Result<Opens, ReadError> {
    let mut end = start;
    for lines in 1..=LOOK_AHEAD_LINES {
        let further = input.past_line_end(end, start + LOOK_AHEAD)?;
        if further == std::mem::replace(&mut end, further) {
            break;
        }
        let text = String::from_utf8_lossy(&input.buffered()[start..end]);
        match classify(&text, is_first, settings) {
            Opens::Unknown => {}
            Opens::Row if lines > 1 => return Ok(if is_first { Opens::Value } else { Opens::Other }),
            known => return Ok(known),
        }
    }
    Ok(if is_first && input.buffered()[start] != b'(' { Opens::Value } else { Opens::Other })
}

/// What `text`, which starts with a bracket, opens. After code, it takes a board's worth of cells to be a value.
fn classify(text: &str, is_first: bool, settings: &Settings) -> Opens {
    let enough = settings.side().map_or(FEWEST_CELLS, |side| (side * side).min(FEWEST_CELLS));
    let is_round = text.starts_with('(');
    let is_sure = is_first && !is_round;
    let mut tokens = Tokens::new(text).peekable();
    let (mut depth, mut deepest, mut cells, mut others, mut last) = (0, 0, 0, 0, Token::Comma);
    while let Some((token, text)) = tokens.next() {
        let next = tokens.peek().map(|next| next.0);
        match token {
            // In `array([…])` and `puzzle(1, […])` the value starts at the inner bracket.
            Token::Open(open) if depth == 1 && deepest == 1 && (is_round && open != '(' || cells + others > 0) => {
                return Opens::Other;
            }
            Token::Open(_) if check_depth(depth).is_err() => return if is_sure { Opens::Value } else { Opens::Other },
            Token::Open(_) => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            Token::Close(_) if depth > 1 => depth -= 1,
            Token::Close(close) if close == '}' && cells + others == 0 && is_sure => return Opens::Value,
            Token::Close(_) => return if deepest == 1 && cells > 0 { Opens::Row } else { Opens::Other },
            Token::Quoted | Token::Word if last == Token::Open('{') && next == Some(Token::Colon) => {
                return Opens::Value;
            }
            Token::Unclosed if is_sure => return Opens::Value,
            Token::Quoted if unquoted(text).trim().chars().count() > 2 && is_sure => return Opens::Value,
            Token::Quoted if is_symbols(unquoted(text)) => return Opens::Value,
            Token::Quoted if unquoted(text).trim().chars().count() <= 2 => cells += 1,
            Token::Word if is_cell(text) => cells += 1,
            // A square bracket after a name is an index, unless the name is a macro's.
            Token::Word if next == Some(Token::Open('[')) && !text.ends_with(['!', '&']) => others += 1,
            Token::Word if is_wrapper(text) && matches!(next, Some(Token::Open(_) | Token::Word)) && others == 0 => {}
            Token::RowEnd if cells > 0 => deepest = deepest.max(2),
            Token::Comma | Token::RowEnd => {}
            _ => others += 1,
        }
        last = token;
        if others > cells + 1 {
            return Opens::Other;
        }
        if deepest > 1 && (cells >= enough || is_sure && cells > 0) {
            return Opens::Value;
        }
    }
    if cells >= enough { Opens::Value } else { Opens::Unknown }
}

fn is_cell(word: &str) -> bool {
    is_null(word)
        || matches!(word.as_bytes(), &[symbol] if symbol.is_ascii_alphabetic() || is_blank(symbol) || is_rare_blank(symbol))
        || word.trim_start_matches('-').parse::<f32>().is_ok_and(|number| number < 100.0)
}

/// Whether a string is a row or a board, and not words.
fn is_symbols(text: &str) -> bool {
    let is_symbol = |byte: &u8| byte.is_ascii_digit() || is_blank(*byte) || is_rare_blank(*byte) || *byte == b' ';
    text.len() >= FEWEST_CELLS.isqrt()
        && text.bytes().filter(is_symbol).count() > text.len() / 2
        && !text.trim().is_empty()
        || has_board(text, &Settings::default())
}
