//! Telling a variant puzzle from other text, without decoding it.

use memchr::{memchr, memchr2, memchr3};

use super::Notation;
use super::layout_text::{cells_and_layout, with_layout};
#[cfg(feature = "formats")]
use super::link::is_cut_short;
use crate::format::read::plain::CELLS;
use crate::format::read::text::offset_in;

/// How lz-string compresses the start of a JSON object.
const OBJECT: &str = "N4Ig";

/// No link is shorter, and no payload that holds a grid.
const SHORTEST: usize = 20;

/// The sites whose other addresses are short links.
const HOSTS: [&str; 3] = ["f-puzzles.com/?id=", "sudokupad.app/", "crackingthecryptic.com/sudoku/"];

impl Notation {
    /// What a whole field is, if it is a variant puzzle.
    #[inline]
    pub(in crate::format::read) fn of(field: &str) -> Option<Self> {
        if !field.starts_with('{') && cells_and_layout(field).is_some() {
            Some(Self::WithLayout)
        } else if field.len() < SHORTEST {
            None
        } else if numbers_of_killer(field).is_some() {
            Some(Self::NumberedKiller)
        } else if field.starts_with('{') {
            (field.contains("\"size\"") && field.contains("\"grid\"")).then_some(Self::Json)
        } else if is_pointer_killer(field) {
            Some(Self::PointerKiller)
        } else if field.bytes().take(SHORTEST).any(|byte| byte.is_ascii_lowercase()) {
            link(field)
        } else {
            None
        }
    }
}

/// What follows `3x3::k:`, and whether that has a `d` for the diagonals.
pub(in crate::format::read) fn numbers_of_killer(text: &str) -> Option<(&str, bool)> {
    let rest = text.strip_prefix("3x3:")?;
    rest.strip_prefix(":k:").map(|numbers| (numbers, false)).or(rest.strip_prefix("d:k:").map(|rest| (rest, true)))
}

pub(in crate::format::read) fn is_killer_symbol(symbol: u8) -> bool {
    matches!(symbol, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'j' | b'<' | b'>' | b'^' | b'v' | b'`' | b'\'' | b',' | b'.')
}

/// An alphabet may have a `v`, but a valid board has only nine of them.
const FEWEST_VS: usize = 10;

/// This and the other searches for single bytes keep ordinary lines from the slower tests.
fn may_have_arrows(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr3(b'<', b'>', b'^', bytes).is_some()
        || memchr2(b'`', b'v', bytes).is_some() && (text.contains('`') || text.matches('v').count() >= FEWEST_VS)
}

/// A classic with dots has only a killer's symbols too, and a slip may give it one arrow, so it takes more than that.
fn is_pointer_killer(field: &str) -> bool {
    /// A killer with so many cells more or fewer, or so many strange symbols, still gets a killer's error.
    const MOST_MISSING: usize = 9;
    const MOST_STRANGE: usize = 2;
    if field.len().abs_diff(CELLS) > MOST_MISSING || !may_have_arrows(field) {
        return false;
    }
    let count = |is_counted: fn(u8) -> bool| field.bytes().filter(|&symbol| is_counted(symbol)).count();
    let arrows =
        count(|symbol| matches!(symbol, b'<' | b'>' | b'^' | b'`')) + count(|symbol| symbol == b'v') / FEWEST_VS * 3;
    let sums = count(|symbol| symbol.is_ascii_alphanumeric() && symbol != b'v');
    let is_plausible = match field.len() {
        CELLS => arrows >= 3 && sums > 0 || count(|symbol| symbol.is_ascii_uppercase()) > 0,
        _ => arrows >= CELLS / 4 && sums >= CELLS / 9,
    };
    is_plausible && count(|symbol| !is_killer_symbol(symbol)) <= MOST_STRANGE && !field.contains(char::is_whitespace)
}

fn link(field: &str) -> Option<Notation> {
    memchr2(b'N', b'/', field.as_bytes())?;
    let address = field.split(' ').next()?;
    if payload(address).is_some() {
        return Some(Notation::Link);
    }
    if after_mark(address, &["sclN4", "ctcN4"]).is_some() {
        return Some(Notation::Picture);
    }
    let has_id = |host: &&str| address.split_once(host).is_some_and(|(_, id)| !id.is_empty());
    (address.len() == field.len() && HOSTS.iter().any(has_id)).then_some(Notation::ShortLink)
}

/// The compressed JSON of a link, or all of a bare payload.
pub(super) fn payload(link: &str) -> Option<&str> {
    let is_site = |(site, _): &(&str, &str)| site.ends_with("f-puzzles.com/") || site.ends_with("f-puzzles.com");
    let tail = (Some(link).filter(|link| link.starts_with(OBJECT) && !link.contains('.')))
        .or_else(|| after_mark(link, &["fpuzzles", "fpuz"]).filter(|tail| tail.starts_with(OBJECT)))
        .or_else(|| Some(link.split_once("?load=").filter(is_site)?.1))
        .or_else(|| after_mark(link, &["load="]).filter(|tail| tail.starts_with(OBJECT)))?;
    tail.split(['?', '&', '#']).next()
}

/// What follows one of `marks` at the start of a part or a parameter of an address, before any payload.
fn after_mark<'a>(link: &'a str, marks: &[&str]) -> Option<&'a str> {
    let head = &link[..link.find(&OBJECT[..2]).unwrap_or(link.len())];
    let starts = head.match_indices(['/', '=', '?', '&']).map(|(at, _)| at + 1).rev().chain([0]);
    starts.into_iter().find_map(|start| marks.iter().find_map(|mark| link[start..].strip_prefix(mark)))
}

/// The variant puzzle among the fields of a line.
pub(in crate::format::read) fn in_line(text: &str) -> Option<(Notation, &str)> {
    // Rows of grids come by the million.
    if text.len() < SHORTEST && !text.contains('@') {
        return None;
    }
    if let Some(field) = with_layout(text) {
        return Some((Notation::WithLayout, field));
    }
    numbered_killer(text).map(|field| (Notation::NumberedKiller, field)).or_else(|| link_in(text)).or_else(|| {
        if !may_have_arrows(text) {
            return None;
        }
        let parts = |commas: bool| {
            text.split(move |c: char| c.is_whitespace() || matches!(c, ';' | '|' | '"' | ':') || commas && c == ',')
        };
        let killers = parts(false).chain(parts(true)).filter(|field| is_pointer_killer(field));
        killers.min_by_key(|field| field.len().abs_diff(CELLS)).map(|field| (Notation::PointerKiller, field))
    })
}

/// Forums break so long a word with spaces, so it goes on past them until it has its numbers.
fn numbered_killer(text: &str) -> Option<&str> {
    memchr(b'k', text.as_bytes())?;
    let start = text.match_indices("3x3:").map(|(at, _)| at).find(|&at| numbers_of_killer(&text[at..]).is_some())?;
    let (numbers, _) = numbers_of_killer(&text[start..])?;
    let numbers = numbers.split([',', ';', '|', '"', '\'', '\t', '#']).next()?;
    // The last number need not have a colon after it.
    let last_colon = numbers.match_indices(':').take(CELLS).last().map_or(0, |(at, _)| at);
    let length = numbers[last_colon..].find(' ').map_or(numbers.len(), |space| last_colon + space);
    Some(text[start..offset_in(text, numbers) + length].trim_end())
}

fn link_in(text: &str) -> Option<(Notation, &str)> {
    if memchr2(b'N', b'/', text.as_bytes()).is_none() || !text.contains("N4") && !text.contains('/') {
        return None;
    }
    let is_end = |c: char| c != ' ' && c.is_whitespace() || ",;|\"'<>()[]".contains(c);
    let (kind, word) = text.split(|c: char| c == ' ' || is_end(c)).find_map(|word| Some((link(word)?, word)))?;
    let rest = &text[offset_in(text, word)..];
    let with_spaces = rest[..rest.find(is_end).unwrap_or(rest.len())].trim_end();
    // A space is either the end of the link, or a plus that a web server has changed.
    let goes_on = kind == Notation::Link && with_spaces.len() > word.len() && is_cut_short(word);
    (word.len() >= SHORTEST || goes_on).then_some((kind, if goes_on { with_spaces } else { word }))
}

#[cfg(not(feature = "formats"))]
fn is_cut_short(_: &str) -> bool {
    false
}
