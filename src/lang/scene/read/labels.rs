//! The texts that geometry writes by itself: the names of points, and measures.

use super::reader::Reader;
use super::text::{TextRole, graphic_text};
use crate::scene::code::Unit;
use crate::scene::entries::text::{NumberFormat, Part, Template, Text};
use crate::syntax::{self, Expr, Kind};

/// The label of a point with no `text`, if it is called by a name with a capital, as points are at school.
pub fn name(reader: &mut Reader, name: &str) -> Option<Text> {
    let is_capital = syntax::is_name(name) && name.starts_with(char::is_uppercase) && !name.contains('.');
    if !is_capital || reader.raw("text").is_some() {
        return None;
    }
    let mut text = of_point(reader, Template::literal(name))?;
    text.font.italic = reader.optional_flag("italics").unwrap_or(true);
    Some(text)
}

/// The label of a point in a scene that turns out to have geometry.
pub fn of_point(reader: &mut Reader, template: Template) -> Option<Text> {
    let text = (!reader.habits.descartes_notation).then(|| caption(reader, template, 19.0))?;
    Some(Text { is_only_for_geometry: true, ..text })
}

/// What `function` gives for `points`, with `unit` after it, and after the graphic's own text if it has one.
pub fn measure(reader: &mut Reader, written: Option<Template>, points: Unit, function: &str, unit: &str) -> Text {
    let mut parts = match written {
        Some(Template::Plain(parts)) => [parts, vec![Part::Markup(" = ".into())]].concat(),
        _ => Vec::new(),
    };
    let (points, span) = (reader.draft.code.formula(points).cloned(), reader.draft.code.span(points));
    let value = reader.add(Expr { kind: Kind::Call(function.into(), points.into_iter().collect()), span });
    parts.extend([Part::Value(value), Part::Markup(unit.into())]);
    let mut text = caption(reader, Template::Plain(parts), 16.0);
    if !reader.has("decimals") {
        text.format = NumberFormat { decimals: reader.constant(if unit.is_empty() { 2.0 } else { 1.0 }), fixed: false };
    }
    text
}

fn caption(reader: &mut Reader, template: Template, size: f64) -> Text {
    graphic_text(reader, template, TextRole::Caption, (reader.habits.era.text_font.0, size))
}
