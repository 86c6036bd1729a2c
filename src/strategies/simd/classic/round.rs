//! Naked singles, hidden singles and locked candidates, all from one rule about triads.
//!
//! A *triad* is the three cells that a box shares with a row or a column. Within a band, a digit's three boxes use
//! three different rows. So a triad **may** hold a digit only if the other two boxes can hold it in the other two
//! rows, and **must** hold it if its two siblings may not. Stacks work likewise.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, nine, three};

const ALL_DIGITS: u16 = 0x1ff;

/// Repeats rounds until each board in the vectors is stable or dead. Returns a bit for each box found dead.
#[inline(always)]
pub(super) fn to_fixed_point<S: Simd, V: Lanes<S>>(cells: &mut [V; 9]) -> u32 {
    loop {
        let (changed, dead) = round(cells);
        // A dead board goes on changing for a while, and is not worth waiting for.
        let busy = |board: u32| (changed & board != 0) & (dead & board == 0);
        if !(busy(0xffff) | busy(0xffff_0000)) {
            return dead;
        }
    }
}

/// Returns a bit for each box that changed, and one for each box that is dead.
#[inline(always)]
fn round<S: Simd, V: Lanes<S>>(cells: &mut [V; 9]) -> (u32, u32) {
    let (old, zero) = (*cells, V::splat(cells[0].token(), 0));
    let solved = nine!(n => only_if_single(old[n]));
    let rows = places(by_row(&old), by_row(&solved));
    let columns = places(by_column(&old), by_column(&solved));
    let column_may = may(columns, three!(j => columns[j].down_stack::<1>()), three!(j => columns[j].down_stack::<2>()));
    let row_may = may(rows, three!(i => rows[i].along_band::<1>()), three!(i => rows[i].along_band::<2>()));
    let (row_must, column_must) = (must(row_may), must(column_may));

    // A cell keeps what both its triads may hold. A digit that both must hold is the cell's value.
    *cells = nine!(n => {
        let (kept, needed) = (old[n] & row_may[n / 3] & column_may[n % 3], row_must[n / 3] & column_must[n % 3]);
        if const { V::LEN > 16 } {
            // Comparing 512-bit vectors is slow. Less one, a subset is the smaller number, but none is the largest.
            (kept - 1).min((kept & needed) - 1) + 1
        } else {
            kept & (needed | needed.simd_eq(zero).select(!zero, zero))
        }
    });

    let changed = any(three!(i => any(three!(j => cells[3 * i + j] ^ old[3 * i + j]))));
    let fewest = least(three!(i => least(three!(j => cells[3 * i + j]))));
    let dead = fewest.simd_eq(zero) | (any(row_may) & any(column_may)).simd_ne(ALL_DIGITS);
    (changed.simd_ne(zero).to_bitmask() as u32, dead.to_bitmask() as u32 & V::BOXES)
}

/// Each lane that has one bit set, and zero in the others.
#[inline(always)]
pub(in crate::strategies::simd) fn only_if_single<S: Simd, V: SimdInt<S, Element = u16>>(set: V) -> V {
    // `set ^ below` is twice the lowest bit, less one. Any higher bit in `below` outweighs it.
    let below = set - 1;
    (set ^ below).saturating_sub(below)
}

#[inline(always)]
fn any<S: Simd, V: Lanes<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub(super) fn least<S: Simd, V: Lanes<S>>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}

#[inline(always)]
pub(super) fn by_row<S: Simd, V: Lanes<S>>(cells: &[V; 9]) -> [V; 3] {
    three!(i => any(three!(j => cells[3 * i + j])))
}

#[inline(always)]
pub(super) fn by_column<S: Simd, V: Lanes<S>>(cells: &[V; 9]) -> [V; 3] {
    three!(j => any(three!(i => cells[3 * i + j])))
}

/// The digits that each triad has a place for. A digit that is solved in one triad leaves its siblings.
#[inline(always)]
fn places<S: Simd, V: Lanes<S>>(seen: [V; 3], solved: [V; 3]) -> [V; 3] {
    three!(i => seen[i] & !(solved[(i + 1) % 3] | solved[(i + 2) % 3]))
}

/// The digits for which the `second` and `third` boxes have places in the two other lines.
#[inline(always)]
fn may<S: Simd, V: Lanes<S>>(own: [V; 3], second: [V; 3], third: [V; 3]) -> [V; 3] {
    three!(i => {
        let (next, last) = ((i + 1) % 3, (i + 2) % 3);
        own[i] & (second[next] & third[last] | second[last] & third[next])
    })
}

#[inline(always)]
fn must<S: Simd, V: Lanes<S>>(may: [V; 3]) -> [V; 3] {
    places(may, may)
}
