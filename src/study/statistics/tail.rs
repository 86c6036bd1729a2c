//! What the puzzles outside a sample could do to a ratio of total times.
//!
//! Search times have heavy tails: a few puzzles hold most of the time, and a sample mostly has none of them. Resampling
//! cannot see what the sample lacks. So each end of the interval also allows for unseen puzzles that are worse, for that
//! side, than the worst that was seen.

use super::variance;

/// A kind of puzzle with this many in each sample, on average, is missed by one sample in forty.
const UNSEEN: f64 = 3.7;
/// An unseen puzzle's ratio is beyond that of the worst seen by this many deviations of the log ratios.
const DEVIATIONS: f64 = 2.0;
/// It is also at least this many times the total ratio: in a sample on which nobody guessed, all ratios are alike.
const LEAST_FACTOR: f64 = 10.0;
/// An upper end that is further than this factor from the estimate rests on these guesses alone, and is not given.
pub(super) const WIDEST_FACTOR: f64 = 4.0;

/// By how much unseen puzzles could raise the log of the first times' total over the second's.
pub(super) fn margin(times: &[(f64, f64)], puzzles: usize) -> f64 {
    let (own, other) = times.iter().fold((0.0, 0.0), |sums, times| (sums.0 + times.0, sums.1 + times.1));
    let ratio = own / other;
    let excess = |(own, other): &&(f64, f64)| own - ratio * other;
    let Some(worst) = times.iter().max_by(|a, b| excess(a).total_cmp(&excess(b))) else { return 0.0 };
    let deviation = variance(&Vec::from_iter(times.iter().map(|(own, other)| (own / other).ln()))).sqrt();
    let unseen = (worst.0 * (DEVIATIONS * deviation).exp()).max(LEAST_FACTOR * ratio * worst.1);
    // A puzzle may have several pairs, for its shuffles and seeds.
    let count = UNSEEN * times.len() as f64 / puzzles as f64;
    ((own + count * unseen) / (other + count * worst.1) / ratio).ln()
}
