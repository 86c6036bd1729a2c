//! A parsed value that keeps the order of its members, and the text of each part.

use std::borrow::Cow;

pub(in crate::format::read) struct Value<'a> {
    /// The value as it was written.
    pub text: &'a str,
    pub kind: Kind<'a>,
}

pub(in crate::format::read) enum Kind<'a> {
    Null,
    Switch,
    /// A number, or in source code any word without quotes.
    Bare,
    String(Cow<'a, str>),
    Array(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
}

pub(in crate::format::read) struct Member<'a> {
    pub name: Cow<'a, str>,
    pub value: Value<'a>,
}

/// Why a text is no value, and the offset at which that shows.
pub(in crate::format::read) struct Fault {
    pub offset: usize,
    pub reason: String,
}

impl<'a> Value<'a> {
    pub(in crate::format::read) fn items(&self) -> Option<&[Self]> {
        if let Kind::Array(items) = &self.kind { Some(items) } else { None }
    }

    pub(in crate::format::read) fn members(&self) -> &[Member<'a>] {
        if let Kind::Object(members) = &self.kind { members } else { &[] }
    }

    pub(in crate::format::read) fn member(&self, name: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.name == name).map(|member| &member.value)
    }

    pub(super) fn as_str(&self) -> Option<&str> {
        if let Kind::String(text) = &self.kind { Some(text) } else { None }
    }

    /// A string's contents, or else the value as it was written.
    pub(in crate::format::read) fn contents(&self) -> &str {
        self.as_str().unwrap_or(self.text)
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.kind, Kind::Array(_) | Kind::Object(_))
    }

    /// The value as JSON on one line, whatever it was written as.
    pub(super) fn to_json(&self) -> String {
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let member = |member: &Member<'_>| format!("{}:{}", string(&member.name), member.value.to_json());
        match &self.kind {
            Kind::Null => "null".to_owned(),
            Kind::Switch => self.text.to_ascii_lowercase(),
            Kind::Bare if self.text.parse::<serde_json::Number>().is_ok() => self.text.to_owned(),
            Kind::Bare | Kind::String(_) => string(self.contents()),
            Kind::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(Self::to_json)).join(",")),
            Kind::Object(members) => format!("{{{}}}", Vec::from_iter(members.iter().map(member)).join(",")),
        }
    }
}
