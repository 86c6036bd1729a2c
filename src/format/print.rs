//! Boards as text: on one line, or as a ruled grid.

use std::fmt;

use crate::model::Alphabet;
use crate::{Board, Cell, Digit, Layout, Solution};

/// Appends a board on one line, without the line end.
#[inline]
pub(crate) fn line(out: &mut Vec<u8>, board: &Board, alphabet: &Alphabet) {
    match board.values() {
        Some(values) => values_line(out, values, |&value| value, board.layout().side(), alphabet),
        None => pencilmark_line(out, board, alphabet),
    }
}

/// Appends a solution on one line, without the line end.
#[inline]
pub(crate) fn solution_line(out: &mut Vec<u8>, solution: &Solution, alphabet: &Alphabet) {
    values_line(out, solution.digits(), |digit| digit.get(), solution.layout().side(), alphabet);
}

#[inline]
fn values_line<T>(out: &mut Vec<u8>, cells: &[T], value: impl Fn(&T) -> u8, side: usize, alphabet: &Alphabet) {
    if let Ok(cells) = <&[T; 81]>::try_from(cells)
        && alphabet.symbols(9) == Some(b"123456789")
    {
        // Arithmetic over a known length becomes a few vector instructions, which a table look-up cannot.
        let symbol = |value| if value == 0 { b'.' } else { b'0' | value };
        let mut line = [0; 81];
        line.iter_mut().zip(cells).for_each(|(byte, cell)| *byte = symbol(value(cell)));
        return out.extend_from_slice(&line);
    }
    let digits = cells.iter().map(|cell| Digit::new(value(cell)));
    symbols_line(out, digits, side, alphabet);
}

/// Each cell takes `side` places, which hold a digit where it is a candidate and a dot where it is not.
fn pencilmark_line(out: &mut Vec<u8>, board: &Board, alphabet: &Alphabet) {
    let layout = board.layout();
    let places = |&cell: &Cell| {
        let candidates = board.candidates(cell);
        layout.digits().iter().map(move |digit| candidates.contains(digit).then_some(digit))
    };
    symbols_line(out, layout.cells().iter().flat_map(places), layout.side(), alphabet);
}

fn symbols_line(out: &mut Vec<u8>, digits: impl Iterator<Item = Option<Digit>>, side: usize, alphabet: &Alphabet) {
    if let Some(symbols) = alphabet.symbols(side) {
        return out.extend(digits.map(|digit| digit.map_or(b'.', |digit| symbols[digit.index()])));
    }
    for digit in digits {
        match digit.map(Digit::get) {
            None => out.push(b'.'),
            Some(value @ ..10) => out.push(b'0' + value),
            Some(value) => out.extend([b'0' + value / 10, b'0' + value % 10]),
        }
        out.push(b' ');
    }
    out.pop();
}

/// Appends a ruled grid, with a line end after each row.
pub(crate) fn grid(out: &mut Vec<u8>, board: &Board, alphabet: &Alphabet) {
    let (layout, side) = (board.layout(), board.layout().side());
    let texts: Vec<String> = layout.cells().iter().map(|&cell| cell_text(board, cell, alphabet)).collect();
    if board.has_pencilmarks() && !is_clearly_candidates(&texts, side, alphabet) {
        line(out, board, alphabet);
        return out.push(b'\n');
    }
    ruled(out, layout, &texts, board.has_pencilmarks());
}

/// Appends a text for each cell, in columns, with rules between the boxes.
pub(crate) fn ruled(out: &mut Vec<u8>, layout: &Layout, texts: &[String], left_aligned: bool) {
    let side = layout.side();
    let width_of = |column: usize| texts[column..].iter().step_by(side).map(String::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..side).map(width_of).collect();
    let (box_height, box_width) = layout.box_shape().filter(|shape| shape.0.min(shape.1) > 1).unwrap_or((side, side));
    for (row, texts) in texts.chunks(side).enumerate() {
        let pad = |(text, &width)| {
            if left_aligned { format!("{text:<width$}") } else { format!("{text:>width$}") }
        };
        let cells: Vec<String> = texts.iter().zip(&widths).map(pad).collect();
        let text = Vec::from_iter(cells.chunks(box_width).map(|cells| cells.join(" "))).join(" | ");
        if row > 0 && row % box_height == 0 {
            out.extend(text.bytes().map(|byte| if byte == b'|' { b'+' } else { b'-' }).chain([b'\n']));
        }
        out.extend(text.trim_end().bytes().chain([b'\n']));
    }
}

fn cell_text(board: &Board, cell: Cell, alphabet: &Alphabet) -> String {
    let spell = |digit| alphabet.spell(digit, board.layout().side());
    if board.has_pencilmarks() {
        board.candidates(cell).iter().map(spell).collect()
    } else {
        board.given(cell).map_or_else(|| ".".to_owned(), spell)
    }
}

/// Whether a grid of these cells reads back as candidates. A grid cannot show a cell with none, and it passes for
/// givens if every cell has one, or if `12` could be twelve.
fn is_clearly_candidates(texts: &[String], side: usize, alphabet: &Alphabet) -> bool {
    (4..=9).contains(&side)
        && alphabet.symbols(side).is_some_and(|symbols| b"123456789".starts_with(symbols))
        && texts.iter().all(|text| !text.is_empty())
        && texts.iter().any(|text| text.len() > 1)
        && texts.chunks(side).all(|row| row.iter().any(|text| text.len() != side))
}

/// Whether the cells alone would be read as another board, or not at all.
#[inline]
pub(crate) fn needs_layout(board: &Board) -> bool {
    let (layout, side) = (board.layout(), board.layout().side());
    if layout.is_classic() {
        return false;
    }
    // Letters with no figure among them may count from A, and 729 cells are the pencilmarks of a 9x9.
    let is_lettered =
        || side <= 26 && board.givens().next().is_some() && board.givens().all(|(_, digit)| digit.get() > 9);
    !layout.is_usual() || side < 4 || side == 27 || board.has_pencilmarks() || is_lettered()
}

/// Appends a board as a line that reads back as the same, without the line end.
#[inline]
pub(super) fn whole_line(out: &mut Vec<u8>, board: &Board, alphabet: &Alphabet, has_layout: bool) {
    line(out, board, alphabet);
    if has_layout {
        out.extend(format!("@{}", board.layout()).bytes());
    }
}

/// The same as a grid under its layout, with its line end. Rules and odd sizes make a line.
pub(super) fn whole_grid(out: &mut Vec<u8>, board: &Board, alphabet: &Alphabet) {
    let (layout, start) = (board.layout(), out.len());
    grid(out, board, alphabet);
    let is_grid = memchr::memchr_iter(b'\n', &out[start..]).nth(1).is_some();
    if !needs_layout(board) || is_grid && board.has_pencilmarks() && layout.is_usual() {
    } else if is_grid && !layout.has_rules() && (4..16).contains(&layout.side()) {
        out.splice(start..start, format!("@{layout}\n").into_bytes());
    } else {
        out.truncate(start);
        whole_line(out, board, alphabet, true);
        out.push(b'\n');
    }
}

/// A board's cells on one line.
pub(crate) fn to_line(board: &Board, alphabet: &Alphabet) -> String {
    let mut text = Vec::with_capacity(board.layout().cells().len());
    line(&mut text, board, alphabet);
    text.into_iter().map(char::from).collect()
}

impl Board {
    /// The cells alone on one line, for where the layout is told apart.
    ///
    /// ```
    /// let board: ninefold::Board = "1...............@2x2+x".parse()?;
    /// assert_eq!(board.to_string_without_layout(), "1...............");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_string_without_layout(&self) -> String {
        to_line(self, &Alphabet::STANDARD)
    }

    /// The cells on one line, then `@` and the layout, even if that is the usual one.
    ///
    /// ```
    /// use ninefold::Board;
    ///
    /// let board = Board::parse("1...............", &"2x2+x".parse()?)?;
    /// assert_eq!(board.to_string_with_layout(), "1...............@2x2+x");
    /// assert_eq!(board.to_string_with_layout().parse::<Board>()?, board);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_string_with_layout(&self) -> String {
        format!("{}@{}", self.to_string_without_layout(), self.layout())
    }
}

impl Solution {
    /// The same as [`Board::to_string_with_layout`]. It parses back as a full board.
    pub fn to_string_with_layout(&self) -> String {
        Board::from(self).to_string_with_layout()
    }
}

/// One line: `.` for a blank, `1` to `9`, then `A` for 10, or numbers past a side of 35. A pencilmark board has a
/// place for each digit of each cell. `{:#}` gives a ruled grid.
///
/// It parses back as the same board: `@` and the layout are added if the cells alone would be read as another.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(self.layout().cells().len());
        match f.alternate() {
            true => whole_grid(&mut text, self, &Alphabet::STANDARD),
            false => whole_line(&mut text, self, &Alphabet::STANDARD, needs_layout(self)),
        }
        f.pad(String::from_utf8_lossy(&text).trim_end())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} {})", self.layout(), self.to_string_without_layout())
    }
}

/// The digits as a [`Board`] has them: one line, or a ruled grid with `{:#}`. The layout is the puzzle's, and is left out.
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut text, print) = (Vec::new(), if f.alternate() { grid } else { line });
        print(&mut text, &self.into(), &Alphabet::STANDARD);
        f.pad(String::from_utf8_lossy(&text).trim_end())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({} {self})", self.layout())
    }
}
