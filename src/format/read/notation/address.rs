//! Where in a web address the data of a link of f-puzzles or SudokuMaker is.

/// How lz-string compresses the start of a JSON object.
const OBJECT: &str = "N4Ig";

/// The compressed JSON of a link, or all of a bare payload.
pub(super) fn payload(link: &str) -> Option<&str> {
    let is_site = |(site, _): &(&str, &str)| site.ends_with("f-puzzles.com/") || site.ends_with("f-puzzles.com");
    let tail = (Some(link).filter(|link| link.starts_with(OBJECT) && !link.contains('.')))
        .or_else(|| after_mark(link, &["fpuzzles", "fpuz"]).filter(|tail| tail.starts_with(OBJECT)))
        .or_else(|| Some(link.split_once("?load=").filter(is_site)?.1))
        .or_else(|| after_mark(link, &["puzzle="]).filter(|_| link.contains("sudokumaker.app")))
        .or_else(|| after_mark(link, &["load="]).filter(|tail| tail.starts_with(OBJECT)))?;
    tail.split(['?', '&', '#']).next()
}

/// What follows one of `marks` at the start of a part or a parameter of an address, before any payload.
pub(super) fn after_mark<'a>(link: &'a str, marks: &[&str]) -> Option<&'a str> {
    let head = &link[..link.find(&OBJECT[..2]).unwrap_or(link.len())];
    let starts = head.match_indices(['/', '=', '?', '&']).map(|(at, _)| at + 1).rev().chain([0]);
    starts.into_iter().find_map(|start| marks.iter().find_map(|mark| link[start..].strip_prefix(mark)))
}
