//! Which layout a puzzle's cells fill: all that the user and the input say of it, together.

use std::collections::HashSet;

use crate::format::error::{ReadError, option};
use crate::format::options::LayoutChoice;
use crate::format::read::notation::{Puzzle, Stated};
use crate::model::additions;
use crate::text::terminal_safe;
use crate::{Layout, LayoutError};

#[derive(Default)]
pub(super) struct Layouts {
    /// The last one, and the side and statements that made it. Building one costs more than reading a board.
    cached: Option<((usize, Vec<Stated>), Layout)>,
}

impl Layouts {
    /// The layout, and whether it was inferred.
    pub(super) fn of(&mut self, puzzle: &Puzzle, choice: &LayoutChoice) -> Result<(Layout, bool), ReadError> {
        let (count, stated) = (puzzle.cells.len(), &puzzle.layouts);
        let has_base = stated.iter().any(|stated| !matches!(stated, Stated::Text(text) if text.starts_with('+')));
        let side = match choice {
            LayoutChoice::Fixed(layout) => layout.side(),
            _ if has_base => 0,
            LayoutChoice::Inferred => inferred_side(count)?,
            LayoutChoice::Jigsaw { .. } => {
                let labels = inferred_side(count)?.pow(2);
                return Err(ReadError::malformed(format!("expected {labels} region labels after the puzzle")));
            }
        };
        let layout = match (choice, &self.cached) {
            (LayoutChoice::Fixed(layout), _) if stated.is_empty() => layout.clone(),
            (_, Some((key, layout))) if key.0 == side && key.1 == *stated => layout.clone(),
            _ => self.cached.insert(((side, stated.clone()), combined(stated, choice, side)?)).1.clone(),
        };
        let side = layout.side();
        if count != side * side && count != side.pow(3) {
            let hint = match layout.box_shape() {
                Some((height, width)) if height == width && count == side => " (RxC is the shape of one box)",
                _ => "",
            };
            return Err(ReadError::malformed(format!("found {count} cells, but the layout has {}{hint}", side * side)));
        }
        Ok((layout, stated.is_empty() && *choice == LayoutChoice::Inferred))
    }
}

fn malformed(error: LayoutError) -> ReadError {
    ReadError::malformed(terminal_safe(&error.to_string()))
}

/// The houses and rules of all. The user's usual boxes give way to the puzzle's own regions, so that `3x3+x` can add
/// diagonals to jigsaws. Any other two bases conflict.
fn combined(stated: &[Stated], choice: &LayoutChoice, side: usize) -> Result<Layout, ReadError> {
    let usual = |side| Layout::for_side(side).map_err(malformed);
    let whole = |stated: &Stated| match stated {
        Stated::Layout(layout) => Ok(layout.clone()),
        Stated::Text(text) => text.parse().map_err(malformed),
    };
    let text = |stated: &Stated| match stated {
        Stated::Text(text) if text.starts_with('+') => Ok(text.clone()),
        _ => whole(stated).map(|layout| layout.to_string()),
    };
    let given = match (choice, stated) {
        (LayoutChoice::Inferred, []) => return usual(side),
        (LayoutChoice::Inferred, [only]) if side == 0 => return whole(only),
        (LayoutChoice::Jigsaw { additions }, [only]) if side == 0 && additions.is_empty() => return whole(only),
        (LayoutChoice::Inferred, _) => String::new(),
        (LayoutChoice::Fixed(layout), _) => layout.to_string(),
        (LayoutChoice::Jigsaw { additions }, _) => additions.clone(),
    };
    let texts: Vec<String> = stated.iter().map(text).collect::<Result<_, _>>()?;
    let base_of = |text: &String| text.split('+').next().filter(|base| !base.is_empty()).map(str::to_owned);
    let mut bases = texts.iter().filter_map(base_of);
    let base = match (bases.next(), base_of(&given)) {
        (Some(own), Some(given)) if own != given => {
            if own.len() != "jigsaw:".len() + side * side || given != usual(side)?.to_string() {
                return Err(ReadError::ambiguous(format!("this puzzle is on {own}, but the layout given is {given}")));
            }
            own
        }
        (Some(base), _) | (None, Some(base)) => base,
        (None, None) => usual(side)?.to_string(),
    };
    if let Some(other) = bases.find(|other| *other != base) {
        return Err(ReadError::ambiguous(format!("this puzzle is said to be on {base}, and also on {other}")));
    }
    // A part that one of them has twice stays so, as a layout must read back the same.
    let (mut parts, mut seen) = (vec![base.as_str()], HashSet::new());
    for text in [&given].into_iter().chain(&texts) {
        parts.extend(additions(text).skip(1).filter(|part| !seen.contains(part)));
        seen.extend(additions(text).skip(1));
    }
    parts.join("+").parse().map_err(malformed)
}

fn inferred_side(count: usize) -> Result<usize, ReadError> {
    let side = count.isqrt();
    let expected = match count {
        729 => return Ok(9),
        _ if side * side == count && (4..=Layout::MAX_SIDE).contains(&side) => return Ok(side),
        ..=120 => "81 for a 9x9 board",
        200..=300 => "256 for a 16x16 board",
        680..=780 => "729 for 9x9 pencilmarks",
        _ => &format!(
            "a square number such as 81, 256 or 625; pencilmarks of other sizes than 9x9 need {}",
            option("layout")
        ),
    };
    Err(ReadError::malformed(format!("found {count} cells, but expected {expected}")))
}
