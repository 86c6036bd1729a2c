//! Three ways to encode a sum. Each propagates less than the one before, and stays small for longer.

use std::collections::VecDeque;

use super::clauses::{Clauses, Literal, TRUE};
use super::encoding::Encoding;
use crate::model::LayeredGraph;
use crate::{Cell, Digit, DigitSet};

/// No cage of a 9x9 has more than 12 sets of digits.
const MOST_COMBINATIONS: usize = 200;
/// The steps between running totals that one sum may take, and that all of a layout's share. Each is a clause or two.
const MOST_STEPS: usize = 20_000;
const MOST_STEPS_IN_ALL: usize = 2_000_000;

type Terms<'a> = &'a [(Cell, i64)];

impl Encoding {
    /// Encodes one of the layout's so many `sums`. In a cage the weights are 1, and the digits differ.
    pub(super) fn sum<E>(
        &self,
        terms: Terms<'_>,
        total: i64,
        is_cage: bool,
        sums: usize,
        clauses: &mut Clauses<'_, E>,
    ) -> Result<(), E> {
        let cells = Vec::from_iter(terms.iter().map(|&(cell, _)| cell));
        let mut sets = Vec::new();
        if is_cage && combinations(self.board().layout().side(), cells.len(), total, DigitSet::EMPTY, &mut sets) {
            return self.one_of(&sets, &cells, clauses);
        }
        match self.running_totals(terms, total, MOST_STEPS.min(MOST_STEPS_IN_ALL / sums)) {
            Some(automaton) => self.automaton(&cells, &automaton, clauses),
            None => self.in_binary(terms, total, clauses),
        }
    }

    /// A variable for each set of digits, which is true if the cells hold those.
    fn one_of<E>(&self, sets: &[DigitSet], cells: &[Cell], clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let chosen = clauses.fresh_variables(sets.len());
        clauses.add(chosen.iter().copied())?;
        for digit in self.board().layout().digits() {
            let with_digit = || sets.iter().zip(&chosen).filter(|(set, _)| set.contains(digit)).map(|(_, &set)| set);
            let is_used = if with_digit().next().is_some() { clauses.fresh_variable() } else { -TRUE };
            let places = || cells.iter().map(|&cell| self.holds(cell, digit));
            places().try_for_each(|place| clauses.add([-place, is_used]))?;
            clauses.add(places().chain([-is_used]))?;
            clauses.add(with_digit().chain([-is_used]))?;
            for (set, &is_chosen) in sets.iter().zip(&chosen) {
                clauses.add([-is_chosen, if set.contains(digit) { is_used } else { -is_used }])?;
            }
        }
        Ok(())
    }

    /// An automaton whose state is what the cells so far add up to, unless it takes more steps than `budget`.
    pub(super) fn running_totals(&self, terms: Terms<'_>, total: i64, mut budget: usize) -> Option<LayeredGraph> {
        // The least and the most that the cells from each place on can add.
        let mut rest = vec![(0, 0); terms.len() + 1];
        for (place, &term) in terms.iter().enumerate().rev() {
            let (least, most) = (self.amounts(term).min().unwrap_or(0), self.amounts(term).max().unwrap_or(0));
            rest[place] = (rest[place + 1].0 + least, rest[place + 1].1 + most);
        }
        let step = |so_far: i64, place: usize, value: u32| {
            let ((cell, weight), (least, most)) = (terms[place], rest[place + 1]);
            let so_far = so_far + weight * i64::from(value);
            let is_option = self.options(cell).contains(Digit::new(value as u8)?);
            (is_option && (least..=most).contains(&(total - so_far))).then_some(so_far)
        };
        LayeredGraph::unroll((terms.len(), self.board().layout().digits()), 0, step, |sum| sum == total, &mut budget)
    }

    /// What each option of a cell would add.
    fn amounts(&self, (cell, weight): (Cell, i64)) -> impl Iterator<Item = i64> {
        self.options(cell).iter().map(move |digit| weight * i64::from(digit.get()))
    }

    /// Writes each term in binary, less its least value, and adds the bits up a column at a time.
    fn in_binary<E>(&self, terms: Terms<'_>, mut total: i64, clauses: &mut Clauses<'_, E>) -> Result<(), E> {
        let mut columns = vec![VecDeque::new(); i64::BITS as usize];
        for &term @ (cell, _) in terms {
            let least = self.amounts(term).min().unwrap_or(0);
            total -= least;
            for (power, column) in columns.iter_mut().enumerate() {
                let is_set = |amount: i64| (amount - least) >> power & 1 == 1;
                if self.amounts(term).any(is_set) {
                    let bit = clauses.fresh_variable();
                    for (digit, amount) in self.options(cell).iter().zip(self.amounts(term)) {
                        clauses.add([-self.holds(cell, digit), if is_set(amount) { bit } else { -bit }])?;
                    }
                    column.push_back(bit);
                }
            }
        }
        let mut carries = VecDeque::new();
        for (power, mut column) in columns.into_iter().enumerate() {
            column.append(&mut carries);
            while column.len() > 1 {
                let (sum, carry) = add_bits([(); 3].map(|()| column.pop_front().unwrap_or(-TRUE)), clauses)?;
                column.push_back(sum);
                carries.push_back(carry);
            }
            // A total below zero has its highest bit set, which no column reaches.
            let bit = column.pop_front().unwrap_or(-TRUE);
            clauses.add([if total >> power & 1 == 1 { bit } else { -bit }])?;
        }
        Ok(())
    }
}

/// A full adder: the low bit of the three bits' sum, and the carry.
fn add_bits<E>([a, b, c]: [Literal; 3], clauses: &mut Clauses<'_, E>) -> Result<(Literal, Literal), E> {
    let (sum, carry) = (clauses.fresh_variable(), clauses.fresh_variable());
    for signs in 0..8_u8 {
        let sign = |place: u8| if signs >> place & 1 == 1 { -1 } else { 1 };
        clauses.add([sign(0) * a, sign(1) * b, sign(2) * c, if signs.count_ones() % 2 == 1 { sum } else { -sum }])?;
    }
    for [x, y] in [[a, b], [a, c], [b, c]] {
        clauses.add([-x, -y, carry])?;
        clauses.add([x, y, -carry])?;
    }
    Ok((sum, carry))
}

/// Lists the ways to add `count` digits up to `largest` to `chosen` that come to `total`, unless they are too many.
fn combinations(largest: usize, count: usize, total: i64, chosen: DigitSet, sets: &mut Vec<DigitSet>) -> bool {
    let least = count * (count + 1) / 2;
    if count > largest || !(least as i64..=(count * (largest + 1) - least) as i64).contains(&total) {
        return true;
    }
    if count == 0 {
        sets.push(chosen);
        return sets.len() <= MOST_COMBINATIONS;
    }
    let with_largest = chosen | Digit::from_index(largest - 1).into();
    combinations(largest - 1, count - 1, total - largest as i64, with_largest, sets)
        && combinations(largest - 1, count, total, chosen, sets)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::{Board, Layout};

    /// Assigns what unit propagation forces, and says whether no clause is broken.
    fn propagate(clauses: &[Vec<Literal>], truths: &mut Vec<Literal>) -> bool {
        loop {
            let open = |clause: &Vec<Literal>| Vec::from_iter(clause.iter().copied().filter(|l| !truths.contains(&-l)));
            let unmet = clauses.iter().filter(|clause| !clause.iter().any(|literal| truths.contains(literal)));
            match unmet.map(open).find(|open| open.len() <= 1).as_deref() {
                Some(&[unit]) => truths.push(unit),
                Some(_) => return false,
                None => return true,
            }
        }
    }

    /// Only large boards need the adders, and their solutions are too many to count.
    #[test]
    fn the_adders_take_just_the_digits_that_make_the_sum_and_leave_no_bit_open() {
        let board = Board::empty(&Layout::latin(4).unwrap());
        let (encoding, layout) = (Encoding::new(&board, Default::default()), board.layout());
        let terms = Vec::from_iter(layout.cells().iter().copied().zip([1, -10, 3]));
        for total in [-100, -36, -31, -17, -4, 0, 6, 7, 1 << 20] {
            let mut all = Vec::new();
            let mut sink = |clause: &[Literal]| {
                all.push(clause.to_vec());
                Ok::<(), Infallible>(())
            };
            let mut clauses = Clauses::new(&mut sink, encoding.meanings.len() as Literal);
            let Ok(()) = encoding.in_binary(&terms, total, &mut clauses);
            let bits = clauses.variables as usize - encoding.meanings.len();
            for choice in 0..64 {
                let digit = |place: usize| Digit::from_index(choice >> (2 * place) & 3);
                let sum: i64 = (0..3).map(|place| terms[place].1 * i64::from(digit(place).get())).sum();
                let mut truths = Vec::from_iter((0..3).map(|place| encoding.holds(terms[place].0, digit(place))));
                assert_eq!(propagate(&all, &mut truths), sum == total, "{sum} for {total}");
                let fixed = truths.iter().filter(|literal| literal.unsigned_abs() as usize > encoding.meanings.len());
                assert!(sum != total || fixed.count() == bits);
            }
        }
    }
}
