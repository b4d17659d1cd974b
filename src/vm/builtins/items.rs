//! Functions that read a teacher's list, and the pictures and sounds that its cells name.

use escena_lang::assets::lists::{ITEM_TAG, Item, List, Request, Shape};
use escena_lang::assets::{AssetQuery, is_meant_as_picture, is_sound_name};
use escena_lang::diagnostic::Diagnostic;
use std::rc::Rc;

use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::values::text::{Text, TextView};
use crate::values::value::Value;

pub fn list(call: &mut Call) -> Outcome<Value> {
    items(call, Shape::Items)
}

pub fn groups(call: &mut Call) -> Outcome<Value> {
    items(call, Shape::Groups)
}

pub fn column(call: &mut Call) -> Outcome<Value> {
    items(call, Shape::Column)
}

/// The list that a call's arguments ask for. One that cannot be read is an error, so that no class gets a shorter one.
pub(super) fn read(call: &mut Call, shape: Shape) -> Outcome<Rc<List>> {
    let [name, ask, answer, sheet] = [0, 1, 2, 3].map(|index| call.text(index).plain.trim().to_owned());
    let (request, context) = (Request { shape, ask, answer, sheet }, &mut *call.context);
    let list = context.assets.read_list(&name, &request);
    context.trace_request(AssetQuery::List(name, request));
    let list = list.map_err(|missing| Diagnostic::error(context.budget.place, missing.message).hint(missing.hint))?;
    for warning in &list.warnings {
        context.report.push(warning.clone().at(context.budget.place));
    }
    context.pay(cost::LISTED_ITEMS.times(list.items.len()))?;
    Ok(list)
}

fn items(call: &mut Call, shape: Shape) -> Outcome<Value> {
    let (list, context) = (read(call, shape)?, &mut *call.context);
    let shared =
        Shared { empty: context.new_text("")?, title: text(context, &list.title)?, tag: context.new_text(ITEM_TAG)? };
    let items = list.items.iter().map(|item| value_of(context, item, &shared)).collect::<Outcome<_>>()?;
    context.new_list(items)
}

/// The values that all the items of a list have.
struct Shared {
    empty: Value,
    title: Value,
    tag: Value,
}

/// A cell's text, which is shown as it is, but for its formulas.
fn text(context: &mut Context, cell: &str) -> Outcome<Value> {
    context.new_text(TextView::from(cell).with_formulas())
}

/// The cells of an item, in the order of `ITEM_CELLS`.
fn value_of(context: &mut Context, item: &Item, shared: &Shared) -> Outcome<Value> {
    let one = |context: &mut Context, cell: &str| if cell.is_empty() { Ok(shared.empty) } else { text(context, cell) };
    let several = |context: &mut Context, cells: &mut dyn Iterator<Item = &String>| {
        let cells = cells.map(|cell| one(context, cell)).collect::<Outcome<_>>()?;
        context.new_list(cells)
    };
    let cells = vec![
        one(context, &item.prompt)?,
        one(context, &item.answer)?,
        several(context, &mut item.answers.iter())?,
        several(context, &mut item.wrong())?,
        several(context, &mut item.choices.iter())?,
        one(context, &item.picture)?,
        one(context, &item.sound)?,
        one(context, &item.explanation)?,
        item.typed.into(),
        (item.row as f64).into(),
        shared.title,
        shared.tag,
    ];
    context.new_list(cells)
}

pub fn names_a_list(call: &mut Call) -> Outcome<Value> {
    let (name, context) = (call.text(0).plain.trim().to_owned(), &mut *call.context);
    let file = context.assets.list_file(&name);
    let is_file = !file.is_empty() && !context.assets.is_list_folder(&file);
    context.trace_request(AssetQuery::Exists(file));
    Ok(is_file.into())
}

pub fn picture_of(call: &mut Call) -> Outcome<Value> {
    file_of_kind(call, is_meant_as_picture)
}

pub fn sound_of(call: &mut Call) -> Outcome<Value> {
    file_of_kind(call, is_sound_name)
}

fn file_of_kind(call: &mut Call, is_of_kind: fn(&str) -> bool) -> Outcome<Value> {
    let name = call.text(0).plain.into_owned();
    let is_there = is_of_kind(&name) && super::files::exists(call)?.0 > 0.0;
    call.give_text(Text::from_file(if is_there { &name } else { "" }))
}

pub fn picture_size(call: &mut Call) -> Outcome<Value> {
    let (name, context) = (call.text(0).plain.into_owned(), &mut *call.context);
    let picture =
        context.assets.picture(&name).map_err(|missing| context.report.push(missing.at(context.budget.place)));
    context.trace_request(AssetQuery::PictureSize(name));
    let size = picture.map(|picture| picture.natural_size()).unwrap_or_default();
    context.new_list(vec![f64::from(size.x).into(), f64::from(size.y).into()])
}
