//! Drawings. They mean nothing to a solver, but one may be the only trace of a rule.

use serde_json::{Value, json};

use super::keys::{KEYS, Key, KeyType};
use super::object::text;
use crate::{Layout, RuleKind};

pub(super) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// What user scripts put on the drawings of rules that they also state.
const TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// The notes that may have cells. Under another name, such as `Sum`, that is a clue.
const NOTES: [&str; 5] = ["title", "author", "rules", "solution", "msgcorrect"];

/// SudokuPad keeps notes in the values of cages, as `name: text`.
fn note(drawing: &Value) -> Option<(&str, &str)> {
    let (name, note) = text(&drawing["value"])?.split_once(':')?;
    let is_name = match all(drawing, "cells").next() {
        Some(_) => NOTES.iter().any(|known| name.eq_ignore_ascii_case(known)),
        None => !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic()),
    };
    is_name.then_some((name, note.trim()))
}

fn all<'a>(puzzle: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    puzzle[key].as_array().into_iter().flatten()
}

pub(super) fn noted<'a>(puzzle: &'a Value, name: &str) -> Option<&'a str> {
    all(puzzle, "cage").filter_map(note).find(|note| note.0.eq_ignore_ascii_case(name)).map(|note| note.1)
}

/// The keys of the drawings that no rule of `layout` accounts for.
pub(super) fn unread(puzzle: &Value, layout: &Layout) -> Vec<&'static str> {
    let is_stated = |key: &Key| layout.rules().iter().any(|rule| rule.kind() == key.kind);
    let scripted = || KEYS.iter().filter_map(|key| Some((key, key.drawn?.0)));
    let depicts_rule = |drawing: &Value| {
        let title = text(&drawing[TAGS[0]]).unwrap_or_default();
        match scripted().find(|(_, known)| title.contains(known)) {
            Some((key, _)) => is_stated(key),
            None => {
                title.is_empty()
                    && TAGS.iter().any(|&tag| !matches!(drawing[tag], Value::Null | Value::Bool(false)))
                    && scripted().any(|(key, _)| is_stated(key))
            }
        }
    };
    let is_fog = |drawing: &Value| text(&drawing["value"]).is_some_and(|text| ["FOGLIGHT", "FOW"].contains(&text));
    let is_doubtful =
        |key, drawing| !depicts_rule(drawing) && (key != "cage" || note(drawing).is_none() && !is_fog(drawing));
    DRAWINGS.into_iter().filter(|&key| all(puzzle, key).any(|found| is_doubtful(key, found))).collect()
}

/// The drawings, each with its key, that show a player the rule in `object`, if the site would not.
pub(super) fn of(key: &Key, object: &Value) -> Vec<(&'static str, Value)> {
    let Some((title, colour)) = key.drawn else { return Vec::new() };
    let mut drawings = vec![match key.shape {
        KeyType::Lines => ("line", json!({"lines": object["lines"], "outlineC": colour, "width": 0.25})),
        KeyType::Outside => {
            ("text", json!({"cells": [object["cell"]], "value": object["value"], "fontC": colour, "size": 0.7}))
        }
        _ => ("cage", json!({"cells": object["cells"], "outlineC": colour, "fontC": colour})),
    }];
    let line = object["lines"][0].as_array().map_or(&[][..], Vec::as_slice);
    let marked = match key.kind {
        RuleKind::SlowThermometer => vec![line.first()],
        RuleKind::DoubleArrow | RuleKind::Lockout => vec![line.first(), line.last()],
        _ => Vec::new(),
    };
    drawings.extend(marked.into_iter().map(|end| {
        ("circle", json!({"cells": [end], "baseC": "#FFFFFF", "outlineC": colour, "width": 0.8, "height": 0.8}))
    }));
    drawings.iter_mut().for_each(|(_, drawing)| drawing[TAGS[0]] = title.into());
    drawings
}
