//! What each type of constraint comes to.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::places::{Places, Position};
use crate::RuleKind::{self, *};
use crate::format::fpuzzles::object::{check_keys, expected, list, number, switch, text};
use crate::text::quoted;
use crate::{Digit, DigitSet, Rule};

const STRAIGHT: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The members of any type. Each is read by the types that have it.
const MEMBERS: &str = "type id name style disabled solverIgnored areas bulbsWithArrows cages cells clues groups lines \
    minDifference negative overrideNegativeDifferences overrideNegativeRatios regions singleRegionTotals slow thermometers";

#[derive(Default)]
pub(super) struct Constraints {
    pub has_givens: bool,
    /// Whether it says that rows and columns hold each digit once.
    pub has_lines: bool,
    pub regions: Vec<Vec<Position>>,
    /// The one that falls, and the one that rises.
    pub diagonals: [bool; 2],
    pub rules: Vec<Rule>,
    pub unread: BTreeSet<String>,
    /// Region sum lines on which a region has one sum, however often it is entered.
    whole_region_sums: Vec<Vec<Position>>,
    /// Unlike our rule of that name, it has no exception for dots.
    is_non_consecutive: bool,
    /// What unmarked neighbours may not have: differences, ratios and sums.
    negatives: [BTreeSet<u32>; 3],
    /// The dots that do not exempt their edges from the other colour's negative rule.
    weak_dots: Vec<(RuleKind, [Position; 2])>,
}

fn on(kind: RuleKind, cells: Vec<Position>, numbers: impl IntoIterator<Item = u32>) -> Rule {
    Rule::from_parts(kind, vec![cells], vec![Vec::from_iter(numbers)])
}

fn numbers(value: &Value) -> Result<Vec<u32>, String> {
    list(value)?.iter().filter_map(|item| number(item).transpose()).collect()
}

/// Each is a mask, in which the digit d is bit d.
fn groups(value: &Value) -> Result<Vec<Vec<u8>>, String> {
    let digits = |mask: &Value| {
        Some(DigitSet::from_bits(mask.as_u64().filter(|mask| mask & 1 == 0)? >> 1).iter().map(Digit::get).collect())
    };
    list(value)?.iter().map(|mask| digits(mask).ok_or_else(|| expected("a group of digits from 1", mask))).collect()
}

impl Constraints {
    pub fn read(listed: &[Value], places: Places) -> Result<Self, String> {
        let mut all = Self::default();
        for (index, constraint) in listed.iter().enumerate() {
            all.add(constraint, places).map_err(|fault| format!("in constraint {}, {fault}", index + 1))?;
        }
        for line in std::mem::take(&mut all.whole_region_sums) {
            let piece =
                |region: &Vec<Position>| Vec::from_iter(region.iter().copied().filter(|cell| line.contains(cell)));
            let pieces = Rule::from_parts(RegionSum, all.regions.iter().map(piece).collect(), Vec::new());
            all.rules.extend(Some(pieces).filter(|rule| rule.groups().len() > 1));
        }
        all.add_negatives(places.side);
        Ok(all)
    }

    fn add(&mut self, constraint: &Value, places: Places) -> Result<(), String> {
        let kind = number(&constraint["type"])?.ok_or_else(|| expected("a type", &constraint["type"]))?;
        let name = text(&constraint["name"])
            .or(text(&constraint["definition"]["name"]))
            .map(|name| format!(" {}", quoted(name)));
        let name = name.unwrap_or_default();
        match kind {
            _ if switch(&constraint["disabled"])? => {}
            _ if switch(&constraint["solverIgnored"])? => {
                _ = self.unread.insert(format!("the constraint{name} that solvers are to ignore"))
            }
            1000 => {
                return Err(format!(
                    "the constraint{name} is custom code, which cannot be run: state it as a general rule"
                ));
            }
            2000..=2002 => _ = self.unread.insert("the drawings".to_owned()),
            // Fog only hides.
            4000 | 4001 => {}
            _ => {
                self.add_stated(kind, constraint, places)?;
                check_keys(constraint, |key| MEMBERS.split(' ').any(|known| known == key))?;
            }
        }
        Ok(())
    }

    fn add_stated(&mut self, kind: u32, constraint: &Value, places: Places) -> Result<(), String> {
        let items = |key: &str| list(&constraint[key]);
        let lines = |key| {
            items(key)?
                .iter()
                .map(|line| places.cells(line))
                .filter(|line| !line.as_ref().is_ok_and(|cells| cells.len() < 2))
                .collect::<Result<Vec<_>, _>>()
        };
        let on_lines = |kind, number: Option<u32>| {
            Ok::<_, String>(Vec::from_iter(lines("lines")?.into_iter().map(|line| on(kind, line, number))))
        };
        let marks = |kind| {
            let cells = Vec::from_iter(BTreeSet::from_iter(places.cells(&constraint["cells"])?));
            Ok::<_, String>(Vec::from_iter((!cells.is_empty()).then(|| on(kind, cells, []))))
        };
        let each = |key, rule: &dyn Fn(&Value) -> Result<Option<Rule>, String>| {
            items(key)?.iter().filter_map(|item| rule(item).transpose()).collect::<Result<Vec<_>, _>>()
        };
        let outside = |kind| {
            each("clues", &|clue| {
                Ok(number(&clue["value"])?
                    .zip(Some(places.seen_from(&clue["outerCell"], &STRAIGHT)?))
                    .map(|(value, line)| on(kind, line, [value])))
            })
        };
        let rules = match kind {
            0 | 1 | 10 | 11 | 2003 => return self.add_frame(kind, constraint, places),
            12 => vec![Rule::anti_king()],
            13 => vec![Rule::anti_knight()],
            14 => vec![Rule::disjoint_groups()],
            15 => {
                self.is_non_consecutive = true;
                Vec::new()
            }
            16 => vec![Rule::global_groups(groups(&constraint["groups"])?)],
            100 => marks(Even)?,
            101 => marks(Odd)?,
            102 => marks(Maximum)?,
            103 => marks(Minimum)?,
            200..=202 => return self.add_dots(kind as usize - 200, constraint, places),
            300 => {
                let kind = if switch(&constraint["slow"])? { SlowThermometer } else { Thermometer };
                lines("thermometers")?.into_iter().map(|line| on(kind, line, [])).collect()
            }
            301 => each("cages", &|cage| {
                Ok(Some(on(Cage, places.cells(&cage["cells"])?, number(&cage["value"])?.filter(|&sum| sum > 0))))
            })?,
            // The cells of a group are equal.
            302 => lines("groups")?
                .into_iter()
                .map(|cells| Rule::clones(cells[..cells.len() - 1].to_vec(), cells[1..].to_vec()))
                .collect(),
            303 => each("clues", &|clue| {
                let digits = numbers(&clue["digits"])?;
                Ok(Some(on(Quadruple, places.round_corner(&clue["corner"])?, digits))
                    .filter(|rule| rule.number().is_some()))
            })?,
            304 => each("cages", &|cage| look_and_say(places.cells(&cage["cells"])?, &cage["value"]))?,
            305 => marks(ExtraRegion)?,
            400 => on_lines(Renban, None)?,
            401 => on_lines(Whisper, number(&constraint["minDifference"])?)?,
            402 => on_lines(Palindrome, None)?,
            403 => on_lines(Between, None)?,
            404 if switch(&constraint["singleRegionTotals"])? => {
                return lines("lines").map(|lines| self.whole_region_sums.extend(lines));
            }
            404 => on_lines(RegionSum, None)?,
            405 => on_lines(Sequence, None)?,
            406 => {
                let groups = groups(&constraint["groups"])?;
                lines("lines")?.into_iter().map(|line| Rule::group_line(line, &groups)).collect()
            }
            407 => on_lines(Lockout, None)?,
            408 => items("bulbsWithArrows")?
                .iter()
                .map(|bulb| arrows(bulb, places))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
            409 => on_lines(DoubleArrow, None)?,
            500 => each("clues", &|clue| {
                let slope = clue["diagonal"]
                    .as_i64()
                    .filter(|slope| slope.abs() == 1)
                    .ok_or_else(|| expected("1 or -1", &clue["diagonal"]))? as isize;
                let line = places.seen_from(&clue["outerCell"], &[(-slope, 1), (slope, -1)])?;
                Ok(number(&clue["value"])?.filter(|&sum| sum > 0).map(|sum| Rule::little_killer(line, sum)))
            })?,
            501 => outside(Sandwich)?,
            502 => outside(XSum)?,
            503 => outside(Skyscraper)?,
            504 => outside(NumberedRoom)?,
            600 => marks(RowIndexer)?,
            601 => marks(ColumnIndexer)?,
            _ => {
                return Err(format!(
                    "the type {kind} is not known, and may be a rule without which the answer is wrong"
                ));
            }
        };
        self.rules.extend(rules);
        Ok(())
    }

    /// The givens and the houses.
    fn add_frame(&mut self, kind: u32, constraint: &Value, Places { side }: Places) -> Result<(), String> {
        match kind {
            0 => self.has_givens = true,
            1 => {
                let labels = list(&constraint["regions"])?;
                if labels.len() != side * side {
                    return Err(format!("there are regions for {} cells, not {}", labels.len(), side * side));
                }
                let mut regions = BTreeMap::<_, Vec<_>>::new();
                for (index, label) in labels.iter().enumerate() {
                    let label = label.as_i64().ok_or_else(|| expected("a region", label))?;
                    regions.entry(label).or_default().push((index / side, index % side));
                }
                // A cell in no region has -1.
                self.regions.extend(regions.split_off(&0).into_values());
            }
            2003 if !list(&constraint["areas"])?.is_empty() => {
                return Err("there are overlapping grids, which are not supported".into());
            }
            2003 => self.has_lines = true,
            _ => self.diagonals[kind as usize - 10] = true,
        }
        Ok(())
    }

    /// `colour` counts differences, ratios and sums from 0.
    fn add_dots(&mut self, colour: usize, constraint: &Value, places: Places) -> Result<(), String> {
        self.negatives[colour].extend(numbers(&constraint["negative"])?);
        let is_weak =
            constraint["overrideNegativeRatios"] == false || constraint["overrideNegativeDifferences"] == false;
        for clue in list(&constraint["clues"])? {
            let (cells, value) = (places.edge(&clue["edge"])?, number(&clue["value"])?);
            let rule = match (colour, value) {
                (0, _) => on(Difference, cells.into(), value.filter(|&gap| gap != 1)),
                (1, _) => on(Ratio, cells.into(), value.filter(|&ratio| ratio != 2)),
                (_, Some(5)) => on(V, cells.into(), []),
                (_, Some(10)) => on(X, cells.into(), []),
                _ => return Err(expected("5 or 10", &clue["value"])),
            };
            self.weak_dots.extend(is_weak.then_some((rule.kind(), cells)));
            self.rules.push(rule);
        }
        Ok(())
    }

    fn add_negatives(&mut self, side: usize) {
        let [mut gaps, ratios, sums] = std::mem::take(&mut self.negatives);
        let mut usual_ratios = BTreeSet::from_iter(
            self.rules.iter().filter(|rule| rule.kind() == Ratio).map(|dot| dot.number().unwrap_or(2)),
        );
        usual_ratios.extend(usual_ratios.is_empty().then_some(2));
        for &(kind, cells) in &self.weak_dots {
            let allows = |a: u8, b: u8| match kind {
                Ratio => !gaps.contains(&a.abs_diff(b).into()),
                _ => !a.max(b).is_multiple_of(a.min(b)) || !ratios.contains(&(a.max(b) / a.min(b)).into()),
            };
            let binds = !if kind == Ratio { &gaps } else { &ratios }.is_empty();
            self.rules.extend(binds.then(|| Rule::relation(RuleKind::Neighbours, cells.into(), side, allows)));
        }
        if self.is_non_consecutive {
            let dots = self.rules.iter().filter(|rule| matches!(rule.kind(), Difference | Ratio));
            let apart = Vec::from_iter(dots.map(|dot| Rule::whisper(dot.cells(), 2)));
            self.rules.extend(apart);
            gaps.insert(1);
        }
        for (kind, listed, usual) in [
            (NonConsecutive, gaps, [1].into()),
            (NoOtherRatios, ratios, usual_ratios),
            (NoOtherXv, sums, [5, 10].into()),
        ] {
            self.rules.extend(
                (!listed.is_empty())
                    .then(|| on(kind, Vec::new(), if listed == usual { BTreeSet::new() } else { listed })),
            );
        }
    }
}

fn look_and_say(cells: Vec<Position>, said: &Value) -> Result<Option<Rule>, String> {
    let figures = text(said).unwrap_or_default().chars().map(|figure| figure.to_digit(10)).collect::<Option<Vec<_>>>();
    let figures = figures.filter(|figures| figures.len() % 2 == 0 && (said.is_string() || said.is_null()));
    let figures = figures.ok_or_else(|| expected("pairs of a count and a digit", said))?;
    Ok((!figures.is_empty()).then(|| Rule::look_and_say(cells, figures.chunks(2).map(|pair| (pair[0], pair[1] as u8)))))
}

fn arrows(bulb: &Value, places: Places) -> Result<Vec<Rule>, String> {
    // The units are said to come first. Only where that is also the order in which one reads is there no doubt.
    let circle = Vec::from_iter(places.cells(&bulb["bulbCells"])?.into_iter().rev());
    if !circle.is_sorted() || circle.len() > 1 && places.side > 9 {
        return Err("it is not certain how to read the number in an arrow's bulb of several cells".into());
    }
    let arrow = |line: &Value| match &places.cells(line)?[..] {
        [] | [_] => Ok(None),
        [start, shaft @ ..] if circle.contains(start) => Ok(Some(Rule::arrow(circle.clone(), shaft.to_vec()))),
        _ => Err("an arrow does not start in its bulb".to_owned()),
    };
    list(&bulb["arrows"])?.iter().filter_map(|line| arrow(line).transpose()).collect()
}
