//! `ninefold convert --keep-columns`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;

use serde_json::json;

use crate::cli::pipeline::{Output, PipelineArgs, Puzzle};
use crate::cli::{CliError, Status};
use crate::format::{Alphabet, Field, Format, GridInField, Keep, Record, Row, Style};
use crate::{Digit, Symmetry};

/// The column that `convert --canonical` adds.
pub(in crate::cli) const AUTOMORPHISMS: &str = "automorphisms";

/// Has `convert` make a row with the columns `own` of each puzzle, and adds the other columns of its record. If it gives a
/// symmetry, that moves their grids too.
pub(in crate::cli) fn run(
    pipeline: &PipelineArgs,
    style: &Style,
    own: &[&str],
    convert: impl Fn(&Record, Puzzle<'_>, &mut Output) -> Option<(Row, Option<Symmetry>)> + Sync,
) -> Result<Status, CliError> {
    pipeline.begin("")?;
    let work = |puzzle: Puzzle<'_>, output: &mut Output| {
        let record = puzzle.record.ok()?;
        let (mut row, symmetry) = convert(record, puzzle, output)?;
        for mut column in other_columns(record, own) {
            let name = column.name.to_string();
            match symmetry.as_ref().map(|symmetry| (symmetry, GridInField::of(&column, record))) {
                None | Some((_, GridInField::None)) => {}
                Some((symmetry, GridInField::Values(values))) => {
                    move_grid(&mut column, &values, record, symmetry, &style.alphabet);
                }
                Some((_, GridInField::Some)) => {
                    let fault = "has a grid among other text, which cannot be moved with the puzzle";
                    output.fail(puzzle, format_args!("'{name}' {fault}"));
                    return None;
                }
            }
            row = if column.is_json { row.with_json(name, &column.value) } else { row.with(name, &*column.value) };
        }
        Some((row, record.line()))
    };
    let (mut heading, mut homeless) = (None, HashSet::new());
    let gathered = pipeline.reading(|reader| reader.keeping(Keep::Fields)).gather(work, |source, row, output| {
        let Some((mut row, line)) = row else { return Ok(()) };
        let mut lost = Vec::new();
        if style.format == Format::Csv {
            let heading = heading.get_or_insert_with(|| {
                output.text.extend(Row::heading(row.names()).bytes());
                Vec::from_iter(row.names().map(String::from))
            });
            lost = row.fit_to(heading);
        }
        style.write_row(&row, &mut output.text);
        for name in lost.into_iter().filter(|name| homeless.insert(name.clone())) {
            let reason = "is left out, as the first puzzle set the heading without it; --format jsonl keeps it";
            output.note(Status::Failure, format!("{}:{line}: the column '{name}' {reason}", source.name()));
        }
        Ok(())
    })?;
    if style.format == Format::Csv && heading.is_none() {
        io::stdout().write_all(Row::heading(own.iter().copied()).as_bytes())?;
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
