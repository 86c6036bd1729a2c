//! The text of an f-puzzles object, as a variant.

use super::Variant;
use crate::Digit;
use crate::format::escape::quoted;
use crate::format::read::cells::Cells;
use crate::format::read::formats::member_names;
use crate::format::read::symbols::Content;
use crate::format::{ReadError, fpuzzles, terminal_safe};

pub(super) fn read(json: &str, line: u64) -> Result<Variant, ReadError> {
    let bad = |reason: String| ReadError::malformed(format!("bad f-puzzles data: {reason}"));
    let value = serde_json::from_str(json).map_err(|error| bad(terminal_safe(&error.to_string()).into_owned()))?;
    let mut keys = member_names(json);
    keys.sort_unstable();
    if let Some(twice) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(bad(format!("the key {} stands twice, and one would be lost", quoted(&twice[0]))));
    }
    let fpuzzles::Puzzle { layout, candidates, title, ruleset, solution, warning } =
        fpuzzles::read(&value).map_err(bad)?;
    let content = match candidates.iter().all(|digits| digits.len() == 1 || *digits == layout.digits()) {
        true => Content::Values(candidates.iter().map(|digits| digits.single().map_or(0, Digit::get)).collect()),
        false => Content::Candidates(candidates),
    };
    let solution = solution.map(|cells| Cells::of_field(&cells, line, None));
    Ok(Variant { layout, content, title, rules_text: ruleset, solution, warning })
}
