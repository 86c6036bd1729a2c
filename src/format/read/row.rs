//! One line of a grid.

use super::assemble::Assembler;
use super::cells::{MAX_WORDS, Word, is_blank, split_with_columns};

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub words: Vec<Word>,
    pub line: u64,
    /// Whether each cell was written apart from the next.
    pub separated: bool,
    /// Whether it has bars, which a board on one line does not.
    pub barred: bool,
}

/// Whether a line only draws: `---+---`, `*-----*`, `=====`. Plain dashes may be blanks, and are left to the grid.
pub(super) fn is_rule(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || "-=+|*.:'~_,;\"".contains(c))
        && (text.contains(['=', '+', '~'])
            || text.contains('-') && text.contains([':', '\''])
            || text.contains("--") && text.contains(['*', '.']))
}

impl Row {
    /// Splits a line into cells, whether or not they look like any.
    pub(super) fn split(text: &str, line: u64) -> Self {
        let text = text.split_once(" #").map_or(text, |(cells, _comment)| cells);
        let barred = text.contains(['|', '!']);
        let word = |(column, text): (usize, &str)| Word { text: text.to_owned(), line, column: Some(column) };
        if let Some(fields) = delimited(text) {
            return Self { words: fields.into_iter().map(word).collect(), line, separated: true, barred };
        }
        let parts = split_with_columns(text, |c| c.is_whitespace() || "|!,;:/\"'".contains(c));
        let words: Vec<Word> = parts.filter(|part| !part.1.is_empty()).take(MAX_WORDS + 2).map(word).collect();
        let is_even = words.iter().all(|word| word.text.len() == words[0].text.len());
        let is_cell = |word: &Word| word.number().is_some() || word.candidates().is_some() || word.text.len() == 1;
        let is_grouped = match words.len() {
            ..=3 => words.iter().any(|word| word.text.len() > 1) && (is_even || barred),
            _ => is_even && !words.iter().all(is_cell),
        };
        if !is_grouped {
            return Self { words, line, separated: true, barred };
        }
        let symbols = words.iter().flat_map(|word| {
            let symbol = move |(offset, symbol): (usize, char)| Word {
                text: symbol.into(),
                line,
                column: word.column.map(|first| first + offset),
            };
            word.text.chars().enumerate().map(symbol)
        });
        Self { words: symbols.take(MAX_WORDS + 2).collect(), line, separated: false, barred }
    }

    pub(super) fn width(&self) -> usize {
        self.words.len()
    }

    /// Whether the row is meant as cells, though some may be mistyped, and is not a title or a remark.
    /// `width` is that of the rows just above it, if their grid is unfinished.
    pub(super) fn is_cells(&self, width: Option<usize>, assembler: &Assembler) -> bool {
        let expected = width.or(assembler.side()) == Some(self.width());
        let filled = || self.words.iter().filter(|word| !word.text.is_empty());
        let is_number = |word: &&Word| word.number().is_some() || word.candidates().is_some();
        let (numbers, count) = (filled().filter(is_number).count(), filled().count());
        if self.width() < 4 && !expected {
            return width.is_some() && numbers == count && count > 0;
        }
        let letters: Vec<u8> = (filled().filter(|word| !is_number(word)))
            .filter_map(|word| {
                word.text.bytes().next().filter(|letter| word.text.len() == 1 && letter.is_ascii_alphabetic())
            })
            .collect();
        let stated =
            assembler.alphabet.as_ref().and_then(|alphabet| alphabet.symbols(self.width())).unwrap_or_default();
        let has_digits = filled().any(|word| word.number().is_some_and(|number| number > 0));
        let reach = if has_digits { self.width().saturating_sub(9) } else { self.width() };
        let is_symbol = |letter: &u8| {
            usize::from(letter.to_ascii_uppercase() - b'A') < reach
                || stated.iter().any(|known| known.eq_ignore_ascii_case(letter))
        };
        let is_one_case = letters.iter().all(u8::is_ascii_uppercase) || letters.iter().all(u8::is_ascii_lowercase);
        if numbers + letters.len() == count && is_one_case && letters.iter().all(is_symbol) {
            return true;
        }
        // Simple Sudoku logs each move as a letter and digits, and a numbered title looks the same.
        let starts_as_word =
            !self.separated && self.width() < 9 && !expected && filled().next().is_some_and(|word| !is_number(&word));
        !starts_as_word && (numbers * 4 >= count * 3 || width == Some(self.width()) && numbers * 2 > count)
    }

    /// The one thing in every cell, if that makes a row that may only be spacing: nothing, or a line.
    pub(super) fn filler(&self) -> Option<&str> {
        let first = self.words.first().map_or("", |word| word.text.as_str());
        let is_line =
            |text: &str| text.bytes().all(|symbol| symbol == b'-') || text.bytes().all(|symbol| symbol == b'_');
        self.words.iter().all(|word| is_line(&word.text) && word.text.is_empty() == first.is_empty()).then_some(first)
    }

    /// The row's text, if it could be a count or a date above the puzzles.
    pub(super) fn as_title(&self) -> Option<String> {
        let text: String = self.words.iter().map(|word| word.text.as_str()).collect();
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|symbol| symbol.is_ascii_digit());
        let parts: Vec<&str> = text.split(['-', '.']).collect();
        let is_count = text.len() < 9 && is_digits(&text);
        let is_date = text.len() == 10 && parts.len() == 3 && parts.iter().all(|part| is_digits(part));
        (!self.separated && !self.barred && (is_count || is_date)).then_some(text)
    }

    /// The values of the row if it could be a whole small board, such as a 4x4 in 16 symbols.
    pub(super) fn as_small_board(&self) -> Option<Vec<u8>> {
        let side = self.width().isqrt();
        let value = |word: &Word| match word.text.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() && !is_blank(letter) => None,
            _ => word.number().filter(|&value| usize::from(value) <= side),
        };
        (self.has_board_length() && self.filler().is_none()).then(|| self.words.iter().map(value).collect())?
    }

    pub(super) fn has_board_length(&self) -> bool {
        let side = self.width().isqrt();
        side >= 4 && side * side == self.width()
    }
}

/// The fields of a row in which a delimiter, and not space, marks off each cell, so that a cell may be empty.
fn delimited(text: &str) -> Option<Vec<(usize, &str)>> {
    let count = |delimiter: char| text.matches(delimiter).count();
    let delimiter = [':', '|', '\t', ';', ','].into_iter().max_by_key(|&delimiter| count(delimiter))?;
    if count(delimiter) < 3 {
        return None;
    }
    let mut fields: Vec<(usize, &str)> = split_with_columns(text, |c| c == delimiter).take(MAX_WORDS + 2).collect();
    if delimiter == '|' && text.contains(' ') && text.trim().starts_with('|') && text.trim().ends_with('|') {
        // A frame is no cell, nor is the gap in a double bar.
        fields.pop();
        fields.remove(0);
        fields.retain(|field| !field.1.is_empty());
    }
    for (column, field) in &mut fields {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '=');
        *column += field.chars().take_while(|&c| is_padding(c)).count();
        *field = field.trim_matches(is_padding);
    }
    let filled: Vec<&str> = fields.iter().map(|field| field.1).filter(|text| !text.is_empty()).collect();
    // Among few fields, several symbols together are a box's share of a row, or a whole row beside empty columns.
    let longest = match (delimiter, fields.len()) {
        ('|', ..=8) => 1,
        (_, ..=5) => 3,
        _ if filled.len() < 2 => 3,
        _ => 9,
    };
    let is_one_cell = |text: &&str| text.len() <= longest && !text.contains([' ', '\t', '|']);
    (fields.len() >= 4 && filled.iter().all(is_one_cell)).then_some(fields)
}
