//! The totals of many grades.

use std::fmt;

use super::{CellCounts, Grade, Mark};
use crate::text::{counted, grouped};

/// The totals of many grades. It prints the accuracy by puzzles, by cells and by blank cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The answers that were correct.
    pub correct: u64,
    /// Those that were wrong.
    pub wrong: u64,
    /// Those that were missing.
    pub missing: u64,
    /// Those that were unreadable. They have no part in any other figure.
    pub unreadable: u64,
    /// Over all the answers whose cells were counted.
    pub cells: CellCounts,
    /// How many have no part in `cells`.
    pub uncounted: u64,
}

impl Tally {
    /// Counts one more grade.
    pub fn add(&mut self, grade: &Grade) {
        match grade.mark {
            Mark::Correct => self.correct += 1,
            Mark::Wrong => self.wrong += 1,
            Mark::Missing => self.missing += 1,
            Mark::Unreadable => return self.unreadable += 1,
        }
        let cells = grade.cells.unwrap_or_default();
        self.cells.all += cells.all;
        self.cells.right += cells.right;
        self.cells.blanks += cells.blanks;
        self.cells.blanks_right += cells.blanks_right;
        self.uncounted += u64::from(grade.cells.is_none());
    }

    /// How many answers were graded.
    pub fn puzzles(&self) -> u64 {
        self.correct + self.wrong + self.missing
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { correct, wrong, missing, unreadable, cells, uncounted }, puzzles) = (self, self.puzzles());
        let (wrong, missing) = (grouped(*wrong), grouped(*missing));
        writeln!(f, "puzzles: {}, {wrong} wrong, {missing} missing", share(*correct, puzzles))?;
        writeln!(f, "cells: {}", share(cells.right, cells.all))?;
        write!(f, "blank cells: {}", share(cells.blanks_right, cells.blanks))?;
        if *uncounted > 0 {
            let uncounted = counted(*uncounted, "puzzle", "puzzles");
            write!(f, "\nthe cells of {uncounted} are not counted, for want of a solution")?;
        }
        if *unreadable > 0 {
            write!(f, "\nnot graded: {} that a spreadsheet destroyed", counted(*unreadable, "answer", "answers"))?;
        }
        Ok(())
    }
}

/// Such as `2 of 3 correct (66.67%)`.
fn share(part: u64, whole: u64) -> String {
    let of = format!("{} of {} correct", grouped(part), grouped(whole));
    if whole == 0 { of } else { format!("{of} ({})", accuracy(part, whole)) }
}

/// Only all is 100%, and only none is 0%.
pub(crate) fn accuracy(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if whole == 0 => "-".to_owned(),
        exact if part == 0 || part == whole => format!("{exact:.2}%"),
        between => format!("{:.2}%", between.clamp(0.01, 99.99)),
    }
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn rounding_never_reaches_all_or_none() {
        assert_eq!(share(999_999, 1_000_000), "999,999 of 1,000,000 correct (99.99%)");
        assert_eq!(share(1, 1_000_000), "1 of 1,000,000 correct (0.01%)");
        assert_eq!([share(3, 3), share(0, 0)], ["3 of 3 correct (100.00%)", "0 of 0 correct"]);
    }
}
