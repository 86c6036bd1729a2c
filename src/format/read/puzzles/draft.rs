//! Accounting for each field beside a puzzle: it is obeyed, or has no bearing on the answer, or is noted as unread.

use super::grids::SECOND_PUZZLE;
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content, FEWEST_CELLS, is_in_field_separator};
use crate::format::read::doubts::{givens, has_givens, is_region_map};
use crate::format::read::entry::{Entry, Field, Form, Original, Written};
use crate::format::read::fields::{has_blanks, is_absent, is_board, is_off, switch};
use crate::format::read::names::{Role, words};
use crate::format::read::notation::{self, Notation, Puzzle, Stated, Unread};
use crate::format::read::settings::Settings;
use crate::format::read::text::{bare, cleaned};
use crate::text::quoted;

/// The switches that can be obeyed, by their names without punctuation.
const SWITCHES: [(&str, &str); 6] = [
    ("antiknight", "+anti-knight"),
    ("antiking", "+anti-king"),
    ("disjointgroup", "+disjoint-groups"),
    ("nonconsecutive", "+non-consecutive"),
    ("diagonal", "+x"),
    ("windoku", "+windoku"),
];

/// Whether a name is such as `is_x` or `hasCages`, under which 1 means yes.
fn is_question(name: &str) -> bool {
    matches!(&words(name)[..], [first, _, ..] if ["i", "ha"].contains(&first.as_str()))
}

/// Where in the input a puzzle stands, which bears on whether it may be cut short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Within,
    Last,
    LastWithoutLineEnd,
}

#[derive(Clone)]
pub(in crate::format::read) struct Draft {
    pub(super) puzzle: Puzzle,
    pub(super) form: Form,
    pub(super) line: u64,
    pub(super) label: Option<String>,
    pub(super) original: Original,
    pub(super) answer: Option<Field>,
    /// The fields that look like boards. What they are shows only beside the puzzle's own.
    pub(super) grids: Vec<(Field, Cells)>,
    pub(super) warning: Option<&'static str>,
    pub(super) place: Place,
    /// Whether a neighbour gave it its regions.
    pub(super) has_map: bool,
    /// Whether a copy has gone on, as its sender was waiting, and whether more of it has come since.
    pub(super) is_delivered: bool,
    pub(super) has_late_part: bool,
}

impl Draft {
    pub(super) fn of(entry: Entry, settings: &Settings) -> Result<Self, ReadError> {
        let Entry { form, line, puzzle, mut title, mut original, answer } = entry;
        // In a training set, the label is the solution.
        let is_grid = |text: &str| text.len() > FEWEST_CELLS * 2 && is_board(text, settings) && !has_blanks(text);
        for field in original.fields.iter_mut().filter(|field| field.role == Role::Label && is_grid(&field.value)) {
            (field.role, title) = (Role::Solution, None);
        }
        let mut take = |role| {
            let field = original.fields.iter_mut().find(|field| field.role == role)?;
            // The record has it, so it is no column to be kept.
            field.is_inner = true;
            Some(field.value.clone())
        };
        let label = take(Role::Label).map(|label| label.to_string()).or(title).filter(|label| !label.is_empty());
        let solution = take(Role::Solution).map(|text| bare(&cleaned(&text))).filter(|text| !is_absent(text));
        let fault = |error: ReadError, fields: &[Field]| error.on_line(line).labelled(label.clone()).beside(fields);
        let mut puzzle = match puzzle {
            Written::Cells(cells) => Puzzle::new(cells),
            Written::Text(text, column) => {
                notation::decode(&text, line, column).map_err(|error| fault(error, &original.fields))?
            }
            Written::Nothing(reason) => return Err(fault(ReadError::malformed(reason), &original.fields)),
        };
        puzzle.solution = solution.map(|text| Cells::of_field(&text, line, None)).or(puzzle.solution);
        let mut fields = std::mem::take(&mut original.fields);
        let mut draft = Self {
            label: label.clone().or(puzzle.title.take()),
            puzzle,
            form,
            line,
            original,
            answer,
            grids: Vec::new(),
            warning: None,
            place: Place::Within,
            has_map: false,
            is_delivered: false,
            has_late_part: false,
        };
        for index in 0..fields.len() {
            // A puzzle's own switch comes before that of the file.
            let (nearer, field) = (&fields[..index], &fields[index]);
            let turns_off = |near: &Field| near.name == field.name && is_off(&near.value);
            if switch(&field.value) != Some(true) || !nearer.iter().any(turns_off) {
                fields[index].is_inner |= draft.account_for(field, settings).map_err(|error| fault(error, &fields))?;
            }
        }
        let rest_of_layout = draft.label.as_deref().filter(|label| notation::is_addition(label));
        draft.puzzle.unread.extend(rest_of_layout.map(|label| Unread::hint(quoted(label))));
        draft.original.fields = fields;
        Ok(draft)
    }

    /// Says whether the field has become a part of the layout.
    fn account_for(&mut self, field: &Field, settings: &Settings) -> Result<bool, ReadError> {
        let (role, name) = (field.role, || describe(field));
        if role == Role::Label || role == Role::Solution || field.is_bulk() {
            return Ok(false);
        }
        let text = &bare(&cleaned(&field.value));
        let is_list = text.starts_with(['[', '{']);
        let grid = as_grid(text, self.line, settings);
        let is_map = |cells: &&Cells| {
            let is_asked_for = settings.wants_regions() && self.puzzle.layouts.is_empty();
            role == Role::Regions || role != Role::Attempt && (is_asked_for || is_region_map(&cells.labels()))
        };
        match role {
            Role::Layout if !is_absent(text) => self.puzzle.layouts.push(Stated::Text(text.clone())),
            _ if is_off(text) || role == Role::Attempt && grid.is_none() => return Ok(role == Role::Layout),
            Role::BoxHeight | Role::BoxWidth => {
                let own = text.parse::<f64>().map_or(1, |length| length as usize).max(1);
                let other = self.puzzle.cells.len().isqrt() / own;
                let (height, width) = if role == Role::BoxHeight { (own, other) } else { (other, own) };
                self.puzzle.layouts.push(Stated::Text(format!("{height}x{width}")));
            }
            _ if notation::is_layout(text) => self.puzzle.layouts.push(Stated::Text(text.clone())),
            _ => {
                if let Some(notation) = Notation::of(text) {
                    self.add_notation(notation, text, field, settings)?;
                    return Ok(notation == Notation::Cages);
                } else if let Some(labels) = grid.as_ref().filter(is_map) {
                    self.puzzle.layouts.push(Stated::regions(labels)?);
                    return Ok(true);
                }
                let is_on = switch(text) == Some(true)
                    || ["1", "1.0"].contains(&text.as_str()) && (role == Role::Rule || is_question(&field.name));
                let has_cells = text.contains(char::is_numeric) && (is_list || text.parse::<f64>().is_err());
                let unread = match (role, grid) {
                    (Role::Fact | Role::Attempt, None) => None,
                    _ if is_on => self.turn_on(&field.name).then(|| Unread::hint(format!("the switch {}", name()))),
                    (Role::Rule, _) if has_cells || is_list => Some(Unread::data(name())),
                    (Role::RuleIfList | Role::Regions, _) if text.starts_with('[') => Some(Unread::data(name())),
                    (Role::Description, _) if is_list && has_cells => Some(Unread::data(name())),
                    (Role::Rule | Role::Description, _) => {
                        self.puzzle.notes.rules_text.get_or_insert_with(|| field.value.to_string());
                        Some(Unread::hint(format!("{} ({})", name(), quoted(text))))
                    }
                    (_, Some(cells)) => {
                        self.grids.push((field.clone(), cells));
                        None
                    }
                    _ if is_list && text.replace(' ', "").contains("\"cells\":[") => Some(Unread::data(name())),
                    // The members of an object have been fields of their own, unless it came as a string.
                    _ if is_list && (!field.is_json || text.starts_with('[')) => {
                        let is_rule = |word| matches!(Role::of(word), Role::Rule | Role::Layout | Role::Regions);
                        text.split(['"', '\'']).any(is_rule).then(|| Unread::hint(name()))
                    }
                    _ => None,
                };
                if field.name.eq_ignore_ascii_case("author") {
                    self.puzzle.notes.author = Some(field.value.to_string());
                }
                self.puzzle.unread.extend(unread);
                return Ok(false);
            }
        }
        Ok(role == Role::Layout)
    }

    /// Obeys a switch, or says that it is unknown.
    fn turn_on(&mut self, name: &str) -> bool {
        let is_filler = |word: &String| ["i", "ha", "sudoku", "rule", "constraint"].contains(&word.as_str());
        // f-puzzles has `diagonal+` and `diagonal-`, for one each.
        let is_plain = name.trim().ends_with(char::is_alphabetic);
        let name = String::from_iter(words(name).into_iter().filter(|word| !is_filler(word)));
        let addition = SWITCHES.iter().find(|(known, _)| is_plain && *known == name);
        self.puzzle.layouts.extend(addition.map(|&(_, addition)| Stated::Text(addition.to_owned())));
        addition.is_none()
    }

    /// A link or a killer beside some cells gives their rules, if it has their givens.
    fn add_notation(
        &mut self,
        notation: Notation,
        text: &str,
        field: &Field,
        settings: &Settings,
    ) -> Result<(), ReadError> {
        if !notation.is_readable() {
            self.puzzle.unread.push(Unread::hint(format!("the link in {}", describe(field))));
            return Ok(());
        }
        let other = notation::decode(text, self.line, None)?;
        let is_named = notation == Notation::Cages || field.role == Role::Rule;
        // Such as me@3x3.
        let is_word = other.cells.len() < FEWEST_CELLS.min(self.puzzle.cells.len()) && !other.has_own_rules;
        if !is_word && !self.merge(other, is_named) && (is_named || settings.puzzle_column.is_none()) {
            self.puzzle.unread.push(Unread::data(format!("{SECOND_PUZZLE} in {}", describe(field))));
        }
        Ok(())
    }

    /// Adds what `other` says of the same puzzle, and says whether it can be that.
    pub(super) fn merge(&mut self, other: Puzzle, is_named_as_part: bool) -> bool {
        let (ours, theirs) = (self.puzzle.cells.sketch(), other.cells.sketch());
        let is_plain = !matches!(other.cells, Cells::Decoded(Content::Candidates(_)));
        let are_two = self.puzzle.has_own_rules && other.has_own_rules && self.puzzle.layouts != other.layouts;
        if are_two || !is_plain || !has_givens(&ours, &theirs) {
            return false;
        }
        if givens(&ours) > givens(&theirs) && !is_named_as_part {
            self.puzzle.unread.push(Unread::hint("whether the rules beside these cells are theirs".to_owned()));
        }
        let puzzle = &mut self.puzzle;
        puzzle.layouts.extend(other.layouts);
        puzzle.unread.extend(other.unread);
        puzzle.solution = puzzle.solution.take().or(other.solution);
        puzzle.has_own_rules |= other.has_own_rules;
        puzzle.notes.fpuzzles = puzzle.notes.fpuzzles.take().or(other.notes.fpuzzles);
        self.label = self.label.take().or(other.title);
        true
    }

    /// Whether its cells are the labels of regions.
    pub(super) fn is_map(&self) -> bool {
        is_region_map(&self.puzzle.cells.labels())
    }
}

pub(super) fn describe(field: &Field) -> String {
    if field.name.is_empty() { "a field of this line".to_owned() } else { quoted(&field.name) }
}

/// The cells of a field that is as long as some board.
fn as_grid(text: &str, line: u64, settings: &Settings) -> Option<Cells> {
    let fewest = settings.side().map_or(FEWEST_CELLS, |side| FEWEST_CELLS.min(side * side).max(4));
    let cells = (text.len() >= fewest).then(|| Cells::of_field(text, line, None))?;
    let is_cells = || {
        let is_word = |cells: &Cells| matches!(cells, Cells::Symbols { .. }) && !text.contains(' ');
        settings.wants_regions() && is_word(&cells)
            || is_board(&text.replace(is_in_field_separator, ""), settings)
            || is_region_map(&cells.labels())
    };
    (cells.len() >= fewest && cells.len().isqrt().pow(2) == cells.len() && is_cells()).then_some(cells)
}
