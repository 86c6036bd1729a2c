//! Scales, their ticks, and the frame of a plot.

use super::svg::{Font, MUTED, RULE, Svg};
use crate::text::grouped;

/// Where a count of zero sits on a log axis: a little to the left of 1.
pub(super) const ZERO: f64 = 0.2;

/// What an axis measures. All but the first three get a log scale.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Cases,
    Percent,
    /// The x of a sweep.
    Number,
    Nanoseconds,
    Factor,
    Bytes,
    /// A count, where [`ZERO`] stands for none.
    Guesses,
}

impl Unit {
    fn label(self, value: f64) -> String {
        // Rounding drops what the arithmetic adds to a number such as 1.1.
        let numeral = |value: f64| match value {
            1e9.. => format!("{value:.1e}").replace(".0", ""),
            1e3.. => grouped(value.round() as u64),
            _ => ((value * 1e9).round() / 1e9).to_string(),
        };
        let in_units = |units: &[(f64, &str)]| {
            let (size, unit) = units.iter().find(|(size, _)| value >= size * 0.999).unwrap_or(&units[units.len() - 1]);
            format!("{}{unit}", numeral(value / size))
        };
        match self {
            Self::Cases => numeral(value),
            Self::Number if value.abs() >= 1e9 => format!("{value:.3e}"),
            Self::Number => ((value * 1e9).round() / 1e9 + 0.0).to_string(),
            Self::Percent => format!("{value}%"),
            Self::Nanoseconds => in_units(&[(1e9, " s"), (1e6, " ms"), (1e3, " µs"), (1.0, " ns")]),
            Self::Bytes => in_units(&[(1e9, " GB"), (1e6, " MB"), (1e3, " kB"), (1.0, " B")]),
            Self::Factor => format!("{}×", numeral(value)),
            Self::Guesses if value < 1.0 => "0".to_owned(),
            Self::Guesses => in_units(&[(1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, "")]),
        }
    }
}

/// A range of values with round ends, laid over a range of the picture.
#[derive(Clone)]
pub(super) struct Axis {
    unit: Unit,
    /// Round values in rising order, from one end to the other.
    ticks: Vec<f64>,
    pub ends: (f64, f64),
    pixels: (f64, f64),
}

impl Axis {
    /// A linear axis from 0 to `most`.
    pub(crate) fn linear(unit: Unit, most: f64) -> Self {
        let most = most.max(1.0);
        let step = ladder(&[1.0, 2.0, 5.0]).find(|&step| step >= 1.0 && most / step <= 6.0).unwrap_or(most);
        let ticks = (0..).map(|index| f64::from(index) * step).take_while(|&tick| tick <= most).collect();
        Self { unit, ticks, ends: (0.0, most), pixels: (0.0, 1.0) }
    }

    /// A linear axis from the least of `values` to the greatest.
    pub(crate) fn spanning(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        // The marks at either end must clear the frame.
        let room = if low < high { 0.03 * (high - low) } else { low.abs().max(1.0) };
        let (low, high) = (low - room, high + room);
        let step = ladder(&[1.0, 2.0, 5.0]).find(|&step| (high - low) / step <= 6.5).unwrap_or(high - low);
        let ticks = (0..=6).map(|index| ((low / step).ceil() + f64::from(index)) * step);
        let ticks = ticks.filter(|&tick| tick <= high + step * 1e-9).collect();
        Self { unit: Unit::Number, ticks, ends: (low, high), pixels: (0.0, 1.0) }
    }

    /// A log axis that takes in all the `values`.
    pub(crate) fn log(unit: Unit, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::INFINITY, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low <= high { (low, high.max(low * 1.05)) } else { (1.0, 10.0) };
        let is_narrow = high / low < 2.5 && unit != Unit::Guesses;
        let rungs: &[f64] =
            if is_narrow { &[1.0, 1.1, 1.2, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0] } else { &[1.0, 2.0, 5.0] };
        let high = if unit == Unit::Guesses { high.max(2.0) } else { high };
        let first = ladder(rungs).take_while(|&tick| tick <= low).last().unwrap_or(low);
        let last = ladder(rungs).find(|&tick| tick >= high).unwrap_or(high);
        let shown = if last / first > 250.0 { &[1.0] } else { rungs };
        let mut ticks: Vec<f64> = ladder(shown).filter(|tick| (first..=last).contains(tick)).collect();
        if unit == Unit::Guesses && first < 1.0 {
            ticks.retain(|&tick| tick >= 1.0);
            ticks.insert(0, ZERO);
            return Self { unit, ticks, ends: (ZERO * 0.7, last), pixels: (0.0, 1.0) };
        }
        Self { unit, ticks, ends: (first, last), pixels: (0.0, 1.0) }
    }

    pub(crate) fn over(self, from: f64, to: f64) -> Self {
        Self { pixels: (from, to), ..self }
    }

    /// Where a value lies in the picture.
    pub(crate) fn at(&self, value: f64) -> f64 {
        let scaled = |value: f64| {
            if matches!(self.unit, Unit::Cases | Unit::Percent | Unit::Number) { value } else { value.ln() }
        };
        let share = (scaled(value) - scaled(self.ends.0)) / (scaled(self.ends.1) - scaled(self.ends.0));
        self.pixels.0 + share.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }

    /// The place and label of each tick, but for those whose label would touch the one before.
    pub(crate) fn labels(&self, size: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let mut labels: Vec<(f64, String)> = Vec::new();
        for (place, label) in self.ticks.iter().map(|&tick| (self.at(tick), self.unit.label(tick))) {
            let clears = |(before, other): &(f64, String)| (place - before).abs() > (size(other) + size(&label)) / 2.0;
            if labels.last().is_none_or(clears) {
                labels.push((place, label));
            }
        }
        labels
    }

    /// Rules a line at each tick of a horizontal axis.
    pub(crate) fn rule(&self, svg: &mut Svg, top: f64, bottom: f64) {
        self.ticks.iter().for_each(|&tick| svg.line((self.at(tick), top), (self.at(tick), bottom), RULE, 1.0));
    }

    /// Adds a horizontal axis at the bottom of the picture, with its title if that is not empty.
    pub(crate) fn draw_below(&self, svg: &mut Svg, title: &str) {
        let ((left, right), y) = (self.pixels, svg.bottom);
        svg.line((left, y), (right, y), MUTED, 1.0);
        for (x, label) in self.labels(|label| Font::NOTE.width(label) + 6.0) {
            svg.line((x, y), (x, y + 4.0), MUTED, 1.0);
            let last_fit = svg.width - Font::NOTE.width(&label) / 2.0;
            svg.text(Font::NOTE.centred(), (x.min(last_fit), y + 14.0), &label);
        }
        svg.bottom += 24.0;
        if !title.is_empty() {
            svg.bottom +=
                24.0 + svg.lines(Font::LABEL.centred(), ((left + right) / 2.0, y + 33.0), right - left, title);
        }
    }
}

/// Each of `rungs` times each power of ten, in rising order.
fn ladder(rungs: &[f64]) -> impl Iterator<Item = f64> {
    // Dividing keeps 0.2 exact, where multiplying by 0.1 need not.
    let scale = |rung: f64, power: i32| if power < 0 { rung / 10_f64.powi(-power) } else { rung * 10_f64.powi(power) };
    (-20..22).flat_map(move |power| rungs.iter().map(move |&rung| scale(rung, power)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        Vec::from_iter(axis.over(0.0, 400.0).labels(|_| 10.0).into_iter().map(|(_, label)| label)).join("|")
    }

    #[test]
    fn ticks_are_round_and_carry_their_unit() {
        let log = |unit, values: &[f64]| labels(Axis::log(unit, values.iter().copied()));
        assert_eq!(log(Unit::Nanoseconds, &[180.0, 3e6]), "100 ns|1 µs|10 µs|100 µs|1 ms");
        assert_eq!(log(Unit::Nanoseconds, &[600.0, 4e3]), "500 ns|1 µs|2 µs|5 µs");
        assert_eq!(log(Unit::Factor, &[0.95, 1.15]), "0.9×|1×|1.1×|1.2×");
        assert_eq!(log(Unit::Factor, &[1.0]), "1×|1.1×");
        assert_eq!(log(Unit::Guesses, &[ZERO]), "0|1|2");
        assert_eq!(log(Unit::Guesses, &[ZERO, 2500.0]), "0|1|10|100|1k");
        assert_eq!(labels(Axis::linear(Unit::Cases, 4500.0)), "0|1,000|2,000|3,000|4,000");
    }

    #[test]
    fn a_log_axis_gives_each_decade_the_same_room() {
        let axis = Axis::log(Unit::Nanoseconds, [10.0, 1e4].into_iter()).over(0.0, 300.0);
        assert_eq!([10.0, 100.0, 1e3, 1e4].map(|value| axis.at(value).round()), [0.0, 100.0, 200.0, 300.0]);
    }
}
