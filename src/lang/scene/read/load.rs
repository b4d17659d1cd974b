//! Goes through a file's entries in the order that start-up needs, and puts the scene together.

use std::borrow::Cow;

use super::draft::{Draft, MacroControl, Place};
use super::gather::{self, Classified};
use super::reader::read_entry;
use super::{
    activity, auxiliary, banner, command, control, file_name, flow, formula, frames, graphic, lesson, library, points,
    screens, settings, solid, space, steps, theme,
};
use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Hint, Language, Message, Report, Sources, Span};
use crate::holds;
use crate::scene::builtins::Builtin;
use crate::scene::class::Class;
use crate::scene::entries::command::{Command, Dialog};
use crate::scene::entries::control::Control;
use crate::scene::entries::part::ITSELF;
use crate::scene::entries::screens::DEFAULT_SPACE;
use crate::scene::entries::settings::{Animation, Bars, Settings};
use crate::scene::entries::theme::Theme;
use crate::scene::lint::{bare_words, consequences};
use crate::scene::whole::{Medium, Scene};
use crate::scene::{lint, scopes};
use crate::syntax::keywords::english_name;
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
    load_for(Medium::Screen, name, text, index, assets, language)
}

/// As `load`. For paper, the scene must first have been read for the screen, whose faults are not reported again.
pub fn load_for(
    medium: Medium,
    name: &str,
    text: &str,
    index: usize,
    assets: &Assets,
    language: Language,
) -> (Scene, Report) {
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
    let mut draft = Draft::new(&document, sources, assets, &mut report);
    draft.medium = medium;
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

/// The bar with Back and Next.
const STEPS_BAR: &str = "escena:common/steps.txt";

/// What the entries give that the draft has no need of.
#[derive(Default)]
struct Lists {
    controls: Vec<Control>,
    bars: Bars,
    animations: Vec<Animation>,
    commands: Vec<Command>,
    dialogs: Vec<Dialog>,
}

fn read_scene(mut draft: Draft, document: &Document, applet: &Applet, language: Language) -> Scene {
    let lesson_entries = lesson::entries(applet, document.dialect, language);
    let is_own_param = |entry: &&Entry| entry.value.is_some() && OWN_PARAMS.contains(&&*entry.label);
    let written = lesson_entries.iter().chain(&applet.entries).filter(|entry| !is_own_param(entry));
    let is_scene = |entry: &&Entry| Class::of(entry) == Some(Class::Scene);
    let mut settings = settings::read(&mut draft, applet, written.clone().filter(is_scene), document.dialect, language);
    let entries = gather::with_libraries(&mut draft, written.filter(|entry| !is_scene(entry)).map(Cow::Borrowed));
    let mut entries = gather::with_activities(&mut draft, entries);
    let (mut screens, has_unnamed_steps) = steps::assign_screens(&mut draft, &mut entries);
    choose_theme(&mut draft, &entries);
    add_default_spaces(&mut draft, &entries, applet.span);
    let mut lists = Lists::default();
    read_entries(&mut draft, &entries, &mut settings, &mut lists);
    let point_names = points::settle(&mut draft, &lists.controls, &mut settings);
    scopes::settle(&mut draft.code, &mut draft.scopes, &draft.sources, draft.assets, draft.report);
    if let Some(screens) = &mut screens {
        let needs_bar = has_unnamed_steps || !screens::has_own_way(&draft.code, &draft.sources);
        if needs_bar && screens.ids.len() > 1 && draft.flow.is_some() && draft.medium == Medium::Screen {
            screens.has_bar = add_steps_bar(&mut draft, screens.span, &mut settings, &mut lists);
        }
        screens::check_ids(&mut draft, screens);
        if !draft.code.is_formula(screens.var) && !settings.saving.names.contains(&screens.var) {
            settings.saving.names.push(screens.var);
        }
    }
    let Lists { mut controls, bars, animations, commands, dialogs } = lists;
    settings.kept.retain(|var| !draft.code.is_formula(*var));
    settings.reads_held_keys = !draft.code.calls_of(Builtin::KeyDown).is_empty();
    flow::finish(&mut draft);
    space::yield_declared_names(&mut draft);
    frames::note_names_that_they_set(&mut draft);
    bare_words::settle(&mut draft.code, draft.report);
    settings::choose_published(&mut draft, &mut settings);
    control::settle_word_answers(&mut draft, &mut controls);
    formula::check_quoted(&mut draft.code, draft.report);
    formula::check_bracketed(&draft.code, draft.report);
    file_name::list_played_sounds(&mut draft);
    if holds::AUTHORS_TOOLS {
        lint::values::check(&draft.code, &draft.auxiliaries, &controls, draft.report);
    }
    let name_use = lint::slips::check(&draft.code, draft.report);
    if holds::AUTHORS_TOOLS && document.dialect == Dialect::Scene {
        consequences::remove(draft.report.pending(), &draft.unread, &applet.entries, &draft.sources);
    }
    if draft.medium == Medium::Paper {
        // The shared functions may name what only the screen has.
        let is_below_paper = |span: Span| draft.below_paper.iter().any(|entry| entry.covers(span));
        draft.report.pending().retain(|fault| is_below_paper(fault.span));
    }
    Scene {
        banner: banner::read(&mut draft, applet),
        name_use,
        medium: draft.medium,
        warnings: draft.report.pending().clone(),
        habits: draft.habits(),
        sources: draft.sources,
        dialect: document.dialect,
        siblings: document.applets.len(),
        code: draft.code,
        settings,
        parts: draft.parts,
        scope: draft.scopes.swap_remove(ITSELF),
        point_names,
        screens,
        bars,
        animations,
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

/// Reads the scene's own `Theme` entries, and gives the flow the theme that `Scene` names.
fn choose_theme(draft: &mut Draft, entries: &[Classified]) {
    let mut themes = Vec::new();
    for entry in entries.iter().filter(|own| own.class == Class::Theme && own.place.part == ITSELF) {
        entry.read(draft, |reader| theme::add(reader, &mut themes));
    }
    if let Some(flow) = &mut draft.flow {
        let named = draft.theme_name.as_ref().map(|name| theme::named(name, &themes, draft.report));
        flow.theme = named.or(themes.last().map(|(_, own)| *own)).unwrap_or_default();
        if draft.medium == Medium::Paper {
            flow.theme = Theme::for_paper(flow.theme.family);
        }
    }
}

/// What names no space needs one that is there on every screen, beneath those that are not.
fn add_default_spaces(draft: &mut Draft, entries: &[Classified], span: Span) {
    let first = |class, part| entries.iter().find(|own| own.class == class && own.place.part == part);
    if draft.flow.is_none() {
        if !entries.iter().any(|own| own.class == Class::Space && own.place.screen.is_none()) {
            let is_3d = first(Class::Solid, ITSELF).is_some() && first(Class::Graphic, ITSELF).is_none();
            let attributes = if is_3d { DEFAULT_3D_SPACE } else { DEFAULT_PLANE };
            // A space with no id has bare variables, which the scene's own first space may want.
            let id = if first(Class::Space, ITSELF).is_some() { &format!("id='{DEFAULT_SPACE}'") } else { "" };
            add_default_space(draft, &format!("{id} {attributes}"), span);
        }
        return;
    }
    add_default_space(draft, &format!("id='{DEFAULT_SPACE}' {DEFAULT_PLANE}"), span);
    for part in (0..draft.parts.len()).filter(|part| first(Class::Space, *part).is_none()) {
        // An activity that was written for a fixed size draws in a space of its own, which flows.
        let of_part = entries.iter().filter(|own| own.class == Class::Scene && own.place.part == part);
        let mut names =
            of_part.flat_map(|own| &own.entry.attributes).map(|own| english_name(&own.name, Dialect::Scene));
        let is_fixed = part != ITSELF && !names.any(|name| name == "fluid") && first(Class::Activity, part).is_none();
        let plane = first(Class::Graphic, part).filter(|_| is_fixed).map(|own| (own, DEFAULT_PLANE));
        if let Some((entry, attributes)) = first(Class::Solid, part).map(|own| (own, DEFAULT_3D_SPACE)).or(plane) {
            let screen = if part == ITSELF { None } else { draft.parts[part].screen };
            draft.move_to(Place { part, screen, inner_screen: None, order: entry.place.order });
            add_default_space(draft, attributes, entry.entry.label.span());
        }
    }
    draft.move_to(Place::default());
}

/// Reads entries class by class.
fn read_entries(draft: &mut Draft, all: &[Classified], settings: &mut Settings, lists: &mut Lists) {
    let entries = |class| all.iter().filter(move |own| own.class == class);
    for entry in entries(Class::Scene) {
        entry.read(draft, |reader| settings::read_of_part(reader, settings));
    }
    for entry in entries(Class::Space) {
        entry.read(draft, space::add);
    }
    for entry in entries(Class::Graphic) {
        entry.read(draft, graphic::add);
    }
    for entry in entries(Class::Box) {
        entry.read(draft, flow::add_box);
    }
    for entry in entries(Class::Solid) {
        entry.read(draft, solid::add);
    }
    for entry in entries(Class::Control) {
        let index = lists.controls.len();
        lists.controls.extend(entry.read(draft, |reader| control::read(reader, index)));
    }
    for MacroControl { entry, prefix, place } in std::mem::take(&mut draft.macro_controls) {
        let index = lists.controls.len();
        (draft.place, draft.prefix) = (place, prefix);
        lists.controls.extend(read_entry(draft, Class::Control, &entry, |reader| control::read(reader, index)));
        draft.move_to(Place::default());
    }
    if let Some(entry) = entries(Class::Buttons).rfind(|own| own.place.part == ITSELF) {
        lists.bars = entry.read(draft, settings::read_bars);
        lists.controls.extend(control::stock_buttons(draft, &lists.bars, settings.language, settings.span));
    }
    for entry in entries(Class::Auxiliary) {
        entry.read(draft, auxiliary::add);
    }
    for entry in entries(Class::Animation) {
        let animation = entry.read(draft, settings::read_animation);
        lists.animations.retain(|earlier| earlier.id != animation.id);
        lists.animations.push(animation);
    }
    for entry in entries(Class::Command) {
        lists.commands.extend(entry.read(draft, command::read_command));
    }
    for entry in entries(Class::Dialog) {
        let index = lists.dialogs.len();
        lists.dialogs.extend(entry.read(draft, |reader| command::read_dialog(reader, index)));
    }
}

/// Puts the bar of steps at the top of every screen. Returns false in a player that carries no scenes.
fn add_steps_bar(draft: &mut Draft, span: Span, settings: &mut Settings, lists: &mut Lists) -> bool {
    let bar =
        draft.assets.exists(STEPS_BAR).then(|| activity::add_part(draft, "#steps".into(), &STEPS_BAR.into(), span));
    let Some(mut bar) = bar.flatten() else { return false };
    bar.entries.iter_mut().enumerate().for_each(|(number, own)| own.place.order = Some(number));
    read_entries(draft, &bar.entries, settings, lists);
    true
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
        Class::Scene | Class::Screen | Class::Paper | Class::Activity | Class::Box | Class::Theme => {}
    });
}

fn add_default_space(draft: &mut Draft, attributes: &str, span: Span) {
    read_entry(draft, Class::Space, &syntax::made_up_param(attributes, span), space::add);
}
