//! `ninefold check --by`.

use std::collections::HashMap;

use crate::cli::CliError;
use crate::cli::pipeline::Puzzle;
use crate::dataset::{Grade, Tally, accuracy};
use crate::text::{Table, grouped, quoted};

#[derive(Debug, clap::Args)]
pub(super) struct GroupArgs {
    /// Also give the accuracy for each value of this column of the puzzles
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// With --by, group a column of numbers into bands that start at these
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', requires = "by", allow_hyphen_values = true)]
    bands: Vec<f64>,
}

impl GroupArgs {
    pub(super) fn groups(&self) -> Result<Option<Groups>, CliError> {
        if !self.bands.is_sorted_by(|a, b| a < b) || self.bands.iter().any(|start| !start.is_finite()) {
            return Err(CliError::new("--bands takes rising numbers, such as 2,5,8"));
        }
        let groups =
            |column: &String| Groups { column: column.clone(), bands: self.bands.clone(), ..Groups::default() };
        Ok(self.by.as_ref().map(groups))
    }
}

#[derive(Default)]
pub(super) struct Groups {
    column: String,
    bands: Vec<f64>,
    is_found: bool,
    /// By name, with the number that each is ordered by.
    tallies: HashMap<String, (f64, Tally)>,
}

impl Groups {
    pub(super) fn add(&mut self, puzzle: Puzzle<'_>, grade: &Grade) {
        let field = puzzle.fields().iter().find(|field| field.name.trim().eq_ignore_ascii_case(self.column.trim()));
        self.is_found |= field.is_some();
        let (name, order) = self.group_of(field.map_or("", |field| field.value.trim()));
        self.tallies.entry(name).or_insert_with(|| (order, Tally::default())).1.add(grade);
    }

    /// Numbers come first, and then words.
    fn group_of(&self, value: &str) -> (String, f64) {
        // Many countries' spreadsheets write a decimal comma.
        let number = value.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
        match number.map(|number| (number, self.bands.split_at(self.bands.partition_point(|&start| start <= number)))) {
            None if value.is_empty() || value == "null" => ("(none)".to_owned(), f64::INFINITY),
            None => (value.to_owned(), f64::MAX),
            Some((number, ([], []))) => (value.to_owned(), number),
            Some((_, ([], [end, ..]))) => (format!("under {end}"), f64::MIN),
            Some((_, ([.., start], [end, ..]))) => (format!("{start} to under {end}"), *start),
            Some((_, ([.., start], []))) => (format!("{start} and over"), *start),
        }
    }

    pub(super) fn table(&self) -> Result<Table, CliError> {
        if !self.is_found {
            return Err(CliError::new(format!("the puzzles have no column {} to group by", quoted(&self.column))));
        }
        let mut groups = Vec::from_iter(&self.tallies);
        groups.sort_by(|(a, (first, _)), (b, (second, _))| first.total_cmp(second).then(a.cmp(b)));
        let headings = [&self.column, "puzzles", "correct", "wrong", "missing", "accuracy", "cells", "blank cells"];
        let mut table = Table::new(headings).align_right(1..headings.len());
        for (name, (_, tally)) in groups {
            let (counts, cells) = ([tally.puzzles(), tally.correct, tally.wrong, tally.missing], tally.cells);
            let shares =
                [(tally.correct, tally.puzzles()), (cells.right, cells.all), (cells.blanks_right, cells.blanks)];
            let shares = shares.map(|(part, whole)| accuracy(part, whole));
            table.row([name.clone()].into_iter().chain(counts.map(grouped)).chain(shares));
        }
        Ok(table)
    }
}
