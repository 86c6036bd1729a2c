//! What a field turns out to hold.

use crate::Layout;
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content};
use crate::format::record::Notes;
use crate::text::terminal_safe;

#[derive(Clone)]
pub(in crate::format::read) struct Puzzle {
    pub cells: Cells,
    /// All that is said of its layout.
    pub layouts: Vec<Stated>,
    /// Whether its own field has rules or extra houses.
    pub has_own_rules: bool,
    pub title: Option<String>,
    pub solution: Option<Cells>,
    pub unread: Vec<Unread>,
    pub notes: Notes,
}

impl Puzzle {
    pub(in crate::format::read) fn new(cells: Cells) -> Self {
        let (layouts, unread, notes) = Default::default();
        Self { cells, layouts, has_own_rules: false, title: None, solution: None, unread, notes }
    }

    /// A board with no givens, and these additions to its layout.
    pub(super) fn of_rules(side: usize, additions: String) -> Self {
        let empty = Self::new(Cells::Decoded(Content::Values(vec![0; side * side])));
        let layouts = Vec::from_iter((!additions.is_empty()).then_some(Stated::Text(additions)));
        Self { layouts, has_own_rules: true, ..empty }
    }
}

#[derive(Clone, PartialEq)]
pub(in crate::format::read) enum Stated {
    /// A layout's text. If it starts with `+`, it only adds to whatever boxes or regions there are.
    Text(String),
    Layout(Layout),
}

impl Stated {
    /// The regions that have these labels. They may only spell out boxes.
    pub(in crate::format::read) fn regions(cells: &Cells) -> Result<Self, ReadError> {
        let spell = |label: u8| char::from_digit(label.into(), 32).unwrap_or(label.into());
        let labels = Vec::from_iter(cells.labels().into_iter().map(spell));
        let jigsaw =
            Layout::jigsaw(&labels).map_err(|error| ReadError::malformed(terminal_safe(&error.to_string())))?;
        let side = jigsaw.side();
        let are_boxes = |&(height, width): &(usize, usize)| {
            let corner = |cell: usize| cell / side / height * height * side + cell % side / width * width;
            height * width == side && (0..labels.len()).all(|cell| labels[cell] == labels[corner(cell)])
        };
        let boxes = (2..side).map(|height| (height, side / height)).find(are_boxes);
        Ok(boxes.map_or(Self::Layout(jigsaw), |(height, width)| Self::Text(format!("{height}x{width}"))))
    }
}

/// Something that came with a puzzle, and could bear on its answer.
#[derive(Clone)]
pub(in crate::format::read) struct Unread {
    pub what: String,
    /// Whether it surely does. Words and drawings may only describe what was read.
    pub is_data: bool,
}

impl Unread {
    pub(in crate::format::read) fn data(what: String) -> Self {
        Self { what, is_data: true }
    }

    pub(in crate::format::read) fn hint(what: String) -> Self {
        Self { what, is_data: false }
    }
}
