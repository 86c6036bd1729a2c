//! A killer as a list of cages, each a sum and some pairs of a row and a column.
//!
//! Nothing says whether the sum comes first, or where the rows count from. But only one reading covers the grid
//! exactly, with sums that total those of its rows.

use super::puzzle::Puzzle;
#[cfg(feature = "formats")]
use crate::format::read::formats::json::{literal, value::Value};

/// The side of the grid that the cages cover, and their text as additions to a layout.
pub(in crate::format::read) fn reading(cages: &[Vec<usize>]) -> Option<(usize, String)> {
    let count: usize = cages.iter().map(|cage| cage.len() / 2).sum();
    let side = Some(count.isqrt()).filter(|&side| side * side == count && side >= 4)?;
    let read = |(sum_is_first, origin): (bool, usize)| {
        let (mut is_covered, mut total, mut text) = (vec![false; count], 0, String::new());
        for cage in cages {
            let (sum, cells) = if sum_is_first { cage.split_first()? } else { cage.split_last()? };
            for (index, pair) in cells.chunks(2).enumerate() {
                let place = |axis: usize| pair.get(axis)?.checked_sub(origin).filter(|&place| place < side);
                let (row, column) = place(0).zip(place(1))?;
                (!std::mem::replace(&mut is_covered[row * side + column], true)).then_some(())?;
                text += &format!("{}r{}c{}", if index == 0 { "+cage:" } else { "," }, row + 1, column + 1);
            }
            (total, text) = (total + sum, format!("{text}={sum}"));
        }
        (2 * total == count * (side + 1)).then_some(text)
    };
    let mut readings = [(true, 0), (true, 1), (false, 0), (false, 1)].into_iter().filter_map(read);
    readings.next().filter(|_| readings.next().is_none()).map(|text| (side, text))
}

/// The numbers in a text, if they can be one cage's.
pub(in crate::format::read) fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.map(|word| word.parse::<u16>().ok().map(usize::from)).collect::<Option<_>>()?;
    let (cells, sum) = (numbers.len() / 2, numbers.first().max(numbers.last())?);
    (numbers.len() % 2 == 1 && cells > 0 && *sum >= cells * (cells + 1) / 2).then_some(numbers)
}

/// The killer in an array of JSON or source code.
#[cfg(feature = "formats")]
pub(in crate::format::read) fn of_value(list: &Value<'_>) -> Option<Puzzle> {
    let cage = |cage: &Value<'_>| {
        let named = |names: &[&str]| cage.members().iter().find(|member| names.contains(&&*member.name.to_lowercase()));
        let Some(sum) = named(&["sum", "total", "target", "value"]) else {
            return cage.items().and(numbers(cage.text));
        };
        let cells = cage.members().iter().find_map(|member| member.value.items())?;
        // A cell may be an object too, if it says which number is the row.
        let is_row_first = |cell: &Value<'_>| cell.members().first().is_none_or(|first| first.name.starts_with('r'));
        let texts = Vec::from_iter([&sum.value].into_iter().chain(cells).map(|value| value.text));
        numbers(&texts.join(" ")).filter(|_| cells.iter().all(is_row_first))
    };
    let (side, additions) = reading(&list.items()?.iter().map(cage).collect::<Option<Vec<_>>>()?)?;
    Some(Puzzle::of_rules(side, additions))
}

pub(super) fn of_text(text: &str) -> Option<Puzzle> {
    /// More than the cages of the largest board take.
    const LONGEST: usize = 1 << 18;
    let is_list = text.starts_with('[') && text.len() < LONGEST;
    #[cfg(feature = "formats")]
    return is_list.then(|| of_value(&literal::parse(text).ok()?))?;
    #[cfg(not(feature = "formats"))]
    None.filter(|_| is_list)
}
