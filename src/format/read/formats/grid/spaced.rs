//! Rows of a ruled grid whose blanks are spaces, so that only a digit's place between the bars tells its cell.

use super::row::Row;
use crate::format::read::settings::Settings;
use crate::format::read::word::Word;

/// The bars between the three boxes of a 9x9.
const INNER_BARS: usize = 2;

/// The row, if it has spaces where some of its cells should be.
pub(super) fn row(text: &str, line: u64, settings: &Settings) -> Option<Row> {
    let bars = Vec::from_iter(memchr::memchr_iter(b'|', text.as_bytes()));
    let (&first, &last) = bars.first().zip(bars.last()).filter(|_| bars.len() >= INNER_BARS && text.is_ascii())?;
    let width = bars[1] - first - 1;
    if !bars.windows(2).all(|pair| pair[1] - pair[0] == width + 1) {
        return None;
    }
    // Each box's share of the row: the column before it, and its text.
    let mut boxes =
        Vec::from_iter(bars[..bars.len() - 1].iter().map(|&bar| (bar + 1, text[bar + 1..][..width].to_owned())));
    let (before, after) = (&text[..first], text[last + 1..].trim_end());
    let mut label = None;
    if bars.len() == INNER_BARS {
        let (indent, share) = before.split_at(first.saturating_sub(width));
        label = Some(indent.trim());
        boxes.insert(0, (indent.len(), format!("{share:>width$}")));
        boxes.push((last + 1, format!("{after:<width$}")));
    } else if !before.trim().is_empty() || !after.is_empty() {
        label = Some(before.trim()).filter(|label| after.is_empty() || after.trim() == *label);
        label?;
    }
    let side = settings.side().unwrap_or(boxes.len() * boxes.len());
    let cells = Some(side / boxes.len()).filter(|&cells| cells > 1 && cells * boxes.len() == side)?;

    let mut words = Vec::from_iter(label.filter(|label| !label.is_empty()).map(|label| Word::new(label, line, None)));
    for (start, share) in &boxes {
        let places = places(share, cells).filter(|_| share.len() == width)?;
        words.extend(places.map(|place| Word::symbol(share.as_bytes()[place], line, Some(start + place + 1))));
    }
    let has_other_blanks = words.iter().any(|word| word.number() == Some(0) && word.bytes() != b" ");
    (words.iter().any(|word| word.bytes() == b" ") && !has_other_blanks).then(|| Row::new(words, line))
}

/// The evenly spaced places of so many cells in a box's share of a row, if it has nothing anywhere else.
fn places(share: &str, cells: usize) -> Option<impl Iterator<Item = usize>> {
    // The margins are together about one step wide, or else there are none.
    let step = (share.len() + 1) / cells;
    let spare = share.len().checked_sub(step * (cells - 1) + 1).filter(|_| step > 0)?;
    let holds_all = |&first: &usize| {
        let is_place = |at: usize| at >= first && (at - first).is_multiple_of(step) && at < first + step * cells;
        share.bytes().enumerate().all(|(at, symbol)| symbol == b' ' || symbol.is_ascii_alphanumeric() && is_place(at))
    };
    let first = [spare / 2, spare.div_ceil(2)].into_iter().find(holds_all)?;
    Some((0..cells).map(move |cell| first + cell * step))
}
