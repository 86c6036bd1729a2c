//! The puzzles in a value, in the order in which they were written, each with all the members round it.

use super::board::{self, is_collection};
use super::members::holders;
use super::source::Source;
use super::value::{Kind, Member, Value};
use crate::format::error::ReadError;
use crate::format::read::entry::{Entry, Field, Form, Written};
use crate::format::read::found::Found;
use crate::format::read::names::Role;
use crate::format::read::notation::Notation;
use crate::format::read::settings::Settings;

/// Each of the members that several puzzles share is looked at for every one of them.
const MOST_SHARED: usize = 1000;

/// A member that holds no puzzle, or one puzzle's part of it.
#[derive(Clone, Copy)]
struct Beside<'c> {
    name: &'c str,
    role: Role,
    value: &'c Value<'c>,
}

/// What the values round a puzzle say of it.
#[derive(Clone, Default)]
struct Context<'c> {
    /// The outermost value that has no other puzzle in it.
    unit: Option<&'c Value<'c>>,
    /// The name of the nearest member that holds it, and of one that tells it from other puzzles.
    name: Option<&'c str>,
    key: Option<&'c str>,
    /// The members that are its own, from the nearest.
    own: Vec<Beside<'c>>,
    /// Those that stand for other puzzles too.
    shared: &'c [Field],
}

struct Walk<'w> {
    source: &'w Source,
    found: &'w mut Found,
}

/// Yields every puzzle in `value`, which is all of `source`.
pub(super) fn read(value: &Value<'_>, source: &Source, found: &mut Found) {
    Walk { source, found }.value(value, Context::default());
}

impl Walk<'_> {
    fn value<'c>(&mut self, value: &'c Value<'c>, mut context: Context<'c>) {
        let line = self.source.line_of(context.unit.get_or_insert(value));
        let outcome = match (board::written(value, &|part| self.source.line_of(part)), &value.kind) {
            (Some(puzzle), _) => puzzle.map(|puzzle| self.push(puzzle, value, context, line)),
            (None, Kind::Array(items)) => {
                let part =
                    |all: &'c Value<'c>, index| Some(&all.items().filter(|all| all.len() == items.len())?[index]);
                self.each(&Vec::from_iter(items.iter().map(|item| (None, item))), part, context)
            }
            (None, Kind::Object(members)) => self.object(value, members, context, line),
            (None, _) => {
                let reason = "expected a puzzle: a string, an array of rows, or an object that holds one";
                self.push(Written::Nothing(reason), value, context, line);
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.found.fail(error.on_line(line));
        }
    }

    fn object<'c>(
        &mut self,
        object: &'c Value<'c>,
        members: &'c [Member<'c>],
        mut context: Context<'c>,
        line: u64,
    ) -> Result<(), ReadError> {
        let settings = &self.found.settings;
        let mut roles = Vec::from_iter(members.iter().map(|member| settings.role(&member.name)));
        // Of several labels it is the first in the alphabet, so `id` comes before `name` in any file.
        let labels = Vec::from_iter((0..members.len()).filter(|&index| roles[index] == Role::Label));
        let label = labels.iter().min_by_key(|&&index| (members[index].value.is_null(), &members[index].name));
        labels.iter().filter(|&index| Some(index) != label).for_each(|&index| roles[index] = Role::Fact);

        let (mut puzzles, mut own) = (Vec::new(), Vec::new());
        for ((Member { name, value }, role), holds) in
            members.iter().zip(&roles).zip(holders(members, &roles, settings))
        {
            if holds { puzzles.push((Some(&**name), value)) } else { own.push(Beside { name, role: *role, value }) }
        }
        if let [(Some(name), _)] = puzzles[..] {
            // An outer object's solution may be wrapped as its puzzle is.
            for outer in context.own.iter_mut().filter(|outer| matches!(outer.role, Role::Solution | Role::Attempt)) {
                outer.value = named(outer.value, name, 0).unwrap_or(outer.value);
            }
        }
        context.own.splice(..0, own);
        match puzzles[..] {
            [] => {
                let reason = "this object has no puzzle: expected a member such as \"puzzle\"";
                self.push(Written::Nothing(reason), object, Context { name: None, ..context }, line);
            }
            [(name, only)] if !self.names_variant(name, only) => self.value(only, Context { name, ..context }),
            _ => return self.each(&puzzles, |all, index| named(all, puzzles[index].0?, index), context),
        }
        Ok(())
    }

    /// Whether puzzles stand under such a name as `diagonal`, and do not bring their rules with them.
    fn names_variant(&self, name: Option<&str>, value: &Value<'_>) -> bool {
        name.is_some_and(|name| self.found.settings.role(name) == Role::Rule)
            && board::first_within(value, &self.found.settings).is_none_or(|sketch| sketch.len() > 1)
    }

    /// Reads several puzzles. `part` gives one's share of a member that runs parallel to them.
    fn each<'c>(
        &mut self,
        puzzles: &[(Option<&'c str>, &'c Value<'c>)],
        part: impl Fn(&'c Value<'c>, usize) -> Option<&'c Value<'c>>,
        context: Context<'c>,
    ) -> Result<(), ReadError> {
        let is_parallel = |beside: &Beside<'c>| {
            let first = part(beside.value, 0).filter(|_| !puzzles.is_empty());
            first.is_some_and(|first| beside.role != Role::RuleIfList || first.is_container())
        };
        let (parallel, mut common): (Vec<_>, Vec<_>) = context.own.iter().copied().partition(is_parallel);
        // Of several lists of puzzles, one alone may be as long as a list beside them.
        let owner = |beside: &Beside<'c>| {
            let length = beside.value.items()?.len();
            let is_as_long = |&index: &usize| puzzles[index].1.items().is_some_and(|list| list.len() == length);
            let mut lists = (0..puzzles.len()).filter(is_as_long);
            let only = lists.next().filter(|_| lists.next().is_none() && is_collection(beside.value));
            only.filter(|&index| puzzles[index].0.is_some() && is_collection(puzzles[index].1))
        };
        let owned = Vec::from_iter(common.iter().filter_map(|beside| Some((owner(beside)?, *beside))));
        common.retain(|beside| owner(beside).is_none());
        for beside in common.iter_mut().filter(|_| puzzles.len() > 1) {
            if beside.role == Role::Solution && puzzles[0].0.is_none() && is_collection(beside.value) {
                let message = format!("these {} puzzles have another number of solutions beside them", puzzles.len());
                self.found.fail(ReadError::malformed(message).on_line(self.source.line_of(beside.value)));
            }
            if matches!(beside.role, Role::Solution | Role::Label) {
                beside.role = Role::Fact;
            }
        }
        let shared = [&fields(&common, &self.found.settings), context.shared].concat();
        if shared.len() + parallel.len() > MOST_SHARED && puzzles.len() > 1 {
            return Err(ReadError::malformed(format!(
                "over {MOST_SHARED} members beside these puzzles are no puzzles"
            )));
        }
        for (index, &(key, value)) in puzzles.iter().enumerate() {
            let parts = parallel.iter().filter_map(|all| Some(Beside { value: part(all.value, index)?, ..*all }));
            let own = parts.chain(owned.iter().filter(|list| list.0 == index).map(|list| list.1)).collect();
            let variant = key.filter(|_| self.names_variant(key, value));
            let with_variant =
                variant.map(|name| [&shared[..], &[Field::new("variant", Role::Description, name)]].concat());
            let shared = with_variant.as_deref().unwrap_or(&shared);
            self.value(value, Context { unit: None, name: key.or(context.name), key, own, shared });
        }
        Ok(())
    }

    fn push(&mut self, puzzle: Written, value: &Value<'_>, context: Context<'_>, line: u64) {
        let (unit, settings) = (context.unit.unwrap_or(value), &self.found.settings);
        let is_inside =
            |beside: &&Beside<'_>| unit.text.as_bytes().as_ptr_range().contains(&beside.value.text.as_ptr());
        let inner = fields(&Vec::from_iter(context.own.iter().filter(is_inside).copied()), settings);
        let mut outer = fields(&Vec::from_iter(context.own.iter().filter(|own| !is_inside(own)).copied()), settings);
        outer.extend_from_slice(context.shared);

        // What the puzzle has from the values round it is put in an object with it, so that its text stands alone.
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let member = |field: &Field| {
            format!(
                "{}:{},",
                string(&field.name),
                if field.is_json { field.value.to_string() } else { string(&field.value) }
            )
        };
        let label = context.key.map(|key| Field::new("label", Role::Label, key));
        let is_needed =
            |field: &&Field| !field.is_inner && !field.is_bulk() && (field.role != Role::Fact || !field.is_json);
        let inherited = String::from_iter(label.iter().chain(outer.iter().filter(is_needed)).map(member));
        let text = match inherited.is_empty() && (unit.is_container() || !unit.text.contains(['\\', ' '])) {
            true => format!("{}\n", unit.text),
            false => format!("{{{inherited}\"puzzle\":{}}}\n", unit.text),
        };
        let mut entry = Entry::new(Form::Element, puzzle, line, text);
        (entry.original.name, entry.title) = (context.name.map(Into::into), context.key.map(Into::into));
        entry.original.fields = [inner, outer].concat();
        self.found.push(entry);
    }
}

/// The member of this name at `index`, which is where parallel objects have it, or near the start.
fn named<'c>(object: &'c Value<'c>, name: &str, index: usize) -> Option<&'c Value<'c>> {
    const MOST_SEARCHED: usize = 64;
    let mut members = object.members().get(index).into_iter().chain(object.members().iter().take(MOST_SEARCHED));
    members.find(|member| member.name == name).map(|member| &member.value)
}

/// A field for each member, and for whatever inside it may bear on the puzzle.
fn fields(members: &[Beside<'_>], settings: &Settings) -> Vec<Field> {
    fn add(fields: &mut Vec<Field>, Beside { name, role, value }: Beside<'_>, is_inner: bool, settings: &Settings) {
        let text = value.as_str().map_or_else(|| value.to_json().into(), std::borrow::Cow::from);
        let is_bearing = role.names_rules() || Notation::of(&text).is_some();
        if (!is_inner || is_bearing) && !(value.is_null() && matches!(role, Role::Label | Role::Solution)) {
            let is_json = value.as_str().is_none();
            // An object of rules is accounted for member by member.
            let role = if role == Role::Rule && is_all_off(value) { Role::Fact } else { role };
            fields.push(Field { is_json, is_member: true, is_inner, ..Field::new(name, role, &text) });
        }
        for Member { name, value } in
            value.members().iter().filter(|_| role != Role::Fact && Notation::of(&text).is_none())
        {
            add(fields, Beside { name, role: settings.role(name), value }, true, settings);
        }
    }
    let mut fields = Vec::new();
    for &member in members {
        let role = if member.role == Role::Description && is_all_off(member.value) { Role::Fact } else { member.role };
        add(&mut fields, Beside { role, ..member }, false, settings);
    }
    fields
}

fn is_all_off(value: &Value<'_>) -> bool {
    match &value.kind {
        Kind::Array(items) => items.is_empty(),
        Kind::Object(members) => members.iter().all(|member| is_all_off(&member.value)),
        Kind::Switch => value.text.eq_ignore_ascii_case("false"),
        Kind::Null => true,
        Kind::Bare | Kind::String(_) => false,
    }
}
