//! What a format's reader hands on.

use super::answers::Written;
use super::cells::Cells;
use super::original::Original;
use crate::Layout;

/// How a puzzle was set out, which bears on what the lines after it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One of a list of lines or rows, where a line without a puzzle is a fault.
    Line,
    Grid,
    /// Inside brackets or tags.
    #[cfg(feature = "formats")]
    Element,
}

/// A layout that is part of a puzzle, so that `--layout` adds to it and does not replace it.
pub(super) enum OwnLayout {
    Text(String),
    Built(Layout),
}

/// One puzzle's fields, still as text.
pub(super) struct Draft {
    pub form: Form,
    pub line: u64,
    pub cells: Cells,
    pub label: Option<String>,
    /// A field that the input calls the solution.
    pub solution: Option<Cells>,
    /// An unnamed field as long as the puzzle, which may be its solution or its regions.
    pub second: Option<String>,
    /// A field that the input calls the regions, with a label for each cell.
    pub regions: Option<String>,
    /// A field that the input calls the layout.
    pub layout: Option<String>,
    pub own_layout: Option<OwnLayout>,
    /// A layout among the notes or in the title, which is not read.
    pub loose_layout: Option<String>,
    /// What the input says of the rules in words.
    pub rules_texts: Vec<String>,
    pub warning: Option<String>,
    /// The field with an answer, if the settings ask for one.
    pub answer: Option<Written>,
    /// The text of it all, if the settings ask for it.
    pub original: Option<Original>,
}

impl Draft {
    pub(super) fn new(form: Form, cells: Cells, line: u64) -> Self {
        Self {
            form,
            line,
            cells,
            label: None,
            solution: None,
            second: None,
            regions: None,
            layout: None,
            own_layout: None,
            loose_layout: None,
            rules_texts: Vec::new(),
            warning: None,
            answer: None,
            original: None,
        }
    }
}
