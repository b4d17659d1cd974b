//! Functions that read files and folders.

use std::rc::Rc;

use escena_lang::assets::splitting::list_lines;
use escena_lang::assets::{self, AssetQuery, Missing};
use escena_lang::diagnostic::{Diagnostic, Span};

use super::call::Call;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::context::Context;
use crate::values::text::Text;
use crate::values::value::Value;
use crate::words::{VmHint, VmMessage};

pub fn load(call: &mut Call) -> Outcome<Value> {
    let text = text_of_file(call);
    call.give_text(&*text)
}

pub fn lines(call: &mut Call) -> Outcome<Value> {
    let text = text_of_file(call);
    list_of_names(call.context, Ok(list_lines(&text).map(Into::into).collect()))
}

pub fn folders(call: &mut Call) -> Outcome<Value> {
    let folder = call.text(0).plain.into_owned();
    let listed = call.context.assets.folders_in(&folder);
    call.context.trace_request(AssetQuery::Folders(folder));
    list_of_names(call.context, listed)
}

pub fn exists(call: &mut Call) -> Outcome<Value> {
    let (name, context) = (call.text(0).plain.into_owned(), &mut *call.context);
    let is_new = !context.assets.knows_whether_exists(&name);
    let exists = context.assets.exists(&name);
    if is_new {
        context.pay(if exists { cost::FOUND_FILE } else { cost::MISSING_FILE })?;
    }
    context.trace_request(AssetQuery::Exists(name));
    Ok(exists.into())
}

pub fn export_path(call: &mut Call) -> Outcome<Value> {
    let (path, context) = (call.context.assets.export_path(&call.text(0).plain), &mut *call.context);
    context.pay(if path.is_ok() { cost::FOUND_FILE } else { cost::MISSING_FILE })?;
    let path = path.unwrap_or_else(|missing| {
        context.report.push(missing.at(context.budget.place));
        String::new()
    });
    context.new_text(Text::from_file(&path))
}

pub fn saves(call: &mut Call) -> Outcome<Value> {
    let mut names = call.context.assets.saves();
    names.retain(|name| name.ends_with(&*call.text(0).plain));
    list_of_names(call.context, Ok(names))
}

/// The text of the file that the first argument names, which is about to be parsed.
pub(super) fn text_of_file(call: &mut Call) -> Rc<str> {
    let (name, place) = (call.text(0).plain.into_owned(), call.context.budget.place);
    let text = read(call.context, &name, place);
    call.context.budget.charge(cost::PARSED_BYTES.times(text.len()));
    text
}

/// The text of a file. A missing one is empty, and gets a warning at `place`.
pub fn read(context: &mut Context, name: &str, place: Span) -> Rc<str> {
    context.trace_request(AssetQuery::Text(name.into()));
    let text = context.assets.text(name).unwrap_or_else(|missing| {
        context.report.push(missing.at(place));
        "".into()
    });
    context.budget.charge(cost::FILE_BYTES.times(text.len()));
    text
}

pub fn table(call: &mut Call) -> Outcome<Value> {
    if assets::is_workbook_name(&call.text(0).plain) {
        let call = &mut Call { context: call.context, values: &call.values[..1] };
        let sheet = super::items::read(call, assets::lists::Shape::Table)?;
        let rows = sheet.items.iter().map(|row| list_of_texts(call.context, &row.choices)).collect::<Outcome<_>>()?;
        return call.give_vector(rows);
    }
    let text = &*text_of_file(call);
    let (file, context) = (&*call.text(0).plain.into_owned(), &mut *call.context);
    let most_fields = text.bytes().filter(|byte| assets::ends_a_field(*byte)).count();
    context.pay(cost::TABLE_FIELDS.times(most_fields))?;
    let table = assets::table(text).map_err(|unclosed| {
        let message = VmMessage::UnclosedCell { file: file.into(), row: unclosed.row };
        Diagnostic::error(context.budget.place, message).hint(VmHint::CloseTheCell)
    })?;
    if table.is_ambiguous {
        let warning = Diagnostic::warning(context.budget.place, VmMessage::AmbiguousCommas { file: file.into() });
        context.report.push(warning.hint(VmHint::NameTheSeparator));
    }
    let mut rows = Vec::new();
    for fields in table.rows {
        rows.push(list_of_texts(context, &fields)?);
    }
    context.new_list(rows)
}

pub fn images(call: &mut Call) -> Outcome<Value> {
    let (folder, context) = (&*call.text(0).plain.into_owned(), &mut *call.context);
    context.trace_request(AssetQuery::Pictures(folder.into()));
    let listed = context.assets.pictures_in(folder).map(|(pictures, unreadable)| {
        for missing in unreadable {
            context.report.push(missing.at(context.budget.place));
        }
        pictures
    });
    list_of_names(context, listed)
}

/// A vector of the listed names. If the listing failed, the vector is empty and there is a warning.
fn list_of_names(context: &mut Context, listed: Result<Vec<String>, Missing>) -> Outcome<Value> {
    let names = listed.unwrap_or_else(|missing| {
        context.report.push(missing.at(context.budget.place));
        Vec::new()
    });
    context.budget.charge(cost::LISTED_ITEMS.times(names.len()));
    list_of_texts(context, &names)
}

/// A vector of texts that are never markup.
fn list_of_texts(context: &mut Context, texts: &[String]) -> Outcome<Value> {
    let cells = texts.iter().map(|text| context.new_text(Text::from_file(text))).collect::<Outcome<_>>()?;
    context.new_list(cells)
}
