//! The picture of each rule.

use super::canvas::Layer::{Band, Disc, Over, Thread};
use super::canvas::{CELL, CIRCLE, Canvas, Point, Position, centre, direction, offset};
use crate::RuleKind::*;
use crate::{Rule, RuleKind};

/// The radius of a bulb, or of a circle round a digit.
const BULB: f64 = 15.0;
/// A table's text may run to megabytes.
const LONGEST_TITLE: usize = 200;

/// Draws one of `all` the rules of a layout.
pub(super) fn draw(canvas: &mut Canvas<'_>, rule: &Rule, all: &[Rule]) {
    let mut title = rule.to_string();
    if title.len() > LONGEST_TITLE {
        title.replace_range(LONGEST_TITLE.., "…");
    }
    canvas.figure(rule.kind().name(), &title, |canvas| paint(canvas, rule, all));
}

fn paint(canvas: &mut Canvas<'_>, rule: &Rule, all: &[Rule]) {
    let cells = Vec::from_iter(rule.cells());
    let points = Vec::from_iter(cells.iter().copied().map(centre));
    let (kind, number) = (rule.kind(), rule.number());
    let alike = || all.iter().filter(|other| other.kind() == kind);
    match kind {
        AntiKnight | AntiKing | DisjointGroups | NonConsecutive | NoOtherRatios | NoOtherXv => {}
        Cage => {
            canvas.outline(&cells);
            number.into_iter().for_each(|sum| canvas.label(&cells, &sum.to_string()));
        }
        ExtraRegion => canvas.area(&cells),
        RowIndexer | ColumnIndexer | BoxIndexer => canvas.shade(&cells),
        Clone | Table => {
            let letter = if kind == Clone { 'C' } else { 'T' };
            let name = format!("{letter}{}", 1 + alike().take_while(|&other| !std::ptr::eq(other, rule)).count());
            for group in rule.groups() {
                if kind == Clone {
                    canvas.area(group)
                } else {
                    canvas.outline(group)
                }
                canvas.label(group, &name);
            }
        }
        Odd => points.iter().for_each(|&point| canvas.circle(Disc, "solid", point, BULB)),
        Even => points.iter().for_each(|&point| canvas.rectangle(Disc, "solid", point, 2.0 * BULB, 2.0 * BULB)),
        Minimum | Maximum => extremes(canvas, rule, &Vec::from_iter(alike().flat_map(Rule::cells))),

        Thermometer | SlowThermometer | Palindrome | Renban | Whisper | RegionSum | Entropic | Modular | Nabner
        | Zipper => band(canvas, rule, &points),
        Between | Lockout | DoubleArrow => line_with_ends(canvas, kind, &points),
        Arrow => {
            let (circle, shaft) = points.split_at(rule.groups().next().map_or(1, <[_]>::len));
            arrow(canvas, circle, shaft);
        }

        Difference | Ratio => {
            let at = canvas.between(cells[0], cells[1]);
            let unusual = number.filter(|&number| number != if kind == Ratio { 2 } else { 1 });
            canvas.circle(Over, "dot", at, if unusual.is_some() { 7.0 } else { 4.5 });
            unusual.into_iter().for_each(|number| canvas.text(Over, "small", at, &number.to_string()));
        }
        X | V | LessThan => {
            let (at, to_smaller) = (canvas.between(cells[0], cells[1]), direction(points[1], points[0]));
            canvas.circle(Over, "backing", at, 6.5);
            match kind {
                LessThan => canvas.chevron(Over, "sign", offset(at, to_smaller, 2.5, 0.0), to_smaller, 5.0),
                _ => canvas.text(Over, "letter", at, if kind == X { "X" } else { "V" }),
            }
        }
        Quadruple => quadruple(canvas, rule, &cells),
        LittleKiller | Sandwich | XSum | Skyscraper => outside_clue(canvas, kind, &cells, number.unwrap_or(0)),
    }
}

fn band(canvas: &mut Canvas<'_>, rule: &Rule, points: &[Point]) {
    // Only a thin line shows where it leaps over cells.
    let touches = |a: &Position, b: &Position| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= 1;
    canvas.line(Band, "tie", points.iter().copied());
    Vec::from_iter(rule.cells()).chunk_by(touches).for_each(|piece| canvas.band(piece));
    match (rule.kind(), rule.number()) {
        (Thermometer, _) => canvas.circle(Disc, "solid", points[0], BULB),
        (SlowThermometer, _) => canvas.circle(Band, "hollow", points[0], BULB - 2.0),
        (Zipper, _) if points.len() % 2 == 1 => canvas.circle(Disc, "solid", points[points.len() / 2], 10.0),
        (Whisper, Some(gap)) if gap as usize != canvas.side.div_ceil(2) => {
            canvas.label(&Vec::from_iter(rule.cells().take(1)), &format!("≥{gap}"));
        }
        _ => {}
    }
}

fn line_with_ends(canvas: &mut Canvas<'_>, kind: RuleKind, points: &[Point]) {
    canvas.line(Thread, "thread", points.iter().copied());
    let last = points.len() - 1;
    for (end, next) in [(points[0], points[1]), (points[last], points[last - 1])] {
        if kind == Lockout {
            let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
            canvas.line(Thread, "hollow", corners.map(|towards| offset(end, towards, BULB + 3.0, 0.0)));
        } else {
            canvas.circle(Thread, "hollow", end, BULB);
        }
        if kind == DoubleArrow {
            canvas.chevron(
                Thread,
                "thread",
                offset(end, direction(end, next), BULB + 1.0, 0.0),
                direction(next, end),
                6.0,
            );
        }
    }
}

fn arrow(canvas: &mut Canvas<'_>, circle: &[Point], shaft: &[Point]) {
    let distance = |from: &Point| (from.0 - shaft[0].0).hypot(from.1 - shaft[0].1);
    let start = circle.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut line = Vec::from_iter(start.into_iter().chain(shaft).copied());
    let last = line.len() - 1;
    let towards = direction(line[last - 1], line[last]);
    // The head goes past the middle of its cell, where the digit would hide it.
    line[last] = offset(line[last], towards, 14.0, 0.0);
    canvas.chevron(Thread, "thread", line[last], towards, 5.0);
    canvas.line(Thread, "thread", line);
    canvas.line(Thread, "pill", circle.iter().copied());
    canvas.line(Thread, "pill inside", circle.iter().copied());
}

/// Inequality signs along each edge that faces an unmarked cell.
fn extremes(canvas: &mut Canvas<'_>, rule: &Rule, marked: &[Position]) {
    for (row, column) in rule.cells() {
        canvas.shade(&[(row, column)]);
        for (down, across) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
            let neighbour = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            if neighbour.0 < canvas.side && neighbour.1 < canvas.side && !marked.contains(&neighbour) {
                let (reach, sense) = if rule.kind() == Maximum { (18.0, 1.0) } else { (13.5, -1.0) };
                let tip = offset(centre((row, column)), (across as f64, down as f64), reach, 0.0);
                canvas.chevron(Over, "sign", tip, (sense * across as f64, sense * down as f64), 4.0);
            }
        }
    }
}

fn quadruple(canvas: &mut Canvas<'_>, rule: &Rule, cells: &[Position]) {
    let digits = Vec::from_iter(rule.numbers().map(|digit| canvas.symbols[digit as usize - 1].clone()));
    let (row, column) = cells[0];
    if cells != [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)] {
        canvas.outline(cells);
        return canvas.label(cells, &digits.join(" "));
    }
    let (x, y) = offset(centre(cells[0]), (0.5, 0.5), CELL, 0.0);
    canvas.crowd_at((x, y));
    canvas.circle(Over, "dot", (x, y), CIRCLE);
    let rows = digits.chunks(2);
    let top = y - 5.0 * (rows.len() - 1) as f64;
    for (pair, line) in rows.zip(0..) {
        canvas.text(Over, "small", (x, top + 10.0 * f64::from(line)), &pair.join(" "));
    }
}

fn outside_clue(canvas: &mut Canvas<'_>, kind: RuleKind, cells: &[Position], number: u32) {
    let step = match *cells {
        [first, second, ..] => (second.1 as f64 - first.1 as f64, second.0 as f64 - first.0 as f64),
        // A diagonal of one cell cuts off a corner.
        [(row, column)] if kind == LittleKiller => (1.0, if row == column { -1.0 } else { 1.0 }),
        _ => (1.0, 0.0),
    };
    let mut at = canvas.outside(cells[0], step);
    match kind {
        XSum => canvas.circle(Over, "dot", at, CIRCLE),
        Skyscraper => canvas.rectangle(Over, "dot", at, 24.0, 24.0),
        LittleKiller => {
            let towards = direction((0.0, 0.0), step);
            let tip = offset(at, towards, 21.0, 0.0);
            canvas.line(Over, "sign", [offset(at, towards, 11.0, 0.0), tip]);
            canvas.chevron(Over, "sign", tip, towards, 3.5);
            at = offset(at, towards, -2.0, 0.0);
        }
        _ => {}
    }
    canvas.text(Over, "clue", at, &number.to_string());
}
