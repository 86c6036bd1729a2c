//! Each rule, read directly off a full grid. This shares nothing with the crate's own definitions.

use std::collections::HashSet;

/// A row and a column, from zero.
pub type At = (usize, usize);

/// A rule as its text has it.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub name: &'static str,
    pub groups: Vec<Vec<At>>,
    pub numbers: Vec<Vec<usize>>,
    /// Of a sum's cells.
    pub weights: Vec<isize>,
    /// Of a regex: alternatives, each a list of items that are some digits and whether they may repeat or be missing.
    pub pattern: Vec<Vec<(Vec<usize>, bool)>>,
    pub alternatives: Vec<Vec<Stated>>,
}

impl Stated {
    pub fn text(&self) -> String {
        fn lists<T>(mark: &str, lists: &[Vec<T>], word: impl Fn(&T) -> String) -> String {
            let lists = Vec::from_iter(lists.iter().map(|list| Vec::from_iter(list.iter().map(&word)).join(",")));
            if lists.is_empty() { String::new() } else { format!("{mark}{}", lists.join("/")) }
        }
        let joined = |parts: Vec<String>, mark: &str| parts.join(mark);
        if self.name == "either" {
            let alternative = |rules: &Vec<Self>| format!("({})", joined(rules.iter().map(Self::text).collect(), "+"));
            return format!("either:{}", joined(self.alternatives.iter().map(alternative).collect(), "/"));
        } else if self.name == "sum" {
            let term = |((row, column), weight): (&At, _)| format!("{weight}*r{}c{}", row + 1, column + 1);
            return format!(
                "sum:{}={}",
                joined(self.groups[0].iter().zip(&self.weights).map(term).collect(), ","),
                self.numbers[0][0]
            );
        }
        let item = |(digits, repeats): &(Vec<usize>, bool)| {
            format!("[{}]{}", String::from_iter(digits.iter().map(usize::to_string)), if *repeats { "*" } else { "" })
        };
        let pattern = joined(self.pattern.iter().map(|items| items.iter().map(item).collect()).collect(), "|");
        let pattern = if pattern.is_empty() { pattern } else { format!("=/{pattern}/") };
        let cells = lists(":", &self.groups, |(row, column)| format!("r{}c{}", row + 1, column + 1));
        format!("{}{cells}{}{pattern}", self.name, lists("=", &self.numbers, usize::to_string))
    }
}

pub struct Grid<'a> {
    pub side: usize,
    pub values: &'a [usize],
    /// Each cell's box or region. In a Latin square that is its row.
    pub regions: &'a [usize],
}

fn differ(digits: impl IntoIterator<Item = usize>) -> bool {
    let mut seen = HashSet::new();
    digits.into_iter().all(|digit| seen.insert(digit))
}

fn sum(digits: &[usize]) -> usize {
    digits.iter().sum()
}

impl Grid<'_> {
    fn at(&self, (row, column): At) -> usize {
        self.values[row * self.side + column]
    }

    fn region(&self, (row, column): At) -> usize {
        self.regions[row * self.side + column]
    }

    fn cells(&self) -> impl Iterator<Item = At> + Clone {
        (0..self.side * self.side).map(|index| (index / self.side, index % self.side))
    }

    /// The cells of the region that `cell` is in, in reading order, and its place among them.
    fn place_in_region(&self, cell: At) -> (Vec<At>, usize) {
        let region = Vec::from_iter(self.cells().filter(|&other| self.region(other) == self.region(cell)));
        let place = region.iter().position(|&other| other == cell).unwrap();
        (region, place)
    }

    /// Whether `holds` takes every two cells that are so many rows and columns apart, either way round.
    fn across(&self, moves: &[At], holds: impl Fn(At, At) -> bool) -> bool {
        let is_move = |a: At, b: At| moves.contains(&(a.0.abs_diff(b.0), a.1.abs_diff(b.1)));
        self.cells().all(|a| self.cells().all(|b| !is_move(a, b) || holds(a, b)))
    }

    /// Whether the grid obeys `rule`, which is one of `all`.
    pub fn obeys(&self, rule: &Stated, all: &[Stated]) -> bool {
        const BESIDE: [At; 2] = [(0, 1), (1, 0)];
        let (n, cells) = (self.side, rule.groups.concat());
        let digits_of = |cells: &[At]| Vec::from_iter(cells.iter().map(|&cell| self.at(cell)));
        let (d, number) = (digits_of(&cells), rule.numbers.first().map(|list| list[0]));
        let group = |index: usize| digits_of(&rule.groups[index]);
        let ends = || (d[0].min(d[d.len() - 1]), d[0].max(d[d.len() - 1]), &d[1..d.len() - 1]);
        let named = |name: &'static str| all.iter().filter(move |other| other.name == name);
        let is_marked = |names: [&'static str; 2], a: At, b: At| {
            names.into_iter().flat_map(named).any(|mark| mark.groups[0] == [a, b] || mark.groups[0] == [b, a])
        };
        let beats_neighbours = |beats: fn(usize, usize) -> bool| {
            let has_mark = |cell| named(rule.name).any(|other| other.groups[0].contains(&cell));
            self.across(&BESIDE, |a, b| !cells.contains(&a) || has_mark(b) || beats(self.at(a), self.at(b)))
        };
        let listed_or = |usual: &[usize]| rule.numbers.first().cloned().unwrap_or(usual.to_vec());
        let band = |digit: usize| {
            ["LMMH", "LLMHH", "LLMMHH", "LLMMMHH", "LLLMMHHH", "LLLMMMHHH"][n - 4].as_bytes()[digit - 1].into()
        };
        let group_of = |digit| rule.numbers.iter().position(|group| group.contains(&digit));
        let squares_have = |classes: usize, class: &dyn Fn(usize) -> Option<usize>| {
            self.cells().filter(|&(r, c)| r > 0 && c > 0).all(|(r, c)| {
                let square = digits_of(&[(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)]);
                HashSet::<_>::from_iter(square.into_iter().filter_map(class)).len() == classes
            })
        };
        let may_follow = |a: usize, b: usize| rule.numbers.iter().any(|row| row[0] == a && row[1..].contains(&b));
        let count = |digit| d.iter().filter(|&&other| other == digit).count();
        match rule.name {
            "numbered-room" => Some(d[d[0] - 1]) == number,
            "sum-line" => {
                let is_loop = d.len() > 2 && cells[0] == cells[d.len() - 1];
                let open = &d[usize::from(is_loop)..];
                let turned = |start: usize| [&open[start..], &open[..start]].concat();
                (0..if is_loop { open.len() } else { 1 })
                    .any(|start| falls_into_sums(&turned(start), rule.numbers[0][0]))
            }
            "lunchbox" => {
                let is_bread = |digit: &usize| Some(digit) == d.iter().min() || Some(digit) == d.iter().max();
                differ(d.clone()) && d.split(is_bread).nth(1).map(sum) == number
            }
            "counting-circles" => d.iter().all(|&digit| count(digit) == digit),
            "look-and-say" => rule.numbers.iter().all(|said| count(said[1]) == said[0]),
            "sequence" => d.windows(3).all(|three| three[0] + three[2] == 2 * three[1]),
            "parity" => d.windows(2).all(|pair| pair[0] % 2 != pair[1] % 2),
            "group-line" => {
                let groups: Option<Vec<usize>> = d.iter().map(|&digit| group_of(digit)).collect();
                groups.is_some_and(|groups| {
                    groups.windows(rule.numbers.len().min(d.len())).all(|run| differ(run.to_vec()))
                })
            }
            "digit" => d.iter().all(|digit| rule.numbers[0].contains(digit)),
            "sum" => {
                d.iter().zip(&rule.weights).map(|(&digit, weight)| digit as isize * weight).sum::<isize>()
                    == rule.numbers[0][0] as isize
            }
            "neighbours" => d.windows(2).all(|pair| may_follow(pair[0], pair[1])),
            "all-pairs" => (0..d.len()).all(|later| (0..later).all(|earlier| may_follow(d[earlier], d[later]))),
            "regex" => rule.pattern.iter().any(|items| matches(items, &d)),
            "machine" => {
                let step = |state, digit| {
                    rule.numbers
                        .iter()
                        .find(|row| row.len() > 2 && row[0] == state && row[2..].contains(digit))
                        .map(|row| row[1])
                };
                d.iter().try_fold(0, step).is_some_and(|last| rule.numbers.contains(&vec![last]))
            }
            "either" => rule.alternatives.iter().any(|rules| rules.iter().all(|rule| self.obeys(rule, all))),
            "global-entropy" => squares_have(3, &|digit| Some(band(digit))),
            "global-mod" => squares_have(3, &|digit| Some(digit % 3)),
            "global-groups" => squares_have(rule.numbers.len(), &group_of),
            "cage" => differ(d.clone()) && number.is_none_or(|total| sum(&d) == total),
            "region" => differ(d),
            "thermo" | "less-than" => d.windows(2).all(|pair| pair[0] < pair[1]),
            "slow-thermo" => d.is_sorted(),
            "arrow" => group(0).iter().fold(0, |pill, digit| 10 * pill + digit) == sum(&group(1)),
            "double-arrow" => ends().0 + ends().1 == sum(ends().2),
            "difference" => d[0].abs_diff(d[1]) == number.unwrap_or(1),
            "ratio" => are_in_ratio(d[0], d[1], number.unwrap_or(2)),
            "xv-x" => sum(&d) == 10,
            "xv-v" => sum(&d) == 5,
            "odd" => d.iter().all(|digit| digit % 2 == 1),
            "even" => d.iter().all(|digit| digit % 2 == 0),
            "minimum" => beats_neighbours(|own, other| own < other),
            "maximum" => beats_neighbours(|own, other| own > other),
            "little-killer" => Some(sum(&d)) == number,
            "sandwich" => d.split(|&digit| digit == 1 || digit == n).nth(1).map(sum) == number,
            "x-sum" => Some(sum(&d[..d[0]])) == number,
            "skyscraper" => Some((0..n).filter(|&i| d[..i].iter().all(|&before| before < d[i])).count()) == number,
            "palindrome" => d.iter().eq(d.iter().rev()),
            "between" => ends().2.iter().all(|&digit| ends().0 < digit && digit < ends().1),
            "lockout" => {
                ends().1 - ends().0 >= n / 2 && !ends().2.iter().any(|digit| (ends().0..=ends().1).contains(digit))
            }
            "quadruple" => {
                let count = |list: &[usize], digit| list.iter().filter(|&other| other == digit).count();
                rule.numbers[0].iter().all(|digit| count(&d, digit) >= count(&rule.numbers[0], digit))
            }
            "clone" => group(0) == group(1),
            "renban" => differ(d.clone()) && d.iter().max().unwrap() - d.iter().min().unwrap() + 1 == d.len(),
            "whisper" => d.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= number.unwrap_or(n.div_ceil(2))),
            "region-sum" => {
                let stretches =
                    Vec::from_iter(cells.chunk_by(|&a, &b| self.region(a) == self.region(b)).map(Vec::from));
                let pieces = if rule.groups.len() > 1 { &rule.groups } else { &stretches };
                pieces.iter().all(|piece| sum(&digits_of(piece)) == sum(&digits_of(&pieces[0])))
            }
            "entropic" => d.windows(3).all(|three| differ(three.iter().map(|&digit| band(digit)))),
            "modular" => d.windows(3).all(|three| differ(three.iter().map(|digit| digit % 3))),
            "nabner" => (0..d.len()).all(|i| (0..i).all(|j| d[i].abs_diff(d[j]) >= 2)),
            "zipper" => {
                let total = if d.len() % 2 == 1 { d[d.len() / 2] } else { d[0] + d[d.len() - 1] };
                (0..d.len() / 2).all(|i| d[i] + d[d.len() - 1 - i] == total)
            }
            "row-indexer" => cells.iter().all(|&(r, c)| self.at((self.at((r, c)) - 1, c)) == r + 1),
            "column-indexer" => cells.iter().all(|&(r, c)| self.at((r, self.at((r, c)) - 1)) == c + 1),
            "box-indexer" => cells.iter().all(|&cell| {
                let (region, place) = self.place_in_region(cell);
                self.at(region[self.at(cell) - 1]) == place + 1
            }),
            "table" => rule.numbers.contains(&d),
            "anti-knight" => self.across(&[(1, 2), (2, 1)], |a, b| self.at(a) != self.at(b)),
            "anti-king" => self.across(&[(0, 1), (1, 0), (1, 1)], |a, b| self.at(a) != self.at(b)),
            "disjoint-groups" => differ(self.cells().map(|cell| self.place_in_region(cell).1 * 100 + self.at(cell))),
            "non-consecutive" => self.across(&BESIDE, |a, b| {
                !listed_or(&[1]).contains(&self.at(a).abs_diff(self.at(b))) || is_marked(["difference", "ratio"], a, b)
            }),
            "no-other-ratios" => {
                let used = Vec::from_iter(named("ratio").map(|dot| dot.numbers.first().map_or(2, |list| list[0])));
                let ratios = listed_or(if used.is_empty() { &[2] } else { &used });
                self.across(&BESIDE, |a, b| {
                    !ratios.iter().any(|&ratio| are_in_ratio(self.at(a), self.at(b), ratio))
                        || is_marked(["difference", "ratio"], a, b)
                })
            }
            "no-other-xv" => self.across(&BESIDE, |a, b| {
                !listed_or(&[5, 10]).contains(&(self.at(a) + self.at(b))) || is_marked(["xv-x", "xv-v"], a, b)
            }),
            other => panic!("the rule {other} needs a definition here"),
        }
    }
}

fn are_in_ratio(a: usize, b: usize, ratio: usize) -> bool {
    a.max(b) == a.min(b) * ratio
}

fn falls_into_sums(digits: &[usize], total: usize) -> bool {
    digits.is_empty()
        || (1..=digits.len()).any(|cut| sum(&digits[..cut]) == total && falls_into_sums(&digits[cut..], total))
}

fn matches(items: &[(Vec<usize>, bool)], digits: &[usize]) -> bool {
    let Some(((set, repeats), later)) = items.split_first() else { return digits.is_empty() };
    let takes_first = digits.first().is_some_and(|first| set.contains(first));
    *repeats && matches(later, digits) || takes_first && matches(if *repeats { items } else { later }, &digits[1..])
}
