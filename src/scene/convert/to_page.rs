//! A scene file as a page, if it uses no extension.

use super::{Converter, escaped, key_of, param};
use crate::diagnostic::{Diagnostic, Hint, Language, Message, Report, Span};
use crate::scene::attributes;
use crate::scene::build::class_of;
use crate::scene::color::parse_rgba;
use crate::scene::reader::english;
use crate::scene::text::anchor_name;
use crate::syntax::keywords::keyword;
use crate::syntax::{Attribute, Dialect, Entry};

/// The attributes whose value is a keyword.
const CHOICES: &str =
    "type gui region action evaluate execution bg_display render model position align lineDash btn_pos";
const INTERFACES: &str = "spinner textfield menu scrollbar slider button";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

fn refuse(report: &mut Report, span: Span) {
    report.push(Diagnostic::error(span, Message::NotForPages).hint(Hint::KeepAsScene));
}

fn page_value(class: &str, key: &str, attribute: &Attribute) -> String {
    let (value, row) = (&*attribute.value, attributes::find(class, key, Dialect::Scene));
    let is_of_kind = |kind| row.is_some_and(|row| row.value.starts_with(kind));
    let lines = |separator| value.lines().map(str::trim).collect::<Vec<_>>().join(separator);
    let value = match value.trim() {
        word if is_among(key, CHOICES) && keyword(word, Dialect::Page).is_none() => english(word, Dialect::Scene),
        word if is_of_kind("yes/no") && keyword(word, Dialect::Page).is_none() => {
            if word == "1" {
                "yes".into()
            } else {
                english(&word.to_lowercase(), Dialect::Scene)
            }
        }
        word if is_among(key, "anchor text_align image_align") => anchor_name(word).unwrap_or(word).into(),
        word if is_of_kind("colour") && parse_rgba(word).is_some() => word.trim_start_matches('#').into(),
        word if is_among(key, "init do parameter") && word.starts_with('{') => {
            lines("\\n").trim_matches(['{', '}']).into()
        }
        _ if !value.contains('\n') => value.into(),
        _ if is_among(key, "init do parameter text name") => lines("\\n"),
        _ => lines(" "),
    };
    value.replace('\'', "&squot;")
}

impl Converter<'_> {
    /// Our own defaults, where a page has others.
    fn spell_out_defaults(&self, class: &str, items: &mut Vec<(String, String, String)>) {
        let value =
            |key: &str| items.iter().find(|(own, ..)| own == key).map(|(.., value)| english(value, Dialect::Page));
        let is = |key: &str, word: &str| value(key).is_some_and(|value| value == word);
        let defaults = [
            (class == "C" && value("expresion").is_some(), "region", "interior"),
            (class == "C" && value("answer").is_some(), "evaluate", "yes"),
            (class == "C" && is("only_text", "yes"), "value", ""),
            (matches!(class, "A" | "C") && value("parameter").is_some(), "action", "calculate"),
            (
                class == "A" && is("algorithm", "yes") && value("id").is_some_and(|id| !id.ends_with(')')),
                "evaluate",
                "only-once",
            ),
            (class == "A" && is("event", "yes"), "execution", "only-once"),
            (class == "E" && is("net", "no"), "net10", "no"),
        ];
        let lacking: Vec<_> = defaults
            .into_iter()
            .filter(|(applies, key, _)| *applies && self.scene.settings.is_native && value(key).is_none())
            .collect();
        items.extend(lacking.into_iter().map(|(_, key, value)| (key.into(), key.into(), value.into())));
    }

    fn page_entry(&self, class: &str, entry: &Entry, report: &mut Report) -> Option<String> {
        let mut items = Vec::new();
        for attribute in &entry.attributes {
            let key = key_of(attribute, Dialect::Scene);
            let value = page_value(class, &key, attribute);
            if attributes::find(class, &key, Dialect::Scene).is_some_and(|row| row.is_extension)
                || (key.as_str(), value.as_str()) == ("render", "depth")
            {
                refuse(report, attribute.name.span());
                return None;
            }
            let name = match key_of(attribute, Dialect::Page) {
                _ if class == "C" && key == "type" && is_among(&english(&value, Dialect::Page), INTERFACES) => {
                    "gui".into()
                }
                own if own == key => attribute.name.to_string(),
                _ => key.clone(),
            };
            items.push((key, name, value));
        }
        self.spell_out_defaults(class, &mut items);
        let label = entry.label.split_once('_').map_or(class.into(), |(_, number)| format!("{class}_{number}"));
        let line =
            param(&label, &items.iter().map(|(_, name, value)| format!("{name}='{value}' ")).collect::<String>());
        if !self.meaning(entry).is_some_and(|meaning| self.keeps(&meaning, &line)) {
            refuse(report, entry.label.span());
        }
        Some(line)
    }

    pub(super) fn page(&self, report: &mut Report) -> String {
        let settings = &self.scene.settings;
        let (mut sides, mut title) = ([970.0, 550.0], String::new());
        let mut lines =
            vec![param("Version", &settings.version.to_string()), param("decimal_symbol", &settings.decimal_symbol)];
        let others = [
            (settings.language == Language::English, "Language", "english"),
            (!settings.has_panel, "editable", "no"),
            (settings.covers, "expand", "cover"),
        ];
        lines.extend(others.into_iter().filter(|(applies, ..)| *applies).map(|(_, name, value)| param(name, value)));
        // The reference player does not start without a space.
        if self.applet.entries.iter().all(|entry| class_of(entry) != Some("E")) {
            let is_3d = matches!(self.scene.spaces[0].kind, crate::scene::space::SpaceKind::Space3d(_));
            lines.push(param(
                "E_00",
                if is_3d { "type='R3'" } else { "type='R2' fixed='yes' net='no' net10='no' axes='no'" },
            ));
        }
        for (entry, class) in self.applet.entries.iter().filter_map(|entry| Some((entry, class_of(entry)?))) {
            match (&entry.value, class) {
                (Some(value), _) => lines.push(param(&entry.label, value)),
                (_, "K" | "D") => refuse(report, entry.label.span()),
                (_, "Scene") => {
                    for attribute in &entry.attributes {
                        match (key_of(attribute, Dialect::Scene).as_str(), attribute.value.trim().parse::<f64>()) {
                            (key @ ("width" | "height"), Ok(side)) => {
                                sides[usize::from(key == "height")] = side.round()
                            }
                            ("title", _) if !attribute.value.contains('[') => title = escaped(&attribute.value),
                            (key, _) if attributes::find(class, key, Dialect::Page).is_some() => {}
                            _ => refuse(report, attribute.name.span()),
                        }
                    }
                }
                _ => lines.extend(self.page_entry(class, entry, report)),
            }
        }
        let ([width, height], lines, embedded) = (sides, lines.join("\n  "), self.embedded());
        format!(
            "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<script src=\"descartes-min.js\"></script>\n</head>\n<body>\n\
             <ajs name=\"Descartes\" code=\"Descartes\" width=\"{width}\" height=\"{height}\">\n  {lines}\n</ajs>\n{embedded}</body>\n</html>\n"
        )
    }
}
