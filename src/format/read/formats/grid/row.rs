//! One line of a grid, and whether it is one.

use super::labels;
use crate::format::read::settings::Settings;
use crate::format::read::word::{Word, is_blank};

/// The side of the smallest board that is read without `--layout`.
pub(super) const SMALLEST_SIDE: usize = 4;

/// The side of nearly every grid, which settles a doubt where nothing else does.
pub(super) const USUAL_SIDE: usize = 9;

/// A line is a row if this share of it is cells. That allows a 9x9 two slips in a row, which then get an error of
/// their own, and is more than a title with a number in it has.
const PERCENT_CELLS: usize = 75;

/// The same for a line that is as wide as the rows of the unfinished grid above it.
const PERCENT_CELLS_IF_EXPECTED: usize = 51;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub words: Vec<Word>,
    pub line: u64,
    /// Whether each cell was written apart from the next.
    pub separated: bool,
    /// Whether a delimiter marks off each cell, as in a spreadsheet.
    pub delimited: bool,
    /// Whether it has bars, which a board on one line does not.
    pub barred: bool,
    /// A long last word, which may be a jigsaw's region labels.
    pub tail: Option<String>,
    /// The line and its decoration as they were.
    pub text: String,
}

impl Row {
    pub(super) fn new(words: Vec<Word>, line: u64) -> Self {
        Self { words, line, separated: true, delimited: false, barred: false, tail: None, text: String::new() }
    }

    pub(super) fn width(&self) -> usize {
        self.words.len()
    }

    pub(super) fn filled(&self) -> impl DoubleEndedIterator<Item = &Word> + Clone {
        self.words.iter().filter(|word| !word.is_empty())
    }

    /// The words that are to be cells, which a label such as `R3` is not.
    fn unlabelled(&self) -> impl Iterator<Item = &Word> + Clone {
        let is_labelled = self.separated && self.width() > SMALLEST_SIDE && labels::names_row(&self.words[0]);
        self.filled().skip(usize::from(is_labelled))
    }

    /// The first word that no board has for a cell.
    pub(super) fn first_oddity(&self) -> Option<&Word> {
        self.unlabelled().find(|word| !is_number(word) && word.letter().is_none())
    }

    /// Whether the row is meant as cells, though some may be mistyped, and is not a title or a remark.
    /// `above` is the width of the rows just above it, if their grid is unfinished.
    pub(super) fn is_cells(&self, above: Option<usize>, settings: &Settings) -> bool {
        let is_expected = above.or(settings.side()) == Some(self.width());
        let is_wide_enough = self.width() >= SMALLEST_SIDE || is_expected;
        if self.words.iter().all(|word| word.number().is_some()) || self.is_filler() {
            return is_wide_enough || above.is_some() && self.filled().next().is_some();
        }
        let (numbers, count) = (self.unlabelled().filter(|word| is_number(word)).count(), self.unlabelled().count());
        if !is_wide_enough {
            return above.is_some() && numbers == count && count > 0;
        }
        if self.is_in_one_alphabet(count - numbers, settings) {
            return true;
        }
        // Simple Sudoku logs each move as a letter and digits, and a numbered title looks the same.
        let starts_as_word = self.filled().next().is_some_and(|word| !is_number(word));
        let is_move = !self.separated && self.width() < USUAL_SIDE && !is_expected && starts_as_word;
        let percent = if above == Some(self.width()) { PERCENT_CELLS_IF_EXPECTED } else { PERCENT_CELLS };
        !is_move && numbers * 100 >= count * percent
    }

    /// Whether the `others` that are no numbers are all letters that a board this wide could have, in one case.
    fn is_in_one_alphabet(&self, others: usize, settings: &Settings) -> bool {
        let letters = Vec::from_iter(self.unlabelled().filter(|word| !is_number(word)).filter_map(Word::letter));
        let has_digits = self.filled().any(|word| word.number().is_some_and(|number| number > 0));
        let reach = if has_digits { self.width().saturating_sub(9) } else { self.width() };
        let is_symbol = |letter: &u8| {
            usize::from(letter.to_ascii_uppercase() - b'A') < reach
                || settings.symbols(self.width()).iter().any(|known| known.eq_ignore_ascii_case(letter))
        };
        let is_one_case = letters.iter().all(u8::is_ascii_uppercase) || letters.iter().all(u8::is_ascii_lowercase);
        letters.len() == others && is_one_case && letters.iter().all(is_symbol)
    }

    /// The one thing in every cell, if that makes a row that may only be spacing: nothing, or a line.
    pub(super) fn filler(&self) -> Option<&[u8]> {
        let is_line = |word: &Word| match word.bytes() {
            [first @ (b'-' | b'_' | b'+' | b' '), rest @ ..] => {
                rest.iter().all(|symbol| symbol == first) || word.text().ends_with('…')
            }
            _ => false,
        };
        // Markdown's rule has nothing outside its first and last bars.
        let inner = match &self.words[..] {
            [first, inner @ .., last] if self.barred && first.is_empty() && last.is_empty() => inner,
            all => all,
        };
        let is_filler = inner.iter().all(Word::is_empty) || inner.iter().all(is_line);
        is_filler.then(|| inner.first().map_or(&[][..], Word::bytes))
    }

    #[inline]
    pub(super) fn is_filler(&self) -> bool {
        // Nearly every row is told by its first cell.
        !matches!(self.words.first().and_then(Word::as_symbol), Some(b'.' | b'0'..=b'9')) && self.filler().is_some()
    }

    /// Whether the row may be a faulty one of a list of one-line puzzles.
    pub(super) fn may_be_short_line(&self) -> bool {
        !self.separated && !self.barred && self.width() != USUAL_SIDE
    }

    /// The row's text, if it could be a count or a date above the puzzles.
    pub(super) fn as_title(&self) -> Option<String> {
        const DATE_LENGTH: usize = "2025-06-08".len();
        let text: String = self.words.iter().map(Word::text).collect();
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|symbol| symbol.is_ascii_digit());
        let parts: Vec<&str> = text.split(['-', '.']).collect();
        let is_count = text.len() < USUAL_SIDE && is_digits(&text);
        let is_date = text.len() == DATE_LENGTH && parts.len() == 3 && parts.iter().all(|part| is_digits(part));
        (!self.separated && !self.barred && (is_count || is_date)).then_some(text)
    }

    /// The values of the row if it could be a whole small board, such as a 4x4 in 16 symbols.
    pub(super) fn as_small_board(&self) -> Option<Vec<u8>> {
        let side = self.width().isqrt();
        let value = |word: &Word| match word.letter() {
            Some(letter) if !is_blank(letter) => None,
            _ => word.number().filter(|&value| usize::from(value) <= side),
        };
        (self.has_board_length() && !self.is_filler()).then(|| self.words.iter().map(value).collect())?
    }

    pub(super) fn has_board_length(&self) -> bool {
        let side = self.width().isqrt();
        side >= SMALLEST_SIDE && side * side == self.width()
    }
}

/// Whether a word is a number, a blank or a list, perhaps with marks. A letter and one digit is more likely a name.
fn is_number(word: &Word) -> bool {
    let has_letter = || word.bytes().iter().any(u8::is_ascii_alphabetic);
    word.is_numeric()
        || word
            .marked_candidates()
            .is_some_and(|list| list.len() > 1 && !word.bytes()[0].is_ascii_uppercase() || !has_letter())
}
