//! The cactus plot, the performance profile and success against time: one rising line for each strategy.

use std::collections::HashMap;

use super::axis::{Axis, Unit};
use super::frame::{self, Frame, Ink, Titled};
use super::svg::{Font, MUTED, Svg};
use super::{Pen, Plot, Series};
use crate::study::{Status, format_time};

/// Corners closer than this in the picture are merged, so that a line's size does not grow with the corpus.
const RESOLUTION: f64 = 1.5;
const MARKERS_PER_LINE: usize = 4;

pub(super) fn cactus(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    let timed_out = |series: &Series<'_>| series.standing.points.iter().any(|p| p.status == Status::Timeout);
    let timeout = plot.series.iter().any(timed_out).then_some(plot.corpus.timeout_ns);
    let times = Axis::log(Unit::Nanoseconds, plot.series.iter().flat_map(|series| series.times()).chain(timeout));
    // Entrants with different numbers of runs compare only by their shares.
    let (solved, title) = match plot.has_many_runs() {
        true => (Axis::linear(Unit::Percent, 100.0), "runs solved"),
        false => (Axis::linear(Unit::Cases, plot.cases as f64), "puzzles solved"),
    };
    let line = |series: &Series<'_>| {
        let step = if plot.has_many_runs() { 100.0 / series.runs() as f64 } else { 1.0 };
        sorted(series.times()).into_iter().zip(1..).map(|(ns, solved)| (f64::from(solved) * step, ns)).collect()
    };
    let mark_timeout = |svg: &mut Svg, frame: &Frame| {
        if let Some(timeout) = timeout {
            let (left, level) = frame.at((0.0, timeout));
            svg.line((left, level), frame.at((frame.x.ends.1, timeout)), MUTED, 1.0);
            svg.text(Font::NOTE, (left + 6.0, level + 10.0), &format!("timeout: {}", format_time(timeout)));
        }
    };
    draw_lines(plot, svg, ((solved, title), (times, "time for a puzzle (log scale)")), mark_timeout, line);
    Some(())
}

pub(super) fn profile(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    // An entrant stands for a case with its median run. Its best would grow ever faster with the number of seeds.
    let mut fastest: HashMap<usize, f64> = HashMap::new();
    for runs in plot.series.iter().flat_map(|series| series.standing.points.chunk_by(|a, b| a.id.case == b.id.case)) {
        let times = sorted(runs.iter().filter_map(|run| run.solved_ns()));
        if let Some(&ns) = times.get((runs.len() - 1) / 2).or(times.last()) {
            fastest.entry(runs[0].id.case).and_modify(|least| *least = ns.min(*least)).or_insert(ns);
        }
    }
    let factors = |series: &Series<'_>| sorted(series.solved().map(|run| (run.ns / fastest[&run.id.case]).max(1.0)));
    let across = Axis::log(Unit::Factor, plot.series.iter().flat_map(factors));
    let end = across.ends.1;
    let axes = (
        (across, "factor of the fastest time (log scale)"),
        (Axis::linear(Unit::Percent, 100.0), "puzzles solved within that factor"),
    );
    draw_lines(plot, svg, axes, |_, _| (), |series| staircase(&factors(series), series.runs(), (1.0, end)).collect());
    Some(())
}

/// The distribution of run times, as papers on random solvers draw it.
pub(super) fn success(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    plot.has_many_runs().then_some(())?;
    let times = Axis::log(Unit::Nanoseconds, plot.series.iter().flat_map(|series| series.times()));
    let ends = times.ends;
    let axes = ((times, "time (log scale)"), (Axis::linear(Unit::Percent, 100.0), "runs solved by then"));
    draw_lines(plot, svg, axes, |_, _| (), |series| staircase(&sorted(series.times()), series.runs(), ends).collect());
    Some(())
}

/// The corners of the line that gives, from `start` to `end`, the percentage of `runs` whose value is no greater.
fn staircase(values: &[f64], runs: usize, (start, end): (f64, f64)) -> impl Iterator<Item = (f64, f64)> {
    let percent = move |count: usize| 100.0 * count as f64 / runs as f64;
    let within = values.partition_point(|&value| value <= start);
    let step = move |index: usize| [(values[index], percent(index)), (values[index], percent(index + 1))];
    let steps = (within..values.len()).flat_map(step);
    [(start, percent(within))].into_iter().chain(steps).chain([(end, percent(values.len()))])
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values
}

fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The same line to within [`RESOLUTION`], with both its ends.
fn thinned(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let (mut kept, mut points) = (Vec::new(), points.peekable());
    while let Some(point) = points.next() {
        // The start of a long stretch is a corner that shows, however near the last one it is.
        let starts_a_stretch = points.peek().is_none_or(|&next| distance(point, next) > 2.0 * RESOLUTION);
        if starts_a_stretch || kept.last().is_none_or(|&last| distance(last, point) > RESOLUTION) {
            kept.push(point);
        }
    }
    kept
}

/// Draws the `line` of each strategy, whose corners are in the units of the axes.
fn draw_lines(
    plot: &Plot<'_>,
    svg: &mut Svg,
    axes: (Titled<'_>, Titled<'_>),
    decorate: impl Fn(&mut Svg, &Frame),
    line: impl Fn(&Series<'_>) -> Vec<(f64, f64)>,
) {
    let lines = Vec::from_iter(plot.series.iter().map(line));
    frame::compare(svg, &Vec::from_iter(&plot.series), axes, true, decorate, |svg, frame, index, ink| {
        let (pen, line) = (plot.series[index].pen, &thinned(lines[index].iter().map(|&corner| frame.at(corner))));
        if ink == Ink::Ghost {
            return Pen::ghost(svg, line);
        }
        pen.stroke(svg, line);
        // Staggered, so that lines which coincide still show their own markers.
        let stagger = (index as f64 + 0.5) / lines.len() as f64;
        let shares = (0..MARKERS_PER_LINE).map(|marker| (marker as f64 + stagger) / MARKERS_PER_LINE as f64);
        // Profiles all end in the same flat stretch, where markers would only crowd.
        let top = line.iter().position(|point| point.1 == line[line.len() - 1].1).unwrap_or(0);
        let rise = if top > 0 { &line[..=top] } else { line };
        pen.mark(svg, &Vec::from_iter(shares.map(|share| along(rise, share))));
    });
}

/// The point at some share of the length of a line, which must not be empty.
fn along(line: &[(f64, f64)], share: f64) -> (f64, f64) {
    let segments = || line.windows(2).map(|ends| (ends[0], ends[1], distance(ends[0], ends[1])));
    let mut left = share * segments().map(|(.., length)| length).sum::<f64>();
    for (from, to, length) in segments() {
        if left < length {
            return (from.0 + (to.0 - from.0) * left / length, from.1 + (to.1 - from.1) * left / length);
        }
        left -= length;
    }
    line[line.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_starts_at_the_wins_and_ends_at_the_share_solved() {
        let corners = Vec::from_iter(staircase(&[1.0, 1.0, 3.0], 4, (1.0, 10.0)));
        assert_eq!(corners, [(1.0, 50.0), (3.0, 50.0), (3.0, 75.0), (10.0, 75.0)]);
    }

    #[test]
    fn thinning_keeps_the_ends_and_the_corner_before_an_outlier() {
        let flat = (0..=100_000).map(|index| (f64::from(index) / 1000.0, 0.0));
        let line = thinned(flat.chain([(100.0, 80.0)]));
        assert!(line.len() < 100);
        assert_eq!((line[0], &line[line.len() - 2..]), ((0.0, 0.0), &[(100.0, 0.0), (100.0, 80.0)][..]));
    }
}
