//! The scene's size, and what lines its edges: the banner, the border regions, the editable strip and the panel.

use escena_lang::diagnostic::{Diagnostic, Hint};
use escena_lang::primitives::{Rect, Rgba};
use escena_lang::scene::control::{Control, Region};
use escena_lang::scene::settings::Published;
use escena_vm::Outcome;
use glam::{Vec2, vec2};

use super::page::Metrics;
use crate::stage::{Stage, banner};
use crate::words::PlayerMessage;

/// The most pixels that a scene may measure each way.
pub const MOST_SIDE: u32 = 8192;
const PANEL_ROW: Vec2 = vec2(228.0, 35.0);

#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// North, south, east and west. A region that does not exist is empty.
    pub edges: [Rect; 4],
    pub strip: Rect,
    /// What the regions and the strip leave.
    pub middle: Rect,
    /// The panel of external controls, which is empty if there are none.
    pub panel: Rect,
    /// The screen whose controls the regions were laid out for.
    pub screen: usize,
}

/// Evaluates the scene's size and, if that has changed, lays out its edges and publishes the size.
///
/// While `is_starting`, the variables that the size reads may not exist yet, so a bad size is no fault.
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
    stage.declared_size = declared;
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
        if let Some(flow) = &scene.flow {
            stage.vm.set(flow.zoom, Metrics::of(size).zoom.into());
            for (var, Rgba([red, green, blue, alpha])) in flow.theme_vars.into_iter().zip(flow.theme.colors) {
                let transparency = if alpha == 255 { String::new() } else { format!("{:02x}", 255 - alpha) };
                stage.vm.set_text(var, &*format!("{transparency}{red:02x}{green:02x}{blue:02x}"));
            }
        }
    }
    Ok(())
}

/// Places the four border regions, the strip and the panel, with the controls that the current screen has there.
pub fn lay_out_regions(stage: &mut Stage) {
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
        let [left, right] =
            [0, 1].map(|end| stock[end].map_or(0.0, |_| scene.habits.era.stock_buttons.0[2 * side + end]));
        for (button, (x, width)) in stock.into_iter().zip([(0.0, left), (size.x - right, right)]) {
            if let Some(index) = button {
                stage.controls[index].rect = Rect::new(x, top, width, height);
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

/// Places the panel of external controls, which floats in the top right corner, in as many columns as it needs to fit.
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
