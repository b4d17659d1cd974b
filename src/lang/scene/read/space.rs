//! Reads spaces, and finds the one that another entry names.

use super::color::{self, IfAbsent};
use super::draft::Draft;
use super::reader::{Choices, Reader};
use super::{action, file_name, flow};
use crate::diagnostic::{Hint, Message, suggest};
use crate::primitives::Rgba;
use crate::scene::code::{Body, Function, FunctionId, Method, Unit, Var};
use crate::scene::entries::auxiliary::Auxiliary;
use crate::scene::entries::color::Color;
use crate::scene::entries::flow::{Content, FIRST_SIDE, PAGE};
use crate::scene::entries::part::ITSELF;
use crate::scene::entries::space::{Border, Length, Order, Placing, Plane, Space, Space3d, SpaceKind, SpaceVars};
use crate::scene::entries::theme::Role;
use crate::scene::key::KeyKind;
use crate::syntax::{Binary, Dialect, Expr, Kind, Name};

#[derive(Clone, Copy)]
enum SpaceType {
    Plane,
    Space3d,
    Frame,
}

const TYPES: &Choices<SpaceType> = &[
    ("R2", SpaceType::Plane),
    ("2D", SpaceType::Plane),
    ("R3", SpaceType::Space3d),
    ("3D", SpaceType::Space3d),
    ("HTMLIFrame", SpaceType::Frame),
    ("AP", SpaceType::Frame),
];

const PLACINGS: &Choices<Placing> = &[
    ("topleft", Placing::TopLeft),
    ("stretch", Placing::Stretch),
    ("patch", Placing::Tile),
    ("imgcenter", Placing::Center),
];

const ORDERS: &Choices<Order> = &[
    ("sort", Order::Sort),
    ("order", Order::Sort),
    ("ray trace", Order::Sort),
    ("painter", Order::Painter),
    ("depth", Order::Depth),
];

/// Reads an `E_` entry, and adds its space to the scene.
pub fn add(reader: &mut Reader) {
    let space = read(reader);
    reader.draft.spaces.push(space);
    reader.draft.places_of_spaces.push(reader.draft.place.clone());
}

fn read(reader: &mut Reader) -> Space {
    let id = reader.word("id").unwrap_or_else(|| unwritten_id(reader));
    let vars = variables(reader, &id);
    reader.add_method(&id, "download_image", Method::Unsupported);
    let kind = match space_type(reader) {
        SpaceType::Plane => SpaceKind::Plane(Box::new(plane(reader))),
        SpaceType::Space3d => SpaceKind::Space3d(Box::new(space3d(reader, &id, &vars))),
        SpaceType::Frame => frame(reader, &id),
    };
    let is_page = reader.draft.flow.is_some() && reader.draft.spaces.len() == PAGE;
    let flows = flow::flows(reader, &["x", "y"]);
    if flows {
        flow::add(reader, Content::Space(reader.draft.spaces.len()));
    }
    let usual_background = reader.draft.usual_color(if is_page { Role::Paper } else { Role::Surface }, 0xffffff);
    let mut background = color::read_or(reader, "background", usual_background);
    if matches!(kind, SpaceKind::Frame(_)) && reader.habits.frames_have_no_background {
        background = Color::Fixed(Rgba::CLEAR);
    }
    let resizable = reader.flag("resizable");
    let view_form = if reader.habits.space_sizes_are_literal { LengthForm::Literal } else { LengthForm::Formula };
    let size_form = if resizable { LengthForm::Formula } else { view_form };
    let position = ["x", "y"].map(|key| length(reader, key, LengthForm::Formula).unwrap_or(Length::Percent(0.0)));
    let origin = ["O.x", "O.y"].map(|key| length(reader, key, view_form).unwrap_or(Length::Percent(0.0)));
    let placing = reader.choice("bg_display", PLACINGS).unwrap_or(Placing::TopLeft);
    let scale = match length(reader, "scale", view_form) {
        Some(Length::Pixels(scale)) => scale,
        _ if flows && let Some(span) = reader.tree("span") => {
            reader.add(Expr::binary(Binary::Divide, Expr::number(FIRST_SIDE.into(), span.span), span))
        }
        _ => reader.constant(48.0),
    };
    Space {
        key: reader.draft.next_key(KeyKind::Space, &reader.scoped(&id)),
        span: reader.span,
        screen: reader.draft.place.screen,
        position,
        size: ["width", "height"].map(|key| if flows { None } else { length(reader, key, size_form) }),
        flows: flows || is_page,
        view_follows_size: flows && !reader.has("scale"),
        resizable,
        draw_if: reader.formula("draw-if"),
        fixed: reader.flag("fixed"),
        scale,
        origin,
        has_computed_view: ["scale", "span", "O.x", "O.y"].into_iter().any(|key| is_computed(reader, key)),
        background,
        image: file_name::read_media(reader, "image").map(|image| (image, placing)),
        border: Border {
            width: reader.literal("border_width").unwrap_or(0.0).max(0.0),
            radius: reader.literal("border_radius").unwrap_or(0.0).max(0.0),
            color: color::read_or(reader, "border_color", 0x000000),
        },
        sensitive: reader.flag("sensitive_to_mouse_movements"),
        handlers: action::handlers(reader),
        component: reader.word("cID"),
        vars,
        kind,
    }
}

/// Spaces with no id share the variables of their size and the pointer. On a screen, only the first such space has them.
fn unwritten_id(reader: &Reader) -> Name {
    let is_taken = reader.draft.spaces.iter().any(|space| *space.key.id == reader.draft.prefix);
    match reader.draft.place.screen {
        Some(_) if is_taken => format!("#{}", reader.draft.spaces.len()).into(),
        _ => Name::default(),
    }
}

fn variables(reader: &mut Reader, id: &str) -> SpaceVars {
    let is_bare = id.is_empty() || reader.habits.bare_space_variables;
    // Of the spaces with no id, only the first has the bare `escala`, `Ox` and `Oy`, so that each keeps its own view.
    let namesakes =
        reader.draft.spaces.iter().filter(|space| id.is_empty() && *space.key.id == reader.draft.prefix).count();
    let mut var = |name: &str| match name {
        "escala" | "Ox" | "Oy" | "_side_" if namesakes > 0 => reader.var_of(&format!("#view{namesakes}"), name),
        _ if is_bare => reader.var(name),
        _ => reader.var_of(id, name),
    };
    SpaceVars {
        size: ["_w", "_h"].map(&mut var),
        scale: var("escala"),
        origin: ["Ox", "Oy"].map(&mut var),
        fitted_side: var("_side_"),
        mouse: ["mouse_x", "mouse_y"].map(&mut var),
        pressed: var("mouse_pressed"),
        clicked: ["mouse_clicked", "clic_izquierdo"].map(&mut var),
        layers: ["image", "back"].map(|name| reader.var_of(id, name)),
        clears_front: reader.var_of(id, "_refresh_back_"),
    }
}

/// Leaves to the auxiliaries the names that they declare, once all are read. A space with no id stops using such a name,
/// as the `Ox` of `A_01 Ox = 2+3`. An auxiliary such as `graph.escala` is plainly about its space, and gives its first view.
pub fn yield_declared_names(draft: &mut Draft) {
    if draft.habits().spaces_override_auxiliaries {
        return;
    }
    let Draft { spaces, auxiliaries, code, .. } = draft;
    for space in spaces {
        let vars = &mut space.vars;
        let [mut scale, mut x, mut y] = [None; 3];
        let [origin_x, origin_y] = &mut vars.origin;
        let view = [(&mut vars.scale, Some(&mut scale)), (origin_x, Some(&mut x)), (origin_y, Some(&mut y))];
        let others =
            [&mut vars.size, &mut vars.mouse, &mut vars.clicked].into_iter().flatten().chain([&mut vars.pressed]);
        for (var, first_value) in view.into_iter().chain(others.map(|var| (var, None))) {
            let name = code.name(*var).clone();
            let declares =
                |own: &&Auxiliary| own.key.id == name && matches!(own.key.kind, KeyKind::Constant | KeyKind::Variable);
            let Some(auxiliary) = code.declared.get(&name).and_then(|_| auxiliaries.iter().find(declares)) else {
                continue;
            };
            let is_bare = !name.contains('.');
            if is_bare || auxiliary.key.kind == KeyKind::Variable {
                *var = code.var(&format!("#{name}"));
            }
            if let Some(first_value) = first_value.filter(|_| !is_bare) {
                *first_value = Some(code.add(Body::Formula(Expr::name(&name, space.span)), Dialect::Scene, space.span));
            }
        }
        space.scale = scale.unwrap_or(space.scale);
        space.origin = [x.map_or(space.origin[0], Length::Pixels), y.map_or(space.origin[1], Length::Pixels)];
    }
}

/// Reads `type`, and `R3=yes`, which is the old way to write `type=R3`.
fn space_type(reader: &mut Reader) -> SpaceType {
    let written = reader.choice("type", TYPES).unwrap_or(SpaceType::Plane);
    let is_marked_3d = reader.flag("R3");
    match written {
        SpaceType::Plane if is_marked_3d => SpaceType::Space3d,
        written => written,
    }
}

/// The forms that a length may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LengthForm {
    /// A number or a percentage. Anything else is reported, and counts as absent.
    Literal,
    /// Any formula, or a percentage.
    Formula,
}

pub fn length(reader: &mut Reader, key: &str, form: LengthForm) -> Option<Length> {
    let text = reader.text(key)?;
    if let Some(Ok(percent)) = text.trim().strip_suffix('%').map(|number| number.trim().parse::<f64>()) {
        return Some(Length::Percent(if percent.is_finite() { percent } else { 0.0 }));
    }
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Some(Length::Pixels(reader.constant(number))),
        _ if form == LengthForm::Formula => Some(Length::Pixels(reader.compile(&text))),
        _ => {
            reader.bad_value(key, &text, Hint::Write { example: "300  50%" });
            None
        }
    }
}

/// Whether an attribute is more than a number or a percentage.
fn is_computed(reader: &mut Reader, key: &str) -> bool {
    reader.word(key).is_some_and(|text| text.trim_end_matches('%').trim().parse::<f64>().is_err())
}

fn plane(reader: &mut Reader) -> Plane {
    let [fine, coarse, axes] = reader.habits.era.grid_colors;
    let [usual_fine, usual_coarse, usual_axes] = [(Role::Line, fine), (Role::Line, coarse), (Role::Quiet, axes)]
        .map(|(role, fixed)| reader.draft.usual_color(role, fixed));
    let fine = color::read_switch(reader, "net", usual_fine, IfAbsent::On);
    let keeps_coarse = fine.is_some() || reader.habits.coarse_grid_outlives_fine;
    let mut coarse =
        color::read_switch(reader, "net10", usual_coarse, if keeps_coarse { IfAbsent::On } else { IfAbsent::Off });
    if fine.is_none() && reader.habits.coarse_grid_needs_fine {
        coarse = None;
    }
    Plane {
        fine,
        coarse,
        captions: ["x-axis", "y-axis"].map(|key| axis_caption(reader, key)),
        axes: color::read_switch(reader, "axes", usual_axes, IfAbsent::On),
        numbers: reader.flag("numbers"),
        readout: color::read_switch(reader, "text", usual_axes, IfAbsent::Off),
        graphics: Vec::new(),
    }
}

/// The caption of an axis, which may be empty, or `None` if there is no such axis.
fn axis_caption(reader: &mut Reader, key: &str) -> Option<Name> {
    match reader.word(key) {
        Some(caption) if reader.spells(&caption, "no") => None,
        Some(caption) => Some(caption),
        None if reader.habits.axes_need_captions => None,
        None => Some(Name::default()),
    }
}

fn frame(reader: &mut Reader, id: &str) -> SpaceKind {
    let index = reader.draft.spaces.len();
    reader.add_method(id, "set", Method::FrameSet(index));
    reader.add_method(id, "update", Method::FrameUpdate(index));
    reader.add_method(id, "exec", Method::FrameExec(index));
    reader.add_method(id, "changeConf", Method::Unsupported);
    reader.add_method(id, "changeContent", Method::Unsupported);
    SpaceKind::Frame(file_name::read(reader, "file"))
}

fn space3d(reader: &mut Reader, id: &str, vars: &SpaceVars) -> Space3d {
    let mut var = |name: &str| reader.var_of(id, name);
    let turn = ["rot.z", "rot.y"].map(&mut var);
    let eye = ["Ojo.x", "Ojo.y", "Ojo.z"].map(&mut var);
    let light = ["userIlum.dim", "userIlum.I", "userIlum.x", "userIlum.y", "userIlum.z"].map(&mut var);
    let observer = var("observador");
    let orientation = reader.formula("orientation");
    let camera = [&vars.size[..], &vars.origin, &[vars.scale], &turn, &eye].concat();
    let projections = [
        projection(reader, &format!("{id}._X3D2D_"), "#x", &camera, orientation),
        projection(reader, &format!("{id}._Y3D2D_"), "#y", &camera, orientation),
    ];
    let orders: Vec<_> =
        ORDERS.iter().copied().filter(|(_, order)| *order != Order::Depth || !reader.habits.no_depth_buffer).collect();
    Space3d {
        order: reader.choice("render", &orders).unwrap_or(Order::Sort),
        split: reader.flag("split"),
        orientation,
        turn,
        eye,
        observer,
        light,
        projections,
        solids: Vec::new(),
    }
}

/// Defines the function `name` of a point's three coordinates, which passes them to `builtin` with the space's camera.
fn projection(reader: &mut Reader, name: &str, builtin: &str, camera: &[Var], orientation: Option<Unit>) -> FunctionId {
    let (span, name) = (reader.span, reader.scoped(name));
    let code = &mut reader.draft.code;
    let parameters: Vec<Name> = vec!["#1".into(), "#2".into(), "#3".into()];
    let names = parameters.iter().chain(camera.iter().map(|var| code.name(*var)));
    let mut arguments: Vec<_> = names.map(|name| Expr::name(name, span)).collect();
    if let Some(Body::Formula(tree)) = orientation.map(|unit| &code.units[unit.0 as usize].body) {
        arguments.push(tree.clone());
    }
    let result = Expr { kind: Kind::Call(builtin.into(), arguments), span };
    code.define(Function { is_formula: false, parameters, span, ..Function::formula(name, result, reader.dialect) })
}

/// The index of the space that a graphic or a control names. `fits` tells which spaces would do if it names none.
pub fn find_named(reader: &mut Reader, fits: impl Fn(&SpaceKind) -> bool) -> usize {
    let named = reader.text("space");
    let spaces = &reader.draft.spaces;
    let is_fluid = reader.draft.flow.is_some();
    let (place, prefix) = (&reader.draft.place, &reader.draft.scope().prefix);
    let places = &reader.draft.places_of_spaces;
    let Some(name) = named else {
        if place.part != ITSELF {
            let is_own = |index: &usize| places[*index].part == place.part && fits(&spaces[*index].kind);
            let mut own = (0..spaces.len()).filter(is_own);
            let is_beside = |index: &usize| {
                places[*index].screen == place.screen && places[*index].inner_screen == place.inner_screen
            };
            return own.clone().find(is_beside).or_else(|| own.next()).unwrap_or(PAGE);
        }
        // A fluid scene's page serves only if no other space does.
        let is_apt = |index: &usize| {
            !(is_fluid && *index == PAGE) && places[*index].part == ITSELF && fits(&spaces[*index].kind)
        };
        let first_on = |screen| (0..spaces.len()).filter(is_apt).find(|index| spaces[*index].screen == screen);
        if let Some(own) = reader.draft.place.screen.and_then(|screen| first_on(Some(screen))) {
            return own;
        }
        let is_common_e0 = |space: &Space| &*space.key.id == "E0" && space.screen.is_none() && fits(&space.kind);
        if let Some(index) = spaces.iter().position(is_common_e0) {
            return index;
        }
        if reader.habits.first_space_even_if_unfit {
            return 0;
        }
        return first_on(None).or_else(|| spaces.iter().position(|space| fits(&space.kind))).unwrap_or(0);
    };
    let ids = || spaces.iter().map(|space| space.key.id.strip_prefix(prefix).unwrap_or("#"));
    let on_own_screen = ids().zip(spaces).position(|(id, space)| id == name.trim() && space.screen == place.screen);
    if let Some(index) = on_own_screen.or_else(|| ids().position(|id| id == name.trim())) {
        return index;
    }
    if is_fluid && matches!(name.trim(), "page" | "página") {
        return PAGE;
    }
    if spaces.len() > 1 || !reader.habits.ignores_likely_slips {
        let hint = suggest(&name, ids()).unwrap_or_else(|| Hint::OneOf {
            choices: ids().filter(|id| !id.starts_with('#')).take(12).collect::<Vec<_>>().join(", "),
        });
        reader.warn(name.span(), Message::UnknownSpace { name: name.to_string() }, hint);
    }
    0
}
