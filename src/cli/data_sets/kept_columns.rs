//! `ninefold convert --keep-columns`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use super::columns::{extend_csv, extend_json};
use crate::cli::pipeline::{Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status};
use crate::format::{Alphabet, Field, Grid, Keep, Record};
use crate::{Digit, Symmetry};

/// The column that `convert --canonical` adds.
pub(in crate::cli) const AUTOMORPHISMS: &str = "automorphisms";

/// Has `write` write a row with the columns `own` for each puzzle, and adds the other columns of its record.
/// If it gives a symmetry, that moves their grids too. The rows are CSV if `is_csv`, and otherwise JSON Lines.
pub(in crate::cli) fn run(
    pipeline: &PipelineArgs,
    is_csv: bool,
    own: &[&str],
    alphabet: &Alphabet,
    write: impl Fn(Puzzle<'_>, &mut Output) -> Option<Symmetry> + Sync,
) -> Result<Status, CliError> {
    pipeline.begin("")?;
    let work = |puzzle: Puzzle<'_>, output: &mut Output| {
        let symmetry = write(puzzle, output);
        let record = puzzle.record.ok().filter(|_| !output.text.is_empty())?;
        let (row, mut columns) = (std::mem::take(&mut output.text), other_columns(record, own));
        for column in &mut columns {
            let Some(symmetry) = &symmetry else { break };
            match Grid::of(column, record) {
                Grid::None => {}
                Grid::Values(values) => move_grid(column, &values, record, symmetry, alphabet),
                Grid::Some => {
                    let name = &column.name;
                    output.fail(
                        puzzle,
                        format_args!("'{name}' has a grid among other text, which cannot be moved with the puzzle"),
                    );
                    return None;
                }
            }
        }
        Some((row, columns, record.line()))
    };
    let mut table = Table { own, others: None, homeless: HashSet::new() };
    let gathered = pipeline.reading(|reader| reader.keeping(Keep::Fields)).gather(work, |source, row, output| {
        let Some((row, columns, line)) = row else { return Ok(()) };
        if !is_csv {
            output.text.extend(row);
            columns.iter().for_each(|column| extend_json(&mut output.text, &column.name, &as_json(column)));
            return Ok(());
        }
        for name in table.write(&row, &columns, &mut output.text) {
            let reason = "is left out, as the first puzzle set the heading without it; --format jsonl keeps it";
            output.note(Status::Failure, format!("{}:{line}: the column '{name}' {reason}", source.name()));
        }
        Ok(())
    })?;
    if is_csv && table.others.is_none() {
        writeln!(io::stdout(), "{}", own.join(","))?;
    }
    Ok(gathered.status)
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

/// The columns that were not read as part of the puzzle. A name that is taken gets `_2`, or the next number.
fn other_columns(record: &Record, own: &[&str]) -> Vec<Field> {
    // A count from an earlier `convert --canonical` is the same as the new one.
    let is_repeated = |field: &Field| *field.name == *AUTOMORPHISMS && own.contains(&AUTOMORPHISMS);
    let is_kept = |field: &&Field| !field.is_inner && !is_repeated(field);
    let mut columns =
        Vec::from_iter(record.original().into_iter().flat_map(|original| &original.fields).filter(is_kept).cloned());
    let mut taken: HashSet<Arc<str>> = own.iter().map(|&name| name.into()).collect();
    let mut number = 1;
    for column in &mut columns {
        let name = column.name.clone();
        while !taken.insert(column.name.clone()) {
            number += 1;
            column.name = format!("{name}_{number}").into();
        }
    }
    columns
}

fn as_json(column: &Field) -> String {
    if column.is_json { column.value.to_string() } else { Value::from(&*column.value).to_string() }
}

struct Table<'a> {
    own: &'a [&'a str],
    /// The rest of the heading, once it is written.
    others: Option<Vec<Arc<str>>>,
    /// The columns that have been reported as having no place in it.
    homeless: HashSet<Arc<str>>,
}

impl Table<'_> {
    /// Writes a row, after the heading if it is the first. Gives the columns that newly turn out to have no place.
    fn write<'c>(&mut self, row: &[u8], columns: &'c [Field], text: &mut Vec<u8>) -> Vec<&'c str> {
        let others = self.others.get_or_insert_with(|| {
            text.extend(self.own.join(",").bytes().chain([b'\n']));
            extend_csv(text, columns.iter().map(|column| &*column.name));
            columns.iter().map(|column| column.name.clone()).collect()
        });
        let field = |column: &'c Field| if column.is_json && *column.value == *"null" { "" } else { &column.value };
        text.extend(row);
        if columns.iter().map(|column| &column.name).eq(others.iter()) {
            extend_csv(text, columns.iter().map(field));
            return Vec::new();
        }
        let named = |name: &Arc<str>| columns.iter().find(|column| column.name == *name).map_or("", field);
        extend_csv(text, others.iter().map(named));
        let lost = columns.iter().filter(|column| !field(column).is_empty() && !others.contains(&column.name));
        lost.filter(|column| self.homeless.insert(column.name.clone())).map(|column| &*column.name).collect()
    }
}
