//! The row that names a table's columns.

use std::sync::Arc;

use super::split::Splitter;
use crate::format::read::fields::has_board;
use crate::format::read::names::Role;
use crate::format::read::notation;
use crate::format::read::settings::Settings;
use crate::format::read::text::Line;
use crate::text::without_formula_guard;

/// As many as a spreadsheet has. A line with more names is no heading.
const MOST_COLUMNS: usize = 1 << 14;

#[derive(Debug)]
pub(in crate::format::read) struct Heading {
    /// The row as it was, with its line end.
    pub text: Arc<str>,
    pub line: u64,
    pub(super) splitter: Splitter,
    pub(super) columns: Vec<(Arc<str>, Role)>,
}

impl Heading {
    /// The heading that this line is, if it names a puzzle, a solution or an attempt.
    ///
    /// With `any_names`, a row of other names will do.
    pub(in crate::format::read) fn of(line: &Line<'_>, settings: &Settings, any_names: bool) -> Option<Self> {
        let text = line.text();
        if !text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            || has_board(line.cleaned(), settings)
            || notation::layout_line(line.cleaned()).is_some()
            || notation::in_line(line.cleaned()).is_some_and(|(notation, _)| notation.is_readable())
        {
            return None;
        }
        let delimiters = || b"\t,;|: ".iter().copied().filter(|&delimiter| text.contains(char::from(delimiter)));
        let named = delimiters().find_map(|delimiter| {
            let names = || text.split(char::from(delimiter)).map(|name| name.trim_matches(['"', '\'', ' ']));
            let is_telling = names().any(|name| is_grid(settings.role(name)));
            is_telling.then(|| Self::split(line, delimiter, settings))?.filter(Self::is_telling)
        });
        named.or_else(|| {
            let delimiter = delimiters().next().filter(|_| any_names)?;
            let is_heading = if is_prose(delimiter) { Self::has_puzzles_and_rules } else { Self::is_all_names };
            Self::split(line, delimiter, settings).filter(is_heading)
        })
    }

    fn split(line: &Line<'_>, delimiter: u8, settings: &Settings) -> Option<Self> {
        let splitter = Splitter::new(delimiter);
        let names = splitter.split(line.text()).filter(|names| names.len() <= MOST_COLUMNS)?;
        // A row may have the label `puzzle`, and too few cells to be told by them.
        (!names.iter().any(|name| notation::starts_with_layout(name))).then_some(())?;
        let column = |name: &String| (without_formula_guard(name).into(), settings.role(name));
        let columns = names.iter().map(column).collect();
        Some(Self { text: line.whole().into(), line: line.number, splitter, columns })
    }

    /// Whether it names a column that is read.
    pub(super) fn is_telling(&self) -> bool {
        if is_prose(self.splitter.delimiter()) {
            return self.columns.iter().map(|column| column.1).eq([Role::Puzzle, Role::Solution]);
        }
        self.names_answers()
    }

    pub(in crate::format::read) fn names_answers(&self) -> bool {
        self.columns.iter().any(|column| is_grid(column.1))
    }

    /// A comma with a space after it is prose.
    pub(super) fn has_puzzles_and_rules(&self) -> bool {
        let has_rules = self.columns.iter().any(|column| column.1.names_rules());
        has_rules && self.find(Role::Puzzle).is_some() && !self.text.contains(", ")
    }

    /// Whether every field is a name or empty. More than three single letters would be a row of a grid.
    fn is_all_names(&self) -> bool {
        let names = || self.columns.iter().map(|column| &column.0).filter(|name| !name.is_empty());
        names().all(|name| name.contains(char::is_alphabetic))
            && (self.columns.len() <= 3 || names().any(|name| name.len() > 1))
    }

    /// Whether no title would read so. One such as `Sudoku, easy` is a heading only if a row follows.
    pub(super) fn is_certain(&self) -> bool {
        self.find(Role::Puzzle).is_some() && self.find(Role::Layout).is_some()
    }

    /// The first column with this role.
    pub(super) fn find(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.1 == role)
    }

    pub(super) fn role(&self, column: usize) -> Role {
        self.columns.get(column).map_or(Role::Other, |column| column.1)
    }
}

fn is_grid(role: Role) -> bool {
    matches!(role, Role::Puzzle | Role::Solution | Role::Attempt)
}

/// Whether a delimiter is as likely to part the words of a title.
fn is_prose(delimiter: u8) -> bool {
    matches!(delimiter, b' ' | b':')
}
