//! Texts and file names with their expressions worked out.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use escena_lang::geometry::{Figure, Notation};
use escena_lang::scene::Unit;
use escena_lang::scene::text::{FileName, NumberFormat, Part, Template};
use escena_lang::syntax::rich::{Piece, Slot};
use escena_lang::syntax::{latex, markup};
use escena_vm::{Data, Outcome, Text, cost, limits, number};

use super::Stage;
use super::format::Format;
use super::formulas::{self, Filler};

#[derive(Clone, Debug)]
pub enum Words {
    Markup(String),
    /// An RTF text, with the text of each of its values.
    Rtf(Rc<Slot>, Vec<String>),
}

impl Words {
    pub fn literal(text: &str) -> Self {
        Self::Markup(markup::literal(text))
    }

    pub fn plain(&self) -> String {
        match self {
            Self::Markup(text) => markup::plain(text),
            Self::Rtf(nodes, values) => {
                let pieces = nodes.iter().map(|node| match &node.kind {
                    Piece::Text(text) => text,
                    Piece::Value(index) => &values[*index],
                    Piece::Break(_) => "\n",
                    _ => "",
                });
                pieces.collect()
            }
        }
    }

    /// Like `plain`, but with the formulas kept, for `Typesetter::label`.
    pub fn label(&self) -> String {
        if let Self::Markup(text) = self { markup::label(text) } else { self.plain() }
    }

    fn identity(&self) -> (Option<*const Slot>, &[String]) {
        match self {
            Self::Markup(text) => (None, std::slice::from_ref(text)),
            Self::Rtf(nodes, values) => (Some(Rc::as_ptr(nodes)), values),
        }
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Words {}

impl Hash for Words {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

pub fn number(stage: &Stage, value: f64, format: Format) -> String {
    // Any drag can leave a measure undefined, and a pupil does not know what NaN means.
    if value.is_nan() && stage.scene.code.has_geometry {
        return "?".into();
    }
    number::shown(value, format.decimals, format.fixed, &stage.scene.settings.decimal_symbol)
}

pub fn format(stage: &mut Stage, format: NumberFormat) -> Outcome<Format> {
    Ok(Format { decimals: stage.vm.number(format.decimals)?, fixed: format.fixed })
}

pub fn evaluate(stage: &mut Stage, template: &Template, format: Format) -> Outcome<Words> {
    match template {
        Template::Plain(parts) => {
            let mut text = String::new();
            for part in parts {
                match part {
                    Part::Markup(markup) => text += markup,
                    _ if text.len() >= limits::TEXT => {}
                    Part::Value(unit) => substitute(stage, *unit, format, &mut text)?,
                    Part::Formula(parts, span) => {
                        text += &Filler { stage, format, span: *span, is_typed: false, prefix: "" }.of_parts(parts)?;
                    }
                }
            }
            Ok(Words::Markup(text))
        }
        Template::Rtf(nodes, values) => {
            let texts = values.iter().map(|value| {
                let decimals = value.decimals.map_or(Ok(format.decimals), |unit| stage.vm.number(unit))?;
                Ok(match stage.vm.data(value.unit)? {
                    Data::Text(text) => text.plain.to_string(),
                    other => {
                        data_markup(stage, &other, Format { decimals, fixed: value.fixed.unwrap_or(format.fixed) })
                    }
                })
            });
            Ok(Words::Rtf(nodes.clone(), texts.collect::<Outcome<_>>()?))
        }
    }
}

/// Appends a unit's value to `text`. A string's own brackets and formulas are expanded once more.
fn substitute(stage: &mut Stage, unit: Unit, format: Format, text: &mut String) -> Outcome<()> {
    let (value, span) = (stage.vm.value(unit)?, stage.scene.code.span(unit));
    stage.vm.spend(cost::SHOWN_CELLS.times(stage.vm.weight(value)), span)?;
    let data = stage.vm.to_data(value);
    let own = data_markup(stage, &data, format);
    stage.vm.spend(cost::SHOWN_BYTES.times(own.len()), span)?;
    let start = text.len();
    let mut from = 0;
    for range in markup::insertions(&own, !stage.scene.habits.has_no_latex) {
        if own[range.clone()].starts_with(latex::OPEN) {
            let filler = Filler { stage, format, span, is_typed: data.has_typed_part(), prefix: "" };
            *text += &own[from..range.start];
            *text += &filler.of_text(latex::inside(&own[range.clone()]))?;
            from = range.end;
            continue;
        }
        if !own[range.clone()].ends_with(']') {
            continue;
        }
        let source = &own[range.start + 1..range.end - 1];
        // The brackets are the author's, but a user may have typed what is between them.
        let source = if data.has_typed_part() { Text::typed(source) } else { source.into() };
        let inner = stage.vm.evaluate_text(&source, span)?.unwrap_or(Data::Number(f64::NAN));
        *text += &own[from..range.start];
        *text += &data_markup(stage, &inner, format);
        from = range.end;
    }
    *text += &own[from..];
    formulas::check(stage, &text[start..], span)
}

fn data_markup(stage: &Stage, data: &Data, format: Format) -> String {
    match data {
        Data::Number(value) => number(stage, *value, format),
        Data::Text(text) => text.markup().into(),
        Data::List(_)
            if stage.scene.code.has_geometry
                && let Some(figure) = data.figure() =>
        {
            let separator = if &*stage.scene.settings.decimal_symbol == "," { ";" } else { "," };
            let format = Format { fixed: format.fixed && matches!(figure, Figure::Point(_)), ..format };
            Notation { number: &|value| number(stage, value, format), separator }.of(&figure)
        }
        Data::List(items) if !stage.scene.habits.shows_first_item_only => {
            items.iter().map(|item| data_markup(stage, item, format)).collect::<Vec<_>>().join(", ")
        }
        Data::List(items) => data_markup(stage, items.first().unwrap_or(&Data::Number(0.0)), format),
    }
}

/// A text without its styles.
pub fn plain(stage: &mut Stage, template: &Template) -> Outcome<String> {
    evaluate(stage, template, Format::BRIEF).map(|words| words.plain())
}

/// A text without its styles, and with its formulas.
pub fn label(stage: &mut Stage, template: &Template) -> Outcome<String> {
    evaluate(stage, template, Format::BRIEF).map(|words| words.label())
}

/// `None` if the expression gives no name, which is how a scene says that there is no file.
pub fn file_name(stage: &mut Stage, file: &FileName) -> Outcome<Option<Rc<str>>> {
    Ok(match file {
        FileName::Literal(name, _) => Some(name.clone()),
        FileName::Computed(unit, _) => {
            let value = stage.vm.value(*unit)?;
            stage.vm.as_str(value).filter(|name| !name.is_empty()).map(Rc::from)
        }
    })
}
