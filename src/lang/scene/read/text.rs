//! Reads texts with their `[expression]` parts, and their fonts and placing.

use std::ops::Range;
use std::rc::Rc;

use super::reader::{Choices, Reader};
use super::{color, formula};
use crate::assets::{Family, Font};
use crate::diagnostic::{Hint, Message, Report, suggest};
use crate::scene::code::Unit;
use crate::scene::entries::text::{Anchor, NumberFormat, Part, RichValue, Shadow, Template, Text};
use crate::scene::lint;
use crate::syntax::rich::Align;
use crate::syntax::{self, Snippet, latex, markup, rtf};

const TOP_LEFT: Anchor = [0.0, 0.0];

const ANCHORS: &Choices<Anchor> = &[
    ("a_top_left", TOP_LEFT),
    ("a_top_center", [0.5, 0.0]),
    ("a_top_right", [1.0, 0.0]),
    ("a_center_left", [0.0, 0.5]),
    ("a_center_center", [0.5, 0.5]),
    ("a_center_right", [1.0, 0.5]),
    ("a_bottom_left", [0.0, 1.0]),
    ("a_bottom_center", [0.5, 1.0]),
    ("a_bottom_right", [1.0, 1.0]),
];

const SPANISH_SIDES: [(&str, &str); 5] =
    [("arriba", "top"), ("abajo", "bottom"), ("izquierda", "left"), ("derecha", "right"), ("centro", "center")];

pub const ALIGNS: &Choices<Align> = &[
    ("a_left", Align::Left),
    ("left", Align::Left),
    ("center", Align::Center),
    ("right", Align::Right),
    ("a_justify", Align::Justify),
];

pub fn template(reader: &mut Reader, key: &str) -> Option<Template> {
    reader.text(key).map(|text| parse_template(reader, &text))
}

pub fn parse_template(reader: &mut Reader, text: &Snippet) -> Template {
    if rtf::is_rtf(text) {
        return rtf_template(reader, text);
    }
    let insertions = markup::insertions(text, !reader.habits.has_no_latex);
    warn_of_misused_commands(reader, text, &insertions);
    check_colors(reader, text, &insertions);
    Template::Plain(parts(reader, text, insertions))
}

/// Cuts a text at its values and its formulas.
pub fn parts(reader: &mut Reader, text: &Snippet, insertions: Vec<Range<usize>>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut from = 0;
    for range in insertions {
        parts.push(markup_part(reader, &text[from..range.start]));
        from = range.end;
        let whole = &text[range.clone()];
        let Some(inner) = whole.strip_prefix('[') else {
            let source = text.part(latex::inside(whole));
            parts.push(Part::Formula(formula::read(reader, &source), source.span()));
            continue;
        };
        let expression = inner.strip_suffix(']').unwrap_or(inner);
        parts.push(Part::Value(value(reader, &text.part(whole), &text.part(expression))));
    }
    parts.push(markup_part(reader, &text[from..]));
    parts
}

/// Reads the `[expression]` of a text. An expression that looks like prose, as `[2,5]` does, was meant to show its brackets.
fn value(reader: &mut Reader, whole: &Snippet, expression: &Snippet) -> Unit {
    let mut faults = Report::default();
    let mut tree = syntax::formula(expression, reader.notation(), &mut faults);
    // In `[0, 1) and [2, 3]`, the bracket that is found to close it belongs to another interval.
    let start = expression.split_inclusive(')').next().unwrap_or_default();
    let is_prose = !start.contains(['\'', '"', '(', '['])
        && faults
            .pending()
            .iter()
            .any(|fault| matches!(fault.message, Message::Leftover { .. } | Message::StrayCharacter { .. }));
    let is_half_open = is_prose && start.ends_with(')');
    if is_half_open {
        let text: String = start.chars().take(40).collect();
        let hint = Hint::ShowBrackets { escaped: format!("\\[{text}") };
        reader.syntax_fault(whole.span().first_byte(), whole.span(), Message::UnclosedBracket { bracket: '[' }, hint);
    } else if !whole.ends_with(']') {
        reader.syntax_fault(
            whole.span().first_byte(),
            whole.span(),
            Message::UnclosedBracket { bracket: '[' },
            Hint::CloseOrShowBracket,
        );
    } else if is_prose {
        let text: String = expression.chars().take(40).collect();
        let hint = Hint::ShowBrackets { escaped: format!("\\[{text}\\]") };
        reader.syntax_fault(whole.span(), whole.span(), Message::BracketsInText { text }, hint);
    } else {
        reader.draft.report.append(faults);
    }
    reader.add_prefix(&mut tree);
    let unit = reader.add(tree);
    reader.draft.code.uses.shown.push(unit);
    unit
}

fn rtf_template(reader: &mut Reader, text: &Snippet) -> Template {
    let rtf::Document { nodes, values } = rtf::parse(text);
    let values = values.iter().map(|value| RichValue {
        unit: reader.compile(&value.expression),
        decimals: value.decimals.as_ref().map(|decimals| reader.compile(decimals)),
        fixed: value.fixed,
    });
    Template::Rtf(Rc::new(nodes), values.collect())
}

/// The text between two substitutions. Where it goes on in an indented line, the indent is not part of it.
fn markup_part(reader: &Reader, text: &str) -> Part {
    if reader.habits.line_ends_are_spaces {
        return Part::Markup(text.replace('\n', " "));
    }
    let mut lines = text.split('\n');
    let mut markup = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        markup.push('\n');
        markup += line.trim_start();
    }
    Part::Markup(markup)
}

/// Warns of the commands that are out of place. A formula that lacks one of its ends has many, which are one slip.
fn warn_of_misused_commands(reader: &mut Reader, text: &Snippet, insertions: &[Range<usize>]) {
    let is_markup = |part: &&str| !insertions.iter().any(|range| range.contains(&text.offset_of(part)));
    let mut warn = |part, message, hint| reader.warn_of_slip(text.part(part).span(), message, hint);
    let formula = || Hint::Write { example: r"\(x^2\)" };
    if let Some(mark) = text.matches(latex::OPEN).find(is_markup) {
        return warn(mark, Message::UnclosedFormula, formula());
    }
    if let Some(mark) = text.matches(latex::CLOSE).find(is_markup) {
        return warn(mark, Message::UnopenedFormula, formula());
    }
    if let Some(root) = text.matches(r"\sqrt[").find(is_markup) {
        warn(root, Message::IndexIsAValue, Hint::Write { example: r"\(\sqrt[3]{8}\)" });
    } else if let Some(word) = markup::stray_construct(text).filter(is_markup) {
        let hint = Hint::Write { example: r"\(\frac{1}{2}\)" };
        return warn(word, Message::OutsideFormula { name: word.into() }, hint);
    }
    for word in markup::unknown_commands(text).filter(is_markup) {
        let hint = suggest(word, ["color", "serif", "sansserif", "monospace"]).unwrap_or(Hint::TypeSymbols);
        warn(word, Message::UnknownCommand { name: word.into() }, hint);
    }
}

/// Warns of the likely slips in the colours of a text's `\color{…}`. A formula checks its own.
fn check_colors(reader: &mut Reader, text: &Snippet, insertions: &[Range<usize>]) {
    for color in text.split("\\color{").skip(1).filter_map(|rest| rest.split_once('}')).map(|(color, _)| color) {
        if let Some(warning) = lint::colors::of_text(color, text.part(color).span())
            && !color.contains(['[', '\''])
            && !insertions.iter().any(|range| range.contains(&text.offset_of(color)))
            && !reader.habits.ignores_likely_slips
        {
            reader.draft.report.push(warning);
        }
    }
}

/// With `drops_zeros`, that is what a number does unless it is `fixed`.
pub fn number_format(reader: &mut Reader, drops_zeros: bool) -> NumberFormat {
    let keeps_zeros = !drops_zeros && (reader.draft.flow.is_none() || reader.has("decimals"));
    NumberFormat {
        decimals: reader.number("decimals", 2.0),
        fixed: reader.optional_flag("fixed").unwrap_or(keeps_zeros),
    }
}

/// A font, and its size if the entry gives one.
pub struct SizedFont {
    pub font: Font,
    pub size: Option<Unit>,
}

/// Reads `font`, which is like `SansSerif,BOLD,18`, and the attributes that override its parts.
pub fn font(reader: &mut Reader, usual_family: Family) -> SizedFont {
    let short_form = reader.word("font");
    let mut parts = short_form.iter().flat_map(|short_form| short_form.split(','));
    let family = parts.next();
    let style = parts.next().unwrap_or_default().to_uppercase();
    let size = parts.next().and_then(|size| size.trim().parse().ok());
    let font = Font {
        family: reader.word("font_family").as_deref().or(family).map_or(usual_family, Family::named),
        bold: reader.optional_flag("bold").unwrap_or(style.contains("BOLD")),
        italic: reader.optional_flag("italics").unwrap_or(style.contains("ITALIC")),
        // All the texts of a scene are measured alike, whatever their own spelling.
        as_in_pages: reader.draft.habits().descartes_text_widths,
        is_unadjusted: reader.habits.era.no_own_fonts,
    };
    SizedFont { font, size: reader.formula("font_size").or_else(|| size.map(|size| reader.constant(size))) }
}

/// The anchor that is written briefly as `word`: without the `a_`, and perhaps without a `center`.
fn brief_anchor(word: &str) -> Option<(&'static str, Anchor)> {
    let word = word
        .split(['-', '_'])
        .map(|part| SPANISH_SIDES.iter().find(|(spanish, _)| *spanish == part).map_or(part, |(_, english)| *english))
        .collect::<Vec<_>>()
        .join("_");
    ANCHORS.iter().copied().find(|(name, _)| {
        let name = &name["a_".len()..];
        name == word || name.replace("center_", "").replace("_center", "") == word
    })
}

/// The full name of an anchor that is written briefly.
pub fn full_anchor_name(word: &str) -> Option<&'static str> {
    brief_anchor(word).map(|(name, _)| name)
}

pub fn anchor(reader: &mut Reader, key: &str) -> Option<Anchor> {
    match brief_anchor(&reader.word(key)?) {
        Some((_, anchor)) if !reader.habits.anchors_need_full_names || anchor == TOP_LEFT => Some(anchor),
        _ => reader.choice(key, ANCHORS),
    }
}

/// The role of a graphic's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextRole {
    /// The graphic is the text, which may then wrap, shrink to fit and cast a shadow.
    Whole,
    /// The text stands beside a figure.
    Caption,
}

pub fn graphic_text(
    reader: &mut Reader,
    template: Template,
    role: TextRole,
    (usual_family, usual_size): (Family, f64),
) -> Text {
    let SizedFont { font, size } = font(reader, reader.draft.theme().map_or(usual_family, |theme| theme.family));
    let size = size.unwrap_or_else(|| reader.usual_size(usual_size, usual_size));
    let is_whole = role == TextRole::Whole;
    Text {
        span: reader.span,
        is_only_for_geometry: false,
        template,
        format: number_format(reader, false),
        font,
        size,
        align: reader.choice("align", ALIGNS),
        anchor: anchor(reader, "anchor"),
        wrap: if is_whole { reader.formula("width") } else { None },
        fit: if is_whole { reader.formula("fit") } else { None },
        outline: color::read(reader, "border").map(|color| (color, reader.number("border_size", 0.0))),
        shadow: if is_whole { shadow(reader) } else { None },
    }
}

fn shadow(reader: &mut Reader) -> Option<Shadow> {
    let color = color::read(reader, "shadowColor")?;
    let mut halved = |key| reader.literal(key).unwrap_or(0.0) as f32 / 2.0;
    Some(Shadow { color, offset: [halved("shadowOffsetX"), halved("shadowOffsetY")], blur: halved("shadowBlur") / 2.0 })
}
