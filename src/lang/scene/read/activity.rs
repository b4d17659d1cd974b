//! Reads an `Activity` entry: finds its scene, and makes that a part of the one being read.

use std::borrow::Cow;

use super::draft::{Draft, Place};
use super::gather::{self, Classified};
use super::reader::{Reader, read_entry};
use super::{constants, include};
use crate::assets::catalogue::Catalogue;
use crate::assets::{has_ending, splitting, stable_digest};
use crate::diagnostic::{Diagnostic, Hint, Message, Span, suggest};
use crate::scene::class::Class;
use crate::scene::entries::part::Part;
use crate::scene::entries::screens;
use crate::scene::scopes::Scope;
use crate::syntax::keywords::english_name;
use crate::syntax::{self, Attribute, Dialect, Entry, Name, Snippet};

/// A scene that has become a part.
pub struct Used {
    pub part: usize,
    pub file: Name,
    /// Where the file is named.
    pub span: Span,
    pub entries: Vec<Classified<'static>>,
}

/// `None`, with an error, if the entry names no scene that can be read.
pub fn open(draft: &mut Draft, activity: &Classified) -> Option<Used> {
    let is_own = |attribute: &Attribute| matches!(&*english_name(&attribute.name, Dialect::Scene), "type" | "id");
    let (own, given): (Vec<_>, Vec<_>) = activity.entry.attributes.iter().cloned().partition(is_own);
    let entry = Entry { attributes: own, ..(*activity.entry).clone() };
    draft.move_to(activity.place.clone());
    let used = read_entry(draft, Class::Activity, &entry, |reader| {
        let Some(kind) = reader.text("type") else {
            reader.lacks("type", "Activity type=quiz file=words.xlsx");
            return None;
        };
        let written_id = reader.text("id");
        if reader.draft.flow.is_none() {
            let hint = Hint::Write { example: "Scene fluid=yes" };
            reader.fault(reader.span, Message::NeedsFluid { what: "Activity".into() }, hint);
            return None;
        }
        let catalogue = Catalogue::of(reader.draft.assets);
        let (name, file) = find(reader, &kind, &catalogue)?;
        let id = choose_id(reader, written_id, &name);
        let used = add_part(reader.draft, id, &file, kind.span())?;
        let attributes: String =
            activity.entry.attributes.iter().map(|own| format!("{}={} ", &*own.name, &*own.value)).collect();
        reader.draft.parts[used.part].written = stable_digest(&attributes);
        constants::set(reader, &used, &kind, &given, &catalogue);
        Some(used)
    });
    draft.move_to(Place::default());
    used
}

/// The name and the file of the scene that `type` stands for.
fn find(reader: &mut Reader, kind: &Snippet, catalogue: &Catalogue) -> Option<(String, Name)> {
    let written = kind.trim().trim_matches('\'');
    if let Some(bundled) = catalogue.activity(written) {
        return Some((bundled.english.into(), bundled.file().into()));
    }
    let draft = &mut *reader.draft;
    let stem = splitting::stem(written);
    let candidates = [written.into(), format!("{written}.scene"), format!("{written}/{stem}.scene")];
    let is_file = |name: &&String| {
        let path = draft.scope().own_file(name, draft.assets);
        draft.assets.locate_file(path.as_deref().unwrap_or(name)).is_some()
    };
    let is_a_path = written.contains(['/', '\\']) || has_ending(written, &["scene", "txt", "htm", "html"]);
    let Some(file) = candidates.iter().find(is_file).or(is_a_path.then_some(&candidates[0])) else {
        let names = catalogue.activities().flat_map(|own| [own.english, own.spanish]);
        let all =
            || Hint::OneOf { choices: catalogue.activities().map(|own| own.english).collect::<Vec<_>>().join(", ") };
        let message = Message::UnknownActivity { name: written.chars().take(40).collect() };
        reader.fault(kind.span(), message, suggest(written, names).unwrap_or_else(all));
        return None;
    };
    let name: String = stem.chars().map(|own| if own.is_alphanumeric() { own } else { '_' }).collect();
    Some((name, include::path_of(draft, &Snippet::made_up(file, kind.span()))?))
}

/// The id that is written, or else the first of `quiz`, `quiz2` and so on that is free.
fn choose_id(reader: &mut Reader, written: Option<Snippet>, name: &str) -> Name {
    let is_free = |reader: &Reader, id: &Name| reader.draft.parts.iter().all(|part| part.id != *id);
    if let Some(written) = written {
        let id = reader.scoped(written.trim());
        if is_free(reader, &id) {
            return id;
        }
        reader.fault(written.span(), Message::RepeatedActivity { name: written.trim().into() }, Hint::AnotherName);
    }
    let numbered = (2..).map(|number| reader.scoped(&format!("{name}{number}")));
    std::iter::once(reader.scoped(name)).chain(numbered).find(|id| is_free(reader, id)).unwrap_or_default()
}

/// Reads the scene in `file` as a new part, up to its entries. `span` is where the file is named.
pub fn add_part(draft: &mut Draft, id: Name, file: &Name, span: Span) -> Option<Used> {
    let (outer, part) = (draft.place.clone(), draft.parts.len());
    let folder = file[..file.rfind(['/', '\\']).map_or(0, |at| at + 1)].into();
    draft.scopes.push(Scope { prefix: format!("{id}."), folder, ..Scope::default() });
    draft.parts.push(Part { id, span, ..Part::default() });
    draft.move_to(Place { part, ..Place::default() });
    let entries = entries_in(draft, file, span);
    draft.move_to(outer);
    Some(Used { part, file: file.clone(), span, entries: entries? })
}

fn entries_in(draft: &mut Draft, file: &str, span: Span) -> Option<Vec<Classified<'static>>> {
    if let Err(missing) = draft.assets.text(file) {
        draft.report.push(Diagnostic::error(span, missing.message).hint(missing.hint));
        return None;
    }
    let text = include::contents(draft, file, span)?;
    let document = syntax::document(&text, draft.report);
    if document.dialect == Dialect::Page {
        let hint = Hint::Write { example: "E_01 type=HTMLIFrame file=page.html" };
        draft.report.push(Diagnostic::error(span, Message::NotAnActivity { file: file.into() }).hint(hint));
        return None;
    }
    let mut entries: Vec<_> = document.applets.into_iter().flat_map(|applet| applet.entries).collect();
    let first_screen = entries.iter().find(|entry| Class::of(entry) == Some(Class::Screen));
    if let Some(first) = first_screen.filter(|_| text.contains(screens::VARIABLE)) {
        draft.scopes[draft.place.part].has_own_screens = true;
        let start = start_of_own_screens(first, &text);
        entries.splice(0..0, syntax::document(&start, draft.report).applets.into_iter().flat_map(|own| own.entries));
    }
    Some(gather::with_libraries(draft, entries.into_iter().map(Cow::Owned)))
}

/// The entries that put an activity on the first of its own screens, and save which one it is on.
fn start_of_own_screens(first: &Entry, text: &str) -> Snippet {
    let id =
        first.attributes.iter().find(|own| &*own.name == "id").map_or("", |own| own.value.trim().trim_matches('\''));
    let value = if id.parse::<u32>().is_ok() { id.into() } else { format!("'{id}'") };
    let variable = screens::VARIABLE;
    let is_declared =
        text.lines().any(|line| line.starts_with("A_") && line.split_whitespace().nth(1) == Some(variable));
    let entries = if is_declared { "#".into() } else { format!("A_ {variable} := {value}\nScene saves={variable}") };
    Snippet::made_up(&entries, first.label.span())
}
