//! A layout's rules and extra houses in SVG, as setters draw them, with a key.

mod canvas;
mod key;
mod rules;
mod sheet;

use std::collections::HashSet;

use canvas::{CELL, Canvas, Layer, centre};
use key::Entry;
pub(crate) use sheet::sheet;

use crate::{HouseKind, Layout, RuleKind};

/// All of its markup is safe to put in a page.
pub(crate) struct Drawing {
    /// What the digits show through.
    pub under: String,
    /// What hides the grid's lines.
    pub over: String,
    /// How far it reaches beyond the grid: to the left, above, to the right and below.
    reach: [f64; 4],
    pub key: Vec<Entry>,
    pub has_rules: bool,
}

impl Drawing {
    /// `symbols` spell the digits.
    pub fn of(layout: &Layout, symbols: &[String]) -> Self {
        let mut canvas = Canvas::new(layout.side(), symbols);
        let mut key: Vec<Entry> = Vec::new();
        for house in layout.houses() {
            let cells = Vec::from_iter(house.cells().iter().map(|cell| (cell.row(), cell.column())));
            let entry = match house.kind() {
                HouseKind::Diagonal => key::diagonal,
                HouseKind::Window | HouseKind::Custom => key::extra_house,
                _ => continue,
            }();
            canvas.figure(&entry.name, &house.to_string(), |canvas| match house.kind() {
                HouseKind::Diagonal => diagonal(canvas, &cells),
                _ => canvas.area(&cells),
            });
            key.extend(key.iter().all(|known| known.name != entry.name).then_some(entry));
        }
        // Labels keep clear of the circles that are there.
        let (circles, others): (Vec<_>, Vec<_>) =
            layout.rules().iter().partition(|rule| rule.kind() == RuleKind::Quadruple);
        for rule in circles.into_iter().chain(others) {
            rules::draw(&mut canvas, rule, layout.rules());
        }
        for rule in layout.rules() {
            if key.iter().all(|known| known.name != rule.kind().name()) {
                key.push(key::of_rule(rule.kind(), layout.side()));
            }
        }
        let mut seen = HashSet::new();
        let own = layout.rules().iter().filter_map(|rule| key::of_own(rule, layout.rules()));
        key.extend(own.filter(|entry| seen.insert((entry.name.clone(), entry.meaning.clone()))));
        let [under, over] = canvas.markup();
        Self { under, over, reach: canvas.margins, key, has_rules: layout.has_rules() }
    }

    /// How far it reaches, with spaces between.
    pub fn margins(&self) -> String {
        self.reach.map(|margin| margin.to_string()).join(" ")
    }
}

/// A line from corner to corner.
fn diagonal(canvas: &mut Canvas<'_>, cells: &[(usize, usize)]) {
    let ((x0, y0), (x1, y1)) = (centre(cells[0]), centre(cells[cells.len() - 1]));
    let (across, down) = ((CELL / 2.0).copysign(x1 - x0), (CELL / 2.0).copysign(y1 - y0));
    canvas.line(Layer::Thread, "thread", [(x0 - across, y0 - down), (x1 + across, y1 + down)]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_has_a_key_and_shows_unless_it_is_of_the_whole_board() {
        for &kind in RuleKind::ALL {
            let entry = key::of_rule(kind, 9);
            let is_of_whole_board = kind.is_global();
            assert_eq!(entry.sample.contains(&format!(r#"data-rule="{kind}""#)), !is_of_whole_board, "{kind}");
            assert!(is_of_whole_board || include_str!("rules.css").contains(&format!(r#""{kind}""#)), "{kind}");
        }
    }

    #[test]
    fn symbols_stay_text() {
        let layout = "2x2+quadruple:r1c1,r1c2,r2c1,r2c2=1,2".parse().unwrap();
        let drawing = Drawing::of(&layout, &["<", "&", "c", "d"].map(String::from));
        assert!(drawing.over.contains(">&lt; &amp;</text>"), "{}", drawing.over);
    }

    #[test]
    fn clues_that_share_a_place_stand_side_by_side() {
        let margins = |layout: &str| Drawing::of(&layout.parse().unwrap(), &[]).margins();
        assert_eq!(margins("3x3+cage:r1c1,r1c2=3"), "0 0 0 0");
        assert_eq!(margins("3x3+sandwich:r1c1-r1c9=0+little-killer:r9c2-r2c9=40"), "36 0 0 36");
        assert_eq!(margins("3x3+sandwich:r1c1-r1c9=0+x-sum:r1c1-r1c9=1"), "68 0 0 0");
    }
}
