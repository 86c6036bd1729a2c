//! A histogram of times for each strategy, one above the other on the same axis.

use super::Plot;
use super::axis::{Axis, Unit};
use super::svg::{Font, INK, MARGIN, Svg};

const BINS: usize = 72;
/// The room for all the histograms, so that the chart is about as tall as the others.
const HEIGHT: f64 = 262.0;
/// The line above each histogram that names it.
const CAPTION: f64 = 20.0;

pub(super) fn draw(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    let (left, right) = (MARGIN + 14.0, svg.width - MARGIN - 14.0);
    let axis = Axis::log(Unit::Nanoseconds, plot.series.iter().flat_map(|series| series.times())).over(left, right);
    let (row, bin_width) = ((HEIGHT / plot.series.len() as f64).max(44.0), (right - left) / BINS as f64);
    for series in &plot.series {
        let standing = series.standing;
        let top = super::name_row(svg, &axis, row, series);

        let mut bins = [0_u32; BINS];
        series.times().for_each(|ns| bins[(((axis.at(ns) - left) / bin_width) as usize).min(BINS - 1)] += 1);
        let (floor, fullest) = (top + row, f64::from(*bins.iter().max()?));
        let bar = |(bin, &count): (usize, &u32)| {
            // A lone outlier must not vanish beside a bin of thousands.
            let height = ((row - CAPTION) * f64::from(count) / fullest).max(2.5);
            let [from, to] = [bin, bin + 1].map(|edge| left + edge as f64 * bin_width);
            [(from, floor), (from, floor - height), (to, floor - height), (to, floor)]
        };
        let bars = bins.iter().enumerate().filter(|&(_, &count)| count > 0).flat_map(bar);
        svg.line((left, floor), (right, floor), series.pen.colour(), 0.8);
        series.pen.shade(svg, &Vec::from_iter(bars));
        for x in [standing.p90_ns, standing.p99_ns].into_iter().flatten().map(|ns| axis.at(ns)) {
            svg.line((x, floor - 8.0), (x, floor + 2.0), INK, 1.2);
        }
        series.pen.mark(svg, &Vec::from_iter(standing.median_ns.map(|ns| (axis.at(ns), floor - 3.0))));
        svg.bottom = floor;
    }
    svg.bottom += 10.0;
    axis.draw_below(svg, "time for a puzzle (log scale)");
    svg.paragraph(Font::NOTE, "A marker is the median. Ticks are the 90th and 99th percentiles.");
    Some(())
}
