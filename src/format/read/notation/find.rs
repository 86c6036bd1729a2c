//! Telling a notation from other text, without decoding it.

use memchr::{memchr, memchr2, memchr3};

use super::address::{after_mark, payload};
use super::killer::{is_killer_symbol, numbers_of_killer};
use super::layout_text::{cells_and_layout, with_layout};
#[cfg(feature = "formats")]
use super::link::is_cut_short;
use super::{cages, hodoku, sudokuwiki};
use crate::format::read::plain::{CELLS, blanks};
use crate::format::read::text::offset_in;

/// No link is shorter, and no payload that holds a grid.
const SHORTEST: usize = 20;

/// The sites whose other addresses are short links.
const HOSTS: [&str; 3] = ["f-puzzles.com/?id=", "sudokupad.app/", "crackingthecryptic.com/sudoku/"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format::read) enum Notation {
    /// `CELLS@LAYOUT`.
    WithLayout,
    /// `3x3::k:` and 81 numbers.
    NumberedKiller,
    /// 81 sums and arrows.
    PointerKiller,
    Cages,
    Hodoku,
    SudokuWiki,
    /// An object of f-puzzles or SudokuMaker.
    Json,
    /// Such an object compressed, with or without an address before it.
    Link,
    /// One that is known only so as to say why it is not read.
    Refused(&'static str),
}

const PICTURE: &str = "this link describes a picture, as SudokuPad's scl and ctc and Penpa's do, and not the puzzle's \
                       rules: export the puzzle as a full f-puzzles link, which has ?load= in it";
const SHORT_LINK: &str = "this is a short link, which only its server can turn into a puzzle: export the puzzle as \
                          a full f-puzzles link, which has ?load= in it";
const GAME_ID: &str = "this is a game's id from Simon Tatham's Solo, which is not read: write it as CELLS@LAYOUT";

impl Notation {
    /// Whether it holds the puzzle. Any other link may as well say where the puzzle beside it came from.
    pub(in crate::format::read) fn is_readable(self) -> bool {
        !matches!(self, Self::Refused(_))
    }

    /// What a whole field is, if it is more than cells.
    #[inline]
    pub(in crate::format::read) fn of(field: &str) -> Option<Self> {
        if !field.starts_with('{') && cells_and_layout(field).is_some() {
            Some(Self::WithLayout)
        } else if field.len() < SHORTEST || field.as_bytes().try_into().ok().and_then(blanks).is_some() {
            None
        } else if numbers_of_killer(field).is_some() {
            Some(Self::NumberedKiller)
        } else if field.starts_with('{') {
            let has = |keys: &[&str]| keys.iter().all(|key| field.contains(key));
            (has(&["\"size\"", "\"grid\""]) || has(&["\"formatVersion\"", "\"constraints\""])).then_some(Self::Json)
        } else if field.starts_with('[') {
            cages::of_text(field).map(|_| Self::Cages)
        } else if is_game_id(field) {
            Some(Self::Refused(GAME_ID))
        } else if hodoku::find(field) == Some(field) {
            Some(Self::Hodoku)
        } else if sudokuwiki::find(field) == Some(field) {
            Some(Self::SudokuWiki)
        } else if is_pointer_killer(field) {
            Some(Self::PointerKiller)
        } else if field.bytes().take(SHORTEST).any(|byte| byte.is_ascii_lowercase()) {
            link(field)
        } else {
            None
        }
    }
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

/// Such as `3x3:a1b2_3…`, or `3x3k:…` for a killer and `9j:…` for a jigsaw.
fn is_game_id(field: &str) -> bool {
    let Some((kind, cells)) = field.split_once(':').filter(|(kind, _)| kind.len() < 12) else { return false };
    kind.starts_with(|c: char| c.is_ascii_digit())
        && kind.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['x', 'j'])
        && cells.contains(|c: char| c.is_ascii_lowercase())
        && cells.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'_' | b','))
}

fn link(field: &str) -> Option<Notation> {
    memchr2(b'N', b'/', field.as_bytes())?;
    let address = field.split(' ').next()?;
    if after_mark(address, &["sclN4", "ctcN4"]).is_some() || address.contains("penpa") && address.contains("p=") {
        return Some(Notation::Refused(PICTURE));
    } else if payload(address).is_some() {
        return Some(Notation::Link);
    }
    let has_id = |host: &&str| address.split_once(host).is_some_and(|(_, id)| !id.is_empty());
    (address.len() == field.len() && HOSTS.iter().any(has_id)).then_some(Notation::Refused(SHORT_LINK))
}

/// The notation among the fields of a line.
pub(in crate::format::read) fn in_line(text: &str) -> Option<(Notation, &str)> {
    // Rows of grids come by the million.
    if text.len() < SHORTEST && !text.contains('@') {
        return None;
    }
    if let Some(field) = with_layout(text) {
        return Some((Notation::WithLayout, field));
    }
    if let Some(field) = hodoku::find(text) {
        return Some((Notation::Hodoku, field));
    } else if let Some(field) = sudokuwiki::find(text) {
        return Some((Notation::SudokuWiki, field));
    } else if is_game_id(text.trim()) {
        return Some((Notation::Refused(GAME_ID), text.trim()));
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
