//! Lines of text, and what word processors and web pages do to them.

use std::borrow::Cow;

/// One line of the input.
pub(super) struct Line<'a> {
    pub number: u64,
    /// The line as it was, without its line end. Labels come from here.
    text: Cow<'a, str>,
    /// The line after [`cleaned`], if that changes it. Puzzles come from here.
    cleaned: Option<String>,
    ends_in_cr: bool,
}

impl<'a> Line<'a> {
    /// `bytes` may end in a CR or an LF.
    pub(super) fn new(bytes: &'a [u8], number: u64) -> Self {
        let text = String::from_utf8_lossy(bytes.strip_suffix(b"\n").or(bytes.strip_suffix(b"\r")).unwrap_or(bytes));
        let cleaned = if let Cow::Owned(cleaned) = cleaned(&text) { Some(cleaned) } else { None };
        Self { number, text, cleaned, ends_in_cr: bytes.ends_with(b"\r") }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn cleaned(&self) -> &str {
        self.cleaned.as_deref().unwrap_or(&self.text)
    }

    pub(super) fn ending(&self) -> &'static str {
        if self.ends_in_cr { "\r\n" } else { "\n" }
    }

    /// The line as it was, with its line end.
    pub(super) fn whole(&self) -> String {
        [self.text(), self.ending()].concat()
    }

    /// A slice of [`Self::cleaned`] as it was written.
    pub(super) fn as_written<'s>(&'s self, part: &'s str) -> &'s str {
        let Some(cleaned) = self.cleaned.as_deref().filter(|_| !part.is_empty()) else { return part };
        let start = offset_in(cleaned, part);
        let mut so_far = String::new();
        let (mut first, mut last) = (0, 0);
        for (offset, c) in self.text.char_indices() {
            if so_far.len() <= start {
                first = offset;
            }
            if so_far.len() < start + part.len() {
                last = offset + c.len_utf8();
            }
            push_cleaned(&mut so_far, c);
        }
        &self.text[first..last]
    }
}

/// Where `part`, which is a slice of `text`, starts.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The column, from one, at which `part`, which is a slice of `text`, starts.
pub(super) fn column_in(text: &str, part: &str) -> usize {
    text[..offset_in(text, part)].chars().count() + 1
}

/// Undoes what word processors and web pages do to a board's characters.
pub(super) fn cleaned(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && memchr::memchr(END_OF_FILE as u8, text.as_bytes()).is_none() {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| push_cleaned(&mut out, c));
    out.into()
}

/// The mark with which DOS ends a file.
const END_OF_FILE: char = '\x1a';

fn push_cleaned(out: &mut String, c: char) {
    if c == '…' { out.push_str("...") } else { out.extend(cleaned_char(c)) }
}

/// The ASCII that a character stands for, or nothing if it is invisible.
pub(super) fn cleaned_char(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | END_OF_FILE => return None,
        _ if c.is_ascii() => c,
        '·' | '•' => '.',
        '−' | '\u{2010}'..='\u{2015}' => '-',
        '“' | '”' | '„' | '″' => '"',
        '‘' | '’' | '′' => '\'',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '\u{2500}'..='\u{257f}' | '¯' | '‾' => '=',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0)?,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// What follows the mark, if the line is a comment. A spreadsheet may have put it in quotes.
pub(super) fn comment(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches('"');
    text.strip_prefix('#').or_else(|| text.strip_prefix("//")).or_else(|| text.strip_prefix("```"))
}

/// Whether a text only draws: `---+---`, `*-----*`, `=====`. Dashes alone, or pluses alone, may be blanks.
pub(super) fn is_drawing(text: &str) -> bool {
    text.chars().all(|c| {
        c.is_whitespace() || matches!(c, '-' | '=' | '+' | '|' | '*' | '.' | ':' | '\'' | '~' | '_' | ',' | ';' | '"')
    }) && (text.contains(['=', '~'])
        || text.contains('+') && text.contains(['-', '*', '.', ':', '\'', '_'])
        || text.contains('-') && text.contains([':', '\''])
        || text.contains("--") && text.contains(['*', '.']))
}

/// A label without the punctuation that sets it off.
pub(super) fn trim_label(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c.is_ascii() && is_label_padding(c as u8))
        .trim_end_matches(['=', ' '])
}

#[inline]
pub(super) fn is_label_padding(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"' | b'\'' | b'#')
}

/// Whether a title is one of a series, such as `Grid 01`.
pub(super) fn is_numbered(title: &str) -> bool {
    let name = title.trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = name.trim_end_matches(|c: char| c.is_whitespace() || "#.-_".contains(c)).to_ascii_lowercase();
    name.len() < title.len()
        && ["puzzle", "grid", "sudoku", "board", "game", "no", "example", "level", "day"].contains(&stem.as_str())
}

/// A field without its padding, or the quotes that a strict reading leaves: `="…"` keeps digits as text in Excel.
pub(super) fn bare(field: &str) -> String {
    let field = field.trim();
    let inside = |(open, close): (&str, char)| {
        field.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    [("=\"", '"'), ("\"", '"'), ("'", '\'')].into_iter().find_map(inside).unwrap_or(field).to_owned()
}
