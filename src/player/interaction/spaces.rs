//! The pointer on a space: its handlers, and panning, zooming and orbiting.

use escena_lang::scene::Unit;
use escena_lang::scene::command::Handlers;
use escena_lang::scene::settings::Published;
use escena_lang::scene::space::SpaceKind;
use escena_vm::Outcome;
use glam::Vec2;

use super::variables::{
    clear_left_click, get_point, in_space, mark_in_use, publish_pointer, set_clicked, set_mouse, set_point,
};
use crate::host::Link;
use crate::input::{Button, Pinch};
use crate::live::Live;
use crate::paint::{Hit, Owner, Painter};
use crate::parts::pointer::{Grab, Hovered, SpaceDrag};
use crate::parts::user::User;
use crate::stage::{Stage, layout};

/// A drag with the right button doubles the scale over this many pixels upwards.
const ZOOM_PIXELS: f64 = 450.0;
/// The scale grows by this factor for each notch of the wheel.
const WHEEL_ZOOM: f64 = 1.15;

fn is_plane(stage: &Stage, space: usize) -> bool {
    matches!(stage.scene.spaces[space].kind, SpaceKind::Plane(_))
}

/// The topmost graphic of a space, at a pixel of the scene, whose handlers are wanted.
fn hit_at(
    stage: &Stage,
    painter: &Painter,
    point: Vec2,
    space: usize,
    is_wanted: impl Fn(&Handlers) -> bool,
) -> Option<Hit> {
    painter.hit(space, in_space(stage, point, space), is_wanted)
}

/// Runs a graphic's handler with its family's variable set, or the space's handler if `owner` is `None`. Returns
/// whether there was a handler.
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
    let hit = space
        .and_then(|space| hit_at(&live.stage, &live.painter, live.user.pointer.at(), space, Handlers::takes_hover));
    let owner = hit.map(|hit| hit.owner);
    let mut needs_pass = false;
    if let Some(before) = live.user.pointer.replace_hovered(space.map(|space| Hovered { space, owner })) {
        if before.owner.is_some_and(|left| owner.is_none_or(|owner| !owner.is(&left))) {
            needs_pass |= run_handler(live, before.space, before.owner, |handlers| handlers.leave)?;
        }
        if space != Some(before.space) {
            needs_pass |= run_handler(live, before.space, None, |handlers| handlers.leave)?;
        }
    }
    if let Some(space) = space {
        publish_pointer(&mut live.stage, live.user.pointer.at(), space, Vec2::ZERO, hit);
        if live.stage.scene.spaces[space].sensitive && is_plane(&live.stage, space) {
            set_mouse(&mut live.stage, live.user.pointer.at(), space);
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
    let at = in_space(&live.stage, live.user.pointer.at(), space);
    if button == Button::Left
        && let Some(link) = live.painter.link(space, at).map(str::to_owned)
    {
        live.open_link(Link::in_new_window(&link), scene.spaces[space].span);
        return Ok(());
    }
    let vars = &scene.spaces[space].vars;
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), space, Handlers::takes_buttons);
    let owner = hit.map(|hit| hit.owner);
    let drag =
        SpaceDrag::new(space, owner, at, get_point(&live.stage, vars.origin), layout::view(&live.stage, space).scale);
    live.user.pointer.take_hold(button, Grab::Space(drag));
    mark_in_use(&mut live.stage, None);
    if button == Button::Left {
        let cleared = if scene.habits.press_clears_own_space_only { space..space + 1 } else { 0..scene.spaces.len() };
        for other in cleared {
            set_clicked(&mut live.stage, other, 0.0);
        }
        set_mouse(&mut live.stage, live.user.pointer.at(), space);
        live.stage.vm.set(vars.pressed, 1.0);
    }
    publish_pointer(&mut live.stage, live.user.pointer.at(), space, Vec2::ZERO, hit);
    live.stage.publish_text(Published::Button, button.name());
    let is_handled = run_handler(live, space, owner, |handlers| handlers.press)?;
    if is_handled || button == Button::Left { live.pass() } else { Ok(()) }
}

/// Continues a drag on a space. `carry` moves the dragged graphic, if any, before the scene's handlers run.
pub fn drag(
    live: &mut Live,
    button: Button,
    mut drag: SpaceDrag,
    carry: fn(&mut User, &mut Stage, &Painter, &SpaceDrag) -> Outcome<()>,
) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[drag.space];
    let moved = drag.move_to(in_space(&live.stage, live.user.pointer.at(), drag.space));
    let moves_view = !space.fixed && drag.owner.is_none();
    let has_changed = match (&space.kind, button) {
        (_, Button::Right) if moves_view => {
            let scale = drag.scale * (1.0 - drag.distance().y / ZOOM_PIXELS);
            live.stage.vm.set(space.vars.scale, scale.max(1e-6));
            true
        }
        (SpaceKind::Space3d(view), Button::Left) if moves_view => {
            let turn = if scene.habits.orbit_lags { drag.lagging_turn(moved) } else { moved };
            let turn = scene.habits.era.degrees_per_pixel * turn.as_dvec2();
            let turn = if scene.habits.era.turns_by_whole_degrees { turn.trunc() } else { turn };
            let angles = get_point(&live.stage, view.turn) + turn;
            set_point(&mut live.stage, view.turn, angles);
            set_mouse(&mut live.stage, live.user.pointer.at(), drag.space);
            true
        }
        (SpaceKind::Plane(_), Button::Left) => {
            set_mouse(&mut live.stage, live.user.pointer.at(), drag.space);
            if moves_view {
                set_point(&mut live.stage, space.vars.origin, drag.origin + drag.distance());
            }
            if !scene.habits.mouse_lags_behind_pan {
                set_mouse(&mut live.stage, live.user.pointer.at(), drag.space);
            }
            true
        }
        _ => false,
    };
    live.user.pointer.take_hold(button, Grab::Space(drag));
    if button == Button::Left {
        carry(&mut live.user, &mut live.stage, &live.painter, &drag)?;
    }
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), drag.space, Handlers::any);
    publish_pointer(&mut live.stage, live.user.pointer.at(), drag.space, moved, hit);
    let is_handled = run_handler(live, drag.space, drag.owner, |handlers| handlers.drag)?;
    if is_handled || has_changed { live.pass() } else { Ok(()) }
}

/// Tells the scene that the button is up, and gives the graphic under the pointer.
fn end_drag(live: &mut Live, drag: SpaceDrag) -> Outcome<Option<Hit>> {
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), drag.space, Handlers::takes_buttons);
    live.stage.vm.set(live.stage.scene.spaces[drag.space].vars.pressed, 0.0);
    if is_plane(&live.stage, drag.space) {
        set_clicked(&mut live.stage, drag.space, 1.0);
        clear_left_click(&mut live.stage, drag.space);
    }
    publish_pointer(&mut live.stage, live.user.pointer.at(), drag.space, Vec2::ZERO, hit);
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
        live.user.focus.set_shows_panel(true);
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

/// Ends a drag that has carried a graphic, or whose touch has turned out to be another gesture. The release handler
/// runs, and the click handler does not.
pub fn abandon(live: &mut Live, drag: SpaceDrag) -> Outcome<()> {
    live.stage.vm.set(live.stage.scene.spaces[drag.space].vars.pressed, 0.0);
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), drag.space, Handlers::takes_buttons);
    publish_pointer(&mut live.stage, live.user.pointer.at(), drag.space, Vec2::ZERO, hit);
    run_handler(live, drag.space, drag.owner, |handlers| handlers.release)?;
    live.pass()
}

/// Clicks one graphic at a pixel of its space, even if another lies over it there.
pub fn click_on(live: &mut Live, space: usize, owner: Owner, at: Vec2) -> Outcome<()> {
    live.user.pointer.move_to(at + live.stage.spaces[space].rect.corner());
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), space, Handlers::takes_buttons);
    publish_pointer(&mut live.stage, live.user.pointer.at(), space, Vec2::ZERO, hit);
    live.stage.publish_text(Published::Button, Button::Left.name());
    if run_handler(live, space, Some(owner), |handlers| handlers.press)? {
        live.pass()?;
    }
    run_handler(live, space, Some(owner), |handlers| handlers.release)?;
    run_handler(live, space, Some(owner), |handlers| handlers.click)?;
    live.pass()
}

/// Whether the wheel would do anything at a pixel of the scene that is over a space.
pub fn takes_wheel(stage: &Stage, painter: &Painter, point: Vec2, index: usize) -> bool {
    let space = &stage.scene.spaces[index];
    let has_handler = |handlers: &Handlers| handlers.wheel.is_some();
    has_handler(&space.handlers)
        || hit_at(stage, painter, point, index, has_handler).is_some()
        || !(space.fixed || stage.scene.habits.ignores_wheel)
}

/// Zooms about the pointer, unless a handler takes the wheel. A page does not zoom.
pub fn wheel(live: &mut Live, index: usize, notches: f64) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[index];
    let hit = hit_at(&live.stage, &live.painter, live.user.pointer.at(), index, |handlers| handlers.wheel.is_some());
    publish_pointer(&mut live.stage, live.user.pointer.at(), index, Vec2::ZERO, hit);
    live.stage.publish(Published::Wheel, notches);
    if run_handler(live, index, hit.map(|hit| hit.owner), |handlers| handlers.wheel)? {
        return live.pass();
    }
    if space.fixed || scene.habits.ignores_wheel {
        return Ok(());
    }
    zoom_about_pointer(&mut live.stage, live.user.pointer.at(), index, WHEEL_ZOOM.powf(notches.clamp(-50.0, 50.0)));
    live.pass()
}

/// Zooms and pans with two fingers, in a page too. A wheel handler is told of both, and replaces the zoom.
pub fn pinch(live: &mut Live, index: usize, pinch: Pinch) -> Outcome<()> {
    let scene = live.stage.scene.clone();
    let space = &scene.spaces[index];
    let moved = pinch.to - pinch.from;
    let hit = hit_at(&live.stage, &live.painter, pinch.began_at, index, |handlers| handlers.wheel.is_some());
    publish_pointer(&mut live.stage, live.user.pointer.at(), index, moved, hit);
    live.stage.publish(Published::Wheel, pinch.zoom.log(WHEEL_ZOOM));
    let is_handled = run_handler(live, index, hit.map(|hit| hit.owner), |handlers| handlers.wheel)?;
    if !space.fixed {
        if !is_handled {
            zoom_about_pointer(&mut live.stage, live.user.pointer.at(), index, pinch.zoom);
        }
        let origin = get_point(&live.stage, space.vars.origin) + moved.as_dvec2();
        set_point(&mut live.stage, space.vars.origin, origin);
    }
    live.pass()
}

fn zoom_about_pointer(stage: &mut Stage, pointer: Vec2, index: usize, zoom: f64) {
    let scene = stage.scene.clone();
    let space = &scene.spaces[index];
    let view = layout::view(stage, index);
    stage.vm.set(space.vars.scale, view.scale * zoom);
    if is_plane(stage, index) {
        let pivot = in_space(stage, pointer, index).as_dvec2();
        set_point(stage, space.vars.origin, pivot + (view.center - pivot) * zoom - view.size / 2.0);
    }
}
