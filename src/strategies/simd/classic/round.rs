//! Naked singles, hidden singles and locked candidates, all from one rule about triads.
//!
//! A *triad* is the three cells that a box shares with a row or a column. Within a band, a digit's three boxes use
//! three different rows. So a triad **may** hold a digit only if the other two boxes can hold it in the other two
//! rows. Stacks work likewise, and a digit that a box may hold in just one row and one column is that cell's value.

use fearless_simd::prelude::*;

use super::lanes::{BOARDS, Boxes, nine, three};

/// What is known of the boards in the vectors once no round can change them.
pub(super) struct FixedPoint<V> {
    /// The [`BOARDS`] that hold a contradiction. The rest of this means nothing for them.
    pub dead: u32,
    /// The digits that each box has yet to place.
    pub open: V,
    /// Those of them that lie in several of its rows and in several of its columns.
    pub spread: V,
}

/// Repeats rounds until each board is stable, solved or dead. The order of the steps has no effect on the result.
#[inline(always)]
pub(super) fn to_fixed_point<S: Simd, V: Boxes<S>>(cells: &mut [V; 9]) -> FixedPoint<V> {
    // AVX-512 has instructions to spare and waits on their results, so it does all that it can side by side. Anything
    // narrower is short of instructions. There, rows wait for the columns' result, which saves about one round in six,
    // and empty cells are looked for only at the end.
    let side_by_side = const { S::u16s::LEN > 16 || V::LEN > 16 };
    let (all, none) = (V::all_digits(cells[0].token()), V::none(cells[0].token()));
    let (mut last_total, mut dead) = (!none, 0);
    let (mut columns, mut solved) = prune(cells, [!none; 3], None);
    loop {
        let column_may = may(columns, down_stack(columns));
        if !side_by_side {
            *cells = nine!(n => cells[n] & column_may[n % 3]);
        }
        let rows = places(by_row(cells), solved);

        // Sets only shrink, so the same total as at the end of the last round means the same sets.
        if !any_alive(total(rows, columns).differs(last_total), dead) {
            let (open, spread) = (in_two(rows) | in_two(columns), in_two(rows) & in_two(columns));
            // A digit that is neither open nor solved has its last place in a cell that another digit needs too.
            dead |= (open | any(solved)).differs(all) | V::have_empty(cells);
            return FixedPoint { dead, open, spread };
        }

        let row_may = may(rows, along_band(rows));
        dead |= any(row_may).differs(all);
        if side_by_side {
            *cells = nine!(n => cells[n] & row_may[n / 3] & column_may[n % 3]);
            dead |= any(column_may).differs(all) | V::have_empty(cells);
        }
        let open = in_two(row_may) | in_two(column_may);
        if !any_alive(open.differs(none), dead) {
            *cells = nine!(n => cells[n] & row_may[n / 3]);
            return FixedPoint { dead: if dead == 0 { V::have_empty(cells) } else { dead }, open, spread: none };
        }
        last_total = total(row_may, column_may);
        (columns, solved) = prune(cells, row_may, Some(open));
    }
}

/// Leaves each cell what its row may hold. Returns the columns' [`places`], and the digits solved in each row.
///
/// It takes all it needs from one cell before the next, column by column, since there are too few registers for all
/// of them, and the next round starts with the columns.
#[inline(always)]
fn prune<S: Simd, V: Boxes<S>>(cells: &mut [V; 9], row_may: [V; 3], open: Option<V>) -> ([V; 3], [V; 3]) {
    let [mut seen, mut solved_in_column, mut solved_in_row] = [[V::none(cells[0].token()); 3]; 3];
    nine!(n => {
        let (row, column) = (n % 3, n / 3);
        let cell = &mut cells[3 * row + column];
        *cell &= row_may[row];
        if let Some(open) = open {
            // A digit that is not open has one place in its box, and is the value there.
            *cell = (*cell & !open).or_else(*cell);
        }
        seen[column] |= *cell;
        solved_in_column[column] |= cell.if_single();
        solved_in_row[row] |= cell.if_single();
    });
    (places(seen, solved_in_column), solved_in_row)
}

/// Whether one of the `boards` is not dead. A dead board goes on changing for a while, and is not worth waiting for.
#[inline(always)]
fn any_alive(boards: u32, dead: u32) -> bool {
    let is_alive = |board: u32| (boards & board != 0) & (dead & board == 0);
    is_alive(BOARDS[0]) | is_alive(BOARDS[1])
}

#[inline(always)]
fn any<S: Simd, V: Boxes<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits in two or more of the triads.
#[inline(always)]
pub(super) fn in_two<S: Simd, V: Boxes<S>>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

#[inline(always)]
fn total<S: Simd, V: Boxes<S>>([a, b, c]: [V; 3], [d, e, f]: [V; 3]) -> V {
    (a + b + c) + (d + e + f)
}

#[inline(always)]
pub(super) fn by_row<S: Simd, V: Boxes<S>>(cells: &[V; 9]) -> [V; 3] {
    three!(i => any(three!(j => cells[3 * i + j])))
}

#[inline(always)]
pub(super) fn by_column<S: Simd, V: Boxes<S>>(cells: &[V; 9]) -> [V; 3] {
    three!(j => any(three!(i => cells[3 * i + j])))
}

/// The same triads of the second and the third box along the band.
#[inline(always)]
fn along_band<S: Simd, V: Boxes<S>>(rows: [V; 3]) -> [[V; 3]; 2] {
    [three!(i => rows[i].along_band::<1>()), three!(i => rows[i].along_band::<2>())]
}

#[inline(always)]
fn down_stack<S: Simd, V: Boxes<S>>(columns: [V; 3]) -> [[V; 3]; 2] {
    [three!(j => columns[j].down_stack::<1>()), three!(j => columns[j].down_stack::<2>())]
}

/// The digits that each triad has a place for. A digit that is solved in one triad leaves its siblings.
#[inline(always)]
fn places<S: Simd, V: Boxes<S>>(seen: [V; 3], solved: [V; 3]) -> [V; 3] {
    three!(i => seen[i] & !(solved[(i + 1) % 3] | solved[(i + 2) % 3]))
}

/// The digits for which the `second` and `third` boxes have places in the two other lines.
#[inline(always)]
fn may<S: Simd, V: Boxes<S>>(own: [V; 3], [second, third]: [[V; 3]; 2]) -> [V; 3] {
    three!(i => {
        let (next, last) = ((i + 1) % 3, (i + 2) % 3);
        own[i] & (second[next] & third[last] | second[last] & third[next])
    })
}
