//! A layout as text, such as `3x3+x`. Whatever prints parses back to the same layout.

use std::fmt;
use std::str::FromStr;

use super::{Layout, LayoutBuilder, LayoutError};
use crate::model::rule::{additions, out_of_reach, parse_cells};
use crate::model::{HouseKind, Rule};

const REGION_LABELS: &[u8; Layout::MAX_SIDE] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@%";

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let mut parts = additions(text).map(str::trim);
        let mut builder = parse_base(parts.next().unwrap_or_default())?;
        let mut rules: Vec<Rule> = Vec::new();
        for addition in parts.map(str::to_ascii_lowercase) {
            match addition.split_once(':') {
                None if addition == "x" => builder = builder.diagonals(),
                None if addition == "windoku" => builder = builder.windows(),
                Some(("house", cells)) => builder = builder.house(parse_cells(cells, || "an extra house".into())?),
                _ => rules.push(addition.parse()?),
            }
        }
        let houses = builder.build()?;
        if rules.is_empty() { Ok(houses) } else { houses.with_rules(rules) }
    }
}

fn parse_base(text: &str) -> Result<LayoutBuilder, LayoutError> {
    let unknown = || {
        let text = text.escape_debug();
        LayoutError(format!("unknown layout '{text}': expected RxC (such as 3x3 or 2x3), latin:N or jigsaw:LABELS"))
    };
    out_of_reach(&text.to_ascii_lowercase()).map_or(Ok(()), Err)?;
    let number = |text: &str| text.parse::<usize>().map_err(|_| unknown());
    match text.split_once(':') {
        Some((kind, side)) if kind.eq_ignore_ascii_case("latin") => Ok(Layout::builder(number(side)?)),
        Some((kind, labels)) if kind.eq_ignore_ascii_case("jigsaw") && labels.contains(',') => {
            LayoutBuilder::jigsaw(labels.split(',').map(str::trim))
        }
        Some((kind, labels)) if kind.eq_ignore_ascii_case("jigsaw") => {
            LayoutBuilder::jigsaw(labels.chars().filter(|label| !label.is_whitespace()))
        }
        Some(_) => Err(unknown()),
        None => {
            let (height, width) = text.split_once(['x', 'X']).ok_or_else(unknown)?;
            let (height, width) = (number(height)?, number(width)?);
            let side = height.saturating_mul(width);
            if side > Layout::MAX_SIDE {
                return Err(LayoutError(format!(
                    "{height}x{width} boxes make a side of {side}, and the limit is {}; \
                     RxC is the shape of one box, so a 9x9 board is 3x3",
                    Layout::MAX_SIDE
                )));
            }
            Ok(Layout::builder(side).boxes(height, width))
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has = |kind| self.houses_of_kind(kind).next().is_some();
        if let Some((height, width)) = self.box_shape() {
            write!(f, "{height}x{width}")?;
        } else if has(HouseKind::Region) {
            let mut labels = vec![' '; self.cells().len()];
            for (region, &label) in self.regions().zip(REGION_LABELS) {
                region.cells().iter().for_each(|cell| labels[cell.index()] = label.into());
            }
            write!(f, "jigsaw:{}", String::from_iter(labels))?;
        } else {
            write!(f, "latin:{}", self.side())?;
        }
        if has(HouseKind::Diagonal) {
            f.write_str("+x")?;
        }
        if has(HouseKind::Window) {
            f.write_str("+windoku")?;
        }
        for house in self.houses_of_kind(HouseKind::Custom) {
            let cells: Vec<String> = house.cells().iter().map(ToString::to_string).collect();
            write!(f, "+house:{}", cells.join(","))?;
        }
        self.rules().iter().try_for_each(|rule| write!(f, "+{rule}"))
    }
}
