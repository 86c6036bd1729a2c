//! The cactus plot and the performance profile: one rising line for each strategy.

use super::axis::{Axis, Frame, Unit};
use super::pen::legend;
use super::svg::{Font, MUTED, Svg};
use super::{Plot, Series};
use crate::study::{Status, format_time};

/// Corners closer than this in the picture are merged, so that a line's size does not grow with the corpus.
const RESOLUTION: f64 = 1.5;
const MARKERS_PER_LINE: usize = 4;

pub(super) fn cactus(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    let timed_out = |series: &Series<'_>| series.standing.points.iter().any(|p| p.status == Status::Timeout);
    let timeout = plot.series.iter().any(timed_out).then_some(plot.corpus.timeout_ns);
    let times = Axis::log(Unit::Nanoseconds, plot.series.iter().flat_map(|series| series.times()).chain(timeout));
    let solved = Axis::linear(Unit::Cases, plot.cases as f64);
    let frame = Frame::draw(svg, (solved, "puzzles solved"), (times, "time for a puzzle (log scale)"));
    if let Some(timeout) = timeout {
        let (left, level) = frame.at((0.0, timeout));
        svg.line((left, level), frame.at((plot.cases as f64, timeout)), MUTED, 1.0);
        svg.text(Font::NOTE, (left + 6.0, level + 10.0), &format!("timeout: {}", format_time(timeout)));
    }
    let line = |series: &Series<'_>| {
        let times = sorted(series.times());
        thinned(times.into_iter().zip(1..).map(|(ns, solved)| frame.at((f64::from(solved), ns))))
    };
    draw_lines(plot, svg, &Vec::from_iter(plot.series.iter().map(line)));
    Some(())
}

pub(super) fn profile(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    let solved = || plot.series.iter().flat_map(|series| series.solved());
    let mut fastest = vec![f64::INFINITY; solved().map(|point| point.case).max()? + 1];
    solved().for_each(|point| fastest[point.case] = point.ns.min(fastest[point.case]));
    let factors: Vec<Vec<f64>> =
        plot.series.iter().map(|series| sorted(series.solved().map(|point| point.ns / fastest[point.case]))).collect();

    let across = (Axis::log(Unit::Factor, factors.iter().flatten().copied()), "factor of the fastest time (log scale)");
    let frame = Frame::draw(svg, across, (Axis::linear(Unit::Percent, 100.0), "puzzles solved within that factor"));
    let line = |factors: &Vec<f64>| thinned(staircase(factors, plot.cases, frame.x.ends.1).map(|at| frame.at(at)));
    draw_lines(plot, svg, &Vec::from_iter(factors.iter().map(line)));
    Some(())
}

/// The corners of the line that gives, for each factor from 1 to `end`, the percentage of `cases` within it.
fn staircase(factors: &[f64], cases: usize, end: f64) -> impl Iterator<Item = (f64, f64)> {
    let percent = move |count: usize| 100.0 * count as f64 / cases as f64;
    let wins = factors.partition_point(|&factor| factor <= 1.0);
    let step = move |index: usize| [(factors[index], percent(index)), (factors[index], percent(index + 1))];
    let steps = (wins..factors.len()).flat_map(step);
    [(1.0, percent(wins))].into_iter().chain(steps).chain([(end, percent(factors.len()))])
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

/// Draws the best strategy last, so that it lies on top.
fn draw_lines(plot: &Plot<'_>, svg: &mut Svg, lines: &[Vec<(f64, f64)>]) {
    for (index, (series, line)) in plot.series.iter().zip(lines).enumerate().rev() {
        series.pen.stroke(svg, line);
        // Staggered, so that lines which coincide still show their own markers.
        let stagger = (index as f64 + 0.5) / lines.len() as f64;
        let shares = (0..MARKERS_PER_LINE).map(|marker| (marker as f64 + stagger) / MARKERS_PER_LINE as f64);
        // Profiles all end in the same flat stretch, where markers would only crowd.
        let top = line.iter().position(|point| point.1 == line[line.len() - 1].1).unwrap_or(0);
        let rise = if top > 0 { &line[..=top] } else { line };
        series.pen.mark(svg, &Vec::from_iter(shares.map(|share| along(rise, share))));
    }
    legend(svg, plot.series.iter().map(|series| (series.pen, series.name.as_str())), true);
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
        let corners = Vec::from_iter(staircase(&[1.0, 1.0, 3.0], 4, 10.0));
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
