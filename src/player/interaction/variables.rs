//! The variables that tell a scene what the pointer is doing. Each `pointer` here is in the scene's pixels.

use escena_lang::scene::Var;
use escena_lang::scene::control::Widget;
use escena_lang::scene::settings::Published;
use glam::{DVec2, Vec2};

use crate::paint::Hit;
use crate::stage::{Stage, layout};

/// The pointer, in a space's pixels.
pub fn in_space(stage: &Stage, pointer: Vec2, space: usize) -> Vec2 {
    pointer - stage.spaces[space].rect.corner()
}

/// The pointer in a space's pixels with the fractions dropped, as in Descartes.
pub fn whole_pixel(stage: &Stage, pointer: Vec2, space: usize) -> DVec2 {
    in_space(stage, pointer, space).trunc().as_dvec2()
}

/// Sets a space's `mouse_x` and `mouse_y`.
pub fn set_mouse(stage: &mut Stage, pointer: Vec2, space: usize) {
    let units = layout::view(stage, space).units(whole_pixel(stage, pointer, space));
    set_point(stage, stage.scene.spaces[space].vars.mouse, units);
}

pub fn get_point(stage: &Stage, [x, y]: [Var; 2]) -> DVec2 {
    DVec2::new(stage.vm.get(x), stage.vm.get(y))
}

pub fn set_point(stage: &mut Stage, [x, y]: [Var; 2], point: DVec2) {
    stage.vm.set(x, point.x);
    stage.vm.set(y, point.y);
}

/// Sets a space's `mouse_clicked`, under each of its names.
pub fn set_clicked(stage: &mut Stage, space: usize, value: f64) {
    for var in stage.scene.spaces[space].vars.clicked {
        stage.vm.set(var, value);
    }
}

/// Resets the `clic_izquierdo` of a space that has a graphic control, as Descartes does.
pub fn clear_left_click(stage: &mut Stage, space: usize) {
    let scene = &stage.scene;
    let is_its_handle =
        |index: usize| matches!(scene.controls[index].widget, Widget::Handle(_)) && stage.space_of(index) == space;
    if scene.habits.handles_clear_left_click && (0..scene.controls.len()).any(is_its_handle) {
        let [_, left_click] = scene.spaces[space].vars.clicked;
        stage.vm.set(left_click, 0.0);
    }
}

/// Marks a graphic control or a text field as the one in use, and no other.
pub fn mark_in_use(stage: &mut Stage, chosen: Option<usize>) {
    for (index, control) in stage.scene.controls.iter().enumerate() {
        let vars = match &control.widget {
            Widget::Handle(handle) => handle.active,
            Widget::Field { active, .. } => *active,
            _ => continue,
        };
        for var in vars {
            stage.vm.set(var, f64::from(chosen == Some(index)));
        }
    }
}

/// Sets the variables `pointer.…`, for a handler to read.
pub fn publish_pointer(stage: &mut Stage, pointer: Vec2, space: usize, moved: Vec2, hit: Option<Hit>) {
    let pixel = in_space(stage, pointer, space).as_dvec2();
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
