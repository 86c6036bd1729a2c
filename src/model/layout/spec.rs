//! A layout as text, such as `3x3+x`. Whatever prints parses back to the same layout.

use std::fmt;
use std::str::FromStr;

use super::{Layout, LayoutBuilder, LayoutError};
use crate::model::HouseKind;

const REGION_LABELS: &[u8; Layout::MAX_SIDE] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@%";

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let mut parts = text.split('+').map(str::trim);
        let base = parse_base(parts.next().unwrap_or_default())?;
        parts.try_fold(base, parse_addition)?.build()
    }
}

fn parse_base(text: &str) -> Result<LayoutBuilder, LayoutError> {
    let unknown = || {
        let text = text.escape_debug();
        LayoutError(format!("unknown layout '{text}': expected RxC (such as 3x3 or 2x3), latin:N or jigsaw:LABELS"))
    };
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

fn parse_addition(builder: LayoutBuilder, text: &str) -> Result<LayoutBuilder, LayoutError> {
    let text = text.to_ascii_lowercase();
    match text.split_once(':') {
        None if text == "x" => Ok(builder.diagonals()),
        None if text == "windoku" => Ok(builder.windows()),
        Some(("house", cells)) => Ok(builder.house(cells.split(',').map(parse_cell).collect::<Result<Vec<_>, _>>()?)),
        _ => Err(LayoutError(format!(
            "unknown addition '+{}' to a layout: expected +x, +windoku or +house:r1c1,r2c3,...",
            text.escape_debug()
        ))),
    }
}

fn parse_cell(text: &str) -> Result<(usize, usize), LayoutError> {
    let from_one = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    (text.trim().strip_prefix('r').and_then(|rest| rest.split_once('c')))
        .and_then(|(row, column)| from_one(row).zip(from_one(column)))
        .ok_or_else(|| LayoutError(format!("'{}' in an extra house is not a cell such as r1c1", text.escape_debug())))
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
        Ok(())
    }
}
