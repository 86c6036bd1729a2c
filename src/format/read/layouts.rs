//! Which layout a draft's cells fill.

use std::collections::HashSet;

use super::draft::{Draft, OwnLayout};
use super::symbols::Content;
use super::variant::names_rules;
use crate::format::{LayoutChoice, ReadError, terminal_safe};
use crate::{Board, BoardError, House, HouseKind, Layout, LayoutError, Rule};

#[derive(Default)]
pub(super) struct Layouts {
    /// The last one that was inferred or named. Building one costs more than reading a board.
    cached: Option<(Key, Layout)>,
}

#[derive(PartialEq, Eq)]
enum Key {
    Side(usize),
    Name(String),
}

impl Layouts {
    /// The layout, and whether it was inferred.
    pub(super) fn of(&mut self, draft: &Draft, choice: &LayoutChoice) -> Result<(Layout, bool), ReadError> {
        let count = draft.cells.len();
        let own = match &draft.own_layout {
            Some(OwnLayout::Text(name)) => Some(self.named(name).map_err(malformed)?),
            Some(OwnLayout::Built(layout)) => Some(layout.clone()),
            None => None,
        };
        let layout = match (self.stated(draft, choice)?, own) {
            (Some(stated), Some(own)) => combined(&own, &stated)?,
            (Some(stated), None) => stated,
            (None, Some(own)) => check_regions(draft, own)?,
            (None, None) if *choice == LayoutChoice::Inferred => return Ok((self.inferred(draft)?, true)),
            (None, None) => {
                let side = inferred_side(count)?;
                return Err(ReadError::malformed(format!("expected {} region labels after the puzzle", side * side)));
            }
        };
        let side = layout.side();
        if count != side * side && count != side.pow(3) {
            let hint = match layout.box_shape() {
                Some((height, width)) if height == width && count == side => " (RxC is the shape of one box)",
                _ => "",
            };
            return Err(ReadError::malformed(format!("found {count} cells, but the layout has {}{hint}", side * side)));
        }
        Ok((layout, false))
    }

    /// The layout that the user names, or else a field beside the puzzle.
    fn stated(&mut self, draft: &Draft, choice: &LayoutChoice) -> Result<Option<Layout>, ReadError> {
        let (name, labels) =
            (draft.layout.as_ref().filter(|name| !name.is_empty()), draft.regions.as_ref().or(draft.second.as_ref()));
        Ok(Some(match (choice, name, labels) {
            (LayoutChoice::Fixed(layout), ..) => layout.clone(),
            (LayoutChoice::Jigsaw { additions }, _, Some(labels)) => jigsaw(labels, additions).map_err(malformed)?,
            (_, Some(name), _) => self.named(name).map_err(|error| {
                ReadError::malformed(format!("{}; --layout overrides the file's", malformed(error).message()))
            })?,
            (_, None, _) => return Ok(None),
        }))
    }

    /// A warning if the file has a layout which was not used, and `layout` lacks rules or added houses of that.
    pub(super) fn lost_additions(&mut self, draft: &Draft, layout: &Layout) -> Option<String> {
        if let Some(lost) = self.lacking(draft.layout.as_deref(), layout) {
            return Some(format!("--layout overrides the file's layout, whose {lost} are left out"));
        }
        let lost = self.lacking(draft.loose_layout.as_deref(), layout)?;
        Some(format!("the layout beside this puzzle was not read, so its {lost} are left out: write CELLS@LAYOUT"))
    }

    fn lacking(&mut self, name: Option<&str>, layout: &Layout) -> Option<&'static str> {
        let name = name.filter(|name| name.contains('+'))?;
        match self.named(name) {
            Ok(named) if named == *layout => None,
            Ok(named) if lacks_rules(layout, &named) => Some("rules"),
            Ok(named) if lacks_added_houses(layout, &named) => Some("extra houses"),
            Err(_) if names_rules(name) => Some("rules"),
            _ => None,
        }
    }

    fn named(&mut self, name: &str) -> Result<Layout, LayoutError> {
        self.cached(Key::Name(name.to_owned()), || name.parse())
    }

    fn inferred(&mut self, draft: &Draft) -> Result<Layout, ReadError> {
        let layout = match inferred_side(draft.cells.len())? {
            9 => Layout::classic(),
            side => (self.cached(Key::Side(side), || Layout::for_side(side)))
                .map_err(|error| ReadError::malformed(error.to_string()))?,
        };
        check_regions(draft, layout)
    }

    fn cached(&mut self, key: Key, make: impl FnOnce() -> Result<Layout, LayoutError>) -> Result<Layout, LayoutError> {
        match &self.cached {
            Some((known, layout)) if *known == key => Ok(layout.clone()),
            _ => Ok(self.cached.insert((key, make()?)).1.clone()),
        }
    }
}

fn malformed(error: LayoutError) -> ReadError {
    ReadError::malformed(terminal_safe(&error.to_string()))
}

fn lacks_rules(layout: &Layout, other: &Layout) -> bool {
    let rules = HashSet::<&Rule>::from_iter(layout.rules());
    other.rules().iter().any(|rule| !rules.contains(rule))
}

fn lacks_added_houses(layout: &Layout, other: &Layout) -> bool {
    let is_added =
        |house: &House<'_>| matches!(house.kind(), HouseKind::Diagonal | HouseKind::Window | HouseKind::Custom);
    other.houses().filter(is_added).any(|added| layout.houses().all(|house| house.cells() != added.cells()))
}

fn check_regions(draft: &Draft, layout: Layout) -> Result<Layout, ReadError> {
    if draft.regions.as_ref().is_some_and(|labels| !are_boxes(labels, &layout)) {
        return Err(ReadError::malformed("this puzzle has regions of its own: pass --layout jigsaw to use them"));
    }
    Ok(layout)
}

/// The houses and rules of both. The usual boxes of either give way to the other's regions.
fn combined(own: &Layout, stated: &Layout) -> Result<Layout, ReadError> {
    if own == stated {
        return Ok(stated.clone());
    }
    let usual = Layout::for_side(own.side()).map_err(malformed)?.to_string();
    let (own_text, stated_text) = (own.to_string(), stated.to_string());
    let (mut own_parts, mut stated_parts) = (own_text.split('+'), stated_text.split('+'));
    let base = match (own_parts.next().unwrap_or_default(), stated_parts.next().unwrap_or_default()) {
        (first, second) if own.side() == stated.side() && (first == second || second == usual) => first,
        (first, second) if own.side() == stated.side() && first == usual => second,
        (first, second) => {
            return Err(ReadError::malformed(format!("this puzzle is on {first}, but the layout given is {second}")));
        }
    };
    let mut seen = HashSet::new();
    let parts = [base].into_iter().chain(stated_parts).chain(own_parts).filter(|&part| seen.insert(part));
    Vec::from_iter(parts).join("+").parse().map_err(malformed)
}

fn jigsaw(labels: &str, additions: &str) -> Result<Layout, LayoutError> {
    let jigsaw = Layout::jigsaw(labels.chars())?;
    if additions.is_empty() { Ok(jigsaw) } else { format!("{jigsaw}{additions}").parse() }
}

/// Whether region labels only spell out the boxes that the layout has anyway.
fn are_boxes(labels: &str, layout: &Layout) -> bool {
    let (Some((height, width)), side) = (layout.box_shape(), layout.side()) else { return false };
    let labels = Vec::from_iter(labels.chars());
    let corner = |cell: usize| cell / side / height * height * side + cell % side / width * width;
    labels.len() == side * side && (0..labels.len()).all(|cell| labels[cell] == labels[corner(cell)])
}

fn inferred_side(count: usize) -> Result<usize, ReadError> {
    let side = count.isqrt();
    let expected = match count {
        729 => return Ok(9),
        _ if side * side == count && (4..=Layout::MAX_SIDE).contains(&side) => return Ok(side),
        ..=120 => "81 for a 9x9 board",
        200..=300 => "256 for a 16x16 board",
        680..=780 => "729 for 9x9 pencilmarks",
        _ => "a square number such as 81, 256 or 625; pencilmarks of other sizes than 9x9 need --layout",
    };
    Err(ReadError::malformed(format!("found {count} cells, but expected {expected}")))
}

pub(super) fn build(layout: &Layout, content: &Content) -> Result<Board, BoardError> {
    match content {
        Content::Values(values) => Board::from_values(layout, values),
        Content::Candidates(candidates) => Board::from_candidates(layout, candidates),
    }
}

pub(super) fn tall_boxes_hint(layout: &Layout, content: &Content) -> Option<String> {
    let (height, width) = layout.box_shape().filter(|(height, width)| height != width)?;
    build(&Layout::boxed(width, height).ok()?, content).ok()?;
    Some(format!("the board is valid with tall boxes, for which pass --layout {width}x{height}"))
}

pub(super) fn jigsaw_hint(labels: &str, content: &Content) -> Option<String> {
    build(&Layout::jigsaw(labels.chars()).ok()?, content).ok()?;
    Some("the board is valid if the second field holds region labels, for which pass --layout jigsaw".to_owned())
}
