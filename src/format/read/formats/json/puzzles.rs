//! The puzzles in a value, in the order in which they were written.

use super::board::{self, region_labels};
use super::members::{self, check_rules, is_regions};
use super::value::{Kind, Member, Source, Value};
use crate::format::ReadError;
use crate::format::read::answers::Written;
use crate::format::read::assemble::Assembler;
use crate::format::read::cells::Cells;
use crate::format::read::draft::{Draft, Form};
use crate::format::read::fields::is_absent;
use crate::format::read::names::Role;
use crate::format::read::original::{Column, Origin, Original};
use crate::format::read::rules::Covered;

/// Each is looked at for every puzzle inside its object.
const MOST_RULES_TEXTS: usize = 8;

/// What the values round a puzzle say of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'c> {
    /// The outermost value that has no other puzzle in it.
    unit: Option<&'c Value<'c>>,
    /// The object that the puzzle is a member of, and which member it is.
    owner: Option<(&'c Value<'c>, &'c Member<'c>)>,
    /// A label for it, if its owner has none.
    name: Option<&'c str>,
    layout: Option<&'c str>,
    solution: Option<&'c Value<'c>>,
    answer: Option<&'c Value<'c>>,
    /// What the objects round it say of its rules in words.
    rules_texts: &'c [&'c str],
}

impl<'c> Context<'c> {
    pub(super) fn new(name: Option<&'c str>, layout: Option<&'c str>) -> Self {
        Self { name, layout, ..Self::default() }
    }

    /// The context of one of several puzzles, whose solution and answer `pick` takes from those of them all.
    fn of_part(self, pick: impl Fn(&'c Value<'c>) -> Option<&'c Value<'c>>) -> Self {
        Self {
            solution: self.solution.and_then(&pick),
            answer: self.answer.and_then(&pick),
            rules_texts: self.rules_texts,
            ..Self::new(None, self.layout)
        }
    }
}

/// Passes on every puzzle in `value`, which is part of `source`.
pub(super) fn read<'c>(value: &'c Value<'c>, context: Context<'c>, source: &Source, assembler: &mut Assembler) {
    let context = Context { unit: context.unit.or(Some(value)), ..context };
    let line = source.line_of(context.unit.unwrap_or(value));
    match (board::cells(value, &|part| source.line_of(part)), &value.kind) {
        (_, Kind::Null | Kind::Bare | Kind::String(_)) if assembler.settings.wants_only_answers() => {
            assembler.push_answer(line, written(value, line));
        }
        (Some(Ok(cells)), _) => assembler.push(draft(cells, value, context, line, assembler)),
        (Some(Err(error)), _) => assembler.fail(error.on_line(line)),
        (None, Kind::Array(items)) => {
            for (index, item) in items.iter().enumerate() {
                let parallel =
                    |all: &'c Value<'c>| all.items().filter(|all| all.len() == items.len()).map(|all| &all[index]);
                read(item, context.of_part(parallel), source, assembler);
            }
        }
        (None, Kind::Object(members)) => {
            if let Err(error) = read_object(value, members, context, source, assembler) {
                assembler.fail(error.on_line(line).labelled(label(members)));
            }
        }
        (None, _) => {
            let message = "expected a puzzle: a string, an array of rows, or an object that holds one";
            assembler.fail(ReadError::malformed(message).on_line(line));
        }
    }
}

fn read_object<'c>(
    object: &'c Value<'c>,
    members: &'c [Member<'c>],
    outer: Context<'c>,
    source: &Source,
    assembler: &mut Assembler,
) -> Result<(), ReadError> {
    let names = || members.iter().map(|member| &*member.name);
    let answer = assembler.choose_answers(names()).map(|index| &members[index]);
    if assembler.settings.wants_only_answers() && (answer.is_some() || assembler.answer_column().is_some()) {
        match answer {
            Some(answer) => read(&answer.value, Context::default(), source, assembler),
            None => assembler.push_answer(source.line_of(object), Written::Missing),
        }
        return Ok(());
    }
    let found = members::find(members, &assembler.settings);
    let layout = with_role(members, Role::Layout).map(Value::contents).or(outer.layout);
    let mut puzzles = found.puzzles.iter().peekable();
    let covered = match found.are_variants {
        true => Covered::Rules,
        false => assembler.settings.covered().max(Covered::of_layout(layout)),
    };
    let mut rules_texts = outer.rules_texts.to_vec();
    for member in members {
        let holds_puzzles = puzzles.next_if(|puzzle| std::ptr::eq(**puzzle, member)).is_some();
        check_rules(member, holds_puzzles, covered)?;
        if covered == Covered::Rules && !holds_puzzles && rules_texts.len() < MOST_RULES_TEXTS {
            rules_texts.extend(members::rules_text(member));
        }
    }
    let solution = with_role(members, Role::Solution).or(found.solution.map(|member| &member.value));
    let answer = answer.map(|member| &member.value);
    let (solution, answer) = (solution.or(outer.solution), answer.or(outer.answer));
    let whole = Context { layout, solution, answer, rules_texts: &rules_texts, ..outer };
    match found.puzzles[..] {
        [] => return Err(ReadError::malformed("this object has no puzzle: expected a member such as \"puzzle\"")),
        [only] => {
            // The outer object's solution may be wrapped as its puzzle is.
            let unwrap = |value| named(value, &only.name, 0).unwrap_or(value);
            let (solution, answer) = (whole.solution.map(unwrap), whole.answer.map(unwrap));
            read(&only.value, Context { owner: Some((object, only)), solution, answer, ..whole }, source, assembler);
        }
        _ => {
            for (index, member) in found.puzzles.iter().enumerate() {
                let part = whole.of_part(|all| named(all, &member.name, index));
                read(&member.value, Context { name: Some(&member.name), ..part }, source, assembler);
            }
        }
    }
    Ok(())
}

/// The member of this name at `index`, which is where parallel objects have it, or near the start.
fn named<'c>(object: &'c Value<'c>, name: &str, index: usize) -> Option<&'c Value<'c>> {
    const MOST_SEARCHED: usize = 64;
    let mut members = object.members().get(index).into_iter().chain(object.members().iter().take(MOST_SEARCHED));
    members.find(|member| member.name == name).map(|member| &member.value)
}

/// The member with this role. Of several it is the first in the alphabet, so `id` comes before `name` in any file.
fn member_with_role<'c>(members: &'c [Member<'c>], role: Role) -> Option<&'c Member<'c>> {
    members.iter().filter(|member| member.role == role && !member.value.is_null()).min_by_key(|member| &member.name)
}

fn with_role<'c>(members: &'c [Member<'c>], role: Role) -> Option<&'c Value<'c>> {
    member_with_role(members, role).map(|member| &member.value)
}

fn label(members: &[Member<'_>]) -> Option<String> {
    with_role(members, Role::Label).map(|label| label.as_str().map_or_else(|| label.to_json(), str::to_owned))
}

fn written(value: &Value<'_>, line: u64) -> Written {
    match board::cells(value, &|_| line) {
        _ if value.is_null() || is_absent(value.contents()) || value.items().is_some_and(<[_]>::is_empty) => {
            Written::Missing
        }
        Some(Ok(cells)) => Written::Cells(cells),
        Some(Err(error)) => Written::Faulty(error.message().to_owned()),
        None if matches!(value.kind, Kind::Bare) => Written::of_field(value.text, line),
        None => Written::Faulty("it is neither a string nor an array of cells".to_owned()),
    }
}

fn draft(cells: Cells, value: &Value<'_>, context: Context<'_>, line: u64, assembler: &Assembler) -> Draft {
    let members = context.owner.map_or(&[][..], |(owner, _)| owner.members());
    let solution = context.solution.and_then(|solution| match written(solution, line) {
        Written::Missing => None,
        Written::Cells(cells) => Some(cells),
        Written::Faulty(_) => Some(Cells::separate([])),
    });
    let labels = members.iter().find(|member| member.name == "labels").and_then(|member| member.value.as_str());
    Draft {
        label: label(members).or(context.name.map(str::to_owned)),
        layout: context.layout.map(str::to_owned),
        rules_texts: context.rules_texts.iter().map(|&text| text.to_owned()).collect(),
        solution,
        second: labels.filter(|labels| labels.len() == cells.len()).map(str::to_owned),
        regions: members.iter().find(|member| is_regions(member)).and_then(|member| region_labels(&member.value)),
        answer: context.answer.map(|answer| written(answer, line)),
        original: assembler.settings.keeps_originals.then(|| original(value, context)),
        ..Draft::new(Form::Element, cells, line)
    }
}

/// The puzzle's own value as it was. What it needs from the values round it is put in an object with it.
fn original(value: &Value<'_>, context: Context<'_>) -> Original {
    let unit = context.unit.unwrap_or(value);
    let is_inside = |text: &str| unit.text.as_bytes().as_ptr_range().contains(&text.as_ptr());
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let has_own_layout = context.owner.is_some_and(|(owner, _)| with_role(owner.members(), Role::Layout).is_some());
    let inherited = [
        context.name.map(|name| format!("\"label\":{},", string(name))),
        context.layout.filter(|_| !has_own_layout).map(|layout| format!("\"layout\":{},", string(layout))),
        context
            .solution
            .filter(|solution| !is_inside(solution.text))
            .map(|solution| format!("\"solution\":{},", solution.to_json())),
    ];
    let inherited: String = inherited.into_iter().flatten().collect();
    let stands_alone = inherited.is_empty() && (unit.is_container() || !unit.text.contains(['\\', ' ']));
    let text =
        if stands_alone { format!("{}\n", unit.text) } else { format!("{{{inherited}\"puzzle\":{}}}\n", unit.text) };
    let Some((owner, puzzle)) = context.owner else { return Original::new(text, Origin::Alone) };

    let used = [Role::Label, Role::Layout].map(|role| member_with_role(owner.members(), role));
    let column = |member: &Member<'_>| Column {
        name: member.name.to_string(),
        value: member.value.as_str().map_or_else(|| member.value.to_json(), str::to_owned),
        is_json: member.value.as_str().is_none(),
        role: match member.role {
            _ if std::ptr::eq(member, puzzle) => Role::Puzzle,
            Role::Solution if context.solution.is_none_or(|solution| std::ptr::eq(solution, &member.value)) => {
                Role::Solution
            }
            role if used.iter().flatten().any(|used| std::ptr::eq(*used, member)) => role,
            _ => Role::Other,
        },
    };
    Original::new(text, Origin::Object(owner.members().iter().map(column).collect()))
}
