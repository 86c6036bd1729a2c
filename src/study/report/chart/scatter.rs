//! Guesses against time, with a marker for each solved puzzle.

use std::collections::BTreeMap;

use super::axis::{Axis, Unit, ZERO};
use super::frame::{self, Ink};
use super::svg::{Font, Svg};
use super::{Pen, Plot, Series};

/// The most markers of one strategy.
const MAX_MARKERS: usize = 300;

pub(super) fn draw(plot: &Plot<'_>, svg: &mut Svg) -> Option<()> {
    let (drawn, silent): (Vec<_>, Vec<_>) = plot.series.iter().partition(|series| points(series).next().is_some());
    drawn.first()?;
    let all = || drawn.iter().flat_map(|series| points(series));
    let guesses = (Axis::log(Unit::Guesses, all().map(|(guesses, _)| guesses)), "guesses (log scale)");
    let times = (Axis::log(Unit::Nanoseconds, all().map(|(_, ns)| ns)), "time for a puzzle (log scale)");
    frame::compare(
        svg,
        &drawn,
        (guesses, times),
        false,
        |_, _| (),
        |svg, frame, index, ink| {
            let points = thinned(points(drawn[index]).map(|point| frame.at(point)).collect());
            match ink {
                Ink::Own => drawn[index].pen.scatter(svg, &points),
                Ink::Ghost => Pen::ghost_dots(svg, &points),
            }
        },
    );
    if drawn.iter().any(|series| series.standing.counts.solved > MAX_MARKERS) {
        svg.paragraph(Font::NOTE, "Where markers crowd, one stands for its neighbours. Outliers are kept.");
    }
    silent.iter().for_each(|series| svg.paragraph(Font::NOTE, &format!("{} reports no guesses.", series.name)));
    Some(())
}

fn points(series: &Series<'_>) -> impl Iterator<Item = (f64, f64)> {
    series.solved().filter_map(|point| Some(((point.guesses? as f64).max(ZERO), point.ns)))
}

/// Keeps one point in each square of a mesh that is just coarse enough. A random sample would lose the outliers.
fn thinned(mut points: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    let mut mesh = 2.0;
    while points.len() > MAX_MARKERS {
        let mut squares = BTreeMap::new();
        squares.extend(points.into_iter().map(|(x, y)| (((x / mesh) as u32, (y / mesh) as u32), (x, y))));
        points = squares.into_values().collect();
        mesh *= 1.25;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_an_outlier() {
        let crowd = (0..100_000).map(|index| (f64::from(index % 317) / 3.0, f64::from(index % 311) / 3.0));
        let kept = thinned([(400.0, 300.0)].into_iter().chain(crowd).collect());
        assert!((100..=MAX_MARKERS).contains(&kept.len()) && kept.contains(&(400.0, 300.0)));
    }
}
