//! The attributes that one entry was given, under their English names, and which of them have been read.

use crate::diagnostic::{Diagnostic, Hint, Message, Precedence, Report, Span, suggest};
use crate::scene::attributes::{self, AttributeName, ValueKind};
use crate::scene::class::Class;
use crate::scene::habits::Habits;
use crate::syntax::keywords::{english_name, spellings};
use crate::syntax::{Attribute, Dialect, Entry, Snippet};

#[derive(Clone)]
struct Item {
    /// The English name, after the variable of `s.steps` if it has one.
    key: String,
    attribute: Attribute,
    kind: Option<ValueKind>,
    is_used: bool,
}

/// The known attributes of an entry. Of two with one name, the later counts.
#[derive(Clone)]
pub struct Given {
    items: Vec<Item>,
    /// The span of an entry with a syntax error, if that is this entry or one that it borrows from.
    pub damaged_entry: Option<Span>,
}

impl Given {
    /// Looks up each attribute of an entry, and reports those that are unknown or repeated.
    pub fn of(class: Class, entry: &Entry, habits: &Habits, report: &mut Report) -> Self {
        let mut items: Vec<Item> = Vec::new();
        for attribute in &entry.attributes {
            let AttributeName { owner, word } = AttributeName::parse(&attribute.name, entry.dialect);
            // The editor of Descartes writes `parámetro.fuente` and the like, which no player reads.
            if !owner.is_empty() && word == "font" {
                continue;
            }
            let owner_fits = owner.is_empty() || matches!(word.as_str(), "interval" | "steps" | "count");
            let Some(row) = attributes::find(class, &word, entry.dialect).filter(|_| owner_fits) else {
                let warning = unknown_attribute(class, &attribute.name, owner, entry.dialect);
                report.push(warning.damaging(attribute.name.span().to(attribute.value.span()), Precedence::Attribute));
                continue;
            };
            let key = format!("{owner}{word}");
            if let Some(index) = items.iter().position(|item| item.key == key) {
                let earlier = items.remove(index).attribute.name;
                if !habits.ignores_idle_attributes {
                    let message = Message::RepeatedAttribute { name: earlier.to_string() };
                    report.push(Diagnostic::warning(earlier.span(), message));
                }
            }
            items.push(Item { key, attribute: attribute.clone(), kind: row.kind, is_used: row.kind.is_none() });
        }
        Self { items, damaged_entry: entry.has_errors.then_some(entry.span) }
    }

    /// Looks at an attribute without marking it as read.
    pub fn peek(&self, key: &str) -> Option<&Attribute> {
        self.items.iter().find(|item| item.key == key).map(|item| &item.attribute)
    }

    pub fn kind(&self, key: &str) -> Option<ValueKind> {
        self.items.iter().find(|item| item.key == key)?.kind
    }

    /// Gives an attribute's value, and marks the attribute as read.
    pub fn read(&mut self, key: &str) -> Option<Snippet> {
        let item = self.items.iter_mut().find(|item| item.key == key)?;
        item.is_used = true;
        Some(item.attribute.value.clone())
    }

    pub fn mark_all_read(&mut self) {
        for item in &mut self.items {
            item.is_used = true;
        }
    }

    /// The attributes that have not been read.
    pub fn unread(&self) -> impl Iterator<Item = &Attribute> {
        self.items.iter().filter(|item| !item.is_used).map(|item| &item.attribute)
    }

    /// Copies from `model` the attributes that this entry lacks, except the `id`. They are marked as read.
    pub fn borrow_from(&mut self, model: &Given) {
        self.damaged_entry = self.damaged_entry.or(model.damaged_entry);
        for item in &model.items {
            if item.key != "id" && self.peek(&item.key).is_none() {
                self.items.push(Item { is_used: true, ..item.clone() });
            }
        }
    }
}

fn unknown_attribute(class: Class, name: &Snippet, owner: &str, dialect: Dialect) -> Diagnostic {
    let shown: String = name.trim().chars().take(40).collect();
    let hint = if name.contains(['\'', '\n', '\t']) {
        Some(Hint::StrayCharacters)
    } else if class == Class::Control && shown.starts_with("on-") {
        Some(Hint::Write { example: "parameter=\"n = n + 1\"" })
    } else if attributes::find(class, &english_name(&shown, Dialect::Scene), Dialect::Scene).is_some() {
        Some(Hint::OnlyInSceneFiles)
    } else {
        let known = known_spellings(class, owner, dialect);
        // Another form of the word, such as `carry` for `carries`, may be too far from it to pass for a typo.
        let stem = shown.get(..owner.len() + 4).filter(|_| dialect == Dialect::Scene);
        let same_stem = || {
            known
                .iter()
                .filter(|known| stem.is_some_and(|stem| known.starts_with(stem)))
                .min_by_key(|known| (known.len(), *known))
        };
        suggest(&shown, known.iter().map(String::as_str))
            .or_else(|| Some(Hint::DidYouMean { name: same_stem()?.clone() }))
    };
    Diagnostic::warning(name.trimmed().span(), Message::UnknownAttribute { name: shown }).hint(hint)
}

/// Every way to write every attribute of a class, each after `owner`.
fn known_spellings(class: Class, owner: &str, dialect: Dialect) -> Vec<String> {
    let words = attributes::all(class, dialect).flat_map(|row| spellings(row.name, dialect));
    words
        .map(|word| match dialect {
            Dialect::Page => format!("{owner}{word}"),
            Dialect::Scene => format!("{owner}{}", word.replace(' ', "_")),
        })
        .collect()
}
