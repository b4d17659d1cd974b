//! A scene file as a page, if it uses no extension.

use super::html::{escaped, param};
use super::item::Item;
use super::needs;
use super::original::Original;
use crate::diagnostic::{Diagnostic, Hint, Language, Message, Report, Span};
use crate::scene::attributes::{self, AttributeName, ValueKind};
use crate::scene::class::Class;
use crate::scene::entries::color::parse_rgba;
use crate::scene::entries::settings::{USUAL_HEIGHT, USUAL_WIDTH};
use crate::scene::entries::space::SpaceKind;
use crate::scene::generation::{Origin, PARAMS_OF_2017};
use crate::scene::habits::Habits;
use crate::scene::read::{full_anchor_name, is_interface};
use crate::syntax::keywords::{english_name, keyword};
use crate::syntax::{Dialect, Entry, ShortForm};

/// What a page says in its HTML, and a scene file in its `Scene` entry.
struct Frame {
    title: String,
    width: f64,
    height: f64,
}

/// Writes the page, and reports each thing that a page cannot say.
pub fn write(original: &Original, report: &mut Report) -> String {
    let mut frame = Frame { title: String::new(), width: USUAL_WIDTH, height: USUAL_HEIGHT };
    let mut lines = setting_params(original);
    for (class, entry) in original.entries() {
        if let Some(pasted) = &entry.value {
            lines.push(param(&entry.label, pasted));
        } else if class == Class::Scene {
            fill_frame(&mut frame, entry, report);
        } else if class.is_extension() {
            refuse(report, entry.label.span());
        } else {
            lines.extend(entry_param(original, class, entry, report));
        }
    }
    let Frame { title, width, height } = frame;
    let params = lines.join("\n  ");
    let embedded = original.embedded_files();
    let code = if original.is_lesson() { "descinst.DescartesWeb2_0.class" } else { "Descartes" };
    format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <script src=\"descartes-min.js\"></script>\n</head>\n<body>\n\
         <ajs name=\"Descartes\" code=\"{code}\" width=\"{width}\" height=\"{height}\">\n  {params}\n</ajs>\n\
         {embedded}</body>\n</html>\n"
    )
}

fn refuse(report: &mut Report, span: Span) {
    report.push(Diagnostic::error(span, Message::NotForPages).hint(Hint::KeepAsScene));
}

/// The params that come before the scene's own entries.
fn setting_params(original: &Original) -> Vec<String> {
    let settings = &original.scene.settings;
    let (version, needs_param) = Origin::as_in_a_page(original.version(), settings.origin.generation);
    let mut lines = vec![param("Version", &version), param("decimal_symbol", &settings.decimal_symbol)];
    lines.extend(needs_param.then(|| param(PARAMS_OF_2017[0], "yes")));
    if settings.language == Language::English {
        lines.push(param("Language", "english"));
    }
    if !settings.has_panel {
        lines.push(param("editable", "no"));
    }
    if settings.covers {
        lines.push(param("expand", "cover"));
    }
    // Without this param, Descartes leaves no room for the controls along the edges.
    if original.entries().all(|(class, _)| class != Class::Buttons) {
        lines.push(param("Buttons", "about='no' config='no' init='no' clear='no'"));
    }
    lines.extend(original.own_params());
    // Descartes does not start without a space.
    if !original.is_lesson() && original.entries().all(|(class, _)| class != Class::Space) {
        let attributes = match original.scene.spaces[0].kind {
            SpaceKind::Space3d(_) => format!("type='R3' id='{}'", needs::id_of(original, 0).unwrap_or_default()),
            _ => "type='R2' fixed='yes' net='no' net10='no' axes='no'".into(),
        };
        lines.push(param("E_00", &attributes));
    }
    lines
}

/// Takes the size and the title from a `Scene` entry. A page cannot compute them.
fn fill_frame(frame: &mut Frame, entry: &Entry, report: &mut Report) {
    for attribute in &entry.attributes {
        let key = AttributeName::parse(&attribute.name, Dialect::Scene).word;
        match (key.as_str(), attribute.value.trim().parse::<f64>()) {
            ("width", Ok(width)) => frame.width = width.round(),
            ("height", Ok(height)) => frame.height = height.round(),
            ("title", _) if !attribute.value.contains('[') => frame.title = escaped(&attribute.value),
            ("release", _) => {}
            _ if attributes::find(Class::Scene, &key, Dialect::Page).is_some() => {}
            _ => refuse(report, attribute.name.span()),
        }
    }
}

fn entry_param(original: &Original, class: Class, entry: &Entry, report: &mut Report) -> Option<String> {
    let mut items = Vec::new();
    let short_form = entry.short_form.iter().flat_map(long_form);
    items.extend(short_form.filter_map(|(name, value)| page_item(class, name, value)));
    for attribute in &entry.attributes {
        let Some(item) = page_item(class, &attribute.name, &attribute.value) else {
            refuse(report, attribute.name.span());
            return None;
        };
        items.push(item);
    }
    items.extend(spelled_out_defaults(class, &items, &original.scene.habits));
    let label = match entry.label.split_once('_') {
        Some((_, number)) => format!("{}_{number}", class.label()),
        None => class.label().into(),
    };
    let line = |items: &[Item]| {
        param(&label, &items.iter().map(|item| format!("{}='{}' ", item.name, item.value)).collect::<String>())
    };
    if !original.meaning(entry).is_some_and(|meaning| original.keeps(&meaning, &line(&items))) {
        refuse(report, entry.label.span());
    }
    items.extend(needs::attributes(original, class, entry.label.span(), &items));
    Some(line(&items))
}

/// The attributes with which a page says what a short form does.
fn long_form(form: &ShortForm) -> Vec<(&'static str, &str)> {
    match form {
        ShortForm::Constant { id, value } => vec![("id", id), ("constant", "yes"), ("expresion", value)],
        ShortForm::Formula { id, value } => vec![("id", id), ("expresion", value)],
        ShortForm::Item { id } => vec![("id", id)],
        ShortForm::Function { id, body } => vec![("id", id), ("algorithm", "yes"), ("do", body)],
        ShortForm::Algorithm { id, always, body } => {
            let evaluate = if *always { "always" } else { "only-once" };
            vec![("algorithm", "yes"), ("evaluate", evaluate), ("id", id), ("do", body)]
        }
        ShortForm::When { id, condition, body } => vec![
            ("id", id),
            ("event", "yes"),
            ("execution", "alternate"),
            ("action", "calculate"),
            ("condition", condition),
            ("parameter", body),
        ],
    }
}

/// An attribute as a page writes it, or `None` if it is an extension.
fn page_item(class: Class, name: &str, value: &str) -> Option<Item> {
    let key = AttributeName::parse(name, Dialect::Scene).word;
    let value = page_value(class, &key, value).replace('\'', "&squot;");
    let is_extension = attributes::find(class, &key, Dialect::Scene).is_some_and(|row| row.is_extension);
    if is_extension || (key == "render" && value == "depth") {
        return None;
    }
    let name = if class == Class::Control && key == "type" && is_interface(&english_name(&value, Dialect::Page)) {
        "gui".into()
    } else if AttributeName::parse(name, Dialect::Page).word == key {
        name.into()
    } else {
        key.clone()
    };
    Some(Item { key, name, value })
}

/// A value on one line, and in a spelling that pages know.
fn page_value(class: Class, key: &str, value: &str) -> String {
    use ValueKind::*;
    let word = value.trim();
    let is_page_keyword = keyword(word, Dialect::Page).is_some();
    let joined_by = |separator| value.lines().map(str::trim).collect::<Vec<_>>().join(separator);
    match attributes::find(class, key, Dialect::Scene).and_then(|row| row.kind) {
        Some(Keyword) if !is_page_keyword => english_name(word, Dialect::Scene),
        Some(YesNo) if word == "1" => "yes".into(),
        Some(YesNo) if !is_page_keyword => english_name(&word.to_lowercase(), Dialect::Scene),
        Some(Anchor) => full_anchor_name(word).unwrap_or(word).into(),
        Some(Color | ColorOrNo | ColorOrYes) if parse_rgba(word).is_some() => word.trim_start_matches('#').into(),
        Some(Statements | StatementsOrText) if word.starts_with('{') => {
            joined_by("\\n").trim_matches(['{', '}']).into()
        }
        _ if !value.contains('\n') => value.into(),
        Some(Statements | StatementsOrText | Text) => joined_by("\\n"),
        _ => joined_by(" "),
    }
}

/// The attributes that an entry leaves to the defaults of `habits`, where a page has other defaults.
fn spelled_out_defaults(class: Class, items: &[Item], habits: &Habits) -> Vec<Item> {
    let value_of =
        |key: &str| items.iter().find(|item| item.key == key).map(|item| english_name(&item.value, Dialect::Page));
    let has = |key| value_of(key).is_some();
    let says = |key, word| value_of(key).is_some_and(|value| value == word);
    let mut defaults = Vec::new();
    let mut spell_out = |key: &'static str, value: &str| {
        if !has(key) {
            defaults.push(Item { key: key.into(), name: key.into(), value: value.into() });
        }
    };
    if class == Class::Control {
        if has("expresion") && !habits.boxed_controls_go_south {
            spell_out("region", "interior");
        }
        if has("answer") && !habits.answer_needs_evaluate {
            spell_out("evaluate", "yes");
        }
        if says("only_text", "yes") && !habits.text_fields_start_as_zero {
            spell_out("value", "");
        }
    }
    if matches!(class, Class::Auxiliary | Class::Control) && has("parameter") && !habits.parameter_needs_action {
        spell_out("action", "calculate");
    }
    if class == Class::Auxiliary && !habits.algorithm_needs_evaluate {
        if says("algorithm", "yes") && value_of("id").is_some_and(|id| !id.ends_with(')')) {
            spell_out("evaluate", "only-once");
        }
        if says("event", "yes") {
            spell_out("execution", "only-once");
        }
    }
    if class == Class::Space && says("net", "no") && !habits.coarse_grid_outlives_fine {
        spell_out("net10", "no");
    }
    defaults
}
