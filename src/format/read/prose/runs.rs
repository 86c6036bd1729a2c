//! The words of a line, and the cells that they spell.

use crate::format::read::text::offset_in;
use crate::format::read::word::{is_blank, is_float, is_rare_blank};
use crate::model::Alphabet;

/// One way to spell the cells of a board.
pub(super) struct Symbols {
    side: usize,
    /// What each character stands for, or `None` if each cell is a decimal number.
    table: Option<[Option<u8>; 128]>,
    /// What the number 0 stands for.
    zero: u8,
}

pub(super) struct Word<'a> {
    pub text: &'a str,
    pub is_cells: bool,
    /// Whether it is a whole board, which then takes no cell from its neighbours.
    pub is_grid: bool,
    pub ends_run: bool,
    /// Whether it is marked as the number of an item, as `1.` and `1)` are.
    is_ordinal: bool,
}

/// Just so many cells.
pub(super) struct Fitted {
    pub values: Vec<u8>,
    /// A number that stood before them.
    pub number: Option<u32>,
    /// Whether nothing tells that number from a cell.
    pub has_bare_number: bool,
}

impl Fitted {
    pub(super) fn exactly(values: Vec<u8>) -> Self {
        Self { values, number: None, has_bare_number: false }
    }

    /// Whether they are the digits in order, as above the columns of a table.
    pub(super) fn counts_up(&self) -> bool {
        self.values.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }
}

pub(super) fn words<'a>(line: &'a str, symbols: &Symbols) -> Vec<Word<'a>> {
    let is_part = |c: char| c.is_alphanumeric() || ".-_*?".contains(c) || !c.is_ascii() && c != '、';
    let word = |part: &'a str| {
        let after = line[offset_in(line, part) + part.len()..].split(is_part).next().unwrap_or_default();
        // Alone, these are blanks. Round a word they are emphasis, a bullet or a question.
        let text = if part.len() == 1 || part == "-1" { part } else { part.trim_matches(['*', '-', '?']) };
        let ends_run = after.contains([':', '=', '>', '#']);
        let cells = symbols.spell(text).filter(|_| text.len() > 2 || !after.contains([':', '=']));
        let whole = symbols.side * symbols.side;
        let is_grid = cells.as_ref().is_some_and(|cells| cells.len() == whole + usize::from(text.ends_with('.')));
        let is_ordinal = text.ends_with('.') || after.starts_with(')');
        Word { text, is_cells: cells.is_some(), is_grid, ends_run: ends_run || is_grid, is_ordinal }
    };
    // Chinese and Japanese have no spaces between words.
    let scripts = |part: &'a str| {
        part.as_bytes()
            .chunk_by(|a, b| a.is_ascii() == b.is_ascii())
            .filter_map(|bytes| std::str::from_utf8(bytes).ok())
    };
    line.split(|c| !is_part(c)).flat_map(scripts).map(word).filter(|word| !word.text.is_empty()).collect()
}

impl Symbols {
    /// The alphabet's symbols, and numbers too if some take two figures.
    pub(super) fn all(side: usize, alphabet: &Alphabet) -> impl Iterator<Item = Self> {
        let table = alphabet.symbols(side).map(|symbols| {
            // A figure that is too large makes a wrong grid, and not a word.
            let usual =
                |symbol: u8| if is_blank(symbol) { Some(0) } else { symbol.checked_sub(b'0').filter(|&n| n <= 9) };
            let mut table = std::array::from_fn(|symbol| usual(symbol as u8));
            for (symbol, value) in symbols.iter().zip(1..) {
                table[usize::from(symbol.to_ascii_lowercase())] = Some(value);
                table[usize::from(symbol.to_ascii_uppercase())] = Some(value);
            }
            table
        });
        let zero = u8::from(*alphabet == Alphabet::FROM_ZERO);
        let tables = table.map(Some).into_iter().chain((side > 9 || table.is_none()).then_some(None));
        tables.map(move |table| Self { side, table, zero })
    }

    fn spell(&self, word: &str) -> Option<Vec<u8>> {
        if word == "-1" || matches!(word.as_bytes(), &[symbol] if !symbol.is_ascii_alphanumeric()) {
            return Some(vec![0]);
        }
        // NumPy prints the float 5 as `5.`.
        let is_float = is_float(word) || word.len() == 2 && word.ends_with('.') && word != "..";
        let word = word.split_once('.').filter(|_| is_float).map_or(word, |(whole, _)| whole);
        let Some(table) = &self.table else {
            let is_blank = word.len() <= 2 && word.bytes().all(|symbol| !symbol.is_ascii_digit() && is_blank(symbol));
            let number = || word.trim_end_matches('.').parse().ok().filter(|&number: &u8| number < 100);
            return Some(vec![if is_blank { 0 } else { number()? + self.zero }]);
        };
        let is_prose = word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
        let symbols = word.bytes().filter(|&symbol| symbol != b'*' && symbol != b'-');
        let value = |symbol: u8| if is_rare_blank(symbol) { Some(0) } else { *table.get(usize::from(symbol))? };
        symbols.map(value).collect::<Option<_>>().filter(|_| !is_prose)
    }

    pub(super) fn cells(&self, run: &[Word<'_>]) -> Vec<u8> {
        run.iter().filter_map(|word| self.spell(word.text)).flatten().collect()
    }

    /// The `count` cells of a run, if it has no more than a bullet and a number before them, and a full stop after.
    pub(super) fn fit(&self, run: &[Word<'_>], count: usize) -> Option<Fitted> {
        let (cells, last) = (self.cells(run), run.last()?.text);
        let has_stop = last.ends_with('.') && cells.last() == Some(&0);
        let fit = |(lead, stop): (usize, usize)| {
            let lead = run.get(..lead)?;
            let values =
                cells.get(self.cells(lead).len()..cells.len() - stop).filter(|values| values.len() == count)?;
            match Vec::from_iter(lead.iter().filter(|word| !["-", "*", "."].contains(&word.text)))[..] {
                [] => Some(Fitted::exactly(values.to_vec())),
                [word] => {
                    let number = word.text.trim_end_matches('.').parse().ok().filter(|&number| number < 100)?;
                    Some(Fitted { values: values.to_vec(), number: Some(number), has_bare_number: !word.is_ordinal })
                }
                _ => None,
            }
        };
        (0..=2).flat_map(|lead| (0..=usize::from(has_stop)).map(move |stop| (lead, stop))).find_map(fit)
    }
}
