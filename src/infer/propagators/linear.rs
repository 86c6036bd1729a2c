//! Sums that contradict each other whatever the digits, as when four corner cages differ from Phistomefel's ring.
//!
//! No bound ever shows that. Gaussian elimination does, and it may work modulo a prime, as a solution in whole numbers
//! is one there too.

use super::leftovers::Equation;

const PRIME: u32 = 65521;

/// Whether some multiples of the equations add up to say that nothing is something.
pub(super) fn contradict<'a>(equations: impl Iterator<Item = &'a Equation>, cells: usize) -> bool {
    let residue = |number: i64| number.rem_euclid(PRIME.into()) as u32;
    // Each row has its total last, and comes with the place of its first weight, which is zero in all later rows.
    let mut rows: Vec<(usize, Vec<u32>)> = Vec::new();
    for equation in equations {
        let mut row = vec![0; cells + 1];
        equation.terms.iter().for_each(|&(cell, weight)| row[usize::from(cell)] = residue(weight));
        row[cells] = residue(equation.total);
        for (pivot, earlier) in &rows {
            let (own, other) = (earlier[*pivot], PRIME - row[*pivot]);
            if other != PRIME {
                row.iter_mut().zip(earlier).for_each(|(a, b)| *a = (*a * own % PRIME + b * other) % PRIME);
            }
        }
        match row.iter().position(|&weight| weight != 0) {
            Some(pivot) if pivot == cells => return true,
            pivot => rows.extend(pivot.map(|pivot| (pivot, row))),
        }
    }
    false
}
