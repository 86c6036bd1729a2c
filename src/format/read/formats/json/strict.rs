//! JSON, as `serde_json` parses it. Its own `Value` would sort the members, and drop all but one of the same name.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::value::{Fault, Kind, Member, Value};

pub(super) fn parse(text: &str) -> Result<Value<'_>, Fault> {
    serde_json::from_str(text).and_then(value).map_err(|error| {
        let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let reason = error.to_string();
        Fault {
            offset: (line_start + error.column()).min(text.trim_end().len()).saturating_sub(1),
            reason: reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason).to_owned(),
        }
    })
}

fn value(raw: &RawValue) -> serde_json::Result<Value<'_>> {
    let text = raw.get();
    let kind = match text.as_bytes() {
        [b'[', ..] => {
            Kind::Array(serde_json::from_str::<Vec<_>>(text)?.into_iter().map(value).collect::<Result<_, _>>()?)
        }
        [b'{', ..] => {
            let members = serde_json::from_str::<Members<'_>>(text)?.0.into_iter();
            Kind::Object(
                members
                    .map(|(name, raw)| Ok(Member::new(name.into(), value(raw)?)))
                    .collect::<serde_json::Result<_>>()?,
            )
        }
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => Kind::String(text[1..=inner.len()].into()),
        [b'"', ..] => Kind::String(serde_json::from_str::<String>(text)?.into()),
        b"null" => Kind::Null,
        b"true" | b"false" => Kind::Switch,
        _ => Kind::Bare,
    };
    Ok(Value { text, kind })
}

/// The names in an object, each as often as it stands there.
pub(in crate::format::read) fn member_names(text: &str) -> Vec<String> {
    serde_json::from_str::<Members<'_>>(text).into_iter().flat_map(|members| members.0).map(|(name, _)| name).collect()
}

/// An object's members, in order.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
