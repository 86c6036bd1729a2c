//! SudokuMaker's JSON: a list of cells, and a list of constraints that each have a number as their type.

mod constraints;
mod places;

use serde_json::Value;

use super::fpuzzles::Puzzle;
use super::fpuzzles::object::{expected, list, number, switch, text};
use crate::text::terminal_safe;
use crate::{Digit, DigitSet, Layout, LayoutBuilder, Rule};
use constraints::Constraints;
use places::{Places, Position};

/// Whether some JSON is SudokuMaker's.
pub(super) fn is_own(json: &Value) -> bool {
    json.get("formatVersion").is_some()
}

/// The puzzle, and then its author and its rules in words.
pub(super) fn read(json: &Value) -> Result<(Puzzle, [Option<String>; 2]), String> {
    let puzzle = &json["puzzle"];
    let side = side(puzzle)?;
    let Some(listed) = puzzle["constraints"].as_array() else {
        return Err(expected("a list of constraints", &puzzle["constraints"]));
    };
    let constraints = Constraints::read(listed, Places { side })?;
    if !matches!(text(&puzzle["type"]), None | Some("sudoku")) && !constraints.has_lines {
        return Err("its rows and columns may repeat digits, which is not supported".into());
    }
    let (mut candidates, mut entries) = (vec![Layout::latin(side).map_err(fault)?.digits(); side * side], Vec::new());
    let cells = list(&puzzle["cells"])?;
    if cells.len() > side * side {
        return Err(format!("it has {} cells, not {}", cells.len(), side * side));
    }
    for (index, cell) in cells.iter().enumerate() {
        let Some(value) = number(&cell["value"])? else { continue };
        let digit = u8::try_from(value).ok().and_then(Digit::new).filter(|digit| digit.index() < side);
        let digit = digit.ok_or_else(|| expected(&format!("a digit from 1 to {side}"), &cell["value"]))?;
        if switch(&cell["given"])? && constraints.has_givens {
            candidates[index] = DigitSet::from(digit);
        }
        entries.push((index, digit));
    }
    // A setter fills the grid to store the solution.
    let digits = || Vec::from_iter(entries.iter().map(|(_, digit)| digit.to_string())).join(",");
    let solution = (entries.len() == side * side).then(digits);
    entries.retain(|&(index, _)| solution.is_none() && candidates[index].len() > 1);

    let [title, author, comment] = ["name", "author", "comment"].map(|key| text(&puzzle[key]).map(str::to_owned));
    let unread = comment.iter().map(|_| "the comment".to_owned()).chain(constraints.unread.clone()).collect();
    let layout = layout(constraints, side)?;
    Ok((Puzzle { layout, candidates, title, entries, solution, unread }, [author, comment]))
}

fn fault(error: crate::LayoutError) -> String {
    terminal_safe(&error.to_string()).into_owned()
}

fn side(puzzle: &Value) -> Result<usize, String> {
    let size = number(&puzzle["size"])?;
    let (width, height) =
        (number(&puzzle["width"])?.or(size).unwrap_or(9), number(&puzzle["height"])?.or(size).unwrap_or(9));
    if width != height || !(1..=Layout::MAX_SIDE).contains(&(width as usize)) {
        return Err(format!("its grid is {width} wide and {height} high, and only squares up to 64 are supported"));
    }
    let (least, most) = (puzzle["minDigit"].as_i64().unwrap_or(1), puzzle["maxDigit"].as_i64());
    match most.unwrap_or(least.saturating_add(i64::from(width) - 1)) {
        most if least == 1 && most == i64::from(width) => Ok(width as usize),
        most => Err(format!("its range of digits is {least} to {most}, and only 1 to {width} is supported")),
    }
}

fn layout(constraints: Constraints, side: usize) -> Result<Layout, String> {
    let Constraints { regions, diagonals, rules, .. } = constraints;
    let (mut houses, mut loose) = (Layout::builder(side), Vec::<Rule>::new());
    if regions.len() == side && regions.iter().all(|region| region.len() == side) {
        houses = partition(&regions, side)?;
    } else if let Some(rule) = rules.iter().find(|rule| super::fpuzzles::NEED_REGIONS.contains(&rule.kind())) {
        return Err(format!("the rule {} needs a region for every cell", rule.kind()));
    } else {
        loose = regions.into_iter().map(Rule::extra_region).collect();
    }
    houses = match diagonals {
        [true, true] => houses.diagonals(),
        [true, false] => houses.house((0..side).map(|row| (row, row))),
        [false, true] => houses.house((0..side).map(|row| (row, side - 1 - row))),
        [false, false] => houses,
    };
    super::fpuzzles::with_rules(houses, loose.into_iter().chain(rules), side)
}

/// Boxes if the regions are those, and else a jigsaw.
fn partition(regions: &[Vec<Position>], side: usize) -> Result<LayoutBuilder, String> {
    let are_boxes = |&height: &usize| {
        let corner = |&(row, column): &Position| (row / height, column / (side / height));
        side.is_multiple_of(height)
            && regions.iter().all(|cells| cells.iter().all(|cell| corner(cell) == corner(&cells[0])))
    };
    if let Some(height) = (2..side).find(are_boxes) {
        return Ok(Layout::builder(side).boxes(height, side / height));
    }
    let mut labels = vec![0; side * side];
    for (label, cells) in regions.iter().enumerate() {
        cells.iter().for_each(|(row, column)| labels[row * side + column] = label);
    }
    LayoutBuilder::jigsaw(labels).map_err(fault)
}
