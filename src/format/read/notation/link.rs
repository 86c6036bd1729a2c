//! The JSON in a link of f-puzzles or SudokuMaker.

use std::borrow::Cow;

use super::address::payload;
use crate::format::fpuzzles::lz::{Fault, decompress};
use crate::format::read::input::MAX_RECORD;
use crate::text::quoted;

pub(super) fn json(link: &str) -> Result<String, String> {
    /// lz-string pads its output with a symbol or two.
    const MOST_SPARE_SYMBOLS: usize = 3;
    let site = if link.contains("puzzle=") { "SudokuMaker" } else { "f-puzzles" };
    let payload = unescaped_payload(link);
    let unpacked = decompress(&payload, MAX_RECORD);
    if !matches!(&unpacked, Ok((text, _)) if is_json(text))
        && unpacked != Err(Fault::TooLarge)
        && let Some(text) = with_slash_restored(&payload)
    {
        return Ok(text);
    }
    match unpacked {
        Ok((text, _)) if !is_json(&text) => Err(format!("this {site} link is damaged: it unpacks to no JSON")),
        Ok((_, spare)) if spare > MOST_SPARE_SYMBOLS && !payload.contains(' ') => {
            Err(format!("this {site} link has {spare} more characters after its end; two may have run together"))
        }
        Ok((text, _)) => Ok(text),
        Err(Fault::Symbol(symbol)) => {
            Err(format!("this {site} link is damaged: it holds {}", quoted(symbol.encode_utf8(&mut [0; 4]))))
        }
        Err(Fault::CutShort) => Err(format!("this {site} link is cut short; all of it must be on one line")),
        Err(Fault::Damaged) => Err(format!("this {site} link is damaged: it cannot be unpacked")),
        Err(Fault::TooLarge) => Err(format!("this {site} link unpacks to more than the limit of 1 MiB")),
    }
}

pub(super) fn is_cut_short(link: &str) -> bool {
    decompress(&unescaped_payload(link), MAX_RECORD) == Err(Fault::CutShort)
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

/// Web servers turn `//` into `/`. Only the right slash, doubled, gives JSON again.
fn with_slash_restored(payload: &str) -> Option<String> {
    /// Several times what published puzzles take. Each slash costs one unpacking.
    const MOST_SYMBOLS: usize = 1 << 13;
    const MOST_SLASHES: usize = 128;
    const MOST_UNITS: usize = 1 << 16;
    payload.match_indices('/').take(MOST_SLASHES).filter(|_| payload.len() <= MOST_SYMBOLS).find_map(|(at, _)| {
        let (text, _) = decompress(&[&payload[..at], "/", &payload[at..]].concat(), MOST_UNITS).ok()?;
        is_json(&text).then_some(text)
    })
}

fn unescaped_payload(link: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(payload(link).unwrap_or_default()).decode_utf8_lossy()
}
