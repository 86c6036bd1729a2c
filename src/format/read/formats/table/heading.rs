//! The row that names a table's columns.

use super::split::Splitter;
use crate::format::escape::without_formula_guard;
use crate::format::read::fields::has_board;
use crate::format::read::names::{Role, answer_rank, words};
use crate::format::read::original::Column;
use crate::format::read::rules::Suspect;
use crate::format::read::settings::Settings;
use crate::format::read::text::Line;
use crate::format::read::variant;

/// As many as a spreadsheet has. A line with more names is no heading.
const MOST_COLUMNS: usize = 1 << 14;

#[derive(Debug)]
pub(in crate::format::read) struct Heading {
    /// The row as it was, with its line end.
    text: String,
    pub(super) splitter: Splitter,
    pub(super) columns: Vec<Named>,
    /// The column with the answers, if they are wanted.
    pub(super) answers: Option<usize>,
}

/// What a column's name tells.
#[derive(Debug)]
pub(super) struct Named {
    pub name: String,
    pub role: Role,
    pub rule: Option<Suspect>,
    pub is_regions: bool,
    /// Whether it is such as `output`, which holds no puzzles even where its boards have blanks.
    pub is_outcome: bool,
}

impl Heading {
    /// The heading that this line is, if it names a puzzle, a solution or the answers that are wanted.
    ///
    /// With `any_names`, a row of other names will do.
    pub(super) fn of(line: &Line<'_>, settings: &Settings, any_names: bool) -> Option<Self> {
        let text = line.text();
        if !text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
            || has_board(line.cleaned(), settings)
        {
            return None;
        }
        if variant::in_line(line.cleaned()).is_some_and(|(notation, _)| notation.is_readable()) {
            return None;
        }
        let delimiters = || b"\t,;|: ".iter().copied().filter(|&delimiter| text.contains(char::from(delimiter)));
        let named = delimiters().find_map(|delimiter| {
            let names = || text.split(char::from(delimiter)).map(|name| name.trim_matches(['"', '\'', ' ']));
            let is_telling = names().any(|name| matches!(Role::of(name), Role::Puzzle | Role::Solution))
                || settings.answers.as_ref().is_some_and(|wanted| wanted.find(names()).is_some());
            is_telling.then(|| Self::split(line, delimiter, settings))?.filter(Self::is_telling)
        });
        named.or_else(|| {
            let delimiter = delimiters().next().filter(|&delimiter| any_names && !is_prose(delimiter))?;
            Self::split(line, delimiter, settings).filter(Self::is_all_names)
        })
    }

    fn split(line: &Line<'_>, delimiter: u8, settings: &Settings) -> Option<Self> {
        let splitter = Splitter::new(delimiter);
        let names = splitter.split(line.text()).filter(|names| names.len() <= MOST_COLUMNS)?;
        let answers = settings.answers.as_ref().and_then(|wanted| wanted.find(names.iter().map(String::as_str)));
        let named = |name: String| Named {
            role: Role::of(&name),
            rule: Suspect::of(&name),
            is_regions: words(&name) == ["region"],
            is_outcome: answer_rank(&name).is_some(),
            name,
        };
        Some(Self { text: line.whole(), splitter, columns: names.into_iter().map(named).collect(), answers })
    }

    /// Whether it names a column that is read.
    pub(super) fn is_telling(&self) -> bool {
        if is_prose(self.splitter.delimiter()) {
            return self.columns.iter().map(|column| column.role).eq([Role::Puzzle, Role::Solution]);
        }
        self.find(Role::Puzzle).or(self.find(Role::Solution)).or(self.answers).is_some()
    }

    /// Whether every field is a name or empty. More than three single letters would be a row of a grid.
    fn is_all_names(&self) -> bool {
        let names = || self.columns.iter().map(|column| &column.name).filter(|name| !name.is_empty());
        names().all(|name| name.contains(char::is_alphabetic))
            && (self.columns.len() <= 3 || names().any(|name| name.len() > 1))
    }

    /// Whether no title would read so. One such as `Sudoku, easy` is a heading only if a row follows.
    pub(super) fn is_certain(&self) -> bool {
        self.find(Role::Puzzle).is_some() && self.find(Role::Layout).is_some()
    }

    /// The first column with this role.
    pub(super) fn find(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.role == role)
    }

    pub(super) fn role(&self, column: usize) -> Role {
        self.columns.get(column).map_or(Role::Other, |column| column.role)
    }

    pub(in crate::format::read) fn text(&self) -> &str {
        &self.text
    }

    /// The fields of a row under their names, each with the use that was made of it.
    pub(in crate::format::read) fn columns(&self, row: &str, puzzle_column: usize) -> Vec<Column> {
        let mut fields = self.splitter.split(row.trim_end_matches(['\r', '\n'])).unwrap_or_default().into_iter();
        let column = |(index, named): (usize, &Named)| Column {
            name: without_formula_guard(&named.name).to_owned(),
            value: without_formula_guard(&fields.next().unwrap_or_default()).to_owned(),
            is_json: false,
            role: match named.role {
                _ if index == puzzle_column => Role::Puzzle,
                role if role != Role::Puzzle && self.find(role) == Some(index) => role,
                _ => Role::Other,
            },
        };
        self.columns.iter().enumerate().map(column).collect()
    }
}

/// Whether a delimiter is as likely to part the words of a title.
fn is_prose(delimiter: u8) -> bool {
    matches!(delimiter, b' ' | b':')
}
