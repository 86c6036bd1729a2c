//! From bytes to records.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::{Alphabet, LayoutChoice, ReadError, Record};
use crate::{Board, BoardError, Digit, Layout};

/// Reads puzzles one at a time.
pub struct Reader<'a> {
    lines: std::io::Lines<BufReader<Box<dyn Read + Send + 'a>>>,
    line: u64,
    layout: LayoutChoice,
    alphabet: Option<Alphabet>,
}

impl<'a> Reader<'a> {
    /// A reader that infers everything.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source: Box<dyn Read + Send> = Box::new(source);
        Self { lines: BufReader::new(source).lines(), line: 0, layout: LayoutChoice::Inferred, alphabet: None }
    }

    /// Every board has this layout.
    pub fn with_layout(self, layout: Layout) -> Self {
        self.with_layout_choice(LayoutChoice::Fixed(layout))
    }

    /// Region labels follow each board.
    pub fn with_region_labels(self) -> Self {
        self.with_layout_choice(LayoutChoice::Jigsaw { additions: String::new() })
    }

    pub(crate) fn with_layout_choice(mut self, layout: LayoutChoice) -> Self {
        self.layout = layout;
        self
    }

    /// Every board has these symbols.
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = Some(alphabet);
        self
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.line += 1;
            let text = match self.lines.next()? {
                Ok(text) => text,
                Err(error) => return Some(Err(ReadError::io(error))),
            };
            let Some(field) = text.split([' ', ',', ':']).find(|field| field.len() >= 16) else { continue };
            if text.starts_with('#') {
                continue;
            }
            let board = match &self.layout {
                LayoutChoice::Fixed(layout) => Board::parse(field, layout),
                _ => field.parse(),
            };
            let record = board.map(|board| Record::new(board, self.line, Alphabet::STANDARD));
            return Some(record.map_err(|error| error.on_line(self.line)));
        }
    }
}

impl Board {
    /// Reads one board of a known layout.
    ///
    /// # Errors
    /// If the text is not one valid board of that layout.
    pub fn parse(text: &str, layout: &Layout) -> Result<Self, ReadError> {
        let value = |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(36).map(|value| value as u8) };
        let values: Option<Vec<u8>> = match text.contains(' ') {
            true => text.split(' ').map(|number| if number == "." { Some(0) } else { number.parse().ok() }).collect(),
            false => text.chars().map(value).collect(),
        };
        let values = values.ok_or_else(|| ReadError::malformed("unknown symbol"))?;
        let board = if layout.side() > 1 && values.len() == layout.side().pow(3) {
            let set = |places: &[u8]| places.iter().copied().filter_map(Digit::new).collect();
            Self::from_candidates(layout, &Vec::from_iter(values.chunks(layout.side()).map(set)))
        } else {
            Self::from_values(layout, &values)
        };
        board.map_err(|error| match error {
            BoardError::Clash(clash) => ReadError::invalid(clash, clash.to_string()),
            other => ReadError::malformed(other.to_string()),
        })
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let side = if text.len() == 729 { 9 } else { text.len().isqrt() };
        Self::parse(text, &Layout::for_side(side).map_err(|error| ReadError::malformed(error.to_string()))?)
    }
}
