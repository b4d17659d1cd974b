//! Gathers a scene's entries in one list, with those of its libraries and activities in their places.

use std::borrow::Cow;

use super::draft::{Draft, Place};
use super::reader::{Reader, read_entry};
use super::{activity, library};
use crate::diagnostic::{Hint, Message, Precedence, suggest};
use crate::scene::class::Class;
use crate::syntax::{Entry, ShortForm};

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
    for entry in entries {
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

/// Puts the entries of each activity after its `Activity`, at any depth.
pub fn with_activities<'a>(draft: &mut Draft, entries: Vec<Classified<'a>>) -> Vec<Classified<'a>> {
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
    let labels = "Scene Escena Screen Pantalla Activity Actividad Theme Tema Animation Animación Buttons Botones";
    let nearest = suggest(&entry.label, labels.split(' '));
    let fault = entry.dialect.fault(entry.label.span(), Message::UnknownLabel { label: entry.label.to_string() });
    draft.report.push(fault.hint(nearest.unwrap_or(Hint::StartAnEntry)).damaging(entry.span, Precedence::Entry));
}
