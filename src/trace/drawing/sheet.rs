//! A puzzle as one picture to print: its title, its grid and rules, and the key.

use std::fmt::Write;

use quick_xml::escape::escape;
use unicode_width::UnicodeWidthStr;

use super::Drawing;
use super::canvas::{CELL, centre};
use crate::text::terminal_safe;
use crate::{Board, Cell, HouseKind};

const PADDING: f64 = 16.0;
/// The key is never narrower, however small the grid.
const NARROWEST: f64 = 360.0;
/// The size of a sample in the key, and of a line and a letter of its text.
const SAMPLE: (f64, f64) = (74.0, 27.0);
const LINE: f64 = 13.0;
const LETTER: f64 = 5.9;

const STYLE: &str = "text { font-family: sans-serif; fill: var(--ink); }
.thin, .cells { fill: none; stroke: #9aa2ae; }
.thick { fill: none; stroke: var(--ink); stroke-width: 2.4; stroke-linecap: square; }
.given, .marks { text-anchor: middle; dominant-baseline: central; }
.given { font-size: 24px; }
.marks { font-size: 9px; }
.words { font-size: 10px; }
.title { font-size: 15px; font-weight: 700; }
";

/// `symbols` spell the digits. The `words` go above the key.
pub(crate) fn sheet(board: &Board, symbols: &[String], title: Option<&str>, words: &[&str]) -> String {
    let (drawing, size) = (Drawing::of(board.layout(), symbols), board.layout().side() as f64 * CELL);
    let [left, top, right, bottom] = drawing.reach;
    let mut page = Page { body: String::new(), width: (left + size + right).max(NARROWEST), height: 0.0 };
    if let Some(title) = title {
        page.text("title", 0.0, 1.7, title);
        page.height += PADDING;
    }
    let (x, y) = (left + (page.width - left - size - right) / 2.0, page.height + top);
    let (under, over, lines, digits) = (&drawing.under, &drawing.over, lines(board), digits(board, symbols));
    _ = write!(page.body, r#"<g transform="translate({x} {y})"><g class="under">{under}</g>{lines}{over}{digits}</g>"#);
    page.height = y + size + bottom + PADDING / 2.0;
    for paragraph in words.iter().flat_map(|words| words.lines()).filter(|line| !line.trim().is_empty()) {
        page.text("words", 0.0, 1.0, paragraph);
        page.height += LINE / 2.0;
    }
    for entry in &drawing.key {
        let (y, (width, height)) = (page.height + 4.0, SAMPLE);
        if !entry.sample.is_empty() {
            _ = write!(page.body, r#"<svg y="{y}" width="{width}" height="{height}">{}</svg>"#, entry.sample);
            page.height = y;
        }
        page.text("words", SAMPLE.0 + 8.0, 1.0, &format!("{}. {}", entry.name, entry.meaning));
        page.height = if entry.sample.is_empty() { page.height + 3.0 } else { page.height.max(y + height) };
    }
    let (width, height) = (page.width + 2.0 * PADDING, page.height + 2.0 * PADDING);
    // Programs that print and edit SVG know no variables.
    let colours = [
        ("var(--ink)", "#000"),
        ("var(--paper)", "#fff"),
        ("var(--muted)", "#586374"),
        ("color: var(--colour);", ""),
        ("--colour:", "color:"),
    ];
    let style = colours
        .iter()
        .fold([STYLE, include_str!("rules.css")].concat(), |style, (name, value)| style.replace(name, value));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"-{PADDING} -{PADDING} {width} {height}\">\n\
         <style>{}</style>\n<rect x=\"-{PADDING}\" y=\"-{PADDING}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}\n</svg>\n",
        escape(&style),
        page.body
    )
}

struct Page {
    body: String,
    width: f64,
    /// So far.
    height: f64,
}

impl Page {
    /// SVG does not break lines, so they are broken here, by a generous width for each letter.
    fn text(&mut self, class: &str, x: f64, scale: f64, text: &str) {
        let room = ((self.width - x) / (LETTER * scale)) as usize;
        let (text, mut lines) = (terminal_safe(text).replace(['\u{fffe}', '\u{ffff}'], ""), vec![String::new()]);
        for piece in text.split_inclusive([' ', ',', '/', '+', '|']) {
            let pieces = Vec::from_iter(piece.chars());
            for piece in pieces.chunks(room / 2).map(String::from_iter) {
                match lines.last_mut().filter(|line| line.width() + piece.trim_end().width() <= room) {
                    Some(line) => *line += &piece,
                    None => lines.push(piece),
                }
            }
        }
        for line in lines {
            self.height += LINE * scale;
            _ = write!(
                self.body,
                r#"<text class="{class}" x="{x}" y="{:.1}">{}</text>"#,
                self.height - 3.0,
                escape(&line)
            );
        }
    }
}

/// The lines between the cells, thick where the box or region changes.
fn lines(board: &Board) -> String {
    let layout = board.layout();
    let region = |cell: Cell| {
        layout
            .houses_of(cell)
            .find(|house| matches!(house.kind(), HouseKind::Box | HouseKind::Region))
            .map(|house| house.index())
    };
    let (size, mut thin) = (layout.side() as f64 * CELL, String::new());
    let mut thick = format!("M0 0h{size}v{size}H0z");
    for &cell in layout.cells() {
        let (row, column) = (cell.row(), cell.column());
        for (before, direction) in
            [(layout.cell(row, column.wrapping_sub(1)), 'v'), (layout.cell(row.wrapping_sub(1), column), 'h')]
        {
            let Some(before) = before else { continue };
            let path = if region(before) == region(cell) { &mut thin } else { &mut thick };
            _ = write!(path, "M{} {}{direction}{CELL}", column as f64 * CELL, row as f64 * CELL);
        }
    }
    format!(r#"<path class="thin" d="{thin}"/><path class="thick" d="{thick}"/>"#)
}

fn digits(board: &Board, symbols: &[String]) -> String {
    let (layout, mut markup) = (board.layout(), String::new());
    let across = (layout.side() - 1).isqrt() + 1;
    for &cell in
        layout.cells().iter().filter(|&&cell| board.candidates(cell) != layout.digits() || board.given(cell).is_some())
    {
        let ((x, y), is_given) = (centre((cell.row(), cell.column())), board.given(cell).is_some());
        for digit in board.candidates(cell) {
            let shift =
                |place: usize| if is_given { 0.0 } else { ((place as f64 + 0.5) / across as f64 - 0.5) * (CELL - 6.0) };
            let (x, y) = (x + shift(digit.index() % across), y + shift(digit.index() / across));
            let class = if is_given { "given" } else { "marks" };
            _ = write!(
                markup,
                r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{}</text>"#,
                escape(&symbols[digit.index()])
            );
        }
    }
    markup
}
