//! A page in the spelling of scene files, in its author's own keywords.

use super::html::param;
use super::item::Item;
use super::original::{Meaning, Original};
use crate::diagnostic::Language;
use crate::scene::attributes::{self, AttributeName, ValueKind};
use crate::scene::class::Class;
use crate::scene::entries::settings::{USUAL_HEIGHT, USUAL_WIDTH};
use crate::scene::generation::RELEASES;
use crate::syntax::keywords::keyword;
use crate::syntax::{Dialect, Entry};

const LINE_WIDTH: usize = 118;
/// The most characters that a block may have on one line.
const SHORT_BLOCK: usize = 80;
/// What starts a further line of an entry.
const INDENT: &str = "\n       ";

/// Writes the scene file. An entry that depends on a page's leniency stays a `<param>` line.
pub fn write(original: &Original) -> String {
    let mut text = scene_line(original);
    for line in original.own_params() {
        text += &format!("\n{line}");
    }
    let mut previous_class = None;
    for (class, entry) in original.entries() {
        text += if previous_class == Some(class) { "\n" } else { "\n\n" };
        previous_class = Some(class);
        text += &rewritten(original, class, entry)
            .unwrap_or_else(|| param(&entry.label, entry.value.as_deref().unwrap_or_default()));
    }
    text + "\n" + &original.embedded_files()
}

fn scene_line(original: &Original) -> String {
    let settings = &original.scene.settings;
    let width = original.applet.width.unwrap_or(USUAL_WIDTH);
    let height = original.applet.height.unwrap_or(USUAL_HEIGHT);
    let mut line = format!("Scene width={width} height={height} Version={}", original.version());
    if let Some((year, _)) = RELEASES.iter().find(|(_, own)| *own == settings.origin.generation) {
        line += &format!(" release={year}");
    }
    if &*settings.decimal_symbol != "." {
        line += &format!(" decimal_symbol={}", quoted(&settings.decimal_symbol));
    }
    if settings.language == Language::English {
        line += " Language=english";
    }
    if !settings.has_panel {
        line += " editable=no";
    }
    if settings.covers {
        line += " expand=cover";
    }
    line
}

/// The briefest form of an entry that means the same, if any does.
fn rewritten(original: &Original, class: Class, entry: &Entry) -> Option<String> {
    let meaning = original.meaning(entry)?;
    let items = effective_items(class, entry, &meaning);
    let label = if class == Class::Space && !entry.label.contains('_') { "E_00" } else { &entry.label };
    let label: String = label.chars().filter(|c| c.is_alphanumeric() || "_.".contains(*c)).collect();
    let mut forms = if class == Class::Auxiliary { short_forms(&label, &items) } else { Vec::new() };
    forms.push(long_form(&label, &items));
    let form = forms.into_iter().find(|form| original.keeps(&meaning, form))?;
    Some(comment(entry) + &form)
}

/// The entry's `info` as a comment line, or nothing.
fn comment(entry: &Entry) -> String {
    let info = entry.attributes.iter().rfind(|attribute| {
        !attribute.value.trim().is_empty() && AttributeName::parse(&attribute.name, Dialect::Page).word == "info"
    });
    info.map(|info| format!("# {}\n", info.value.trim().replace('\n', " "))).unwrap_or_default()
}

/// The attributes of an entry that have an effect.
fn effective_items(class: Class, entry: &Entry, meaning: &Meaning) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for attribute in &entry.attributes {
        let key = AttributeName::parse(&attribute.name, Dialect::Page).word;
        // The editor of Descartes writes `parámetro.fuente` and the like, which no player reads.
        let is_editors = attribute.name.contains('.') && !matches!(key.as_str(), "interval" | "steps" | "O.x" | "O.y");
        // An attribute replaces an earlier one of its name, though each variable has its own `interval` and `steps`.
        items.retain(|earlier| match earlier.key.as_str() {
            "interval" | "steps" => earlier.name != *attribute.name,
            _ => earlier.key != key || is_editors,
        });
        let kind = attributes::find(class, &key, Dialect::Page).and_then(|row| row.kind);
        let counts_when_empty = matches!(key.as_str(), "net" | "net10" | "axes" | "value");
        let says_something = counts_when_empty || !attribute.value.trim().is_empty();
        if kind.is_some() && !is_editors && says_something && !meaning.unused.contains(&attribute.name.span()) {
            let holds_statements =
                kind.is_some_and(ValueKind::holds_statements) || (class == Class::Auxiliary && key == "expresion");
            let value = attribute.value.replace('\n', if holds_statements { ";" } else { " " });
            items.push(Item { key, name: attribute.name.to_string(), value });
        }
    }
    items
}

/// A value as an attribute takes it: bare if it can be.
fn quoted(value: &str) -> String {
    let count = |brackets: [char; 2]| value.matches(brackets).count();
    let is_bare = !value.is_empty()
        && !value.contains(|c: char| c.is_whitespace() || "\"'{}#“”‘’".contains(c))
        && count(['(', '[']) == count([')', ']']);
    if is_bare { value.into() } else { format!("\"{}\"", value.replace('"', "\"\"")) }
}

/// An entry as a label and `name=value` pairs, over as many lines as it needs.
fn long_form(label: &str, items: &[Item]) -> String {
    let mut text = label.to_owned();
    for item in items {
        let attribute = format!("{}={}", item.name.replace(' ', "_"), quoted(&item.value));
        let line_length = text.rsplit('\n').next().unwrap_or_default().chars().count();
        let is_full = line_length > INDENT.len() + 4 && line_length + attribute.chars().count() >= LINE_WIDTH;
        text += if is_full { INDENT } else { " " };
        text += &attribute;
    }
    text
}

/// Ways to write an auxiliary briefly, of which one may mean the same.
fn short_forms(label: &str, items: &[Item]) -> Vec<String> {
    let value = |key: &str| items.iter().rfind(|item| item.key == key).map_or("", |item| item.value.trim());
    // `editable` and `file` add no code, so their loss would not be noticed.
    if keyword(value("editable"), Dialect::Page) == Some("yes") || !value("file").is_empty() {
        return Vec::new();
    }
    let head = format!("{label} {}", value("id"));
    let result = value("expresion");
    let block = block(&[statements(value("init")), statements(value("do"))].concat());
    vec![
        format!("{head} := {result}"),
        format!("{head} = {result}"),
        format!("{head} {block}"),
        format!("{head} always {block}"),
    ]
}

fn block(statements: &[String]) -> String {
    let one_line = statements.join("; ");
    if one_line.len() < SHORT_BLOCK {
        format!("{{ {one_line} }}")
    } else {
        format!("{{{INDENT}{}\n     }}", statements.join(INDENT))
    }
}

/// The statements of an attribute, one by one.
fn statements(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = text.split('\'').map(Into::into).collect();
    for outside_quotes in parts.iter_mut().step_by(2) {
        *outside_quotes = outside_quotes.replace("\\n", "\n").replace(';', "\n");
    }
    parts.join("'").lines().map(str::trim).filter(|line| !line.is_empty()).map(Into::into).collect()
}
