//! The text of an object of f-puzzles or SudokuMaker.

use super::puzzle::{Puzzle, Stated, Unread};
use crate::format::error::ReadError;
use crate::format::read::cells::{Cells, Content};
use crate::format::read::formats::json::literal;
use crate::format::record::Notes;
use crate::format::{fpuzzles, sudokumaker};
use crate::text::{quoted, terminal_safe};

pub(super) fn read(json: &str, line: u64) -> Result<Puzzle, ReadError> {
    let source =
        if json.contains("\"constraints\"") { "SudokuMaker data that cannot be read" } else { "bad f-puzzles data" };
    let bad = |reason: String| ReadError::malformed(format!("{source}: {reason}"));
    let value = serde_json::from_str(json).map_err(|error| bad(terminal_safe(&error.to_string()).into_owned()))?;
    // `serde_json` keeps only one member of each name.
    let object = literal::parse(json).map_err(|fault| bad(fault.reason))?;
    let mut keys = Vec::from_iter(object.members().iter().map(|member| &*member.name));
    keys.sort_unstable();
    if let Some(twice) = keys.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(bad(format!("the key {} stands twice, and one would be lost", quoted(twice[0]))));
    }
    let (puzzle, notes) = if sudokumaker::is_own(&value) {
        let (puzzle, [author, rules_text]) = sudokumaker::read(&value).map_err(bad)?;
        (puzzle, Notes { author, rules_text, ..Notes::default() })
    } else {
        (fpuzzles::read(&value).map_err(bad)?, Notes { fpuzzles: Some(json.to_owned()), ..Notes::default() })
    };
    let fpuzzles::Puzzle { layout, candidates, entries, title, solution, unread } = puzzle;
    Ok(Puzzle {
        cells: Cells::Decoded(Content::of_candidates(candidates)),
        has_own_rules: layout.to_string().contains('+'),
        layouts: vec![Stated::Layout(layout)],
        title,
        solution: solution.map(|cells| Cells::of_field(&cells, line, None)),
        unread: unread.into_iter().map(Unread::hint).collect(),
        notes: Notes { entries, ..notes },
    })
}
