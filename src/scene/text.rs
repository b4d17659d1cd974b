//! Texts with their `[expression]` parts, their fonts and placing, and the names of files.

use std::rc::Rc;

use super::Unit;
use super::color::{Color, unbracketed};
use super::reader::Reader;
use crate::assets::{Family, Font, is_picture_name};
use crate::diagnostic::{Hint, Message, Span};
use crate::syntax::rich::{Align, Slot};
use crate::syntax::{Name, Snippet, markup, rtf};

#[derive(Clone, Debug)]
pub enum Part {
    Markup(String),
    Value(Unit),
}

#[derive(Clone, Debug)]
pub struct RichValue {
    pub unit: Unit,
    pub decimals: Option<Unit>,
    pub fixed: Option<bool>,
}

#[derive(Clone, Debug)]
pub enum Template {
    /// Its markup is parsed after substitution, because a value may hold more.
    Plain(Vec<Part>),
    Rtf(Rc<Slot>, Vec<RichValue>),
}

impl Template {
    pub fn literal(text: &str) -> Self {
        Self::Plain(vec![Part::Markup(markup::literal(text))])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NumberFormat {
    pub decimals: Unit,
    pub fixed: bool,
}

/// A point of a box, as shares of its width and height.
pub type Anchor = [f32; 2];

#[derive(Clone, Debug)]
pub struct Shadow {
    pub color: Color,
    pub offset: [f32; 2],
    pub blur: f32,
}

/// The text of a graphic.
#[derive(Clone, Debug)]
pub struct Text {
    pub template: Template,
    pub format: NumberFormat,
    pub font: Font,
    pub size: Unit,
    pub align: Option<Align>,
    pub anchor: Option<Anchor>,
    pub wrap: Option<Unit>,
    pub fit: Option<Unit>,
    pub outline: Option<(Color, Unit)>,
    pub shadow: Option<Shadow>,
}

#[derive(Clone, Debug)]
pub enum FileName {
    Literal(Name, Span),
    Computed(Unit, Span),
}

impl FileName {
    pub fn span(&self) -> Span {
        let (Self::Literal(_, span) | Self::Computed(_, span)) = self;
        *span
    }
}

const ANCHORS: [(&str, Anchor); 9] = [
    ("a_top_left", [0.0, 0.0]),
    ("a_top_center", [0.5, 0.0]),
    ("a_top_right", [1.0, 0.0]),
    ("a_center_left", [0.0, 0.5]),
    ("a_center_center", [0.5, 0.5]),
    ("a_center_right", [1.0, 0.5]),
    ("a_bottom_left", [0.0, 1.0]),
    ("a_bottom_center", [0.5, 1.0]),
    ("a_bottom_right", [1.0, 1.0]),
];

/// The full name of an anchor that a scene file has written briefly.
pub(super) fn anchor_name(word: &str) -> Option<&'static str> {
    let word = word.replace('-', "_");
    ANCHORS
        .iter()
        .map(|(name, _)| *name)
        .find(|name| name[2..] == word || name[2..].replace("center_", "").replace("_center", "") == word)
}

/// Whether a text names a file outright, rather than being an expression that gives a name.
fn is_literal_file(text: &str) -> bool {
    const ENDINGS: &[&str] =
        &["mp3", "ogg", "wav", "mp4", "webm", "ogv", "txt", "csv", "tsv", "dat", "htm", "html", "scene", "heic"];
    let ending =
        text.split(['?', '#']).next().and_then(|path| path.rsplit_once('.')).map(|(_, ending)| ending.to_lowercase());
    let is_known = is_picture_name(text) || ending.is_some_and(|ending| ENDINGS.contains(&ending.as_str()));
    text.starts_with("data:")
        || (!text.starts_with(['[', '\''])
            && (is_known || text.contains("://") || (text.contains('/') && !text.contains(['\'', '(', '[']))))
}

impl Reader<'_, '_> {
    pub fn parse_template(&mut self, text: &Snippet) -> Template {
        if rtf::is_rtf(text) {
            let (nodes, values) = rtf::parse(text);
            let values = values.iter().map(|value| RichValue {
                unit: self.compile(&value.expression),
                decimals: value.decimals.as_ref().map(|decimals| self.compile(decimals)),
                fixed: value.fixed,
            });
            return Template::Rtf(Rc::new(nodes), values.collect());
        }
        // A scene file's text may go on in an indented line, and the indent is not part of it.
        let is_scene_file = self.is_scene_file();
        let markup = |text: &str| {
            let lines =
                text.split('\n').enumerate().map(|(index, line)| if index > 0 { line.trim_start() } else { line });
            Part::Markup(if is_scene_file { lines.collect::<Vec<_>>().join("\n") } else { text.replace('\n', " ") })
        };
        let in_expression = |word: &str| {
            markup::substitutions(text)
                .iter()
                .any(|range| text[range.clone()].as_bytes().as_ptr_range().contains(&word.as_ptr()))
        };
        if let Some(word) = markup::unknown_command(text).filter(|word| self.is_native() && !in_expression(word)) {
            self.warn(text.part(word).span(), Message::UnknownCommand { name: word.into() }, Hint::TypeSymbols);
        }
        if let Some(word) = markup::stray_construct(text).filter(|_| self.is_native()) {
            self.warn(
                text.part(word).span(),
                Message::OutsideFormula { name: word.into() },
                Hint::Write { example: "\\${\\frac{1}{2}}" },
            );
        }
        let (mut parts, mut from) = (Vec::new(), 0);
        for range in markup::substitutions(text) {
            let inner = &text[range.start + 1..range.end];
            let closed = inner.strip_suffix(']');
            if closed.is_none() {
                let bracket = text.span_of(range.start..range.start + 1);
                self.fault(bracket, Message::UnclosedBracket { bracket: '[' }, Hint::Write { example: "[x]  \\[" });
            }
            parts.extend([
                markup(&text[from..range.start]),
                Part::Value(self.compile(&text.part(closed.unwrap_or(inner)))),
            ]);
            from = range.end;
        }
        parts.push(markup(&text[from..]));
        Template::Plain(parts)
    }

    pub fn template(&mut self, key: &str) -> Option<Template> {
        self.text(key).map(|text| self.parse_template(&text))
    }

    pub fn number_format(&mut self) -> NumberFormat {
        NumberFormat { decimals: self.number("decimals", 2.0), fixed: self.flag("fixed", true) }
    }

    /// The font, and its size if one is given.
    pub fn font(&mut self, family: Family) -> (Font, Option<Unit>) {
        let short = self.word("font");
        let mut words = short.as_deref().into_iter().flat_map(|short| short.split(','));
        let (name, style, size) = (words.next(), words.next().unwrap_or_default().to_uppercase(), words.next());
        let font = Font {
            family: self.word("font_family").as_deref().or(name).map_or(family, Family::named),
            bold: self.optional_flag("bold").unwrap_or(style.contains("BOLD")),
            italic: self.optional_flag("italics").unwrap_or(style.contains("ITALIC")),
            as_in_pages: !self.build.is_native,
        };
        let size = self.formula("font_size").or_else(|| size?.trim().parse().ok().map(|size| self.constant(size)));
        (font, size)
    }

    /// Scene files may leave out the `a_`, and say `center` for the middle.
    pub fn anchor(&mut self, key: &str) -> Option<Anchor> {
        let name = anchor_name(&self.word(key)?);
        let short = ANCHORS.iter().find(|(own, _)| Some(*own) == name);
        short
            .filter(|(_, anchor)| self.is_scene_file() || *anchor == [0.0; 2])
            .map(|(_, anchor)| *anchor)
            .or_else(|| self.choice(key, &ANCHORS))
    }

    /// `is_whole` tells a text graphic from the label of another.
    pub fn graphic_text(&mut self, is_whole: bool, usual_size: f64) -> Option<Text> {
        let template = self.template("text")?;
        let (font, size) = self.font(Family::Sans);
        let size = size.unwrap_or_else(|| self.constant(usual_size));
        let aligns = [
            ("a_left", Align::Left),
            ("left", Align::Left),
            ("center", Align::Center),
            ("right", Align::Right),
            ("a_justify", Align::Justify),
        ];
        Some(Text {
            template,
            format: self.number_format(),
            font,
            size,
            align: self.choice("align", &aligns),
            anchor: self.anchor("anchor"),
            wrap: is_whole.then(|| self.formula("width")).flatten(),
            fit: is_whole.then(|| self.formula("fit")).flatten(),
            outline: self.color("border").map(|color| (color, self.number("border_size", 0.0))),
            shadow: is_whole.then(|| self.shadow()).flatten(),
        })
    }

    fn shadow(&mut self) -> Option<Shadow> {
        let color = self.color("shadowColor")?;
        let mut halved = |key| self.literal(key).unwrap_or(0.0) as f32 / 2.0;
        Some(Shadow {
            color,
            offset: [halved("shadowOffsetX"), halved("shadowOffsetY")],
            blur: halved("shadowBlur") / 2.0,
        })
    }

    pub fn parse_file_name(&mut self, text: &Snippet) -> FileName {
        let text = text.trimmed();
        if is_literal_file(&text) || self.build.embeds(&text) {
            FileName::Literal((*text).into(), text.span())
        } else {
            FileName::Computed(self.compile(&unbracketed(&text)), text.span())
        }
    }

    pub fn file_name(&mut self, key: &str) -> Option<FileName> {
        self.text(key).map(|text| self.parse_file_name(&text))
    }

    /// A picture or a sound, which `check` looks for.
    pub fn media(&mut self, key: &str) -> Option<FileName> {
        let file = self.file_name(key)?;
        if let FileName::Literal(name, span) = &file
            && !name.ends_with("vacio.gif")
        {
            self.build.files.push((name.clone(), *span));
        }
        Some(file)
    }
}

/// The words of a text that may be RTF, with `\n` between its lines.
pub fn without_rtf(text: &Snippet) -> String {
    use crate::syntax::rich::Piece;
    if !rtf::is_rtf(text) {
        return text.to_string();
    }
    let pieces = rtf::parse(text).0.into_iter().map(|node| match node.kind {
        Piece::Text(run) => run,
        Piece::Break(_) => "\\n".into(),
        _ => String::new(),
    });
    pieces.collect()
}
