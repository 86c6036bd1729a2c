//! One step of a solve, as data.

use std::fmt;

use super::finding::{Finding, Form, Ground, RawLink};
use super::geometry::Geometry;
use super::words::Words;
use super::{Rating, Technique};
use crate::model::Alphabet;
use crate::{Cell, Digit, DigitSet, House, Layout, Symmetry};

/// One deduction: what it rests on, and what it places or removes. It prints as its [sentence](Step::sentence).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) layout: Layout,
    technique: Technique,
    rating: Rating,
    pub(crate) form: Form,
    // These mean what they do in a `Finding`. Houses are numbered as in the layout.
    pub(crate) cells: Vec<Cell>,
    pub(crate) digits: DigitSet,
    pub(crate) houses: Vec<usize>,
    pub(crate) other_cells: Vec<Cell>,
    pub(crate) other_digits: DigitSet,
    pub(crate) other_houses: Vec<usize>,
    placement: Option<(Cell, Digit)>,
    removals: Vec<(Cell, Digit)>,
    pub(crate) chains: Vec<Vec<Link>>,
}

/// One node of a chain: that a cell holds a digit, or that it does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    cell: Cell,
    digit: Digit,
    holds: bool,
    pub(crate) ground: Ground,
    causes: Vec<usize>,
    /// The pattern or chain that gives it, once its causes hold.
    pub(crate) inner: Option<Box<Step>>,
}

impl Link {
    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The digit.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// Whether the cell is taken to hold the digit.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The indices of the earlier links in its chain that it follows from. The first link is assumed, and has none.
    pub fn causes(&self) -> &[usize] {
        &self.causes
    }
}

impl Step {
    /// How the step was found.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that it rests on, in row order.
    pub fn cells(&self) -> Vec<Cell> {
        let in_chains = self.chains.iter().flatten().map(Link::cell);
        let mut cells: Vec<Cell> = self.cells.iter().chain(&self.other_cells).copied().chain(in_chains).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The digits that it rests on.
    pub fn digits(&self) -> DigitSet {
        self.digits | self.other_digits | self.chains.iter().flatten().map(Link::digit).collect()
    }

    /// The houses that it rests on: those of the pattern, and then those that it acts in.
    pub fn houses(&self) -> impl Iterator<Item = House<'_>> + Clone {
        self.houses.iter().chain(&self.other_houses).map(|&index| self.layout.house(index))
    }

    /// For a chain, each of its branches from the assumption on.
    pub fn chains(&self) -> impl ExactSizeIterator<Item = &[Link]> + Clone {
        self.chains.iter().map(Vec::as_slice)
    }

    /// The digit that it places, if any. What that rules out in the cell's houses is not listed among the removals.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }

    /// The candidates that it removes, in row order.
    pub fn removals(&self) -> &[(Cell, Digit)] {
        &self.removals
    }

    /// The reason and the conclusion in English, with digits written in `alphabet`. The wording may change.
    pub fn sentence(&self, alphabet: &Alphabet) -> String {
        let words = Words { step: self, alphabet };
        format!("{}. So {}.", (self.technique.row().say)(&words), words.conclusion())
    }
}

/// A proof by cases or by contradiction, in parts that can be read one at a time.
#[derive(Default)]
pub(crate) struct Parts {
    /// What the branches show together.
    pub outline: String,
    /// A title and a sentence for each.
    pub branches: Vec<(String, String)>,
    /// The candidate that turns out both true and false.
    pub contradiction: Option<(Cell, Digit)>,
}

impl Step {
    pub(crate) fn parts(&self, alphabet: &Alphabet) -> Option<Parts> {
        let words = Words { step: self, alphabet };
        let (first, end) = (self.chains.first()?.first()?, self.chains[0].last()?);
        let (cell, digit) = (first.cell, words.digit(first.digit));
        let reason = match self.form {
            Form::Cell => format!("Every candidate of {cell} leads to the same"),
            Form::House => format!("Every place for {digit} in {} leads to the same", words.houses()),
            Form::BothWays => format!("Whether or not {cell} is {digit}, the same follows"),
            Form::Contradiction => {
                format!("If {}, then {} both is and is not {}", words.claim(first), end.cell, words.digit(end.digit))
            }
            _ => return None,
        };
        let branch = |(index, chain): (usize, &Vec<Link>)| {
            let title = match self.form {
                Form::Contradiction => format!("why {}", words.claim(&chain[chain.len() - 1])),
                _ => format!("if {}", words.claim(&chain[0])),
            };
            (title, words.chain(index) + ".")
        };
        Some(Parts {
            outline: format!("{reason}. So {}.", words.conclusion()),
            branches: self.chains.iter().enumerate().map(branch).collect(),
            contradiction: (self.form == Form::Contradiction).then_some((end.cell, end.digit)),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(&Alphabet::STANDARD))
    }
}

/// Turns what was found on a rearranged board into steps on the player's own.
pub(crate) struct Translator {
    layout: Layout,
    cells: Vec<Cell>,
    digits: Vec<Digit>,
    houses: Vec<usize>,
}

impl Translator {
    /// `back` leads from the board that is solved to the player's, unless they are the same.
    pub fn new(geometry: &Geometry, back: Option<&Symmetry>) -> Self {
        let layout = &geometry.layout;
        let cells: Vec<Cell> =
            layout.cells().iter().map(|&cell| back.map_or(cell, |back| back.apply_to_cell(cell))).collect();
        let digits = layout.digits().iter().map(|digit| back.map_or(digit, |back| back.apply_to_digit(digit)));
        let image = |house: usize| {
            let mut members: Vec<Cell> = geometry.members(house).iter().map(|&cell| cells[usize::from(cell)]).collect();
            members.sort_unstable();
            // Two houses can have the same cells, as when a jigsaw region is a row.
            let images = layout.houses_of(members[0]).filter(|image| image.cells() == members);
            images.min_by_key(|image| image.kind() != geometry.kind(house)).expect("a symmetry keeps houses").index()
        };
        let houses = (0..geometry.house_count()).map(image).collect();
        Self { layout: layout.clone(), digits: digits.collect(), houses, cells }
    }

    pub fn step(&self, technique: Technique, finding: &Finding) -> Step {
        let cells = |cells: &[u16]| sorted(cells.iter().map(|&cell| self.cells[usize::from(cell)]));
        let digits = |bits| super::bits::ones(bits).map(|digit| self.digits[digit]).collect();
        let houses = |houses: &[u16]| houses.iter().map(|&house| self.houses[usize::from(house)]).collect::<Vec<_>>();
        let candidate = |cell: usize, digit: usize| (self.cells[cell], self.digits[digit]);
        Step {
            layout: self.layout.clone(),
            technique,
            rating: Rating(finding.rank.rating),
            form: finding.rank.form,
            cells: cells(&finding.cells),
            digits: digits(finding.digits),
            houses: sorted(houses(&finding.houses)),
            other_cells: cells(&finding.other_cells),
            other_digits: digits(finding.other_digits),
            other_houses: houses(&finding.other_houses),
            placement: finding.placement.map(|(cell, digit)| candidate(cell, digit)),
            removals: sorted(finding.removals.iter().map(|&(cell, digit)| candidate(cell.into(), digit.into()))),
            chains: finding.chains.iter().map(|chain| chain.iter().map(|link| self.link(link)).collect()).collect(),
        }
    }

    fn link(&self, link: &RawLink) -> Link {
        let ground = match link.ground {
            Ground::House(house) => Ground::House(self.houses[house]),
            other => other,
        };
        let (cell, digit) = (self.cells[link.cell], self.digits[link.digit]);
        let inner = match (ground, &link.inner) {
            (Ground::Pattern(technique), Some(finding)) => Some(Box::new(self.step(technique, finding))),
            _ => None,
        };
        Link { cell, digit, holds: link.holds, ground, causes: link.causes.to_vec(), inner }
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}
