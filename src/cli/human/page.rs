//! One self-contained page that shows each step on the grid.

use std::collections::HashMap;

use askama::Template;
use serde::Serialize;

use super::report::Report;
use crate::files::Kind;
use crate::format::{Alphabet, Record};
use crate::human::{Link, Step};
use crate::trace::{Drawing, describe};
use crate::{Cell, Digit, House, HouseKind};

/// The replay page's look, and then what this page adds to it.
const STYLE: &str = concat!(
    include_str!("../../trace/replay.css"),
    include_str!("../../trace/drawing/rules.css"),
    include_str!("../../trace/drawing/page.css"),
    include_str!("explain.css")
);
const SCRIPT: &str = concat!(include_str!("../../trace/frame.js"), include_str!("explain.js"));

pub(super) const PAGE: Kind = Kind {
    name: "a page of steps",
    begins: |head| {
        head.starts_with("<!doctype html>") && head.contains(r#"<meta name="generator" content="ninefold explain">"#)
    },
};

#[derive(Template)]
#[template(path = "cli/human/explain.html")]
struct Page<'a> {
    title: &'a str,
    description: String,
    headline: String,
    drawing: Drawing,
    steps: &'a [Step],
    data: Data,
}

/// The `Data` of `explain.js`.
#[derive(Serialize)]
struct Data {
    side: usize,
    symbols: Vec<String>,
    givens: Vec<u8>,
    marks: Vec<Vec<u8>>,
    houses: Vec<Vec<usize>>,
    regions: Vec<usize>,
    mistakes: Vec<usize>,
    steps: Vec<StepData>,
    inner: Vec<StepData>,
}

/// A cell and a digit.
type Mark = (usize, u8);

/// A mark, whether it holds, its causes, and the number of its inner step.
type LinkData = (Mark, bool, Vec<usize>, Option<usize>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct StepData {
    technique: &'static str,
    sentence: String,
    cells: Vec<usize>,
    digits: Vec<u8>,
    houses: Vec<usize>,
    placement: Option<Mark>,
    removals: Vec<Mark>,
    chains: Vec<Vec<LinkData>>,
    outline: String,
    branches: Vec<(String, String)>,
    contradiction: Option<Mark>,
}

/// The inner steps of a page, each once, though many branches may use it.
struct InnerSteps<'a> {
    alphabet: &'a Alphabet,
    numbers: HashMap<StepData, usize>,
    all: Vec<StepData>,
}

impl InnerSteps<'_> {
    fn data_of(&mut self, step: &Step) -> StepData {
        let mark = |(cell, digit): (Cell, Digit)| (cell.index(), digit.get());
        let mut link = |link: &Link| {
            let inner = link.inner.as_ref().map(|inner| self.number_of(inner));
            (mark((link.cell(), link.digit())), link.holds(), link.causes().to_vec(), inner)
        };
        let chains = step.chains().map(|chain| chain.iter().map(&mut link).collect()).collect();
        let parts = step.parts(self.alphabet).unwrap_or_default();
        StepData {
            technique: step.technique().name(),
            sentence: step.sentence(self.alphabet),
            cells: step.cells().into_iter().map(Cell::index).collect(),
            digits: step.digits().iter().map(Digit::get).collect(),
            houses: step.houses().map(House::index).collect(),
            placement: step.placement().map(mark),
            removals: step.removals().iter().copied().map(mark).collect(),
            chains,
            outline: parts.outline,
            branches: parts.branches,
            contradiction: parts.contradiction.map(mark),
        }
    }

    fn number_of(&mut self, step: &Step) -> usize {
        let data = self.data_of(step);
        *self.numbers.entry(data).or_insert_with_key(|data| {
            self.all.push(data.clone());
            self.all.len() - 1
        })
    }
}

pub(super) fn render(title: &str, record: &Record, report: &Report) -> askama::Result<String> {
    let position = record.position().and_then(Result::ok);
    let (board, alphabet) = (position.as_ref().unwrap_or(record.board()), record.alphabet());
    let (layout, side) = (board.layout(), board.layout().side());
    let cells_of = |house: House<'_>| house.cells().iter().map(|cell| cell.index()).collect::<Vec<_>>();
    let houses_of_kinds =
        |kinds: &[HouseKind]| layout.houses().filter(|house| kinds.contains(&house.kind())).map(House::index).collect();
    // The page strikes out what the givens rule out, as it does for each placement.
    let marks = |&cell: &Cell| board.candidates(cell).iter().map(Digit::get).collect();
    let mut inner = InnerSteps { alphabet, numbers: HashMap::new(), all: Vec::new() };
    let data = Data {
        side,
        symbols: layout.digits().iter().map(|digit| alphabet.spell(digit, side)).collect(),
        givens: layout.cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)).collect(),
        marks: layout.cells().iter().map(marks).collect(),
        houses: layout.houses().map(cells_of).collect(),
        regions: houses_of_kinds(&[HouseKind::Box, HouseKind::Region]),
        mistakes: report.mistakes.iter().map(|cell| cell.index()).collect(),
        steps: report.steps.iter().map(|step| inner.data_of(step)).collect(),
        inner: inner.all,
    };
    let (initial, rest) = report.status.split_at(1);
    Page {
        title,
        description: describe(board),
        drawing: Drawing::of(layout, &data.symbols),
        headline: format!("{}{rest}: {}", initial.to_uppercase(), report.summary),
        steps: &report.steps,
        data,
    }
    .render()
}
