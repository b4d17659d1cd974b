//! Graphic controls: the points of a space that can be dragged.

use escena_lang::scene::control::Widget;
use escena_vm::Outcome;
use glam::DVec2;

use super::{controls, spaces};
use crate::input::Button;
use crate::live::Live;
use crate::parts::playback::FRAME;
use crate::parts::pointer::Grab;
use crate::stage::{Stage, layout};

/// Where a graphic control is, in its space's units.
fn position(stage: &Stage, control: usize) -> DVec2 {
    match &stage.scene.controls[control].widget {
        Widget::Handle(handle) => spaces::get_point(stage, handle.position),
        _ => DVec2::ZERO,
    }
}

fn place(stage: &mut Stage, control: usize, position: DVec2) {
    if let Widget::Handle(handle) = &stage.scene.controls[control].widget {
        spaces::set_point(stage, handle.position, position);
    }
}

fn follow_pointer(live: &mut Live, control: usize, offset: DVec2) {
    let space = live.stage.scene.controls[control].space;
    spaces::set_mouse(live, space);
    let position = layout::view(&live.stage, space).units(spaces::whole_pixel(live, space) + offset);
    place(&mut live.stage, control, position);
}

pub fn press(live: &mut Live, control: usize) -> Outcome<()> {
    let space = live.stage.scene.controls[control].space;
    let pixel = layout::view(&live.stage, space).pixel(position(&live.stage, control));
    let offset = pixel.trunc() - spaces::whole_pixel(live, space);
    live.pointer.take_hold(Button::Left, Grab::Handle { control, offset });
    live.pointer.stay_quiet_until(live.clock.now);
    controls::mark_in_use(&mut live.stage, Some(control));
    spaces::set_mouse(live, space);
    if live.stage.scene.habits.handles_clear_left_click {
        spaces::set_clicked(&mut live.stage, space, 0.0);
    }
    live.pass()
}

/// Moves it with the pointer. A page is written for few passes during such a drag, so it gets at most one a frame.
pub fn drag(live: &mut Live, control: usize, offset: DVec2) -> Outcome<()> {
    follow_pointer(live, control, offset);
    if live.stage.scene.habits.throttles_handle_drags && live.pointer.put_off_if_quiet(live.clock.now) {
        return Ok(());
    }
    live.pointer.stay_quiet_until(live.clock.now + FRAME);
    live.pass()
}

/// Ends the drag, with two passes as in Descartes.
pub fn release(live: &mut Live, control: usize, offset: DVec2) -> Outcome<()> {
    follow_pointer(live, control, offset);
    let space = live.stage.scene.controls[control].space;
    spaces::set_clicked(&mut live.stage, space, 1.0);
    live.pass()?;
    spaces::clear_left_click(&mut live.stage, space);
    live.pass()
}

/// Moves it by some pixels, for the keyboard.
pub fn nudge(live: &mut Live, control: usize, pixels: DVec2) -> Outcome<()> {
    let stage = &mut live.stage;
    controls::mark_in_use(stage, Some(control));
    let scale = layout::view(stage, stage.scene.controls[control].space).scale;
    place(stage, control, position(stage, control) + pixels / scale);
    live.pass()
}
