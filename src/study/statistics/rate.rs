//! How often an entrant succeeds.
//!
//! The runs of one puzzle rise and fall together, so the interval counts puzzles and not runs: it comes from the
//! spread of the puzzles' own rates. As in Agresti and Coull's interval, two puzzles that always fail and two that
//! never do are added. They stand for those that a sample can miss.

use super::student_t;

/// How many puzzles are added at each extreme.
const ADDED: usize = 2;

/// A share of runs from 0 to 1, with its interval at 95%.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// What was measured.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Rate {
    /// From each puzzle's successes and runs. `None` if there is no puzzle.
    pub(in crate::study) fn of(puzzles: impl Iterator<Item = (usize, usize)>) -> Option<Self> {
        let (mut count, mut sum, mut squares) = (0, 0.0, 0.0);
        for rate in puzzles.map(|(solved, runs)| solved as f64 / runs as f64) {
            (count, sum, squares) = (count + 1, sum + rate, squares + rate * rate);
        }
        let padded = count + 2 * ADDED;
        let [centre, mean_square] = [sum, squares].map(|total| (total + ADDED as f64) / padded as f64);
        // With the normal distribution in place of t, ten puzzles would be covered only 93% of the time.
        let margin = student_t(padded - 1) * ((mean_square - centre * centre) / padded as f64).sqrt();
        (count > 0).then(|| {
            let estimate = sum / count as f64;
            let (low, high) = ((centre - margin).clamp(0.0, estimate), (centre + margin).clamp(estimate, 1.0));
            Self { estimate, low, high }
        })
    }

    /// Whether the two intervals meet.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}
