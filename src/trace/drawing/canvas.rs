//! The shapes that rules are drawn with. `rules.css` gives them their colours and widths.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

use quick_xml::escape::escape;

/// The side of a cell, as in `frame.js`.
pub(super) const CELL: f64 = 40.0;
/// The room that a clue takes outside the grid.
const CLUE: f64 = 32.0;
/// How far an outline lies inside its cells, and how much further for each other one that it meets there.
const INSETS: [f64; 3] = [3.5, 6.0, 8.5];
/// The radius of a circle with text in it.
pub(super) const CIRCLE: f64 = 13.0;
/// The width of a character of a label.
const LABEL_WIDTH: f64 = 7.0;

pub(super) type Point = (f64, f64);
/// A row and a column.
pub(super) type Position = (usize, usize);

/// From the bottom up, so that a large shape never hides a small one. The grid's lines lie above `Thread`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Shade,
    Disc,
    Band,
    Thread,
    Over,
    Label,
}

const LAYERS: [Layer; 6] = [Layer::Shade, Layer::Disc, Layer::Band, Layer::Thread, Layer::Over, Layer::Label];

pub(super) struct Canvas<'a> {
    pub side: usize,
    pub symbols: &'a [String],
    layers: [String; LAYERS.len()],
    /// To the left, above, to the right and below.
    pub margins: [f64; 4],
    /// How many things have been put at each point.
    crowds: HashMap<(i64, i64), usize>,
    /// How many outlines and labels each cell has.
    outlines: HashMap<Position, usize>,
    labels: HashMap<Position, usize>,
    /// How many bands the next one over each step between two cells must be wider than.
    bands: HashMap<[Position; 2], usize>,
}

pub(super) fn centre((row, column): Position) -> Point {
    ((column as f64 + 0.5) * CELL, (row as f64 + 0.5) * CELL)
}

/// The direction from one point to another, of length one.
pub(super) fn direction(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    if from == to { (1.0, 0.0) } else { (x / x.hypot(y), y / x.hypot(y)) }
}

/// The point that lies `ahead` in a direction, and `aside` to its right.
pub(super) fn offset((x, y): Point, (across, down): Point, ahead: f64, aside: f64) -> Point {
    (x + ahead * across - aside * down, y + ahead * down + aside * across)
}

fn rounded((x, y): Point) -> (i64, i64) {
    (x.round() as i64, y.round() as i64)
}

/// Counts one more at a place, and gives how many were there before.
fn join<K: Eq + std::hash::Hash>(counts: &mut HashMap<K, usize>, place: K) -> usize {
    let count = counts.entry(place).or_default();
    std::mem::replace(count, *count + 1)
}

impl<'a> Canvas<'a> {
    pub fn new(side: usize, symbols: &'a [String]) -> Self {
        let (crowds, outlines, labels, bands) = Default::default();
        Self { side, symbols, layers: Default::default(), margins: [0.0; 4], crowds, outlines, labels, bands }
    }

    /// What the digits show through, and what hides the grid's lines.
    pub fn markup(&self) -> [String; 2] {
        let (under, over) = self.layers.split_at(Layer::Over as usize);
        [under.concat(), over.concat()]
    }

    fn add(&mut self, layer: Layer, markup: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        _ = self.layers[layer as usize].write_fmt(markup);
    }

    /// Groups what `draw` draws under a name for the style and a title for the reader.
    pub fn figure(&mut self, name: &str, title: &str, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::take(&mut self.layers);
        draw(self);
        let drawn = std::mem::replace(&mut self.layers, before);
        for (layer, shapes) in LAYERS.into_iter().zip(drawn).filter(|drawn| !drawn.1.is_empty()) {
            let markup = &mut self.layers[layer as usize];
            // A later band is the wider, and so goes below.
            let place = if layer == Layer::Band { 0 } else { markup.len() };
            markup.insert_str(place, &format!(r#"<g data-rule="{name}"><title>{}</title>{shapes}</g>"#, escape(title)));
        }
    }

    /// A thick line through some cells, which is wider than any that runs between the same two.
    pub fn band(&mut self, cells: &[Position]) {
        let steps = || cells.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let inside = steps().filter_map(|step| self.bands.get(&step).copied()).max().unwrap_or(0);
        self.bands.extend(steps().map(|step| (step, inside + 1)));
        let class = ["band", "band wide", "band wider", "band widest"][inside.min(3)];
        self.line(Layer::Band, class, cells.iter().copied().map(centre));
    }

    pub fn line(&mut self, layer: Layer, class: &str, points: impl IntoIterator<Item = Point>) {
        let points = Vec::from_iter(points.into_iter().map(|(x, y)| format!("{x:.1} {y:.1}")));
        // A line of one point is a disc.
        self.add(layer, format_args!(r#"<path class="{class}" d="M{}L{}"/>"#, points[0], points.join(" ")));
    }

    pub fn circle(&mut self, layer: Layer, class: &str, (x, y): Point, radius: f64) {
        self.add(layer, format_args!(r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#));
    }

    pub fn rectangle(&mut self, layer: Layer, class: &str, (x, y): Point, width: f64, height: f64) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        let size = format!(r#"width="{width}" height="{height}""#);
        self.add(layer, format_args!(r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" {size}/>"#));
    }

    /// An arrow's head, or an inequality sign, whose tip points `towards`.
    pub fn chevron(&mut self, layer: Layer, class: &str, tip: Point, towards: Point, size: f64) {
        self.line(layer, class, [offset(tip, towards, -size, size), tip, offset(tip, towards, -size, -size)]);
    }

    pub fn text(&mut self, layer: Layer, class: &str, (x, y): Point, text: &str) {
        self.add(layer, format_args!(r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#, escape(text)));
    }

    /// Small text in the top left corner of the first of the cells, below any that is there and clear of a circle.
    pub fn label(&mut self, cells: &[Position], text: &str) {
        let Some(&cell) = cells.iter().min() else { return };
        let (width, below) = (LABEL_WIDTH * text.chars().count() as f64 + 1.0, join(&mut self.labels, cell) as f64);
        let (x, y) = centre(cell);
        let indent = if self.crowds.contains_key(&rounded((x - CELL / 2.0, y - CELL / 2.0))) { CIRCLE } else { 1.5 };
        let middle = (x - CELL / 2.0 + indent + width / 2.0, y - CELL / 2.0 + 6.5 + 10.0 * below);
        self.rectangle(Layer::Label, "backing", middle, width, 10.0);
        self.text(Layer::Label, "small", middle, text);
    }

    pub fn shade(&mut self, cells: &[Position]) {
        cells.iter().for_each(|&cell| self.rectangle(Layer::Shade, "solid", centre(cell), CELL, CELL));
    }

    pub fn area(&mut self, cells: &[Position]) {
        self.shade(cells);
        self.outline(cells);
    }

    /// A line just inside the edge of some cells, which need not be connected.
    pub fn outline(&mut self, cells: &[Position]) {
        let depth = cells.iter().map(|&cell| join(&mut self.outlines, cell)).max().unwrap_or(0);
        let (inset, inside) = (INSETS[depth % INSETS.len()], HashSet::<&Position>::from_iter(cells));
        let mut path = String::new();
        for &(row, column) in cells {
            let has =
                |down, across| inside.contains(&(row.wrapping_add_signed(down), column.wrapping_add_signed(across)));
            for (down, across) in [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&(d, a)| !has(d, a)) {
                // Each end stops short at an outer corner, runs on to an inner one, or meets the next cell's line.
                let end = |side: isize| {
                    let reach =
                        match (has(side * across, -side * down), has(down + side * across, across - side * down)) {
                            (false, _) => -inset,
                            (true, true) => inset,
                            (true, false) => 0.0,
                        };
                    let outwards = (across as f64, down as f64);
                    offset(centre((row, column)), outwards, CELL / 2.0 - inset, side as f64 * (CELL / 2.0 + reach))
                };
                let ((x0, y0), (x1, y1)) = (end(-1), end(1));
                _ = write!(path, "M{x0} {y0}L{x1} {y1}");
            }
        }
        self.add(Layer::Thread, format_args!(r#"<path class="outline" d="{path}"/>"#));
    }

    /// Takes a point, and gives how many things were there before.
    pub fn crowd_at(&mut self, point: Point) -> usize {
        join(&mut self.crowds, rounded(point))
    }

    /// A free point for a mark between two cells. Cells that share no edge are joined by a line.
    pub fn between(&mut self, a: Position, b: Position) -> Point {
        let (from, to) = (centre(a), centre(b));
        if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) > 1 {
            self.line(Layer::Thread, "tie", [from, to]);
        }
        // On the first cell's edge it hides no digit, as it might half-way along such a line.
        let towards = direction(from, to);
        let edge = offset(from, towards, CELL / 2.0 / towards.0.abs().max(towards.1.abs()), 0.0);
        offset(edge, towards, 0.0, [0.0, 12.0, -12.0][self.crowd_at(edge) % 3])
    }

    /// A free point outside the grid, for a clue that looks in at `first` by a step of `(across, down)` cells.
    pub fn outside(&mut self, first: Position, (across, down): Point) -> Point {
        let (size, (x, y)) = (self.side as f64 * CELL, centre(first));
        let (x, y) = (x - across * CELL, y - down * CELL);
        let beyond = (CLUE + 4.0) / 2.0 + CLUE * self.crowd_at((x, y)) as f64;
        let place = |at: f64| match at {
            ..0.0 => -beyond,
            _ if at > size => size + beyond,
            _ => at,
        };
        let (x, y) = (place(x), place(y));
        for (margin, reach) in self.margins.iter_mut().zip([-x, -y, x - size, y - size]) {
            *margin = margin.max(reach + (CLUE + 4.0) / 2.0);
        }
        (x, y)
    }
}
