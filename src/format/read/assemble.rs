//! From the fields of one puzzle, whatever format they came in, to a record.

use std::collections::VecDeque;

use super::cells::Cells;
use super::symbols::{self, Content, Known};
use crate::format::escape::quoted;
use crate::format::record::Published;
use crate::format::{Alphabet, LayoutChoice, ReadError, Record, terminal_safe};
use crate::{Board, BoardError, Layout};

/// One puzzle's fields, still as text.
pub(super) struct Draft {
    pub line: u64,
    pub cells: Cells,
    pub label: Option<String>,
    /// A field that the input calls the solution.
    pub solution: Option<Cells>,
    /// An unnamed field as long as the puzzle, which may be its solution or its regions.
    pub second: Option<String>,
    /// A field that the input calls the layout.
    pub layout: Option<String>,
    pub warning: Option<String>,
}

impl Draft {
    pub(super) fn new(cells: Cells, line: u64) -> Self {
        Self { line, cells, label: None, solution: None, second: None, layout: None, warning: None }
    }
}

/// Turns drafts into records, and holds them until they are taken.
#[derive(Default)]
pub(super) struct Assembler {
    pub layout: LayoutChoice,
    pub alphabet: Option<Alphabet>,
    pub ready: VecDeque<Result<Record, ReadError>>,
    /// Whether anything has been made, good or bad.
    pub started: bool,
    /// The side and alphabet of the last good board.
    previous: Option<(usize, Alphabet)>,
    /// The last layout that was inferred or named, under its name. Building one costs more than reading a board.
    cached: Option<(String, Layout)>,
}

impl Assembler {
    /// The side of every board, if the user has stated it.
    pub(super) fn side(&self) -> Option<usize> {
        if let LayoutChoice::Fixed(layout) = &self.layout { Some(layout.side()) } else { None }
    }

    pub(super) fn wants_regions(&self) -> bool {
        matches!(self.layout, LayoutChoice::Jigsaw { .. })
    }

    /// The layout of a 9x9 in the digits 1 to 9, if reading one now would leave no trace here.
    #[inline]
    pub(super) fn plain_layout(&self) -> Option<&Layout> {
        const CLASSIC: &Layout = &Layout::classic();
        match (&self.previous, &self.layout) {
            (Some((9, alphabet)), _) if *alphabet != Alphabet::STANDARD => None,
            (Some((9, _)), LayoutChoice::Inferred) => Some(CLASSIC),
            (Some((9, _)), LayoutChoice::Fixed(layout)) => Some(layout),
            _ => None,
        }
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        self.started = true;
        self.ready.push_back(Err(error));
    }

    pub(super) fn push(&mut self, mut draft: Draft) {
        self.started = true;
        let label = draft.label.take().filter(|label| !label.is_empty());
        let result = match self.assemble(&draft) {
            Ok(record) => Ok(Record { label, warning: record.warning.or(draft.warning), ..record }),
            Err(error) => Err(error.on_line(draft.line).labelled(label)),
        };
        self.ready.push_back(result);
    }

    fn assemble(&mut self, draft: &Draft) -> Result<Record, ReadError> {
        if let Cells::Symbols { text, column } = &draft.cells
            && is_rounded_number(text)
        {
            return Err(destroyed(text).in_column(*column));
        }
        let (layout, inferred) = self.layout_of(draft)?;
        let side = layout.side();
        let previous = self.previous.as_ref().filter(|previous| previous.0 == side).map(|previous| &previous.1);
        let known = Known { stated: self.alphabet.as_ref(), previous };
        let decoded = symbols::decode(&draft.cells, side, known, draft.line)?;
        let board = build(&layout, &decoded.content).map_err(|error| {
            let labels = draft.second.as_deref().filter(|_| inferred || layout.is_classic());
            let hint = (labels.and_then(|labels| jigsaw_hint(labels, &decoded.content)))
                .or_else(|| tall_boxes_hint(&layout, &decoded.content).filter(|_| inferred));
            explain(error, &decoded.alphabet, side, hint)
        })?;
        let mut record = Record::new(board, draft.line, decoded.alphabet);
        record.warning = decoded.warning;
        if matches!(&draft.cells, Cells::Symbols { text, .. } if is_zero_padded(text.as_bytes())) {
            record.warning =
                Some("only zeros follow the first digits, as when a spreadsheet has rounded a puzzle".to_owned());
        }
        let is_one_line = || draft.cells.word(side * side - 1, draft.line).line == draft.line;
        if inferred && side < 9 && matches!(self.previous, Some((9, _))) && is_one_line() {
            let doubt =
                format!("this was read as a {side}x{side} board; if it is a 9x9 cut short, --layout 3x3 refuses it");
            record.warning = Some(doubt);
        }
        if let Some(cells) = &draft.solution {
            record.published = Some(published(cells, &record));
        } else if let Some(second) = draft.second.as_ref().filter(|_| !self.wants_regions()) {
            let second = published(&Cells::Symbols { text: second.clone(), column: None }, &record);
            record.offer_solution(second);
        }
        self.previous = Some((side, record.alphabet.clone()));
        Ok(record)
    }

    /// The layout that the cells fill, and whether it was inferred.
    fn layout_of(&mut self, draft: &Draft) -> Result<(Layout, bool), ReadError> {
        let count = draft.cells.len();
        let layout = match (&self.layout, draft.layout.as_deref().filter(|name| !name.is_empty()), &draft.second) {
            (LayoutChoice::Fixed(layout), ..) => layout.clone(),
            (LayoutChoice::Jigsaw { additions }, _, Some(labels)) => {
                let jigsaw = Layout::jigsaw(labels.chars());
                let whole = jigsaw.and_then(|jigsaw| {
                    if additions.is_empty() { Ok(jigsaw) } else { format!("{jigsaw}{additions}").parse() }
                });
                whole.map_err(|error| ReadError::malformed(terminal_safe(&error.to_string())))?
            }
            (_, Some(name), _) => self.layout_named(name, || name.parse()).map_err(|error| {
                ReadError::malformed(format!("{}; --layout overrides the file's", terminal_safe(&error.to_string())))
            })?,
            (LayoutChoice::Jigsaw { .. }, None, None) => {
                let side = inferred_side(count)?;
                return Err(ReadError::malformed(format!("expected {} region labels after the puzzle", side * side)));
            }
            (LayoutChoice::Inferred, None, _) => {
                let side = inferred_side(count)?;
                let layout = match side {
                    9 => Ok(Layout::classic()),
                    _ => self.layout_named(&format!("\0{side}"), || Layout::for_side(side)),
                };
                return Ok((layout.map_err(|error| ReadError::malformed(error.to_string()))?, true));
            }
        };
        let side = layout.side();
        if count != side * side && count != side.pow(3) {
            let hint = match layout.box_shape() {
                Some((height, width)) if height == width && count == side => " (RxC is the shape of one box)",
                _ => "",
            };
            return Err(ReadError::malformed(format!("found {count} cells, but the layout has {}{hint}", side * side)));
        }
        Ok((layout, false))
    }

    fn layout_named<E>(&mut self, name: &str, make: impl FnOnce() -> Result<Layout, E>) -> Result<Layout, E> {
        match &self.cached {
            Some((known, layout)) if known == name => Ok(layout.clone()),
            _ => Ok(self.cached.insert((name.to_owned(), make()?)).1.clone()),
        }
    }
}

fn inferred_side(count: usize) -> Result<usize, ReadError> {
    let side = count.isqrt();
    let expected = match count {
        729 => return Ok(9),
        _ if side * side == count && (4..=Layout::MAX_SIDE).contains(&side) => return Ok(side),
        ..=120 => "81 for a 9x9 board",
        200..=300 => "256 for a 16x16 board",
        680..=780 => "729 for 9x9 pencilmarks",
        _ => "a square number such as 81, 256 or 625; pencilmarks of other sizes than 9x9 need --layout",
    };
    Err(ReadError::malformed(format!("found {count} cells, but expected {expected}")))
}

fn build(layout: &Layout, content: &Content) -> Result<Board, BoardError> {
    match content {
        Content::Values(values) => Board::from_values(layout, values),
        Content::Candidates(candidates) => Board::from_candidates(layout, candidates),
    }
}

/// Words a fault in the input's own alphabet.
#[cold]
pub(super) fn explain(error: BoardError, alphabet: &Alphabet, side: usize, hint: Option<String>) -> ReadError {
    let BoardError::Clash(clash) = error else { return ReadError::malformed(error.to_string()) };
    let message = clash.describe(alphabet.spell(clash.digit(), side));
    ReadError::invalid(clash, hint.into_iter().fold(message, |message, hint| format!("{message}; {hint}")))
}

fn tall_boxes_hint(layout: &Layout, content: &Content) -> Option<String> {
    let (height, width) = layout.box_shape().filter(|(height, width)| height != width)?;
    build(&Layout::boxed(width, height).ok()?, content).ok()?;
    Some(format!("the board is valid with tall boxes, for which pass --layout {width}x{height}"))
}

pub(super) fn jigsaw_hint(labels: &str, content: &Content) -> Option<String> {
    build(&Layout::jigsaw(labels.chars()).ok()?, content).ok()?;
    Some("the board is valid if the second field holds region labels, for which pass --layout jigsaw".to_owned())
}

fn published(cells: &Cells, record: &Record) -> Published {
    let side = record.board.layout().side();
    if cells.len() != side * side {
        return Published::Unreadable(format!("it has {} cells, not {}", cells.len(), side * side));
    }
    let known = Known { stated: Some(&record.alphabet), previous: None };
    match symbols::decode(cells, side, known, record.line).map(|decoded| decoded.content) {
        Ok(Content::Values(values)) => Published::Values(values[..].into()),
        Ok(Content::Candidates(_)) => Published::Unreadable("it holds lists of candidates".to_owned()),
        Err(error) => Published::Unreadable(error.message().to_owned()),
    }
}

/// Whether this is a long number as spreadsheets shorten it, such as `5.3E+80`.
pub(super) fn is_rounded_number(text: &str) -> bool {
    let parts = if text.len() < 30 { text.split_once(['E', 'e']) } else { None };
    parts.is_some_and(|(mantissa, exponent)| {
        mantissa.parse::<f64>().is_ok() && exponent.starts_with('+') && exponent.parse().is_ok_and(|n: u16| n >= 11)
    })
}

/// Whether a 9x9 is what a spreadsheet leaves of a number that it writes in full: up to 17 digits, then zeros.
#[inline]
pub(super) fn is_zero_padded(symbols: &[u8]) -> bool {
    symbols.len() == 81 && symbols[17..49] == [b'0'; 32] && symbols[49..] == [b'0'; 32] && symbols[9..17] != [b'0'; 8]
}

fn destroyed(text: &str) -> ReadError {
    ReadError::malformed(format!(
        "a spreadsheet has destroyed this puzzle, by rounding it to the number {}: import the original with that column as text",
        quoted(text)
    ))
}
