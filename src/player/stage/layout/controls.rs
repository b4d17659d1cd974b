//! The boxes of the controls inside spaces, and of the components that stand in a line of text.

use escena_lang::primitives::Rect;
use escena_lang::scene::control::{Control, Region, Widget};
use escena_vm::{Outcome, number};
use glam::{Vec2, vec2};

use crate::stage::Stage;

/// Where a painted text has left room for the controls and spaces that have one `cID`.
pub struct Anchor {
    pub id: Box<str>,
    /// In the pixels of the text's space.
    pub corner: Vec2,
}

/// Evaluates the box of a control that is inside a space. The border regions place the others.
pub fn lay_out_control(stage: &mut Stage, index: usize, control: &Control) -> Outcome<()> {
    if control.region != Region::Interior || control.flows || matches!(control.widget, Widget::Handle(_)) {
        return Ok(());
    }
    let (numbers, count) = control.place.map_or(Ok(([0.0; 4], 0)), |unit| stage.vm.point::<4>(unit))?;
    let [x, y, w, h] =
        numbers.map(|number| if number.is_nan() { 0.0 } else { number::round(number).clamp(-1e5, 1e5) as f32 });
    let size = match &control.widget {
        _ if count >= 4 => vec2(w, h).max(Vec2::ZERO),
        Widget::Area { .. } => vec2(300.0, 200.0),
        Widget::Media(media) if !media.is_video && stage.scene.habits.tall_audio_controls => vec2(200.0, 54.0),
        Widget::Media(media) => vec2(200.0, if media.is_video { 150.0 } else { 32.0 }),
        _ => vec2(100.0, 23.0),
    };
    let state = &mut stage.controls[index];
    state.rect = Rect::at(state.placed.unwrap_or(vec2(x, y)), size);
    Ok(())
}

/// Moves components to the anchors that the texts of a space have left for them.
pub fn place_components(stage: &mut Stage, space: usize, anchors: &[Anchor]) {
    let scene = stage.scene.clone();
    for Anchor { id, corner } in anchors {
        let in_scene = corner + stage.spaces[space].rect.corner();
        for (index, control) in scene.controls.iter().enumerate() {
            if control.component.as_deref() == Some(id) {
                let in_space = in_scene - stage.spaces[stage.space_of(index)].rect.corner();
                let state = &mut stage.controls[index];
                state.placed = Some(in_space);
                state.rect = Rect::at(in_space, state.rect.size());
            }
        }
        for (space, state) in scene.spaces.iter().zip(&mut stage.spaces) {
            if space.component.as_deref() == Some(id) {
                state.placed = Some(in_scene);
                state.rect = Rect::at(in_scene, state.rect.size());
            }
        }
    }
}

/// The box of a control, in the scene's pixels.
pub fn control_box(stage: &Stage, index: usize) -> Rect {
    let rect = stage.controls[index].rect;
    match stage.scene.controls[index].region {
        Region::Interior => rect.moved(stage.spaces[stage.space_of(index)].rect.corner()),
        _ => rect,
    }
}
