//! The lines of a file of answers. Where a file of puzzles has titles and gaps, this has wrong and missing answers.

use super::line;
use super::table::{Heading, Row};
use crate::format::error::ReadError;
use crate::format::read::cells::Cells;
use crate::format::read::entry::{self, Entry, Written};
use crate::format::read::fields::{has_board, is_absent};
use crate::format::read::found::{Format, Found};
use crate::format::read::input::Input;
use crate::format::read::names::Role;
use crate::format::read::text::{self, Line};
use crate::format::read::word::is_blank;

/// How far ahead to look for the first answers that show a file's form, past any that are missing.
const LOOK_AHEAD: usize = 1 << 16;

/// Takes the lines that the structured formats have left.
#[derive(Default)]
pub(super) struct AnswerLines {
    form: Option<LineKind>,
    heading: Option<Heading>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    /// An answer on each line, whatever it starts with.
    Lines,
    /// JSON or a table, in which any other line is an answer gone wrong.
    Records,
    Grids,
}

impl Format for AnswerLines {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        if self.form.is_none() && !found.has_started {
            let line = input.peek_line()?;
            if text::comment(line.cleaned()).is_none() {
                self.heading = Heading::of(&line, &found.settings, false).filter(Heading::names_answers);
                self.form = self.heading.is_some().then_some(LineKind::Records);
            }
        }
        let form = match self.form {
            Some(form) => form,
            None => *self.form.insert(form_ahead(input, found)?),
        };
        let is_answer = match form {
            LineKind::Lines => true,
            LineKind::Records => !input.peek_line()?.cleaned().trim().is_empty(),
            LineKind::Grids => stands_for_grid(input)?,
        };
        Ok(is_answer.then_some("an answer: it has a line to itself"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(self.form == Some(LineKind::Lines) && !input.head()?.is_empty())
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let number = line.number;
        let is_name = matches!(found.settings.role(line.text()), Role::Puzzle | Role::Solution | Role::Attempt);
        match &self.heading {
            Some(heading) if heading.line == line.number => {}
            Some(heading) => match Row::take(heading, line.whole(), number, input, &found.settings)? {
                Some(row) => found.push(row.entry(heading, None)),
                None => found.fail(Row::unclosed(number)),
            },
            None if !found.has_started && (line.cleaned().starts_with('#') && is_comment(&line, found) || is_name) => {}
            None => add(&line, found),
        }
        Ok(())
    }
}

/// A heading in Markdown starts like a comment, and may hold the answer.
fn is_comment(line: &Line<'_>, found: &Found) -> bool {
    text::comment(line.cleaned()).is_some() && !has_board(line.cleaned(), &found.settings)
}

fn add(line: &Line<'_>, found: &mut Found) {
    let text = line.cleaned().trim().trim_matches('"');
    let is_whole = found.settings.side().is_some_and(|side| Cells::of_field(text, 0, None).len() == side * side);
    // Bare fields are an id, a puzzle and an answer. Words and markup are for the grader to look through.
    let is_prose = text.contains(['<', '\\', '*', '#']) || text.contains(' ') && text.contains(char::is_lowercase);
    let whole = || Entry::new(entry::Form::Line, Written::Text(text.to_owned(), None), line.number, String::new());
    found.push(line::find(line, &found.settings).filter(|_| !is_whole && !is_prose).unwrap_or_else(whole));
}

/// Tells the form by which comes first: a line with most of a board, a bracket, or a board's worth of rows.
fn form_ahead(input: &mut Input<'_>, found: &Found) -> Result<LineKind, ReadError> {
    let side = found.settings.side().unwrap_or(9);
    let (mut start, mut rows) = (0, 0);
    loop {
        let end = input.past_line_end(start, LOOK_AHEAD)?;
        let line = Line::new(&input.buffered()[start..end], 0);
        let count = if is_comment(&line, found) { 0 } else { symbols(line.cleaned()) };
        // A cell takes up to two digits.
        rows += usize::from((side..=2 * side).contains(&count));
        if line.cleaned().trim_start().starts_with("{\"") || line.cleaned().trim_start().starts_with("[[") {
            return Ok(LineKind::Records);
        } else if rows >= side {
            return Ok(LineKind::Grids);
        } else if end == start || count > 2 * side && !text::is_drawing(line.cleaned()) && count * 4 >= side * side * 3
        {
            return Ok(if found.has_started { LineKind::Records } else { LineKind::Lines });
        }
        start = end;
    }
}

/// How many characters of a line could be cells. Words have none.
fn symbols(text: &str) -> usize {
    let is_word = |part: &&str| {
        part.len() > 2 && part.bytes().any(|byte| byte.is_ascii_lowercase()) && !part.contains(char::is_numeric)
    };
    let parts = text.split_whitespace().filter(|part| !is_word(part) && !part.starts_with("---"));
    parts.flat_map(str::bytes).filter(|&byte| byte.is_ascii_alphanumeric() || is_blank(byte)).count()
}

/// Whether the next line is words in the place of a grid, such as `nan` or `unsolvable`, and not the title of one.
fn stands_for_grid(input: &mut Input<'_>) -> Result<bool, ReadError> {
    let end = input.past_line_end(0, LOOK_AHEAD)?;
    let line = Line::new(&input.buffered()[..end], 0);
    let text = line.cleaned().trim();
    let is_title = text::comment(text).is_some() || text::is_numbered(text) || text.ends_with(':');
    if is_title || !text.contains(char::is_alphabetic) {
        return Ok(false);
    }
    if is_absent(text) || symbols(text) * 2 >= text.replace(' ', "").len() {
        return Ok(is_absent(text));
    }
    let next = input.past_line_end(end + 1, LOOK_AHEAD)?;
    let after = &input.buffered()[end..next.max(end)];
    let after =
        if input.buffered()[..end].ends_with(b"\r") { after.strip_prefix(b"\n").unwrap_or(after) } else { after };
    Ok(after.first().is_none_or(|byte| matches!(byte, b'\r' | b'\n') || byte.is_ascii_lowercase()))
}
