//! A setter's file: a layout with a rule on each line, comments, and the givens if there are any.

use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content};
use crate::format::read::entry::{Entry, Field, Form, Written};
use crate::format::read::fields::has_board;
use crate::format::read::found::{Format, Found};
use crate::format::read::input::{Input, MAX_RECORD, too_long};
use crate::format::read::names::Role;
use crate::format::read::notation::{is_addition, starts_with_layout};
use crate::format::read::settings::Settings;
use crate::format::read::text::{self, Line};
use crate::model::{Nesting, additions};
use crate::text::{quoted, terminal_safe};
use crate::{Layout, LayoutError};

/// The first rule comes within this many bytes: after the largest grid, and any comments.
const LOOK_AHEAD: usize = 1 << 16;

/// It takes a whole input or none of it. In any other, a line with a rule could be for any of its puzzles.
#[derive(Default)]
pub(super) struct Drafts {
    is_claimed: Option<bool>,
    draft: Draft,
}

/// What a line is, without its comment.
enum Part<'a> {
    Nothing,
    /// The start of a layout, and any cells that stand before an `@`.
    Base(&'a str, &'a str),
    Rule(&'a str),
    Other(&'a str),
}

#[derive(Default)]
struct Draft {
    text: String,
    line: Option<u64>,
    base: Option<String>,
    /// Each with the line that it starts on.
    rules: Vec<(String, u64)>,
    /// Of the last rule, which goes on while a bracket is open.
    nesting: Nesting,
    cells: String,
    fault: Option<ReadError>,
}

impl<'a> Part<'a> {
    fn of(line: &'a str) -> Self {
        let line = line.split('#').next().unwrap_or_default().split("//").next().unwrap_or_default().trim();
        // A spreadsheet puts a line with commas in quotes.
        let line = line.trim_matches('"');
        let (cells, layout) = line.split_once('@').filter(|_| !line.starts_with("jigsaw:")).unwrap_or(("", line));
        let name = line.strip_prefix('+').unwrap_or(line).trim_start();
        let is_name = |name: &str| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
        };
        let has_cells = |(name, cells): (&str, &str)| {
            let is_cell = |at: &[u8]| matches!(at, [b'r' | b'R', b'0'..=b'9']);
            is_name(name.trim_end()) && cells.as_bytes().windows(2).take(8).any(is_cell)
        };
        let first = name.split([':', '=', '+']).next().unwrap_or_default();
        match line {
            _ if line.is_empty() || text::comment(line).is_some() || text::is_drawing(line) => Self::Nothing,
            _ if is_base(layout) => Self::Base(layout, cells),
            _ if is_addition(&format!("+{first}")) || name.split_once(':').is_some_and(has_cells) => Self::Rule(name),
            _ => Self::Other(line),
        }
    }
}

fn is_base(text: &str) -> bool {
    starts_with_layout(text)
        && additions(text).next().is_some_and(|base| {
            !base.trim().contains([' ', ';', '\t', '|']) && (base.starts_with("jigsaw") || !base.contains(','))
        })
}

/// Whether a rule could not be a title, as `Windoku` or `Sandwich` could.
fn is_sure(rule: &str, line: &str) -> bool {
    line.trim_start().starts_with('+')
        || rule.contains([':', '='])
        || rule.contains('-') && !rule.contains(char::is_uppercase)
}

/// Whether the input has a line with a rule before a second puzzle, or is a layout and nothing else.
fn is_draft(input: &mut Input<'_>, settings: &Settings) -> Result<bool, ReadError> {
    let (mut start, mut has_base, mut has_cells, mut has_board_line) = (0, false, false, false);
    // Once there are cells, their sender may be waiting for the answer.
    while !has_cells || start < input.buffered().len().min(LOOK_AHEAD) {
        let end = input.past_line_end(start, LOOK_AHEAD)?;
        if end == start {
            return Ok(has_base && !has_cells && (start < LOOK_AHEAD));
        }
        let line = Line::new(&input.buffered()[start..end], 0);
        let is_second = |has_line: &mut bool| std::mem::replace(has_line, true);
        match Part::of(line.cleaned()) {
            Part::Nothing => {}
            Part::Rule(rule) if is_sure(rule, line.cleaned()) => {
                return Ok(!has_list_after(&input.buffered()[end..], has_board_line, settings));
            }
            Part::Rule(_) => {}
            Part::Base(_, cells) if has_base && (has_cells || !cells.is_empty()) => return Ok(false),
            Part::Base(_, cells) => (has_base, has_cells) = (true, has_cells || !cells.is_empty()),
            Part::Other(text)
                if text.contains(['{', '[', '<']) || has_board(text, settings) && is_second(&mut has_board_line) =>
            {
                return Ok(false);
            }
            Part::Other(_) => has_cells = true,
        }
        start = end;
    }
    Ok(false)
}

/// Whether the rule only heads a list of puzzles.
fn has_list_after(rest: &[u8], has_board_line: bool, settings: &Settings) -> bool {
    let rest = String::from_utf8_lossy(&rest[..rest.len().min(LOOK_AHEAD)]);
    let own = rest.lines().map(Part::of).take_while(|part| !matches!(part, Part::Base(..)));
    let is_board = |part: &Part<'_>| matches!(part, Part::Other(text) if text.len() > Layout::MAX_SIDE && has_board(text, settings));
    own.filter(is_board).nth(usize::from(!has_board_line)).is_some()
}

impl Format for Drafts {
    fn claims(&mut self, input: &mut Input<'_>, found: &Found) -> Result<Option<&'static str>, ReadError> {
        if self.is_claimed.is_none() {
            self.is_claimed = Some(input.line() == 1 && !found.has_started && is_draft(input, &found.settings)?);
        }
        Ok((self.is_claimed == Some(true)).then_some("a draft: it has a layout or a rule on a line of its own"))
    }

    fn continues(&mut self, input: &mut Input<'_>, _: &Found) -> Result<bool, ReadError> {
        Ok(!input.head()?.is_empty())
    }

    fn read(&mut self, input: &mut Input<'_>, found: &mut Found) -> Result<(), ReadError> {
        let line = input.take_line()?;
        let part = Part::of(line.cleaned());
        if matches!(part, Part::Base(..)) && self.draft.base.is_some() {
            self.pause(found);
        }
        self.draft.add(&part, &line);
        if self.draft.text.len() > MAX_RECORD { Err(too_long("draft").on_line(line.number)) } else { Ok(()) }
    }

    fn pause(&mut self, found: &mut Found) {
        match std::mem::take(&mut self.draft).finish(&found.settings) {
            Some(Ok(entry)) => found.push(entry),
            Some(Err(error)) => found.fail(error),
            None => {}
        }
    }
}

impl Draft {
    fn add(&mut self, part: &Part<'_>, line: &Line<'_>) {
        self.text += &line.whole();
        let is_open = !self.nesting.is_closed()
            || self.rules.last().is_some_and(|(rule, _)| rule.ends_with([',', ':', '-']) || rule.ends_with(")/"));
        let text = match (part, self.rules.last_mut()) {
            (Part::Nothing, _) => return,
            (Part::Rule(text) | Part::Other(text), Some((rule, _))) if is_open || text.starts_with(['/', '=']) => {
                let plus = if matches!(part, Part::Rule(_)) && !rule.ends_with(['(', '+']) { "+" } else { "" };
                *rule += &format!("{plus}{text}");
                *text
            }
            (Part::Base(layout, cells), _) => {
                let (base, rules) = layout.split_once('+').unwrap_or((layout, ""));
                self.base = Some(base.trim().to_owned());
                self.rules.extend((!rules.is_empty()).then(|| (rules.to_owned(), line.number)));
                self.cells += cells;
                rules
            }
            (Part::Other(text), _)
                if !text.trim_start_matches('+').contains(|c: char| c.is_ascii_lowercase() && c != 'x')
                    || !is_words(text) =>
            {
                self.cells += &format!("{text}\n");
                ""
            }
            (Part::Other(text), _) if text.contains(' ') && !text.contains(':') => {
                let message =
                    format!("expected a rule or some cells, but found {}; a comment starts with #", quoted(text));
                self.fault.get_or_insert(ReadError::malformed(message).on_line(line.number));
                ""
            }
            (Part::Rule(text) | Part::Other(text), _) => {
                self.rules.push((text.trim_start_matches('+').to_owned(), line.number));
                *text
            }
        };
        text.chars().for_each(|symbol| _ = self.nesting.is_outside(symbol));
        self.line.get_or_insert(line.number);
    }

    fn finish(self, settings: &Settings) -> Option<Result<Entry, ReadError>> {
        let line = self.line?;
        Some(self.fault.map_or(Ok(()), Err).and_then(|()| {
            let cells = Cells::of_field(self.cells.trim(), line, None).len();
            let given_side = if cells == 729 { 9 } else { cells.isqrt() };
            let side = settings.side().unwrap_or(if self.cells.is_empty() { 9 } else { given_side });
            let fault =
                |line| move |error: LayoutError| ReadError::malformed(terminal_safe(&error.to_string())).on_line(line);
            let base = self
                .base
                .as_ref()
                .map_or_else(|| Layout::for_side(side.max(1)), |base| base.parse())
                .map_err(fault(line))?;
            let rules =
                String::from_iter(self.rules.iter().map(|(rule, _)| format!("+{}", rule.trim_end_matches('+'))));
            if let Err(error) = format!("{base}{rules}").parse::<Layout>() {
                let alone = |(rule, line): &(String, u64)| {
                    format!("{base}+{}", rule.trim_end_matches('+')).parse::<Layout>().err().map(fault(*line))
                };
                return Err(self.rules.iter().find_map(alone).unwrap_or_else(|| fault(line)(error)));
            }
            let written = match self.cells.trim() {
                "" => Written::Cells(Cells::Decoded(Content::Values(vec![0; base.cells().len()]))),
                cells => Written::Text(cells.to_owned(), None),
            };
            let mut entry = Entry::new(Form::Element, written, line, self.text);
            entry.original.fields.push(Field::nameless(Role::Layout, &(self.base.unwrap_or_default() + &rules)));
            Ok(entry)
        }))
    }
}

/// Whether a line is more letters than a row in an alphabet of letters is likely to be.
fn is_words(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_digit() || c == '.') || text.contains([':', '='])
}
