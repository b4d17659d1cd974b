//! Functions that read files and folders.

use std::rc::Rc;

use escena_lang::assets::{
    Missing, Request, {self},
};
use escena_lang::diagnostic::{Diagnostic, Span};
use escena_lang::scene::builtins::Filing;

use super::blocks;
use crate::bounds::cost;
use crate::bounds::fault::Outcome;
use crate::run::context::Context;
use crate::values::text::Text;
use crate::values::value::Value;
use crate::words::{VmHint, VmMessage};

pub fn call(context: &mut Context, function: Filing, values: &[Value]) -> Outcome<Value> {
    let text_at = |index| values.get(index).map(|value| context.state.to_text(*value).to_text()).unwrap_or_default();
    let (mut text, tag): (Text, Text) = (text_at(0), text_at(1));
    let mut file = String::new();
    if function.reads_a_file() {
        file = text.plain;
        text = Text::from(&*read(context, &file, context.budget.place));
    }
    context.budget.charge(cost::PARSED_BYTES.times(text.plain.len()));
    match function {
        Filing::Load => context.new_text(text),
        Filing::ExecStr => blocks::assign_values(context, &text, ""),
        Filing::ExecBlock | Filing::GetValues => blocks::assign_values(context, &text, &tag.plain),
        Filing::StrToVector | Filing::GetVector => blocks::read_vector(context, &text, &tag),
        Filing::StrToMatrix | Filing::GetMatrix => blocks::read_matrix(context, &text, &tag),
        Filing::VectorToStr => blocks::write_vector(context, &text),
        Filing::MatrixToStr => blocks::write_matrix(context, &text),
        Filing::Lines => list_of_names(context, Ok(lines(&text.plain))),
        Filing::Table => table(context, &file, &text.plain),
        Filing::Images => images(context, &text.plain),
        Filing::Folders => {
            context.trace_request(Request::Folders(text.plain.clone()));
            list_of_names(context, context.assets.folders_in(&text.plain))
        }
        Filing::Exists => {
            let is_new = !context.assets.knows_whether_exists(&text.plain);
            let exists = context.assets.exists(&text.plain);
            if is_new {
                context.pay(if exists { cost::FOUND_FILE } else { cost::MISSING_FILE })?;
            }
            context.trace_request(Request::Exists(text.plain.clone()));
            Ok(exists.into())
        }
        Filing::ExportPath => {
            let path = context.assets.export_path(&text.plain);
            context.pay(if path.is_ok() { cost::FOUND_FILE } else { cost::MISSING_FILE })?;
            let path = path.unwrap_or_else(|missing| {
                context.report.push(missing.at(context.budget.place));
                String::new()
            });
            context.new_text(Text::from_file(&path))
        }
        Filing::Saves => {
            let names = context.assets.saves().into_iter().filter(|name| name.ends_with(&text.plain));
            list_of_names(context, Ok(names.collect()))
        }
    }
}

/// The text of a file. A missing one is empty, and gets a warning at `place`.
pub fn read(context: &mut Context, name: &str, place: Span) -> Rc<str> {
    context.trace_request(Request::Text(name.into()));
    let text = context.assets.text(name).unwrap_or_else(|missing| {
        context.report.push(missing.at(place));
        "".into()
    });
    context.budget.charge(cost::FILE_BYTES.times(text.len()));
    text
}

/// A spreadsheet writes an empty row as its separators, and that is no line either.
fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.trim_matches([';', ',', '\t']).is_empty()).map(Into::into).collect()
}

fn table(context: &mut Context, file: &str, text: &str) -> Outcome<Value> {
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

fn images(context: &mut Context, folder: &str) -> Outcome<Value> {
    context.trace_request(Request::Pictures(folder.into()));
    let listed = context.assets.pictures_in(folder).map(|(pictures, unreadable)| {
        for missing in unreadable {
            context.report.push(missing.at(context.budget.place));
        }
        pictures
    });
    list_of_names(context, listed)
}

/// A vector of what was listed. If nothing could be, it is empty and there is a warning.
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
