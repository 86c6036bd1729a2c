//! The JSON in an f-puzzles link.

use super::find::payload;
use crate::format::escape::quoted;
use crate::format::fpuzzles::MOST_JSON;
use crate::format::fpuzzles::lz::{Fault, decompress};

pub(super) fn json(link: &str) -> Result<String, String> {
    /// lz-string pads its output with a symbol or two.
    const MOST_SPARE_SYMBOLS: usize = 3;
    let payload = unescaped(payload(link).unwrap_or_default());
    let unpacked = decompress(&payload, MOST_JSON);
    if !matches!(&unpacked, Ok((text, _)) if is_json(text))
        && unpacked != Err(Fault::TooLarge)
        && let Some(text) = with_slash_restored(&payload)
    {
        return Ok(text);
    }
    match unpacked {
        Ok((text, _)) if !is_json(&text) => Err("this f-puzzles link is damaged: it unpacks to no JSON".to_owned()),
        Ok((_, spare)) if spare > MOST_SPARE_SYMBOLS && !payload.contains(' ') => {
            Err(format!("this f-puzzles link has {spare} more characters after its end; two may have run together"))
        }
        Ok((text, _)) => Ok(text),
        Err(Fault::Symbol(symbol)) => {
            Err(format!("this f-puzzles link is damaged: it holds {}", quoted(symbol.encode_utf8(&mut [0; 4]))))
        }
        Err(Fault::CutShort) => Err("this f-puzzles link is cut short; all of it must be on one line".to_owned()),
        Err(Fault::Damaged) => Err("this f-puzzles link is damaged: it cannot be unpacked".to_owned()),
        Err(Fault::TooLarge) => Err("this f-puzzles link unpacks to more than the limit of 1 MiB".to_owned()),
    }
}

pub(super) fn is_cut_short(link: &str) -> bool {
    decompress(&unescaped(payload(link).unwrap_or_default()), MOST_JSON) == Err(Fault::CutShort)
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

/// Undoes the percent signs of an address.
fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_at_checked(2).and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest))) {
            Some((byte, rest)) => out.extend([char::from(byte)].into_iter().chain(rest.chars())),
            None => out.extend(['%'].into_iter().chain(part.chars())),
        }
    }
    out
}
