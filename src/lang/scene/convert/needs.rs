//! The defaults that a page must write out, because DescartesJS stops without them or has others.

use super::item::Item;
use super::original::Original;
use crate::diagnostic::Span;
use crate::scene::class::Class;
use crate::scene::entries::control::{AREA_FONT_SIZE, Control, Region, Widget, font_size_for_height};
use crate::scene::entries::space::{Space, SpaceKind};
use crate::scene::whole::Scene;
use crate::syntax::Kind;

/// The height of an interior control whose box gives none, in pixels.
const USUAL_HEIGHT: f32 = 23.0;

/// The attributes to add to the entry whose label is at `label`, and which has `items` already.
pub fn attributes(original: &Original, class: Class, label: Span, items: &[Item]) -> Vec<Item> {
    let scene = original.scene;
    let written = |key: &str| items.iter().rfind(|item| item.key == key).map(|item| item.value.trim());
    let needs = match class {
        Class::Space => match scene.spaces.iter().position(|space| space.span == label) {
            Some(index) => of_space(original, index),
            None => Vec::new(),
        },
        Class::Control => match scene.controls.iter().find(|control| control.span == label) {
            Some(control) => of_control(scene, control, written),
            None => Vec::new(),
        },
        Class::Graphic | Class::Solid if !scene.habits.first_space_even_if_unfit => {
            space_of_graphic(original, class).map(|id| ("space", id)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    let lacking = needs.into_iter().filter(|(key, _)| written(key).is_none_or(str::is_empty));
    lacking.map(|(key, value)| Item { key: key.into(), name: key.into(), value }).collect()
}

fn of_space(original: &Original, index: usize) -> Vec<(&'static str, String)> {
    let kind = if matches!(original.scene.spaces[index].kind, SpaceKind::Space3d(_)) { "R3" } else { "R2" };
    [("type", kind.into())].into_iter().chain(id_of(original, index).map(|id| ("id", id))).collect()
}

/// The id of a space in the page. A space with none may be given one, because in a page it would share its
/// view with other spaces, and in 3D would show nothing.
pub fn id_of(original: &Original, index: usize) -> Option<String> {
    let scene = original.scene;
    let space = &scene.spaces[index];
    if !space.key.id.is_empty() {
        return Some(space.key.id.to_string());
    }
    let does_without = index == 0 && !matches!(space.kind, SpaceKind::Space3d(_));
    if does_without || scene.habits.first_space_even_if_unfit || is_used_by_name(original, space) {
        return None;
    }
    let mut id = format!("space{}", index + 1);
    while scene.spaces.iter().any(|other| *other.key.id == id) {
        id.push('_');
    }
    Some(id)
}

/// Whether the scene reads or assigns a variable of a space, such as `escala`, which an id would rename.
fn is_used_by_name(original: &Original, space: &Space) -> bool {
    let (code, vars) = (&original.scene.code, &space.vars);
    let vars = [vars.size, vars.origin, vars.mouse, vars.clicked, [vars.scale, vars.pressed]];
    let names: Vec<_> = vars.as_flattened().iter().map(|var| code.name(*var)).collect();
    let mut is_read = false;
    code.each_expr(&mut |tree, _| {
        // A 3D space's own functions read its view too.
        let is_authors = !matches!(&tree.kind, Kind::Call(name, _) if name.starts_with('#'));
        is_read |= is_authors && tree.any(|node| matches!(&node.kind, Kind::Name(name) if names.contains(&name)));
    });
    is_read || names.iter().any(|name| original.assigns(name))
}

/// The id of the space that a scene file gives a graphic which names none, unless a page would choose the same.
fn space_of_graphic(original: &Original, class: Class) -> Option<String> {
    let spaces = &original.scene.spaces;
    let fits = |space: &Space| match space.kind {
        SpaceKind::Plane(_) => class == Class::Graphic,
        SpaceKind::Space3d(_) => class == Class::Solid,
        SpaceKind::Frame(_) => false,
    };
    if spaces.iter().any(|space| &*space.key.id == "E0" && fits(space)) {
        return None;
    }
    id_of(original, spaces.iter().position(fits).filter(|index| *index > 0)?)
}

fn of_control<'a>(
    scene: &Scene,
    control: &Control,
    written: impl Fn(&str) -> Option<&'a str>,
) -> Vec<(&'static str, String)> {
    let number_in = |key, place| written(key)?.trim_end_matches([')', ']']).split(',').nth(place)?.trim().parse().ok();
    let has_version = scene.settings.origin.version.is_some();
    let font_size = |automatic: f32| vec![("font_size", number_in("font", 2).unwrap_or(automatic).to_string())];
    match &control.widget {
        Widget::Bar { .. } => vec![("min", "0".into()), ("max", "100".into())],
        Widget::Area { .. } => font_size(AREA_FONT_SIZE),
        // A scene with a `Version` came from a page, and its buttons go back as they were.
        Widget::Button(button) if button.size.is_none() && !has_version => {
            font_size(font_size_for_height(match control.region {
                Region::Interior => number_in("expresion", 3).unwrap_or(USUAL_HEIGHT),
                _ => scene.bars.row_height as f32,
            }))
        }
        _ => Vec::new(),
    }
}
