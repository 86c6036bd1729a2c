//! Which digit each cell's text stands for.

use super::cells::{Cells, Content};
use super::plain;
use super::word::{Word, is_blank, is_rare_blank};
use crate::format::error::{ReadError, option};
use crate::model::Alphabet;
use crate::text::quoted;
use crate::{Digit, DigitSet};

/// What is known of the alphabet before a board's own symbols are looked at.
#[derive(Clone, Copy)]
pub(super) struct Known<'a> {
    pub stated: Option<&'a Alphabet>,
    /// That of the board before, if it had the same side.
    pub previous: Option<&'a Alphabet>,
    /// Whether the input names the layout, as we do beside a board whose letters could be taken two ways.
    pub has_layout: bool,
}

/// The values of a solution or an answer that is in its puzzle's alphabet, or why it has none.
pub(super) fn values(cells: &Cells, side: usize, alphabet: &Alphabet) -> Result<Vec<u8>, String> {
    if cells.len() != side * side {
        return Err(format!("it has {} cells, not {}", cells.len(), side * side));
    }
    match decode(cells, side, Known { stated: Some(alphabet), previous: None, has_layout: true }, 0) {
        Ok((Content::Values(values), _)) => match values.iter().find(|&&value| usize::from(value) > side) {
            Some(value) => Err(format!("it holds {value}, which is no digit of a {side}x{side} board")),
            None => Ok(values),
        },
        Ok(_) => Err("it holds lists of candidates".to_owned()),
        Err(error) => Err(error.message().to_owned()),
    }
}

/// Reads `side²` cells, or `side³` places of pencilmarks.
pub(super) fn decode(
    cells: &Cells,
    side: usize,
    known: Known<'_>,
    line: u64,
) -> Result<(Content, Alphabet), ReadError> {
    let standard = |content| (content, Alphabet::STANDARD);
    let (values, alphabet) = match (cells, cells.symbols()) {
        (_, Some(mut symbols)) if !is_numbers(cells, &symbols, side, known) => {
            if side == 9
                && known.stated.is_none_or(|stated| *stated == Alphabet::STANDARD)
                && let Ok(symbols) = symbols[..].try_into()
                && plain::blanks(symbols).is_some()
            {
                return Ok(standard(Content::Values(plain::values(symbols).to_vec())));
            }
            replace_rare_blanks(&mut symbols, side, known.stated);
            let alphabet = known.stated.cloned().map_or_else(|| infer(&symbols, side, known), Ok)?;
            (from_symbols(cells, &symbols, side, &alphabet, line)?, alphabet)
        }
        (Cells::Words { words, .. }, _) if side <= 9 && words.len() == side * side && has_lists(words) => {
            let lists = words.iter().map(|word| from_list(word, side)).collect::<Result<_, _>>()?;
            return Ok(standard(Content::Candidates(lists)));
        }
        (Cells::Words { words, .. }, _) => {
            let from_zero = known.stated.filter(|stated| **stated == Alphabet::FROM_ZERO).cloned();
            let usual = if side > 9 { Alphabet::NUMBERS } else { Alphabet::STANDARD };
            (from_numbers(words, side, known.stated)?, from_zero.unwrap_or(usual))
        }
        (Cells::Decoded(content), _) => return Ok(standard(content.clone())),
        (Cells::Symbols { .. }, _) => return Err(too_few_symbols(side)),
    };
    let content =
        if values.len() == side * side { Content::Values(values) } else { from_places(cells, &values, side, line)? };
    Ok((content, alphabet))
}

/// Whether cells of one character each are numbers that happen to be small.
fn is_numbers(cells: &Cells, symbols: &[u8], side: usize, known: Known<'_>) -> bool {
    matches!(cells, Cells::Words { separated: true, .. })
        && side > 9
        && match known.stated {
            Some(stated) => stated.symbols(side).is_none(),
            None => side > 35 || symbols.iter().all(u8::is_ascii_digit),
        }
}

/// Makes dots of `?` or `+` if that is the board's only blank. Beside another, it is more likely a slip.
fn replace_rare_blanks(symbols: &mut [u8], side: usize, stated: Option<&Alphabet>) {
    let Some(&rare) = symbols.iter().find(|&&symbol| is_rare_blank(symbol)) else { return };
    let may_be_digit = |symbol: u8| match stated.and_then(|stated| stated.symbols(side)) {
        Some(digits) => digits.contains(&symbol),
        None => symbol == b'0' && side > 9 || symbol.is_ascii_alphabetic() && side >= 24,
    };
    if symbols.iter().all(|&symbol| !is_blank(symbol) || may_be_digit(symbol)) {
        symbols.iter_mut().filter(|symbol| **symbol == rare).for_each(|symbol| *symbol = b'.');
    }
}

/// Works out the alphabet from the symbols in use.
fn infer(symbols: &[u8], side: usize, known: Known<'_>) -> Result<Alphabet, ReadError> {
    let has = |test: fn(u8) -> bool| symbols.iter().any(|&symbol| test(symbol));
    let letters = symbols.iter().filter(|symbol| symbol.is_ascii_alphabetic() && (side > 32 || !is_blank(**symbol)));
    let top_letter = letters.clone().map(|letter| usize::from(letter.to_ascii_uppercase() - b'A') + 1).max();
    let is_lowercase = top_letter.is_some() && letters.clone().all(u8::is_ascii_lowercase);
    let cased = |alphabet: Alphabet| if is_lowercase { alphabet.into_lowercase() } else { alphabet };
    let was = |alphabet: Alphabet| {
        known.previous.is_some_and(|previous| {
            previous.symbol(Digit::MIN).map(|first| first.to_ascii_uppercase()) == alphabet.symbol(Digit::MIN)
        })
    };
    let could_be_letters = side <= 26 && top_letter.is_some() && !has(|symbol| matches!(symbol, b'1'..=b'9'));
    let top = top_letter.map_or(9, |letter| letter + 9);

    if could_be_letters && (top > side || was(Alphabet::LETTERS)) {
        return Ok(cased(Alphabet::LETTERS));
    }
    let has_both_blanks = has(|symbol| symbol == b'0') && has(|symbol| symbol != b'0' && is_blank(symbol));
    if side <= 9 && has_both_blanks && !symbols.iter().any(|&symbol| (b'0' + side as u8..=b'9').contains(&symbol)) {
        return Err(zero_is_unclear(side));
    }
    if (10..=36).contains(&side) && top < side {
        let from_zero = match (has(|symbol| symbol == b'0'), has_both_blanks) {
            (true, true) => true,
            // A board of figures alone is nearly empty, and its zeros are too many for a digit.
            (true, false) if top_letter.is_none() => false,
            (true, false) => return Err(zero_is_unclear(side)),
            (false, _) => was(Alphabet::FROM_ZERO),
        };
        if from_zero {
            return Ok(cased(Alphabet::FROM_ZERO));
        }
    }
    if could_be_letters && !known.has_layout && !was(Alphabet::STANDARD) {
        let [ten, one] = [Alphabet::STANDARD, Alphabet::LETTERS].map(|alphabet| as_option(&alphabet, side));
        return Err(ReadError::ambiguous(format!("A could be 10 or 1 here: pass {ten} or {one}")));
    }
    Ok(cased(Alphabet::STANDARD))
}

fn zero_is_unclear(side: usize) -> ReadError {
    let (one, zero) = (as_option(&Alphabet::STANDARD, side.min(35)), as_option(&Alphabet::FROM_ZERO, side));
    ReadError::ambiguous(format!("0 could be a blank or a digit here: pass {one} if it is a blank, or {zero}"))
}

fn as_option(alphabet: &Alphabet, side: usize) -> String {
    option(format_args!("alphabet={}", range(alphabet, side)))
}

/// The symbols of a board, such as `1-9A-G`.
fn range(alphabet: &Alphabet, side: usize) -> String {
    let symbols = alphabet.symbols(side).unwrap_or_default();
    let spell = |run: &[u8]| match *run {
        [first, _, .., last] => format!("{}-{}", char::from(first), char::from(last)),
        _ => run.iter().copied().map(char::from).collect(),
    };
    symbols.chunk_by(|a, b| a + 1 == *b).map(spell).collect()
}

fn too_few_symbols(side: usize) -> ReadError {
    ReadError::malformed(format!(
        "the alphabet is too short for a {side}x{side} board: write numbers with spaces between, or pass {}; \
         pencilmarks need {}",
        option("alphabet"),
        option("layout")
    ))
}

fn from_symbols(
    cells: &Cells,
    symbols: &[u8],
    side: usize,
    alphabet: &Alphabet,
    line: u64,
) -> Result<Vec<u8>, ReadError> {
    const UNKNOWN: u8 = u8::MAX;
    let mut table: [u8; 128] = std::array::from_fn(|symbol| if is_blank(symbol as u8) { 0 } else { UNKNOWN });
    for (symbol, value) in alphabet.symbols(side).ok_or_else(|| too_few_symbols(side))?.iter().zip(1..) {
        table[usize::from(symbol.to_ascii_lowercase())] = value;
        table[usize::from(symbol.to_ascii_uppercase())] = value;
    }
    let values: Vec<u8> = symbols.iter().map(|&symbol| table[usize::from(symbol)]).collect();
    let Some(index) = values.iter().position(|&value| value == UNKNOWN) else { return Ok(values) };
    let word = cells.word(index, line);
    Err(word.error(format!(
        "{} is not a cell of a {side}x{side} board ({} cells): expected {}, or a blank such as . or 0",
        quoted(word.text()),
        side * side,
        range(alphabet, side)
    )))
}

fn from_numbers(words: &[Word], side: usize, stated: Option<&Alphabet>) -> Result<Vec<u8>, ReadError> {
    let is_zero = |word: &Word| matches!(word.bytes(), b"0" | b"00" | [b'0', _, _, ..]) && word.number() == Some(0);
    let is_rare = |word: &Word| {
        word.bytes() == b"NA"
            || word.bytes().iter().any(|&symbol| is_rare_blank(symbol))
                && word.bytes().len() <= 2
                && word.number().is_some()
    };
    let has_usual_blanks = words.iter().any(|word| word.number() == Some(0) && !is_rare(word));
    let from_zero = stated.is_some_and(|stated| *stated == Alphabet::FROM_ZERO && stated.symbols(side).is_some());
    let value = |word: &Word| {
        let number = word.number().or_else(|| word.marked_number()).filter(|_| !(has_usual_blanks && is_rare(word)));
        let number = number.map(|number| number + u8::from(from_zero && (number > 0 || is_zero(word))));
        number.filter(|&number| usize::from(number) <= side).ok_or_else(|| {
            let found = quoted(word.text());
            word.error(format!(
                "{found} is not a cell of a {side}x{side} board: expected a number up to {side}, or a blank"
            ))
        })
    };
    let values: Vec<u8> = words.iter().map(value).collect::<Result<_, _>>()?;
    let has_other_blanks = words.iter().any(|word| word.number() == Some(0) && !is_zero(word));
    let may_be_from_zero = || words.iter().any(is_zero) && !values.contains(&(side as u8));
    if side <= 36 && stated.is_none() && has_other_blanks && may_be_from_zero() {
        return Err(ReadError::ambiguous(format!(
            "0 could be a blank or the first digit here: pass {} if it is a blank, or {}",
            option("alphabet=numbers"),
            option("alphabet=0-Z")
        )));
    }
    Ok(values)
}

/// Whether the words are lists of candidates. Beside a blank, `12` is more likely a slip than a list.
fn has_lists(words: &[Word]) -> bool {
    let lists = words.iter().filter(|word| word.candidates().is_some_and(|list| list.len() > 1)).count();
    lists > words.iter().filter(|word| word.number() == Some(0)).count()
}

fn from_list(word: &Word, side: usize) -> Result<DigitSet, ReadError> {
    let fits = |list: &DigitSet| list.iter().all(|digit| usize::from(digit.get()) <= side);
    // HoDoKu writes a cell that has no candidate left as an underscore.
    let dead = (word.bytes() == b"_").then(DigitSet::default);
    word.candidates().or(dead).or_else(|| word.marked_candidates()).filter(fits).ok_or_else(|| {
        word.error(format!("{} is not a list of candidates: expected digits up to {side}, rising", quoted(word.text())))
    })
}

/// Each cell has a place for each digit, which holds that digit or a blank.
fn from_places(cells: &Cells, values: &[u8], side: usize, line: u64) -> Result<Content, ReadError> {
    let misplaced = |(index, &value): (usize, &u8)| value != 0 && usize::from(value) != index % side + 1;
    if let Some(index) = values.iter().enumerate().position(misplaced) {
        let word = cells.word(index, line);
        let (found, digit) = (quoted(word.text()), index % side + 1);
        return Err(word.error(format!("{found} stands in the place that pencilmarks keep for digit {digit}")));
    }
    let candidates = |places: &[u8]| places.iter().copied().filter_map(Digit::new).collect();
    Ok(Content::Candidates(values.chunks(side).map(candidates).collect()))
}
