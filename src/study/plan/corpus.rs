//! The `[[corpus]]` tables of a study file.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use serde::Deserialize;
use toml::Spanned;

use super::Document;
use super::sweep::{self, OneOrMore, XValues};
use crate::study::corpus::Recipe;
use crate::study::error::Result;
use crate::study::{EntrantInfo, Provenance, Puzzles, Reading, Settings, SweepPoint};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[corpus]] table")]
pub(super) struct CorpusTable {
    name: Option<String>,
    builtin: Option<Spanned<String>>,
    path: Option<OneOrMore>,
    generate: Option<Spanned<Recipe>>,
    layout: Option<String>,
    alphabet: Option<String>,
    puzzle_column: Option<String>,
    #[serde(default)]
    ignore_unread: bool,
    sample: Option<NonZeroUsize>,
    timeout: Option<Spanned<String>>,
    x: Option<Spanned<XValues>>,
    series: Option<Spanned<OneOrMore>>,
}

impl CorpusTable {
    /// The texts that say which puzzles it has.
    fn source_texts(&mut self) -> impl Iterator<Item = &mut String> {
        (self.builtin.iter_mut().map(Spanned::get_mut))
            .chain(self.path.iter_mut().flat_map(OneOrMore::texts))
            .chain(self.generate.iter_mut().flat_map(|recipe| recipe.get_mut().texts()))
            .chain(&mut self.layout)
    }

    /// The table for one point of its sweep.
    fn at(&self, point: &SweepPoint) -> Self {
        let mut table = self.clone();
        table.source_texts().for_each(|text| *text = point.fill(text));
        table.name = Some(point.name(self.name.as_deref()));
        table
    }
}

impl Document<'_> {
    /// A corpus for each table, or for each point of its sweep.
    pub(super) fn corpora(
        &self,
        tables: Vec<Spanned<CorpusTable>>,
        settings: &Settings,
        entrants: &[EntrantInfo],
    ) -> Result<Vec<Puzzles>> {
        let (mut plans, mut taken, mut to_generate) = (Vec::new(), HashSet::new(), 0_usize);
        for table in tables {
            let (span, table) = (table.span(), table.into_inner());
            for point in self.points(&table)? {
                if let Some(SweepPoint { series, x }) = &point
                    && !taken.insert((series.clone(), x.to_bits()))
                {
                    let advice = "give each `series` one corpus for each x";
                    return Err(self.error(span, format!("a second corpus at x = {x} in one series: {advice}")));
                }
                let table = point.as_ref().map_or_else(|| table.clone(), |point| table.at(point));
                // Generating comes before the study's own check of its size, and could take for ever.
                let count = table.generate.as_ref().map_or(0, |recipe| recipe.get_ref().count.get());
                to_generate = to_generate.saturating_add(count);
                settings.check_size(to_generate, entrants).map_err(|error| self.error(span.clone(), error))?;
                let source = self.source(&table, span.clone(), settings.seed)?;
                let mut puzzles = table.name.into_iter().fold(Puzzles::known(Ok(source)), Puzzles::name);
                (puzzles.sample, puzzles.timeout) = (table.sample.map(NonZeroUsize::get), self.timeout(table.timeout)?);
                (puzzles.sweep, puzzles.line) = (point, Some(self.line(span.clone())));
                plans.push(puzzles);
            }
        }
        Ok(plans)
    }

    /// Every pair of a table's series and x values. A table outside any sweep has the one point `None`.
    fn points(&self, table: &CorpusTable) -> Result<Vec<Option<SweepPoint>>> {
        let Some(x) = &table.x else {
            return match &table.series {
                Some(series) => Err(self.error(series.span(), "a corpus in a `series` needs an `x` value too")),
                None => Ok(vec![None]),
            };
        };
        let values = x.get_ref().list().map_err(|error| self.error(x.span(), error))?;
        let names = table.series.as_ref().map_or(vec![String::new()], |series| series.get_ref().clone().into_list());
        let series_span = table.series.as_ref().map_or(x.span(), Spanned::span);
        if names.is_empty() {
            return Err(self.error(series_span, "the list of series is empty"));
        }
        // Otherwise the same puzzles would be drawn as different points.
        for (count, mark, span) in [(values.len(), sweep::X, x.span()), (names.len(), sweep::SERIES, series_span)] {
            if count > 1 && !table.clone().source_texts().any(|text| text.contains(mark)) {
                let message = format!("there are {count} values, but no {mark} in `path`, `generate` or `builtin`");
                return Err(self.error(span, message));
            }
        }
        let of_series = |series: String| values.iter().map(move |&x| Some(SweepPoint { series: series.clone(), x }));
        Ok(names.into_iter().flat_map(of_series).collect())
    }

    fn source(&self, table: &CorpusTable, span: std::ops::Range<usize>, seed: u64) -> Result<Provenance> {
        let CorpusTable { builtin, path, generate, layout, alphabet, puzzle_column, ignore_unread, .. } = table.clone();
        let reading = Reading { layout, alphabet, puzzle_column, ignore_unread: Some(ignore_unread) };
        match (builtin, path, generate) {
            (None, Some(path), None) => {
                Provenance::pool(path.into_list(), self.base, reading).map_err(|error| self.at(span, error))
            }
            (Some(_), None, None) | (None, None, Some(_)) if reading != Reading::strict() => Err(self.error(
                span,
                "`layout`, `alphabet`, `puzzle_column` and `ignore_unread` are for a corpus with a `path`; `generate` has its own `layout`",
            )),
            (Some(name), None, None) => Provenance::builtin(name.get_ref()).map_err(|error| self.error(name.span(), error)),
            (None, None, Some(recipe)) => {
                let (span, mut generate) = (recipe.span(), recipe.into_inner());
                generate.seed.get_or_insert(seed);
                generate.check().map_err(|error| self.error(span, error))?;
                Ok(Provenance::Generated { generator: generate.command(), generate })
            }
            _ => Err(self.error(span, "a corpus needs either `builtin` or `path` or `generate`, and only one")),
        }
    }
}
