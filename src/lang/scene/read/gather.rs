//! Gathers a scene's entries in one list, with those of its libraries and activities in their places.

use std::borrow::Cow;

use super::draft::{Draft, Place};
use super::reader::{Reader, read_entry};
use super::{activity, library};
use crate::diagnostic::{Hint, Message, Precedence, suggest};
use crate::holds;
use crate::scene::class::Class;
use crate::scene::whole::Medium;
use crate::syntax::keywords::english_name;
use crate::syntax::{Dialect, Entry, ShortForm};

/// An entry whose label is known.
pub struct Classified<'a> {
    pub class: Class,
    pub entry: Cow<'a, Entry>,
    pub place: Place,
    /// For an `Activity`, the number of the part that it brings in, whose entries come next.
    pub brings: Option<usize>,
}

impl<'a> Classified<'a> {
    pub fn new(class: Class, entry: Cow<'a, Entry>, part: usize) -> Self {
        Self { class, entry, place: Place { part, ..Place::default() }, brings: None }
    }

    pub fn read<T>(&self, draft: &mut Draft, read: impl FnOnce(&mut Reader) -> T) -> T {
        draft.move_to(self.place.clone());
        let result = read_entry(draft, self.class, &self.entry, read);
        draft.move_to(Place::default());
        result
    }
}

/// The entries of the part being read, each with its class, and with its libraries in their places.
pub fn with_libraries<'a>(draft: &mut Draft, entries: impl IntoIterator<Item = Cow<'a, Entry>>) -> Vec<Classified<'a>> {
    let mut all = Vec::new();
    for entry in for_the_medium(draft, entries.into_iter().collect()) {
        let found = match Class::of(&entry) {
            Some(Class::Auxiliary) if library::is_library(&entry) => {
                library::entries(draft, &entry).into_iter().map(|(class, entry)| (class, Cow::Owned(entry))).collect()
            }
            class => vec![(class, entry)],
        };
        for (class, entry) in found {
            match class {
                Some(class) => all.push(Classified::new(class, entry, draft.place.part)),
                None => report_unknown_label(draft, &entry),
            }
        }
    }
    all
}

/// Leaves out what is below `Paper`, or on paper what is above it, but for the values and functions that both share.
fn for_the_medium<'a>(draft: &mut Draft, mut entries: Vec<Cow<'a, Entry>>) -> Vec<Cow<'a, Entry>> {
    let is_paper = |entry: &Cow<Entry>| Class::of(entry) == Some(Class::Paper);
    let Some(line) = entries.iter().position(is_paper) else { return entries };
    let mut below = entries.split_off(line);
    draft.parts[draft.place.part].has_paper_form = true;
    if draft.medium == Medium::Screen {
        // `Scene` holds for the whole file, wherever it stands.
        entries.extend(below.into_iter().filter(|entry| Class::of(entry) == Some(Class::Scene)));
        return entries;
    }
    for entry in below.extract_if(.., |entry| is_paper(entry)) {
        read_entry(draft, Class::Paper, &entry, |_| {});
    }
    draft.below_paper.extend(below.iter().map(|entry| entry.span));
    let above = with_libraries(draft, entries).into_iter().filter(|own| is_shared(own.class, &own.entry));
    above.map(|own| own.entry).chain(below).collect()
}

/// Whether an entry above `Paper` serves on paper too. What runs during play does not.
fn is_shared(class: Class, entry: &Entry) -> bool {
    let says = |name: &str, value: &str| {
        let english = |word| english_name(word, Dialect::Scene);
        entry.attributes.iter().any(|own| english(&own.name) == name && english(own.value.trim_matches('\'')) == value)
    };
    match (class, &entry.short_form) {
        (Class::Auxiliary, Some(ShortForm::When { .. } | ShortForm::Algorithm { always: true, .. })) => false,
        (Class::Auxiliary, _) => !says("evaluate", "always") && !says("event", "true"),
        (class, _) => class == Class::Scene,
    }
}

/// Puts the entries of each activity after its `Activity`, at any depth.
pub fn with_activities<'a>(draft: &mut Draft, entries: Vec<Classified<'a>>) -> Vec<Classified<'a>> {
    if !holds::SCENE_FILES {
        return entries;
    }
    let mut all = Vec::new();
    for mut own in entries {
        if let Some(ShortForm::Constant { id, .. }) = &own.entry.short_form {
            draft.scopes[own.place.part].constants.push((**id).into());
        }
        if own.class != Class::Activity {
            all.push(own);
        } else if let Some(used) = activity::open(draft, &own) {
            own.brings = Some(used.part);
            all.push(own);
            super::include::inside(draft, &used.file, used.span, used.entries.len(), |draft| {
                all.extend(with_activities(draft, used.entries));
            });
        }
    }
    all
}

fn report_unknown_label(draft: &mut Draft, entry: &Entry) {
    if draft.habits_of_entry(entry.dialect).ignores_unknown_params && entry.attributes.len() < 2 {
        return;
    }
    let labels =
        "Scene Escena Screen Pantalla Paper Papel Activity Actividad Theme Tema Animation Animación Buttons Botones";
    let nearest = suggest(&entry.label, labels.split(' '));
    let fault = entry.dialect.fault(entry.label.span(), Message::UnknownLabel { label: entry.label.to_string() });
    draft.report.push(fault.hint(nearest.unwrap_or(Hint::StartAnEntry)).damaging(entry.span, Precedence::Entry));
}
