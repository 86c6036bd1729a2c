//! Rows of fields under a heading that names them.

use super::assemble::{Assembler, Draft, is_rounded_number};
use super::cells::Cells;
use super::input::{MAX_RECORD, too_long};
use super::line::{has_puzzle, is_puzzle_like};
use super::names::Role;
use crate::format::ReadError;

pub(super) struct Table {
    delimiter: char,
    roles: Vec<Role>,
    /// Whether the heading is known to be one. A title such as `Sudoku, easy` only looks it.
    confirmed: bool,
    /// A row whose quoted field goes on past its line end, and the line that it starts on.
    unfinished: Option<(String, u64)>,
    splitter: Splitter,
}

impl Table {
    /// The table that this line is the heading of.
    pub(super) fn from_heading(text: &str) -> Option<Self> {
        ['\t', ',', ';', '|', ':', ' '].into_iter().filter(|&delimiter| text.contains(delimiter)).find_map(
            |delimiter| {
                let is_name =
                    |name: &str| matches!(Role::of(name.trim_matches(['"', '\'', ' '])), Role::Puzzle | Role::Solution);
                if !text.split(delimiter).any(is_name) {
                    return None;
                }
                let mut splitter = Splitter::new(delimiter);
                let roles: Vec<Role> = splitter.split(text)?.iter().map(|name| Role::of(name)).collect();
                let has = |role| roles.contains(&role);
                let confirmed = has(Role::Puzzle) && has(Role::Layout) && delimiter != ' ';
                let is_heading = if matches!(delimiter, ' ' | ':') {
                    roles == [Role::Puzzle, Role::Solution]
                } else {
                    has(Role::Puzzle) || has(Role::Solution)
                };
                is_heading.then_some(Self { delimiter, roles, confirmed, unfinished: None, splitter })
            },
        )
    }

    pub(super) fn is_confirmed(&self) -> bool {
        self.confirmed
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.unfinished.is_some()
    }

    /// The delimiter, if the columns are just the puzzle and its solution.
    #[inline]
    pub(super) fn plain_delimiter(&self) -> Option<u8> {
        (self.confirmed && self.unfinished.is_none() && self.roles == [Role::Puzzle, Role::Solution])
            .then_some(self.delimiter as u8)
    }

    /// Whether a line that starts like a comment is a row whose first field does, such as the id `#1`.
    pub(super) fn is_row(&self, text: &str) -> bool {
        let is_id = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        is_id && self.roles[0] != Role::Puzzle && text.split(self.delimiter).count() == self.roles.len()
    }

    /// Reads a line, and says whether it belongs to the table.
    pub(super) fn read(&mut self, text: &str, line: u64, assembler: &mut Assembler) -> Result<bool, ReadError> {
        // A line that is a whole row by itself is not the rest of a field.
        if self.is_unfinished()
            && text.contains(self.delimiter)
            && text.matches('"').count().is_multiple_of(2)
            && has_puzzle(text, assembler)
        {
            self.finish(assembler);
        }
        let (text, line) = match self.unfinished.take() {
            Some((start, line)) if start.len() + text.len() > MAX_RECORD => {
                return Err(too_long("quoted field").on_line(line));
            }
            // Only a quote can close the field, and splitting again at every line would take quadratic time.
            Some((start, line)) if !text.replace("\"\"", "").contains('"') => {
                self.unfinished = Some((start + "\n" + text, line));
                return Ok(true);
            }
            Some((start, line)) => (start + "\n" + text, line),
            None => (text.to_owned(), line),
        };
        let Some(fields) = self.splitter.split(&text) else {
            if text.matches('\n').count() > MAX_FIELD_LINES {
                assembler.fail(unclosed_quote(line));
            } else {
                self.unfinished = Some((text, line));
            }
            return Ok(true);
        };

        if fields.iter().any(|field| field.contains('\n') && has_puzzle(field, assembler)) {
            assembler.fail(unclosed_quote(line));
            return Ok(true);
        }
        let found = self.puzzle_column(&fields, assembler).filter(|_| fields.len() > 1);
        let Some(column) = found else {
            return Ok(false);
        };
        self.confirmed = true;
        assembler.push(self.draft(&text, &fields, column, line, assembler));
        Ok(true)
    }

    pub(super) fn finish(&mut self, assembler: &mut Assembler) {
        if let Some((_, line)) = self.unfinished.take() {
            assembler.fail(unclosed_quote(line));
        }
    }

    fn role(&self, column: usize) -> Role {
        self.roles.get(column).copied().unwrap_or(Role::Other)
    }

    fn puzzle_column(&self, fields: &[String], assembler: &Assembler) -> Option<usize> {
        let columns = |role| (0..fields.len()).filter(move |&column| self.role(column) == role);
        let holds_board = |&column: &usize| {
            let field = &fields[column];
            let symbols = || field.replace(|c: char| c.is_whitespace() || ",;|/[]\"'".contains(c), "");
            is_puzzle_like(field, assembler)
                || is_rounded_number(field)
                || field.len() > 81 && is_puzzle_like(&symbols(), assembler)
        };
        let is_full_row = fields.len() >= self.roles.len() && fields.iter().any(|field| !field.is_empty());
        let has_solution = || columns(Role::Solution).any(|column| holds_board(&column));
        let longest_other =
            || columns(Role::Other).filter(holds_board).rev().max_by_key(|&column| fields[column].len());
        // Beside a puzzle column that is empty, another full grid must not be taken for the puzzle.
        let named = columns(Role::Puzzle).next();
        (columns(Role::Puzzle).find(holds_board))
            .or_else(|| {
                named.filter(|&column| {
                    is_full_row && (fields[column].is_empty() || self.roles.contains(&Role::Layout)) && self.confirmed
                })
            })
            .or_else(longest_other)
            .or_else(|| named.filter(|_| self.confirmed && is_full_row || has_solution()))
            .or_else(|| columns(Role::Other).next().filter(|_| has_solution()))
    }

    fn draft(&self, text: &str, fields: &[String], column: usize, line: u64, assembler: &Assembler) -> Draft {
        let field =
            |role| (0..fields.len()).find(|&index| self.role(index) == role).map(|index| fields[index].as_str());
        let puzzle = &fields[column];
        let start =
            text.find(puzzle.as_str()).filter(|_| !text.contains('\n')).map(|start| text[..start].chars().count() + 1);
        let is_second = |&(index, field): &(usize, &String)| {
            let is_free = index != column && matches!(self.role(index), Role::Other | Role::Puzzle);
            is_free && field.len() == puzzle.len() && (assembler.wants_regions() || is_puzzle_like(field, assembler))
        };
        let is_given = |solution: &&str| {
            !["", "-", "na", "n/a", "nan", "none", "null"].iter().any(|absent| solution.eq_ignore_ascii_case(absent))
        };
        Draft {
            label: field(Role::Label).map(|label| crate::format::escape::without_formula_guard(label).to_owned()),
            layout: field(Role::Layout).map(str::to_owned),
            solution: field(Role::Solution).filter(is_given).map(|solution| Cells::of_field(solution, line, None)),
            second: fields.iter().enumerate().find(is_second).map(|(_, field)| field.clone()),
            ..Draft::new(Cells::of_field(puzzle, line, start), line)
        }
    }
}

/// A row that keeps opening quotes is given up after this many lines.
const MAX_FIELD_LINES: usize = 200;

fn unclosed_quote(line: u64) -> ReadError {
    ReadError::malformed("a quote opens on this line and is not closed").on_line(line)
}

struct Splitter {
    delimiter: char,
    #[cfg(feature = "formats")]
    csv: Box<csv_core::Reader>,
}

impl Splitter {
    fn new(delimiter: char) -> Self {
        Self {
            delimiter,
            #[cfg(feature = "formats")]
            csv: Box::new(csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build()),
        }
    }

    /// The fields of a row, or `None` if it ends inside quotes.
    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        if self.delimiter == ' ' {
            return Some(text.split_whitespace().map(bare).collect());
        }
        #[cfg(feature = "formats")]
        if text.contains('"') {
            let (mut bytes, mut ends) = (vec![0; text.len() + 1], vec![0; text.matches(self.delimiter).count() + 2]);
            self.csv.reset();
            let (result, _, _, count) = self.csv.read_record(format!("{text}\n").as_bytes(), &mut bytes, &mut ends);
            let mut start = 0;
            let field = |&end: &usize| bare(&String::from_utf8_lossy(&bytes[std::mem::replace(&mut start, end)..end]));
            return (result == csv_core::ReadRecordResult::Record).then(|| ends[..count].iter().map(field).collect());
        }
        Some(text.split(self.delimiter).map(bare).collect())
    }
}

/// A field without its padding, or the quotes that a strict reading leaves: `="…"` keeps digits as text in Excel.
fn bare(field: &str) -> String {
    let field = field.trim();
    let inside = |(open, close): (&str, char)| {
        field.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    [("=\"", '"'), ("\"", '"'), ("'", '\'')].into_iter().find_map(inside).unwrap_or(field).to_owned()
}
