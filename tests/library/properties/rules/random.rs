//! Random rules on small boards, most of which some grid of the board obeys.

use std::ops::ControlFlow;

use ninefold::{Board, Digit, DigitSet, HouseKind, Layout, Registry, RuleKind};
use quickcheck::Gen;

use super::definitions::{At, Grid, Stated};
use crate::properties::boards::{below, generate, shuffled};

const HOUSES: [&str; 10] = [
    "2x2",
    "latin:4",
    "jigsaw:AAABCABBCCDBCDDD",
    "latin:5",
    "jigsaw:AAABBAABBBCCCDDCEEDDCEEED",
    "2x3",
    "3x2",
    "jigsaw:AAAABBEABBBBEADDDDEFFFDDEECFFFECCCCC",
    "latin:7",
    "2x4",
];

/// Cells are opened for as long as the houses alone leave no more grids than this. A 4x4 with boxes has 288.
const MOST_GRIDS: usize = 290;

/// A board, and each way to fill it that obeys its houses.
pub struct Case {
    pub houses: Layout,
    pub candidates: Vec<DigitSet>,
    pub grids: Vec<Vec<usize>>,
    pub rules: Vec<Stated>,
    regions: Vec<usize>,
}

fn grids(houses: &Layout, candidates: &[DigitSet]) -> Vec<Vec<usize>> {
    let (board, mut grids) = (Board::from_candidates(houses, candidates).unwrap(), Vec::new());
    let listed = Registry::builtin().build("dlx").unwrap().for_each(&board, |solution| {
        grids.push(solution.digits().iter().map(|digit| digit.get().into()).collect());
        if grids.len() > MOST_GRIDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    listed.map(|_| grids).unwrap()
}

impl Case {
    pub fn new(source: &mut Gen, kinds: &[RuleKind]) -> Self {
        let houses: Layout = source.choose(&HOUSES).unwrap().parse().unwrap();
        let (side, count) = (houses.side(), houses.cells().len());
        // Few grids obey a rule of the whole board, so one that may is sought. The definition has the last word on it.
        let whole = kinds.iter().filter(|kind| !has_cells(kind.name())).map(|kind| kind.name().parse().unwrap());
        let likely = houses.with_rules(whole).ok().filter(|layout| layout.has_rules() && side <= 6);
        let likely =
            likely.and_then(|layout| Registry::builtin().build("sat").unwrap().solve(&Board::empty(&layout)).unwrap());
        let any = || generate(source, &houses, ninefold::generate::Kind::Full).unwrap();
        let grid = Vec::from_iter(likely.as_ref().map_or_else(any, Board::from).givens().map(|(_, digit)| digit));

        let mut candidates = Vec::from_iter(grid.iter().map(|&digit| DigitSet::from(digit)));
        let mut found = grids(&houses, &candidates);
        let has_pencilmarks = below(source, 4) == 0;
        for cells in shuffled(source, count).chunks(side / 2) {
            let mut wider = candidates.clone();
            for &cell in cells {
                let dropped = Digit::new(1 + below(source, side) as u8).filter(|_| has_pencilmarks);
                wider[cell] |= houses.digits() - DigitSet::from_iter(dropped);
            }
            match grids(&houses, &wider) {
                more if more.len() <= MOST_GRIDS => (candidates, found) = (wider, more),
                _ => break,
            }
        }

        let region = |&cell| {
            let mut regions =
                houses.houses_of(cell).filter(|house| matches!(house.kind(), HouseKind::Box | HouseKind::Region));
            regions.next().map_or(cell.row(), |house| house.index())
        };
        let regions = houses.cells().iter().map(region).collect();
        let mut case = Self { houses, candidates, grids: found, rules: Vec::new(), regions };
        let values = Vec::from_iter(grid.iter().map(|digit| digit.get().into()));
        for kind in kinds {
            let tries = if below(source, 8) == 0 || !has_cells(kind.name()) { 1 } else { 300 };
            let mut rule = stated(source, kind.name(), side);
            for _ in 1..tries {
                if case.grid(&values).obeys(&rule, std::slice::from_ref(&rule)) {
                    break;
                }
                rule = stated(source, kind.name(), side);
            }
            case.rules.extend(marks_for(&rule, &case.grid(&values), source));
            case.rules.push(rule);
        }
        case
    }

    fn grid<'a>(&'a self, values: &'a [usize]) -> Grid<'a> {
        Grid { side: self.houses.side(), values, regions: &self.regions }
    }

    pub fn obeys(&self, values: &[usize]) -> bool {
        self.rules.iter().all(|rule| self.grid(values).obeys(rule, &self.rules))
    }

    pub fn layout_text(&self) -> String {
        self.rules.iter().fold(self.houses.to_string(), |text, rule| format!("{text}+{}", rule.text()))
    }
}

fn has_cells(name: &str) -> bool {
    !["anti-", "disjoint", "no-", "non-", "global"].iter().any(|start| name.starts_with(start))
}

/// For a negative rule, most of the dots or letters that the grid would have, which exempt their edges.
fn marks_for(rule: &Stated, grid: &Grid<'_>, source: &mut Gen) -> Vec<Stated> {
    let names: &[&'static str] = match rule.name {
        "non-consecutive" | "no-other-ratios" => &["ratio", "difference"],
        "no-other-xv" => &["xv-x", "xv-v"],
        _ => &[],
    };
    let side = grid.side;
    let edges =
        (0..side).flat_map(|a| (1..side).flat_map(move |b| [vec![(a, b - 1), (a, b)], vec![(b, a), (b - 1, a)]]));
    let ratio = vec![vec![2 + below(source, 2)]];
    let mark = |edge: Vec<At>| {
        let with = |&name: &&'static str| Stated {
            name,
            groups: vec![edge.clone()],
            numbers: if name == "ratio" { ratio.clone() } else { Vec::new() },
            ..Stated::default()
        };
        names.iter().map(with).find(|mark| grid.obeys(mark, &[]))
    };
    edges.filter_map(mark).filter(|_| below(source, 30) > 0).collect()
}

/// A well-formed rule, which may be one that no grid obeys.
fn stated(source: &mut Gen, name: &'static str, side: usize) -> Stated {
    if name == "either" {
        let may_stand = |name: &&str| has_cells(name) && !name.ends_with("imum");
        let names = Vec::from_iter(RuleKind::ALL.iter().map(|kind| kind.name()).filter(may_stand));
        let rules = |_| (0..=below(source, 2)).map(|_| *source.choose(&names).unwrap()).collect::<Vec<_>>();
        let chosen = Vec::from_iter((0..2).map(rules));
        let alternatives =
            chosen.iter().map(|names| names.iter().map(|name| stated(source, name, side)).collect()).collect();
        return Stated { name, alternatives, ..Stated::default() };
    }
    let mut some_digits =
        || shuffled(source, side)[..1 + below(source, side - 1)].iter().map(|digit| digit + 1).collect();
    let sets: Vec<Vec<usize>> = std::iter::repeat_with(&mut some_digits).take(side.max(6)).collect();
    let mut pick = |least: usize, most: usize| least + below(source, most - least + 1);
    let (short, long, digit) = (pick(1, 3), pick(3, side + 2), pick(1, side));
    let length = match name {
        "difference" | "ratio" | "xv-x" | "xv-v" | "less-than" => 2,
        "cage" | "region" => digit,
        "thermo" | "renban" | "nabner" | "lunchbox" | "all-pairs" | "sequence" => pick(2, side.min(4)),
        "quadruple" => 4,
        "clone" => 2 * short,
        "arrow" | "double-arrow" | "entropic" | "modular" => long,
        "digit" | "odd" | "even" | "minimum" | "maximum" | "table" | "row-indexer" | "column-indexer"
        | "box-indexer" => short,
        _ => long - pick(0, 1),
    };
    let optional = |number: usize, is_stated: bool| Vec::from_iter(is_stated.then(|| vec![number]));
    let least = length * (length + 1) / 2;
    let numbers = match name {
        "cage" => optional(pick(least, length * (side + 1) - least), pick(0, 5) > 0),
        "difference" | "ratio" | "whisper" => optional(short, pick(0, 1) == 0),
        "skyscraper" | "numbered-room" | "lunchbox" => optional(digit - usize::from(name == "lunchbox"), true),
        "sum" | "sum-line" => optional(pick(0, 2 * side), true),
        "non-consecutive" | "no-other-ratios" | "no-other-xv" => optional(pick(3, side), pick(0, 3) == 0),
        "look-and-say" => (0..pick(1, 2)).map(|_| vec![pick(0, 2), pick(1, side)]).collect(),
        "digit" => vec![sets[0].clone()],
        "global-groups" => vec![(1..=side / 2).collect(), (side / 2 + pick(1, 2)..=side).collect()],
        "group-line" => {
            let count = pick(2, 4);
            (0..count)
                .map(|rest| (1..=side.max(count + short) - short).filter(|digit| digit % count == rest).collect())
                .collect()
        }
        "neighbours" | "all-pairs" => (1..=side).map(|first| [&[first], &sets[first - 1][..]].concat()).collect(),
        "machine" => {
            let moves = (0..3).flat_map(|from| (1..=side).map(move |digit| (from, digit)));
            moves.map(|(from, digit)| vec![from, pick(0, 3), digit]).chain([vec![short - 1]]).collect()
        }
        "sandwich" | "x-sum" | "little-killer" => optional(pick(0, side * (side + 1) / 2), true),
        "quadruple" => vec![(0..pick(1, 4)).map(|_| pick(1, side)).collect()],
        "table" => (0..pick(1, 3 * side)).map(|_| (0..length).map(|_| pick(1, side)).collect()).collect(),
        _ => Vec::new(),
    };
    let weights = Vec::from_iter((0..length).map(|_| pick(0, 5) as isize - 2));
    let mut items = |sets: &[Vec<usize>]| sets.iter().map(|set| (set.clone(), pick(0, 2) > 0)).collect();
    let pattern = if name == "regex" { vec![items(&sets[..3]), items(&sets[3..6])] } else { Vec::new() };
    let (motion, line, cut) = (pick(0, 7), digit - 1, pick(1, 2));
    let moved = |(row, column): At| {
        let flip = |line: usize, bit: usize| if motion & bit == 0 { line } else { side - 1 - line };
        if motion & 4 == 0 { (flip(row, 1), flip(column, 2)) } else { (flip(column, 2), flip(row, 1)) }
    };
    let any_line = pick(0, side - 1);
    let mut cells: Vec<At> = match name {
        "sandwich" | "x-sum" | "skyscraper" | "numbered-room" => {
            (0..side).map(|column| moved((any_line, column))).collect()
        }
        "little-killer" => (line..side).map(|column| moved((column - line, column))).collect(),
        _ => shuffled(source, side * side)[..length].iter().map(|cell| (cell / side, cell % side)).collect(),
    };
    // A line may cross itself.
    let may_cross = [
        "arrow",
        "double-arrow",
        "palindrome",
        "between",
        "lockout",
        "whisper",
        "zipper",
        "slow-thermo",
        "modular",
        "sum",
        "regex",
        "machine",
        "neighbours",
        "parity",
    ];
    if may_cross.contains(&name) && cells.len() > 4 && below(source, 3) == 0 {
        cells[4] = cells[1];
    }
    if name == "sum-line" && cut == 2 {
        cells.push(cells[0]);
    }
    let groups = match name {
        _ if !has_cells(name) => Vec::new(),
        "arrow" => vec![cells[..cut].to_vec(), cells[cut..].to_vec()],
        "clone" => cells.chunks(short).map(Vec::from).collect(),
        "region-sum" if cut == 2 && cells.len() > 2 => cells.chunks(2).map(Vec::from).collect(),
        _ => vec![cells],
    };
    Stated { name, groups, numbers, weights, pattern, alternatives: Vec::new() }
}
