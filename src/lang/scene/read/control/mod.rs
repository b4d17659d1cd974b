//! Reads controls: what all kinds have, such as a place and a label. `widget` reads what each kind adds.

mod button;
mod widget;
mod word_answers;

pub use word_answers::settle as settle_word_answers;

use super::draft::Draft;
use super::reader::{Choices, Reader, read_entry};
use super::text::{self, SizedFont};
use super::{action, color, flow, lesson, space};
use crate::diagnostic::{Language, Span};
use crate::scene::class::Class;
use crate::scene::code::{Method, Unit};
use crate::scene::entries::control::{Control, Region, Widget};
use crate::scene::entries::flow::{Content, PAGE};
use crate::scene::entries::settings::Bars;
use crate::scene::entries::text::Template;
use crate::scene::key::{ControlKind, KeyKind};
use crate::syntax::{self, Expr, Kind, markup};

/// The values of `type`. A `numeric` control leaves its kind to `gui`.
const TYPES: &Choices<Option<ControlKind>> = &[
    ("numeric", None),
    ("checkbox", Some(ControlKind::Checkbox)),
    ("graphic", Some(ControlKind::Graphic)),
    ("text", Some(ControlKind::TextArea)),
    ("audio", Some(ControlKind::Audio)),
    ("video", Some(ControlKind::Video)),
];

/// The values of `gui`.
const INTERFACES: &Choices<ControlKind> = &[
    ("spinner", ControlKind::Spinner),
    ("textfield", ControlKind::TextField),
    ("menu", ControlKind::Menu),
    ("scrollbar", ControlKind::Scrollbar),
    ("slider", ControlKind::Slider),
    ("button", ControlKind::Button),
];

const REGIONS: &Choices<Region> = &[
    ("north", Region::North),
    ("south", Region::South),
    ("east", Region::East),
    ("west", Region::West),
    ("interior", Region::Interior),
    ("external", Region::External),
];

/// The controls that are labelled with their id if they flow and have no `name`.
const SHOW_THEIR_ID: [ControlKind; 4] =
    [ControlKind::Slider, ControlKind::Scrollbar, ControlKind::Spinner, ControlKind::Checkbox];

/// Whether this is the English name of a value of `gui`.
pub fn is_interface(name: &str) -> bool {
    INTERFACES.iter().any(|(own, _)| *own == name)
}

/// Reads a `C_` entry, which will be the scene's control number `index`.
pub fn read(reader: &mut Reader, index: usize) -> Option<Control> {
    let kind = kind(reader);
    let id = reader.identifier("id");
    if id.is_none() && kind != ControlKind::Button && !reader.habits.controls_need_no_id {
        reader.lacks("id", "C_01 id=a type=spinner value=1");
        return None;
    }
    let id = id.unwrap_or_default();
    let scoped_id = reader.scoped(&id);
    reader.draft.code.declared.insert(scoped_id);
    let in_lesson = lesson::place_of_control(reader);
    let flows = kind != ControlKind::Graphic && flow::flows(reader, &["expresion", "space", "region"]);
    if flows {
        flow::add(reader, Content::Control(index));
    }
    let sheet = if flows { Some(PAGE) } else { in_lesson.map(|place| place.sheet) };
    let region = if sheet.is_some() { Region::Interior } else { region(reader, kind) };
    let is_at_an_edge = matches!(region, Region::North | Region::South | Region::East | Region::West);
    let usual_family =
        if kind == ControlKind::Graphic { reader.habits.era.handle_family } else { reader.draft.usual_family() };
    let SizedFont { mut font, size: font_size } = text::font(reader, usual_family);
    let widget = widget::read(reader, kind, &id, index);
    if matches!(widget, Widget::Button(_)) {
        font.family = button::family(reader).unwrap_or(font.family);
    }
    let has_field = widget.range().is_some();
    if !id.is_empty() && !reader.habits.no_focus_method {
        reader.add_method(&id, "focus", Method::Focus(index));
    }
    let has_first_value = reader.has(match widget {
        Widget::Handle(_) => "expresion",
        _ => "value",
    });
    let value = match widget {
        Widget::Field { math: Some(_), .. } => Some(math_value(reader)),
        Widget::Field { only_text: true, .. } => Some(literal_value(reader)),
        _ => reader.formula("value"),
    };
    Some(Control {
        key: reader.draft.next_key(KeyKind::Control(kind), &format!("{}{id}", reader.draft.scope().prefix).into()),
        span: reader.span,
        screen: reader.draft.place.screen,
        var: reader.scalar(&id),
        widget,
        region,
        flows,
        space: sheet.unwrap_or_else(|| space::find_named(reader, |_| true)),
        place: if region == Region::Interior { reader.formula("expresion") } else { None },
        value,
        takes_value_from_scene: !has_first_value && !reader.habits.controls_undo_first_assignments,
        label: label(reader, &id, flows && SHOW_THEIR_ID.contains(&kind)),
        spoken_name: text::template(reader, "spoken"),
        format: text::number_format(reader, reader.habits.era.controls_drop_zeros),
        draw_if: match in_lesson {
            Some(place) if !place.is_in_text => Some(reader.constant(0.0)),
            _ => reader.formula("draw-if").filter(|_| !(is_at_an_edge && reader.habits.era.edges_ignore_draw_if)),
        },
        active_if: reader.formula("active-if"),
        action: action::read(reader),
        on_enter: if has_field { reader.statements("on-enter") } else { None },
        font,
        font_size,
        label_colors: [
            color::read_or(reader, "label_color", 0xe0e4e8),
            color::read_or(reader, "label_text_color", 0x000000),
        ],
        component: reader.word("cID"),
    })
}

fn kind(reader: &mut Reader) -> ControlKind {
    let mut types = TYPES.to_vec();
    if !reader.habits.interface_is_not_a_type {
        types.extend(INTERFACES.iter().map(|&(name, kind)| (name, Some(kind))));
    }
    if !reader.habits.has_no_latex {
        types.push(("math", Some(ControlKind::MathField)));
    }
    match reader.choice("type", &types) {
        Some(Some(kind)) => kind,
        _ => reader.choice("gui", INTERFACES).unwrap_or(ControlKind::Spinner),
    }
}

fn region(reader: &mut Reader, kind: ControlKind) -> Region {
    let written = reader.choice("region", REGIONS);
    if matches!(kind, ControlKind::Graphic | ControlKind::TextArea | ControlKind::Audio | ControlKind::Video) {
        return Region::Interior;
    }
    match written {
        Some(region) => region,
        None if reader.has("expresion") && !reader.habits.boxed_controls_go_south => Region::Interior,
        None => Region::South,
    }
}

fn label(reader: &mut Reader, id: &str, shows_id: bool) -> Option<Template> {
    match reader.text("name") {
        Some(name) if matches!(name.trim(), "_._" | "_nada_" | "_void_") => None,
        Some(name) => Some(text::parse_template(reader, &name)),
        None => (shows_id || reader.habits.controls_show_their_id).then(|| Template::literal(id)),
    }
}

/// The `value` of an `only_text` field, which is the text itself, less its quotes.
fn literal_value(reader: &mut Reader) -> Unit {
    let written = reader.raw("value");
    let text = written.as_deref().unwrap_or(if reader.habits.text_fields_start_as_zero { "0" } else { "" });
    let inner = ['\'', '|'].iter().find_map(|quote| text.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(text);
    reader.add(Expr { kind: Kind::Text(inner.into()), span: reader.span })
}

/// The `value` of a maths field: its text, or in square brackets an expression that gives it.
fn math_value(reader: &mut Reader) -> Unit {
    match reader.text("value").map(|value| (markup::unbracketed(&value), value.trimmed())) {
        Some((inner, whole)) if inner.len() < whole.len() => reader.compile(&inner),
        _ => literal_value(reader),
    }
}

/// The standard buttons that `bars` asks for. Each is read from the entry that a page would write for it.
pub fn stock_buttons(draft: &mut Draft, bars: &Bars, language: Language, span: Span) -> Vec<Control> {
    // In the order of `Bars::stock`. The English name is also that of the action.
    const NAMES: [(&str, &str); 4] =
        [("about", "créditos"), ("config", "config"), ("init", "inicio"), ("clear", "limpiar")];
    let mut buttons = Vec::new();
    for (index, (english, spanish)) in NAMES.into_iter().enumerate() {
        if !bars.stock[index] {
            continue;
        }
        let name = if language == Language::English { english } else { spanish };
        let (_, size) = draft.habits().era.stock_buttons;
        let entry =
            syntax::made_up_param(&format!("gui='button' name='{name}' action='{english}' font_size='{size}'"), span);
        if let Some(button) = read_entry(draft, Class::Control, &entry, |reader| read(reader, 0)) {
            buttons.push(Control { region: Region::Stock(index), ..button });
        }
    }
    buttons
}
