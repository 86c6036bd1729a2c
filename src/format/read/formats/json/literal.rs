//! A value as JSON or source code has it, or as Python, NumPy or a web page prints it.

use std::borrow::Cow;
use std::iter::Peekable;

use super::tokens::{Token, Tokens, is_null, is_wrapper, unquoted};
use super::value::{Fault, Kind, Member, Value};
use crate::format::read::input::check_depth;
use crate::format::read::text::offset_in;
use crate::text::quoted;

/// A spreadsheet that has held the text adds a separator to each line for each of its empty columns.
const MOST_SPARE_SEPARATORS: usize = 64;

pub(in crate::format::read) fn parse(text: &str) -> Result<Value<'_>, Fault> {
    let mut parser = Parser { text, tokens: Tokens::new(text).peekable() };
    let value = parser.value(0)?;
    parser.tokens.next().map_or(Ok(value), |token| Err(parser.unexpected(Some(token), "the end")))
}

struct Parser<'a> {
    text: &'a str,
    tokens: Peekable<Tokens<'a>>,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Value<'a>, Fault> {
        if self.tokens.peek().is_some_and(|&(token, text)| token == Token::Word && is_wrapper(text)) {
            self.skip_wrappers();
        }
        let (token, text) = self.tokens.next().ok_or_else(|| self.unexpected(None, "a value"))?;
        let kind = match token {
            Token::Open(open) if check_depth(depth).is_ok() => return self.container(open, text, depth + 1),
            Token::Quoted => Kind::String(unescaped(unquoted(text))),
            Token::Word if is_null(text) => Kind::Null,
            Token::Word if ["true", "false"].iter().any(|switch| text.eq_ignore_ascii_case(switch)) => Kind::Switch,
            Token::Word => Kind::Bare,
            _ => return Err(self.unexpected(Some((token, text)), "a value")),
        };
        Ok(Value { text, kind })
    }

    /// Passes over such words as `new int[]`, if a bracket follows them.
    fn skip_wrappers(&mut self) {
        // `new` and a type are the most there are.
        let mut ahead = self.tokens.clone();
        for _ in 0..2 {
            ahead.next_if(|&(token, text)| token == Token::Word && is_wrapper(text));
        }
        if matches!(ahead.peek(), Some((Token::Open(_), _))) {
            self.tokens = ahead;
        }
    }

    fn container(&mut self, open: char, start: &'a str, depth: usize) -> Result<Value<'a>, Fault> {
        let close = Token::Close(match open {
            '[' => ']',
            '{' => '}',
            _ => ')',
        });
        let mut ahead = self.tokens.clone();
        let is_object = open == '{'
            && matches!((ahead.next(), ahead.next()), (_, Some((Token::Colon, _))) | (Some((Token::Close(_), _)), _));
        let kind =
            if is_object { Kind::Object(self.members(close, depth)?) } else { Kind::Array(self.items(close, depth)?) };
        let end = match self.tokens.next() {
            Some((token, end)) if token == close => end,
            other => return Err(self.unexpected(other, "a comma or a closing bracket")),
        };
        match kind {
            // Round brackets round one value only group it, as in `Some(5)` or `array([…])`.
            Kind::Array(mut items) if open == '(' && items.len() == 1 => Ok(items.remove(0)),
            kind => Ok(Value { text: self.span(start, end), kind }),
        }
    }

    /// An array's items. NumPy prints no commas between them.
    fn items(&mut self, close: Token, depth: usize) -> Result<Vec<Value<'a>>, Fault> {
        let (mut rows, mut items) = (Vec::new(), Vec::<Value<'a>>::new());
        loop {
            let is_last = self.tokens.peek().is_none_or(|next| next.0 == close);
            if is_last && rows.is_empty() {
                return Ok(items);
            } else if !is_last
                && rows.is_empty()
                && items.iter().take(1).all(Value::is_container)
                && self.take_spare_separator()
            {
            } else if is_last || self.take(Token::RowEnd) {
                if let Some(text) =
                    items.first().zip(items.last()).map(|(first, last)| self.span(first.text, last.text))
                {
                    rows.push(Value { text, kind: Kind::Array(std::mem::take(&mut items)) });
                }
                if is_last {
                    return Ok(rows);
                }
            } else {
                // NumPy prints an array's type beside it.
                items.extend(Some(self.value(depth)?).filter(|item| !item.text.starts_with("dtype=")));
                self.take(Token::Comma);
            }
        }
    }

    fn members(&mut self, close: Token, depth: usize) -> Result<Vec<Member<'a>>, Fault> {
        let mut members = Vec::new();
        while self.tokens.peek().is_some_and(|next| next.0 != close) {
            let name = match self.tokens.next() {
                Some((Token::Quoted, name)) => unescaped(unquoted(name)),
                Some((Token::Word, name)) => name.into(),
                other => return Err(self.unexpected(other, "a name")),
            };
            match self.tokens.next() {
                Some((Token::Colon, _)) => members.push(Member { name, value: self.value(depth)? }),
                other => return Err(self.unexpected(other, "a colon")),
            }
            if !self.take(Token::Comma) {
                break;
            }
        }
        Ok(members)
    }

    /// Passes over separators that have a bracket after them, and so stand for no cell.
    fn take_spare_separator(&mut self) -> bool {
        let mut ahead = self.tokens.clone();
        let count = std::iter::from_fn(|| ahead.next_if(|next| matches!(next.0, Token::Comma | Token::RowEnd)))
            .take(MOST_SPARE_SEPARATORS)
            .count();
        let is_spare = count > 0 && matches!(ahead.peek(), Some((Token::Open(_) | Token::Close(_), _)));
        if is_spare {
            self.tokens = ahead;
        }
        is_spare
    }

    fn take(&mut self, token: Token) -> bool {
        self.tokens.next_if(|next| next.0 == token).is_some()
    }

    /// The text from one part to another.
    fn span(&self, first: &str, last: &str) -> &'a str {
        &self.text[offset_in(self.text, first)..offset_in(self.text, last) + last.len()]
    }

    fn unexpected(&self, found: Option<(Token, &str)>, expected: &str) -> Fault {
        let offset = found.map_or(self.text.trim_end().len().saturating_sub(1), |(_, text)| offset_in(self.text, text));
        let reason = match found {
            Some((Token::Unclosed, _)) => "a quote opens here and is not closed".to_owned(),
            Some((_, text)) => format!("expected {expected}, but found {}", quoted(text)),
            None => "it is cut short here".to_owned(),
        };
        Fault { offset, reason }
    }
}

/// Undoes the escapes that most languages share with JSON.
fn unescaped(text: &str) -> Cow<'_, str> {
    let plain = || serde_json::from_str(&format!("\"{text}\"")).unwrap_or_else(|_| text.replace("\\'", "'"));
    if text.contains('\\') { Cow::Owned(plain()) } else { text.into() }
}
