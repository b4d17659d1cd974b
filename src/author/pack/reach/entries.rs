//! Adds to the flow what a scene's entries say: the attributes that name files, and the variables that the player sets.

use std::collections::HashMap;

use escena_lang::assets::splitting::matrix_separator;
use escena_lang::diagnostic::{Language, Span};
use escena_lang::scene::auxiliary::AuxiliaryKind;
use escena_lang::scene::command::Action;
use escena_lang::scene::control::Widget;
use escena_lang::scene::graphic::{Graphic, Shape};
use escena_lang::scene::part::Recorded;
use escena_lang::scene::settings::Published;
use escena_lang::scene::solid::{Form, Solid};
use escena_lang::scene::space::SpaceKind;
use escena_lang::scene::text::{FileName, Part, Template};
use escena_lang::scene::{Scene, Unit, Var, builtins};
use escena_lang::syntax::{Dialect, markup};

use super::builder::Builder;
use super::flow::{Purpose, Step, Term, TermId};

/// The variables in which an author names the files that the search cannot find.
const REQUESTS: [&str; 2] = ["needs", "necesita"];

pub fn add(builder: &mut Builder) {
    add_uses(builder);
    add_auxiliaries(builder);
    add_controls(builder);
    add_published(builder);
    add_unassigned(builder);
}

fn value_of(builder: &Builder, unit: Unit) -> TermId {
    builder.unit_values[unit.0 as usize]
}

fn name_in(builder: &mut Builder, file: &FileName) -> TermId {
    match file {
        FileName::Literal(name, _) => builder.flow.text(name),
        FileName::Computed(unit, _) => value_of(builder, *unit),
    }
}

fn text_of(builder: &mut Builder, template: &Template) -> TermId {
    let Template::Plain(parts) = template else { return builder.flow.unknown() };
    let parts = parts.iter().map(|part| match part {
        Part::Markup(text) => builder.flow.text(&markup::plain(text)),
        Part::Value(unit) => value_of(builder, *unit),
        Part::Formula(..) => builder.flow.unknown(),
    });
    let parts = parts.collect();
    builder.flow.joined(parts)
}

fn set(builder: &mut Builder, var: Var, values: impl IntoIterator<Item = TermId>) {
    let variable = builder.global(builder.scene.code.name(var));
    builder.flow.variable_mut(variable).assigned.extend(values);
}

fn actions(scene: &Scene) -> impl Iterator<Item = &Action> {
    let of_events = scene.auxiliaries.iter().filter_map(|auxiliary| match &auxiliary.kind {
        AuxiliaryKind::Event { action, .. } => action.as_ref(),
        _ => None,
    });
    scene.controls.iter().filter_map(|control| control.action.as_ref()).chain(of_events)
}

fn meshes(solids: &[Solid]) -> Vec<&FileName> {
    let files = solids.iter().flat_map(|solid| match &solid.form {
        Form::Mesh(file) => vec![file],
        Form::Macro(members) => meshes(members),
        _ => Vec::new(),
    });
    files.collect()
}

/// The purpose of each attribute that names something other than a plain picture, by its span.
fn purposes(scene: &Scene) -> HashMap<Span, Purpose> {
    let mut purposes = HashMap::new();
    let mut note = |file: Option<&FileName>, purpose| purposes.extend(file.map(|file| (file.span(), purpose)));
    for space in &scene.spaces {
        match &space.kind {
            SpaceKind::Frame(file) => note(file.as_ref(), Purpose::Frame),
            SpaceKind::Space3d(space) => {
                for file in meshes(&space.solids) {
                    note(Some(file), Purpose::Data);
                }
            }
            SpaceKind::Plane(_) => {}
        }
    }
    for control in &scene.controls {
        match &control.widget {
            Widget::Button(button) => note(button.image.as_ref(), Purpose::Button),
            Widget::Media(media) => {
                note(media.file.as_ref(), if media.is_video { Purpose::Video } else { Purpose::Sound })
            }
            _ => {}
        }
    }
    for auxiliary in &scene.auxiliaries {
        if let AuxiliaryKind::Vector { file, .. } | AuxiliaryKind::Matrix { file, .. } = &auxiliary.kind {
            note(file.as_ref(), Purpose::Data);
        }
    }
    for action in actions(scene) {
        if let Action::Play(file) = action {
            note(Some(file), Purpose::Sound);
        }
    }
    purposes
}

fn add_uses(builder: &mut Builder) {
    let scene = builder.scene;
    let purposes = purposes(scene);
    for file in &scene.file_names {
        let name = name_in(builder, file);
        builder.add_use(file.span(), purposes.get(&file.span()).copied().unwrap_or(Purpose::Picture), name);
    }
    for action in actions(scene) {
        if let Action::Open { address, span, .. } = action {
            let address = text_of(builder, address);
            builder.add_use(*span, Purpose::Link, address);
        }
    }
    for request in REQUESTS {
        if let Some(span) = scene.code.uses.declarations.get(request) {
            let variable = builder.global(request);
            let whole = builder.flow.add(Term::Variable(variable));
            let cell = builder.flow.add(Term::Cell(whole, None));
            let names = builder.flow.add(Term::AnyOf(vec![whole, cell]));
            builder.add_use(*span, Purpose::Requested, names);
        }
    }
}

fn add_auxiliaries(builder: &mut Builder) {
    let scene = builder.scene;
    for auxiliary in &scene.auxiliaries {
        let (var, file, step) = match &auxiliary.kind {
            AuxiliaryKind::Constant { var, value } => {
                set(builder, *var, [value_of(builder, *value)]);
                continue;
            }
            AuxiliaryKind::Vector { var, file: Some(file), .. } => (var, file, Step::VectorFile),
            AuxiliaryKind::Matrix { var, file: Some(file), .. } => {
                (var, file, Step::MatrixFile { separator: matrix_separator(&scene.settings.decimal_symbol) })
            }
            _ => continue,
        };
        let name = name_in(builder, file);
        let contents = builder.flow.add(Term::Step(name, Step::Contents));
        let cells = builder.flow.add(Term::Step(contents, step));
        set(builder, *var, [cells]);
    }
}

fn add_controls(builder: &mut Builder) {
    let scene = builder.scene;
    for control in &scene.controls {
        let is_typed = matches!(control.widget, Widget::Field { only_text: true, .. } | Widget::Area { .. });
        let entered = if is_typed { builder.flow.unknown() } else { builder.flow.number() };
        let first = control.value.map(|unit| value_of(builder, unit));
        set(builder, control.var, first.into_iter().chain([entered]));
        if let Widget::Menu { options, chosen_text, .. } = &control.widget {
            let texts: Vec<_> = options.iter().map(|option| text_of(builder, &option.text)).collect();
            set(builder, *chosen_text, texts);
        }
    }
    for (menu, list) in std::mem::take(&mut builder.menu_lists) {
        if let Some(Widget::Menu { chosen_text, .. }) = scene.controls.get(menu).map(|control| &control.widget) {
            let texts = builder.flow.add(Term::Step(list, Step::MenuOption));
            set(builder, *chosen_text, [texts]);
        }
    }
}

fn add_carried(graphics: &[Graphic], carried: &mut Vec<Unit>) {
    for graphic in graphics {
        carried.extend(graphic.handlers.carries);
        if let Shape::Macro { members, .. } = &graphic.shape {
            add_carried(members, carried);
        }
    }
}

/// Gives values to the variables in which the player puts texts.
fn add_published(builder: &mut Builder) {
    let scene = builder.scene;
    let unknown = builder.flow.unknown();
    let languages = [Language::English, Language::Spanish].map(|language| builder.flow.text(language.code()));

    let mut answers = Vec::new();
    for dialog in &scene.dialogs {
        if let Some(options) = dialog.options {
            answers.push(builder.flow.add(Term::Cell(value_of(builder, options), None)));
        }
        if let Some(value) = dialog.value {
            answers.extend([value_of(builder, value), unknown]);
        }
    }
    let mut carried = Vec::new();
    for space in &scene.spaces {
        if let SpaceKind::Plane(plane) = &space.kind {
            add_carried(&plane.graphics, &mut carried);
        }
    }
    let carried = carried.into_iter().map(|unit| value_of(builder, unit)).collect();

    let replies = builder.flow.add(Term::Holding(unknown, None));
    for var in scene.parts.iter().filter_map(|part| part.var(Recorded::Given)) {
        set(builder, var, [replies]);
    }

    for (published, values) in [
        (Published::Language, languages.to_vec()),
        (Published::DialogText, answers),
        (Published::Carried, carried),
        (Published::Key, vec![unknown]),
        (Published::SaveName, vec![unknown]),
    ] {
        if let Some(var) = scene.settings.var(published) {
            set(builder, var, values);
        }
    }
}

/// Gives values to the variables that no assignment in the scene's own code accounts for.
fn add_unassigned(builder: &mut Builder) {
    let code = &builder.scene.code;
    let flow = &mut builder.flow;
    let (number, unknown) = (flow.number(), flow.unknown());
    let blocks = (!builder.blocks.is_empty()).then(|| flow.add(Term::AnyOf(builder.blocks.clone())));
    for (name, &variable) in &builder.globals {
        let is_unset = flow.variable(variable).assigned.is_empty();
        if let Some((_, text)) = builtins::TEXTS.iter().find(|(own, _)| *own == &**name) {
            let text = flow.text(text);
            flow.variable_mut(variable).assigned.extend([text, unknown]);
        } else if name.starts_with("URL.") || name.starts_with("DJS.file") {
            flow.variable_mut(variable).assigned.extend([number, unknown]);
        } else if is_unset && (code.find_var(name).is_some() || name.contains('.') || builtins::is_predefined(name)) {
            // The player sets this variable, which is a family's counter, a vector's length or the like.
            flow.assign(variable, number);
        } else if is_unset {
            // Descartes' pages count on such a variable being 0, or a number that the page round them sets.
            let as_number = (builder.scene.dialect == Dialect::Page).then_some(number);
            let as_unknown = blocks.is_none().then_some(unknown);
            flow.variable_mut(variable).assigned.extend(as_number.into_iter().chain(as_unknown));
        }
        if let Some(blocks) = blocks {
            let value = flow.add(Term::Step(blocks, Step::ValueInBlock(name.clone())));
            flow.assign(variable, value);
        }
    }
}
