//! Comparison ratios of times, and rates of success, with intervals.
//!
//! The bootstrap resamples whole blocks. A block has puzzles of its own, and each entrant ran it at moments of its
//! own, so the spread between blocks holds both the choice of puzzles and the noise. Resampling single puzzles
//! would take one hiccup of the machine for many independent findings.

mod rate;
mod tail;

use crate::Rng;
pub use rate::Rate;

/// The confidence of every interval. [`student_t`] is for this level.
pub(crate) const CONFIDENCE_PERCENT: u32 = 95;
/// Fewer blocks than this say next to nothing of other puzzles, and their interval covers the noise alone.
pub(super) const FEWEST_BLOCKS: usize = 5;
const RESAMPLES: usize = 2000;
/// Repeats that differ this many times more than their blocks explain are taken to share noise.
const SHARED_NOISE_THRESHOLD: f64 = 3.0;
const OUTLIER_FACTOR: f64 = 3.0;

/// One entrant's readings on one corpus, in nanoseconds.
pub(super) struct Timings {
    repeats: usize,
    /// By run, then repeat.
    readings: Vec<Option<f64>>,
    typical: Vec<f64>,
}

impl Timings {
    pub(crate) fn new(readings: impl Iterator<Item = Option<f64>>, repeats: usize, tick: f64) -> Self {
        let readings: Vec<_> = readings.collect();
        // Stands in for a time too short for the clock, since a ratio cannot take 0.
        let floor = (tick / (2 * repeats) as f64).max(1.0);
        let mut sorted = Vec::new();
        let typical = readings.chunks(repeats).map(|run| {
            sorted.clear();
            sorted.extend(run.iter().flatten());
            sorted.sort_by(f64::total_cmp);
            refined_median(&sorted, tick).max(floor)
        });
        Self { repeats, typical: typical.collect(), readings }
    }

    /// The time that stands for a run: the median of its repeats.
    pub(crate) fn typical(&self, run: usize) -> f64 {
        self.typical[run]
    }

    /// One repeat's time. An outlier is reined in: it does not move the median, and would hide noise that does.
    fn reading(&self, run: usize, repeat: usize) -> f64 {
        let typical = self.typical[run];
        let reined = |nanos: f64| nanos.clamp(typical / OUTLIER_FACTOR, typical * OUTLIER_FACTOR);
        self.readings[run * self.repeats + repeat].map_or(typical, reined)
    }
}

/// The mean of the readings within a tick of the median. A coarse clock reads 60 ns as now 40 and now 80, and a
/// plain median would have to pick one.
fn refined_median(sorted: &[f64], tick: f64) -> f64 {
    if sorted.is_empty() {
        return 0.0;
    }
    let (low, high) = (sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2]);
    let near = &sorted[sorted.partition_point(|&nanos| nanos < low - 1.5 * tick)..];
    mean(&near[..near.partition_point(|&nanos| nanos <= high + 1.5 * tick)])
}

/// The smallest value that `percent` of `sorted` do not exceed. `sorted` must not be empty.
pub(super) fn percentile<T: Copy>(sorted: &[T], percent: usize) -> T {
    sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1]
}

/// One entrant's time over another's. Above 1 is slower.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ratio {
    /// What was measured.
    pub estimate: f64,
    /// The ends of its 95% interval. A few puzzles that were timed once have none. The upper end of a total ratio is
    /// infinite where the sample cannot support one.
    pub interval: Option<(f64, f64)>,
}

/// What an interval allows one to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// All of it is below 1.
    Faster,
    /// All of it is above 1.
    Slower,
    /// It holds 1, or there is none.
    NoDetectableDifference,
}

impl Ratio {
    /// Widens a ratio of the totals of these `times`, which come from so many puzzles, by what other puzzles could do.
    pub(super) fn allowing_for_unseen(self, mut times: Vec<(f64, f64)>, puzzles: usize) -> Self {
        let Self { estimate, interval: Some((_, high)) } = self else { return self };
        let factor = |times: &[(f64, f64)]| (high / estimate).ln().hypot(tail::margin(times, puzzles)).exp();
        let up = Some(factor(&times)).filter(|&up| up <= tail::WIDEST_FACTOR).unwrap_or(f64::INFINITY);
        times.iter_mut().for_each(|(own, other)| std::mem::swap(own, other));
        Self { estimate, interval: Some((estimate / factor(&times), estimate * up)) }
    }

    pub(crate) fn direction(&self) -> Direction {
        match self.interval {
            Some((low, _)) if low > 1.0 => Direction::Slower,
            Some((_, high)) if high < 1.0 => Direction::Faster,
            _ => Direction::NoDetectableDifference,
        }
    }
}

/// Sums over one block, of the typical times or of one repeat's readings.
#[derive(Clone, Copy, Default)]
struct Sums {
    cases: f64,
    log_ratios: f64,
    own: f64,
    other: f64,
}

impl Sums {
    fn of(own: f64, other: f64) -> Self {
        Self { cases: 1.0, log_ratios: (own / other).ln(), own, other }
    }

    fn plus(self, more: Self) -> Self {
        Self {
            cases: self.cases + more.cases,
            log_ratios: self.log_ratios + more.log_ratios,
            own: self.own + more.own,
            other: self.other + more.other,
        }
    }

    fn total(parts: impl Iterator<Item = Self>) -> Self {
        parts.fold(Self::default(), Self::plus)
    }
}

/// A run of one entrant and a run of another on the same case, by their places in the two [`Timings`].
pub(super) type Pair = (usize, usize);

/// The geometric mean of `own / other` and the ratio of their totals, over the pairs of some blocks.
///
/// There must be a block, and none may be empty.
pub(super) fn paired_ratios(own: &Timings, other: &Timings, blocks: &[Vec<Pair>], seed: u64) -> (Ratio, Ratio) {
    let by_block = |pair: &dyn Fn(Pair) -> Sums| -> Vec<Sums> {
        blocks.iter().map(|pairs| Sums::total(pairs.iter().copied().map(pair))).collect()
    };
    let typical = by_block(&|(a, b)| Sums::of(own.typical(a), other.typical(b)));
    let by_repeat: Vec<Vec<Sums>> = (0..own.repeats.min(other.repeats))
        .map(|repeat| by_block(&|(a, b)| Sums::of(own.reading(a, repeat), other.reading(b, repeat))))
        .collect();
    let all = Sums::total(typical.iter().copied());
    let mut rng = Rng::new(seed);
    let resamples: Vec<Sums> =
        (0..RESAMPLES).map(|_| Sums::total(typical.iter().map(|_| typical[rng.below(typical.len())]))).collect();

    // `log` is the statistic, and `share` is what one block adds to it, to first order.
    let ratio = |log: fn(&Sums) -> f64, share: &dyn Fn(&Sums) -> f64| {
        let resampled: Vec<f64> = resamples.iter().map(log).collect();
        let shares: Vec<Vec<f64>> = by_repeat.iter().map(|blocks| blocks.iter().map(share).collect()).collect();
        let margins = [bootstrap_margin(&resampled, blocks.len()), shared_noise_margin(&shares)];
        let margin = margins.into_iter().flatten().reduce(f64::hypot);
        let centre = log(&all);
        Ratio { estimate: centre.exp(), interval: margin.map(|m| ((centre - m).exp(), (centre + m).exp())) }
    };
    (
        ratio(|sums| sums.log_ratios / sums.cases, &|block| block.log_ratios / all.cases),
        ratio(|sums| (sums.own / sums.other).ln(), &|block| block.own / all.own - block.other / all.other),
    )
}

/// The bootstrap's standard error, widened for a small number of blocks.
fn bootstrap_margin(resampled: &[f64], blocks: usize) -> Option<f64> {
    let unbiased = |freedom| (variance(resampled) * blocks as f64 / freedom as f64).sqrt();
    (blocks >= FEWEST_BLOCKS).then(|| student_t(blocks - 1) * unbiased(blocks - 1))
}

/// The margin for noise that hits all the blocks of a repeat alike, which resampling blocks cannot see.
fn shared_noise_margin(shares: &[Vec<f64>]) -> Option<f64> {
    let (repeats, blocks) = (shares.len(), shares[0].len());
    if repeats < 2 {
        return None;
    }
    let observed = variance(&shares.iter().map(|repeat| repeat.iter().sum()).collect::<Vec<_>>());
    let of_block = |block: usize| variance(&shares.iter().map(|repeat| repeat[block]).collect::<Vec<_>>());
    let explained: f64 = if blocks >= FEWEST_BLOCKS { (0..blocks).map(of_block).sum() } else { 0.0 };
    // A median varies more than a mean, by up to this much.
    let inefficiency = if repeats > 2 { std::f64::consts::FRAC_PI_2 } else { 1.0 };
    (observed >= SHARED_NOISE_THRESHOLD * explained)
        .then(|| student_t(repeats - 1) * (inefficiency * (observed - explained) / repeats as f64).sqrt())
}

/// The two-sided 95% point of Student's t. Past the table it is the Cornish-Fisher series, good to 0.001.
fn student_t(freedom: usize) -> f64 {
    const TABLE: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let inverse = 1.0 / freedom as f64;
    let series = 1.95996 + inverse * (2.37227 + inverse * (2.8225 + inverse * 2.5558));
    TABLE.get(freedom - 1).copied().unwrap_or(series)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / (values.len() - 1) as f64
}

#[cfg(test)]
mod tests;
