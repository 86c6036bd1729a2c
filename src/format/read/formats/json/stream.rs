//! Lists and objects that are read an item at a time, because they may be of any length.
//!
//! Nothing can be looked up in what is still to come, so a member is judged by its name and by those before it.

use super::board::first_within;
use super::extent;
use super::members::{check_rules, solves};
use super::puzzles::{self, Context};
use super::value::{Member, Value};
use crate::format::ReadError;
use crate::format::read::assemble::Assembler;
use crate::format::read::input::{Input, check_depth, too_long};
use crate::format::read::names::{Role, answer_rank};
use crate::format::read::rules::{Covered, Stated, Suspect};

#[derive(Default)]
pub(super) struct Stream {
    open: Vec<Open>,
    /// The first puzzle of the outermost value, by which a list of solutions is known.
    first_puzzle: Option<Vec<u8>>,
}

struct Open {
    is_object: bool,
    holds: Holds,
    layout: Option<String>,
    /// Whether a member's name has said that it holds the puzzles, so that the others do not.
    has_named_puzzles: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Puzzles,
    /// Its name does not tell, nor have the items so far, of which there were this many.
    Unknown(usize),
    Nothing,
}

impl Stream {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads one value or closing bracket.
    pub(super) fn read(&mut self, input: &mut Input<'_>, assembler: &mut Assembler) -> Result<(), ReadError> {
        let Some(is_object) = self.open.last().map(|open| open.is_object) else {
            self.first_puzzle = None;
            return match extent::is_list(input)? {
                true => self.enter(Holds::Puzzles, input),
                false => self.value(None, input, assembler),
            };
        };
        match extent::skip_between(input)? {
            None => Err(ReadError::malformed("bad JSON: the list of puzzles is cut short here").on_line(input.line())),
            Some(b']' | b'}') => {
                input.consume(1);
                self.open.pop();
                if !self.is_open() && !assembler.has_started() {
                    let message = "no puzzle found: expected a member such as \"puzzles\"";
                    assembler.fail(ReadError::malformed(message).on_line(input.line()));
                }
                Ok(())
            }
            Some(_) if is_object => self.value(Some(name(input)?), input, assembler),
            Some(_) => self.value(None, input, assembler),
        }
    }

    fn value(
        &mut self,
        name: Option<String>,
        input: &mut Input<'_>,
        assembler: &mut Assembler,
    ) -> Result<(), ReadError> {
        let line = input.line();
        let holds = self.holds(name.as_deref(), assembler);
        let Some(source) = extent::take(input, self.open.len())? else {
            let covered = self.covered(assembler);
            let rule = name.as_deref().and_then(|name| Some((Suspect::of(name)?, name)));
            rule.map_or(Ok(()), |(rule, name)| rule.check(name, Stated::List(""), covered))
                .map_err(|error| error.on_line(line))?;
            let start =
                Vec::from_iter(input.buffered().iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(2));
            return match start[..] {
                [b'{', _] | [b'[', b'[' | b'{' | b'"' | b'\''] => self.enter(holds, input),
                // So many numbers are no board.
                [b'[', _] if holds != Holds::Puzzles => self.enter(Holds::Nothing, input),
                _ => Err(too_long("JSON record").on_line(line)),
            };
        };
        let member = match source.parse() {
            Ok(value) => Member::new(name.as_deref().unwrap_or_default().into(), value),
            Err(error) => {
                assembler.fail(error);
                return Ok(());
            }
        };
        let is_puzzles = self.settle(&member.value, holds, name.is_some(), line, assembler);
        if name.is_some() && self.open.iter().all(|open| open.holds != Holds::Nothing) {
            self.heed(&member, is_puzzles, assembler).map_err(|error| error.on_line(line))?;
        }
        if is_puzzles {
            let label = name.as_deref().filter(|_| member.role != Role::Puzzle);
            let layout = self.open.last().and_then(|open| open.layout.as_deref());
            puzzles::read(&member.value, Context::new(label, layout), &source, assembler);
        }
        Ok(())
    }

    /// What the next item holds, as far as its name and its place tell.
    fn holds(&mut self, name: Option<&str>, assembler: &mut Assembler) -> Holds {
        let Some(open) = self.open.last_mut() else { return Holds::Puzzles };
        let Some(name) = name.filter(|_| open.holds != Holds::Nothing) else { return open.holds };
        if assembler.settings.wants_only_answers() {
            return match assembler.choose_answers([name].into_iter()) {
                Some(_) => Holds::Puzzles,
                None if Role::of(name) == Role::Other && assembler.answer_column().is_none() => Holds::Unknown(0),
                None => Holds::Nothing,
            };
        }
        match Role::of(name) {
            Role::Puzzle => {
                open.has_named_puzzles = true;
                Holds::Puzzles
            }
            Role::Other if !open.has_named_puzzles && answer_rank(name).is_none() => Holds::Unknown(0),
            _ => Holds::Nothing,
        }
    }

    /// Whether a value is to be read for puzzles. In a list, the first board settles that for the rest.
    fn settle(
        &mut self,
        value: &Value<'_>,
        holds: Holds,
        is_member: bool,
        line: u64,
        assembler: &mut Assembler,
    ) -> bool {
        let Holds::Unknown(passed) = holds else {
            if holds == Holds::Puzzles && self.is_open() && self.first_puzzle.is_none() {
                self.first_puzzle = first_within(value, &assembler.settings).map(|cells| cells.sketch());
            }
            return holds == Holds::Puzzles;
        };
        let holds = match first_within(value, &assembler.settings).map(|cells| cells.sketch()) {
            None => Holds::Unknown(passed + 1),
            // Among an object's own members, one that solves another is a puzzle with a warning.
            Some(board)
                if (!is_member || value.is_container())
                    && self.first_puzzle.as_ref().is_some_and(|first| solves(&board, first)) =>
            {
                Holds::Nothing
            }
            Some(board) => {
                self.first_puzzle.get_or_insert(board);
                Holds::Puzzles
            }
        };
        if holds == Holds::Puzzles && passed > 0 {
            assembler
                .fail(ReadError::malformed(format!("the {passed} items before this one are no puzzles")).on_line(line));
        }
        if let Some(list) = self.open.last_mut().filter(|_| !is_member) {
            list.holds = holds;
        }
        holds == Holds::Puzzles
    }

    /// Takes note of a layout, and refuses a rule. Either may come too late for the puzzles before it.
    fn heed(&mut self, member: &Member<'_>, is_puzzles: bool, assembler: &Assembler) -> Result<(), ReadError> {
        let is_late = self.first_puzzle.is_some();
        if member.role == Role::Layout && !member.value.is_null() && !assembler.settings.states_layout() {
            if is_late && member.value.contents() != "3x3" {
                return Err(ReadError::malformed(
                    "the puzzles above were read without this layout: put it first, or pass --layout",
                ));
            }
            self.open.last_mut().into_iter().for_each(|open| open.layout = Some(member.value.contents().to_owned()));
        }
        check_rules(member, is_puzzles, self.covered(assembler)).map_err(|error| match is_late {
            true => ReadError::malformed(format!("the puzzles above were read without this: {}", error.message())),
            false => error,
        })
    }

    /// Words about rules are not kept for the puzzles to come, so they cannot be let off with a warning.
    fn covered(&self, assembler: &Assembler) -> Covered {
        let layout = self.open.last().and_then(|open| open.layout.as_deref());
        assembler.settings.covered().max(Covered::of_layout(layout)).min(Covered::Houses)
    }

    /// Opens the list or object that starts here.
    fn enter(&mut self, holds: Holds, input: &mut Input<'_>) -> Result<(), ReadError> {
        let (is_object, layout) =
            (input.buffered().starts_with(b"{"), self.open.last().and_then(|open| open.layout.clone()));
        self.open.push(Open { is_object, holds, layout, has_named_puzzles: false });
        input.consume(1);
        check_depth(self.open.len()).map_err(|error| error.on_line(input.line()))
    }
}

/// Takes a member's name and its colon.
fn name(input: &mut Input<'_>) -> Result<String, ReadError> {
    let line = input.line();
    let source = extent::take(input, 1)?.ok_or_else(|| too_long("JSON record").on_line(line))?;
    let name = source.parse()?.contents().to_owned();
    if extent::skip(input, |byte| byte.is_ascii_whitespace())? != Some(b':') {
        return Err(ReadError::malformed("bad JSON: expected `:`").on_line(input.line()));
    }
    input.consume(1);
    extent::skip(input, |byte| byte.is_ascii_whitespace())?;
    Ok(name)
}
