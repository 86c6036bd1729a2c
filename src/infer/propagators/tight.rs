//! Long sums that follow from the stated ones, and are worth having because their totals are extreme.
//!
//! Sums that are all high ask much of the cells that they cover. Take away the houses that they mostly cover, which are
//! only average, and the cells that are left must make up the whole excess.

use std::collections::BTreeSet;

use super::build::MOST_SUMS;
use super::leftovers::Equation;

/// A total is extreme if its digits must on average be this share of the way from the middle digit to an end.
const EXTREME: f64 = 0.3;
/// Each climb starts from one of the most extreme sums.
const CLIMBS: usize = 6;
const MOST_KEPT: usize = 8;
const MOST_STEPS: usize = 24;

/// An equation that may be added to a blend, and twice what its total lies above that of middling digits.
type Step<'a> = (&'a Equation, i64);

/// How extreme a blend is.
#[derive(Clone, Copy)]
enum Score {
    /// It follows the standard score for random digits. Each extreme sum adds to it, so a climb gathers them.
    Unlikely,
    /// The excess for each cell, which is what a bound feels. So many cells more favour a long sum.
    Strained(i64),
}

impl Score {
    fn of(self, excess: i64, [sizes, squares]: [i64; 2]) -> f64 {
        match self {
            Self::Unlikely => (excess * excess.abs()) as f64 / squares as f64,
            Self::Strained(more) => excess as f64 / (sizes + more) as f64,
        }
    }
}

/// A sum of equations, with a weight for each cell.
#[derive(Clone)]
struct Blend {
    weights: Vec<i64>,
    total: i64,
    excess: i64,
    /// The sizes of the weights and their squares, each added up.
    norms: [i64; 2],
}

pub(super) fn derive(houses: &[Equation], stated: &[Equation], side: usize) -> Vec<Equation> {
    let excess = |sum: &Equation| 2 * sum.total - (side as i64 + 1) * sum.terms.iter().map(|term| term.1).sum::<i64>();
    let mut sums =
        Vec::from_iter(stated.iter().filter(|sum| sum.is_small()).take(MOST_SUMS).map(|sum| (sum, excess(sum))));
    let empty = Blend { weights: vec![0; side * side], total: 0, excess: 0, norms: [0; 2] };
    let alone = |&step: &Step<'_>| empty.clone().with(step, step.1.signum());
    sums.retain(|(sum, _)| !sum.terms.is_empty());
    sums.sort_by(|a, b| {
        Score::Unlikely
            .of(b.1.abs(), empty.norms_with(b.0, 1))
            .total_cmp(&Score::Unlikely.of(a.1.abs(), empty.norms_with(a.0, 1)))
    });
    let steps = Vec::from_iter(sums.iter().copied().chain(houses.iter().map(|house| (house, 0))));
    let mut blends = Vec::new();
    for seed in sums.iter().map(alone).take(CLIMBS) {
        let unlikely = seed.clone().climb(Score::Unlikely, &steps);
        // Sums side by side, such as parallel diagonals, often cover whole boxes.
        let packed = sums.iter().fold(seed.clone(), |blend, &step| {
            let is_apart = step.0.terms.iter().all(|&(cell, _)| blend.weights[usize::from(cell)] == 0);
            if is_apart { blend.with(step, step.1.signum()) } else { blend }
        });
        for blend in [unlikely, packed.climb(Score::Unlikely, &steps[sums.len()..])] {
            blends.extend([side, side / 3].map(|more| blend.clone().climb(Score::Strained(more as i64), &steps)));
        }
    }
    let strain = |blend: &Blend| blend.score(Score::Strained(side as i64 / 2)) / (side - 1) as f64;
    blends.sort_by(|a, b| strain(b).total_cmp(&strain(a)));
    let mut known = BTreeSet::from_iter(stated.iter().cloned());
    let extreme = blends
        .iter()
        .take_while(|blend| strain(blend) > EXTREME)
        .map(|blend| Equation::of(&blend.weights, blend.total));
    extreme.filter(|sum| sum.is_small() && known.insert(sum.clone())).take(MOST_KEPT).collect()
}

impl Blend {
    fn score(&self, score: Score) -> f64 {
        score.of(self.excess, self.norms)
    }

    fn norms_with(&self, sum: &Equation, sign: i64) -> [i64; 2] {
        sum.terms.iter().fold(self.norms, |[sizes, squares], &(cell, weight)| {
            let before = self.weights[usize::from(cell)];
            let after = before + sign * weight;
            [sizes + after.abs() - before.abs(), squares + after * after - before * before]
        })
    }

    fn with(mut self, (sum, excess): Step<'_>, sign: i64) -> Self {
        self.norms = self.norms_with(sum, sign);
        sum.terms.iter().for_each(|&(cell, weight)| self.weights[usize::from(cell)] += sign * weight);
        Self { total: self.total + sign * sum.total, excess: self.excess + sign * excess, ..self }
    }

    /// Adds or takes away whichever equation raises the score most, for as long as one does.
    fn climb(mut self, score: Score, steps: &[Step<'_>]) -> Self {
        for _ in 0..MOST_STEPS {
            let score_with =
                |(sum, excess): Step<'_>, sign| score.of(self.excess + sign * excess, self.norms_with(sum, sign));
            let tried = steps.iter().flat_map(|&step| [1, -1].map(|sign| (score_with(step, sign), step, sign)));
            match tried.filter(|tried| tried.0 > self.score(score)).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, step, sign)) => self = self.with(step, sign),
                None => break,
            }
        }
        self
    }
}
