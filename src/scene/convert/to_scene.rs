//! A page in the spelling of scene files, in its author's own keywords.

use std::collections::HashMap;

use super::{Converter, key_of, param};
use crate::diagnostic::Language;
use crate::scene::attributes;
use crate::scene::build::class_of;
use crate::syntax::keywords::keyword;
use crate::syntax::{Dialect, Entry};

const LINE_WIDTH: usize = 118;
const INDENT: &str = "\n       ";

/// An attribute's English name, its name as written, and its value.
type Item = (String, String, String);

fn quoted(value: &str) -> String {
    let count = |brackets: [char; 2]| value.matches(brackets).count();
    let is_bare = !value.is_empty()
        && !value.contains(|c: char| c.is_whitespace() || "\"'{}#“”‘’".contains(c))
        && count(['(', '[']) == count([')', ']']);
    if is_bare { value.into() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}

/// The statements of a field, one by one.
fn statements(text: &str) -> Vec<String> {
    let marked = text
        .split('\'')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.replace("\\n", "\n").replace(';', "\n") } else { part.into() });
    marked
        .collect::<Vec<_>>()
        .join("'")
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(Into::into)
        .collect()
}

fn long_form(label: &str, items: &[Item]) -> String {
    let mut text = label.to_owned();
    for (_, name, value) in items {
        let attribute = format!("{}={}", name.replace(' ', "_"), quoted(value));
        let line = text.rsplit('\n').next().unwrap_or_default().chars().count();
        text += if line > INDENT.len() + 4 && line + attribute.chars().count() >= LINE_WIDTH { INDENT } else { " " };
        text += &attribute;
    }
    text
}

/// Ways to write an auxiliary briefly, of which one may mean the same.
fn short_forms(label: &str, items: &[Item]) -> Vec<String> {
    let values: HashMap<_, _> = items.iter().map(|(key, _, value)| (key.as_str(), value.trim())).collect();
    let value = |key| values.get(key).copied().unwrap_or_default();
    let (id, result) = (value("id"), value("expresion"));
    let lines: Vec<_> = [value("init"), value("do")].into_iter().flat_map(statements).collect();
    let block = if lines.join("; ").len() < 80 {
        format!("{{ {} }}", lines.join("; "))
    } else {
        format!("{{{INDENT}{}\n     }}", lines.join(INDENT))
    };
    let forms = [format!(":= {result}"), format!("= {result}"), block.clone(), format!("always {block}")];
    forms
        .into_iter()
        .filter(|_| keyword(value("editable"), Dialect::Page) != Some("yes") && value("file").is_empty())
        .map(|form| format!("{label} {id} {form}"))
        .collect()
}

impl Converter<'_> {
    /// `None` if it depends on a page's leniency.
    fn scene_entry(&self, class: &str, entry: &Entry) -> Option<String> {
        let meaning = self.meaning(entry)?;
        let (mut items, mut comment): (Vec<Item>, _) = (Vec::new(), String::new());
        for attribute in &entry.attributes {
            let (key, value) = (key_of(attribute, Dialect::Page), attribute.value.to_string());
            let is_known = attributes::find(class, &key, Dialect::Page).is_some_and(|row| !row.is_inert);
            let is_owned =
                attribute.name.contains('.') && !matches!(key.as_str(), "interval" | "steps" | "O.x" | "O.y");
            if key == "info" && !value.trim().is_empty() {
                comment = format!("# {}\n", value.trim().replace('\n', " "));
            }
            items.retain(|(own, name, _)| {
                if matches!(own.as_str(), "interval" | "steps") {
                    *name != *attribute.name
                } else {
                    *own != key || is_owned
                }
            });
            let means_something =
                !value.trim().is_empty() || matches!(key.as_str(), "net" | "net10" | "axes" | "value");
            if is_known && !is_owned && means_something && !meaning.unused.contains(&attribute.name.span()) {
                let holds_statements =
                    matches!(key.as_str(), "init" | "do" | "parameter") || (class == "A" && key == "expresion");
                items.push((
                    key,
                    attribute.name.to_string(),
                    value.replace('\n', if holds_statements { ";" } else { " " }),
                ));
            }
        }
        let label: String = entry.label.chars().filter(|c| c.is_alphanumeric() || "_.".contains(*c)).collect();
        let forms = if class == "A" { short_forms(&label, &items) } else { Vec::new() };
        forms
            .into_iter()
            .chain([long_form(&label, &items)])
            .find(|text| self.keeps(&meaning, text))
            .map(|text| comment + &text)
    }

    pub(super) fn scene_file(&self) -> String {
        let settings = &self.scene.settings;
        let sides = [("width", self.applet.width.unwrap_or(970.0)), ("height", self.applet.height.unwrap_or(550.0))];
        let mut text = format!(
            "Scene {} Version={}",
            sides.map(|(name, side)| format!("{name}={side}")).join(" "),
            settings.version
        );
        let others = [
            (&*settings.decimal_symbol != ".", format!(" decimal_symbol={}", quoted(&settings.decimal_symbol))),
            (settings.language == Language::English, " Language=english".into()),
            (!settings.has_panel, " editable=no".into()),
            (settings.covers, " expand=cover".into()),
        ];
        text.extend(others.into_iter().filter(|(applies, _)| *applies).map(|(_, attribute)| attribute));
        let mut before = "";
        for (entry, class) in self.applet.entries.iter().filter_map(|entry| Some((entry, class_of(entry)?))) {
            text += if std::mem::replace(&mut before, class) == class { "\n" } else { "\n\n" };
            text += &self
                .scene_entry(class, entry)
                .unwrap_or_else(|| param(&entry.label, entry.value.as_deref().unwrap_or_default()));
        }
        text + "\n" + &self.embedded()
    }
}
