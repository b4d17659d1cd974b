//! Reads what each kind of control has of its own.

use super::button;
use crate::diagnostic::Message;
use crate::holds;
use crate::scene::code::Unit;
use crate::scene::code::{Method, Var};
use crate::scene::entries::answer::Answer;
use crate::scene::entries::control::{Arrows, Constraint, Handle, Media, MenuOption, Range, Widget, option_parts};
use crate::scene::entries::text::Template;
use crate::scene::entries::theme::Role;
use crate::scene::key::ControlKind;
use crate::scene::read::reader::{Choices, Reader};
use crate::scene::read::{answer, color, drawing, file_name, text};
use crate::scene::read::{labels, points};
use crate::syntax::markup::unbracketed;
use crate::syntax::{self, Binary, Kind, Name, latex, rtf};

const ARROWS: &Choices<Arrows> = &[
    ("v_left", Arrows::StackedLeft),
    ("v_right", Arrows::StackedRight),
    ("h_left", Arrows::Left),
    ("h_right", Arrows::Right),
    ("h_left_right", Arrows::Around),
];

/// Reads the widget of the control `id`, which will be the scene's control number `index`.
pub fn read(reader: &mut Reader, kind: ControlKind, id: &str, index: usize) -> Widget {
    let widget = match kind {
        ControlKind::Spinner => Widget::Spinner {
            arrows: reader.choice("btn_pos", ARROWS).unwrap_or(Arrows::StackedLeft),
            range: range(reader),
            images: ["image_inc", "image_dec"].map(|key| file_name::read_media(reader, key)),
        },
        ControlKind::TextField => field(reader, id),
        ControlKind::MathField => math_field(reader, id),
        ControlKind::Menu => menu(reader, id, index),
        ControlKind::Scrollbar | ControlKind::Slider => bar(reader, kind),
        ControlKind::Button => Widget::Button(Box::new(button::read(reader))),
        ControlKind::Checkbox => Widget::Checkbox {
            on_right: reader.says("position", "right"),
            group: reader.identifier("radio_group").map(|group| reader.var(&group)),
        },
        ControlKind::TextArea => text_area(reader, id, index),
        ControlKind::Graphic => Widget::Handle(Box::new(handle(reader, id))),
        ControlKind::Audio | ControlKind::Video => Widget::Media(media(reader, kind, id, index)),
    };
    reader.draft.code.uses.ranges.extend(widget.range().map(|range| [range.min, range.max]));
    widget
}

fn range(reader: &mut Reader) -> Range {
    const USUAL_STEP: f64 = 0.1;
    let plain_number = |reader: &mut Reader, key| reader.word(key)?.parse::<f64>().ok();
    Range {
        min: reader.number("min", f64::NEG_INFINITY),
        max: reader.number("max", f64::INFINITY),
        step: match plain_number(reader, "incr") {
            Some(0.0) => reader.constant(USUAL_STEP),
            _ => reader.number("incr", USUAL_STEP),
        },
        discrete: reader.flag("discrete"),
        widens_decimals: !reader.has("decimals") && !reader.habits.controls_round_blindly,
        has_firm_limits: !reader.habits.controls_round_blindly,
        exponential: plain_number(reader, "exponential-if").is_some_and(|number| number != 0.0),
        shows_field: reader.optional_flag("visible").unwrap_or(true),
    }
}

/// The two spellings of the variable that tells whether a control is in use.
fn active_vars(reader: &mut Reader, id: &str) -> [Var; 2] {
    ["activo", "active"].map(|name| reader.var_of(id, name))
}

fn field(reader: &mut Reader, id: &str) -> Widget {
    let written_only_text = reader.optional_flag("only_text");
    let is_judged = reader.optional_flag("evaluate").unwrap_or(!reader.habits.answer_needs_evaluate);
    let answer = if is_judged { answer::of_field(reader, id, written_only_text) } else { None };
    let has_text_answer = answer.as_ref().is_some_and(|field| matches!(field.answer, Answer::Texts(_)));
    let only_text = written_only_text.unwrap_or(has_text_answer);
    Widget::Field { range: range(reader), only_text, answer, active: active_vars(reader, id), math: None }
}

fn math_field(reader: &mut Reader, id: &str) -> Widget {
    let math = holds::LATEX.then(|| answer::of_math_field(reader, id));
    Widget::Field { range: range(reader), only_text: true, answer: None, active: active_vars(reader, id), math }
}

fn menu(reader: &mut Reader, id: &str, index: usize) -> Widget {
    reader.add_method(id, "setOptions", Method::SetOptions(index));
    reader.skip("evaluate");
    let answer = answer::of_menu(reader).map(|answer| (answer, reader.var_of(id, "ok")));
    Widget::Menu { range: range(reader), options: options(reader), chosen_text: reader.var_of(id, "txt"), answer }
}

/// Reads `text[value],…`.
fn options(reader: &mut Reader) -> Vec<MenuOption> {
    let Some(list) = reader.text("options") else { return Vec::new() };
    let formulas = if reader.habits.has_no_latex { Vec::new() } else { latex::formulas(&list) };
    let mut depth = 0;
    let mut next = 0;
    let items = list.split(|character: char| {
        let is_in_formula = formulas.iter().any(|formula| formula.contains(&next));
        next += character.len_utf8();
        match character {
            _ if is_in_formula => return false,
            '[' => depth += 1,
            ']' => depth -= 1,
            _ => {}
        }
        character == ',' && depth <= 0
    });
    let mut options = Vec::new();
    for (index, item) in items.enumerate() {
        let (words, value) = option_parts(item, index);
        let words = list.part(words.trim());
        let is_computed =
            unbracketed(&words).len() < words.len() || (!formulas.is_empty() && words.contains(latex::OPEN));
        let text = if is_computed {
            text::parse_template(reader, &words)
        } else {
            Template::literal(&syntax::option_text(&words))
        };
        options.push(MenuOption { text, value });
    }
    options
}

fn bar(reader: &mut Reader, kind: ControlKind) -> Widget {
    let is_slider = kind == ControlKind::Slider || reader.draft.flow.is_some();
    let track = reader.draft.usual_color(Role::Line, if is_slider { 0x222222 } else { 0xe0e4e8 });
    let thumb = reader.draft.usual_color(Role::Accent, if is_slider { 0xf0f8ff } else { 0x182c61 });
    let colors = [color::read_or(reader, "color", track), color::read_or(reader, "int-colour", thumb)];
    // A bar cannot be endless.
    let mut range = range(reader);
    if !reader.has("min") {
        range.min = reader.constant(0.0);
    }
    if !reader.has("max") {
        range.max = reader.constant(100.0);
    }
    Widget::Bar { range, is_slider, colors }
}

fn text_area(reader: &mut Reader, id: &str, index: usize) -> Widget {
    reader.add_method(id, "insertAtCursor", Method::InsertAtCursor(index));
    reader.add_method(id, "scrollTo", Method::ScrollTo(index));
    reader.add_method(id, "update", Method::Nothing);
    let mut plain = |key| reader.text(key).map(|text| Name::from(rtf::plain(&text)));
    Widget::Area { text: plain("text").unwrap_or_default(), answer: plain("answer") }
}

fn handle(reader: &mut Reader, id: &str) -> Handle {
    let (ring, disc) =
        (reader.draft.usual_color(Role::Ink, 0x222222), reader.draft.usual_color(Role::Highlight, 0xcc0022));
    let text = text::template(reader, "text");
    Handle {
        position: ["x", "y"].map(|name| reader.var_of(id, name)),
        active: active_vars(reader, id),
        size: reader.size("size", 4.0, 9.0),
        colors: [color::read_or(reader, "color", ring), color::read_or(reader, "int-colour", disc)],
        image: file_name::read_media(reader, "image"),
        label: match &text {
            Some(template) => labels::of_point(reader, template.clone()),
            None => labels::name(reader, id),
        },
        text,
        snap: if reader.says("snap", "yes") { Some(reader.constant(1.0)) } else { snap_step(reader) },
        trace: color::read(reader, "trace"),
        constraint: constraint(reader),
    }
}

fn snap_step(reader: &mut Reader) -> Option<Unit> {
    if reader.says("snap", "no") { None } else { reader.formula("snap") }
}

fn constraint(reader: &mut Reader) -> Option<Constraint> {
    let tree = points::listed(reader, "constraint").or_else(|| reader.tree("constraint"))?;
    let compares =
        matches!(tree.kind, Kind::Binary(operator, _) if operator.is_comparison() && operator != Binary::Differ);
    if !compares && reader.habits.constraints_must_compare {
        return None;
    }
    let sign = match tree.kind {
        Kind::Binary(Binary::Less | Binary::AtMost, _) => Some(-1.0),
        Kind::Binary(Binary::Greater | Binary::AtLeast, _) => Some(1.0),
        _ => None,
    };
    Some(Constraint { equation: drawing::equation(reader, tree), sign, may_be_a_figure: !compares })
}

fn media(reader: &mut Reader, kind: ControlKind, id: &str, index: usize) -> Media {
    reader.add_method(id, "play", Method::Play(index));
    reader.add_method(id, "pause", Method::Pause(index));
    reader.add_method(id, "stop", Method::Stop(index));
    reader.add_method(id, "currentTime", Method::Seek(index));
    let is_video = kind == ControlKind::Video;
    if is_video && !cfg!(target_arch = "wasm32") {
        reader.warn(reader.span, Message::NeedsBrowser { feature: "video".into() }, None);
    }
    Media {
        file: if is_video { file_name::read(reader, "file") } else { file_name::read_media(reader, "file") },
        is_video,
        autoplay: reader.flag("autoplay"),
        repeats: reader.flag("loop"),
        playing: reader.var_of(id, "playing"),
        time: reader.var_of(id, "currentTime"),
        duration: reader.var_of(id, "duration"),
    }
}
