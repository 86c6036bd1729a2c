//! The picture of each rule.

use std::collections::{BTreeMap, BTreeSet, HashSet};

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
    let own_name = name(rule, all).unwrap_or_default();
    match kind {
        AntiKnight | AntiKing | DisjointGroups | NonConsecutive | NoOtherRatios | NoOtherXv | GlobalEntropy
        | GlobalMod | GlobalGroups => {}
        Cage => {
            canvas.outline(&cells);
            number.into_iter().for_each(|sum| canvas.label(&cells, &sum.to_string()));
        }
        ExtraRegion => canvas.area(&cells),
        RowIndexer | ColumnIndexer | BoxIndexer => canvas.shade(&cells),
        Clone => rule.groups().for_each(|group| {
            canvas.area(group);
            canvas.label(group, &own_name);
        }),
        Table | AllPairs => labelled(canvas, &cells, &own_name),
        Either => either(canvas, rule, &own_name),
        Sum => {
            labelled(canvas, &cells, &format!("Σ{}", number.unwrap_or(0)));
            let mut weights = BTreeMap::<Position, i64>::new();
            rule.cells()
                .zip(rule.weights())
                .for_each(|(cell, weight)| *weights.entry(cell).or_default() += i64::from(weight));
            weights
                .iter()
                .filter(|(_, weight)| **weight != 1)
                .for_each(|(&cell, weight)| canvas.label(&[cell], &format!("×{weight}")));
        }
        LookAndSay => {
            let said =
                rule.number_lists().iter().map(|said| format!("{}×{}", said[0], canvas.symbols[said[1] as usize - 1]));
            labelled(canvas, &cells, &Vec::from_iter(said).join(" "));
        }
        Digit => {
            let digits = Vec::from_iter(rule.numbers().map(|digit| canvas.symbols[digit as usize - 1].clone()));
            cells.iter().for_each(|&cell| {
                canvas.label(&[cell], &format!("{{{}}}", digits.join(if canvas.side > 9 { " " } else { "" })))
            });
        }
        Lunchbox => {
            canvas.line(Thread, "thread", points.iter().copied());
            labelled(canvas, &cells, &number.unwrap_or(0).to_string());
        }
        CountingCircles => cells.iter().for_each(|&cell| {
            canvas.circle(Thread, "hollow", centre(cell), BULB + 1.0);
            alike().nth(1).into_iter().for_each(|_| canvas.label(&[cell], &own_name));
        }),
        Odd => points.iter().for_each(|&point| canvas.circle(Disc, "solid", point, BULB)),
        Even => points.iter().for_each(|&point| canvas.rectangle(Disc, "solid", point, 2.0 * BULB, 2.0 * BULB)),
        Minimum | Maximum => extremes(canvas, rule, &Vec::from_iter(alike().flat_map(Rule::cells))),

        Thermometer | SlowThermometer | Palindrome | Renban | Whisper | RegionSum | Entropic | Modular | Nabner
        | Zipper | SumLine | Sequence | Parity | GroupLine | Neighbours | Regex | Machine => {
            band(canvas, rule, &points, &own_name)
        }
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
        LittleKiller | Sandwich | XSum | Skyscraper | NumberedRoom => {
            outside_clue(canvas, kind, &cells, &number.unwrap_or(0).to_string())
        }
    }
}

/// What tells a rule from others of its kind, if its picture does not. The key has the rest under it.
pub(super) fn name(rule: &Rule, all: &[Rule]) -> Option<String> {
    let letter = match rule.kind() {
        AllPairs => 'A',
        Clone => 'C',
        CountingCircles => 'O',
        Either => 'E',
        GroupLine => 'G',
        Machine => 'M',
        Neighbours => 'N',
        Regex => 'R',
        Table => 'T',
        _ => return None,
    };
    // Lines that say the same share a name.
    let is_shared = matches!(rule.kind(), GroupLine | Machine | Neighbours | Regex);
    let (mut seen, alike) = (HashSet::new(), all.iter().filter(|other| other.kind() == rule.kind()));
    let is_same = |other: &Rule| {
        if is_shared {
            other.number_lists() == rule.number_lists() && other.pattern() == rule.pattern()
        } else {
            std::ptr::eq(other, rule)
        }
    };
    let before = alike
        .take_while(|other| !is_same(other))
        .filter(|other| !is_shared || seen.insert((other.number_lists(), other.pattern())));
    Some(format!("{letter}{}", 1 + before.count()))
}

fn labelled(canvas: &mut Canvas<'_>, cells: &[Position], label: &str) {
    let cells = Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()));
    canvas.outline(&cells);
    canvas.label(&cells, label);
}

/// A choice about a clue outside the grid stands there too.
fn either(canvas: &mut Canvas<'_>, rule: &Rule, name: &str) {
    let is_outside = |rule: &&Rule| matches!(rule.kind(), Sandwich | XSum | Skyscraper | NumberedRoom);
    match rule.alternatives().iter().flatten().find(is_outside) {
        Some(clue) => outside_clue(canvas, Either, &Vec::from_iter(clue.cells()), name),
        None => labelled(canvas, &Vec::from_iter(rule.cells()), name),
    }
}

fn band(canvas: &mut Canvas<'_>, rule: &Rule, points: &[Point], name: &str) {
    let first = Vec::from_iter(rule.cells().take(1));
    // Only a thin line shows where it leaps over cells.
    let touches = |a: &Position, b: &Position| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) <= 1;
    canvas.line(Band, "tie", points.iter().copied());
    Vec::from_iter(rule.cells()).chunk_by(touches).for_each(|piece| canvas.band(piece));
    match (rule.kind(), rule.number()) {
        (Thermometer, _) => canvas.circle(Disc, "solid", points[0], BULB),
        (SlowThermometer, _) => canvas.circle(Band, "hollow", points[0], BULB - 2.0),
        (Zipper, _) if points.len() % 2 == 1 => canvas.circle(Disc, "solid", points[points.len() / 2], 10.0),
        (Whisper, Some(gap)) if gap as usize != canvas.side.div_ceil(2) => {
            canvas.label(&first, &format!("≥{gap}"));
        }
        (SumLine, Some(sum)) => canvas.label(&first, &sum.to_string()),
        (GroupLine, _) => canvas.label(&first, name),
        (Neighbours | Regex | Machine, _) => {
            canvas.circle(Disc, "solid", points[0], 9.0);
            canvas.label(&first, name);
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

fn outside_clue(canvas: &mut Canvas<'_>, kind: RuleKind, cells: &[Position], text: &str) {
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
        NumberedRoom => {
            let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
            canvas.line(Over, "dot", corners.map(|towards| offset(at, towards, BULB, 0.0)));
        }
        LittleKiller => {
            let towards = direction((0.0, 0.0), step);
            let tip = offset(at, towards, 21.0, 0.0);
            canvas.line(Over, "sign", [offset(at, towards, 11.0, 0.0), tip]);
            canvas.chevron(Over, "sign", tip, towards, 3.5);
            at = offset(at, towards, -2.0, 0.0);
        }
        _ => {}
    }
    canvas.text(Over, "clue", at, text);
}
