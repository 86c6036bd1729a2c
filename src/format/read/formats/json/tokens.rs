//! The tokens of an array in source code, in any of the usual languages.

use crate::format::read::text::cleaned_char;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Open(char),
    Close(char),
    Comma,
    Colon,
    /// MiniZinc's `|`, or MATLAB's `;`.
    RowEnd,
    /// In quotes, which may be curly.
    Quoted,
    /// A quote that its line does not close.
    Unclosed,
    /// A number, a name, or a type such as `int[][]`.
    Word,
}

/// Gives each token with its text, and passes over space and comments.
#[derive(Clone)]
pub(super) struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self(text)
    }

    fn skip_space(&mut self) {
        loop {
            self.0 = self.0.trim_start_matches(is_space);
            let length = match self.0.as_bytes() {
                [b'#' | b'%', ..] | [b'/', b'/', ..] => self.0.find(['\n', '\r']),
                [b'/', b'*', ..] => self.0.find("*/").map(|end| end + 2),
                _ => return,
            };
            self.0 = &self.0[length.unwrap_or(self.0.len())..];
        }
    }

    /// The token that starts with the quote `open`, and its length.
    fn quoted(&self, open: char) -> (Token, usize) {
        // A straight quote is closed only by its like, so that the string may hold curly ones.
        let closes = |c: char| if open.is_ascii() { c == open } else { cleaned_char(c) == cleaned_char(open) };
        let mut chars = self.0.char_indices().skip(1);
        while let Some((at, c)) = chars.next() {
            match c {
                '\\' => drop(chars.next()),
                '\n' | '\r' => return (Token::Unclosed, at),
                _ if closes(c) => return (Token::Quoted, at + c.len_utf8()),
                _ => {}
            }
        }
        (Token::Unclosed, self.0.len())
    }

    fn word_length(&self) -> usize {
        let ends = |c: char| is_space(c) || cleaned_char(c).is_some_and(|c| "[]{}(),:;|\"'#%".contains(c));
        let starts_comment = |at: usize| matches!(self.0.as_bytes()[at..], [b'/', b'/' | b'*', ..]);
        let mut length =
            self.0.char_indices().find(|&(at, c)| ends(c) || starts_comment(at)).map_or(self.0.len(), |(at, _)| at);
        while self.0[length..].starts_with("[]") {
            length += 2;
        }
        length
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        self.skip_space();
        let first = self.0.chars().next()?;
        let (token, length) = match cleaned_char(first)? {
            open @ ('[' | '{' | '(') => (Token::Open(open), 0),
            close @ (']' | '}' | ')') => (Token::Close(close), 0),
            ',' => (Token::Comma, 0),
            ':' => (Token::Colon, 0),
            '|' | ';' => (Token::RowEnd, 0),
            '"' | '\'' => self.quoted(first),
            _ => (Token::Word, self.word_length()),
        };
        let text;
        (text, self.0) = self.0.split_at(length.max(first.len_utf8()));
        Some((token, text))
    }
}

fn is_space(c: char) -> bool {
    cleaned_char(c).is_none_or(char::is_whitespace)
}

/// What stands between the quotes of a [`Token::Quoted`].
pub(super) fn unquoted(text: &str) -> &str {
    let mut chars = text.chars();
    chars.next();
    chars.next_back();
    chars.as_str()
}

/// Whether a word is one language's or another's way to say that there is nothing.
pub(super) fn is_null(word: &str) -> bool {
    ["null", "none", "nil", "nan", "np.nan", "undefined", "nothing", "<>", "_", "."]
        .iter()
        .any(|null| word.eq_ignore_ascii_case(null))
}

/// Whether a word may stand before a bracket as a type or a function: `new int[]{…}`, `vec![…]`, `listOf(…)`.
pub(super) fn is_wrapper(word: &str) -> bool {
    (word == "&" || word.len() > 2 && word.starts_with(|c: char| c.is_ascii_alphabetic())) && !is_null(word)
}
