//! The phrases that the techniques' sentences are made of.

use super::finding::Ground;
use super::{Link, Step};
use crate::model::Alphabet;
use crate::text::list;
use crate::{Cell, Digit, DigitSet};

pub(crate) struct Words<'a> {
    pub step: &'a Step,
    pub alphabet: &'a Alphabet,
}

impl Words<'_> {
    pub fn digit(&self, digit: Digit) -> String {
        self.alphabet.spell(digit, self.step.layout.side())
    }

    fn digit_list(&self, digits: DigitSet, conjunction: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), conjunction)
    }

    pub fn digits(&self) -> String {
        self.digit_list(self.step.digits, "and")
    }

    pub fn any_digit(&self) -> String {
        self.digit_list(self.step.digits, "or")
    }

    pub fn other_digits(&self) -> String {
        self.digit_list(self.step.other_digits, "and")
    }

    pub fn cells(&self) -> String {
        list(&self.step.cells, "and")
    }

    pub fn other_cells(&self) -> String {
        list(&self.step.other_cells, "and")
    }

    fn house_list(&self, houses: &[usize]) -> String {
        let mut houses = houses.to_vec();
        houses.sort_unstable();
        list(houses.into_iter().map(|house| self.step.layout.house(house)), "and")
    }

    pub fn houses(&self) -> String {
        self.house_list(&self.step.houses)
    }

    pub fn other_houses(&self) -> String {
        self.house_list(&self.step.other_houses)
    }

    pub fn other_house(&self, index: usize) -> String {
        self.house_list(&self.step.other_houses[index..=index])
    }

    /// `If r1c1 is 5, then r1c2 is 7 and r2c2 is not 7`.
    pub fn chain(&self, index: usize) -> String {
        match &self.step.chains[index][..] {
            [only] => format!("One case is that {}", self.link(only)),
            chain => format!("If {}, then {}", self.link(&chain[0]), self.consequences(index)),
        }
    }

    /// A chain after its assumption. What a placed digit plainly rules out goes without saying, unless it is the end.
    pub fn consequences(&self, index: usize) -> String {
        let chain = &self.step.chains[index];
        let is_told =
            |&(at, link): &(usize, &Link)| at + 1 == chain.len() || link.holds() || link.ground != Ground::Evident;
        list(chain.iter().enumerate().skip(1).filter(is_told).map(|(_, link)| self.link(link)), "and")
    }

    fn link(&self, link: &Link) -> String {
        let ground = match link.ground {
            Ground::Assumed | Ground::Evident => String::new(),
            Ground::House(house) => format!(" (its last place in {})", self.step.layout.house(house)),
            Ground::Pattern(technique) => format!(" (by {technique})"),
        };
        self.claim(link) + &ground
    }

    /// `r1c1 is not 5`.
    pub fn claim(&self, link: &Link) -> String {
        format!("{} is {}{}", link.cell(), if link.holds() { "" } else { "not " }, self.digit(link.digit()))
    }

    /// `r1c1 is 5`, or `r1c1 and r1c2 cannot be 5, and r1c3 cannot be 5 or 7`.
    pub fn conclusion(&self) -> String {
        if let Some((cell, digit)) = self.step.placement() {
            return format!("{cell} is {}", self.digit(digit));
        }
        let mut losers: Vec<(DigitSet, Vec<Cell>)> = Vec::new();
        for removals in self.step.removals().chunk_by(|one, next| one.0 == next.0) {
            let (cell, lost) = (removals[0].0, removals.iter().map(|removal| removal.1).collect());
            match losers.iter_mut().find(|known| known.0 == lost) {
                Some(known) => known.1.push(cell),
                None => losers.push((lost, vec![cell])),
            }
        }
        let clause =
            |(lost, cells)| format!("{} cannot be {}", list::<Cell>(cells, "and"), self.digit_list(lost, "or"));
        losers.into_iter().map(clause).collect::<Vec<_>>().join("; ")
    }
}
