//! Graphic controls: the points of a space that can be dragged.

use escena_lang::scene::control::Widget;
use escena_vm::{Outcome, number};
use glam::{DVec2, Vec2};

use super::variables::{clear_left_click, get_point, mark_in_use, set_clicked, set_mouse, set_point, whole_pixel};
use crate::input::Button;
use crate::live::Live;
use crate::parts::playback::FRAME;
use crate::parts::pointer::Grab;
use crate::stage::controls::refresh_controls;
use crate::stage::{Stage, layout};

/// Where a graphic control is, in its space's units.
fn position(stage: &Stage, control: usize) -> DVec2 {
    match &stage.scene.controls[control].widget {
        Widget::Handle(handle) => get_point(stage, handle.position),
        _ => DVec2::ZERO,
    }
}

/// The step of a graphic control's grid, if it has one.
fn snap_step(stage: &mut Stage, control: usize) -> Outcome<Option<f64>> {
    let Widget::Handle(handle) = &stage.scene.controls[control].widget else { return Ok(None) };
    let step = handle.snap.map(|unit| stage.vm.number(unit)).transpose()?;
    Ok(step.filter(|step| step.is_normal() && *step > 0.0))
}

/// Puts a graphic control where the user has moved it. A point of a construction cannot be lost outside the view.
fn place(stage: &mut Stage, control: usize, mut position: DVec2) -> Outcome<()> {
    let view = layout::view(stage, stage.space_of(control));
    let [mut low, mut high] = match stage.scene.code.has_geometry {
        true => [DVec2::Y, DVec2::X].map(|corner| view.units(view.within_reach(corner * view.size))),
        false => [DVec2::NEG_INFINITY, DVec2::INFINITY],
    };
    if let Some(step) = snap_step(stage, control)? {
        (low, high) = ((low / step).ceil() * step, (high / step).floor() * step);
        // Rounding makes three steps of 0.1 the number that is written 0.3.
        position = ((position / step).round() * step).map(|coordinate| number::rounded(coordinate, 10.0) + 0.0);
    }
    if let Widget::Handle(handle) = &stage.scene.controls[control].widget {
        set_point(stage, handle.position, position.max(low).min(high));
    }
    Ok(())
}

fn follow_pointer(stage: &mut Stage, pointer: Vec2, control: usize, offset: DVec2) -> Outcome<()> {
    let space = stage.space_of(control);
    set_mouse(stage, pointer, space);
    let position = layout::view(stage, space).units(whole_pixel(stage, pointer, space) + offset);
    place(stage, control, position)?;
    // The auxiliaries must see it on its constraint, and rounded by a spinner that has the name of a coordinate.
    refresh_controls(stage)
}

pub fn press(live: &mut Live, control: usize) -> Outcome<()> {
    let space = live.stage.space_of(control);
    let position = position(&live.stage, control);
    let pixel =
        layout::waiting_place(&live.stage, space, position).unwrap_or(layout::view(&live.stage, space).pixel(position));
    let offset = pixel.trunc() - whole_pixel(&live.stage, live.user.pointer.at(), space);
    live.user.pointer.take_hold(Button::Left, Grab::Handle { control, offset });
    live.user.pointer.throttle_until(live.clock.now);
    mark_in_use(&mut live.stage, Some(control));
    set_mouse(&mut live.stage, live.user.pointer.at(), space);
    if live.stage.scene.habits.handles_clear_left_click {
        set_clicked(&mut live.stage, space, 0.0);
    }
    live.pass()
}

/// Moves a graphic control with the pointer. Pages expect few passes during such a drag, so they get at most one a
/// frame.
pub fn drag(live: &mut Live, control: usize, offset: DVec2) -> Outcome<()> {
    follow_pointer(&mut live.stage, live.user.pointer.at(), control, offset)?;
    if live.stage.scene.habits.throttles_handle_drags && live.user.pointer.postpone_if_throttled(live.clock.now) {
        return Ok(());
    }
    live.user.pointer.throttle_until(live.clock.now + FRAME);
    live.pass()
}

/// Ends the drag, with two passes as in Descartes.
pub fn release(live: &mut Live, control: usize, offset: DVec2) -> Outcome<()> {
    follow_pointer(&mut live.stage, live.user.pointer.at(), control, offset)?;
    let space = live.stage.space_of(control);
    set_clicked(&mut live.stage, space, 1.0);
    let rests = live.stage.scene.habits.era.handles_rest_on_release;
    if !rests {
        live.pass()?;
    }
    clear_left_click(&mut live.stage, space);
    live.pass()?;
    if rests {
        mark_in_use(&mut live.stage, None);
    }
    Ok(())
}

/// Moves a graphic control by some pixels, or by a step of its grid, for the keyboard.
pub fn nudge(live: &mut Live, control: usize, pixels: DVec2) -> Outcome<()> {
    let stage = &mut live.stage;
    mark_in_use(stage, Some(control));
    let scale = layout::view(stage, stage.space_of(control)).scale;
    let step = snap_step(stage, control)?.map_or(pixels / scale, |step| step * pixels.normalize());
    place(stage, control, position(stage, control) + step)?;
    refresh_controls(stage)?;
    live.pass()
}
