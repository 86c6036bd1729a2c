//! What each rule means, as constraints. This is the only definition of any of them.

mod choices;
mod definer;
mod neighbours;
mod sequences;

pub(super) use definer::{BUDGET, Definer, TooLarge};

use super::{Rule, RuleKind};
use crate::model::{Cell, House, HouseKind};

type Defined = Result<(), TooLarge>;

impl Definer<'_> {
    /// Adds the constraints of a well-formed rule.
    pub fn define(&mut self, rule: &Rule) -> Defined {
        let cells: Vec<Cell> = rule.cells().map(|position| self.cell(position)).collect();
        let (first_group, later_groups) = cells.split_at(rule.groups().next().map_or(0, <[_]>::len));
        let (side, number) = (self.layout.side() as u32, rule.number());
        let stated = number.unwrap_or_default();
        let band = |value| u32::from(value > (side + 1) / 3) + u32::from(value > side - (side + 1) / 3);
        let listed_or = |usual: &[u32]| rule.numbers.first().map_or(usual, |listed| listed).to_vec();
        match rule.kind() {
            RuleKind::Cage | RuleKind::ExtraRegion => {
                self.distinct(&cells)?;
                number.map_or(Ok(()), |total| self.sum(weighted(&cells, 1), total))
            }
            RuleKind::LittleKiller | RuleKind::Sum => {
                self.sum(cells.into_iter().zip(rule.weights().map(i64::from)), stated)
            }
            RuleKind::Sequence => {
                cells.windows(3).try_for_each(|three| self.sum(three.iter().copied().zip([1, -2, 1]), 0))
            }
            RuleKind::X => self.sum(weighted(&cells, 1), 10),
            RuleKind::V => self.sum(weighted(&cells, 1), 5),
            RuleKind::Arrow => {
                let circle = first_group.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10_i64.pow(place)));
                self.sum(weighted(later_groups, 1).chain(circle), 0)
            }
            RuleKind::DoubleArrow => self.equal_sums(&[ends(&cells).to_vec(), inner(&cells).to_vec()]),
            RuleKind::RegionSum => self.equal_sums(&self.pieces(rule, &cells)),
            RuleKind::Zipper => {
                let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
                self.equal_sums(&middle.into_iter().chain(mirrored(&cells).map(Vec::from)).collect::<Vec<_>>())
            }

            RuleKind::Odd => cells.iter().try_for_each(|&cell| self.allow(cell, |value| value % 2 == 1)),
            RuleKind::Even => cells.iter().try_for_each(|&cell| self.allow(cell, |value| value % 2 == 0)),
            RuleKind::Digit => {
                cells.iter().try_for_each(|&cell| self.allow(cell, |value| rule.numbers[0].contains(&value)))
            }

            RuleKind::Thermometer | RuleKind::LessThan => {
                self.distinct(&cells)?;
                self.pairs(successive(&cells), |a, b| a < b)
            }
            RuleKind::SlowThermometer => self.pairs(successive(&cells), |a, b| a <= b),
            RuleKind::Difference => self.pairs(successive(&cells), |a, b| a.abs_diff(b) == number.unwrap_or(1)),
            RuleKind::Ratio => self.pairs(successive(&cells), |a, b| are_in_ratio(a, b, ratio_of(rule))),
            RuleKind::Whisper => {
                self.pairs(successive(&cells), |a, b| a.abs_diff(b) >= number.unwrap_or(side.div_ceil(2)))
            }
            RuleKind::Parity => self.pairs(successive(&cells), |a, b| (a + b) % 2 == 1),
            RuleKind::GroupLine => self.group_line(cells, rule),
            RuleKind::Neighbours => self.relation(successive(&cells), &rule.numbers),
            RuleKind::AllPairs => self.relation(all_pairs(&cells), &rule.numbers),
            RuleKind::NumberedRoom => (1..).zip(&cells).try_for_each(|(place, &cell)| {
                self.pairs([[cells[0], cell]], |first, value| (first == place) == (value == stated))
            }),
            RuleKind::Palindrome => self.pairs(mirrored(&cells), |a, b| a == b),
            RuleKind::Clone => self.pairs(first_group.iter().zip(later_groups).map(|(&a, &b)| [a, b]), |a, b| a == b),
            RuleKind::Renban => self.among_different(cells, |gap, length| gap < length),
            RuleKind::Nabner => self.among_different(cells, |gap, _| gap >= 2),
            RuleKind::RowIndexer => self.index(&cells, self.layout.houses_of_kind(HouseKind::Column)),
            RuleKind::ColumnIndexer => self.index(&cells, self.layout.houses_of_kind(HouseKind::Row)),
            RuleKind::BoxIndexer => self.index(&cells, self.layout.regions()),

            RuleKind::Sandwich => self.sandwich(cells, stated),
            RuleKind::XSum => self.x_sum(cells, stated),
            RuleKind::Skyscraper => self.skyscraper(cells, stated),
            RuleKind::Between => self.by_the_ends(&cells, 0, |low, high, value| low < value && value < high),
            RuleKind::Lockout => self.by_the_ends(&cells, side / 2, |low, high, value| value < low || high < value),
            RuleKind::Entropic => self.in_threes(cells, band),
            RuleKind::Modular => self.in_threes(cells, |value| value % 3),
            RuleKind::Quadruple => self.holding(cells, &rule.numbers[0]),
            RuleKind::Table => self.table(cells, &rule.numbers),
            RuleKind::Lunchbox => self.lunchbox(cells, stated),
            RuleKind::SumLine => self.sum_line(cells, stated),
            RuleKind::CountingCircles => self.counting_circles(&cells),
            RuleKind::LookAndSay => {
                rule.numbers.iter().try_for_each(|said| self.counted(cells.clone(), said[1], [said[0]; 2]))
            }
            RuleKind::Regex => self.regex(cells, rule.pattern().unwrap_or_default()),
            RuleKind::Machine => self.machine(cells, &rule.numbers),
            RuleKind::Either => self
                .either(rule.alternatives(), |definer, rules| rules.iter().try_for_each(|rule| definer.define(rule))),

            RuleKind::GlobalEntropy => self.in_every_square(3, |value| Some(band(value))),
            RuleKind::GlobalMod => self.in_every_square(3, |value| Some(value % 3)),
            RuleKind::GlobalGroups => self.in_every_square(rule.numbers.len(), |value| group_of(rule, value)),
            RuleKind::Minimum => self.extremes(rule, |own, neighbour| own < neighbour),
            RuleKind::Maximum => self.extremes(rule, |own, neighbour| own > neighbour),
            RuleKind::AntiKnight => self.differ_across(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            // The king's other moves stay in a row or a column.
            RuleKind::AntiKing => self.differ_across(&[(1, -1), (1, 1)]),
            RuleKind::DisjointGroups => (0..self.layout.side()).try_for_each(|place| {
                self.distinct(&self.layout.regions().map(|region| region.cells()[place]).collect::<Vec<_>>())
            }),
            RuleKind::NonConsecutive => {
                let gaps = listed_or(&[1]);
                self.where_unmarked(DOTS, |a, b| !gaps.contains(&a.abs_diff(b)))
            }
            RuleKind::NoOtherXv => {
                let sums = listed_or(&[5, 10]);
                self.where_unmarked([RuleKind::X, RuleKind::V], |a, b| !sums.contains(&(a + b)))
            }
            RuleKind::NoOtherRatios => {
                let mut ratios: Vec<u32> = self.rules_of(RuleKind::Ratio).map(ratio_of).collect();
                ratios.extend(ratios.is_empty().then_some(USUAL_RATIO));
                ratios.sort_unstable();
                ratios.dedup();
                let ratios = listed_or(&ratios);
                self.where_unmarked(DOTS, |a, b| !ratios.iter().any(|&ratio| are_in_ratio(a, b, ratio)))
            }
        }
    }

    /// Ties every group to the shortest, whose sum is the best known.
    fn equal_sums(&mut self, groups: &[Vec<Cell>]) -> Defined {
        let Some(shortest) = groups.iter().min_by_key(|cells| cells.len()) else { return Ok(()) };
        groups.iter().try_for_each(|cells| self.sum(weighted(cells, 1).chain(weighted(shortest, -1)), 0))
    }

    /// The pieces that a region sum line states, or else its stretches within one region. A closed line has no ends.
    fn pieces(&self, rule: &Rule, cells: &[Cell]) -> Vec<Vec<Cell>> {
        if rule.groups().len() > 1 {
            return rule.groups().map(|piece| piece.iter().map(|&position| self.cell(position)).collect()).collect();
        }
        let region_of = |cell: &Cell| self.layout.regions().position(|region| region.cells().contains(cell));
        let mut line = cells.to_vec();
        if line.first() == line.last() {
            line.pop();
            let first_stretch = line.iter().take_while(|cell| region_of(cell) == region_of(&cells[0])).count();
            line.rotate_left(first_stretch);
        }
        line.chunk_by(|a, b| region_of(a) == region_of(b)).map(Vec::from).collect()
    }

    /// The digits differ, and the gap between any two is one that `allows` takes, given how many cells there are.
    fn among_different(&mut self, mut cells: Vec<Cell>, allows: impl Fn(u32, u32) -> bool) -> Defined {
        // A closed line names a cell twice.
        cells.sort_unstable();
        cells.dedup();
        self.distinct(&cells)?;
        self.pairs(all_pairs(&cells), |a, b| a != b && allows(a.abs_diff(b), cells.len() as u32))
    }

    /// With K groups, cells less than K apart are of different ones. A closed line goes on round its join.
    fn group_line(&mut self, mut line: Vec<Cell>, rule: &Rule) -> Defined {
        let count = rule.numbers.len();
        line.iter().try_for_each(|&cell| self.allow(cell, |value| group_of(rule, value).is_some()))?;
        if line.len() > count && line.first() == line.last() {
            line.extend_from_within(1..count - 1);
        }
        let apart = |distance: usize| line.iter().zip(line.iter().skip(distance)).map(|(&a, &b)| [a, b]);
        self.pairs((1..count).flat_map(apart), |a, b| group_of(rule, a) != group_of(rule, b))?;
        // That follows, but a search would be slow to see it.
        self.pairs(apart(count), |a, b| group_of(rule, a) == group_of(rule, b))
    }

    /// For each of `cells`, the digit v at place p of its house goes with the digit p at place v.
    fn index<'h>(&mut self, cells: &[Cell], houses: impl Iterator<Item = House<'h>>) -> Defined {
        for house in houses {
            let places = || house.cells().iter().copied().zip(1..);
            for (cell, own_place) in places().filter(|(cell, _)| cells.contains(cell)) {
                for (other, place) in places() {
                    self.pairs([[cell, other]], |a, b| (a == place) == (b == own_place))?;
                }
            }
        }
        Ok(())
    }
}

const DOTS: [RuleKind; 2] = [RuleKind::Difference, RuleKind::Ratio];
const USUAL_RATIO: u32 = 2;

fn ratio_of(dot: &Rule) -> u32 {
    dot.number().unwrap_or(USUAL_RATIO)
}

fn are_in_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a == b * ratio || b == a * ratio
}

fn weighted(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

fn successive(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

/// Each cell after each that comes before it.
fn all_pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().enumerate().flat_map(|(place, &later)| cells[..place].iter().map(move |&earlier| [earlier, later]))
}

fn group_of(rule: &Rule, value: u32) -> Option<u32> {
    rule.numbers.iter().position(|group| group.contains(&value)).map(|group| group as u32)
}

/// The pairs that are equally far from the two ends.
fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.iter().zip(line.iter().rev()).take(line.len() / 2).map(|(&a, &b)| [a, b])
}

fn ends(line: &[Cell]) -> [Cell; 2] {
    [line[0], line[line.len() - 1]]
}

fn inner(line: &[Cell]) -> &[Cell] {
    &line[1..line.len() - 1]
}
