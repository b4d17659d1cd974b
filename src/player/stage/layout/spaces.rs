//! The boxes of spaces, and the variables that follow from them.

use escena_lang::primitives::Rect;
use escena_lang::scene::flow::FIRST_SIDE;
use escena_lang::scene::space::{Length, SpaceKind};
use escena_vm::Outcome;
use glam::{DVec2, Vec2};

use super::scene::MOST_SIDE;
use super::view::view;
use crate::stage::Stage;

#[derive(Clone, Debug, Default)]
pub struct SpaceState {
    pub rect: Rect,
    pub shown: bool,
    /// The corner that a text has given the space, if it is one of that text's components.
    pub placed: Option<Vec2>,
    /// The box that the flow has given the space, from the top of the page.
    pub on_page: Option<Rect>,
    /// A digest of the position's formulas, and the position at load, from which a page clips the space to the scene.
    first_position: Option<(u64, DVec2)>,
}

impl SpaceState {
    pub fn inherited(&self) -> Self {
        Self { placed: None, on_page: None, ..self.clone() }
    }
}

/// Evaluates a length, in which a percentage is a share of `whole`.
pub fn pixels_of(stage: &mut Stage, length: Length, whole: f64) -> Outcome<f64> {
    let pixels = match length {
        Length::Pixels(unit) => stage.vm.number(unit)?,
        Length::Percent(percent) => whole * percent / 100.0,
    };
    Ok(if pixels.is_finite() { pixels } else { 0.0 })
}

/// Evaluates the box of a space and whether it is shown, and publishes its size, its scale and its first 3D eye.
pub fn lay_out_space(stage: &mut Stage, index: usize, is_starting: bool) -> Outcome<()> {
    let scene = stage.scene.clone();
    let (space, middle, whole) = (&scene.spaces[index], stage.regions.middle, stage.size.as_dvec2());
    if space.flows {
        lay_out_flowing_space(stage, index, is_starting);
        return Ok(());
    }
    let (mut position, mut size) = (middle.corner().as_dvec2(), whole);
    for axis in 0..2 {
        // Percentages take no account of the banner.
        let room = f64::from(middle.size()[axis] + [0.0, stage.banner.height][axis]);
        position[axis] += pixels_of(stage, space.position[axis], room)?;
        if let Some(length) = space.size[axis] {
            size[axis] = pixels_of(stage, length, room)?;
        }
    }
    let follows_variables =
        space.position.iter().any(|length| matches!(length, Length::Pixels(_))) && scene.habits.cuts_spaces_once;
    if is_starting && follows_variables {
        let units = space
            .position
            .iter()
            .filter_map(|length| if let Length::Pixels(unit) = length { Some(*unit) } else { None });
        let digest = scene.code.fingerprint(units);
        let kept = stage.spaces[index].first_position.filter(|(known, _)| *known == digest);
        stage.spaces[index].first_position = kept.or(Some((digest, position)));
    }
    if !space.resizable {
        let first = stage.spaces[index].first_position.filter(|_| follows_variables);
        size = size.min(whole - first.map_or(position, |(_, position)| position));
    }
    let size = size.clamp(DVec2::ZERO, DVec2::splat(f64::from(2 * MOST_SIDE)));
    let shown = is_starting || (stage.is_on_screen(space.screen) && stage.vm.holds(space.draw_if)?);
    let state = &mut stage.spaces[index];
    let is_resized = state.rect.size() != size.as_vec2();
    (state.rect, state.shown) = (Rect::at(state.placed.unwrap_or(position.round().as_vec2()), size.as_vec2()), shown);
    publish(stage, index, is_resized, is_starting);
    Ok(())
}

/// Takes the box that the flow has given a space. While the scene starts there is none yet.
fn lay_out_flowing_space(stage: &mut Stage, index: usize, is_starting: bool) {
    let scene = stage.scene.clone();
    let (space, state) = (&scene.spaces[index], &mut stage.spaces[index]);
    state.shown = is_starting || state.on_page.is_some();
    if state.rect.is_empty() && is_starting {
        state.rect = Rect::sized(Vec2::splat(FIRST_SIDE));
    }
    let side = state.rect.size().min_element();
    let is_resized = f64::from(state.rect.w) != stage.vm.get(space.vars.size[0]);
    if space.view_follows_size && !is_starting && state.shown && side >= 1.0 {
        let growth = f64::from(side) / stage.vm.get(space.vars.fitted_side).max(1.0);
        stage.vm.set(space.vars.fitted_side, side.into());
        let eye = if let SpaceKind::Space3d(space3d) = &space.kind { &space3d.eye[..] } else { &[] };
        for var in [space.vars.scale].iter().chain(&space.vars.origin).chain(eye).filter(|_| growth != 1.0) {
            stage.vm.set(*var, stage.vm.get(*var) * growth);
        }
    }
    publish(stage, index, is_resized && !space.view_follows_size, is_starting);
}

/// Sets the variables that follow from a space's box. With `resets_eye`, a 3D eye goes back to its first place.
fn publish(stage: &mut Stage, index: usize, resets_eye: bool, is_starting: bool) {
    let scene = stage.scene.clone();
    let (space, size) = (&scene.spaces[index], stage.spaces[index].rect.size().as_dvec2());
    for (var, pixels) in space.vars.size.into_iter().zip(size.to_array()) {
        stage.vm.set(var, pixels);
    }
    if let SpaceKind::Space3d(space3d) = &space.kind
        && (resets_eye || (is_starting && !stage.vm.has_value(scene.code.name(space3d.observer))))
    {
        for (var, pixels) in space3d.eye.into_iter().zip([1.5 * size.x, 0.0, 0.0]).filter(|_| !space.view_follows_size)
        {
            stage.vm.set(var, pixels);
        }
        stage.vm.set(space3d.observer, 2.5 * (size.x + size.y));
    }
    if stage.spaces[index].shown && !is_starting {
        // The scene reads back the scale that is drawn, which is within limits.
        stage.vm.set(space.vars.scale, view(stage, index).scale);
    }
}

/// The size that a percentage in `O.x` and `O.y` refers to. In a page it is the space's size with no border regions.
pub fn size_for_origin(stage: &mut Stage, index: usize) -> Outcome<DVec2> {
    let scene = stage.scene.clone();
    let (space, mut size) = (&scene.spaces[index], stage.spaces[index].rect.size().as_dvec2());
    if space.view_follows_size {
        return Ok(DVec2::splat(FIRST_SIDE.into()));
    }
    for axis in (0..2).filter(|_| scene.habits.origin_ignores_strips) {
        let whole = f64::from(stage.size[axis]);
        let own = space.size[axis].map_or(Ok(whole), |length| pixels_of(stage, length, whole))?;
        let room = whole - f64::from([0.0, stage.banner.height][axis]);
        size[axis] = if space.resizable { own } else { own.min(room - pixels_of(stage, space.position[axis], whole)?) };
    }
    Ok(size)
}
