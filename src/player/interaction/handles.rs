//! Graphic controls: the points of a space that can be dragged.

use escena_lang::scene::control::Widget;
use escena_vm::Outcome;
use glam::{DVec2, Vec2};

use super::variables::{clear_left_click, get_point, mark_in_use, set_clicked, set_mouse, set_point, whole_pixel};
use crate::input::Button;
use crate::live::Live;
use crate::parts::playback::FRAME;
use crate::parts::pointer::Grab;
use crate::stage::{Stage, layout};

/// Where a graphic control is, in its space's units.
fn position(stage: &Stage, control: usize) -> DVec2 {
    match &stage.scene.controls[control].widget {
        Widget::Handle(handle) => get_point(stage, handle.position),
        _ => DVec2::ZERO,
    }
}

fn place(stage: &mut Stage, control: usize, position: DVec2) {
    if let Widget::Handle(handle) = &stage.scene.controls[control].widget {
        set_point(stage, handle.position, position);
    }
}

fn follow_pointer(stage: &mut Stage, pointer: Vec2, control: usize, offset: DVec2) {
    let space = stage.space_of(control);
    set_mouse(stage, pointer, space);
    let position = layout::view(stage, space).units(whole_pixel(stage, pointer, space) + offset);
    place(stage, control, position);
}

pub fn press(live: &mut Live, control: usize) -> Outcome<()> {
    let space = live.stage.space_of(control);
    let pixel = layout::view(&live.stage, space).pixel(position(&live.stage, control));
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
    follow_pointer(&mut live.stage, live.user.pointer.at(), control, offset);
    if live.stage.scene.habits.throttles_handle_drags && live.user.pointer.postpone_if_throttled(live.clock.now) {
        return Ok(());
    }
    live.user.pointer.throttle_until(live.clock.now + FRAME);
    live.pass()
}

/// Ends the drag, with two passes as in Descartes.
pub fn release(live: &mut Live, control: usize, offset: DVec2) -> Outcome<()> {
    follow_pointer(&mut live.stage, live.user.pointer.at(), control, offset);
    let space = live.stage.space_of(control);
    set_clicked(&mut live.stage, space, 1.0);
    if live.stage.scene.habits.era.handles_rest_on_release {
        mark_in_use(&mut live.stage, None);
    } else {
        live.pass()?;
    }
    clear_left_click(&mut live.stage, space);
    live.pass()
}

/// Moves a graphic control by some pixels, for the keyboard.
pub fn nudge(live: &mut Live, control: usize, pixels: DVec2) -> Outcome<()> {
    let stage = &mut live.stage;
    mark_in_use(stage, Some(control));
    let scale = layout::view(stage, stage.space_of(control)).scale;
    place(stage, control, position(stage, control) + pixels / scale);
    live.pass()
}
