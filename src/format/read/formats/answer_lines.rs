//! The lines of a file of answers. Where a file of puzzles has titles and gaps, this has wrong and missing answers.

use super::{FormatReader, line};
use crate::format::ReadError;
use crate::format::escape::quoted;
use crate::format::read::answers::Written;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::{Cells, is_blank};
use crate::format::read::fields::{has_blanks, is_absent};
use crate::format::read::input::Input;
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line};

/// How far ahead to look for the first answers that show a file's form, past any that are missing.
const LOOK_AHEAD: usize = 1 << 16;

/// Takes the lines that the structured formats have left.
pub(in crate::format::read) struct AnswerLines {
    form: Option<Form>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// An answer on each line, whatever it starts with.
    Lines,
    /// JSON or a table, in which a line that is neither is an answer gone wrong.
    Records,
    Grids,
}

impl AnswerLines {
    /// The formats of a file of answers, from those of a file of puzzles.
    pub(in crate::format::read) fn among(mut formats: Vec<Box<dyn FormatReader>>) -> Vec<Box<dyn FormatReader>> {
        // It comes before the last two, which are lines and grids.
        formats.insert(formats.len() - 2, Box::new(Self { form: None }));
        formats
    }
}

impl FormatReader for AnswerLines {
    fn claims(&mut self, input: &mut Input<'_>, assembler: &Assembler) -> Result<Option<&'static str>, ReadError> {
        let form = match self.form {
            Some(form) => form,
            None => *self.form.insert(form_ahead(input, assembler)?),
        };
        let is_answer = match form {
            Form::Lines => true,
            Form::Records => !input.peek_line()?.cleaned().trim().is_empty(),
            Form::Grids => stands_for_grid(input)?,
        };
        Ok(is_answer.then_some("an answer: it has a line to itself"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Assembler) -> Result<bool, ReadError> {
        Ok(self.form == Some(Form::Lines) && !input.head()?.is_empty())
    }

    fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let (line, settings) = (input.take_line()?, &assembler.settings);
        let names_answers =
            || settings.answers.as_ref().is_some_and(|wanted| wanted.find([line.text()].into_iter()).is_some());
        let is_preamble = !assembler.has_started() && (line.cleaned().starts_with('#') || names_answers());
        if !is_preamble {
            assembler.push_answer(line.number, answer(&line, settings));
        }
        Ok(())
    }
}

fn answer(line: &Line<'_>, settings: &Settings) -> Written {
    let text = line.cleaned().trim().trim_matches('"');
    if is_absent(text) {
        return Written::Missing;
    }
    let cells = Cells::of_field(text, line.number, None);
    let is_whole = settings.side().is_some_and(|side| cells.len() == side * side);
    match line::find(line, settings).filter(|_| !is_whole) {
        // Of a puzzle and its answer, the answer comes second or has no blanks.
        Some(draft) => match draft.second {
            Some(second) if !has_blanks(&second) || draft.cells.sketch().contains(&0) => {
                Written::of_field(&second, line.number)
            }
            _ => Written::Cells(draft.cells),
        },
        None if is_whole || symbols(text) > 0 && !text.contains(char::is_alphabetic) => Written::Cells(cells),
        None => Written::Faulty(format!("expected an answer, but found {}", quoted(text))),
    }
}

/// Tells the form by which comes first: a line with most of a board, a bracket, or a board's worth of rows.
fn form_ahead(input: &mut Input<'_>, assembler: &Assembler) -> Result<Form, ReadError> {
    let side = assembler.settings.side().unwrap_or(9);
    let (mut start, mut rows) = (0, 0);
    loop {
        let end = input.past_line_end(start, LOOK_AHEAD)?;
        let line = Line::new(&input.buffered()[start..end], 0);
        let count = if text::comment(line.cleaned()).is_some() { 0 } else { symbols(line.cleaned()) };
        // A cell takes up to two digits.
        rows += usize::from((side..=2 * side).contains(&count));
        if line.cleaned().trim_start().starts_with("{\"") || line.cleaned().trim_start().starts_with("[[") {
            return Ok(Form::Records);
        } else if rows >= side {
            return Ok(Form::Grids);
        } else if end == start || count > 2 * side && !text::is_drawing(line.cleaned()) && count * 4 >= side * side * 3
        {
            return Ok(if assembler.has_started() { Form::Records } else { Form::Lines });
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
    if !text.contains(char::is_alphabetic)
        || text::comment(text).is_some()
        || text::is_numbered(text)
        || text.ends_with(':')
    {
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
