//! Refuting a board by a Farkas certificate, where cells have too few digits between them across several houses.
//!
//! Give each digit in each house any weight, and let a digit in a cell weigh what it does in the cell's houses
//! together. Every solution has each digit once in each house, so it weighs the sum of all the weights. If the cells
//! cannot reach that sum even with their heaviest candidates, there is no solution. Search and clause learning can
//! take exponential time to find out as much.

use std::f64::consts::LOG2_E;

use crate::infer::sinkhorn::Sinkhorn;
use crate::{Board, DigitSet, Halt, House, Layout, Search};

/// Weights are checked after this many passes at a time.
const PASSES_PER_CHECK: u64 = 16;
/// Once every house's needs are met this closely, there are no weights to find.
const TOLERANCE: f32 = 0.01;
/// Keeps the sums above zero.
const LEAST_SHARE: f32 = 1e-20;

/// Whether so many passes find weights that refute the board. They are checked in whole numbers, so rounding cannot lie.
pub(crate) fn refutes(board: &Board, passes: u64, search: &mut Search<'_>) -> Result<bool, Halt> {
    let layout = board.layout();
    let candidates: Vec<DigitSet> = layout.cells().iter().map(|&cell| board.candidates(cell)).collect();
    // Each cell shares itself out among its candidates, and a digit that a house gets too little of gains weight.
    let mut shares = Sinkhorn::new(candidates.iter().copied());
    let mut gains = vec![[1.0; 64]; layout.houses().len()];
    for pass in 1..=passes {
        search.poll()?;
        shares.scale_cells(LEAST_SHARE);
        let misses = layout.houses().map(|house| even_out(house, &mut shares, &mut gains[house.index()]));
        if misses.fold(0.0, f32::max) < TOLERANCE {
            break;
        }
        if pass % PASSES_PER_CHECK == 0 && falls_short(layout, &candidates, &gains) {
            search.dead_end();
            return Ok(true);
        }
    }
    Ok(false)
}

/// Scales the shares so that a house gets one of each digit, and gives how far from that it was.
fn even_out(house: House<'_>, shares: &mut Sinkhorn, gains: &mut [f64; 64]) -> f32 {
    let supply = &shares.scale_house(house, LEAST_SHARE)[..house.cells().len()];
    gains.iter_mut().zip(supply).for_each(|(gain, &supply)| *gain /= f64::from(supply));
    supply.iter().fold(0.0, |worst, supply| (supply - 1.0).abs().max(worst))
}

/// The logarithm to base two in units of 2^-24, by a series that rounds alike on every platform.
fn logarithm(value: f64) -> i64 {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    let (bits, one) = (value.to_bits(), 1_f64.to_bits());
    let exponent = (bits >> FRACTION_BITS) as i64 - (one >> FRACTION_BITS) as i64;
    let mantissa = f64::from_bits(one | bits & ((1 << FRACTION_BITS) - 1));
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let rest = 2.0 * LOG2_E * ratio * (1.0 + square * (1.0 / 3.0 + square / 5.0));
    (exponent << 24) + (rest * f64::from(1 << 24)) as i64
}

/// Takes as its weights the logarithms of what each digit's shares have been multiplied by in each house.
fn falls_short(layout: &Layout, candidates: &[DigitSet], gains: &[[f64; 64]]) -> bool {
    let of_house = |gains: &[f64; 64]| Vec::from_iter(gains[..layout.side()].iter().copied().map(logarithm));
    let weights = Vec::from_iter(gains.iter().map(of_house));
    let weight = |cell, digit: usize| -> i64 {
        layout.house_indices(cell).iter().map(|&house| weights[usize::from(house)][digit]).sum()
    };
    let heaviest = |(&cell, digits): (_, &DigitSet)| digits.iter().map(|digit| weight(cell, digit.index())).max();
    let reach: Option<i64> = layout.cells().iter().zip(candidates).map(heaviest).sum();
    reach.is_none_or(|reach| reach < weights.iter().flatten().sum())
}
