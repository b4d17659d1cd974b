//! Controls: what each kind stores, and where it stands.

mod button;

pub use button::Button;

use super::answer::{Answer, revealed};
use super::build::Builder;
use super::color::{Color, unbracketed};
use super::command::Action;
use super::graphic::Equation;
use super::reader::Reader;
use super::settings::Bars;
use super::text::{FileName, NumberFormat, Template};
use super::{Key, Method, Unit, Var};
use crate::assets::{Family, Font};
use crate::diagnostic::{Language, Message, Span};
use crate::syntax::{self, Binary, Dialect, Entry, Expr, Kind, Name, Snippet};

pub struct Control {
    pub key: Key,
    pub span: Span,
    pub var: Var,
    pub widget: Widget,
    pub region: Region,
    pub space: usize,
    /// Its box if it is interior; a graphic control's first position.
    pub place: Option<Unit>,
    pub value: Option<Unit>,
    pub label: Option<Template>,
    pub format: NumberFormat,
    pub draw_if: Option<Unit>,
    pub active_if: Option<Unit>,
    pub action: Option<Action>,
    pub font: Font,
    pub font_size: Option<Unit>,
    /// Behind the label, and of its text.
    pub label_colors: [Color; 2],
    pub component: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    North,
    South,
    East,
    West,
    Interior,
    External,
    /// A standard button, in the order of `Bars::stock`.
    Stock(usize),
}

pub struct Range {
    pub min: Unit,
    pub max: Unit,
    pub step: Unit,
    pub discrete: bool,
    pub exponential: bool,
    pub shows_field: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrows {
    StackedLeft,
    StackedRight,
    Left,
    Right,
    Around,
}

pub struct MenuOption {
    pub text: Template,
    pub value: f64,
}

pub enum Widget {
    Spinner { range: Range, arrows: Arrows, images: [Option<FileName>; 2] },
    Field { range: Range, only_text: bool, answer: Option<(Answer, Var)>, active: [Var; 2] },
    Menu { range: Range, options: Vec<MenuOption>, chosen_text: Var, answer: Option<(f64, Var)> },
    Bar { range: Range, is_slider: bool, colors: [Color; 2] },
    Button(Box<Button>),
    Checkbox { on_right: bool, group: Option<Var> },
    Area { text: Name, answer: Option<Name> },
    Handle(Box<Handle>),
    Media(Media),
}

/// A graphic control.
pub struct Handle {
    pub position: [Var; 2],
    pub active: [Var; 2],
    pub size: Unit,
    /// Of the ring, and of the disc.
    pub colors: [Color; 2],
    pub image: Option<FileName>,
    pub text: Option<Template>,
    pub trace: Option<Color>,
    pub constraint: Option<Constraint>,
}

pub struct Constraint {
    pub equation: Equation,
    /// For an inequality, the sign that left − right must have.
    pub sign: Option<f64>,
}

pub struct Media {
    pub file: Option<FileName>,
    pub is_video: bool,
    pub autoplay: bool,
    pub repeats: bool,
    pub playing: Var,
    pub time: Var,
    pub duration: Var,
}

impl Widget {
    pub fn range(&self) -> Option<&Range> {
        match self {
            Self::Spinner { range, .. }
            | Self::Field { range, .. }
            | Self::Menu { range, .. }
            | Self::Bar { range, .. } => Some(range),
            _ => None,
        }
    }
}

const INTERFACES: [&str; 6] = ["spinner", "textfield", "menu", "scrollbar", "slider", "button"];

pub(super) fn read(reader: &mut Reader, index: usize) -> Option<Control> {
    let types = ["numeric", "checkbox", "graphic", "text", "audio", "video"].into_iter();
    let types: Vec<_> =
        types.chain(INTERFACES.into_iter().filter(|_| reader.is_scene_file())).map(|name| (name, name)).collect();
    let kind = match reader.choice("type", &types) {
        None | Some("numeric") => reader.choice("gui", &INTERFACES.map(|name| (name, name))).unwrap_or("spinner"),
        Some(kind) => kind,
    };
    let id = reader.identifier("id");
    if id.is_none() && kind != "button" && reader.is_native() {
        reader.lacks("id", "C_01 id=a type=spinner value=1");
        return None;
    }
    let id = id.unwrap_or_default();
    reader.build.code.declared.insert(id.clone());
    let regions = [
        ("north", Region::North),
        ("south", Region::South),
        ("east", Region::East),
        ("west", Region::West),
        ("interior", Region::Interior),
        ("external", Region::External),
    ];
    let region = match reader.choice("region", &regions) {
        _ if matches!(kind, "graphic" | "text" | "audio" | "video") => Region::Interior,
        None if reader.is_native() && reader.has("expresion") => Region::Interior,
        region => region.unwrap_or(Region::South),
    };
    let (font, font_size) = reader.font(if kind == "graphic" { Family::Serif } else { Family::Sans });
    let widget = widget(reader, kind, &id, index);
    let value = match widget {
        Widget::Field { only_text: true, .. } => Some(literal_value(reader)),
        _ => reader.formula("value"),
    };
    Some(Control {
        key: reader.build.key(kind, &id),
        span: reader.span,
        var: reader.var(&id),
        widget,
        region,
        space: reader.space(|_| true),
        place: (region == Region::Interior).then(|| reader.formula("expresion")).flatten(),
        value,
        label: label(reader, &id),
        format: reader.number_format(),
        draw_if: reader.formula("draw-if"),
        active_if: reader.formula("active-if"),
        action: reader.action(),
        font,
        font_size,
        label_colors: [reader.color_or("label_color", 0xe0e4e8), reader.color_or("label_text_color", 0x000000)],
        component: reader.word("cID"),
    })
}

fn label(reader: &mut Reader, id: &str) -> Option<Template> {
    match reader.text("name") {
        Some(name) if matches!(name.trim(), "_._" | "_nada_" | "_void_") => None,
        Some(name) => Some(reader.parse_template(&name)),
        None => (reader.build.version == 2).then(|| Template::literal(id)),
    }
}

/// The `value` of an `only_text` field is the text itself, less its quotes.
fn literal_value(reader: &mut Reader) -> Unit {
    let text = reader.raw("value").map_or(if reader.is_native() { "" } else { "0" }.into(), |text| text.to_string());
    let inner = ['\'', '|'].iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(&text);
    reader.add(Expr { kind: Kind::Text(inner.into()), span: reader.span })
}

fn range(reader: &mut Reader) -> Range {
    let is_zero = |text: Snippet| text.trim().parse() == Ok(0.0);
    Range {
        min: reader.number("min", f64::NEG_INFINITY),
        max: reader.number("max", f64::INFINITY),
        step: if reader.text("incr").is_some_and(is_zero) { reader.constant(0.1) } else { reader.number("incr", 0.1) },
        discrete: reader.flag("discrete", false),
        exponential: reader
            .text("exponential-if")
            .is_some_and(|text| text.trim().parse().is_ok_and(|on: f64| on != 0.0)),
        shows_field: reader.flag("visible", true),
    }
}

fn widget(reader: &mut Reader, kind: &str, id: &str, index: usize) -> Widget {
    let var = |reader: &mut Reader, name: &str| reader.var(&format!("{id}.{name}"));
    let active = |reader: &mut Reader| ["activo", "active"].map(|name| var(reader, name));
    let methods = |reader: &mut Reader, methods: &[(&str, Method)]| {
        reader.build.code.methods.extend(methods.iter().map(|(name, method)| (format!("{id}.{name}").into(), *method)));
    };
    match kind {
        "spinner" => {
            let places = [
                ("v_left", Arrows::StackedLeft),
                ("v_right", Arrows::StackedRight),
                ("h_left", Arrows::Left),
                ("h_right", Arrows::Right),
                ("h_left_right", Arrows::Around),
            ];
            let arrows = reader.choice("btn_pos", &places).unwrap_or(Arrows::StackedLeft);
            Widget::Spinner {
                range: range(reader),
                arrows,
                images: ["image_inc", "image_dec"].map(|key| reader.media(key)),
            }
        }
        "textfield" => {
            let only_text = reader.flag("only_text", false);
            let is_judged = reader.flag("evaluate", reader.is_native());
            let answer =
                is_judged.then(|| reader.answer(only_text)).flatten().map(|answer| (answer, var(reader, "ok")));
            Widget::Field { range: range(reader), only_text, answer, active: active(reader) }
        }
        "menu" => {
            methods(reader, &[("setOptions", Method::SetOptions(index))]);
            reader.raw("evaluate");
            let first_integer = |text: Snippet| {
                revealed(text).split(|c: char| !c.is_ascii_digit() && c != '-').find_map(|part| part.parse().ok())
            };
            let answer = reader.text("answer").and_then(first_integer).map(|answer| (answer, var(reader, "ok")));
            Widget::Menu { range: range(reader), options: options(reader), chosen_text: var(reader, "txt"), answer }
        }
        "scrollbar" | "slider" => {
            let [track, thumb] = if kind == "slider" { [0x222222, 0xf0f8ff] } else { [0xe0e4e8, 0x182c61] };
            let colors = [reader.color_or("color", track), reader.color_or("int-colour", thumb)];
            let mut range = range(reader);
            for (key, end, default) in [("min", &mut range.min, 0.0), ("max", &mut range.max, 100.0)] {
                if !reader.has(key) {
                    *end = reader.constant(default);
                }
            }
            Widget::Bar { range, is_slider: kind == "slider", colors }
        }
        "button" => Widget::Button(Box::new(Button::read(reader))),
        "checkbox" => Widget::Checkbox {
            on_right: reader.text("position").is_some_and(|side| reader.is(&side, "right")),
            group: reader.identifier("radio_group").map(|group| reader.var(&group)),
        },
        "text" => {
            methods(
                reader,
                &[
                    ("insertAtCursor", Method::InsertAtCursor(index)),
                    ("scrollTo", Method::ScrollTo(index)),
                    ("update", Method::Nothing),
                ],
            );
            let mut plain = |key| reader.text(key).map(|text| Name::from(super::text::without_rtf(&text)));
            Widget::Area { text: plain("text").unwrap_or_default(), answer: plain("answer") }
        }
        "graphic" => Widget::Handle(Box::new(Handle {
            position: ["x", "y"].map(|name| var(reader, name)),
            active: active(reader),
            size: reader.number("size", 4.0),
            colors: [reader.color_or("color", 0x222222), reader.color_or("int-colour", 0xcc0022)],
            image: reader.media("image"),
            text: reader.template("text"),
            trace: reader.color("trace"),
            constraint: constraint(reader),
        })),
        _ => {
            methods(
                reader,
                &[
                    ("play", Method::Play(index)),
                    ("pause", Method::Pause(index)),
                    ("stop", Method::Stop(index)),
                    ("currentTime", Method::Seek(index)),
                ],
            );
            let is_video = kind == "video";
            if is_video {
                reader.warn(reader.span, Message::NeedsBrowser { feature: "video".into() }, None);
            }
            Widget::Media(Media {
                file: if is_video { reader.file_name("file") } else { reader.media("file") },
                is_video,
                autoplay: reader.flag("autoplay", false),
                repeats: reader.flag("loop", false),
                playing: var(reader, "playing"),
                time: var(reader, "currentTime"),
                duration: var(reader, "duration"),
            })
        }
    }
}

fn constraint(reader: &mut Reader) -> Option<Constraint> {
    let tree = reader.tree("constraint")?;
    let sign = match tree.kind {
        Kind::Binary(Binary::Less | Binary::AtMost, _) => Some(-1.0),
        Kind::Binary(Binary::Greater | Binary::AtLeast, _) => Some(1.0),
        _ => None,
    };
    Some(Constraint { equation: reader.equation(tree), sign })
}

/// Splits `text[value]`. The value is the option's index if it has none.
pub fn option_parts(option: &str, index: usize) -> (&str, f64) {
    let valued = option
        .trim_end()
        .strip_suffix(']')
        .and_then(|rest| rest.rsplit_once('['))
        .filter(|(text, _)| !text.trim().is_empty());
    valued.and_then(|(text, value)| Some((text, value.trim().parse().ok()?))).unwrap_or((option, index as f64))
}

fn options(reader: &mut Reader) -> Vec<MenuOption> {
    let Some(list) = reader.text("options") else { return Vec::new() };
    let mut depth = 0;
    let items = list.split(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth <= 0
    });
    let option = |(index, item)| {
        let (text, value) = option_parts(item, index);
        let text = list.part(text.trim());
        MenuOption {
            text: if unbracketed(&text).len() < text.len() {
                reader.parse_template(&text)
            } else {
                Template::literal(&syntax::option_text(&text))
            },
            value,
        }
    };
    items.collect::<Vec<_>>().into_iter().enumerate().map(option).collect()
}

pub(super) fn stock_buttons(build: &mut Builder, bars: &Bars, language: Language, span: Span) -> Vec<Control> {
    let words = [("about", "créditos"), ("config", "config"), ("init", "inicio"), ("clear", "limpiar")];
    let wanted = words.into_iter().enumerate().filter(|(index, _)| bars.stock[*index]);
    wanted
        .filter_map(|(index, (english, spanish))| {
            let name = if language == Language::English { english } else { spanish };
            let value =
                Snippet::made_up(&format!("gui='button' name='{name}' action='{english}' font_size='15'"), span);
            let entry = Entry {
                label: value.clone(),
                dialect: Dialect::Page,
                attributes: syntax::param_attributes(&value),
                value: None,
            };
            build
                .read("C", &entry, |reader| read(reader, 0))
                .map(|button| Control { region: Region::Stock(index), ..button })
        })
        .collect()
}
