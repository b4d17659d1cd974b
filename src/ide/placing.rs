//! The edits that dragging a graphic, clicking on a picture or copying a sheet makes in a scene's text.

use std::ops::Range;

use escena_grammar::expression::Rule;
use escena_lang::diagnostic::Language;
use escena_lang::scene::Class;
use escena_lang::syntax::{self, Attribute, Dialect, Entry, Notation, Snippet, SyntaxNode};
use glam::DVec2;

use crate::document::{Document, Edit, has_type, range_of, value_of};
use crate::sentences::Said;

/// A number with no needless digits.
fn written(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.into() }
}

/// The decimals with which a step of about two pixels can be written, where a unit is `scale` pixels.
fn decimals_for(scale: f64) -> usize {
    (scale / 5.0).log10().ceil().clamp(0.0, 6.0) as usize
}

/// A number, and the bytes in which it is written.
type Written = (Range<usize>, f64);

/// The first two numbers in each pair of brackets, with their places. `None` unless all of those are plain numbers.
fn plain_points(value: &Snippet) -> Option<Vec<[Written; 2]>> {
    let number = |parts: &[&SyntaxNode]| {
        let text: String = parts.iter().map(|part| part.text).collect();
        let is_plain = parts.iter().any(|part| part.is(Rule::number) || part.is(Rule::scientific));
        Some((
            range_of(parts.first()?.span.to(parts.last()?.span)),
            text.replace('−', "-").parse().ok().filter(|_| is_plain)?,
        ))
    };
    let point = |group: &SyntaxNode| {
        let inside: Vec<_> = group.parts().filter(|part| !part.is(Rule::opener) && !part.is(Rule::closer)).collect();
        let mut items = inside.split(|part| part.is(Rule::comma));
        Some([number(items.next()?)?, number(items.next()?)?])
    };
    let tree = syntax::expression_tree(value, Notation::School);
    let points: Option<Vec<_>> = tree.parts().filter(|part| !part.is(Rule::comma)).map(point).collect();
    points.filter(|points| !points.is_empty())
}

/// A new label, and the bytes of its text once it is there, for the author to type over.
pub struct NewLabel {
    pub edit: Edit,
    pub text: Range<usize>,
}

impl Document {
    /// The edits that move the entry at `offset` by `step`, in its own units, each of which is `scale` pixels. There are none
    /// unless its position is plain numbers.
    pub fn moved(&self, offset: usize, step: DVec2, scale: f64) -> Vec<Edit> {
        let entry =
            self.entry_at(offset).filter(|entry| matches!(Class::of(entry), Some(Class::Graphic | Class::Control)));
        let position = entry
            .filter(|entry| !has_type(entry, "curve"))
            .and_then(|entry| ["inipos", "center", "expresion"].into_iter().find_map(|key| value_of(entry, key)));
        let decimals = decimals_for(scale);
        let step =
            step.to_array().map(|own| (own * 10_f64.powi(decimals as i32)).round() / 10_f64.powi(decimals as i32));
        let points = position.and_then(plain_points).unwrap_or_default();
        let moves =
            points.into_iter().flat_map(|point| point.into_iter().zip(step)).filter(|(_, step)| step.is_normal());
        moves.map(|((range, number), step)| Edit::new(range, written(number + step, 9))).collect()
    }

    /// The edits that give the list `copy` to each activity that has a `sheet` of the workbook `file`. One that names no sheet
    /// has the first. One that names no columns is given the attributes `columns`.
    pub fn with_other_list(&self, file: &str, sheet: &str, is_first: bool, copy: &str, columns: &str) -> Vec<Edit> {
        let mut edits = Vec::new();
        for entry in self.entries.iter().filter(|entry| Class::of(entry) == Some(Class::Activity)) {
            let find = |names: [&str; 2]| entry.attributes.iter().rfind(|own| names.contains(&&*own.name));
            let (Some(list), named) = (find(["file", "archivo"]), find(["sheet", "hoja"])) else { continue };
            let Some(folder) = list.value.trim().strip_suffix(file) else { continue };
            if named.map_or(is_first, |own| own.value.trim().eq_ignore_ascii_case(sheet)) {
                let sorts = value_of(entry, "type").is_some_and(|kind| matches!(kind.trim(), "sorter" | "clasificar"));
                let needs_columns = !sorts && find(["ask", "pregunta"]).or(find(["answer", "respuesta"])).is_none();
                let columns = if needs_columns { columns } else { "" };
                edits.push(Edit::new(self.extent_of(list), format!("{}=\"{folder}{copy}\"{columns}", &*list.name)));
                edits.extend(named.map(|own| Edit::new(self.extent_of(own), "")));
            }
        }
        edits.sort_by_key(|edit| edit.range.start);
        edits
    }

    /// The bytes of an attribute, with the quote that closes it.
    fn extent_of(&self, attribute: &Attribute) -> Range<usize> {
        let value = range_of(attribute.value.span());
        let is_quoted =
            self.text[..value.start].ends_with(['"', '\'']) && self.text[value.end..].starts_with(['"', '\'']);
        attribute.name.span().start as usize..value.end + usize::from(is_quoted)
    }

    /// Whether the entry at an offset is an activity that takes `labels`.
    pub fn takes_labels(&self, offset: usize) -> bool {
        let is_label = |entry: &Entry| {
            value_of(entry, "type").is_some_and(|kind| matches!(&*kind.trim().to_lowercase(), "label" | "etiquetar"))
        };
        self.entry_at(offset).is_some_and(|entry| Class::of(entry) == Some(Class::Activity) && is_label(entry))
    }

    /// Adds a label to the activity at `offset`, at a pixel of its picture.
    pub fn label_on_picture(&self, offset: usize, pixel: DVec2, language: Language) -> Option<NewLabel> {
        let entry = self.entry_at(offset)?;
        let given = entry.attributes.iter().rfind(|own| matches!(&*own.name, "labels" | "etiquetas"));
        let count =
            given.map_or(0, |own| own.value.split([';', '\n']).filter(|label| !label.trim().is_empty()).count());
        let name = format!("{} {}", Said::NewLabel.words(language), count + 1);
        let place = format!(" ({},{})", written(pixel.x, 0), written(pixel.y, 0));
        let (range, before, closing) = match given.map(|own| range_of(own.value.span())) {
            Some(value) if self.text[..value.start].ends_with(['"', '\'']) => {
                let kept = self.text[value.clone()].trim_end_matches([' ', ';']);
                (value.start + kept.len()..value.end, if kept.is_empty() { "" } else { "; " }.into(), "")
            }
            Some(value) => {
                (value.clone(), format!("\"{}{}", &self.text[value], if count > 0 { "; " } else { "" }), "\"")
            }
            None => {
                let end = self.extent_of(entry.attributes.last()?).end;
                (end..end, if self.is_in_spanish() == Some(true) { " etiquetas=\"" } else { " labels=\"" }.into(), "\"")
            }
        };
        Some(new_label(range, &before, &name, &format!("{place}{closing}")))
    }

    /// Adds a text below the entry at `offset`, at a `point` of its space. With no `scale` that is a pixel. A picture that flows
    /// moves with the screen, so there the text goes at these `shares` of its box.
    pub fn label_after(
        &self,
        offset: usize,
        point: DVec2,
        scale: Option<f64>,
        shares: Option<DVec2>,
        language: Language,
    ) -> Option<NewLabel> {
        let entry = self
            .entry_at(offset)
            .filter(|entry| entry.dialect == Dialect::Scene && Class::of(entry) == Some(Class::Graphic))?;
        let entry_end = self.extent_of(entry.attributes.last()?).end;
        let end = self.text[entry_end..].find(['\r', '\n']).map_or(self.text.len(), |length| entry_end + length);
        let numbers = self.entries.iter().filter_map(|own| own.label.strip_prefix("G_")?.parse::<u16>().ok());
        let number = u32::from(numbers.max().unwrap_or(0)) + 1;
        let mut naming = String::new();
        let place = if ["expresion", "center", "space"].iter().all(|key| value_of(entry, key).is_none()) {
            let id = value_of(entry, "id").map(|id| id.trim().to_owned()).unwrap_or_else(|| {
                naming = format!(" id=picture{number}");
                format!("picture{number}")
            });
            let [x, y] = shares?.to_array().map(|own| written(own, 3));
            format!(" space=page expression=({id}.x+{x}*{id}.w,{id}.y+{y}*{id}.h)")
        } else {
            let [x, y] = point.to_array().map(|own| written(own, scale.map_or(0, decimals_for)));
            let space = value_of(entry, "space").map(|space| format!(" space={}", space.trim())).unwrap_or_default();
            format!("{space}{} expression=({x},{y})", if scale.is_some() { " abs_coord=no" } else { "" })
        };
        let before = format!(
            "{naming}{}\nG_{number:02} type=text{place} anchor=center fill=white color=black text=\"",
            &self.text[entry_end..end]
        );
        Some(new_label(entry_end..end, &before, &Said::NewLabel.words(language), "\""))
    }
}

fn new_label(range: Range<usize>, before: &str, text: &str, after: &str) -> NewLabel {
    let start = range.start + before.len();
    NewLabel { edit: Edit::new(range, [before, text, after].concat()), text: start..start + text.len() }
}
