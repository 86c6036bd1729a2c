//! The input's columns in a row of output.

use std::collections::{HashMap, HashSet};

use serde_json::json;

use super::Solutions;
use crate::cli::pipeline::Puzzle;
use crate::format::{Alphabet, Field, GridInField, Record, Role, Row, print};
use crate::text::quoted;
use crate::{Digit, Symmetry};

/// The column that `convert --canonical` adds.
pub(in crate::cli) const AUTOMORPHISMS: &str = "automorphisms";

pub(super) struct Kept<'a> {
    pub own: &'a [&'static str],
    pub picked: &'a [String],
    pub solutions: Solutions,
    pub image: Option<(&'a Symmetry, &'a Alphabet)>,
}

impl Kept<'_> {
    /// The row with the puzzle's other columns, or with those of the picked ones that it has.
    pub(super) fn add_to(&self, mut row: Row, puzzle: Puzzle<'_>) -> Result<Row, String> {
        if puzzle.fields().is_empty() && self.picked.is_empty() {
            return Ok(row);
        }
        let (others, mut names) =
            (puzzle.fields().iter().filter(|field| !self.is_in_row(field)), Names::of(self.own, &row));
        let mut aliases = Vec::from_iter(
            puzzle.fields().iter().filter_map(|field| Some((&*field.name, self.alias(field)?.to_owned()))),
        );
        for field in others {
            if *field.name == *"solution"
                && field.role == Role::Solution
                && field.is_inner
                && self.own.contains(&"solution")
            {
                if self.solutions == Solutions::Kept {
                    row.set("solution", &*field.value);
                }
                continue;
            }
            let name = names.free(&field.name);
            // Only what the verb has worked out comes before the input's column of the same name.
            let is_meant = self.picked.iter().any(|picked| **picked == *field.name)
                && (self.solutions == Solutions::Converted || *field.name == *"label");
            aliases.extend(is_meant.then(|| (&*field.name, name.clone())));
            if self.picked.is_empty() || is_meant || self.picked.contains(&name) {
                let moved = self.moved(field, puzzle)?;
                let field = moved.as_ref().unwrap_or(field);
                row = if field.is_json { row.with_json(name, &field.value) } else { row.with(name, &*field.value) };
            }
        }
        if self.picked.is_empty() {
            return Ok(row);
        }
        let own_name = puzzle.record.ok().and_then(|record| record.original()?.name.as_deref());
        aliases.extend(own_name.map(|name| (name, "puzzle".to_owned())));
        let source = |name: &'_ str| aliases.iter().find(|alias| alias.0 == name).map(|alias| alias.1.as_str());
        // Without its column, the layout must stay with the cells.
        if !self.picked.iter().any(|name| source(name).unwrap_or(name) == "layout")
            && puzzle.record.is_ok_and(|record| print::needs_layout(record.board()))
        {
            row.set("puzzle", format!("{}@{}", row.text("puzzle"), row.text("layout")));
        }
        // JSON leaves out what a puzzle lacks, though the column is known.
        for name in self.own.iter().filter(|name| !row.has(name)).collect::<Vec<_>>() {
            row.set(name, serde_json::Value::Null);
        }
        Ok(row.picking(self.picked.iter().map(|name| (name.as_str(), source(name).unwrap_or(name)))))
    }

    /// The verb's own column that holds what a field said.
    fn alias(&self, field: &Field) -> Option<&'static str> {
        match field.role {
            Role::Layout => Some("layout"),
            Role::Label if field.is_inner => Some("label"),
            Role::Solution if field.is_inner && self.solutions == Solutions::Converted => Some("solution"),
            _ => None,
        }
    }

    fn is_in_row(&self, field: &Field) -> bool {
        // A count from an earlier `convert --canonical` is the same as the new one.
        let is_repeated = *field.name == *AUTOMORPHISMS && self.own.contains(&AUTOMORPHISMS);
        // Regions and cages are in the layout, so they come out again only if they are asked for.
        let is_picked = self.image.is_none() && self.picked.iter().any(|name| **name == *field.name);
        self.alias(field).is_some() || is_repeated || field.is_inner && field.role != Role::Solution && !is_picked
    }

    fn moved(&self, field: &Field, puzzle: Puzzle<'_>) -> Result<Option<Field>, String> {
        let Some(((symmetry, alphabet), record)) = self.image.zip(puzzle.record.ok()) else { return Ok(None) };
        match GridInField::of(field, record) {
            GridInField::None => Ok(None),
            GridInField::Values(values) => {
                let mut field = field.clone();
                move_grid(&mut field, &values, record, symmetry, alphabet);
                Ok(Some(field))
            }
            GridInField::Some => Err(format!(
                "{} has a grid among other text, which cannot be moved with the puzzle: leave it out with --columns",
                quoted(&field.name)
            )),
        }
    }
}

/// The names that are taken, and the last number that was added to each.
struct Names(HashSet<String>, HashMap<String, usize>);

impl Names {
    fn of(own: &[&str], row: &Row) -> Self {
        Self(own.iter().copied().chain(row.names()).map(String::from).collect(), HashMap::new())
    }

    /// A name that is taken gets `_2`, or the next number.
    fn free(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.0.insert(name.clone()) {
            let number = self.1.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}

/// Writes a column's grid again under a symmetry, as an array if it was one.
fn move_grid(column: &mut Field, values: &[u8], record: &Record, symmetry: &Symmetry, alphabet: &Alphabet) {
    let (layout, mut moved) = (record.board().layout(), vec![None; values.len()]);
    // A mask of the givens has no digits to rename.
    let is_mask = values.iter().all(|&value| value <= 1) && values.iter().filter(|&&value| value == 1).count() > 1;
    for (&cell, &value) in layout.cells().iter().zip(values) {
        let rename = |digit| if is_mask { digit } else { symmetry.apply_to_digit(digit) };
        moved[symmetry.apply_to_cell(cell).index()] = Digit::new(value).map(rename);
    }
    let numbers = Vec::from_iter(moved.iter().map(|digit| digit.map_or(0, Digit::get)));
    let blank = if column.value.contains('0') { "0" } else { "." };
    let symbols = Vec::from_iter(
        moved.iter().map(|digit| digit.map_or(blank.into(), |digit| alphabet.spell(digit, layout.side()))),
    );
    column.is_json &= column.value.starts_with('[');
    column.value = match column.value.replace(char::is_whitespace, "").as_bytes() {
        [b'[', b'[', ..] => json!(Vec::from_iter(numbers.chunks(layout.side()))).to_string(),
        [b'[', ..] => json!(numbers).to_string(),
        _ => symbols.join(if symbols.iter().all(|symbol| symbol.len() == 1) { "" } else { " " }),
    }
    .into();
}
