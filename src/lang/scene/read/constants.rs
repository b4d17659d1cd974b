//! Gives the attributes of an `Activity` entry to the constants of its scene.
//!
//! What the scene has written decides how a value is read: as words if that is a text, as a formula if it is anything else,
//! and as statements if it is a function with no parameters.

use super::activity::Used;
use super::draft::Setting;
use super::reader::Reader;
use crate::assets::catalogue::Catalogue;
use crate::diagnostic::{BUNDLED, Diagnostic, Hint, Message, Span, suggest};
use crate::scene::class::Class;
use crate::syntax::latex::{self, Piece};
use crate::syntax::{self, Attribute, Expr, Kind, Name, ShortForm, Snippet, Stmt, markup};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Words,
    Formula,
    Statements,
}

/// What an attribute may set, in the order of the activity's file.
fn settable<'a>(used: &'a Used) -> Vec<(&'a str, Takes)> {
    let forms = used.entries.iter().filter_map(|own| own.entry.short_form.as_ref());
    let of_form = |form: &'a ShortForm| match form {
        ShortForm::Constant { id, value } => {
            Some((&**id, if value.trim_start().starts_with('\'') { Takes::Words } else { Takes::Formula }))
        }
        ShortForm::Function { id, .. } => Some((id.strip_suffix("()")?, Takes::Statements)),
        _ => None,
    };
    forms.filter_map(of_form).collect()
}

/// The `content` of the activity's `Scene`, such as `file|text,answer`: one of the names before the first comma must be given.
fn content_of(used: &Used) -> &str {
    let mut attributes =
        used.entries.iter().filter(|own| own.class == Class::Scene).flat_map(|own| &own.entry.attributes);
    attributes.find(|own| &*own.name == "content").map_or("", |own| &own.value)
}

/// `kind` is the entry's `type`, and `given` its attributes other than that and `id`.
pub fn set(reader: &mut Reader, used: &Used, kind: &Snippet, given: &[Attribute], catalogue: &Catalogue) {
    let settable = settable(used);
    let content: Vec<_> = content_of(used).split([',', '|']).map(str::trim).filter(|name| !name.is_empty()).collect();
    let prefix = reader.draft.scopes[used.part].prefix.clone();
    let draws_values = settable.iter().any(|(name, takes)| *takes == Takes::Statements && content.contains(name));
    let (mut set, mut unknown) = (Vec::new(), Vec::new());
    for attribute in given {
        let written = attribute.name.replace('-', "_");
        let named = |name: &str| settable.iter().find(|(own, _)| *own == name);
        // `file` names the content, whatever the activity calls that.
        let english = catalogue.constant(&written);
        let main_content =
            || named(content.first().filter(|name| matches!(english, Some("file" | "folder")) && **name != "text")?);
        let Some(&(name, takes)) = named(&written).or_else(|| named(english?)).or_else(main_content) else {
            unknown.push(unknown_attribute(&attribute.name, &settable, catalogue));
            continue;
        };
        if set.iter().any(|(earlier, _)| *earlier == name) {
            reader.warn(attribute.name.span(), Message::RepeatedAttribute { name: attribute.name.to_string() }, None);
        }
        if attribute.value.trim().is_empty() {
            continue;
        }
        let setting = match takes {
            // With no statements to draw values, square brackets are the teacher's own, as in `She *went* [go] home`.
            Takes::Words if !draws_values && matches!(name, "text" | "title") => {
                Setting::Value(words(reader, &with_plain_brackets(&attribute.value)))
            }
            Takes::Words => Setting::Value(words(reader, &attribute.value)),
            Takes::Formula => Setting::Value(formula(reader, &attribute.value)),
            Takes::Statements => Setting::Body(statements(reader, &attribute.value, given)),
        };
        reader.draft.settings.insert(format!("{prefix}{name}").into(), setting);
        set.push((name, attribute.value.span()));
    }
    let mut sources = content_of(used).split(',').take(1).flat_map(|names| names.split('|')).map(str::trim);
    let place_of_content = sources.find_map(|name| set.iter().find(|(own, _)| *own == name)).map(|(_, span)| *span);
    if let Some(place) = place_of_content {
        reader.draft.sources.set_place_of_use(used.part, place);
        // What the teacher gives is not mixed with the rest of the sample.
        for (name, takes) in settable.iter().filter(|(name, _)| content.contains(name)) {
            let nothing = match takes {
                Takes::Statements => Setting::Body(statements(reader, &Snippet::made_up("", place), given)),
                _ => Setting::Value(Expr { kind: Kind::Text("".into()), span: place }),
            };
            reader.draft.settings.entry(format!("{prefix}{name}").into()).or_insert(nothing);
        }
    } else if let Some(first) = content.first().filter(|_| used.file.starts_with(BUNDLED)) {
        // A misspelt attribute is likely the cause, and then has the only message.
        let names = if *first == "text" { "`text=`" } else { "`file=`" }.into();
        let message = Message::NoContent { activity: kind.trim().into(), names };
        let example = if *first == "text" {
            "text=\"Double [n].\" answer=[2n] with=\"n = random_int(1,9)\""
        } else {
            "Activity type=quiz file=words.xlsx"
        };
        match unknown.first_mut() {
            Some(fault) => *fault = Diagnostic::error(fault.span, fault.message.clone()).hint(fault.hint.clone()),
            None if reader.damaged_entry().is_some() => {}
            None => reader.fault(kind.span(), message, Hint::Write { example }),
        }
    }
    unknown.into_iter().for_each(|fault| reader.draft.report.push(fault));
}

fn unknown_attribute(name: &Snippet, settable: &[(&str, Takes)], catalogue: &Catalogue) -> Diagnostic {
    let usual = || catalogue.constants().filter(|usual| settable.iter().any(|(own, _)| *own == usual.english));
    let constants = settable.iter().filter(|(_, takes)| *takes != Takes::Statements).map(|(own, _)| *own);
    let spellings = usual().flat_map(|own| [own.english, own.spanish]).chain(["file", "type"]).chain(constants);
    let choices = usual().map(|own| own.english).collect::<Vec<_>>().join(", ");
    let hint = suggest(name, spellings).or((!choices.is_empty()).then_some(Hint::OneOf { choices }));
    let message = Message::UnknownAttribute { name: name.chars().take(40).collect() };
    // Without what was meant to choose a sheet or a column, the pupils would be asked another, which may be private.
    let choosers = usual().filter(|own| matches!(own.english, "sheet" | "ask" | "answer"));
    let mut choosers = choosers.flat_map(|own| [own.english, own.spanish]).peekable();
    let may_choose =
        choosers.peek().is_some() && (matches!(hint, Some(Hint::OneOf { .. })) || suggest(name, choosers).is_some());
    if may_choose { Diagnostic::error(name.span(), message) } else { Diagnostic::warning(name.span(), message) }
        .hint(hint)
}

/// A text as it is written, with `\n` between its lines in place of their indents. The bare name of a constant of the scene stands for its value.
fn words(reader: &mut Reader, value: &Snippet) -> Expr {
    let written = value.trim();
    let is_constant = reader.draft.scope().constants.iter().any(|own| **own == *written);
    if is_constant && syntax::is_name(written) {
        return reader.parse_formula(value);
    }
    let inner = written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(written);
    let text = inner.lines().map(str::trim).collect::<Vec<_>>().join("\\n");
    let own_file = reader.draft.scope().own_file(&text, reader.draft.assets);
    Expr { kind: Kind::Text(own_file.unwrap_or(text.into())), span: value.span() }
}

fn with_plain_brackets(value: &Snippet) -> Snippet {
    let mut text = value.to_string();
    for range in markup::insertions(value, true).into_iter().rev() {
        if let Some(inner) = value[range.clone()].strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            text.replace_range(range, &format!("\\[{inner}\\]"));
        }
    }
    if text == **value { value.clone() } else { Snippet::made_up(&text, value.span()) }
}

fn formula(reader: &mut Reader, value: &Snippet) -> Expr {
    match [("no", 0.0), ("yes", 1.0)].into_iter().find(|(word, _)| reader.spells(value.trim(), word)) {
        Some((_, number)) => Expr::number(number, value.span()),
        None => reader.parse_formula(value),
    }
}

/// Statements whose variables are their own. They give a vector with each of those names before its value, and then each
/// `[expression]` and `\var{expression}` of the entry's attributes before its value, as `fill` and `record.reply` take them.
fn statements(reader: &mut Reader, value: &Snippet, given: &[Attribute]) -> Stmt {
    let (span, body) = (value.span(), reader.parse_statements(value));
    let mut assigned: Vec<Name> = Vec::new();
    body.each_expr(&mut |tree| {
        tree.walk(&mut |node| {
            if let Kind::Assign(sides) = &node.kind
                && let Some(name) = sides[0].assigned_name().filter(|name| !assigned.contains(name))
            {
                assigned.push(name.clone());
            }
        });
    });
    let text = |text: &str, span: Span| Expr { kind: Kind::Text(text.into()), span };
    let mut cells = Vec::new();
    for name in &assigned {
        cells.extend([text(name.strip_prefix(&reader.draft.prefix).unwrap_or(name), span), Expr::name(name, span)]);
    }
    for attribute in given.iter().filter(|own| own.value.span() != span) {
        for expression in expressions_in(&attribute.value) {
            // An interval such as `[2,5]` is no value, and stays as it is written.
            if syntax::split_outside_brackets(&expression, ',').len() == 1 {
                let tree = reader.parse_formula(&expression);
                cells.extend([text(&format!("[{}]", expression.trim()), expression.span()), tree]);
            }
        }
    }
    let locals = assigned.iter().map(|name| Stmt::Local(Expr::name(name, span), Expr::number(0.0, span)));
    let result = Stmt::Return(Expr { kind: Kind::Call("vector".into(), cells), span });
    Stmt::Block(locals.chain([body, result]).collect())
}

/// The insides of a text's square brackets, and of each `\var` in its formulas.
fn expressions_in(text: &Snippet) -> Vec<Snippet> {
    let mut found = Vec::new();
    for insertion in markup::insertions(text, true).into_iter().map(|range| &text[range]) {
        match insertion.strip_prefix('[') {
            Some(inner) => found.extend(inner.strip_suffix(']')),
            None => found.extend(latex::pieces(latex::inside(insertion)).into_iter().filter_map(|piece| match piece {
                Piece::Value(expression) => Some(expression),
                _ => None,
            })),
        }
    }
    found.into_iter().map(|inner| text.part(inner)).collect()
}
