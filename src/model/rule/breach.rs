//! Digits that break a rule.

use std::fmt;

use super::{Constraint, Rule};
use crate::model::{Cell, Digit};

/// Digits that break a [`Rule`], or leave no way to obey it.
///
/// It prints as `the rule cage:r1c1,r1c2=15 is broken by 9 at r1c1, 7 at r1c2, which add up to 16`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach(Box<Details>);

/// Boxed, so that the result of building a board stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    rule: Rule,
    digits: Vec<(Cell, Digit)>,
    is_plain_sum: bool,
}

impl Breach {
    pub(super) fn new(rule: &Rule, broken: &Constraint, digit_at: &dyn Fn(Cell) -> Option<Digit>) -> Self {
        let mut digits: Vec<_> = broken.cells().filter_map(|cell| Some((cell, digit_at(cell)?))).collect();
        digits.sort_unstable();
        digits.dedup();
        if let Constraint::Distinct(_) = broken {
            let all = digits.clone();
            digits.retain(|&(cell, digit)| all.iter().any(|other| other.0 != cell && other.1 == digit));
        }
        let is_plain_sum = digits.len() > 1
            && broken.cells().all(|cell| digit_at(cell).is_some())
            && matches!(broken, Constraint::Sum { terms, .. } if terms.iter().all(|&(_, weight)| weight == 1));
        Self(Box::new(Details { rule: rule.clone(), digits, is_plain_sum }))
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.0.rule
    }

    /// The digits that break it, in row order.
    pub fn digits(&self) -> &[(Cell, Digit)] {
        &self.0.digits
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: Vec<String> = self.digits().iter().map(|(cell, digit)| format!("{digit} at {cell}")).collect();
        write!(f, "the rule {} is broken by {}", self.rule().quoted(), digits.join(", "))?;
        if self.0.is_plain_sum {
            let sum: u32 = self.digits().iter().map(|(_, digit)| u32::from(digit.get())).sum();
            write!(f, ", which add up to {sum}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Breach {}
