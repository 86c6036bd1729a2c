//! One puzzle as Python hands it over, and an answer in the same form.

use std::borrow::Cow;
use std::cell::RefCell;

use ninefold::dataset::Answer;
use ninefold::format::{Alphabet, LayoutChoice, ReadError, ReadErrorKind, Reader};
use ninefold::{Board, Digit, Layout, Solution};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;

use crate::fault::Fault;

/// Text in any format, or a byte for each cell.
pub enum Given {
    Text(PyBackedStr),
    Values(PyBackedBytes),
}

impl FromPyObject<'_, '_> for Given {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            Ok(Self::Text(object.extract()?))
        } else {
            Ok(Self::Values(object.extract()?))
        }
    }
}

/// How an answer is written.
#[derive(Clone)]
pub enum Form {
    Text(Alphabet),
    Values,
}

#[derive(IntoPyObject)]
pub enum Written {
    Text(String),
    /// PyO3 makes `bytes` of this.
    Values(Vec<u8>),
}

impl Given {
    pub fn board(&self, layout: &LayoutChoice) -> Result<(Board, Form), Fault> {
        match self {
            Self::Text(text) => board_from_text(text, layout),
            Self::Values(values) => {
                let layout = layout_or_usual(layout, values.len())?;
                Ok((Board::from_values(&layout, values).map_err(Fault::invalid)?, Form::Values))
            }
        }
    }

    /// The board, on the layout that `layout` spells.
    pub fn board_on(&self, layout: Option<&str>) -> Result<(Board, Form), Fault> {
        self.board(&parse_layout(layout)?)
    }

    /// It as an answer to a puzzle of this `form`.
    pub fn answer<'a>(&'a self, form: &'a Form) -> Answer<'a> {
        match (self, form) {
            (Self::Text(text), Form::Text(alphabet)) => Answer::text(text).in_alphabet(alphabet),
            (Self::Text(text), Form::Values) => Answer::text(text),
            (Self::Values(values), _) => Answer::values(values),
        }
    }
}

fn board_from_text(text: &str, layout: &LayoutChoice) -> Result<(Board, Form), Fault> {
    let is_plain = text.len() == 81 && text.bytes().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'));
    // With both dots and zeros, one of the two may be a digit.
    let board = match layout {
        _ if !is_plain || text.contains('.') && text.contains('0') => None,
        LayoutChoice::Inferred => Some(text.parse()),
        LayoutChoice::Fixed(layout) => Some(Board::parse(text, layout)),
        _ => None,
    };
    if let Some(board) = board {
        return Ok((board.map_err(|error| unreadable(text, error))?, Form::Text(Alphabet::STANDARD)));
    }
    // Only a reader tells the alphabet.
    let mut reader = Reader::new(text.as_bytes()).with_layout_choice(layout.clone());
    let mut next = || reader.next().transpose().map_err(|error| unreadable(text, error));
    let record = next()?.ok_or_else(|| Fault::invalid("expected a board"))?;
    if let Some(second) = next()? {
        return Err(Fault::invalid(format_args!("line {}: expected one board, but here is a second", second.line())));
    }
    record.warning().map(warn).transpose()?;
    let form = Form::Text(record.alphabet().clone());
    Ok((record.into_board(), form))
}

/// Passes on the reader's doubt. Where warnings are set to be errors, it makes the puzzle invalid.
#[cold]
fn warn(doubt: &str) -> Result<(), Fault> {
    /// Past the package's own function.
    const CALLER: u8 = 2;
    let call = |py: Python<'_>| py.import("warnings")?.call_method1("warn", (doubt, py.None(), CALLER)).map(drop);
    Python::attach(call).map_err(|_| Fault::invalid(doubt))
}

/// An error that advises the arguments of `read`.
pub fn in_our_words(error: ReadError) -> ReadError {
    error.naming_options(spell)
}

fn spell(name: &str, value: Option<&str>) -> String {
    match value {
        Some("true") => format!("{name}=True"),
        Some(value) => format!("{name}={value:?}"),
        None => format!("{name}="),
    }
}

fn unreadable(text: &str, error: ReadError) -> Fault {
    // The other functions have `layout` alone.
    let error = error.naming_options(|name, value| match name {
        "layout" => spell(name, value),
        _ => format!("{} to ninefold.read", spell(name, value)),
    });
    match error.column() {
        _ if error.kind() == ReadErrorKind::Unread => Fault::unsupported(error.message()),
        _ if text.trim_end().contains('\n') => Fault::invalid(error),
        Some(column) => Fault::invalid(format_args!("character {column}: {}", error.message())),
        None => Fault::invalid(error.message()),
    }
}

#[inline]
pub fn layout_or_usual(layout: &LayoutChoice, cells: usize) -> Result<Cow<'_, Layout>, Fault> {
    match layout {
        LayoutChoice::Fixed(layout) => Ok(Cow::Borrowed(layout)),
        LayoutChoice::Inferred => usual_layout(cells).map(Cow::Owned),
        _ => Err(Fault::usage("only text has region labels after its cells: pass layout=\"jigsaw:LABELS\"")),
    }
}

thread_local! {
    // Building a layout takes longer than most solves, and one tends to be asked for many times in a row.
    static LAST_PARSED: RefCell<(String, LayoutChoice)> = RefCell::new(("3x3".into(), LayoutChoice::Fixed(Layout::classic())));
    static LAST_USUAL: RefCell<Layout> = const { RefCell::new(Layout::classic()) };
}

pub fn parse_layout(text: Option<&str>) -> Result<LayoutChoice, Fault> {
    let Some(text) = text else { return Ok(LayoutChoice::Inferred) };
    LAST_PARSED.with_borrow_mut(|last| {
        if last.0 != text {
            *last = (text.to_owned(), text.parse().map_err(Fault::usage)?);
        }
        Ok(last.1.clone())
    })
}

pub fn usual_layout(cells: usize) -> Result<Layout, Fault> {
    LAST_USUAL.with_borrow_mut(|last| {
        if last.cells().len() != cells {
            if cells == 0 || cells.isqrt().pow(2) != cells {
                return Err(Fault::invalid(format_args!("{cells} cells do not make a square board")));
            }
            *last = Layout::for_side(cells.isqrt()).map_err(Fault::invalid)?;
        }
        Ok(last.clone())
    })
}

/// Whether the number of cells is enough to tell this layout.
pub fn is_usual(layout: &Layout) -> bool {
    usual_layout(layout.cells().len()).is_ok_and(|usual| usual == *layout)
}

/// Each cell's value, with 0 for a blank.
pub fn values_of(board: &Board) -> Result<Vec<u8>, Fault> {
    if let Some(values) = board.values() {
        return Ok(values.to_vec());
    }
    let layout = board.layout();
    let is_marked = |&cell| board.given(cell).is_none() && board.candidates(cell) != layout.digits();
    if layout.cells().iter().any(is_marked) {
        return Err(Fault::unsupported("pencilmarks do not fit in one number for each cell"));
    }
    Ok(layout.cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)).collect())
}

impl Form {
    pub fn solution(&self, solution: &Solution) -> Written {
        match self {
            Self::Text(alphabet) if *alphabet == Alphabet::STANDARD && solution.layout().side() <= 9 => {
                let symbols = solution.digits().iter().map(|digit| b'0' + digit.get()).collect();
                Written::Text(String::from_utf8(symbols).expect("digits are ASCII"))
            }
            Self::Text(alphabet) => Written::Text(line(solution, alphabet)),
            Self::Values => Written::Values(solution.digits().iter().map(|digit| digit.get()).collect()),
        }
    }

    /// Text is in the standard alphabet, so that equal boards are equal strings.
    pub fn board(&self, board: &Board) -> Result<Written, Fault> {
        Ok(match self {
            Self::Text(_) => Written::Text(board.to_string()),
            Self::Values => Written::Values(values_of(board)?),
        })
    }
}

/// A solution in a puzzle's own symbols, or in numbers if those are too few.
fn line(solution: &Solution, alphabet: &Alphabet) -> String {
    let digits = solution.digits().iter();
    let symbols: Option<String> = digits.clone().map(|&digit| alphabet.symbol(digit)).collect();
    symbols.unwrap_or_else(|| Vec::from_iter(digits.map(Digit::to_string)).join(" "))
}
