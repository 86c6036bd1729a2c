//! The frame of a plot, and how strategies share one or get one each.

use super::axis::Axis;
use super::pen::legend;
use super::svg::{Font, MARGIN, MUTED, RULE, Svg};
use super::{Pen, Series};

const HEIGHT: f64 = 250.0;
const PANEL_HEIGHT: f64 = 96.0;
const PANEL_COLUMNS: usize = 2;
/// The room left of a plot for the labels of its ticks, and for its title.
const TICK_ROOM: f64 = 48.0;
const TITLE_ROOM: f64 = 20.0;

/// An axis and its title, which may be empty.
pub(super) type Titled<'a> = (Axis, &'a str);

/// The two axes of a plot.
pub(super) struct Frame {
    pub x: Axis,
    pub y: Axis,
}

/// How a strategy is to be drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Own,
    /// In grey, behind another.
    Ghost,
}

impl Frame {
    /// Adds an empty plot with its grid at the bottom of the picture, between two edges.
    pub(crate) fn draw(svg: &mut Svg, (from, to): (f64, f64), height: f64, x: Titled<'_>, y: Titled<'_>) -> Self {
        let ((x, x_title), (y, y_title)) = (x, y);
        let left = from + TICK_ROOM + if y_title.is_empty() { 0.0 } else { TITLE_ROOM };
        let (right, top) = (to - 14.0, svg.bottom + 8.0);
        svg.bottom = top + height;
        let (x, y) = (x.over(left, right), y.over(svg.bottom, top));
        x.rule(svg, top, svg.bottom);
        for (level, label) in y.labels(|_| 16.0) {
            svg.line((left, level), (right, level), RULE, 1.0);
            svg.text(Font::NOTE.flush_right(), (left - 7.0, level), &label);
        }
        svg.line((left, top), (left, svg.bottom), MUTED, 1.0);
        if !y_title.is_empty() {
            svg.text(Font::LABEL.centred().reading_upwards(), (from + 5.0, top + height / 2.0), y_title);
        }
        x.draw_below(svg, x_title);
        Self { x, y }
    }

    pub(crate) fn at(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (self.x.at(x), self.y.at(y))
    }
}

/// Draws `all` in one frame with a key, the first on top. Too many for that get a small frame each, under their names.
///
/// `decorate` adds to each empty frame, and `draw` adds the series at an index.
pub(super) fn compare(
    svg: &mut Svg,
    all: &[&Series<'_>],
    (x, y): (Titled<'_>, Titled<'_>),
    with_lines: bool,
    decorate: impl Fn(&mut Svg, &Frame),
    draw: impl Fn(&mut Svg, &Frame, usize, Ink),
) {
    if all.len() <= Pen::DISTINCT {
        let frame = Frame::draw(svg, (MARGIN, svg.width - MARGIN), HEIGHT, x, y);
        decorate(svg, &frame);
        (0..all.len()).rev().for_each(|index| draw(svg, &frame, index, Ink::Own));
        return legend(svg, all.iter().map(|series| (series.pen, series.name.as_str())), with_lines);
    }
    let key = format!("Across: {}. Up: {}. Grey: the best, {}.", x.1, y.1, all[0].name);
    svg.paragraph(Font::NOTE, &key);
    svg.bottom += 6.0;
    let names: Vec<_> = all.iter().map(|series| (series.pen, series.name.as_str())).collect();
    panels(svg, PANEL_COLUMNS, &names, |svg, edges, index| {
        let frame = Frame::draw(svg, edges, PANEL_HEIGHT, (x.0.clone(), ""), (y.0.clone(), ""));
        if index > 0 {
            draw(svg, &frame, 0, Ink::Ghost);
        }
        draw(svg, &frame, index, Ink::Own);
    });
}

/// Lays out a panel for each strategy in rows, under its marker and name. `fill` adds one between two edges.
pub(super) fn panels(
    svg: &mut Svg,
    columns: usize,
    names: &[(Pen, &str)],
    mut fill: impl FnMut(&mut Svg, (f64, f64), usize),
) {
    let width = (svg.width - 2.0 * MARGIN) / columns as f64;
    for (row, names) in names.chunks(columns).enumerate() {
        let (left, y, mut name_height) = (|column| MARGIN + column as f64 * width, svg.bottom + 10.0, 0.0_f64);
        for (column, &(pen, name)) in names.iter().enumerate() {
            pen.mark(svg, &[(left(column) + 6.0, y)]);
            name_height = name_height.max(svg.lines(Font::LABEL, (left(column) + 17.0, y), width - 24.0, name));
        }
        for column in 0..names.len() {
            svg.bottom = y + name_height + 8.0;
            fill(svg, (left(column), left(column + 1)), row * columns + column);
        }
        svg.bottom += 4.0;
    }
}
