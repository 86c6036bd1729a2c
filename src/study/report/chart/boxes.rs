//! A box plot of times, or of another measure, with a row for each strategy.

use super::axis::{Axis, Unit, ZERO};
use super::svg::{Font, MARGIN, Svg};
use super::{Plot, Series};
use crate::study::measure::Measure;
use crate::study::statistics::percentile;

const ROW: f64 = 40.0;
const HALF_BOX: f64 = 7.0;

pub(super) fn of_times(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    draw(plot, svg, Unit::Nanoseconds, "time for a puzzle", |series| series.times().collect())
}

pub(super) fn of_measure(plot: &Plot<'_>, svg: &mut Svg, measure: Measure<'_>) -> Option<()> {
    let (unit, title) = match measure {
        Measure::Memory => (Unit::Bytes, "peak memory"),
        _ => (Unit::Guesses, measure.name()),
    };
    let values = |series: &Series<'_>| {
        let samples = series.standing.samples.get(measure.name()).into_iter().flatten();
        samples.map(|&value| (value as f64).max(ZERO)).collect()
    };
    draw(plot, svg, unit, &format!("{title} for a puzzle"), values)
}

fn draw(
    plot: &Plot<'_>,
    svg: &mut Svg,
    unit: Unit,
    title: &str,
    values: impl Fn(&Series<'_>) -> Vec<f64>,
) -> Option<()> {
    let five_numbers = |series| {
        let mut values = values(series);
        values.sort_by(f64::total_cmp);
        (!values.is_empty()).then(|| (series, [0, 25, 50, 75, 100].map(|percent| percentile(&values, percent))))
    };
    let rows = Vec::from_iter(plot.series.iter().filter_map(five_numbers));
    rows.first()?;
    let (left, right) = (MARGIN + 14.0, svg.width - MARGIN - 14.0);
    let axis = Axis::log(unit, rows.iter().flat_map(|row| row.1)).over(left, right);
    for (series, numbers) in rows {
        let floor = super::name_row(svg, &axis, ROW, series) + ROW;
        let ([least, lower, median, upper, most], y) = (numbers.map(|value| axis.at(value)), floor - ROW / 3.0);
        let (top, bottom, colour) = (y - HALF_BOX, y + HALF_BOX, series.pen.colour());
        series.pen.shade(svg, &[(lower, top), (upper, top), (upper, bottom), (lower, bottom)]);
        for (from, to) in [(least, lower), (upper, most)] {
            svg.line((from, y), (to, y), colour, 1.2);
        }
        for (x, reach, width) in [(least, 4.0, 1.2), (median, HALF_BOX, 2.5), (most, 4.0, 1.2)] {
            svg.line((x, y - reach), (x, y + reach), colour, width);
        }
        svg.bottom = floor;
    }
    axis.draw_below(svg, &format!("{title} (log scale)"));
    svg.paragraph(Font::NOTE, "A box has the middle half and the median. Whiskers reach the least and the most.");
    Some(())
}
