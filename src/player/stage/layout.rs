//! Where things stand: the scene's size, the border regions with their controls, and the boxes and views of spaces.

use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::primitives::Rect;
use escena_lang::scene::camera::{Camera, rotation_of};
use escena_lang::scene::control::{Control, Region};
use escena_lang::scene::settings::Published;
use escena_lang::scene::space::{Length, Space3d, SpaceKind};
use escena_vm::{Outcome, Points};
use glam::{DVec2, Vec2, dvec2, vec2};

use super::{Stage, banner};
use crate::words::PlayerMessage;

/// The most pixels that a scene may measure each way.
pub const MOST_SIDE: u32 = 8192;
const STOCK_WIDTH: f32 = 100.0;
const PANEL_ROW: Vec2 = vec2(228.0, 35.0);

#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// North, south, east and west. One that does not exist is empty.
    pub edges: [Rect; 4],
    pub strip: Rect,
    /// What the regions and the strip leave.
    pub middle: Rect,
    /// The panel of external controls, which is empty if there are none.
    pub panel: Rect,
    /// The screen whose controls they were laid out for.
    pub screen: usize,
}

#[derive(Clone, Debug, Default)]
pub struct SpaceState {
    pub rect: Rect,
    pub shown: bool,
    /// Where a text has set it.
    pub placed: Option<Vec2>,
    /// A digest of its position's formulas, and what they gave at load, when a page's space is cut to the scene.
    first_position: Option<(u64, DVec2)>,
}

impl SpaceState {
    pub(super) fn inherited(&self) -> Self {
        Self { placed: None, ..self.clone() }
    }
}

/// How a flat space maps units to its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The pixel of the origin.
    pub center: DVec2,
    pub scale: f64,
    pub size: DVec2,
}

impl View {
    #[inline]
    pub fn pixel(&self, point: DVec2) -> DVec2 {
        self.center + self.scale * dvec2(point.x, -point.y)
    }

    #[inline]
    pub fn units(&self, pixel: DVec2) -> DVec2 {
        dvec2(pixel.x - self.center.x, self.center.y - pixel.y) / self.scale
    }
}

pub(super) fn pixels_of(stage: &mut Stage, length: Length, whole: f64) -> Outcome<f64> {
    let pixels = match length {
        Length::Pixels(unit) => stage.vm.number(unit)?,
        Length::Percent(percent) => whole * percent / 100.0,
    };
    Ok(if pixels.is_finite() { pixels } else { 0.0 })
}

pub(super) fn lay_out(stage: &mut Stage) -> Outcome<()> {
    lay_out_scene(stage, true)?;
    for index in 0..stage.spaces.len() {
        lay_out_space(stage, index, true)?;
    }
    Ok(())
}

/// While `is_starting`, what the sizes are made from may not exist yet, so a bad one is no fault.
pub fn lay_out_scene(stage: &mut Stage, is_starting: bool) -> Outcome<()> {
    let scene = stage.scene.clone();
    let settings = &scene.settings;
    let mut declared = Vec2::ONE;
    for (axis, unit) in [settings.width, settings.height].into_iter().enumerate() {
        let side = stage.vm.number(unit)?.round();
        if (1.0..=f64::from(MOST_SIDE)).contains(&side) {
            declared[axis] = side as f32;
        } else if !is_starting {
            let error = Diagnostic::error(scene.code.span(unit), PlayerMessage::SceneTooBig { limit: MOST_SIDE });
            return Err(error.hint(Hint::CheckTheSize).into());
        }
    }
    let size = stage.container.filter(|_| settings.covers).unwrap_or(declared);
    if size != stage.size || is_starting {
        stage.size = size;
        stage.banner = banner::lay_out(stage);
        lay_out_regions(stage);
        for (axis, (name, published)) in
            [("DJS.w", Published::Width), ("DJS.h", Published::Height)].into_iter().enumerate()
        {
            stage.vm.set_by_name(name, &f64::from(declared[axis]).into())?;
            stage.vm.set(settings.container[axis], size[axis].into());
            stage.publish(published, size[axis].into());
        }
    }
    Ok(())
}

pub(super) fn lay_out_regions(stage: &mut Stage) {
    let screen = stage.screen;
    let (scene, size) = (stage.scene.clone(), stage.size);
    let (bars, row) = (&scene.bars, scene.bars.row_height as f32);
    let is_in = |control: &Control, region| control.region == region && control.screen.is_none_or(|own| own == screen);
    let members =
        |region| (0..scene.controls.len()).filter(|index| is_in(&scene.controls[*index], region)).collect::<Vec<_>>();
    let mut edges = [Rect::default(); 4];
    for (side, (region, rows)) in
        [(Region::North, bars.rows_north), (Region::South, bars.rows_south)].into_iter().enumerate()
    {
        let (controls, stock) = (members(region), [0, 1].map(|end| members(Region::Stock(2 * side + end)).pop()));
        let exists = rows > 0 || !controls.is_empty() || stock.iter().any(Option::is_some);
        let height = if exists { rows.max(1) as f32 * row } else { 0.0 };
        let top = if side == 0 { stage.banner.height } else { size.y - height };
        edges[side] = Rect::new(0.0, top, size.x, height);
        let [left, right] = stock.map(|button| if button.is_some() { STOCK_WIDTH } else { 0.0 });
        for (button, x) in stock.into_iter().zip([0.0, size.x - STOCK_WIDTH]) {
            if let Some(index) = button {
                stage.controls[index].rect = Rect::new(x, top, STOCK_WIDTH, height);
            }
        }
        let in_row = controls.len().div_ceil(rows.max(1)).max(1);
        let width = (size.x - left - right).max(0.0) / in_row as f32;
        for (place, index) in controls.into_iter().enumerate() {
            let corner = vec2(left + width * (place % in_row) as f32, top + row * (place / in_row) as f32);
            stage.controls[index].rect = Rect::at(corner.round(), vec2(width.round(), row));
        }
    }
    let (top, bottom) = (edges[0].bottom(), edges[1].y);
    for (side, region, width) in [(2, Region::East, bars.width_east as f32), (3, Region::West, bars.width_west as f32)]
    {
        let controls = members(region);
        let width = if controls.is_empty() { 0.0 } else { width };
        edges[side] = Rect::new(if side == 2 { size.x - width } else { 0.0 }, top, width, bottom - top);
        for (place, index) in controls.into_iter().enumerate() {
            stage.controls[index].rect = Rect::new(edges[side].x, top + row * place as f32, width, row);
        }
    }
    let strip = if scene.strip.is_empty() { 0.0 } else { row };
    stage.regions = Regions {
        edges,
        strip: Rect::new(0.0, bottom - strip, size.x, strip),
        middle: Rect::new(edges[3].w, top, edges[2].x - edges[3].w, bottom - strip - top),
        panel: lay_out_panel(stage, &members(Region::External)),
        screen,
    };
}

/// The panel floats in the top right corner, in as many columns as it needs to fit.
fn lay_out_panel(stage: &mut Stage, controls: &[usize]) -> Rect {
    const MARGIN: f32 = 6.0;
    if controls.is_empty() {
        return Rect::default();
    }
    let rows = (((stage.size.y - 4.0 * MARGIN) / PANEL_ROW.y) as usize).clamp(1, controls.len());
    let size = PANEL_ROW * vec2(controls.len().div_ceil(rows) as f32, rows as f32) + 2.0 * MARGIN;
    let panel = Rect::at(vec2((stage.size.x - size.x - MARGIN).max(0.0), MARGIN), size);
    for (place, index) in controls.iter().enumerate() {
        let cell = vec2((place / rows) as f32, (place % rows) as f32);
        stage.controls[*index].rect = Rect::at(panel.corner() + MARGIN + cell * PANEL_ROW, PANEL_ROW);
    }
    panel
}

pub fn lay_out_space(stage: &mut Stage, index: usize, is_starting: bool) -> Outcome<()> {
    let scene = stage.scene.clone();
    let (space, middle, whole) = (&scene.spaces[index], stage.regions.middle, stage.size.as_dvec2());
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
    for (var, pixels) in space.vars.size.into_iter().zip(size.to_array()) {
        stage.vm.set(var, pixels);
    }
    if let SpaceKind::Space3d(space3d) = &space.kind
        && (is_resized || (is_starting && !stage.vm.has_value(scene.code.name(space3d.observer))))
    {
        for (var, pixels) in space3d.eye.into_iter().zip([1.5 * size.x, 0.0, 0.0]) {
            stage.vm.set(var, pixels);
        }
        stage.vm.set(space3d.observer, 2.5 * (size.x + size.y));
    }
    Ok(())
}

/// What a percentage in `O.x` and `O.y` refers to. In a page that is the size it would have with no regions.
pub(super) fn size_for_origin(stage: &mut Stage, index: usize) -> Outcome<DVec2> {
    let scene = stage.scene.clone();
    let (space, mut size) = (&scene.spaces[index], stage.spaces[index].rect.size().as_dvec2());
    for axis in (0..2).filter(|_| scene.habits.origin_ignores_strips) {
        let whole = f64::from(stage.size[axis]);
        let own = space.size[axis].map_or(Ok(whole), |length| pixels_of(stage, length, whole))?;
        let room = whole - f64::from([0.0, stage.banner.height][axis]);
        size[axis] = if space.resizable { own } else { own.min(room - pixels_of(stage, space.position[axis], whole)?) };
    }
    Ok(size)
}

/// The box of a control, in the scene's pixels.
pub fn control_box(stage: &Stage, index: usize) -> Rect {
    let control = &stage.scene.controls[index];
    let rect = stage.controls[index].rect;
    if control.region == Region::Interior { rect.moved(stage.spaces[control.space].rect.corner()) } else { rect }
}

pub fn view(stage: &Stage, space: usize) -> View {
    let (vars, size) = (&stage.scene.spaces[space].vars, stage.spaces[space].rect.size().as_dvec2());
    let origin = vars.origin.map(|var| stage.vm.get(var)).map(|offset| if offset.is_finite() { offset } else { 0.0 });
    let scale = stage.vm.get(vars.scale);
    View {
        center: size / 2.0 + DVec2::from(origin),
        scale: if scale.is_nan() { 48.0 } else { scale.clamp(1e-6, 1e6) },
        size,
    }
}

pub fn camera(stage: &mut Stage, space: usize, space3d: &Space3d) -> Outcome<Camera> {
    let mut cells = Points::default();
    if let Some(unit) = space3d.orientation {
        stage.vm.points(unit, &mut cells)?;
    }
    let View { center, scale, size } = view(stage, space);
    let ([about_z, about_y], [x, y, z]) =
        (space3d.turn.map(|var| stage.vm.get(var)), space3d.eye.map(|var| stage.vm.get(var)));
    let origin = center - size / 2.0;
    Ok(Camera::new([size.x, size.y, origin.x, origin.y, scale, about_z, about_y, x, y, z], rotation_of(&cells.numbers)))
}
