//! What makes a rule well formed.

use std::collections::HashMap;

use super::pattern::Pattern;
use super::text::straight_line;
use super::{Position, Rule, RuleKind};

/// Larger than any sum on the largest board, and small enough that no arithmetic on it overflows.
const LARGEST_NUMBER: u32 = 1_000_000;
/// The longest shaft on the largest board adds up to six figures.
const LONGEST_PILL: usize = 6;

/// How deep one `either` may stand within others.
pub(super) const DEEPEST: usize = 8;

/// The cells that a kind of rule takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellForm {
    /// It is a rule of the whole board.
    None,
    Two,
    /// Any different cells.
    Marks,
    /// Different cells whose digits differ too, so no more than the side.
    Set,
    /// A `Set` of two or more, in order.
    Path,
    /// Two or more cells in order. It may cross itself or close.
    Line,
    /// A `Line` with a cell between its ends.
    LineWithEnds,
    /// A `Line`, which may come cut into pieces.
    Pieces,
    TwoGroups,
    RowOrColumn,
    Diagonal,
    /// One or more cells, which may repeat.
    Any,
    /// Those of other rules.
    Alternatives,
}

/// The numbers that a kind of rule takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NumberForm {
    None,
    Optional,
    One,
    Digits,
    Rows,
    /// Any numbers, or none.
    List,
    /// Some digits.
    Set,
    /// Two sets of digits or more, which share none.
    Groups,
    /// Pairs of a count and a digit.
    Counts,
    /// Lists of a digit and those that may follow it.
    Relation,
    /// Lists of two states and some digits, or of one state.
    Moves,
    Pattern,
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Rule {
    /// The error completes a sentence that starts with the rule.
    pub(super) fn check_form(&self, side: usize) -> Result<(), String> {
        self.check_shape(side, 0)?;
        // As one alternative, such a cage is merely one that does not hold.
        let (cells, sum) = (self.cells().count(), self.number().filter(|_| self.kind == RuleKind::Cage));
        let Some(sum) = sum else { return Ok(()) };
        let least = cells * (cells + 1) / 2;
        let most = cells * (side + 1) - least;
        require((least..=most).contains(&(sum as usize)), || {
            format!("cannot add up to {sum}: its sum must be from {least} to {most}")
        })
    }

    fn check_alternatives(&self, side: usize, depth: usize) -> Result<(), String> {
        let alternatives = self.alternatives();
        require(!alternatives.is_empty() && alternatives.iter().all(|rules| !rules.is_empty()), || {
            "needs rules in each alternative, as in either:(odd:r1c1)/(even:r1c2+even:r1c3)".into()
        })?;
        require(depth < DEEPEST, || format!("is nested more than {DEEPEST} deep"))?;
        alternatives.iter().flatten().try_for_each(|rule| {
            require(!rule.kind.reads_marks(), || format!("cannot hold {}, which depends on other rules", rule.kind))?;
            rule.check_shape(side, depth + 1).map_err(|fault| format!("holds {}, which {fault}", rule.quoted()))
        })
    }

    fn check_shape(&self, side: usize, depth: usize) -> Result<(), String> {
        if self.kind == RuleKind::Either {
            return self.check_alternatives(side, depth);
        }
        if let Some((row, column)) = self.cells().find(|&(row, column)| row >= side || column >= side) {
            let (row, column) = (row.saturating_add(1), column.saturating_add(1));
            return Err(format!("has r{row}c{column}, which is off a {side}x{side} board"));
        }
        let (cells, numbers) = self.kind.form();
        self.check_groups(cells)?;
        self.check_cells(cells, side)?;
        self.check_numbers(numbers, side)
    }

    fn check_groups(&self, form: CellForm) -> Result<(), String> {
        match (form, &self.groups[..]) {
            (CellForm::None, groups) => {
                require(groups.is_empty(), || "is for the whole board, and takes no cells".into())
            }
            (_, []) => Err("has no cells".into()),
            (CellForm::TwoGroups, [circle, _]) if self.kind == RuleKind::Arrow => {
                require(circle.len() <= LONGEST_PILL, || format!("has more than {LONGEST_PILL} cells in its circle"))
            }
            (CellForm::TwoGroups, [first, second]) => {
                require(first.len() == second.len(), || "needs two groups of the same size".into())
            }
            (CellForm::TwoGroups, _) => Err("needs two groups of cells, with a / between them".into()),
            (CellForm::Pieces, _) | (_, [_]) => Ok(()),
            _ => Err("takes one list of cells, with no /".into()),
        }
    }

    fn check_cells(&self, form: CellForm, side: usize) -> Result<(), String> {
        let count = self.cells().count();
        require(count <= 2 * side * side, || format!("has {count} cells, which is more than twice the board"))?;
        if matches!(form, CellForm::Two | CellForm::Marks | CellForm::Set | CellForm::Path) {
            let mut sorted: Vec<Position> = self.cells().collect();
            sorted.sort_unstable();
            if let Some(&[(row, column), _]) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(format!("has r{}c{} twice", row + 1, column + 1));
            }
        }
        match form {
            CellForm::Two => require(count == 2, || format!("needs 2 cells, not {count}")),
            CellForm::Set | CellForm::Path if count > side => {
                Err(format!("has {count} cells, but there are only {side} different digits"))
            }
            CellForm::Path | CellForm::Line | CellForm::Pieces => {
                require(count >= 2, || "needs 2 cells or more".into())
            }
            CellForm::LineWithEnds => require(count >= 3, || "needs 3 cells or more".into()),
            CellForm::RowOrColumn => {
                let is_whole = count == side && self.step().is_some_and(|(down, right)| down == 0 || right == 0);
                require(is_whole || side == 1, || "needs a whole row or column, in order from its clue".into())
            }
            CellForm::Diagonal => {
                require(self.is_whole_diagonal(side), || "needs a whole diagonal, in order from its clue".into())
            }
            _ => Ok(()),
        }
    }

    /// The move from each cell to the next, if they lie in a straight line.
    fn step(&self) -> Option<(isize, isize)> {
        let cells = self.groups.first()?;
        let (first, second) = (*cells.first()?, *cells.get(1)?);
        let is_straight = straight_line(first, *cells.last()?)? == *cells;
        is_straight.then(|| (second.0 as isize - first.0 as isize, second.1 as isize - first.1 as isize))
    }

    fn is_whole_diagonal(&self, side: usize) -> bool {
        let cells = &self.groups[0];
        let leaves_board = |(row, column): Position, (down, right): (isize, isize)| {
            row.wrapping_add_signed(down) >= side || column.wrapping_add_signed(right) >= side
        };
        let spans = |(down, right): (isize, isize)| {
            down * right != 0
                && leaves_board(cells[0], (-down, -right))
                && leaves_board(cells[cells.len() - 1], (down, right))
        };
        if cells.len() == 1 { spans((1, 1)) || spans((1, -1)) } else { self.step().is_some_and(spans) }
    }

    fn check_numbers(&self, form: NumberForm, side: usize) -> Result<(), String> {
        let (count, cells) = (self.numbers().count(), self.cells().count());
        match form {
            NumberForm::None => require(count == 0, || "takes no number".into())?,
            NumberForm::Optional => require(count <= 1, || format!("takes one number, not {count}"))?,
            NumberForm::One => require(count == 1, || "needs one number, after an =".into())?,
            NumberForm::Digits => require((1..=cells.min(side)).contains(&count) && self.numbers.len() == 1, || {
                format!("needs a list of 1 to {} digits, after an =", cells.min(side))
            })?,
            NumberForm::List => require(self.numbers.len() <= 1, || "takes one list of numbers, with no /".into())?,
            NumberForm::Set => require(self.numbers.len() == 1, || "needs a list of digits, after an =".into())?,
            NumberForm::Groups => {
                let is_new = |(place, digit)| self.numbers().take(place).all(|earlier| earlier != digit);
                require(self.numbers.len() > 1 && count <= side && self.numbers().enumerate().all(is_new), || {
                    "needs groups that share no digit, after an =, such as 1,3/2,4".into()
                })?;
            }
            NumberForm::Counts => require(count > 0 && self.numbers.iter().all(|list| list.len() == 2), || {
                "needs pairs of a count and a digit, after an =, such as 1,5/2,3".into()
            })?,
            NumberForm::Relation => require(count > 0 && self.numbers.iter().all(|list| list.len() > 1), || {
                "needs lists of a digit and those that may follow it, after an =, such as 1,3/2,1,4".into()
            })?,
            NumberForm::Moves => {
                require(count > 0 && self.numbers.iter().all(|list| list.len() != 2), || {
                    "needs lists of two states and some digits, or of a last state, after an =, such as 0,1,4,5/1"
                        .into()
                })?;
                self.check_moves()?;
            }
            NumberForm::Pattern => {
                Pattern::new(self.pattern().ok_or("needs a pattern between slashes, after an =")?, side)?;
            }
            NumberForm::Rows => {
                require(count > 0, || "needs rows of digits, after an =".into())?;
                if let Some(row) = self.numbers.iter().position(|row| row.len() != cells) {
                    return Err(format!(
                        "has {cells} cells, but {} digits in row {}",
                        self.numbers[row].len(),
                        row + 1
                    ));
                }
            }
        }
        if let Some(weight) = self.weights().find(|weight| weight.unsigned_abs() > LARGEST_NUMBER) {
            return Err(format!("has the weight {weight}, which is past {LARGEST_NUMBER}"));
        }
        // How many numbers of each list are no digits.
        let others = match form {
            NumberForm::Digits | NumberForm::Rows | NumberForm::Set | NumberForm::Groups | NumberForm::Relation => 0,
            NumberForm::Counts => 1,
            NumberForm::Moves => 2,
            _ => usize::MAX,
        };
        self.numbers.iter().flat_map(|list| list.iter().enumerate()).try_for_each(|(place, number)| {
            let range = if place < others { 0..=LARGEST_NUMBER } else { 1..=side as u32 };
            require(range.contains(number), || {
                format!("has {number}, which is not from {} to {}", range.start(), range.end())
            })
        })
    }

    /// A state and a digit lead to one state only.
    fn check_moves(&self) -> Result<(), String> {
        let mut moves = HashMap::new();
        let mut all = self.numbers.iter().flat_map(|row| row.iter().skip(2).map(|digit| (row[0], *digit, row[1])));
        let fork = all.find(|&(from, digit, to)| *moves.entry((from, digit)).or_insert(to) != to);
        fork.map_or(Ok(()), |(from, digit, _)| {
            Err(format!("goes from state {from} to two states on the digit {digit}"))
        })
    }
}
