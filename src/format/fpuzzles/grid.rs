//! The key `grid`, whose cells hold the givens, the pencilmarks and the regions.

use serde_json::{Value, json};

use super::keys::NEED_REGIONS;
use super::object::{check_keys, expected, list, number, switch};
use super::place;
use crate::{Board, Cell, Digit, DigitSet, HouseKind, Layout, LayoutBuilder};

const PUZZLE_KEYS: [&str; 4] = ["value", "given", "givenPencilMarks", "region"];
/// A player's notes.
const OTHER_KEYS: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "parity", "highlight"];
pub(super) const COLOURS: [&str; 2] = ["c", "cArray"];

pub(super) struct CellTable {
    side: usize,
    pub candidates: Vec<DigitSet>,
    regions: Vec<Option<usize>>,
    /// A player's digits, by the index of their cells.
    pub entries: Vec<(usize, Digit)>,
    pub has_colours: bool,
}

/// The shape of the boxes in a grid that moves no cell. Those of a prime side are its rows.
fn usual_boxes(side: usize) -> (usize, usize) {
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    (height, side / height)
}

/// Whether a cell's colour shows. The first of the palette is white.
fn is_colour(colour: &Value) -> bool {
    match colour {
        Value::Array(colours) => colours.iter().any(is_colour),
        Value::String(text) => !["", "0", "#fff", "#ffffff"].contains(&text.to_ascii_lowercase().as_str()),
        other => other.as_f64().is_some_and(|index| index != 0.0),
    }
}

fn box_of(index: usize, (height, width): (usize, usize)) -> usize {
    let side = height * width;
    index / side / height * height + index % side / width
}

impl CellTable {
    pub fn read(grid: &Value, side: usize) -> Result<Self, String> {
        let rows = list(grid)?;
        if rows.len() != side {
            return Err(format!("it has {} rows, but the size is {side}", rows.len()));
        }
        let mut found =
            Self { side, candidates: Vec::new(), regions: Vec::new(), entries: Vec::new(), has_colours: false };
        for (row, cells) in rows.iter().enumerate() {
            let cells = list(cells)?;
            if cells.len() != side {
                return Err(format!("row {} has {} cells, but the size is {side}", row + 1, cells.len()));
            }
            for (column, cell) in cells.iter().enumerate() {
                found.add(cell).map_err(|fault| format!("at {}, {fault}", place::name(place::of((row, column)))))?;
            }
        }
        Ok(found)
    }

    fn add(&mut self, cell: &Value) -> Result<(), String> {
        // An empty object of source code arrives as an empty list.
        if !cell.as_array().is_some_and(Vec::is_empty) {
            check_keys(cell, |key| PUZZLE_KEYS.contains(&key) || OTHER_KEYS.contains(&key) || COLOURS.contains(&key))?;
        }
        let side = self.side;
        let digit = |value: &Value| {
            let digit = number(value)?.filter(|&number| number as usize <= side).and_then(|n| Digit::new(n as u8));
            digit.ok_or_else(|| expected(&format!("a digit from 1 to {side}"), value))
        };
        let mut digits: DigitSet = list(&cell["givenPencilMarks"])?.iter().map(digit).collect::<Result<_, _>>()?;
        if digits.is_empty() {
            digits = DigitSet::from_bits(u64::MAX >> (64 - side));
        }
        let has_value = !matches!(number(&cell["value"]), Ok(None | Some(0)));
        if switch(&cell["given"])? && has_value {
            digits &= DigitSet::from(digit(&cell["value"])?);
        } else if has_value {
            self.entries.push((self.candidates.len(), digit(&cell["value"])?));
        }
        self.has_colours |= COLOURS.iter().any(|&key| is_colour(&cell[key]));
        self.candidates.push(digits);
        self.regions.push(match cell.get("region") {
            None => Some(box_of(self.regions.len(), usual_boxes(side))),
            Some(region) => number(region)?.map(|region| region as usize),
        });
        Ok(())
    }

    pub fn is_partitioned(&self) -> bool {
        !self.regions.contains(&None)
    }

    /// The rows, the columns and the regions. Regions that leave cells out are extra houses.
    pub fn houses(&self) -> Result<LayoutBuilder, String> {
        let (side, builder) = (self.side, Layout::builder(self.side));
        let cells_of = |region| (0..side * side).filter(move |&index| self.regions[index] == Some(region));
        let mut used = Vec::from_iter(self.regions.iter().flatten().copied());
        used.sort_unstable();
        used.dedup();
        if let Some(&region) = used.iter().find(|&&region| cells_of(region).count() != side) {
            return Err(format!("region {region} has {} cells, but needs {side}", cells_of(region).count()));
        }
        if !self.is_partitioned() {
            let positions = |region| cells_of(region).map(|index| (index / side, index % side));
            return Ok(used.into_iter().map(positions).fold(builder, LayoutBuilder::house));
        }
        let are_boxes = |&shape: &(usize, usize)| {
            used.iter().all(|&region| {
                let boxes = Vec::from_iter(cells_of(region).map(|index| box_of(index, shape)));
                boxes.iter().all(|&found| found == boxes[0])
            })
        };
        let shapes = (1..=side).filter(|&height| side.is_multiple_of(height)).map(|height| (height, side / height));
        Ok(match shapes.into_iter().find(are_boxes) {
            Some((1, _)) => builder,
            Some((height, width)) => builder.boxes(height, width),
            None => builder.regions(self.regions.iter().flatten()),
        })
    }
}

pub(super) fn write(board: &Board) -> Result<Value, String> {
    let (layout, side) = (board.layout(), board.layout().side());
    let mut regions = vec![None; side * side];
    let is_latin = !layout.houses().any(|house| matches!(house.kind(), HouseKind::Box | HouseKind::Region));
    if !is_latin || layout.rules().iter().any(|rule| NEED_REGIONS.contains(&rule.kind())) {
        for (number, region) in layout.regions().enumerate() {
            region.cells().iter().for_each(|cell| regions[cell.index()] = Some(number));
        }
    }
    let object = |&cell: &Cell| {
        let digits = board.candidates(cell);
        let mut object = match board.given(cell) {
            Some(digit) => json!({"value": digit.get(), "given": true}),
            None if digits.is_empty() => return Err(format!("{cell} has no candidate")),
            None if digits == layout.digits() => json!({}),
            None => json!({"givenPencilMarks": Vec::from_iter(digits.iter().map(Digit::get))}),
        };
        if regions[cell.index()] != Some(box_of(cell.index(), usual_boxes(side))) {
            object["region"] = regions[cell.index()].into();
        }
        Ok(object)
    };
    layout.cells().chunks(side).map(|row| row.iter().map(object).collect::<Result<Value, _>>()).collect()
}
