//! Goes through a file's entries in the order that start-up needs, and puts the scene together.

use std::borrow::Cow;

use super::draft::{Draft, MacroControl};
use super::reader::{Reader, read_entry};
use super::{
    auxiliary, banner, command, control, file_name, flow, formula, frames, graphic, lesson, library, screens, settings,
    solid, space, theme,
};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Hint, Language, Message, Precedence, Report, Sources, Span, suggest};
use crate::scene::builtins::Builtin;
use crate::scene::class::Class;
use crate::scene::entries::screens::{DEFAULT_SPACE, Screens};
use crate::scene::entries::settings::Bars;
use crate::scene::lint;
use crate::scene::lint::{bare_words, consequences};
use crate::scene::whole::Scene;
use crate::syntax::{self, Applet, Dialect, Document, Entry, Snippet};

/// The attributes of the space that a scene gets if it has none.
const DEFAULT_PLANE: &str = "fixed='yes' net='no' net10='no' axes='no'";
/// The attributes of that space if all the graphics are 3D.
const DEFAULT_3D_SPACE: &str = "type='R3' fixed='no'";

/// The params that belong to no class of entry, and are read by their names.
pub const OWN_PARAMS: [&str; 3] = [banner::PARAM, lesson::TEXT_PARAM, lesson::LICENCE_PARAM];

/// Reads scene number `index` of a file's text, and reports its faults.
///
/// There is always a scene. If the report has errors it is partial: it holds what could be read, and must not be played.
pub fn load(name: &str, text: &str, index: usize, assets: &Assets, language: Language) -> (Scene, Report) {
    let mut report = Report::default();
    let mut sources = Sources::default();
    let source = Snippet::normalized(sources.add(name, text), text);
    let document = syntax::document(&source, &mut report);
    if index >= document.applets.len() && !report.has_errors() {
        report.push(no_such_scene(&document, index));
    }
    for (name, text) in &document.embedded {
        assets.embed(name, text);
    }
    let empty = Applet::default();
    let applet = document.applets.get(index).unwrap_or(&empty);
    let draft = Draft::new(&document, sources, assets, &mut report);
    let scene = syntax::with_deep_stack(|| read_scene(draft, &document, applet, language));
    (scene, report)
}

fn no_such_scene(document: &Document, index: usize) -> Diagnostic {
    let count = document.applets.len();
    let message = if count == 0 { Message::NoScene } else { Message::NoSuchScene { index, count } };
    let example = match document.dialect {
        _ if count > 0 => "--index 0",
        Dialect::Scene => "G_01 type=text expression=(20,20) text=\"Hola\"",
        Dialect::Page => "<ajs code=\"Descartes\" width=970 height=550> … </ajs>",
    };
    Diagnostic::error(Span::default(), message).hint(Hint::Write { example })
}

/// An entry whose label is known.
struct Classified<'a> {
    class: Class,
    entry: Cow<'a, Entry>,
    /// The number of the screen whose `Screen` entry is the nearest above it.
    screen: Option<usize>,
    /// The entry's number among those of the scene and its libraries.
    order: Option<usize>,
}

impl Classified<'_> {
    fn read<T>(&self, draft: &mut Draft, read: impl FnOnce(&mut Reader) -> T) -> T {
        (draft.screen, draft.order) = (self.screen, self.order);
        let result = read_entry(draft, self.class, &self.entry, read);
        (draft.screen, draft.order) = (None, None);
        result
    }
}

fn with_libraries_in_place<'a>(draft: &mut Draft, entries: Vec<Classified<'a>>) -> Vec<Classified<'a>> {
    let mut all = Vec::new();
    for own in entries {
        if own.class != Class::Auxiliary || !library::is_library(&own.entry) {
            all.push(own);
            continue;
        }
        for (class, entry) in library::entries(draft, &own.entry) {
            match class {
                Some(class) => all.push(Classified { class, entry: Cow::Owned(entry), screen: None, order: None }),
                None => report_unknown_label(draft, &entry),
            }
        }
    }
    all.iter_mut().enumerate().for_each(|(number, own)| own.order = Some(number));
    all
}

/// Reads the `Screen` entries, and tells each of the others which screen it is on.
fn assign_screens(draft: &mut Draft, entries: &mut [Classified]) -> Option<Screens> {
    let first = entries.iter().find(|own| own.class == Class::Screen)?.entry.label.span();
    let mut ids = Vec::new();
    let mut screen = None;
    for own in entries {
        if own.class == Class::Screen {
            screen = own.read(draft, |reader| screens::read(reader, &mut ids));
        }
        own.screen = screen;
    }
    Some(screens::declare(draft, ids, first))
}

fn read_scene(mut draft: Draft, document: &Document, applet: &Applet, language: Language) -> Scene {
    let mut classified = Vec::new();
    let lesson_entries = lesson::entries(applet, document.dialect, language);
    for entry in lesson_entries.iter().chain(&applet.entries) {
        match Class::of(entry) {
            Some(class) => {
                classified.push(Classified { class, entry: Cow::Borrowed(entry), screen: None, order: None })
            }
            None if entry.value.is_some() && OWN_PARAMS.contains(&&*entry.label) => {}
            None => report_unknown_label(&mut draft, entry),
        }
    }
    let scene_entries = classified.iter().filter(|own| own.class == Class::Scene).map(|own| &*own.entry);
    let mut settings = settings::read(&mut draft, applet, scene_entries, document.dialect, language);
    let mut classified = with_libraries_in_place(&mut draft, classified);
    let mut screens = assign_screens(&mut draft, &mut classified);
    let entries = |class| classified.iter().filter(move |own| own.class == class);

    let mut themes = Vec::new();
    for entry in entries(Class::Theme) {
        entry.read(&mut draft, |reader| theme::add(reader, &mut themes));
    }
    if let Some(flow) = &mut draft.flow {
        let named = draft.theme_name.as_ref().map(|name| theme::named(name, &themes, draft.report));
        flow.theme = named.or(themes.last().map(|(_, own)| *own)).unwrap_or_default();
    }

    // What names no space needs one that is there on every screen, beneath those that are not.
    let has_common_space = entries(Class::Space).any(|space| space.screen.is_none());
    let has_solids = entries(Class::Solid).next().is_some();
    if draft.flow.is_some() {
        add_default_space(&mut draft, &format!("id='{DEFAULT_SPACE}' {DEFAULT_PLANE}"), applet.span);
        if let Some(solid) = entries(Class::Solid).next().filter(|_| entries(Class::Space).next().is_none()) {
            draft.order = solid.order;
            add_default_space(&mut draft, DEFAULT_3D_SPACE, applet.span);
        }
    } else if !has_common_space {
        let is_3d = has_solids && entries(Class::Graphic).next().is_none();
        let attributes = if is_3d { DEFAULT_3D_SPACE } else { DEFAULT_PLANE };
        // A space with no id has bare variables, which the scene's own first space may want.
        let id = if entries(Class::Space).next().is_some() { &format!("id='{DEFAULT_SPACE}'") } else { "" };
        add_default_space(&mut draft, &format!("{id} {attributes}"), applet.span);
    }
    for entry in entries(Class::Space) {
        entry.read(&mut draft, space::add);
    }
    for entry in entries(Class::Graphic) {
        entry.read(&mut draft, graphic::add);
    }
    for entry in entries(Class::Box) {
        entry.read(&mut draft, flow::add_box);
    }
    for entry in entries(Class::Solid) {
        entry.read(&mut draft, solid::add);
    }

    let mut controls = Vec::new();
    for entry in entries(Class::Control) {
        let index = controls.len();
        controls.extend(entry.read(&mut draft, |reader| control::read(reader, index)));
    }
    for MacroControl { entry, prefix, screen } in std::mem::take(&mut draft.macro_controls) {
        let (entry, index) =
            (Classified { class: Class::Control, entry: Cow::Owned(entry), screen, order: None }, controls.len());
        draft.prefix = prefix;
        controls.extend(entry.read(&mut draft, |reader| control::read(reader, index)));
        draft.prefix.clear();
    }
    let mut bars = Bars::default();
    for entry in entries(Class::Buttons) {
        bars = entry.read(&mut draft, settings::read_bars);
    }
    controls.extend(control::stock_buttons(&mut draft, &bars, settings.language, applet.span));

    for entry in entries(Class::Auxiliary) {
        entry.read(&mut draft, auxiliary::add);
    }
    let mut animation = None;
    for entry in entries(Class::Animation) {
        animation = Some(entry.read(&mut draft, settings::read_animation));
    }
    let mut commands = Vec::new();
    for entry in entries(Class::Command) {
        commands.extend(entry.read(&mut draft, command::read_command));
    }
    let mut dialogs = Vec::new();
    for entry in entries(Class::Dialog) {
        let index = dialogs.len();
        dialogs.extend(entry.read(&mut draft, |reader| command::read_dialog(reader, index)));
    }

    if let Some(screens) = &mut screens {
        screens::check_ids(&mut draft, screens);
        if !draft.code.is_formula(screens.var) && !settings.saving.names.contains(&screens.var) {
            settings.saving.names.push(screens.var);
        }
    }
    settings.kept.retain(|var| !draft.code.is_formula(*var));
    settings.reads_held_keys = !draft.code.calls_of(Builtin::KeyDown).is_empty();
    flow::finish(&mut draft);
    space::yield_declared_names(&mut draft);
    frames::note_names_that_they_set(&mut draft);
    bare_words::settle(&mut draft.code, draft.report);
    settings.published = settings::published_vars(&mut draft, &settings.marking);
    control::settle_word_answers(&mut draft, &mut controls);
    formula::check_quoted(&mut draft.code, draft.report);
    formula::check_bracketed(&draft.code, draft.report);
    file_name::list_played_sounds(&mut draft);
    lint::values::check(&draft.code, &draft.auxiliaries, &controls, draft.report);
    let name_use = lint::slips::check(&draft.code, draft.report);
    if document.dialect == Dialect::Scene {
        consequences::remove(draft.report.pending(), &draft.unread, &applet.entries, &draft.sources);
    }

    Scene {
        banner: banner::read(&mut draft, applet),
        name_use,
        warnings: draft.report.pending().clone(),
        habits: draft.habits(),
        sources: draft.sources,
        dialect: document.dialect,
        siblings: document.applets.len(),
        code: draft.code,
        settings,
        screens,
        bars,
        animation,
        flow: draft.flow,
        spaces: draft.spaces,
        controls,
        auxiliaries: draft.auxiliaries,
        commands,
        dialogs,
        strip: draft.strip,
        files: draft.files,
        file_names: draft.file_names,
    }
}

/// Reads one entry as if it were alone in its scene, for the sake of the code that it adds to `draft`.
pub fn read_alone(draft: &mut Draft, class: Class, entry: &Entry) {
    if class == Class::Auxiliary && library::is_library(entry) {
        return;
    }
    add_default_space(draft, if class == Class::Solid { DEFAULT_3D_SPACE } else { DEFAULT_PLANE }, entry.label.span());
    read_entry(draft, class, entry, |reader| match class {
        Class::Auxiliary => auxiliary::add(reader),
        Class::Space => space::add(reader),
        Class::Graphic => graphic::add(reader),
        Class::Solid => solid::add(reader),
        Class::Control => _ = control::read(reader, 0),
        Class::Command => _ = command::read_command(reader),
        Class::Dialog => _ = command::read_dialog(reader, 0),
        Class::Animation => _ = settings::read_animation(reader),
        Class::Buttons => _ = settings::read_bars(reader),
        // They have no meaning apart from their file.
        Class::Scene | Class::Screen | Class::Box | Class::Theme => {}
    });
}

fn add_default_space(draft: &mut Draft, attributes: &str, span: Span) {
    read_entry(draft, Class::Space, &syntax::made_up_param(attributes, span), space::add);
}

fn report_unknown_label(draft: &mut Draft, entry: &Entry) {
    if draft.habits_of_entry(entry.dialect).ignores_unknown_params && entry.attributes.len() < 2 {
        return;
    }
    let nearest = suggest(
        &entry.label,
        ["Scene", "Escena", "Screen", "Pantalla", "Theme", "Tema", "Animation", "Animación", "Buttons", "Botones"],
    );
    let fault = entry.dialect.fault(entry.label.span(), Message::UnknownLabel { label: entry.label.to_string() });
    draft.report.push(fault.hint(nearest.unwrap_or(Hint::StartAnEntry)).damaging(entry.span, Precedence::Entry));
}
