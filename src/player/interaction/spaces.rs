//! The pointer on a space: its mouse variables, its handlers, and panning, zooming and orbiting.

use escena_lang::scene::command::Handlers;
use escena_lang::scene::control::{Control, Widget};
use escena_lang::scene::settings::Published;
use escena_lang::scene::space::SpaceKind;
use escena_lang::scene::{Unit, Var};
use escena_vm::Outcome;
use glam::{DVec2, Vec2};

use super::controls;
use crate::host::Link;
use crate::input::{Button, Pinch};
use crate::live::Live;
use crate::paint::{Hit, Owner};
use crate::parts::pointer::{Grab, Hovered, SpaceDrag};
use crate::stage::{Stage, layout};

const DEGREES_PER_PIXEL: f64 = 0.25;
/// A drag with the right button doubles the scale over this many pixels upwards.
const ZOOM_PIXELS: f64 = 450.0;
/// The scale grows by this factor for each notch of the wheel.
const WHEEL_ZOOM: f64 = 1.15;

pub fn get_point(stage: &Stage, [x, y]: [Var; 2]) -> DVec2 {
    DVec2::new(stage.vm.get(x), stage.vm.get(y))
}

pub fn set_point(stage: &mut Stage, [x, y]: [Var; 2], point: DVec2) {
    stage.vm.set(x, point.x);
    stage.vm.set(y, point.y);
}

/// The pointer, in a space's pixels.
pub fn pointer_in(live: &Live, space: usize) -> Vec2 {
    live.pointer.at() - live.stage.spaces[space].rect.corner()
}

/// The same with no fractions, as Descartes has it.
pub fn whole_pixel(live: &Live, space: usize) -> DVec2 {
    pointer_in(live, space).trunc().as_dvec2()
}

/// Sets a space's `mouse_x` and `mouse_y`.
pub fn set_mouse(live: &mut Live, space: usize) {
    let units = layout::view(&live.stage, space).units(whole_pixel(live, space));
    let vars = live.stage.scene.spaces[space].vars.mouse;
    set_point(&mut live.stage, vars, units);
}

/// Sets a space's `mouse_clicked`, under each of its names.
pub fn set_clicked(stage: &mut Stage, space: usize, value: f64) {
    for var in stage.scene.spaces[space].vars.clicked {
        stage.vm.set(var, value);
    }
}

/// Takes back the `clic_izquierdo` of a space that has a graphic control, as Descartes does.
pub fn clear_left_click(stage: &mut Stage, space: usize) {
    let scene = &stage.scene;
    let is_its_handle = |control: &Control| control.space == space && matches!(control.widget, Widget::Handle(_));
    if scene.habits.handles_clear_left_click && scene.controls.iter().any(is_its_handle) {
        let [_, left_click] = scene.spaces[space].vars.clicked;
        stage.vm.set(left_click, 0.0);
    }
}

fn is_plane(stage: &Stage, space: usize) -> bool {
    matches!(stage.scene.spaces[space].kind, SpaceKind::Plane(_))
}

/// The topmost graphic under the pointer whose handlers are wanted.
fn hit(live: &Live, space: usize, is_wanted: impl Fn(&Handlers) -> bool) -> Option<Hit> {
    live.painter.hit(space, pointer_in(live, space), is_wanted)
}

/// Sets the variables `pointer.…`, for a handler to read.
pub fn publish_pointer(live: &mut Live, space: usize, moved: Vec2, hit: Option<Hit>) {
    let pixel = pointer_in(live, space).as_dvec2();
    let stage = &mut live.stage;
    let (point, face) = match hit.and_then(|hit| hit.surface) {
        Some((point, face)) => (point, face as f64),
        None => (layout::view(stage, space).units(pixel).extend(0.0), -1.0),
    };
    stage.publish(Published::X, point.x);
    stage.publish(Published::Y, point.y);
    stage.publish(Published::Z, point.z);
    stage.publish(Published::Face, face);
    stage.publish(Published::PixelX, pixel.x);
    stage.publish(Published::PixelY, pixel.y);
    stage.publish(Published::MovedX, moved.x.into());
    stage.publish(Published::MovedY, moved.y.into());
}

/// Runs a graphic's handler with its family's variable set, or with no graphic the space's. Tells whether there was one.
pub fn run_handler(
    live: &mut Live,
    space: usize,
    owner: Option<Owner>,
    which: impl Fn(&Handlers) -> Option<Unit>,
) -> Outcome<bool> {
    let handlers = owner.map_or(live.stage.scene.spaces[space].handlers, |owner| owner.handlers);
    let Some(unit) = which(&handlers) else { return Ok(false) };
    live.stage.vm.run_for_copy(unit, owner.and_then(|owner| owner.copy))?;
    live.perform_requests()?;
    Ok(true)
}

/// The pointer has moved with no button down, over this space or none.
pub fn hover(live: &mut Live, space: Option<usize>) -> Outcome<()> {
    let hit = space.and_then(|space| hit(live, space, Handlers::takes_hover));
    let owner = hit.map(|hit| hit.owner);
    let mut needs_pass = false;
    if let Some(before) = live.pointer.replace_hovered(space.map(|space| Hovered { space, owner })) {
        if before.owner.is_some_and(|left| owner.is_none_or(|owner| !owner.is(&left))) {
            needs_pass |= run_handler(live, before.space, before.owner, |handlers| handlers.leave)?;
        }
        if space != Some(before.space) {
            needs_pass |= run_handler(live, before.space, None, |handlers| handlers.leave)?;
        }
    }
    if let Some(space) = space {
        publish_pointer(live, space, Vec2::ZERO, hit);
        if live.stage.scene.spaces[space].sensitive && is_plane(&live.stage, space) {
            set_mouse(live, space);
            set_clicked(&mut live.stage, space, 0.0);
            needs_pass = true;
        }
        needs_pass |= run_handler(live, space, None, |handlers| handlers.hover)?;
        if owner.is_some() {
            needs_pass |= run_handler(live, space, owner, |handlers| handlers.hover)?;
        }
    }
    if needs_pass { live.pass() } else { Ok(()) }
}

pub fn press(live: &mut Live, space: usize, button: Button) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let at = pointer_in(live, space);
    if button == Button::Left
        && let Some(link) = live.painter.link(space, at).map(str::to_owned)
    {
        live.open_link(Link::in_new_window(&link), scene.spaces[space].span);
        return Ok(());
    }
    let vars = &scene.spaces[space].vars;
    let hit = hit(live, space, Handlers::takes_buttons);
    let owner = hit.map(|hit| hit.owner);
    let drag =
        SpaceDrag::new(space, owner, at, get_point(&live.stage, vars.origin), layout::view(&live.stage, space).scale);
    live.pointer.take_hold(button, Grab::Space(drag));
    controls::mark_in_use(&mut live.stage, None);
    if button == Button::Left {
        let cleared = if scene.habits.press_clears_own_space_only { space..space + 1 } else { 0..scene.spaces.len() };
        for other in cleared {
            set_clicked(&mut live.stage, other, 0.0);
        }
        set_mouse(live, space);
        live.stage.vm.set(vars.pressed, 1.0);
    }
    publish_pointer(live, space, Vec2::ZERO, hit);
    live.stage.publish_text(Published::Button, button.name());
    let is_handled = run_handler(live, space, owner, |handlers| handlers.press)?;
    if is_handled || button == Button::Left { live.pass() } else { Ok(()) }
}

/// `carry` moves a graphic that is being dragged, before the scene hears of the move.
pub fn drag(
    live: &mut Live,
    button: Button,
    mut drag: SpaceDrag,
    carry: fn(&mut Live, &SpaceDrag) -> Outcome<()>,
) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[drag.space];
    let moved = drag.move_to(pointer_in(live, drag.space));
    let moves_view = !space.fixed && drag.owner.is_none();
    let has_changed = match (&space.kind, button) {
        (_, Button::Right) if moves_view => {
            let scale = drag.scale * (1.0 - drag.distance().y / ZOOM_PIXELS);
            live.stage.vm.set(space.vars.scale, scale.max(1e-6));
            true
        }
        (SpaceKind::Space3d(view), Button::Left) if moves_view => {
            let turn = if scene.habits.orbit_lags { drag.lagging_turn(moved) } else { moved };
            let angles = get_point(&live.stage, view.turn) + DEGREES_PER_PIXEL * turn.as_dvec2();
            set_point(&mut live.stage, view.turn, angles);
            set_mouse(live, drag.space);
            true
        }
        (SpaceKind::Plane(_), Button::Left) => {
            if moves_view {
                set_point(&mut live.stage, space.vars.origin, drag.origin + drag.distance());
            }
            set_mouse(live, drag.space);
            true
        }
        _ => false,
    };
    live.pointer.take_hold(button, Grab::Space(drag));
    if button == Button::Left {
        carry(live, &drag)?;
    }
    publish_pointer(live, drag.space, moved, hit(live, drag.space, Handlers::any));
    let is_handled = run_handler(live, drag.space, drag.owner, |handlers| handlers.drag)?;
    if is_handled || has_changed { live.pass() } else { Ok(()) }
}

/// Tells the scene that the button is up, and gives the graphic under the pointer.
fn end_drag(live: &mut Live, drag: SpaceDrag) -> Outcome<Option<Hit>> {
    let hit = hit(live, drag.space, Handlers::takes_buttons);
    live.stage.vm.set(live.stage.scene.spaces[drag.space].vars.pressed, 0.0);
    if is_plane(&live.stage, drag.space) {
        set_clicked(&mut live.stage, drag.space, 1.0);
        clear_left_click(&mut live.stage, drag.space);
    }
    publish_pointer(live, drag.space, Vec2::ZERO, hit);
    run_handler(live, drag.space, drag.owner, |handlers| handlers.release)?;
    Ok(hit)
}

pub fn release(live: &mut Live, button: Button, drag: SpaceDrag) -> Outcome<()> {
    let hit = end_drag(live, drag)?;
    let is_on_same_graphic = drag.owner.zip(hit).is_some_and(|(owner, hit)| hit.owner.is(&owner));
    if button == Button::Left && (is_on_same_graphic || !drag.has_strayed()) {
        run_handler(live, drag.space, drag.owner, |handlers| handlers.click)?;
    }
    if button == Button::Right && !drag.has_strayed() && live.stage.has_panel() {
        live.focus.set_shows_panel(true);
    }
    live.pass()
}

/// Ends a drag that a pop-up has interrupted, with no click.
pub fn cancel(live: &mut Live, drag: SpaceDrag) -> Outcome<()> {
    if live.stage.scene.habits.popup_ends_drag_silently {
        live.stage.vm.set(live.stage.scene.spaces[drag.space].vars.pressed, 0.0);
        return Ok(());
    }
    end_drag(live, drag)?;
    live.pass()
}

/// Ends a drag that has carried a graphic, or whose finger has turned out to mean something else.
/// The scene hears of a release, but of no click.
pub fn abandon(live: &mut Live, drag: SpaceDrag) -> Outcome<()> {
    live.stage.vm.set(live.stage.scene.spaces[drag.space].vars.pressed, 0.0);
    publish_pointer(live, drag.space, Vec2::ZERO, hit(live, drag.space, Handlers::takes_buttons));
    run_handler(live, drag.space, drag.owner, |handlers| handlers.release)?;
    live.pass()
}

/// Clicks one graphic at a pixel of its space, even if another lies over it there.
pub fn click_on(live: &mut Live, space: usize, owner: Owner, at: Vec2) -> Outcome<()> {
    live.pointer.move_to(at + live.stage.spaces[space].rect.corner());
    publish_pointer(live, space, Vec2::ZERO, hit(live, space, Handlers::takes_buttons));
    live.stage.publish_text(Published::Button, Button::Left.name());
    if run_handler(live, space, Some(owner), |handlers| handlers.press)? {
        live.pass()?;
    }
    run_handler(live, space, Some(owner), |handlers| handlers.release)?;
    run_handler(live, space, Some(owner), |handlers| handlers.click)?;
    live.pass()
}

/// Whether the wheel would do anything over a space.
pub fn takes_wheel(live: &Live, index: usize) -> bool {
    let (scene, space) = (&live.stage.scene, &live.stage.scene.spaces[index]);
    let has_handler = space.handlers.wheel.is_some() || hit(live, index, |handlers| handlers.wheel.is_some()).is_some();
    has_handler || !(space.fixed || scene.habits.ignores_wheel)
}

/// Zooms about the pointer, unless a handler takes the wheel. A page does not zoom.
pub fn wheel(live: &mut Live, index: usize, notches: f64) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[index];
    let hit = hit(live, index, |handlers| handlers.wheel.is_some());
    publish_pointer(live, index, Vec2::ZERO, hit);
    live.stage.publish(Published::Wheel, notches);
    if run_handler(live, index, hit.map(|hit| hit.owner), |handlers| handlers.wheel)? {
        return live.pass();
    }
    if space.fixed || scene.habits.ignores_wheel {
        return Ok(());
    }
    zoom_about_pointer(live, index, WHEEL_ZOOM.powf(notches.clamp(-50.0, 50.0)));
    live.pass()
}

/// Two fingers zoom as the wheel does, though in a page too, and then pan. A handler of the wheel is told of both.
pub fn pinch(live: &mut Live, index: usize, pinch: Pinch) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[index];
    let moved = pinch.to - pinch.from;
    let began_at = pinch.began_at - live.stage.spaces[index].rect.corner();
    let hit = live.painter.hit(index, began_at, |handlers| handlers.wheel.is_some());
    publish_pointer(live, index, moved, hit);
    live.stage.publish(Published::Wheel, pinch.zoom.log(WHEEL_ZOOM));
    let is_handled = run_handler(live, index, hit.map(|hit| hit.owner), |handlers| handlers.wheel)?;
    if !space.fixed {
        if !is_handled {
            zoom_about_pointer(live, index, pinch.zoom);
        }
        let origin = get_point(&live.stage, space.vars.origin) + moved.as_dvec2();
        set_point(&mut live.stage, space.vars.origin, origin);
    }
    live.pass()
}

fn zoom_about_pointer(live: &mut Live, index: usize, zoom: f64) {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[index];
    let view = layout::view(&live.stage, index);
    live.stage.vm.set(space.vars.scale, view.scale * zoom);
    if is_plane(&live.stage, index) {
        let pivot = pointer_in(live, index).as_dvec2();
        set_point(&mut live.stage, space.vars.origin, pivot + (view.center - pivot) * zoom - view.size / 2.0);
    }
}
